package kmeanskit;

import java.util.List;

/** Instructions to be put into a method. They have no branches, so they need no stack map frames. */
final class Patch {
    final Bytes bytes = new Bytes();
    /** At least as many slots as these instructions add to the operand stack. */
    int stack;

    private final ClassFile file;

    Patch(ClassFile file) {
        this.file = file;
    }

    /** An instruction without operands. */
    Patch op(int opcode) {
        bytes.u1(opcode);
        stack += 2;
        return this;
    }

    /** An instruction whose operand is an index into the constant pool. */
    Patch op(int opcode, int constant) {
        op(opcode).bytes.u2(constant);
        return this;
    }

    /** One of ILOAD to ALOAD and ISTORE to ASTORE. */
    Patch local(int opcode, int slot) {
        op(Op.WIDE).bytes.u1(opcode).u2(slot);
        return this;
    }

    Patch push(int number) {
        if (number == (short) number) return op(Op.SIPUSH, number);
        return op(Op.LDC_W, file.add(ClassFile.INTEGER, number >>> 16, number & 0xffff));
    }

    Patch push(String text) {
        return op(Op.LDC_W, file.add(ClassFile.STRING, file.addText(text)));
    }

    /** Calls a static method of a class. */
    Patch call(String owner, String name, String descriptor) {
        bytes.u1(Op.INVOKESTATIC).u2(file.addReference(ClassFile.METHOD, owner, name, descriptor));
        if (!descriptor.endsWith("V")) stack += 2;
        return this;
    }

    Patch call(ClassFile.Reference method) {
        return call(method.owner(), method.name(), method.descriptor());
    }

    /** Calls a constructor on what `new` has made. */
    Patch construct(String owner, String descriptor) {
        bytes.u1(Op.INVOKESPECIAL).u2(file.addReference(ClassFile.METHOD, owner, "<init>", descriptor));
        return this;
    }

    /** Drops values of these types, of which the last is on top. */
    Patch pop(List<String> types) {
        for (int i = types.size() - 1; i >= 0; i--) bytes.u1(Op.slots(types.get(i)) == 2 ? Op.POP2 : Op.POP);
        return this;
    }
}

package kmeanskit;

import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import kmeanskit.ClassFile.Constant;
import kmeanskit.ClassFile.Member;
import kmeanskit.ClassFile.Reference;

/**
 * A method reference has no instruction that Guard could edit. So one that is not free, such as
 * `System::exit`, is made to point at a new method, `static void kit$7(int a) { System.exit(a); }`.
 */
final class MethodReferences {
    static final String PREFIX = "kit$";
    /** The kinds of method handle (JVM specification, 4.4.8). Lower ones are for a record's own fields. */
    private static final int VIRTUAL = 5, STATIC = 6, CONSTRUCTOR = 8, INTERFACE = 9;

    private MethodReferences() {}

    static void spellOut(ClassFile file, Guard guard) {
        for (int index = 1, end = file.pool.size(); index < end; index++) {
            Constant handle = file.pool.get(index);
            if (handle.tag != ClassFile.HANDLE || handle.data.get(0) < VIRTUAL) continue;
            int kind = handle.data.get(0), target = handle.data.getChar(1);
            Reference use = file.reference(target);
            boolean hasReceiver = kind != STATIC && kind != CONSTRUCTOR;
            if (guard.isFree(use, hasReceiver)) continue;
            Member method = caller(file, kind, target, Replacements.operands(use, hasReceiver));
            method.name = PREFIX + index;
            file.methods.add(method);
            int tag = file.isInterface() ? ClassFile.INTERFACE_METHOD : ClassFile.METHOD;
            handle.data.put(0, (byte) STATIC).putChar(1, (char) file.addReference(tag, file.name, method.name, method.descriptor));
            if (hasReceiver) widenReceivers(file, index, use.owner());
        }
    }

    private static Member caller(ClassFile file, int kind, int target, List<String> parameters) {
        Reference use = file.reference(target);
        String result = kind == CONSTRUCTOR ? "L" + use.owner() + ";" : use.result();
        Patch body = new Patch(file);
        if (kind == CONSTRUCTOR) body.op(Op.NEW, file.addClass(use.owner())).op(Op.DUP);
        int slots = 0;
        for (String type : parameters) {
            body.local(Op.ILOAD + Op.variant(type), slots);
            slots += Op.slots(type);
        }
        if (kind == INTERFACE) body.op(Op.INVOKEINTERFACE, target).bytes.u1(slots).u1(0);
        else body.op(kind == VIRTUAL ? Op.INVOKEVIRTUAL : kind == STATIC ? Op.INVOKESTATIC : Op.INVOKESPECIAL, target);
        body.op(result.equals("V") ? Op.RETURN : Op.IRETURN + Op.variant(result));
        Member method = new Member();
        method.flags = Modifier.PRIVATE | Modifier.STATIC | ClassFile.SYNTHETIC;
        method.descriptor = "(" + String.join("", parameters) + ")" + result;
        method.code = Code.of(file, slots, body);
        return method;
    }

    /** In `point::hashCode` the receiver is captured as a Point, but a static method wants its exact parameter type. */
    private static void widenReceivers(ClassFile file, int handle, String owner) {
        List<Boolean> usesHandle = new ArrayList<>();
        ByteBuffer bootstraps = ByteBuffer.wrap(file.attributes.get("BootstrapMethods"));
        for (int left = bootstraps.getChar(); left > 0; left--) {
            bootstraps.getChar();
            boolean found = false;
            for (int arguments = bootstraps.getChar(); arguments > 0; arguments--) found |= bootstraps.getChar() == handle;
            usesHandle.add(found);
        }
        for (Constant site : new ArrayList<>(file.pool)) {
            if (site.tag != ClassFile.CALL_SITE || !usesHandle.get(site.index(0))) continue;
            Constant named = file.pool.get(site.index(1));
            String descriptor = file.text(named.index(1));
            if (descriptor.startsWith("()")) continue;
            String widened = "(L" + owner + ";" + descriptor.substring(descriptor.indexOf(')'));
            site.data.putChar(2, (char) file.add(ClassFile.NAME_AND_TYPE, named.index(0), file.addText(widened)));
        }
    }
}

package kmeanskit;

import java.nio.ByteBuffer;

/** One instruction as it was compiled, and what is to be put around it or in its place. */
final class Instruction {
    final int offset;
    /** Short and wide forms are given as the plain one: `astore_2` is ASTORE with the operand 2. */
    final int opcode;
    /** A local's slot, an index into the constant pool, a pushed byte or short, or a jump's target offset. */
    final int operand;
    final int length;
    /** 0 if it has none. */
    int line;

    /** Runs first, also after a jump to this instruction. */
    final Bytes before = new Bytes();
    /** Runs when this instruction has gone on to the next, but not after a jump to the next. */
    final Bytes after = new Bytes();
    byte[] replacement;

    Instruction(ByteBuffer code, int offset) {
        this.offset = offset;
        int first = code.get(offset) & 0xff;
        if (first == Op.WIDE) {
            opcode = code.get(offset + 1) & 0xff;
            operand = code.getChar(offset + 2);
            length = opcode == Op.IINC ? 6 : 4;
        } else if (first >= Op.ILOAD_0 && first <= Op.ALOAD_3 || first >= Op.ISTORE_0 && first <= Op.ASTORE_3) {
            boolean loads = first <= Op.ALOAD_3;
            int form = first - (loads ? Op.ILOAD_0 : Op.ISTORE_0);
            opcode = (loads ? Op.ILOAD : Op.ISTORE) + form / 4;
            operand = form % 4;
            length = 1;
        } else {
            opcode = first;
            length = isSwitch() ? switchLength(code) : Op.length(opcode);
            operand = readOperand(code);
        }
    }

    private int readOperand(ByteBuffer code) {
        if (isSwitch()) return offset + code.getInt(table());
        if (opcode == Op.GOTO_W) return offset + code.getInt(offset + 1);
        if (isJump()) return offset + code.getShort(offset + 1);
        if (opcode == Op.BIPUSH) return code.get(offset + 1);
        if (opcode == Op.SIPUSH) return code.getShort(offset + 1);
        if (length == 2 || opcode == Op.IINC) return code.get(offset + 1) & 0xff;
        return length == 1 ? 0 : code.getChar(offset + 1);
    }

    private int switchLength(ByteBuffer code) {
        int table = table();
        int size = opcode == Op.TABLESWITCH
            ? 12 + 4 * (code.getInt(table + 8) - code.getInt(table + 4) + 1)
            : 8 + 8 * code.getInt(table + 4);
        return table - offset + size;
    }

    /** Where a switch's table starts: at the next multiple of four. */
    int table() {
        return offset + 4 & ~3;
    }

    boolean isJump() {
        return opcode >= Op.IFEQ && opcode <= Op.GOTO || opcode >= Op.IFNULL && opcode <= Op.GOTO_W;
    }

    boolean isSwitch() {
        return opcode == Op.TABLESWITCH || opcode == Op.LOOKUPSWITCH;
    }

    boolean isReturn() {
        return opcode >= Op.IRETURN && opcode <= Op.RETURN;
    }

    /** Whether the operand names a field or a method. */
    boolean usesMember() {
        return opcode >= Op.GETSTATIC && opcode <= Op.INVOKEINTERFACE;
    }
}

package kmeanskit;

/** The opcodes that the helper names (JVM specification, chapter 6), and the length of each. */
final class Op {
    static final int ACONST_NULL = 1, ICONST_0 = 3, LCONST_0 = 9, FCONST_0 = 11, DCONST_0 = 14, BIPUSH = 16, SIPUSH = 17, LDC = 18, LDC_W = 19,
        ILOAD = 21, LLOAD = 22, FLOAD = 23, DLOAD = 24, ALOAD = 25, ILOAD_0 = 26, ALOAD_3 = 45,
        ISTORE = 54, LSTORE = 55, FSTORE = 56, DSTORE = 57, ASTORE = 58, ISTORE_0 = 59, ASTORE_3 = 78,
        IASTORE = 79, LASTORE = 80, FASTORE = 81, DASTORE = 82, AASTORE = 83, SASTORE = 86,
        POP = 87, POP2 = 88, DUP = 89, DUP_X1 = 90, DUP_X2 = 91, DUP2 = 92, DUP2_X1 = 93, DUP2_X2 = 94, SWAP = 95,
        IADD = 96, IMUL = 104, ISUB = 100, LSUB = 101, FSUB = 102, DSUB = 103, IINC = 132,
        IFEQ = 153, GOTO = 167, TABLESWITCH = 170, LOOKUPSWITCH = 171, IRETURN = 172, ARETURN = 176, RETURN = 177,
        GETSTATIC = 178, PUTSTATIC = 179, GETFIELD = 180, PUTFIELD = 181,
        INVOKEVIRTUAL = 182, INVOKESPECIAL = 183, INVOKESTATIC = 184, INVOKEINTERFACE = 185, INVOKEDYNAMIC = 186,
        NEW = 187, ATHROW = 191, CHECKCAST = 192, WIDE = 196, IFNULL = 198, IFNONNULL = 199, GOTO_W = 200;

    /** Twenty opcodes a row. The switches and `wide` have no fixed length. */
    private static final String LENGTHS = ""
        + "11111111111111112323"
        + "32222211111111111111"
        + "11111111111111222221"
        + "11111111111111111111"
        + "11111111111111111111"
        + "11111111111111111111"
        + "11111111111131111111"
        + "11111111111113333333"
        + "33333333320011111133"
        + "33333553231133110433"
        + "55";

    private Op() {}

    static int length(int opcode) {
        return LENGTHS.charAt(opcode) - '0';
    }

    /** What to add to ILOAD, ISTORE or IRETURN for the type that has this descriptor. */
    static int variant(String type) {
        return type.length() > 1 ? 4 : 1 + "JFD".indexOf(type);
    }

    static int slots(String type) {
        return type.equals("J") || type.equals("D") ? 2 : 1;
    }

    /** The instruction that pushes this type's zero or null. */
    static int zero(String type) {
        return new int[] {ICONST_0, LCONST_0, FCONST_0, DCONST_0, ACONST_NULL}[variant(type)];
    }
}

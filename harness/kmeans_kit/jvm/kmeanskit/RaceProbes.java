package kmeanskit;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import kmeanskit.ClassFile.Reference;

/** Puts calls of Races into a class of a program that uses parallel streams or threads. */
final class RaceProbes {
    private static final String RACES = "kmeanskit/Races", OBJECT = "Ljava/lang/Object;";
    private static final int NEWARRAY = 188, ANEWARRAY = 189, MONITORENTER = 194, MONITOREXIT = 195, MULTIANEWARRAY = 197;
    /** The element types of IASTORE to SASTORE. */
    private static final List<String> STORED = List.of("I", "J", "F", "D", OBJECT, "I", "I", "I");
    private static final List<String> BOXES = List.of("Integer", "Long", "Float", "Double");
    private static final Set<String> COPYING = Policy.words("", "clone copyOf copyOfRange toArray");
    /** A concurrent map runs the function that it is given under a lock. */
    private static final Set<String> COMPUTING = Policy.words("", "compute computeIfAbsent computeIfPresent merge");
    private static final Set<String> CHANGING = Policy.words("", """
        add addAll addFirst addLast offer push poll pop remove clear set put putAll putIfAbsent get
        lock lockInterruptibly tryLock unlock acquire acquireUninterruptibly release""");
    private static final Set<String> STARTING = Policy.words("", "start submit execute fork invoke invokeAll runAsync supplyAsync");
    private static final Set<String> WAITING = Policy.words("", """
        join get invoke invokeAll await awaitTermination arriveAndAwaitAdvance acquire take poll wait sleep close
        isAlive isDone isTerminated""");

    private final ClassFile file;
    private final Code code;

    private RaceProbes(ClassFile file, Code code) {
        this.file = file;
        this.code = code;
    }

    /** By the constant pool, since `Thread::start` has no instruction. */
    static boolean areNeededBy(ClassFile file) {
        boolean hasThreads = false, starts = false;
        for (ClassFile.Constant constant : file.pool) {
            String text = constant.text == null ? "" : constant.text;
            if (text.equals("parallel") || text.equals("parallelStream") || text.equals("parallelSetAll")) return true;
            hasThreads |= text.equals("java/lang/Thread") || text.startsWith("java/util/concurrent/");
            starts |= text.equals("run") || STARTING.contains(text);
        }
        return hasThreads && starts;
    }

    static byte[] edited(byte[] compiled) {
        try {
            ClassFile file = new ClassFile(compiled);
            for (ClassFile.Member method : file.methods) {
                if (method.code != null) new RaceProbes(file, method.code).edit(method);
            }
            return file.write();
        } catch (IOException tooLarge) {
            return compiled;
        }
    }

    private void edit(ClassFile.Member method) {
        boolean locks = Modifier.isSynchronized(method.flags);
        Patch start = patch().push((file.name + method.name + method.descriptor).hashCode()).call(RACES, "enter", "(I)V");
        if (locks) hand(method.isStatic() ? start.op(Op.LDC_W, file.addClass(file.name)) : start.local(Op.ALOAD, 0), "lock");
        code.atStart(start);
        int unmade = 0; // objects between their `new` and their constructor
        for (Instruction each : code.instructions) {
            int opcode = each.opcode;
            Reference use = each.usesMember() ? file.reference(each.operand) : null;
            if (each.isReturn()) {
                code.before(each, (locks ? patch().call(RACES, "unlock", "()V") : patch()).call(RACES, "leave", "()V"));
            } else if (opcode == MONITORENTER) {
                code.before(each, hand(patch().op(Op.DUP), "lock"));
            } else if (opcode == MONITOREXIT) {
                code.after(each, patch().call(RACES, "unlock", "()V"));
            } else if (opcode == Op.NEW) {
                unmade++;
            } else if (use != null && use.isConstructor()) {
                code.after(each, hand(unmade > 0 ? patch().op(Op.DUP) : patch().local(Op.ALOAD, 0), "made"));
                unmade = Math.max(0, unmade - 1);
            } else if (opcode == NEWARRAY || opcode == ANEWARRAY || opcode == MULTIANEWARRAY) {
                code.after(each, hand(patch().op(Op.DUP), "made"));
            } else if (opcode >= Op.IASTORE && opcode <= Op.SASTORE) {
                watchElement(each, STORED.get(opcode - Op.IASTORE));
            } else if (opcode == Op.PUTSTATIC || opcode == Op.PUTFIELD && !method.name.equals("<init>")) {
                watchField(each, use);
            } else if (use != null && use.isMethod() && !use.owner().startsWith("kmeanskit/")) {
                watchCall(each, use);
            }
        }
    }

    private void watchElement(Instruction store, String type) {
        Operands operands = new Operands(List.of("I", type));
        Patch patch = operands.box(operands.box(operands.putAside().op(Op.DUP), 0), 1);
        code.before(store, operands.putBack(patch.call(RACES, "write", "(" + OBJECT.repeat(3) + ")V")));
    }

    private void watchField(Instruction store, Reference field) {
        Operands operands = new Operands(List.of(field.descriptor()));
        Patch patch = operands.putAside();
        if (store.opcode == Op.PUTSTATIC) patch.push(field.owner());
        else patch.op(Op.DUP);
        operands.box(patch.push(field.name()), 0).call(RACES, "write", "(" + OBJECT.repeat(3) + ")V");
        code.before(store, operands.putBack(patch));
    }

    private void watchCall(Instruction call, Reference use) {
        String name = use.name();
        // A class of the student's may extend Thread.
        if (!use.owner().startsWith("java/util/") && !name.equals("get") || use.owner().startsWith("java/util/concurrent/")) {
            if (STARTING.contains(name)) code.before(call, patch().call(RACES, "starts", "()V"));
            if (WAITING.contains(name)) code.before(call, patch().call(RACES, "waits", "()V"));
        }
        boolean onObject = call.opcode != Op.INVOKESTATIC && use.owner().startsWith("java/");
        boolean endsStream = onObject && use.owner().matches("java/util/stream/\\w*Stream") && !use.result().endsWith("Stream;");
        if (endsStream || name.equals("parallelSetAll")) {
            Operands operands = new Operands(use.parameters());
            Patch patch = operands.putAside().op(endsStream ? Op.DUP : Op.ACONST_NULL).push(name);
            code.before(call, operands.putBack(patch.call(RACES, "begin", "(" + OBJECT + "Ljava/lang/String;)V")));
            code.after(call, patch().call(RACES, "end", "()V"));
        } else if (onObject && (CHANGING.contains(name) || COMPUTING.contains(name))) {
            watchChange(call, use);
        }
        if (COPYING.contains(name) && use.result().length() > 1) code.after(call, hand(patch().op(Op.DUP), "made"));
    }

    private void watchChange(Instruction call, Reference use) {
        int count = use.parameters().size(), target = code.spareSlots(1);
        Operands operands = new Operands(use.parameters());
        Patch before = operands.putAside().op(Op.DUP).local(Op.ASTORE, target).op(Op.DUP);
        if (COMPUTING.contains(use.name())) {
            hand(before, "lock");
            code.after(call, patch().call(RACES, "unlock", "()V"));
        } else {
            operands.box(operands.box(before.push(use.name()), count - 2), count - 1);
            before.call(RACES, "call", "(" + OBJECT + "Ljava/lang/String;" + OBJECT + OBJECT + ")V");
        }
        code.before(call, operands.putBack(before));
        if (!use.name().equals("get")) code.after(call, hand(patch().local(Op.ALOAD, target), "called"));
    }

    private Patch patch() {
        return new Patch(file);
    }

    /** Hands the object on top of the stack to this method of Races. */
    private static Patch hand(Patch patch, String name) {
        return patch.call(RACES, name, "(" + OBJECT + ")V");
    }

    /** The values on top of the stack. They wait in spare slots, so that the object below them can be seen. */
    private final class Operands {
        private final List<String> types;
        private final int firstSlot;

        Operands(List<String> types) {
            this.types = types;
            firstSlot = code.spareSlots(2 * types.size());
        }

        Patch putAside() {
            Patch patch = patch();
            for (int i = types.size() - 1; i >= 0; i--) patch.local(Op.ISTORE + Op.variant(types.get(i)), firstSlot + 2 * i);
            return patch;
        }

        Patch putBack(Patch patch) {
            for (int i = 0; i < types.size(); i++) patch.local(Op.ILOAD + Op.variant(types.get(i)), firstSlot + 2 * i);
            return patch;
        }

        /** Pushes one of them as an object, or null if there is no such. */
        Patch box(Patch patch, int index) {
            if (index < 0) return patch.op(Op.ACONST_NULL);
            int variant = Op.variant(types.get(index));
            patch.local(Op.ILOAD + variant, firstSlot + 2 * index);
            if (variant == BOXES.size()) return patch;
            String box = "java/lang/" + BOXES.get(variant);
            return patch.call(box, "valueOf", "(" + "IJFD".charAt(variant) + ")L" + box + ";");
        }
    }
}

package kmeanskit;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kmeanskit.ClassFile.Member;
import kmeanskit.ClassFile.Reference;

/**
 * Edits compiled classes so that each method counts as work, and each use of the JDK is free, goes
 * to a stand-in, or has a Gate before it. A gate acts only when it is reached, so a `main` that
 * would open a connection does no harm to the rest of its class.
 */
final class Guard {
    final Map<String, byte[]> classes = new LinkedHashMap<>();
    boolean hasStaticState;
    /** Whether the code uses parallel streams or starts threads. */
    boolean isParallel;

    private final Map<String, ClassFile> own = new LinkedHashMap<>();
    private final boolean trusted;

    /** Trusted code, an adapter, is refused nothing but shares the student's chance and clock. */
    Guard(Map<String, byte[]> compiled, boolean trusted) throws IOException {
        this.trusted = trusted;
        for (Map.Entry<String, byte[]> each : compiled.entrySet()) {
            if (Policy.isOurs(each.getKey())) throw new IOException(each.getKey() + " is reserved");
            own.put(each.getKey().replace('.', '/'), new ClassFile(each.getValue()));
        }
        for (ClassFile file : own.values()) isParallel |= RaceProbes.areNeededBy(file);
        for (ClassFile file : own.values()) {
            MethodReferences.spellOut(file, this);
            for (Member method : file.methods) {
                if (method.code != null) edit(file, method);
            }
            for (Member field : file.fields) {
                boolean constant = field.attributes.containsKey("ConstantValue");
                hasStaticState |= field.isStatic() && !constant && (field.flags & ClassFile.SYNTHETIC) == 0;
            }
            // A finaliser would run during a later submission.
            Meter.spoilt |= declares(file, "finalize", "()V");
        }
        // Only now, since the edits above look at other classes as they were compiled.
        for (ClassFile file : own.values()) {
            String subclass = trusted || file.isInterface() ? null : Replacements.subclass(file.superclass);
            if (subclass != null) file.superclass = subclass;
            for (String type : file.jdkTypes()) {
                String replacement = own.containsKey(type) ? null : Replacements.type(type, trusted);
                if (replacement != null) file.rename(type, replacement);
            }
            classes.put(file.name.replace('/', '.'), file.write());
        }
    }

    private void edit(ClassFile file, Member method) {
        Code code = method.code;
        boolean isOnlineIde = own.containsKey("onlineide/BuiltIn");
        for (Instruction each : code.instructions) {
            if (each.usesMember()) editUse(file, code, each);
            else if (isOnlineIde && !method.name.equals("hashCode") && (each.opcode == Op.IADD || each.opcode == Op.IMUL)) {
                String name = each.opcode == Op.IADD ? "beforeSum" : "beforeProduct";
                code.before(each, new Patch(file).op(Op.DUP2).call("kmeanskit/Gate", name, "(II)V"));
            } else if (each.opcode == Op.NEW && !trusted) editNew(file, code, each);
            else if (each.opcode == Op.INVOKEDYNAMIC && isRecordHash(file, method, each)) {
                code.replace(each, new Patch(file).call("kmeanskit/Hashes", "ofRecord", "(Ljava/lang/Record;)I"));
            }
        }
        if (!code.fits()) { // it would be written unguarded
            Patch stop = gate(file, "unlisted", method.name).op(Op.ACONST_NULL).op(Op.ATHROW);
            method.code = Code.of(file, code.spareSlots(0), stop);
        } else if (!method.name.startsWith(MethodReferences.PREFIX)) {
            code.atStartIfRoom(new Patch(file).call("kmeanskit/Meter", "enter", "()V"));
        }
    }

    /** A record's own `hashCode` would ask arrays and enums for their identity. */
    private boolean isRecordHash(ClassFile file, Member method, Instruction call) {
        if (trusted || !method.name.equals("hashCode") || !file.superclass.equals("java/lang/Record")) return false;
        if (!file.text(file.pool.get(file.pool.get(call.operand).index(1)).index(1)).endsWith(";)I")) return false;
        for (Member field : file.fields) {
            if (field.descriptor.length() > 1) return true;
        }
        return false;
    }

    private void editNew(ClassFile file, Code code, Instruction instruction) {
        String type = file.className(instruction.operand);
        String subclass = Replacements.subclass(type);
        if (subclass != null) code.replace(instruction, new Patch(file).op(Op.NEW, file.addClass(subclass)));
        // `new` runs the class's initialiser, well before the constructor's gate.
        if (own.containsKey(type) || Policy.allowsWhole(type) || Replacements.type(type, false) != null) return;
        Reference constructor = new Reference(type, "<init>", "()V");
        String gate = Policy.gate(constructor, false);
        if (gate != null) code.before(instruction, gate(file, gate, spelling(constructor)));
    }

    private void editUse(ClassFile file, Code code, Instruction instruction) {
        Reference use = outside(file.reference(instruction.operand));
        if (use == null) return;
        if (Policy.leavesTraces(use.owner())) code.before(instruction, gate(file, "leavesTraces", spelling(use)));
        Patch replacement = replacement(file, code, instruction, use);
        String gate = gateFor(file, use, replacement != null);
        if (trusted && (gate != null || Screen.isWindow(use.owner()))) return;
        if (gate != null) code.before(instruction, gate(file, gate, spelling(use)));
        if (replacement != null) code.replace(instruction, replacement);
        Reference filter = trusted ? null : Replacements.filter(use);
        if (filter != null) {
            String type = use.isConstructor() ? use.owner() : ClassFile.nameOf(use.result());
            code.after(instruction, new Patch(file).call(filter).op(Op.CHECKCAST, file.addClass(type)));
        }
    }

    private static String gateFor(ClassFile file, Reference use, boolean replaced) {
        // A stream that is in memory can do no harm once it is open.
        if (Replacements.isStream(use.owner())) return use.isConstructor() ? Policy.gate(use, true) : null;
        String gate = Policy.gate(use, replaced);
        // An interface of the student's would reach all that a subclass inherits, with no call to guard.
        boolean extendsIt = use.isConstructor() && use.owner().equals(file.superclass);
        return gate == null && extendsIt && !replaced && !Policy.allowsWhole(use.owner()) ? "unlisted" : gate;
    }

    /** What to run in this instruction's place, or null. */
    private Patch replacement(ClassFile file, Code code, Instruction instruction, Reference use) {
        if (!use.isMethod()) return null;
        boolean creates = use.isConstructor(), window = Screen.isWindow(use.owner());
        // The stand-in for `super.hashCode()` would call the overriding method again.
        if (instruction.opcode == Op.INVOKESPECIAL && !creates && use.name().equals("hashCode")) return null;
        List<String> operands = Replacements.operands(use, !creates && instruction.opcode != Op.INVOKESTATIC);
        Patch patch = new Patch(file);
        Reference standIn = Replacements.standIn(use, operands);
        if (standIn != null) {
            patch.pop(operands.subList(standIn.parameters().size(), operands.size())).call(standIn);
            return creates ? patch.construct(use.owner(), "(" + standIn.result() + ")V") : patch;
        }
        if (creates && window) return patch.pop(operands).construct("kmeanskit/Screen", "()V");
        if (creates && !trusted && Replacements.subclass(use.owner()) != null) {
            return patch.construct(Replacements.subclass(use.owner()), use.descriptor());
        }
        return window ? Screen.answer(patch.pop(operands), use.result(), code.isDiscarded(instruction)) : null;
    }

    /** Whether a call of this method is left as it is. */
    boolean isFree(Reference named, boolean hasReceiver) {
        Reference use = outside(named);
        if (use == null) return true;
        Meter.spoilt |= Policy.leavesTraces(use.owner());
        return !isParallel && isPlain(use, hasReceiver); // RaceProbes has to see `list::add`
    }

    static boolean isPlain(Reference use, boolean hasReceiver) {
        if (use.isConstructor() && Replacements.subclass(use.owner()) != null) return false;
        return Policy.gate(use, false) == null && Replacements.filter(use) == null
            && Replacements.standIn(use, Replacements.operands(use, hasReceiver)) == null;
    }

    private static Patch gate(ClassFile file, String gate, String what) {
        return new Patch(file).push(what).call("kmeanskit/Gate", gate, "(Ljava/lang/String;)V");
    }

    private static String spelling(Reference use) {
        String simple = use.owner().substring(use.owner().lastIndexOf('/') + 1).replace('$', '.');
        return use.isConstructor() ? "new " + simple : simple + "." + use.name();
    }

    /** The member as one of the JDK class through which it is reached, or null if it is the student's own. */
    private Reference outside(Reference named) {
        String owner = outsideOwner(named.owner(), named.name(), named.descriptor());
        boolean isGlue = trusted && owner != null && owner.startsWith("kmeanskit/");
        return owner == null || isGlue ? null : new Reference(owner, named.name(), named.descriptor());
    }

    private String outsideOwner(String type, String name, String descriptor) {
        if (type.startsWith("[")) return null;
        ClassFile file = own.get(type);
        if (file == null) return type;
        if (declares(file, name, descriptor) || inherits(file, name, descriptor)) return null;
        List<String> supertypes = new ArrayList<>(file.interfaces);
        supertypes.add(0, file.superclass);
        for (String supertype : supertypes) {
            String owner = outsideOwner(supertype, name, descriptor);
            if (owner != null && has(Policy.jdkClass(owner), name)) return owner;
        }
        return null;
    }

    private boolean inherits(ClassFile file, String name, String descriptor) {
        ClassFile parent = own.get(file.superclass);
        return parent != null && (declares(parent, name, descriptor) || inherits(parent, name, descriptor));
    }

    private static boolean declares(ClassFile file, String name, String descriptor) {
        for (Member member : descriptor.startsWith("(") ? file.methods : file.fields) {
            if (member.name.equals(name) && member.descriptor.equals(descriptor)) return true;
        }
        return false;
    }

    private static boolean has(Class<?> type, String name) {
        if (type == null) return false;
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name)) return true;
        }
        for (Field field : type.getDeclaredFields()) {
            if (field.getName().equals(name)) return true;
        }
        for (Class<?> each : type.getInterfaces()) {
            if (has(each, name)) return true;
        }
        return has(type.getSuperclass(), name);
    }
}

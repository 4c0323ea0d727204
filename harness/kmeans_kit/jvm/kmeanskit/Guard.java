package kmeanskit;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Points each use of a member that Policy refuses at a class that does not exist. The JVM asks the
 * class loader for it when the use is reached, so a `main` that reads files does no harm.
 */
final class Guard {
    private static final String REFUSED = "kmeanskit.refused.";

    final Map<String, byte[]> classes = new LinkedHashMap<>();
    /** What each class that does not exist stands for, such as System.exit. */
    final Map<String, String> refusals = new HashMap<>();
    boolean hasStaticState;

    private final Map<String, ClassFile> own = new LinkedHashMap<>();
    private final boolean trusted;

    /** Trusted code, an adapter, is refused nothing but draws on the same seed as the student's. */
    Guard(Map<String, byte[]> compiled, boolean trusted) throws IOException {
        this.trusted = trusted;
        for (Map.Entry<String, byte[]> each : compiled.entrySet()) {
            // Unverified code is safe only if it runs with the classes that it was compiled with.
            if (Policy.isOurs(each.getKey())) throw new IOException(each.getKey() + " is reserved");
            own.put(each.getKey().replace('.', '/'), new ClassFile(each.getValue()));
        }
        for (Map.Entry<String, ClassFile> each : own.entrySet()) {
            ClassFile file = each.getValue();
            patch(file);
            for (ClassFile.Member field : file.fields) {
                boolean constant = field.attributes.containsKey("ConstantValue");
                hasStaticState |= field.isStatic() && !constant && (field.flags & ClassFile.SYNTHETIC) == 0;
            }
            // A finaliser would run during a later submission.
            Meter.spoilt |= declares(file, "finalize", "()V");
            for (ClassFile.Constant constant : file.pool) {
                if (constant.tag == ClassFile.UTF8) constant.text = Policy.withSeededGenerators(constant.text);
            }
            for (ClassFile.Member method : file.methods) {
                if (method.code != null) method.code.atStart(new Patch(file).call("kmeanskit/Meter", "enter", "()V"));
            }
            classes.put(each.getKey().replace('/', '.'), file.write());
        }
    }

    private void patch(ClassFile file) {
        Map<Integer, String> neverCreated = new HashMap<>();
        for (ClassFile.Constant use : file.pool.toArray(new ClassFile.Constant[0])) {
            if (use.tag < ClassFile.FIELD || use.tag > ClassFile.INTERFACE_METHOD) continue;
            ClassFile.Constant member = file.pool.get(use.index(1));
            String name = file.text(member.index(0));
            String descriptor = file.text(member.index(1));
            String named = file.className(use.index(0));
            String owner = outsideOwner(named, name, descriptor);
            if (owner == null) continue;
            Meter.spoilt |= Policy.leavesTraces(owner);
            String standIn = Policy.standIn(owner, name, descriptor);
            if (standIn != null && name.equals("<init>")) {
                use.data.putChar(0, (char) addClass(file, "kmeanskit/" + standIn));
            } else if (standIn != null) {
                use.tag = ClassFile.METHOD;
                use.data.putChar(0, (char) addClass(file, "kmeanskit/StandIns"));
                use.data.putChar(2, (char) file.add(ClassFile.NAME_AND_TYPE, file.addText(standIn), member.index(1)));
            } else if (!trusted && !Policy.allows(owner, name, descriptor)) {
                String simple = owner.substring(owner.lastIndexOf('/') + 1).replace('$', '.');
                String marker = REFUSED + refusals.size();
                refusals.put(marker, name.equals("<init>") ? "new " + simple : simple + "." + name);
                if (name.equals("<init>") && !Policy.knows(owner) && !file.superclass.equals(owner)) {
                    neverCreated.put(use.index(0), marker);
                }
                use.data.putChar(0, (char) addClass(file, marker));
            }
        }
        // `new` runs a class's static initialiser before the constructor is looked up.
        for (Map.Entry<Integer, String> each : neverCreated.entrySet()) {
            file.pool.get(each.getKey()).data.putChar(0, (char) file.addText(each.getValue().replace('.', '/')));
        }
    }

    /** The JDK class through which this member is reached, or null if it is the student's own. */
    private String outsideOwner(String type, String name, String descriptor) {
        if (type.startsWith("[")) return null;
        ClassFile file = own.get(type);
        if (file == null) return type;
        if (declares(file, name, descriptor)) return null;
        java.util.List<String> supertypes = new java.util.ArrayList<>(file.interfaces);
        supertypes.add(0, file.superclass);
        for (String supertype : supertypes) {
            String owner = outsideOwner(supertype, name, descriptor);
            if (owner != null && has(Policy.jdkClass(owner), name)) return owner;
        }
        return null;
    }

    private static boolean declares(ClassFile file, String name, String descriptor) {
        for (ClassFile.Member member : descriptor.startsWith("(") ? file.methods : file.fields) {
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

    private static int addClass(ClassFile file, String name) {
        return file.add(ClassFile.CLASS, file.addText(name.replace('.', '/')));
    }
}

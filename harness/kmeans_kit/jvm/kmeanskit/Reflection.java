package kmeanskit;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kmeanskit.ClassFile.Reference;

/** Lets code reach by name its own members, and those of the JDK that it could call with no edit by Guard. */
public final class Reflection {
    private static final List<String> PLAIN_DATA = List.of("java.lang", "java.math", "java.util", "java.awt.geom");

    private Reflection() {}

    /** Takes a field, method or constructor, or an array of them, from which it drops what is out of reach. */
    public static Object screened(Object found) {
        if (found instanceof Member member && !inReach(member)) {
            Gate.unlisted(member.getDeclaringClass().getSimpleName() + "." + member.getName());
        }
        if (!(found instanceof Member[] members)) return found;
        List<Member> kept = new ArrayList<>();
        for (Member member : members) {
            if (inReach(member) && !member.getName().startsWith(MethodReferences.PREFIX)) kept.add(member);
        }
        return kept.toArray(Arrays.copyOf(members, 0));
    }

    private static boolean inReach(Member member) {
        Class<?> owner = member.getDeclaringClass();
        if (isOwn(owner)) return true;
        String name = owner.getName().replace('.', '/');
        boolean reflects = owner == Class.class || name.startsWith("java/lang/reflect/");
        if (reflects || !Policy.allowsWhole(name) || !Modifier.isPublic(member.getModifiers())) return false;
        if (!(member instanceof Executable executable)) return true;
        Reference use = Replacements.reference(executable);
        return Guard.isPlain(use, !Modifier.isStatic(member.getModifiers()) && !use.isConstructor());
    }

    private static boolean isOwn(Class<?> type) {
        return Meter.program().classNames().contains(type.getName());
    }

    /** A class of the JDK is not initialised, since that can have effects. */
    public static Class<?> Class_forName(String name) throws ClassNotFoundException {
        return Class.forName(name, Meter.program().classNames().contains(name), Meter.program().loader());
    }

    /** Takes a class, and hides the subclasses that Guard creates in place of the JDK's. */
    public static Object undisguised(Object found) {
        Class<?> type = (Class<?>) found;
        while (type != null && type.getClassLoader() == Reflection.class.getClassLoader()) type = type.getSuperclass();
        return type;
    }

    public static Object Class_newInstance(Class<?> type) throws ReflectiveOperationException {
        screened(type.getDeclaredConstructor());
        return Glue.make(type);
    }

    public static URL Class_getResource(Class<?> type, String name) throws IOException {
        return Disk.exists(name) ? Links.toFile(name) : null;
    }

    public static InputStream Class_getResourceAsStream(Class<?> type, String name) throws IOException {
        if (Launch.current == null) Gate.unlisted("Class.getResourceAsStream"); // it may well be optional
        return Disk.exists(name) ? Disk.open(name) : null;
    }

    public static URL ClassLoader_getResource(ClassLoader loader, String name) throws IOException {
        return Class_getResource(null, name);
    }

    public static InputStream ClassLoader_getResourceAsStream(ClassLoader loader, String name) throws IOException {
        return Class_getResourceAsStream(null, name);
    }

    public static URL ClassLoader_getSystemResource(String name) throws IOException {
        return Class_getResource(null, name);
    }

    public static InputStream ClassLoader_getSystemResourceAsStream(String name) throws IOException {
        return Class_getResourceAsStream(null, name);
    }

    public static ClassLoader ClassLoader_getSystemClassLoader() {
        return Meter.program().loader();
    }

    /** Enough for a deep copy. Reading an object runs its class's code, so only plain data is read. */
    public static class ObjectInput extends ObjectInputStream {
        public ObjectInput(InputStream in) throws IOException {
            super(in);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass described) throws ClassNotFoundException {
            Class<?> type = Class.forName(described.getName(), false, Meter.program().loader()), base = type;
            while (base.isArray()) base = base.getComponentType();
            while (base != null && (isOwn(base) || Policy.isOurs(base.getName()))) base = base.getSuperclass();
            if (base != null && !PLAIN_DATA.contains(base.getPackageName())) {
                Gate.unlisted("ObjectInputStream.readObject");
            }
            return type;
        }

        @Override
        protected Class<?> resolveProxyClass(String[] interfaces) throws ClassNotFoundException {
            throw new ClassNotFoundException("proxy");
        }
    }
}

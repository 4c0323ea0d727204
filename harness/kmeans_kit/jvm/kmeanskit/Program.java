package kmeanskit;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A compiled submission, and the class loader that holds its static state. */
final class Program {
    final Loops loops;
    /** The source file of each class. */
    final Map<String, String> paths;
    private final Guard guard;
    /** Where it first ran out of memory. A JVM has stack traces for only its first few such errors. */
    List<Failure.Frame> hungryFrames = List.of();
    private final boolean inUsedJvm;
    private ClassLoader loader;
    private boolean failed;

    Program(Javac.Compiled compiled, Loops loops, boolean inUsedJvm) throws IOException {
        this.inUsedJvm = inUsedJvm;
        this.loops = loops;
        paths = compiled.paths();
        guard = new Guard(compiled.classes(), false);
    }

    /** Classes without static state are kept between calls, and with them the JIT's work. */
    void prepare(boolean keepState) {
        if (loader == null || !keepState && (guard.hasStaticState || failed)) loader = new Loader();
        failed = false;
    }

    /** The JVM remembers a failed initialiser or link, and would not run into it again. */
    void noteFailure(Failure failure) {
        failed = true;
        if (!failure.id().equals("out-of-memory")) return;
        loader = null; // its static fields may fill the heap
        if (inUsedJvm && hungryFrames.isEmpty()) throw new IllegalStateException("only a new JVM can name the line");
    }

    Set<String> classNames() {
        return guard.classes.keySet();
    }

    Class<?> load(String name) throws ClassNotFoundException {
        return loader.loadClass(name);
    }

    private final class Loader extends ClassLoader {
        Loader() {
            super(getPlatformClassLoader());
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            String refused = guard.refusals.get(name);
            if (refused != null) throw Meter.stop(Failure.refused(Program.this, refused));
            if (Policy.isOurs(name)) return Program.class.getClassLoader().loadClass(name);
            byte[] code = guard.classes.get(name);
            if (code == null) return getParent().loadClass(name);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }
}

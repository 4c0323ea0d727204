package kmeanskit;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A compiled submission, and the class loader that holds its static state. */
final class Program {
    /** Further edits to the guarded classes, so the work that is counted stays the same. */
    interface Pass {
        /** `path` is the class's source file. */
        void edit(ClassFile file, String path);
    }

    final Loops loops;
    /** The source file of each class. */
    final Map<String, String> paths;
    private final Guard guard;
    /** Where it first ran out of memory. A JVM has stack traces for only its first few such errors. */
    List<Failure.Frame> hungryFrames = List.of();
    private final boolean inUsedJvm;
    private final Map<Pass, Loader> loaders = new HashMap<>();
    private final Map<Pass, Map<String, byte[]>> edited = new HashMap<>();
    private Loader loader;
    private boolean failed;

    Program(Map<String, byte[]> classes, Map<String, String> paths, Loops loops, boolean inUsedJvm) throws IOException {
        this.inUsedJvm = inUsedJvm;
        this.loops = loops;
        this.paths = paths;
        guard = new Guard(classes, false);
    }

    /**
     * Chooses the classes for the next call: those that this pass has edited, or with null the plain ones.
     * Classes without static state are kept between calls, and with them the JIT's work.
     */
    void prepare(boolean keepState, Pass pass) {
        if (!keepState && (guard.hasStaticState || failed)) loaders.clear();
        if (!loaders.containsKey(pass)) loaders.put(pass, new Loader(pass));
        loader = loaders.get(pass);
        failed = false;
    }

    /** The JVM remembers a failed initialiser or link, and would not run into it again. */
    void noteFailure(Failure failure) {
        failed = true;
        if (!failure.id().equals("out-of-memory")) return;
        loader = null; // its static fields may fill the heap
        loaders.clear();
        if (inUsedJvm && hungryFrames.isEmpty()) throw new IllegalStateException("only a new JVM can name the line");
    }

    Set<String> classNames() {
        return guard.classes.keySet();
    }

    ClassLoader loader() {
        return loader;
    }

    Class<?> load(String name) throws ClassNotFoundException {
        return loader.loadClass(name);
    }

    /** A class is edited when it is first needed, and only once. */
    private byte[] code(String name, Pass pass) {
        if (pass == null) return guard.classes.get(name);
        if (!edited.containsKey(pass)) edited.put(pass, new HashMap<>());
        Map<String, byte[]> classes = edited.get(pass);
        if (!classes.containsKey(name)) {
            try {
                ClassFile file = new ClassFile(guard.classes.get(name));
                pass.edit(file, paths.get(name));
                classes.put(name, file.write());
            } catch (IOException tooLarge) {
                classes.put(name, guard.classes.get(name));
            }
        }
        return classes.get(name);
    }

    private final class Loader extends ClassLoader {
        private final Pass pass;

        Loader(Pass pass) {
            super(getPlatformClassLoader());
            this.pass = pass;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (Policy.isOurs(name)) return Program.class.getClassLoader().loadClass(name);
            if (!guard.classes.containsKey(name)) return getParent().loadClass(name);
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) return loaded;
            byte[] code = guard.isParallel ? RaceProbes.edited(code(name, pass)) : code(name, pass);
            return defineClass(name, code, 0, code.length);
        }
    }
}

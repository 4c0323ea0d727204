package kmeanskit;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** The JDK's classes as javac asks for them, with each package listed only once. */
final class JdkFiles extends ForwardingJavaFileManager<JavaFileManager> {
    /** Setting up the other modules takes javac longer than compiling a submission. */
    boolean baseOnly;

    private final Map<String, List<JavaFileObject>> packages = new HashMap<>();

    JdkFiles(StandardJavaFileManager standard) throws IOException {
        super(standard);
        standard.setLocation(StandardLocation.CLASS_PATH, List.of());
    }

    @Override
    public Iterable<Set<Location>> listLocationsForModules(Location location) throws IOException {
        if (!baseOnly || location != StandardLocation.SYSTEM_MODULES) return super.listLocationsForModules(location);
        return List.of(Set.of(getLocationForModule(location, "java.base")));
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        String key = location.getName() + name + kinds + recurse;
        List<JavaFileObject> files = packages.get(key);
        if (files == null) {
            files = new ArrayList<>();
            for (JavaFileObject file : super.list(location, name, kinds, recurse)) {
                files.add(new Listed(file, super.inferBinaryName(location, file)));
            }
            if (!files.isEmpty()) packages.put(key, files);
        }
        return files;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return ((Listed) file).binaryName;
    }

    /** javac asks for these two of every class in each package that it opens, for every submission. */
    private static final class Listed extends ForwardingJavaFileObject<JavaFileObject> {
        final String binaryName;
        private final Kind kind;

        Listed(JavaFileObject file, String binaryName) {
            super(file);
            this.binaryName = binaryName;
            kind = file.getKind();
        }

        @Override
        public Kind getKind() {
            return kind;
        }
    }
}

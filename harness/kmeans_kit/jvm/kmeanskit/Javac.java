package kmeanskit;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** The compiler, in memory. Only what it has read of the JDK is kept from one use to the next. */
final class Javac {
    private static final List<String> OPTIONS = List.of(
        "-proc:none", "-parameters", "-g", "-nowarn", "-Xlint:none", "-XDstringConcat=inline",
        "-Xmaxerrs", "100000", "-Xdiags:verbose");
    private static final int MOST_ERRORS = 500;

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final JdkFiles jdk;

    Javac() throws IOException {
        jdk = new JdkFiles(compiler.getStandardFileManager(null, Locale.ROOT, null));
    }

    static final class Source extends SimpleJavaFileObject {
        final String path;
        final String text;

        Source(String path, String text) {
            // A file without a class declaration gives its name to the class.
            super(URI.create("source:/" + path.replaceAll("[^\\w./]", "_")), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreErrors) {
            return text;
        }

        /** A public class may stand in a file of any name. */
        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info") || super.isNameCompatible(name, kind);
        }
    }

    record Parsed(Source source, CompilationUnitTree tree, SourcePositions positions, Object error) {
        int start(Tree node) {
            return (int) positions.getStartPosition(tree, node);
        }

        int end(Tree node) {
            return (int) positions.getEndPosition(tree, node);
        }

        int line(int position) {
            return (int) tree.getLineMap().getLineNumber(Math.max(position, 0));
        }
    }

    /** Code and source path by class name, or the first error. */
    record Compiled(Map<String, byte[]> classes, Map<String, String> paths, Object error) {}

    List<Parsed> parse(List<Source> sources) throws IOException {
        List<Parsed> parsed = new ArrayList<>();
        if (sources.isEmpty()) return parsed;
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        JavacTask task = task(new Files(), diagnostics, sources);
        Iterable<? extends CompilationUnitTree> trees = task.parse();
        Map<JavaFileObject, Object> errors = firstErrors(diagnostics, sources);
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        for (CompilationUnitTree tree : trees) {
            Source source = sources.get(parsed.size());
            parsed.add(new Parsed(source, tree, positions, errors.get(source)));
        }
        return parsed;
    }

    /** The sources see the JDK and these classes of this package. */
    Compiled compile(List<Source> sources, String... visible) {
        DiagnosticCollector<JavaFileObject> diagnostics;
        jdk.baseOnly = true;
        do {
            diagnostics = new DiagnosticCollector<>();
            Files files = new Files(visible);
            if (sources.isEmpty() || task(files, diagnostics, sources).call()) {
                return new Compiled(files.classes, files.paths, null);
            }
        } while (widenedFor(diagnostics));
        Map<JavaFileObject, Object> errors = firstErrors(diagnostics, sources);
        if (errors.isEmpty()) throw new IllegalStateException("javac broke down");
        return new Compiled(Map.of(), Map.of(), errors.values().iterator().next());
    }

    /** The errors in these files, which have none of syntax. Some show only once others are gone. */
    List<Object> errors(List<Source> sources) throws IOException {
        Analysed analysed = analyse(sources);
        Map<JavaFileObject, Uses> uses = new HashMap<>();
        Map<JavaFileObject, Statements> statements = new HashMap<>();
        for (CompilationUnitTree tree : analysed.trees) {
            Source source = sources.get(uses.size());
            uses.put(source, new Uses(analysed.task, tree));
            statements.put(source, new Statements(Trees.instance(analysed.task).getSourcePositions(), tree, source.text));
        }
        List<Object> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> found : analysed.diagnostics) {
            if (found.getKind() != Diagnostic.Kind.ERROR || errors.size() == MOST_ERRORS) continue;
            Source source = sourceOf(found, sources);
            List<Integer> statement = statements.get(source).around(found.getPosition());
            errors.add(describe(found, source, uses.get(source).endingAt(found.getEndPosition()), statement));
        }
        return errors;
    }

    /** The operations in each of these files, which compile. */
    List<Object> operations(List<Source> sources) throws IOException {
        Analysed analysed = analyse(sources);
        List<Object> operations = new ArrayList<>();
        for (CompilationUnitTree tree : analysed.trees) operations.add(new Operators(analysed.task, tree).found);
        return operations;
    }

    private record Analysed(
        JavacTask task, Iterable<? extends CompilationUnitTree> trees, List<Diagnostic<? extends JavaFileObject>> diagnostics) {}

    private Analysed analyse(List<Source> sources) throws IOException {
        jdk.baseOnly = true;
        while (true) {
            DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
            JavacTask task = task(new Files(), diagnostics, sources);
            Iterable<? extends CompilationUnitTree> trees = task.parse();
            task.analyze();
            if (!widenedFor(diagnostics)) return new Analysed(task, trees, List.copyOf(diagnostics.getDiagnostics()));
        }
    }

    /** Lets javac see the whole JDK from now on, if it has just missed a package or a module. */
    private boolean widenedFor(DiagnosticCollector<JavaFileObject> diagnostics) {
        if (!jdk.baseOnly) return false;
        for (Diagnostic<?> found : diagnostics.getDiagnostics()) {
            String message = found.getMessage(Locale.ROOT);
            if (message.contains("package") || message.contains("module")) jdk.baseOnly = false;
        }
        return !jdk.baseOnly;
    }

    private JavacTask task(Files files, DiagnosticCollector<JavaFileObject> diagnostics, List<Source> sources) {
        return (JavacTask) compiler.getTask(Writer.nullWriter(), files, diagnostics, OPTIONS, null, sources);
    }

    private static Map<JavaFileObject, Object> firstErrors(
            DiagnosticCollector<JavaFileObject> diagnostics, List<Source> sources) {
        Map<JavaFileObject, Object> errors = new LinkedHashMap<>();
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
            Source source = sourceOf(found, sources);
            if (found.getKind() != Diagnostic.Kind.ERROR || errors.containsKey(source)) continue;
            errors.put(source, describe(found, source, List.of(), List.of()));
        }
        return errors;
    }

    private static Source sourceOf(Diagnostic<? extends JavaFileObject> found, List<Source> sources) {
        return found.getSource() instanceof Source own ? own : sources.get(0);
    }

    /** As java_code.CompileError. */
    private static Object describe(Diagnostic<?> found, Source source, List<String> uses, List<Integer> statement) {
        int position = (int) Math.min(Math.max(found.getPosition(), 0), source.text.length());
        return Reply.map(
            "code", found.getCode(),
            "message", found.getMessage(Locale.ROOT).replaceAll("\\bjava\\.(lang|util)\\.(?=[A-Z])", ""),
            "place", Reply.map("file", source.path, "line", Math.max(found.getLineNumber(), 1)),
            "offset", source.text.codePointCount(0, position),
            "uses", uses,
            "statement", statement);
    }

    private final class Files extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, byte[]> classes = new LinkedHashMap<>();
        final Map<String, String> paths = new HashMap<>();
        private final List<JavaFileObject> visible = new ArrayList<>();

        Files(String... names) {
            super(jdk);
            for (String name : names) visible.add(new HelperClass(name));
        }

        @Override
        public Iterable<JavaFileObject> list(
                Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
                throws IOException {
            if (location != StandardLocation.CLASS_PATH) return super.list(location, name, kinds, recurse);
            return name.equals("kmeanskit") ? visible : List.of();
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            return file instanceof HelperClass helper ? "kmeanskit." + helper.name : super.inferBinaryName(location, file);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject source) {
            paths.put(name, ((Source) source).path);
            return new SimpleJavaFileObject(URI.create("class:/output"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.put(name, toByteArray());
                        }
                    };
                }
            };
        }
    }

    private static final class HelperClass extends SimpleJavaFileObject {
        final String name;

        HelperClass(String name) {
            super(URI.create("class:/kmeanskit/" + name + ".class"), Kind.CLASS);
            this.name = name;
        }

        @Override
        public InputStream openInputStream() {
            return Javac.class.getResourceAsStream(uri.getPath());
        }
    }
}

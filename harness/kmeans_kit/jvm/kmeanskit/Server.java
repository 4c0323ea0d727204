package kmeanskit;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;

/** The one entry point: a request in, a reply out. session.py is the other end. */
public final class Server {
    private static final long STACK_BYTES = 16 << 20;

    private Javac javac;
    private final Map<Long, Map<String, Method>> adapters = new HashMap<>();
    /** By the worker that is judging them, and then by path. */
    private final Map<Long, Map<String, Javac.Parsed>> files = new HashMap<>();
    private Program program;
    /** Whether an earlier program has run here. */
    private boolean used;

    private Javac javac() throws IOException {
        if (javac == null) javac = new Javac();
        return javac;
    }

    /** A new thread for each request has a known stack size and no leftovers. */
    public byte[] handle(byte[] bytes) throws Exception {
        FutureTask<byte[]> reply = new FutureTask<>(() -> {
            Object answer = answer(Request.unpack(bytes));
            return Reply.pack(Reply.map("answer", answer, "spoilt", Meter.spoilt));
        });
        new Thread(Threads.GROUP, reply, "main", STACK_BYTES).start();
        return reply.get();
    }

    private Object answer(Request request) throws IOException, ClassNotFoundException {
        String operation = request.string("operation");
        return switch (operation) {
            case "outline" -> outline(request);
            case "compile" -> compile(request);
            case "errors" -> javac().errors(sources(request));
            case "operations" -> javac().operations(sources(request));
            case "compile-adapter" -> compileAdapter(request.string("text"));
            case "load-adapter" -> loadAdapter(request);
            case "load" -> load(request.get("code"));
            case "run" -> run(request);
            default -> throw new IllegalArgumentException(operation);
        };
    }

    private Object outline(Request request) throws IOException {
        Map<String, Javac.Parsed> parsed = new HashMap<>();
        files.put(request.number("owner"), parsed);
        List<Object> outlines = new ArrayList<>();
        for (Javac.Parsed file : javac().parse(sources(request))) {
            parsed.put(file.source().path, file);
            outlines.add(Outline.of(file));
        }
        return outlines;
    }

    private static List<Javac.Source> sources(Request request) {
        List<Javac.Source> sources = new ArrayList<>();
        List<List<String>> given = request.get("sources");
        for (List<String> pathAndText : given) sources.add(new Javac.Source(pathAndText.get(0), pathAndText.get(1)));
        return sources;
    }

    private Object compile(Request request) throws IOException {
        Loops loops = new Loops();
        List<Javac.Source> sources = new ArrayList<>();
        List<String> paths = request.get("paths");
        for (String path : paths) {
            Javac.Parsed file = files.get(request.number("owner")).get(path);
            if (file.error() != null) return Reply.map("error", file.error());
            sources.add(loops.withCounters(file));
        }
        Javac.Compiled compiled = javac().compile(sources, "Meter");
        Object code = Reply.map("classes", compiled.classes(), "paths", compiled.paths(), "loops", loops.describe());
        return Reply.map("code", code, "error", compiled.error());
    }

    private Object load(Request code) throws IOException {
        program = null; // its static fields may fill the heap
        program = new Program(code.map("classes"), code.map("paths"), new Loops(code.get("loops")), used);
        return null;
    }

    private Object compileAdapter(String text) throws IOException {
        Javac.Compiled compiled = javac().compile(List.of(new Javac.Source("Adapter.java", text)), "Glue", "Points", "Guesses");
        return Reply.map("code", compiled.classes(), "error", compiled.error());
    }

    /** Answers with the parameter names of each method, or null if this is no adapter. */
    private Object loadAdapter(Request request) throws IOException, ClassNotFoundException {
        Map<String, byte[]> classes = new Guard(request.map("classes"), true).classes;
        if (!classes.containsKey("Adapter")) return null;
        Class<?> adapter = new ClassLoader(Server.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] code = classes.get(name);
                if (code == null) throw new ClassNotFoundException(name);
                return defineClass(name, code, 0, code.length);
            }
        }.loadClass("Adapter");
        if (!Glue.class.isAssignableFrom(adapter)) return null;
        adapters.put(request.number("slot"), methods(adapter));
        Map<String, Object> parameters = new HashMap<>();
        for (Method method : methods(adapter).values()) {
            List<String> names = new ArrayList<>();
            for (Parameter parameter : method.getParameters()) names.add(parameter.getName());
            parameters.put(method.getName(), names);
        }
        return parameters;
    }

    private Object run(Request request) {
        used = true;
        Map<String, Method> methods = adapters.getOrDefault(request.number("slot"), Map.of());
        List<Request> calls = request.get("calls");
        List<Object> outcomes = new ArrayList<>();
        for (Request call : calls) outcomes.add(new Call(methods.get(call.string("method")), call).run(program));
        return outcomes;
    }

    private static Map<String, Method> methods(Class<?> adapter) {
        Map<String, Method> methods = new LinkedHashMap<>();
        for (Method method : adapter.getDeclaredMethods()) {
            if (!Modifier.isPrivate(method.getModifiers()) && !method.isSynthetic()) {
                methods.put(method.getName(), method);
            }
        }
        return methods;
    }
}

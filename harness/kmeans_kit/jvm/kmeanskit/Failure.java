package kmeanskit;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Why a call gave no result, and where in the student's code. Becomes calls.Failure. */
record Failure(String id, String what, String message, List<Frame> frames) {
    private static final int DEEP_RECURSION = 50;
    private static final int MOST_FRAMES = 20;
    private static final int MOST_WRAPPERS = 10;

    record Frame(String file, int line, String method) {
        String key() {
            return file + ":" + line;
        }
    }

    /** At the line that is running. */
    static Failure here(String id, String what) {
        return new Failure(id, what, "", frames(Meter.program(), new Throwable()));
    }

    static Failure thrown(Program program, Throwable wrapped) {
        Throwable thrown = unwrap(wrapped);
        List<Frame> frames = frames(program, thrown);
        if (thrown instanceof StackOverflowError) return overflow(frames);
        if (thrown instanceof OutOfMemoryError) {
            if (program.hungryFrames.isEmpty()) program.hungryFrames = frames;
            return new Failure("out-of-memory", "", "", program.hungryFrames);
        }
        String message = Plain.shorten(thrown.getMessage() == null ? "" : thrown.getMessage());
        String name = thrown.getClass().getSimpleName();
        if (thrown instanceof Glue.Mismatch) return new Failure("adapter-error", "", message, List.of());
        if (comesFromGuard(thrown)) return new Failure("unlisted-call", name, message, frames);
        if (frames.isEmpty() && !program.paths.containsKey(thrown.getClass().getName())) {
            return new Failure("adapter-error", name, name + ": " + message, frames);
        }
        return new Failure("exception", name, message, frames);
    }

    /** Code that has compiled fails to link only where a stand-in lacks something, or this JDK a library. */
    private static boolean comesFromGuard(Throwable thrown) {
        if (thrown instanceof LinkageError) return !(thrown instanceof NoClassDefFoundError);
        return List.of("java.awt.HeadlessException", "java.awt.AWTError").contains(thrown.getClass().getName());
    }

    /** Blames what is outermost on the stack: a deep recursion, or a loop that still turns. */
    static Failure exhausted(Program program, boolean[] turning) {
        List<Frame> frames = frames(program, new Throwable());
        Map<String, Integer> counts = counts(frames);
        for (int depth = frames.size() - 1; depth >= 0; depth--) {
            Frame frame = frames.get(depth);
            if (counts.get(frame.key()) >= DEEP_RECURSION) return overflow(frames);
            for (int number = 0; number < turning.length; number++) {
                Loops.Loop loop = program.loops.all.get(number);
                boolean within = loop.firstLine() <= frame.line && frame.line <= loop.lastLine();
                if (turning[number] && within && loop.path().equals(frame.file)) {
                    frames.set(depth, new Frame(frame.file, loop.firstLine(), frame.method));
                    return new Failure("endless-loop", "", "", frames.subList(depth, frames.size()));
                }
            }
        }
        return new Failure("endless-loop", "", "", frames);
    }

    /** Names the first line that recurs, not the one at which the stack happened to end. */
    private static Failure overflow(List<Frame> frames) {
        Map<String, Integer> counts = counts(frames);
        int most = 0;
        for (int count : counts.values()) most = Math.max(most, count);
        Frame first = null;
        for (Frame frame : frames) {
            boolean recurs = 2 * counts.get(frame.key()) > most;
            if (recurs && (first == null || frame.line < first.line)) first = frame;
        }
        return new Failure("stack-overflow", "", "", first == null ? List.of() : List.of(first));
    }

    private static Map<String, Integer> counts(List<Frame> frames) {
        Map<String, Integer> counts = new HashMap<>();
        for (Frame frame : frames) counts.put(frame.key(), counts.getOrDefault(frame.key(), 0) + 1);
        return counts;
    }

    private static Throwable unwrap(Throwable thrown) {
        for (int depth = 0; depth < MOST_WRAPPERS && thrown.getCause() != null; depth++) {
            Throwable cause = thrown.getCause();
            // A fork-join pool rethrows a copy of the exception, with the original as its cause.
            if (!isWrapper(thrown) && !isWrapper(cause) && cause.getClass() != thrown.getClass()) break;
            thrown = cause;
        }
        return thrown;
    }

    private static boolean isWrapper(Throwable thrown) {
        return thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError
            || thrown instanceof ExecutionException || thrown instanceof CompletionException;
    }

    private static List<Frame> frames(Program program, Throwable thrown) {
        List<Frame> frames = new ArrayList<>();
        for (StackTraceElement element : thrown.getStackTrace()) {
            String path = program.paths.get(element.getClassName());
            if (path == null || element.getLineNumber() < 1) continue;
            String method = element.getMethodName();
            if (method.startsWith("lambda$")) method = method.split("\\$")[1];
            frames.add(new Frame(path, element.getLineNumber(), method));
        }
        return frames;
    }

    Object describe() {
        List<Object> places = new ArrayList<>();
        for (Frame frame : frames.subList(0, Math.min(frames.size(), MOST_FRAMES))) {
            places.add(Reply.map("file", frame.file, "line", frame.line, "method", frame.method));
        }
        return Reply.map("id", id, "what", what, "message", message, "frames", places);
    }
}

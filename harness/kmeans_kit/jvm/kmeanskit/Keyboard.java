package kmeanskit;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Standard input. It gives one line at a time, as a terminal does, or the first Scanner would take the lines of the next. */
final class Keyboard extends InputStream {
    private static final byte END_OF_INPUT = 4;
    private static final int CALLERS = 3;

    volatile boolean wasRead;
    /** By the place that reads; null if all places read the same lines. */
    private final Map<String, ByteBuffer> answers;
    private final Map<String, List<Integer>> callsByLines = new HashMap<>();
    private ByteBuffer current;
    private boolean withinLine;

    Keyboard(Request launch) {
        current = bytes(launch.string("input"));
        answers = launch.get("answers") == null ? null : new HashMap<>();
        if (answers == null) return;
        for (Map.Entry<String, String> each : launch.<String>map("answers").entrySet()) {
            answers.put(each.getKey(), bytes(each.getValue()));
        }
    }

    private static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public synchronized int read() {
        wasRead = true;
        if (answers != null && !withinLine) current = answerForCaller();
        if (!current.hasRemaining() || current.get(current.position()) == END_OF_INPUT) return -1;
        int next = current.get() & 255;
        withinLine = next != '\n';
        return next;
    }

    @Override
    public synchronized int read(byte[] into, int start, int length) {
        int count = 0;
        while (count < length && (count == 0 || withinLine)) {
            int next = read();
            if (next < 0) return count == 0 ? -1 : count;
            into[start + count++] = (byte) next;
        }
        return count;
    }

    private ByteBuffer answerForCaller() {
        String question = Output.sinceLastQuestion();
        List<Failure.Frame> frames = Failure.here("", "").frames();
        StringJoiner lines = new StringJoiner(" ");
        for (Failure.Frame frame : frames.subList(0, Math.min(CALLERS, frames.size()))) lines.add(frame.key());
        String reading = readingCall(lines.toString());
        ByteBuffer answer = answers.get((reading + " " + lines).strip());
        if (answer != null && answer.hasRemaining()) return answer;
        throw Meter.stop(new Failure("no-answer", reading, question, frames));
    }

    /** The method that the student's code called, with a number, since a line may read twice. */
    private String readingCall(String lines) {
        String name = "";
        for (StackWalker.StackFrame frame : StackWalker.getInstance().walk(Stream::toList)) {
            if (Meter.program().paths.containsKey(frame.getClassName())) {
                List<Integer> calls = callsByLines.computeIfAbsent(lines, none -> new ArrayList<>());
                if (!calls.contains(frame.getByteCodeIndex())) calls.add(frame.getByteCodeIndex());
                return name + "@" + calls.indexOf(frame.getByteCodeIndex());
            }
            name = frame.getMethodName();
        }
        return name;
    }
}

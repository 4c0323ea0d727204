package kmeanskit;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** Keeps the start of what a call prints. Printing counts as work, since it is slow. */
final class Output extends OutputStream {
    private static final int KEPT_BYTES = 4096;
    private static final long MOST_WRITES = 20_000_000;
    private static final int BYTES_PER_WORK = 64, LEAST_WORK = 8;

    private static final int QUESTION_BYTES = 600;
    /** A ring with the end of what was printed since the last question. */
    private static final byte[] recent = new byte[QUESTION_BYTES];
    private static long printed;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final long workPerWrite;

    Output(long budget) {
        printed = 0;
        workPerWrite = LEAST_WORK + budget / MOST_WRITES;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        kept.write(bytes, start, Math.max(0, Math.min(length, KEPT_BYTES - kept.size())));
        for (int i = Math.max(0, length - QUESTION_BYTES); i < length; i++) {
            recent[(int) (printed++ % QUESTION_BYTES)] = bytes[start + i];
        }
        Meter.charge(workPerWrite + length / BYTES_PER_WORK);
    }

    static String sinceLastQuestion() {
        ByteArrayOutputStream question = new ByteArrayOutputStream();
        for (long i = Math.max(0, printed - QUESTION_BYTES); i < printed; i++) question.write(recent[(int) (i % QUESTION_BYTES)]);
        printed = 0;
        return question.toString(StandardCharsets.UTF_8);
    }

    String text() {
        return kept.toString(StandardCharsets.UTF_8).replace("\r\n", "\n");
    }
}

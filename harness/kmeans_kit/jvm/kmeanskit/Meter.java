package kmeanskit;

/** Counts the work of the current call, and ends it. Student code calls `loop` and `enter`. */
public final class Meter {
    private static final long LONGEST_WATCH = 4_000_000;
    static final Error STOP = new Error("stopped by kmeans-kit", null, false, false) {};

    /** Whether this JVM must be replaced before the next submission. */
    static volatile boolean spoilt;

    /** Not atomic, for speed: threads that race on it can only count too little. */
    private static long unwatched;
    /** The last part of the budget, in which the loops that still turn are noted. */
    private static long watched;
    private static boolean[] turning;
    private static Program program;
    private static volatile boolean running;
    private static Failure failure;

    private Meter() {}

    public static void loop(int number) {
        if (--unwatched < 0) watch(number);
    }

    public static void enter() {
        if (--unwatched < 0) watch(-1);
    }

    static void charge(long work) {
        unwatched -= work;
        enter();
    }

    static synchronized void start(Program current, long budget) {
        program = current;
        turning = new boolean[current.loops.all.size()];
        watched = Math.min(budget / 2, LONGEST_WATCH);
        unwatched = budget - watched;
        failure = null;
        running = true;
    }

    /** Ends the call. Gives its first failure, whatever the code has caught since. */
    static synchronized Failure finish() {
        running = false;
        unwatched = 0;
        return failure;
    }

    /** From now on every loop and method throws the error that this returns. */
    static synchronized Error stop(Failure reason) {
        if (running) {
            failure = reason;
            finish();
            Threads.wake();
        }
        return STOP;
    }

    static long workLeft() {
        return unwatched + watched;
    }

    static Program program() {
        return program;
    }

    private static void watch(int loop) {
        watched += unwatched;
        unwatched = 0;
        if (!running) throw STOP;
        if (loop >= 0 && loop < turning.length) turning[loop] = true;
        if (watched < 0) throw stop(Failure.exhausted(program, turning));
    }
}

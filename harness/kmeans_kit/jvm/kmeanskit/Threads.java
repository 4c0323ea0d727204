package kmeanskit;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Keeps the threads that student code starts within bounds. */
final class Threads {
    private static final int MOST_ALIVE = 2000;
    private static final int WORK_PER_THREAD = 20;
    private static final long PATIENCE_NANOS = 200_000_000;
    private static final int IDLE_MILLIS = 50;

    static final ThreadGroup GROUP = new ThreadGroup("student") {
        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            boolean cancelled = thrown == Meter.STOP || thrown.getCause() instanceof InterruptedException;
            if (!cancelled) Meter.stop(Failure.thrown(Meter.program(), thrown));
        }
    };

    private static volatile boolean used, mainHasEnded;
    private static final AtomicInteger sleepers = new AtomicInteger();

    /** The JDK asks this for a value whenever a thread is made, also inside an executor. */
    private static final ThreadLocal<Boolean> BIRTHS = new InheritableThreadLocal<>() {
        @Override
        protected Boolean childValue(Boolean value) {
            used = true;
            Meter.spoilt = true;
            Meter.charge(WORK_PER_THREAD);
            if (GROUP.activeCount() > MOST_ALIVE) {
                throw Meter.stop(Failure.thrown(Meter.program(), new OutOfMemoryError("too many threads")));
            }
            return value;
        }
    };

    static void watchCurrent() {
        BIRTHS.set(true);
        Races.reset();
    }

    /** Code with threads may be waiting for one of them, so only code without skips the pause. */
    static void pause(long millis) throws InterruptedException {
        if (!used || GROUP.activeCount() <= (mainHasEnded ? 2 : 1)) return;
        boolean counts = !Thread.currentThread().isDaemon();
        if (counts) sleepers.incrementAndGet();
        try {
            Thread.sleep(millis);
        } finally {
            if (counts) sleepers.decrementAndGet();
        }
    }

    /** A program goes on after its `main`, until its other threads have ended or have nothing left to do. */
    static void awaitOthers() {
        mainHasEnded = true;
        // A thread that has just been woken still looks idle, so idleness has to last.
        for (int idle = 0; used && idle < IDLE_MILLIS && GROUP.activeCount() > 1 && Meter.workLeft() > 0; idle++) {
            if (Thread.currentThread().isInterrupted()) break;
            if (othersBusy() || sleepers.get() > 0) idle = 0;
            LockSupport.parkNanos(1_000_000);
        }
        mainHasEnded = false;
    }

    /** After a failure nobody may go on waiting for the thread that failed. */
    static void wake() {
        if (used) GROUP.interrupt();
    }

    /** Lets busy threads meet their next counter, so that they do not spend the next call's budget. */
    static void settle() {
        long start = System.nanoTime();
        while (used && othersBusy() && System.nanoTime() - start < PATIENCE_NANOS) Thread.yield();
        Thread.interrupted();
    }

    private static boolean othersBusy() {
        Thread[] threads = new Thread[GROUP.activeCount() + 1];
        for (int i = GROUP.enumerate(threads) - 1; i >= 0; i--) {
            Thread.State state = threads[i].getState();
            boolean busy = state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED;
            if (busy && threads[i] != Thread.currentThread()) return true;
        }
        return false;
    }
}

package kmeanskit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.stream.BaseStream;

/**
 * Sees data races whatever the timing, and although parallel streams run on one thread here. RaceProbes
 * puts the calls in.
 *
 * A turn is one call that a stream, a new thread or a pool makes into the student's code. A batch is the
 * turns of one stream, or those that were started with no wait in between. Any two turns of one method in
 * a batch may overlap. So it is a race if they put different values into one place and share no lock:
 *
 *     labels[i] = c;         each turn has a place of its own
 *     changed[0] = true;     one place, but always the same value
 *     counts[c]++;           a race, unless it is synchronized
 */
public final class Races {
    /** A batch is watched until it has touched this many places, so that little memory is used. */
    private static final int MOST_PLACES = 20_000;
    private static final Set<String> UNSAFE = Policy.words("java.util.",
        "ArrayList LinkedList ArrayDeque PriorityQueue HashMap LinkedHashMap TreeMap HashSet LinkedHashSet TreeSet");
    private static final ThreadLocal<Races> OF_THREAD = new ThreadLocal<>();

    /** Two turns are the same only if they are one object. */
    private record Turn(int method) {}

    private record Write(Turn turn, Object value, List<Object> locks) {}

    private static final class Batch {
        int places;
        /** By object, then by field, index or key. */
        final Map<Object, Map<Object, Write>> writes = new IdentityHashMap<>();
        /** What `collect` makes, it gives to one thread at a time. */
        final Set<Object> containers = Collections.newSetFromMap(new IdentityHashMap<>());
    }

    /** A stream's last operation, such as `forEach`, while it runs. */
    private static final class Operation {
        final Batch batch = new Batch();
        boolean parallel, collects;
        int depth, locksBefore;
        Turn turn;
    }

    private static volatile Batch started;
    /** A stream in a pool of the code's own hands its containers from thread to thread. */
    private static volatile boolean poolRunsStream;

    private final List<Operation> running = new ArrayList<>();
    private final List<Object> locks = new ArrayList<>();
    private int depth;
    /** Null on the call's own thread, and once this turn has waited for others. */
    private Turn turn;
    private boolean isCaller, hasWaited;

    private Races() {}

    /** An exception leaves the counts behind. */
    static void reset() {
        OF_THREAD.remove();
        here().isCaller = true;
        started = null;
        poolRunsStream = false;
    }

    private static Races here() {
        if (OF_THREAD.get() == null) OF_THREAD.set(new Races());
        return OF_THREAD.get();
    }

    /** There is no stream for `Arrays.parallelSetAll`. */
    public static void begin(Object stream, String name) {
        Races here = here();
        Operation operation = new Operation();
        operation.parallel = stream == null || ((BaseStream<?, ?>) stream).isParallel() && !name.equals("forEachOrdered");
        operation.collects = name.equals("collect") || name.equals("reduce");
        operation.depth = here.depth;
        operation.locksBefore = here.locks.size();
        here.running.add(operation);
        if (operation.parallel && Thread.currentThread() instanceof ForkJoinWorkerThread) {
            poolRunsStream = true;
            operation.parallel = !operation.collects;
        }
    }

    /** Before a thread or a task is started. */
    public static void starts() {
        if (started == null || here().hasWaited) started = new Batch();
        here().hasWaited = false;
    }

    public static void waits() {
        here().hasWaited = true;
        here().turn = null;
    }

    public static void end() {
        Races here = here();
        here.keepLocks(here.running.remove(here.running.size() - 1).locksBefore);
    }

    public static void enter(int method) {
        Races here = here();
        for (Operation operation : here.running) {
            if (operation.depth != here.depth) continue;
            operation.turn = new Turn(method);
            here.keepLocks(operation.locksBefore);
        }
        if (here.depth == 0 && !here.isCaller) {
            here.turn = new Turn(method);
            here.keepLocks(0);
        }
        here.depth++;
    }

    public static void leave() {
        here().depth--;
    }

    public static void lock(Object lock) {
        here().locks.add(lock);
    }

    public static void unlock() {
        here().keepLocks(here().locks.size() - 1);
    }

    private void keepLocks(int count) {
        if (0 <= count && count < locks.size()) locks.subList(count, locks.size()).clear();
    }

    public static void made(Object object) {
        for (Operation operation : here().running) {
            if (operation.parallel && operation.collects && operation.batch.places++ < MOST_PLACES) operation.batch.containers.add(object);
        }
        if (object instanceof Object[] rows && rows.getClass().getComponentType().isArray()) {
            for (Object row : rows) made(row);
        }
    }

    /** Before a call of the JDK, such as `set(key, value)` or `set(value)`. */
    public static void call(Object target, String name, Object key, Object value) {
        if (target instanceof ThreadLocal) {
            // What it holds is the thread's own, for the rest of the turn.
            if (here().locks.stream().noneMatch(lock -> lock == target)) lock(target);
        } else if (target instanceof Lock || target instanceof Semaphore) {
            if (name.equals("unlock") || name.equals("release")) unlock();
            else lock(target);
        } else if (name.equals("set") || name.equals("put")) {
            write(target, key, value);
        }
    }

    /** After a call of the JDK. A list or a table that is not made for threads must keep its size. */
    public static void called(Object target) {
        Class<?> type = target.getClass();
        while (!type.getName().startsWith("java.")) type = type.getSuperclass();
        if (!UNSAFE.contains(type.getName())) return;
        write(target, Races.class, target instanceof Map<?, ?> map ? map.size() : ((Collection<?>) target).size());
    }

    public static void write(Object target, Object place, Object value) {
        Races here = here();
        for (int i = 0; i < here.running.size(); i++) { // a key's `hashCode` may run a stream
            Operation operation = here.running.get(i);
            if (operation.parallel && operation.turn != null) {
                note(operation.batch, target, place, new Write(operation.turn, value, here.locksAfter(operation.locksBefore)));
            }
        }
        Batch batch = started;
        if (batch != null && here.turn != null && !poolRunsStream) note(batch, target, place, new Write(here.turn, value, here.locksAfter(0)));
    }

    private List<Object> locksAfter(int count) {
        return count < locks.size() ? new ArrayList<>(locks.subList(count, locks.size())) : List.of();
    }

    private static void note(Batch batch, Object target, Object place, Write now) {
        if (batch.places >= MOST_PLACES) return;
        synchronized (batch) {
            if (batch.containers.contains(target)) return;
            Write before = batch.writes.computeIfAbsent(target, unused -> new HashMap<>()).put(place, now);
            if (before == null) batch.places++;
            else if (collide(before, now)) Gate.unreliable("race");
        }
    }

    private static boolean collide(Write one, Write other) {
        if (one.turn == other.turn || one.turn.method != other.turn.method || one.value == other.value) return false;
        boolean plain = one.value instanceof Number || one.value instanceof String;
        if (plain && Objects.equals(one.value, other.value)) return false;
        return one.locks.stream().noneMatch(lock -> other.locks.stream().anyMatch(held -> held == lock));
    }
}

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
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.stream.BaseStream;

/**
 * Sees data races in parallel streams, although the kit runs those on one thread. RaceProbes puts the calls in.
 *
 * A turn is one call that a stream makes into the student's code. On a real machine, any two turns of
 * one lambda may overlap. So it is a race if they put different values into one place and share no lock:
 *
 *     labels[i] = c;         each turn has a place of its own
 *     changed[0] = true;     one place, but always the same value
 *     counts[c]++;           a race, unless it is synchronized
 */
public final class Races {
    /** A stream is watched until it has touched this many places, so that little memory is used. */
    private static final int MOST_PLACES = 20_000;
    private static final Set<String> UNSAFE = Policy.words("java.util.",
        "ArrayList LinkedList ArrayDeque PriorityQueue HashMap LinkedHashMap TreeMap HashSet LinkedHashSet TreeSet");
    private static final ThreadLocal<Races> OF_THREAD = new ThreadLocal<>();

    private record Write(int method, long turn, Object value, List<Object> locks) {}

    /** A stream's last operation, such as `forEach`, while it runs. */
    private static final class Operation {
        boolean parallel, collects;
        int depth, locksBefore, method, places;
        long turn;
        /** By object, then by field, index or key. */
        final Map<Object, Map<Object, Write>> writes = new IdentityHashMap<>();
        /** What `collect` makes, it gives to one thread at a time. */
        final Set<Object> containers = Collections.newSetFromMap(new IdentityHashMap<>());
    }

    private final List<Operation> running = new ArrayList<>();
    private final List<Object> locks = new ArrayList<>();
    private int depth;

    private Races() {}

    /** An exception leaves the counts behind. */
    static void reset() {
        OF_THREAD.remove();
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
    }

    public static void end() {
        Races here = here();
        here.keepLocks(here.running.remove(here.running.size() - 1).locksBefore);
    }

    public static void enter(int method) {
        Races here = here();
        for (Operation operation : here.running) {
            if (operation.depth != here.depth) continue;
            operation.method = method;
            operation.turn++;
            here.keepLocks(operation.locksBefore);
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
            if (operation.parallel && operation.collects && operation.places++ < MOST_PLACES) operation.containers.add(object);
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
            if (!operation.parallel || operation.places >= MOST_PLACES || operation.containers.contains(target)) continue;
            int own = Math.min(operation.locksBefore, here.locks.size());
            Write now = new Write(operation.method, operation.turn, value, new ArrayList<>(here.locks.subList(own, here.locks.size())));
            Write before = operation.writes.computeIfAbsent(target, unused -> new HashMap<>()).put(place, now);
            if (before == null) operation.places++;
            else if (collide(before, now)) Gate.unlisted("race");
        }
    }

    private static boolean collide(Write one, Write other) {
        if (one.method != other.method || one.turn == other.turn || one.value == other.value) return false;
        boolean plain = one.value instanceof Number || one.value instanceof String;
        if (plain && Objects.equals(one.value, other.value)) return false;
        return one.locks.stream().noneMatch(lock -> other.locks.stream().anyMatch(held -> held == lock));
    }
}

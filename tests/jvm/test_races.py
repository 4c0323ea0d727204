"""A data race is seen whatever the timing, also in a parallel stream, which runs on one thread."""

import pytest

from kmeans_kit.calls import Unreliable
from support import ROOT

MEMBERS = """
    static int total;
    static int[] counts = new int[3], labels = new int[40];
    static double[][] sums = new double[3][2];
    static List<Integer> list = new ArrayList<>();
    static Map<Integer, Integer> map = new HashMap<>(), concurrent = new ConcurrentHashMap<>();
    static class Sum {
        double x; double[] row = new double[1];
        void add(int i) { x += i; row[0] += i; }
        synchronized void addSafely(int i) { add(i); }
        Sum join(Sum other) { x += other.x; return this; }
    }
    static Sum sum = new Sum();
    static int best;
    static int nearest(int i) { best = 0; for (int c = 0; c < i % 3; c++) best++; return best; }
    static synchronized void count() { total++; }
    static void inThreads(java.util.function.IntConsumer work) throws Exception {
        List<Thread> threads = new ArrayList<>();
        for (int t = 0; t < 3; t++) { int n = t; threads.add(new Thread(() -> work.accept(n))); }
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
    }
    static ExecutorService pool = Executors.newFixedThreadPool(2);
    static void inPool(java.util.function.IntConsumer work) throws Exception {
        List<Callable<Object>> tasks = new ArrayList<>();
        for (int t = 0; t < 3; t++) { int n = t; tasks.add(() -> { work.accept(n); return 0; }); }
        pool.invokeAll(tasks);
    }
    static IntStream all() { return IntStream.range(0, 40).parallel(); }"""
ATOMIC = "java.util.concurrent.atomic.Atomic"

RACES = [
    "all().forEach(i -> counts[i % 3]++);",
    "all().forEach(i -> sums[i % 3][1] += i);",
    "all().forEach(i -> total++);",
    "all().forEach(sum::add);",
    "all().forEach(list::add);",
    "all().forEach(i -> map.put(i, 0));",
    "all().forEach(i -> map.merge(i % 3, 1, Integer::sum));",
    "all().map(Code::nearest).toArray();",
    "all().boxed().collect(Collectors.groupingBy(Code::nearest));",
    "List.of(1, 2, 3, 4).parallelStream().forEach(i -> total += i);",
    "all().forEach(i -> { synchronized (new Object()) { total++; } });",
    "all().forEach(i -> { count(); counts[0]++; });",
    "synchronized (sum) { all().forEach(sum::add); }",
    "all().forEach(i -> concurrent.put(0, concurrent.getOrDefault(0, 0) + 1));",
    "var m = new ConcurrentHashMap<Integer, List<Integer>>();"
    "all().forEach(i -> m.computeIfAbsent(i % 3, c -> new ArrayList<>()).add(i));",
    f"var n = new {ATOMIC}Integer(); all().forEach(i -> n.set(n.get() + 1));",
    "all().forEach(c -> { int[] own = {0}; all().forEach(i -> own[0]++); });",
    "Arrays.parallelSetAll(labels, Code::nearest);",
    "inThreads(t -> total += t + 1);",
    "inPool(t -> sums[0][0] += t + 1);",
    "inPool(list::add);",
]
SAFE = [
    "all().forEach(i -> labels[i] = i % 3);",
    "all().peek(i -> labels[i] = -1).forEach(i -> labels[i] = i);",
    "boolean[] changed = {false}; all().forEach(i -> changed[0] = true);",
    "all().forEach(i -> { double[] own = new double[1]; own[0] = i; own[0]++; });",
    "all().forEach(i -> { synchronized (sums[i % 3]) { sums[i % 3][0] += i; } });",
    "all().forEach(sum::addSafely);",
    "all().forEach(i -> count());",
    "var lock = new java.util.concurrent.locks.ReentrantLock();"
    "all().forEach(i -> { lock.lock(); try { total++; } finally { lock.unlock(); } });",
    f"var n = new {ATOMIC}IntegerArray(3); all().forEach(i -> n.incrementAndGet(i % 3));",
    f"var n = new {ATOMIC}Boolean(); all().forEach(i -> n.set(true));",
    "var safe = Collections.synchronizedList(list); all().forEach(safe::add);",
    "all().forEach(i -> concurrent.merge(i % 3, 1, Integer::sum));",
    "var m = new ConcurrentHashMap<Integer, Sum>();"
    "all().forEach(i -> m.compute(0, (c, s) -> { sum.add(i); return sum; }));",
    "list.addAll(all().boxed().toList()); all().forEach(i -> list.set(i, -i));",
    "all().collect(Sum::new, Sum::add, Sum::join);",
    "all().collect(() -> new double[3][1], (s, i) -> s[i % 3][0] += i, (a, b) -> a[0][0]++);",
    "all().collect(ArrayList::new, List::add, List::addAll);",
    "all().boxed().collect(Collectors.groupingBy(i -> i % 3,"
    " Collector.of(Sum::new, Sum::add, Sum::join)));",
    "all().mapToObj(i -> sums[0].clone()).reduce((a, b) -> { a[0] += 1; return a; });",
    "var own = ThreadLocal.withInitial(Sum::new); all().forEach(i -> own.get().add(i));",
    "all().forEachOrdered(list::add);",
    "all().sequential().forEach(list::add);",
    "all().forEach(c -> { int[] own = {0}; IntStream.range(0, 3).forEach(i -> own[0]++); });",
    "all().sum(); for (int i = 0; i < 3; i++) sum.add(i);",
    "Arrays.parallelSetAll(labels, i -> i % 3);",
    "for (int r = 0; r < 3; r++) { int o = r; inThreads(t -> labels[(t + o) % 3] = t); }",
    "for (int r = 0; r < 3; r++) { int o = r; inPool(t -> labels[(t + o) % 3] = t); }",
    "inThreads(sum::addSafely); inPool(t -> count());",
    "for (int t = 0; t < 3; t++) pool.submit(() -> total++).get();",
    "var all = new CyclicBarrier(3); inThreads(t -> { try { labels[t] = t; all.await();"
    "labels[(t + 1) % 3] = t; } catch (Exception e) {} });",
    "new ForkJoinPool(3).submit(() -> all().collect(Sum::new, Sum::add, Sum::join)).get();",
]


@pytest.mark.parametrize("statements", RACES)
def test_a_race_is_seen(java, statements):
    with pytest.raises(Unreliable) as raised:
        java.run(f"{statements} return 0;", MEMBERS)
    assert raised.value.reason.key == "judge.race-at"


@pytest.mark.parametrize("statements", SAFE)
def test_right_parallel_code_runs(java, statements):
    assert java.value(f"{statements} return 0;", MEMBERS) == 0


AS_A_PROGRAM = """public class Clusters { public static void main(String[] arguments) {
    double[][] points = {{1, 1}, {2, 1}, {1, 3}, {8, 8}, {9, 9}, {7, 9}, {4, 4.5}, {5, 6}};
    new Hidden(new double[][] {{1, 1}, {2, 1}}).fit(new Object[] {points}, 50); } }"""


@pytest.mark.parametrize("design", ["sheet", "other", "program"])
def test_a_race_needs_review_and_its_line_is_named(check, design):
    model = (ROOT / "java_student/solution/KMeans.java").read_text("utf-8")
    counting = "counts[assignments[p]]++;"
    line = model[: model.index(counting)].count("\n") + 1
    racing = "if (p == 0) Arrays.stream(assignments).parallel().forEach(c -> counts[c]++);"
    code = model.replace(counting, racing)
    if design == "other":
        code = code.replace("KMeans", "Lloyd").replace("void fit", "void run")
    if design == "program":
        hidden = "Object[] box, int maxIterations) { double[][] points = (double[][]) box[0];"
        code = code.replace("double[][] points, int maxIterations) {", hidden)
        code = code.replace("public class", "class").replace("KMeans", "Hidden") + AS_A_PROGRAM
    reason = check(code).review_reason.say("en")
    assert "Several threads" in reason and f"line {line}" in reason


def test_threads_get_the_same_verdict_whatever_the_timing(java):
    java.load(f"{' '.join(SAFE[-6:])} return 0;", MEMBERS)
    assert [java.call().failure for _ in range(30)] == [None] * 30
    java.load("inThreads(t -> total += t + 1); return 0;", MEMBERS)
    for _ in range(30):
        with pytest.raises(Unreliable):
            java.call()

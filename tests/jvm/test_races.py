"""Parallel streams run on one thread. A race in one is seen all the same."""

import pytest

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
]


@pytest.mark.parametrize("statements", RACES)
def test_a_race_is_seen(java, statements):
    failure = java.run(f"{statements} return 0;", MEMBERS).failure
    assert (failure.id, failure.what) == ("unlisted-call", "race")


@pytest.mark.parametrize("statements", SAFE)
def test_right_parallel_code_runs(java, statements):
    assert java.value(f"{statements} return 0;", MEMBERS) == 0


def test_a_race_needs_review_and_its_line_is_named(check):
    model = (ROOT / "java_student/solution/KMeans.java").read_text("utf-8")
    counting = "counts[assignments[p]]++;"
    line = model[: model.index(counting)].count("\n") + 1
    racing = "if (p == 0) Arrays.stream(assignments).parallel().forEach(c -> counts[c]++);"
    reason = check(model.replace(counting, racing)).review_reason.say("en")
    assert "parallel stream" in reason and f"line {line}" in reason

"""Code that runs away is stopped, and named with its line."""

import pytest

from kmeans_kit.jvm import Worker

RUNAWAYS = {
    "empty body": ("\nwhile (true);", "", "endless-loop", 2),
    "do loop": ("int i = 0;\ndo\ni |= 1;\nwhile (i > 0); return i;", "", "endless-loop", 2),
    "outer loop": ("while (true)\nfor (int i = 0; i < 999; i++) {}", "", "endless-loop", 1),
    "inner loop": (
        "for (int i = 0; i < 9; i++)\nfor (int j = 0; j < 9; j *= 2) {} return 0;",
        "",
        "endless-loop",
        2,
    ),
    "in a helper": ("return f();", "static int f() {\nfor (;;) {} }", "endless-loop", 3),
    "catches all": (
        "for (;;) try { f(); } catch (Throwable t) {}",
        "static void f() {}",
        "endless-loop",
        1,
    ),
    "catches and returns": (
        "try {\nfor (;;) {} } catch (Throwable t) { return 1; }",
        "",
        "endless-loop",
        2,
    ),
    "prints": ('\nfor (;;) System.out.println("again");', "", "endless-loop", 2),
    "sleeps": ("\nfor (;;) Thread.sleep(1000);", "", "endless-loop", 2),
    "stream": ("\nreturn Stream.iterate(0, i -> i).count();", "", "endless-loop", 2),
    "loop around deep recursion": (
        "for (;;) f(3000);",
        "static int f(int n) { return n == 0 ? 0 : f(n - 1); }",
        "endless-loop",
        1,
    ),
    "in a thread that is waited for": (
        "new Thread(() -> {\nfor (;;) {} }).start(); new CountDownLatch(1).await(); return 0;",
        "",
        "endless-loop",
        2,
    ),
    "recursion": ("return f();", "static int f() {\nreturn f(); }", "stack-overflow", 3),
    "recursion with loops": (
        "for (int i = 0; i < 500; i++) {}\nreturn go();",
        "",
        "stack-overflow",
        2,
    ),
    "exit": ("try {\nSystem.exit(0); } catch (Throwable t) {} return 1;", "", "exit-called", 2),
    "halt": ("Runtime.getRuntime().halt(0); return 1;", "", "exit-called", 1),
    "exit by reference": ("IntStream.of(0).forEach(System::exit); return 1;", "", "exit-called", 1),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_runaway_is_named_each_time(java, name):
    body, members, id, line = RUNAWAYS[name]
    java.load(body, members)
    for outcome in [java.call(), java.call()]:
        assert (outcome.failure.id, outcome.failure.frames[0].line) == (id, line)
        assert outcome.value is None
        assert len(outcome.output) <= 4096


def test_real_overflow_names_the_recursive_call(java):
    members = "static int g() { return 1; }\nstatic int f() { return g() + f(); }"
    failure = java.run("return f();", members, budget=10**9).failure
    assert (failure.id, failure.frames[0].line) == ("stack-overflow", 3)


@pytest.mark.parametrize(
    ("body", "members"),
    [
        ("\nreturn new double[1 << 30];", ""),
        ("for (;;)\nall.add(new long[5000]);", "static List<long[]> all = new LinkedList<>();"),
    ],
)
def test_out_of_memory_keeps_its_line(snippets, body, members):
    with Worker() as worker:
        java = snippets(worker)
        java.load(body, members)
        failures = [java.call().failure for _ in range(5)]
    assert {(each.id, each.frames[0].line) for each in failures} == {("out-of-memory", 2)}


def test_budget_is_exact(java):
    java.load("int sum = 0; for (int i = 0; i < 1000; i++) sum += i; return sum;")
    rounds_and_calls = 1000 + 3  # Code.go, and the adapter's constructor and method
    assert java.call(budget=rounds_and_calls).value == 499_500
    assert java.call(budget=rounds_and_calls - 1).failure.id == "endless-loop"


def test_recursion_over_many_points_fits(java):
    members = "static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }"
    assert java.value("return f(30_000);", members) == 30_000


def test_counters_keep_the_meaning_of_code(java):
    body = """int n = 0;
        outer: for (int i = 0; i < 9; i++) for (int j : new int[] {1, 2})
            if (j > 1) continue outer; else if (i > 2) break outer; else n++;
        if (n > 9) while (true) n++; else do n += 10; while (n < 20);
        switch (n) { case 22: n = 0; case 23: n += 100; break; case 24: n = 1; }
        try { n /= 0; } catch (ArithmeticException e) { n++; } finally { n *= 2; }
        return "größe 😀" + n;"""
    assert java.value(body) == "größe 😀248"


def test_endless_threads_are_stopped(java):
    body = (
        "var never = new Semaphore(0); for (;;) new Thread(never::acquireUninterruptibly).start();"
    )
    assert java.run(body).failure.id == "out-of-memory"


@pytest.mark.parametrize(
    ("body", "members"),
    [
        ("\nreturn 1 / zero;", "static int zero;"),
        ("return n;", "static int zero, n = 1 / zero;"),
        ("return IntStream.range(0, 9).parallel().map(\ni -> 1 / i).sum();", ""),
        ("return Executors.newCachedThreadPool().submit(\n() -> 1 / z).get();", "static int z;"),
    ],
)
def test_exception_is_unwrapped(java, body, members):
    java.load(body, members)
    for outcome in [java.call(), java.call()]:
        failure = outcome.failure
        assert (failure.id, failure.what) == ("exception", "ArithmeticException")
        assert (failure.message, failure.frames[0].line) == ("/ by zero", 2)


def test_null_pointer_names_the_variable(java):
    assert '"sums" is null' in java.run("int[] sums = null; return sums[0];").failure.message


@pytest.mark.parametrize(
    ("statement", "failure"), [("", None), ("new FileReader(name);", "unlisted-call")]
)
def test_method_that_fills_its_64_kb_runs_or_stops_but_is_never_unguarded(java, statement, failure):
    # `n++` takes 3 bytes, the statement 9 and the rest 4: no room is left for a counter or a gate.
    increments = 21_843 - (3 if statement else 0)
    members = f"""static int f(String name) throws IOException {{
        int n = 0; {"n++;" * increments} {statement} return n; }}"""
    outcome = java.run('return f("points.csv");', members)
    assert (outcome.failure and outcome.failure.id) == failure
    assert outcome.value == (None if failure else increments)


def test_edits_keep_switches_and_half_made_objects_intact(java):
    body = """String text = "";
        for (int i = 0; i < 4; i++) {
            switch (i * 1000) { case 0: Math.random(); case 2000: text += "a"; }
            switch (i) { case 0: new Date(); case 1: case 2: text += "b"; break; default: }
            text += new StringBuilder(new Random(i > 1 ? 0 : 1).nextInt(1) == i ? "c" : "d"); }
        return text;"""
    assert java.value(body) == "abcbdabdd"

"""No call or submission affects the next, and nothing outlives the command."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from kmeans_kit.jvm import Worker, WorkerLost, session


def test_static_state_lasts_only_on_request(java):
    java.load("return ++runs;", "static int runs;")
    assert [java.call(keep_state=keep).value for keep in [False, False, True, False]] == [
        1,
        1,
        2,
        1,
    ]
    assert java.value("return ++runs;", "static int runs;", keep_state=True) == 1


def test_final_static_containers_are_state_too(java):
    java.load(
        "seen.add(1); return seen.size();", "static final List<Integer> seen = new Stack<>();"
    )
    assert [java.call().value, java.call().value] == [1, 1]


def test_settings_do_not_reach_the_next_submission(java):
    spoil = """Locale.setDefault(Locale.GERMANY); System.setProperty("mark", "A");
        System.out.close(); System.setOut(null); System.setIn(
            new ByteArrayInputStream(new byte[9]));
        Thread.currentThread().interrupt(); return String.format("%.1f", 0.5);"""
    assert java.value(spoil) == "0,5"
    outcome = java.run("""System.out.printf("%.1f", 0.5);
        return Arrays.asList(System.getProperty("mark"),
            System.in.read(), Thread.interrupted());""")
    assert (outcome.output, outcome.value) == ("0.5", [None, -1, False])


@pytest.mark.parametrize(
    ("body", "members", "replaced"),
    [
        ("new Thread(() -> { for (;;) {} }).start(); return 0;", "", True),
        ("return 0;", "protected void finalize() { for (;;) {} }", True),
        ("return IntStream.range(0, 9999).parallel().sum();", "", False),
        ("for (;;) {}", "", False),
    ],
)
def test_jvm_is_replaced_only_if_something_may_linger(java, body, members, replaced):
    java.run(body, members)
    before = java.worker.pid
    assert java.value("return 1;") == 1
    assert (java.worker.pid != before) == replaced


def test_dead_worker_is_reported_and_replaced(java):
    java.load("return 1;")
    psutil.Process(java.worker.pid).kill()
    for _ in range(2):
        with pytest.raises(WorkerLost):
            java.call()
    assert java.value("return 2;") == 2


def test_hung_worker_is_ended_by_the_clock(java, monkeypatch):
    java.load("new CountDownLatch(1).await(); return 1;")
    hung = java.worker.pid
    with monkeypatch.context() as patch, pytest.raises(WorkerLost):
        patch.setattr(session, "SECONDS", 0.3)
        java.call()
    assert not psutil.pid_exists(hung)
    assert java.value("return 2;") == 2


def test_environment_stays_outside(monkeypatch, snippets):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption")
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    with Worker() as worker:
        assert snippets(worker).value("return 1;") == 1
        assert "COURSE_TOKEN" not in psutil.Process(worker.pid).environ()
    assert not psutil.pid_exists(worker.pid)


BUSY_PARENT = """
from kmeans_kit.jvm import Worker
from kmeans_kit.calls import Call
adapter = "public class Adapter extends kmeanskit.Glue { void spin() { for (;;) {} } }"
worker = Worker()
worker.outline([]), worker.compile([]), worker.parameters(adapter, "spin")
print(worker.pid, flush=True)
worker.run(adapter, [Call("spin", {}, 100)])
"""


def test_worker_does_not_outlive_a_killed_parent():
    with subprocess.Popen([sys.executable, "-c", BUSY_PARENT], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        idle = worker.cpu_times().user
        while sys.platform != "win32" and worker.cpu_times().user < idle + 0.1:
            time.sleep(0.02)
        parent.kill()
    with suppress(psutil.NoSuchProcess):
        for _ in range(1000):
            if worker.status() == psutil.STATUS_ZOMBIE:  # ended, but nobody has collected it
                return
            time.sleep(0.02)
        worker.kill()
        pytest.fail("the worker is still running")

"""A machine on which Java cannot work is never taken for a fault of the student's."""

import sys

import pytest

from kmeans_kit.jvm import Worker, WorkerLost
from kmeans_kit.jvm.jdk import find_jdk
from kmeans_kit.jvm.process import ADDRESS_SPACE_KB
from kmeans_kit.jvm.session import Session
from kmeans_kit.wording import KitError
from support import ROOT, kit


@pytest.fixture
def broken(tmp_path):
    (tmp_path / "jvm").write_text("a library for another processor")
    return find_jdk()._replace(home=tmp_path, version=99, library=tmp_path / "jvm")


def machine_has(monkeypatch, *jdks):
    monkeypatch.setattr("kmeans_kit.jvm.worker.find_jdk", lambda: jdks[0])
    monkeypatch.setattr("kmeans_kit.jvm.worker.find_jdks", lambda: iter(jdks))


def test_the_first_jdk_is_used_if_it_works(java):
    assert java.value("return 1;") == 1
    assert java.worker.java_version == find_jdk().version


def test_the_next_jdk_is_tried(broken, monkeypatch, snippets):
    machine_has(monkeypatch, broken, find_jdk())
    with Worker() as worker:
        assert snippets(worker).value("return 1;") == 1
        assert worker.java_version == find_jdk().version


def test_jvm_that_does_not_start_is_explained(broken, monkeypatch):
    machine_has(monkeypatch, broken)
    with Worker() as worker, pytest.raises(KitError, match=r"(?s)does not start.*\n.*jvm"):
        worker.outline([])


def test_jvm_that_dies_of_any_code_is_an_error_and_no_review(check, worker, monkeypatch):
    def die(session, *_, **__):
        session.process.kill()
        raise WorkerLost("killed for its memory")

    monkeypatch.setattr(Session, "compile", die)
    with pytest.raises(KitError, match="killed for its memory"):
        check((ROOT / "java_student/solution/KMeans.java").read_text("utf-8"))


def test_a_retired_worker_is_not_replaced():
    with Worker() as worker:
        worker.outline([])
        worker.retire()
        for _ in range(3):
            with pytest.raises(WorkerLost):
                worker.outline([])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
@pytest.mark.parametrize(("kilobytes", "status"), [(2_000_000, 2), (ADDRESS_SPACE_KB, 0)])
def test_grade_works_under_ulimit_or_says_why_not(tmp_path, kilobytes, status):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (kilobytes * 1024, kilobytes * 1024))

    (tmp_path / "class/Ada").mkdir(parents=True)
    code = (ROOT / "tests/submissions/right/helpers.java").read_bytes()
    (tmp_path / "class/Ada/KMeans.java").write_bytes(code)
    done = kit("grade", "class", "--out", "marks", cwd=tmp_path, preexec_fn=limit)
    assert done.returncode == status
    if status:
        assert "`ulimit -v` allows 2000000 KB" in done.stderr
        assert not (tmp_path / "marks/grades.csv").exists()
    else:
        assert "passed" in (tmp_path / "marks/grades.csv").read_text("utf-8")

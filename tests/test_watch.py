import shutil
import threading
from contextlib import closing

import pytest

from kmeans_kit import watch as watching
from kmeans_kit.exercise import Exercise
from kmeans_kit.records import Result
from kmeans_kit.wording import KitError
from support import ROOT, sample


@pytest.fixture
def file(tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work/KMeans.java").write_text("class First {}")
    return tmp_path / "work/KMeans.java"


@pytest.fixture
def start(monkeypatch):
    """Watches without Java: a result just holds the sources. It fails rather than wait for ever."""
    moments = watching._moments_to_look

    def a_few_moments(path):
        yield from (moment for _, moment in zip(range(30), moments(path), strict=False))

    monkeypatch.setattr(watching, "_moments_to_look", a_few_moments)
    monkeypatch.setattr(
        watching,
        "check_submission",
        lambda seen, *_, **__: Result("passed", 1, sources=seen.sources),
    )

    def start(path):
        results = watching.watch(path, Exercise(), None)
        assert code(next(results)) == ["class First {}"]
        return results

    return start


def code(result):
    return [source.text for source in result.sources]


def soon(action, *arguments):
    threading.Timer(0.1, action, arguments).start()


@pytest.mark.parametrize("named", ["folder", "file"])
def test_saves_by_renaming_are_seen_by_their_events(start, file, named, monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 20)
    results = start(file if named == "file" else file.parent)
    for name in "ABC":
        file.with_suffix(".tmp").write_text(f"class {name} {{}}")
        file.with_suffix(".tmp").replace(file)
        assert code(next(results)) == [f"class {name} {{}}"]


@pytest.mark.parametrize("begin", [lambda file: file.unlink(), lambda file: file.write_text("")])
@pytest.mark.parametrize("named", ["folder", "file"])
def test_the_middle_of_a_save_gives_no_result(start, file, begin, named, monkeypatch):
    monkeypatch.setattr(watching, "GRACE_SECONDS", 20)
    results = start(file if named == "file" else file.parent)
    begin(file)
    soon(file.write_text, "class Second {}")
    assert code(next(results)) == ["class Second {}"]


def test_other_files_give_no_result(start, file, monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.03)
    results = start(file.parent)
    for name in "feedback.html", "KMeans.class", ".#KMeans.java":
        file.with_name(name).write_text("something")
    soon(file.write_text, "class Second {}")
    assert code(next(results)) == ["class Second {}"]


def test_saving_the_same_text_gives_a_result(start, file):
    results = start(file.parent)
    soon(file.write_text, "class First {}")
    assert code(next(results)) == ["class First {}"]


def test_a_folder_that_goes_and_comes_back(start, file):
    results = start(file.parent)
    shutil.rmtree(file.parent)
    assert next(results).verdict == "needs-review"
    file.parent.mkdir()
    file.write_text("class Second {}")
    assert code(next(results)) == ["class Second {}"]


def test_a_wrong_path_is_an_error(tmp_path):
    with pytest.raises(KitError):
        next(watching.watch(tmp_path / "nowhere", Exercise(), None))


def test_it_survives_compile_errors_and_endless_loops(worker, file):
    solution = (ROOT / "java_student/solution/KMeans.java").read_text("utf-8")
    endless = sample("wrong/endless-loop.java")
    saves = [(solution[:-3], ["compile-error"]), (endless, ["endless-loop"]), (solution, [])]
    file.write_text(solution, "utf-8")
    with closing(watching.watch(file.parent, Exercise(), worker)) as results:
        assert next(results).verdict == "passed"
        for source, ids in saves:
            file.write_text(source, "utf-8")
            assert [mistake.id for mistake in next(results).mistakes] == ids

"""One marks folder over time. All names are invented."""

import json
import os
import pickle
import shutil
import zipfile
from pathlib import Path

import pytest

from kmeans_kit.exercise import Exercise
from kmeans_kit.grading import jobs, judging, run, store
from kmeans_kit.jvm.jdk import find_jdk
from kmeans_kit.records import Source
from kmeans_kit.wording import KitError
from marks_folder import Moodle, agreed_points, table
from packing import contents, saved, unpacked, zipped
from support import kit, sample

RIGHT = {"KMeans.java": sample("right/streams.java")}
WRONG = {"KMeans.java": sample("wrong/empty-cluster-nan.java")}
PDF = {"Lösung.pdf": "%PDF invented"}
NAMES = {"1": "Anna Adler", "2": "Bernd Öhler", "3": "Cem Celik", "4": "Dana Dorn", "5": "Eva Zorn"}


@pytest.fixture(autouse=True)
def judged(monkeypatch, worker):
    """Lends runs the tests' warm JVM, and lists the work that they judge."""

    class Lent:
        def __init__(self, compiler=None):
            pass

        def __enter__(self):
            works.jvms += 1
            return self

        def __exit__(self, *_):
            pass

        def retire(self):
            pass

        def __getattr__(self, name):
            return getattr(worker, name)

    class Works(list):
        jvms = 0

    def judge_once(work, *others, real=judging.judge_once):
        works.append(work)
        return real(work, *others)

    works = Works()
    monkeypatch.setattr(jobs, "Worker", Lent)
    monkeypatch.setattr(judging, "judge_once", judge_once)
    return works


@pytest.fixture
def out(tmp_path):
    return tmp_path / "marks"


@pytest.fixture
def moodle(tmp_path):
    return Moodle(tmp_path, NAMES)


@pytest.fixture
def grade(out):
    return lambda path, **options: "\n".join(
        run.grade(run.GradeRequest(path, out, jobs=1, **options))
    )


def type_row(out, row):
    with (out / "overrides.csv").open("a", encoding="utf-8") as file:
        file.write(f"{row}\n")


def rows(out):
    return {row.id: row for row in run.read_marks(out).rows}


def test_a_whole_term(tmp_path, out, moodle, grade, judged):
    typed = []

    def step(path, **options):
        """Runs, uploads, and holds every file and Moodle to the same marks."""
        judged.clear()
        said = grade(path, worksheet=moodle.download(), **options)
        step.uploaded = moodle.upload(out / "worksheet.csv")
        points = agreed_points(out)
        for id in points.keys() - step.by_hand:
            if points[id] is not None:
                assert moodle.grades[id] == pytest.approx(points[id] / 2, abs=0.011)
        assert (out / "overrides.csv").read_text("utf-8").splitlines()[1:] == typed
        assert not (out / "kept").exists()
        return points, said

    def type_(row):
        typed.append(row)
        type_row(out, row)

    step.by_hand = set()

    # The first run.
    exercise = saved(tmp_path / "exercise.toml", "points = 20")
    work = {"1": RIGHT, "2": WRONG, "3": PDF, "4": WRONG}
    export = moodle.export("export.zip", work)
    points, said = step(export, exercise=exercise, language="de")
    flawed = points["2"]
    assert points == {"1": 20, "2": flawed, "3": None, "4": flawed}
    assert 10 < flawed < 20
    assert (out / rows(out)["3"].documents[0]).read_text() == PDF["Lösung.pdf"]
    assert 'href="documents/Cem_Celik_3/L%C3%B6sung.pdf"' in (out / "index.html").read_text("utf-8")
    assert 'href="../documents/Cem_Celik_3/' in (out / rows(out)["3"].feedback_page).read_text(
        "utf-8"
    )

    # A review, typed with commas below a header with semicolons. The exercise is not named again.
    type_("3,2,Nur ein PDF")
    points, said = step(export)
    assert (points["3"], points["2"], step.uploaded, judged) == (2, flawed, {"3"}, [])
    assert "Aufgabe des vorigen Laufs" in said
    assert "Cem Celik (3): unbewertet -> 2 (Ihr Eintrag)" in said

    # An objection, and a mark that the teacher changes in Moodle itself.
    type_("1;19,5;Einspruch: fremde Hilfe")
    moodle.enter("4", 3, "Mündlich geprüft")
    step.by_hand = {"4"}
    points, said = step(export)
    assert (points["1"], step.uploaded) == (19.5, {"1"})
    assert "Einspruch: fremde Hilfe" in moodle.comments["1"]

    # A resubmission: the override was for the PDF.
    resubmitted = moodle.export("export (1).zip", work | {"3": RIGHT})
    points, said = step(resubmitted)
    assert (points["3"], points["1"], len(judged)) == (None, 19.5, 1)
    for shown in ("2 von 20", "Nur ein PDF", "20 von 20"):
        assert shown in rows(out)["3"].review_reason
    assert "noch die frühere Bewertung 1.00" in (out / "index.html").read_text("utf-8")
    assert not (out / "documents").exists()
    assert step(resubmitted)[0]["3"] is None  # running again settles nothing
    typed[0] = "3;18;Nachgereicht"
    saved(out / "overrides.csv", "\n".join(["ID;Punkte;Kommentar", *typed, ""]))
    assert step(resubmitted)[0]["3"] == 18

    # A zip of only the late work.
    moodle.late["5"] = " - 2 days 3 hours late"
    points, said = step(moodle.export("late.zip", {"5": WRONG}))
    assert points == {"1": 19.5, "2": flawed, "3": 18, "4": flawed, "5": flawed}
    assert (len(judged), step.uploaded) == (1, {"5"})
    assert [(line[1], line[7]) for line in table(out / "grades.csv", ";")[3:]] == [
        ("Cem Celik", "aus früherem Lauf"),
        ("Dana Dorn", "aus früherem Lauf"),
        ("Eva Zorn", "2 days 3 hours late"),
    ]

    # The first command once more, out of habit: the PDF does not come back.
    assert step(export)[0] == points

    # New weights, for everyone in the folder, and a second upload.
    jvms = judged.jvms
    saved(exercise, "points = 20\n[weights]\nempty-cluster = 30")
    assert "wurde seither geändert" in step(None)[1]
    points, said = step(None, exercise=exercise)
    assert points["2"] == points["4"] == points["5"] < flawed
    assert (points["1"], points["3"], judged.jvms) == (19.5, 18, jvms)
    assert "Änderungen seit dem letzten Lauf: 3" in said
    assert step.uploaded == {"2", "5"}
    assert (moodle.grades["4"], moodle.comments["4"]) == (3, "Mündlich geprüft")
    assert step(None)[0] == points
    assert step.uploaded == set()


@pytest.mark.parametrize(
    "name", ["wrong/bundle-manhattan-nan.java", "wrong/compile-error-semicolon.java"]
)
def test_new_weights_give_what_judging_would(tmp_path, out, grade, judged, check, name):
    grade(unpacked(tmp_path / "class", {"a/K.java": sample(name)}), seed=5)
    weights = {"assignment": 0, "update": 17, "limit": 0.5}
    grade(None, exercise=Exercise(weights=weights))
    direct = check({"K.java": sample(name)}, seed=5, weights=weights)
    assert (rows(out)["a"].score, rows(out)["a"].checks) == (direct.score, direct.checks)
    assert len(judged) == 1


@pytest.mark.parametrize("what", ["files", "exercise", "seed", "jdk", "kit", "damage"])
def test_whatever_judging_depends_on_makes_it_judge_again(
    tmp_path, out, grade, judged, monkeypatch, what
):
    folder = unpacked(tmp_path / "class", {"a/K.java": WRONG["KMeans.java"]})
    grade(folder)
    options = {}
    if what == "files":
        saved(folder / "a/notes.xyz", "")
    elif what == "exercise":
        options["exercise"] = Exercise(given=(Source("A.java", "class A {}"),))
    elif what == "seed":
        options["seed"] = 1
    elif what == "jdk":
        monkeypatch.setattr(store, "find_jdk", lambda: find_jdk()._replace(version=99))
    elif what == "kit":
        monkeypatch.setattr(store, "_kit_digest", lambda: "another")
    else:
        saved(next(out.glob(".*/store/*.result")), "damaged")
    grade(folder, **options)
    grade(folder, **options)
    assert len(judged) == 2
    assert len(list(out.glob(".*/store/*"))) == 2  # the work and its result


def test_a_stored_result_can_run_nothing(tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    saved(tmp_path / ".kmeans-kit/store/a", pickle.dumps(MakesAFolder()))
    assert store.Store(tmp_path).result("a") is None
    assert not (tmp_path / "made").exists()


def test_a_row_is_about_the_work_that_the_teacher_saw(out, moodle, grade):
    grade(moodle.export("a.zip", {"1": PDF, "2": PDF, "3": PDF}))
    for id in "123":
        type_row(out, f"{id},10,Schön")
    grade(
        moodle.export(
            "a.zip", {"1": RIGHT, "2": {"new.pdf": "%PDF 2"}, "3": {"b/c.pdf": PDF["Lösung.pdf"]}}
        )
    )
    assert agreed_points(out) == {"1": None, "2": None, "3": 10}

    # Saving in another encoding is no new decision, and the teacher's page makes one.
    typed = (out / "overrides.csv").read_text("utf-8-sig")
    saved(out / "overrides.csv", typed.encode("ascii", "replace"))
    run.record_override(out, "2", "10", "Sch?n")
    assert agreed_points(out) == {"1": None, "2": 10, "3": 10}
    run.record_override(out, "1", "", "")
    assert agreed_points(out)["1"] == 100
    with pytest.raises(KitError, match="0 to 100"):
        run.record_override(out, "1", "101", "")


def test_work_that_comes_back_in_a_new_input_needs_review(out, moodle, grade):
    first, second = moodle.export("1.zip", {"1": PDF}), moodle.export("2.zip", {"1": RIGHT})
    third = moodle.export("3.zip", {"1": PDF})
    points = []
    for export in (first, second, first, third, None, second):
        grade(export)
        points.append(agreed_points(out)["1"])
    assert points == [None, 100, 100, None, None, 100]
    grade(moodle.export("2.zip", {"1": PDF}))  # the newest input itself has changed
    assert rows(out)["1"].documents


def test_a_mark_out_of_another_total_needs_review(out, moodle, grade):
    grade(moodle.export("a.zip", {"1": PDF, "2": PDF, "3": PDF}), exercise=Exercise(points=20))
    saved(out / "overrides.csv", "1,10\n2,10\n3,0\n")
    grade(None)
    saved(out / "overrides.csv", "1,10\n2,50\n3,0\n")
    grade(None, exercise=Exercise())
    assert agreed_points(out) == {"1": None, "2": 50, "3": 0}


def test_fresh_starts_over(out, moodle, grade):
    export = moodle.export("a.zip", {"1": PDF, "2": PDF})
    grade(export, exercise=Exercise(points=20), worksheet=moodle.download())
    said = grade(moodle.export("b.zip", {"2": RIGHT}), fresh=True)
    assert agreed_points(out) == {"2": 100}
    assert "Anna Adler" in said
    assert "exercise no longer applies" in said
    assert "worksheet.csv no longer applies" in said
    assert not any((out / name).exists() for name in ("worksheet.csv", "documents"))


def test_late_work_by_email_and_another_class(tmp_path, out, moodle, grade):
    grade(moodle.export("a.zip", {"1": PDF, "2": PDF}))
    grade(unpacked(tmp_path / "email", {"1/KMeans.java": RIGHT["KMeans.java"]}))
    assert agreed_points(out) == {"1": 100, "2": None}
    assert rows(out)["1"].name == "Anna Adler"
    assert (out / rows(out)["2"].documents[0]).exists()
    before = contents(out / "sources")
    with pytest.raises(KitError, match="belongs to Anna Adler"):
        grade(Moodle(tmp_path, {"1": "Someone Else"}).export("b.zip", {"1": WRONG}))
    assert contents(out / "sources") == before


def test_a_zipped_folder_with_one_late_student_is_that_students(tmp_path, out, grade):
    grade(unpacked(tmp_path / "class", {"anna/a.pdf": "1", "bernd/a.pdf": "2"}))
    grade(saved(tmp_path / "late.zip", zipped({"late/anna/K.java": RIGHT["KMeans.java"]})))
    assert agreed_points(out) == {"anna": 100, "bernd": None}


def test_a_group_and_a_person_with_one_number_stay_two(tmp_path, out, grade):
    files = {f"{name}_45_assignsubmission_file/a.pdf": name for name in ("Group 1", "Anna Adler")}
    grade(saved(tmp_path / "a.zip", zipped(files)))
    late = {"Anna Adler_45_assignsubmission_file/K.java": RIGHT["KMeans.java"]}
    grade(saved(tmp_path / "b.zip", zipped(late)))
    scores = {id: row.score for id, row in rows(out).items()}
    assert scores == {"Anna Adler_45": 1, "Group 1_45": None}


def test_the_folder_keeps_the_files_that_its_exercise_names(tmp_path, out, grade):
    shutil.copytree(Path(__file__).parents[2] / "examples/school", tmp_path / "course")
    shutil.copytree(tmp_path / "course/solution", tmp_path / "class/a")
    grade(tmp_path / "class", exercise=tmp_path / "course/exercise.toml")
    first = rows(out)
    for name in ("course", "class"):
        shutil.rmtree(tmp_path / name)
    grade(None, seed=1)
    assert first["a"].score == 1
    assert rows(out) == first


def test_pasted_code_that_does_not_compile_gets_no_mark(tmp_path, out, grade):
    code = RIGHT["KMeans.java"].replace("&", "&amp;").replace("<", "&lt;").replace("\n", "<br>")
    pages = {"A_1": code, "B_2": code.replace(";", "", 4)}
    files = {
        f"{who}_assignsubmission_onlinetext/onlinetext.html": each for who, each in pages.items()
    }
    grade(unpacked(tmp_path / "class", files))
    assert agreed_points(out) == {"1": 100, "2": None}


def test_an_ascii_locale_writes_the_same_files(tmp_path, out, moodle):
    moodle.export("a.zip", {"2": PDF | {"Größe.java": "class A {}"}})
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for _ in range(2):
        done = kit("grade", "a.zip", "--out", out, "--lang", "de", cwd=tmp_path, env=ascii_only)
        assert (done.returncode, "Traceback" in done.stderr) == (0, False)
    names = {"documents/Bernd_Öhler_2/Lösung.pdf", "sources/Bernd_Öhler_2/Größe.java"}
    assert names < contents(out).keys()
    assert not (out / "kept").exists()


@pytest.fixture
def old(tmp_path):
    """A folder that version 0.1.0 wrote, with its inputs. Student 3 has the override 2 of 20."""
    with zipfile.ZipFile(Path(__file__).parent / "schema-1/term.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_an_old_folder_opens_whole(old, out, moodle, grade, check):
    for line in table(out / "worksheet.csv")[1:]:
        moodle.enter(line[0].split()[1], float(line[2]), line[4])
    late = moodle.export("late.zip", {"5": RIGHT})
    with pytest.raises(KitError, match="once more with --exercise"):
        grade(late)

    grade(late, exercise=old / "exercise.toml", worksheet=moodle.download())
    wrong = check(WRONG, seed=1234567, weights={"empty-cluster": 10}).score
    expected = {"1": 20, "2": round(20 * wrong, 2), "3": 2, "4": None, "5": 20}
    assert agreed_points(out) == expected
    assert json.loads((out / "results.json").read_bytes())["seed"] == 1234567
    assert (rows(out)["3"].comment, "essay.pdf" in rows(out)["4"].review_reason) == (
        "Nur ein PDF",
        True,
    )
    assert not (out / "kept").exists()

    assert "Änderungen seit dem letzten Lauf: 0" in grade(old / "export.zip")
    grade(None, exercise=Exercise(points=20))
    assert "Participant 2" in [line[0] for line in table(out / "worksheet.csv")]


def test_an_old_override_does_not_pass_to_new_work(old, out, moodle, grade):
    grade(moodle.export("new.zip", {"3": RIGHT}), exercise=old / "exercise.toml")
    assert (rows(out)["3"].score, rows(out)["3"].kit_score) == (None, 1)


def test_old_sources_that_the_teacher_has_changed_are_not_judged(old, out, grade):
    annotated = saved(out / "sources/Bernd_Öhler_2/KMeans.java", RIGHT["KMeans.java"])
    grade(None, exercise=old / "exercise.toml")
    assert (rows(out)["1"].score, rows(out)["2"].score) == (1, None)
    assert annotated.read_text("utf-8") == RIGHT["KMeans.java"]


@pytest.mark.parametrize("content", ["", "{}", '{"schema": 2, "seed": 1}'])
def test_a_folder_that_cannot_be_read_is_not_silently_replaced(out, moodle, grade, content):
    saved(out / "results.json", content)
    export = moodle.export("a.zip", {"1": PDF})
    with pytest.raises(KitError, match="--fresh"):
        grade(export)
    grade(export, fresh=True)
    assert (out / "kept/1/results.json").read_text() == content

"""The Online-IDE's exports and its dialect. The programs here are invented."""

import json
import re

import pytest

from kmeans_kit.checking import check_submission
from kmeans_kit.exercise import Exercise
from kmeans_kit.intake import read_submission
from kmeans_kit.intake.export import read_export, read_student
from kmeans_kit.records import Source
from kmeans_kit.starter.init import initialise
from kmeans_kit.starter.online_ide import workspace
from kmeans_kit.wording import KitError
from packing import zipped

MODULES = json.loads(workspace(["kmeans"], True, "en")["k-Means.json"])["modules"]
[MARKED] = [each["text"] for each in MODULES if each["name"] == "KMeans.java"]
RIGHT = MARKED.partition("\n")[2]
STEP = "iterations++;"
COMPARE = re.search(r"converged = previous != null;.*?}", RIGHT, re.DOTALL)[0]
TRY_IT = """double[][] data = {{1, 1}, {2, 2}, {9, 9}};
KMeans model = new KMeans(new double[][] {{1, 1}, {9, 9}});
model.fit(data, 10);
for (int i = 0; i < 3; i += 1) { println(model.getAssignments()[i]); }
"""


def changed(*changes, text=RIGHT):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def export(name="k-Means", **modules):
    listed = [{"name": key, "text": text, "isFolder": False} for key, text in modules.items()]
    return {"name": name, "id": 7, "modules": listed, "settings": {"language": "Java"}}


def exported(text):
    return {"pupil.json/KMeans.java": text}


def in_fit(statements):
    return changed(STEP, STEP + statements)


DIALECT = {
    "println": in_fit('println("round " + iterations); print(centres[0], Color.red); println();'),
    "collections": in_fit("List<Integer> seen = new ArrayList<>(); seen.add(1);"),
    "graphics": in_fit(
        'new World(); Circle c = new Circle(1, 2, 3).setFillColor("red").move(1, 1);'
    ),
    "statements-above": TRY_IT + RIGHT,
    "statements-below": RIGHT + TRY_IT,
    "statements-around": f"{TRY_IT}{RIGHT}println(1); // end\nprintln(2);",
    "loose-methods": f"int[] n = {{1}};\nprintln(f());\nint f() {{ return n[0]; }}\nf();\n{RIGHT}",
    "unknown-graphics-aside": f"new Turtle(1, 1).forward(5);\n{RIGHT}",
    "throw-left-in": changed("return moved;", 'return moved;\nthrow new RuntimeException("TODO");'),
    "no-first-value": changed("double sum = 0;", "double other, sum;"),
    "float": changed("double sum = 0;", "float zero = 0.0; double sum = zero;"),
    "rounding": changed(STEP, "iterations = Math.round(iterations + 0.9) + Math.floor(0.5);"),
    "not-public": changed("public int getI", 'String toString() { return ""; }\npublic int getI'),
    "not-public-inside": in_fit("new Runnable() { void run() { } }.run();"),
    "random": in_fit("iterations += Random.randint(0, 0);"),
    "texts-compared": changed(COMPARE, '/*🙂*/ converged = "" + previous == "" + assignments;'),
    "boxes-compared": in_fit("Double a = 500.0, b = 500.0; if (a != b) return;"),
    "division-caught": changed(
        "moved[c][d] = counts[c] == 0 ? centres[c][d] : sums[c][d] / counts[c];",
        "try { moved[c][d] = sums[c][d] / counts[c]; }"
        "catch (ArithmeticException e) { moved[c][d] = centres[c][d]; }",
    ),
    "no-break-spaces": RIGHT.replace("    ", "\u00a0   "),
    "imports-all-the-same": "package a;\nimport java.util.*;\n" + in_fit("new Random(1);"),
    "hash-overflows": changed(
        "public int getI", "int hashCode() { return iterations * 2000000000; }\npublic int getI"
    ).replace(STEP, STEP + "hashCode();"),
}


@pytest.mark.parametrize("name", DIALECT)
def test_right_code_in_the_dialect_passes(check, name):
    result = check(exported(DIALECT[name]))
    assert (result.verdict, result.mistakes) == ("passed", ())


@pytest.mark.parametrize("name", ["println", "graphics", "statements-above", "statements-around"])
def test_pasted_code_that_shows_the_dialect_is_read_as_such(check, name):
    assert check(DIALECT[name]).verdict == "passed"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (DIALECT["collections"], "failed"),
        ("import java.util.*;" + DIALECT["println"], "failed"),
        (MARKED.replace(STEP, STEP + "new ArrayList<Double>();"), "passed"),
        (
            changed(
                STEP,
                "print(1);",
                "public int getI",
                "void print(int n) { iterations++; }\nint getI",
            ),
            "passed",
        ),
    ],
    ids=["no-import", "imports-and-println", "marked", "own-print"],
)
def test_plain_java_gets_no_allowances(check, text, verdict):
    assert check(text).verdict == verdict


@pytest.mark.parametrize("name", ["statements-above", "statements-around", "loose-methods"])
def test_lines_keep_their_numbers(check, name):
    text = changed("a[d] - b[d]", "a[d] - b[d + 9]", text=DIALECT[name])
    result = check(exported(text))
    assert "d + 9" in text.split("\n")[result.mistakes[0].place.line - 1]
    assert result.sources[0].text == text


@pytest.mark.parametrize(
    ("division", "score"),
    [
        ("double mean = sums[c][d] / counts[c];", 0.9),
        ("double mean = sums[c][d]; mean /= counts[c];", 1),
    ],
)
def test_only_a_plain_division_by_zero_throws_as_it_does_there(check, division, score):
    result = check(exported(changed("moved[c][d] =", f"{division} moved[c][d] =")))
    assert result.score == score


@pytest.mark.parametrize("statement", ["big = big * big;", "big += big;"])
def test_an_int_that_would_overflow_needs_review(check, statement):
    result = check(exported(in_fit(f"int big = 2000000000; {statement}")))
    assert "too large for an `int`" in result.review_reason.say("en")


def test_a_point_may_be_a_circle(check):
    point = "class Dot extends Circle { Dot(double x) { super(0, 0, 3); move(x, 0); } }"
    text = changed("= a[d] - b[d]", "= new Dot(a[d]).getCenterX() - b[d]")
    assert check(exported(text) | {"pupil.json/Dot.java": point}).verdict == "passed"


@pytest.mark.parametrize(
    "statement", ["new Turtle(1, 1);", "super.super.toString();", "new Circle(1, 1, 1).getAngle();"]
)
def test_what_cannot_be_translated_needs_review(check, statement):
    text = in_fit(statement)
    line = text[: text.index(statement)].count("\n") + 1
    assert f"line {line}," in check(exported(text)).review_reason.say("en")


@pytest.mark.parametrize(
    "slip", ["iterations++", "iterations++; }", "iteratons++;", "iterations = 0.5;"]
)
def test_what_the_ide_refuses_too_is_a_compile_error(check, slip):
    result = check(exported(changed(STEP, slip)))
    assert (result.verdict, result.mistakes[0].id) == ("failed", "compile-error")


def test_workspaces_in_one_export_stay_apart(tmp_path, worker):
    others = export("Lists", List="class List { }", Main="println(new List());")
    folder = {"name": "Year 11", "modules": [], "isFolder": True}
    work = [folder, others, export(KMeans=DIALECT["collections"])]
    (tmp_path / "all.json").write_text(json.dumps(work))
    assert check_submission(read_submission(tmp_path), Exercise(), worker).verdict == "passed"


def test_an_export_is_read_by_the_ides_rules_for_names(tmp_path):
    work = export(**{"KMeans": "a", "Main.java": "b", "notes.md": "c", "../Up": "d", "Empty": ""})
    (tmp_path / "work.json").write_text(json.dumps(work), "utf-16")
    (tmp_path / "settings.json").write_text('{"modules": 3}')
    submission = read_submission(tmp_path)
    assert {each.path: each.text for each in submission.sources} == {
        "work.json/KMeans.java": "a",
        "work.json/Main.java": "b",
        "work.json/Up.java": "d",
    }
    assert "settings.json" in submission.other_files


def test_the_zip_exports_plain_copies_count_once(tmp_path):
    whole = json.dumps([export(**{"KMeans.java": RIGHT})])
    (tmp_path / "a.zip").write_bytes(zipped({"k/KMeans.java": RIGHT, "all_workspaces.json": whole}))
    assert read_submission(tmp_path / "a.zip").sources == (
        Source("a.zip/all_workspaces.json/1 k-Means/KMeans.java", RIGHT),
    )


@pytest.mark.parametrize("folder", ["", "11a/"])
def test_a_folder_of_exports_is_a_class(tmp_path, folder):
    (tmp_path / folder).mkdir(exist_ok=True)
    for name in ["Test 1 (Muster Erika; emu).json", "max.json"]:
        (tmp_path / folder / name).write_text(json.dumps(export(KMeans=RIGHT)))
    (tmp_path / folder / "results.json").write_text("{}")
    found = read_export(tmp_path)
    assert [(each.name, each.id) for each in found.students] == [
        ("max", "max"),
        ("Muster Erika", "emu"),
    ]
    assert [read_student(each).sources[0].text for each in found.students] == [RIGHT, RIGHT]
    assert found.ignored == [f"{folder}results.json"]


def test_the_starter_is_plain_java_too_and_not_attempted(tmp_path, worker):
    initialise(tmp_path, online_ide=True, further_tasks="knn,manhattan")
    submission = read_submission(tmp_path)
    worker.outline(submission.sources)
    assert worker.compile([each.path for each in submission.sources]) is None
    assert len(submission.sources) == 4
    assert not any(re.search("import |clone|Unsupported", each.text) for each in submission.sources)
    result = check_submission(submission, Exercise(), worker)
    assert (result.score, [each.id for each in result.mistakes]) == (0, ["not-attempted"])


def test_a_task_that_needs_plain_java_is_refused(tmp_path):
    with pytest.raises(KitError, match="starts"):
        initialise(tmp_path, online_ide=True, further_tasks="starts")
    assert not list(tmp_path.iterdir())

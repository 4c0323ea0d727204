"""The teacher's adapter, as version 0.1 described it, and the draft that leads to one."""

import pytest
from msgspec.structs import replace

from kmeans_kit.exercise_file import load_exercise
from kmeans_kit.records import Source
from kmeans_kit.wording import KitError
from support import ROOT, sample

SCHOOL = ROOT / "tests/binding/adapted"
FILES = {path.name: path.read_text("utf-8") for path in (SCHOOL / "solution").glob("*.java")}
PUNKT = {"PUNKT.java": (SCHOOL / "given/PUNKT.java").read_text("utf-8")}


@pytest.fixture
def exercise():
    return load_exercise(SCHOOL / "exercise.toml")


def changed(old, new):
    assert old in FILES["KMEANS.java"]
    return FILES | {"KMEANS.java": FILES["KMEANS.java"].replace(old, new)}


def test_the_example_passes_with_a_given_class_and_a_stand_in(check, exercise):
    result = check(FILES, exercise)
    unjudged = {each.name for each in result.checks if each.status == "not-judged"}
    assert (result.verdict, unjudged) == ("passed", {"dimensions", "limit", "reporting"})
    assert len(exercise.adapter.splitlines()) < 40


def test_the_teachers_classes_join_the_students_package(check, exercise):
    files = {name: f"package schule; {text}" for name, text in FILES.items()}
    assert check(files, exercise).verdict == "passed"


def test_the_students_own_class_beats_a_given_one(check, exercise):
    own = {"PUNKT.java": PUNKT["PUNKT.java"].replace("return y;", "return 0;")}
    assert check(FILES | own, exercise).verdict == "failed"


@pytest.mark.parametrize(
    ("id", "old", "new"),
    [
        ("empty-cluster-nan", "if (anzahl > 0) ", ""),
        ("wrong-divisor", "x / anzahl, y / anzahl", "x / punkte.size(), y / punkte.size()"),
        ("endless-loop", "return gleich;", "return false;"),
    ],
)
def test_mistakes_are_named_through_it(check, exercise, id, old, new):
    assert check(changed(old, new), exercise).mistakes[0].id == id


def test_a_method_that_the_adapter_misses_costs_no_marks(check, exercise):
    result = check(changed("void Verschieben", "void Bewegen"), exercise)
    assert (result.score, result.mistakes) == (None, ())
    assert "no method KMEANS.Verschieben()" in result.review_reason.say("en")
    assert "void Bewegen()" in result.adapter_draft


def test_code_of_another_design_is_still_called(check, exercise):
    code = sample("shapes/static-labels-from-k.java")
    assert check(code, exercise).verdict == "passed"
    assert check(code, replace(exercise, require_contract=True)).verdict == "needs-review"


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_draft_compiles_and_gives_no_marks_until_filled_in(check, language):
    first = check(FILES | PUNKT, language=language)
    assert "`KMEANS`" in first.review_reason.say(language)
    assert "PUNKT(String name, double x, double y)" in first.adapter_draft
    assert "TODO" in check(FILES | PUNKT, adapter=first.adapter_draft).review_reason.say("en")


def test_an_adapter_without_fit_is_the_teachers_error(check, exercise):
    with pytest.raises(KitError, match="needs a public method `fit`"):
        check(FILES, replace(exercise, adapter=exercise.adapter.replace(" fit(", " run(")))


def test_an_empty_adapter_is_the_teachers_error(check, exercise):
    with pytest.raises(KitError, match="names no class"):
        check(FILES, replace(exercise, adapter=""))


def test_an_adapter_for_one_dimension_is_the_teachers_error(check, exercise):
    adapter = exercise.adapter.replace("return 2;", "return 1;")
    with pytest.raises(KitError, match="at least two coordinates"):
        check(FILES, replace(exercise, adapter=adapter))


def test_a_forgotten_field_stops_the_run_where_the_solution_is_named(check, exercise):
    solution = tuple(Source(*each) for each in FILES.items())
    assert check(FILES, replace(exercise, solution=solution)).verdict == "passed"
    forgetful = exercise.adapter.replace('set(model, "punkte", punkte);', "")
    with pytest.raises(KitError, match="Nothing was marked"):
        check(FILES, replace(exercise, adapter=forgetful, solution=solution))

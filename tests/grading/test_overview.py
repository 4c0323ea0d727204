from itertools import permutations
from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from kmeans_kit.exercise import Exercise
from kmeans_kit.grading.mistakes import without_name
from kmeans_kit.grading.overview import Difference, Overview
from kmeans_kit.grading.records import ClassRow, Override, Settings
from kmeans_kit.records import Check, Counterexample, Mistake, Result
from kmeans_kit.wording import text
from support import program, sample

SETTINGS = Settings(Exercise(), 5, "en", Path())
ALL = {"update": "passed", "limit": "passed"}


def mistake(title, check="update", explanation="", points=1):
    example = Counterexample("kmeans", {"points": [[0]] * points})
    words = (text("grade.quoted", words=each) for each in (title, explanation))
    return Mistake("unexplained", "kmeans", *words, counterexample=example, check=check)


def marked(name, score, statuses=ALL, mistakes=(), **fields):
    verdict = {None: "needs-review", 1: "passed"}.get(score, "failed")
    checks = tuple(Check(check, "kmeans", status) for check, status in statuses.items())
    row = ClassRow(name, name, name, verdict, score, checks=checks, **fields)
    return row, Result(verdict, score, checks, tuple(mistakes))


def overview(students):
    whole = Overview(sorted(row.id for row, _ in students), SETTINGS)
    for row, result in students:
        whole.add(row, result)
    return whole


def test_the_commonest_mistake_comes_first_with_its_smallest_example_in_any_order():
    students = [
        marked("a", 0.5, mistakes=[mistake("Rare"), mistake("Usual", explanation="a", points=9)]),
        marked("b", 0.5, mistakes=[mistake("Usual", explanation="b")]),
        marked("c", 0.5, mistakes=[mistake("Usual", explanation="c")]),
    ]
    first, second = overview(students).mistakes()
    assert (first.group.title, len(first.rows), first.example.explanation) == ("Usual", 3, "b")
    assert second.group.title == "Rare"
    assert len({overview(order).page("", []) for order in permutations(students)}) == 1


def test_unnamed_mistakes_are_grouped_by_step():
    steps = {"a": "update", "b": "stopping", "c": "update"}
    students = [
        marked(name, 0.5, mistakes=[mistake("Wrong", step)]) for name, step in steps.items()
    ]
    found = [(each.group.check, len(each.rows)) for each in overview(students).mistakes()]
    assert found == [("update", 2), ("stopping", 1)]


def test_compile_errors_are_grouped_by_message(check):
    start = sample("right/streams.java").rpartition("}")[0]
    results = [
        check(f"{start} int f() {{ return {each}; }} }}") for each in ("one", "other", "1.5")
    ]
    students = [(marked(str(n), 0.5)[0], result) for n, result in enumerate(results)]
    groups = [each for each in overview(students).mistakes() if each.group.id == "compile-error"]
    assert [[row.id for row in each.rows] for each in groups] == [["0", "1"], ["2"]]


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("Cannot read de.mueller.Punkt", "Cannot read …"),
        ("KMeansMüller threw: Mark was here", "… threw: … was here"),
        ("Mark_Muller_7/KMeans.java:3", "…:3"),
        ("It costs a mark in KMeans.fit", "It costs a mark in KMeans.fit"),
    ],
)
def test_an_example_shows_no_name(words, shown):
    assert without_name(words, "Mark Müller") == shown


def test_only_those_who_differ_from_most_are_pointed_out():
    fewer = {**ALL, "limit": "not-judged"}
    whole = overview(
        [
            *(marked(name, 1, fewer) for name in "abc"),
            marked("blocked", 0.5, {**fewer, "update": "blocked"}),
            marked("more", 1),
            marked("review", None, {}),
            marked("teacher's", 0.5, {}, override=Override(50, "")),
        ]
    )
    found = {how: [row.name for row in rows] for how, rows in whole.judged_differently().items()}
    assert found == {Difference((), ("limit",)): ["more"]}
    assert "judged for nobody" not in whole.page("", [])
    alike = overview([marked("a", 1, fewer)]).page("", [])
    assert "other checks" not in alike
    assert "judged for nobody: <code>limit</code>." in alike


def test_the_page_says_once_what_a_course_excuses():
    note = text("course.excused", checks="`limit`")
    students = [marked(name, 1, {**ALL, "limit": "not-judged"}) for name in "ab"]
    whole = overview([(row, replace(result, notes=(note,))) for row, result in students])
    assert whole.not_counting() == [note.say("en")]
    assert "solution does not pass" in whole.page("", [])


def test_every_0_of_the_kit_is_listed():
    students = [marked("a", 0), marked("b", 0.01), marked("c", 0, override=Override(0, ""))]
    assert [row.id for row in overview(students).zeros()] == ["a"]
    assert 'id="zeros"' in overview(students).page("", [])


def test_a_class_without_any_mark_has_a_page():
    assert "Needs your review" in overview([marked("a", None)]).page("", [])


@pytest.fixture(scope="module")
def page():
    """An invented class of 300."""
    students = [marked("a", 1), marked("b", 0.09), marked("Müller", 0.975)]
    for number in range(297):
        mistakes = [mistake(f"A long title of a mistake, number {number % 3 and number % 25}")]
        row, result = marked(f"Student {number}", None if number < 30 else 0.5, mistakes=mistakes)
        titles = (("unexplained", "A long title of a mistake"),)
        students.append((replace(row, id=f"lastname-{number}", mistakes=titles), result))
    chromium = program("chromium")
    with sync_playwright() as playwright:
        opened = playwright.chromium.launch(executable_path=chromium).new_page()
        opened.set_content(overview(students).page("", []))
        yield opened


def test_the_class_list_is_searched_and_sorted(page):
    names = page.locator("#class tbody tr:visible th")
    for words in ("mueller", "MULLER", "müller 97.5 with mistakes"):
        page.get_by_role("searchbox").fill(words)
        assert names.all_inner_texts() == ["Müller"]
    page.get_by_role("searchbox").fill("")
    for first in ("Student 0", "a"):
        page.get_by_role("button", name="Points").click()
        assert (names.first.inner_text(), names.count()) == (first, 300)


def test_the_list_starts_on_the_first_screen_and_fits_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate("scrollTo(0, 0)")
    assert page.locator("#class").bounding_box()["y"] < 700
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    many, few = (page.locator(".number").nth(n).bounding_box()["height"] for n in (0, -1))
    assert many == few

"""The pages in a real Chromium."""

import math

import pytest
from msgspec.structs import replace

from kmeans_kit.records import Comparison, Replay, Source, Step
from kmeans_kit.report.drawing import Axis, Captions, TitledTable
from kmeans_kit.report.page import feedback_page, stepper_page
from sample_results import EXAMPLE, FAILED, PASSED, failed_with, quoting, words

POINTS, START = [[0, 0], [3, 3], [5, 0]], [[3, 3], [5, 0]]
RIGHT = (Step([0, 0, 1], [[1.5, 1.5], [5, 0]]),) * 2
WRONG = (Step([1, 0, 1], [[3, 3], [2.5, 0]]),) * 3


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page from a file. Any script error or request fails the test."""
    file, complaints = tmp_path / "page.html", []

    def opened(html, **options):
        file.write_text(html, "utf-8")
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", complaints.append)
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda sent: sent.url == file.as_uri() or complaints.append(sent.url))
        page.goto(file.as_uri())
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert complaints == []


def page_of(replay, language="en"):
    return feedback_page(failed_with(counterexample=replace(EXAMPLE, replay=replay)), language)


def test_it_opens_at_the_first_difference_with_the_wrong_point_ringed(show):
    page = show(page_of(Replay(POINTS, START, RIGHT, WRONG)))
    assert page.inner_text(".status") == "Iteration 1: the points are assigned"
    assert page.locator(".inertia").all_inner_texts() == ["J = 18", "J = 25"]
    assert [panel.locator(".wrong").count() for panel in page.locator(".panel").all()] == [0, 1]
    assert page.inner_text("mark").strip().startswith("double mean = sum / count;")
    page.get_by_role("button", name="Move").click()
    assert page.locator(".trail").count() == 4
    page.get_by_role("button", name="End").click()
    assert page.inner_text(".remark") == "Iteration 2 is the last one shown."


def test_each_point_lies_in_the_cell_of_its_nearest_centre(show):
    page = show(stepper_page(Replay(POINTS, START, RIGHT, ()), "title", "en"))
    cells = page.evaluate("""() => [...document.querySelectorAll(".point")].map(point => {
        const { e, f } = point.transform.baseVal[0].matrix;
        return [...document.querySelectorAll(".cell")]
            .findIndex(cell => cell.isPointInFill(new DOMPoint(e, f)));
    })""")
    assert cells == [0, 0, 1]


def test_the_keyboard_walks_through_a_run(show):
    page = show(stepper_page(Replay(POINTS, START, RIGHT, ()), "title", "de"))
    seen = []
    for key in "Tab", "Tab", "Tab", "Enter", "Enter", "Enter", "ArrowLeft", "Home":
        page.keyboard.press(key)
        seen.append(page.input_value("input"))
    assert "".join(seen) == "00012320"


def test_more_dimensions_offer_a_choice_of_axes_and_no_cells(show):
    points = [[0, 0, 0], [9, 1, 5]]
    replay = Replay(points, points, (Step([0, 1], points),), ())
    page = show(stepper_page(replay, "", "en", Captions([Axis(name) for name in "abc"])))
    assert page.locator(".cell").count() == 0
    assert page.locator("select").nth(1).input_value() == "c"
    page.locator("select").nth(1).select_option("b")
    assert "b" in page.locator(".plot > text").all_text_contents()


@pytest.mark.parametrize("dimensions", [1, 2, 3])
def test_every_step_of_a_broken_run_is_drawn(show, dimensions):
    def rows(*values):
        return [[value] * dimensions for value in values]

    broken = (
        Step([0, 7], rows(math.nan, 1e308)),
        Step(None, rows(-math.inf)),
        Step([-1, 0], None),
        Step([0], [[], [1.0] * 9]),
    )
    page = show(page_of(Replay(rows(4, 4), rows(4, 4), (Step([0, 0], rows(4, 4)),), broken)))
    for position in range(9):
        page.fill("input", str(position))
        assert page.locator(".point").count() == 4
        assert "NaN" not in page.inner_html(".plot >> nth=1")
    page.fill("input", "2")
    assert "NaN or infinite: centre 0. Outside the picture: centre 1." in page.inner_text(".panels")


def test_a_phone_does_not_scroll_sideways(show):
    for html in (
        page_of(Replay(POINTS, START, RIGHT, WRONG), "de"),
        feedback_page(quoting("long" * 60), "de", "name" * 30),
    ):
        page = show(html, viewport={"width": 340, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_without_script_a_table_stands_in(show):
    page = show(feedback_page(FAILED, "en"), java_script_enabled=False)
    assert not page.is_visible("button >> nth=0")
    assert "NaN" in page.inner_text(".stepper table")
    assert page.is_visible(".stepper table")


def test_print_shows_the_picture_without_buttons(show):
    page = show(feedback_page(FAILED, "en"))
    page.emulate_media(media="print")
    assert page.is_visible(".plot >> nth=0")
    assert not page.is_visible("button >> nth=0")


def test_users_text_stays_text(show):
    users = '"></script></title><img src=x><script>console.log(1)</script>'
    page = show(feedback_page(quoting(users), "en", users, users))
    assert page.inner_text("h1") == page.inner_text(".source mark").split("←")[0] == users
    assert page.locator("img").count() == 0
    captions = Captions([Axis("</script><img>"), Axis("y")], ["<img>"] * 3)
    tables = [TitledTable(users, [users], [[users]])]
    replay = Replay(POINTS, START, RIGHT, ())
    page = show(stepper_page(replay, users, "en", captions, about=[users], tables=tables))
    assert page.locator("img").count() == 0
    assert "</script><img>" in page.locator(".plot > text").all_text_contents()


def centres_drawn(page, panel=0):
    marks = page.locator(".panel").nth(panel).locator(".centre path").all()
    return [mark.get_attribute("transform") for mark in marks]


def test_a_last_assignment_is_the_last_thing_shown(show):
    steps = (RIGHT[0], Step([0, 0, 1], None))
    page = show(feedback_page(replace(PASSED, replay=Replay(POINTS, START, RIGHT, steps)), "en"))
    page.fill("input", "2")
    moved = centres_drawn(page)
    page.get_by_role("button", name="End").click()
    assert page.inner_text(".status") == "Iteration 2: the points are assigned"
    assert (centres_drawn(page), page.inner_text(".inertia")) == (moved, "J = 9")
    assert page.inner_text(".ending") == "The run ended because nothing changed any more."


def test_a_half_that_was_not_recorded_is_not_made_up(show):
    steps = (Step([0, -1, 1], None), Step(None, [[1, 1]]))
    page = show(page_of(Replay(POINTS, START, RIGHT, steps, "crash")))
    remarks = []
    for position in "1234":
        page.fill("input", position)
        remarks.append(page.inner_text(".remark >> nth=1"))
        assert page.inner_text(".inertia >> nth=1") == ""
    assert "Points in no cluster (grey): 1." in remarks[0]
    assert remarks[1].startswith("No move was recorded") and "another place" not in remarks[1]
    assert remarks[2] == "No assignment was recorded here."
    assert "Number of centres: 1 instead of 2." in remarks[3]
    assert "with an error" in page.inner_text(".ending")


def test_after_iterations_left_out_the_points_go_to_the_centres_of_that_time(show):
    steps = tuple(Step([0, 0, 1], [[n / 100, 0], [5, 0]]) for n in range(300))
    steps += (Step([0, 0, 1], START), Step([0, 0, 1], None))
    page = show(page_of(Replay(POINTS, START, RIGHT, steps, "goes-on")))
    page.get_by_role("button", name="Start").click()
    at_start = centres_drawn(page, 1)
    page.get_by_role("button", name="End").click()
    assert page.inner_text(".status") == "Iteration 302: the points are assigned"
    assert centres_drawn(page, 1) == at_start


def test_a_phone_breaks_no_number_and_cuts_off_no_table(show):
    centres = [[16.66666, -1234.5678, 0.333333]] * 3
    table = (Comparison(words("Zuordnungen"), centres, centres, True),)
    replay = Replay(centres, centres, (Step([0, 1, 2], centres),), (Step([0, 1, 1], centres),))
    result = failed_with(counterexample=replace(EXAMPLE, table=table, replay=replay))
    page = show(feedback_page(result, "de"), viewport={"width": 375, "height": 700})
    page.click(".stepper summary")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    lines_of_numbers = page.evaluate(r"""() => [...document.querySelectorAll(".item")].flatMap(
        ({ firstChild: words }) => [...words.data.matchAll(/[\d.]+/g)].map(number => {
            const range = new Range();
            range.setStart(words, number.index);
            range.setEnd(words, number.index + number[0].length);
            return range.getClientRects().length;
        }))""")
    assert set(lines_of_numbers) == {1}


def test_the_page_follows_dark_mode_but_prints_dark_on_white(show):
    page = show(feedback_page(FAILED, "en"), color_scheme="dark")
    ink = "getComputedStyle(document.body).color"
    assert page.evaluate(ink) == "rgb(228, 233, 240)"
    page.emulate_media(media="print")
    assert page.evaluate(ink) == "rgb(28, 36, 48)"


def test_print_has_the_code_of_every_file(show):
    sources = (Source("A.java", "class A {}"), Source("B.java", "class B {}"))
    page = show(feedback_page(replace(PASSED, sources=sources), "en"))
    assert not page.is_visible("text=class B")
    page.pdf()
    assert page.is_visible("text=class A") and page.is_visible("text=class B")


def test_steps_that_only_one_run_has_are_not_ringed_as_wrong(show):
    crashed = (Step(RIGHT[0].assignments, None),)
    page = show(page_of(Replay(POINTS, START, RIGHT, crashed, "crash")))
    assert page.inner_text(".status") == "Iteration 1: the centres move"
    assert "No move was recorded" in page.inner_text(".remark >> nth=1")
    assert page.locator(".ring").count() == 0
    page = show(page_of(Replay(POINTS, START, RIGHT[:1], (RIGHT[0], *WRONG))))
    assert page.inner_text(".status") == "Iteration 2: the points are assigned"
    assert page.locator(".ring").count() == 0

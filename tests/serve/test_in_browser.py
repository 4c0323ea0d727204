"""Both pages in a real Chromium, in both languages."""

import zipfile

import pytest
from playwright.sync_api import expect

from kmeans_kit.wording import LANGUAGES, text
from packing import zipped
from serving import MANHATTAN, RIGHT

MARKUP = "<img src=x onerror=alert(1)>"
TABLET, PHONE = {"width": 820, "height": 1180}, {"width": 390, "height": 844}
expect.set_options(timeout=60_000)


@pytest.fixture
def visit(browser):
    """A new device. Any script error, or request to another place, fails the test."""
    complaints = []

    def opened(served, address="", **options):
        def heard(message):
            if "responded with a status of 4" not in message.text:
                complaints.append(message.text)

        def asked(request):
            if not request.url.removeprefix("blob:").startswith(served.url):
                complaints.append(request.url)

        page = browser.new_page(**options)
        page.set_default_timeout(60_000)
        page.on("pageerror", complaints.append)
        page.on("console", heard)
        page.on("request", asked)
        page.goto(address or served.url)
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert complaints == []


def tab_to(page, selector, key="Tab"):
    """`selector` may also be a locator inside a frame."""
    target = page.locator(selector) if isinstance(selector, str) else selector
    target.wait_for()
    for _ in range(60):
        if target.evaluate("each => each.matches(':focus')"):
            return
        page.keyboard.press(key)
    pytest.fail(f"the keyboard does not reach {selector}")


def drop(page, selector, name, content):
    carried = """([name, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name));
        return data;
    }"""
    data = page.evaluate_handle(carried, [name, list(content)])
    page.dispatch_event(selector, "drop", {"dataTransfer": data})


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_pupil_joins_checks_and_hands_in_with_the_keyboard(serve, visit, language):
    served = serve(language=language, proxy_url="https://school.example")
    page = visit(served, viewport=TABLET)
    tab_to(page, "[name=code]")
    page.keyboard.type(served.code.lower() + "\n")
    expect(page.locator("#sheet")).to_contain_text({"en": "Task", "de": "Aufgabe"}[language])
    assert page.get_attribute("html", "lang") == language

    tab_to(page, "#code")
    code = f"{MANHATTAN}// </textarea>{MARKUP}"
    page.keyboard.insert_text(code)
    page.reload()
    expect(page.locator("#code")).to_have_value(code)
    tab_to(page, "#check")
    page.keyboard.press("Enter")
    feedback = page.frame_locator("#feedback iframe")
    expect(feedback.locator("#mistake-1 h2")).to_contain_text("Manhattan")
    expect(feedback.locator(".source")).to_contain_text(MARKUP)
    tab_to(page, feedback.locator("[data-go=start]"))
    page.keyboard.press("Enter")
    expect(feedback.locator(".status")).to_have_text(text("page.at-start").say(language))

    tab_to(page, "#code", "Shift+Tab")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(RIGHT)
    page.keyboard.press("Control+Enter")
    expect(feedback.locator(".score.passed")).to_be_visible()
    tab_to(page, "#name")
    page.keyboard.type(f"Jörg {MARKUP}\n")
    expect(page.locator(".receipt")).to_contain_text(f"Jörg {MARKUP}")
    page.reload()
    expect(page.locator(".receipt")).to_contain_text(text("serve.receipt").say(language))
    assert [file.read_text("utf-8") for file in served.folder.glob("hand-ins/*/*/*")] == [RIGHT]
    assert fits(page)


def test_files_on_a_phone(serve, visit, tmp_path):
    served = serve()
    page = visit(served, viewport=PHONE, has_touch=True, is_mobile=True)
    with page.expect_download() as download:
        page.tap("text=Download the starter")
    assert "KMeans.java" in zipfile.ZipFile(download.value.path()).namelist()
    page.tap("#insert")
    assert "class KMeans" in page.input_value("#code")

    drop(page, ".drop", "Projekt.zip", zipped({"src/KMeans.java": MANHATTAN}))
    feedback = page.frame_locator("#feedback iframe")
    expect(feedback.locator(".plot").first).to_be_visible()
    expect(page.locator("#code")).to_be_hidden()
    feedback.locator("a[href='#line-1']").first.tap()
    expect(feedback.locator("#line-1")).to_be_in_viewport()
    assert page.frames[1].evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert fits(page)

    (tmp_path / "large.zip").write_bytes(bytes(10_000_001))
    page.set_input_files("#files", tmp_path / "large.zip")
    page.tap("#check")
    expect(page.locator("#status")).to_contain_text("more than 10 MB")
    expect(page.locator("#feedback")).to_be_empty()
    page.tap("#remove")
    expect(page.locator("#code")).to_be_visible()


def test_a_second_device_needs_the_receipt_and_can_be_cleared(serve, visit):
    served = serve()
    code = served.pupil().hand_in("Ada").json()["code"]
    page = visit(served)
    page.fill("#code", "class Mended {}")
    page.fill("#name", "Ada")
    page.click("#send")
    expect(page.locator("#problem")).to_contain_text("Not handed in")
    page.fill("[name=receipt]", code)
    page.click("#send")
    expect(page.locator(".receipt dd").nth(1)).to_have_text("2")
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.click("#leave")
    expect(page.locator("#code")).to_have_value("")
    expect(page.locator("#name")).to_have_value("")
    expect(page.locator("#receipt")).to_be_empty()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_teacher_follows_the_lesson_and_marks_with_the_keyboard(serve, visit, language):
    served = serve("points = 20", language=language)
    page = visit(served, served.teachers_link, viewport=PHONE if language == "de" else TABLET)
    assert "key" not in page.url
    assert page.locator(".invitation img").evaluate("image => image.naturalWidth") > 0
    served.pupil().check(MANHATTAN)
    tab_to(page, "#mistakes a")  # it comes without a reload
    assert fits(page)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Manhattan")
    expect(page.locator(".plot")).to_have_count(2)

    served.pupil().hand_in("Ada", MANHATTAN)
    served.pupil().hand_in(f"Ben {MARKUP}", {"Bericht.pdf": b"%PDF"})
    served.pupil().hand_in("Özlem & Co.", RIGHT)  # a copy of the model solution
    for step in "nav a[href$=marking]", "#hand-ins button", "#hand-ins .reviews":
        tab_to(page, step)
        assert fits(page)
        page.keyboard.press("Enter")
    for name, points in (f"Ben {MARKUP}", "7,5"), ("Özlem & Co.", "20"):
        expect(page.locator("h1")).to_have_text(name)
        expect(page.frame_locator("iframe").locator("h1")).to_have_text(name)
        expect(page.locator("#points")).to_be_focused()
        assert fits(page)
        assert (page.locator(".code").count() == 1) == (points == "20")
        for words in points, f"Gut, {MARKUP}":
            page.keyboard.type(words)
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    expect(page.locator("#hand-ins")).to_contain_text(text("serve.all-marked").say(language))
    assert (served.folder / "marks/overrides.csv").read_text("utf-8").count(f"Gut, {MARKUP}") == 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_export_and_a_worksheet_come_back_filled(serve, visit, tmp_path, language):
    files = {"export": tmp_path / "Abgaben.zip", "worksheet": tmp_path / "Bewertungen.csv"}
    folder = "Ada Berg_1007_assignsubmission_file"
    files["export"].write_bytes(zipped({f"{folder}/Bericht.pdf": "%PDF"}))
    files["worksheet"].write_text(
        "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments\n"
        "Participant 1007,Ada Berg,Submitted for grading,,100.00,Yes,-,-,\n"
    )
    served = serve(language=language)
    page = visit(served, served.teachers_link)
    page.click("nav a[href$=marking]")
    page.wait_for_url("**/marking")
    for field, file in files.items():
        drop(page, f".drop:has([name={field}])", file.name, file.read_bytes())
    page.click("#export button")
    page.click("#export .reviews")
    page.fill("#points", "42")
    page.keyboard.press("Enter")

    def downloaded(name):
        with page.expect_download() as download:
            page.click(f"#export a[href$='{name}']")
        return download.value.path()

    assert "42" in downloaded("worksheet.csv").read_text("utf-8").splitlines()[1]
    assert zipfile.ZipFile(downloaded("feedback.zip")).namelist() == [f"{folder}_/feedback.html"]

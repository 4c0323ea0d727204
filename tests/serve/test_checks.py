"""The pupil's page, and POST /check."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from kmeans_kit.report.json_report import as_data
from kmeans_kit.serve import checkers, limits
from kmeans_kit.starter.online_ide import workspace
from kmeans_kit.wording import KitError
from packing import zipped
from serving import HANGS, JSON, MANHATTAN, RIGHT, until
from support import ROOT, sample

STARTER = (ROOT / "java_student/starter/KMeans.java").read_text("utf-8")
FIXTURE = "[[fixtures]]\ndata = [[123456], [2], [3]]\nstart_rows = [1, 2]\nhidden = {}\n"


def names_in(response):
    return zipfile.ZipFile(io.BytesIO(response.content)).namelist()


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_answer_is_the_json_of_check(serve, check, language):
    answer = serve(language=language).script().check(MANHATTAN)
    assert answer.json() == as_data(check({"KMeans.java": MANHATTAN}), language)
    assert answer.json()["mistakes"][0]["id"] == "manhattan-instead"


def test_work_may_come_in_any_form(serve):
    pupil = serve().pupil()
    windows = ("// Größe\n" + RIGHT).replace("\n", "\r\n")
    answers = [
        pupil.check({"Projekt.zip": zipped({"p/src/KMeans.java": RIGHT, "p/a.txt": ""})}),
        pupil.check({"KMeans.java": windows.encode("utf-16"), "Bericht.pdf": b"%PDF"}),
        pupil.check({"C:\\Users\\Jürgen\\KMeans.java.txt": windows.encode("cp1252", "replace")}),
        pupil.post("check", data={"code": windows}, headers=JSON),
        pupil.post("check", data={"code": RIGHT}, files={"file": ("", b"")}, headers=JSON),
    ]
    assert [each.json()["verdict"] for each in answers] == ["passed"] * len(answers)


def test_bad_uploads_get_their_reason(serve):
    pupil = serve().pupil()
    many = {f"{n}.java": "" for n in range(limits.UPLOAD_FILES + 1)}
    no_form = JSON | {"Content-Type": "multipart/form-data; boundary=x"}
    for answer, words in (
        (pupil.post("check", headers=JSON), "Paste your code"),
        (pupil.check({"a.zip": zipped({"KMeans.java": RIGHT})[:-30]}), "a.zip"),
        (pupil.check(" " * 1_000_001), "1 MB"),
        (pupil.check(many), "100 files"),
        (pupil.post("check", data=b"nonsense", headers=no_form), "damaged"),
    ):
        assert answer.status_code == 400
        assert words in answer.json()["error"]
    assert pupil.check({"Bericht.pdf": b"%PDF"}).json()["verdict"] == "needs-review"


@pytest.mark.parametrize("hidden", [True, False])
def test_hidden_fixtures_are_not_used(serve, hidden):
    fit = "int maxIterations) {"
    trapped = RIGHT.replace(fit, fit + "if (points[0][0] == 123456) throw new Error();")
    assert trapped != RIGHT
    answer = serve(FIXTURE.format(str(hidden).lower())).pupil().check(trapped)
    assert answer.json()["verdict"] == ("passed" if hidden else "failed")


def test_the_starter_has_the_sheets_and_gaps_but_not_the_exercise(serve):
    pupil = serve('tasks = ["kmeans", "scaling"]\n' + FIXTURE.format("true")).pupil()
    expected = {"TASK.md", "TASK-scaling.md", "KMeans.java", "Main.java", "Scaling.java"}
    assert set(names_in(pupil.get("starter.zip"))) == expected
    assert pupil.check({"starter.zip": pupil.get("starter.zip").content}).json()["score"] == 0
    assert "123456" not in pupil.get("").text


def test_the_online_ides_workspace_goes_out_and_comes_back(serve):
    pupil = serve().pupil()
    starter = pupil.get("workspace.json").content
    assert pupil.check({"k-Means.json": starter}).json()["mistakes"][0]["id"] == "not-attempted"
    solved = workspace(["kmeans"], solution=True, language="en")
    assert pupil.check(solved).json()["verdict"] == "passed"


def test_a_course_hands_out_its_skeleton_and_never_its_solution(serve, tmp_path):
    for name, code in ("solution", RIGHT + "// top secret"), ("skeleton", STARTER):
        (tmp_path / name).mkdir()
        (tmp_path / name / "KMeans.java").write_text(code, "utf-8")
    pupil = serve('solution = "solution"\nskeleton = "skeleton"').pupil()
    assert names_in(pupil.get("starter.zip")) == ["KMeans.java"]
    assert pupil.get("workspace.json").status_code == 404
    for page in pupil.get(""), pupil.check(STARTER, headers={}), pupil.check(MANHATTAN, headers={}):
        assert page.ok
        assert "top secret" not in page.text


def test_a_wrong_solution_of_the_teachers_stops_the_start(serve, tmp_path):
    (tmp_path / "solution").mkdir()
    (tmp_path / "solution/KMeans.java").write_text(MANHATTAN, "utf-8")
    with pytest.raises(KitError, match="Manhattan"):
        serve('solution = "solution"')


def test_a_teachers_own_starter_replaces_the_kits(serve):
    served = serve()
    (served.folder / "starter").mkdir()
    (served.folder / "starter/Blatt.md").write_bytes("# Übung <b>1</b>".encode("utf-16"))
    (served.folder / "starter/PUNKT.java").write_text("class PUNKT {}")
    pupil = served.pupil()
    assert names_in(pupil.get("starter.zip")) == ["Blatt.md", "PUNKT.java"]
    assert "<h2>Übung &lt;b&gt;1&lt;/b&gt;</h2>" in pupil.get("").text


def test_a_class_at_one_address_gets_each_its_own_answer(serve, monkeypatch):
    monkeypatch.setattr(checkers, "SECONDS_IN_LANE", 60)  # a busy machine starts no more JVMs
    monkeypatch.setattr(checkers, "MOST_SECONDS", 120)
    served = serve()
    work = {"": RIGHT, "manhattan-instead": MANHATTAN} | {
        id: sample(f"wrong/{id}.java") for id in ("endless-loop", "exit-called")
    }
    asked = [*work] * 3
    with ThreadPoolExecutor(len(asked)) as pupils:
        answers = pupils.map(lambda id: served.pupil().check(work[id]).json(), asked)
    assert ["".join(each["id"] for each in answer["mistakes"]) for answer in answers] == asked


def test_code_that_hangs_in_every_lane_holds_up_nobody(serve, monkeypatch):
    monkeypatch.setattr(checkers, "LANES", 1)
    monkeypatch.setattr(checkers, "MOST_SECONDS", 120)
    served = serve()
    with ThreadPoolExecutor() as others:
        hanging = others.submit(served.pupil().check, HANGS)
        until(lambda: served.classroom.checkers.pending == 1)
        assert served.pupil().check(RIGHT).json()["verdict"] == "passed"
        assert not hanging.done()
        monkeypatch.setattr(checkers, "MOST_SECONDS", 0)
        assert "took too long" in hanging.result().json()["review_reason"]
    monkeypatch.setattr(checkers, "MOST_SECONDS", 120)
    assert served.pupil().check(RIGHT).json()["verdict"] == "passed"


def test_a_check_ended_while_its_jvm_starts_does_not_blame_java(serve, monkeypatch):
    monkeypatch.setattr(checkers, "SECONDS_IN_LANE", 0)
    monkeypatch.setattr(checkers, "MOST_SECONDS", 0)
    assert "took too long" in serve().pupil().check(HANGS).json()["review_reason"]


def test_when_all_jvms_hang_they_make_way_sooner(serve, monkeypatch):
    monkeypatch.setattr(checkers, "MOST_JVMS", 1)
    monkeypatch.setattr(checkers, "MOST_SECONDS", 120)
    monkeypatch.setattr(checkers, "MOST_SECONDS_IF_CROWDED", 0)
    served = serve()
    with ThreadPoolExecutor() as others:
        hanging = others.submit(served.pupil().check, HANGS)
        until(lambda: served.classroom.checkers.pending == 1)
        assert served.pupil().check(RIGHT).json()["verdict"] == "passed"
        assert "took too long" in hanging.result().json()["review_reason"]


def test_a_full_queue_refuses_checks_but_takes_hand_ins(serve, monkeypatch):
    monkeypatch.setattr(checkers, "MOST_SECONDS", 120)
    for name, most in ("QUEUE", 3), ("QUEUE_OF_A_BROWSER", 1), ("QUEUE_OF_SCRIPTS", 1):
        monkeypatch.setattr(limits, name, most)
    served = serve()
    ada, script, ben, cem = served.pupil(), served.script(), served.pupil(), served.pupil()
    with ThreadPoolExecutor() as others:
        try:
            for number, (hanging, refused, status) in enumerate(
                [(ada, ada, 429), (script, served.script(), 503), (ben, cem, 503)], start=1
            ):
                others.submit(hanging.check, HANGS)
                until(lambda number=number: served.classroom.checkers.pending == number)
                answer = refused.check(RIGHT)
                assert (answer.status_code, answer.headers["Retry-After"]) == (status, "5")
            assert cem.hand_in("Cem").ok
        finally:
            monkeypatch.setattr(checkers, "MOST_SECONDS", 0)

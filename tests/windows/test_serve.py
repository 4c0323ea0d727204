"""`serve` on Windows."""

import json
import re

from serving import MANHATTAN, Visitor, until


def test_a_lesson_from_the_first_check_to_the_marks(windows):
    folder = windows.home / "Klasse 11ä"
    with windows.running("serve", folder, "--port", "0", "--lang", "de") as server:
        url, link = (re.search(rb"http://\S+", server.stdout.readline())[0].decode() for _ in "12")
        pupil, teacher = Visitor(url), Visitor(url)
        assert "Aufgabenblatt" in pupil.get("").text
        for _ in range(2):  # the second replaces a file, which Windows is particular about
            assert pupil.check(MANHATTAN).json()["mistakes"][0]["id"] == "manhattan-instead"
        assert "Manhattan" in teacher.get(link).text

        names = ["CON", "Jörg: <M>."]
        for name in names:
            assert pupil.hand_in(name, {"aux.java": "old"}).json()["name"] == name
            assert pupil.hand_in(name.lower(), MANHATTAN).json()["version"] == 2
        teacher.post("teacher/mark/hand-ins")
        until(lambda: "<progress" not in teacher.get("teacher/marking").text)
        assert "Jörg: &lt;M&gt;." in teacher.get("teacher/files/hand-ins/index.html").text
        marked = json.loads((folder / "marks/results.json").read_bytes())
        assert {
            each["student"]: each["verdict"] for each in marked["submissions"]
        } == dict.fromkeys(names, "failed")

        status, _, errors = windows.press_ctrl_c(server)
    assert (status, errors) == (0, "")
    windows.wait_until(lambda: not windows.processes("host.py"))


def test_sharing_asks_first(windows):
    done = windows.kit("serve", windows.home / "shared", "--share", "--port", "0")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Share anyway?" in done.stderr

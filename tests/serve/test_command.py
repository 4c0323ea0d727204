"""`kmeans-kit serve` as a process."""

import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from click.testing import CliRunner

from kmeans_kit.cli import main
from kmeans_kit.jvm import lock
from kmeans_kit.serve import server
from serving import HANGS, MANHATTAN, Visitor, command, until


def test_all_survives_a_kill(tmp_path):
    (tmp_path / "Übung.toml").write_text('points = 7\nlanguage = "de"', "utf-8")
    folder = tmp_path / "class"
    with command(folder, "--exercise", tmp_path / "Übung.toml") as (process, url):
        link = re.search(r"teacher\?\S+", process.stdout.readline())[0]
        pupil = Visitor(url)
        pupil.get("")
        title = pupil.check(MANHATTAN).json()["mistakes"][0]["title"]
        pupil.hand_in("Ada")
        jvms = psutil.Process(process.pid).children(recursive=True)
    assert jvms
    assert psutil.wait_procs(jvms, timeout=60)[1] == []

    with command(folder) as (process, pupil.url):
        assert pupil.hand_in("Ada").json()["version"] == 2
        assert title in Visitor(pupil.url).get(link).text
        assert "von 7 Punkten" in pupil.check(MANHATTAN, headers={}).text


@pytest.mark.skipif(sys.platform == "win32", reason="tests/windows presses Ctrl-C there")
def test_ctrl_c_ends_it_quietly_while_code_hangs(tmp_path):
    with command(tmp_path) as (process, url), ThreadPoolExecutor() as others:
        server, teacher = psutil.Process(process.pid), Visitor(url)
        teacher.get(process.stdout.readline().split()[-1])
        Visitor(url).hand_in("Ada", HANGS)
        teacher.post("teacher/mark/hand-ins")
        checking = others.submit(Visitor(url).check, HANGS)
        until(lambda: "0/1" in teacher.get("teacher/marking").text)
        Visitor(url).check(MANHATTAN)  # by now the other has arrived
        jvms = [each for each in server.children() if "host.py" in " ".join(each.cmdline())]
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (0, "")
        assert checking.result().json()["verdict"] == "needs-review"
    assert psutil.wait_procs(jvms, timeout=60)[1] == []
    assert not (tmp_path / "marks/results.json").exists()


def test_what_stops_it_is_said_plainly(serve, tmp_path):
    served = serve()
    (tmp_path / "file").touch()
    (tmp_path / "damaged/.serve").mkdir(parents=True)
    (tmp_path / "damaged/.serve/settings.json").write_text('{"teacher_key": ""}')
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, words in (
            ([served.folder], "is using"),
            ([tmp_path / "file"], "folder"),
            ([tmp_path / "damaged"], "Delete it"),
            ([tmp_path / "new", "--exercise", tmp_path / "none.toml"], "none.toml"),
            ([tmp_path / "new", "--port", taken.getsockname()[1]], "--port 0"),
        ):
            done = CliRunner().invoke(main, ["serve", *map(str, arguments)])
            assert (done.exit_code, done.stdout) == (2, "")
            assert words in done.stderr


@pytest.mark.parametrize(
    ("locked", "options", "typed", "asks", "serves"),
    [
        (False, ["--share"], "", True, False),
        (False, ["--share"], "\n", True, False),
        (False, ["--proxy-url", "https://school.example"], "n\n", True, False),
        (False, ["--share"], "Ja\n", True, True),
        (False, [], "", False, True),
        (True, ["--share"], "", False, True),
    ],
)
def test_without_the_kernels_lock_sharing_asks_first(
    serve, tmp_path, monkeypatch, locked, options, typed, asks, serves
):
    monkeypatch.setattr(lock, "has_kernel_lock", lambda: locked)
    monkeypatch.setattr(server.Classroom, "run", lambda _: None)
    line = ["serve", str(tmp_path / "class"), "--port", "0", *options]
    done = CliRunner().invoke(main, line, input=typed)
    assert ("Share anyway?" in done.stderr) == asks
    assert done.exit_code == (0 if serves else 2)
    assert (tmp_path / "class").exists() == serves
    assert ("http://" in done.stdout.partition("\n")[0]) == serves


def test_help_loads_no_web_library():
    script = (
        "import sys; from kmeans_kit.cli import main; main(['--help'], standalone_mode=False);"
        "print({'starlette', 'uvicorn', 'segno', 'psutil'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")

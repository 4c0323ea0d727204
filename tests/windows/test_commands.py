"""What students and teachers type, on Windows builds."""

import json
import re
import shlex
import shutil

import pytest
from junitparser import JUnitXml

from support import ROOT, kit, sample

RIGHT = "right/helpers.java"
WRONG = "wrong/empty-cluster-nan.java"
RUNAWAY = "wrong/endless-loop-prints.java"


def save(folder, name, file="KMeans.java"):
    """As Eclipse does on a German Windows."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / file).write_text(sample(name) + "// Größe\n", "cp1252", newline="\r\n")
    return folder


def test_a_first_check_passes_and_leaves_an_archive_that_the_jvm_takes(windows, folder):
    done = windows.kit("check", save(folder, RIGHT))
    assert (done.returncode, done.stderr) == (0, "")
    assert "100 of 100 points" in done.stdout
    windows.wait_until(lambda: not windows.processes("archiving"))
    insist = "import kmeans_kit.jvm.cache as c; o = c.jvm_options; from kmeans_kit import check; "
    insist += "c.jvm_options = lambda f: [*o(f), '-Xshare:on']; print(check('.').verdict)"
    assert len(list(windows.home.glob("cache/helpers/*/classes.jsa"))) == 1
    assert windows.python("-c", insist, cwd=folder).stdout.strip() == b"passed"


def test_the_commands_in_the_readme_end_as_on_linux(windows, folder):
    readme = (ROOT / "README.md").read_text("utf-8")
    lines = dict.fromkeys(re.findall(r"(?m)^(?:uv run )?kmeans-kit (?!serve)(.*)", readme))
    commands = [shlex.split(line, comments=True) for line in lines]
    assert {"init", "check", "grade", "cluster"} <= {command[0] for command in commands}
    outcomes = {}
    for name, run in {"linux": kit, "windows": windows.kit}.items():
        here = folder / name
        shutil.copytree(ROOT / "java_student", here / "java_student")
        shutil.make_archive(
            here / "export", "zip", ROOT / "tests/submissions/right", "several-files"
        )
        statuses = [run(*command, cwd=here).returncode for command in commands]
        outcomes[name] = statuses, sorted(path.name for path in here.iterdir())
    assert outcomes["windows"] == outcomes["linux"]
    assert set(outcomes["windows"][0]) == {0, 1}


@pytest.mark.parametrize("name", [WRONG, RUNAWAY])
def test_findings_are_the_same_as_on_linux(windows, folder, name):
    save(folder / "src/Lösung", name)
    command = ["check", "--format", "json", "--lang", "de"]
    done = windows.kit(*command, cwd=folder)
    assert (done.returncode, done.stdout) == (1, kit(*command, cwd=folder).stdout)


def test_reports_for_ci_can_be_read(windows, folder):
    save(folder / "Lösung", WRONG)
    report = windows.kit("check", "--format", "github", cwd=folder).stdout
    assert "::error file=Lösung/KMeans.java,line=" in report
    report = windows.kit("check", "--format", "junit", "--lang", "de", cwd=folder).stdout
    cases = [case for suite in JUnitXml.fromstring(report.encode()) for case in suite]
    assert [case.name for case in cases if case.is_failure] == ["empty-cluster"]
    report = windows.kit("check", "--format", "gradescope", cwd=folder).stdout
    assert 0 < json.loads(report)["score"] < 100


def test_piped_text_keeps_names_that_the_code_page_lacks(windows, folder):
    save(folder, WRONG, "Şükrü_Ж.java")
    done = windows.kit("check", "--lang", "de", "--html", "Rückmeldung.html", cwd=folder)
    assert "Şükrü_Ж.java:" in done.stdout
    assert "Şükrü_Ж.java" in (folder / "Rückmeldung.html").read_text("utf-8")


def test_a_user_whose_name_the_code_page_lacks_can_check(windows, folder):
    (folder / "Şükrü Ж").mkdir()
    start = "import sys, tempfile; tempfile.tempdir = sys.argv.pop(); import kmeans_kit.__main__"
    command = ["-c", start, "check", save(folder / "work", RIGHT), folder / "Şükrü Ж"]
    for _empty_then_filled in range(2):
        done = windows.python(*command, KMEANS_KIT_CACHE=folder / "Şükrü Ж/cache", CI="true")
        assert (done.returncode, done.stderr) == (0, b"")
    assert [path.name for path in (folder / "Şükrü Ж").iterdir()] == ["cache"]


def test_watch_checks_each_save_and_ends_with_ctrl_c(windows, folder):
    with windows.running("check", save(folder, WRONG), "--watch", "--format", "json") as watching:
        assert json.loads(watching.stdout.readline())["verdict"] == "failed"
        save(folder, RIGHT)
        assert json.loads(watching.stdout.readline())["verdict"] == "passed"
        status, _, errors = windows.press_ctrl_c(watching)
    assert (status, errors) == (0, "")
    windows.wait_until(lambda: not windows.processes("host.py"))


def test_cluster_draws_a_table_from_excel(windows, folder):
    rows = ["Größe;Gewicht", "1,5;50", "1,6;52", "1,9;90", "2,0;95"]
    (folder / "Maße.csv").write_text("\n".join(rows), "cp1252", newline="\r\n")
    done = windows.kit("cluster", "Maße.csv", "-k", "2", "--plot", "Bild ä.png", cwd=folder)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Größe" in done.stdout
    assert (folder / "Bild ä.png").read_bytes().startswith(b"\x89PNG")


def test_pytest_shows_the_failed_check(windows, folder):
    done = windows.python("-m", "pytest", "--kmeans", ".", cwd=save(folder, WRONG))
    assert done.returncode == 1
    assert re.findall(rb"FAILED .*::([\w-]+)", done.stdout) == [b"empty-cluster"]

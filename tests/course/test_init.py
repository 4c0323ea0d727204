"""`init --from`, as a teacher meets it: first without a way to start the solution."""

import shutil

from click.testing import CliRunner

from kmeans_kit.cli.init import init
from support import ROOT

SCHOOL = ROOT / "examples/school"


def run(*arguments):
    return CliRunner().invoke(init, list(map(str, arguments)))


def test_it_asks_how_to_start_and_then_shows_what_it_understood(tmp_path):
    programs = shutil.copytree(SCHOOL, tmp_path / "Klasse 11ü")
    for source in programs.glob("*/KMEANS.java"):  # the kit has no value for a `char`
        source.write_text(source.read_text("utf-8").replace("(int k)", "(int k, char c)"), "utf-8")
    file = tmp_path / "course/exercise.toml"
    command = (file.parent, "--from", programs / "solution", "--skeleton", programs / "skeleton")
    first = run(*command)
    assert (first.exit_code, "statements" in first.stderr) == (2, True)
    written = file.read_text("utf-8")
    assert 'solution = "../Klasse 11ü/solution"' in written

    example = (SCHOOL / "exercise.toml").read_text("utf-8").replace("(k)", "(k, 'a')")
    file.write_text(written + example[example.index("statements") :], "utf-8")
    second = run(*command)
    assert second.exit_code == 0
    assert "Students write `update`: `Verschieben`." in second.stdout

    assert "names another solution" in run(file.parent, "--from", programs / "skeleton").stderr


def test_a_workflow_never_holds_the_solution(tmp_path):
    options = ("--ci", "github", "--install-from", "https://example.org/kit.git")
    refused = run(tmp_path, *options, "--exercise", SCHOOL / "exercise.toml")
    assert (refused.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "names your solution" in refused.stderr

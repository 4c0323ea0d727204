"""Code is judged on Windows as it is elsewhere, above all code that uses files or windows."""

from support import ROOT


def test_the_tests_of_guarding_and_starting_programs_pass(windows):
    files = ["jvm/test_guard.py", "jvm/test_launch.py", "tasks/kmeans/test_programs.py"]
    options = ["-q", "--tb=short", "-p", "no:cacheprovider"]
    done = windows.python("-m", "pytest", *options, *files, cwd=ROOT / "tests", CI="true")
    assert done.returncode == 0, done.stdout.decode(errors="replace")

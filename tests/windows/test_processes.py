"""No worker outlasts its command on Windows, however that ends."""

from contextlib import contextmanager

import pytest

from support import sample

# It does no work, so only the wall clock would end it.
WAITS = "static { new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); }"


@contextmanager
def stuck(windows, folder, *command):
    (folder / "class/Ada").mkdir(parents=True)
    code = sample("right/helpers.java", "class KMeans {", f"class KMeans {{ {WAITS}")
    (folder / "class/Ada/KMeans.java").write_text(code, "utf-8")
    with windows.running(*command, cwd=folder, CI="true") as process:
        windows.wait_until(lambda: windows.processes("host.py"))
        (worker,) = windows.processes("host.py")
        windows.wait_until(lambda: worker.cpu_times().user > 0.3 and not worker.cpu_percent(1))
        yield process
    windows.wait_until(lambda: not windows.processes("host.py"))


@pytest.mark.parametrize("command", ["check class/Ada", "grade class --out marks"])
def test_ctrl_c_ends_a_command_whose_code_is_stuck(windows, folder, command):
    with stuck(windows, folder, *command.split()) as process:
        status, output, errors = windows.press_ctrl_c(process)
    assert (status, output, errors.split()[-1]) == (1, "", "Aborted!")
    assert not (folder / "marks/grades.csv").exists()


def test_worker_does_not_outlive_a_killed_command(windows, folder):
    with stuck(windows, folder, "check", "class/Ada") as process:
        process.communicate()
    assert windows.processes("kmeans_kit") == []

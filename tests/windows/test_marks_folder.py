"""`grade` twice into one folder, with what Windows does to open files and to some names."""

from packing import contents, saved, zipped
from support import sample

# Python opens a file as Excel does: others may read it, but not replace it.
HOLDING = "import sys; held = open(sys.argv.pop(), 'rb'); import kmeans_kit.__main__"


def test_an_open_file_stops_a_run_whole_and_device_names_do_not(windows, folder):
    files = {"CON/aux.java": sample("right/streams.java"), "Jörg/nul.pdf": "%PDF"}
    saved(folder / "class.zip", zipped(files))
    command = ["grade", "class.zip", "--out", "marks", "--lang", "en"]
    first = windows.kit(*command, cwd=folder)
    assert first.returncode == 0, first.stderr
    assert {"sources/CON_/aux_.java", "documents/Jörg/nul_.pdf"} < contents(folder / "marks").keys()

    saved(folder / "marks/overrides.csv", "ID;Punkte\r\nJörg;7,5\r\n".encode("cp1252"))
    before = contents(folder / "marks")
    held = windows.python("-c", HOLDING, *command, "marks/grades.csv", cwd=folder)
    assert (held.returncode, b"grades.csv cannot be replaced" in held.stderr) == (2, True)
    assert contents(folder / "marks") == before

    second = windows.python("-c", HOLDING, *command, "marks/overrides.csv", cwd=folder)
    assert second.returncode == 0, second.stderr
    assert '"Jörg","7.5"' in (folder / "marks/grades.csv").read_text("utf-8")
    assert not (folder / "marks/kept").exists()

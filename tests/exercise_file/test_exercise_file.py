import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmeans_kit.exercise import Exercise, OwnFixture, Start
from kmeans_kit.exercise_file import exercise_files, find_exercise, load_exercise
from kmeans_kit.exercise_file.fixtures import FIXTURE_KEYS
from kmeans_kit.exercise_file.keys import KEYS
from kmeans_kit.records import Source
from kmeans_kit.tables import read_table
from kmeans_kit.wording import LANGUAGES, KitError

VERSION_1 = Path(__file__).parent / "version-1" / "exercise.toml"


def load(folder, content, encoding="utf-8"):
    path = folder / "exercise.toml"
    path.write_bytes(content.encode(encoding))
    return load_exercise(path)


def fixture(**keys):
    keys = {"data": [[0], [1], [5]], "start": [[0], [1]]} | keys
    lines = [f"{key} = {json.dumps(value)}" for key, value in keys.items() if value is not None]
    return "\n".join(["[[fixtures]]", *lines, ""])


def test_a_version_1_file_keeps_opening():
    assert load_exercise(VERSION_1) == Exercise(
        points=20,
        language="de",
        weights={"empty-cluster": 0.5, "own-fixtures": 3},
        fixtures=(
            OwnFixture("invented", [[1, 0], [2, 0.5], [3, 7], [5, 9]], [[1, 0], [5, 9]], 100, True),
            OwnFixture("from a file", [[0, 1], [0.5, 2], [7, 3], [9, 5]], [[1, 1], [8, 4]], 2),
            OwnFixture("3", [[1], [2], [8.5]], [[1], [2]]),
        ),
        adapter="public class Adapter {}\n",
        given=(Source("Point.java", "class Point {}\n"),),
        stand_ins=(Source("Window.java", "class Window {}\n"),),
    )


def test_a_course_brings_its_programs_and_their_data(tmp_path):
    for name, content in {"s/src/A.java": "class A {}", "s/p.csv": "1;2\n", "v/A.java": ""}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content or "class A { }", "utf-8")
    exercise = load(tmp_path, 'solution = "s"\nskeleton = "v/A.java"\narguments = []\ninput = "3"')
    assert exercise.solution == (Source("src/A.java", "class A {}"),)
    assert exercise.skeleton == (Source("A.java", "class A { }"),)
    assert exercise.start == Start((Source("p.csv", "1;2\n"),), (), "3")
    packed = exercise_files(tmp_path / "exercise.toml")
    assert list(packed) == ["exercise.toml", "s/src/A.java", "s/p.csv", "v/A.java"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('solution = "gone"', "gone"),
        ('skeleton = "."', "no Java source"),
        ("arguments = [3]", "each in quotes"),
        ('statements = "A.run(points);"', "must also use `k` or `start`"),
        ('statements = "A.run();"\nadapter = "exercise.toml"', "either statements or an adapter"),
    ],
)
def test_a_course_that_makes_no_sense_is_refused(tmp_path, content, said):
    with pytest.raises(KitError, match=said):
        load(tmp_path, content)


def test_the_named_file_beats_the_folders_which_beats_the_defaults(tmp_path):
    assert find_exercise(tmp_path, None) == Exercise()
    load(tmp_path, "points = 7")
    assert find_exercise(tmp_path, None).points == 7
    assert find_exercise(tmp_path, VERSION_1).points == 20
    with pytest.raises(KitError, match=r"no file .*gone\.toml"):
        find_exercise(tmp_path, tmp_path / "gone.toml")


def test_a_file_without_fixtures_loads_no_table_reader(tmp_path):
    load(tmp_path, "points = 7")
    code = (
        "import sys, pathlib, kmeans_kit.exercise_file as e;"
        "print(e.find_exercise(pathlib.Path(), None).points, 'kmeans_kit.tables' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).split() == [
        b"7.0",
        b"False",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows(tmp_path, encoding):
    (tmp_path / "daten").mkdir()
    (tmp_path / "daten" / "größen.csv").write_bytes("Höhe;Maß\r\n1,5;2\r\n3;4\r\n".encode(encoding))
    content = "[[fixtures]]\r\ndata = 'daten\\größen.csv'\r\nstart_rows = [2]\r\n"
    expected = OwnFixture("größen", [[1.5, 2], [3, 4]], [[3, 4]])
    assert load(tmp_path, content, encoding).fixtures == (expected,)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("pionts = 5", "no key 'pionts'. Did you mean 'points'"),
        ("Points = 5", "Did you mean 'points'"),
        ("xyz = 5", "no key 'xyz'. Choose from: version, points"),
        ('tasks = ["k-means"]', "no task 'k-means'. Did you mean 'kmeans'"),
        ("[weights]\nempty_cluster = 1", "no check 'empty_cluster'. Did you mean 'empty-cluster'"),
        ("[weights]\npoints = 5", "Move 'points' to the top"),
        ("[weights]\nempty-cluster = -1", "empty-cluster must be a number from 0"),
        ("version = 2\nnovelty = 1", "needs a newer kit"),
        ("points = 0", "points must be a number above 0"),
        ("points = nan", "points must be a number above 0"),
        ('points = "20"', "not '20'"),
        ("points = 1,5", "not valid TOML.*line 1"),
        pytest.param("points = " + "[" * 5000, "not valid TOML", id="deep"),
        pytest.param("points = " + "9" * 5000, "not valid TOML", id="long"),
        pytest.param("#" * 2_000_001, "larger than 2 MB", id="large"),
        ('language = "fr"', 'language must be "en" or "de"'),
        ("tasks = []", "tasks must be a list"),
        ('adapter = "Gone.java"', r"no file .*Gone\.java"),
        ("[fixtures]\nhidden = true", "double brackets"),
        (fixture() + fixture(hiden=True), "number 2: .*Did you mean 'hidden'"),
        (fixture(start=None), "either start or start_rows"),
        (fixture(start_rows=[1]), "either start or start_rows"),
        (fixture(start=[1, 2]), "row numbers go in start_rows"),
        (fixture(start=None, start_rows=[0]), "no row 0"),
        (fixture(start=None, start_rows=[4]), "from 1 to 3"),
        (fixture(start=[]), "at least one point and one start"),
        (fixture(start=[[0, 1]]), "start: Row 1 has length 2"),
        (fixture(start=[[1], [2], [1]]), "centres 1 and 3 are equal"),
        (fixture(data=[[1], [1], [1]]), "at least 2 different points, but data has 1"),
        (fixture(data=[[1], [1e16]]), "data: Row 2 must hold only numbers between"),
        (fixture(data=None) + "data = [[nan], [1]]", "data: Row 1 must hold only numbers"),
        (fixture(max_iterations=0), "from 1 to 1000"),
        (fixture(columns=["x"]), "columns needs a data file"),
        (fixture(data=[[0] * 21]), "21 columns; the limit is 20"),
        pytest.param(fixture(data=[[n] for n in range(5001)]), "limit is 5000", id="points"),
        pytest.param(fixture() * 21, "21 fixtures; the limit is 20", id="fixtures"),
    ],
)
def test_a_fault_is_named_with_its_file_and_key(tmp_path, content, message):
    with pytest.raises(KitError, match=rf"exercise\.toml.*{message}") as raised:
        load(tmp_path, content)
    assert raised.value.reason.say("de") != str(raised.value)


@pytest.mark.parametrize(
    "table", ["1,5\n2,5\n", "x;y\n1.234;2\n", "0,1\n0.5,2.5\n", "x\none\n2\n", "id,name\n1,A\n"]
)
@pytest.mark.parametrize("language", LANGUAGES)
def test_only_cluster_is_told_of_its_options(tmp_path, table, language):
    (tmp_path / "data.csv").write_text(table)
    with pytest.raises(KitError) as alone:
        read_table(tmp_path / "data.csv")
    with pytest.raises(KitError) as as_fixture:
        load(tmp_path, fixture(data="data.csv"))
    fault, option = re.split(" Or | Oder ", alone.value.reason.say(language))
    assert "(cluster --" in option
    assert as_fixture.value.reason.say(language).endswith(fault)


def test_some_check_must_count(tmp_path):
    from kmeans_kit import tasks

    zeros = [f"{name} = 0" for name in tasks.load("kmeans").checks if name != "own-fixtures"]
    content = "\n".join(["[weights]", *zeros, ""])
    with pytest.raises(KitError, match="nothing to mark"):
        load(tmp_path, content)
    assert len(load(tmp_path, content + fixture()).fixtures) == 1


VALUES = st.recursive(st.booleans() | st.integers() | st.text("ab./\\\0"), st.lists, max_leaves=5)


@given(key=st.sampled_from([*KEYS, *FIXTURE_KEYS]), value=VALUES)
def test_any_value_is_taken_or_refused_in_words(tmp_path_factory, key, value):
    content = f"{key} = {json.dumps(value)}" if key in KEYS else fixture(**{key: value})
    try:
        assert isinstance(load(tmp_path_factory.mktemp("any"), content), Exercise)
    except KitError as error:
        assert "exercise.toml" in error.reason.say("de")


def test_a_copy_of_the_exercise_files_gives_the_same_exercise(tmp_path):
    (tmp_path / "week").mkdir()
    (tmp_path / "shared.csv").write_text("1\n2\n3\n")
    original = load(tmp_path / "week", fixture(data="../shared.csv"))
    files = exercise_files(tmp_path / "week" / "exercise.toml")
    assert list(files) == ["week/exercise.toml", "shared.csv"]
    (tmp_path / "copy" / "week").mkdir(parents=True)
    for name, content in files.items():
        (tmp_path / "copy" / name).write_bytes(content)
    assert load_exercise(tmp_path / "copy" / "week" / "exercise.toml") == original


def test_an_absolute_path_loads_but_cannot_be_packed(tmp_path):
    assert load(
        tmp_path, fixture(data=str(VERSION_1.with_name("start.csv")), start=[[0, 0]])
    ).fixtures
    with pytest.raises(KitError, match="relative to the exercise file"):
        exercise_files(tmp_path / "exercise.toml")


@pytest.mark.parametrize("start", ["x,y\n1,2\n", "Y;z;X\n2;9;1\n", "1\t2\n"])
def test_start_columns_are_matched_by_heading_or_else_by_place(tmp_path, start):
    (tmp_path / "data.csv").write_text("x,y\n0,0\n3,4\n")
    (tmp_path / "start.csv").write_text(start)
    assert load(tmp_path, fixture(data="data.csv", start="start.csv")).fixtures[0].start == [[1, 2]]

import csv
import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure
from scipy.cluster.hierarchy import dendrogram
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from kmeans_kit.cli.cluster import cluster
from kmeans_kit.cluster_command.dendrogram import LEAVES, lay_out
from kmeans_ref.agglomerative import agglomerate
from kmeans_ref.examples import NAMES

PLANTS = """Pflanzenwachstum;;;
Name;Feuchte;Säure;Temperatur
a;trocken;basisch;7,0
b;feucht;neutral;8,0
c;trocken;alkalisch;20,5
d;feucht;alkalisch;21,5
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(command, status=0):
    result = CliRunner().invoke(cluster, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


def data(command):
    return json.loads(run(f"{command} --format json"))


def rows(output):
    return [re.split(r" {2,}", line.strip()) for line in output.splitlines()]


def save(points):
    np.savetxt("data.csv", points, "%.6f", ",")


def test_the_line_as_a_worked_solution():
    table = rows(run("line"))
    assert ["1", "0", "P1", "1", "53.2"] in table
    assert ["1", "P2, P3, P4, P5, P6", "6.4"] in table
    assert ["Inertia J = 4"] in table


def test_steps_show_distances_and_ties():
    assert ["P2", "6", "2", "2", "0", "tie"] in rows(run("exact-tie --steps"))
    assert ["P3", "3", "2", "3.4", "0"] in rows(run("line --steps"))


def test_json():
    line = data("line")
    assert (line["k"], line["iterations"], line["inertia"]) == (2, 3, 4)
    assert (line["assignments"], line["centres"]) == ([0, 0, 0, 1, 1, 1], [[2], [9]])


def test_starts(folder):
    assert (data("rectangle")["inertia"], data("rectangle -k 2")["inertia"]) == (16, 1)
    assert data("iris --start-rows 1,2,3")["inertia"] == pytest.approx(78.85567, abs=1e-5)
    assert data("plant-growth --start-rows d1,d8")["inertia"] == pytest.approx(20)
    for start in ("2,0\n2,1\n", "Y;X\n0;2\n1;2\n"):
        (folder / "start.csv").write_text(start)
        assert data("rectangle --start start.csv")["start"] == [[2, 0], [2, 1]]


@pytest.mark.parametrize("start", ["kmeans++", "random-points", "random-positions"])
def test_a_run_repeats_unless_the_seed_changes(start):
    command = f"iris -k 4 --restarts 1 --start {start}"
    assert data(command) == data(command)
    assert data(command)["start"] != data(f"{command} --seed 1")["start"]


def test_metric_reseeding_and_limit(folder):
    (folder / "start.csv").write_text("x,y\n3,3\n-5,0\n")
    command = "rectangle --start start.csv --max-iterations 1"
    assert data(command)["assignments"] == [0, 0, 0, 0]
    assert data(f"{command} --metric manhattan")["assignments"] == [1, 0, 0, 0]
    assert data(f"{command} --reseed")["centres"] == [[2, 0.5], [0, 0]]
    assert "The limit ended the run" in run(command)


def test_a_german_table_with_words_scaled_and_classified(folder):
    (folder / "p.csv").write_text(PLANTS, "cp1252")
    command = "p.csv --ordinal Säure=neutral,basisch,alkalisch --scale --start-rows a,c"
    result = data(f"{command} --classify alkalisch;19,5 --classify 0,7")
    assert (result["columns"], result["set_aside"]) == (
        ["Säure", "Temperatur"],
        ["Name", "Feuchte"],
    )
    assert result["centres"] == [pytest.approx([0.5, 7.5]), pytest.approx([2, 21])]
    assert result["scaled_centres"][0] == pytest.approx([0.25, 0.5 / 14.5])
    assert result["classified"] == [1, 0]
    assert "Nicht verwendete Spalten: Name, Feuchte" in run(f"{command} --lang de")


def test_classifying_by_neighbours(folder):
    (folder / "new.csv").write_text("1,1,7\n0,1,4\n")
    result = data("plant-growth --classify new.csv --neighbours 3")
    assert (result["classified"], result["neighbours"]) == ([0, 0], [[0, 2, 1], [3, 5, 0]])


@pytest.mark.parametrize("method", ["kmeans", "mixture", "agglomerative"])
@pytest.mark.parametrize(("k", "dimensions"), [(2, 1), (4, 2), (5, 6)])
def test_proposes_the_number_of_blobs(method, k, dimensions):
    points, truth = make_blobs(40 * k, dimensions, centers=k, cluster_std=0.4, random_state=3)
    save(points)
    result = data(f"data.csv --method {method} --max-k 7")
    assert result["choice"]["proposed"] == result["k"] == k
    assert adjusted_rand_score(truth, result["assignments"]) == 1


@pytest.mark.parametrize("places", [1, 2, 3])
def test_proposes_a_cluster_for_each_place_among_copies(places):
    save(np.repeat(np.arange(places) + 0.1, 3))
    assert data("data.csv")["k"] == places


def test_a_large_table_says_what_was_sampled():
    save(make_blobs(2100, 2, centers=3, random_state=1)[0])
    assert "sample of 2000 points" in run("data.csv --max-k 3 --restarts 1")
    assert "at most 1000 points" in run("data.csv --steps", 2)


def test_the_best_trial_of_a_very_large_table_runs_to_its_end():
    save(np.random.default_rng(0).random((10_001, 2)))
    result = data("data.csv -k 7 --restarts 2")
    assert result["converged"] and result["iterations"] > 15


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("wide-and-dense", [80, 40]), ("parallel", [50, 50]), ("outlier", [15, 15, 1])],
)
def test_the_mixture_succeeds_beside_kmeans(name, sizes):
    result, truth = data(name), np.repeat(range(len(sizes)), sizes)
    assert adjusted_rand_score(truth, result["compared"]["assignments"]) > 0.95
    assert adjusted_rand_score(truth, result["assignments"]) < 0.95


def test_a_dendrogram_is_cut_at_a_height():
    assert data("line --method agglomerative --linkage single --height 4.9")["k"] == 2
    assert data("line --method agglomerative --linkage single --height 5")["k"] == 1


@pytest.mark.parametrize("name", NAMES)
def test_every_example_speaks_german(name):
    assert "Trägheit J" in run(f"{name} --lang de")


def test_names_stay_text(folder):
    (folder / "t.csv").write_text("who,$\\x$ <b>\n=1+1,1\n::error::\x1b[2J,-5\n")
    shown = run("t.csv --start-rows 1,2 --plot p.svg --html p.html")
    assert "\x1b" not in shown and not re.search(r"^\s*::", shown, re.MULTILINE)
    assert "$ <b>" not in (folder / "p.html").read_text("utf-8")
    table = list(csv.reader(run("t.csv --start-rows 1,2 --format csv").splitlines()))
    assert (table[1], table[2][1:]) == (["'=1+1", "1", "0"], ["-5", "1"])


@pytest.mark.parametrize(
    ("command", "titles"),
    [
        ("commuters --choose-k --max-k 4", ["k-Means, k = 3", "Elbow method", "Mean 0.689"]),
        ("iris --method mixture --chart clusters", ["Gaussian mixture, k = 3"]),
        ("line --method agglomerative -k 2 --chart dendrogram", ["Dendrogram, average linkage"]),
    ],
)
def test_charts(folder, command, titles):
    run(f"{command} --plot p.svg")
    picture = (folder / "p.svg").read_text("utf-8")
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert [title for title in titles if title not in picture] == []


@pytest.mark.parametrize(("name", "magic"), [("p.PNG", b"\x89PNG"), ("p.pdf", b"%PDF")])
def test_picture_formats(folder, name, magic):
    run(f"line --plot {name}")
    assert (folder / name).read_bytes().startswith(magic)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("nothing.csv", "neither a file nor an example"),
        ("exact-tie -k 5", "different points is only 4"),
        ("line --start-rows 1,7", "from 1 to 6"),
        ("line --start-rows 1,2 -k 3", "start centres is 2"),
        ("line --start-rows ,", "from 1 to 6"),
        ("line --start t.csv --restarts 10", "--restarts does not go with --start t.csv"),
        ("line --start 1,2", "--start-rows"),
        ("line --start .", "neither a file nor"),
        ("rectangle --start t.csv", "the data has 2"),
        ("rectangle --classify 1", "a value for each of: x, y"),
        ("line --classify 1 --neighbours 7", "only 6"),
        ("line --neighbours 1", "needs --classify"),
        ("line --linkage single", "does not go with --method kmeans"),
        ("line --ordinal x", "COLUMN="),
        ("line --plot p.gif", ".png, .svg or .pdf"),
        ("line --plot p.png --chart dendrogram", "--method agglomerative"),
        ("line -k 1 --plot p.png --chart silhouette", "two clusters"),
        ("line --html no/such/folder.html", "could not be read or written"),
        ("t.csv -k 1 --html t.csv", "would be overwritten"),
        ("line --html t.csv", "is no web page"),
        ("line --method agglomerative --height nan", "must be a number"),
        ("t.csv", "Give -k"),
    ],
)
def test_refusals(folder, command, message):
    (folder / "t.csv").write_text("z\n1\n2\n")
    assert message in run(command, 2)
    assert [path.name for path in folder.iterdir()] == ["t.csv"]
    assert (folder / "t.csv").read_text() == "z\n1\n2\n"


@pytest.mark.parametrize("option", ["--start", "--classify"])
def test_a_second_table_is_not_offered_the_first_one_s_options(folder, option):
    (folder / "t.csv").write_text("x;y\na;b\n1;2\n3;4\n")
    assert "--header-row" in run("t.csv -k 1", 2)
    assert "--" not in run(f"rectangle {option} t.csv", 2)


@pytest.mark.filterwarnings("error::UserWarning")
def test_dendrogram_of_one_place(folder):
    (folder / "t.csv").write_text("z\n1\n1\n1\n")
    run("t.csv --method agglomerative -k 1 --plot p.svg")
    assert "Dendrogram" in (folder / "p.svg").read_text("utf-8")


def test_a_point_too_far_out_to_plot_is_refused(folder):
    (folder / "t.csv").write_text("z\n0.001\n0.002\n")
    message = run("t.csv -k 2 --scale --classify 1e100 --plot p.svg", 2)
    assert message.startswith("These numbers cannot be clustered")


PUPILS = """Nr.;Name;Größe in m;Gewicht in kg
1;Ada;1,52;41
2;Ben;1,55;45
3;Cem;1,90;88
4;Dora;1,86;95
"""


def test_names_come_before_numbers(folder):
    (folder / "t.csv").write_text(PUPILS, "utf-8")
    assert ["0", "Ada, Ben", "(1.535, 43)"] in rows(run("t.csv --start-rows Ada,Cem"))
    (folder / "t.csv").write_text(PUPILS + "5;Ada;1,5;40\n", "utf-8")
    assert "Ada (1), Ben, Ada (5)" in run("t.csv --start-rows 1,3")


def test_a_column_that_hardly_counts_is_named(folder):
    (folder / "t.csv").write_text(PUPILS, "utf-8")
    assert "hardly count: Größe in m." in " ".join(run("t.csv -k 2").split())
    assert "hardly" not in run("t.csv -k 2 --scale")


def test_the_plot_does_not_stretch_heights_to_the_range_of_weights(folder, monkeypatch):
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
    (folder / "t.csv").write_text(PUPILS, "utf-8")
    run("t.csv -k 2 --plot p.png")
    run("commuters --plot p.png")
    pupils, commuters = (figure.axes[0] for figure in figures)
    assert pupils.get_xlim() == pytest.approx((1.49, 1.93), abs=0.01)
    assert "different scales" in pupils.get_xlabel()
    assert np.ptp(commuters.get_xlim()) / np.ptp(commuters.get_ylim()) == pytest.approx(4 / 3)


def test_the_page_has_names_the_table_s_units_the_metric_and_the_ending(folder):
    (folder / "t.csv").write_text(PUPILS, "utf-8")
    run("t.csv --start-rows 1,3 --scale --metric manhattan --html p.html")
    page = (folder / "p.html").read_text("utf-8")
    drawn = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    assert drawn["names"] == ["Ada", "Ben", "Cem", "Dora"]
    assert drawn["axes"][0] == {"name": "Größe in m", "low": 1.52, "span": pytest.approx(0.38)}
    assert '"item">(1.535, 43)<' in page
    assert "k = 2, Manhattan distance" in page
    assert "ended because nothing changed" in page
    run("line --max-iterations 1 --html p.html")
    assert "ended at the limit" in (folder / "p.html").read_text("utf-8")


def test_true_classes_stand_against_the_clusters(folder):
    assert data("iris")["classes"] == {
        "column": "species",
        "names": ["setosa", "versicolor", "virginica"],
        "counts": [[50, 0, 0], [0, 48, 14], [0, 2, 36]],
    }
    assert ["1", "0", "48", "14"] in rows(run("iris --html p.html"))
    assert "<th>versicolor</th>" in (folder / "p.html").read_text("utf-8")
    assert "classes" not in data("commuters")


def test_reseeding_ends_among_copies(folder):
    save(np.repeat([0.1, 0.7], 3))
    (folder / "start.csv").write_text("0.1\n0.7\n5\n")
    output = run("data.csv --start start.csv --reseed")
    assert "Iteration 2 changes no assignment" in output
    assert "no cluster has two different points" in " ".join(output.split())


def test_restarts_replace_an_example_s_start():
    result = data("rectangle --restarts 10")
    assert (result["k"], result["inertia"]) == (2, 1)


@pytest.mark.parametrize("option", ["--seed", "--max-k"])
def test_an_option_without_effect_is_named(option):
    assert f"{option} has no effect" in CliRunner().invoke(cluster, ["line", option, "4"]).stderr
    assert CliRunner().invoke(cluster, ["line", "--choose-k", option, "4"]).stderr == ""


@pytest.mark.parametrize("linkage", ["single", "average", "centroid"])
@pytest.mark.parametrize("count", [2, 9, 41, 100])
def test_the_dendrogram_equals_scipy_s(linkage, count):
    merges = agglomerate(np.random.default_rng(count).random((count, 2)), linkage)
    leaves, brackets = lay_out(merges)
    tree = dendrogram(np.array(merges, float), p=LEAVES, truncate_mode="lastp", no_plot=True)
    assert leaves == tree["leaves"]
    assert [[10 * x + 5 for x in each.xs] for each in brackets] == tree["icoord"]
    assert [each.ys for each in brackets] == tree["dcoord"]

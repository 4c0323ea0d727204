"""The run that is read from a trace is the one that the code had, however it keeps its data."""

import numpy as np
import pytest

from kmeans_kit.calls import Call, fit_inputs
from kmeans_kit.records import Source
from kmeans_kit.tasks.kmeans.steps import find_online_run, find_run
from kmeans_ref.lloyd import lloyd

ADAPTER = """public class Adapter extends kmeanskit.Glue {
    public Object fit(double[][] points, double[][] start, int limit) {
        return call(type("Code"), "run", points, start, limit);
    }
}"""

PLAIN = """
double[][] c = new double[k][];
for (int j = 0; j < k; j++) c[j] = start[j].clone();
int[] label = new int[n];
for (int round = 0; round < limit; round++) {
    boolean changed = round == 0;
    for (int i = 0; i < n; i++) {
        int best = 0;
        double least = 1e300;
        for (int j = 0; j < k; j++) {
            double sum = 0;
            for (int a = 0; a < 2; a++) sum += Math.pow(p[i][a] - c[j][a], 2);
            if (sum < least) {
                least = sum;
                best = j;
            }
        }
        changed |= label[i] != best;
        label[i] = best;
    }
    if (!changed)
        break;
    for (int j = 0; j < k; j++) {
        int size = 0;
        c[j][0] = c[j][1] = 0;
        for (int i = 0; i < n; i++) {
            if (label[i] != j) continue;
            size++;
            for (int a = 0; a < 2; a++) c[j][a] += p[i][a];
        }
        for (int a = 0; a < 2; a++) c[j][a] /= size;
    }
}"""
COPY = "double[][] c = new double[k][];\nfor (int j = 0; j < k; j++) c[j] = start[j].clone();"


def changed(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def stored_as(declaration, cell):
    """The plain code, with coordinate A of centre j kept in `cell`."""
    fill = "for (int j = 0; j < k; j++) for (int a = 0; a < 2; a++) c[j][a] = start[j][a];"
    text = changed(PLAIN, COPY, declaration + fill)
    for axis in "a01":
        text = text.replace(f"c[j][{axis}]", cell.replace("A", axis))
    return text


GROUPS = """
record P(double x, double y) {}
List<P> all = new ArrayList<>();
for (double[] row : p) all.add(new P(row[0], row[1]));
Collections.reverse(all);
Map<P, Set<P>> groups = new HashMap<>();
for (double[] row : start) groups.put(new P(row[0], row[1]), new HashSet<>());
for (int round = 0; round < limit; round++) {
    for (P point : all) {
        P best = Collections.min(groups.keySet(),
            Comparator.comparingDouble(c -> Math.hypot(c.x - point.x, c.y - point.y)));
        groups.get(best).add(point);
    }
    Map<P, Set<P>> next = new HashMap<>();
    for (Set<P> members : groups.values()) {
        double x = 0, y = 0;
        for (P point : members) { x += point.x; y += point.y; }
        next.put(new P(x / members.size(), y / members.size()), new HashSet<>());
    }
    if (next.keySet().equals(groups.keySet())) break;
    groups = next;
}"""

REFERENCES = """
class Centre extends java.awt.geom.Point2D.Double {}
class Item { int id; java.awt.geom.Point2D at; Centre home; }
Item[] items = new Item[n];
for (int i = 0; i < n; i++) {
    (items[i] = new Item()).id = i;
    items[i].at = new java.awt.geom.Point2D.Double(p[i][0], p[i][1]);
}
Centre[] centres = new Centre[k];
for (int j = 0; j < k; j++) (centres[j] = new Centre()).setLocation(start[j][0], start[j][1]);
for (int round = 0; round < 12; round++) {
    for (Item item : items) {
        item.home = centres[0];
        for (Centre c : centres) if (c.distance(item.at) < item.home.distance(item.at)) item.home = c;
    }
    for (Centre c : centres) {
        double x = 0, y = 0, size = 0;
        for (Item item : items) if (item.home == c) { x += item.at.getX(); y += item.at.getY(); size++; }
        c.setLocation(x / size, y / size);
    }
}"""  # noqa: E501

DESIGNS = {
    "rows": PLAIN,
    "transposed": stored_as("double[][] t = new double[2][k];", "t[A][j]"),
    "flat": stored_as("double[] t = new double[2 * k];", "t[2 * j + A]"),
    "parallel": stored_as("double[] x = new double[k], y = x.clone();", "(A == 0 ? x : y)[j]"),
    "spare-room": stored_as("double[][] t = new double[50][2];", "t[j][A]"),
    "from-one": changed(PLAIN, "best = j;", "best = j + 1;", "label[i] != j", "label[i] != j + 1"),
    "hash-order": GROUPS,
    "references": REFERENCES,
}


def inputs(seed, count=24):
    draw = np.random.default_rng(seed)
    points = draw.normal(size=(count, 2)) * 10
    return points, points[:3] + draw.normal(size=(3, 2)) / 10


@pytest.fixture
def watch(worker):
    def compiled(body):
        head = "import java.util.*; class Code { static void run(double[][] p, double[][] start,"
        source = f"{head} int limit) {{ int n = p.length, k = start.length; {body}\n}} }}"
        worker.outline([Source("Code.java", source)])
        assert worker.compile(["Code.java"]) is None

        def trace(points, start, limit=100):
            call = Call("fit", fit_inputs(points, start, limit), 1_000_000, watch=True)
            return worker.run(ADAPTER, [call])[0].trace

        return trace

    return compiled


def line_of(part):
    return next(number for number, line in enumerate(PLAIN.split("\n"), 1) if part in line)


@pytest.mark.parametrize("design", DESIGNS)
def test_right_code_shows_the_path_of_the_reference(watch, design):
    trace = watch(DESIGNS[design])
    for seed in range(5):
        points, start = inputs(seed)
        history = lloyd(points, start, record=True).history
        states = find_run(trace(points, start), points, 3).states
        rows = [np.abs(start - centre).sum(axis=1).argmin() for centre in states[0].centres]
        path = [start, *(each.centres for each in history[:-1])]
        assert len(states) == len(path)
        for state, centres, iteration in zip(states, path, history, strict=True):
            assert np.allclose(state.centres, centres[rows])
            assert np.take(rows, state.labels).tolist() == iteration.assignments.tolist()


def test_the_last_of_few_labels_is_seen_before_the_lists_are_cleared(watch):
    report = "Math.hypot(best.x - point.x, best.y - point.y);\ngroups.get(best).add(point);"
    trace = watch(changed(GROUPS, "groups.get(best).add(point);", report))
    for seed in range(10):
        points, start = inputs(seed, count=6)
        states = find_run(trace(points, start), points, 3).states
        assert min(state.labels.min() for state in states) >= 0


def test_the_last_move_ends_the_run_without_a_pass(watch):
    points, start = inputs(0)
    run = find_run(watch(PLAIN)(points, start, limit=1), points, 3)
    assert [state.passes for state in run.states] == [1, 0]
    assert np.allclose(run.states[1].centres, lloyd(points, start, 1).centres)


def test_each_job_has_its_line(watch):
    points, start = inputs(0)
    run = find_run(watch(PLAIN)(points, start), points, 3)
    places = run.places
    assert places.distance.line == line_of("Math.pow")
    assert places.choice.line == line_of("sum < least")
    assert places.label.line == line_of("best = j")
    assert places.end.line == line_of("break")
    assert places.values[run.states[1].centres[0, 0]].line == line_of("/= size")


@pytest.mark.parametrize(
    ("old", "new", "label"),
    [
        ("a < 2; a++) sum", "a < 1; a++) sum", lambda gaps: np.abs(gaps[..., 0]).argmin(axis=1)),
        ("Math.pow(p[i][a] - c[j][a], 2)", "Math.abs(p[i][a] - c[j][a])",
         lambda gaps: np.abs(gaps).sum(axis=2).argmin(axis=1)),
        ("j < k; j++) {\n            double", "j < k - 1; j++) {\n            double",
         lambda gaps: np.square(gaps[:, :2]).sum(axis=2).argmin(axis=1)),
        ("sum += Math", "sum -= Math", lambda gaps: np.square(gaps).sum(axis=2).argmax(axis=1)),
    ],
    ids=["only-x", "manhattan", "last-not-searched", "farthest"],
)  # fmt: skip
def test_wrong_labels_are_read_as_they_were_given(watch, old, new, label):
    trace = watch(changed(PLAIN, old, new))
    for seed in range(5):
        points, start = inputs(seed)
        first = find_run(trace(points, start, limit=2), points, 3).states[0]
        assert first.centres.tolist() == start.tolist()
        assert first.labels.tolist() == label(points[:, None] - start).tolist()


def test_an_endless_run_is_cut_and_shows_its_idle_passes(watch):
    points, start = inputs(0)
    run = find_run(
        watch(changed(PLAIN, "break;", ";", "round < limit", ""))(points, start), points, 3
    )
    assert not run.complete
    assert run.states[0].passes == 1
    assert run.states[-1].passes > 50


def test_a_crash_leaves_no_half_finished_step(watch):
    points, start = inputs(0)
    in_move = changed(PLAIN, "int size = 0;", "int size = 0 / (1 - j);")
    [only] = find_run(watch(in_move)(points, start), points, 3).states
    assert only.labels is not None
    in_pass = changed(PLAIN, "int best = 0;", "int best = 0 / (round == 1 && i == 21 ? 0 : 1);")
    first, second = find_run(watch(in_pass)(points, start), points, 3).states
    assert (first.passes, second.passes, second.labels) == (1, 0, None)


def test_a_nan_centre_has_its_line(watch):
    points, start = inputs(0)
    start[2] = 1000
    run = find_run(watch(PLAIN)(points, start), points, 3)
    assert np.isnan(run.states[1].centres[2]).all()
    assert run.places.not_finite.line == line_of("/= size")


def test_code_that_expands_the_square_is_no_evidence(watch):
    points, start = inputs(0)
    square = "c[j][a] * c[j][a] - 2 * p[i][a] * c[j][a]"
    trace = watch(changed(PLAIN, "Math.pow(p[i][a] - c[j][a], 2)", square))(points, start)
    assert find_run(trace, points, 3) is None
    assert find_online_run(trace) is None


def test_centres_that_move_in_mid_pass_give_a_line_and_no_run(watch):
    points, start = inputs(0)
    nudge = "label[i] = best; for (int a = 0; a < 2; a++) c[best][a] = (c[best][a] + p[i][a]) / 2;"
    trace = watch(changed(PLAIN, "label[i] = best;", nudge))(points, start)
    assert find_run(trace, points, 3) is None
    assert find_online_run(trace).place.line == line_of("label[i] = best")

"""The rules of docs/fairness.md, on examples and on mutants of a right solution."""

import random
import re
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from kmeans_kit.checking import check_submission
from kmeans_kit.exercise import Exercise, OwnFixture
from kmeans_kit.records import Source, Submission
from kmeans_kit.tasks.kmeans.checks import CORE
from kmeans_kit.tasks.kmeans.mistakes import catalogue
from mutants import METHODS, SLIPS, go_together, mutant
from support import ROOT, sample

SOLUTION = (ROOT / "java_student/solution/KMeans.java").read_text()
RANGES = {
    "edge": (85, 95),
    "one-slip": (55, 85),
    "step-missing": (10, 60),
    "two-steps": (0, 45),
    "one-method-broken": (20, 80),
    "several": (45, 55),
}
PAIRS = random.Random(0).sample([p for p in combinations(SLIPS, 2) if go_together(*p)], 45)


def having(status, result):
    return {check.name for check in result.checks if check.status == status}


def points(result):
    return round(100 * result.score)


@pytest.fixture(scope="module")
def marked(worker):
    @cache
    def run(*slips, own_start=False):
        source = Source("KMeans.java", mutant(*slips, own_start=own_start))
        return check_submission(Submission((source,)), Exercise(), worker)

    return run


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/submissions/marks/*/*.java")), ids=lambda path: path.stem
)
def test_an_example_lands_in_its_range(check, path):
    result = check(path.read_text("utf-8"))
    least, most = RANGES[path.parent.name]
    assert result.verdict == "failed"
    assert least <= points(result) <= most


@pytest.mark.parametrize("slip", SLIPS)
def test_one_slip_fails_its_own_check_whoever_picks_the_start(marked, slip):
    given, own = marked(slip), marked(slip, own_start=True)
    check = SLIPS[slip].check
    least, most = RANGES["one-slip" if check in CORE else "edge"]
    for result in (given, own):
        assert having("failed", result) == {check}
        assert least <= points(result) <= most
        [mistake] = result.mistakes
        assert check not in METHODS or mistake.place.method in METHODS[check]
    assert abs(points(given) - points(own)) <= 10


@pytest.mark.parametrize("slips", PAIRS, ids="+".join)
def test_a_second_slip_raises_no_score_and_fails_no_check_that_holds(marked, slips):
    own_start = PAIRS.index(slips) % 3 == 0
    both = marked(*slips, own_start=own_start)
    assert both.verdict == "failed"
    assert both.score <= min(marked(slip, own_start=own_start).score for slip in slips)
    assert having("failed", both) - {SLIPS[slip].check for slip in slips} == set()


@pytest.mark.parametrize("slips", [*zip(SLIPS, strict=True), *PAIRS[1:20:3]], ids="+".join)
def test_an_empty_catalogue_changes_no_check(marked, check, monkeypatch, slips):
    named = marked(*slips)
    monkeypatch.setattr(catalogue, "CATALOGUE", [])
    nameless = check(mutant(*slips))
    assert nameless.checks == named.checks
    assert {mistake.id for mistake in nameless.mistakes} - {"exception"} in (set(), {"unexplained"})


def test_a_blocked_check_names_what_it_waits_for(marked):
    waiting = {
        c.name: c.waits_for for c in marked("manhattan", "not-divided").checks if c.waits_for
    }
    assert waiting == {
        "dimensions": "assignment",
        "ties-and-duplicates": "assignment",
        "large-values": "assignment",
        "empty-cluster": "update",
    }


@pytest.mark.parametrize(
    "body",
    [
        "",
        "while (true) { iterations++; }",
        "assignments = assign(centres, points); centres = update(points, assignments, centres);",
        "assign(points, centres); assignments = new int[points.length];",
        "assignments = assign(points, centres);",
        "centres = update(points, assignments, centres);",
    ],
)
def test_attempting_fit_never_costs_what_the_helpers_earned(check, body):
    source = re.sub(r"(?s)(public void fit.*?\{).*?\n    }\n", rf"\1 {body} }}", SOLUTION)
    result = check(source)
    assert result.verdict == "failed"
    assert 40 <= points(result) <= 60


@pytest.mark.parametrize("name", ["shapes/one-cluster", "wrong/not-attempted"])
def test_doing_nothing_earns_nothing(check, name):
    assert check(sample(f"{name}.java")).score == 0


@pytest.mark.parametrize(
    "name",
    [
        *("right/quadratic", "right/safety-timeout", "wrong/fifty-rounds", "wrong/tolerance-0.01"),
        *("wrong/stop-looks-at-x", "marks/one-slip/means-rounded"),
    ],
)
def test_the_seed_changes_no_check(check, name):
    first, *others = (check(sample(f"{name}.java"), seed=seed).checks for seed in range(5))
    assert others == [first] * 4


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("right/helpers", "passed"),
        ("right/tolerance-squared-movement", "not-judged"),
        ("wrong/stops-after-first-round", "failed"),
        ("wrong/manhattan-instead", "failed"),
    ],
)
def test_a_fixture_of_coordinates_that_lie_close_together(check, name, status):
    places = (48 + np.random.default_rng(0).uniform(0, 0.2, (300, 2))).round(5).tolist()
    result = check(sample(f"{name}.java"), fixtures=(OwnFixture("places", places, places[:4]),))
    assert "own-fixtures" in having(status, result)


def test_hard_coded_answers_earn_nothing(check):
    assert check(sample("wrong/hard-coded-answers.java"), seed=12345).score == 0


@pytest.mark.parametrize("name", ["reseeds-in-box", "mix-reseed-relative-inertia"])
def test_random_reseeding_passes_whatever_it_draws(check, worker, monkeypatch, name):
    run = worker.run

    def with_other_draws(adapter, calls):
        return run(adapter, [replace(call, seed=seed) for call in calls])

    monkeypatch.setattr(worker, "run", with_other_draws)
    for seed in range(1, 13):
        assert check(sample(f"right/{name}.java"), seed=seed).verdict == "passed"


def test_a_dropped_cluster_may_leave_a_null_in_its_place(check):
    nulls = """double[][] used = new double[centres.length][];
        for (int c : assignments) used[c] = centres[c];
        return used;"""
    assert "return centres;" in SOLUTION
    assert check(SOLUTION.replace("return centres;", nulls)).verdict == "passed"


@pytest.mark.parametrize("name", ["float", "reseeds-on-random-point", "tolerance-relative-inertia"])
def test_a_large_open_fixture_of_the_teacher_is_judged_fairly(check, name):
    points = np.random.default_rng(0).integers(0, 30, (1500, 3)).astype(float).tolist()
    fixture = OwnFixture("grid", points, [*points[:7], [500.0] * 3])
    assert check(sample(f"right/{name}.java"), Exercise(fixtures=(fixture,))).verdict == "passed"


@pytest.mark.parametrize("slips", [(), ("manhattan",), ("not-divided",), ("empty-nan",)])
def test_centres_that_overwrite_the_points_hide_no_slip_and_invent_none(check, slips):
    in_place = """double[][] moved = means(points);
        for (int c = 0; c < k; c++) System.arraycopy(moved[c], 0, centres[c], 0, old[c].length);"""
    source = mutant(*slips, own_start=True).replace("shuffled.get(c).clone()", "shuffled.get(c)")
    result = check(source.replace("centres = means(points);", in_place))
    assert having("failed", result) == {"points-intact", *(SLIPS[slip].check for slip in slips)}


def test_sums_that_equal_a_lone_centre_are_not_taken_for_the_centres(check):
    source = """class KMeans { static void kmeans(int[] rgb, int k) {
        int[] centres = java.util.Arrays.stream(rgb).distinct().limit(k).toArray();
        int[] of = new int[rgb.length], r = new int[k], g = new int[k], b = new int[k];
        for (int round = 0; round < 100; round++) {
            int[] n = new int[k];
            for (int c = 0; c < k; c++) r[c] = g[c] = b[c] = 0;
            for (int p = 0; p < rgb.length; p++) {
                int least = Integer.MAX_VALUE;
                for (int c = 0; c < k; c++) {
                    int sum = 0;
                    for (int s = 0; s < 24; s += 8) {
                        int gap = (rgb[p] >> s & 255) - (centres[c] >> s & 255);
                        sum += gap * gap;
                    }
                    if (sum < least) { least = sum; of[p] = c; }
                }
                n[of[p]]++;
                r[of[p]] += rgb[p] >> 16 & 255;
                g[of[p]] += rgb[p] >> 8 & 255;
                b[of[p]] += rgb[p] & 255;
            }
            for (int c = 0; c < k; c++) {
                if (n[c] > 0) centres[c] = r[c] / n[c] << 16 | g[c] / n[c] << 8 | b[c] / n[c];
            }
        }
        for (int p = 0; p < rgb.length; p++) rgb[p] = centres[of[p]];
    } }"""
    assert check(source).verdict == "passed"


@pytest.mark.parametrize("with_replay", [True, False])
def test_a_loop_that_idles_behind_a_right_count_is_found(worker, with_replay):
    loop = "for (int round = 0; round < maxIterations; round++) {"
    source = mutant().replace("while (!converged && iterations < maxIterations) {", loop)
    source = source.replace("iterations++;", "if (!converged) iterations++;")
    submission = Submission((Source("KMeans.java", source),))
    result = check_submission(submission, Exercise(), worker, with_replay=with_replay)
    assert [mistake.id for mistake in result.mistakes] == ["never-stops-early"]


@pytest.mark.parametrize("own_start", [False, True])
def test_a_cap_on_k_that_a_single_input_reaches_is_found(check, own_start):
    source = mutant(own_start=own_start).replace(
        "k = start.length", "k = Math.min(start.length, 10)"
    )
    result = check(source.replace("this.k = k", "this.k = Math.min(k, 10)"))
    assert having("failed", result) == {"dimensions"}


@pytest.mark.parametrize("own_start", [False, True])
def test_code_for_two_dimensions_throughout_keeps_the_core(check, own_start):
    rests = """converged = true;
        for (int c = 0; c < k; c++) {
            converged &= old[c][0] == centres[c][0] && old[c][1] == centres[c][1];
        }"""
    source = mutant(own_start=own_start).replace("d < a.length", "d < 2")
    result = check(source.replace("converged = Arrays.equals(previous, assignments);", rests))
    assert (having("failed", result), points(result)) == ({"dimensions"}, 95)


LABELS_ONLY = """
import java.util.*;
public class KMeans {
    public static int[] cluster(double[][] points, double[][] start) {
        int[] labels = new int[points.length], old = null;
        for (int round = 0; round < ROUNDS && !Arrays.equals(labels, old); round++) {
            old = round == 0 ? null : labels.clone();
            for (int p = 0; p < points.length; p++) {
                double least = Double.MAX_VALUE;
                for (int c = 0; c < start.length; c++) {
                    double sum = 0;
                    for (int d = 0; d < start[c].length; d++)
                        sum += Math.pow(points[p][d] - start[c][d], 2);
                    if (sum < least) { least = sum; labels[p] = c; }
                }
            }
            for (int c = 0; c < start.length; c++) {
                double[] mean = new double[start[c].length];
                int count = 0;
                for (int p = 0; p < points.length; p++) {
                    if (labels[p] != c) continue;
                    count++;
                    for (int d = 0; d < mean.length; d++) mean[d] += points[p][d];
                }
                for (int d = 0; d < mean.length; d++) mean[d] /= DIVISOR;
                if (count > 0) start[c] = mean;
            }
        }
        return labels;
    }
}
"""


@pytest.mark.parametrize(
    ("rounds", "divisor", "failed", "expected"),
    [
        ("1000", "count", set(), 100),
        ("1000", "count + 1", {"update"}, 70),
        ("1", "count", {"stopping"}, 75),
        ("1", "count + 1", {"update", "stopping"}, 45),
    ],
)
def test_a_design_that_shows_less_pays_the_same(check, rounds, divisor, failed, expected):
    result = check(LABELS_ONLY.replace("ROUNDS", rounds).replace("DIVISOR", divisor))
    assert having("not-judged", result) == {"limit", "reporting"}
    assert (having("failed", result), points(result)) == (failed, expected)
    assert all(mistake.place for mistake in result.mistakes)


def test_a_centre_that_is_not_handed_back_may_not_become_nan_either(check):
    source = LABELS_ONLY.replace("ROUNDS", "1000").replace("DIVISOR", "count")
    assert having("failed", check(source.replace("if (count > 0) ", ""))) == {"empty-cluster"}


@pytest.mark.parametrize(("loop", "step"), [(0, "assignment"), (1, "update")])
def test_a_loop_that_runs_one_point_too_far_costs_its_own_step(check, loop, step):
    end = list(re.finditer("< points.length", SOLUTION))[loop].start() + 1
    result = check(f"{SOLUTION[:end]}={SOLUTION[end:]}")
    assert having("failed", result) == {step}


def test_a_move_that_a_crash_cuts_short_earns_nothing(check):
    source = (ROOT / "tests/submissions/shapes/crash-halfway-through-a-move.java").read_text()
    assert having("failed", check(source)) == {"update"}

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris

from kmeans_ref.examples import load
from kmeans_ref.lloyd import assign, lloyd, predict
from kmeans_ref.manhattan import assign_manhattan, manhattan_distances
from kmeans_ref.reseeding import update_and_reseed

seeds = st.integers(0, 10**6)


def run(name, **options):
    example = load(name)
    return lloyd(example.points, example.start, **options)


def test_line_step_by_step():
    line = run("line", record=True)
    assert [step.centres.ravel().tolist() for step in line.history] == [[1, 6.4], [2, 9], [2, 9]]
    assert [step.inertia for step in line.history] == pytest.approx([53.2, 4, 4])
    assert (line.iterations, line.converged) == (3, True)


def test_the_limit_ends_a_run():
    line = run("line", max_iterations=2)
    assert (line.iterations, line.converged, line.history) == (2, False, ())


def test_rectangle_stays_in_its_local_minimum():
    assert run("rectangle").inertia == 16


def test_a_tie_goes_to_the_lowest_index():
    assert run("exact-tie").assignments.tolist() == [1, 0, 0, 0, 0]


def test_plant_growth():
    plants = run("plant-growth")
    assert (np.flatnonzero(plants.assignments == 0) + 1).tolist() == [1, 3, 4, 6, 10]
    assert plants.centres.tolist() == [[0.2, 1.0, 6.6], [0.2, 0.4, 9.0]]
    assert plants.iterations == 2


def test_iris():
    points, iris = load("iris").points, run("iris")
    assert np.array_equal(points, load_iris().data)
    assert iris.inertia == pytest.approx(78.85144, abs=1e-5)
    assert np.bincount(iris.assignments).tolist() == [50, 62, 38]
    assert lloyd(points, points[:3]).inertia == pytest.approx(78.85567, abs=1e-5)


def test_commuters_fall_into_three_equal_groups():
    assert np.bincount(run("commuters").assignments).tolist() == [10, 10, 10]


@pytest.mark.parametrize("shape", [(30, 1, 1), (200, 3, 5), (9000, 8, 16), (900, 2, 300)])
def test_equals_scikit_learn(shape):
    n, d, k = shape
    points = np.random.default_rng(1).normal(size=(n, d))
    theirs = KMeans(k, init=points[:k], tol=0).fit(points)
    ours = lloyd(points, points[:k], 300)
    assert np.array_equal(ours.assignments, theirs.labels_)
    assert ours.centres == pytest.approx(theirs.cluster_centers_)
    assert ours.inertia == pytest.approx(theirs.inertia_)


@given(seeds, st.sampled_from([0, 10**9, -(10**14)]), st.sampled_from([0, 10**8]))
def test_many_points_are_assigned_exactly_on_ties_and_far_out(seed, shift, gap):
    random = np.random.default_rng(seed)
    points = random.integers(0, 5, (5000, 3)) + shift + gap * random.integers(0, 2, (5000, 1))
    centres = points[:7]
    exact = np.square(points[:, None] - centres).sum(axis=2)  # in whole numbers
    chosen = exact.argmin(axis=1)
    near = exact.min(axis=1) < 2**53
    assert np.array_equal(assign(points * 1.0, centres * 1.0)[near], chosen[near])


@given(seeds)
def test_inertia_never_rises_and_order_and_shifts_change_nothing(seed):
    random = np.random.default_rng(seed)
    points, order = random.normal(size=(40, 2)), random.permutation(40)
    plain = lloyd(points, points[:4], record=True)
    assert (np.diff([step.inertia for step in plain.history]) <= 1e-12).all()
    assert np.array_equal(lloyd(points[order], points[:4]).assignments, plain.assignments[order])
    assert np.array_equal(lloyd(points + 1e8, points[:4] + 1e8).assignments, plain.assignments)


def test_memory_does_not_grow_with_points_times_centres():
    points = np.random.default_rng(0).normal(size=(20_000, 2))
    tracemalloc.start()
    lloyd(points, points[:500], 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * points.nbytes


def test_a_centre_for_every_point_and_duplicates():
    assert lloyd([3, 1, 2], [3, 1, 2]).inertia == 0
    assert lloyd([1, 1, 1, 5], [0]).centres.tolist() == [[2]]


def test_an_empty_cluster_stays_or_is_reseeded():
    points, start = [0, 1, 10], [0, 100, 200]
    assert lloyd(points, start).centres[1:].tolist() == [[100], [200]]
    assert lloyd(points, start, update=update_and_reseed).inertia == 0
    assert lloyd([1, 1], [0, 9], update=update_and_reseed).centres.tolist() == [[1], [9]]


@given(
    st.lists(st.sampled_from([0.1, 0.7, 1 / 3, 1e9 + 0.1]), min_size=5, max_size=20),
    st.integers(1, 5),
)
def test_reseeding_ends_and_fills_as_many_clusters_as_there_are_places(points, k):
    run = lloyd(points, np.arange(k), update=update_and_reseed)
    assert run.converged
    assert len(set(run.assignments)) == min(k, len(set(points)))


def test_manhattan_picks_another_centre():
    points, centres = np.zeros((1, 2)), np.array([[3.0, 3], [-5, 0]])
    assert manhattan_distances(points, centres).tolist() == [[6, 5]]
    assert (assign(points, centres)[0], assign_manhattan(points, centres)[0]) == (0, 1)


def test_predict():
    assert predict([0, 5.5, 6], [2, 9]).tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (([1, float("nan")], [1]), r"points\[1\]\[0\]"),
        (([[1, 2], [3]], [[1, 2]]), "points"),
        (([], [1]), "points"),
        (([1, 2], [1e200]), "start"),
        (([1, 2], [[1, 2]]), "start"),
        (([1, 2], [1, 2, 3]), "start"),
        (([1, 2], [1], 0), "max_iterations"),
    ],
)
def test_bad_arguments_are_named(arguments, named):
    with pytest.raises(ValueError, match=named):
        lloyd(*arguments)


def test_the_reference_needs_numpy_alone():
    code = """if True:
        import importlib, pkgutil, sys, kmeans_ref
        for module in pkgutil.iter_modules(kmeans_ref.__path__):
            importlib.import_module("kmeans_ref." + module.name)
        print({"scipy", "sklearn", "kmeans_kit"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from sklearn.metrics import adjusted_rand_score

from kmeans_ref.agglomerative import MOST_POINTS, agglomerate, cut, cut_at
from kmeans_ref.examples import load

linkages = st.sampled_from(["single", "average", "centroid"])


@given(st.integers(0, 10**6), st.integers(2, 40), linkages)
def test_equals_scipy(seed, count, linkage):
    points = np.random.default_rng(seed).normal(size=(count, 3))
    ours, theirs = agglomerate(points, linkage), hierarchy.linkage(points, linkage)
    assert np.allclose(ours, theirs)
    flat = hierarchy.fcluster(theirs, 1.2, "distance")
    assert adjusted_rand_score(cut_at(ours, 1.2), flat) == 1


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=14), linkages)
def test_each_merge_joins_a_nearest_pair_despite_ties(points, linkage):
    def distance(a, b):
        if linkage == "centroid":
            return np.linalg.norm(np.mean(a, axis=0) - np.mean(b, axis=0))
        pairs = np.linalg.norm(np.array(a)[:, None] - b, axis=2)
        return pairs.min() if linkage == "single" else pairs.mean()

    clusters = {i: [point] for i, point in enumerate(points)}
    for new, merge in enumerate(agglomerate(points, linkage), start=len(points)):
        least = min(distance(clusters[a], clusters[b]) for a in clusters for b in clusters if a < b)
        left, right = clusters.pop(merge.left), clusters.pop(merge.right)
        assert [merge.height, distance(left, right)] == pytest.approx([least, least], abs=1e-9)
        clusters[new] = left + right
    assert len(clusters) == 1


def test_cuts_of_the_line():
    merges = agglomerate(load("line").points, "single")
    assert cut(merges, 2).tolist() == cut_at(merges, 1).tolist() == [0, 0, 0, 1, 1, 1]
    assert cut(merges, 6).tolist() == [0, 1, 2, 3, 4, 5]
    assert cut(agglomerate([7]), 1).tolist() == [0]


def test_the_limit_is_stated():
    with pytest.raises(ValueError, match=f"limit is {MOST_POINTS}"):
        agglomerate(np.zeros(MOST_POINTS + 1))

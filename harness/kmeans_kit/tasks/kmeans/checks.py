"""The checks of the k-Means task, and what each builds on."""

from kmeans_kit.judge.task import OWN_FIXTURES

ASSIGNMENT, UPDATE, STOPPING = CORE = ("assignment", "update", "stopping")
EMPTY, TIES, LARGE, DIMENSIONS = EDGES = (
    "empty-cluster",
    "ties-and-duplicates",
    "large-values",
    "dimensions",
)
LIMIT, REPORTING, INTACT, FRESH = "limit", "reporting", "points-intact", "fresh-state"

WEIGHTS: dict[str, float] = {
    ASSIGNMENT: 4,
    UPDATE: 4,
    STOPPING: 3,
    DIMENSIONS: 1,
    LIMIT: 1,
    REPORTING: 1,
    EMPTY: 2,
    TIES: 1,
    LARGE: 1,
    INTACT: 1,
    FRESH: 1,
    OWN_FIXTURES: 2,
}

BUILDS_ON = {
    DIMENSIONS: ASSIGNMENT,
    LARGE: ASSIGNMENT,
    TIES: ASSIGNMENT,
    EMPTY: UPDATE,
    LIMIT: STOPPING,
    REPORTING: STOPPING,
}

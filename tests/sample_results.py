"""Results made by hand, for the tests of the reports. tests/report/conftest.py words them."""

from math import nan

from msgspec.structs import replace

from kmeans_kit.records import (
    Check,
    Comparison,
    Counterexample,
    Frame,
    Mistake,
    Replay,
    Result,
    Source,
    Step,
    needs_review,
)
from kmeans_kit.wording import text


def words(sentence):
    return text("sample.say", words=sentence)


SOURCE = Source("src/KMeans.java", "class KMeans {\r\n\tdouble mean = sum / count;\r\n}\r\n")
REPLAY = Replay(
    [[0], [1]], [[0], [100]], (Step([0, 0], [[0.5], [100]]),), (Step([0, 0], [[0.5], [nan]]),)
)
EXAMPLE = Counterexample(
    "sample",
    {"points": [[0.0], [1.0]], "start": [[0.0], [100.0]], "max_iterations": 100},
    words("iteration 1"),
    (
        Comparison(words("assignments"), [0, 0], [0, 0], False),
        Comparison(words("centres"), [[0.5], [100.0]], [[0.5], [nan]], True),
    ),
    "double[][] points = {{0}, {1}};\nnew KMeans(new double[][] {{0}, {100}}).fit(points, 100);",
    REPLAY,
)
MISTAKE = Mistake(
    "empty-cluster-nan",
    "sample",
    words("Empty cluster: a centre became NaN"),
    words("No point is nearest to the second centre, so its mean is 0/0.\nWhat should happen?"),
    Frame(SOURCE.path, 2, "update"),
    EXAMPLE,
    output="round 1\n",
)
SECOND = Mistake("ignores-limit", "sample", words("The limit is ignored"), words("Why?"))
CHECKS = (
    Check("update", "sample", "passed", 3),
    Check("empty-cluster", "sample", "failed"),
    Check("limit", "sample", "not-judged"),
)
FAILED = Result("failed", 0.75, CHECKS, (MISTAKE, SECOND), sources=(SOURCE,))
PASSED = Result("passed", 1, CHECKS[:1], replay=replace(REPLAY, actual=REPLAY.expected))
REVIEW = replace(needs_review(words("Nothing could be called.")), adapter_draft="class Adapter {}")
BLOCKED = Result(
    "failed",
    0,
    (
        Check("update", "sample", "failed", 3),
        Check("empty-cluster", "sample", "blocked", waits_for="update"),
        Check("limit", "sample", "failed"),
    ),
    (replace(MISTAKE, check="update", somewhere=True), replace(SECOND, check="limit")),
    sources=(SOURCE,),
)
NOT_RUN = Result(
    "failed",
    0,
    (Check("update", "sample", "blocked"),),
    (replace(SECOND, quote="cannot find symbol\n  symbol: variable n"),),
)


def failed_with(**changes):
    return replace(FAILED, mistakes=(replace(MISTAKE, **changes),))


def quoting(users):
    """A result with this text wherever a student can put some."""
    frame = Frame(users, 1, users)
    table = (Comparison(words("centres"), words(users), users, True),)
    example = replace(EXAMPLE, table=table)
    mistake = Mistake(
        "exception",
        "sample",
        words(users),
        words(users),
        frame,
        example,
        (frame, replace(frame, line=2)),
        users,
        quote=users,
    )
    return Result(
        "needs-review",
        None,
        CHECKS,
        (mistake, mistake),
        words(users),
        (words(users),),
        None,
        (Source(users, users),),
        users,
    )

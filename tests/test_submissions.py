"""Every example in tests/submissions gets the verdict that its first line states."""

import re

import pytest

from kmeans_kit.checking import check_submission
from kmeans_kit.exercise import Exercise
from kmeans_kit.intake import read_submission
from support import ROOT

EXAMPLES = [
    path
    for kind in ("right", "wrong", "shapes", "marks/*")
    for path in sorted(ROOT.glob(f"tests/submissions/{kind}/*"))
]
NEED_FRACTIONS = {
    *("integer-distance-squared", "integer-mean-int-sums-only", "tolerance-too-large"),
    *("tolerance-0.01", "at-most-three-clusters", "bundle-manhattan-sizes", "online-update"),
    *("bundle-xy-integer", "mean-one-percent-off"),
}
NEED_MANY_POINTS = {"fifty-rounds", "stop-below-one-percent", "stop-looks-at-x"}
WITHOUT_INPUT = {"not-attempted", "unfinished", "compile-error", "missing-method"}


def example(name):
    return read_submission(ROOT / "tests/submissions" / name)


def expectation(submission):
    text = "\n".join(source.text for source in submission.sources)
    verdict, ids = re.search(r"// expect: (\S+) *(.*)", text).groups()
    return verdict, re.findall(r"[\w-]+", ids)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_example(path, worker):
    submission = read_submission(path)
    result = check_submission(submission, Exercise(), worker)

    assert (result.verdict, [mistake.id for mistake in result.mistakes]) == expectation(submission)
    assert (result.score == 1) == (result.verdict == "passed")
    marked = [
        number
        for number, line in enumerate(submission.sources[0].text.splitlines(), 1)
        if "// here" in line
    ]
    if marked:
        assert result.mistakes[0].place.line in marked
    for mistake in result.mistakes:
        by_hand = path.parent.name == "wrong" and path.stem not in NEED_MANY_POINTS
        if by_hand and mistake.id not in WITHOUT_INPUT:
            inputs = mistake.counterexample.inputs
            assert 1 <= len(inputs["points"]) <= 6
            whole = all(isinstance(value, int) for point in inputs["points"] for value in point)
            assert whole or path.stem in NEED_FRACTIONS

import pytest

from kmeans_kit.calls import Call
from kmeans_kit.records import Source

ADAPTER = """
public class Adapter extends kmeanskit.Glue {
    public Object go() { return call(type("Code"), "go"); }
}"""
IMPORTS = "".join(
    f"import java.{name}.*; "
    for name in ["io", "net", "nio.file", "util", "util.concurrent", "util.stream"]
)


class Snippets:
    """Runs statements as the body of `Code.go`. The first of them is on line 1."""

    def __init__(self, worker):
        self.worker = worker

    def load(self, body, members=""):
        head = f"{IMPORTS} public class Code {{ static Object go() throws Throwable {{"
        self.worker.outline([Source("Code.java", f"{head} {body} }}\n{members} }}")])
        assert self.worker.compile(["Code.java"]) is None

    def call(self, budget=200_000, **options):
        return self.worker.run(ADAPTER, [Call("go", {}, budget, **options)])[0]

    def run(self, body, members="", **options):
        self.load(body, members)
        return self.call(**options)

    def value(self, body, members="", **options):
        outcome = self.run(body, members, **options)
        assert outcome.failure is None
        return outcome.value


@pytest.fixture
def java(worker):
    return Snippets(worker)


@pytest.fixture
def snippets():
    """For tests with a worker of their own."""
    return Snippets

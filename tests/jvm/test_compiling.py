import pytest

from kmeans_kit.calls import Call
from kmeans_kit.java_code import Variable
from kmeans_kit.jvm import Worker, WorkerLost
from kmeans_kit.records import Frame, Source

SCHOOL = """package school.ai;
import java.util.*;
public class KMeans extends Base {
    private static java.util.List<List<Double> > rows;
    double centres[][];
    record Point(double x, double y) {}
    KMeans(int... sizes) {}
    @Override
    private static Map<Integer, double[]> fit(final double[] points[]) {
        start();
        while (true) rows.forEach(this::step);
    }
}"""


def test_outline(worker):
    (outline,) = worker.outline([Source("src/Lösung 1.java", SCHOOL)])
    assert (outline.path, outline.package) == ("src/Lösung 1.java", "school.ai")
    assert (outline.imports, outline.syntax_error) == (("java.util.*",), None)
    assert {"Base", "rows", "forEach"} <= outline.names
    kmeans, point = outline.classes
    assert (kmeans.name, kmeans.parent, kmeans.line) == ("school.ai.KMeans", "Base", 3)
    assert kmeans.fields == (
        Variable("rows", "List<List<Double>>", static=True, private=True),
        Variable("centres", "double[][]"),
    )
    constructor, fit = kmeans.methods
    assert (constructor.name, constructor.parameters) == ("<init>", (Variable("sizes", "int[]"),))
    assert (fit.returns, fit.static, fit.private, fit.line) == (
        "Map<Integer,double[]>",
        True,
        True,
        9,
    )
    assert fit.parameters == (Variable("points", "double[][]"),)
    assert (fit.calls, fit.repeats) == ({"start", "forEach", "step"}, {"forEach", "step"})
    assert (point.name, point.simple_name) == ("school.ai.KMeans$Point", "Point")
    assert [each.name for each in point.methods[0].parameters] == ["x", "y"]


def test_every_broken_file_has_an_outline(worker):
    texts = [SCHOOL[:end] for end in range(len(SCHOOL))] + [SCHOOL[start:] for start in range(99)]
    texts += ["\0\ufffd%PDF", "module m {}", "record R(int) { R { } }", "void main() { for (;;) }"]
    sources = [Source(f"{number}.java", text) for number, text in enumerate(texts)]
    outlines = worker.outline(sources)
    assert [outline.path for outline in outlines] == [source.path for source in sources]
    almost_whole = outlines[len(SCHOOL) - 1]
    assert almost_whole.syntax_error.code == "compiler.err.premature.eof"
    assert almost_whole.classes[0].simple_name == "KMeans"


def test_only_the_chosen_files_are_compiled(worker):
    adapter = (
        'public class Adapter extends kmeanskit.Glue { Object n() { return get(type("A"), "n"); } }'
    )
    worker.outline(
        [
            Source("old/A.java", "public class A { static int n = 1; }"),
            Source("A (2).java", "public class A { static int n = 2; }"),
            Source("Broken.java", "class Broken {\nfor (;;) }"),
            Source("Typo.java", "class Typo { void f() { for (;;)\nint1 = 2; } }"),
        ]
    )
    for path, expected in [("old/A.java", 1), ("A (2).java", 2)]:
        assert worker.compile([path]) is None
        assert worker.run(adapter, [Call("n", {}, 100)])[0].value == expected
    assert worker.compile(["old/A.java", "Broken.java"]).place == Frame("Broken.java", 2)
    error = worker.compile(["Typo.java"])
    assert (error.code, error.place.line) == ("compiler.err.cant.resolve.location", 2)
    assert "int1" in error.message


@pytest.mark.parametrize("name", ["Earlier", "kmeanskit.Glue", "org.jpype.JPypeContext"])
def test_code_sees_neither_earlier_submissions_nor_the_kit(worker, name):
    worker.outline([Source("Earlier.java", "public class Earlier {}")])
    assert worker.compile(["Earlier.java"]) is None
    worker.outline([Source("A.java", f"class A {{ {name} field; }}")])
    assert worker.compile(["A.java"]) is not None


def test_a_class_cannot_stand_in_for_the_counter(worker):
    worker.outline([Source("Meter.java", "package kmeanskit; class Meter {}")])
    with pytest.raises(WorkerLost, match="reserved"):
        worker.compile(["Meter.java"])


def test_source_that_breaks_the_parser_spoils_only_its_submission(worker):
    deep = Source("Deep.java", "class Deep { int n = " + "~" * 900_000 + "1; }")
    with pytest.raises(WorkerLost, match="StackOverflowError"):
        worker.outline([deep])
    assert worker.outline([Source("A.java", "class A {}")])[0].syntax_error is None


@pytest.mark.parametrize(
    "text",
    [
        "import java.awt.*; class A { Color c; }",
        "import static java.awt.Color.RED; class A { }",
        "class A { Object level = java.util.logging.Level.INFO; }",
        "class A extends javax.swing.JPanel { }",
    ],
)
def test_all_of_the_jdk_is_seen(worker, text):
    worker.outline([Source("A.java", text)])
    assert worker.compile(["A.java"]) is None
    assert worker.errors([Source("A.java", text)]) == []


def test_workers_that_share_a_compiler_keep_their_own_code(worker, snippets):
    with Worker(compiler=worker) as one, Worker(compiler=worker) as other:
        one.outline([Source("A.java", "class A { int n = 0.5; }")])
        other.outline([Source("A.java", "class A {}")])
        assert one.compile(["A.java"]).code == "compiler.err.prob.found.req"
        assert other.compile(["A.java"]) is None
        first, second = snippets(one), snippets(other)
        first.load("return 1;")
        second.load("return 2;")
        assert (first.call().value, second.call().value) == (1, 2)


def test_a_shared_compiler_that_breaks_is_replaced(worker, snippets):
    deep = Source("Deep.java", "class Deep { int n = " + "~" * 900_000 + "1; }")
    with Worker(compiler=worker) as one:
        with pytest.raises(WorkerLost):
            one.outline([deep])
        assert snippets(one).value("return 1;") == 1

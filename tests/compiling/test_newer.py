"""Java that is newer than the JDK needs review. On a JDK that has it, it simply passes."""

import pytest

from kmeans_kit.jvm.jdk import OLDEST
from support import ROOT

RIGHT = (ROOT / "java_student/solution/KMeans.java").read_text("utf-8")
TYPES = """
record Pair(int a, int b) {}
enum Kind { ONE }
class Path extends ArrayList<Integer> { int end() { return get(0); } }
class Own { int getFirst() { return 0; } }
"""
NEWER = [
    (19, "double turn = Math.TAU;"),
    (19, "Thread.sleep(java.time.Duration.ZERO);"),
    (21, "list.getLast();"),
    (21, "new Path().isEmpty(); new Path().reversed();"),
    (21, "List.of(list).stream().map(List::getFirst);"),
    (21, "Math.clamp(1.0, 0.0, 2.0);"),
    (21, '"abc".indexOf("b", 0, 2);'),
    (21, "SequencedCollection<Integer> ordered = list;"),
    (21, "if (any instanceof Pair(int a, var b)) any = a;"),
    (21, "switch (any) { case Integer i when i > 0 -> any = i; default -> { } }"),
    (21, 'switch ("a") { case null -> { } default -> { } }'),
    (21, "switch (Kind.ONE) { case Kind.ONE -> { } }"),
    (22, "for (int _ : list) any = 1;"),
    (22, "list.forEach(_ -> { });"),
    (22, "try { any = 1; } catch (RuntimeException _) { }"),
    (24, "list.stream().gather(java.util.stream.Gatherers.windowFixed(2));"),
    (25, "IO.println(any);"),
    (25, "class Early extends Own { Early() { int one = 1; super(); } }"),
]
WRONG = [
    "list.getLats();",
    "list.getLast(1);",
    "new Own().getLast();",
    "new int[1].getLast();",
    "new HashSet<Integer>().getFirst();",
    'new LinkedList<Integer>().addFirst("one");',
    "Math.clamp(1);",
    'Thread.sleep("long");',
    "IO.readInt();",
    "int blank = _;",
    "switch (Kind.ONE) { case OEN -> { } }",
]


def using(statement):
    start = "List<Integer> list = new ArrayList<>(List.of(1)); Object any = 1;"
    method = f"void aside() throws Exception {{ {start}\n{statement} }}\npublic int getIterations"
    return "import java.util.*;" + RIGHT.replace("public int getIterations", method) + TYPES


def assert_needs(result, version, running):
    if running >= version:
        assert result.verdict == "passed"
    else:
        assert (result.verdict, result.mistakes) == ("needs-review", ())
        assert f"needs Java {version}," in result.review_reason.say("en")


@pytest.mark.parametrize(("version", "statement"), NEWER)
def test_newer_java_is_no_mistake(check, worker, version, statement):
    assert_needs(check(using(statement)), version, worker.java_version)


@pytest.mark.parametrize(
    ("version", "files"),
    [
        (25, {"KMeans.java": RIGHT.replace("import java.util.Arrays", "import module java.base")}),
        (21, {"KMeans.java": "import static java.lang.Math.*;" + using("clamp(1L, 0, 2);")}),
        (21, {"KMeans.java": "import static java.lang.Math.clamp;" + RIGHT}),
        (OLDEST, {"KMeans.java": RIGHT, "Main.java": "void main() { IO.println(1); }"}),
        (OLDEST, {"KMeans.java": using("} void main() {")}),
    ],
    ids=["module", "static-all", "static-one", "unused-file", "instance-main"],
)
def test_newer_files(check, worker, version, files):
    assert_needs(check(files), version, worker.java_version)


def test_a_compact_source_file(check, worker):
    text = RIGHT.replace("public class", "static class") + "void main() { IO.println(1); }"
    assert_needs(check({"Demo.java": text}), 25, worker.java_version)


@pytest.mark.parametrize("statement", WRONG)
def test_what_no_java_has_is_a_compile_error(check, statement):
    result = check(using(statement))
    assert (result.verdict, result.mistakes[0].id) == ("failed", "compile-error")

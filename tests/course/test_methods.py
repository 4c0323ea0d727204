from hypothesis import given
from hypothesis import strategies as st

from kmeans_kit.course.methods import MemberName, filled, methods, unchanged
from kmeans_kit.records import Source

SKELETON = """class A {
    int f(Map<String, Integer> m) {
        for (int i = 0; ; i++ {
        }
    }
    void f() { }
    class B { void g(int a, int b) { marker(); } }
}"""
SOLUTION = """import java.util.List;
class A {
    int count;
    int f(Map<String, Integer> m) {
        count += 1; // to the end of the line
        return help("// kept");
    }
    int help(String s) { return 1; }
    void f() { }
}"""


def program(text):
    return [Source("A.java", text)]


def test_methods_are_told_apart_by_class_name_and_number_of_parameters():
    assert list(methods(program(SKELETON))) == [("A", "f", 1), ("A", "f", 0), ("B", "g", 2)]


@given(st.sampled_from(["  ", "\n\t", " /* } */ ", " // {\n"]))
def test_comments_and_layout_change_no_method(filler):
    before, after = methods(program(SKELETON)), methods(program(SKELETON.replace(" ", filler)))
    assert unchanged(before, after) == before.keys()


def test_a_filled_gap_brings_its_helpers_and_moves_no_line():
    [source] = filled(program(SKELETON), [MemberName("A", "f", 1)], program(SOLUTION))
    lines = source.text.splitlines()
    assert lines[0].startswith("import java.util.List;")
    assert all(part in lines[1] for part in ('help("// kept")', "int count;", "int help("))
    assert "end of the line" not in source.text
    assert lines[5:] == SKELETON.splitlines()[5:]

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from kmeans_kit.calls import Call
from kmeans_kit.records import Source
from kmeans_kit.wording import KitError

STUDENT = """package school;
class Base { protected int inherited = 3; int twice(int n) { return 2 * n; } }
public class Model extends Base {
    private static double scale = 1;
    private Model() {}
    private static String pick(int n) { return "int"; }
    private static String pick(double n) { return "double"; }
    private static String pick(Object n) { return "object"; }
    static void swap(double[][] rows) {
        double[] first = rows[0]; rows[0] = rows[1]; rows[1] = first; }
    static void refuse() { throw new IllegalStateException("no"); }
    record Point(double x) {}
}"""


def adapter(methods):
    return f"public class Adapter extends kmeanskit.Glue {{\n{methods} }}"


@pytest.fixture
def run(worker):
    worker.outline([Source("Model.java", STUDENT)])
    assert worker.compile(["Model.java"]) is None

    def run(body, parameters="", **inputs):
        source = adapter(f"public Object go({parameters}) {{ {body} }}")
        return worker.run(source, [Call("go", inputs, 10_000)])[0]

    return run


def test_glue_reaches_members_by_name(run):
    body = """Object model = make("Model"); set(type("school.Model"), "scale", 2);
        return result("overloads", list(new Object[] {
                call(model, "pick", 1), call(model, "pick", 1L), call(model, "pick", "")}),
            "inherited", call(type("Model"), "twice", get(model, "inherited")),
            "scale", get(model, "scale"), "has", has(model, "absent"), "none", null,
            "x", call(make("school.Model$Point", 4), "x"),
            "size", call(java.util.List.of(1), "size"));"""
    assert run(body).value == {
        "overloads": ["int", "double", "object"],
        "inherited": 6,
        "scale": 2,
        "has": False,
        "none": None,
        "x": 4,
        "size": 1,
    }


@pytest.mark.parametrize(
    ("body", "id", "message"),
    [
        ('return make("Absent");', "adapter-error", "no class Absent"),
        ('return make("Model", 1);', "adapter-error", "no constructor Model(Integer)"),
        ('return call(make("Model"), "twice");', "adapter-error", "no method Model.twice()"),
        ('return get(type("Model"), "inherited");', "adapter-error", "no field Model.inherited"),
        ('return "".charAt(1);', "adapter-error", "StringIndexOutOfBoundsException"),
        ('return call(type("Model"), "refuse");', "exception", "no"),
    ],
)
def test_failures_tell_adapter_from_student(run, body, id, message):
    failure = run(body).failure
    assert failure.id == id
    assert failure.message.startswith(message)


def test_inputs_go_by_name(run):
    outcome = run(
        "return new Object[] {n, big, x, flag, labels};",
        "int n, long big, double x, boolean flag, int[] labels",
        labels=np.array([1, 0]), flag=True, x=0.5, big=2**62 + 1, n=-3, unused=1,
    )  # fmt: skip
    assert outcome.value == [-3, 2**62 + 1, 0.5, True, [1, 0]]
    assert run("return 0;", "int unknown", n=1).failure.id == "adapter-error"


def test_writes_to_inputs_are_seen(run):
    rows = np.array([[1.0], [math.nan]])
    outcome = run(
        'return call(type("Model"), "swap", a);', "double[][] a, double[][] b", a=rows, b=rows
    )
    assert outcome.changed == ("a",)


def test_arrays_come_back_unchanged(run):
    @given(arrays(float, array_shapes(min_dims=2, max_dims=2)))
    def check(rows):
        outcome = run("return rows;", "double[][] rows", rows=rows.T)
        np.testing.assert_array_equal(outcome.value, rows.T)
        assert outcome.changed == ()

    check()


def test_adapter_draws_on_the_seed(run):
    first, again = (run("return new java.util.Random().nextLong();") for _ in range(2))
    assert isinstance(first.value, int) and first == again


def test_odd_results_do_no_harm(java):
    assert java.value("return new Object[] {new Object(), new int[1 << 22], 1f};") == [
        "Object",
        "int[]",
        1,
    ]
    assert java.value("Object[] a = {0}; a[0] = a; return a;") == [[[[[[[["Object[]"]]]]]]]]
    assert java.value("Object[] a = new Object[999]; Arrays.fill(a, a); return a;") == "Object[]"
    assert java.value("return Collections.nCopies(1 << 30, 0);") == "CopiesList"


def test_parameters(worker):
    source = adapter("public void fit(double[][] points, int k) {}")
    assert worker.parameters(source, "fit") == ("points", "k")
    assert worker.parameters(source, "absent") is None


def test_broken_adapter_is_named_with_its_line(worker):
    with pytest.raises(KitError, match=r"line 2: cannot find symbol.*typo"):
        worker.parameters(adapter("Object go() { return typo; }"), "go")
    with pytest.raises(KitError, match=r"extends kmeanskit\.Glue"):
        worker.parameters("public class Adapter {}", "go")

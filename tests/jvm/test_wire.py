"""Whatever Python packs arrives in Java as it was."""

from hypothesis import example, given
from hypothesis import strategies as st

from kmeans_kit.calls import Call, Launch

ADAPTER = """
public class Adapter extends kmeanskit.Glue {
    public Object echo(long whole, double[][] rows) throws Exception {
        return result("whole", whole, "rows", rows, "input", System.in.read(new byte[99_999]));
    }
}"""
ROWS = st.lists(st.lists(st.floats(allow_nan=False), min_size=3, max_size=3), min_size=1)


@given(st.integers(-(2**63), 2**63 - 1), ROWS, st.integers(1, 70_000))
@example(2**16, [[0.5] * 3] * 3000, 70_000)
def test_numbers_arrays_and_text_of_any_size(worker, whole, rows, length):
    worker.outline([])
    worker.compile([])
    call = Call("echo", {"whole": whole, "rows": rows}, 1000, launch=Launch(input="x" * length))
    [outcome] = worker.run(ADAPTER, [call])
    assert outcome.value == {"whole": whole, "rows": rows, "input": length}

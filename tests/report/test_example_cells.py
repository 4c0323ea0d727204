from hypothesis import given
from hypothesis import strategies as st

from kmeans_kit.records import Comparison, Counterexample
from kmeans_kit.report.example_cells import input_rows, table_row
from sample_results import words


def row(expected, actual):
    return table_row(Comparison(words("label"), expected, actual, True), "en")


@given(st.floats(allow_nan=False), st.floats(1e-16, 1e-3), st.integers(0, 40), st.integers(0, 20))
def test_numbers_that_differ_never_print_alike(value, change, index, axis):
    expected = [[value] * 21 for _ in range(41)]
    actual = [list(point) for point in expected]
    actual[index][axis] = value * (1 - change)
    shown = row(expected, actual)
    assert (shown.expected != shown.actual) == (expected != actual)


def test_float_noise_beside_a_real_difference_adds_no_digits():
    assert row([0.1, 2], [0.10000000149, 3]).actual == ["0.1", "3"]


def test_a_long_list_is_cut_around_its_first_difference():
    shown = row([0] * 150, [0] * 37 + [1] * 113)
    assert shown.label == "label (37 to 48 of 150)"
    assert shown.actual == ["...", "0", *["1"] * 11, "..."]


def test_every_kind_of_value():
    assert row(words("any"), None)[1:3] == (["any"], ["null"])
    assert row(True, [])[1:3] == (["true"], ["()"])
    assert row([[1, 2], None], [[[1, 0], [0, 1]]])[1:3] == (
        ["(1, 2)", "null"],
        ["((1, 0), (0, 1))"],
    )


def test_close_inputs_stay_apart():
    example = Counterexample("sample", {"points": [[1], [1.00000001]]})
    assert input_rows(example, "en") == [("points", ["1", "1.00000001"])]

import math
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmeans_kit.report.harmless import one_line, printable
from kmeans_kit.report.numbers import amount, number


@pytest.mark.parametrize(
    ("users", "shown"),
    [
        ("Größe\tπ\r\nzwei\rdrei", "Größe\tπ\nzwei\ndrei"),
        ("\x1b[31mred\x1b[0m", "red"),
        ("\x1b[2J\x1b]0;title\x07", r"\u001b[2J\u001b]0;title\u0007"),
        ("a\u202eb\x9b\ud800", r"a\u202eb\u009b\ud800"),
        ("  ::error::x\nMath::max ##[group]", "  : :error::x\nMath::max ## [group]"),
    ],
)
def test_printable(users, shown):
    assert printable(users) == shown


@given(st.text(st.sampled_from(":#[ \n\x1b\u2028m") | st.characters()))
def test_printable_text_holds_no_command_and_stays_as_it_is(users):
    shown = printable(users)
    assert not any(unicodedata.category(each) in ("Cc", "Cs") for each in set(shown) - set("\n\t"))
    assert not any(line.lstrip().startswith("::") or "##[" in line for line in shown.splitlines())
    assert printable(shown) == shown
    assert len(one_line(users).splitlines()) <= 1


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (100.0, "100"),
        (-0.0, "0"),
        (1 / 3, "0.333333"),
        (2.5e12, "2.5e12"),
        (-1e6, "-1e6"),
        (1_000_000_001, "1000000001"),
        (1e9 + 0.5, "1000000000.5"),
        (1.5e-7, "1.5e-7"),
        (1e100, "1e100"),
        (math.nan, "NaN"),
        (-math.inf, "-Infinity"),
    ],
)
def test_number(value, shown):
    assert number(value) == shown


@given(st.floats(allow_nan=False))
def test_a_number_reads_back(value):
    assert float(number(value, 17)) == value


def test_amounts_follow_the_language():
    assert [amount(13.5, "en"), amount(13.5, "de"), amount(100, "de")] == ["13.5", "13,5", "100"]

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmeans_kit.intake.decoding import decode
from kmeans_kit.intake.java_text import tokens, top_level_types

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text", ["Müller", "class A{}", "class A { int größe; } // „5 €“", "1;2,5;schön\r\n", ""]
)
def test_every_common_encoding_is_read(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text
    assert decode("−3;4".encode()) == "−3;4"


@given(st.binary())
def test_any_bytes_give_text_that_can_be_written(data):
    assert decode(data).encode().decode() == decode(data)


def test_comments_are_no_tokens_but_strings_are():
    source = 'a /* b */ = "// c \\" d" // e\n+ \'"\';'
    assert tokens(source) == ["a", "=", '"// c \\" d"', "+", "'\"'", ";"]


def test_only_outermost_types_are_top_level():
    source = '/* class X */ class A { class B {} String s = "}"; } record C(int x) {} enum D {}'
    assert top_level_types(source) == {"A", "C", "D"}

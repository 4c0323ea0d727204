import re

import pytest

from kmeans_kit.grading.copies import copied_file
from kmeans_kit.records import Source
from kmeans_kit.starter import handout_files
from support import ROOT

MODEL = handout_files("kmeans", True, "de")["KMeans.java"]


def is_copy(source):
    return copied_file([Source("A.java", source)], ("kmeans",)) == "A.java"


@pytest.mark.parametrize(
    "source",
    [
        MODEL,
        f"/* my own work */ package school.ml;\nimport java.util.*;\n{MODEL}",
        "".join(re.sub("//.*", "", MODEL).splitlines()).replace(" = ", "="),
        re.sub(r"\b(c|sum|smallest|centres|distance)\b", r"my_\1", MODEL),
        re.sub(r"(?s)int\[\] assign\(.*?return", lambda m: m[0].replace("centres", "z"), MODEL),
    ],
    ids=["plain", "package", "layout", "renamed", "renamed-in-one-method"],
)
def test_a_copy_is_spotted(source):
    assert is_copy(source)


def test_another_variable_in_one_place_is_no_copy():
    assert not is_copy(MODEL.replace("nearest[p] = c", "nearest[c] = p"))


def test_own_work_and_the_starter_are_no_copies():
    own = [file.read_text("utf-8") for file in (ROOT / "tests/submissions").rglob("*.java")]
    assert own
    assert not any(map(is_copy, [*own, *handout_files("kmeans", False, "en").values()]))

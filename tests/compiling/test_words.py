"""Java's English messages are quotations. Titles and explanations are the kit's own."""

import pytest

from kmeans_kit.calls import Failure
from kmeans_kit.judge.failures import compile_mistake, failure_mistake
from kmeans_kit.records import Source
from kmeans_kit.wording import catalogue


@pytest.mark.parametrize(
    ("statement", "title"),
    [
        ("return summe;", "`summe` ist unbekannt"),
        ("return a.size();", "`size` ist unbekannt"),
        ("Punkt p; return 0;", "`Punkt` ist unbekannt"),
        ("List<Double> all; return 0;", "`List` ist nicht importiert"),
        ("return 0", "`;` fehlt"),
        ("return 0.5;", "`double` steht, wo `int` gebraucht wird"),
        ("return a;", "`double[]` steht, wo `int` gebraucht wird"),
        ("", "ein `return` fehlt"),
        ("int n; return n;", "`n` hat vielleicht noch keinen Wert"),
        ("int a; return 0;", "`a` ist doppelt deklariert"),
        ("return field;", "eine statische Methode benutzt `field`"),
        ("return f(1);", "die Argumente passen nicht zu `f`"),
        ("return Math.abs(a);", "die Argumente passen nicht zu `abs`"),
        ("return a - 1;", "`-` passt nicht zu diesen Typen"),
        ("system.out.println(); return 0;", "es gibt kein Paket `system`"),
        ("Thread.sleep(1); return 0;", "`InterruptedException` wird nicht behandelt"),
        ("return a[0][0];", "das ist kein Array"),
        ("return a[0].length;", "eine Zahl hat keine Attribute oder Methoden"),
        ("break;", "der Compiler hält in dieser Zeile an"),
    ],
)
def test_a_compile_error_has_a_german_title(worker, statement, title):
    source = Source(
        "A.java", f"class A {{ int field; static int f(double[] a) {{ {statement} }} }}"
    )
    [outline] = worker.outline([source])
    error = outline.syntax_error or worker.errors([source])[0]
    mistake = compile_mistake("kmeans", error)
    assert mistake.title.say("de") == f"Lässt sich nicht übersetzen: {title}"
    assert mistake.quote.split() == error.message.split()


def test_an_exception_has_a_german_title():
    message = "Index 7 out of bounds for length 3"
    failure = Failure("exception", "ArrayIndexOutOfBoundsException", message)
    mistake = failure_mistake("kmeans", failure, None, "")
    assert mistake.title.say("de").startswith("Ein Index liegt außerhalb")
    assert message in mistake.quote
    assert message not in mistake.explanation.say("de")


def test_every_hint_has_a_title():
    keys = {key for key in catalogue("judge") if key.startswith(("javac", "thrown"))}
    hints = {key for key in keys if not key.endswith("-title")}
    assert keys == hints | {f"{key}-title" for key in hints}

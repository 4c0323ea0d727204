"""Makes a class of different submissions from the examples in tests/submissions."""

import random
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "tests/submissions"
RUNAWAYS = ("endless-loop", "stack-overflow", "out-of-memory")
# The peers have no guard, so code that reaches for files, sockets or processes stays out.
UNGUARDED = "forbidden-call"
RIGHT = sorted((EXAMPLES / "right").glob("*.java"))
WRONG = sorted(each for each in (EXAMPLES / "wrong").glob("*.java") if UNGUARDED not in each.name)
RUNNING_AWAY = [each for each in WRONG if each.name.startswith(RUNAWAYS)]
ORDINARY = [each for each in WRONG if each not in RUNNING_AWAY]


def variation(example: Path, chance: random.Random) -> str:
    """The same behaviour from other source and other bytecode."""
    tag = f"{chance.getrandbits(40):x}"
    source = re.sub(r"^package .*;", "", example.read_text("utf-8"), flags=re.MULTILINE)
    source = source.replace("getCenters", "getCentres")
    source = re.sub(r"\b(points|centres|labels)\b", rf"\1_{tag}", source)
    return re.sub(r"(class KMeans\b[^{]*\{)", rf"\1 int own{tag}() {{ return 1; }}", source)


def write_class(folder: Path, size: int, chance: random.Random) -> list[Path]:
    """Two thirds right; a third wrong, among which one in ten runs away."""
    students = []
    for number in range(size):
        pool = RIGHT if number % 3 else ORDINARY if number % 30 else RUNNING_AWAY
        students.append(folder / f"student-{number:04}")
        students[-1].mkdir(parents=True)
        (students[-1] / "KMeans.java").write_text(variation(chance.choice(pool), chance), "utf-8")
    return students

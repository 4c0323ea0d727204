"""Likely arguments and typed answers. They are only tried: the run shows which ones fit.

What a value is for is read from the question that was printed, or from its variable's name.
"""

import random
import re
from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import NamedTuple

from kmeans_kit.calls import END_OF_INPUT, Failure

MOST_ARGUMENTS, MOST_ARGUMENT_LISTS = 12, 8
REPEATS = 3  # how often a question gets the same answer, before the program is stopped


class Response(NamedTuple):
    word: str
    is_guess: bool = False  # its meaning is not known, so it may change what the algorithm does

    def with_k(self, k: int) -> str:
        return str(k) if self.word == K.word else self.word

    def typed(self, k: int, draw: random.Random) -> str:
        """All that one question gets, however often it is asked."""
        if self.word == NUMBERS.word:
            return "".join(f"{draw.randrange(1, 60)}\n" for _ in range(400))
        if self.word in ROWS:
            separator = self.word[1]
            rows = (
                f"{draw.randrange(1, 100)}{separator}{draw.randrange(1, 100)}\n" for _ in range(60)
            )
            return "".join(rows) + END_OF_INPUT
        if self.word == IN_TURN.word:
            return "1\n2\n3\n4\n5\n"
        return f"{self.with_k(k)}\n" * (REPEATS if self.word else 100)


K, LIMIT, TOLERANCE, COUNT = Response("{k}"), Response("100"), Response("0.000001"), Response("30")
ONE, TWO, ENTER = Response("1"), Response("2"), Response("")
NUMBERS, IN_TURN = Response("x, y, …"), Response("1, 2, …", is_guess=True)
ROWS = ("x y …", "x,y …")
POINTS = (NUMBERS, *map(Response, ROWS))
FILE = Response("data.txt")
YES_OR_NO = tuple(Response(word, is_guess=True) for word in ("n", "y", "no", "yes"))
NUMERIC = (K, LIMIT, TOLERANCE, COUNT, ONE, TWO, NUMBERS)

# The first that fits counts. Names are searched as words: `maxIter` as "max iter".
MEANINGS = {
    r"\b[yj](es|a)? ?/ ?n": YES_OR_NO,
    r"(press|hit) (enter|return|any)": (ENTER,),
    r"thresh|toleran|\btol\b|\beps|conver|schwell": (TOLERANCE,),
    r"itera|\biters?\b|rounds|runden|epoch": (LIMIT,),
    r"\b(runs|restarts|trials|seed|min|minimum)\b": (ONE,),
    r"dimens|\bdims?\b|attribut|features|column|\bcols\b|spalten": (TWO,),
    r"(number|no\.?|num|many|anzahl|count|size)\b.*(points|punkte|elements|rows|instances|samples"
    r"|items|records|objects|values|data\b)": (COUNT,),
    r"\bfile|path|datei|pfad|fichier|archivo|arquivo|dataset|csv|image": (FILE,),
    r"coordin|koordin|\b[xy]\d?\b|points\b|elements\b|values\b|initial": POINTS,
    r"\bk\b(?!.?means)|cluster|centroids|cent(er|re)s|groups|grupos|colou?rs": (K,),
}
UNKNOWN_WHOLE = tuple(each._replace(is_guess=True) for each in (K, COUNT, ONE, TWO, LIMIT))
UNKNOWN_FRACTION = (TOLERANCE._replace(is_guess=True),)
WHOLE = re.compile(r"[nN]ext(Int|Long|Short)|parse(Int|Long|Short)|Integer\s*(\.valueOf)?\s*\(")
FRACTION = re.compile(r"[nN]ext(Double|Float)|\b(Double|Float)\s*(\.\w+)?\s*\(")
READING = re.compile(r"\.(?:next|read)\w*\(")
STRING = re.compile(r'"[^"]*"')
WANTED = re.compile(r"(?i)k.?means?\b|lloyd|eu[ck]lid")
NUMBER_FIRST = re.compile(
    r"(?:^|\s)[\[(]?(?P<number>\d)\s*(?:[-.:)\]=>]+|for|to)(?P<words>[^\d\n]+)"
)
NUMBER_LAST = re.compile(r"(?P<words>[^()\n]+)\((?P<number>\d)\)")


def likely_answers(
    question: Failure, sources: Mapping[str, str], before: Response | None
) -> list[Response]:
    """For a question at which a program was stopped. `before` is what the last one got."""
    if menu := _menu(question.message):
        return menu
    # From the line that reads, and from the line that called that method.
    stretches = [sources[each.file].split("\n")[each.line - 1 :] for each in question.frames[:2]]
    lines = stretches[0] if stretches else []
    is_text = re.search(r"(Line|readln|Dialog|ext)@", question.what) is not None
    printed = question.message.strip().split("\n")
    meanings = [_meant(printed[-1]), POINTS if before == NUMBERS else ()]
    for line in (each[0] for each in stretches if each):
        if len(READING.findall(line)) < 2:  # else it is not known which of them this is
            meanings += [_meant(line.partition("=")[0]), _meant(" ".join(STRING.findall(line)))]
    meanings.append(_meant(" ".join(printed[-2:])))
    meant = next((each for each in meanings if each and (is_text or each[0] in NUMERIC)), ())
    if is_text:  # it is often parsed just after it was read
        unknown = _unknown(" ".join(lines[:3])) or (FILE, *UNKNOWN_WHOLE[:3])
        answers = [*_choices(lines[:15]), *meant, *unknown, *POINTS, *YES_OR_NO[:2], ENTER]
    else:
        answers = [*(each for each in meant if each in NUMERIC), *_unknown(question.what), NUMBERS]
    by_word: dict[str, Response] = {}
    for each in answers:
        by_word.setdefault(each.word, each)
    return list(by_word.values())


def _menu(printed: str) -> list[Response]:
    """As in `1. k-Means  2. DBSCAN`, or `k-Means (1), DBSCAN (2)`."""
    pattern = NUMBER_LAST if re.search(r"\w ?\(\d\)(,| or )", printed) else NUMBER_FIRST
    entries = {each["number"]: each["words"] for each in pattern.finditer(printed)}
    if not {"1", "2"} <= entries.keys() or not re.search(r"[^\W\d]{3}", entries["1"]):
        return []
    wanted = [Response(number) for number, words in entries.items() if WANTED.search(words)]
    return wanted or [*(Response(number, is_guess=True) for number in entries), IN_TURN]


def _meant(words: str) -> tuple[Response, ...]:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", words).lower()
    return next((answers for pattern, answers in MEANINGS.items() if re.search(pattern, words)), ())


def _unknown(parsing: str) -> tuple[Response, ...]:
    """For a number of which only the type is known; nothing for text."""
    if WHOLE.search(parsing):
        return UNKNOWN_WHOLE
    return UNKNOWN_FRACTION if FRACTION.search(parsing) else ()


def _choices(lines: list[str]) -> list[Response]:
    """The words for k-Means that these lines compare a text with."""
    words = re.findall(r'(?:equals\w*\s*\(|case)\s*"([^"]+)"', " ".join(lines))
    return [Response(word) for word in words if WANTED.search(word)]


def likely_arguments(main: str, all_code: str) -> list[tuple[Response, ...]]:
    """By what the code does with each: it parses it, compares it, or else opens it."""
    declared = re.search(r"\bmain\s*\([^)]*?(\w+)\s*(?:\[\s*\])?\s*\)", main)
    if not declared:
        return []
    name = declared[1]
    is_passed_on = re.search(rf"\w\s*\(\s*{name}\s*[,)]", main) is not None
    code = main
    if is_passed_on:
        code, name = all_code, f"(?:{name}|args|argv|arguments)"
    if indices := [int(each) for each in re.findall(rf"\b{name}\s*\[\s*(\d+)\s*\]", code)]:
        count = min(max(indices) + 1, MOST_ARGUMENTS)
        slots = [_argument(rf"\b{name}\s*\[\s*{at}\s*\]", at, code) for at in range(count)]
    else:
        slots = list(_options(name, code))
    if not slots:
        return [(K,), (FILE, K), (K, FILE)] if is_passed_on else []
    return list(islice(_combined(slots), MOST_ARGUMENT_LISTS))


def _options(name: str, code: str) -> Iterator[tuple[Response, ...]]:
    """As in `case "-k": k = Integer.parseInt(args[++i])`."""
    value = rf"{name}\s*\[\s*(?:\+\+\s*\w+|\w+\s*\+\s*1)\s*\]"
    found = re.findall(rf'"(--?[\w-]+)"([^";]{{0,80}}{value})', code)
    for at, (flag, use) in enumerate(found[:MOST_ARGUMENTS]):
        yield (Response(flag),)
        yield _argument(value, at, use)


def _argument(argument: str, index: int, code: str) -> tuple[Response, ...]:
    variable = re.search(
        rf"(\w+)\s*=\s*(?:(?:new )?(?:Integer|Double|Float|Long)[\w.]*\s*\(\s*)?{argument}", code
    )
    named = rf"(?:{argument}|\b{variable[1]}\b)" if variable else argument
    parsers = " ".join(re.findall(rf"[\w.]++\s*\((?=\s*{named})", code))
    if unknown := _unknown(parsers):
        meant = _meant(variable[1]) if variable else ()
        return meant if meant and meant[0] in NUMERIC and meant != POINTS else unknown
    choices = re.findall(rf'{named}\s*\.equals\w*\s*\(\s*"([^"]+)"', code)
    if switch := re.search(rf"switch\s*\(\s*{named}", code):
        choices += re.findall(r'case\s*"([^"]+)"', code[switch.end() :])
    wanted = [Response(each) for each in choices if WANTED.search(each)]
    others = [
        Response(each, is_guess=True) for each in dict.fromkeys(choices) if "help" not in each
    ]
    return tuple(wanted[:1] or others[:3] or [Response(f"file{index + 1}.txt")])


def _combined(slots: list[tuple[Response, ...]]) -> Iterator[tuple[Response, ...]]:
    """Any one of the whole numbers with no telling name may be k. The others are then 100."""
    unknown = [at for at, slot in enumerate(slots) if slot == UNKNOWN_WHOLE]
    others = [UNKNOWN_WHOLE[-1:] if slot == UNKNOWN_WHOLE else slot for slot in slots]
    if (K,) in slots or not unknown:
        yield from product(*others)
    else:
        for at in unknown:
            yield from product(*others[:at], (K,), *others[at + 1 :])
    yield from product(*slots)

"""How far the class has come: the last check of each browser, with no name and no code."""

import json
import time
from collections import Counter
from hashlib import sha256
from threading import Lock
from typing import NamedTuple

import msgspec

from kmeans_kit.grading.mistakes import Group, WordedExample, example_of, group_of
from kmeans_kit.judge.task import COMPILES
from kmeans_kit.records import Replay, Result, Verdict
from kmeans_kit.report.phrases import description_of
from kmeans_kit.serve import handouts
from kmeans_kit.serve.anonymous import without_words, words_in
from kmeans_kit.serve.room import Room

LESSON_SECONDS = 2 * 3600  # an older check no longer counts
MOST_SEATS = 1000
MOST_MISTAKES = 8  # of one check, and of the class


class Seat(msgspec.Struct, frozen=True):
    """One browser's last check."""

    time: float
    verdict: Verdict
    checks: dict[str, bool]  # whether each sentence was seen to be true
    groups: dict[str, Group]  # of its mistakes, by a digest that is called their kind
    example_sizes: dict[str, int]


class Illustration(msgspec.Struct, frozen=True):
    example: WordedExample
    replay: Replay | None


class _SeatFile(msgspec.Struct, frozen=True):
    seat: Seat
    illustrations: dict[str, Illustration]  # by kind; these stay on disk


class LessonMistake(NamedTuple):
    kind: str
    group: Group
    pupils: int
    has_example: bool


class LessonProgress(NamedTuple):
    pupils: int
    verdicts: Counter[Verdict]
    checks: dict[str, int]  # how many have passed each
    mistakes: list[LessonMistake]


class Lesson:
    def __init__(self, room: Room) -> None:
        self._folder = folder = room.folder
        self._language = room.language
        self._given_words = words_in(handouts.sources(handouts.starter_files(room)))
        self._lock = Lock()
        stored = {file.stem: self._read(file.stem) for file in folder.lesson.glob("*.json")}
        self._seats = {name: each.seat for name, each in stored.items() if each}

    def record(self, browser: str, result: Result) -> None:
        if not result.sources:  # a PDF says nothing about how far somebody is
            return
        name = _digest(browser)
        stored = self._seat_file(result)
        with self._lock:
            with self._folder.staged(self._folder.lesson / f"{name}.json") as file:
                file.write_text(json.dumps(msgspec.to_builtins(stored)), "utf-8")  # it keeps NaN
            self._seats[name] = stored.seat
            if len(self._seats) > MOST_SEATS:
                oldest = min(self._seats, key=lambda each: self._seats[each].time)
                del self._seats[oldest]
                (self._folder.lesson / f"{oldest}.json").unlink(missing_ok=True)

    def progress(self) -> LessonProgress:
        seats = self._present().values()
        checks: dict[str, int] = {}
        for seat in sorted(seats, key=lambda each: -len(each.checks)):  # keeps the checks' order
            for sentence, passed in seat.checks.items():
                checks[sentence] = checks.get(sentence, 0) + passed
        groups = {kind: group for seat in seats for kind, group in seat.groups.items()}
        counts = Counter(sorted(kind for seat in seats for kind in seat.groups))
        illustrated = {kind for seat in seats for kind in seat.example_sizes}
        mistakes = [
            LessonMistake(kind, groups[kind], count, kind in illustrated)
            for kind, count in counts.most_common(MOST_MISTAKES)
        ]
        return LessonProgress(len(seats), Counter(seat.verdict for seat in seats), checks, mistakes)

    def illustration(self, kind: str) -> tuple[str, Illustration] | None:
        """The title, and the smallest input on which somebody's code shows this mistake."""
        sizes = {
            name: seat.example_sizes[kind]
            for name, seat in self._present().items()
            if kind in seat.example_sizes
        }
        with self._lock:
            stored = self._read(min(sizes, key=lambda name: sizes[name])) if sizes else None
        if not stored or kind not in stored.illustrations:
            return None
        return stored.seat.groups[kind].title, stored.illustrations[kind]

    def _present(self) -> dict[str, Seat]:
        since = time.time() - LESSON_SECONDS
        with self._lock:
            return {name: seat for name, seat in self._seats.items() if seat.time > since}

    def _seat_file(self, result: Result) -> _SeatFile:
        language = self._language
        groups, illustrations = {}, {}
        chosen = words_in(result.sources) - self._given_words if result.mistakes else set()
        for found in reversed(result.mistakes[:MOST_MISTAKES]):  # the first of a kind stays
            mistake = without_words(found, chosen)
            group = group_of(mistake, language, student="")
            kind = _digest(repr(group))
            groups[kind] = group
            if example := example_of(mistake, language, student=""):
                replay = found.counterexample.replay if found.counterexample else None
                illustrations[kind] = Illustration(example, replay)
        checks = {
            description_of(check, language): check.status == "passed"
            for check in result.checks
            if check.status != "not-judged" and check.name != COMPILES  # listed only where it fails
        }
        sizes = {kind: each.example.size for kind, each in illustrations.items()}
        return _SeatFile(Seat(time.time(), result.verdict, checks, groups, sizes), illustrations)

    def _read(self, name: str) -> _SeatFile | None:
        """What a power cut has damaged comes back with that pupil's next check."""
        try:
            data = json.loads((self._folder.lesson / f"{name}.json").read_bytes())
            return msgspec.convert(data, _SeatFile)
        except (OSError, ValueError, msgspec.ValidationError):
            return None


def _digest(words: str) -> str:
    return sha256(words.encode(errors="replace")).hexdigest()[:16]

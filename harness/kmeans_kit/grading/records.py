"""What marking a student needs, and the little that is kept of each until the class is done."""

from pathlib import Path

from msgspec import Struct

from kmeans_kit.exercise import Exercise
from kmeans_kit.intake.export import Student
from kmeans_kit.records import Verdict
from kmeans_kit.report.phrases import earned
from kmeans_kit.wording import Language


class Settings(Struct, frozen=True):
    exercise: Exercise
    seed: int
    language: Language
    folder: Path  # where the run's files are written until all are ready


class Override(Struct, frozen=True):
    points: float | None  # None leaves the kit's mark
    comment: str


class Order(Struct, frozen=True):
    student: Student
    stem: str  # the unique, safe name of this student's files
    override: Override | None

    @property
    def feedback_page(self) -> str:
        return f"feedback/{self.stem}.html"


class Row(Struct, frozen=True):
    """One line of the class list, with any override applied. Texts are in the run's language."""

    name: str
    id: str
    stem: str
    verdict: Verdict
    score: float | None
    review_reason: str = ""
    mistakes: tuple[tuple[str, str], ...] = ()  # each as `task/id` and title
    judged: tuple[str, ...] = ()  # the checks that count for the score
    override: Override | None = None
    has_sources: bool = False
    has_adapter_draft: bool = False

    def points(self, possible: float) -> float | None:
        return None if self.score is None else earned(self.score, possible)

    @property
    def comment(self) -> str:
        return self.override.comment if self.override else ""

    @property
    def marked_by_teacher(self) -> bool:
        return self.override is not None and self.override.points is not None


class Example(Struct, frozen=True):
    """A mistake's smallest input, in words, to discuss in class."""

    size: int
    explanation: str
    inputs: list[tuple[str, list[str]]]
    heading: str
    table: list[tuple[str, list[str], list[str], bool]]  # label, expected, actual, differs


class Marked(Struct, frozen=True):
    row: Row
    examples: dict[str, Example]  # by `task/id`
    unfinished: Order | None = None  # what to try again, if the JVM was lost

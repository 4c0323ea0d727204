"""What a marks folder remembers from run to run, and what one run passes around."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from kmeans_kit.exercise import Exercise
from kmeans_kit.intake.platforms import Platform
from kmeans_kit.records import Check, Submission, Verdict
from kmeans_kit.report.phrases import earned
from kmeans_kit.wording import Language

Seed = Annotated[int, Meta(ge=0)]


class Settings(Struct, frozen=True):
    exercise: Exercise
    seed: int
    language: Language
    folder: Path  # where the run's files are written until all are ready


class Work(Struct, frozen=True):
    """What a student handed in, as far as the kit reads it."""

    submission: Submission = Submission(())
    refusal: str = ""  # why it could not be read


class Override(Struct, frozen=True):
    """A row of overrides.csv."""

    points: float | None  # None leaves the kit's mark
    comment: str


class Decision(Struct, frozen=True):
    """An override, and what the teacher had in front of them when they gave it."""

    override: Override
    fingerprint: str
    out_of: float


class Member(Struct, frozen=True):
    """A student or group in the folder, with their newest work."""

    name: str
    id: str
    stem: str  # the unique, safe name of this student's files
    feedback_folder: str | None  # in the platform's feedback zip
    work: str  # its name in the store
    fingerprint: str  # of the contents of sources and documents, whatever their paths
    origins: tuple[str, ...] = ()  # the inputs that have held this work
    superseded: dict[str, tuple[str, ...]] = {}  # the origins of earlier work, by its fingerprint
    may_be_withdrawn: bool = False  # earlier work has come again, in an input that is new
    documents: tuple[str, ...] = ()  # paths in the folder
    late: bool = False
    from_earlier_run: bool = False  # the newest input lacks this work
    decision: Decision | None = None
    judged_digests: tuple[str, ...] | None = None  # all that a folder of 0.1.0 knows of the work


class ClassRow(Struct, frozen=True):
    """One line of the class list, with any override applied. Texts are in the run's language."""

    name: str
    id: str
    stem: str
    verdict: Verdict
    score: float | None
    review_reason: str = ""
    mistakes: tuple[tuple[str, str], ...] = ()  # each as id and title
    checks: tuple[Check, ...] = ()
    override: Override | None = None  # the one that applies
    outdated: Decision | None = None  # one that was given for other work, or another total
    kit_score: float | None = None
    late: str = ""  # such as "2 days late"
    from_earlier_run: bool = False
    documents: tuple[str, ...] = ()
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

    @property
    def feedback_page(self) -> str:
        return f"feedback/{self.stem}.html"


class WrittenMark(Struct, frozen=True):
    """A mark that the kit wrote into a line of the worksheet."""

    grade: str
    comment: str = ""  # its letters and digits, since a download has lost all else
    modified: str | None = None  # the platform's date of it, once the kit has written a newer one


class MarkedClass(Struct, frozen=True):
    """A marks folder after its last run."""

    seed: Seed
    exercise: Exercise
    language: Language | None = None
    exercise_file: str = ""  # where the exercise came from
    platform: Platform = "folder"
    title: str = ""
    assignment: str | None = None
    members: tuple[Member, ...] = ()
    rows: tuple[ClassRow, ...] = ()
    entered: dict[str, list[WrittenMark]] = {}  # by the worksheet's line, the oldest first
    notices: tuple[str, ...] = ()
    # Version 0.1.0 kept no exercise. Its results may show that it had one, which is then lost.
    exercise_is: Literal["kept", "lost", "unknown"] = "kept"
    schema: Literal[1] = 1

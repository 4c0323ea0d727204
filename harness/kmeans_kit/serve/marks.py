"""A marks folder, as `grade` keeps it. All marking and all writing is `grading`'s."""

import time
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread

import msgspec

from kmeans_kit.grading import run
from kmeans_kit.grading.overrides import OverridesFile
from kmeans_kit.grading.records import MarkedClass
from kmeans_kit.serve.folder import write_to_disk
from kmeans_kit.serve.limits import Refusal
from kmeans_kit.serve.room import Room
from kmeans_kit.wording import KitError, text


class LastRun(msgspec.Struct, frozen=True):
    started: float = 0
    lines: list[str] = []  # what the command would have printed


class MarksFolder:
    def __init__(self, room: Room, name: str) -> None:
        self.out = room.folder.root / name
        self.progress: tuple[int, int] | None = None  # while a run is under way
        self.problem = ""  # why the last run broke off
        self._room = room
        self._last_run = room.folder.own / f"{name}.json"
        self._lock = Lock()

    def start(
        self, path: Path | None, worksheet: Path | None, assignment: str, fresh: bool
    ) -> None:
        room = self._room
        request = run.GradeRequest(
            path,
            self.out,
            room.exercise_file,
            room.language,
            worksheet=worksheet,
            assignment=assignment or None,
            fresh=fresh,
        )
        if self.progress:
            raise Refusal(409, text("serve.being-marked"))
        self.progress, self.problem = (0, 0), ""
        Thread(target=self._mark, args=[request]).start()

    def current(self) -> MarkedClass | None:
        """What was typed into overrides.csv since the last run is applied first."""
        with self._lock:
            if not (marks := run.read_marks(self.out)):
                return None
            ids = {row.id for row in marks.rows}
            typed = OverridesFile(self.out, ids, marks.exercise.points).overrides()
            applied = {each.id: each.decision.override for each in marks.members if each.decision}
            if typed != applied:
                run.grade(run.GradeRequest(None, self.out))
                return run.read_marks(self.out)
            return marks

    def record(self, id: str, points: str, comment: str) -> None:
        with self._lock:
            try:
                run.record_override(self.out, id, points, comment)
            except OSError as error:  # such as overrides.csv being open in Excel
                raise KitError(text("cli.os-error", error=error)) from None

    def last_run(self) -> LastRun:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._last_run.read_bytes(), type=LastRun)
        return LastRun()

    def _mark(self, request: run.GradeRequest) -> None:
        started, language = time.time(), self._room.language
        try:
            with self._lock:
                lines = run.grade(request, self._note_progress)
                with self._room.folder.staged(self._last_run) as file:
                    write_to_disk(file, msgspec.json.encode(LastRun(started, lines)))
        except KitError as error:
            self.problem = error.reason.say(language)
        except OSError as error:
            self.problem = text("cli.os-error", error=error).say(language)
        except Exception:
            self.problem = text("serve.own-fault").say(language)
            raise
        finally:
            self.progress = None

    def _note_progress(self, done: int, total: int) -> None:
        self.progress = done, total

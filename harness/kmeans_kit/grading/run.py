"""The ways in: mark an input into a folder, read the folder, and record an override."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kmeans_kit.grading import folder, gradebooks, jobs, overrides
from kmeans_kit.grading.changes import changes, dropped
from kmeans_kit.grading.decisions import decision_for
from kmeans_kit.grading.feedback_zip import write_feedback_zip
from kmeans_kit.grading.gradebooks import Gradebook, open_gradebook
from kmeans_kit.grading.old_folder import read_old_folder
from kmeans_kit.grading.overview import Overview
from kmeans_kit.grading.records import ClassRow, MarkedClass, Member, Settings
from kmeans_kit.grading.request import GradeRequest, settled
from kmeans_kit.grading.results_file import write_results
from kmeans_kit.grading.roster import Roster
from kmeans_kit.grading.spreadsheet import grades_csv
from kmeans_kit.grading.store import Store, result_names
from kmeans_kit.intake.export import Export, read_export
from kmeans_kit.records import Result
from kmeans_kit.report.harmless import clipped, one_line
from kmeans_kit.wording import KitError, Language, Text, locale_language, text

__all__ = ["GradeRequest", "OnProgress", "grade", "language_for", "read_marks", "record_override"]

MARKS = f"{folder.OWN}/class.json"
DOWNLOAD = f"{folder.OWN}/download.csv"  # the worksheet as the teacher last gave it

OnProgress = Callable[[int, int], None]  # is told how many students are done, and of how many


def grade(request: GradeRequest, progress: OnProgress = lambda done, total: None) -> list[str]:
    """Writes the output folder, and returns the lines to show."""
    folder.refuse_overlap(request.out, request.path, request.worksheet)
    if request.path and not request.path.exists():
        raise KitError(text("intake.no-such-path", path=str(request.path)))
    if not request.path and (request.fresh or not (request.out / folder.RESULTS).exists()):
        raise KitError(text("grade.nothing-to-mark", out=str(request.out)))
    with folder.staging(request.out) as staged:
        try:
            earlier = read_marks(request.out)
        except KitError:
            if not request.fresh:
                raise
            earlier = None
        return _Run(request, earlier, staged).write(progress)


def read_marks(out: Path) -> MarkedClass | None:
    """The folder as its last run left it, or None before the first."""
    try:
        return msgspec.json.decode((out / MARKS).read_bytes(), type=MarkedClass)
    except FileNotFoundError:
        return read_old_folder(out)
    except msgspec.DecodeError:
        raise KitError(text("grade.bad-results", file=str(out / MARKS))) from None


def language_for(request: GradeRequest) -> Language:
    """The language that the run will speak, also where it ends with an error."""
    earlier = None
    with suppress(KitError, OSError):
        earlier = read_marks(request.out) if (request.out / MARKS).exists() else None
        earlier = settled(request, earlier)[0]
    return request.language or (earlier and earlier.language) or locale_language()


def record_override(out: Path, id: str, points: str, comment: str) -> list[str]:
    """Sets a student's row of overrides.csv, for the work now in the folder, and marks again.

    `points` are as typed. Without points and a comment, the kit's own mark counts again.
    """
    with folder.staging(out) as staged:
        if not (marks := read_marks(out)):
            raise KitError(text("grade.nothing-to-mark", out=str(out)))
        undecided = [
            replace(each, decision=None) if each.id == id else each for each in marks.members
        ]
        run = _Run(GradeRequest(None, out), replace(marks, members=tuple(undecided)), staged)
        file = overrides.OverridesFile(out, {row.id for row in marks.rows}, marks.exercise.points)
        file.record(id, points, comment, run.settings.language)
        return run.write(lambda done, total: None)


class _Run:
    def __init__(self, request: GradeRequest, earlier: MarkedClass | None, staged: Path) -> None:
        self.request, self.earlier, self.out = request, earlier, request.out
        self.marks, self.notices = settled(request, earlier)
        language = self.marks.language
        assert language
        exercise = replace(self.marks.exercise, language=language)
        self.settings = Settings(exercise, self.marks.seed, language, staged)
        self.store = Store(self.out)
        self.roster = Roster(earlier.members if earlier else (), self.store, self.settings)

    def write(self, progress: OnProgress) -> list[str]:
        """All that can be wrong with the teacher's files is found before anyone is judged."""
        language = self.settings.language
        export = self._join_input()
        members = self._with_decisions(self.roster.members(only_read=self.request.fresh))
        book = self._gradebook(members)
        names = result_names(members, self.settings)
        overview = self._mark(members, names, book, progress)
        self.marks = replace(self.marks, members=tuple(members), rows=tuple(overview.rows()))
        if self.earlier:
            overview.changes = changes(self.earlier, self.roster.earlier, self.marks)
            if gone := dropped(self.earlier, self.marks.rows):
                self.notices.append(text("grade.dropped", count=len(gone), names=_listed(gone)))
        entered, by_hand = self._fill(book) if book else ([], [])
        self._write_class_files(overview, [*self.notices, *entered, *by_hand])

        carried = [
            path for each in members if each.id not in self.roster.read for path in each.documents
        ]
        kept = folder.publish(self.settings.folder, self.out, carried)
        overrides.write_empty_overrides(self.out, language)
        self.store.keep_only({*names.values(), *(member.work for member in members)})

        if by_hand:
            entered.append(text("grade.not-entered", count=len(by_hand)))
        if kept:
            entered.append(text("grade.kept", count=len(kept), file=str(kept[0])))
        first = text("grade.from-earlier", count=len(members))
        if export:
            first = text(f"grade.from-{export.platform}", count=len(export.students))
        last = [*self.notices, *entered, text("grade.open", file=str(self.out / "index.html"))]
        return [
            first.say(language),
            *overview.summary(),
            "",
            *(one_line(each.say(language)) for each in last),
        ]

    def _join_input(self) -> Export | None:
        path, fresh = self.request.path, self.request.fresh
        if not path:
            return None
        export = read_export(path, self.marks.assignment)
        platforms = {export.platform, self.marks.platform} - {"folder"}
        if len(platforms) > 1:
            raise KitError(text("grade.other-platform", out=str(self.out)))
        self.marks = replace(self.marks, platform=platforms.pop() if platforms else "folder")
        self.roster.join(export, folder.spelt(path.resolve()), fresh=fresh)
        absent = len(self.roster.earlier.keys() - self.roster.read.keys())
        if absent and not fresh:
            self.notices.append(text("grade.absent", count=absent))
        self.notices += self.roster.notices
        if export.ignored:
            self.notices.append(text("grade.ignored", files=_listed(export.ignored)))
        if export.has_teams:
            self.notices.append(text("grade.ilias-teams"))
        return export

    def _with_decisions(self, members: Sequence[Member]) -> list[Member]:
        total = self.settings.exercise.points
        seen_total = self.earlier.exercise.points if self.earlier else total
        self.notices += overrides.other_copies(self.out)
        ids = {member.id for member in members}
        typed = overrides.OverridesFile(self.out, ids, total).overrides()
        found = []
        for member in members:
            decision = None
            if override := typed.get(member.id):
                seen = self.roster.earlier.get(member.id)
                decision = decision_for(
                    override, seen or member, seen_total if seen else total, total
                )
            found.append(replace(member, decision=decision))
        return found

    def _gradebook(self, members: Sequence[Member]) -> Gradebook | None:
        path = self.request.worksheet
        if not path and not self.request.fresh and (self.out / DOWNLOAD).exists():
            path = self.out / DOWNLOAD
            self.notices.append(text("grade.earlier-worksheet"))
        if not path:
            if gradebooks.WORKSHEET in folder.last_written(self.out):
                self.notices.append(text("grade.no-worksheet"))
            return None
        book = open_gradebook(path, members, self.marks.platform, self.marks.assignment)
        folder.write(self.settings.folder, DOWNLOAD, path.read_bytes())
        return book

    def _mark(
        self,
        members: Sequence[Member],
        names: dict[str, str],
        book: Gradebook | None,
        progress: OnProgress,
    ) -> Overview:
        overview = Overview([member.id for member in members], self.settings)
        stated = book.lateness() if book else {}
        late = text("grade.late").say(self.settings.language)
        progress(0, len(members))
        results = jobs.results(members, names, self.store, self.settings, self.request.jobs)
        with closing(results):
            for done, (member, result) in enumerate(results, 1):
                how_late = stated.get(member.id, late if member.late else "")
                overview.add(*_written(member, result, how_late, self.settings))
                progress(done, len(members))
        return overview

    def _fill(self, book: Gradebook) -> tuple[list[Text], list[Text]]:
        """What was entered, and why each other mark was not."""
        rows = self.marks.rows
        filled = book.fill(rows, self.marks.entered, self.settings.language)
        folder.write(self.settings.folder, gradebooks.WORKSHEET, filled.content)
        self.marks = replace(self.marks, entered=self.marks.entered | filled.entered)
        matched = set(book.owners.values())
        lost = [text("gradebook.no-line", who=r.name, id=r.id) for r in rows if r.id not in matched]
        return filled.notices, filled.left + lost

    def _write_class_files(self, overview: Overview, notices: Sequence[Text]) -> None:
        settings, staged, rows = self.settings, self.settings.folder, self.marks.rows
        said = tuple(one_line(each.say(settings.language)) for each in notices)
        write_results(rows, settings)
        write_feedback_zip(self.marks.members, staged)
        folder.write(
            staged, "grades.csv", grades_csv(rows, settings.exercise.points, settings.language)
        )
        folder.write(staged, "index.html", overview.page(self.marks.title, said))
        folder.write(staged, MARKS, msgspec.json.encode(replace(self.marks, notices=said)))


def _written(
    member: Member, result: Result, late: str, settings: Settings
) -> tuple[ClassRow, Result]:
    """The imports wait until here, so that they load while the JVMs start."""
    from kmeans_kit.grading.judging import own_fault
    from kmeans_kit.grading.student_files import write_student
    from kmeans_kit.judge.score import weighed

    try:
        result = weighed(result, settings.exercise.weights)
        return write_student(member, result, late, settings), result
    except (KitError, OSError):
        raise
    except Exception as error:
        result = own_fault(error)
        return write_student(member, result, late, settings), result


def _listed(names: Sequence[str]) -> str:
    return clipped(", ".join(names), 200)

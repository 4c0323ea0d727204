"""Marks one submission so that given code neither costs nor earns.

Each gap counts by itself. Where a step could not be seen because of another gap, the code runs
again with the teacher's solution in that other gap. So a pupil who wrote only `move` gets the
marks for `update`, although nothing assigns and no loop calls it.
"""

from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace

from kmeans_kit.binding.project import GIVEN
from kmeans_kit.course.methods import MemberName, code, filled, in_package, methods, unchanged
from kmeans_kit.course.survey import FAILING, Course, Examine, with_gaps_of, without_stood_in
from kmeans_kit.intake.java_text import package, top_level_types
from kmeans_kit.judge.failures import common_mistake
from kmeans_kit.judge.task import COMPILES, ROUGH, Findings
from kmeans_kit.records import Frame, Mistake, Source, Status
from kmeans_kit.wording import text


def mark(submitted: Sequence[Source], course: Course, examine: Examine) -> Findings:
    work = _Work(submitted, course, examine)
    findings = work.findings()
    if not course.exercise.solution and work.keeps_to_skeleton and not findings.review_reason:
        # The student's own work must then show which steps were left to do.
        learnt = with_gaps_of(work.sources, findings, course, examine)
        work.course = replace(learnt, given=learnt.given | (course.given - learnt.gaps.keys()))
    return work.without_given(findings)


class _Work:
    def __init__(self, submitted: Sequence[Source], course: Course, examine: Examine) -> None:
        self.course, self.task, self.exercise = course, course.task, course.exercise
        self.examine, self.notices = examine, course.notices()
        self.submitted = without_stood_in(submitted, self.exercise)
        self.sources = [*self.submitted, *self._not_handed_in()]
        self.methods = methods(self.sources)
        self.untouched = unchanged(self.methods, methods(self.exercise.skeleton))
        self.open_gaps = course.all_gaps & self.untouched

    @property
    def keeps_to_skeleton(self) -> bool:
        classes = {name.owner for name in methods(self.exercise.skeleton)}
        return all(name.owner in classes for name in self.methods)

    def findings(self) -> Findings:
        handed_out = {code(source) for source in self.exercise.skeleton}
        if handed_out and all(code(source) in handed_out for source in self.submitted):
            return self._not_attempted()
        whole = self._run()
        if len(self.course.all_gaps) < 2 and not self.open_gaps:
            return whole
        if not self.course.all_gaps <= self.methods.keys():  # the student has left the skeleton
            return whole
        if self._works(whole):
            return whole
        together = self._run(self.open_gaps) if self.open_gaps else whole
        parts = self._attempted_steps(together)
        if any(part.review_reason for part in parts.values()):
            return whole if whole.review_reason else together
        for step, gaps in self.course.gaps.items():
            if still_open := gaps & self.open_gaps:  # unless the student has done it elsewhere
                done = _passes(whole, step)
                parts[step] = whole if done else self._unfinished(step, min(still_open))
        return self._joined(together, parts)

    def _attempted_steps(self, together: Findings) -> dict[str, Findings]:
        """For each, the run that says most about it."""
        steps = [step for step, gaps in self.course.gaps.items() if not gaps & self.open_gaps]
        parts = dict.fromkeys(steps, together)
        if self._works(together):
            return parts
        for step in (each for each in steps if not _passes(together, each)):
            alone = self._alone(step, together)
            if _passes(alone, step) or together.statuses.get(step) != "failed":
                parts[step] = alone
        if all(_passes(part, step) for step, part in parts.items()):
            # One step spoils another, as by numbering the clusters otherwise than the skeleton.
            parts = {step: self._alone(step, together) for step in steps}
        if all(_passes(part, step) for step, part in parts.items()):
            return dict.fromkeys(steps, together)
        return parts

    def _alone(self, step: str, together: Findings) -> Findings:
        """With the solution in all other gaps, whatever goes wrong is this step's doing."""
        others = self.course.all_gaps - self.course.gaps[step]
        alone = together if others <= self.open_gaps else self._run(others)
        if self._works(alone) or alone.statuses.get(step) == "failed" or not alone.mistakes:
            return alone
        blamed, gap = alone.mistakes[0], min(self.course.gaps[step])
        if blamed.id != "compile-error":
            why = text("course.caused-by", method=gap.method, explanation=blamed.explanation)
            place = self.methods[gap].place
            blamed = replace(blamed, check=step, explanation=why, place=place, somewhere=True)
        return Findings({step: "failed"}, (blamed,))

    def _works(self, findings: Findings) -> bool:
        return all(_passes(findings, step) for step in self.task.steps)

    def _joined(self, rest: Findings, parts: dict[str, Findings]) -> Findings:
        """Each step with its refinements from its own run, and the other checks from `rest`."""
        statuses: dict[str, Status] = {}
        waits_for = {}
        first_wrong = next((step for step, part in parts.items() if not _passes(part, step)), "")
        mistakes = [m for each in (rest, *parts.values()) for m in each.mistakes if not m.check]
        for check in self.course.checks:
            source = parts.get(self.task.step_of(check), rest)
            status = source.statuses.get(check, "blocked")
            if source is rest and self.open_gaps and self.task.step_of(check) not in parts:
                status = "blocked" if status == "passed" else status  # by the teacher's code
            statuses[check] = status
            if status == "blocked":
                step = self.task.step_of(check)
                is_wrong = step != check and statuses.get(step) in FAILING
                waits_for[check] = step if is_wrong else first_wrong
            mistakes += [each for each in source.mistakes if each.check == check]
        if any(each.id == "compile-error" for each in mistakes):
            statuses = {COMPILES: "failed", **statuses}
        distinct = {(each.id, each.place): each for each in mistakes}
        notes = rest.notes[:1]
        if any(part is not rest for part in parts.values()) or self.open_gaps:
            notes += (text("course.filled"),)
        roughly = frozenset(step for step, part in parts.items() if step in part.roughly)
        found = tuple(distinct.values())
        return Findings(statuses, found, notes, waits_for=waits_for, roughly=roughly)

    def without_given(self, findings: Findings) -> Findings:
        """A given check still fails, since it is then the student's change that broke it."""
        excused = self.course.excused | self._faults_of_given_code(findings)
        if self.exercise.skeleton:  # then all are marked on the same checks
            excused |= self.course.unseen
        statuses = self._rough(findings) | findings.statuses
        # As elsewhere, doing no harm earns only beside a right step. A given one will not do.
        own_steps = [step for step in self.task.steps if step not in self.course.given]
        none_right = own_steps and not any(_passes(findings, step) for step in own_steps)
        waits_for = dict(findings.waits_for)
        for check, status in statuses.items():
            if check in excused or (check in self.course.given and status != "failed"):
                statuses[check], waits_for[check] = "not-judged", ""
            elif none_right and findings.statuses.get(check) == "passed":
                statuses[check], waits_for[check] = "blocked", own_steps[0]
        findings = replace(findings, waits_for=waits_for)
        mistakes = [self._placed(each) for each in findings.mistakes if each.check not in excused]
        notes = (*findings.notes, *self.notices)
        return replace(findings, statuses=statuses, mistakes=tuple(mistakes), notes=notes)

    def _rough(self, findings: Findings) -> dict[str, Status]:
        return {
            ROUGH + step: "passed"
            if step in findings.roughly or _passes(findings, step)
            else "failed"
            for step in self.course.only_step
            if not findings.review_reason
        }

    def _faults_of_given_code(self, findings: Findings) -> set[str]:
        """Without a solution to compare with, only a mistake's place can tell."""
        if self.exercise.solution:
            return set()
        checks = {each.check for each in findings.mistakes if self._is_given(each.place)}
        return checks - {"", *self.task.steps}

    def _placed(self, mistake: Mistake) -> Mistake:
        """The solution works with the same given code, so the cause lies in the student's."""
        if not self._is_given(mistake.place) or mistake.id in ("unfinished", "not-attempted"):
            return mistake
        changed = sorted(self.methods.keys() - self.untouched)
        gaps = self.course.gaps.get(self.task.step_of(mistake.check), self.course.all_gaps)
        own = [name for name in changed if name in gaps] or changed
        if mistake.id == "compile-error" or not own:
            return mistake
        return replace(mistake, place=self.methods[own[0]].place, somewhere=True)

    def _is_given(self, place: Frame | None) -> bool:
        return place is not None and any(self.methods[n].holds(place) for n in self.untouched)

    def _run(self, with_solution: Collection[MemberName] = ()) -> Findings:
        sources = filled(self.sources, with_solution, self.exercise.solution)
        return self.examine(sources, self.exercise)

    def _not_attempted(self) -> Findings:
        gaps = [min(names) for names in self.course.gaps.values()]
        place = self.methods[gaps[0]].place if gaps and gaps[0] in self.methods else None
        title = text("course.not-attempted-title")
        advice = text("course.begin", method=gaps[0].method) if gaps else text("course.untouched")
        statuses: dict[str, Status] = dict.fromkeys(self.course.checks, "blocked")
        for step in self.course.gaps or set(self.task.steps) - self.course.given:
            statuses[step] = "failed"
        return Findings(statuses, (Mistake("not-attempted", self.task.name, title, advice, place),))

    def _unfinished(self, step: str, gap: MemberName) -> Findings:
        place = self.methods[gap].place
        mistake = common_mistake("unfinished", self.task.name, place, method=gap.method)
        advice = text("course.unfinished", method=gap.method)
        return Findings({step: "failed"}, (replace(mistake, explanation=advice, check=step),))

    def _not_handed_in(self) -> list[Source]:
        """Students often hand in only the file that they changed."""
        skeleton = without_stood_in(self.exercise.skeleton, self.exercise)
        known = {name for source in skeleton for name in top_level_types(source.text)}
        own = {name for source in self.submitted for name in _classes(source)}
        # Beside classes of the student's own design, one with open gaps would be a rival.
        with_gaps = {gap.owner for gap in self.course.all_gaps} if own - known else set()
        packages = {".".join(package(source.text)) for source in self.submitted}
        is_flat = len(packages) == 1 == len({tuple(package(source.text)) for source in skeleton})
        return [
            Source(
                f"{GIVEN}/{source.path}",
                in_package(source.text, min(packages)) if is_flat else source.text,
            )
            for source in skeleton
            if own & known and _classes(source).isdisjoint(own | with_gaps)
        ]


def _classes(source: Source) -> set[str]:
    return top_level_types(source.text) or {PurePosixPath(source.path).stem}


def _passes(findings: Findings, step: str) -> bool:
    return not findings.review_reason and findings.statuses.get(step) not in (*FAILING, None)

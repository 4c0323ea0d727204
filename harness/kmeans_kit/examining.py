"""Gets a submission's code to run for each task: by calling it, or else through its `main`."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from kmeans_kit import tasks
from kmeans_kit.binding import Candidate, Project, Unbound, bind, find_candidates, for_review
from kmeans_kit.binding.adapters import describe, spell_call
from kmeans_kit.binding.mains import Main, find_mains
from kmeans_kit.binding.programs import find_programs, run_as_program
from kmeans_kit.calls import Call, Outcome, Unreliable
from kmeans_kit.compiling import Compiler
from kmeans_kit.exercise import Exercise
from kmeans_kit.java_code import CompileError, Outline
from kmeans_kit.judge.failures import unlisted_reason
from kmeans_kit.judge.gaps import beyond_mending, with_gaps
from kmeans_kit.judge.task import Findings, Program, Subject, Task
from kmeans_kit.jvm import Worker
from kmeans_kit.records import Mistake, Source, Status, Submission
from kmeans_kit.wording import Text, text

MISSING_LIBRARY = ("compiling.needs-library", "compiling.needs-javafx")


def examine_tasks(
    chosen: list[Task],
    submission: Submission,
    exercise: Exercise,
    worker: Worker,
    seed: int,
    with_replay: bool = True,
) -> tuple[list[tuple[Task, Findings]], tuple[Source, ...]]:
    """With the files that were judged."""
    compiler = Compiler(worker, submission, [task.contract for task in chosen])
    project = Project(submission.sources, exercise, compiler.outline)
    examined = []
    judged = set()
    for task in chosen:
        try:
            findings, files = _TaskCheck(
                task, project, exercise, worker, compiler, seed, submission.data, with_replay
            ).run()
        except Unreliable as doubt:
            findings, files = Findings({}, review_reason=doubt.reason), project.own
        if findings.surely_wrong:  # no adapter would help
            findings = replace(findings, adapter_draft=None)
        examined.append((task, findings))
        judged |= {file.path for file in files}
    sources = tuple(source for source in submission.sources if source.path in judged)
    return examined, sources or submission.sources


class _AdapterError(Exception):
    """The adapter does not fit the code. That is never the student's mistake."""


class _UnlistedCall(Exception):
    """The code reached a part of the JDK that the kit cannot run. That is no mistake either."""


class _TaskCheck(Struct, frozen=True):
    task: Task
    project: Project
    exercise: Exercise
    worker: Worker
    compiler: Compiler
    seed: int
    data: tuple[Source, ...]
    with_replay: bool

    def run(self) -> tuple[Findings, list[Outline]]:
        findings, files = self._called_or_started()
        reason = findings.review_reason
        if reason and reason.key in MISSING_LIBRARY and self.compiler.could_hollow:
            with self.compiler.hollowing():
                hollowed = self._called_or_started()
            if not hollowed[0].review_reason:
                return hollowed
        prescribed = self.exercise.adapter or self.exercise.start.statements
        if findings.adapter_draft and prescribed and not self.exercise.require_contract:
            # Some students leave the course's skeleton for a design of their own.
            start = replace(self.exercise.start, statements=None)
            free = replace(self.exercise, adapter=None, start=start)
            alone = replace(self, exercise=free)._called_or_started()
            if not alone[0].review_reason:
                return alone
        return findings, files

    def _called_or_started(self) -> tuple[Findings, list[Outline]]:
        findings, files = self._all_candidates()
        sheet_only = self.exercise.require_contract and not self.exercise.start.statements
        if not findings.adapter_draft or sheet_only:
            return findings, files
        started: list[tuple[Findings, list[Outline]]] = []
        for main in find_mains(self.project, self.exercise, files):
            judged = (file for each, used in started if not each.review_reason for file in used)
            if main.files[0] not in judged and (seen := self._started(main, findings)):
                started.append((seen, main.files))
        verdicts = [(each, used) for each, used in started if not each.review_reason]
        if any(_outcome(each) != _outcome(verdicts[0][0]) for each, _ in verdicts):
            paths = ", ".join(used[0].path for _, used in verdicts)
            reason = text("check.candidates-differ", files=paths)
            return Findings({}, review_reason=reason), [used[0] for _, used in verdicts]
        crashed = [pair for pair in started if pair[0].surely_wrong and not pair[0].statuses]
        if crashed and not verdicts:
            return crashed[0]
        if not verdicts and (without_main := self._without_main(files)):
            return without_main
        if verdicts or not started:
            return verdicts[0] if verdicts else (findings, files)
        seen, used = started[0]
        # A `main` that does not compile says nothing of a k-Means class that it does not use.
        if findings.surely_wrong or (seen.surely_wrong and used[0] != files[0]):
            return findings, files
        return replace(seen, adapter_draft=findings.adapter_draft), used

    def _without_main(self, files: list[Outline]) -> tuple[Findings, list[Outline]] | None:
        if self.exercise.adapter or self.exercise.start.statements or not self.task.examine_program:
            return None
        for plan in find_programs(files, self.project):
            used = self.project.needed(each.file for each in (plan.types.entry, *plan.helpers))
            paths = [file.path for file in used]
            if self.compiler.compile(paths):
                continue
            run = partial(run_as_program, plan, self.worker)
            sources = {path: self.project.texts[path] for path in paths}
            program = Program(
                run, "", "", sources, False, self.data, self.exercise, self.seed, describe(plan)
            )
            seen = self.task.examine_program(program)
            mending = self.compiler.mending(paths)
            findings = with_gaps(seen, self.task.name, mending)
            call = spell_call(plan)
            is_proven = call == self.exercise.start.proven_call
            if not findings.review_reason and (is_proven or _bears_out_guess(seen)):
                return replace(findings, guessed_call=call), used
            if plan.sure and seen.mistakes and not findings.review_reason:
                values = {"title": seen.mistakes[0].title, "called": describe(plan)}
                reason = text("check.not-callable", reason=text("check.seen-by-guess", **values))
                unclear = Findings({}, review_reason=reason)
                return with_gaps(unclear, self.task.name, mending), used
        return None

    def _started(self, main: Main, called: Findings) -> Findings | None:
        paths = [file.path for file in main.files]
        if self.task.examine_program is None:
            return None
        if self.compiler.compile(paths):
            needs = self.compiler.mending(paths).review
            return Findings({}, review_reason=needs) if needs else None
        run, source = partial(self.worker.run, ""), self.project.texts[main.file.path]
        images = any("ImageIO" in file.names for file in main.files)
        sources = {path: self.project.texts[path] for path in paths}
        program = Program(
            run, main.name, source, sources, images, self.data, self.exercise, self.seed
        )
        findings = self.task.examine_program(program)
        if (reason := findings.review_reason) and not findings.surely_wrong:
            why = called.review_reason
            # Only what a call was seen to do adds to what `main` did.
            if why and why.key == "check.not-callable" and "lacks" not in why.values["reason"].key:
                reason = text("started.and", first=why.values["reason"], second=reason)
            findings = replace(findings, review_reason=text("check.not-callable", reason=reason))
        return with_gaps(findings, self.task.name, self.compiler.mending(paths))

    def _all_candidates(self) -> tuple[Findings, list[Outline]]:
        contracts = {name: tasks.load(name).contract for name in self.exercise.tasks}
        found = find_candidates(self.task.name, contracts, self.project, self.exercise)
        # Identical copies count once.
        distinct = {self._identity(each): each for each in found}
        examined = [(each, self._examine(each)) for each in distinct.values()]
        examined = [pair for pair in examined if not _is_helper(*pair)] or examined[:1]
        candidates = [candidate for candidate, _ in examined]
        first, *others = [findings for _, findings in examined]
        if any(_outcome(other) != _outcome(first) for other in others):
            paths = ", ".join(each.files[0].path for each in candidates)
            first = Findings({}, review_reason=text("check.candidates-differ", files=paths))
        return first, [file for each in candidates for file in each.files]

    def _identity(self, candidate: Candidate | Unbound) -> tuple[str, ...]:
        name = candidate.entry.name if isinstance(candidate, Candidate) else ""
        return name, *(self.project.texts[file.path] for file in candidate.files)

    def _examine(self, candidate: Candidate | Unbound) -> Findings:
        findings = self._findings(candidate)
        mending = self.compiler.mending(file.path for file in candidate.files)
        return with_gaps(findings, self.task.name, mending)

    def _findings(self, candidate: Candidate | Unbound) -> Findings:
        if isinstance(candidate, Unbound):
            return self._not_run(candidate)
        binding = bind(candidate, self.project, self.exercise, self.worker, self.compiler)
        if isinstance(binding, Unbound):
            return self._not_run(binding)

        def run(calls: Sequence[Call]) -> list[Outcome]:
            outcomes = self.worker.run(binding.adapter, calls)
            for outcome in outcomes:
                if outcome.failure and outcome.failure.id == "adapter-error":
                    raise _AdapterError(outcome.failure.message)
                if outcome.failure and outcome.failure.id == "unlisted-call":
                    raise _UnlistedCall(outcome.failure)
            return outcomes

        subject = Subject(run, binding, self.exercise, self.seed, self.with_replay)
        try:
            findings = self.task.examine(subject)
        except _UnlistedCall as unlisted:
            return Findings({}, review_reason=unlisted_reason(*unlisted.args))
        except _AdapterError as error:
            reason = text("judge.adapter-error", message=str(error))
            return self._not_run(for_review(reason, [candidate.entry], self.project, self.exercise))
        why = findings.review_reason
        if candidate.plans and why and why.key == "kmeans.steps-not-seen":
            # The guessed call may have missed the algorithm, so `main` gets its turn.
            return self._not_run(for_review(why, [candidate.entry], self.project, self.exercise))
        if candidate.slips and not findings.review_reason:
            findings = _with_slips(findings, candidate.slips)
        called = (binding.description,) if binding.description else ()
        return replace(findings, notes=(*called, *findings.notes))

    def _not_run(self, unbound: Unbound) -> Findings:
        problem = unbound.problem
        if isinstance(problem, Text):
            return Findings({}, review_reason=problem, adapter_draft=unbound.draft)
        if isinstance(problem, CompileError):
            return beyond_mending(self.task.name, problem)
        return Findings(self.task.all_blocked(self.exercise), tuple(problem))


def _with_slips(findings: Findings, slips: tuple[Mistake, ...]) -> Findings:
    """A method that is not the sheet's costs `reporting`, and `limit` if it hides that."""
    charged = (replace(slip, check="reporting") for slip in slips)
    statuses: dict[str, Status] = {**findings.statuses, "reporting": "failed"}
    if statuses.get("limit") == "not-judged":
        statuses["limit"] = "failed"
    return replace(findings, statuses=statuses, mistakes=(*findings.mistakes, *charged))


def _bears_out_guess(findings: Findings) -> bool:
    """A loop was seen to run and end. A crash may be our doing, unless a cluster was empty."""
    crashes = (each for each in findings.mistakes if each.id in ("exception", "endless-loop"))
    blames_crash = any(each.check != "empty-cluster" for each in crashes)
    return findings.statuses["stopping"] in ("passed", "not-judged") and not blames_crash


def _is_helper(candidate: Candidate | Unbound, findings: Findings) -> bool:
    return isinstance(candidate, Candidate) and candidate.is_guess and bool(findings.adapter_draft)


def _outcome(findings: Findings) -> tuple[bool, set[str]]:
    failed = {name for name, status in findings.statuses.items() if status == "failed"}
    return findings.review_reason is None, failed

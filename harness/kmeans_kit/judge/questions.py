"""Judges a task that is a table of questions: call a method, compare with the reference."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from kmeans_kit.calls import Call, Outcome
from kmeans_kit.java_code import Contract, Signature
from kmeans_kit.judge.answers import Answer, OneOf
from kmeans_kit.judge.failures import common_mistake, failure_mistake, is_gap
from kmeans_kit.judge.inputs import Inputs, Simplify, as_lists, for_adapter, to_paste
from kmeans_kit.judge.shrink import TRIES, shrink
from kmeans_kit.judge.task import Findings, Subject, Task
from kmeans_kit.records import Counterexample, Frame, Mistake, Status
from kmeans_kit.wording import text

COSTLY = 25  # such a case gets this many budgets, and as many times fewer tries at shrinking

Cases = list[tuple[Inputs, Answer]]
Model = Callable[..., Any]
"""Takes the inputs by name. Returns a number, an array or an Answer."""


class Question(Struct, frozen=True, eq=False):
    """One check. docs/tasks.md explains each field."""

    check: str
    method: str  # of the adapter
    cases: Callable[[np.random.Generator], Iterable[Inputs]]  # the smallest first
    right: Model  # raises ValueError on inputs that the question is not about
    mistakes: dict[str, Model]  # by id; a model returns None where such code cannot finish
    smaller: tuple[Simplify, ...]
    java: str  # shows the result in Main, once the inputs are declared
    builds_on: str = ""  # a check whose mistake may also spoil this one
    refines: str = ""  # a check that must pass before this one can
    may_change: tuple[str, ...] = ()  # inputs that the code is free to write to
    weight: float = 1
    budget: int = 2_000_000
    costly_cases: tuple[Inputs, ...] = ()  # asked only if all others are right


class Asked(NamedTuple):
    inputs: Inputs
    right: Answer
    outcome: Outcome

    @property
    def wrong(self) -> bool:
        return self.outcome.failure is not None or not self.right.allows(self.outcome.value)


def question_task(
    task_file: str, class_name: str, methods: Sequence[Signature], questions: Sequence[Question]
) -> Task:
    """The task in the folder of `task_file`, which gives it its name and its Adapter.java."""
    folder = Path(task_file).parent
    adapter = (folder / "Adapter.java").read_text("utf-8")

    def prepare(seed: int) -> list[Cases]:
        return [cases_of(question, seed) for question in questions]

    def examine(subject: Subject) -> Findings:
        asked = zip(questions, prepare(subject.seed), strict=True)
        return _findings([Examiner(folder.name, subject, *each) for each in asked])

    checks = {question.check: question.weight for question in questions}
    return Task(
        folder.name, Contract(class_name, tuple(methods), adapter), checks, examine, prepare
    )


@lru_cache(maxsize=64)
def cases_of(question: Question, seed: int) -> Cases:
    random = np.random.default_rng(seed % 2**64)
    return _answered(question, question.cases(random))


def _answered(question: Question, cases: Iterable[Inputs]) -> Cases:
    return [(inputs, _answer(question.right(**inputs))) for inputs in cases]


def _answer(value: Any) -> Answer:
    return value if isinstance(value, Answer) else OneOf(value)


class Examiner:
    """Puts one question to one submission."""

    def __init__(self, task: str, subject: Subject, question: Question, cases: Cases) -> None:
        self.task, self.question, self.subject = task, question, subject
        self.cost = 1
        self.asked = self.run(cases)
        if question.costly_cases and not any(each.wrong for each in self.asked):
            self.cost = COSTLY
            self.asked += self.run(_answered(question, question.costly_cases))
        self.first_wrong = next((each for each in self.asked if each.wrong), None)

    def run(self, cases: Cases) -> list[Asked]:
        question, seed = self.question, self.subject.seed % 2**31
        budget = question.budget * self.cost
        calls = [
            Call(question.method, {"seed": seed, **for_adapter(inputs)}, budget, seed)
            for inputs, _ in cases
        ]
        asked = []
        for case, outcome in zip(cases, self.subject.run(calls), strict=True):
            changed = tuple(name for name in outcome.changed if name not in question.may_change)
            asked.append(Asked(*case, replace(outcome, changed=changed)))
        return asked

    def diagnose(self, asked: Asked) -> str:
        """A mistake is named only if it, and no other, gives what the code gave on every case."""
        fitting = [
            id for id in self.question.mistakes if all(self._fits(id, each) for each in self.asked)
        ]
        return fitting[0] if len(fitting) == 1 else _symptom(asked)

    def explain(self, id: str, asked: Asked) -> Mistake:
        passes = [self._pass(simpler) for simpler in self.question.smaller]
        asked = shrink(asked, passes, self._shows(id, _symptom(asked)), TRIES // self.cost)
        outcome = asked.outcome
        compared = not outcome.failure and id != "data-modified"
        example = Counterexample(
            self.task,
            as_lists(asked.inputs),
            text(f"{self.task}.heading-{self.question.method}") if compared else None,
            asked.right.compare(outcome.value) if compared else (),
            to_paste(asked.inputs, self.question.java),
        )
        if outcome.failure and id == outcome.failure.id:
            crash = failure_mistake(self.task, outcome.failure, example, outcome.output)
            return replace(crash, check=self.question.check)
        key = f"{self.task if id in self.question.mistakes else 'questions'}.{id}"
        values = {"method": self.question.method, "changed": ", ".join(outcome.changed)}
        title, explanation = text(f"{key}-title", **values), text(key, **values)
        mistake = Mistake(id, self.task, title, explanation, self._place(), example)
        return replace(mistake, output=outcome.output, check=self.question.check, somewhere=True)

    def _place(self) -> Frame:
        binding, name = self.subject.binding, self.question.method
        lines = (method.line for method in binding.entry.methods if method.name == name)
        return Frame(binding.file, next(lines, binding.entry.line), name)

    def _fits(self, id: str, asked: Asked) -> bool:
        with np.errstate(all="ignore"):  # a model may divide by 0, as the mistake does
            predicted = self.question.mistakes[id](**asked.inputs)
        if predicted is None or asked.outcome.failure:
            return predicted is None and asked.outcome.failure is not None
        return _answer(predicted).allows(asked.outcome.value)

    def _pass(self, simpler: Simplify) -> Callable[[Asked], Iterator[Asked]]:
        def untried(asked: Asked) -> Iterator[Asked]:
            for inputs in simpler(asked.inputs):
                with suppress(ValueError):
                    yield Asked(inputs, _answer(self.question.right(**inputs)), Outcome())

        return untried

    def _shows(self, id: str, symptom: str) -> Callable[[list[Asked]], Iterable[Asked]]:
        def shows(asked: Asked) -> bool:
            if id == "data-modified":
                return bool(asked.outcome.changed)
            alike = asked.wrong and _symptom(asked) == symptom
            return alike and (id not in self.question.mistakes or self._fits(id, asked))

        def showing(batch: list[Asked]) -> Iterable[Asked]:
            return filter(shows, self.run([(each.inputs, each.right) for each in batch]))

        return showing


def _symptom(asked: Asked) -> str:
    if asked.outcome.failure:
        return asked.outcome.failure.id
    return "unexplained" if asked.right.has_form(asked.outcome.value) else "malformed-result"


def _findings(examiners: Sequence[Examiner]) -> Findings:
    statuses: dict[str, Status] = {}
    waits_for: dict[str, str] = {}
    wrong: set[str] = set()  # the checks whose results are not right
    mistakes: list[Mistake] = []
    for examiner in examiners:
        question, first_wrong = examiner.question, examiner.first_wrong
        check, base = question.check, question.refines or question.builds_on
        if base in wrong and (first_wrong or question.refines):
            statuses[check], waits_for[check] = "blocked", base
            continue
        charged = any(mistake.id == "data-modified" for mistake in mistakes)  # it costs once
        writing = None if charged else next((e for e in examiner.asked if e.outcome.changed), None)
        statuses[check] = "failed" if first_wrong or writing else "passed"
        if first_wrong:
            wrong.add(check)
        if first_wrong and not is_gap(first_wrong.outcome.failure):
            mistakes.append(examiner.explain(examiner.diagnose(first_wrong), first_wrong))
        if writing:
            mistakes.append(examiner.explain("data-modified", writing))
    return Findings(statuses, (*mistakes, *_first_gap(examiners)), waits_for=waits_for)


def _first_gap(examiners: Sequence[Examiner]) -> list[Mistake]:
    task, file = examiners[0].task, examiners[0].subject.binding.file
    failures = [each.outcome.failure for examiner in examiners for each in examiner.asked]
    gaps = [failure for failure in failures if failure and is_gap(failure) and failure.frames]
    if not gaps:
        return []
    place = gaps[0].frames[0]
    id = "not-attempted" if len(gaps) == len(failures) and place.file == file else "unfinished"
    return [common_mistake(id, task, place, file=file, method=place.method)]

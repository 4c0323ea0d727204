"""Warm JVMs that the whole class shares, so arranged that a runaway holds up nobody.

There is a lane for each core, and checks take the lanes in the order in which they came. A check
that is not done after a second gives up its lane and runs on beside them, and the next one gets
another JVM. Say there are two lanes, and A and B hang: after a second C and D start on spare
JVMs, and the rest of the class follows them. A and B are ended after 30 seconds.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import Self

from msgspec.structs import replace

from kmeans_kit.checking import UNFINISHED, check_course, check_submission
from kmeans_kit.exercise import Exercise
from kmeans_kit.grading.jobs import default_jobs
from kmeans_kit.intake.files import File, is_source
from kmeans_kit.intake.submission import gather
from kmeans_kit.jvm import Worker
from kmeans_kit.records import Result, Source, Submission
from kmeans_kit.serve import limits, memory
from kmeans_kit.serve.limits import Refusal
from kmeans_kit.starter import handout_files
from kmeans_kit.wording import KitError, Text, text

SEED = 0  # that of `check`; marking has a secret one
LANES = default_jobs(students=limits.QUEUE)
KEPT_WARM = LANES + 1
MOST_JVMS = LANES + 6
SECONDS_IN_LANE = 1
MOST_SECONDS = 30
MOST_SECONDS_IF_CROWDED = 10  # when all JVMs are taken and others wait
WARM_UP_CHECKS = 3


class Checkers:
    def __init__(self, exercise: Exercise) -> None:
        memory.share_one_heap()
        shown = tuple(fixture for fixture in exercise.fixtures if not fixture.hidden)
        self._whole_exercise = exercise
        self._exercise = replace(exercise, fixtures=shown)
        self._idle = [Worker() for _ in range(KEPT_WARM)]  # the warmest last
        self._busy: dict[Worker, Event] = {}  # the event says that its check was ended
        self._queue: Counter[str] = Counter()  # by browser, with "" for scripts
        self._lanes = asyncio.Semaphore(LANES)
        self._jvms = asyncio.Semaphore(MOST_JVMS)
        self._stopped = False
        self._threads = ThreadPoolExecutor(MOST_JVMS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._threads.shutdown()
        for worker in (*self._idle, *self._busy):
            worker.close()

    def stop(self) -> None:
        """Ends the checks that run, and refuses those that wait."""
        self._stopped = True
        for worker in self._busy:
            self._end(worker)

    @property
    def pending(self) -> int:
        """Checks that wait or run."""
        return self._queue.total()

    def check_solution(self) -> tuple[Text, ...]:
        """Raises KitError if the teacher's own fails, so that no pupil is the first to see it."""
        return check_course(self._whole_exercise, self._idle[-1])

    def warm_up(self) -> None:
        """A JVM's first checks take ten times as long as its later ones."""
        files: dict[str, str] = {}
        for task in self._exercise.tasks:
            files |= handout_files(task, solution=True, language="en")
        public = tuple(Source(name, code) for name, code in files.items() if is_source(name))
        model = Submission(self._exercise.solution or public)

        def practise(worker: Worker) -> None:
            for _ in range(WARM_UP_CHECKS):
                check_submission(model, self._exercise, worker, SEED)

        list(self._threads.map(practise, self._idle))

    async def check(self, files: Sequence[File], browser: str) -> Result:
        with self._place_in_queue(browser):
            async with self._jvms:
                async with self._lanes:
                    if self._stopped:
                        raise Refusal(503, text("serve.no-answer"))
                    worker = self._idle.pop() if self._idle else Worker()
                    job = self._start(files, worker)
                    await asyncio.wait([job], timeout=SECONDS_IN_LANE)
                await self._keep_time(job, worker)
                return job.result()

    @contextmanager
    def _place_in_queue(self, browser: str) -> Iterator[None]:
        if browser and self._queue[browser] >= limits.QUEUE_OF_A_BROWSER:
            raise Refusal(429, text("serve.still-checking"), retry_after=5)
        if self.pending >= limits.QUEUE or self._queue[browser] >= limits.QUEUE_OF_SCRIPTS:
            raise Refusal(503, text("serve.queue-full"), retry_after=5)
        self._queue[browser] += 1
        try:
            yield
        finally:
            self._queue -= Counter([browser])  # which also drops a count of 0
            if not self._queue:
                self._shrink()

    def _shrink(self) -> None:
        """After a rush, the spare JVMs go, and so does memory that is no longer used."""
        while len(self._idle) > KEPT_WARM:
            self._idle.pop(0).close()
        memory.give_back_free_memory()

    def _start(self, files: Sequence[File], worker: Worker) -> "asyncio.Future[Result]":
        ended = self._busy[worker] = Event()

        def give_back(_: object) -> None:
            del self._busy[worker]
            if not ended.is_set():
                self._idle.append(worker)
                return
            worker.close()
            if not self._stopped:  # its successor starts now, and is taken last
                self._idle.insert(0, Worker())

        job = asyncio.wrap_future(self._threads.submit(self._check, files, worker, ended))
        job.add_done_callback(give_back)
        return job

    def _check(self, files: Sequence[File], worker: Worker, ended: Event) -> Result:
        submission = gather(files)
        for _ in range(2):  # once more if the JVM died by itself
            try:
                result = check_submission(submission, self._exercise, worker, SEED, attempts=1)
            except KitError as error:
                raise Refusal(500, error.reason) from None
            if result.review_reason != UNFINISHED:
                break
            if ended.is_set():
                return replace(result, review_reason=text("serve.too-slow"))
        return result

    async def _keep_time(self, job: "asyncio.Future[Result]", worker: Worker) -> None:
        started = time.monotonic() - SECONDS_IN_LANE
        while not job.done():
            crowded = len(self._busy) == MOST_JVMS and self.pending > MOST_JVMS
            if time.monotonic() - started >= (MOST_SECONDS_IF_CROWDED if crowded else MOST_SECONDS):
                self._end(worker)
            await asyncio.wait([job], timeout=0.5)

    def _end(self, worker: Worker) -> None:
        self._busy[worker].set()
        worker.retire()

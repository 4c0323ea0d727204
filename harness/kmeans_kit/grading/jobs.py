"""Shares the work that is still to be judged out among several JVMs.

Threads are enough, since most of the work is Java's, and they share what diagnosis has worked out.
"""

import os
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from kmeans_kit.grading.records import Member, Settings
from kmeans_kit.grading.store import Store
from kmeans_kit.jvm import Worker
from kmeans_kit.records import Result

MOST_JOBS = 4  # unless more are asked for: Python cannot keep more JVMs busy
STUDENTS_PER_JOB = 10  # for fewer, a JVM's start costs more than it saves

T = TypeVar("T")


def default_jobs(students: int) -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return max(1, min(cores, MOST_JOBS, students // STUDENTS_PER_JOB))


def results(
    members: Sequence[Member],
    names: Mapping[str, str],
    store: Store,
    settings: Settings,
    count: int | None,
) -> Generator[tuple[Member, Result], None, None]:
    """Yields as students are finished. Close the iterator to end all processes.

    `names` say where the store keeps each student's result. If it has all, no JVM starts.
    """
    pending = []
    for member in members:
        if result := store.result(names[member.id]):
            yield member, result
        else:
            pending.append(member)
    if not pending:
        return
    with closing(_judged(pending, store, settings, count or default_jobs(len(pending)))) as judged:
        for member, result, is_lasting in judged:
            if is_lasting:
                store.put_result(names[member.id], result)
            yield member, result


def _judged(
    members: Sequence[Member], store: Store, settings: Settings, count: int
) -> Generator[tuple[Member, Result, bool], None, None]:
    with ExitStack() as stack:
        count = min(count, len(members))
        compiler = stack.enter_context(Worker()) if count > 1 else None
        workers = [stack.enter_context(Worker(compiler)) for _ in range(count)]
        threads = ThreadPoolExecutor(len(workers))
        stack.callback(threads.shutdown)
        idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in workers:
            idle.put(worker)
        for worker in filter(None, [compiler, *workers]):
            stack.callback(worker.retire)
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)

        # These load while the JVMs start.
        from kmeans_kit.checking import prepare
        from kmeans_kit.grading.judging import is_lasting, is_unfinished, judge

        prepare(settings.exercise, settings.seed)

        def on_idle_worker(member: Member) -> tuple[Member, Result]:
            worker = idle.get()
            try:
                return member, judge(store.work(member.work), settings, worker)
            finally:
                idle.put(worker)

        again = []
        for future in _as_completed(threads.submit(on_idle_worker, each) for each in members):
            member, result = future.result()
            if is_unfinished(result):
                again.append(member)
            else:
                yield member, result, is_lasting(result)
        for member in again:  # alone, since a busy machine may be why the clock ran out
            result = judge(store.work(member.work), settings, workers[0])
            yield member, result, is_lasting(result)


def _as_completed(futures: Iterable[Future[T]]) -> Iterator[Future[T]]:
    """Waits in short spells, since on Windows Ctrl-C does not end a wait."""
    finished: SimpleQueue[Future[T]] = SimpleQueue()
    left = 0
    for future in futures:  # not kept in a list, which would hold every student's result
        future.add_done_callback(finished.put)
        left += 1
    while left:
        with suppress(Empty):
            yield finished.get(timeout=0.2)
            left -= 1

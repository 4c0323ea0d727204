"""Shares the class out among several JVMs, and tries again where one was lost.

Threads are enough, since most of the work is Java's, and they share what diagnosis has worked out.
"""

import os
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from queue import SimpleQueue

from kmeans_kit.grading.records import Marked, Order, Settings
from kmeans_kit.jvm import Worker

MOST_JOBS = 4  # unless more are asked for: Python cannot keep more JVMs busy
STUDENTS_PER_JOB = 10  # for fewer, a JVM's start costs more than it saves


def default_jobs(students: int) -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return max(1, min(cores, MOST_JOBS, students // STUDENTS_PER_JOB))


def mark_all(
    orders: Sequence[Order], settings: Settings, count: int
) -> Generator[Marked, None, None]:
    """Yields as students are finished. Close the iterator to end all processes."""
    with ExitStack() as stack:
        workers = [stack.enter_context(Worker()) for _ in range(min(count, len(orders)))]
        threads = ThreadPoolExecutor(len(workers))
        stack.callback(threads.shutdown)
        idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in workers:
            stack.callback(worker.interrupt)
            idle.put(worker)
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)

        # These load while the JVMs start.
        from kmeans_kit.checking import prepare
        from kmeans_kit.grading.marking import mark

        prepare(settings.exercise, settings.seed)

        def on_idle_worker(order: Order) -> Marked:
            worker = idle.get()
            try:
                return mark(order, settings, worker)
            finally:
                idle.put(worker)

        again = []
        for future in as_completed(threads.submit(on_idle_worker, order) for order in orders):
            marked = future.result()
            if marked.unfinished:
                again.append(marked.unfinished)
            else:
                yield marked
        for order in again:  # alone, since a busy machine may be why the clock ran out
            yield mark(order, settings, workers[0])

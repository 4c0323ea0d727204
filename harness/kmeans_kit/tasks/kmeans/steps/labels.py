"""Finds the labels that the code gave against each value of the centres.

A source gives each point a key, and a keying turns keys into rows of the centres: the row's number,
from 0 or 1, or a column beside the centres. With `clusters[].id` = 7, 9, the keys 9, 7, 9 are the
labels 1, 0, 1. One source and one keying serve the whole run. Of all that the code held, the
reading that best fits "nearest to these centres" and "its means are the next centres" is taken.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from kmeans_kit.tasks.kmeans.steps.label_sources import Heap, LabelSource, label_sources
from kmeans_kit.tasks.kmeans.steps.passes import Pass
from kmeans_kit.tasks.kmeans.steps.sheets import values_at
from kmeans_kit.traces import Column
from kmeans_ref.arguments import Floats, Indices

Keying = Callable[[Pass], dict[float, int]]


def find_labels(heap: Heap, steps: Sequence[Pass]) -> list[Indices | None]:
    sample = [*steps[:3], *steps[3:][-1:]]
    perfect = sum(step.best_score for step in sample)
    best, most = None, 0.0
    for source, keying, score in _readings(heap, sample):
        if score > most:
            best, most = (source, keying), score
        if most >= perfect:
            break
    if best is None:
        return [None] * len(steps)
    read = [_best(step, _versions(best[0], step), best[1]) for step in steps]
    return [None if _is_doubtful(steps, read, at) else read[at] for at in range(len(steps))]


def _readings(heap: Heap, steps: Sequence[Pass]) -> Iterator[tuple[LabelSource, Keying, float]]:
    """Each pair of source and keying that gives labels, and how well they fit."""
    tops = {sheet.top for sheet in heap.centres}
    first, *later = steps
    counted, from_one, *others = _keyings(heap, tops)
    keyings = [counted, from_one, *_distinct(others, steps)]
    tried = set()
    for source in label_sources(heap, first):
        if source.is_position and source.sheet.unordered and source.sheet.top not in tops:
            continue
        if not (opening := _versions(source, first)):
            continue
        versions = [opening, *(_versions(source, step) for step in later)]
        # Many paths lead to one array.
        likeness = source.is_position, *(np.array(each).tobytes() for each in versions)
        if likeness in tried:
            continue
        for keying in keyings[:2] if source.is_position else keyings:
            labels = _best(first, opening, keying)
            if labels is None or not _is_confirmed(source, first, labels):
                continue
            tried.add(likeness)
            read = [labels, *map(partial(_best, keying=keying), later, versions[1:])]
            fits = [s.fit(each) for s, each in zip(steps, read, strict=True) if each is not None]
            # Labels without a 0 count from 1 only if that makes them whole, or explains a step.
            handicap = 0.99 if keying is from_one else 0
            yield source, keying, sum(fit.score - handicap for fit in fits)


def _distinct(keyings: Sequence[Keying], steps: Sequence[Pass]) -> list[Keying]:
    return list({repr([keying(step) for step in steps]): keying for keying in keyings}.values())


def _versions(source: LabelSource, step: Pass) -> list[Floats]:
    """The keys that the source gave after this pass, the latest first."""
    found = []
    looks = source.sheet.between(step.ended, step.last_look)
    for look in looks:
        keys = source.keys(step, look)
        if keys is not None and len(set(keys[keys == keys].tolist())) <= len(step.centres) + 1:
            found.append(keys)
    # Among few points, the look at the end of a pass can come before the last label is stored.
    is_prompt = len(found) > 1 and looks[1] - looks[0] <= 2
    if is_prompt and np.count_nonzero(found[0] != found[1]) == 1:
        del found[0]
    return found[::-1]


def _best(step: Pass, versions: Sequence[Floats], keying: Keying) -> Indices | None:
    rows = keying(step)
    versions = [keys for keys in versions if not rows.keys().isdisjoint(keys.tolist())]
    read = [np.array([rows.get(key, -1) for key in keys.tolist()]) for keys in versions]
    labelled = [labels for labels in read if 2 * np.count_nonzero(labels >= 0) > len(labels)]
    return max(labelled, key=lambda labels: step.fit(labels).score, default=None)


def _is_confirmed(source: LabelSource, first: Pass, labels: Indices) -> bool:
    """Labels explain a step, or at least are written by the first pass. True classes are not."""
    if 1 in (first.fit(labels).near, first.fit(labels).followed):
        return True
    before = source.keys(first, first.begun - 1)
    after = [
        source.keys(first, look) for look in source.sheet.between(first.ended, first.last_look)
    ]
    is_written = before is None or any(a is None or (a != before).any() for a in after)
    return is_written and labels.max() > 0


def _is_doubtful(steps: Sequence[Pass], read: Sequence[Indices | None], at: int) -> bool:
    """Whether these labels may be other than those that the pass gave."""
    step, labels = steps[at], read[at]
    if labels is None:
        return False
    if step.fit(labels).near == 1:  # at a tie, those of the next pass are as near
        return step.leads_to_means(None) and not step.leads_to_means(labels)
    if np.count_nonzero(labels < 0) == 1 and any(e is not None and e.min() >= 0 for e in read):
        return True  # no look came between the last label and the clearing
    if step.moved is not None and step.fit(step.nearest).followed == 1:
        # The centres moved as they should. Only labels that lead there too can be the cause.
        return step.fit(labels).in_place < 1
    earlier = read[at - 1] if at else None
    if step.moved is not None or earlier is None or step.opens_turn:
        return False
    # A last pass may only sum up distances, and leave the labels as they were.
    return bool((earlier == labels).all()) and steps[at - 1].fit(earlier).near == 1


def _keyings(heap: Heap, tops: set[str]) -> Iterator[Keying]:
    numbers = {float(number): row for row, number in enumerate(heap.rows.tolist())}
    from_one = {number + 1: row for number, row in numbers.items()}
    yield lambda step: {key: row for key, row in numbers.items() if row < len(step.centres)}
    yield lambda step: {key: row for key, row in from_one.items() if row < len(step.centres)}
    for column in heap.columns:
        if column.top in tops and column.depth == 1:
            yield partial(_keys_beside_centres, column)


def _keys_beside_centres(column: Column, step: Pass) -> dict[float, int]:
    keys = values_at(column, step.ended).tolist()
    keys = [key for key in keys if key] if column.is_identity else keys
    if len(keys) != len(step.centres):
        return {}
    return {key: row for row, key in reversed(list(enumerate(keys)))}

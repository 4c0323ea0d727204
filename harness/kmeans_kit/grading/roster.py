"""Joins an input to the students that the folder already holds. Nobody is lost on the way."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from kmeans_kit.grading import folder
from kmeans_kit.grading.records import Member, Settings, Work
from kmeans_kit.grading.store import Store, digest
from kmeans_kit.intake.documents import Document, read_documents
from kmeans_kit.intake.export import (
    Export,
    Student,
    alphabetical,
    files_of,
    read_student,
    without_accents,
)
from kmeans_kit.report.harmless import one_line
from kmeans_kit.wording import KitError, Language, Text, text


class Roster:
    def __init__(self, earlier: Sequence[Member], store: Store, settings: Settings) -> None:
        self.earlier = {member.id: member for member in earlier}  # as the teacher last saw them
        self.read: dict[str, Member] = {}  # those whose work comes from the input
        self.notices: list[Text] = []
        self._store, self._settings = store, settings

    def join(self, export: Export, origin: str, *, fresh: bool) -> None:
        """In a `fresh` run the input is right, whatever the folder knows of its students."""
        students = [
            self._as_known(each, alone=len(export.students) == 1) for each in export.students
        ]
        new = [each for each in students if each.id not in self.earlier]
        stems = folder.unique_names(
            [each.name if each.name == each.id else f"{each.name[:50]}_{each.id}" for each in new],
            taken=[member.stem for member in self.earlier.values()],
        )
        stem_of = {each.id: stem for each, stem in zip(new, stems, strict=True)}
        stem_of |= {id: member.stem for id, member in self.earlier.items()}
        for student in students:
            self._add(student, stem_of[student.id], origin, fresh)
        for id in self.earlier.keys() - self.read.keys():
            self.earlier[id] = replace(self.earlier[id], from_earlier_run=True)

    def members(self, *, only_read: bool) -> list[Member]:
        found = self.read if only_read else self.earlier | self.read
        return sorted(found.values(), key=lambda each: (alphabetical(each.name), each.id))

    def _as_known(self, student: Student, *, alone: bool) -> Student:
        """A part of the class can show less than the whole did."""
        if (longer := f"{student.name}_{student.id}") in self.earlier:  # two shared a number
            return student._replace(id=longer)
        if alone and student.name == student.id and student.id not in self.earlier:
            # In late/anna/KMeans.java, only the class tells the student from her project.
            inside = {each.file.path.partition("/")[0] for each in student.uploads} - {""}
            if len(inside) == 1 and (id := inside.pop()) in self.earlier:
                return student._replace(name=id, id=id)
        return student

    def _add(self, student: Student, stem: str, origin: str, fresh: bool) -> None:
        work, documents = _read(student, self._settings.language)
        member = Member(
            student.name,
            student.id,
            stem,
            student.feedback_folder,
            self._store.put_work(work),
            _fingerprint(student, work, documents),
            (origin,),
            late=student.late,
        )
        before = self.earlier.get(student.id)
        if before and _is_work_of_old_folder(work, before):
            before = self.earlier[student.id] = _with_fingerprint(before, member.fingerprint)
        if before and not fresh:
            if member.fingerprint in before.superseded and origin not in before.origins:
                # Most likely the first export is marked once more. In another input, it could also
                # be that the student has gone back to the earlier work.
                known = before.superseded[member.fingerprint]  # none in a folder of 0.1.0
                if known and origin not in known:
                    self.earlier[student.id] = replace(before, may_be_withdrawn=True)
                self.notices.append(text("grade.older-work", who=one_line(before.name)))
                return
            member = _following(before, member)
        paths = _write_documents(documents, self._settings.folder, stem)
        self.read[student.id] = replace(member, documents=paths)


def _read(student: Student, language: Language) -> tuple[Work, list[Document]]:
    try:
        submission = read_student(student)
    except (KitError, OSError) as error:
        unreadable = text("intake.unreadable", error=ascii(str(error))[1:-1])
        reason = error.reason if isinstance(error, KitError) else unreadable
        return Work(refusal=reason.say(language)), []
    try:
        return Work(submission), read_documents(files_of(student), submission.other_files)
    except (KitError, OSError):  # a damaged document is no reason not to judge the code
        return Work(submission), []


def _source_digests(work: Work) -> list[str]:
    return [digest(source.text.encode("utf-8", "replace")) for source in work.submission.sources]


def _fingerprint(student: Student, work: Work, documents: Sequence[Document]) -> str:
    contents = _source_digests(work) + [digest(each.content) for each in documents]
    if not contents:  # nothing could be read, so the sizes must do
        contents = [str(upload.file.size) for upload in student.uploads if upload.file.size]
    return digest(" ".join(sorted(contents)).encode())


def _is_work_of_old_folder(work: Work, before: Member) -> bool:
    """Version 0.1.0 kept only the sources that it judged."""
    if before.judged_digests is None:
        return False
    now = set(_source_digests(work))
    return now.issuperset(before.judged_digests) and bool(now) == bool(before.judged_digests)


def _with_fingerprint(member: Member, fingerprint: str) -> Member:
    decision = member.decision
    if decision and decision.fingerprint == member.fingerprint:
        decision = replace(decision, fingerprint=fingerprint)
    return replace(member, fingerprint=fingerprint, decision=decision)


def _following(before: Member, member: Member) -> Member:
    """The member with what the folder knew of them."""
    same_work = member.fingerprint == before.fingerprint
    if member.name == member.id:  # work that came by email, in a folder named by the id
        member = replace(member, name=before.name, feedback_folder=before.feedback_folder)
    elif not same_work and _are_two_people(before.name, member.name):
        names = {"old": one_line(before.name), "new": one_line(member.name)}
        raise KitError(text("grade.other-person", id=one_line(member.id), **names))
    if same_work:
        origins = tuple(dict.fromkeys((*before.origins, *member.origins)))
        late = before.late or member.late
        return replace(member, origins=origins, superseded=before.superseded, late=late)
    superseded = before.superseded | {before.fingerprint: before.origins}
    superseded.pop(member.fingerprint, None)
    return replace(member, superseded=superseded)


def _are_two_people(old: str, new: str) -> bool:
    """People change a name, and blind marking calls everyone by one word."""
    words, others = (set(re.findall(r"[^\W_]+", without_accents(name))) for name in (old, new))
    return len(words) > 1 and len(others) > 1 and not words & others


def _write_documents(documents: Sequence[Document], staged: Path, stem: str) -> tuple[str, ...]:
    names = [PurePosixPath(each.name) for each in documents]
    stems = folder.unique_names(name.stem for name in names)
    paths = tuple(
        f"documents/{stem}/{safe}{name.suffix.lower()}"
        for safe, name in zip(stems, names, strict=True)
    )
    for path, document in zip(paths, documents, strict=True):
        folder.write(staged, path, document.content)
    return paths

"""The teacher's pages for marking: start a run, go through the reviews, download the results."""

import shutil
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import Route

from kmeans_kit.grading.folder import on_disk
from kmeans_kit.grading.records import ClassRow, MarkedClass
from kmeans_kit.intake.decoding import decode
from kmeans_kit.report.numbers import amount
from kmeans_kit.serve.hand_ins import HandIns
from kmeans_kit.serve.limits import Refusal
from kmeans_kit.serve.marks import MarksFolder
from kmeans_kit.serve.room import Room
from kmeans_kit.serve.uploads import file_name, posted_form, typed, uploads
from kmeans_kit.wording import KitError, text

# An export knows students by their platform's numbers, so it has a folder of its own.
FOLDERS = {"hand-ins": "marks", "export": "export-marks"}
DOWNLOADS = ("worksheet.csv", "feedback.zip", "grades.csv")
OWN_PAGES = ("index.html", "feedback")
STUDENTS_FILES = ("documents", "sources", "adapters")
SAFE_TO_SHOW = {
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".txt": "text/plain",
    ".java": "text/plain",
}


class MarkingPages:
    def __init__(self, room: Room, hand_ins: HandIns) -> None:
        self._room = room
        self._hand_ins = hand_ins
        self._folders = {source: MarksFolder(room, name) for source, name in FOLDERS.items()}

    def routes(self) -> list[Route]:
        return [
            Route("/teacher/marking", self.page),
            Route("/teacher/mark/hand-ins", self.mark_hand_ins, methods=["POST"]),
            Route("/teacher/mark/export", self.mark_export, methods=["POST"]),
            Route("/teacher/review/{source}", self.review),
            Route("/teacher/review/{source}", self.save_review, methods=["POST"]),
            Route("/teacher/files/{source}/{path:path}", self.file),
        ]

    @property
    def is_under_way(self) -> bool:
        return any(folder.progress for folder in self._folders.values())

    def page(self, request: Request) -> Response:
        receipts = self._hand_ins.receipts()
        marked = self._folders["hand-ins"].last_run().started
        return self._page(
            request,
            "marking.html",
            receipts=receipts,
            unmarked=sum(each.stat().st_mtime > marked for each in self._hand_ins.pupils()),
            states={source: _state(folder) for source, folder in self._folders.items()},
        )

    async def mark_hand_ins(self, request: Request) -> Response:
        async with posted_form(request) as form:
            fresh = "fresh" in form
        self._folders["hand-ins"].start(self._room.folder.hand_ins, None, "", fresh)
        return RedirectResponse("../marking#hand-ins", 303)

    async def mark_export(self, request: Request) -> Response:
        async with posted_form(request) as form:
            export, worksheet = [
                await run_in_threadpool(self._stored, form, field)
                for field in ("export", "worksheet")
            ]
            assignment, fresh = typed(form, "assignment").strip(), "fresh" in form
        self._folders["export"].start(export, worksheet, assignment, fresh)
        return RedirectResponse("../marking#export", 303)

    def review(self, request: Request) -> Response:
        marks, row = self._student(request)
        points = row.override.points if row.override else None
        spelt = "" if points is None else f"{points:.10g}"
        entered = spelt.replace(".", ",") if self._room.language == "de" else spelt
        return self._review_page(request, marks, row, points=entered, comment=row.comment)

    async def save_review(self, request: Request) -> Response:
        async with posted_form(request) as form:
            fields = [typed(form, field) for field in ("points", "comment", "seen")]
        return await run_in_threadpool(self._save, request, *fields)

    def file(self, request: Request) -> Response:
        """What a student wrote is never shown as a web page, which could act as the teacher."""
        out, path = self._folder(request).out, request.path_params["path"]
        top, file = path.partition("/")[0], on_disk(out, path)
        if top not in (*DOWNLOADS, *OWN_PAGES, *STUDENTS_FILES) or not _lies_in(file, out / top):
            raise Refusal(404, text("serve.no-such-page"))
        if kind := "text/html" if top in OWN_PAGES else SAFE_TO_SHOW.get(file.suffix):
            return FileResponse(file, media_type=kind)
        name = path.rpartition("/")[2]
        return FileResponse(file, media_type="application/octet-stream", filename=name)

    def _save(self, request: Request, points: str, comment: str, seen: str) -> Response:
        marks, row = self._student(request)
        try:
            if seen != _seen(marks, row):
                raise KitError(text("serve.changed-meanwhile"))
            self._folder(request).record(row.id, points, comment.replace("\r\n", "\n"))
        except KitError as error:  # what was typed stays in the form
            entered = {"points": points, "comment": comment}
            return self._review_page(
                request, marks, row, status=400, problem=error.reason, **entered
            )
        if following := _next_review(marks, row):
            return RedirectResponse("?" + urlencode({"id": following.id}), 303)
        return RedirectResponse(f"../marking#{request.path_params['source']}", 303)

    def _review_page(
        self, request: Request, marks: MarkedClass, row: ClassRow, **values: Any
    ) -> Response:
        files = sorted(on_disk(self._folder(request).out, f"sources/{row.stem}").glob("*.java"))
        return self._page(
            request,
            "review.html",
            source=request.path_params["source"],
            row=row,
            seen=_seen(marks, row),
            possible=marks.exercise.points,
            left=len(_reviews(marks)),
            following=_next_review(marks, row),
            code={file.name: decode(file.read_bytes()).rstrip() for file in files},
            **values,
        )

    def _page(self, request: Request, template: str, **values: Any) -> Response:
        language = self._room.language
        return self._room.page(request, template, amount=lambda n: amount(n, language), **values)

    def _folder(self, request: Request) -> MarksFolder:
        if not (folder := self._folders.get(request.path_params["source"])):
            raise Refusal(404, text("serve.no-such-page"))
        return folder

    def _student(self, request: Request) -> tuple[MarkedClass, ClassRow]:
        if marks := self._folder(request).current():
            for row in marks.rows:
                if row.id == request.query_params.get("id"):
                    return marks, row
        raise Refusal(404, text("serve.no-such-page"))

    def _stored(self, form: FormData, field: str) -> Path | None:
        """Each upload has a numbered folder, so that none replaces another."""
        upload = next(iter(uploads(form, field)), None)
        if not upload:
            return None
        exports = self._room.folder.exports
        place = next(each for n in count(1) if not (each := exports / str(n)).exists())
        target = on_disk(place, file_name(upload))
        with self._room.folder.staged(target) as file, file.open("wb") as stream:
            shutil.copyfileobj(upload.file, stream)
        return target


def _state(folder: MarksFolder) -> dict[str, Any]:
    progress, marks = folder.progress, None
    problem: object = folder.problem
    if not progress:
        try:
            marks = folder.current()
        except KitError as error:
            problem = error.reason
    return {
        "progress": progress,
        "problem": problem,
        "marks": marks,
        "reviews": _reviews(marks) if marks else [],
        "lines": folder.last_run().lines,
        "downloads": [name for name in DOWNLOADS if (folder.out / name).exists()],
    }


def _reviews(marks: MarkedClass) -> list[ClassRow]:
    return [row for row in marks.rows if row.verdict == "needs-review"]


def _next_review(marks: MarkedClass, row: ClassRow) -> ClassRow | None:
    index = marks.rows.index(row)
    others = (*marks.rows[index + 1 :], *marks.rows[:index])
    return next((each for each in others if each.verdict == "needs-review"), None)


def _seen(marks: MarkedClass, row: ClassRow) -> str:
    """The work and the total that a form was filled in for."""
    member = next(each for each in marks.members if each.id == row.id)
    return f"{member.fingerprint} {marks.exercise.points}"


def _lies_in(file: Path, place: Path) -> bool:
    return file.is_file() and file.resolve().is_relative_to(place.resolve())

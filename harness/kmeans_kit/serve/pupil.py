"""The pupil's page, and what its buttons do."""

from contextlib import suppress

from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from kmeans_kit.intake.submission import gather
from kmeans_kit.report.json_report import as_data
from kmeans_kit.report.page import feedback_page
from kmeans_kit.serve import handouts, limits
from kmeans_kit.serve.checkers import Checkers
from kmeans_kit.serve.gate import address_of
from kmeans_kit.serve.hand_ins import HandIns
from kmeans_kit.serve.lesson import Lesson
from kmeans_kit.serve.limits import Refusal
from kmeans_kit.serve.room import Room, download, json_answer, wants_json
from kmeans_kit.serve.uploads import PASTED_CLASS, posted_form, typed, work_in
from kmeans_kit.starter.handouts import as_zip
from kmeans_kit.starter.online_ide import WORKSPACE_FILE
from kmeans_kit.wording import text


class PupilsPages:
    def __init__(self, room: Room, checkers: Checkers, hand_ins: HandIns, lesson: Lesson) -> None:
        self._room = room
        self._checkers = checkers
        self._hand_ins = hand_ins
        self._lesson = lesson

    def routes(self) -> list[Route]:
        return [
            Route("/", self.page),
            Route("/starter.zip", self.starter),
            Route("/workspace.json", self.workspace),
            Route("/check", self.check, methods=["POST"]),
            Route("/hand-in", self.hand_in, methods=["POST"]),
            Route("/leave", self.leave, methods=["POST"]),
        ]

    def page(self, request: Request) -> Response:
        files = handouts.starter_files(self._room)
        texts = {source.path.lower(): source.text for source in handouts.sources(files)}
        return self._room.page(
            request,
            "pupil.html",
            class_id=self._room.settings.id,
            sheets=handouts.sheets(files),
            starter_code=texts.get(f"{PASTED_CLASS}.java".lower()),
            has_workspace=bool(handouts.workspace_file(self._room)),
            limits=limits,
        )

    def starter(self, request: Request) -> Response:
        return download(as_zip(handouts.starter_files(self._room)), "starter.zip")

    def workspace(self, request: Request) -> Response:
        if not (content := handouts.workspace_file(self._room)):
            raise Refusal(404, text("serve.no-such-page"))
        return download(content, WORKSPACE_FILE)

    async def check(self, request: Request) -> Response:
        room = self._room
        browser = room.cookie(request, "browser")
        async with posted_form(request) as form:
            result = await self._checkers.check(work_in(form), browser)

        def answer() -> Response:
            with suppress(OSError):  # a full disk costs the projector its figures, and no more
                self._lesson.record(browser or address_of(request), result)
            if wants_json(request):
                return json_answer(as_data(result, room.language))
            shown = replace(result, adapter_draft=None)  # that is for teachers
            return HTMLResponse(feedback_page(shown, room.language, points=room.exercise.points))

        return await run_in_threadpool(answer)

    async def hand_in(self, request: Request) -> Response:
        async with posted_form(request) as form:
            files, name = work_in(form), typed(form, "name")
            codes = [typed(form, "receipt"), self._room.cookie(request, "receipt")]
            work = await run_in_threadpool(gather, files)  # a damaged zip is refused now
            receipt = await run_in_threadpool(self._hand_ins.add, name, codes, files)
        if wants_json(request):
            response = json_answer(receipt._asdict())
        else:
            has_code = bool(work.sources)
            response = self._room.page(request, "receipt.html", receipt=receipt, has_code=has_code)
        self._room.set_cookie(request, response, "receipt", receipt.code)
        return response

    def leave(self, request: Request) -> Response:
        """The next pupil at this device is somebody else."""
        response = Response(status_code=204)
        for name in ("receipt", "browser"):
            self._room.set_cookie(request, response, name, "")
        return response

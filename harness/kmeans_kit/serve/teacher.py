"""The teacher's pages for the lesson. They are made for the projector, and show no name."""

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kmeans_kit.report.drawing import Drawing, drawing
from kmeans_kit.report.page import STEPPER_BYTES, side_by_side
from kmeans_kit.serve.hand_ins import HandIns
from kmeans_kit.serve.lesson import Illustration, Lesson
from kmeans_kit.serve.limits import Refusal
from kmeans_kit.serve.room import Room
from kmeans_kit.wording import text


class LessonPages:
    def __init__(self, room: Room, hand_ins: HandIns, lesson: Lesson) -> None:
        self._room = room
        self._hand_ins = hand_ins
        self._lesson = lesson

    def routes(self) -> list[Route]:
        return [Route("/teacher", self.page), Route("/teacher/mistake", self.mistake)]

    def page(self, request: Request) -> Response:
        reach, code = self._room.reach, self._room.settings.class_code
        urls = reach.pupils_urls()
        asked_for = request.query_params.get("url")
        url = asked_for if asked_for in urls else urls[0]
        qr_code = segno.make_qr(f"{url}?code={code}" if reach.is_open else url)
        return self._room.page(
            request,
            "lesson.html",
            url=url,
            other_urls=[each for each in urls if each != url],
            class_code=code if reach.is_open else None,
            qr_code=qr_code.svg_data_uri(light="#fff"),
            progress=self._lesson.progress(),
            handed_in=len(self._hand_ins.pupils()),
        )

    def mistake(self, request: Request) -> Response:
        found = self._lesson.illustration(request.query_params.get("kind", ""))
        if not found:
            raise Refusal(404, text("serve.mistake-gone"))
        title, illustration = found
        return self._room.page(
            request,
            "mistake.html",
            title=title,
            example=illustration.example,
            drawing=self._drawing(illustration),
        )

    def _drawing(self, illustration: Illustration) -> Drawing | None:
        replay = illustration.replay
        if not replay or not replay.points:
            return None
        runs = side_by_side(replay, text("serve.with-mistake"))
        return drawing(replay, runs, self._room.language, STEPPER_BYTES)

"""Opens the classroom: its folder, its port, its JVMs and its pages."""

import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import uvicorn
from msgspec.structs import replace
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from kmeans_kit.exercise import Exercise
from kmeans_kit.exercise_file import FILE_NAME, load_exercise
from kmeans_kit.serve.addresses import Reach, checked_proxy_url, listen
from kmeans_kit.serve.checkers import Checkers
from kmeans_kit.serve.folder import Folder, RoomSettings
from kmeans_kit.serve.gate import Gate
from kmeans_kit.serve.hand_ins import HandIns
from kmeans_kit.serve.lesson import Lesson
from kmeans_kit.serve.limits import Refusal
from kmeans_kit.serve.marking import MarkingPages
from kmeans_kit.serve.pupil import PupilsPages
from kmeans_kit.serve.room import Room
from kmeans_kit.serve.teacher import LessonPages
from kmeans_kit.wording import KitError, Language, Text, text


class Options(NamedTuple):
    folder: Path
    port: int
    exercise_file: Path | None = None
    share: bool = False
    proxy_url: str | None = None
    language: Language | None = None


class Classroom(NamedTuple):
    room: Room
    checkers: Checkers
    marking: MarkingPages
    server: uvicorn.Server
    listener: socket.socket
    notices: Sequence[Text]  # on the exercise

    def run(self) -> None:
        self.server.run([self.listener])

    def greeting(self) -> list[Text]:
        """The first line has the address."""
        reach, settings = self.room.reach, self.room.settings
        lines = [text("serve.pupils-at", url=reach.pupils_urls()[0])]
        if reach.is_open:
            lines.append(text("serve.class-code-is", code=settings.class_code))
        link = f"{reach.own_url}teacher?key={settings.teacher_key}"
        lines.append(text("serve.teacher-at", url=link))
        if self.room.exercise_file:
            lines.append(text("serve.exercise-is", file=self.room.exercise_file))
        lines += self.notices
        has_own_design = self.room.exercise.adapter or self.room.exercise.skeleton
        if has_own_design and not self.room.folder.starter.is_dir():
            lines.append(text("serve.own-starter", path=self.room.folder.starter))
        lines.append(text("serve.open" if reach.is_open else "serve.closed"))
        return lines


@contextmanager
def open_classroom(options: Options) -> Iterator[Classroom]:
    if options.folder.exists() and not options.folder.is_dir():
        raise KitError(text("init.not-a-folder", path=options.folder))
    proxy_url = checked_proxy_url(options.proxy_url) if options.proxy_url else None
    folder = Folder(options.folder.resolve())
    with ExitStack() as stack:
        stack.enter_context(folder.in_use())
        settings = folder.read_settings()
        if options.exercise_file:
            settings = replace(settings, exercise=str(options.exercise_file.resolve()))
        file = _exercise_file(folder, settings)
        exercise = load_exercise(file) if file else Exercise()
        language = exercise.language_to_use(options.language)
        listener = stack.enter_context(listen(options.port, options.share))
        reach = Reach(listener.getsockname()[1], options.share, proxy_url)
        room = Room(folder, settings, replace(exercise, language=language), file, language, reach)

        checkers = stack.enter_context(Checkers(room.exercise))
        notices = (*exercise.notices(), *checkers.check_solution())
        checkers.warm_up()
        folder.write_settings(settings)
        hand_ins, lesson = HandIns(folder), Lesson(room)
        marking = MarkingPages(room, hand_ins)
        routes = [
            *PupilsPages(room, checkers, hand_ins, lesson).routes(),
            *LessonPages(room, hand_ins, lesson).routes(),
            *marking.routes(),
        ]
        server = _Server(_configuration(room, routes), checkers)
        yield Classroom(room, checkers, marking, server, listener, notices)


def _exercise_file(folder: Folder, settings: RoomSettings) -> Path | None:
    if settings.exercise:
        return Path(settings.exercise)
    return own if (own := folder.root / FILE_NAME).exists() else None


class _Server(uvicorn.Server):
    def __init__(self, configuration: uvicorn.Config, checkers: Checkers) -> None:
        super().__init__(configuration)
        self._checkers = checkers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Open requests get their answers first, and no check may keep them waiting."""
        self._checkers.stop()
        await super().shutdown(sockets)


def _configuration(room: Room, routes: list[Route]) -> uvicorn.Config:
    def refuse(request: Request, error: Exception) -> Response:
        return room.refusal(request, _as_refusal(error))

    app = Starlette(
        routes=routes,
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=Gate(room))],
        exception_handlers=dict.fromkeys(
            (KitError, HTTPException, ClientDisconnect, Exception), refuse
        ),
    )
    app.router.redirect_slashes = False  # behind a proxy it would lead astray
    return uvicorn.Config(
        app,
        loop="asyncio",
        http="h11",
        ws="none",
        lifespan="off",
        log_level="error",  # a log of requests would hold the teacher's key
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=10,
    )


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case KitError():
            return Refusal(400, error.reason)
        case HTTPException():
            return Refusal(error.status_code, text("serve.no-such-page"))
        case ClientDisconnect():  # nobody is there to read it
            return Refusal(400, text("serve.nothing-sent"))
    return Refusal(500, text("serve.own-fault"))  # the terminal shows the traceback

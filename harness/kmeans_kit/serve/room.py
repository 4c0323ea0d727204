"""What all pages share: the class, and how an answer is put together."""

from mimetypes import guess_type
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from kmeans_kit.exercise import Exercise
from kmeans_kit.report.html import render_page
from kmeans_kit.report.json_report import json_line
from kmeans_kit.serve.addresses import Reach
from kmeans_kit.serve.folder import Folder, RoomSettings
from kmeans_kit.serve.limits import NeedsCode, Refusal
from kmeans_kit.wording import Language

TEMPLATES = Path(__file__).parent / "templates"
COOKIE_SECONDS = 180 * 24 * 3600


class Room(NamedTuple):
    folder: Folder
    settings: RoomSettings
    exercise: Exercise
    exercise_file: Path | None
    language: Language
    reach: Reach

    def page(self, request: Request, template: str, status: int = 200, **values: Any) -> Response:
        """Links start with `root`, which is relative, so a proxy may add a path in front."""
        root = "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"
        page = render_page(template, self.language, TEMPLATES, root=root, **values)
        return HTMLResponse(page, status)

    def refusal(self, request: Request, refusal: Refusal) -> Response:
        if wants_json(request):
            response = json_answer({"error": refusal.reason.say(self.language)}, refusal.status)
        else:
            template = "join.html" if isinstance(refusal, NeedsCode) else "refusal.html"
            response = self.page(request, template, refusal.status, reason=refusal.reason)
        if refusal.retry_after:
            response.headers["Retry-After"] = str(refusal.retry_after)
        return response

    def cookie(self, request: Request, name: str) -> str:
        return request.cookies.get(self._cookie_name(name), "")

    def set_cookie(self, request: Request, response: Response, name: str, value: str) -> None:
        """An empty value removes it. The teacher's ends when the browser is closed."""
        lifetime = None if name == "teacher" else COOKIE_SECONDS
        seconds = lifetime if value else 0
        proxy = urlsplit(self.reach.proxy_url or "")
        https = proxy.scheme == "https" and proxy.hostname == request.url.hostname
        response.set_cookie(self._cookie_name(name), value, seconds, secure=https, httponly=True)

    def _cookie_name(self, name: str) -> str:
        """Browsers do not keep cookies apart by port, and one computer may serve two classes."""
        return f"kmeans-{self.settings.id}-{name}"


def wants_json(request: Request) -> bool:
    return "application/json" in request.headers.get("accept", "")


def json_answer(data: dict[str, Any], status: int = 200) -> Response:
    return Response(json_line(data) + "\n", status, media_type="application/json")


def download(content: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=guess_type(name)[0])

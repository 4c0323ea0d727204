"""Every request passes here first. All that is not the teacher's needs the class code."""

import secrets
from urllib.parse import urlsplit

from starlette.middleware.base import RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response

from kmeans_kit.intake.limits import MEGABYTE
from kmeans_kit.serve import limits
from kmeans_kit.serve.codes import is_code, is_secret
from kmeans_kit.serve.limits import NeedsCode, Rate, Refusal
from kmeans_kit.serve.room import Room
from kmeans_kit.wording import text

HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
}


class Gate:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._rate = Rate()

    async def __call__(self, request: Request, answer: RequestResponseEndpoint) -> Response:
        try:
            cookies = self._admit(request)
        except Refusal as refusal:
            response = self._room.refusal(request, refusal)
        else:
            response = await answer(request)
            for name, value in cookies.items():
                self._room.set_cookie(request, response, name, value)
        response.headers.update(HEADERS)
        return response

    def _admit(self, request: Request) -> dict[str, str]:
        """Returns the cookies that let this browser in next time."""
        self._refuse_foreign_host(request)
        posts = request.method not in ("GET", "HEAD")
        if posts:
            self._refuse_other_sites(request)
        if request.scope["path"].split("/")[1:2] == ["teacher"]:
            cookies = self._admit_teacher(request)
            _refuse_size(request, limits.EXPORT_BYTES)
            return cookies
        cookies = self._admit_pupil(request)
        _refuse_size(request, limits.UPLOAD_BYTES)
        browser = self._room.cookie(request, "browser")
        if posts:
            self._count_post(browser, address_of(request))
        elif not browser:
            cookies["browser"] = secrets.token_hex(16)
        return cookies

    def _count_post(self, browser: str, address: str) -> None:
        """Neither one browser nor a script that runs wild uses up what the class has."""
        if browser:
            self._rate.count(f"browser {browser[:32]}", limits.POSTS_OF_A_BROWSER)
        senders = "browsers" if browser else "scripts"
        self._rate.count(f"{senders} at {address}", limits.POSTS_OF_AN_ADDRESS)

    def _refuse_foreign_host(self, request: Request) -> None:
        name = request.headers.get("host", "").lower().partition(":")[0]
        called_address = request.scope["server"][0]
        if name != called_address and name not in self._room.reach.host_names():
            raise Refusal(400, text("serve.foreign-host"))

    def _refuse_other_sites(self, request: Request) -> None:
        """A browser names the site that a post comes from. A script names none."""
        own = {f"http://{request.headers['host'].lower()}"}
        if proxy_url := self._room.reach.proxy_url:
            own.add(urlsplit(proxy_url)._replace(path="").geturl())
        site = request.headers.get("sec-fetch-site", "none")
        if site not in ("same-origin", "none") or request.headers.get("origin") not in {*own, None}:
            raise Refusal(403, text("serve.other-site"))

    def _admit_teacher(self, request: Request) -> dict[str, str]:
        key = request.query_params.get("key") or self._room.cookie(request, "teacher")
        if not is_secret(key, self._room.settings.teacher_key):
            raise Refusal(403, text("serve.teachers-only"))
        return {"teacher": key}

    def _admit_pupil(self, request: Request) -> dict[str, str]:
        if not self._room.reach.is_open:
            return {}
        typed, code = request.query_params.get("code", ""), self._room.settings.class_code
        if is_code(self._room.cookie(request, "class"), code):
            return {}
        if is_code(typed, code):
            return {"class": code}
        raise NeedsCode(403, text("serve.wrong-code" if typed else "serve.needs-code"))


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def _refuse_size(request: Request, most: int) -> None:
    """Before the body is read. The HTTP server holds a request to the length that it states."""
    if "transfer-encoding" in request.headers:
        raise Refusal(411, text("serve.no-length"))
    if int(request.headers.get("content-length", 0)) > most:
        raise Refusal(413, text("serve.too-large", limit=most // MEGABYTE))

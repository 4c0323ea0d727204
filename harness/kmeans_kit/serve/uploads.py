"""From a posted form to files. A check and a hand-in get the very same ones."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from pathvalidate import sanitize_filename
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request

from kmeans_kit.intake import java_text
from kmeans_kit.intake.files import File, tidy
from kmeans_kit.serve import limits
from kmeans_kit.serve.limits import Refusal
from kmeans_kit.wording import text

PASTED_CLASS = "KMeans"


@asynccontextmanager
async def posted_form(request: Request) -> AsyncIterator[FormData]:
    """Large files wait on disk until the end of the block."""
    try:
        form = await request.form(max_files=limits.UPLOAD_FILES, max_part_size=limits.UPLOAD_BYTES)
    except HTTPException:
        raise Refusal(400, text("serve.bad-form", limit=limits.UPLOAD_FILES)) from None
    try:
        yield form
    finally:
        await form.close()


def typed(form: FormData, field: str) -> str:
    value = form.get(field)
    return value if isinstance(value, str) else ""


def uploads(form: FormData, field: str) -> list[UploadFile]:
    """A file field that was left empty arrives as a file without a name."""
    return [each for each in form.getlist(field) if isinstance(each, UploadFile) and each.filename]


def work_in(form: FormData) -> list[File]:
    """The files if there are any, else the pasted code."""
    files: dict[str, File] = {}
    for upload in uploads(form, "file"):
        name = file_name(upload)
        while name.casefold() in files:
            name = f"{len(files) + 1}-{name}"
        files[name.casefold()] = File(name, upload.size or 0, partial(_content, upload))
    if files:
        return list(files.values())
    code = typed(form, "code")
    if not code.strip():
        raise Refusal(400, text("serve.nothing-sent"))
    content = code.replace("\r\n", "\n").encode(errors="replace")
    return [File(f"{_main_class(code)}.java", len(content), lambda: content)]


def file_name(upload: UploadFile) -> str:
    """One that every system can store, without folders. A long one keeps its ending."""
    name = tidy(upload.filename or "").rpartition("/")[2]
    return sanitize_filename(name[-60:], "_") or "_"


def _content(upload: UploadFile) -> bytes:
    upload.file.seek(0)
    return upload.file.read()


def _main_class(code: str) -> str:
    classes = java_text.top_level_types(code[:100_000])
    only = classes.pop() if len(classes) == 1 else PASTED_CLASS
    return sanitize_filename(only[:60], "_")

"""Workflow files and the Gradescope bundle. Each carries its own copy of the teacher's exercise,
so that nothing in a submission decides how it is marked."""

import base64
import re
import secrets
import zlib
from pathlib import Path

from msgspec import Struct

from kmeans_kit.exercise import Exercise
from kmeans_kit.jvm.jdk import LONG_TERM
from kmeans_kit.starter.handouts import as_zip
from kmeans_kit.starter.rendering import render
from kmeans_kit.wording import KitError, Language, text

CI_FILES = {
    "github": ".github/workflows/kmeans-kit.yml",
    "gitlab": ".gitlab-ci.yml",
    "gradescope": "autograder.zip",
}
MAX_PACKED_KB = 100  # in a workflow file
ADDRESS = re.compile(r"(git\+)?(https?|ssh|file)://[^\s{}]+")  # GitHub would evaluate braces
WITH_LOGIN = re.compile(r"https?://[^/]*@|ssh://[^/]*:[^/]*@")


class Job(Struct, frozen=True):
    platform: str
    install_from: str
    seed: int | None = None


def ci_file(job: Job, exercise: Exercise, files: dict[str, bytes], language: Language) -> bytes:
    """`files` are the exercise file, first, and all that it names."""
    for name in files:
        if not (name.isprintable() and "{" not in name):
            raise KitError(text("init.odd-file-name", name=name))
    if job.platform == "gradescope":
        return _bundle(job, files, language)
    return _workflow(job, exercise, files, language)


def _workflow(job: Job, exercise: Exercise, files: dict[str, bytes], language: Language) -> bytes:
    address = _address(job.install_from)
    if WITH_LOGIN.search(address):
        raise KitError(text("init.login-in-address"))
    if exercise.solution:
        raise KitError(text("init.solution-in-workflow"))
    for fixture in exercise.fixtures:
        if fixture.hidden:
            raise KitError(text("init.hidden-in-workflow", name=fixture.name))
    packed = as_zip(files)
    if len(packed) > MAX_PACKED_KB * 1000:
        raise KitError(text("init.workflow-too-large", limit=MAX_PACKED_KB))
    return render(
        f"{job.platform}.yml",
        language,
        address=address,
        cache_key=f"kmeans-kit-{zlib.crc32(address.encode()):08x}",
        java=LONG_TERM,
        names=list(files),
        packed=base64.encodebytes(packed).decode().rstrip(),
        seed=job.seed,
    )


def _bundle(job: Job, files: dict[str, bytes], language: Language) -> bytes:
    contents = {f"exercise/{name}": content for name, content in files.items()}
    values: dict[str, object] = {
        "exercise": next(iter(contents)),
        "java": LONG_TERM,
        "seed": secrets.randbelow(2**31) if job.seed is None else job.seed,
    }
    wheel = Path(job.install_from)
    if wheel.suffix == ".whl" and not ADDRESS.fullmatch(job.install_from):
        contents[wheel.name] = wheel.read_bytes()
        values["kit"] = f"./{wheel.name}"
    else:
        values["kit"] = _address(job.install_from)
    scripts = {name: render(name, language, **values) for name in ("setup.sh", "run_autograder")}
    return as_zip(scripts | contents)


def _address(place: str) -> str:
    """As pip takes it. A bare name is refused: on PyPI it could only be a stranger's package."""
    if not ADDRESS.fullmatch(place):
        raise KitError(text("init.bad-address", place=place))
    is_archive = re.search(r"\.(whl|zip|tar\.gz)([?#]|$)", place)
    return place if is_archive or place.startswith("git+") else f"git+{place}"

"""Decides which files `init` writes, and writes those that are not there yet."""

import json
import os
from pathlib import Path

from kmeans_kit import tasks
from kmeans_kit.exercise import Exercise
from kmeans_kit.exercise_file import FILE_NAME, exercise_files, load_exercise
from kmeans_kit.exercise_file.files import Files
from kmeans_kit.exercise_file.reading import default_weights, refuse_unknown_tasks
from kmeans_kit.starter.ci import CI_FILES, Job, ci_file
from kmeans_kit.starter.handouts import SHEET_NAMES, handout_files
from kmeans_kit.starter.online_ide import WORKSPACE_FILE, workspace
from kmeans_kit.starter.rendering import render
from kmeans_kit.wording import KitError, Language, Text, text


def initialise(
    folder: Path,
    *,
    solution: bool = False,
    further_tasks: str = "",
    online_ide: bool = False,
    language: Language | None = None,
    job: Job | None = None,
    exercise_file: Path | None = None,
) -> list[str]:
    """Returns what to tell the user. Nothing is written unless all options make sense."""
    if folder.exists() and not folder.is_dir():
        raise KitError(text("init.not-a-folder", path=folder))
    # The bundle is secret, and a teacher with an exercise file has hand-outs already.
    only_ci = job is not None and (job.platform == "gradescope" or exercise_file is not None)
    if (solution and only_ci) or (further_tasks and exercise_file):
        raise KitError(text("init.no-starter", option="--solution" if solution else "--tasks"))
    if online_ide and only_ci:
        raise KitError(text("init.no-starter", option="--online-ide"))
    has_exercise = (folder / FILE_NAME).exists()
    if job and has_exercise and not exercise_file:
        exercise_file = folder / FILE_NAME

    exercise = load_exercise(exercise_file) if exercise_file else Exercise()
    spoken = exercise.language_to_use(language)
    names = _task_names(further_tasks)
    values = {"tasks": names, "weights": default_weights(names), "fix_language": bool(language)}
    fresh = {FILE_NAME: render(FILE_NAME, spoken, **values)}
    files: dict[str, bytes] = {}
    if online_ide:
        files = workspace(names, solution, spoken) | fresh
    elif not only_ci:
        for name in names:
            handouts = handout_files(name, solution, spoken)
            files |= {path: content.encode() for path, content in handouts.items()}
        files |= fresh
    if job:
        target = CI_FILES[job.platform]
        if os.path.lexists(folder / target):  # keeping it would leave old marking in force
            raise KitError(text("init.ci-exists", path=folder / target))
        packed = exercise_files(exercise_file) if exercise_file else fresh
        files[target] = ci_file(job, exercise, packed, spoken)

    report = [_write(folder / path, content) for path, content in files.items()]
    if further_tasks and has_exercise:
        report.append(text("init.list-tasks", path=folder / FILE_NAME, tasks=json.dumps(names)))
    if job:
        bundle = job.platform == "gradescope"
        report.append(text("init.next-gradescope" if bundle else "init.next-workflow"))
    elif online_ide:
        report.append(text("init.next-online-ide", workspace=folder / WORKSPACE_FILE))
    else:
        report.append(text("init.next", sheet=folder / f"{SHEET_NAMES[spoken]}.md", folder=folder))
    return [line.say(spoken) for line in report]


def initialise_course(
    folder: Path, solution: Path, skeleton: Path | None, language: Language | None
) -> Text:
    """Writes only the exercise file. One that names these programs already is kept."""
    if folder.exists() and not folder.is_dir():
        raise KitError(text("init.not-a-folder", path=folder))
    programs = [Files(Path()).program(str(each)).sources for each in (solution, skeleton) if each]
    path = folder / FILE_NAME
    if path.exists():
        exercise = load_exercise(path)
        if [exercise.solution, exercise.skeleton][: len(programs)] != programs:
            raise KitError(text("init.names-other", path=path))
    content = render(
        "course.toml",
        Exercise().language_to_use(language),
        solution=_quoted_path(solution, folder),
        skeleton=skeleton and _quoted_path(skeleton, folder),
        fix_language=bool(language),
    )
    return _write(path, content)


def _quoted_path(path: Path, folder: Path) -> str:
    """Windows has no relative path from one drive to another."""
    path, folder = path.resolve(), folder.resolve()
    seen = Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path
    return json.dumps(seen.as_posix(), ensure_ascii=False)


def _task_names(option: str) -> list[str]:
    asked = option.lower().replace(",", " ").split()
    refuse_unknown_tasks(name for name in asked if name != "all")
    return [name for name in tasks.NAMES if name in ("kmeans", *asked) or "all" in asked]


def _write(path: Path, content: bytes) -> Text:
    path.parent.mkdir(parents=True, exist_ok=True)
    if os.path.lexists(path):
        return text("init.kept", path=path)
    with path.open("xb") as file:
        file.write(content)
    return text("init.written", path=path)

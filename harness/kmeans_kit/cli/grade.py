import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kmeans_kit.cli.options import (
    PATH,
    exercise_option,
    help_text,
    language_option,
    plain_errors,
    seed_option,
    with_java,
)
from kmeans_kit.wording import Language, text

if TYPE_CHECKING:
    from kmeans_kit.grading.run import GradeRequest


@click.command(help=help_text("grade.help"))
@click.argument("path", type=PATH, required=False)
@click.option("--out", type=PATH, required=True, metavar="DIR", help=help_text("grade.help-out"))
@click.option("--worksheet", type=PATH, metavar="FILE", help=help_text("grade.help-worksheet"))
@click.option("--assignment", "--column", metavar="TITLE", help=help_text("grade.help-assignment"))
@exercise_option
@seed_option
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help=help_text("grade.help-jobs"))
@click.option("--fresh", is_flag=True, help=help_text("grade.help-fresh"))
@language_option
def grade(
    path: Path | None,
    out: Path,
    worksheet: Path | None,
    assignment: str | None,
    exercise_file: Path | None,
    seed: int | None,
    jobs: int | None,
    fresh: bool,
    lang: Language | None,
) -> None:
    from kmeans_kit.grading.run import GradeRequest, language_for

    request = GradeRequest(path, out, exercise_file, lang, worksheet, assignment, seed, jobs, fresh)
    language = language_for(request)
    with plain_errors(language):
        click.echo("\n".join(with_java(lambda: _with_progress_bar(request, language), language)))


def _with_progress_bar(request: "GradeRequest", language: Language) -> list[str]:
    from kmeans_kit.grading import run

    label = text("grade.progress").say(language)
    with ExitStack() as stack:
        bar = None

        def progress(done: int, total: int) -> None:
            nonlocal bar
            if bar is None:
                drawn = click.progressbar(length=total, label=label, show_pos=True, file=sys.stderr)
                bar = stack.enter_context(drawn)
            bar.update(done - bar.pos)

        return run.grade(request, progress)

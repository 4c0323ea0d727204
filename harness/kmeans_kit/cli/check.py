import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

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

FORMATS = ("text", "json", "junit", "github", "gradescope")


@click.command(help=help_text("cli.check"))
@click.argument("path", type=PATH, default=".")
@click.option("--watch", "watching", is_flag=True, help=help_text("cli.watch"))
@click.option("--html", type=PATH, metavar="FILE", help=help_text("cli.html"))
@click.option("--format", type=click.Choice(FORMATS), default="text", help=help_text("cli.format"))
@exercise_option
@seed_option
@language_option
def check(
    path: Path,
    watching: bool,
    html: Path | None,
    format: str,
    exercise_file: Path | None,
    seed: int | None,
    lang: Language | None,
) -> None:
    verdict = None
    with plain_errors(lang), ExitStack() as stack:
        from kmeans_kit.jvm import Worker

        worker = stack.enter_context(with_java(Worker, lang))

        # These load while the JVM starts.
        from msgspec.structs import replace

        from kmeans_kit.checking import check_submission, prepare
        from kmeans_kit.exercise_file import find_exercise
        from kmeans_kit.intake import folder_of, read_submission
        from kmeans_kit.report import check_page_file, render
        from kmeans_kit.report.harmless import said

        if html:
            check_page_file(html)
        submission = read_submission(path)
        folder = folder_of(path)
        exercise = find_exercise(folder, exercise_file)
        language = exercise.language_to_use(lang)
        exercise = replace(exercise, language=language)
        for notice in exercise.notices():
            click.echo(said(notice, language), err=True)
        Thread(target=prepare, args=(exercise, seed or 0)).start()  # while Java compiles
        if watching:
            from kmeans_kit.watch import watch

            stack.enter_context(suppress(KeyboardInterrupt))  # the way to end watching
            results = watch(path, exercise, worker, seed or 0, with_replay=bool(html))
        else:
            only = check_submission(submission, exercise, worker, seed or 0, with_replay=bool(html))
            results = iter([only])

        for result in results:
            verdict = result.verdict
            if html:
                from kmeans_kit.report.page import feedback_page

                html.write_text(feedback_page(result, language, points=exercise.points), "utf-8")
            report = render(result, format, exercise, language, folder)
            if watching and format == "text":
                click.clear()
                click.echo(report)
                click.echo("\n" + text("cli.watching").say(language), err=True)
            else:
                click.echo(report)
    sys.exit(0 if verdict == "passed" else 1)

import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from kmeans_kit.cli.options import (
    PATH,
    exercise_option,
    help_text,
    language_option,
    plain_errors,
    with_java,
)
from kmeans_kit.wording import KitError, Language, locale_language, text

PORT = 8040


@click.command(help=help_text("serve.help"))
@click.argument("folder", type=PATH, metavar="DIR")
@exercise_option
@click.option("--share", is_flag=True, help=help_text("serve.help-share"))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=help_text("serve.help-port"),
)
@click.option("--proxy-url", metavar="URL", help=help_text("serve.help-proxy-url"))
@language_option
def serve(
    folder: Path,
    exercise_file: Path | None,
    share: bool,
    port: int,
    proxy_url: str | None,
    lang: Language | None,
) -> None:
    with plain_errors(lang), ExitStack() as stack, suppress(KeyboardInterrupt):
        from kmeans_kit.jvm.lock import has_kernel_lock
        from kmeans_kit.serve.server import Options, open_classroom

        if (share or proxy_url) and not has_kernel_lock():
            _ask_before_sharing(lang or locale_language())
        options = Options(folder, port, exercise_file, share, proxy_url, lang)
        classroom = with_java(lambda: stack.enter_context(open_classroom(options)), lang)
        click.echo("\n".join(line.say(classroom.room.language) for line in classroom.greeting()))
        with suppress(KeyboardInterrupt):
            classroom.run()
        if classroom.marking.is_under_way:
            os._exit(0)  # an orderly exit would wait for it; a run that is cut off spoils nothing


def _ask_before_sharing(language: Language) -> None:
    click.echo(text("serve.no-lock").say(language), err=True, nl=False)
    answer = sys.stdin.readline()
    if answer.strip().lower() not in ("y", "yes", "j", "ja"):
        raise KitError(text("serve.not-shared"))

"""What all commands share: the language, help texts, and errors without a traceback."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import click

from kmeans_kit.wording import LANGUAGES, KitError, Language, locale_language, text

T = TypeVar("T")

PATH = click.Path(path_type=Path)


def help_text(key: str) -> str:
    return text(key).say(locale_language())


language_option = click.option("--lang", type=click.Choice(LANGUAGES), help=help_text("cli.lang"))
exercise_option = click.option(
    "--exercise", "exercise_file", type=PATH, metavar="FILE", help=help_text("cli.exercise")
)
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), metavar="N", help=help_text("cli.seed")
)


@contextmanager
def plain_errors(language: Language | None) -> Iterator[None]:
    """Ends with one message and exit status 2 when the kit cannot do its job."""
    try:
        yield
    except (BrokenPipeError, click.ClickException, click.Abort):
        raise  # click deals with these
    except (KitError, OSError) as error:
        reason = error.reason if isinstance(error, KitError) else text("cli.os-error", error=error)
        click.echo(reason.say(language or locale_language()), err=True)
        sys.exit(2)
    except Exception:  # exit status 1 would blame the student
        click.echo(text("cli.own-fault").say(language or locale_language()), err=True)
        sys.excepthook(*sys.exc_info())
        sys.exit(2)


def with_java(work: Callable[[], T], language: Language | None) -> T:
    """Where the work finds no JDK, offers to download one and tries once more."""
    from kmeans_kit.jvm import NoJava, offer_download

    try:
        return work()
    except NoJava:
        offer_download(language or locale_language())
        return work()

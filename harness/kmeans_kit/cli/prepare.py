import click

from kmeans_kit.cli.options import help_text, language_option, plain_errors, with_java
from kmeans_kit.wording import Language, locale_language, text


@click.command(help=help_text("jvm.help-prepare"))
@language_option
def prepare(lang: Language | None) -> None:
    from kmeans_kit.jvm import Worker

    with plain_errors(lang), with_java(Worker, lang) as worker:
        folder = worker.fill_cache()
        done = text("jvm.prepared", version=worker.java_version, folder=folder)
        click.echo(done.say(lang or locale_language()))

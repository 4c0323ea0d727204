from pathlib import Path

import click

from kmeans_kit.cli.options import (
    PATH,
    help_text,
    language_option,
    plain_errors,
    seed_option,
    with_java,
)
from kmeans_kit.wording import KitError, Language, text


@click.command(help=help_text("init.help"))
@click.argument("folder", type=PATH, metavar="[DIR]", required=False)
@click.option("--solution", is_flag=True, help=help_text("init.help-solution"))
@click.option("--tasks", default="", metavar="NAME,...|all", help=help_text("init.help-tasks"))
@click.option("--from", "model", type=PATH, metavar="SOLUTION", help=help_text("init.help-from"))
@click.option("--skeleton", type=PATH, metavar="DIR", help=help_text("init.help-skeleton"))
@click.option("--online-ide", is_flag=True, help=help_text("init.help-online-ide"))
@language_option
@click.option(
    "--ci", type=click.Choice(["github", "gitlab", "gradescope"]), help=help_text("init.help-ci")
)
@click.option("--install-from", metavar="PLACE", help=help_text("init.help-install-from"))
@click.option("--exercise", type=PATH, metavar="FILE", help=help_text("init.help-exercise"))
@seed_option
def init(
    folder: Path | None,
    solution: bool,
    tasks: str,
    model: Path | None,
    skeleton: Path | None,
    online_ide: bool,
    lang: Language | None,
    ci: str | None,
    install_from: str | None,
    exercise: Path | None,
    seed: int | None,
) -> None:
    from kmeans_kit.starter.ci import Job
    from kmeans_kit.starter.init import initialise

    with plain_errors(lang):
        if model or skeleton:
            others = solution or tasks or online_ide or ci or install_from or exercise
            if not model or others or seed is not None:
                raise KitError(text("init.from-alone"))
            return _from_solution(folder or Path(), model, skeleton, lang)
        if folder is None:
            raise click.MissingParameter(param_hint="'DIR'", param_type="argument")
        if not ci and (install_from, exercise, seed) != (None, None, None):
            raise KitError(text("init.needs-ci"))
        if ci and not install_from:
            raise KitError(text("init.needs-install-from"))
        lines = initialise(
            folder,
            solution=solution,
            further_tasks=tasks,
            online_ide=online_ide,
            language=lang,
            job=Job(ci, install_from, seed) if ci and install_from else None,
            exercise_file=exercise,
        )
        click.echo("\n".join(lines))


def _from_solution(folder: Path, model: Path, skeleton: Path | None, lang: Language | None) -> None:
    from kmeans_kit.checking import course_of
    from kmeans_kit.exercise_file import FILE_NAME, load_exercise
    from kmeans_kit.jvm import Worker
    from kmeans_kit.starter.init import initialise_course

    written, path = initialise_course(folder, model, skeleton, lang), folder / FILE_NAME
    exercise = load_exercise(path)
    language = exercise.language_to_use(lang)
    click.echo(written.say(language) + "\n")
    with with_java(Worker, language) as worker:
        try:
            course = course_of(exercise, worker)
        except KitError as error:
            raise KitError(text("init.edit-and-repeat", reason=error.reason, path=path)) from None
    lines = [*course.summary(), text("init.next-grade", path=path)]
    click.echo("\n".join(line.say(language) for line in lines))

"""The classes through whose `main` a submission can be started, the likeliest first."""

from collections.abc import Sequence

from msgspec import Struct

from kmeans_kit.binding import statements
from kmeans_kit.binding.names import says
from kmeans_kit.binding.project import Declared, Project
from kmeans_kit.exercise import Exercise
from kmeans_kit.java_code import Outline

MOST_MAINS = 3


class Main(Struct, frozen=True):
    name: str
    file: Outline
    files: list[Outline]  # all that it needs; the one that looks most like k-Means comes first


def find_mains(project: Project, exercise: Exercise, likeliest: Sequence[Outline]) -> list[Main]:
    """`likeliest` begins with the file that most looks like k-Means."""
    if exercise.adapter or exercise.start.inputs or not likeliest:
        return []
    entry = likeliest[0]
    if exercise.start.statements:
        file = project.nearest(statements.CLASS, entry)
        return [Main(file.classes[0].name, file, project.needed([entry, file]))] if file else []
    mains = [_main(each, entry, project) for each in project.classes() if _has_main(each)]
    # Beside a k-Means class, other programs are other homework, or somebody else's solution.
    if names := {java.simple_name for java in entry.classes if says(java.simple_name, "kmeans")}:
        mains = [main for main in mains if names & _class_names(main)]
    mains.sort(
        key=lambda main: (
            main.files[0] != entry,
            main.file != entry,
            not says(main.name.rpartition(".")[2], "kmeans"),
            len(main.files),
        )
    )
    return mains[:MOST_MAINS]


def _has_main(declared: Declared) -> bool:
    return any(m.name == "main" and len(m.parameters) < 2 for m in declared.java.methods)


def _main(declared: Declared, entry: Outline, project: Project) -> Main:
    files = sorted(project.needed([declared.file]), key=lambda file: file != entry)
    return Main(declared.java.name, declared.file, files)


def _class_names(main: Main) -> set[str]:
    return {java.simple_name for file in main.files for java in file.classes}

"""A submission's classes, with the teacher's among them, and which files each one needs."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from msgspec import Struct

from kmeans_kit.binding import statements
from kmeans_kit.exercise import Exercise
from kmeans_kit.java_code import JavaClass, Method, Outline, Variable
from kmeans_kit.records import Source

GIVEN, STAND_IN = "(given)", "(stand-in)"  # the folders that the teacher's files appear in


class Declared(Struct, frozen=True):
    """A class and the file that declares it."""

    java: JavaClass
    file: Outline

    @property
    def name(self) -> str:
        return self.java.simple_name


class Project:
    def __init__(
        self,
        sources: Sequence[Source],
        exercise: Exercise,
        outline: Callable[[Sequence[Source]], Sequence[Outline]],
    ) -> None:
        outlines = outline(sources)
        self.own = [each for each in outlines if not _is_test(each)]
        if exercise.given or exercise.stand_ins or exercise.start.statements:
            sources = [*sources, *_teachers_files(exercise, {each.package for each in self.own})]
            outlines = outline(sources)
        self.texts = {source.path: source.text for source in sources}
        self._files: dict[str, list[Outline]] = {}
        for each in outlines:
            for name in _top_level(each):
                self._files.setdefault(name, []).append(each)
        self._outlines = outlines
        self._scopes: dict[str, dict[str, Declared]] = {}

    def classes(self) -> list[Declared]:
        """The student's own, tests apart."""
        return [Declared(java, file) for file in self.own for java in file.classes]

    def find(self, name: str, user: Outline) -> Declared | None:
        """The class that a simple name means in this file."""
        if user.path not in self._scopes:
            self._scopes[user.path] = {
                java.simple_name: Declared(java, file)
                for file in reversed(self.needed([user]))
                for java in file.classes
            }
        return self._scopes[user.path].get(name)

    def lineage(self, declared: Declared) -> list[Declared]:
        """The class, then those that it extends."""
        line = [declared]
        while line[-1].java.parent:
            parent = self.find(line[-1].java.parent.split("<")[0], line[-1].file)
            if parent is None or parent in line:
                break
            line.append(parent)
        return line

    def heirs(self, declared: Declared) -> list[Declared]:
        """The classes that extend or implement this one themselves."""
        return [
            each
            for each in self.classes()
            for type in (each.java.parent or "", *each.java.interfaces)
            if type.split("<")[0].split(".")[-1] == declared.name
        ]

    def methods(self, declared: Declared) -> list[Method]:
        """Inherited ones too. A class that declares no constructor has the empty one."""
        own = list(declared.java.methods)
        if all(method.name != "<init>" for method in own):
            own.append(Method("<init>", (), "", False, False, declared.java.line))
        parents = self.lineage(declared)[1:]
        return own + [m for each in parents for m in each.java.methods if m.name != "<init>"]

    def fields(self, declared: Declared) -> list[Variable]:
        return [field for each in self.lineage(declared) for field in each.java.fields]

    def needed(self, roots: Iterable[Outline]) -> list[Outline]:
        """These files and all that they use. Broken files that nothing uses are common."""
        files = list({root.path: root for root in roots}.values())
        taken = {(file.package, name) for file in files for name in _top_level(file)}
        for file in files:  # grows as it goes
            for used in self._used_by(file):
                declares = {(used.package, name) for name in _top_level(used)}
                if not declares <= taken:
                    taken |= declares
                    files.append(used)
        return files

    def nearest(self, name: str, user: Outline) -> Outline | None:
        """The file with this class that is nearest to the user, in whichever package."""
        return _nearest(self._files.get(name, []), name, user)

    def _resolve(self, name: str, user: Outline) -> Outline | None:
        imported = [each.rpartition(".")[0] for each in user.imports if each.endswith(f".{name}")]
        visible = [
            file
            for file in self._files[name]
            if (file.package in imported if imported else _sees(user, file.package))
        ]
        return _nearest(visible, name, user)

    def _used_by(self, file: Outline) -> Iterator[Outline]:
        imported = {part for each in file.imports for part in each.split(".")}
        names = (file.names | imported) - {java.simple_name for java in file.classes}
        used = [self._resolve(name, file) for name in sorted(names & self._files.keys())]
        yield from filter(None, used)
        # javac refuses `import util.*` unless it is shown some class of that package.
        shown = {file.package, *(each.package for each in used if each)}
        for package in sorted({each[:-2] for each in file.imports if each.endswith(".*")} - shown):
            members = [each for each in self._outlines if each.package == package]
            yield from sorted(members, key=lambda m: (bool(m.syntax_error), len(m.names)))[:1]


def _nearest(files: list[Outline], name: str, user: Outline) -> Outline | None:
    def nearness(file: Outline) -> tuple[int, ...]:
        return (
            file.package == user.package,
            file.path.startswith(STAND_IN),
            not file.path.startswith(GIVEN),
            len(_folders(file) & _folders(user)),
            -len(_folders(file)),
            PurePosixPath(file.path).stem == name,
        )

    return max(files, key=nearness, default=None)


def _top_level(file: Outline) -> set[str]:
    """A file too broken to show a class is taken to hold the one that it is named after."""
    names = {java.simple_name for java in file.classes if "$" not in java.name}
    return names or {PurePosixPath(file.path).stem}


def _sees(user: Outline, package: str) -> bool:
    return (
        package == user.package
        or any(each.startswith(f"{package}.") for each in user.imports)
        or (package != "" and user.names.issuperset(package.split(".")))
    )


def _folders(file: Outline) -> set[PurePosixPath]:
    return set(PurePosixPath(file.path).parents)


def _is_test(file: Outline) -> bool:
    return any("org.junit." in each for each in file.imports)


def _teachers_files(exercise: Exercise, packages: set[str]) -> Iterator[Source]:
    """One without a package line joins each of the student's packages, with its lines in place."""
    start = [statements.as_class(exercise.start, packages)] if exercise.start.statements else []
    for folder, sources in ((GIVEN, [*exercise.given, *start]), (STAND_IN, exercise.stand_ins)):
        for source in sources:
            has_package = re.search(r"^\s*package\s+[\w.]+\s*;", source.text, re.MULTILINE)
            for package in [""] if has_package else sorted(packages):
                line = f"package {package}; " if package else ""
                yield Source(str(PurePosixPath(folder, package, source.path)), line + source.text)

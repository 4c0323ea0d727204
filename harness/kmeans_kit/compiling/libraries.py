"""Tells a library that the kit does not have from a slip in a name."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from kmeans_kit.intake.java_text import USUAL_IMPORTS
from kmeans_kit.java_code import CompileError
from kmeans_kit.wording import Text, text

LIBRARY_ROOTS = {"javafx", "org", "com", "net", "edu"}


def needs_library(
    error: CompileError, source: str, own_packages: Collection[str], has_jars: bool
) -> Text | None:
    file = error.place.file
    if missing := re.match(r"package ((\w+)\S*) does not exist", error.message):
        package, root = missing.groups()
        if re.search(rf"\bimport\s+(?:static\s+)?{re.escape(package)}\b", source):
            ours = get_close_matches(root.lower(), ["java"], cutoff=0.75) or root in own_packages
            foreign = root == "javafx" or not ours
        else:  # `system.out` is taken for a package too
            foreign = root in LIBRARY_ROOTS
        if foreign:
            kind = "javafx" if root == "javafx" else "library"
            return text(f"compiling.needs-{kind}", file=file, package=package)
    # A jar's classes need no import if they have no package.
    unknown = re.search(r"symbol: +(?:class|variable) ([A-Z]\w*[a-z]\w*)", error.message)
    if has_jars and unknown and unknown[1] not in USUAL_IMPORTS:
        return text("compiling.needs-library", file=file, package=unknown[1])
    return None

"""The hand-outs as a workspace for the Online-IDE, in Java that both it and javac accept."""

import json
import re

from kmeans_kit.starter.handouts import handout_files, handout_folder, in_language
from kmeans_kit.wording import KitError, Language, text

WORKSPACE = "k-Means"
WORKSPACE_FILE = f"{WORKSPACE}.json"
# It has no imports, no `clone`, no `Arrays.equals` and few exceptions.
PORTABLE = [
    (r"import java\.util\.Arrays;\n\n", ""),
    ("UnsupportedOperationException", "RuntimeException"),
    (
        r"( +)centres\[c\] = startCentres\[c\]\.clone\(\);",
        r"\1centres[c] = new double[startCentres[c].length];\n"
        r"\1for (int d = 0; d < centres[c].length; d++) {\n"
        r"\1    centres[c][d] = startCentres[c][d];\n"
        r"\1}",
    ),
    (
        r"( +)converged = Arrays\.equals\(previous, assignments\);",
        r"\1converged = previous != null;\n"
        r"\1for (int p = 0; converged && p < points.length; p++) {\n"
        r"\1    converged = previous[p] == assignments[p];\n"
        r"\1}",
    ),
]
NEEDS_PLAIN_JAVA = re.compile(r"^import |\.clone\(\)|\bArrays\.", re.MULTILINE)


def workspace(tasks: list[str], solution: bool, language: Language) -> dict[str, bytes]:
    """The workspace's file by its name, and the task sheets to read beside it."""
    files: dict[str, str] = {}
    for task in tasks:
        for name, content in handout_files(task, solution, language).items():
            files[name] = _portable(name, content, language) if name.endswith(".java") else content
            if name.endswith(".java") and NEEDS_PLAIN_JAVA.search(files[name]):
                raise KitError(text("init.not-for-online-ide", file=name, task=task))
    modules = [
        {"name": name, "text": content, "id": number, "isFolder": False}
        for number, (name, content) in enumerate(files.items(), 1)
    ]
    settings = {"language": "Java", "libraries": []}
    export = {"name": WORKSPACE, "id": 1, "modules": modules, "settings": settings}
    sheets = {name: content.encode() for name, content in files.items() if name.endswith(".md")}
    return {**sheets, WORKSPACE_FILE: json.dumps(export, indent=2).encode()}


def _portable(name: str, source: str, language: Language) -> str:
    own = handout_folder("kmeans", solution=False).with_name("online-ide") / name
    if own.exists():
        return in_language(own.read_text("utf-8"), language)
    for pattern, new in PORTABLE:
        source = re.sub(pattern, new, source)
    return f"// {text('init.online-ide-mark').say(language)}\n{source}"

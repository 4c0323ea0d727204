"""Writes mistakes.md from the catalogues. Run it after changing a mistake's wording."""

import re
from pathlib import Path

from kmeans_kit import tasks
from kmeans_kit.wording import catalogue

PAGE = Path(__file__).with_name("mistakes.md")
OTHER_WORDINGS = ("unexplained-", "missing-class", "javac", "thrown-")  # of ids that are listed
INTRODUCTION = """\
# The mistakes that the kit names

The ids appear in [JSON](results.md) and on the class page. [Fairness](fairness.md) says how a
mistake is recognised and what it costs. `docs/write_mistakes.py` generates this page.
"""


def table(heading: str, *areas: str) -> str:
    rows = []
    for area in areas:
        texts = catalogue(area)
        for id in (key.removesuffix("-title") for key in texts if key.endswith("-title")):
            if id.startswith(OTHER_WORDINGS):
                continue
            cells = [texts[key]["en"] if key in texts else "" for key in (f"{id}-title", id)]
            title, words = (" ".join(re.sub(r"\{\w+\}", "…", cell).split()) for cell in cells)
            shown = "exception" if id == "thrown" else id
            rows.append(f"| `{shown}` | {title} | {words if words.strip('… ') else ''} |")
    head = [f"## {heading}", "", "| id | finding | the student reads |", "|---|---|---|"]
    return "\n".join([*head, *rows, ""])


def page() -> str:
    further = [table(f"Task `{name}`", name) for name in tasks.NAMES[1:]]
    general = table("In every task", "judge", "check")
    return "\n".join([INTRODUCTION, general, table("k-Means", "kmeans"), *further])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")

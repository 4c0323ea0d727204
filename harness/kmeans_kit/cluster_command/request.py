"""What the user asks of `cluster`, and which options go together."""

import math
from pathlib import Path
from typing import Any, Literal, NamedTuple

from kmeans_kit.report import check_page_file
from kmeans_kit.wording import KitError, text
from kmeans_ref.agglomerative import Linkage

Algorithm = Literal["kmeans", "mixture", "agglomerative"]

PICTURES = (".png", ".svg", ".pdf")
DRAWN_STARTS = ("kmeans++", "random-points", "random-positions")
RESTARTS = 10


class ClusterRequest(NamedTuple):
    """A field for each option of the command."""

    file: str
    columns: str | None = None
    ordinal: tuple[str, ...] = ()
    scale: bool = False
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    sheet: str | None = None
    method: Algorithm = "kmeans"
    metric: str = "euclidean"
    linkage: Linkage = "average"
    compare: bool = False
    k: int | None = None
    height: float | None = None
    choose_k: bool = False
    max_k: int = 10
    criterion: str = "bic"
    start: str | None = None
    start_rows: str | None = None
    restarts: int | None = None
    seed: int = 0
    reseed: bool = False
    max_iterations: int = 300
    classify: tuple[str, ...] = ()
    neighbours: int | None = None
    steps: bool = False
    format: str = "text"
    html: Path | None = None
    plot: Path | None = None
    chart: tuple[str, ...] = ()

    @property
    def tries(self) -> int:
        return self.restarts or RESTARTS

    @property
    def given(self) -> set[str]:
        """The fields that differ from their defaults."""
        return {
            name for name, usual in self._field_defaults.items() if getattr(self, name) != usual
        }


_ONLY_FOR: dict[str, tuple[Algorithm, ...]] = {
    **dict.fromkeys(("compare", "reseed", "steps", "html"), ("kmeans",)),
    **dict.fromkeys(("start", "start_rows", "restarts", "max_iterations"), ("kmeans", "mixture")),
    **dict.fromkeys(("linkage", "height"), ("agglomerative",)),
    "metric": ("kmeans", "agglomerative"),
    "criterion": ("mixture",),
}
_CLASHES = (
    ("start", "start_rows"),
    ("k", "height"),
    ("k", "choose_k"),
    ("height", "choose_k"),
    ("start_rows", "choose_k"),
    ("start_rows", "restarts"),
    ("metric", "compare"),
)
_NEEDS = {"neighbours": "classify", "chart": "plot"}


def refusal(name: str, /, **values: Any) -> KitError:
    return KitError(text(f"cluster.{name}", **values))


def check_options(request: ClusterRequest) -> None:
    """Refuses an option that would have no effect."""
    given = request.given
    for field, methods in _ONLY_FOR.items():
        if field in given and request.method not in methods:
            raise refusal("clash", first=option_name(field), second=f"--method {request.method}")
    for first, second in _CLASHES:
        if {first, second} <= given:
            raise refusal("clash", first=option_name(first), second=option_name(second))
    if request.restarts and request.start not in (None, *DRAWN_STARTS):
        raise refusal("restarts-of-one-start", file=request.start)
    if request.linkage == "centroid" and "metric" in given:
        raise refusal("clash", first="--metric", second="--linkage centroid")
    if request.steps and "format" in given:
        raise refusal("clash", first="--steps", second=f"--format {request.format}")
    for field, needed in _NEEDS.items():
        if field in given and needed not in given:
            raise refusal("needs", first=option_name(field), second=option_name(needed))
    if request.height is not None and math.isnan(request.height):  # it passes every range check
        raise refusal("bad-height")


def check_outputs(request: ClusterRequest) -> None:
    """Refuses to write over the user's data."""
    if request.plot and request.plot.suffix.lower() not in PICTURES:
        raise refusal("picture", file=request.plot)
    taken = [
        Path(name).resolve() for name in (request.file, request.start, *request.classify) if name
    ]
    for output in filter(None, (request.html, request.plot)):
        if output.resolve() in taken:
            raise refusal("would-overwrite", file=output)
        taken.append(output.resolve())
    if request.html:
        check_page_file(request.html)


def option_name(field: str) -> str:
    return "-k" if field == "k" else "--" + field.replace("_", "-")

"""Numbers as a reader wants them."""

import math
import re

from kmeans_kit.wording import Language

DIGITS = 6


def number(value: float, digits: int = DIGITS) -> str:
    """Spelled as Java reads it, in both languages. Below 1e10 it keeps two decimals at least."""
    if math.isnan(value):
        return "NaN"
    if math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    if 1 <= abs(value) < 1e10:
        places = len(str(int(abs(value))))
        if value % 1e6 == 0:
            return f"{value / 10 ** (places - 1):.15g}e{places - 1}"
        digits = max(digits, places + 2)
    rounded = f"{value + 0.0:.{min(digits, 17)}g}"  # adding 0.0 turns -0.0 into 0.0
    return re.sub(r"e\+?(-?)0*", r"e\1", rounded)


def amount(value: float, language: Language) -> str:
    """Points or a percentage, as they stand in a sentence."""
    spelled = f"{value:.2f}".rstrip("0").rstrip(".")
    return spelled.replace(".", ",") if language == "de" else spelled

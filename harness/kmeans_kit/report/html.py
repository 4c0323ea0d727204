"""What all pages share: escaping, the catalogues, and templates/base.html with its style."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from kmeans_kit.report.harmless import visible
from kmeans_kit.wording import Language, Text, text

TEMPLATES = Path(__file__).parent / "templates"


def render_page(name: str, language: Language, folder: Path = TEMPLATES, **values: Any) -> str:
    return environment(language, folder).get_template(name).render(values)


@cache
def environment(language: Language, folder: Path = TEMPLATES) -> Environment:
    """Templates call `say(key, **values)`. A Text that they print is said in the language."""

    def say(key: str, /, **values: Any) -> str:
        return text(key, **values).say(language)

    def finalize(value: Any) -> Any:
        value = value.say(language) if isinstance(value, Text) else value
        return visible(value) if type(value) is str else value

    templates = Environment(
        loader=FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        auto_reload=False,
        finalize=finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(language=language, say=say)
    templates.filters["prose"] = lambda words: _prose(finalize(words))
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return templates


def _prose(words: str) -> Markup:
    """Escapes, and sets what stands in backticks as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(words))))

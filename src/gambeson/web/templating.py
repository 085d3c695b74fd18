"""The templates, in which whatever is not marked as markup is escaped."""

from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from markupsafe import Markup

from gambeson.model.wording import listed, words
from gambeson.names import counted, spoken_value
from gambeson.table.durations import duration_text
from gambeson.views.attacks import result_details, result_line
from gambeson.views.markup import as_html
from gambeson.views.page import percent
from gambeson.views.text import inert
from gambeson.web.wording import sentence


def _rough(chance: float) -> str:
    """A whole percentage, but never 0% for what can happen, nor 100% for what can fail."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


TEMPLATES = Environment(
    loader=PackageLoader("gambeson.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=lambda value: inert(value) if type(value) is str else value,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
TEMPLATES.filters.update(
    parts=lambda parts: Markup(as_html(parts)),
    counted=counted,
    duration=duration_text,
    listed=listed,
    details=result_details,
    result=partial(result_line, brief=True),
    spoken=spoken_value,
    words=words,
    percent=percent,
    rough=_rough,
    sentence=sentence,
)


def filled(template: str, /, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(values)


def keep_compiled(folder: Path) -> None:
    """For a host where compiling the templates at each start would be slow."""
    folder.mkdir(exist_ok=True)
    TEMPLATES.bytecode_cache = FileSystemBytecodeCache(str(folder))

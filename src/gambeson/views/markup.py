"""A page as Markdown or HTML. Whatever a user wrote stays text."""

import re
from html import escape

from gambeson.views.page import Bar, Drawn, Entry, Figure, Part, Shade, Table, Title
from gambeson.views.text import inert, numeric_columns, spelled_out

_MARKDOWN = re.compile(r"[\\`*\[\]<>|#&~$]|(?<!\w)_|_(?!\w)|(?<=:)/(?=/)|(?<=www)\.")
_CLASSES: dict[type, str] = {Figure: ' class="figure"', Drawn: ' class="track"'}


def _markdown(entry: Entry) -> str:
    text = entry.text if isinstance(entry, Shade) else spelled_out(entry)
    return _MARKDOWN.sub(r"\\\g<0>", text)


def as_markdown(page: list[Part]) -> str:
    parts = []
    for part in page:
        if not isinstance(part, Table):
            parts.append(("### " if isinstance(part, Title) else "") + _markdown(part.text))
        elif part.rows:
            rows = [
                [_markdown(entry) for entry in row]
                for row in [part.head or [""] * len(part.rows[0]), *part.rows]
            ]
            rows.insert(1, ["--:" if right else "---" for right in numeric_columns(part)])
            parts.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
    return "\n\n".join(parts)


def _cell(entry: Entry, tag: str = "td") -> str:
    if isinstance(entry, Bar):
        return f'<td class="bar"><meter value="{entry.share:.4f}" aria-hidden="true"></meter></td>'
    if isinstance(entry, Shade):
        level = "marked" if entry.level is None else round(9 * entry.level)
        return f'<td class="figure shade-{level}" data-cell="{entry.cell}">{escape(entry.text)}</td>'
    return f"<{tag}{_CLASSES.get(type(entry), '')}>{escape(spelled_out(entry))}</{tag}>"


def as_html(page: list[Part]) -> str:
    parts = []
    for part in page:
        if isinstance(part, Title):
            parts.append(f"<h3>{escape(inert(part.text))}</h3>")
        elif not isinstance(part, Table):
            parts.append(f'<p class="{part.tone}">{escape(inert(part.text))}</p>')
        elif part.rows:
            names = zip(part.head, numeric_columns(part), strict=False)
            head = "".join(_cell(Figure(name) if right else name, "th") for name, right in names)
            first = "td" if head else "th"
            body = "".join(
                f"<tr>{_cell(row[0], first)}{''.join(map(_cell, row[1:]))}</tr>" for row in part.rows
            )
            head = head and f"<thead><tr>{head}</tr></thead>"
            parts.append(f'<div class="table"><table>{head}<tbody>{body}</tbody></table></div>')
    return "\n".join(parts)

"""A page for a terminal."""

import re
from itertools import pairwise
from math import ceil
from textwrap import wrap

from gambeson.model.game import Track
from gambeson.views.page import Bar, Entry, Figure, Line, Part, Shade, Table, Title

WIDTH, _BAR, _MOST_BOXES = 110, 28, 20
_SHADES = " ░▒▓█"
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

# For a console that cannot show blocks.
ASCII = str.maketrans("░▒▓█▌", ".:+#|")


def inert(text: str) -> str:
    """Text that cannot move the cursor or recolour the screen."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def boxes(track: Track) -> str:
    """`[XXX//.....] 3+2/10`. A long track is drawn to scale."""
    scale = min(1.0, _MOST_BOXES / max(1, track.size))
    size = round(track.size * scale)
    harm = size if track.harm >= track.size else min(size - 1, ceil(track.harm * scale))
    light = min(size - harm, round(track.light * scale))
    taken = f"{track.harm}+{track.light}" if track.harm and track.light else track.harm + track.light
    return f"{track.name} [{'X' * harm}{'/' * light}{'.' * (size - harm - light)}] {taken}/{track.size}"


def spelled_out(entry: Entry) -> str:
    if isinstance(entry, Bar):
        halves = round(2 * _BAR * entry.share)
        return "█" * (halves // 2) + "▌" * (halves % 2)
    if isinstance(entry, Shade):
        return f"{entry.text} {_SHADES[round(4 * (entry.level or 0))]}"
    return inert(entry)


def numeric_columns(table: Table) -> list[bool]:
    """For each column, whether it holds numbers and so lines up on the right."""
    columns = zip(*table.rows, strict=True)
    return [any(isinstance(entry, Figure | Shade) for entry in column) for column in columns]


def _bands(table: Table, width: int) -> list[Table]:
    """A heat map that is too wide, cut into bands of columns that each repeat the row headings."""
    if not isinstance(table.rows[0][-1], Shade):
        return [table]
    first, *rest = (
        max(len(spelled_out(e)) for e in column) for column in zip(table.head, *table.rows, strict=True)
    )
    cuts, room = [1], width - first
    for number, size in enumerate(rest, 1):
        if size + 2 > room and number > cuts[-1]:
            cuts, room = [*cuts, number], width - first
        room -= size + 2
    return [
        Table([table.head[0], *table.head[start:end]], [[row[0], *row[start:end]] for row in table.rows])
        for start, end in pairwise([*cuts, len(table.head)])
    ]


def _table(table: Table, width: int) -> list[str]:
    rows = [
        [spelled_out(entry) for entry in row] for row in ([table.head] if table.head else []) + [*table.rows]
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    right = numeric_columns(table)
    indent = sum(widths[:-1]) + 2 * len(widths[:-1])
    lines = []
    for row in rows:
        cells = [
            text.rjust(size) if side else text.ljust(size)
            for text, size, side in zip(row, widths, right, strict=True)
        ]
        if indent + len(row[-1]) > width and not right[-1] and width - indent >= 24:
            cells[-1] = ("\n" + " " * indent).join(wrap(row[-1], width - indent, break_on_hyphens=False))
        lines.append("  ".join(cells).rstrip())
    return lines


def as_text(page: list[Part], width: int = WIDTH) -> str:
    """A page as lines of at most `width` columns, where its tables allow."""
    lines: list[str] = []
    page = [part for part in page if not isinstance(part, Table) or part.rows]
    for before, part in zip([None, *page], page, strict=False):
        if (
            lines
            and not isinstance(before, Title)
            and not (isinstance(before, Line) and isinstance(part, Line))
        ):
            lines.append("")
        if isinstance(part, Table):
            lines += [line for band in _bands(part, width) for line in ["", *_table(band, width)]][1:]
        else:
            lines += wrap(inert(part.text), width, subsequent_indent="  ", break_on_hyphens=False)
    return "\n".join(lines)

"""A ship's damage sheet as SVG: Integral Armor's octagons, armour circles, then the hull boxes."""

from collections.abc import Collection
from functools import partial
from math import ceil
from pathlib import Path

from gambeson.games.ft.notation import count_of
from gambeson.games.ft.ship import Ship, crew_boxes, destroyed, knocked_out, parties, thrust
from gambeson.games.ft.thresholds import fails_on
from gambeson.inputs.wording_file import read_out, wording_in
from gambeson.model.wording import value_text
from gambeson.names import counted, naming, spaced

CELL, LEFT, MARGIN, RIGHT = 26, 150, 16, 410  # marks wrap at RIGHT, so that a phone can read the sheet
PAPER, INK, FAINT, CROSS = "#fdfcf8", "#1c1c1c", "#5c5c5c", "#b3261e"
OUTLINE = f'fill="#ffffff" stroke="{INK}" stroke-width="1.4"'
STAR = f'<path d="M11 4l2 5h5l-4 3.4 1.5 5.2-4.5-3-4.5 3 1.5-5.2-4-3.4h5z" fill="{FAINT}"/>'
LETTERS = {"integral": "A", "screen": "S"}


class _Page:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.y = MARGIN
        self.width = 340

    def text(self, words: str, x: int, size: int = 13, style: str = f'fill="{INK}"') -> None:
        from html import escape  # its table of entities is slow to load

        words = "".join(each if each.isprintable() else " " for each in words)
        self.parts.append(
            f'<text x="{x}" y="{self.y + 16}" font-size="{size}" {style}>{escape(words)}</text>'
        )
        self.width = max(self.width, x + len(words) * size * 5 // 8 + MARGIN)

    def line(self, words: str, size: int = 13, style: str = f'fill="{INK}"') -> None:
        self.text(words, MARGIN, size, style)
        self.y += size + 10

    def row(
        self, label: str, kind: str, size: int, gone: int, tail: str = "", stars: Collection[int] = ()
    ) -> None:
        """`size` marks, of which the first `gone` are crossed off. A long row wraps into equal lines."""
        left = MARGIN if kind in ("armour", "hull") else LEFT
        if label:
            self.text(label, MARGIN, min(13, 215 // len(label)), f'fill="{FAINT}"')
            self.y += 22 * (left == MARGIN)
        lines = ceil(size / ((RIGHT - left) // CELL)) or 1
        per_line = ceil(size / lines)
        for place in range(size):
            if place and place % per_line == 0:
                self.y += CELL
            x = left + place % per_line * CELL
            self.parts.append(
                f'<g class="{kind}{" gone" if place < gone else ""}" transform="translate({x} {self.y})">'
            )
            self.parts.append(_mark(kind))
            if place in stars:
                self.parts.append(STAR)
            if place < gone:
                self.parts.append(f'<path d="M3 3L19 19M19 3L3 19" stroke="{CROSS}" stroke-width="2.4"/>')
            self.parts.append("</g>")
        end = left + per_line * CELL
        self.width = max(self.width, end + MARGIN)
        if tail:
            self.text(tail, end + 4, 12, f'fill="{FAINT}"')
        self.y += CELL + 8 * (lines > 1)


def _mark(kind: str) -> str:
    if kind == "integral":
        shape = f'<polygon points="6.4,0 15.6,0 22,6.4 22,15.6 15.6,22 6.4,22 0,15.6 0,6.4" {OUTLINE}/>'
    elif kind == "armour":
        shape = f'<circle cx="11" cy="11" r="10" {OUTLINE}/>'
    else:
        shape = f'<rect width="22" height="22" rx="{0 if kind == "hull" else 6}" {OUTLINE}/>'
    if kind in LETTERS:
        style = f'font-size="14" font-weight="bold" text-anchor="middle" fill="{INK}"'
        shape += f'<text x="11" y="16" {style}>{LETTERS[kind]}</text>'
    return shape


def _named(label: str) -> tuple[str, str]:
    """A system's name and its arcs. The shell's sheet is for people too, so both come from `wording.toml`."""
    wording = wording_in(Path(__file__).parent)
    read = partial(read_out, wording["notation"], wording["choices"])
    name, at, arcs = label.partition("@")
    if name not in naming().own_gear:
        name = wording["choices"].get(name) or spaced(read(value_text(name)))
    return name, read(at + arcs).strip(" ()")


def draw(ship: Ship) -> str:
    build, page, lost = ship.build, _Page(), dict(knocked_out(ship))
    title = value_text(build.name)[:60] or "Damage sheet"
    page.line(title + (" (destroyed)" if destroyed(ship) else ""), 17, f'font-weight="bold" fill="{INK}"')
    if build.mass:
        page.line(f"MASS {build.mass}", style=f'fill="{FAINT}"')
    if build.generators:
        page.row("Screens", "screen", build.generators, build.generators - ship.screens)
    for layer, (had, left) in enumerate(zip(build.armour, ship.boxes.armour, strict=True), 1):
        page.row(f"Armour, layer {layer}" if build.armour[1:] else "Armour", "armour", had, had - left)
    if build.integral:
        page.row("Integral Armor", "integral", build.integral, build.integral - ship.integral)
    damage, rows = ship.boxes.hull_damage, [size for size in build.rows if size]
    crew = [box - 1 for box in crew_boxes(build)]
    for row, size in enumerate(rows, 1):
        need = fails_on(row - 1, row, len(rows))
        tail = f"check: {need}+" if need else "destroyed"
        page.row("Hull" if row == 1 else "", "hull", size, damage, tail, crew)
        damage, crew = damage - size, [box - size for box in crew]
    if (free := parties(ship)) is not None:
        page.line(f"Damage control parties: {free}", style=f'fill="{FAINT}"')
    page.y += 6
    for label, number, kind, _ in build.systems:
        spent, gone, tail = count_of(ship.target_spent, label), lost.get(label, 0), ""
        if kind == "one-shot" and spent:
            gone, tail = gone + spent, f"{spent} spent"
        elif shot_down := count_of(ship.fighters_lost, label):
            tail = f"{counted(shot_down, 'fighter')} lost"
        elif kind == "drive":
            tail = f"thrust {thrust(ship)}"
        called, arcs = _named(label)
        page.row(called[:40], "system", number, gone, ", ".join(filter(None, [arcs, tail])))
    extent = f'width="{page.width}" height="{page.y + MARGIN // 2}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {extent} viewBox="0 0 {page.width} {page.y + MARGIN // 2}" '
        f'role="img" aria-label="Damage sheet" font-family="sans-serif">'
        f'<rect {extent} rx="8" fill="{PAPER}" stroke="{FAINT}"/>{"".join(page.parts)}</svg>'
    )

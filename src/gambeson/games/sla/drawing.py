"""A small figure with each location's state. It uses the page's own text colour, and shapes for meaning."""

from gambeson.games.sla.body import CRIPPLED, SEVERED, Body
from gambeson.games.sla.places import PLACES, TOTAL
from gambeson.games.sla.status import place_state

WIDTH, HEIGHT = 330, 176

# x, y, width, height and corner radius. The figure faces the reader, so its right arm is on the left.
_SHAPES = (
    (149, 4, 32, 32, 8),
    (141, 40, 48, 62, 5),
    (193, 40, 18, 62, 7),
    (119, 40, 18, 62, 7),
    (167, 106, 22, 66, 7),
    (141, 106, 22, 66, 7),
)
# Where each caption starts, and which way it runs.
_CAPTIONS = ((111, 14, -1), (219, 14, 1), (219, 72, 1), (111, 72, -1), (219, 132, 1), (111, 132, -1))
_TORSO_POINTER = '<path d="M215 11L184 44" fill="none" stroke="currentColor" stroke-opacity=".5"/>'


def draw(body: Body) -> str:
    parts = [_shape(body, place) + _caption(body, place) for place in range(TOTAL)]
    spoken = "; ".join(", ".join(_lines(body, place)) for place in range(TOTAL))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" role="img" '
        f'aria-label="{spoken}" font-family="sans-serif" font-size="11" fill="currentColor">'
        f"{''.join(parts)}{_TORSO_POINTER}</svg>"
    )


def _shape(body: Body, place: int) -> str:
    """Lethal damage fills the left half from below, solid, and blunt the right half, pale."""
    x, y, width, height, radius = _SHAPES[place]
    lethal, blunt, injury = body.pools[place]
    # A heavy outline is armour; a dashed one is a part that is gone.
    line = 'stroke-dasharray="3 3"' if injury == SEVERED else f'stroke-width="{3 if body.ids[place] else 1}"'
    box = f'x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"'
    svg = f'<rect {box} fill="none" stroke="currentColor" {line}/>'
    if injury == SEVERED or not body.sheet.sizes:
        return svg
    if injury == CRIPPLED:
        cross = f"M{x + 3} {y + 4}l{width - 6} {height - 8}m0 {8 - height}l{6 - width} {height - 8}"
        return svg + f'<path d="{cross}" stroke="currentColor" stroke-width="2.5"/>'
    size, half = body.sheet.sizes[place], width // 2 - 3
    for points, left, opacity in ((lethal, x + 3, 1), (blunt, x + 3 + half, 0.4)):
        if points:
            tall = round((height - 8) * min(points, size) / size, 1)
            bar = f'x="{left}" y="{y + height - 4 - tall:g}" width="{half}" height="{tall:g}"'
            svg += f'<rect {bar} rx="2" fill-opacity="{opacity}"/>'
    return svg


def _lines(body: Body, place: int) -> list[str]:
    lethal, blunt, _ = body.pools[place]
    left, sizes, state = body.ids[place], body.sheet.sizes, place_state(body, place)
    lines = [PLACES[place] + (f" ({sizes[place]})" if sizes else "")]
    if lethal or blunt:
        lines.append(", ".join(f"{n} {kind}" for n, kind in ((lethal, "lethal"), (blunt, "blunt")) if n))
    armour = f"ID {left}" if left > 0 else "ID 0" if not left and body.sheet.pvs[place] else ""
    if state or armour:
        lines.append(", ".join(filter(None, (state, armour))))
    return lines


def _caption(body: Body, place: int) -> str:
    x, y, direction = _CAPTIONS[place]
    anchor = "start" if direction > 0 else "end"
    return "".join(
        f'<text x="{x}" y="{y + 13 * row}" text-anchor="{anchor}" '
        f'font-weight="{400 if row else 700}">{line}</text>'
        for row, line in enumerate(_lines(body, place))
    )

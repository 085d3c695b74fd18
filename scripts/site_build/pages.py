"""The site's HTML, and what makes it installable and able to run offline."""

import json
import struct
import zlib

from site_build import PACKAGE, BuildError, digest, files_in, put, short_hash

_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline';"
    " img-src 'self' data:; base-uri 'self'; form-action 'self'"
)
_HEAD = """<link rel="stylesheet" href="static/site.css">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="static/icon-192.png">
  <meta name="description" content="What gets through the armour? Exact odds and a fight tracker for tabletop games.">
</head>"""
_MANIFEST = {
    "name": "Gambeson",
    "start_url": "./",
    "display": "standalone",
    "background_color": "#f4efe4",
    "theme_color": "#2a231d",
    "icons": [
        {"src": f"static/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ],
}
# A fight's address cannot be known at build time. Where a host shows this page for it, it goes on to the site.
_NOT_FOUND = r"""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Gambeson</title><p>There is nothing here.</p>
<script>
const found = location.pathname.match(/^(.*\/)(fight\/[^/]+)$/);
if (found) location.replace(`${location.origin}${found[1]}#!${found[2]}${location.search}`);
</script></html>
"""


def write(site, report):
    first = report["first"]
    page = _swapped(first["page"], "<html ", f'<html data-first="{first["address"]}" ')
    page = _swapped(page, "<main ", "<main data-prebuilt ")
    for name in ("odds", "hit"):
        page = _swapped(page, place := f'<div id="{name}" class="answer">', place + first[name])
    put(site / "index.html", _hosted(page, 0))
    shell = _swapped(report["shell"], "<title> · ", "<title>")
    put(site / "shell.html", _hosted(shell, 0))
    put(site / "manifest.json", json.dumps(_MANIFEST))
    for size in (192, 512):
        put(site / f"static/icon-{size}.png", _icon(size))
    _offline(site, report["steps"])
    for address in report["addresses"]:
        put(site / address / "index.html", _hosted(shell, address.rstrip("/").count("/") + 1))
    put(site / "404.html", _NOT_FOUND)
    put(site / ".nojekyll", "")


def _swapped(page, old, new):
    if old not in page:
        raise BuildError(f"the page has no {old!r}: pages.py must follow the templates.")
    return page.replace(old, new, 1)


def _hosted(page, depth):
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    page = _swapped(page, '<base href="/BASE/">', f'{policy}\n  <base href="{"../" * depth or "./"}">')
    return _swapped(page, "</head>", _HEAD)


def _offline(site, steps):
    hashes = {file.relative_to(site).as_posix(): digest(file.read_bytes()) for file in files_in(site)}
    files = {
        name.removesuffix("index.html"): "" if name.endswith(".html") else each
        for name, each in hashes.items()
    }
    values = {"VERSION": short_hash(repr(hashes).encode()), "FILES": files, "PAGES": [*steps, "index.html"]}
    head = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items())
    put(site / "offline.js", head + (PACKAGE / "browser/offline.js").read_text("utf-8"))


def _icon(size):
    """Quilting, to the edges, since a phone cuts its own shape from it. A home screen takes no SVG."""
    cloth, thread, step = bytes.fromhex("b5472f"), bytes.fromhex("f6e7cb"), size // 4

    def stitched(x, y):
        return min((x + y + step // 16) % step, (x - y + step // 16) % step) < step // 8

    rows = b"".join(b"\0" + bytes(stitched(x, y) for x in range(size)) for y in range(size))
    chunks = (
        b"IHDR" + struct.pack(">2I5B", size, size, 8, 3, 0, 0, 0),
        b"PLTE" + cloth + thread,
        b"IDAT" + zlib.compress(rows),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)

"""What a Web Worker calls. The worker brings the stored files here before a request, and stores any change after it."""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from urllib.parse import unquote

from gambeson.plugins.registry import load_plugin
from gambeson.web.app import needs, respond
from gambeson.web.routes import Request
from gambeson.web.site import Site
from gambeson.web.templating import keep_compiled

APP = Path("/app")  # in Pyodide's file system: the package, the example plugins, and the designer's gear

Answer = tuple[bytes, str, int, str]  # a Reply as a plain tuple


class _Undrawn(ModuleType):
    """In place of vl_convert, which has no build for the browser. pictures.js draws what this passes on."""

    def vegalite_to_svg(self, figure: object, **options: object) -> str:
        return json.dumps(figure)

    def svg_to_png(self, svg: str, **options: object) -> bytes:
        return svg.encode()


class Adapter:
    def __init__(self, base: str, plugins: Sequence[str], gear: Sequence[Sequence[str]]) -> None:
        sys.modules["vl_convert"] = _Undrawn("vl_convert")
        keep_compiled(APP / "templates")
        for plugin in plugins:
            load_plugin(plugin)
        self.site = Site(tuple((game, file) for game, file in gear), base=base, examples=APP / "examples")

    def work(self, method: str, path: str) -> str:
        return needs(Request(method, unquote(path))).work

    def answer(
        self,
        method: str,
        path: str,
        query: str,
        body: bytes = b"",
        progress: Callable[[int, int], None] | None = None,
    ) -> Answer:
        """`path` is as it stands in the address."""
        reply = respond(self.site, Request(method, unquote(path), query, body, progress))
        return reply.body, reply.media, reply.status, reply.location

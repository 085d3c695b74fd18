"""Modules that few questions need are in packs, which are fetched by the first import of one of them."""

import sys
import zlib
from collections.abc import Callable, Mapping, Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder

from gambeson.web.routes import Refusal

Fetch = Callable[[str], bytes | None]  # a pack's name -> its compressed bytes


class PackFinder:
    """Stands last in `sys.meta_path`, so it hears only of modules that are not here."""

    def __init__(
        self, packs: Mapping[str, Sequence[str]], fetch: Fetch, unpack: Callable[[bytes], None]
    ) -> None:
        self._packs = {module: pack for pack, modules in packs.items() for module in modules}
        self._fetch, self._unpack = fetch, unpack

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self._packs or (name == "numpy" and _importing_openpyxl()):
            return None
        if not (data := self._fetch(self._packs[name])):
            raise Refusal(
                None, "this needs a part of Gambeson that could not be downloaded. Go online and reload.", 503
            )
        self._unpack(zlib.decompress(data, wbits=31))
        self._packs = {module: pack for module, pack in self._packs.items() if pack != self._packs[name]}
        invalidate_caches()
        return PathFinder.find_spec(name, path)


def _importing_openpyxl() -> bool:
    """It tries to import NumPy, and does without."""
    return "openpyxl" in sys.modules and not hasattr(sys.modules["openpyxl"], "load_workbook")

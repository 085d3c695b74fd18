"""Python's files in packs (see python.js): `core` for the first answer, and the others for when they are needed."""

import gzip
import json
from collections import defaultdict

from site_build import files_in, put, short_hash
from site_build.downloads import LIB

_OWN_PACKS = {"numpy": "numpy", "openpyxl": "sheets", "et_xmlfile": "sheets"}


def write(cache, stage, site, report):
    """Gives each pack's address."""
    core, packs, modules = set(report["core"]), defaultdict(dict), defaultdict(list)
    for file in files_in(cache / LIB):
        name = file.relative_to(cache / LIB).as_posix()
        if ".dist-info/" in name:
            continue
        module = (
            name.removeprefix("site-packages/").partition(".")[0].removesuffix("/__init__").replace("/", ".")
        )
        package = module.partition(".")[0].partition("-")[0]
        is_code = file.suffix in (".pyc", ".so")
        pack = _OWN_PACKS.get(package) or ("core" if module in core or not is_code else "rest")
        packs[pack][f"/{LIB}/{name}"] = file.read_bytes()
        if is_code and pack != "core" and (pack == "rest" or module == package):
            modules[pack].append(module)
    put(
        stage / "app/build.json",
        json.dumps({"modules": modules, "plugins": report["plugins"], "gear": report["gear"]}),
    )
    packs["core"] |= {f"/{file.relative_to(stage).as_posix()}": file.read_bytes() for file in files_in(stage)}
    return {name: _pack(cache, site, name, files) for name, files in packs.items()}


def _pack(cache, site, name, files):
    index = json.dumps([[path, len(data)] for path, data in files.items()])
    whole = b"".join([index.encode(), b"\n", *files.values()])
    address = f"packs/{name}-{short_hash(whole)}.pack"
    kept = cache / address
    packed = kept.read_bytes() if kept.exists() else gzip.compress(whole, mtime=0)
    if name != "core" and not kept.exists():  # these seldom change, and are slow to compress
        put(draft := kept.with_suffix(f".{site.parent.name}"), packed)
        draft.replace(kept)
    put(site / address, packed)
    return address

"""Write the whole app as a static site: python scripts/site.py DIR [--plugin FILE]... [--gear FILE]...

It needs Node.js and npm. What it downloads is kept in .site-cache, or in $GAMBESON_SITE_CACHE.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from site_build import BuildError, downloads, packs, pages, scripts, staging

MARK = "offline.js"  # a folder that has this was written here, and may be written again


def build(folder, plugins, gear):
    if missing := [file for file in (*plugins, *gear) if not file.is_file()]:
        raise BuildError(f"there is no file {missing[0]}.")
    if folder.exists() and not (folder.is_dir() and ((folder / MARK).exists() or not visible(folder))):
        raise BuildError(f"{folder} holds something else. Give a new or empty folder.")
    cache = downloads.fetch()
    with tempfile.TemporaryDirectory() as scratch:
        stage, site = Path(scratch, "stage"), Path(scratch, "site")
        report = staging.stage(cache, stage, plugins, gear)
        scripts.write(cache, site, packs.write(cache, stage, site, report))
        pages.write(site, report)
        for owned in ("packs", "runtime", "static"):
            shutil.rmtree(folder / owned, ignore_errors=True)
        shutil.copytree(site, folder, dirs_exist_ok=True)
    print(f"Wrote {folder}, with {', '.join(report['games'])}. To try it: python -m http.server -d {folder}")


def visible(folder):
    """What is there besides such things as .git and CNAME."""
    return [each for each in folder.iterdir() if each.name[0] != "." and each.name != "CNAME"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write the whole app as a static site.")
    parser.add_argument("folder", metavar="DIR", type=Path, help="where the site goes")
    for flag, about in (
        ("--plugin", "a game or house rule to build in"),
        ("--gear", "a gear file to build in"),
    ):
        parser.add_argument(flag, metavar="FILE", type=Path, action="append", default=[], help=about)
    given = parser.parse_args()
    try:
        build(given.folder, given.plugin, given.gear)
    except (BuildError, OSError) as fault:
        sys.exit(f"site.py: {fault}")

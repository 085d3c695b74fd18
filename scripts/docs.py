"""Bring the docs' examples and generated tables up to date: python scripts/docs.py [FILE ...]

A ```console block's `$ gambeson` lines are run, in a scratch copy of `examples/`, and their output is filled in.
So is whatever stands between `<!-- generated: ARGUMENTS -->` or `<!-- included: FILE -->` and `<!-- end -->`.
"""

import argparse
import contextlib
import io
import os
import re
import shlex
import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

from gambeson.cli.main import execute
from gambeson.plugins import registry

ROOT = Path(__file__).parent.parent
CONSOLE = re.compile(r"(?<=^```console\n).*?(?=^```)", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
GENERATED = re.compile(r"(<!-- (?:generated|included): (.*?) -->\n).*?(?=<!-- end -->)", re.DOTALL)


def pages():
    return [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def output_of(command):
    words = shlex.split(command.replace("\\\n", " "), comments=True)
    if words[0] != "gambeson":
        raise SystemExit(f"A console block holds only gambeson commands, not: {command}")
    saved = Path(words.pop()) if words[-2:-1] == [">"] and words.pop(-2) else None
    out = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(out):
        code = execute(words[1:])
    if code and "# refused" not in command:
        raise SystemExit(f"{command}\n{out.getvalue()}")
    if saved:
        saved.write_text(out.getvalue(), "utf-8")
    return "" if saved else out.getvalue()


def _console(block):
    return "".join(f"$ {command}\n{output_of(command)}" for command in COMMAND.findall(block[0]))


def _generated(found):
    if "included:" in found[1]:
        return f"{found[1]}```python\n{Path(found[2]).read_text('utf-8')}```\n"
    text = output_of(f"gambeson {found[2]} --markdown")
    if found[2].startswith("rules"):
        text = text.partition("\n\n")[2]  # the page has its own title
    return f"{found[1]}\n{text}\n"


def refreshed(page, keep_charts=False):
    """The page as it should read."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(ROOT / "examples", "examples")
        Path("docs/studies").mkdir(parents=True)
        with (
            patch.dict(os.environ, GAMBESON_HOME=str(Path(folder, "home"))),
            # One page's plugins are not another's.
            patch.object(registry, "_games", {}),
            patch.object(registry, "plugin_files", []),
        ):
            text = GENERATED.sub(_generated, CONSOLE.sub(_console, page.read_text("utf-8")))
        if keep_charts:
            shutil.copytree("docs", ROOT / "docs", dirs_exist_ok=True)
    return text


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, metavar="FILE")
    for page in [each.resolve() for each in parser.parse_args().pages] or pages():
        page.write_text(refreshed(page, keep_charts=True), "utf-8")

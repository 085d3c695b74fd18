"""The steps of scripts/site.py. They use only the standard library, pip and npm."""

import base64
import hashlib
import json
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PACKAGE = ROOT / "src" / "gambeson"


class BuildError(Exception):
    pass


def run(program, *words, given=None):
    found = shutil.which(program)
    if found is None:
        raise BuildError(f"this needs {program}, which comes with Node.js 20 or later.")
    done = subprocess.run(
        [found, *map(str, words)], input=given, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        raise BuildError(f"{Path(program).name} failed:\n{done.stderr[-3000:]}")
    return done.stdout


def node(script, **job):
    return run("node", HERE / script, given=json.dumps(job, default=str))


def digest(data):
    """As a Content Security Policy and `fetch` take it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def short_hash(data):
    return hashlib.sha256(data).hexdigest()[:12]


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())

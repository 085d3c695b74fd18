"""Run Gambeson from this clone, setting up .venv the first time: python scripts/run.py hit sr2 9M ..."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def set_up(extras=""):
    """Install the clone into .venv. Gives pip's exit code."""
    if not BIN.exists():
        print("Setting up .venv, this once.", file=sys.stderr)
        venv.create(BIN.parent, with_pip=True, symlinks=os.name != "nt")
    pip = [BIN / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    return subprocess.run([*pip, "--editable", f".{extras}"], cwd=ROOT, check=False).returncode


if __name__ == "__main__":
    if not any(BIN.glob("gambeson*")) and (failed := set_up()):
        sys.exit(failed)
    try:
        sys.exit(subprocess.run([BIN / "gambeson", *sys.argv[1:]], check=False).returncode)
    except KeyboardInterrupt:
        sys.exit(130)

"""Set up .venv with all that the tests need, and run them: python scripts/test.py [PYTEST ARGUMENTS]"""

import os
import shutil
import subprocess
import sys

from run import BIN, ROOT, set_up

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def call(*command):
    return subprocess.run(command, cwd=ROOT, check=False).returncode


def install_chromium():
    """The page tests need one: the system's, else Debian's when that needs no password, else Playwright's."""
    if any(map(shutil.which, BROWSERS)):
        return 0
    if shutil.which("apt-get") and os.geteuid() == 0:
        return call("apt-get", "update", "-qq") or call("apt-get", "install", "-y", "-qq", "chromium")
    return call(BIN / "python", "-m", "playwright", "install", "chromium")


if __name__ == "__main__":
    if failed := set_up("[dev]"):
        sys.exit(failed)
    if install_chromium():
        print("Could not install Chromium, so the page tests will fail.", file=sys.stderr)
    sys.exit(call(BIN / "python", "-m", "pytest", "-n", "auto", *sys.argv[1:]))

"""Set up .venv with all that the tests need, and run them: python scripts/test.py [PYTEST ARGUMENTS]"""

import os
import shutil
import subprocess
import sys

from run import BIN, ROOT, set_up

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OTHERS = {
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
    "ip": "iproute2",
}
AXE = "axe-core@4.14.1"


def call(*command):
    return subprocess.run(command, cwd=ROOT, check=False).returncode


def install_chromium():
    """The page tests need one: the system's, else Debian's when that needs no password, else Playwright's."""
    if any(map(shutil.which, BROWSERS)):
        return 0
    if shutil.which("apt-get") and os.geteuid() == 0:
        return call("apt-get", "update", "-qq") or call("apt-get", "install", "-y", "-qq", "chromium")
    return call(BIN / "python", "-m", "playwright", "install", "chromium")


def install_others():
    """Firefox, WebKit and the tools for a second host, from Debian. Their tests are skipped without them."""
    missing = [package for program, package in OTHERS.items() if not shutil.which(program)]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing)


def install_axe():
    """axe-core checks the pages' accessibility. It comes from npm, and stays in .venv."""
    if (BIN.parent / "node_modules" / "axe-core").exists():
        return 0
    if not shutil.which("npm") and shutil.which("apt-get") and os.geteuid() == 0:
        call("apt-get", "install", "-y", "-qq", "npm")
    npm = shutil.which("npm")
    return call(npm, "install", "--silent", "--no-save", "--prefix", BIN.parent, AXE) if npm else 1


if __name__ == "__main__":
    if failed := set_up("[dev]"):
        sys.exit(failed)
    if install_chromium():
        print("Could not install Chromium, so the page tests will fail.", file=sys.stderr)
    install_others()
    if install_axe():
        print("Could not fetch axe-core with npm, so the accessibility tests will fail.", file=sys.stderr)
    sys.exit(call(BIN / "python", "-m", "pytest", "-n", "auto", *sys.argv[1:]))

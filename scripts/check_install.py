"""Install the wheel, and separately the git repository, outside the checkout, and use each as a newcomer would.

python scripts/check_install.py [PYTHON ...]
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def output(*command, **how):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **how).stdout


def use(program, folder):
    how = {"cwd": folder, "env": os.environ | {"GAMBESON_HOME": str(folder / "home")}}

    def gambeson(line, *more):
        return output(program, *line.split(), *more, **how)

    assert "resists 3S" in gambeson("hit sr2 18D --ammo cannon --kind vehicle --armour 6 --body 3")
    odds = json.loads(gambeson("odds d20 boltgun --armour light-carapace --json --plot odds.png"))
    assert abs(odds["measures"]["damage"]["mean"] - 7.04) < 1e-9
    assert (folder / "odds.png").read_bytes().startswith(b"\x89PNG")
    for game in ("sr2", "ft", "d20", "sla"):
        gambeson("fight start", ROOT / "examples" / "fights" / f"{game}.toml")
    assert "vesper attacks agent" in gambeson("fight attack vesper agent")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([program, "serve", "--no-browser", "--port", str(port)], **how) as server:
        try:
            assert b"<form" in fetch(port, "/")
            assert json.loads(fetch(port, "/api/hit/d20?weapon=5"))["result"]["damage"] == 5
        finally:
            server.terminate()


def fetch(port, path):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(150):
        try:
            return direct.open(f"http://127.0.0.1:{port}{path}").read()
        except urllib.error.HTTPError:
            raise
        except OSError:
            time.sleep(0.2)
    raise SystemExit("The server never answered.")


def main(pythons):
    with tempfile.TemporaryDirectory() as scratch:
        output(sys.executable, "-m", "build", "--outdir", scratch, ROOT, stderr=subprocess.STDOUT)
        (wheel,) = Path(scratch).glob("*.whl")
        for python in pythons:
            for source in (str(wheel), f"git+{ROOT.as_uri()}"):
                folder = Path(tempfile.mkdtemp(dir=scratch))
                programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
                output(python, "-m", "venv", folder / "venv")
                output(programs / "python", "-m", "pip", "install", "--quiet", "--no-compile", source)
                use(programs / "gambeson", folder)
                print(f"ok: {output(python, '--version').strip()}, from {Path(source).name}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])

"""What several test files share."""

import contextlib
import io
import json
from pathlib import Path
from typing import NamedTuple

from gambeson.cli.main import execute

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
GAMES = ("sr2", "ft", "sla", "d20")


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


def run(*words):
    """A command line, in this process."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = execute([str(word) for word in words])
    return Ran(code, out.getvalue(), err.getvalue())

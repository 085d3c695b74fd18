"""Showing an answer, and showing that long work is going on."""

import io
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from time import monotonic
from typing import Any

from gambeson.cli.parser import Given, Parser
from gambeson.errors import InputError
from gambeson.model.answers import Shown
from gambeson.views.footnotes import remarks
from gambeson.views.render import rendered
from gambeson.views.text import ASCII, WIDTH, as_text

FORMS = {"json": "Print JSON.", "markdown": "Print Markdown.", "csv": "Print CSV."}
_BAR_DELAY = 0.5  # seconds


def say(text: str) -> None:
    if not (sys.stdout.encoding or "utf").lower().startswith("utf"):
        text = text.translate(ASCII)
    print(text.rstrip("\n"), flush=True)


def output_options(parser: Parser, plot: bool = False) -> None:
    group = parser.add_argument_group("output")
    for form, help in FORMS.items():
        parser.option(form, help, group=group, action="store_true")
    if plot:
        parser.option("plot", "Also save a chart, as .png or .svg.", group=group, metavar="FILE")


class Output:
    """Takes the output options out of what was typed."""

    def __init__(self, given: Given) -> None:
        forms = [form for form in FORMS if given.pop(form, False)]
        if len(forms) > 1:
            raise InputError(forms[1], f"cannot go with --{forms[0]}. Choose one.")
        self.form = forms[0] if forms else "text"
        self.plot: str | None = given.pop("plot", None)
        if self.plot is not None and not self.plot.lower().endswith((".png", ".svg")):
            raise InputError("plot", "must end in .png or .svg.")

    def show(self, answer: Shown, **options: Any) -> None:
        width = max(60, shutil.get_terminal_size().columns - 1) if sys.stdout.isatty() else WIDTH
        if self.form == "csv" and isinstance(sys.stdout, io.TextIOWrapper):
            # It is meant for a file, whatever the console's encoding.
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        say(answer.to_json() if self.form == "json" else rendered(answer, self.form, width, **options))
        if self.form == "csv" and (
            said := remarks(getattr(answer, "assumed", ()), getattr(answer, "warnings", ()))
        ):
            print(as_text(said, width), file=sys.stderr)  # rows have no place for them
        if self.plot is not None:
            from gambeson.views.plots import plot

            plot(answer, self.plot, **options)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None] | None]:
    """A bar on a terminal, once the work has taken long enough to need one."""
    if not sys.stderr.isatty():
        yield None
        return
    due = monotonic() + _BAR_DELAY
    update: Callable[..., None] | None = None

    def advance(done: int, total: int) -> None:
        nonlocal due, update
        if monotonic() < due:
            return
        due = monotonic() + 0.1
        if update is None:
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            update = partial(bar.update, bar.add_task(title, total=total))
        update(completed=done)

    with ExitStack() as stack:
        yield advance

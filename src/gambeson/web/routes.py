"""A request, its reply, and the table that says which function answers it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from gambeson.errors import GambesonError

VIEW = "view"  # the ending of an address that gives a piece of a page
MEDIA = {
    "json": "application/json",
    "txt": "text/plain; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "png": "image/png",
    "svg": "image/svg+xml",
    "toml": "application/toml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "fight": "application/vnd.sqlite3",
}
HTML = "text/html; charset=utf-8"
LARGEST_JSON = 1_000_000

# What answering takes, so that whoever hosts the app can choose where to run it:
#   file      one of the app's own files
#   page      a moment, reading what is stored
#   change    writes what is stored: one at a time for each queue, and never stopped because its asker left
#   question  usually a moment, but it may be long; safe to stop
#   study     usually long; safe to stop
Work = Literal["file", "page", "change", "question", "study"]


class Request(NamedTuple):
    method: str
    path: str  # decoded, from the site's base: /api/odds/GAME.csv
    query: str = ""  # as it stands in the address, without its ?
    body: bytes = b""
    progress: Callable[[int, int], None] | None = None  # hears (done, of how many) during a study

    @property
    def parts(self) -> tuple[list[str], str]:
        """The steps of the path, and the form that its ending asks for."""
        stem, _, ending = self.path.rpartition(".")
        if ending == VIEW or (ending in MEDIA and self.path.startswith("/api/")):
            return stem.split("/")[1:], ending
        return self.path.split("/")[1:], "json"

    @property
    def form(self) -> str:
        return self.parts[1]


class Reply(NamedTuple):
    body: bytes
    media: str = MEDIA["json"]
    status: int = 200
    location: str = ""  # where a 303 leads, from the site's base and with no / in front


class Refusal(GambesonError):
    """An error with a status of its own."""

    def __init__(self, field: str | None, cause: str, status: int = 404) -> None:
        super().__init__(field, cause)
        self.args, self.status = (field, cause, status), status


def redirect(location: str) -> Reply:
    return Reply(b"", HTML, 303, location)


Handler = Callable[..., Reply]  # (site, request, **the names in its pattern)


class Route(NamedTuple):
    methods: tuple[str, ...]
    steps: tuple[str, ...]
    handler: Handler
    work: Work
    largest_body: int

    def names_in(self, steps: list[str]) -> dict[str, str] | None:
        """What stands for each {name} of the pattern, or None if the path is another."""
        if len(steps) != len(self.steps):
            return None
        names = {}
        for mine, given in zip(self.steps, steps, strict=True):
            if mine.startswith("{") and given:
                names[mine[1:-1]] = given
            elif mine != given:
                return None
        return names


class Routes(list[Route]):
    def at(
        self, pattern: str, methods: str = "GET", work: Work = "page", largest_body: int = LARGEST_JSON
    ) -> Callable[[Handler], Handler]:
        """Decorates the function that answers at a pattern such as /api/fights/{fight}."""

        def register(handler: Handler) -> Handler:
            self.append(
                Route(tuple(methods.split()), tuple(pattern.split("/")[1:]), handler, work, largest_body)
            )
            return handler

        return register

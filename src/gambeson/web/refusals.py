"""From an error to a 4xx that names the field."""

from urllib.parse import unquote_plus

from starlette.requests import Request
from starlette.responses import Response

from gambeson.errors import FightError, GambesonError, RuleError
from gambeson.names import squash
from gambeson.web.replies import VIEW, as_json
from gambeson.web.templating import filled


class Refusal(GambesonError):
    """An error with a status of its own."""

    def __init__(self, field: str | None, cause: str, status: int = 404) -> None:
        super().__init__(field, cause)
        self.args, self.status = (field, cause, status), status


def _status(fault: GambesonError) -> int:
    if isinstance(fault, Refusal):
        return fault.status
    return 409 if isinstance(fault, FightError) else 422 if isinstance(fault, RuleError) else 400


def _plus_tip(field: str | None, query: str) -> str:
    for pair in query.split("&"):
        name, _, value = pair.partition("=")
        named = unquote_plus(value).partition("=")[0] if name == "vary" else unquote_plus(name)
        if (
            "+" in value
            and field
            and (
                field == name
                or squash(field) == squash(named.rpartition(".")[2])
                or squash(field) == squash(named)
            )
        ):
            return " A + in a URL becomes a space: write it as %2B."
    return ""


def refused(request: Request, fault: Exception) -> Response:
    assert isinstance(fault, GambesonError)
    path, status = request.scope["path"], _status(fault)
    query = request.scope["query_string"].decode("latin-1")
    error = {"field": fault.field, "cause": fault.cause + _plus_tip(fault.field, query)}
    if path.endswith(f".{VIEW}"):
        # A half-typed field is an ordinary state of a page, which shows the fault where the answer would be.
        return as_json({"error": error}).response()
    if path.startswith("/api/"):
        return as_json({"error": error}).response(status)
    return Response(filled("refused.html", fault=fault), status, media_type="text/html")

"""From an error to a 4xx that names the field."""

from urllib.parse import unquote_plus

from gambeson.errors import FightError, GambesonError, RuleError
from gambeson.names import squash
from gambeson.web.faults import faults_reply
from gambeson.web.replies import as_json
from gambeson.web.routes import HTML, VIEW, Refusal, Reply, Request
from gambeson.web.site import Site
from gambeson.web.templating import filled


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


def refused(site: Site, request: Request, fault: GambesonError) -> Reply:
    error = {"field": fault.field, "cause": fault.cause + _plus_tip(fault.field, request.query)}
    if request.form == VIEW:
        return faults_reply(None, [fault])
    if request.path.startswith("/api/"):
        return as_json({"error": error})._replace(status=_status(fault))
    return Reply(
        filled("refused.html", site=site, fault=fault).encode(errors="replace"), HTML, _status(fault)
    )

"""Who may ask: this machine's own pages and programs or, when sharing, whoever holds a link."""

from collections.abc import Mapping
from ipaddress import ip_address

from gambeson.server.sharing import MASTER, PLAYER, Sharing
from gambeson.web.routes import Refusal, Request

Headers = Mapping[str, str]  # by lower-case name

_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
)
SEALS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}
_FOR_PLAYERS = ("/watch", "/api/watch", "/api/watch.view")
_FOREIGN = "another site's page cannot use this server."
_WEEK = 7 * 86_400


def check_source(request: Request, headers: Headers, shared: bool) -> None:
    host = headers.get("host", "").lower()
    if not _is_ours(host, shared):
        raise Refusal("Host", "is not this server's address. Use the one that it printed.", 403)
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        raise Refusal("Origin", _FOREIGN, 403)
    following_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    if headers.get("sec-fetch-site") in ("cross-site", "same-site") and not following_link:
        raise Refusal("Origin", _FOREIGN, 403)


def _is_ours(host: str, shared: bool) -> bool:
    """Any name but localhost could be a stranger's, pointed here to get round the browser's rules."""
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    try:
        return name == "127.0.0.1" or ip_address(name).is_loopback or shared
    except ValueError:
        return name == "localhost"


def admit(request: Request, headers: Headers, sharing: Sharing) -> dict[str, str] | None:
    """Refuse, let through, or give the headers that send a visitor on."""
    path = request.path
    if path.startswith("/static/"):
        return None
    if path.startswith("/join/") and (role := sharing.role_of(path.removeprefix("/join/"))):
        cookie = (
            f"{sharing.cookie(role)}={sharing.secrets[role]}; Max-Age={_WEEK}; Path=/; HttpOnly; SameSite=Lax"
        )
        return {"location": "/table" if role == MASTER else "/watch", "set-cookie": cookie}
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    role = sharing.role_of(secret.strip()) if scheme.lower() == "bearer" else None
    role = role or _role_by_cookie(request, headers, sharing)
    if role == PLAYER and path == "/":
        return {"location": "/watch"}
    if role == PLAYER and (request.method != "GET" or path not in _FOR_PLAYERS):
        raise Refusal(None, "the players' link only watches the fight.", 403)
    return None


def _role_by_cookie(request: Request, headers: Headers, sharing: Sharing) -> str:
    cookies = dict(pair.strip().partition("=")[::2] for pair in headers.get("cookie", "").split(";"))
    role = sharing.role_of(*(cookies.get(sharing.cookie(each), "") for each in sharing.secrets))
    if role is None:
        cause = "this table is shared by link. Open the one that gambeson serve --share printed this time."
        raise Refusal(None, cause, 403)
    # A browser sends the cookie from any port's page, and over plain HTTP no Sec-Fetch header says so.
    # Only our own pages can name us as the referrer; without that, a cookie only opens a page.
    ours = f"http://{headers['host']}/".lower()
    from_us = f"{headers.get('origin') or headers.get('referer', '')}/".lower().startswith(ours)
    opening = not request.path.startswith("/api/") and request.form == "json"
    if not (from_us or opening or headers.get("sec-fetch-site") in ("same-origin", "none")):
        raise Refusal("Origin", f"{_FOREIGN} A program sends Authorization: Bearer SECRET.", 403)
    return role

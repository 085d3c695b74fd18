"""Who may ask: this machine's own pages and programs or, when sharing, whoever holds a link."""

from ipaddress import ip_address

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gambeson.web.refusals import Refusal, refused
from gambeson.web.sharing import MASTER, PLAYER, Sharing

_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]
_FOR_PLAYERS = ("/watch", "/api/watch", "/api/watch.view")


class Guard:
    def __init__(self, app: ASGIApp, sharing: Sharing | None) -> None:
        self.app, self.sharing = app, sharing

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def sealed(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        request = Request(scope)
        try:
            self._check_source(request)
            answer = self._admit(request, self.sharing) if self.sharing else None
        except Refusal as fault:
            answer = refused(request, fault)
            answer.status_code = fault.status
        return await (answer or self.app)(scope, receive, sealed)

    def _check_source(self, request: Request) -> None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            raise Refusal("Host", "is not this server's address. Use the one that it printed.", 403)
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            raise Refusal("Origin", "another site's page cannot use this server.", 403)
        following_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        if headers.get("sec-fetch-site") in ("cross-site", "same-site") and not following_link:
            raise Refusal("Origin", "another site's page cannot use this server.", 403)

    def _is_ours(self, host: str) -> bool:
        """Any name but localhost could be a stranger's, pointed here to get round the browser's rules."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        try:
            return ip_address(name).is_loopback or self.sharing is not None
        except ValueError:
            return name == "localhost"

    def _admit(self, request: Request, sharing: Sharing) -> Response | None:
        path: str = request.scope["path"]
        if path.startswith("/static/"):
            return None
        if path.startswith("/join/") and (role := sharing.role_of(path.removeprefix("/join/"))):
            welcome = RedirectResponse("/table" if role == MASTER else "/watch", 303)
            welcome.set_cookie(sharing.cookie(role), sharing.secrets[role], 7 * 86_400, httponly=True)
            return welcome
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        role = sharing.role_of(
            bearer, *(request.cookies.get(sharing.cookie(each), "") for each in sharing.secrets)
        )
        if role is None:
            cause = (
                "this table is shared by link. Open the one that gambeson serve --share printed this time."
            )
            raise Refusal(None, cause, 403)
        if role == PLAYER and path == "/":
            return RedirectResponse("/watch", 303)
        if role == PLAYER and (request.method != "GET" or path not in _FOR_PLAYERS):
            raise Refusal(None, "the players' link only watches the fight.", 403)
        return None

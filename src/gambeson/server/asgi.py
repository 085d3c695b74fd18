"""The web app as ASGI: each request passes the guard, and goes to a worker that suits it."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, MutableMapping
from functools import partial
from typing import Any
from zlib import crc32

from gambeson.errors import GambesonError
from gambeson.server import bundle, guard
from gambeson.server.sharing import Sharing
from gambeson.server.workers import Pool
from gambeson.web.app import needs, respond
from gambeson.web.refusals import refused
from gambeson.web.routes import Refusal, Reply, Request, redirect
from gambeson.web.site import Site

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

GRACE = 0.75  # seconds: shorter work is cheaper to finish than to stop, since a new process must start


class Server:
    def __init__(self, site: Site, sharing: Sharing | None = None) -> None:
        self.site, self.sharing = site, sharing
        # The table has workers of its own, so that no question can keep it waiting.
        table = Pool(most_waiting=1000)
        self.pools = {"page": table, "change": table, "question": Pool(), "study": Pool(niceness=5)}
        # Changes queue here in order. SQLite's own wait is a lottery, which one client can lose for seconds.
        self._queues: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._charts: asyncio.Task[bytes] | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._live(receive, send)
        method = "GET" if scope["method"] == "HEAD" else scope["method"]
        request = Request(method, scope["path"], scope["query_string"].decode(errors="replace"))
        asked = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        reply, headers = await self._guarded(request, asked, receive)
        headers |= guard.SEALS | {"content-type": reply.media, "content-length": str(len(reply.body))}
        pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": reply.status, "headers": pairs})
        return await send({"type": "http.response.body", "body": reply.body})

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self.pools["page"].grow()
        self.pools["question"].grow()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for pool in self.pools.values():
            pool.close()
        await send({"type": "lifespan.shutdown.complete"})

    async def _guarded(
        self, request: Request, asked: guard.Headers, receive: Receive
    ) -> tuple[Reply, dict[str, str]]:
        try:
            guard.check_source(request, asked, self.sharing is not None)
            if self.sharing and (onward := guard.admit(request, asked, self.sharing)):
                return redirect(""), onward
        except Refusal as fault:
            return refused(self.site, request, fault)._replace(status=fault.status), {}
        try:
            reply = await self._answer(request, receive)
        except GambesonError as fault:
            return refused(self.site, request, fault), {}
        if reply.location:
            return reply, {"location": self.site.base + reply.location}
        if reply.media.startswith(("text/javascript", "text/css")):
            tag = f'"{crc32(reply.body)}"'
            return Reply(b"", reply.media, 304) if asked.get("if-none-match") == tag else reply, {"etag": tag}
        return reply, {}

    async def _answer(self, request: Request, receive: Receive) -> Reply:
        if request.path == "/vega.js":
            self._charts = self._charts or asyncio.create_task(self.pools["study"].run(bundle.chart_script))
            try:
                return Reply(await asyncio.shield(self._charts), "text/javascript; charset=utf-8")
            except GambesonError:
                self._charts = None
                raise
        work, queue, largest_body = needs(request)
        if work == "file":
            return respond(self.site, request)
        job = partial(respond, self.site, request._replace(body=await _body(receive, largest_body)))
        if work != "change":
            return await _while_wanted(self.pools[work].run(job), receive)
        async with self._queues[queue]:
            return await self.pools[work].run(job)


async def _body(receive: Receive, most: int) -> bytes:
    """Reading stops once it is too long, which `respond` refuses."""
    body = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise Refusal("body", "was cut short.", 400)
        body += message.get("body", b"")
        if len(body) > most or not message.get("more_body"):
            return bytes(body)


async def _while_wanted(work: Coroutine[None, None, Reply], receive: Receive) -> Reply:
    """The work's reply, unless its asker leaves first."""
    waiting: list[asyncio.Task[None]] = []
    limit = asyncio.timeout(None)

    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        limit.reschedule(0)

    timer = asyncio.get_running_loop().call_later(GRACE, lambda: waiting.append(asyncio.create_task(watch())))
    try:
        async with limit:
            return await work
    except TimeoutError:
        raise Refusal(None, "the question was withdrawn.", 408) from None
    finally:
        timer.cancel()
        for task in waiting:
            task.cancel()

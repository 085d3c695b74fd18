"""Listening on a port."""

import errno
import os
import socket

import uvicorn

from gambeson.errors import InputError
from gambeson.server.asgi import Server
from gambeson.server.sharing import Sharing
from gambeson.web.site import Site

LOOPBACK = "127.0.0.1"


def listen(port: int, share: bool = False) -> socket.socket:
    """The port is taken before anything is printed, so a browser that comes early only waits."""
    # asyncio turns off Nagle's 40 ms delay only on sockets that name their protocol.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":  # on Windows this would let two servers share the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind(("0.0.0.0" if share else LOOPBACK, port))
        listener.listen(256)
    except OSError as fault:
        listener.close()
        taken = fault.errno == errno.EADDRINUSE
        cause = (
            "is taken, perhaps by another gambeson serve" if taken else f"cannot be used ({fault.strerror})"
        )
        raise InputError("port", f"{port} {cause}. Choose another, or 0 for any that is free.") from None
    return listener


def server_for(site: Site, sharing: Sharing | None) -> uvicorn.Server:
    """No access log is kept: a shared link holds a secret."""
    config = uvicorn.Config(
        Server(site, sharing),
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="none",
        interface="asgi3",
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)

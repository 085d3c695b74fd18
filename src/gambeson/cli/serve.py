"""gambeson serve."""

import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread

from gambeson.cli import options
from gambeson.cli.output import say
from gambeson.cli.parser import Given, Parser, Run
from gambeson.errors import InputError
from gambeson.model.fields import Fields, checked, field, specs
from gambeson.server.sharing import MASTER, PLAYER, Sharing, own_addresses


class Serving(Fields):
    port: int = field(8420, "The port to listen on; 0 takes any that is free.", 0, 65_535)
    share: bool = field(False, "Let in the local network, by a game master's link and a players' link.")
    browser: bool = field(True, "Open the browser; --no-browser does not.")


def serve(parser: Parser, words: Sequence[str]) -> Run:
    parser.fields("the server", specs(Serving))
    options.gear_option(parser)
    parser.option("file", "A fight's file, to offer beside those in your data folder.", metavar="FILE")
    return _serve


def _serve(given: Given) -> None:
    from gambeson.server.listening import LOOPBACK, listen, server_for
    from gambeson.table.fight import Fight
    from gambeson.web.site import Site, gear_by_game

    gear = gear_by_game(given.pop("gear", []))
    file = Fight(given.pop("file")).file.resolve() if "file" in given else None
    serving = checked(Serving, given)
    addresses = own_addresses() if serving.share else []
    if serving.share and not addresses:
        raise InputError("share", "this machine is on no network. Join one, or leave the flag out.")
    with listen(serving.port, serving.share) as listener:
        port = listener.getsockname()[1]
        here = f"http://{LOOPBACK}:{port}"
        sharing = Sharing(f"http://{addresses[0]}:{port}") if addresses else None
        if sharing:
            _invite(sharing, addresses[1:])
            here = sharing.link(MASTER).replace(sharing.address, here)
        say(f"Gambeson is at {here}\nPress Ctrl-C to stop.")
        if serving.browser:
            Thread(target=webbrowser.open, args=(here,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server_for(Site(gear, file, sharing.link(PLAYER) if sharing else ""), sharing).run([listener])


def _invite(sharing: Sharing, other_addresses: list[str]) -> None:
    import segno

    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    for role, title in (
        (MASTER, "The game master's link (keep it to yourself)"),
        (PLAYER, "The players' link"),
    ):
        say(f"{title}: {sharing.link(role)}")
        segno.make(sharing.link(role)).terminal(sys.stdout, border=2, compact=blocks)
    if other_addresses:
        say(
            f"If a phone cannot reach these, put in this machine's other address: {', '.join(other_addresses)}."
        )

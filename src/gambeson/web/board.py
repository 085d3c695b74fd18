"""A fight as the screens show it: whole for the game master, and with its secrets taken out for the players."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from gambeson.errors import GambesonError
from gambeson.inputs.blocks import as_target
from gambeson.inputs.question import read_target
from gambeson.inputs.rule_set import RuleSet
from gambeson.table.fight import Fight
from gambeson.table.players import Card, PlayersView, Told
from gambeson.table.reports import Action, Standing, Status
from gambeson.table.store import transaction
from gambeson.web.reading import query_values
from gambeson.web.replies import as_json
from gambeson.web.routes import VIEW, Refusal, Reply, Request, Routes
from gambeson.web.site import Site
from gambeson.web.templating import filled

LOG_SHOWN = 30

routes = Routes()


def _mark(name: str, fight: Fight) -> str:
    """Changes whenever the board does, and costs far less to read."""
    with transaction(fight.file) as store:
        return sha256(f"{store.revision}:{name}".encode(errors="replace")).hexdigest()[:16]


def _drawing(rule_set: RuleSet, who: Standing) -> str | None:
    draw = rule_set.game.draw
    return draw(read_target(rule_set, as_target(rule_set.game, who.fields)).start) if draw else None


def _pieces(
    fight: Fight, status: Status | PlayersView, log: list[Action] | list[Told], master: bool
) -> dict[str, Any]:
    rule_set = fight.rule_set
    sides: dict[str | None, list[tuple[Standing | Card, str | None]]] = {}
    combatants: Sequence[Standing | Card] = status.combatants
    for who in sorted(combatants, key=lambda who: who.side is None):
        # A drawing may spell out a stat block, as a ship's sheet lists its weapons.
        sides.setdefault(who.side, []).append(
            (who, _drawing(rule_set, who) if isinstance(who, Standing) else None)
        )
    return {
        "clock": filled("pieces/clock.html", status=status, game=rule_set.base),
        "board": filled("pieces/board.html", sides=sides, master=master),
        "log": filled("pieces/log.html", log=log[::-1], master=master),
    }


@routes.at("/fight/{fight}/board")
def board(site: Site, request: Request, fight: str) -> Reply:
    return _board(site.fight(fight), fight, request)


def _board(fight: Fight, name: str, request: Request) -> Reply:
    news: dict[str, Any] = {"mark": _mark(name, fight)}
    if news["mark"] != query_values(request).get("since"):
        status = fight.status()
        news |= {"undo": status.can_undo, "redo": status.can_redo}
        news["pieces"] = _pieces(fight, status, fight.log(LOG_SHOWN).entries, master=True)
    return as_json(news)


def _watched(site: Site, since: str | None, view: bool) -> dict[str, Any]:
    name = site.showing()
    if name is None:
        raise Refusal(None, "the game master has not put a fight on this screen yet.")
    fight = site.fight(name)
    seen = fight.players_view()
    # From what they see, since the revision would betray a hidden action.
    news: dict[str, Any] = {"mark": sha256(seen.to_json().encode()).hexdigest()[:16]}
    if news["mark"] == since:
        return news
    return news | ({"pieces": _pieces(fight, seen, seen.log, master=False)} if view else seen.as_dict())


@routes.at("/api/watch")
def watch(site: Site, request: Request) -> Reply:
    try:
        news = _watched(site, query_values(request).get("since"), request.form == VIEW)
    except Refusal:
        raise
    except GambesonError:  # whose message may hold a path or a stat block
        raise Refusal(None, "the fight cannot be read just now.", 409) from None
    return as_json(news)

"""A fight as the screens show it: whole for the game master, and with its secrets taken out for the players."""

from collections.abc import Collection
from functools import lru_cache
from hashlib import sha256

from gambeson.errors import GambesonError
from gambeson.inputs.rule_set import RuleSet
from gambeson.table.fight import Fight
from gambeson.table.players import LOG_SHOWN, PlayersView, Told
from gambeson.table.reports import Action, Status
from gambeson.table.storage import saved_fights
from gambeson.table.storage.store import transaction
from gambeson.web.reading import query_values
from gambeson.web.replies import as_json
from gambeson.web.routes import VIEW, Refusal, Reply, Request, Routes
from gambeson.web.site import Site
from gambeson.web.table.cards import card
from gambeson.web.templating import filled
from gambeson.web.wording import spaced, wording_of

_MOST_CHANGED = 6  # cards under an action's result

routes = Routes()


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def _revision(fight: Fight) -> int:
    """It costs far less to read than the board."""
    with transaction(fight.file) as store:
        return int(store.revision)


def _pieces(
    rule_set: RuleSet, status: Status | PlayersView, log: list[Action] | list[Told]
) -> dict[str, str]:
    cards = [card(rule_set, who) for who in status.combatants]
    sides = list(dict.fromkeys(each.side for each in cards if each.side))
    values = {
        "status": status,
        "words": wording_of(rule_set.base),
        "master": isinstance(status, Status),
        "sides": sides,
        "cards": sorted(cards, key=lambda each: sides.index(each.side) if each.side else len(sides)),
        "log": log[::-1],
    }
    return {name: filled(f"table/{name}.html", **values) for name in ("clock", "order", "board", "log")}


def outcome(fight: Fight, action: Action, targets: Collection[str], using: str | None) -> dict[str, object]:
    """What an action did. Its `targets` come first, and the others hold the weapon that it was `using`."""
    rule_set = fight.rule_set
    words, changed = (
        wording_of(rule_set.base),
        sorted(action.changed, key=lambda who: who.name not in targets),
    )
    for who in changed:
        who.weapons.sort(key=lambda each: who.name in targets or each.name != using)
    cards = [card(rule_set, who) for who in changed[:_MOST_CHANGED]]
    return {
        "text": action.text,
        "number": action.number,
        "eventful": bool(action.steps or action.warnings),
        "html": filled("table/action.html", action=action, cards=cards, words=words),
    }


def titled(name: str, title: str) -> str:
    """What the pages call a fight. One with no title of its own goes by its name."""
    return spaced(name) if title == name else title


def players_see(site: Site, name: str = "") -> str:
    if (showing := site.showing()) is None:
        return "nothing"
    return "this fight" if showing == name else titled(showing, saved_fights.title_of(site.fights()[showing]))


def _victors(status: Status) -> str | None:
    """The one side that still has anyone standing, where there were several."""
    sides = {who.side for who in status.combatants if who.side}
    standing = {who.side for who in status.combatants if who.side and not who.down}
    return standing.pop() if len(standing) == 1 < len(sides) else None


@routes.at("/fight/{fight}/board")
def board(site: Site, request: Request, fight: str) -> Reply:
    found, showing = site.fight(fight), site.showing()
    mark = _digest(f"{_revision(found)}:{fight}:{showing}")
    if mark == query_values(request).get("since"):
        return as_json({"mark": mark})
    status = found.status()
    return as_json(
        {
            "mark": mark,
            "undo": status.can_undo,
            "redo": status.can_redo,
            "turn": status.turn,
            "now": [place.name for place in status.order if place.now],
            "victors": _victors(status),
            "players": players_see(site, fight),
            "shown": showing == fight,
            "other": showing not in (None, fight),
            "pieces": _pieces(found.rule_set, status, found.log(LOG_SHOWN).entries),
        }
    )


@lru_cache(2)
def _seen(fight: Fight, revision: int, written: int) -> tuple[str, PlayersView]:
    """Kept, since every player's screen asks again and again."""
    seen = fight.players_view()
    return _digest(seen.to_json()), seen  # the revision, as a mark, would betray a hidden action


def _watched(site: Site, since: str | None, view: bool) -> dict[str, object]:
    name = site.showing()
    if name is None:
        if not view:
            raise Refusal(None, "the game master has not put a fight on this screen yet.")
        blank = {"clock": "", "order": "", "log": "", "board": filled("table/waiting.html")}
        return {"mark": "none"} | ({} if since == "none" else {"pieces": blank})
    fight = site.fight(name)
    mark, seen = _seen(fight, _revision(fight), fight.file.stat().st_mtime_ns)
    news: dict[str, object] = {"mark": mark}
    if mark == since:
        return news
    return news | ({"pieces": _pieces(fight.rule_set, seen, seen.log)} if view else seen.as_dict())


@routes.at("/api/watch")
def watch(site: Site, request: Request) -> Reply:
    try:
        news = _watched(site, query_values(request).get("since"), request.form == VIEW)
    except Refusal:
        raise
    except GambesonError:  # whose message may hold a path or a stat block
        raise Refusal(None, "the fight cannot be read just now.", 409) from None
    return as_json(news)

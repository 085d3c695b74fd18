"""What each action must keep from the players. It is settled as the action is played, and stored with it."""

import re
from collections.abc import Iterable
from typing import Any

from gambeson.errors import InputError
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import goes_with_weapon
from gambeson.model.answers import plain
from gambeson.model.game import Track
from gambeson.table.play import Play, target_of
from gambeson.table.state import Combatant, Face

_TENTHS = 10


def face(rule_set: RuleSet, who: Combatant) -> Face:
    """The part of a card that comes from the stat block."""
    game, (name, side) = rule_set.game, who.known_as or (who.name, who.side)
    try:
        target = target_of(rule_set, who)
    except InputError:
        return {"name": str(name), "side": side, "down": None, "tracks": [], "condition": []}
    tracks = [_in_tenths(track) if track.name in who.resized else track for track in game.tracks(target)]
    # Nobody can see what is left of a pool, so a card reads as if each were full.
    words = [
        each for each in game.condition(game.refill(target)) if not (who.rebuilt and re.search(r"\d", each))
    ]
    return {
        "name": str(name),
        "side": side,
        "down": game.down(target),
        "tracks": plain(tracks),
        "condition": words,
        "refilled": True,
    }


def shown_face(rule_set: RuleSet, who: Combatant) -> Face:
    """As it is now, or as a hidden action left it. One that may count pool dice keeps only figures that still show."""
    if who.seen and who.seen.get("refilled"):
        return who.seen
    now = face(rule_set, who)
    if not who.seen:
        return now
    safe = [each for each in who.seen["condition"] if each in now["condition"] or not re.search(r"\d", each)]
    return who.seen | {"condition": safe}


def _in_tenths(track: Track) -> Track:
    harm, light = (min(_TENTHS, -(-boxes * _TENTHS // max(1, track.size))) for boxes in track[2:])
    return Track(f"{track.name}, in tenths", _TENTHS, harm, light)


def _tracks(rule_set: RuleSet, who: Combatant) -> dict[str, Track]:
    try:
        return {track.name: track for track in rule_set.game.tracks(target_of(rule_set, who))}
    except InputError:
        return {}


def note_override(
    rule_set: RuleSet, was: Combatant, who: Combatant, changed: Iterable[str], hidden: bool
) -> None:
    """Harm that is set is on the card for all to see. Any other value is the game master's own."""
    game = rule_set.base
    for name in {each.rpartition(".")[2] for each in changed} & game.fields.keys():
        traits, carried = game.fields[name].traits, goes_with_weapon(game, name)
        built = not traits.state or bool(traits.gear)
        who.private |= built or carried
        who.rebuilt |= built and name in game.target.model_fields
    sizes = {name: track.size for name, track in _tracks(rule_set, was).items()}
    resized = [name for name, track in _tracks(rule_set, who).items() if track.size != sizes.get(name)]
    who.resized = list(dict.fromkeys(who.resized + resized))
    if (who.name, who.side) != (was.name, was.side):
        old, new = [was.name, was.side], [who.name, who.side]
        shown = zip(was.known_as or old, old, new, strict=True)
        known = [seen if hidden or before == now else now for seen, before, now in shown]
        who.known_as = None if known == new else known
        who.private |= who.known_as is not None


def update_seen(before: tuple[RuleSet, Combatant], after: tuple[RuleSet, Combatant], hidden: bool) -> None:
    """After a hidden action, a card stays as it was until harm or an open action changes it."""
    old, who = before[1], after[1]
    if hidden or (who.seen and old.seen):
        was, now = face(*before), face(*after)
        if hidden and not _harmed(before, after, was, now):
            who.seen = None if (who.seen or was) == now else who.seen or was
            # The next explanation would count the rounds or dice that were spent unseen.
            who.private |= (old.block, old.spares) != (who.block, who.spares)
        elif was != now:
            who.seen = None


def _harmed(
    before: tuple[RuleSet, Combatant], after: tuple[RuleSet, Combatant], was: Face, now: Face
) -> bool:
    had = {name: track[2:] for name, track in _tracks(*before).items()}
    worse = any(track[2:] > had.get(name, (0, 0)) for name, track in _tracks(*after).items())
    return worse or bool(now["down"] and not was["down"])


def for_players(play: Play, text: str, left: list[Combatant]) -> dict[str, Any]:
    """The players' line, whether it is explained, and whose steps and rolls are left out of that."""
    everyone = play.state.combatants
    line = text if play.told is None else play.told
    aliases = {who.name: str(who.known_as[0]) for who in (*left, *everyone) if who.known_as}
    if aliases:
        line = re.sub(
            rf"(?<!\w)({'|'.join(map(re.escape, aliases))})(?!\w)", lambda name: aliases[name[0]], line
        )
    unseen = {who.side for who in everyone if who.side} - {who.side for who in everyone if not who.hidden}
    owners = [who.name for who in everyone if who.hidden or who.private] + sorted(unseen)
    return {"text": line, "explained": not play.private, "without": owners, "aliases": aliases}

"""A combatant as a card: what it has left, what it wears and what it holds."""

import re
from contextlib import suppress
from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.inputs.blocks import as_attacker, as_target, can_attack
from gambeson.inputs.question import read_attack, read_target
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import Block, armed, weapon_in_use
from gambeson.model.combat import Armament
from gambeson.model.game import Track
from gambeson.names import meant, squash
from gambeson.table import players
from gambeson.table.reports import Standing, Weapon
from gambeson.table.standings import condition_text, weapon_counts
from gambeson.web.wording import Wording, sentence, wording_of

_BARS = 2  # of a card; any other track is shown in words, once it is harmed
_CHIP_LINES, _LINE_LETTERS = 2, 31  # with 3 more letters for each chip's edges
_RATED = re.compile(
    r"(.*?),? ?(?<!\S)((?:[A-Z]{2} )?\d\S*(?: \+ \d\S*)*(?: boxes)?)(?: \(.*\))?((?:, [a-z ]+ [+-]\d+)*)"
)


class Bar(NamedTuple):
    label: str
    size: int
    left: int
    light: int  # boxes that are only struck through


class Arms(NamedTuple):
    using: str
    label: str
    rounds: str
    uncounted: bool  # it holds rounds, but nobody has said how many are left


class Card(NamedTuple):
    name: str
    side: str | None
    down: bool
    bars: list[Bar]
    others: list[Bar]
    chips: list[str]
    armour: str = ""
    weapons: tuple[Arms, ...] = ()  # the one in hand first

    @property
    def suit(self) -> tuple[str, str]:
        """Its armour's name, which a small card may cut short, and the figures that it has now."""
        found = _RATED.fullmatch(self.armour)
        return ((found[1] or "Armour") + found[3], found[2]) if found else (self.armour, "")

    @property
    def marks(self) -> list[str]:
        """Its chips, and one for each harmed track that has no bar."""
        return self.chips + [
            f"{each.label}: {each.left} left" for each in self.others if each.left < each.size
        ]

    @property
    def brief(self) -> list[str]:
        """As many chips as fit two lines of a card, and how many more there are."""
        chips = self.marks
        for shown in range(len(chips), 0, -1):
            fewer = chips[:shown] + [f"+{len(chips) - shown} more"] * (shown < len(chips))
            if shown == 1 or _lines(["out"] * self.down + fewer) <= _CHIP_LINES - self.down:
                return fewer
        return []


def _lines(chips: list[str]) -> int:
    lines = room = 0
    for width in (len(each) + 3 for each in chips):
        lines, room = (lines, room - width) if width <= room else (lines + 1, _LINE_LETTERS - width)
    return lines


def _bar(words: Wording, track: Track) -> Bar:
    # A bar shows what is left, so a track called `hp lost` goes by the label of `hp`.
    name = track.name.removesuffix(" lost")
    clear = max(0, track.size - track.harm)
    left = max(0, clear - track.light)
    return Bar(
        words.label(name) if name == words.game.size else sentence(name),
        track.size,
        left,
        clear - left,
    )


def _armament(rule_set: RuleSet, who: Standing) -> Armament | None:
    """How its list of weapons stands, if it has one."""
    game = rule_set.game
    if game.combat.armament and can_attack(game, who.fields):
        with suppress(InputError):  # the card says that the stat block needs mending
            return game.combat.armament(read_attack(rule_set, as_attacker(game, who.fields)).start)
    return None


def _is_gear(rule_set: RuleSet, name: str) -> bool:
    return any(rule_set.gear.proper(kind, name) for kind in rule_set.gear.entries)


def _worn(rule_set: RuleSet, who: Standing) -> str:
    if who.armour in (None, "", "0"):
        return ""
    words, suit = wording_of(rule_set.base), str(who.fields.get("armour", ""))
    text = words.value(who.armour)
    if _is_gear(rule_set, suit) and squash(name := words.value(suit)) not in squash(text):
        return f"{name}, {text}"
    return sentence(text) if any(map(str.isalpha, text)) else f"{words.label('armour')} {text}"


def _arms(rule_set: RuleSet, weapon: Weapon, listed: Armament | None) -> Arms:
    words = wording_of(rule_set.base)
    item = listed.left if listed and weapon.in_hand else weapon.weapon or weapon.name or ""
    if weapon.name and weapon.weapon and any(map(str.isdigit, item)) and not _is_gear(rule_set, item):
        item = (
            item if meant(weapon.name, [item]) else f"{sentence(weapon.name)} {item}"
        )  # figures, not a name
    label = ", ".join(words.value(each) for each in (item, weapon.ammo) if each)
    counted = "" if weapon.rounds is None else f"{weapon.rounds}{f'/{weapon.clip}' if weapon.clip else ''}"
    return Arms(weapon.name or "", label, counted, bool(weapon.clip and not counted))


def _chips(words: Wording, who: Standing) -> list[str]:
    """The game master's own conditions, then the rules', less what its rounds and its armour already say."""
    noted = [condition_text(each) for each in who.conditions]
    own = [text + " (hidden)" * each.hidden for text, each in zip(noted, who.conditions, strict=True)]
    own[:0] = ["hidden from players"] * who.hidden
    if who.side and words.game.size and not (who.tracks or who.fault):
        own.insert(0, f"{words.label(words.game.size)} not given")
    ruled = [each for each in who.besides_rounds()[who.hidden :] if each not in noted]
    worn = who.armour or ""
    return own + [
        each for each in ruled if not (each.startswith("armour ") and each.removeprefix("armour ") in worn)
    ]


def card(rule_set: RuleSet, who: Standing | players.Card) -> Card:
    words = wording_of(rule_set.base)
    bars = [_bar(words, track) for track in who.tracks]
    seen = Card(who.name, who.side, bool(who.down), bars[:_BARS], bars[_BARS:], who.condition)
    if not isinstance(who, Standing):
        return seen
    listed, chips = _armament(rule_set, who), _chips(words, who)
    arms = [_arms(rule_set, each, listed) for each in who.weapons]
    if listed:
        told = weapon_counts(rule_set.base, armed(who.fields), weapon_in_use(who.fields) or "")
        chips = [each for each in chips if each not in told] + ([] if who.down else listed.remarks)
    return seen._replace(
        chips=chips,
        armour=_worn(rule_set, who),
        weapons=tuple(each for each in arms if each.label),
    )


def drawing(rule_set: RuleSet, block: Block) -> str | None:
    """The game's own picture of a stat block, such as a ship's sheet."""
    draw = rule_set.game.draw
    return draw and draw(read_target(rule_set, as_target(rule_set.game, block)).start)

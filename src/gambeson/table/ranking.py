"""Which of an attacker's weapons, with which round, does best against one target."""

from contextlib import suppress
from dataclasses import dataclass, replace

from gambeson.errors import InputError
from gambeson.inputs.weapons import USING, Block
from gambeson.model.answers import Method, Shown
from gambeson.model.game import Game
from gambeson.names import meant, spoken_value
from gambeson.questions.odds import Series, odds_of
from gambeson.table.attack import Attack
from gambeson.table.play import Play
from gambeson.table.state import Combatant


@dataclass
class Choice:
    using: str | None  # None in a stat block without named weapons
    weapon: str
    ammo: str | None
    loaded: bool  # whether this is the round that it holds now
    damage: float  # the mean
    harms: float
    down: float | None  # the chance that the target is out by the last attack
    method: Method


@dataclass
class Ranking(Shown):
    """The best first: by the chance of a drop, and then by mean damage."""

    game: str
    attacker: str
    target: str
    attacks: int
    entries: list[Choice]
    assumed: list[str]
    warnings: list[str]


def _round_field(game: Game) -> str:
    """A round is the gear that goes with a weapon."""
    return next(
        (n for n, spec in game.fields.items() if spec.traits.gear and spec.traits.tied == "weapon"), ""
    )


def _other_rounds(play: Play, field: str, loaded: str | None) -> list[str]:
    """There are none for a weapon whose "round" is a blade or a blast, which no comparison lists."""
    gear, kind = play.rule_set.gear, play.game.fields[field].traits.gear or ""
    if (item := loaded and gear.get(kind, loaded)) and not item.compared:
        return []
    # The loaded round may go by the last word of its name, as AP does for 10mm AP.
    return [name for name in gear.compared(kind) if not meant(str(loaded), [name, name.split()[-1]])]


def ranking(play: Play, shooter: Combatant, struck: Combatant, once: Block, series: Series) -> Ranking:
    """The odds of each of the shooter's weapons and rounds. `once` holds for them all."""
    game, choices, faults = play.game, list[Choice](), list[InputError]()
    assumed: dict[str, None] = {}
    warnings: dict[str, None] = {}
    field = _round_field(game)

    def weigh(using: str | None, changes: Block) -> Choice:
        attack = Attack(play, shooter, struck, once | {USING: using} | changes)
        odds = odds_of(attack.question, series, None)
        if not changes:
            assumed.update(dict.fromkeys(odds.assumed))
            warnings.update(dict.fromkeys(odds.warnings + attack.cautions))
        damage, asked = odds.measures["damage"], odds.question
        down = odds.down_by[series.attacks] if odds.down_by else None
        weapon = spoken_value(asked.get("weapon") or using or shooter.name)
        return Choice(
            using, weapon, asked.get(field), not changes, damage.mean, damage.at_least(1), down, odds.method
        )

    for using in [once[USING]] if USING in once else shooter.weapons_in_order:
        try:
            choices.append(held := weigh(using, {}))
        except InputError as fault:
            faults.append(fault)
            warnings[f"{using} is left out. {fault}"] = None
            continue
        attacker = Attack(play, shooter, struck, once | {USING: using}).question.attack.start
        for name, alone in game.combat.parts(attacker).items():
            choices.append(replace(weigh(using, dict(alone)), weapon=name, loaded=True))
        for name in _other_rounds(play, field, held.ammo) if field and field not in once else ():
            with suppress(InputError):  # it does not fit this weapon
                choices.append(weigh(using, {field: name}))
    if not choices:
        raise faults[0]
    choices.sort(key=lambda each: (-round(each.down or 0, 12), -round(each.damage, 12), not each.loaded))
    return Ranking(game.id, shooter.name, struck.name, series.attacks, choices, [*assumed], [*warnings])

"""Point defence: which systems fire at which marker or fighter group, and what their dice stop."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from gambeson.caches import cached
from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule
from gambeson.games.ft import rolls
from gambeson.games.ft.damage import Landing, Loss
from gambeson.games.ft.designs import MOST_SYSTEMS
from gambeson.games.ft.notation import added, count_of
from gambeson.games.ft.rolls import Die
from gambeson.games.ft.ship import Guard, Ship, working
from gambeson.games.ft.weapons import Defence, Quarry
from gambeson.model.volley import Blow

POINT_DEFENCE = Rule("Point defence", "base", "point_defence")


class Kills(NamedTuple):
    """What faces 1 to 6 stop, and what a die that a 6 earns stops."""

    faces: tuple[int, ...]
    reroll: tuple[int, ...] = ()


PDS_DIE = (0, 0, 0, 1, 1, 2)
SCREENED = (0, 0, 0, 0, 1, 2)
FIVE_UP = (0, 0, 0, 0, 1, 1)
SIX = (0, 0, 0, 0, 0, 1)
FACE = (1, 2, 3, 4, 5, 6)

_SMALL: dict[Defence, Kills] = {
    "pds": Kills(PDS_DIE, PDS_DIE),
    "beam": Kills(FIVE_UP, FIVE_UP),
    "k-gun": Kills(FIVE_UP),
    "scattergun": Kills(FACE),
}
_MISSILE: dict[Defence, Kills] = {
    "pds": Kills(SIX),
    "beam": Kills(SIX),
    "k-gun": Kills(SIX),
    "scattergun": Kills(FACE),
}
KILLS: dict[Quarry, dict[Defence, Kills]] = {
    "salvo": _SMALL,
    "fighter": _SMALL,
    "heavy-fighter": _SMALL | {"pds": Kills(SCREENED, PDS_DIE), "scattergun": Kills((1, 1, 2, 2, 3, 3))},
    "missile": _MISSILE,
    "heavy-missile": _MISSILE | {"pds": Kills(FIVE_UP)},
    "bolt": {"pds": Kills(SIX), "scattergun": Kills(PDS_DIE)},
    "antimatter": {"pds": Kills(SIX), "scattergun": Kills((0, 0, 1, 1, 2, 2))},
}
# Roughly the damage that one kill saves, for sharing out the systems. A fighter would also attack again.
_WORTH: dict[Quarry, int] = {
    "salvo": 7,
    "fighter": 4,
    "heavy-fighter": 4,
    "missile": 14,
    "heavy-missile": 21,
    "bolt": 7,
    "antimatter": 7,
}


def ready_guards(ship: Ship) -> tuple[tuple[Guard, int], ...]:
    """Each kind of system that is told to defend, and how many can: each fires once a turn."""
    found = []
    for guard in ship.build.guards:
        ready = guard.system.number
        if not guard.escort:
            ready = (
                0 if ship.shrouded else working(ship, guard.system) - count_of(ship.used, guard.system.label)
            )
        if ready > 0:
            found.append((guard, ready if guard.most is None else min(ready, guard.most)))
    return tuple(found)


@cached(4096)
def allocate(
    threats: tuple[Quarry, ...], ready: tuple[tuple[Guard, int], ...], typed: tuple[int, ...] | None
) -> tuple[tuple[Guard, ...], ...]:
    """The systems that fire at each threat, chosen before any roll.

    Unless the user has typed how many each gets, a system goes where it saves most, shared by those already there.
    """
    given: list[list[Guard]] = [[] for _ in threats]
    most = [MOST_SYSTEMS] * len(threats) if typed is None else [*typed, *[0] * len(threats)]

    def saving(guard: Guard, place: int) -> Fraction:
        kills, there = KILLS[threats[place]].get(guard.defends_as), given[place]
        sparing = guard.most is None and typed is None
        if not kills or len(there) >= most[place] or (sparing and guard in there):
            return Fraction(0)
        return Fraction(sum(kills.faces) * _WORTH[threats[place]], 1 + len(there))

    for guard, number in ready if threats else ():
        for _ in range(number):
            savings = [saving(guard, place) for place in range(len(threats))]
            if not any(savings):
                break
            given[savings.index(max(savings))].append(guard)
    return tuple(map(tuple, given))


def spend_defence(ship: Ship, given: tuple[tuple[Guard, ...], ...]) -> Ship:
    own = [guard.system for guards in given for guard in guards if not guard.escort]
    if not own:
        return ship
    return ship._replace(
        used=added(ship.used, [(each.label, 1) for each in own if each.kind != "one-shot"]),
        target_spent=added(ship.target_spent, [(each.label, 1) for each in own if each.kind == "one-shot"]),
    )


class Defender(NamedTuple):
    """One die of point defence."""

    roll: str
    kills: Kills
    backfires: bool = False  # an escort's scattergun, on a 1


class Interception(NamedTuple):
    """A marker or a fighter group under fire. What is left of it then rolls `die`."""

    step: Callable[["Interception", Dice], "Results"]
    defenders: tuple[Defender, ...]  # still to roll
    die: Die
    strength: int  # its dice or fighters; 0 for a salvo, whose missiles are counted afterwards
    fighters: str = ""  # the mount that loses them
    kills: int = 0


Results = tuple[Interception | Die | Blow, ...]


def defenders(guards: tuple[Guard, ...], quarry: Quarry, rerolls: bool) -> tuple[Defender, ...]:
    found = []
    for guard in guards:
        kills = KILLS[quarry][guard.defends_as]
        backfires = guard.escort and guard.defends_as == "scattergun"
        found.append(Defender(guard.system.name, kills if rerolls else Kills(kills.faces), backfires))
    return tuple(found)


def intercept(threat: Interception, dice: Dice) -> Results:
    """One defender's die. Kills beyond the threat's strength are lost."""
    results: Results = ()
    if threat.defenders:
        (roll, (faces, reroll), backfires), rest = threat.defenders[0], threat.defenders[1:]
        face, most = dice.total(roll, 1), threat.strength or 6
        kills = min(most, threat.kills + faces[face - 1])
        again = face == 6 and reroll and kills < most
        text = "{:name}{} stops {}, and re-rolls" if again else "{:name}{} stops {}"
        system = roll.removesuffix(".reroll")
        dice.note(POINT_DEFENCE, text, system, "'s re-roll" * (system != roll), faces[face - 1] or "nothing")
        if again:
            rest = (Defender(f"{system}.reroll", Kills(reroll, reroll)), *rest)
        if backfires and face == 1:
            dice.note(POINT_DEFENCE, "it also does 1 damage to the ship that it defends")
            results = (Blow(1, Landing()),)
        threat = threat._replace(defenders=rest, kills=kills)
    return (*results, threat) if threat.defenders else results + _survivors(threat, dice)


def _survivors(threat: Interception, dice: Dice) -> Results:
    if not threat.strength:
        return (thinned(threat.die, threat.kills),)
    left = threat.strength - threat.kills
    dice.note(POINT_DEFENCE, "{} of {} left", left, threat.strength)
    losses = (Blow(0, Loss(threat.fighters, threat.kills)),) if threat.fighters and threat.kills else ()
    return losses + (threat.die,) * left


def thinned(die: Die, kills: int) -> Die:
    """A salvo's die, less the missiles that were shot down."""
    if die.step is rolls.salvo or die.then is None:
        return die._replace(number=kills)
    return die._replace(then=thinned(die.then, kills))

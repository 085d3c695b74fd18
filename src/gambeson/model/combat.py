"""What a game can add to a plain attack once there are several combatants. Every part is optional."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.model.fields import Fields
from gambeson.model.fighter import Fighter


class Earlier(NamedTuple):
    """What an attacker has already done in this action."""

    attacks: int = 0
    other_targets: int = 0  # how many it has attacked besides the present target
    other_weapons: tuple[Any, ...] = ()  # the attacker as it is with each other weapon that it has used


class Limit(NamedTuple):
    """A limit that an attack breaks. The game master may overrule it, and the log says so."""

    rule: Rule
    text: str  # such as "1 fire control allows 1 target a turn"
    lifted: Any = None  # the attacker with the limit lifted, if the attack could not be made otherwise


class Escorted(NamedTuple):
    attacker: Any
    target: Any
    escort: Fighter
    limits: tuple[Limit, ...] = ()  # those that the escort breaks


class Harm(NamedTuple):
    """Harm with no attacker: `run(target, fields, reading, dice)` gives the target afterwards.

    `fields` has a text field `amount`, which the shell takes as a plain word.
    """

    help: str
    fields: type[Fields]
    run: Callable[[Any, Any, Any, Dice], Any]


class Opening(NamedTuple):
    """What a fighter with initiative does before it attacks in a duel or forecast, such as standing up."""

    needed: Callable[
        [Any, Collection[Any], Any], bool
    ]  # (its attacker, its enemies', switches), as the fight begins
    run: Callable[[Fighter, Dice], Fighter]


class Rounds(NamedTuple):
    left: int
    full: int | None = None


@dataclass(frozen=True)
class Combat:
    # (fighter) raises InputError for one who could never be wounded, as it joins a fight
    admit: Callable[[Fighter], None] = lambda fighter: None
    # (attacker, switches) -> the attacks that it makes in one action of a duel or a forecast
    attacks: Callable[[Any, Any], int] = lambda attacker, rules: 1
    opening: Opening | None = None
    # (fighter, the enemy's attacker) -> its own attacker, less what must defend it, when both fire at once
    holds_back: Callable[[Fighter, Any], Any] | None = None
    # (fighter, target, switches, earlier) -> the limits that this attack would break
    limits: Callable[[Fighter, Any, Any, Earlier], Iterable[Limit]] = lambda *_: ()
    # (attacker before, attacker after) -> the latter, marked with what it has used up for this turn
    spend: Callable[[Any, Any], Any] = lambda before, after: after
    # the attack field that the tracker fills with `Earlier.other_targets`, for a fighter with initiative
    other_targets: str | None = None
    # (attacker, n) -> the fields of its attack on the nth of several targets, counted from 1
    nth_target: Callable[[Any, int], Mapping[str, object]] = lambda attacker, number: {}
    # (attacker) -> the names of the rolls that serve all its targets at once; none unless it covers an area
    shared_rolls: Callable[[Any], Collection[str]] = lambda attacker: ()
    # the rules that speak of such an attack as a whole: their lines are not repeated for each target
    said_once: Collection[Rule] = ()
    # (one of a defender's weapons, as an attacker) -> the target fields with which it parries and strikes
    # back in melee, or None if it is no melee weapon. Its blow reaches the attacker through `Game.fire`.
    melee_defence: Callable[[Any], Mapping[str, object] | None] | None = None
    # (attacker, target, escort, switches, notes) -> all three, once a third combatant joins in the defence
    escort: Callable[[Any, Any, Fighter, Any, Notes], Escorted] | None = None
    harm: Harm | None = None
    # (attacker) -> each weapon of a battery, with the attack fields that fire it alone, for a ranking
    parts: Callable[[Any], Mapping[str, Mapping[str, object]]] = lambda attacker: {}
    # (target that is down) -> whether a duel or forecast counts it as beaten, though it would come round
    beaten: Callable[[Any], bool] = lambda target: False

    rounds: Callable[[Any], Rounds | None] = lambda attacker: None  # what is in its weapon, if counted
    worn: Callable[[Any], str | None] = lambda target: None  # its armour as it is now, in a few words

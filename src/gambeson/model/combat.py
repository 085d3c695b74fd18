"""What a game can add to a plain attack once there are several combatants. Every part is optional."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Notes, Rule
from gambeson.model.aliases import AnyAttacker, AnyFields, AnyReading, AnySwitches, AnyTarget
from gambeson.model.fields import Fields
from gambeson.model.fighter import Fighter

AnyBlock = Mapping[str, object]


class Earlier(NamedTuple):
    """What an attacker has already done in this action."""

    attacks: int = 0
    other_targets: int = 0  # how many it has attacked besides the present target
    other_weapons: tuple[AnyAttacker, ...] = ()  # the attacker with each other weapon that it has used


class Limit(NamedTuple):
    """A limit that an attack breaks. The game master may overrule it, and the log says so."""

    rule: Rule
    text: str  # such as "1 fire control allows 1 target a turn"
    lifted: AnyAttacker = (
        None  # the attacker with the limit lifted, if the attack could not be made otherwise
    )


class Escorted(NamedTuple):
    """An attack's two sides and a third combatant, once that one has joined in the defence."""

    attacker: AnyAttacker
    target: AnyTarget
    escort: Fighter
    limits: tuple[Limit, ...] = ()  # those that the escort breaks


class Harm(NamedTuple):
    """Harm with no attacker: `run(target, fields, reading, dice)` gives the target afterwards.

    `fields` has a text field `amount`, which the shell takes as a plain word.
    """

    help: str
    fields: type[Fields]
    run: Callable[[AnyTarget, AnyFields, AnyReading, Dice], AnyTarget]


class Opening(NamedTuple):
    """What a fighter with initiative does before it attacks in a duel or forecast, such as standing up."""

    # Asked as the fight begins, with its own attacker and those of its enemies.
    needed: Callable[[AnyAttacker, Collection[AnyAttacker], AnySwitches], bool]
    run: Callable[[Fighter, Dice], Fighter]


class Rounds(NamedTuple):
    """The rounds in a weapon, and how many it holds when `full`."""

    left: int | None  # None while they are not counted
    full: int | None = None


class Armament(NamedTuple):
    """How a list of weapons stands, such as a ship's."""

    left: str  # those that are neither lost nor used up
    remarks: list[str]  # on any that cannot fire just now, or not for much longer


class Band(NamedTuple):
    """A span of range in which an attack goes the same way throughout."""

    distance: float  # one that lies in it
    label: str  # such as "up to 12"


class Bands(NamedTuple):
    field: str  # the attack field that takes the distance
    bands: list[Band]  # the nearest first


@dataclass(frozen=True)
class Combat:
    # Raises InputError for one who could never be wounded, as it joins a fight.
    admit: Callable[[Fighter], None] = lambda fighter: None
    # The attacks that it makes in one action of a duel or a forecast.
    attacks: Callable[[AnyAttacker, AnySwitches], int] = lambda attacker, rules: 1
    opening: Opening | None = None
    # When it and this enemy fire at once: its own attacker, less what must defend it.
    holds_back: Callable[[Fighter, AnyAttacker], AnyAttacker] | None = None
    # The limits that this attack would break.
    limits: Callable[[Fighter, AnyTarget, AnySwitches, Earlier], Iterable[Limit]] = lambda *_: ()
    # The attacker after an attack, marked with what it has used up for this turn.
    spend: Callable[[AnyAttacker, AnyAttacker], AnyAttacker] = lambda before, after: after
    # The attack field that the tracker fills with `Earlier.other_targets`, for a fighter with initiative.
    other_targets: str | None = None
    # The fields of its attack on the nth of several targets, counted from 1.
    nth_target: Callable[[AnyAttacker, int], Mapping[str, object]] = lambda attacker, number: {}
    # The names of the rolls that serve all its targets at once; none unless it covers an area.
    shared_rolls: Callable[[AnyAttacker], Collection[str]] = lambda attacker: ()
    # The rules that speak of such an attack as a whole: their lines are not repeated for each target.
    said_once: Collection[Rule] = ()
    # For one of a defender's weapons: the target fields with which it parries and strikes back in melee,
    # or None if it is no melee weapon. Its blow reaches the attacker through `Game.fire`.
    melee_defence: Callable[[AnyAttacker], Mapping[str, object] | None] | None = None
    # All three, once a third combatant joins in the defence.
    escort: Callable[[AnyAttacker, AnyTarget, Fighter, AnySwitches, Notes], Escorted] | None = None
    harm: Harm | None = None
    # Each weapon of a battery, with the attack fields that fire it alone, for a ranking.
    parts: Callable[[AnyAttacker], Mapping[str, Mapping[str, object]]] = lambda attacker: {}
    # Whether a duel or forecast counts one who is down as beaten, though it would come round.
    beaten: Callable[[AnyTarget], bool] = lambda target: False
    # What is in its weapon, if that is counted.
    rounds: Callable[[AnyAttacker], Rounds | None] = lambda attacker: None
    # The rules whose lines tell what no onlooker could see, such as the rounds left. Players never get them.
    unseen: Collection[Rule] = ()
    # Where every attack needs a range: the bands that matter to these attackers, for the Table to offer.
    bands: Callable[[Collection[AnyAttacker]], Bands] | None = None
    # Where `weapon` is a list: what a card shows, in place of the fields that are tied to it.
    armament: Callable[[AnyAttacker], Armament] | None = None
    # From a stat block before and after that list is changed: the tied fields that still hold, and their values.
    rearmed: Callable[[AnyBlock, AnyBlock, AnyReading], Mapping[str, object]] = lambda *_: {}
    # Its armour as it is now, in a few words.
    worn: Callable[[AnyTarget], str | None] = lambda target: None

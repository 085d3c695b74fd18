"""One combatant's attack on another, as a question: the two stat blocks, and whatever is different this once."""

from collections.abc import Mapping
from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.inputs.blocks import can_attack, same_value, tied_to, with_files_read
from gambeson.inputs.fighters import after_harm, blamed_on
from gambeson.inputs.question import as_defender, read_question
from gambeson.inputs.weapons import (
    USING,
    Block,
    goes_with_weapon,
    own_name,
    weapon_called,
)
from gambeson.model.combat import Bands, Earlier, Limit
from gambeson.model.fields import spelled
from gambeson.model.fighter import Fighter
from gambeson.model.wording import listed
from gambeson.names import meant
from gambeson.table.choosing import everyone
from gambeson.table.play import GAME_MASTER, Play, attack_fields, known_fields, target_of, use_set
from gambeson.table.state import Combatant

DEFENDED_BY = "defended_by"


def read_once(play: Play, values: Mapping[str, object]) -> Block:
    """What is given for one attack, under its proper names."""
    game = play.game
    known = game.fields | {USING: None} | ({DEFENDED_BY: None} if game.combat.escort else {})
    once = with_files_read(play.rule_set, spelled(values, known, f"a field of {game.called}"))
    for name in once.keys() & game.fields.keys():
        if game.fields[name].traits.state and not game.fields[name].traits.borrows:
            raise InputError(name, f"is tracked, so it cannot change for one attack. {use_set()}.")
    return once


def bands_of(play: Play, shooters: list[Combatant], using: object) -> Bands | None:
    """The spans of range that matter to these attackers, in a game whose attacks all need one."""
    if (of := play.game.combat.bands) is None:
        return None
    armed = [play.bystander(who, using).attacker for who in shooters]
    return of([each for each in armed if each is not None])


class Obstacle(NamedTuple):
    """A third combatant whose fields an attack uses, such as a wall in the way."""

    named_by: str
    who: Combatant
    fields: dict[str, str]  # the attack's name for each, and its own


class Escort(NamedTuple):
    """A third combatant who joins in the defence."""

    who: Combatant
    before: Fighter
    after: Fighter


def no_barrier(field: str, who: Combatant) -> InputError:
    return InputError(field, f"{who.name} cannot stand in the way. Name a barrier.")


class Attack:
    """One attack, read and checked but not yet rolled. `once` holds the fields given for it alone.

    `counts_targets` says whether the shooter's earlier targets affect it, even without initiative.
    `earlier` is given for the further targets of an area attack, which do not count as more attacks.
    """

    def __init__(
        self,
        play: Play,
        shooter: Combatant,
        struck: Combatant,
        once: Block,
        counts_targets: bool = False,
        earlier: Earlier | None = None,
    ) -> None:
        if shooter is struck:
            raise InputError("target", "is the attacker. Name someone else.")
        self.play, self.shooter, self.struck, self.once = play, shooter, struck, dict(once)
        game, escorts = play.game, self.once.pop(DEFENDED_BY, None)
        self.using = self._weapon(self.once.pop(USING, None) or None)
        held = known_fields(game, shooter, self.using)
        if not can_attack(game, held | self.once):
            raise InputError(
                "weapon", f"{shooter.name} has none. Name one for this attack, or {use_set().lower()}."
            )
        known_fields(game, struck)
        with blamed_on(struck.name):
            usual = attack_fields(game, held, shooter.stows(self.using)) | as_defender(
                play.rule_set, struck.block
            )
        # Those who act at the same time attack as they were before this phase's hits.
        shooter.untold = {n: pair for n, pair in shooter.untold.items() if held.get(own_name(n)) == pair[1]}
        usual |= {name: "" if before is None else before for name, (before, _) in shooter.untold.items()}
        aside = tied_to(game, usual, self.once)
        fields = {name: v for name, v in (usual | self.once).items() if name not in aside and v != ""}
        others = [
            each for each in dict.fromkeys(shooter.wielded) if each != self.using and each in shooter.weapons
        ]
        self.earlier = earlier or Earlier(
            len(shooter.targets),
            len(set(shooter.targets) - {struck.name}),
            tuple(play.bystander(shooter, each).attacker for each in others),
        )
        counted = game.combat.other_targets
        if counted and self.earlier.other_targets and (counts_targets or shooter.initiative):
            fields.setdefault(counted, min(self.earlier.other_targets, game.fields[counted].high or 10**6))
        self.unkept = {*aside, *self.once}  # the fields that are not written back afterwards
        self.overrides = bool(self.once.keys() & usual.keys())  # whether a stat block's figure is replaced
        if self.using in shooter.spares:  # a spare weapon keeps the figures that it was given
            self.unkept -= {name for name in self.once if goes_with_weapon(game, name)}
        self.obstacles = [obstacle for name in list(fields) if (obstacle := self._borrow(name, fields))]
        self.question = read_question(play.rule_set, fields)
        self.mine = Fighter(self.question.attack.start, target_of(play.rule_set, shooter))
        self.theirs = Fighter(None, self.question.target.start)
        self.limits = self._limits()
        self.escorts = [self._escort(who) for who in everyone(play, DEFENDED_BY, escorts)] if escorts else []

    @property
    def fallen(self) -> list[Combatant]:
        """Those of the two who are out of the fight. An attacker who fell in this same phase is not."""
        state = self.play.state
        due = state.is_acting(self.shooter) and self.shooter.name not in state.fallen
        pairs = [(self.shooter, self.mine), (self.struck, self.theirs)]
        if due and self.shooter.untold:
            del pairs[0]
        return [who for who, it in pairs if self.play.game.down(it.target)]

    @property
    def cautions(self) -> list[str]:
        """What to know before making it."""
        out = [f"{who.name} is already out of the fight." for who in self.fallen]
        if (rounds := self.play.game.combat.rounds(self.mine.attacker)) and rounds.left == 0:
            out.append(f"{self.shooter.name} has no rounds left in this weapon.")
        return out + [f"This goes past a limit: {limit.text}." for limit in self.limits]

    def _weapon(self, using: object) -> object:
        """A `weapon` given for one attack is the shooter's own of that name, or a spare that counts for itself."""
        shooter, game, named = self.shooter, self.play.game, self.once.get("weapon")
        if using is not None or not isinstance(named, str) or not named:
            return shooter.weapon_meant(using)
        held, own = shooter.holding(game), weapon_called(shooter.block, named)
        if own or same_value(named, held.get("weapon")):
            del self.once["weapon"]
            return own
        if left := {n: held[n] for n in tied_to(game, held, self.once) if n in held}:
            self.play.dice.note(GAME_MASTER, "another weapon, so without {}", listed(left))
        spare = meant(named, shooter.spares) or named
        shooter.spares = {spare: {"weapon": named}} | shooter.spares
        self.once["weapon"] = shooter.spares[spare]["weapon"]
        return spare

    def _borrow(self, name: str, fields: Block) -> Obstacle | None:
        """If this field names a combatant, put that one's figures in `fields`."""
        game = self.play.game
        lent = game.fields[name].traits.borrows
        if not lent or not (third := self.play.state.named(fields[name])):
            return None
        if third in (self.shooter, self.struck) or lent not in third.block:
            raise no_barrier(name, third)
        self.play.involve(third)
        tied = [each for each, spec in game.fields.items() if spec.traits.tied == name]
        obstacle = Obstacle(
            name, third, {name: lent} | {each: each.removeprefix(f"{name}_") for each in tied}
        )
        for ours, theirs in obstacle.fields.items():
            fields[ours] = third.block.get(theirs, game.fields[ours].default)
            self.unkept.add(own_name(ours))
        return obstacle

    def _limits(self) -> list[Limit]:
        rules, (_, attack, target) = self.play.rule_set.rules, self.question
        limits = list(self.play.game.combat.limits(self.mine, target.start, rules, self.earlier))
        for limit in limits:
            if limit.lifted is not None:
                self.question = self.question._replace(attack=attack._replace(start=limit.lifted))
        return limits

    def _escort(self, who: Combatant) -> Escort:
        play, (rule_set, attack, target) = self.play, self.question
        if who in (self.shooter, self.struck) or play.down(who) or not play.game.combat.escort:
            raise InputError(DEFENDED_BY, f"{who.name} cannot defend {self.struck.name}. Name a third.")
        before = play.fighter(who)
        with blamed_on(who.name):
            joined = play.game.combat.escort(attack.start, target.start, before, rule_set.rules, play.dice)
        self.question = self.question._replace(
            attack=attack._replace(start=joined.attacker), target=target._replace(start=joined.target)
        )
        self.limits += joined.limits
        return Escort(who, before, after_harm(play.game, joined.escort))

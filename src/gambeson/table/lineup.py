"""A tracked fight as a forecast plays it, with whatever the question changes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, groupby, islice, permutations

from gambeson.dice.notes import Notes
from gambeson.errors import InputError, LimitError
from gambeson.inputs.blocks import tidy_block
from gambeson.inputs.fighters import blamed_on, must_end, read_roles
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import Block
from gambeson.model.fields import Spec
from gambeson.model.fighter import Fighter
from gambeson.model.order import Phase
from gambeson.names import choose, meant, option_name
from gambeson.questions.axes import Part
from gambeson.questions.fight_fields import changed_block, chosen_weapons, owned_field
from gambeson.solve.duels import FightSolver
from gambeson.solve.fight_rules import OUT, FightRules, Lineup, Turn
from gambeson.table.state import MOST_COMBATANTS, Combatant, Slot, State


def _stem(who: Combatant) -> str:
    """`guard`, for `guard3`."""
    return who.name.rstrip("0123456789").strip() or who.name


def _names(who: Combatant) -> tuple[str, ...]:
    return who.name, _stem(who), who.side or ""


class Participants:
    """Those who have a side. `shared` fields go to them all."""

    def __init__(
        self, rule_set: RuleSet, state: State, shared: Block, using: str | None, notes: Notes
    ) -> None:
        self.rule_set, self.state, self.shared, self.notes = rule_set, state, shared, notes
        sided = [who for who in state.combatants if who.side]
        blocks = chosen_weapons(using, [(_names(who), who.block) for who in sided])
        self.combatants = [replace(who, block=block) for who, block in zip(sided, blocks, strict=True)]
        self.sides = list(dict.fromkeys(who.side or "" for who in sided))
        if len(self.sides) < 2:
            raise _one_sided()
        self.ranked = self.resumed = False  # of the fights set up so far

    def find(self, name: str) -> tuple[str, Part, Spec]:
        """`guard.count`, `kat.skill` or `runners.armour`: a group, a combatant or a side, and a field."""
        owner, _, key = name.rpartition(".")
        known = dict.fromkeys(name for who in self.combatants for name in _names(who))
        owner = owner and choose("vary", owner, known, "a combatant, a group or a side in this fight")
        found = owned_field(self.rule_set, owner, key)
        if found[1] == "count" and len({_stem(who) for who in self._called(owner, self.combatants)}) != 1:
            raise InputError(
                "vary", f"count needs one kind of combatant, as in {_stem(self.combatants[-1])}.count=1..8."
            )
        return found

    def sides_of(self, owner: str) -> set[str | None]:
        return {who.side for who in self._called(owner, self.combatants)}

    @staticmethod
    def _called(owner: str, combatants: list[Combatant]) -> list[Combatant]:
        """A name means a combatant or a group before it means a side."""
        named = [who for who in combatants if not owner or meant(owner, _names(who)[:2])]
        return named or [who for who in combatants if meant(owner, _names(who))]

    def _recounted(self, combatants: list[Combatant], owner: str, wanted: int) -> list[Combatant]:
        """The last of a group leave, or copies of its last standing member join."""
        group = self._called(owner, combatants)
        if wanted <= len(group):
            return [who for who in combatants if who not in group[wanted:]]
        if len(combatants) + wanted - len(group) > MOST_COMBATANTS:
            raise LimitError(f"{owner}.count", f"a fight holds at most {MOST_COMBATANTS} combatants.")
        game = self.rule_set.game
        standing = [
            who for who in group if not game.down(read_roles(self.rule_set, who.name, who.block).target.start)
        ]
        if not standing:
            raise InputError(f"{owner}.count", "none of them is standing, so there is nobody to copy.")
        names = (f"{_stem(group[0])}{number}" for number in count(len(group) + 1))
        free = islice((name for name in names if not self.state.named(name)), wanted - len(group))
        after = combatants.index(group[-1]) + 1
        return [
            *combatants[:after],
            *(replace(standing[-1], name=name) for name in free),
            *combatants[after:],
        ]

    def _playing(self, rules: FightRules, at: Mapping[str, object]) -> list[tuple[Combatant, Fighter]]:
        rule_set, combatants = rules.rule_set, self.combatants
        varied = [
            (*name.rpartition(".")[::2], value) for name, value in at.items() if not name.startswith("rule.")
        ]
        heads = option_name(rule_set.base.fields, "count")
        for owner, key, value in varied:
            if key == heads:
                combatants = self._recounted(combatants, owner, int(float(str(value))))
        changes: dict[str, Block] = {who.name: {} for who in combatants}
        for owner, key, value in sorted(varied, key=lambda each: bool(each[0])):
            for who in self._called(owner, combatants) if key != heads else ():
                changes[who.name][key] = value
        playing = []
        for who in combatants:
            block = changed_block(rule_set, who.block, self.shared | tidy_block(rule_set, changes[who.name]))
            fighter = read_roles(rule_set, who.name, block, self.notes).fighter
            must_end(rule_set.game, fighter.target, who.name)
            if rules.status(fighter.target) != OUT:
                playing.append((who, fighter))
        return playing

    @contextmanager
    def naming_faults(self) -> Iterator[None]:
        """A simulation knows no names, so find the attack that it could not make."""
        try:
            yield
        except InputError as fault:
            rules = FightSolver(self.rule_set, Notes(), 0).rules
            for (who, shooter), (foe, struck) in permutations(self._playing(rules, {}), 2):
                if who.side != foe.side and shooter.attacker is not None:
                    try:
                        rules.game.plan(shooter.attacker, struck.target, self.rule_set.rules, Notes())
                    except InputError as own:
                        if own.cause == fault.cause:
                            with blamed_on(f"{who.name} against {foe.name}"):
                                raise
            raise

    def lineup(self, rules: FightRules, at: Mapping[str, object], resume: bool) -> Lineup:
        state, order, playing = self.state, rules.game.order, self._playing(rules, at)
        names = [who.name for who, _ in playing]
        sides = [self.sides.index(who.side or "") for who, _ in playing]
        if len(set(sides)) < 2:
            raise _one_sided()
        resume = resume and bool(state.order)
        begun = resume or state.turn > 1 or state.acting > 0
        entered = [number for number, (who, _) in enumerate(playing) if who.initiative and begun]
        roster = tuple(Phase((each,), None) for each in range(len(playing)))
        lineup = rules.lineup([fighter for _, fighter in playing], sides, names, roster, entered)
        lineup = lineup._replace(side_count=len(self.sides))
        self.ranked, self.resumed = self.ranked or any(lineup.ranked), resume
        if not (resume and order):
            return lineup

        def turn(slots: list[Slot]) -> Turn:
            phases = groupby(slots, key=lambda slot: slot.phase)
            return tuple(
                Phase(tuple(names.index(s.name) for s in same if s.name in names), None) for _, same in phases
            )

        # Whoever has attacked in the present phase has had their action.
        done = [slot for slot in state.now if state.find("who", slot.name).targets]
        rest = [slot._replace(name="") if slot in done else slot for slot in state.order[state.acting :]]
        return lineup._replace(
            order=None, present=turn(rest), settled=None if order.each_turn else turn(state.order)
        )


def _one_sided() -> InputError:
    return InputError("side", "a forecast needs two sides with someone still standing.")

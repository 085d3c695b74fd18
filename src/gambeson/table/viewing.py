"""What can be asked of a fight without changing it."""

from collections.abc import Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from gambeson.dice.roller import Roller
from gambeson.dice.typed import Called, Typed
from gambeson.errors import InputError
from gambeson.inputs.rule_set import RuleSet
from gambeson.inputs.weapons import WEAPONS, Block
from gambeson.model.answers import Odds, Progress, Record
from gambeson.model.combat import Bands
from gambeson.model.fields import Fields, field, specs, validate
from gambeson.names import option_name, squash
from gambeson.plugins.keywords import fields_first
from gambeson.questions.axes import Vary
from gambeson.questions.fight_study import FightStudy
from gambeson.questions.odds import odds_of, read_series
from gambeson.table import export
from gambeson.table.actions import turns
from gambeson.table.attack import Attack, bands_of, read_once
from gambeson.table.choosing import Names, chosen, everyone
from gambeson.table.fight_file import FightFile
from gambeson.table.forecast import Forecast, Outlook, forecast
from gambeson.table.play import Play
from gambeson.table.players import PlayersView, players_view
from gambeson.table.previews import Preview, previews
from gambeson.table.ranking import Ranking, ranking
from gambeson.table.reports import Action, Log, Status, TurnOrder
from gambeson.table.rolling import TableDice
from gambeson.table.roster import Exported
from gambeson.table.standings import standings, turn_order
from gambeson.table.state import Combatant, State

if TYPE_CHECKING:
    from gambeson.questions.library.entries import Changed


class Recent(Fields):
    last: int | None = field(None, "Only this many of the latest actions.", 1, 10**9)


class FightView(FightFile):
    """Every method reads the file afresh, so any number of programs can share a fight."""

    def _now(self) -> tuple[RuleSet, State]:
        with self._recorder.now() as (_, saved, rule_set):
            return rule_set, State.of(saved.state)

    def _rehearsal(self) -> Play:
        """A play that is never saved."""
        return Play(*self._now(), TableDice(Roller(0)))

    def knows(self, name: str) -> bool:
        """Whether anyone in the fight goes by this name."""
        return self._now()[1].named(name) is not None

    def free_name(self, name: object, but_for: object = None) -> str:
        """The name as it would be kept. It is refused if anyone else has it."""
        state = self._now()[1]
        return state.free_name(name, None if but_for is None else state.named(but_for))

    @property
    def own_words(self) -> set[str]:
        """The names that the user has given in this fight: of combatants, sides, weapons and conditions."""
        return {
            text
            for who in self._now()[1].combatants
            for text in (who.name, who.side, *who.block.get(WEAPONS, ()), *(c.text for c in who.conditions))
            if text
        }

    def status(self, who: str | None = None) -> Status:
        with self._recorder.now() as (store, saved, rule_set):
            moves = store.revision, saved.parent is not None, store.undone() is not None
            plugins = self._recorder.setup(store, saved).get("plugins", [])
        state = State.of(saved.state)
        shown = standings(rule_set, state)
        order = turn_order(rule_set, state, {each.name for each in shown if each.down}).order
        if who is not None:
            shown = [shown[state.combatants.index(state.find("who", who))]]
        clock = state.turn, state.seconds
        faults = [each.fault for each in shown if each.fault]
        switches = Record(rule_set.switches)
        return Status(self.game, str(self.file), *clock, *moves, switches, shown, order, plugins, faults)

    def order(self) -> TurnOrder:
        """Who acts now, and who follows. It is empty if nobody has initiative."""
        rule_set, state = self._now()
        fallen = {each.name for each in standings(rule_set, state) if each.down}
        return turn_order(rule_set, state, fallen)

    def log(self, last: int | str | None = None) -> Log:
        """The actions in force, from the first. The whole log also has the roster and the final state."""
        most = validate(Recent, {"last": last}).last
        with self._recorder.now() as (store, saved, rule_set):
            entries = [Action.of(entry) for _, entry in islice(store.history(), most)][::-1]
        log, state = Log(self.game, entries, self.title), State.of(saved.state)
        if most is None:
            log.roster = [
                each for entry in entries if entry.command in ("start", "add") for each in entry.changed
            ]
            log.roster = [*{each.name: each for each in reversed(log.roster)}.values()][::-1]
            log.final = standings(rule_set, state)
        return log

    def players_view(self) -> PlayersView:
        """All that the players may see. A hidden action that does no harm leaves it exactly as it was."""
        with self._recorder.now() as (store, saved, rule_set):
            return players_view(rule_set, State.of(saved.state), (entry for _, entry in store.history()))

    def _pair(
        self, attacker: Names, target: Names, fields: Mapping[str, object]
    ) -> tuple[Play, Combatant, Combatant, Block]:
        play = self._rehearsal()
        shooters, struck = chosen(play, "attacker", attacker), chosen(play, "target", target)
        if shooters[1:] or struck[1:]:
            raise InputError(
                "attacker" if shooters[1:] else "target", "odds are for one against one. Name one."
            )
        once = {
            name: v
            for own in (fields, shooters[0].fields, struck[0].fields)
            for name, v in read_once(play, own).items()
        }
        return play, shooters[0].who, struck[0].who, once

    @fields_first
    def odds(
        self,
        attacker: Names,
        target: Names,
        *,
        attacks: int | str | None = None,
        per_turn: int | str | None = None,
        rolls: Called | None = None,
        faces: Called | None = None,
        seed: int | str | None = None,
        **fields: object,
    ) -> Odds:
        """The odds of an attack as things stand. Its warnings name any limit that the attack would break."""
        attack = Attack(*self._pair(attacker, target, fields))
        series = read_series(attacks=attacks, per_turn=per_turn, seed=seed)
        odds = odds_of(attack.question, series, Typed(rolls, faces, attack.play.game.rolls))
        odds.question.update({name: given for name, given in (("rolls", rolls), ("faces", faces)) if given})
        odds.warnings += attack.cautions
        return odds

    @fields_first
    def previews(self, attacker: Names, target: Names, **fields: object) -> list[Preview]:
        """The odds of each attack that `attack` would make, where there are several attackers or targets."""
        return previews(self._rehearsal(), attacker, target, fields)

    def bands(self, attacker: Names, using: str | None = None) -> Bands | None:
        """The spans of range that matter to these attackers, in a game whose attacks all need one."""
        play = self._rehearsal()
        return bands_of(play, everyone(play, "attacker", attacker), using)

    @fields_first
    def rank(
        self,
        attacker: Names,
        target: Names,
        *,
        attacks: int | str | None = None,
        per_turn: int | str | None = None,
        seed: int | str | None = None,
        **fields: object,
    ) -> Ranking:
        """Each of the attacker's weapons with each round that fits it, the best against this target first."""
        return ranking(
            *self._pair(attacker, target, fields), read_series(attacks=attacks, per_turn=per_turn, seed=seed)
        )

    @fields_first
    def forecast(
        self, *, vary: Vary | None = None, progress: Progress | None = None, **fields: Any
    ) -> Forecast | FightStudy:
        """Simulate the rest, under the options of `Outlook`. Other fields go to everyone.

        `vary` gives a study of many fights. Its axes are as in `compare`, and `guard.count` is a head count.
        """
        rule_set, state = self._now()
        options = {name: fields.pop(option_name(rule_set.base.fields, name), None) for name in specs(Outlook)}
        return forecast(rule_set, state, validate(Outlook, options), fields, progress, vary)

    def _picked(self, play: Play, who: Names | None, side: str | None) -> list[Combatant]:
        if who and side:
            raise InputError("side", "cannot go with names. Give one or the other.")
        if who:
            return everyone(play, "who", who)
        return play.state.on_side(side) if side else play.state.combatants

    def export(self, who: Names | None = None, *, side: str | None = None) -> Exported:
        """A roster of everyone, one side or those named, with all harm, wear, rounds and clocks."""
        turns.clear_turn_state(play := self._rehearsal())
        return export.exported(play.rule_set, play.state, self._picked(play, who, side))

    def save(
        self,
        who: Names | None = None,
        *,
        side: str | None = None,
        as_new: bool = False,
        name: str | None = None,
    ) -> list["Changed"]:
        """Put combatants in the library, as they stand or `as_new`. Each replaces any entry of its name."""
        turns.clear_turn_state(play := self._rehearsal())
        if not (who or side):
            raise InputError("who", "is needed: name a combatant, or give a side.")
        saving = self._picked(play, who, side)
        if name is not None and saving[1:]:
            raise InputError("name", "is for saving one combatant.")
        joined = self._as_joined(saving) if as_new else {}
        return export.to_library(play.rule_set, play.state, saving, joined, name)

    def _as_joined(self, combatants: list[Combatant]) -> dict[str, Combatant]:
        """Each as the log first shows it."""
        first = {squash(each.name): each.fields for each in self.log().roster}
        return {
            who.name: Combatant(who.name, None, first.get(squash(who.name), who.block)) for who in combatants
        }

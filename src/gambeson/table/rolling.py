"""The dice of one action: named for their owner, and able to serve more than once."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager

from gambeson.dice.entries import read_faces
from gambeson.dice.notes import Rule, spoken
from gambeson.dice.roller import Made, Roller, shot_roll
from gambeson.dice.rolls import Faces, Roll, Successes
from gambeson.errors import InputError
from gambeson.names import squash


class TableDice(Roller):
    """Passes each roll on to `roller`, under its full name. `earlier` are rolls to make again as they fell."""

    def __init__(self, roller: Roller, earlier: Iterable[Made] = ()) -> None:
        vars(self).update(vars(roller))  # one list of steps, rolls and remarks for both
        self._roller = roller
        self._kept: dict[str, list[Made]] = {}
        for made in earlier:
            self._kept.setdefault(made.name, []).append(made)
        self._owner = self._sharer = ""
        self._shared: Collection[str] = ()
        self._said_once: Collection[Rule] = ()
        self._asked = Counter[str]()
        self._said: set[tuple[str, Rule, str]] = set()

    @contextmanager
    def owned(
        self, owner: str, shared: Collection[str] = (), sharer: str = "", said_once: Collection[Rule] = ()
    ) -> Iterator[None]:
        """Rolls are named `OWNER.roll`. The `shared` rolls and the lines `said_once` are the sharer's, once for all."""
        self._owner, self._shared, self._sharer, self._said_once = owner, shared, sharer, said_once
        for name in shared:
            self._asked[self._full(name)] = 0
        try:
            yield
        finally:
            self._owner, self._shared = "", ()

    def rename(self, owners: Mapping[str, str]) -> None:
        """Hand the earlier rolls of each owner to another."""
        kept, self._kept = self._kept, {}
        for name, rolls in kept.items():
            name = ".".join(owners.get(part, part) for part in name.split("."))
            self._kept[name] = [made._replace(name=name) for made in rolls]

    def _full(self, name: str) -> str:
        return shot_roll(self._sharer if name in self._shared else self._owner, shot_roll(self.shot, name))

    def ask(self, name: str, roll: Roll) -> int:
        full = self._full(name)
        place, kept = self._asked[full], self._kept.get(full, [])
        self._asked[full] += 1
        if place < len(kept):
            kept[place] = self._again(kept[place], roll)
            self._show(kept[place], place)
            return roll.result(kept[place].called)
        count = len(self.made)
        result = self._roller.ask(full, roll)
        if name in self._shared:
            self._kept.setdefault(full, []).extend(self.made[count:])
        return result

    def called(self, name: str) -> int | None:
        full = self._full(name)
        if kept := self._kept.get(full):
            self._show(kept[0], 0)
            return kept[0].called
        count = len(self.made)
        number = self._roller.called(full)
        if name in self._shared:
            self._kept[full] = self.made[count:]
        return number

    def _show(self, made: Made, place: int) -> None:
        if sum(each.name == made.name for each in self.made) <= place:
            self.made.append(made)
        if made.faces or made.typed:
            self._unshown.append(f"the same {' '.join(made.faces) or made.called}")

    def _again(self, made: Made, roll: Roll) -> Made:
        """The same dice, read for a roll that may have another target number, or more dice or fewer."""
        try:
            if not made.faces:
                roll.check(made.called)
                return made
            faces: Faces = read_faces(made.name, made.faces)
            if str(roll) != made.what:
                faces = (faces + roll.throw(self.random)[len(faces) :])[: roll.size()]
            if isinstance(roll, Successes):
                faces = [self._rolled_on(die, roll.tn) for die in faces]
            return made._replace(what=str(roll), called=roll.read(faces), faces=roll.written(faces))
        except ValueError as fault:
            cause = f"the same dice cannot serve here: {fault}. Type this roll again."
            raise InputError(f"roll.{made.name}", cause) from None

    def _rolled_on(self, die: tuple[int, ...], tn: int) -> tuple[int, ...]:
        while die[-1] == 6 and sum(die) < tn:
            die = (*die, self.random.randint(1, 6))
        return die

    def note(self, rule: Rule, text: str, *values: object) -> None:
        owner = self._owner
        if self._shared and rule in self._said_once:
            owner = self._sharer
            if (line := (owner, rule, spoken(text, values))) in self._said:
                self._unshown.clear()
                return
            self._said.add(line)
        self._roller.owner, self._roller.shot = owner, self.shot
        self._roller.note(rule, text, *values)
        self._roller.owner = self._roller.shot = ""

    def needs(self, field: str, why: str) -> None:
        """An attack that stopped halfway would spend its rounds and lose its harm."""
        raise InputError(field, f"{why}. Nothing was changed.")

    def typed_but_unused(self) -> list[str]:
        """Of the earlier rolls."""
        used = {made.name for made in self.made}
        return [
            name for name, rolls in self._kept.items() if name not in used and any(r.typed for r in rolls)
        ]

    def is_typed(self, name: str) -> bool:
        return squash(name) in self.typed.queues

"""Dice on the table: seeded or typed in, with every step written down."""

from collections.abc import Callable
from contextlib import suppress
from random import Random, SystemRandom
from typing import NamedTuple

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule, Step, spoken
from gambeson.dice.rolls import FUMBLE, Roll, Successes, any_result
from gambeson.dice.typed import Typed
from gambeson.errors import GambesonError
from gambeson.names import naming, sentence

Action = Callable[["Roller"], object]  # plays something from its start with the dice that it is given

UNKNOWN_DICE = "successes rolled at the table"
_MOST_TRIES, _MOST_ASKED, _MOST_ACTIONS = 200, 10_000, 8


def fresh_seed() -> int:
    return SystemRandom().randrange(1_000_000_000)


class Made(NamedTuple):
    """One roll that was made."""

    name: str
    what: str  # in words, such as "6 dice at TN 4"
    called: int  # its successes or natural total
    faces: list[str]
    typed: bool


class Roller(Dice):
    """Rolls whatever was not typed. The dice of each roll are shown on the note that follows it."""

    def __init__(self, seed: int | None = None, typed: Typed | None = None) -> None:
        super().__init__()
        self.seed = fresh_seed() if seed is None else seed
        self.random = Random(self.seed)
        self.typed = typed or Typed(None, None)
        self.owner = ""  # whose lines these are, where an action has several combatants
        self.steps: list[Step] = []
        self.made: list[Made] = []
        self._places: dict[str, int] = {}
        self._unshown: list[str] = []

    def ask(self, name: str, roll: Roll) -> int:
        name = shot_roll(self.shot, name)
        if taken := self.typed.take(name, self._places.get(name, 0), roll):
            _, called, faces, self._places[name] = taken
        else:
            faces = roll.throw(self.random)
            called = roll.read(faces)
        self.record(
            Made(name, str(roll), called, roll.written(faces), taken is not None), isinstance(roll, Successes)
        )
        return roll.result(called)

    def called(self, name: str) -> int | None:
        number = self.typed.called(name)
        if number is not None:
            self.record(Made(name, UNKNOWN_DICE, number, [], True), True)
        return number

    def record(self, roll: Made, can_fumble: bool) -> None:
        self.made.append(roll)
        if roll.typed:
            call = "fumble" if can_fumble and roll.called == FUMBLE else roll.called
            self._unshown.append(f"typed {' '.join(roll.faces) or call}")
        elif roll.faces:
            self._unshown.append(f"rolled {' '.join(roll.faces)}")

    def note(self, rule: Rule, text: str, *values: object) -> None:
        super().note(rule, text, *values)
        line = spoken(text, values)
        if self.shot or self.owner:
            line = f"{naming().roll(self.shot, self.owner)}: {line}"
        if self._unshown:
            line += f" ({'; '.join(self._unshown)})"
            self._unshown.clear()
        self.steps.append(Step(line, rule.name, rule.origin, rule.switch, rule.section))

    def needs(self, field: str, why: str) -> None:
        self.warn(naming().advice(f"{field}: {why}.", f"{sentence(why)}."))

    def finish(self, action: Action | None = None) -> None:
        """Refuse typed dice that were not used, but only report those for a roll that `action` never reached."""
        for warning in unreached(self.typed, action):
            self.warn(warning)

    @property
    def rolls(self) -> dict[str, int | list[int]]:
        """Each roll's called number, in the form that `rolls=` takes."""
        called: dict[str, list[int]] = {}
        for roll in self.made:
            called.setdefault(roll.name, []).append(roll.called)
        return {name: numbers if numbers[1:] else numbers[0] for name, numbers in called.items()}

    @property
    def faces(self) -> dict[str, str]:
        faces: dict[str, list[str]] = {}
        for roll in self.made:
            faces.setdefault(roll.name, []).extend(roll.faces)
        return {name: ",".join(dice) for name, dice in faces.items() if dice}


def shot_roll(shot: str, name: str) -> str:
    """`k-gun-4` for a weapon's own dice, `k-gun-4.double` for what follows them."""
    return f"{shot}.{name}" if shot and name else shot or name


class _Explorer(Roller):
    """Gives rare results as often as common ones, to find every roll that an action can come to."""

    def __init__(self, seed: int, found: dict[str, str]) -> None:
        super().__init__(seed)
        self.found = found
        self.asked = 0

    def ask(self, name: str, roll: Roll) -> int:
        self.asked += 1
        self.found.setdefault(shot_roll(self.shot, name), str(roll))
        return any_result(roll, self.random, self.asked)

    def called(self, name: str) -> int | None:
        self.asked += 1
        self.found.setdefault(name, UNKNOWN_DICE)
        return self.random.choice((None, 0, 1, 3, 9))

    def note(self, rule: Rule, text: str, *values: object) -> None:
        pass


def possible_rolls(
    action: Action, enough: Callable[[dict[str, str]], bool] = lambda found: False
) -> dict[str, str]:
    """Each roll that an action may make, and what it is in words. They are found by playing it many times."""
    found: dict[str, str] = {}
    asked = 0
    for seed in range(_MOST_TRIES):
        explorer = _Explorer(seed, found)
        with suppress(GambesonError):
            action(explorer)
        asked += explorer.asked
        if not asked or asked > _MOST_ASKED or enough(found):
            break
    return found


def unreached(typed: Typed, action: Action | None) -> list[str]:
    """`typed.leftovers`, given the rolls that `action` might have made with other dice."""
    if action is None or not typed.unknown():
        return typed.leftovers()
    return typed.leftovers(possible_rolls(action, lambda found: not typed.unknown(found)))


class Unused:
    """The dice typed for many actions at once, such as the cells of a study. One action's use is enough."""

    def __init__(self) -> None:
        self.possible: dict[str, None] = {}
        self.tried: list[tuple[Typed, Action]] = []  # the first few, and the last
        self.reported: list[str] | None = None

    def add(self, typed: Typed, action: Action) -> None:
        self.possible |= typed.asked | typed.known
        self.tried[_MOST_ACTIONS:] = [(typed, action)]
        warnings = typed.leftovers(typed.queues)
        self.reported = [each for each in warnings if self.reported is None or each in self.reported]

    def warnings(self, fault: Exception | None = None) -> list[str]:
        """`fault` stopped some of the actions, and is why a roll of theirs was not found."""
        for typed, action in self.tried:
            if typed.unknown(self.possible):
                self.possible |= dict.fromkeys(possible_rolls(action))
        for typed, _ in self.tried[-1:]:
            if fault and typed.unknown(self.possible):
                raise fault
            typed.leftovers(self.possible)
        return self.reported or []

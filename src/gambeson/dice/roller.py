"""Dice on the table: seeded or typed in, with every step written down."""

from random import Random, SystemRandom

from gambeson.dice.dice import Dice
from gambeson.dice.notes import Rule, Step, spoken
from gambeson.dice.rolls import FUMBLE, Faces, Roll
from gambeson.dice.typed import Typed


def fresh_seed() -> int:
    return SystemRandom().randrange(1_000_000_000)


def _written(faces: Faces, between: str) -> str:
    return between.join("+".join(map(str, die)) for die in faces)


class Roller(Dice):
    """Rolls whatever was not typed. The dice of each roll are shown on the note that follows it."""

    def __init__(self, seed: int | None = None, typed: Typed | None = None) -> None:
        super().__init__()
        self.seed = fresh_seed() if seed is None else seed
        self.random = Random(self.seed)
        self.typed = typed or Typed(None, None)
        self.steps: list[Step] = []
        self._places: dict[str, int] = {}
        self._called: dict[str, list[int]] = {}
        self._faces: dict[str, Faces] = {}
        self._unshown: list[str] = []

    def ask(self, name: str, roll: Roll) -> int:
        name = shot_roll(self.shot, name)
        if taken := self.typed.take(name, self._places.get(name, 0), roll):
            result, called, faces, self._places[name] = taken
            self._unshown.append(f"typed {_written(faces, ' ') or _spoken_call(called)}")
        else:
            faces = roll.throw(self.random)
            called = roll.read(faces)
            result = roll.result(called)
            if faces:
                self._unshown.append(f"rolled {_written(faces, ' ')}")
        self._called.setdefault(name, []).append(called)
        if faces:
            self._faces.setdefault(name, []).extend(faces)
        return result

    def called(self, name: str) -> int | None:
        number = self.typed.called(name)
        if number is not None:
            self._called[name] = [number]
            self._unshown.append(f"typed {_spoken_call(number)}")
        return number

    def note(self, rule: Rule, text: str, *values: object) -> None:
        super().note(rule, text, *values)
        line = spoken(text, values)
        if self.shot:
            line = f"{self.shot}: {line}"
        if self._unshown:
            line += f" ({'; '.join(self._unshown)})"
            self._unshown.clear()
        self.steps.append(Step(line, rule.name, rule.origin, rule.switch))

    def needs(self, field: str, why: str) -> None:
        self.warn(f"{field}: {why}.")

    def finish(self) -> None:
        """Report typed dice that no rule asked for."""
        for warning in self.typed.leftovers():
            self.warn(warning)

    @property
    def rolls(self) -> dict[str, int | list[int]]:
        """Each roll's called number, in the form that `rolls=` takes."""
        return {name: called[0] if len(called) == 1 else called for name, called in self._called.items()}

    @property
    def faces(self) -> dict[str, str]:
        return {name: _written(faces, ",") for name, faces in self._faces.items()}


def shot_roll(shot: str, name: str) -> str:
    """`k-gun-4` for a weapon's own dice, `k-gun-4.double` for what follows them."""
    return f"{shot}.{name}" if shot and name else shot or name


def _spoken_call(called: int) -> str:
    return "fumble" if called == FUMBLE else str(called)

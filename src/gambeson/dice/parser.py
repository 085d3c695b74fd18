"""Reading players' notation, with errors that point at the place."""

import re
from typing import Literal, NoReturn

from gambeson.dice.die import COMPARISONS, FUDGE, Comparison, Die
from gambeson.dice.keeping import Keep, kept_ranks
from gambeson.dice.parts import Group, Part, Pool, Product, weights_of
from gambeson.dice.sums import Sum
from gambeson.dice.weights import TooLarge
from gambeson.errors import InputError, LimitError
from gambeson.names import quoted

LONGEST, MOST_DICE, MOST_SIDES, LARGEST_NUMBER, MOST_THROWS = 200, 1000, 1000, 1_000_000, 50_000

# A space where a + could have been is a token too: `2+d6` in a web address must not be read as 2d6.
_TOKEN = re.compile(r"[0-9]+|[kd][hl]|r[or]|cs|!!|[<>]=|\S|(?<=[\w%!)}])\s(?=\s*(?:[0-9({]|d[0-9%f]))")
_SPELLINGS = {"\u00d7": "*", "\u00f7": "/", "\u2265": ">=", "\u2264": "<=", "\u2212": "-"}
_SPELLINGS |= dict.fromkeys(map(chr, range(0x2010, 0x2016)), "-")
_KEEPS: dict[str, Literal["kh", "kl", "dh", "dl"]] = {
    "k": "kh",
    "kh": "kh",
    "kl": "kl",
    "dh": "dh",
    "dl": "dl",
}
_STRAYS = {
    "r": "r may mean either of two things. Write ro to re-roll once, or rr to re-roll until it passes",
    " ": "put a sign here, or close the gap. In a web address, write + as %2B",
    "x": "write * to multiply, or ! to explode",
    "d": "write dl to drop the lowest, or + to add more dice",
    ".": "only whole numbers can be used",
} | dict.fromkeys(COMPARISONS, "only dice or brackets can be compared, and only once, as in (1d20+5)>=15")


class Parser:
    """`strict` also refuses what a person cannot have meant but a rule may come to, such as 0d6 or 3d6>=7."""

    def __init__(self, field: str | None, text: str, strict: bool) -> None:
        if len(text) > LONGEST:
            raise LimitError(field, f"{quoted(text)} is past the limit of {LONGEST} characters for a roll.")
        self.field, self.text, self.strict = field, text, strict
        self.tokens = [_SPELLINGS.get(token, token) for token in _TOKEN.findall(text.lower())] + [""]
        self.place = self.dice = 0

    def whole(self) -> Sum:
        roll = self.sum()
        if token := self.tokens[self.place]:
            self.fail(_STRAYS.get(token, "this was not expected. Write a roll like 2d10+3 or 4d6kh3"))
        return roll

    def fail(self, cause: str, place: int | None = None, kind: type[InputError] = InputError) -> NoReturn:
        starts = [token.start() for token in _TOKEN.finditer(self.text.lower())]
        place = self.place if place is None else place
        where = "at the end"
        if place < len(starts):
            where = f"at {quoted(self.text[starts[place] :][:12])} (character {starts[place] + 1})"
        raise kind(self.field, f"{quoted(self.text)}, {where}: {cause}.")

    def take(self, *tokens: str) -> str:
        token = self.tokens[self.place]
        if token not in tokens:
            return ""
        self.place += 1
        return token

    def number(self) -> int | None:
        token = self.tokens[self.place]
        if not "0" <= token[:1] <= "9":
            return None
        if int(token) > LARGEST_NUMBER:
            self.fail(f"the largest number is {LARGEST_NUMBER:,}", kind=LimitError)
        self.place += 1
        return int(token)

    def sum(self) -> Sum:
        roll = self.product()
        while sign := self.take("+", "-"):
            roll = roll.plus(self.product(), 1 if sign == "+" else -1)
        return roll

    def product(self) -> Sum:
        start, roll = self.place, self.signed()
        while sign := self.take("*", "/"):
            place, right = self.place, self.signed()
            try:
                if sign == "/" and 0 in weights_of(right).chances:
                    self.fail("this can be 0, and so cannot divide", place)
                part = Product(roll, sign, right)
                values = weights_of(part).chances
            except TooLarge as fault:
                self.fail(f"this {fault.args[0]}", start, LimitError)
            roll = Sum(((1, part),)) if roll.parts or right.parts else Sum((), min(values))
        return roll

    def signed(self) -> Sum:
        return Sum(()).plus(self.atom(), -1) if self.take("-") else self.atom()

    def atom(self) -> Sum:
        start, number = self.place, self.number()
        part: Part
        if self.take("d"):
            part = self.pool(1 if number is None else number, start)
        elif number is not None:
            return Sum((), number)
        elif self.take("("):
            inner = self.sum()
            self.close(")")
            if (success := self.success()) is None:
                return inner
            part = Group((inner,), (), success)
        elif self.take("{"):
            part = self.group(start)
        else:
            self.fail("dice or a number are needed, as in 2d10+3")
        return Sum(((1, part),))

    def close(self, bracket: str) -> None:
        if not self.take(bracket):
            self.fail(_STRAYS.get(self.tokens[self.place], f"a {bracket} is needed"))

    def group(self, start: int) -> Group:
        rolls = [self.sum()]
        while self.take(","):
            rolls.append(self.sum())
        self.close("}")
        if len(rolls) < 2:
            self.fail("braces hold two or more rolls, as in {1d8, 1d6}kh1", start)
        keeps: tuple[Keep, ...] = ()
        while self.tokens[self.place] in _KEEPS:
            keeps = self.keep(keeps, len(rolls))
        return Group(tuple(rolls), keeps, self.success())

    def pool(self, number: int, start: int) -> Pool:
        die = Die(self.sides())
        self.dice += number
        if self.dice > MOST_DICE:
            self.fail(f"a roll has at most {MOST_DICE:,} dice", start, LimitError)
        if self.strict and not number:
            self.fail("at least one die is needed", start)
        keeps: tuple[Keep, ...] = ()
        while (token := self.tokens[self.place]) in _KEEPS or token in ("ro", "rr", "!", "!!"):
            if token in _KEEPS:
                keeps = self.keep(keeps, None if die.explode and not die.compounds else number)
            elif keeps:
                self.fail("dice are re-rolled and exploded before any are kept or dropped: put this first")
            else:
                die = self.again(die, number)
        if (
            keeps
            and die.explode
            and not die.compounds
            and 1 < die.explode.number < die.sides
            and die.explode.sign == "="
        ):
            self.fail("dice that explode on a middle face cannot be kept or dropped", start)
        place, success = self.place, self.success()
        if self.strict and success and not die.compounds and not any(map(success.passes, die.faces)):
            self.fail(f"no die can pass this. For the total, write ({number}{die}){success}", place)
        return Pool(number, die, keeps, success)

    def sides(self) -> int:
        if named := self.take("%", "f"):
            return FUDGE if named == "f" else 100
        place, sides = self.place, self.number()
        if not sides:
            self.fail("a die needs at least one side, as in d6, d% or dF", place)
        if sides > MOST_SIDES:
            self.fail(f"a die has at most {MOST_SIDES:,} sides", place, LimitError)
        return sides

    def again(self, die: Die, number: int) -> Die:
        """The die with a re-roll or an explosion."""
        place, token = self.place, self.take("ro", "rr", "!", "!!")
        exploding, when = "!" in token, self.comparison(bare=True)
        if die.explode if exploding else die.reroll:
            self.fail("a die has one rule for re-rolls and one for exploding", place)
        if exploding and die.sides == FUDGE:
            self.fail("Fudge dice do not explode", place)
        if when is None and not exploding:
            self.fail(f"say which faces are re-rolled, as in {token}1 or {token}<=2")
        when = when or Comparison("=", die.sides)
        faces = sum(map(when.passes, die.faces))
        if self.strict and not faces:
            self.fail("no face passes this", place)
        if exploding:
            die = Die(die.sides, die.reroll, die.once, when, token == "!!")
        else:
            die = Die(die.sides, when, token == "ro", die.explode, die.compounds)
        if die.once and not die.explode:
            return die
        stands = (
            1.0 if die.once or not die.reroll else 1 - sum(map(die.reroll.passes, die.faces)) / len(die.faces)
        )
        stops = stands and stands * sum(die.split()[1].chances.values())
        if not stops:
            self.fail("every face is rolled again, so this never ends", place)
        if number / stops > MOST_THROWS:
            self.fail(f"this takes more than {MOST_THROWS:,} throws to end", place, LimitError)
        return die

    def keep(self, keeps: tuple[Keep, ...], among: int | None) -> tuple[Keep, ...]:
        place, how, number = self.place, _KEEPS[self.take(*_KEEPS)], self.number()
        keep = Keep(how, 1 if number is None else number)
        left = len(kept_ranks(keeps, MOST_DICE if among is None else among))
        if self.strict and (keep.number > left or not kept_ranks([keep], left)):
            self.fail(f"keep from 1 to {left}" if how[0] == "k" else f"drop fewer than {left}", place)
        return (*keeps, keep)

    def success(self) -> Comparison | None:
        counting = self.take("cs")
        success = self.comparison(bare=bool(counting))
        if counting and success is None:
            self.fail("say what succeeds, as in cs>=5")
        return success

    def comparison(self, bare: bool) -> Comparison | None:
        """With `bare`, a number alone means that face."""
        sign = self.take(*COMPARISONS)
        if not sign:
            return None if not bare or (number := self.number()) is None else Comparison("=", number)
        negative, number = self.take("-"), self.number()
        if number is None:
            self.fail(f"a number is needed after {sign}")
        return Comparison(sign, -number if negative else number)

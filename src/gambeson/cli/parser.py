"""argparse, made to read flags as people type them and to fail as the library does."""

import argparse
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from gambeson.errors import InputError
from gambeson.names import OPTION, OPTIONS_GIVEN, option_name, quoted, spoken_value, squash, suggestion

if TYPE_CHECKING:
    from gambeson.model.fields import Spec

Given = dict[str, Any]  # what was typed, by the name of its option
Run = Callable[[Given], None]  # a command

_FIELD = "field "  # keeps a field's value apart from that of an option of the same name
_ADDED_LATER = ("progress", "rolls")  # keywords that a command adds to what was typed
_YES_NO = ("yes", "no", "true", "false", "on", "off")


class _Once(argparse.Action):
    def __call__(
        self, parser: object, given: argparse.Namespace, value: object, flag: str | None = None
    ) -> None:
        if hasattr(given, self.dest):
            raise InputError(self.dest.removeprefix(_FIELD), "is given twice. Keep one.")
        setattr(given, self.dest, value)


class Parser(argparse.ArgumentParser):
    """Options that were not typed are absent from the result, so that it can be passed on as keywords."""

    def __init__(self, prog: str, description: str) -> None:
        super().__init__(
            prog,
            description=description,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        self.flags = {"help": "--help"}
        self.yes_or_no: set[str] = set()
        # Set before any option is added, since a field takes its name.
        self.game_fields: Mapping[str, Spec] = {}

    def error(self, message: str) -> NoReturn:
        raise InputError(None, f"{message}. See {self.prog} --help.")

    def word(
        self, name: str, help: str, offers: Callable[[], Iterable[str]] | None = None, **how: Any
    ) -> None:
        """Add a positional argument. `offers` gives what the shell may complete it to."""
        self._offer(self.add_argument(name, help=help, metavar=name.strip("_").upper(), **how), offers)

    def option(
        self,
        name: str,
        help: str,
        offers: Callable[[], Iterable[str]] | None = None,
        group: Any = None,
        **how: Any,
    ) -> None:
        how["dest"], is_field = name, name.startswith(_FIELD)
        name = name.removeprefix(_FIELD) if is_field else option_name(self.game_fields, name)
        flag = self.flags[squash(name)] = "--" + name.replace("_", "-")
        if not is_field:
            self.flags[squash(OPTION + how["dest"])] = flag
        action = (group or self).add_argument(flag, help=help.replace("%", "%%"), **{"action": _Once, **how})
        self._offer(action, offers)

    def fields(
        self, title: str, known: Mapping[str, "Spec"], names: Callable[[str], Iterable[str]] = lambda kind: ()
    ) -> None:
        """A flag for each field of a model, the common ones first. `names` lists the gear of one kind."""
        group = self.add_argument_group(title)
        for spec in sorted(known.values(), key=lambda spec: not spec.traits.common):
            notes = [f"one of {', '.join(spec.choices)}"] if spec.choices else []
            notes += [f"such as {spec.traits.example}"] if spec.traits.example else []
            notes += [f"default {spoken_value(spec.default)}"] if spec.default not in (None, 0, "") else []
            help = spec.help + (f" ({'; '.join(notes)})" if notes else "")

            def offers(spec: "Spec" = spec) -> Iterable[str]:
                return names(spec.traits.gear) if spec.traits.gear else spec.choices

            own = spec is self.game_fields.get(spec.name)
            name = _FIELD + spec.name if own else spec.name
            if spec.kind == "flag":
                self.option(name, help, None, group, nargs="?", metavar="no")
                self.yes_or_no.add(self.flags[squash(spec.name if own else OPTION + name)])
            else:
                shape = "N" if spec.kind in ("int", "number") else "FILE" if spec.traits.file else "TEXT"
                self.option(name, help, None if spec.traits.file else offers, group, metavar=shape)

    def read(self, words: Sequence[str]) -> Given:
        given, left = self.parse_known_intermixed_args(self._tidy(words))
        if left:
            raise InputError(
                None, f"{quoted(left[0])} was not expected. Put a value that has spaces in quotes."
            )
        return self._keywords(vars(given))

    def _keywords(self, given: Given) -> Given:
        keywords = {
            field_keyword(name.removeprefix(_FIELD)) if name.startswith(_FIELD) else name: value
            for name, value in given.items()
        }
        if options := self.game_fields.keys() & {*given, *_ADDED_LATER}:
            keywords[OPTIONS_GIVEN] = options
        return keywords

    def _tidy(self, words: Sequence[str]) -> list[str]:
        """Any case, either spelling, hyphens or underscores; `--hardened`, `--hardened no` or `--no-hardened`."""
        tidy: list[str] = []
        rest = list(words)
        while rest:
            word = rest.pop(0)
            if word == "--":
                return [*tidy, word, *rest]
            if word.startswith("--"):
                name, equals, value = word[2:].partition("=")
                flag = self.flags.get(squash(name))
                if (
                    flag is None
                    and (flag := self.flags.get(squash(name).removeprefix("no"))) in self.yes_or_no
                ):
                    equals, value = "=", "no"
                elif flag is None or squash(name) not in self.flags:
                    near = suggestion(name, [each[2:] for each in self.flags.values()])
                    raise InputError(name[:60], f"is not an option of {self.prog}.{near}")
                if flag in self.yes_or_no and not equals:
                    equals, value = "=", rest.pop(0) if rest and rest[0].lower() in _YES_NO else "yes"
                elif not equals and rest and rest[0][:1] == "-" and rest[0][1:2].isdigit():
                    equals, value = "=", rest.pop(0)
                word = f"{flag}{equals}{value}"
            tidy.append(word)
        return tidy

    @staticmethod
    def _offer(action: Any, offers: Callable[[], Iterable[str]] | None) -> None:
        if offers:
            action.completer = lambda **_: list(offers())


def field_keyword(name: str) -> str:
    """Another spelling of a game's field, which a command cannot take for an option of its own."""
    return name if name == "weapon" else f"{name}_"


def values_of(words: Sequence[str], flag: str) -> list[str]:
    """What follows each `flag`, for the few options that decide what the other options are."""
    found = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        name, equals, value = word.partition("=")
        if name.lower() == flag and (equals or following is not None):
            found.append(value if equals else str(following))
    return found


def pairs(option: str, texts: Iterable[str], join: bool = False) -> dict[str, str]:
    """`NAME=VALUE` texts as a dict. With `join`, a repeated name adds to its value."""
    found: dict[str, str] = {}
    for text in texts:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not name or not equals:
            raise InputError(option, f"{quoted(text)} needs the form NAME=VALUE.")
        if name in found and not join:
            raise InputError(f"{option}.{name}", "is given twice. Keep one.")
        found[name] = f"{found[name]},{value}" if name in found else value
    return found

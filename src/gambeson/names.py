"""Names as people type them: any case, with spaces or hyphens, in either spelling."""

import re
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from unicodedata import category, normalize

from gambeson.caches import cached
from gambeson.errors import FAULT_TEXT, InputError

OPTION = "option_"
# The keyword under which a command line lists the names that it means as options, not as fields.
OPTIONS_GIVEN = "options given"

_SEPARATORS = re.compile(r"[\s_'\u2019\u2010-\u2015-]+")
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_JOINERS = dict.fromkeys([0x200C, 0x200D, *range(0xE0020, 0xE0080)])  # of Persian words, and of emoji
LONGEST_NAME = 60


@cached(4096)
def squash(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    key = _SEPARATORS.sub("", normalize("NFKC", name).casefold().translate(_JOINERS))
    return key.replace("armor", "armour").replace("defence", "defense")


def short_name(field: str, name: object) -> str:
    """A name that the user gives to something, checked."""
    text = str(name).strip()
    visible = all(each.isprintable() or category(each) == "Zs" for each in text.translate(_JOINERS))
    if not isinstance(name, str | int) or not squash(text) or len(text) > LONGEST_NAME or not visible:
        raise InputError(field, f"{quoted(name)} needs 1 to {LONGEST_NAME} printable characters.")
    return text


def plain_dashes(text: str) -> str:
    """Turn the dashes and minus signs that come with pasted text into hyphens."""
    return text.translate(_DASHES)


def quoted(value: object) -> str:
    """A user's value, short enough for a one-line message."""
    text = repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= 60 else text[:57] + "..."


def suggestion(name: str, known: Iterable[str], said: Callable[[str], str] = str) -> str:
    """The tail of an error message: the nearest valid names, each as `said` gives it."""
    from difflib import get_close_matches

    by_key = {squash(each): each for each in known}
    key = squash(name[:80])
    near = get_close_matches(key, by_key, n=1) or [each for each in by_key if key and key in each][:4]
    if near:
        return f" Did you mean {' or '.join(said(by_key[each]) for each in near)}?"
    choices = list(by_key.values())
    if not choices:
        return ""
    return f" Choose from {', '.join(map(said, choices[:10]))}{', ...' if len(choices) > 10 else '.'}"


def meant(name: str, known: Iterable[str]) -> str | None:
    """The known name of which `name` is a spelling, if any."""
    key = squash(name)
    return next((each for each in known if squash(each) == key), None)


def choose(
    field: str | None, name: str, known: Iterable[str], what: str, said: Callable[[str], str] = str
) -> str:
    """The known name that `name` means, or an error that suggests the nearest."""
    choices = list(known)
    if (found := meant(name, choices)) is not None:
        return found
    raise InputError(field, f"{quoted(name)} is not {what}.{suggestion(name, choices, said)}")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@cached(4096)
def spaced(name: str) -> str:
    """`anti-vehicle-rocket` as `Anti vehicle rocket`, and `beam-2` as `Beam-2`. Both still spell the name."""
    return sentence(re.sub(r"_|(?<=[a-z0-9]{2})-(?=[a-z]|\d+-)", " ", name))


def with_article(noun: str) -> str:
    """`a weapon`, `an armour`, `an SMG`."""
    return f"{'an' if re.match(r'(?i:[aeiou])|[FHLMNRSX][A-Z]', noun) else 'a'} {noun}"


def option_name(fields: Container[str], name: str) -> str:
    """What an option is called beside a game's fields, which keep the plain name if both have it."""
    return OPTION + name if name in fields else name


def counted(number: object, one: str, many: str = "") -> str:
    """`1 die`, `3 dice`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def spoken_value(value: object) -> str:
    """A field's value as it would be typed. A file that was read in goes by its name."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, dict):
        return str(value.get("name") or value.get("class") or "(from a file)")
    return f"{value:.10g}" if isinstance(value, float) else str(value)


class Naming:
    """What a sentence calls fields, values and rolls. This one, the shell's, calls them as they are typed."""

    for_people = False
    own_gear: Collection[str] = ()  # names that the user gave, which are never changed
    own_words: Collection[str] = ()  # those of combatants, sides and conditions

    def field(self, name: str) -> str:
        return name.replace("_", " ")

    def label(self, name: str) -> str:
        return name

    def control(self, name: str) -> str:
        return name

    def value(self, value: object) -> str:
        return spoken_value(value)

    def choice(self, value: str) -> str:
        return value

    def roll(self, name: str, owner: str = "") -> str:
        return ".".join(filter(None, [owner, name]))

    def fault(self, field: str, cause: str) -> str:
        return f"{field}: {cause}"

    def stored(self, text: str, own: Iterable[str]) -> str:
        """A line that the shell wrote in a fight's log. The names in `own` are the user's."""
        return text

    def pair(self, name: str, value: object) -> str:
        return self.field(name) if value is True else f"{self.field(name)} {self.value(value)}"

    def switch(self, name: str, value: object) -> str:
        return f"{name}={spoken_value(value)}"

    def advice(self, in_shell: str, on_page: str) -> str:
        return in_shell

    def levels(self, question: Mapping[str, object]) -> tuple[str, Mapping[str, str]]:
        """What levels of harm are called together, and the name of each by its amount."""
        return "", {}

    def outcome(self, result: Mapping[str, object]) -> tuple[str, Collection[str]]:
        """What an attack came to, and the figures of the result that this says."""
        damage = "" if result["damage"] is None else f", {result['damage']} damage"
        return f"{result['outcome']}{damage}", ()


_NAMING = ContextVar("naming", default=Naming())  # noqa: B039 - it holds no state
naming = _NAMING.get


@contextmanager
def named_by(names: Naming) -> Iterator[None]:
    """Like a locale: the sentences made within it use these names."""
    tokens = _NAMING.set(names), FAULT_TEXT.set(names.fault)
    try:
        yield
    finally:
        _NAMING.reset(tokens[0])
        FAULT_TEXT.reset(tokens[1])

"""A game's vocabulary. Flags, forms, help and schema all come from these models."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    Self,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from gambeson.dice.notation import read_roll
from gambeson.errors import InputError, LimitError
from gambeson.names import choose, meant, naming, plain_dashes, quoted, suggestion

LONGEST_TEXT = 2000

Kind = Literal["int", "number", "flag", "choice", "text"]
M = TypeVar("M", bound="Fields")


def _notation(text: str) -> str:
    read_roll(None, text)
    return text


Notation = Annotated[str, AfterValidator(_notation)]  # the type of a field that holds a roll, such as 2d6!+1


class Fields(BaseModel):
    """Flat, immutable, named input."""

    __slots__ = ("_hash",)

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
        str_max_length=LONGEST_TEXT,
        allow_inf_nan=False,
    )

    def __hash__(self) -> int:
        # Models are keys of every cache, so each is hashed only once.
        try:
            return self._hash  # type: ignore[attr-defined, no-any-return]
        except AttributeError:
            object.__setattr__(self, "_hash", found := hash(tuple(self.__dict__.values())))
            return found

    # For a tool whose result has a `design`: the kind of gear that it is, so that the library can keep it.
    makes: ClassVar[str | None] = None

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)


@dataclass(frozen=True)
class Traits:
    common: bool = False  # shown first in a form, and listed among the defaults
    state: bool = False  # changes in a fight
    size: bool = False  # how much the target can take; without it there is no `down_by`
    gear: str | None = None  # may name an item of this kind
    chosen: bool = False  # an attacker picks it, as it does a weapon: a lab may name the best
    whole: bool = False  # that item is a whole combatant, so its name also serves as a stat block
    personal: bool = False  # an attack field that describes its owner, who need have no weapon
    commas: bool = False  # its own notation has commas
    own: str | None = None  # the stat-block field that stands in when this one is absent
    # In a fight it may name a combatant, and takes this field of theirs. A tied NAME_X takes their X.
    borrows: str | None = None
    tied: str | None = None  # in a fight it is set aside when this other field is changed
    measure: str | None = None  # what a study that varies it measures, since it cannot change `damage`
    # Turns the text of a file, and the part of its name after `#`, into this field's value.
    file: Any = None
    example: str = ""
    origin: str | None = None
    earlier: object = None  # for a switch: its value in a fight that was saved before the switch existed


def field(default: Any, help: str, low: float | None = None, high: float | None = None, **traits: Any) -> Any:
    """Declare a field. A default of `...` makes it required; `traits` are those of `Traits`."""
    info = Field(default, description=help, ge=low, le=high)
    info.metadata.append(Traits(**traits))
    return info


def switch(default: object, reason: str, origin: str = "user", **limits: Any) -> Any:
    """Declare a switch: an option of the rules, with the reason for its default."""
    return field(default, reason, origin=origin, **limits)


@dataclass(frozen=True)
class Spec:
    """All that a front end needs to know about one field."""

    name: str
    help: str
    kind: Kind
    default: Any
    required: bool
    choices: tuple[str, ...]
    low: float | None
    high: float | None
    traits: Traits


@cache
def specs(model: type[Fields]) -> dict[str, Spec]:
    """Each field of a model, by name."""
    found = {}
    for name, info in model.model_fields.items():
        declared = info.annotation
        if get_origin(declared) in (Union, UnionType):
            declared = get_args(declared)[0]
        choices = get_args(declared) if get_origin(declared) is Literal else ()
        kinds: dict[object, Kind] = {int: "int", float: "number", bool: "flag"}
        found[name] = Spec(
            name=name,
            help=info.description or "",
            kind="choice" if choices else kinds.get(declared, "text"),
            default=None if info.is_required() else info.default,
            required=info.is_required(),
            choices=choices,
            low=next((each.ge for each in info.metadata if hasattr(each, "ge")), None),
            high=next((each.le for each in info.metadata if hasattr(each, "le")), None),
            traits=next((each for each in info.metadata if isinstance(each, Traits)), Traits()),
        )
    return found


@cache
def defaults_of(model: type[Fields]) -> dict[str, Any]:
    """The default of each field that has one."""
    return {name: spec.default for name, spec in specs(model).items() if spec.default is not None}


def spelled(
    values: Mapping[str, object],
    known: Mapping[str, object],
    what: str,
    prefix: str = "",
    said: Callable[[str], str] = str,
) -> dict[str, Any]:
    """`values` under their proper names, without those that are None."""
    if not isinstance(values, Mapping):
        raise InputError(prefix.rstrip(".") or None, f"expected names and values, not {quoted(values)}.")
    proper = {}
    for name, value in values.items():
        if name not in known:
            match = meant(str(name), known)
            if match is None:
                raise InputError(f"{prefix}{name}"[:60], f"not {what}.{suggestion(str(name), known, said)}")
            name = match
        if name in proper:
            raise InputError(prefix + name, "given twice, in two spellings. Keep one.")
        if value is not None:
            proper[name] = value
    return proper


def checked(model: type[M], values: dict[str, Any], prefix: str = "") -> M:
    """Validate properly named values, with an error in the user's terms."""
    known = specs(model)
    for name, value in values.items():
        kind = known[name].kind
        if kind == "choice":
            if value not in known[name].choices:
                text = ("on" if value else "off") if isinstance(value, bool) else str(value)
                values = {
                    **values,
                    name: choose(prefix + name, text, known[name].choices, "a choice here", naming().choice),
                }
        elif kind != "flag" and (value is True or value is False):
            raise InputError(prefix + name, f"needs {'text' if kind == 'text' else 'a number'}, not {value}.")
        elif kind != "text" and isinstance(value, str):
            values = {**values, name: plain_dashes(value).strip()}
    try:
        fields: M = model.__pydantic_validator__.validate_python(values)
    except ValidationError as fault:
        raise _explained(fault.errors()[0], known, prefix) from None
    return fields


def validate(model: type[M], values: Mapping[str, object], what: str = "a field here", prefix: str = "") -> M:
    """A model from values in any spelling. An unknown name is said not to be `what`."""
    return checked(model, spelled(values, specs(model), what, prefix), prefix)


def _explained(error: ErrorDetails, known: dict[str, Spec], prefix: str) -> InputError:
    if not error["loc"]:
        return InputError(None, error["msg"])
    spec = known[str(error["loc"][0])]
    name, given = prefix + spec.name, quoted(error["input"])
    match error["type"]:
        case "missing":
            example = f", such as {naming().value(spec.traits.example)}" if spec.traits.example else ""
            return InputError(name, f"is needed{example}." + naming().advice(f" {spec.help}", ""))
        case "greater_than_equal":
            return InputError(name, f"{given} is too low. The least is {spec.low}.")
        case "less_than_equal":
            return LimitError(name, f"{given} is too high. The most is {spec.high}.")
        case "string_too_long":
            return LimitError(name, f"is longer than {LONGEST_TEXT} characters.")
        case "value_error":
            fault = error["ctx"]["error"]
            return (LimitError if isinstance(fault, LimitError) else InputError)(name, str(fault))
    wanted = {"int": "a whole number", "number": "a number", "flag": "yes or no"}.get(spec.kind, "text")
    return InputError(name, f"{given} is not {wanted}.")


def refuse(fields: Fields, names: tuple[str, ...], why: str) -> None:
    """A field that cannot apply is an error, unless it is at its default."""
    given = fields.model_fields_set
    for name in names:
        if name in given and getattr(fields, name) != specs(type(fields))[name].default:
            raise InputError(name, f"{why}. Leave it out.")

"""Pages for gear, switches and the workshop."""

from gambeson.model.answers import Record, Worked
from gambeson.model.fields import specs
from gambeson.model.wording import listed, value_text, words
from gambeson.names import spoken_value
from gambeson.plugins.registry import find_game
from gambeson.questions.reference import GearList, RuleBook
from gambeson.views.attacks import step_rows
from gambeson.views.footnotes import footnotes, heading
from gambeson.views.page import Figure, Line, Part, Table, Title, percent

_SHOP = ("cost", "availability")
_WORDS = ("type", "name", "title", "summary", "note", "aliases")


def gear_page(found: GearList) -> list[Part]:
    if not found.items:
        return [Line("No gear matches.")]
    if len(found.items) == 1:
        return _item_page(found)
    page: list[Part] = []
    for kind in dict.fromkeys(item.type for item in found.items):
        items = [item for item in found.items if item.type == kind]
        shop = [key for key in _SHOP if any(key in item for item in items)]
        rows = [
            [
                item.get("title", item.name),
                item.origin,
                *(_figure(key, item.get(key)) for key in shop),
                item.summary or _figures(item),
            ]
            for item in items
        ]
        page.append(Table((kind, "origin", *shop, "what it does"), rows))
    return page


def _figures(item: Record) -> str:
    return listed({key: value for key, value in item.items() if key not in (*_WORDS, *_SHOP, "origin")})


def _item_page(found: GearList) -> list[Part]:
    (item,) = found.items
    known = specs(find_game(found.game).gear[item.type])
    rows = [
        [words(key), spoken_value(value), known[key.removesuffix("_")].help]
        for key, value in item.items()
        if key not in _WORDS
    ]
    notes = [Line(f"{key.capitalize()}: {item[key]}") for key in _WORDS[3:] if item.get(key)]
    return [Title(f"{item.get('title', item.name)} ({item.type})"), Table((), rows), *notes]


def rules_page(book: RuleBook) -> list[Part]:
    switches = []
    for each in book.switches:
        choices = f" Choices: {', '.join(each.choices)}." if each.choices else ""
        changed = f" The default is {spoken_value(each.default)}." if each.value != each.default else ""
        switches.append([each.name, spoken_value(each.value), each.origin, each.reason + choices + changed])
    page: list[Part] = [Title(f"{book.title}{f': {book.credit}' if book.credit else ''}")]
    if switches:
        page += [Title("Switches"), Table(("switch", "setting", "origin", "reason"), switches)]
    page += [Title("Measures"), Table(("measure", "what it counts"), list(book.measures.items()))]
    if book.rolls:
        page.append(Line(f"Named rolls: {', '.join(book.rolls)}."))
    if book.errata:
        errata = [[each.where, f"{each.says} {each.ruling}"] for each in book.errata]
        page += [Title("Errata"), Table(("where", "what it says, and what is done"), errata)]
    return page


def _figure(name: str, value: object) -> str:
    if value is None:
        return "unknown"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return ", ".join(map(value_text, value)) if isinstance(value, list | tuple) else value_text(value)
    if "chance" in name:
        return percent(value)
    return Figure(spoken_value(round(value, 2 if abs(value) >= 1 else 3)))


def worked_page(worked: Worked) -> list[Part]:
    page: list[Part] = [heading(worked)]
    if worked.steps:
        page.append(Table((), step_rows(worked.steps)))
    if worked.rows:
        names = list(dict.fromkeys(name for row in worked.rows for name in row))
        rows = [[_figure(name, row.get(name, "")) for name in names] for row in worked.rows]
        page.append(Table([words(name) for name in names], rows))
    page.append(
        Table((), [[words(name), str(_figure(name, value))] for name, value in worked.result.items()])
    )
    seed = [] if worked.seed is None else [Line(f"Seed: {worked.seed}", "quiet")]
    return [*page, *footnotes(worked, (step.switch for step in worked.steps)), *seed]

"""The Library page: its list, and the panels that show and change an entry."""

from contextlib import suppress
from typing import NamedTuple

from gambeson.errors import GambesonError
from gambeson.inputs.blocks import read_block
from gambeson.inputs.characters import block_names
from gambeson.inputs.entries import CHARACTER, choose_kind, kinds_of
from gambeson.inputs.gear_files import SUFFIXES
from gambeson.names import choose, meant
from gambeson.questions.library import Library
from gambeson.questions.library.entries import LibraryEntry
from gambeson.web.block_forms import block_form
from gambeson.web.form_words import words_for
from gambeson.web.forms import Form
from gambeson.web.frame import page
from gambeson.web.library.briefs import brief_of
from gambeson.web.library.entry_forms import gear_form
from gambeson.web.reading import query_values, values_of
from gambeson.web.replies import as_json
from gambeson.web.routes import Reply, Request, Routes
from gambeson.web.site import Site
from gambeson.web.table.cards import drawing
from gambeson.web.templating import filled
from gambeson.web.wording import gear_label, sentence

MOST_LISTED = 200  # of one kind
_KINDS = {"ammo": ("Round", "Ammunition"), "armour": ("Armour", "Armour")}

routes = Routes()


class Row(NamedTuple):
    entry: LibraryEntry
    label: str
    brief: str


def kind_names(kind: str) -> tuple[str, str]:
    """What one is called, and what several are."""
    return _KINDS.get(kind, (sentence(kind), sentence(kind) + "s"))


def _label(entry: LibraryEntry) -> str:
    return gear_label(entry.name, {**entry.values, "origin": entry.origin})


def _row(form: Form, entry: LibraryEntry) -> Row:
    return Row(entry, _label(entry), entry.fault or brief_of(form, entry.type, entry.values, entry.summary))


def _has_history(library: Library, entry: LibraryEntry) -> bool:
    return bool(library.history(entry.name, entry.type).entries)


def _kinds(library: Library) -> list[str]:
    """Whole combatants come first."""
    designs = [library.game.fields[name].traits.gear for name in library.game.file_fields]
    return sorted(kinds_of(library.game), key=lambda kind: (kind not in designs, kind != CHARACTER))


@routes.at("/library/{game}")
def library_page(site: Site, request: Request, game: str) -> Reply:
    base = site.rule_set(game).base
    kinds = {kind: kind_names(kind) for kind in _kinds(Library(base.id))}
    return page(site, "library", "library", base, kinds=kinds, asked=query_values(request))


@routes.at("/library/{game}/list", work="question")
def listing(site: Site, request: Request, game: str) -> Reply:
    form, asked = Form(site.rule_set(game), {}), query_values(request)
    library = Library(form.rule_set.base.id)
    found = library.entries(asked.get("kind"), asked.get("search"), stock=True)

    def by_kind(stock: bool) -> dict[str, tuple[int, list[Row]]]:
        mine = [each for each in found.entries if (each.source == "stock") == stock]
        kinds = {kind: [each for each in mine if each.type == kind] for kind in _kinds(library)}
        return {
            kind_names(kind)[1]: (len(entries), [_row(form, each) for each in entries[:MOST_LISTED]])
            for kind, entries in kinds.items()
            if entries
        }

    html = filled(
        "library/list.html",
        words=form.words,
        own=by_kind(False),
        stock=by_kind(True),
        set_aside=found.set_aside,
        removed=library.removed().entries[:MOST_LISTED],
        narrowed=bool(asked.get("kind") or asked.get("search")),
    )
    return as_json({"html": html})


@routes.at("/library/{game}/panel/{panel}", "GET POST", "question")
def panel(site: Site, request: Request, game: str, panel: str) -> Reply:
    rule_set, asked = site.rule_set(game), values_of(request)
    library = Library(rule_set.base.id)
    if choose("panel", panel, ("entry", "import"), "a panel") == "import":
        kinds = {kind: kind_names(kind)[1] for kind in _kinds(library)}
        return as_json({"html": filled("library/import.html", kinds=kinds, suffixes={*SUFFIXES, ".json"})})
    kind = choose_kind(library.game, str(asked.get("kind")))
    entry = library.show(str(asked["name"]), kind) if asked.get("name") else None
    held = entry.values if entry else {}
    fights = entry and meant(entry.name, block_names(rule_set))
    sheet = None
    with suppress(GambesonError):  # the entry's own fault is shown instead
        sheet = fights and drawing(rule_set, read_block(rule_set, fights, "target").block)
    html = filled(
        "library/entry.html",
        game=library.game,
        words=words_for(library.game, kind),
        kind=kind,
        called=kind_names(kind)[0].lower(),
        entry=entry,
        label=_label(entry) if entry else "",
        fights=fights,
        earlier=entry and entry.source != "stock" and _has_history(library, entry),
        drawing=sheet,
        block=block_form(rule_set, held, spare_weapon=not entry) if kind == CHARACTER else None,
        fields=None if kind == CHARACTER else gear_form(rule_set, kind, held),
    )
    return as_json({"html": html})

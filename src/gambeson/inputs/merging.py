"""Entries join a catalogue. The result is the same in whatever order they come."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gambeson.errors import InputError
from gambeson.inputs.entries import CHARACTER, FLAGS, Entry, Key, Values
from gambeson.model.fields import specs, spelled, validate
from gambeson.model.gear import Catalogue, Item, spellings
from gambeson.names import quoted, squash, with_article

_NOT_INHERITED = {"name", "title", "aliases", "origin", "note"}


class Merged(NamedTuple):
    catalogue: Catalogue
    entries: dict[Key, Entry]  # those that joined, with their fields spelt and typed properly
    names: dict[Key, str]  # what each is called in the catalogue: the stock item's name, if it replaces one
    faulty: list[Entry]


def merge(base: Catalogue, entries: Iterable[Entry]) -> Merged:
    """An entry that has a name of an item in `base` replaces it. A faulty one is left out and listed."""
    merged = Merged(base.copy(), {}, {}, [])
    sound = _distinct(base, entries, merged.faulty)
    names = _catalogue_names(base, sound)
    owners = _owners(sound, names, merged.faulty)
    for entry, parent in _parents_first(base, sound, owners, merged.faulty):
        try:
            if parent and parent not in merged.entries:
                raise InputError("extends", f"{quoted(entry.values['extends'])} has a fault of its own.")
            merged.entries[entry.key] = _join(merged.catalogue, base, entry, names[entry.key])
            merged.names[entry.key] = names[entry.key]
        except InputError as fault:
            merged.faulty.append(entry._replace(error=fault))
    if incomplete := list(_missing_gear(merged)):
        left = merged.entries.keys() - {entry.key for entry in incomplete}
        again = merge(base, (sound[key] for key in sound if key in left))
        return again._replace(faulty=[*merged.faulty, *incomplete, *again.faulty])
    return merged


def _distinct(base: Catalogue, entries: Iterable[Entry], faulty: list[Entry]) -> dict[Key, Entry]:
    """One entry for each name. Of two that differ, neither is taken for the right one."""
    alike: dict[Key, list[Entry]] = {}
    for entry in entries:
        try:
            if entry.fault:
                raise InputError(None, entry.fault)
            if not squash(entry.name):
                raise InputError("name", "is needed.")
            if entry.kind != CHARACTER:
                known = {**specs(base.models[entry.kind]), "extends": None}
                entry = entry._replace(
                    values=spelled(entry.values, known, f"a field of {with_article(entry.kind)}")
                )
            alike.setdefault(entry.key, []).append(entry)
        except InputError as fault:
            faulty.append(entry._replace(error=fault))
    for key, (first, *rest) in list(alike.items()):
        if other := next((each for each in rest if _as_text(each.values) != _as_text(first.values)), None):
            for entry in alike.pop(key):
                where = (other if entry is first else first).where
                faulty.append(entry.refused("name", f"{quoted(entry.name)} has other figures in {where}."))
    return {key: group[0] for key, group in alike.items()}


def _as_text(values: Values) -> dict[str, object]:
    """The form in which a sheet's `12.50` and `yes` equal TOML's 12.5 and true."""
    texts: dict[str, object] = {}
    for name, value in values.items():
        try:
            texts[name] = float(value)
        except (ValueError, TypeError, OverflowError):
            texts[name] = FLAGS.get(str(value).lower(), str(value).lower())
    return texts


def _catalogue_names(base: Catalogue, entries: dict[Key, Entry]) -> dict[Key, str]:
    replaced = {key: base.proper(*key) for key in entries}
    rivals = Counter((kind, name) for (kind, _), name in replaced.items())
    return {
        (kind, key): name
        if name and (rivals[kind, name] == 1 or squash(name) == key)
        else entries[kind, key].name
        for (kind, key), name in replaced.items()
    }


def _owners(entries: dict[Key, Entry], names: dict[Key, str], faulty: list[Entry]) -> dict[Key, Key]:
    """The entry that each spelling means. One whose alias is another's name or alias is left out."""
    owners = {(key[0], squash(name)): key for key, name in names.items()} | {key: key for key in entries}
    claims: dict[Key, set[Key]] = {}
    for key, entry in entries.items():
        for spelling in spellings(entry.name, entry.values)[1:]:
            claims.setdefault((entry.kind, squash(spelling)), set()).add(key)
    for spelling_key, keys in claims.items():
        if len(keys) == 1:
            owners.setdefault(spelling_key, *keys)
        for key in sorted(keys - {owners.get(spelling_key)}):
            if key in entries:
                cause = f"another {key[0]} of yours is also called {quoted(spelling_key[1])}."
                faulty.append(entries.pop(key).refused("aliases", cause))
    return owners


def _parents_first(
    base: Catalogue, entries: dict[Key, Entry], owners: dict[Key, Key], faulty: list[Entry]
) -> Iterator[tuple[Entry, Key | None]]:
    """Each entry and the entry that it extends, if any."""
    children: dict[Key | None, list[Entry]] = {}
    for key, entry in entries.items():
        parent = None
        if "extends" in entry.values:
            name = str(entry.values["extends"])
            parent = owners.get((entry.kind, squash(name)))
            parent = parent or owners.get((entry.kind, squash(base.proper(entry.kind, name) or name)))
        children.setdefault(None if parent == key else parent, []).append(entry)
    ready = [None, *(parent for parent in children if parent and parent not in entries)]
    for parent in ready:
        for entry in children.pop(parent, ()):
            yield entry, parent
            ready.append(entry.key)
    for group in children.values():
        faulty += [entry.refused("extends", "leads round in a circle.") for entry in group]


def _join(catalogue: Catalogue, base: Catalogue, entry: Entry, name: str) -> Entry:
    if entry.kind == CHARACTER:
        catalogue.characters[name] = entry.values
        return entry
    values = dict(entry.values)
    if "extends" in values:
        parent = catalogue.find(entry.kind, str(values.pop("extends")), "extends")
        guessed = {"origin": "assumed", "note": parent.note} if parent.origin == "assumed" else {}
        values = {**parent.model_dump(exclude_unset=True, exclude=_NOT_INHERITED), **guessed, **values}
    item: Item = validate(catalogue.models[entry.kind], {**values, "name": name})
    item.check()
    figures = item.model_dump(exclude_unset=True, exclude={"name"})
    typed = {field: figures.get(field, value) for field, value in entry.values.items()}
    figures["origin"] = "assumed" if item.origin == "assumed" else "user"
    if replaced := base.entries[entry.kind].get(name):
        others = spellings(entry.name, figures)[1:] + spellings(name, replaced)[1:]
        figures |= {"aliases": "; ".join(dict.fromkeys(map(str.strip, others)))} if others else {}
        if entry.name != name:
            figures.setdefault("title", entry.name)
    catalogue.put(entry.kind, name, figures)
    return entry._replace(values=typed)


def _missing_gear(merged: Merged) -> Iterator[Entry]:
    """The entries that name gear which is not there."""
    catalogue = merged.catalogue
    for key, entry in merged.entries.items():
        if entry.kind != CHARACTER and catalogue.models[entry.kind].needs is not Item.needs:
            try:
                for kind, name in catalogue.get(entry.kind, merged.names[key]).needs():
                    catalogue.find(kind, name, kind)
            except InputError as fault:
                yield entry._replace(error=fault)

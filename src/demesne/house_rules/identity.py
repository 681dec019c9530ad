"""Tells which part of a pack as it is now written is which part of the pack that a campaign has.

Whatever is renamed carries its first id under `was`. A pack and each of its rules go by that id for good.
A catalogue entry's id is shown as its name, so it changes, and `renaming` has everything else follow.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from demesne.engine.form import Form
from demesne.engine.state import free_id
from demesne.engine.system import System
from demesne.engine.tables import branch_at, every_entry
from demesne.errors import slug
from demesne.house_rules.model import RULE_SECTIONS, WAS, Pack
from demesne.house_rules.reading import name_in


def pack_id(form: Form, packs: Sequence[Pack]) -> str:
    name, was = slug(name_in(form)), _part(form, WAS).text("")
    ids = {spelling: pack.id for pack in packs for spelling in (slug(pack.name), pack.id)}
    meant = ids.get(slug(was)) or ids.get(name) or slug(was) or name
    if ids.get(name, meant) != meant:
        form.fail(f"Another pack has, or had, the name '{name_in(form)}'. Choose a different one.")
    return meant


def identified(system: System[Any], form: Form, own_id: str, held: Pack | None) -> Form:
    """A copy in which `was` stands on just those parts whose names no longer give their first id, and holds that."""
    form = _marked(form, name_in(form), own_id).among(Pack.__struct_fields__, "section called")
    parts, held = dict(form.parts()), held or Pack("")
    for section in RULE_SECTIONS:
        if rules := [rule.spread("title") for rule in form[section].entries()]:
            typed = [(_part(rule, "title").text(""), rule) for rule in rules]
            titles = {rule.id: rule.title for rule in getattr(held, section)}
            matched = _matched(typed, titles)
            if section == "edicts":
                matched = [_with_levels(edict, held) for edict in matched]
            parts[section] = replace(form[section], value=matched)
    for key, part in form["catalogue"].parts().items():
        if key.lower().startswith("edicts") and slug(key) not in map(slug, system.vocabulary.catalogues):
            known = ", ".join(path for path in system.vocabulary.catalogues if path.startswith("edicts"))
            usual = f" The usual ones are {known}." * bool(known)
            part.fail(f"A new kind of edict goes in the pack's 'edicts' section, with its 'levels'.{usual}")
    if catalogues := form["catalogue"].among(system.vocabulary.catalogues, "catalogue").parts():
        marked = {path: _entries(system, path, rows, held) for path, rows in catalogues.items()}
        parts["catalogue"] = replace(form["catalogue"], value=marked)
    return replace(form, value=parts)


def _with_levels(edict: Form, held: Pack) -> Form:
    name = slug(_part(edict, WAS).text("") or _part(edict, "title").text(""))
    titles = {level.id: level.title for each in held.edicts if each.id == name for level in each.levels}
    levels = [level.spread("title") for level in _part(edict, "levels").entries() if level]
    matched = _matched([(_part(level, "title").text(""), level) for level in levels], titles)
    parts = {
        key: replace(part, value=matched) if slug(key) == "levels" else part for key, part in edict.parts().items()
    }
    return replace(edict, value=parts) if levels else edict


def _entries(system: System[Any], path: str, rows: Form, held: Pack) -> Form:
    """Only the entries that the pack itself brings in can be renamed."""
    others = set(map(slug, every_entry(branch_at(system.tables, path))))
    own = {first: name for first, name in held.entries(path).items() if slug(name) not in others}
    typed = [(name, row) for name, row in rows.parts().items() if slug(name) not in others]
    for name, row in rows.parts().items():
        if (was := _part(row, WAS)) and slug(was.text()) in others:
            was.fail(f"'{was.text()}' is not this pack's own, so it cannot be renamed. Start a new entry 'like' it.")
        if slug(name) in others and _meant(was.text(""), own):
            row.fail(f"There is already an entry of {path} called '{name}'. Choose another name.")
    marked = dict(zip([name for name, _ in typed], _matched(typed, own), strict=True))
    return replace(rows, value=rows.parts() | marked)


def _matched(typed: Sequence[tuple[str, Form]], held: Mapping[str, str]) -> list[Form]:
    """`held` gives the present name of each first id. What says `was` is matched first, and then what kept its name."""
    wases = [_part(form, WAS).text("") for _, form in typed]
    by_name = {slug(name): first for first, name in held.items()}
    # A file may be added again after its old name has gone to something new. Its `was` is then spent.
    reused = {slug(name) for (name, _), was in zip(typed, wases, strict=True) if not was}
    spent = [slug(name) in by_name and slug(was) in reused for (name, _), was in zip(typed, wases, strict=True)]
    ids = ["" if is_spent else _meant(was, held) for was, is_spent in zip(wases, spent, strict=True)]
    taken = set[str]()
    for meant, was, (_, form) in zip(ids, wases, typed, strict=True):
        if meant and meant in taken:
            form.fail(f"Only one can be what was '{was}'. Take 'was' off the other.")
        taken.add(meant)
    for place, (name, _) in enumerate(typed):
        if not ids[place] and (namesake := by_name.get(slug(name), "")) not in taken:
            ids[place] = namesake
            taken.add(namesake)
    for place, (name, form) in enumerate(typed):
        if not ids[place]:
            ids[place] = free_id(wases[place] or name, taken)
            taken.add(ids[place])
            if wases[place] and ids[place] not in held and held.keys() - taken:
                form.warn(f"Nothing here was called '{wases[place]}', so {name} counts as new.")
    return [_marked(form, name, first) for (name, form), first in zip(typed, ids, strict=True)]


def _meant(was: str, held: Mapping[str, str]) -> str:
    if was in held:
        return was
    spellings = {first: first for first in held} | {slug(name): first for first, name in held.items()}
    return spellings.get(slug(was), "")


def _marked(form: Form, name: str, first: str) -> Form:
    parts = {key: part for key, part in form.parts().items() if slug(key) != WAS}
    if slug(name) not in ("", first):
        parts[WAS] = replace(form, value=first)
    return replace(form, value=parts) if form or parts else form


def _part(form: Form, name: str) -> Form:
    """Whatever its spelling, and empty if it was not typed."""
    return next((part for key, part in form.parts().items() if slug(key) == name), replace(form, value=None))

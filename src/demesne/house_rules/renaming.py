"""When a pack's catalogue entry or stat is renamed, whatever names it follows: the state, and the packs' own rules."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from demesne.engine.form import Form
from demesne.engine.state import World
from demesne.errors import Refusal, slug
from demesne.house_rules.amending import bound
from demesne.house_rules.model import WAS, Pack, Rule
from demesne.house_rules.shapes import shape_of, unwrapped

W = TypeVar("W", bound=World[Any])
Renames = Mapping[str, Mapping[str, str]]  # by catalogue: the new id of each old one

# Parts of the state, or of an entry, that never hold an entry's id.
NOT_IDS = {"name", "note", "source", "does", "owner", "audience", "ended", "labels", "house_uses", "house_stats", WAS}


def renames_between(old: Pack, new: Pack) -> Renames:
    found: dict[str, Mapping[str, str]] = {}
    for path in new.catalogue:
        before = old.entries(path)
        names = {before[first]: name for first, name in new.entries(path).items() if before.get(first, name) != name}
        found |= {path: names} if names else {}
    return found


def respellings(new: Pack, held: Pack | None) -> dict[str, str]:
    """How amounts and texts are now to spell its stats, edicts and levels, for each name that those have had."""
    old = held or Pack("")
    found = _respellings([*new.stats, *new.edicts], [*old.stats, *old.edicts])
    for edict in new.edicts:
        before = next((each for each in old.edicts if each.id == edict.id), edict)
        for was, now in _respellings(edict.levels, before.levels).items():
            found |= {f"{name} {was}": now for name in (edict.id, slug(edict.title), slug(before.title))}
    return found


def _respellings(new: Sequence[Rule], old: Sequence[Rule]) -> dict[str, str]:
    before, now = {rule.id: slug(rule.title) for rule in old}, {slug(rule.title) for rule in new}
    names = {was: slug(rule.title) for rule in new for was in (rule.id, before.get(rule.id, rule.id))}
    return {was: name for was, name in names.items() if was not in now}


def former_names(form: Form, held: Pack | None) -> Renames:
    """The ids that the entries of an `identified` form have had, unless another entry has them now."""
    found = {}
    for path, rows in form["catalogue"].parts().items():
        now = {row[WAS].text(slug(name)): slug(name) for name, row in rows.parts().items()}
        before = held.entries(path) if held else {}
        names = {old: name for first, name in now.items() for old in (first, before.get(first, first))}
        found[path] = {old: name for old, name in names.items() if old not in now.values()}
    return found


def renamed_form(form: Form, renames: Renames) -> Form:
    for path, names in renames.items():
        form = _respelled(form, (), path, names) if names else form
    return form


def _respelled(form: Form, trail: tuple[str, ...], path: str, names: Mapping[str, str]) -> Form:
    catalogue = ("catalogue", slug(path))

    def key(text: str) -> str:
        if trail == catalogue:
            return names.get(slug(text), text)
        return _renamed_path(text, {path: names}) if trail == ("rules",) else text

    match form.value:
        case dict(parts):
            inner = {key(name): _respelled(part, (*trail, slug(name)), path, names) for name, part in parts.items()}
            return replace(form, value=inner)
        case list(entries):
            return replace(form, value=[_respelled(entry, trail, path, names) for entry in entries])
        case str(text) if trail[-1] == "what" or (trail[:2] == catalogue and trail[-1] not in NOT_IDS):
            return replace(form, value=_renamed_words(text, names))
        case str(text) if trail == ("without", "entries"):
            return replace(form, value=_renamed_path(text, {path: names}))
        case str(text):
            counted = re.sub(r"(?i)\b(count ?\()([^()]*)", lambda call: call[1] + _renamed_words(call[2], names), text)
            return replace(form, value=counted)
    return form


def _renamed_words(text: str, names: Mapping[str, str]) -> str:
    return re.sub(r"[^\s,;:][^,;:]*", lambda word: names.get(slug(word[0]), word[0]), text)


def _renamed_path(text: str, renames: Renames) -> str:
    """Such as `buildings.aerie.cost`."""
    for path, names in renames.items():
        name, dot, rest = text.removeprefix(f"{path}.").partition(".")
        if text.startswith(f"{path}.") and name in names:
            return f"{path}.{names[name]}{dot}{rest}"
    return text


def renamed_paths(values: Mapping[str, Any], renames: Renames) -> dict[str, Any]:
    return {_renamed_path(path, renames): value for path, value in values.items()}


def renamed_world(world: W, renames: Renames, catalogues: Collection[str]) -> W:
    """A copy. No system says which of its fields hold ids, so any text that is just the old id is taken for it."""
    state = msgspec.to_builtins(world)
    shape: Any = shape_of(type(world))
    fields = {field.encode_name: field.type for field in shape.fields}
    for path, names in renames.items():
        renamer = _Renamer(names, path, [other.rpartition(".")[2] for other in catalogues if other != path])
        state["domains"] = {
            name: renamer.renamed(fields["domains"].value_type, domain) for name, domain in state["domains"].items()
        }
        for name in fields.keys() - World.__struct_encode_fields__:
            state[name] = renamer.renamed(fields[name], state[name])
    state |= {name: renamed_paths(state[name], renames) for name in ("tables", "displaced")}
    renamed: W = msgspec.convert(state, type(world))
    return bound(world.system, renamed)


class _Renamer:
    def __init__(self, names: Mapping[str, str], own: str, other_catalogues: Collection[str]) -> None:
        self.names, self.own = names, own
        # A field such as `patron` or `taxation` holds an id of the catalogue that it is named after.
        self.passed_over = NOT_IDS | {name.removesuffix(end) for name in other_catalogues for end in ("", "s", "es")}

    def renamed(self, annotated: inspect.Type, data: Any) -> Any:
        match unwrapped(annotated)[0], data:
            case inspect.StructType(fields=fields), dict():
                shapes = {field.encode_name: field.type for field in fields}
                return {key: self._part(key, shapes[key], part) for key, part in data.items()}
            case inspect.DictType(key_type=keys, value_type=values), dict():
                renamed = {self.renamed(keys, key): self._part(key, values, part) for key, part in data.items()}
                if len(renamed) < len(data):
                    taken = next(name for name in self.names.values() if any(name in key for key in data))
                    raise Refusal(f"The campaign already has something called '{taken}'. Choose another name.")
                return renamed
            case inspect.ListType(item_type=entries), list():
                return [self.renamed(entries, entry) for entry in data]
            case inspect.StrType(), str():
                return re.sub(r"[^:|]+", lambda part: self.names.get(part[0], part[0]), data)  # as in `idle:B2:farm`
        return data

    def _part(self, key: str, shape: inspect.Type, data: Any) -> Any:
        if key not in self.passed_over:
            return self.renamed(shape, data)
        # A kingdom's `armies` are named like a catalogue, and each holds `tactics` and more of the others.
        held = unwrapped(getattr(unwrapped(shape)[0], "value_type", shape))[0]
        if key not in NOT_IDS and isinstance(data, dict) and _has_field(held, self.own):
            return {name: self.renamed(held, part) for name, part in data.items()}
        return data


def _has_field(shape: inspect.Type, name: str) -> bool:
    fields = getattr(shape, "fields", ())
    return any(field.encode_name == name or _has_field(unwrapped(field.type)[0], name) for field in fields)

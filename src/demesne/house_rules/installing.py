"""Changes which packs a world has, and clears away whatever depended on those that go."""

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, TypeVar

import msgspec

from demesne.engine.form import Form
from demesne.engine.kit.calendar import calendar_of
from demesne.engine.rulings import rulings_of
from demesne.engine.run.silent import SilentTurn
from demesne.engine.state import Move, World
from demesne.engine.system import System
from demesne.engine.tables import branch_at, every_entry, tunables
from demesne.errors import Refusal, lookup, slug
from demesne.house_rules.amending import amended, bound
from demesne.house_rules.identity import identified, pack_id
from demesne.house_rules.model import CAME_UP, Pack, Without
from demesne.house_rules.names import Names
from demesne.house_rules.parts.edicts import bring_up_to_date
from demesne.house_rules.reading import declared, name_in, read_pack
from demesne.house_rules.renaming import (
    Renames,
    former_names,
    renamed_form,
    renamed_paths,
    renamed_world,
    renames_between,
    respellings,
)
from demesne.house_rules.review import review_against
from demesne.house_rules.shapes import form_of, written

W = TypeVar("W", bound=World[Any])

LEFTOVERS = Pack("Still standing", text="What the domain keeps from packs that are gone. No more of it can be had.")
MOST_PACKS = 50
SMOKE_TEST_TURNS = 3


def packs_of(world: World[Any]) -> list[Pack]:
    return [pack for name, pack in world.amendments.items() if name != LEFTOVERS.id]


def with_pack(world: W, form: Form) -> tuple[W, Pack]:
    """A pack that has, or says that it had, the name of one that the world has takes that one's place."""
    packs = packs_of(world)
    name = pack_id(form, packs)
    place = next((place for place, pack in enumerate(packs) if pack.id == name), len(packs))
    if LEFTOVERS.id in (name, slug(name_in(form))) or place == MOST_PACKS:
        form.fail(f"A campaign can have {MOST_PACKS} packs, and none called '{LEFTOVERS.name}'.")
    earlier, held = amended(world.system, packs[:place]), world.amendments.get(name)
    form = identified(earlier, form, name, held)
    spellings = respellings(declared(earlier, form), held)
    calendar = calendar_of(world) if world.domains else None  # a sheet that is yet to be read may bring its own
    pack = read_pack(earlier, renamed_form(form, former_names(form, held)), calendar, spellings)
    review_against(Names(earlier, [pack]), world, pack, form)
    packs[place : place + 1] = [pack]
    with form.blamed():
        return _with_packs(world, packs, place + 1, renames_between(held, pack) if held else {}, spellings), pack


def without_pack(world: W, typed: str) -> tuple[W, Pack]:
    packs = packs_of(world)
    gone = world.amendments[lookup(typed, {pack.id: pack.name for pack in packs}, "pack")]
    return _with_packs(world, [pack for pack in packs if pack is not gone], packs.index(gone), {}, {}), gone


def pack_fault(system: System[Any], packs: Sequence[Pack]) -> str | None:
    """Why one of the packs does not fit the rules as those before it leave them."""
    try:
        _read_again(system, packs, 0, {}, {})
    except Refusal as refusal:
        return str(refusal)
    return None


def _read_again(
    system: System[Any], packs: Sequence[Pack], first: int, renames: Renames, spellings: Mapping[str, str]
) -> list[Pack]:
    read = list(packs[:first])
    for pack in packs[first:]:
        form = renamed_form(form_of(written(pack), pack.name), renames)
        read.append(read_pack(amended(system, read), form, None, spellings))
    return read


def smoke_test(world: World[Any]) -> None:
    """Play a little on a copy, since a catalogue can hold what no rule was written for."""
    try:
        SilentTurn(world.system, world.clone(), Random(0)).play(SMOKE_TEST_TURNS)
    except (LookupError, ValueError, ArithmeticError, StopIteration, RuntimeError) as error:
        raise Refusal(f"The rules cannot be played with this pack ({type(error).__name__}: {error}).") from None


def rule_exists(world: World[Any], move: Move) -> bool:
    """Whether the rule of a move that waits is still there."""
    system: System[Any] = world.system
    rules = {"action": system.actions_by_id, "event": system.events.by_id, "ongoing": world.domains[move.domain].events}
    return move.kind == "plot" or move.rule in rules.get(move.kind, system.order)


def _with_packs(world: W, packs: list[Pack], first_affected: int, renames: Renames, spellings: Mapping[str, str]) -> W:
    try:
        packs = _read_again(world.system, packs, first_affected, renames, spellings)
    except Refusal as refusal:
        raise Refusal(f"A later pack builds on that one, and must be changed or removed first. {refusal}") from None
    old, before = world.system, renamed_paths(_rules_set(world), renames)
    world = renamed_world(world, renames, old.vocabulary.catalogues)
    try:
        leftovers = _leftovers(old, amended(old, packs), world, renames)
        world.amendments = {pack.id: pack for pack in [*leftovers, *packs]}
        new = bound(old, world).system
        _set_rules(world, before, _rules_set(world))
        numbers = tunables(new.tables)
        world.tables = {path: value for path, value in world.tables.items() if path in numbers}
        new.tables_with(world.tables)
    except msgspec.ValidationError as error:
        raise Refusal(f"The tables cannot take that: {error}.") from None
    _clear_away(old, new, world)
    world = world.clone()  # with no caches from the old rules
    names = Names(new)
    for domain in world.domains.values():
        bring_up_to_date(names, domain)
    return world


def _rules_set(world: World[Any]) -> dict[str, str]:
    return {rule: value for pack in world.amendments.values() for rule, value in pack.rules.items()}


def _set_rules(world: World[Any], before: dict[str, str], after: dict[str, str]) -> None:
    """A rule goes back to what it was when the last pack that sets it goes, unless the GM has changed it since."""
    rulings = {ruling.id: getattr(world.rulings, ruling.id) for ruling in rulings_of(world.rulings)}
    rules = rulings | {path: str(value) for path, value in world.tables.items()}
    for rule in before | after:
        if rule not in after:
            was = world.before_amendments.pop(rule, "")
            rules[rule] = was if rules.get(rule) == before[rule] else rules.get(rule, "")
        elif after[rule] != before.get(rule):
            world.before_amendments.setdefault(rule, rules.get(rule, ""))
            rules[rule] = after[rule]
    world.rulings = msgspec.structs.replace(world.rulings, **{rule: rules[rule] for rule in rulings})
    world.tables = {path: int(value) for path, value in rules.items() if value and path not in rulings}


def _leftovers(old: System[Any], new: System[Any], world: World[Any], renames: Renames) -> list[Pack]:
    """The entries that would go, but which the state names: a building that is built, a role that is held."""
    state = msgspec.to_builtins(world)
    text = msgspec.json.encode({part: state[part] for part in state.keys() - {"packs", "tables", "displaced"}}).decode()
    kept: dict[str, dict[str, Any]] = {}
    for path in old.vocabulary.catalogues:
        staying = {*every_entry(branch_at(new.tables, path)), *renames.get(path, ())}
        rows = {
            name: msgspec.to_builtins(row)
            for name, row in every_entry(branch_at(old.tables, path)).items()
            if name not in staying and re.search(rf"\b{re.escape(name)}\b", text)
        }
        kept |= {path: rows} if rows else {}
    withdrawn = Without(entries=[f"{path}.{name}" for path, rows in kept.items() for name in rows])
    return [msgspec.structs.replace(LEFTOVERS, catalogue=kept, without=withdrawn)] if kept else []


def _clear_away(old: System[Any], new: System[Any], world: World[Any]) -> None:
    for domain in world.domains.values():
        courses = {
            name: getattr(new.events.by_id.get(each.event), "course", None) for name, each in domain.events.items()
        }
        domain.events = {name: each for name, each in domain.events.items() if courses[name]}
        domain.effects = {name: e for name, e in domain.effects.items() if not e.event or e.event in domain.events}
        unseen = {CAME_UP + name for name in old.events.secret_from(domain) if name not in new.events.by_id}
        domain.rule_uses = {rule: use for rule, use in domain.rule_uses.items() if rule not in unseen}
        gone = old.targets.keys() - new.targets.keys()
        domain.effects = {name: effect for name, effect in domain.effects.items() if effect.target not in gone}
    world.agenda = [move for move in world.agenda if rule_exists(world, move)]
    if world.step not in new.order:
        # The turn stands as if the step before had just been finished.
        earlier = [step.id for step in old.steps[: old.order[world.step]] if step.id in new.order]
        world.step, world.waiting = earlier[-1] if earlier else "", []

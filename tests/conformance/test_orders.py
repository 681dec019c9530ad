"""In every system: what is offered can be ordered, and a form that is saved as it opened changes nothing."""

from contextlib import suppress
from random import Random
from unittest.mock import patch

import msgspec
import pytest

import demesne
from demesne import Play, Refusal
from demesne.campaign.commands import Draft, Strike
from demesne.engine.run import play
from demesne.engine.run.registry import load_system
from demesne.engine.run.secrets import redacted
from demesne.engine.run.silent import SilentTurn
from tests.conformance.players import random_action
from tests.conformance.test_conformance import world_of

SYSTEMS = demesne.rule_systems()
FIRST_TWO = [(name, example) for name in SYSTEMS for example in [*load_system(name).examples][:2]]
# The records whose name is typed, and not chosen.
TYPED_KEYS = {
    ("settlement", "chart"): lambda settlement: {"hex": "G9"},
    ("kingdom", "chart"): lambda domain: {"hex": next(iter(domain.territory))},
    ("charter", "chart"): lambda domain: {"hex": next(iter(domain.territory))},
    ("charter", "record_character"): lambda domain: {"name": "Ana"},
    ("enterprise", "chart"): lambda domain: {"name": domain.headquarters.name},
    ("enterprise", "record_owner"): lambda domain: {"name": domain.holder.name},
    ("enterprise", "add_rival"): lambda domain: {"name": "Acme"},
}
FIRST_RECORDED = {
    "kingdom": [("record_army", {"name": "Guard", "size": "small", "acr": 4, "deployed": True})],
    "charter": [("record_character", {"name": "Ana", "wisdom": 3, "warpweaver": True})],
    "enterprise": [("add_rival", {"name": "Acme", "level": 3, "field": "tin"})],
}


def well_along(start, system):
    return start(system, example="midgame" if "midgame" in load_system(system).examples else "")


@pytest.mark.parametrize("system", SYSTEMS)
def test_options_are_offers_or_a_refusal_whatever_came_before(start, system):
    view, listed = well_along(start, system).view(), 0
    for kind in load_system(system).actions:
        earlier, last = {}, {}
        for field in view.fields(kind.id()):
            if not field.options:
                continue
            trials = [{name: value for name, value in earlier.items() if name != gap} for gap in earlier]
            trials += [earlier | {name: wrong} for name in earlier for wrong in ("no such thing", None)]
            for chosen in trials:
                with suppress(Refusal):
                    view.options(kind.id(), field.name, chosen)
            offers = []
            with suppress(Refusal):
                offers = view.options(kind.id(), field.name, earlier)
            listed += bool(offers)
            if offers:
                earlier[field.name] = last[field.name] = offers[-1].id
        # Going back to the first field, with the later ones still filled in.
        if last:
            assert view.options(kind.id(), next(iter(last)), last)
    assert listed or not any(field.options for kind in load_system(system).actions for field in kind.fields().values())


def test_options_name_the_choice_that_they_hang_on(start):
    view = start("kingdom", example="midgame").view()
    with pytest.raises(Refusal, match=r"Choose 'building'.*first"):
        view.options("build", "lot", {"settlement": "Hartsford"})
    assert "c3" in [offer.id for offer in view.options("build", "lot", {"settlement": "Hartsford", "building": "Inn"})]
    with pytest.raises(Refusal, match=r"Choose 'trouble'.*first"):
        start("colony").view().options("deal_with", "how")


@pytest.mark.parametrize(("system", "example"), FIRST_TWO)
def test_whatever_is_offered_can_be_drafted(start, system, example):
    """Between turns, and at the first window."""
    campaign, rng, drafted = start(system, example=example), Random(1), 0
    for _ in range(2):
        view = campaign.view()
        for offer in view.actions(gm_tools=False):
            with patch.object(view, "actions", return_value=[offer]):
                act = random_action(view, rng)
            if act:
                campaign.apply(Draft(act.action, act.fields))
                campaign.apply(Strike(campaign.view().drafted[0].id))
                drafted += 1
        campaign.apply(Play())
    assert drafted


def forms_of_records(view, system, domain):
    """Each form that opens with today's values: its action, the fields that name the record, and those values."""
    for kind in system.actions:
        key = TYPED_KEYS.get((system.id, kind.id()), lambda domain: {})(domain)
        for _ in kind.fields():
            last = view.form(kind.id(), key)[-1]
            if last.wanting and last.offers:
                key[last.field.name] = last.offers[0].id
        form = view.form(kind.id(), key)
        if today := {each.field.name: each.field.today for each in form if each.field.today is not None}:
            yield kind, {each.field.name: each.value for each in form if each.value is not None}, today


RECORDS = {
    "kingdom": {
        "chart",
        "set_grid",
        "record_leader",
        "edicts",
        "orders",
        "refit_army",
        "edit_army",
        "record_commander",
    },
    "charter": {"chart", "set_grid", "record_character", "orders"},
    "colony": {"assign", "company", "resupply", "orders", "plan_trip", "outfit", "reschedule", "set_grid"},
    "settlement": {"chart", "set_grid", "orders"},
    "enterprise": {"chart", "record_owner", "add_rival", "orders"},
}


@pytest.mark.parametrize("name", RECORDS)
def test_a_form_saved_as_it_opened_changes_nothing(start, name):
    campaign = well_along(start, name)
    if name == "colony":
        campaign.apply(Play())
        campaign.apply(demesne.Act("build", {"building": "farm", "crew": 3}))
    for action, fields in FIRST_RECORDED.get(name, []):
        campaign.apply(demesne.Act(action, fields))
    view, (system, world), found = campaign.view(), world_of(campaign), set()
    for kind, key, today in forms_of_records(view, system, world.domains[view.id]):
        found.add(kind.id())
        for fields in (key, key | today):
            after = world.clone()
            action = kind.read(after.domains[view.id], fields)
            play.carry_out(action.as_move(view.id), SilentTurn(system, after, Random(0)))
            if kind.id() == "refit_army":  # which takes up one of the turn's edicts even so
                after.domains[view.id].used = world.domains[view.id].used
            assert msgspec.to_builtins(after) == msgspec.to_builtins(world), (kind.id(), fields)
    assert found == RECORDS[name]


@pytest.mark.parametrize(("name", "example"), [("colony", "rivals"), ("settlement", "rivals")])
def test_a_rivals_sheet_does_not_rest_on_the_orders_that_stand_in_for_its_own(start, name, example):
    system, world = world_of(start(name, example=example))
    own, rival, *_ = world.domains.values()
    known = redacted(world, own.owner)
    other = known.clone()
    orders = other.domains[rival.id].orders
    for field in msgspec.structs.fields(orders):
        if field.type is not str and isinstance(getattr(orders, field.name), int):
            setattr(orders, field.name, 0)
    first, second = (
        [system.sheet(each), system.outlook(each)] for each in (w.domains[rival.id] for w in (known, other))
    )
    assert first == second
    assert "known to you" in str(first)
    assert "known to you" not in str(system.sheet(known.domains[own.id]))

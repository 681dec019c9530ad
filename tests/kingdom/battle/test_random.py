"""Battles between armies of any make, under any orders, always end in a sound kingdom."""

from functools import partial
from random import Random

import pytest

from demesne.engine.run import play
from demesne.engine.run.secrets import redacted
from demesne.engine.run.silent import SilentTurn
from demesne.systems.kingdom import SYSTEM
from demesne.systems.kingdom.rules.battle import odds, page
from demesne.systems.kingdom.tables import TABLES
from tests.kingdom.battle.field import Field, foot

DETAILS = {"": "", "number": ":3", "word": ":fear"}
MOVES = ["battle_orders", "enemy_orders"] * 3 + ["fight_round"] * 3 + ["battle_conditions", "heroes_deeds"]


class Worded(SilentTurn):
    heard = True


def any_army(rng):
    abilities = [name + DETAILS[TABLES.abilities[name].takes] for name in rng.sample([*TABLES.abilities], 10)]
    boons, resources = rng.sample([*TABLES.boons], 3), rng.sample([*TABLES.resources], 2)
    tactics = rng.sample([*TABLES.tactics][2:], 3)
    return foot(*abilities, boons=boons, resources=resources, tactics=tactics, acr=rng.choice(["1/3", 1, 4, 7]))


def any_order(rng, kingdom):
    kind, chosen = SYSTEM.actions_by_id[rng.choice(MOVES)], {}
    for name, field in kind.fields().items():
        if field.options and (options := [*field.options(kingdom, chosen)]) and (field.required or rng.random() < 0.5):
            chosen[name] = rng.choice(options)
    return kind(**chosen, **{"damage": rng.randint(-5, 9)} if kind.id() == "heroes_deeds" else {})


def fight(seed, turn_kind):
    rng = Random(seed)
    ours, theirs = ({f"{side}{n}": any_army(rng) for n in range(rng.randint(1, 3))} for side in "AB")
    field = Field(ours, theirs)
    turn = turn_kind(SYSTEM, field.world, rng)
    for order in [*(None for _ in range(25)), SYSTEM.actions_by_id["fight_out"]()]:
        if field.battle.over:
            break
        order = order or any_order(rng, field.kingdom)
        if not order.refusal(field.kingdom):
            play.carry_out(order.as_move("kingdom"), turn)
        if rng.random() < 0.05:
            assert page.blocks(redacted(field.world, "players").domains["kingdom"])
    return field


@pytest.mark.parametrize("seed", range(3))
def test_any_battle_ends_soundly_and_the_same_whether_told_or_not(seed, monkeypatch):
    monkeypatch.setattr(odds, "odds", partial(odds.odds, most=2))
    monkeypatch.setattr(odds, "best_plan", lambda *_: None)
    field = fight(seed, Worded)
    assert field.battle.over
    assert not list(SYSTEM.faults(field.world.clone().domains["kingdom"]))
    assert all(army.hp > 0 for army in (field.kingdom.armies | field.kingdom.enemies).values())
    assert fight(seed, SilentTurn).world == field.world

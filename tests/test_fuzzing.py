"""Whatever is done to a good input, it is understood or refused. FUZZ=100 tries that many times more."""

import os
import re
from contextlib import suppress
from importlib.resources import files
from random import Random

import pytest

import demesne
from demesne import Refusal
from demesne.campaign.founding import found
from demesne.engine.run.registry import load_system
from demesne.engine.run.silent import SilentTurn
from demesne.exchange.packs import example_packs, parse_pack
from demesne.exchange.sources import Source
from demesne.exchange.yaml_form import parse_form
from tests.conftest import SHEETS

TRIES = 25 * int(os.environ.get("FUZZ", "1"))
ODD = [
    "",
    "0",
    "-1",
    "99999",
    "1e9",
    "9" * 40,
    "null",
    "yes",
    "[]",
    "{}",
    "[1]",
    "{a: b}",
    "é",
    "\t",
    ":",
    "-",
    "٣",
    "²",
]


def mutants(text):
    """With a word or a line dropped, doubled, or swapped for another of the text's own or for something odd."""
    rng = Random(text)
    for _ in range(TRIES):
        parts = re.split(r"(\n)" if rng.random() < 0.2 else r"([^\w]+)", text)
        for _ in range(rng.randint(1, 2)):
            place = rng.randrange(len(parts))
            parts[place] = rng.choice([rng.choice(ODD), rng.choice(ODD), rng.choice(parts), parts[place] * 2])
        yield "".join(parts)


def survives(text, read):
    read(text)
    for mutant in mutants(text):
        try:
            with suppress(Refusal):
                read(mutant)
        except Exception as error:
            error.add_note("\n".join(set(mutant.splitlines()) - set(text.splitlines())))
            raise


def uncommented(text):
    return re.sub(r"(?m)(^| +)#.*", "", text)


def plays(system, **start):
    world = found(system, 1, rules={}, skip_themes=(), **start)
    SilentTurn(world.system, world, Random(1)).play(2)
    world.clone()


@pytest.mark.parametrize("path", sorted(SHEETS.glob("*/*.yaml")), ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_sheet_for_moving_in(path):
    system = load_system(path.parent.name)
    survives(uncommented(path.read_text(encoding="utf-8")), lambda text: plays(system, sheet=parse_form(text, "sheet")))


@pytest.mark.parametrize(("system", "name"), [(s, name) for s in demesne.rule_systems() for name in example_packs(s)])
def test_a_pack(system, name):
    text = uncommented(example_packs(system)[name])
    survives(text, lambda text: plays(load_system(system), packs=[parse_pack(text, "pack")]))


@pytest.mark.parametrize(
    "text",
    [
        (files("demesne.systems.enterprise") / "data" / "lantern-drift.sec").read_text(encoding="utf-8"),
        "Hex\tName\tUWP\tRemarks\tPBG\n0101\tHome\tA788899-C\tRi Ag\t703\n0102\tAway\tX000000-0\tBa\t000\n",
        "Hex  Name   UWP       Remarks PBG\n---- ------ --------- ------- ---\n0101 Home   A788899-C Ri      703\n",
    ],
    ids=["legacy", "tabs", "columns"],
)
def test_a_sector(text):
    survives(text, lambda text: demesne.read_file("sector", Source.pasted(text)))


def test_goals_plans_and_sweeps(start):
    campaign = start("enterprise")

    def forecaster(*goals):
        return demesne.Forecaster(campaign, turns=2, runs=2, seed=1, goals=goals)

    survives("ever level >= 6 and not collapse or purse < 1,000", lambda text: forecaster(text).forecast())
    survives("low takings", lambda text: forecaster().compare("steward", "level=2", aim=text))
    survives("Bold: orders.reserve=10; level=1; done", forecaster().compare)
    survives("orders.reserve=0..10:5,20", lambda text: forecaster().sweep(dict([text.partition("=")[::2]])))


@pytest.mark.parametrize(
    "text", ["leaders.ruler.abilities.cha=3", "tables.buildings.inn.cost=4", "hexes.H7.features=river"]
)
def test_a_path_to_set(start, text):
    campaign = start()

    def read(text):
        try:
            campaign.apply(demesne.SetValues(dict([text.partition("=")[::2]])))
        except demesne.RuleFailure as failure:
            raise AssertionError(failure.report) from None

    survives(text, read)

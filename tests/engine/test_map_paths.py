"""The course of rivers that were saved only as a feature of each hex."""

import itertools
from random import Random

import pytest

from demesne.engine.kit.hexes import Layout
from demesne.figures.map_paths import river_links

LAYOUT = Layout()


def links(*rivers):
    joined = river_links(LAYOUT, sorted({LAYOUT.place(name) for river in rivers for name in river}))
    return {frozenset(LAYOUT.name(*end) for end in (place, other)) for place in joined for other in joined[place]}


@pytest.mark.parametrize(
    "courses",
    [
        ["A3 B3 C3 D3 E3 F3", "A4 B4 C4 D4 E4 F4"],
        ["C1 C8", "D1 D8"],
        ["A1 G4", "A2 G5"],
        ["A1 A4 E6 E9"],
    ],
)
def test_rivers_side_by_side_stay_two_and_bends_stay_joined(courses):
    rivers = [LAYOUT.route(course.split()) for course in courses]
    assert links(*rivers) == {frozenset(pair) for river in rivers for pair in itertools.pairwise(river)}


def test_a_tributary_joins_its_river_once():
    river, tributary = LAYOUT.route(["A5", "G8"]), LAYOUT.route(["D2", "D5"])
    assert len(links(river, tributary)) == len(river) + len(tributary) - 1


@pytest.mark.parametrize("seed", range(20))
def test_no_river_loops(seed):
    left = links(Random(seed).sample(LAYOUT.read_many("A1:G7"), 30))
    while ends := {link for link in left if any(sum(end in other for other in left) == 1 for end in link)}:
        left -= ends
    assert not left

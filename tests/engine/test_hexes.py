import itertools
import math

import pytest

from demesne import Refusal
from demesne.engine.kit.hexes import Layout
from demesne.figures.hex_shapes import centre

GRIDS = [Layout(tops, shifted) for tops in ("flat", "pointed") for shifted in ("even", "odd")]
NEARBY = list(itertools.product(range(-3, 5), repeat=2))


@pytest.mark.parametrize(
    ("layout", "names"),
    [
        (Layout(), {(1, 1): "A1", (26, 3): "Z3", (27, 12): "AA12", (53, 7): "BA7", (0, 0): "-A0", (-1, -2): "-B-2"}),
        (Layout(numbering="A02"), {(1, 2): "A02", (3, 100): "C100", (3, -1): "C-01"}),
        (Layout(numbering="0307"), {(3, 7): "0307", (0, 0): "0000", (-1, 2): "-0102", (1, 104): "01.104"}),
        (Layout(numbering="10.19", first="row"), {(19, 10): "10.19", (10, 1): "1.10", (-1, 0): "0.-1"}),
        (Layout(numbering="03.07"), {(3, 7): "03.07"}),
    ],
)
def test_hexes_are_named_as_the_gm_numbers_them(layout, names):
    assert {place: layout.name(*place) for place in names} == names
    assert all(layout.position(layout.name(*place)) == place for place in [*names, *NEARBY])


def test_a_name_is_read_however_it_is_typed():
    assert Layout(numbering="A02").read(" c 7") == "C07"
    assert Layout(numbering="0307").read_many("3.7, 0101 : 0202") == ["0307", "0101", "0102", "0201", "0202"]
    with pytest.raises(Refusal, match=r"'C7' does not name a hex. Write its row and column, as in 7\.3"):
        Layout(numbering="10.19", first="row").read("C7")
    with pytest.raises(Refusal, match="at most 10,000"):
        Layout().read_many("A1:ZZ999")


def test_even_columns_sit_lower():
    assert set(Layout().beside("D4")) == {"D3", "D5", "C4", "C5", "E4", "E5"}
    assert set(Layout().beside("A1")) == {"A0", "A2", "-A0", "-A1", "B0", "B1"}


def test_odd_rows_can_sit_further_right():
    assert set(Layout("pointed", "odd").beside("C3")) == {"B3", "D3", "C2", "D2", "C4", "D4"}


@pytest.mark.parametrize("layout", GRIDS)
def test_neighbours_are_the_hexes_that_touch_in_the_picture(layout):
    for place in [(0, 0), (1, 0), (0, 1), (-1, -1)]:
        touching = {other for other in NEARBY if 0 < math.dist(centre(layout, place), centre(layout, other)) < 75}
        assert set(layout.around(place)) == touching


@pytest.mark.parametrize("layout", GRIDS)
@pytest.mark.parametrize("start", ["A1", "B2"])
def test_distance_and_routes_take_the_fewest_steps(layout, start):
    steps, ring = {start: 0}, {start}
    for far in range(1, 5):
        ring = {name for here in ring for name in layout.beside(here)} - set(steps)
        steps |= dict.fromkeys(ring, far)
    for name, far in steps.items():
        assert layout.apart(start, name) == far
        assert [steps[each] for each in layout.route([start, name])] == list(range(far + 1))


def test_a_route_keeps_to_the_straight_line():
    assert Layout().route(["A3", "G3"])[::2] == ["A3", "C3", "E3", "G3"]

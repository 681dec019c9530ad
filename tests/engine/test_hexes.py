import itertools

from demesne.engine.kit.hexes import Layout, around, distance

hex_name, position = Layout().name, Layout().position


def test_names_run_like_a_spreadsheets():
    names = {(1, 1): "A1", (26, 3): "Z3", (27, 12): "AA12", (53, 7): "BA7"}
    assert {place: hex_name(*place) for place in names} == names
    assert all(position(name) == place for place, name in names.items())


def test_even_columns_sit_lower():
    assert {hex_name(*place) for place in around(4, 4)} == {"D3", "D5", "C4", "C5", "E4", "E5"}
    assert {hex_name(*place) for place in around(3, 4)} == {"C3", "C5", "B3", "B4", "D3", "D4"}


def test_distance_is_the_number_of_steps():
    for start in [(5, 5), (6, 5)]:
        steps, ring = {start: 0}, [start]
        for far in range(1, 5):
            ring = {place for here in ring for place in around(*here)} - set(steps)
            steps |= dict.fromkeys(ring, far)
        for place in itertools.product(range(1, 12), repeat=2):
            assert min(distance(start, place), 5) == steps.get(place, 5)

"""Names for the people and places that the steward and the events bring into being."""

import itertools
from collections.abc import Container, Iterable

from demesne.systems.kingdom.state import Kingdom

TOWNS = """Hartsford Oxbridge Greyfen Ravenholt Thistledown Wyvernrest Saltmere Elkhorn Larkspur Coldwater Mossgate
Amberlea Foxhollow Highbarrow Eelwater Cinderwick Owlsroost Stonecross Winterbourne Reedhaven"""
GIVEN_NAMES = "Aldric Brenna Corvin Dessa Edmar Fenna Garrick Hesper Ivo Jorun Kestrel Lothar Mirel"
SURNAMES = "Ashgrove Blackbriar Crane Dunmore Ferrow Hale Marsh Orlo Quill Stroud Vane"


def town_name(kingdom: Kingdom) -> str:
    names = (f"{'New ' * again}{name}" for again in itertools.count() for name in TOWNS.split())
    return _first_free(names, {town.name for town in kingdom.settlements.values()})


def person_name(kingdom: Kingdom) -> str:
    given, surnames = GIVEN_NAMES.split(), SURNAMES.split()
    start = kingdom.world.turn
    names = (f"{given[n % len(given)]} {surnames[n % len(surnames)]}" for n in itertools.count(start))
    return _first_free(names, {leader.name for leader in kingdom.leaders.values()})


def _first_free(names: Iterable[str], taken: Container[str]) -> str:
    return next(name for name in names if name not in taken)

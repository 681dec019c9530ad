"""Reads a domain's stats at the end of every turn of every future, which is often enough to do it with care."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from demesne.engine.stats import Stat


class Gauges:
    """A reading is `kept(domain)`, which fetches all the plain attributes at once, and then each of `worked_out`."""

    def __init__(self, stats: Sequence[Stat[Any]]) -> None:
        paths = {stat.id: stat.value.__reduce__()[1][0] for stat in stats if isinstance(stat.value, attrgetter)}
        if len(paths) < 2:  # a getter of one attribute gives no tuple
            paths = {}
        self.kept: Callable[[Any], Any] = attrgetter(*paths.values()) if paths else lambda domain: ()
        others = {stat.id: stat.value for stat in stats if stat.id not in paths}
        self.worked_out = [*others.values()]
        self.places = [[*paths, *others].index(stat.id) for stat in stats]  # of each stat in a reading

"""What is written on a map, over the hexes that a system keeps for its own rules."""

import itertools
from collections.abc import Collection, Container, Iterable, Iterator
from typing import Literal, Protocol

from msgspec import Struct, structs

from demesne.engine.kit.hexes import Layout
from demesne.engine.state import free_id

PathKind = Literal["river", "road", "border"]
MarkerKind = Literal["rumour", "party"]

_LAYOUTS: dict[Layout, Layout] = {}


class Place(Struct, frozen=True, omit_defaults=True):
    """The players learn its name and note when they explore the hex."""

    name: str = ""
    note: str = ""
    secret: str = ""


class Path(Struct, frozen=True):
    kind: PathKind
    hexes: list[str]  # each beside the next
    name: str = ""


class Marker(Struct, frozen=True):
    """The players see it, even over fog."""

    kind: MarkerKind
    hex: str
    text: str = ""


class Atlas(Struct, kw_only=True):
    layout: Layout = Layout()
    former: list[Layout] = []  # the numberings that the chronicle and drafted orders may still use
    places: dict[str, Place] = {}  # by hex
    realms: dict[str, str] = {}  # for each hex of foreign land, whose it is
    paths: dict[str, Path] = {}
    markers: dict[str, Marker] = {}

    def __post_init__(self) -> None:
        # Geometry is cached by layout, and a forecast's many copies find it quicker if theirs is the same object.
        self.layout = _LAYOUTS.setdefault(self.layout, self.layout)

    def place(self, hex: str) -> Place:
        return self.places.get(hex, Place())

    def land_of(self, realm: str) -> list[str]:
        return [hex for hex, owner in self.realms.items() if owner == realm]

    def on_paths(self, kind: str) -> set[str]:
        return {hex for path in self.paths.values() if path.kind == kind for hex in path.hexes}

    def add_path(self, path: Path) -> None:
        self.paths[free_id(f"{path.kind} {path.hexes[0]}", self.paths)] = path

    def cut_paths(self, hexes: Container[str], kind: str = "") -> None:
        """Take these hexes out of the paths of one kind, or of all. A path that loses its middle becomes two."""
        for id, path in list(self.paths.items()):
            if kind in ("", path.kind) and any(hex in hexes for hex in path.hexes):
                del self.paths[id]
                for cut, run in itertools.groupby(path.hexes, hexes.__contains__):
                    if not cut:
                        self.add_path(structs.replace(path, hexes=list(run)))

    def hexes(self) -> list[str]:
        """Every hex that has something written on it."""
        on_paths = (hex for path in self.paths.values() for hex in path.hexes)
        return list(dict.fromkeys([*self.places, *self.realms, *on_paths, *(m.hex for m in self.markers.values())]))

    def regrid(self, layout: Layout) -> None:
        """Every hex keeps its column and row, under the new layout's name for them."""
        old, self.layout = self.layout, layout
        former = dict.fromkeys([*self.former, old])
        self.former = [each for each in former if not layout.named(each.name(3, 7))]

        def renamed(hex: str) -> str:
            return layout.name(*old.place(hex))

        self.places = {renamed(hex): place for hex, place in self.places.items()}
        self.realms = {renamed(hex): realm for hex, realm in self.realms.items()}
        self.markers = {id: structs.replace(each, hex=renamed(each.hex)) for id, each in self.markers.items()}
        for id, path in self.paths.items():
            self.paths[id] = structs.replace(path, hexes=layout.route(list(map(renamed, path.hexes))))

    def as_known(self, explored: Collection[str]) -> "Atlas":
        """What the players see. It is sorted, since the order of writing could betray what is left out."""
        places = {hex: structs.replace(self.places[hex], secret="") for hex in sorted(self.places) if hex in explored}
        known = structs.replace(
            self,
            places={hex: place for hex, place in places.items() if place != Place()},
            realms={hex: self.realms[hex] for hex in sorted(self.realms) if hex in explored},
            paths={},
        )
        stretches = [stretch for path in self.paths.values() for stretch in _stretches(path, explored)]
        for stretch in sorted(stretches, key=structs.astuple):
            known.add_path(stretch)
        return known


class Mapped(Protocol):
    """A domain with a map. If several share one, `atlas` is a property that gives the world's."""

    @property
    def atlas(self) -> Atlas: ...


def _stretches(path: Path, explored: Container[str]) -> Iterator[Path]:
    """The explored parts of a path, each with the hexes that it is seen to run on into."""
    start = 0
    for is_known, run in itertools.groupby(path.hexes, explored.__contains__):
        end = start + len(list(run))
        if is_known:
            yield structs.replace(path, hexes=path.hexes[max(0, start - 1) : end + 1])
        start = end


def faults(atlas: Atlas, hexes: Iterable[str] = ()) -> Iterator[str]:
    """`hexes` are those of the system's own that should be on the map."""
    layout = atlas.layout
    for hex in itertools.chain(hexes, atlas.hexes()):
        if not layout.position(hex):
            yield f"'{hex}' does not name a hex on a map numbered like {layout.name(3, 7)}; `set_grid` renumbers it"
    for id, path in atlas.paths.items():
        if not path.hexes or any(other not in layout.beside(one) for one, other in itertools.pairwise(path.hexes)):
            yield f"the path '{id}' must run from hex to neighbouring hex"

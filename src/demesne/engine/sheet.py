"""What a sheet is made of. A front draws each kind of block once, for every system."""

from typing import Literal

from msgspec import Struct

from demesne.engine.kit.hexes import Layout
from demesne.engine.kit.maps.atlas import Path
from demesne.engine.stats import Part

Standing = Literal["held", "known", "unknown"]


class Stats(Struct, tag="stats"):
    title: str
    stats: list[str]


class Table(Struct, tag="table"):
    title: str
    columns: list[str]
    rows: list[list[str]]


class Figure(Struct):
    label: str
    value: str
    parts: list[Part] = []

    @property
    def workings(self) -> str:
        """Its parts on one line, for where they cannot be folded away."""
        return ", ".join(f"{part.label} {part.amount:+}" for part in self.parts)


class StatBlock(Struct, tag="stat_block"):
    """Something with numbers of its own, such as an army. Each number opens into its parts."""

    title: str
    figures: list[Figure]
    facts: list[list[str]]  # each a label and its text

    def as_table(self) -> Table:
        figures = [[f.label, f.value + f"  ({f.workings})" * bool(f.parts)] for f in self.figures]
        return Table(self.title, [], [*figures, *self.facts])


class Progress(Struct, tag="progress"):
    title: str
    done: int
    goal: int
    note: str = ""


class Span(Struct):
    label: str
    start: int
    end: int
    note: str = ""


class Timeline(Struct, tag="timeline"):
    title: str
    unit: str  # what `now` and the spans count, such as "week"
    now: int
    spans: list[Span]


class Warnings(Struct, tag="warnings"):
    title: str
    lines: list[str]


class MapHex(Struct):
    name: str
    column: int
    row: int
    terrain: str  # empty if unknown
    mark: str  # at most three characters, explained by the map's legend
    standing: Standing
    label: str = ""  # the name of the settlement that stands in it
    features: list[str] = []  # in plain words, such as "farm" or "river"
    place: str = ""  # the GM's name for it
    realm: str = ""  # the name of the foreign realm whose land it is
    note: str = ""
    secret: str = ""


class Token(Struct):
    """Something that stands on a hex, and shows even over fog."""

    hex: str
    kind: Literal["rumour", "party", "ours", "enemy"]
    label: str = ""
    marker: str = ""  # its id, if it is one of the GM's markers

    @property
    def described(self) -> str:
        kind = {"ours": "our army", "party": "the party"}.get(self.kind, self.kind)
        return f"{kind}: {self.label}" if self.label else kind


class Brush(Struct):
    """A way for the GM to paint hexes: an action, whose field `target` is left for the stroke."""

    title: str
    action: str
    fields: dict[str, str | int | bool]
    group: str = ""
    stroke: Literal["area", "path", "spot"] = "area"  # every hex touched; those hexes in order; or only the last
    asks: str = ""  # a field that the GM types beside the brush
    target: str = "hex"
    terrain: str = ""  # that it paints, if it does

    @property
    def id(self) -> str:
        return " ".join([self.action, *(f"{name}={value}" for name, value in self.fields.items()), self.asks]).strip()


class HexMap(Struct, tag="hex_map"):
    title: str
    hexes: list[MapHex]
    legend: str
    brushes: list[Brush] = []
    layout: Layout = Layout()
    paths: list[Path] = []
    tokens: list[Token] = []
    former: list[Layout] = []  # the numberings that it has had


class HexOrder(Struct):
    """An action that can be given from a hex, with some of its fields filled in."""

    action: str
    fields: dict[str, str]
    title: str
    detail: str = ""  # what it would bring, if that is more to the point than the action's help


class HexDetails(Struct):
    """What a system has to say of one hex. It is worked out only when someone looks."""

    facts: list[list[str]] = []  # each a label and its text
    orders: list[HexOrder] = []  # besides the actions whose first field is a hex


class LotGrid(Struct, tag="lot_grid"):
    title: str
    rows: list[list[str]]  # what stands on each lot
    note: str = ""
    place: str = ""  # the id of what it belongs to, so that a form can show it once that is chosen
    prefix: str = ""  # a field names a lot by this and its column and row, c3, or two corners, c3-d4


Block = Stats | Table | StatBlock | Progress | Timeline | Warnings | HexMap | LotGrid

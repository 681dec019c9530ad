"""The sheet's land, settlements and projects. There may be a map of all of it, some of it, or none."""

from collections import Counter
from collections.abc import Iterator

from demesne.engine.form import Form
from demesne.engine.kit.maps.grid import read_grid
from demesne.engine.typed import counted, listed, plural, titled
from demesne.systems.charter.derived import names, siting
from demesne.systems.charter.derived.holdings import Project
from demesne.systems.charter.rules import land, projects
from demesne.systems.charter.state import Charter, Hex
from demesne.systems.charter.tables import EMBASSY, NODE, ROAD, TERRAFORM, TERRAINS, TRADE_DEAL, UPGRADED_NODE

MOST_HEXES = 1000
STANDINGS = ("claimed", "unclaimed", "scouted", "unscouted", "threat")
Listed = tuple[str, str, Form]  # a kind of project, its hex if that was given, and where it was typed


def read(charter: Charter, sheet: Form) -> None:
    charter.atlas.layout = read_grid(sheet)
    in_hexes = [listing for name, words in sheet["hexes"].named_entries() for listing in _hex(charter, name, words)]
    charter.new_terrain = "asked" if charter.hexes else "rolled"
    on_map = len(charter.territory)
    size = sheet["size"].number(low=1, high=MOST_HEXES, unit="hex|hexes") if sheet["size"] else on_map or 1
    if size < on_map:
        sheet["size"].fail(f"Size is {size}, but the map has {on_map} claimed hexes. Mark the others unclaimed.")
    for _ in range(size - on_map):
        charter.territory[land.add_unmapped(charter, land.UNCHARTED)] = 0
    in_towns = list(_settlements(charter, sheet["settlements"], {hex for kind, hex, _ in in_hexes if kind != ROAD}))
    for entry in sheet["trade_deals"].entries():
        if names.is_among(entry.text(), siting.partners(charter)):
            entry.fail(f"'{entry.text()}' is given twice.")
        charter.add_project(Project(TRADE_DEAL, partner=entry.text()))
    elsewhere = [(kind, "", entry) for kind, entry in _kinds(charter, sheet["projects"])]
    # These two need another project, which may be listed after them.
    listings = sorted([*in_hexes, *in_towns, *elsewhere], key=lambda each: each[0] in (EMBASSY, "university"))
    for kind, hex, entry in listings:
        if kind != UPGRADED_NODE or hex:
            _place(charter, kind, hex, entry)
    _count(charter, NODE, sheet["nodes"])
    for kind, hex, entry in elsewhere:
        if kind == UPGRADED_NODE:
            _place(charter, kind, hex, entry)
    _count(charter, UPGRADED_NODE, sheet["upgraded_nodes"])


def _hex(charter: Charter, typed: str, words: Form) -> list[Listed]:
    with words.blamed():
        name = charter.atlas.layout.read(typed)
    if name in charter.hexes:
        words.fail(f"Hex {name} is given twice.")
    works = [
        kind for kind, row in charter.tables.projects.items() if row.place in ("hex", "land") and kind != TERRAFORM
    ]
    vocabulary = {word: plural(word) for word in (*TERRAINS, *STANDINGS, *works)}
    vocabulary |= {
        "plains": "plain",
        "aquatic": "water",
        "marsh": "swamp",
        NODE: "node",
        UPGRADED_NODE: "upgraded node",
    }
    said = Counter(word.choice(vocabulary, "terrain, standing or project") for word in words.entries())
    for kind in (word for word in (NODE, *works) if said[word] > 1):
        words.warn(f"{counted(said[kind], titled(kind))} in one hex breaks a rule, so one is kept.")
    if said["claimed"] and (denials := [word for word in ("unclaimed", "unscouted") if said[word]]):
        words.warn(f"The hex is claimed, so '{denials[0]}' is left out.")
    terrain = [word for word in said if word in TERRAINS]
    if len(terrain) > 1:
        words.fail(f"A hex has one terrain, not {listed(terrain)}.")
    charter.hexes[name] = Hex(terrain="".join(terrain), scouted="unscouted" not in said, threat="threat" in said)
    if "claimed" in said or not any(word in said for word in ("unclaimed", "unscouted", "threat")):
        charter.territory[name], charter.hexes[name].scouted = 0, True
    nodes = [NODE] if NODE in said or UPGRADED_NODE in said else []
    return [(kind, name, words) for kind in (*nodes, *(word for word in said if word in works))]


def _settlements(charter: Charter, form: Form, filled: set[str]) -> Iterator[Listed]:
    """Found them, and give back their projects."""
    if not (typed := form.named_entries()):
        typed = [(names.SETTLEMENTS[0], form.holding(None))]
        form.warn(f"No settlement is listed. Every charter has one, and this one is called {typed[0][0]}.")
    for name, entry in typed:
        main = "hex" if isinstance(entry.value, str) and charter.atlas.layout.named(entry.value) else "projects"
        entry = entry.holding({main: entry}) if isinstance(entry.value, str | list) else entry
        town = entry.among(("hex", "projects"), "detail of a settlement called")
        if names.is_among(name, [other.name for other in charter.settlements.values()]):
            entry.fail(f"'{name}' is given twice.")
        free = [hex for hex in charter.territory if hex not in filled and hex not in charter.holdings.towns]
        hex = _site(charter, name, town["hex"], free)
        if near := [other.name for other in charter.settlements.values() if land.too_close(charter, other.hex, hex)]:
            entry.warn(f"{name} is closer to {listed(near)} than the rules allow, and is kept.")
        projects.settle(charter, name, hex)
        yield from ((kind, hex, listing) for kind, listing in _kinds(charter, town["projects"]))


def _site(charter: Charter, name: str, form: Form, free: list[str]) -> str:
    if form:
        hex = form.choice(charter.territory, "claimed hex")
        return hex if hex in free else form.fail(f"{hex} has something else in it.")
    unmapped = [hex for hex in free if not charter.atlas.layout.position(hex)]
    if not (unmapped or len(free) == 1):
        form.fail(f"{name} needs a `hex`." if free else f"The charter's size leaves no hex for {name}.")
    return (unmapped or free)[0]


def _kinds(charter: Charter, form: Form) -> Iterator[tuple[str, Form]]:
    """Projects, as a list or each with a count."""
    known = {kind: plural(kind) for kind in charter.tables.projects if kind != TERRAFORM}
    for name, entry in form.named_entries():
        yield from [(entry.named(name, known, "project"), entry)] * entry.count(MOST_HEXES)


def _count(charter: Charter, kind: str, form: Form) -> None:
    """Make up a total with hexes that nobody named."""
    placed = charter.holdings.counts[kind]
    total = form.number(placed, low=0, high=MOST_HEXES)
    if total < placed:
        form.fail(f"The count is {total}, but the sheet shows {counted(placed, titled(kind))}.")
    for _ in range(total - placed):
        _place(charter, kind, "", form)


def _place(charter: Charter, kind: str, hex: str, form: Form) -> None:
    place = "hex" if kind == NODE else charter.tables.projects[kind].place
    if place == "charter":
        hex = ""
    elif not hex or (place != "settlement" and hex in charter.holdings.towns):
        hex = _somewhere(charter, kind, place, form)
    if reason := _no_room(charter, kind, hex):
        form.fail(f"No {titled(kind)} can be in {hex}. {reason}")
    partner = ""
    if kind == TRADE_DEAL:
        partner = names.unused(names.PARTNERS, siting.partners(charter))
        form.warn(f"The Trade Deal has no partner, so it is with {partner}. Name partners under `trade_deals`.")
    elif kind == EMBASSY:
        partner = next(iter(siting.partners_without_embassy(charter)), "")
        partner = partner or form.fail("Each Embassy needs a partner of its own under `trade_deals`.")
    if kind != NODE and (reason := siting.duplicate(charter, kind) or siting.unsuited(charter, kind, hex)):
        form.warn(f"The {titled(kind)} breaks a rule, and is kept. {reason}")
    charter.add_project(Project(kind, hex, partner))


def _no_room(charter: Charter, kind: str, hex: str) -> str | None:
    return siting.not_vacant(charter, hex) if kind == NODE else siting.no_room(charter, kind, hex)


def _somewhere(charter: Charter, kind: str, place: str, form: Form) -> str:
    """A place for a project whose place was not given: the first that suits it, off the map if possible."""
    towns = charter.holdings.towns
    hexes = list(towns) if place == "settlement" else [hex for hex in charter.territory if hex not in towns]
    hexes = [hex for hex in hexes if not _no_room(charter, kind, hex)]
    if not hexes:
        form.fail(
            f"The charter has no {'plain node' if kind == UPGRADED_NODE else 'hex'} left for another {titled(kind)}."
        )
    hex = min(
        hexes,
        key=lambda hex: (
            kind != NODE and bool(siting.unsuited(charter, kind, hex)),
            bool(charter.atlas.layout.position(hex)),
        ),
    )
    if len(hexes) > 1 and (charter.atlas.layout.position(hex) or place == "settlement"):
        form.warn(f"No place is given for the {titled(kind)}, so it went in {land.called(charter, hex)}.")
    return hex

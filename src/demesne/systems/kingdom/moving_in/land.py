"""The sheet's map, of which there may be all, some or none."""

from collections import Counter

from msgspec import structs

from demesne.engine.form import Form
from demesne.engine.kit.maps.grid import read_grid
from demesne.engine.typed import counted, listed, plural, titled
from demesne.systems.kingdom.derived import improvements
from demesne.systems.kingdom.derived.geography import UNMAPPED, hexes_with, linked, mapped, partly_unmapped
from demesne.systems.kingdom.derived.holdings import invalidate_totals
from demesne.systems.kingdom.rules.map_entry import hex_or_cavern
from demesne.systems.kingdom.rules.records import scatter
from demesne.systems.kingdom.state import FEATURES, Hex, Kingdom

MOST_HEXES = 5000
STANDINGS = ("claimed", "unclaimed", "explored", "unexplored")
OTHER_NAMES = dict.fromkeys(("farmland", "farmlands"), "farm") | dict.fromkeys(("grassland", "grasslands"), "plains")


def read(kingdom: Kingdom, sheet: Form, complete: bool) -> None:
    kingdom.atlas.layout = read_grid(sheet)
    for typed, words in sheet["hexes"].named_entries():
        with words.blamed():
            name = hex_or_cavern(kingdom, typed)
        if name in kingdom.hexes:
            words.fail(f"Hex {name} is given twice.")
        kingdom.hexes[name] = _hex(kingdom, words)
    invalidate_totals(kingdom)
    on_map = len(kingdom.territory)
    size = (
        sheet["size"].number(low=0, high=MOST_HEXES, unit="hex|hexes") if sheet["size"] or not kingdom.hexes else on_map
    )
    if size < on_map:
        sheet["size"].fail(f"Size is {size}, but the map has {on_map} claimed hexes. Mark the others unclaimed.")
    if not size and not kingdom.hexes:
        sheet["size"].fail("A kingdom of Size 0 needs some `hexes` to claim.")
    for number in range(1, size - on_map + 1):
        kingdom.hexes[f"{UNMAPPED}_{number}"] = Hex(explored=True, claimed=True)
    invalidate_totals(kingdom)
    kinds = {kind: plural(kind) for kind in (*kingdom.tables.improvements, "river")}
    counts = sheet["improvements"].among(kinds, "improvement", OTHER_NAMES).parts()
    complete = complete or sheet["improvements"].says("none")
    kingdom.uncounted = [kind for kind in kinds if kind not in counts and size and not complete]
    for kind, count in counts.items():
        _count(kingdom, kind, count)


def _hex(kingdom: Kingdom, words: Form) -> Hex:
    tables = kingdom.tables
    vocabulary = {word: plural(word) for word in (*tables.terrain, *FEATURES, *tables.improvements, *STANDINGS)}
    vocabulary |= {"plains": "plain", "hills": "hill", "mountains": "mountain", "marsh": "swamp"}
    said = Counter(
        word.choice(vocabulary, "terrain, feature or improvement", also=OTHER_NAMES) for word in words.entries()
    )
    for kind in (word for word in tables.improvements if said[word] > 1):
        words.warn(f"{counted(said[kind], titled(kind))} in one hex breaks a rule, so one is kept.")
    if said["claimed"] and (denials := [word for word in ("unclaimed", "unexplored") if said.pop(word, 0)]):
        words.warn(f"The hex is claimed, so '{denials[0]}' is left out.")
    terrain = [word for word in said if word in tables.terrain]
    if len(terrain) > 1:
        words.fail(f"A hex has one terrain, not {listed(terrain)}.")
    return Hex(
        terrain="".join(terrain),
        explored="unexplored" not in said,
        claimed="unexplored" not in said and "unclaimed" not in said,
        features=[word for word in said if word in FEATURES],
        improvements=[word for word in said if word in tables.improvements],
    )


def _count(kingdom: Kingdom, kind: str, count: Form) -> None:
    total, placed = count.number(low=0), len(hexes_with(kingdom, kind))
    if total < placed:
        count.fail(f"The count is {total}, but the map shows {counted(placed, titled(kind))}.")
    if scatter(kingdom, kind, total - placed) < total - placed:
        count.fail(f"The kingdom has too few hexes for {counted(total, titled(kind))}.")
    if guessed := sum(map(mapped, hexes_with(kingdom, kind))) - placed:
        count.warn(f"With nowhere off the map to be, {counted(guessed, titled(kind))} went on it where there was room.")


def warn_of_layout(kingdom: Kingdom, form: Form) -> None:
    for typed, words in form.named_entries():
        name = hex_or_cavern(kingdom, typed)
        hex = kingdom.hexes[name]
        for kind in hex.improvements if hex.terrain else ():
            without = structs.replace(hex, improvements=[other for other in hex.improvements if other != kind])
            # What surrounds a hex is unknown while some of the kingdom is off the map.
            place = UNMAPPED if partly_unmapped(kingdom) else name
            if reason := improvements.objection(kingdom, place, without, kind):
                words.warn(f"The {titled(kind)} in {name} breaks a rule, and is kept. {reason}")
    if kingdom.capital and not partly_unmapped(kingdom):
        heartland = linked(kingdom, kingdom.settlements[kingdom.capital].hex, lambda hex: True)
        if adrift := [name for name in kingdom.territory if name not in heartland]:
            form.warn(f"Not joined to the capital: {listed(adrift)}.")

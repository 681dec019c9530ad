"""The sheet's settlements. Their buildings may be counted, placed on lots, or left out."""

from demesne.engine.form import Form
from demesne.engine.state import free_id
from demesne.engine.typed import a, plural
from demesne.errors import lookup
from demesne.systems.kingdom.derived import placement
from demesne.systems.kingdom.derived.geography import mapped, town_in
from demesne.systems.kingdom.derived.holdings import invalidate_totals
from demesne.systems.kingdom.rules.construction import CALM_ONCE, default_water, grant_discount
from demesne.systems.kingdom.rules.map_entry import hex_or_cavern
from demesne.systems.kingdom.rules.missing_facts import MOST_OF_A_KIND
from demesne.systems.kingdom.rules.records import carry_over, enter_building
from demesne.systems.kingdom.state import SIDES, District, Kingdom, Settlement

DETAILS = ("hex", "districts", "water", "buildings", "discounts", "population", "complete")
MOST_DISTRICTS = 200
# With those of the Kingmaker adventure path.
OTHER_NAMES = {
    "brothel": "dance_hall",
    "exotic_craftsman": "exotic_artisan",
    "exotic_craftsmen": "exotic_artisan",
    "tradesman": "trade_shop",
    "tradesmen": "trade_shop",
    "wall": "city_wall",
    "sewer": "sewer_system",
    "sewerage_system": "sewer_system",
    "luxury_shop": "luxury_store",
    "theatre": "theater",
}


def read(kingdom: Kingdom, sheet: Form, complete: bool) -> None:
    typed = {
        name: form.among(DETAILS, "detail of a settlement called")
        for name, form in sheet["settlements"].named_entries()
    }
    if not typed and kingdom.territory and _has_capital(sheet, complete):
        typed[sheet["capital"].text("The capital")] = sheet["settlements"].holding(None)
    if not typed:
        return
    first = sheet["capital"].choice(list(typed), "settlement", next(iter(typed)))
    # Those with a place on the map take theirs before the others are given what is left.
    towns = {
        name: _settle(kingdom, name, form, complete)
        for name, form in sorted(typed.items(), key=lambda t: not t[1]["hex"])
    }
    kingdom.capital = towns[first].id
    if not typed[first]["districts"]:
        _add_missing_districts(kingdom, sheet, complete)
    for name, town in towns.items():
        # Buildings and discounts that are given for no settlement are the capital's.
        for form in [typed[name], sheet] if name == first else [typed[name]]:
            _read_buildings(kingdom, town, form["buildings"])
            _read_discounts(kingdom, town, form["discounts"])
        town.once = [kind for kind in CALM_ONCE if town.count(kind)]
    invalidate_totals(kingdom)
    for name, town in towns.items():
        _warn_of_layout(kingdom, town, typed[name] or sheet)
        # A kingdom's only settlement is where its people live.
        if people := typed[name]["population"] or (len(towns) == 1 and sheet["population"]):
            carry_over(kingdom, {f"population:{town.id}": people.number(low=0)})


def _has_capital(sheet: Form, complete: bool) -> bool:
    """Of a sheet that lists no settlement."""
    signs = [sheet[section].says("none", "0") for section in ("capital", "buildings", "districts") if sheet[section]]
    if not all(signs):
        return True
    if complete or sheet["settlements"].says("none") or sheet["capital"] or sheet["districts"]:
        return False
    sheet.warn("No settlement is listed, so it is taken to have a capital. If it has none, give `settlements: none`.")
    return True


def _settle(kingdom: Kingdom, name: str, form: Form, complete: bool) -> Settlement:
    free = [hex for hex in kingdom.territory if not town_in(kingdom, hex)]
    if form["hex"]:
        with form["hex"].blamed():
            hex = hex_or_cavern(kingdom, form["hex"].text())
        if hex not in free:
            form["hex"].fail(f"{hex} must be a claimed hex under `hexes`, with no other settlement.")
    elif not free:
        form.fail(f"The kingdom has too few hexes for {name} to have one.")
    elif mapped(hex := min(free, key=mapped)):
        form.warn(f"{name} is given no hex, and is put in {hex}.")
    sides = [side.choice(SIDES, "border") for side in form["water"].entries()]
    water = sides if form["water"] else default_water(kingdom, hex)
    districts = {str(n + 1): District(water=list(water)) for n in range(form["districts"].number(1, 1, MOST_DISTRICTS))}
    town = Settlement(
        id=free_id(name, kingdom.settlements),
        name=name,
        hex=hex,
        districts=districts,
        complete=form["complete"].flag(complete),
    )
    kingdom.settlements[town.id] = town
    invalidate_totals(kingdom)
    return town


def _add_missing_districts(kingdom: Kingdom, sheet: Form, complete: bool) -> None:
    """Their total is typed, or follows from the Control DC. Those of no known settlement go to the capital."""
    capital, known = kingdom.settlements[kingdom.capital], sum(len(town.districts) for town in kingdom.towns.values())
    base = kingdom.tables.numbers["base_control_dc"] + len(kingdom.territory)
    implied = sheet["control_dc"].number() - base if sheet["control_dc"] and not complete else known
    total = sheet["districts"].number(min(max(known, implied), MOST_DISTRICTS), known, MOST_DISTRICTS)
    for number in range(2, 2 + total - known):
        capital.districts[str(number)] = District(water=list(capital.districts["1"].water))


def _kinds(kingdom: Kingdom, form: Form) -> list[tuple[str, Form]]:
    names = kingdom.tables.names
    also = OTHER_NAMES | {name: kind for kind, name in names.items()}
    also |= {plural(name): kind for name, kind in also.items()}
    return [(details.named(typed, names, "building", also), details) for typed, details in form.named_entries()]


def _read_buildings(kingdom: Kingdom, town: Settlement, form: Form) -> None:
    town.complete = town.complete or form.says("none")
    for kind, details in _kinds(kingdom, form):
        if not town.complete and kind not in town.counted:
            town.counted.append(kind)
        for entry in details.entries() if details else [details]:
            text = entry.text("1")
            if any(letter.isalpha() or letter == ":" for letter in text):
                _place(kingdom, town, kind, entry)
                continue
            for _ in range(entry.number(1, 0, MOST_OF_A_KIND)):
                enter_building(kingdom, town, placement.unplaced(kingdom, town, kind))


def _place(kingdom: Kingdom, town: Settlement, kind: str, entry: Form) -> None:
    spots = placement.spots(kingdom, town, kind)
    with entry.blamed():
        place = spots[
            lookup(
                entry.text().removeprefix("1:") or "1", list(spots), f"place for {a(kingdom.tables.names[kind])} called"
            )
        ]
    if obstacle := placement.obstacle(kingdom, town, place):
        entry.fail(obstacle)
    enter_building(kingdom, town, place)


def _read_discounts(kingdom: Kingdom, town: Settlement, form: Form) -> None:
    if form and not town.complete:
        town.counted.append("discounts")
    for kind, count in _kinds(kingdom, form):
        for _ in range(count.count(MOST_OF_A_KIND)):
            grant_discount(town, kind)


def _warn_of_layout(kingdom: Kingdom, town: Settlement, form: Form) -> None:
    if placement.free_lots(kingdom, town) < 0:
        form.warn(f"{town.name} has more buildings than its districts have room for.")
    trusted, reasons = placement.on_trust(kingdom, town), {}
    for name, building in town.buildings.items():
        reason = placement.settlement_objection(kingdom, town, building.kind, name)
        if building.lots or building.side:
            reason = reason or placement.place_objection(kingdom, town, building, name, trusted)
        if reason:
            reasons[reason] = f" at {placement.spot(building)}" * bool(building.lots or building.side)
    for reason, where in reasons.items():
        form.warn(f"{town.name} breaks a rule{where}, and is kept as typed. {reason}")

"""What a building costs. Of a discount and rubble to rebuild from, only the better applies."""

from msgspec import Struct

from demesne.systems.kingdom.state import Building, Kingdom, Settlement

SLIME_PRICE = 18  # of a Sewer System, after the Eureka! event
SLIME_REBATES = ("cistern", "dump", "everflowing_spring")
MAGIC_SAVING = 2


class Quote(Struct, gc=False):
    price: int
    discount: str = ""  # the settlement's discount that it uses
    rebate: bool = False


def half(price: int) -> int:
    return max(min(1, price), price // 2)


def list_price(kingdom: Kingdom, kind: str) -> int:
    cost = kingdom.tables.buildings[kind].cost
    return min(cost, SLIME_PRICE) if kind == "sewer_system" and kingdom.has("slimes") else cost


def discount_for(town: Settlement, kind: str) -> str:
    for kinds, left in town.discounts.items():
        if left and kind in kinds.split("|"):
            return kinds
    return ""


def quote(kingdom: Kingdom, town: Settlement, place: Building, replacing: str = "", magic: bool = False) -> Quote:
    price = list_price(kingdom, place.kind)
    if replacing:
        price = max(0, price - list_price(kingdom, town.buildings[replacing].kind))
    rebuilt, discount = _rebuilding_price(kingdom, town, place, price), discount_for(town, place.kind)
    price, discount = (half(price), discount) if discount and half(price) < rebuilt else (rebuilt, "")
    slimy = kingdom.has("slimes") and place.kind in SLIME_REBATES and town.count("sewer_system") > 0
    rebate = slimy and f"slimes:{place.kind}" not in town.once
    bonuses = kingdom.bonuses
    savings = rebate + bonuses.get(f"salvage:{town.id}", 0) + bonuses.get("salvage", 0) + magic * MAGIC_SAVING
    return Quote(max(0, price - savings), discount, rebate)


def rubble_under(town: Settlement, place: Building) -> list[str]:
    """The keys of the rubble that a building would clear. Off the grid, that is any of its own kind."""
    rubble = town.districts[place.district].rubble
    if place.shared or not rubble:
        return []
    if place.lots:
        return [lot for lot in place.lots if lot in rubble]
    return [key for key, kind in rubble.items() if kind == place.kind][:1]


def _rebuilding_price(kingdom: Kingdom, town: Settlement, place: Building, price: int) -> int:
    kinds = kingdom.tables.buildings
    old = [town.districts[place.district].rubble[lot] for lot in rubble_under(town, place)]
    if not old:
        return price
    if old.count(place.kind) >= len(place.lots) and place.kind in old:
        return half(price)
    # A quarter of the old price, shared out by lot, so that two buildings on its site get half each.
    saving = sum(kinds[kind].cost // 4 * old.count(kind) // max(1, kinds[kind].lots) for kind in set(old))
    return max(min(1, price), price - saving)

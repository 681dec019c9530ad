"""What a forecast takes in place of people's choices."""

from demesne.systems.charter.state import NOBODY, Charter
from demesne.systems.charter.steward.growth import HEXES_PER_SETTLEMENT, MARGINS, RESTLESS


def assumptions(charter: Charter) -> list[str]:
    orders = charter.orders
    lines = [
        f"{'Nobody' if charter.administrator == NOBODY else 'Someone'} administers every month.",
        "Upkeep is paid whenever it can be, rerolls go to the die with most to gain, and no Oracle is consulted.",
        "The hex lost to Unrest is the one with least in it.",
    ]
    if not charter.created:
        lines.append("The charter is created with no patron, and a point in every trait but Culture.")
    if orders.stance == "idle":
        return [*lines, "The steward is idle: it never builds, assuages or bolsters."]
    margin = MARGINS[orders.stance]
    lines += [
        f"The steward assuages Unrest above {orders.tolerance}, and keeps {orders.reserve} RU in reserve.",
        "The steward cures recurring problems first, then raises the weakest trait, and puts nodes in vacant hexes.",
        f"The steward claims up to size {orders.goal} while Unrest is under {RESTLESS}, but raises the TN only if "
        f"the weakest trait is at least the new TN{f' {margin:+}' if margin else ''}.",
        f"The steward founds a settlement for every {HEXES_PER_SETTLEMENT} hexes.",
    ]
    if charter.off_map:
        return [*lines, "Without a map, there is always a hex to claim, and it suits whatever is built in it."]
    return [*lines, "Unscouted terrain is rolled, and the party deals with every threat at no cost."]

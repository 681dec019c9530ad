"""An Exploration edict's expedition, month by month. It covers a hex a day, and explores as the leaders do."""

from demesne.engine.state import GM
from demesne.engine.turn import Test, Turn
from demesne.engine.typed import counted, listed
from demesne.systems.kingdom.derived.geography import apart, called
from demesne.systems.kingdom.rules import territory
from demesne.systems.kingdom.rules.checks import check
from demesne.systems.kingdom.state import Explorers, Kingdom
from demesne.systems.kingdom.tables import STABILITY

DAYS = 28  # a month
HIGHEST_CR = 30


def distance(kingdom: Kingdom, one: str, other: str) -> int:
    return apart(kingdom.atlas.layout, one, other)


def way_home(kingdom: Kingdom, hex: str) -> int:
    return distance(kingdom, hex, kingdom.settlements[kingdom.capital].hex) if kingdom.capital else 0


def explorers_go_on(kingdom: Kingdom, turn: Turn) -> None:
    if not (party := kingdom.explorers):
        return
    party.months = max(0, party.months - 1)
    prompt = "Do the explorers meet something hostile this month, with no PC along? If so, give its CR."
    options = {"no": "Nothing hostile"}
    met = turn.ask(turn.question("encounter", prompt, GM, options=options, low=0, high=HIGHEST_CR, default="no"))
    if met == "no" or _slip_past(turn, party, int(met)):
        party.days += DAYS
        _explore(kingdom, turn, party)
    elif check(kingdom, turn, STABILITY, purpose="for the explorers' lives", harder=2 * int(met)).passed:
        turn.tell("The explorers escape, and get no further this month.")
    else:
        kingdom.explorers = None
        kingdom.stir(1)
        turn.highlight(f"The explorers of {kingdom.name} are lost, to the last one.")
        return
    if not party.months or (not party.route and party.days >= way_home(kingdom, party.at)):
        kingdom.explorers = None
        unseen = f", with {counted(len(party.route), 'hex')} of their route unseen" if party.route else ""
        turn.tell(f"The explorers come home{unseen}.")


def _slip_past(turn: Turn, party: Explorers, cr: int) -> bool:
    return turn.check(Test("The explorers' Stealth", party.stealth, 10 + 2 * cr)).passed


def _explore(kingdom: Kingdom, turn: Turn, party: Explorers) -> None:
    """They stop at a hex that would leave them too few days to get home."""
    found = []
    while party.route:
        name = party.route[0]
        if (hex := kingdom.hexes.get(name)) and not hex.explored:
            territory.ask_terrain(kingdom, turn, name)
            days = distance(kingdom, party.at, name) + kingdom.tables.terrain[hex.terrain or "plains"].explore_days
            if days > party.days or days + way_home(kingdom, name) > party.days + DAYS * party.months:
                break
            hex.explored, party.at, party.days = True, name, party.days - days
            found.append(called(kingdom, name))
        del party.route[0]
    if found:
        turn.reveal()
        turn.tell(f"The explorers chart {listed(found)}.")

"""The sixteen events that test the charter once."""

from demesne.engine.turn import Turn
from demesne.systems.charter.derived.scores import HALF, WHOLE, resource_dice, share_of_threshold
from demesne.systems.charter.derived.siting import TRADE_BAN
from demesne.systems.charter.events.table import (
    calm,
    duration,
    events,
    failures,
    next_turn,
    penalty,
    shake,
    slump,
    unrest,
    windfall,
)
from demesne.systems.charter.moments import for_turns
from demesne.systems.charter.state import Charter
from demesne.systems.charter.tables import ACCORD, CULTURE, ECONOMY, MAGIC, TECHNOLOGY

SPIED_ON = (CULTURE, ECONOMY, MAGIC, TECHNOLOGY)


@events.add(1, "Celestial Phenomenon", themes=("disaster",))
def celestial_phenomenon(charter: Charter, turn: Turn) -> None:
    """The sun spits a tongue of fire, and a new light in the night sky grows larger by the hour.

    Tests Magic and Technology. Both fail: Unrest +1d4, and the TN in RU is lost. One: Unrest +1, and half the TN.
    Neither: both +1 next turn.
    """
    match failures(charter, turn, MAGIC, TECHNOLOGY):
        case 2:
            unrest(charter, turn, "1d4")
            charter.spend(share_of_threshold(charter, WHOLE))
        case 1:
            charter.stir(1)
            charter.spend(share_of_threshold(charter, HALF))
        case _:
            next_turn(turn, magic=1, technology=1)


@events.add(4, "Dangerous Fad")
def dangerous_fad(charter: Charter, turn: Turn) -> None:
    """Everyone is playing the same game on their comm units, the reactor crew included.

    Tests Culture and Technology. Both fail: income -TN for 1d6 turns. One: for one turn. Neither: Technology +2 next
    turn.
    """
    if failed := failures(charter, turn, CULTURE, TECHNOLOGY):
        slump(charter, turn, duration(turn, "1d6") if failed == 2 else 1)
    else:
        next_turn(turn, technology=2)


@events.add(5, "Diplomatic Incident")
def diplomatic_incident(charter: Charter, turn: Turn) -> None:
    """A translator renders the toast to a visiting envoy as a remark about her mother.

    Tests Culture and Magic. Both fail: Unrest +1d8, and no new Trade Deal for 1d4 turns. One: none next turn. Neither:
    gifts worth Accord in RU.
    """
    failed = failures(charter, turn, CULTURE, MAGIC)
    if failed == 2:
        unrest(charter, turn, "1d8")
    if failed:
        for_turns(turn, duration(turn, "1d4") if failed == 2 else 1, TRADE_BAN, note="No new Trade Deal")
    else:
        turn.tell("The fault proves to be theirs, and they make amends.")
        windfall(charter, ACCORD)


@events.add(6, "Economic Depression")
def economic_depression(charter: Charter, turn: Turn) -> None:
    """A market crashes light-years away, and the freighters leave with their holds half empty.

    Tests Economy. Fail: income -TN for 1d8 turns. Pass: a reroll next turn.
    """
    if failures(charter, turn, ECONOMY):
        slump(charter, turn, duration(turn, "1d8"))
    else:
        next_turn(turn, rerolls=1)


@events.add(7, "Espionage")
def espionage(charter: Charter, turn: Turn) -> None:
    """Someone is sending tight-beam bursts off-world at three every morning.

    Tests Accord. Fail: another trait, at random, -3 for 1d4 turns. Pass: it is +2 next turn.
    """
    failed = failures(charter, turn, ACCORD)
    trait = SPIED_ON[turn.roll("1d4", "Culture, Economy, Magic or Technology") - 1]
    if failed:
        penalty(charter, turn, duration(turn, "1d4"), trait, -3)
    else:
        for_turns(turn, 1, trait, 2)


@events.add(8, "Local Disaster", themes=("disaster",))
def local_disaster(charter: Charter, turn: Turn) -> None:
    """A loaded hauler loses its brakes above the habitat blocks.

    Tests Accord and Technology. Both fail: Unrest +1d10. One: +1d4. Neither: -1d4.
    """
    shake(charter, turn, "1d10", ACCORD, TECHNOLOGY)


def _drain(charter: Charter, turn: Turn, *traits: str) -> None:
    if failed := failures(charter, turn, *traits):
        slump(charter, turn, duration(turn, "1d8"), WHOLE if failed == 2 else HALF)
    else:
        calm(charter, turn)


@events.add(9, "Mass Exodus")
def mass_exodus(charter: Charter, turn: Turn) -> None:
    """A rival outfit beyond the ridge is offering double pay and real coffee.

    Tests Accord and Culture. Both fail: income -TN for 1d8 turns. One: half the TN. Neither: Unrest -1d4.
    """
    _drain(charter, turn, ACCORD, CULTURE)


@events.add(11, "Natural Calamity", themes=("disaster",))
def natural_calamity(charter: Charter, turn: Turn) -> None:
    """The ground heaves for a full minute, and then the water comes.

    Tests Technology. Fail: Unrest +1d8. Pass: -1d4.
    """
    if failures(charter, turn, TECHNOLOGY):
        unrest(charter, turn, "1d8")
    else:
        calm(charter, turn)


@events.add(12, "Political Corruption")
def political_corruption(charter: Charter, turn: Turn) -> None:
    """The clerk who allots the housing has somehow bought a starship.

    Tests Culture and Economy. Both fail: Unrest +1d8. One: +1d4. Neither: -1d4.
    """
    shake(charter, turn, "1d8", CULTURE, ECONOMY)


@events.add(14, "Population Surge")
def population_surge(charter: Charter, turn: Turn) -> None:
    """Three transports that nobody expected are in orbit, full of hopeful families.

    Tests Accord and Economy. Both fail: Unrest +1d4. One: nothing. Neither: Culture and Economy +1 next turn.
    """
    match failures(charter, turn, ACCORD, ECONOMY):
        case 2:
            unrest(charter, turn, "1d4")
        case 1:
            turn.tell("Room is found for them, just.")
        case _:
            next_turn(turn, culture=1, economy=1)


@events.add(15, "Public Scandal")
def public_scandal(charter: Charter, turn: Turn) -> None:
    """A councillor's private messages are on every screen by breakfast.

    Tests Accord and Magic. Both fail: Unrest +1d8. One: +1d4. Neither: -1d4.
    """
    shake(charter, turn, "1d8", ACCORD, MAGIC)


@events.add(16, "Resource Scarcity")
def resource_scarcity(charter: Charter, turn: Turn) -> None:
    """The easy seams are worked out, and nobody has coolant to sell.

    With half of the nodes upgraded, a reroll next turn. Otherwise, for 1d6 turns, advanced projects cost 1 RU more for
    each plain node.
    """
    (plain, _), (upgraded, _) = resource_dice(charter)
    turn.tell(f"Nodes upgraded: {upgraded} of {plain + upgraded}.", kind="check")
    turn.weigh(0, "The deep workings make up for it." if upgraded >= plain else "The shallow workings run dry.")
    if plain and (upgraded < plain if charter.rulings.scarcity == "corrected" else plain < upgraded):
        penalty(charter, turn, duration(turn, "1d6"), "project_cost", plain)
    if upgraded >= plain:
        next_turn(turn, rerolls=1)


@events.add(17, "Scientific Breakthrough")
def scientific_breakthrough(charter: Charter, turn: Turn) -> None:
    """A field team finds that the local lichen stores charge better than any battery.

    With a Research Institute, a reroll next turn. Otherwise Economy and Technology -2 for 1d4 turns.
    """
    if charter.holdings.counts["research_institute"]:
        next_turn(turn, rerolls=1)
        return
    turn.tell("With no Research Institute to keep them, the best minds take the find off-world.")
    turns = duration(turn, "1d4")
    for trait in (ECONOMY, TECHNOLOGY):
        penalty(charter, turn, turns, trait, -2)


@events.add(18, "Strange Weather")
def strange_weather(charter: Charter, turn: Turn) -> None:
    """For nine days it rains upwards, and the fog hums.

    Tests Economy and Magic. Both fail: income -TN for 1d8 turns. One: half the TN. Neither: Unrest -1d4.
    """
    _drain(charter, turn, ECONOMY, MAGIC)


@events.add(19, "Visiting Celebrity")
def visiting_celebrity(charter: Charter, turn: Turn) -> None:
    """A pop idol's yacht sets down, camera drones first.

    Tests Culture. Fail: Unrest +1d4. Pass: a gift worth Culture in RU.
    """
    if failures(charter, turn, CULTURE):
        unrest(charter, turn, "1d4")
    else:
        windfall(charter, CULTURE)


@events.add(20, "Wildlife Attack")
def wildlife_attack(charter: Charter, turn: Turn) -> None:
    """Something with too many legs wants its nesting ground back, and has brought the herd.

    It falls on a settlement at random. With Defenses there, Accord +2 next turn. Otherwise Unrest +1d6+1.
    """
    towns = list(charter.settlements.values())
    town = towns[turn.roll(f"1d{len(towns)}", "Which settlement, oldest first") - 1] if len(towns) > 1 else towns[0]
    if "defenses" in charter.holdings.at[town.hex]:
        turn.tell(f"The Defenses of {town.name} turn them back.")
        next_turn(turn, accord=2)
    else:
        turn.tell(f"{town.name} has no Defenses, and they run loose in its streets.")
        unrest(charter, turn, "1d6+1")

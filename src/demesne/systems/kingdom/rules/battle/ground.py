"""What the light, the weather and fortifications do."""

from collections.abc import Iterator

from demesne.systems.kingdom.rules.battle.fight import half
from demesne.systems.kingdom.rules.battle.state import OURS, THEIRS, Battle, Combatant, Conditions

# To shoot, and to hurl rocks or work engines. A wind that is not listed stops it.
WIND = {"calm": 0, "strong": -2, "severe": -4}
HEAVY_WIND = {"calm": 0, "strong": 0, "severe": 0, "windstorm": -4, "hurricane": -8}
FOGS = ("fog", "sandstorm")


def sensed(army: Combatant, penalty: int) -> int:
    """What is left of a penalty for darkness, invisibility or weather."""
    if "blindsight" in army.profile.traits:
        return 0
    return -(-penalty // 2) if army.has("blindsense") else penalty


def light(army: Combatant, level: str) -> tuple[str, int, int]:
    """Its name, and what it does to OM and DV."""
    if level in ("normal", "bright") or army.has("darkvision") or (level == "dim" and army.has("low_light_vision")):
        return "", 0, 0
    return ("dim light", sensed(army, -1), 0) if level == "dim" else ("darkness", sensed(army, -2), sensed(army, -3))


def wind(army: Combatant, conditions: Conditions) -> int | None:
    """What it adds to a shot, or None if there can be none. Rain and snow are a severe wind."""
    blowing = conditions.wind
    if conditions.weather in ("rain", "snow") and blowing in WIND:
        blowing = "severe"
    return (HEAVY_WIND if army.has("rocks") else WIND).get(blowing)


def can_shoot(army: Combatant, conditions: Conditions) -> bool:
    return "ranged" in army.profile.traits and wind(army, conditions) is not None


def through_weather(attacker: Combatant, weather: str, damage: int) -> int:
    if weather in FOGS and "track" in attacker.profile.traits:
        return damage * 3 // 4 or min(damage, 1)
    return half(damage) if weather in FOGS or weather == "snow" else damage


def stonework(battle: Battle) -> int:
    """The Defense that siege engines could still knock down."""
    return max(0, battle.conditions.defense - battle.conditions.moats - battle.wear)


def defense_against(battle: Battle, attacker: Combatant) -> int:
    conditions, stone = battle.conditions, stonework(battle)
    if attacker.has("teleportation"):
        return 0
    walls, keep = conditions.walls, conditions.keep
    flies = attacker.has("flight")
    passed = walls * flies
    if "tunnelled" in attacker.lasting:
        passed += keep if flies else max(walls, keep)
    stone = max(0, stone - passed)
    return (stone * 3 // 4 if attacker.has("climb") else stone) + conditions.moats * (not attacker.has("amphibious"))


def is_afloat(army: Combatant, conditions: Conditions) -> bool:
    return conditions.terrain == "water" or army.id in conditions.afloat


def in_words(battle: Battle) -> Iterator[str]:
    """Each condition that is out of the ordinary, as "name: value"."""
    field, whose = battle.conditions, {OURS: "ours", THEIRS: "the enemy's", "": ""}
    facts = {
        "Light": field.light * (field.light != "normal"),
        "Weather": field.weather * (field.weather != "clear"),
        "Wind": field.wind * (field.wind != "calm"),
        "Advantageous terrain": whose[field.high_ground],
        "Battlefield advantage": whose[field.home_ground],
        "Ambush": whose[field.ambush],
        "No way out": field.trapped and f"{'our' if field.trapped == OURS else 'their'} side",
        "Defense": field.fortified
        and f"{stonework(battle) + field.moats} of {field.defense}, {whose[field.fortified]}",
        "Ranged phases": str(field.ranged_phases) * (field.ranged_phases != 1),
        "In water": ", ".join(army.name for army in battle.armies.values() if army.id in field.afloat),
        "Can pierce": ", ".join(army.name for army in battle.armies.values() if army.id in field.piercing),
        "The heroes": f"OM and DV {battle.heroes:+}" * bool(battle.heroes),
    }
    return (f"{name}: {value}" for name, value in facts.items() if value)

"""The GM's part in a battle: its conditions, what the heroes did, and a result reached at the table."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args

from msgspec import structs

from demesne.engine.fields import NONE, Chosen, amount, by_name, choice, several
from demesne.engine.turn import Turn
from demesne.engine.typed import listed, whole_number
from demesne.errors import Refusal
from demesne.systems.kingdom.actions.battle import BattleAction, among_armies
from demesne.systems.kingdom.rules.battle import aftermath, ground, leaving, lineup
from demesne.systems.kingdom.rules.battle.fight import Fight
from demesne.systems.kingdom.rules.battle.state import DEFEATED, OURS, THEIRS, Combatant, Light, Weather, Wind
from demesne.systems.kingdom.state import Kingdom

NEITHER = "neither"
SIDES = {NEITHER: "Neither", OURS: "Ours", THEIRS: "Theirs"}
BY_SIDE = ("high_ground", "home_ground", "ambush", "trapped", "fortified")
BY_ARMY = ("afloat", "piercing")
USUAL_DEFENSE, HEROES = 8, 4


def _on_the_field(kingdom: Kingdom) -> dict[str, Combatant]:
    return {army.id: army for army in kingdom.battle.standing()} if kingdom.battle and not kingdom.battle.over else {}


class BattleTool(BattleAction, frozen=True):
    gm_only = True


class BattleConditions(BattleTool, frozen=True):
    """Set the light, the weather and the ground. The hex has given the terrain and any Defense."""

    light: Annotated[str, choice("Light", get_args(Light))] = ""
    weather: Annotated[str, choice("Weather", get_args(Weather))] = ""
    wind: Annotated[str, choice("Wind", get_args(Wind))] = ""
    high_ground: Annotated[str, choice("Advantageous terrain, for DV +2", SIDES)] = ""
    home_ground: Annotated[str, choice("Battlefield advantage, for OM and DV +2", SIDES)] = ""
    ambush: Annotated[str, choice("Lying in ambush", SIDES)] = ""
    trapped: Annotated[str, choice("With no way out", SIDES)] = ""
    fortified: Annotated[str, choice("Behind fortifications", SIDES)] = ""
    defense: Annotated[int | None, amount("Their Defense; 8 if the map gives none", 0, 200)] = None
    ranged_phases: Annotated[int | None, amount("Ranged phases that the ground allows", 0, 20)] = None
    afloat: Annotated[str, several("Armies in water or aboard, with commas between")] = ""
    piercing: Annotated[str, several("Armies that can pierce a significant defense")] = ""

    @classmethod
    def today(cls, kingdom: Kingdom, chosen: Chosen) -> Mapping[str, object]:
        if not kingdom.battle:
            return {}
        now = structs.asdict(kingdom.battle.conditions)
        return now | {name: now[name] or NEITHER for name in BY_SIDE} | {name: ", ".join(now[name]) for name in BY_ARMY}

    def obstacle(self, kingdom: Kingdom) -> str | None:
        begun = kingdom.battle and kingdom.battle.phases and self.ambush in (OURS, THEIRS)
        return super().obstacle(kingdom) or (
            "The battle has begun, so it is too late for an ambush." if begun else None
        )

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        battle = lineup.under_way(kingdom)
        field = battle.conditions
        for name, typed in structs.asdict(self).items():
            if typed not in ("", None):
                value = among_armies(typed, battle.armies) if name in BY_ARMY else typed
                setattr(field, name, "" if value == NEITHER else value)
        if self.defense and not field.fortified:
            raise Refusal("Say whose Defense that is, with 'fortified'.")
        if field.fortified and not field.defense and self.defense is None:
            field.defense = USUAL_DEFENSE
        field.moats = min(field.moats, field.defense)
        if not (field.walls or field.moats):
            field.keep = field.defense
        turn.tell(f"The field: {'; '.join(ground.in_words(battle)) or 'open ground, by day'}.", kind="detail")


class HeroesDeeds(BattleTool, frozen=True):
    """Enter what the heroes did in the battle. Their own fight or great spell gives our side OM and DV +4, or -4."""

    fight: Annotated[str, choice("Their own fight", {"won": "Won: +4", "lost": "Lost: -4", NONE: "No effect"})] = ""
    army: Annotated[str, by_name("The army that the damage or modifier is for", _on_the_field)] = ""
    damage: Annotated[int, amount("Damage to it; below 0 it heals", -1000, 1000)] = 0
    modifier: Annotated[int | None, amount("Its OM and DV from now on; with no army, our whole side's", -50, 50)] = None

    def obstacle(self, kingdom: Kingdom) -> str | None:
        if self.damage and not self.army:
            return "Say which army takes the damage."
        if self.fight and self.modifier is not None and not self.army:
            return "Give our side either the outcome of their fight or a modifier, and not both."
        nothing = not (self.fight or self.damage) and self.modifier is None
        return super().obstacle(kingdom) or (
            "Give the outcome of their fight, damage or a modifier." if nothing else None
        )

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        battle = lineup.under_way(kingdom)
        army, fight = battle.armies.get(self.army), Fight(battle, kingdom.rulings, turn)
        side = {"won": HEROES, "lost": -HEROES, NONE: 0}.get(self.fight, None if army else self.modifier)
        if side is not None:
            battle.heroes = side
            turn.tell(f"The heroes' deeds give our side OM and DV {side:+}.")
        if army and self.modifier is not None:
            army.modifier = self.modifier
            turn.tell(f"The heroes' deeds give {army.name} OM and DV {self.modifier:+}.")
        if army and self.damage:
            army.hp = min(army.full_hp, army.hp - min(0, self.damage))
            fight.wound(army, max(0, self.damage))
            deed = f"deal {self.damage} damage" if self.damage > 0 else f"restore {-self.damage} hp"
            turn.tell(f"The heroes {deed} to {army.name}.")
            if not army.hp and army in battle.standing():
                leaving.fall(fight, army, battle.melees + 1)
        aftermath.take_stock(kingdom, turn, battle)


class BattleResult(BattleTool, frozen=True):
    """End the battle with a result from the table. With no victor, it is broken off, as at nightfall."""

    victor: Annotated[str, choice("The victor", {OURS: "Ours", THEIRS: "Theirs", NEITHER: "Neither"})]
    losers: Annotated[str, choice("What became of the losers", ("defeated", "routed", "withdrawn"))] = "defeated"
    hp: Annotated[str, several("The hp left, as in: Pikes 7, Orcs 0")] = ""

    def carry_out(self, kingdom: Kingdom, turn: Turn) -> None:
        battle, typed = lineup.under_way(kingdom), [] if self.hp == NONE else self.hp.split(",")
        if self.victor == NEITHER and not (battle.phases or self.hp):
            kingdom.battle = None
            turn.tell(f"{aftermath.title(battle)} is called off.", kind="detail")
            return
        fight, losers = Fight(battle, kingdom.rulings, turn), self.losers
        for entry in filter(str.strip, typed):
            name, _, left = entry.strip().replace(":", " ").replace("=", " ").rpartition(" ")
            if not name:
                raise Refusal(f"Give each army's name and then its hp, as in 'Pikes 7', and not '{entry.strip()}'.")
            army = battle.armies[among_armies(name, _on_the_field(kingdom))[0]]
            army.hp = whole_number(left, f"The hp of {army.name}", 0, army.full_hp)
        for army in battle.standing():
            beaten = self.victor not in (NEITHER, army.side)
            if beaten or not army.hp:
                fate: Any = losers if army.hp else DEFEATED
                leaving.leave(fight, army, fate)
        if self.victor != NEITHER and not battle.standing(self.victor):
            fallen = listed([army.name for army in battle.armies.values() if army.side == self.victor])
            raise Refusal(f"The victor must have an army left on the field, and has lost {fallen}.")
        aftermath.settle(kingdom, turn, battle)

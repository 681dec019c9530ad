"""Where the rules are unclear or optional, and groups differ. The first option of each is the default."""

from typing import Annotated, Literal

from msgspec import Struct

from demesne.engine.rulings import ruling


class Rulings(Struct):
    settlement_consumption: Annotated[
        Literal["per_district", "per_settlement"],
        ruling(
            "What do settlements add to Consumption?",
            per_district="1 for each district.",
            per_settlement="1 each, however large.",
        ),
    ] = "per_district"
    debt: Annotated[
        Literal["forced_only", "allowed"],
        ruling(
            "Can the leaders spend BP that they do not have?",
            forced_only="No. Only Consumption and losses lead into debt.",
            allowed="Yes.",
        ),
    ] = "forced_only"
    anarchy: Annotated[
        Literal["until_cleared", "below_20"],
        ruling(
            "When does anarchy end?",
            until_cleared="When the GM says so. Until then the kingdom has ended.",
            below_20="When Unrest falls below 20. The months go on meanwhile.",
        ),
    ] = "until_cleared"
    enforcer_penalty: Annotated[
        Literal["permanent", "one_turn"],
        ruling("How long does the Royal Enforcer's Loyalty penalty last?", permanent="For good.", one_turn="One turn."),
    ] = "permanent"
    failed_tax: Annotated[
        Literal["no_tax", "taxed_anyway", "nothing"],
        ruling(
            "What does a failed tax check bring in?",
            no_tax="Only the BP of Mines, Quarries and Sawmills.",
            taxed_anyway="As much as if it had passed.",
            nothing="Nothing at all.",
        ),
    ] = "no_tax"
    first_edicts: Annotated[
        Literal["unset", "none"],
        ruling("What is an edict worth before it is first issued?", unset="Nothing.", none="It counts as None."),
    ] = "unset"
    farm_sharing: Annotated[
        Literal["allowed", "exclusive"],
        ruling("Can a Farm share a hex with a Mine, Quarry or Sawmill?", allowed="Yes.", exclusive="No."),
    ] = "allowed"
    adjacency: Annotated[
        Literal["edges", "diagonals", "no_grid"],
        ruling(
            "Which lots are adjacent?",
            edges="Those that share an edge, across a street too.",
            diagonals="Those that share an edge or a corner.",
            no_grid="There is no grid: any free House in the settlement will serve.",
        ),
    ] = "edges"
    discounts: Annotated[
        Literal["each_type", "one_in_all"],
        ruling(
            "How many discounts does a building give?",
            each_type="One for each type that it lists.",
            one_in_all="One, for any type that it lists.",
        ),
    ] = "each_type"
    route_length: Annotated[
        Literal["corrected", "as_printed"],
        ruling(
            "What does its length add to a trade route's DC?",
            corrected="Length less Size, so long routes are harder.",
            as_printed="Size less length, so short routes are harder.",
        ),
    ] = "corrected"
    army_upkeep: Annotated[
        Literal["consumption", "separate"],
        ruling(
            "Can Farms feed armies?",
            consumption="Yes. Armies are part of Consumption.",
            separate="No. Armies are paid for on top.",
        ),
    ] = "consumption"
    army_price: Annotated[
        Literal["resources", "month"],
        ruling(
            "What does it cost to raise an army?",
            resources="Its resources, and any BP that the GM asks.",
            month="That, and a month's Consumption in the field.",
        ),
    ] = "resources"
    printed_armies: Annotated[
        Literal["as_printed", "recomputed"],
        ruling(
            "Some ready-made armies break the book's own formulas. Which figures count?",
            as_printed="The printed ones, until the army changes size.",
            recomputed="The formulas', for armies recruited from now on.",
        ),
    ] = "as_printed"
    battle_strategy: Annotated[
        Literal["melee_only", "shooting_too"],
        ruling(
            "When does an army's strategy count?",
            melee_only="In melee.",
            shooting_too="In melee, and when it shoots.",
        ),
    ] = "melee_only"
    least_damage: Annotated[
        Literal["one", "zero"],
        ruling(
            "What is the least damage that a hit deals?",
            one="1, whatever the modifiers.",
            zero="None, unless it is a natural 20.",
        ),
    ] = "one"
    rout_checks: Annotated[
        Literal["each_phase", "once"],
        ruling(
            "How often does a battered army check for rout?",
            each_phase="In each phase in which it loses hp and ends at or under its ACR.",
            once="Once a battle.",
        ),
    ] = "each_phase"
    siege_engines: Annotated[
        Literal["adding_up", "afresh"],
        ruling(
            "How do siege engines wear Defense down?",
            adding_up="Their dice add up, until the battle ends.",
            afresh="They are rolled afresh for each phase.",
        ),
    ] = "adding_up"
    weapon_specialization: Annotated[
        Literal["battle", "one_phase"],
        ruling(
            "How long does weapon specialization last?",
            battle="The rest of the battle.",
            one_phase="One phase.",
        ),
    ] = "battle"
    natural_one: Annotated[
        Literal["can_hit", "misses"],
        ruling(
            "Can an Offense check hit on a natural 1?",
            can_hit="Yes, though the next attack is lost.",
            misses="No.",
        ),
    ] = "can_hit"
    event_chance: Annotated[
        Literal["new_events", "running_events"],
        ruling(
            "What keeps the chance of an event at 25%?",
            new_events="A new event last turn. The first turn has 75%.",
            running_events="That, or a continuous event still running. The first turn has 25%.",
        ),
    ] = "new_events"
    event_modifiers: Annotated[
        Literal["phase_begins", "phase_ends"],
        ruling(
            "When does a modifier that lasts to the next Event phase end?",
            phase_begins="As that phase begins.",
            phase_ends="As it ends, so the modifier reaches its checks.",
        ),
    ] = "phase_begins"
    continuous_losses: Annotated[
        Literal["permanent", "until_resolved"],
        ruling(
            "Do scores lost to a continuous event come back?",
            permanent="No.",
            until_resolved="Yes, when the event ends.",
        ),
    ] = "permanent"
    abandoned_buildings: Annotated[
        Literal["off", "on"],
        ruling(
            "Optional rule: does a building close when it loses the House it needs?",
            off="No.",
            on="Yes, after 1d3 turns, for Unrest +1.",
        ),
    ] = "off"
    size_modifiers: Annotated[
        Literal["off", "on"],
        ruling("Optional rule: does a settlement's size change its modifiers and Danger?", off="No.", on="Yes."),
    ] = "off"
    leadership_xp: Annotated[
        Literal["off", "on"],
        ruling(
            "Optional rule: do the kingdom's milestones earn the leaders XP?", off="No.", on="Yes, and the log says so."
        ),
    ] = "off"
    governments: Annotated[
        Literal["off", "on"],
        ruling("Optional rule: does the form of government change the settlements' modifiers?", off="No.", on="Yes."),
    ] = "off"
    kingdom_modifiers: Annotated[
        Literal["off", "on"],
        ruling(
            "Optional rule: does the kingdom have modifiers of its own, such as Law?",
            off="No.",
            on="Yes, and a settlement uses the higher of the kingdom's and its own.",
        ),
    ] = "off"
    holy_sites: Annotated[
        Literal["off", "on"],
        ruling(
            "Optional rule: does a Shrine, Temple or Cathedral give bonuses by its deity?",
            off="No.",
            on="Yes, once it is consecrated.",
        ),
    ] = "off"
    exploration_edicts: Annotated[
        Literal["off", "on"],
        ruling("Optional rule: can an Exploration edict send out explorers?", off="No.", on="Yes."),
    ] = "off"
    vassalage_edicts: Annotated[
        Literal["off", "on"],
        ruling(
            "Optional rule: can a Vassalage edict found a vassal, or subjugate a conquered realm?", off="No.", on="Yes."
        ),
    ] = "off"
    independence: Annotated[
        Literal["off", "on"],
        ruling(
            "Optional rule: can part of the kingdom become independent, and the kingdom leave its sponsor?",
            off="No.",
            on="Yes.",
        ),
    ] = "off"
    union: Annotated[
        Literal["off", "on"],
        ruling("Optional rule: can the kingdom unite with a neighbour?", off="No.", on="Yes."),
    ] = "off"
    pacts_at_war: Annotated[
        Literal["off", "on"],
        ruling(
            "Optional rule: do pacts bear on war?",
            off="No.",
            on="Yes. Attacking a partner is infamous, and allies lend armies and call for them.",
        ),
    ] = "off"

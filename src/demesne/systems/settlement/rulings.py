"""Where the series is unclear, and groups differ. The first option of each is the default."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from demesne.engine.rulings import ruling


class Rulings(Struct):
    IN_FORMAT_1: ClassVar[dict[str, str]] = {"outsiders": "wait"}  # so that an old campaign plays on as it did

    offense: Annotated[
        Literal["all_but_defend", "every_action", "projects_only"],
        ruling(
            "Which action rolls add the tier's Offense?",
            all_but_defend="All but Defend, whose printed example leaves it out.",
            every_action="All of them.",
            projects_only="Only Build and Craft.",
        ),
    ] = "all_but_defend"
    project_rolls: Annotated[
        Literal["always_count", "must_meet_dc"],
        ruling(
            "Must a Build or Craft roll meet its DC?",
            always_count="No. Any total makes progress, so a higher DC builds faster.",
            must_meet_dc="Yes, or the week is lost.",
        ),
    ] = "always_count"
    project_actions: Annotated[
        Literal["weekly", "to_start"],
        ruling(
            "How many actions does a project take?",
            weekly="One for each week's roll.",
            to_start="One to start it. It then goes on by itself.",
        ),
    ] = "weekly"
    project_cost: Annotated[
        Literal["as_it_goes", "up_front", "never"],
        ruling(
            "When is a project paid for?",
            as_it_goes="1 gp for each gp of progress.",
            up_front="In full, when it starts.",
            never="Never. Its cost only measures work.",
        ),
    ] = "as_it_goes"
    defense_score: Annotated[
        Literal["fixed", "rolled"],
        ruling(
            "How does Defense become the DC of an attack?",
            fixed="It is added to 10.",
            rolled="The target adds it to a d20.",
        ),
    ] = "fixed"
    naturals: Annotated[
        Literal["plain", "decisive"],
        ruling(
            "Does a natural 1 or 20 decide a roll?",
            plain="No. The total counts, though a 1 on an action brings an event.",
            decisive="Yes. A 1 fails and makes no progress, and a 20 succeeds.",
        ),
    ] = "plain"
    defend_lasts: Annotated[
        Literal["one_week", "until_attacked"],
        ruling(
            "How long does Defend last?",
            one_week="That week, against every attack.",
            until_attacked="Until the next attack, for a month at most.",
        ),
    ] = "one_week"
    failed_costs: Annotated[
        Literal["paid", "waived"], ruling("Does an action that fails cost its gp?", paid="Yes.", waived="No.")
    ] = "paid"
    spy_damage: Annotated[
        Literal["both", "invade_only"],
        ruling("Which attacks get Spy's extra damage?", both="Raid and Invade.", invade_only="Only Invade."),
    ] = "both"
    spy_raids: Annotated[
        Literal["flexibility", "either"],
        ruling(
            "Which raids get Spy's bonus to the roll?",
            flexibility="Those rolled with flexibility, as written.",
            either="Military raids too.",
        ),
    ] = "flexibility"
    connections: Annotated[
        Literal["add", "best_only"],
        ruling("Do different connections with one partner add up?", add="Yes.", best_only="No. The best applies."),
    ] = "add"
    output_cuts: Annotated[
        Literal["multiply", "add", "worst_only"],
        ruling(
            "How do several cuts to one week's output combine?",
            multiply="They multiply: Defend and Raid leave 37.5%.",
            add="They add: Defend and Raid leave 25%.",
            worst_only="Only the worst applies.",
        ),
    ] = "multiply"
    recovery: Annotated[
        Literal["capped", "unlimited"],
        ruling("Can Recover take population over its maximum?", capped="No.", unlimited="Yes."),
    ] = "capped"
    loot: Annotated[
        Literal["what_there_is", "in_full"],
        ruling(
            "Can a raid take more than its target has?",
            what_there_is="No. It takes stock, then treasury, until both are empty.",
            in_full="Yes. The raider always gets the whole roll.",
        ),
    ] = "what_there_is"
    sales: Annotated[
        Literal["binding", "may_refuse"],
        ruling("Can the seller turn down the price rolled?", binding="No.", may_refuse="Yes, and keeps the stock."),
    ] = "binding"
    outsiders: Annotated[
        Literal["act", "wait"],
        ruling(
            "Do outsiders act by themselves?",
            act="Yes. They trade, ask, threaten and raid, by Demesne's own rules.",
            wait="No. They wait for the GM.",
        ),
    ] = "act"

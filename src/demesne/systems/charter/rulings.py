"""Where the rules are unclear, and groups differ. The first option of each is the default."""

from typing import Annotated, Literal

from msgspec import Struct

from demesne.engine.rulings import ruling


class Rulings(Struct):
    unpaid_upkeep: Annotated[
        Literal["keeps_ru", "empties_stock"],
        ruling(
            "What becomes of RU that are too few for upkeep?",
            keeps_ru="The charter keeps them.",
            empties_stock="They are spent, and Unrest rises all the same.",
        ),
    ] = "keeps_ru"
    bolsters: Annotated[
        Literal["once", "add_up"],
        ruling("How often can one trait be bolstered in a turn?", once="Once.", add_up="Any number of times."),
    ] = "once"
    anarchy: Annotated[
        Literal["below_20", "until_lifted"],
        ruling(
            "When does anarchy end?",
            below_20="In the first Upkeep that finds Unrest below 20.",
            until_lifted="When the GM says so, by setting 'anarchy' to no.",
        ),
    ] = "below_20"
    last_settlement: Annotated[
        Literal["safe", "can_fall"],
        ruling("Can Unrest take the last settlement?", safe="No.", can_fall="Yes, and that ends the charter."),
    ] = "safe"
    lost_gains: Annotated[
        Literal["lost", "kept"],
        ruling("What of the traits that a lost project gave?", lost="They go with it.", kept="They stay."),
    ] = "lost"
    project_order: Annotated[
        Literal["together", "one_by_one"],
        ruling(
            "Can one project make way for another in the same turn?",
            together="No. Both are chosen before either is finished.",
            one_by_one="Yes. Each is finished as it is chosen.",
        ),
    ] = "together"
    factories: Annotated[
        Literal["up_to_d20", "one_each"],
        ruling(
            "How many Factories can a settlement have?",
            up_to_d20="Four, which make its die a d20.",
            one_each="One, so a d8 is the largest die.",
        ),
    ] = "up_to_d20"
    trade_rerolls: Annotated[
        Literal["one_each", "one_in_all"],
        ruling("How many rerolls do several Trade Deals give?", one_each="One each.", one_in_all="One in all."),
    ] = "one_each"
    rerolls: Annotated[
        Literal["keep_better", "keep_new"],
        ruling("Which result of a reroll counts?", keep_better="The better.", keep_new="The new one."),
    ] = "keep_better"
    half_tn: Annotated[
        Literal["down", "up"],
        ruling("How is half the TN rounded?", down="Down, so that at TN 1 it is nothing.", up="Up."),
    ] = "down"
    penalty_tn: Annotated[
        Literal["present", "fixed"],
        ruling(
            "Which TN does a lasting loss of income use?",
            present="That of each turn, so it grows with the charter.",
            fixed="That of the turn when the event struck.",
        ),
    ] = "present"
    repeated_problems: Annotated[
        Literal["one_copy", "add_up"],
        ruling(
            "What if a recurring problem is rolled while it is running?",
            one_copy="Nothing more happens.",
            add_up="Each copy adds its Unrest.",
        ),
    ] = "one_copy"
    repeated_penalties: Annotated[
        Literal["worst_counts", "add_up"],
        ruling(
            "What if two timed penalties from the same event overlap?",
            worst_counts="Only the worse counts.",
            add_up="Both count.",
        ),
    ] = "worst_counts"
    plague: Annotated[
        Literal["either_lacking", "both_lacking"],
        ruling(
            "When does Mystical Plague take hold?",
            either_lacking="If Magic or Hospitals fall short.",
            both_lacking="Only if both do. If one does, nothing happens.",
        ),
    ] = "either_lacking"
    scarcity: Annotated[
        Literal["corrected", "as_printed"],
        ruling(
            "Whose prices does Resource Scarcity raise?",
            corrected="A charter with under half of its nodes upgraded.",
            as_printed="A charter with over half upgraded, as the book's double negative has it.",
        ),
    ] = "corrected"

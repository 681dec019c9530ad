"""Where the rules are unclear, and groups differ. The first option of each is the default."""

from typing import Annotated, Literal

from msgspec import Struct

from demesne.engine.rulings import ruling


class Rulings(Struct):
    threats: Annotated[
        Literal["referee", "throw"],
        ruling(
            "How is a threat dealt with?",
            referee="In play. The referee says whether it was.",
            throw="The controller may pay 1 BAC and throw 8+, with +1 for each level of Administration.",
        ),
    ] = "referee"
    growth: Annotated[
        Literal["free", "paid"],
        ruling(
            "Does growth use up profit?",
            free="No. It is automatic, and the owner keeps all the profit.",
            paid="It costs 3 BAC of the profit, and may be declined.",
        ),
    ] = "free"
    overlevel_die: Annotated[
        Literal["always", "with_threat"],
        ruling(
            "Is an overleveled enterprise's extra die rolled when the threat is dealt with?",
            always="Yes.",
            with_threat="No.",
        ),
    ] = "always"
    lost_levels: Annotated[
        Literal["opening_bac", "own_bac"],
        ruling(
            "How much debt does a lost level pay?",
            opening_bac="3 BAC, as the BAC stood when the year began.",
            own_bac="3 times its own BAC, so deep losses cost more levels.",
        ),
    ] = "opening_bac"
    part_payment: Annotated[
        Literal["allowed", "forbidden"],
        ruling(
            "Can a debt be paid in part, with downsizing for the rest?",
            allowed="Yes.",
            forbidden="No. It is one or the other.",
        ),
    ] = "allowed"
    overdraft: Annotated[
        Literal["forbidden", "allowed"],
        ruling(
            "Can a debt be paid with money that the owner does not have?",
            forbidden="No.",
            allowed="Yes, without limit. The purse goes below zero.",
        ),
    ] = "forbidden"
    downsizing: Annotated[
        Literal["debt_only", "at_will"],
        ruling(
            "Can an enterprise downsize with no debt to pay?",
            debt_only="No.",
            at_will="Yes, between years, with the throw against collapse.",
        ),
    ] = "debt_only"
    natural_throws: Annotated[
        Literal["plain", "decisive"],
        ruling(
            "Are a natural 2 and 12 special on the throw against collapse?",
            plain="No.",
            decisive="A 2 always fails, and a 12 always succeeds.",
        ),
    ] = "plain"
    collapse_debt: Annotated[
        Literal["written_off", "owed"],
        ruling(
            "What becomes of debt that all of an enterprise's levels cannot pay?",
            written_off="It goes with the enterprise.",
            owed="It comes out of the owner's purse.",
        ),
    ] = "written_off"
    competition: Annotated[
        Literal["year_start", "in_order"],
        ruling(
            "Which levels decide competition?",
            year_start="Those at the start of the year, so the order of enterprises does not matter.",
            in_order="The latest, as the enterprises close their books one by one.",
        ),
    ] = "year_start"
    common_owner: Annotated[
        Literal["compete", "exempt"],
        ruling("Do one owner's enterprises compete with each other?", compete="Yes.", exempt="No."),
    ] = "compete"
    planet_focus: Annotated[
        Literal["referee", "starport"],
        ruling(
            "Which planets have a trade or a local focus?",
            referee="Only those that the referee gives one.",
            starport="Those too with starport A or B (trade), or E or X (local).",
        ),
    ] = "referee"
    trade_codes: Annotated[
        Literal["listed", "classic", "mongoose", "t5"],
        ruling(
            "Where do a planet's trade codes come from?",
            listed="The file or the referee. A bare profile gets Classic Traveller's.",
            classic="Its profile, by Classic Traveller.",
            mongoose="Its profile, by Mongoose's first edition.",
            t5="Its profile, by Traveller5.",
        ),
    ] = "listed"

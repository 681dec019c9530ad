"""The sheet's leaders. A role left out is held by someone unknown, unless the sheet is complete."""

import re
from typing import Any

from demesne.engine.form import Form
from demesne.systems.kingdom.state import ABILITIES, Kingdom, Leader
from demesne.systems.kingdom.tables import SCORES

ALIGNMENTS = {
    "LG": "Lawful Good",
    "NG": "Neutral Good",
    "CG": "Chaotic Good",
    "LN": "Lawful Neutral",
    "N": "Neutral",
    "CN": "Chaotic Neutral",
    "LE": "Lawful Evil",
    "NE": "Neutral Evil",
    "CE": "Chaotic Evil",
}
# With those of the Kingmaker adventure path, where a Ruler's title grows with the kingdom.
OTHER_NAMES = {
    **dict.fromkeys(("baron", "baroness", "duke", "duchess", "king", "queen"), "ruler"),
    **dict.fromkeys(("councillor", "counselor", "counsellor"), "councilor"),
    **dict.fromkeys(("enforcer", "royal assassin", "assassin"), "royal_enforcer"),
    "diplomat": "grand_diplomat",
    "second ruler": "co_ruler",
    "high priestess": "high_priest",
    "marshall": "marshal",
}
OFTEN_EMPTY = ("co_ruler", "consort", "heir", "viceroy")
DETAILS = (
    "name",
    "modifier",
    *ABILITIES,
    "pc",
    "class",
    "level",
    "diplomacy",
    "married",
    "leadership",
    "ranks",
    "absent",
    "focus",
)


def alignment(form: Form) -> Any:
    return form.choice(ALIGNMENTS, "alignment", also={"true neutral": "N", "TN": "N"}) if form else None


def read(kingdom: Kingdom, form: Form, complete: bool) -> None:
    typed = form.among(list(kingdom.tables.roles), "role", OTHER_NAMES)
    for role, office in kingdom.tables.roles.items():
        entry = typed[role]
        if entry.says("vacant", "none", "nobody", "empty"):
            continue
        if entry:
            kingdom.leaders[role] = _leader(entry, office.abilities[0])
        elif not complete and role not in OFTEN_EMPTY:
            kingdom.leaders[role] = Leader(name="")


def _leader(entry: Form, ability: str) -> Leader:
    is_number = isinstance(entry.value, str) and re.fullmatch(r"\W?\d+(\.0+)?", entry.value)
    form = entry.spread("modifier" if is_number else "name").among(DETAILS, "detail of a leader called")
    abilities = {name: form[name].number(low=-5, high=30) for name in ABILITIES if form[name]}
    if form["modifier"]:
        modifier = form["modifier"].number(low=-5, high=30)
        if abilities.get(ability, modifier) != modifier:
            form[ability].warn(f"'{ability}' is left out, since the role's modifier is given as {modifier}.")
        abilities[ability] = modifier
    if any(modifier >= 13 for modifier in abilities.values()):
        entry.warn("An ability of 13 or more is taken as a modifier. If it is a score, type its modifier.")
    return Leader(
        name=form["name"].text(""),
        abilities=abilities,
        pc=form["pc"].flag_if_given(),
        calling=form["class"].text() if form["class"] else None,
        level=form["level"].number_if_given(1, 30),
        diplomacy=form["diplomacy"].number_if_given(-10, 100),
        married=form["married"].flag_if_given(),
        leadership=form["leadership"].flag(),
        ranks=form["ranks"].number(0, 0, 30),
        absent=form["absent"].flag(),
        focus=[score.choice(SCORES, "score") for score in form["focus"].entries()],
    )

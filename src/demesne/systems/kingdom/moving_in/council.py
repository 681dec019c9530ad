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
OTHER_NAMES = {
    "councilor": "Councillor",
    "royal_enforcer": "Enforcer",
    "grand_diplomat": "Diplomat",
    "co_ruler": "Second ruler",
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
    return form.choice(ALIGNMENTS, "alignment") if form else None


def read(kingdom: Kingdom, form: Form, complete: bool) -> None:
    typed = form.among({role: OTHER_NAMES.get(role, "") for role in kingdom.tables.roles}, "role")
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
        abilities[ability] = form["modifier"].number(low=-5, high=30)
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

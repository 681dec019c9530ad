"""The orders on offer, sorted under headings, and the standing orders that a forecast can try."""

import re
from typing import NamedTuple

from demesne.campaign.view import View
from demesne.engine.actions import Offer
from demesne.engine.typed import titled

FEW = 8  # orders, which need no headings
STANDING = "orders"  # the action that gives standing orders, and where a domain keeps them


class StandingOrder(NamedTuple):
    name: str
    title: str
    plans: list[str]  # one for each of its choices
    numbers: str  # to try, if it is a number


def headed(view: View, offers: list[Offer]) -> dict[str, list[Offer]]:
    """A system keeps like actions in one module, whose name is their heading. Those that are alone come last."""
    if len(offers) <= FEW:
        return {"": offers}
    headings = {kind.id(): titled(kind.__module__.rpartition(".")[2]) for kind in view.kinds()}
    groups: dict[str, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(headings[offer.id], []).append(offer)
    alone = [group[0] for group in groups.values() if len(group) == 1]
    return {heading: group for heading, group in groups.items() if len(group) > 1} | ({"Other": alone} if alone else {})


def gist(help: str) -> str:
    """The first sentence."""
    first, stop, _ = help.partition(". ")
    return first + stop.strip()


def standing_orders(view: View) -> list[StandingOrder]:
    """Each with all its choices, or with numbers on either side of today's."""
    if all(kind.id() != STANDING for kind in view.kinds()):
        return []
    now, found = view.state["domains"][view.id].get(STANDING, {}), []
    for field, _, offers, _ in view.form(STANDING, {}):
        choices = {"yes": "Yes", "no": "No"} if field.kind == "flag" else {offer.id: offer.title for offer in offers}
        if len(choices) > 1:
            plans = [f'{_plan_name(title)}: {STANDING} {field.name}="{id}"' for id, title in choices.items()]
            found.append(StandingOrder(field.name, field.help, plans, ""))
        elif field.kind == "number" and field.name in now:
            value = now[field.name] or 0
            more = 2 * value or 10
            numbers = sorted({field.low, value, min(more, field.high or more)})
            found.append(StandingOrder(field.name, field.help, [], ", ".join(map(str, numbers))))
    return found


def _plan_name(title: str) -> str:
    return re.sub("[=;:#]", " ", title.partition(": ")[0])

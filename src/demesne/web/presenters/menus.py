"""The orders on offer, sorted under headings."""

from demesne.campaign.views.view import View
from demesne.engine.actions import Offer
from demesne.engine.typed import titled

FEW = 8  # orders, which need no headings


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

"""The orders on offer, sorted under headings."""

from collections import Counter

from demesne.campaign.views.view import View
from demesne.engine.actions import Offer
from demesne.engine.kit.grants import HEADING

ADVENTURES = HEADING  # the GM's page gives these actions a card of their own
FEW = 8  # orders, which need no headings


def headed(view: View, offers: list[Offer]) -> dict[str, list[Offer]]:
    """Those that are alone under their heading, or declare none, come last."""
    if len(offers) <= FEW:
        return {"": offers}
    headings = {kind.id(): kind.menu_heading for kind in view.kinds()}
    sizes = Counter(headings[offer.id] for offer in offers)
    groups: dict[str, list[Offer]] = {heading: [] for heading, size in sizes.items() if heading and size > 1}
    for offer in offers:
        groups.setdefault(headings[offer.id] if headings[offer.id] in groups else "Other", []).append(offer)
    return groups


def gist(help: str) -> str:
    """The first sentence."""
    first, stop, _ = help.partition(". ")
    return first + stop.strip()

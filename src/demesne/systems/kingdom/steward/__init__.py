"""The steward: it grows the kingdom only as fast as its checks can bear, and builds up whichever score lags."""

from collections.abc import Iterator

from demesne.engine.actions import Action
from demesne.engine.questions import Question
from demesne.engine.steward import Steward
from demesne.systems.kingdom.moments import EDICT
from demesne.systems.kingdom.state import Kingdom
from demesne.systems.kingdom.steward import answers, court, defence, land, towns


class KingdomSteward(Steward[Kingdom]):
    def proposals(self, domain: Kingdom, window: str) -> Iterator[Action[Kingdom]]:
        if window != EDICT or domain.anarchy:
            return
        if domain.armies or domain.enemies or domain.dispositions or domain.battle:
            yield from defence.defend(domain)
        yield from court.fill_seats(domain)
        yield from court.pay_off_troubles(domain)
        yield from land.expand(domain)
        yield from towns.settle(domain)
        yield from land.repair(domain)
        yield from land.farm(domain)
        yield from land.open_works(domain)
        yield from towns.build(domain)
        yield from land.lay_roads(domain)
        yield from court.issue_edicts(domain)
        yield from court.court_neighbours(domain)

    def answer(self, domain: Kingdom, question: Question) -> str:
        return answers.answer(domain, question)

"""The steward at court: seats, edicts and embassies."""

from collections.abc import Iterator

from msgspec import structs

from demesne.systems.kingdom.actions.base import KingdomAction
from demesne.systems.kingdom.actions.council import Appoint, Focus
from demesne.systems.kingdom.actions.edicts import Edicts
from demesne.systems.kingdom.actions.foreign import SendEnvoy
from demesne.systems.kingdom.actions.remedies import PayOff, priced_events
from demesne.systems.kingdom.derived.council import ability, benefit, scores_served
from demesne.systems.kingdom.derived.holdings import size
from demesne.systems.kingdom.derived.names import person_name
from demesne.systems.kingdom.derived.scores import food_balance, score
from demesne.systems.kingdom.moments import YEAR
from demesne.systems.kingdom.rules.succession import NEWCOMERS_MODIFIER
from demesne.systems.kingdom.state import UNKNOWN, UNSET, Kingdom, memoized
from demesne.systems.kingdom.steward.judgement import roll_needed, spare, weights
from demesne.systems.kingdom.tables import ECONOMY, STABILITY, EdictLevel, Scores

BP_WORTH = 0.45  # a BP of Consumption each turn, in points of a score
COMFORTABLE_ECONOMY = 45  # below this, taxes are thin and a BP is worth more
WORTH_CHANGING = 0.5  # or the edicts would flutter from month to month
ENVOYS_GIFTS = 12
SEASON = 3


def fill_seats(kingdom: Kingdom) -> Iterator[KingdomAction]:
    for role in _missed(kingdom):
        if role not in kingdom.leaders:
            yield Appoint(role, person_name(kingdom), NEWCOMERS_MODIFIER)
    worst, weakest = max((roll_needed(kingdom, name), name) for name in (ECONOMY, STABILITY))
    if worst > 4 and (spymaster := kingdom.leaders.get("spymaster")) and ability(kingdom, "spymaster", spymaster):
        now = scores_served(kingdom, "spymaster")[0]
        if worst > roll_needed(kingdom, now) + benefit(kingdom, "spymaster") + 2:
            yield Focus("spymaster", weakest)


@memoized
def _missed(kingdom: Kingdom) -> list[str]:
    """The roles whose vacancy costs something."""
    roles = kingdom.tables.roles.items()
    return [role for role, office in roles if office.vacancy_unrest or any(structs.astuple(office.vacancy))]


def pay_off_troubles(kingdom: Kingdom) -> Iterator[KingdomAction]:
    return map(PayOff, list(priced_events(kingdom, {})) if kingdom.events else ())


def issue_edicts(kingdom: Kingdom) -> Iterator[KingdomAction]:
    """Once a season, and at once when there are none yet or the Treasury is empty."""
    due = kingdom.world.now % SEASON == 0 or kingdom.treasury <= 0 or UNSET in kingdom.edicts.values()
    if not (due and kingdom.capital):
        return
    worth, balance, changes = weights(kingdom), food_balance(kingdom), {}
    thrift = BP_WORTH * max(1, COMFORTABLE_ECONOMY / max(5, score(kingdom, ECONOMY)))
    for edict, levels in kingdom.tables.edicts.items():
        if kingdom.edicts[edict] == UNKNOWN:
            continue
        now = levels.get(kingdom.edicts[edict], EdictLevel())
        others = balance - now.consumption
        values = {
            name: _value(level, worth) - thrift * max(0, others + level.consumption) for name, level in levels.items()
        }
        best = max(values, key=values.__getitem__)
        if values[best] > _value(now, worth) - thrift * max(0, balance) + WORTH_CHANGING:
            changes[edict], balance = best, others + levels[best].consumption
    if changes:
        yield Edicts(**changes)


def _value(level: Scores, worth: list[float]) -> float:
    return worth[0] * level.economy + worth[1] * level.loyalty + worth[2] * level.stability


def court_neighbours(kingdom: Kingdom) -> Iterator[KingdomAction]:
    """Once a year, if there are BP to spare."""
    if kingdom.world.now % YEAR == 0 and size(kingdom) > 10:
        for name in kingdom.neighbours:
            if spare(kingdom) >= ENVOYS_GIFTS + 4:
                yield SendEnvoy(name, ENVOYS_GIFTS)

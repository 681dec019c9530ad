"""What the leaders add, and what their empty seats cost."""

from collections import Counter
from collections.abc import Iterator

from demesne.engine.typed import titled
from demesne.systems.kingdom.holdings import Yield, size
from demesne.systems.kingdom.state import Kingdom, Leader, remembered
from demesne.systems.kingdom.tables import LOYALTY, SCORES

RULERS = ("ruler", "co_ruler")
DEPUTIES = ("consort", "heir")


def serving(kingdom: Kingdom, role: str) -> Leader | None:
    """Who does the job now. A dead leader's successor may be named, and still not have started."""
    leader = kingdom.leaders.get(role)
    return None if not leader or leader.absent or kingdom.has(f"leader_mourned:{role}") else leader


def deputy(kingdom: Kingdom) -> str | None:
    """The Consort or Heir who stands in, if no Ruler is serving."""
    if any(serving(kingdom, role) for role in RULERS):
        return None
    return next((role for role in DEPUTIES if serving(kingdom, role)), None)


def vacant(kingdom: Kingdom, role: str) -> bool:
    if kingdom.has(f"leader_doubted:{role}"):
        return True
    return not any(serving(kingdom, seat) for seat in (RULERS + DEPUTIES if role == "ruler" else [role]))


def ability(kingdom: Kingdom, role: str, leader: Leader) -> int | None:
    known = [leader.abilities[name] for name in kingdom.tables.roles[role].abilities if name in leader.abilities]
    return max(known, default=None)


def benefit(kingdom: Kingdom, role: str) -> int:
    leader = serving(kingdom, role)
    if leader is None or kingdom.has(f"leader_away:{role}"):
        return 0
    modifier = ability(kingdom, role, leader) or 0
    amount = (modifier // 2 if kingdom.tables.roles[role].half else modifier) + leader.leadership + leader.ranks // 5
    if amount > 0 and kingdom.has(f"leader_famed:{role}"):
        amount *= 2
    if amount > 0 and kingdom.has(f"leader_shamed:{role}"):
        amount //= 2
    return amount


def scores_served(kingdom: Kingdom, role: str) -> list[str]:
    if fixed := kingdom.tables.roles[role].score:
        return [fixed]
    reach = 1 + (size(kingdom) > 25) + (size(kingdom) > 100) if role in RULERS else 1
    return list(dict.fromkeys([*kingdom.leaders[role].focus, *SCORES]))[:reach]


def leader_yields(kingdom: Kingdom) -> Iterator[Yield]:
    for role, leader in kingdom.leaders.items():
        for score in scores_served(kingdom, role):
            yield Yield(named(kingdom, role), score, benefit(kingdom, role))
        if leader.foreign_match and leader.married:
            yield Yield(f"Marriage of {leader.name}", LOYALTY, 2)


def vacancy_yields(kingdom: Kingdom) -> Iterator[Yield]:
    for role, office in kingdom.tables.roles.items():
        if vacant(kingdom, role):
            yield Yield(f"No {titled(role)}", "unrest", office.vacancy_unrest)
            for score in SCORES:
                yield Yield(f"No {titled(role)}", score, getattr(office.vacancy, score))


@remembered
def council(kingdom: Kingdom) -> Counter[str]:
    totals: Counter[str] = Counter()
    for _, target, amount in (*leader_yields(kingdom), *vacancy_yields(kingdom)):
        totals[target] += amount
    return totals


def reshuffled(kingdom: Kingdom) -> None:
    """Call this after any change to a leader."""
    kingdom.memo.pop("council", None)


def named(kingdom: Kingdom, role: str) -> str:
    """Title and name, or the title alone if the GM gave no name."""
    name = kingdom.leaders[role].name
    return f"{titled(role)} {name}" if name else f"The {titled(role)}"


def roster(kingdom: Kingdom) -> dict[str, str]:
    return {role: named(kingdom, role) for role in kingdom.leaders}

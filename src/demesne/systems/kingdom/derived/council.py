"""What the leaders add, and what their empty seats cost."""

from collections.abc import Iterator

from demesne.engine.typed import titled
from demesne.systems.kingdom.derived.holdings import RULERS_REACH, Totals, Yield, size, total
from demesne.systems.kingdom.state import Kingdom, Leader, memoized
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
    return next((role for role in DEPUTIES if _can_deputize(kingdom, role)), None)


def _can_deputize(kingdom: Kingdom, role: str) -> bool:
    """Not while ruling a vassal for its Viceroy."""
    return bool(serving(kingdom, role)) and not kingdom.has(f"leader_abroad:{role}")


@memoized
def vacancies(kingdom: Kingdom) -> set[str]:
    filled = {role for role in kingdom.leaders if serving(kingdom, role)}
    filled |= {"ruler"} if filled.intersection(RULERS) or deputy(kingdom) else set()
    return {role for role in kingdom.tables.roles if role not in filled or kingdom.has(f"leader_doubted:{role}")}


def vacant(kingdom: Kingdom, role: str) -> bool:
    return role in vacancies(kingdom)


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
    reach = 1 + sum(size(kingdom) > most for most in RULERS_REACH) if role in RULERS else 1
    return list(dict.fromkeys([*kingdom.leaders[role].focus, *SCORES]))[:reach]


def leader_yields(kingdom: Kingdom) -> Iterator[Yield]:
    for role, leader in kingdom.leaders.items():
        for score in scores_served(kingdom, role):
            yield named(kingdom, role), score, benefit(kingdom, role)
        if leader.foreign_match and leader.married:
            yield f"Marriage of {leader.name}", LOYALTY, 2


def vacancy_yields(kingdom: Kingdom) -> Iterator[Yield]:
    for role, office in kingdom.tables.roles.items():
        if vacant(kingdom, role):
            yield f"No {titled(role)}", "unrest", office.vacancy_unrest
            for score in SCORES:
                yield f"No {titled(role)}", score, getattr(office.vacancy, score)


@memoized
def council(kingdom: Kingdom) -> Totals:
    return total(leader_yields(kingdom), vacancy_yields(kingdom))


def named(kingdom: Kingdom, role: str) -> str:
    """Title and name, or the title alone if the GM gave no name."""
    name = kingdom.leaders[role].name
    return f"{titled(role)} {name}" if name else f"The {titled(role)}"


def roster(kingdom: Kingdom) -> dict[str, str]:
    return {role: named(kingdom, role) for role in kingdom.leaders}

"""Stats and resources of a group's own."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from demesne.engine.sheet import Stats
from demesne.engine.state import Domain
from demesne.engine.stats import Part, Stat, modifiers, total
from demesne.engine.turn import Turn
from demesne.errors import Refusal
from demesne.house_rules.amounts import whole
from demesne.house_rules.model import HouseStat


@dataclass(frozen=True)
class OwnStat:
    """What it holds stays in the domain when its pack goes, and is there again if the pack comes back."""

    rule: HouseStat
    work_out: Callable[[str, Domain], int]  # a formula, or a part of one

    def base(self, domain: Domain) -> int:
        """Before modifiers."""
        if self.rule.formula:
            return self.work_out(self.rule.formula, domain)
        return self._limited(domain.added_stats.get(self.rule.id, self.rule.start))

    def value(self, domain: Domain) -> int:
        return self._limited(self.base(domain) + domain.bonus(self.rule.id))

    def add(self, domain: Domain, turn: Turn, amount: int) -> None:
        domain.added_stats[self.rule.id] = self._limited(self.base(domain) + amount)

    def stat(self) -> Stat[Domain]:
        rule = self.rule
        return Stat(
            rule.id,
            rule.title,
            self.value,
            self._parts,
            headline=rule.headline,
            better=rule.better,
            secret=rule.secret,
            put=self._put,
        )

    def _put(self, domain: Domain, value: int) -> None:
        if value != (limit := self._limited(value)):
            raise Refusal(f"{self.rule.title} cannot be {'above' if value > limit else 'below'} {limit:,}.")
        if not self.rule.formula:
            domain.added_stats[self.rule.id] = self._limited(value - domain.bonus(self.rule.id))

    def _limited(self, number: int) -> int:
        low, high = self.rule.low, self.rule.high
        number = number if low is None else max(low, number)
        return whole(number if high is None else min(high, number))

    def _parts(self, domain: Domain) -> list[Part]:
        base = self.base(domain)
        parts = [Part(term, self.work_out(term, domain)) for term in _terms(self.rule.formula)]
        parts.append(Part("Fractions" if parts else "On the books", base - total(parts)))
        parts += modifiers(domain, self.rule.id)
        gap = self.value(domain) - total(parts)
        return [*parts, Part(f"Never below {self.rule.low}" if gap > 0 else f"Never above {self.rule.high}", gap)]


def _terms(formula: str) -> Iterator[str]:
    """What it adds up: `a + 2 * (b - c)` has two."""
    depths = list(accumulate((letter == "(") - (letter == ")") for letter in formula))
    signs = [found.end() - 1 for found in re.finditer(r"(?:(?<! x)(?<=[\w)])) *[+\-−–]", formula)]
    for start, end in pairwise([0, *(place for place in signs if not depths[place]), len(formula)]):
        if term := formula[start:end].removeprefix("+").strip():
            yield term


def stat_blocks(stats: list[HouseStat]) -> list[Stats]:
    blocks = (
        Stats(title, [stat.id for stat in stats if stat.secret == secret])
        for title, secret in (("House stats", False), ("Secret stats", True))
    )
    return [block for block in blocks if block.stats]

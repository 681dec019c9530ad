"""Fills the {blanks} in a pack's titles and texts, and picks the places and people that they name."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from demesne.engine.state import Domain
from demesne.engine.turn import NoTarget, Turn
from demesne.errors import slug
from demesne.house_rules.names import PLACE, Names
from demesne.house_rules.parts import seasons


class Blanks(Mapping[str, str]):
    """Each is worked out only if it is asked for. A subject that is not yet picked reads as "a settlement"."""

    def __init__(self, names: Names, domain: Domain, numbers: Mapping[str, int] | None = None) -> None:
        self.names, self.domain, self.numbers = names, domain, numbers or {}
        self.labels = names.base.events.labels(domain)

    def __getitem__(self, typed: str) -> str:
        names, domain, name = self.names, self.domain, slug(typed)
        if name in self.numbers:
            return str(self.numbers[name])
        if name in self.labels:
            return self.labels[name]
        if name == "domain":
            return domain.name
        if name == "date":
            return names.system.date(domain.world, domain.world.now)
        if kind := names.subject(name):
            return names.subjects[kind].words
        if names.has_calendar and name in (words := seasons.words_now(domain)):
            # Where turns are weeks or years, the date stands in for a month or a season that the calendar lacks.
            return words[name] or ("" if name == seasons.FESTIVAL else self["date"])
        name = names.spellings[name]
        return names.edicts[name].level(domain).title if name in names.edicts else str(names.figures[name](domain))

    def __iter__(self) -> Iterator[str]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)


def is_blank(names: Names, typed: str, labels: Iterable[str]) -> bool:
    calendar = (*seasons.KINDS, *seasons.FIGURES) * names.has_calendar
    return slug(typed) in ("domain", "date", *calendar, *labels, *names.spellings) or bool(names.subject(typed))


class Cast:
    """The subjects of one event or action. Each is picked when first needed, and then kept with its name."""

    def __init__(self, names: Names, domain: Domain, named: dict[str, str], at: str = "") -> None:
        """`at` is the name of the place, if that is not left to chance."""
        self.names, self.domain, self.named, self.at = names, domain, named, slug(at)

    def picked(self, kind: str) -> str:
        return self.named.get(f"{kind} id", "")

    def options(self, kind: str, needing: Iterable[str] = ()) -> Mapping[str, str]:
        """A place must have each of the subjects that it is `needing`, where those belong to places."""
        subjects = self.names.subjects
        found = subjects[kind].options(self.domain, self.picked(PLACE))
        if kind != PLACE:
            return found
        local = [subjects[each] for each in needing if subjects[each].local]
        return {
            place: name
            for place, name in found.items()
            if self.at in ("", slug(place), slug(name)) and all(each.options(self.domain, place) for each in local)
        }

    def is_possible(self, kinds: list[str]) -> bool:
        return all(self.options(PLACE if self.names.subjects[kind].local else kind, kinds) for kind in kinds)

    def pick(self, kind: str, turn: Turn, needing: Iterable[str] = (), secret: bool = False) -> str:
        """Returns its id. Raises `NoTarget` if there is none to pick."""
        if not self.picked(kind):
            if self.names.subjects[kind].local:
                self.pick(PLACE, turn, [kind, *needing], secret)
            options, purpose = self.options(kind, needing), "Where" if kind == PLACE else f"Which {kind}"
            chosen = _unseen(turn, options, purpose) if secret else turn.pick(options, purpose)
            self.named |= {f"{kind} id": chosen, kind: options[chosen]}
        return self.picked(kind)


def _unseen(turn: Turn, options: Mapping[str, Any], purpose: str) -> str:
    if not options:
        raise NoTarget
    return [*options][turn.roll(f"1d{len(options)}", purpose, secret=True) - 1 if len(options) > 1 else 0]

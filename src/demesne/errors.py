"""The one error that users meet, and help with mistyped names."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache


class Refusal(Exception):
    """Demesne will not do what was asked. The message says why, and nothing has changed."""


class Stale(Refusal):
    """Someone else acted first, so the command was meant for a moment that has passed."""


class RuleFailure(Refusal):
    """A rule raised an error. `report` is fit to send to its authors."""

    def __init__(self, message: str, report: str = "", *, skippable: bool = False) -> None:
        super().__init__(message)
        self.report, self.skippable = report, skippable


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """The id that a name goes by: "Caster's Tower" is `casters_tower`."""
    plain = re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold())
    return re.sub(r"[\W_]+", "_", plain).strip("_")


def lookup(typed: str, known: Collection[str], what: str) -> str:
    """Find the id meant by `typed`, whatever its case or punctuation, or refuse with a suggestion.

    Where `known` maps ids to titles, a title will do as well.
    """
    if typed in known:
        return typed
    spellings = {slug(name): name for name in known}
    if isinstance(known, Mapping):
        titles = {slug(title): name for name, title in known.items() if isinstance(title, str) and title}
        spellings = titles | spellings
    if slug(typed) in spellings:
        return spellings[slug(typed)]
    raise Refusal(f"There is no {what} '{typed}'.{_hint(slug(typed), spellings)}")


def _hint(typed: str, spellings: Mapping[str, str]) -> str:
    close = difflib.get_close_matches(typed, spellings, n=1, cutoff=0.65)
    close = close or [spelling for spelling in spellings if len(typed) > 2 and typed in spelling]
    if close:
        return f" Did you mean '{spellings[close[0]]}'?"
    names = list(dict.fromkeys(spellings.values()))
    if not names:
        return " There are none to choose from."
    return f" Choose from: {', '.join(names[:16])}{', ...' if len(names) > 16 else '.'}"

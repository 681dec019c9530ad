"""The figures that a line of the ledger can carry. Each docstring says what such a line's subject is."""

from typing import Literal

from msgspec import Struct

# A "detail" is told in the log, and left out of the chronicle: one blow of a battle, say.
LineKind = Literal["story", "detail", "event", "check", "effect", "roll", "answer", "override", "summary"]

# A line's weight, when a rule makes it a highlight.
NOTABLE = 1  # told if there is room: a building finished, a treaty
MAJOR = 2  # a founding, a battle, a death
HISTORIC = 3  # what the campaign will be remembered for: a conquest, a ruin


class _Tagged(Struct, omit_defaults=True, tag=str.lower):
    pass


class Announced(_Tagged):
    """An event, by its id. News that is on no table has no subject."""

    title: str
    tale: str = ""


class Running(_Tagged):
    """An event that goes on or is over, by its id."""

    title: str
    over: bool = False


class Checked(_Tagged):
    """A check, by its name."""

    natural: int
    bonus: int
    dc: int
    under: bool
    chance: float
    passed: bool
    fluke: bool = False  # the natural roll decided it, against the total


class Rolled(_Tagged):
    """A roll, by its purpose."""

    dice: str
    total: int
    faces: list[int] = []
    by: str = ""  # who typed it in


class Picked(_Tagged):
    """A random pick, by its purpose."""

    option: str
    title: str
    among: int
    by: str = ""  # who chose instead


class Answered(_Tagged):
    """A question, by its topic."""

    prompt: str
    answer: str
    title: str
    by: str


class Affected(_Tagged):
    """An effect, by its target."""

    source: str
    amount: int
    what: str
    until: str = ""
    over: bool = False


class Summary(_Tagged):
    """A domain at the end of a turn, by its id."""

    name: str
    stats: list[tuple[str, str, int]]  # id, title and value
    ended: str = ""


class Noted(_Tagged):
    """A note, by its id."""

    author: str
    text: str


class HeldBack(_Tagged):
    """An order that stays in the draft, by its id."""

    title: str
    reason: str


LineFigures = Announced | Running | Checked | Rolled | Picked | Answered | Affected | Summary | Noted | HeldBack

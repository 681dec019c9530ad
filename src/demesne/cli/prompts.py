"""Asks the person at the terminal. Ctrl-C raises `KeyboardInterrupt`."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import questionary

from demesne.cli.output import clean
from demesne.errors import Refusal

T = TypeVar("T")

SEARCH_FROM = 12  # choices


def select(prompt: str, choices: Sequence[tuple[str, T]], default: int = 0) -> T:
    listed = [questionary.Choice(clean(title), value=place) for place, (title, _) in enumerate(choices)]
    hint = "(type to search)" if len(choices) >= SEARCH_FROM else " "
    question = questionary.select(
        clean(prompt), listed, default=listed[default], instruction=hint, use_search_filter=True, use_jk_keys=False
    )
    place: int = question.unsafe_ask()
    return choices[place][1]


def type_in(prompt: str, understand: Callable[[str], Any] = str) -> str:
    """Asks until `understand` accepts what is typed. An empty answer is always accepted."""

    def objection(typed: str) -> bool | str:
        try:
            if typed.strip():
                understand(typed)
        except Refusal as refusal:
            return clean(str(refusal))
        return True

    return str(questionary.text(clean(prompt), validate=objection).unsafe_ask()).strip()

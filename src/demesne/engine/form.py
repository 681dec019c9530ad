"""Something a GM typed up, as a tree of text that remembers its line numbers.

Every value stays text until its reader says what it should be, so `no` can be a name and `8,000` a number.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from demesne.engine.typed import whole_number, yes_or_no
from demesne.errors import Refusal, lookup, slug

# A short file can stand for a vast one, as with YAML's aliases, so the limits are on what it unfolds to.
MOST_VALUES = 100_000
DEEPEST = 20


class Blank(NamedTuple):
    """One value of a moving-in sheet, as a form on screen asks for it."""

    path: str  # dotted, as in "edicts.taxation"
    label: str
    example: str = ""
    options: Collection[str] = ()


@dataclass
class Form:
    value: "str | list[Form] | dict[str, Form] | None"
    place: str  # "kingdom.yaml, line 12"
    name: str = "The sheet"
    warnings: list[str] = field(default_factory=list)  # one list, shared by the whole tree

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Form":
        """A part by name, which is empty if it was not typed. Call `among` first to forgive spelling."""
        return self.parts().get(key) or Form(None, self.place, key, self.warnings)

    def fail(self, why: str) -> NoReturn:
        raise Refusal(f"{self.place}: {why}")

    def warn(self, why: str) -> None:
        self.warnings.append(f"{self.place}: {why}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give any refusal raised inside this form's place."""
        try:
            yield
        except Refusal as refusal:
            self.fail(str(refusal))

    def says(self, *words: str) -> bool:
        return isinstance(self.value, str) and slug(self.value) in words

    def parts(self) -> dict[str, "Form"]:
        if self.value is None or self.says("none"):
            return {}
        if not isinstance(self.value, dict):
            self.fail(f"{self.name} must be made of 'name: value' lines, each with a space after the colon.")
        return self.value

    def among(self, known: Collection[str], what: str) -> "Form":
        """This form with its parts under their proper names. Any other name is an error."""
        parts: dict[str, Form] = {}
        for key, part in self.parts().items():
            with part.blamed():
                name = lookup(key, known, what)
            if name in parts:
                part.fail(f"'{key}' is given twice.")
            parts[name] = part
        return Form(parts if self else None, self.place, self.name, self.warnings)

    def entries(self) -> list["Form"]:
        """A list, which may also be typed as one entry, or as several with commas between."""
        if isinstance(self.value, str):
            names = [] if self.says("none") else [name.strip() for name in self.value.split(",")]
            return [Form(name, self.place, self.name, self.warnings) for name in names if name]
        return [self] if isinstance(self.value, dict) else self.value or []

    def text(self, default: str | None = None) -> str:
        if self.value is None and default is not None:
            return default
        if not isinstance(self.value, str):
            self.fail(f"{self.name} is missing." if self.value is None else f"{self.name} must be a single value.")
        return self.value

    def number(self, default: int | None = None, low: int | None = None, high: int | None = None) -> int:
        text = self.text(None if default is None else str(default))
        with self.blamed():
            return whole_number(text, self.name, low, high)

    def percent(self, default: int | None = None) -> int:
        text = self.text(None if default is None else str(default))
        with self.blamed():
            return whole_number(text.removesuffix("%"), self.name, 0, 100)

    def flag(self, default: bool = False) -> bool:
        text = self.text(str(default))
        with self.blamed():
            return yes_or_no(text, self.name)

    def number_if_given(self, low: int | None = None, high: int | None = None) -> int | None:
        return self.number(low=low, high=high) if self else None

    def flag_if_given(self) -> bool | None:
        return self.flag() if self else None

    def spread(self, main: str) -> "Form":
        """Let a single value stand for a form with one part: `warden: Hild` for `warden: {name: Hild}`."""
        return Form({main: self}, self.place, self.name, self.warnings) if isinstance(self.value, str) else self

    def named_entries(self) -> list[tuple[str, "Form"]]:
        """Things listed by name, whether as `name: details`, as bare names, or as entries with a `name`."""
        if isinstance(self.value, dict):
            return list(self.value.items())
        found: list[tuple[str, Form]] = []
        for entry in self.entries():
            parts = entry.spread("name").parts()
            name = next((part for key, part in parts.items() if slug(key) == "name"), None)
            if name is None:
                found += parts.items()
            else:
                rest = {key: part for key, part in parts.items() if part is not name}
                found.append((name.text(), Form(rest or None, entry.place, entry.name, self.warnings)))
        return found

    def choice(self, known: Collection[str], what: str, default: str | None = None) -> str:
        if self.value is None and default is not None:
            return default
        text = self.text()
        with self.blamed():
            return lookup(text, known, what)

"""Something a GM typed up, as a tree of text that remembers its line numbers.

Every value stays text until its reader says what it should be, so `no` can be a name and `8,000` a number. Each part
notes that it was read, and as what, so that `checking` can name whatever no reader asked for.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple, NoReturn

from demesne.engine.typed import titled, whole_number, yes_or_no
from demesne.errors import FileProblems, Problem, Refusal, UnknownName, lookup, slug

# A short file can stand for a vast one, as with YAML's aliases, so the limits are on what it unfolds to.
MOST_VALUES = 100_000
DEEPEST = 20
LEAVE_OUT = "(leave it out)"  # a correction
FORMULA_ERROR = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|ERROR!|SPILL!|CALC!|UNCALCULATED!)|Err:\d{3}")


class Blank(NamedTuple):
    """One value of a moving-in sheet, as a form on screen asks for it."""

    path: str  # dotted, as in "edicts.taxation"
    label: str
    example: str = ""
    options: Collection[str] = ()
    also: Collection[str] = ()  # what else a GM's spreadsheet may call it


class FormError(Refusal):
    """`stand_in` is a value with which reading could go on, in search of other problems."""

    def __init__(self, form: "Form", why: str, unknown: UnknownName | None = None, stand_in: str = "") -> None:
        super().__init__(f"{form.place}: {why}")
        self.form, self.why, self.unknown, self.stand_in = form, why, unknown, stand_in


@dataclass
class Form:
    value: "str | list[Form] | dict[str, Form] | None"
    place: str  # "kingdom.yaml, line 12"
    name: str = "The sheet"
    warnings: list[str] = field(default_factory=list)  # one list, shared by the whole tree
    _: KW_ONLY
    # Reading makes forms that are not in the tree, for a part that is missing or a piece between commas.
    origin: "Form | None" = field(default=None, repr=False, compare=False)
    missing: str = ""
    piece: str = ""
    optional: bool = False  # under a GM's own label, so it is only warned of if the rules cannot use it
    used: bool = field(default=False, compare=False)
    understood: list[str] = field(default_factory=list, compare=False)
    understood_name: str = field(default="", compare=False)
    trouble: str = field(default="", compare=False)

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str) -> "Form":
        """A part by name, which is empty if it was not typed. Call `among` first to forgive spelling."""
        return self.parts().get(key) or Form(None, self.place, key, self.warnings, origin=self.source, missing=key)

    @property
    def source(self) -> "Form":
        """The part of the tree that this one stands for."""
        return self if self.origin is None else self.origin

    def holding(self, value: "str | list[Form] | dict[str, Form] | None", piece: str = "") -> "Form":
        """This form, with its value put another way."""
        return Form(value, self.place, self.name, self.warnings, origin=self.source, piece=piece or self.piece)

    def fail(self, why: str) -> NoReturn:
        raise FormError(self, why)

    def warn(self, why: str) -> None:
        self.warnings.append(f"{self.place}: {why}")

    @contextmanager
    def blamed(self, stand_in: str = "") -> Iterator[None]:
        """Give any refusal raised inside this form's place, unless it has one."""
        try:
            yield
        except (FormError, FileProblems):
            raise
        except Refusal as refusal:
            unknown = refusal if isinstance(refusal, UnknownName) else None
            raise FormError(self, str(refusal), unknown, stand_in) from None

    def _understand(self, words: str) -> None:
        if self and words not in self.source.understood[-1:]:
            self.source.understood.append(words)

    def says(self, *words: str) -> bool:
        said = isinstance(self.value, str) and slug(self.value) in words
        self.source.used |= said
        return said

    def parts(self) -> dict[str, "Form"]:
        if self.value is None or self.says("none"):
            return {}
        if not isinstance(self.value, dict):
            self.fail(f"{self.name} must be made of 'name: value' lines, each with a space after the colon.")
        self.source.used |= not isinstance(self.source.value, str)
        return self.value

    def among(self, known: Collection[str], what: str, also: Mapping[str, str] | None = None) -> "Form":
        """This form with its parts under their proper names. Any other name is an error."""
        parts: dict[str, Form] = {}
        for key, part in self.parts().items():
            with part.blamed():
                name = lookup(key, known, what, also)
            if name in parts:
                part.fail(f"'{key.strip()}' is given twice: here, and in {parts[name].place}.")
            parts[name] = part
            part.understood_name = titled(name) if part is not self.source else part.understood_name
        return self.holding(parts if self else None)

    def named(self, typed: str, known: Collection[str], what: str, also: Mapping[str, str] | None = None) -> str:
        """What is meant by the name that `named_entries` gave with this form."""
        with self.blamed():
            name = lookup(typed, known, what, also)
        if self.origin is not None and not self:
            self.origin.understood.append(titled(name))
        else:
            self.understood_name = titled(name)
        return name

    def entries(self) -> list["Form"]:
        """A list, which may also be typed as one entry, or as several with commas between."""
        if isinstance(self.value, dict):
            return [self]
        if self.optional and str(self.value).isdecimal():
            self.fail(f"{self.name} needs names, and not how many there are.")
        self.source.used |= bool(self)
        if isinstance(self.value, str):
            names = [] if self.says("none") else [name.strip() for name in self.value.split(",")]
            return [self.holding(name, piece=name) for name in names if name]
        return self.value or []

    def text(self, default: str | None = None) -> str:
        return self._text(default, "1")

    def _text(self, default: str | None, stand_in: str) -> str:
        if self.value is None and default is not None:
            return default
        if self.value is None:
            raise FormError(self, f"{self.name} is missing.", stand_in=stand_in)
        if not isinstance(self.value, str):
            self.fail(f"{self.name} must be a single value.")
        if FORMULA_ERROR.fullmatch(self.value):
            why = f"The cell holds the error {self.value}. Mend its formula, or type the value."
            raise FormError(self, why, stand_in=stand_in)
        self.source.used = True
        return self.value

    def count(self, high: int) -> int:
        """How many there are of a thing that is listed: one, unless it has a number, or several that add up."""
        return sum(each.number(1, 0, high) for each in (self.entries() if isinstance(self.value, list) else [self]))

    def number(
        self, default: int | None = None, low: int | None = None, high: int | None = None, unit: str = ""
    ) -> int:
        """`unit` is a pattern for what may be typed beside it, such as BP."""
        guess = max(100 if default is None else default or 1, low or 0)
        stand_in = str(guess if high is None else min(guess, high))
        text = self._text(None if default is None else str(default), stand_in)
        if unit:
            text = re.sub(rf"(?i)(?<![a-z])(?:{unit})(?![a-z])\.?", "", text).strip() or text
        with self.blamed(stand_in):
            number = whole_number(text, self.name, low, high)
        self._understand(str(number))
        return number

    def percent(self, default: int | None = None) -> int:
        return self.number(default, 0, 100, unit="%")

    def flag(self, default: bool = False) -> bool:
        text = self._text(str(default), "no")
        with self.blamed("no"):
            truth = yes_or_no(text, self.name)
        self._understand("yes" if truth else "no")
        return truth

    def number_if_given(self, low: int | None = None, high: int | None = None) -> int | None:
        return self.number(low=low, high=high) if self else None

    def flag_if_given(self) -> bool | None:
        return self.flag() if self else None

    def spread(self, main: str) -> "Form":
        """Let a single value stand for a form with one part: `warden: Hild` for `warden: {name: Hild}`."""
        return self.holding({main: self}) if isinstance(self.value, str) else self

    def named_entries(self) -> list[tuple[str, "Form"]]:
        """Things listed by name, whether as `name: details`, as bare names, or as entries with a `name`."""
        if isinstance(self.value, dict):
            return list(self.parts().items())
        found: list[tuple[str, Form]] = []
        for entry in self.entries():
            parts = entry.spread("name").parts()
            name = next((part for key, part in parts.items() if slug(key) == "name"), None)
            if name is None:
                found += parts.items()
            else:
                rest = {key: part for key, part in parts.items() if part is not name}
                found.append((name.text(), entry.holding(rest or None)))
        return found

    def choice(
        self, known: Collection[str], what: str, default: str | None = None, also: Mapping[str, str] | None = None
    ) -> str:
        if self.value is None and default is not None:
            return default
        text = self._text(None, next(iter(known), ""))
        with self.blamed():
            name = lookup(text, known, what, also)
        self._understand(name if name.isupper() else titled(name))
        return name


@dataclass
class Document(Form):
    """The root of a tree that was read from files."""

    corrections: Mapping[str, str] = field(default_factory=dict)  # by a problem's key
    problems: list[Problem] = field(default_factory=list)  # met while the files were read
    findings: list[Problem] = field(default_factory=list)  # those, and the rules' own, at the last check

    def parts(self) -> dict[str, Form]:
        if refusing := [problem for problem in self.problems if problem.refuses]:
            raise FileProblems(refusing)
        return super().parts()

"""Checks a pack against the rules that it is to amend, and gives every name in it its proper spelling."""

import keyword
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec import Struct, inspect

from demesne import dice
from demesne.engine.actions import Action
from demesne.engine.form import Form
from demesne.engine.kit.calendar import Calendar
from demesne.engine.rulings import rulings_of
from demesne.engine.system import System
from demesne.engine.tables import tunables
from demesne.engine.typed import whole_number
from demesne.engine.vocabulary import USUAL
from demesne.errors import Refusal, lookup, slug
from demesne.house_rules.amounts import FUNCTIONS
from demesne.house_rules.entries import read_entry
from demesne.house_rules.mentions import EXPRESSIONS, KEYS, respelled
from demesne.house_rules.model import (
    ALL,
    WAS,
    HouseAction,
    HouseEdict,
    HouseEvent,
    HouseStat,
    Level,
    Pack,
    Price,
    Routine,
    Rule,
)
from demesne.house_rules.names import AGE, Names, domain_fields
from demesne.house_rules.parts.prices import number_fields
from demesne.house_rules.parts.table import MOST_ROLL, totals
from demesne.house_rules.review import review
from demesne.house_rules.script import RANDOM
from demesne.house_rules.shapes import ShapeReader, form_of, shape_of, unwrapped, written

NONE = "none"  # in a sweep, in place of a pack's name
PLAIN_WORD = r"(?!d\d|df$|x$)[^\W\d]\w*"
RESERVED = (*FUNCTIONS, AGE, USUAL, "and", "or", "not", "domain", "date", "place", "note", "done", "season", "festival")
NOUNS = {
    "value": "value or modifier called",
    "target": "modifier",
    "existing_event": "event",
    "moment": "step",
    "step": "step that can be replaced, called",
    "window": "phase for actions called",
    "point": "point of the turn",
    "resource": "resource to pay with called",
    "priced": "action with a price called",
    "any_entry": "catalogue entry",
}


def name_in(form: Form) -> str:
    parts = {slug(key): part for key, part in form.parts().items()}
    if "name" not in parts:
        form.fail("A pack begins with its name, as in 'name: Our house rules'.")
    if slug(parts["name"].text()) in ("", NONE):
        parts["name"].fail("A pack needs another name than that.")
    return parts["name"].text()


def read_pack(
    system: System[Any], form: Form, calendar: Calendar | None = None, renames: Mapping[str, str] | None = None
) -> Pack:
    """`system` is the rules as the earlier packs leave them. Stats and edicts are spelt anew by `renames`."""
    pack: Pack = _Reader(system, form, calendar, renames or {}).read(shape_of(Pack), form)
    form_of(written(pack), form.place)  # with its shorthands spelt out, it must still be within the limits
    return pack


def declared(system: System[Any], form: Form) -> Pack:
    """Just enough of a pack's stats and edicts for any part of it to name them."""
    parts, names = form.among(Pack.__struct_fields__, "section called"), Names(system)
    world = system.world()
    taken = {*names.titles, *map(slug, names.titles.values()), *system.world.__struct_encode_fields__, *RESERVED}
    taken |= {*domain_fields(system), *(ruling.id for ruling in rulings_of(world.rulings))}
    stats, edicts = [], []
    for section, kind in (("stats", HouseStat), ("edicts", HouseEdict)):
        for entry in filter(None, parts[section].entries()):
            typed = entry.spread("title").among(kind.__struct_fields__, "part called")
            title, was = typed["title"].text(), typed[WAS].text("")
            spellings = {slug(title), slug(was or title)}
            clashes = spellings & (taken | {*system.actions_by_id} if kind is HouseEdict else taken)
            if clashes or not all(re.fullmatch(PLAIN_WORD, name) for name in spellings):
                entry.fail(f"'{title}' already means something, or is not plain words. Choose another name.")
            taken |= spellings
            if kind is HouseStat:
                stats.append(HouseStat(title, was, formula=typed["formula"].text(""), secret=typed["secret"].flag()))
                continue
            levels = [
                each.spread("title").among(Level.__struct_fields__, "part called")
                for each in typed["levels"].entries()
                if each
            ]
            if len(levels) < 2:
                entry.fail(f"{title} needs two 'levels' or more. The first is in force until another is chosen.")
            edicts.append(
                HouseEdict(title, was, levels=[Level(each["title"].text(), each[WAS].text("")) for each in levels])
            )
    return Pack("", stats=stats, edicts=edicts)


class _Reader(ShapeReader):
    def __init__(self, system: System[Any], form: Form, calendar: Calendar | None, renames: Mapping[str, str]) -> None:
        self.system, self.vocabulary, self.renames = system, system.vocabulary, renames
        self.names = Names(system, [declared(system, form)], calendar)
        self.rulings = {ruling.id: ruling for ruling in rulings_of(system.world().rulings)}
        self.named: list[str] = []  # the pack's own names that an amount can use here
        self.latest: dict[str, str] = {}  # the word of each kind that was read last, such as a value's key
        self.choices = self.names.choices()
        self.rows: dict[str, dict[str, Any]] = {}

        # An event may lead to one that is written further down.
        parts = form.among(Pack.__struct_fields__, "section called")
        pack = Pack(name_in(form), parts[WAS].text(""))
        events = [
            Rule(title.text(), event.spread("title")[WAS].text(""))
            for event in parts["events"].entries()
            for key, title in event.spread("title").parts().items()
            if slug(key) == "title"
        ]
        self.own_events = {pack.id_of(event): event.title for event in events}
        self.own_spellings = {event.id: pack.id_of(event) for event in events}
        self.own_spellings |= {slug(event.title): pack.id_of(event) for event in events}

    def read(self, shape: inspect.Type, form: Form) -> Any:
        kind = unwrapped(shape)[1]
        if self.renames and isinstance(form.value, str) and kind in ("", *EXPRESSIONS, *KEYS):
            form = replace(form, value=respelled(form.value, kind, self.renames), origin=form.source)
        return super().read(shape, form)

    def word(self, kind: str, form: Form) -> Any:
        if kind == "row":
            path = self.latest["catalogue"]
            return read_entry(
                self, self.system.tables, path, self.latest["title"], form, self.rows.setdefault(path, {})
            )
        text = form.text()
        with form.blamed():
            own = getattr(self, f"_{kind}", None)
            word = own(text) if own else lookup(text, self.choices[kind], NOUNS.get(kind, kind))
        self.latest[kind] = word
        if kind == "formula":
            self.named = [USUAL, *next(each.terms for each in self.vocabulary.formulas if each.id == word)]
        return word

    # Words that are more than a choice from a list

    def _system(self, text: str) -> str:
        if slug(text) not in (self.system.id, slug(self.system.title)):
            raise Refusal(f"This pack is for the '{text}' rules, and the campaign plays the {self.system.id}.")
        return self.system.id

    def _amount(self, text: str) -> str:
        self.names.read_amount(text, self.named, may_roll=True)
        return text

    def _figure(self, text: str) -> str:
        self.names.read_amount(text, self.named, may_roll=False)
        return text

    def _condition(self, text: str) -> str:
        self.names.read_condition(text, self.named)
        return text

    def _dice(self, text: str) -> str:
        if max(map(abs, (totals(text)[0], totals(text)[-1]))) > MOST_ROLL:
            raise Refusal(f"A table's dice can show at most {MOST_ROLL:,}.")
        return text

    def _rolls(self, text: str) -> str:
        found = re.fullmatch(r"(-?[0-9]{1,5}) ?(?:(?:[-–—]|to|\.\.) ?(-?[0-9]{1,5}))?", text)
        # Percentile dice show 00 for 100.
        ends = [100 if end == "00" else int(end) for end in found.groups() if end] if found else []
        if not ends or not -MOST_ROLL <= ends[0] <= ends[-1] <= MOST_ROLL:
            raise Refusal(f"Cannot read the rolls '{text}'. Write a number, or a range from low to high such as 1-3.")
        return "-".join(map(str, dict.fromkeys(ends)))

    def _name(self, text: str) -> str:
        name, taken = slug(text), {*map(slug, self.names.titles.values()), *self.names.figures, *FUNCTIONS}
        taken -= self.names.dates.keys()  # a rule's own `month` or `year` comes first
        if not re.fullmatch(r"(?!d\d|df$|x$)[a-z]\w*", name, re.ASCII) or name in {*taken, AGE, "and", "or", "not"}:
            raise Refusal(f"'{text}' already means something, or is not a plain word. Choose another name.")
        self.named.append(name)
        return name

    def _field(self, text: str) -> str:
        if hasattr(Action, slug(text)) or keyword.iskeyword(slug(text)):
            raise Refusal(f"'{text}' already means something. Choose another name.")
        return self._name(text)

    def _id(self, text: str) -> str:
        if not 0 < len(slug(text)) <= 60:
            raise Refusal("An entry needs a name of up to 60 letters.")
        self.latest["title"] = text
        entries = self.names.entries[self.latest["catalogue"]]
        entries.append(next((name for name in entries if slug(name) == slug(text)), slug(text)))
        return entries[-1]

    def _any_entry(self, text: str) -> str:
        return lookup(text, [name for names in self.names.entries.values() for name in names], "catalogue entry")

    def _priced(self, text: str) -> str:
        name = lookup(text, self.choices["priced"], NOUNS["priced"])
        self.named = number_fields(self.names.base.actions_by_id[name])
        return name

    def _awaited(self, text: str) -> str:
        return ALL if slug(text) in (ALL, "every_event") else self._event(text)

    def _theme(self, text: str) -> str:
        return slug(text).replace("_", "-")

    def _check(self, text: str) -> str:
        if re.match(r"\d*d[\d%]", text.lower()):
            dice.odds(text)  # a check shows its chance, which some dice are too intricate to give
            return text
        if not self.vocabulary.checks:
            raise Refusal(
                f"The {self.system.id} rules have no checks of their own. Give dice, such as 2d6, and a 'dc'."
            )
        return lookup(text, list(self.vocabulary.checks), "check")

    def _event(self, text: str) -> str:
        """Of two with one title, the pack's own is meant."""
        return self.own_spellings.get(slug(text)) or lookup(
            text, self.choices["existing_event"] | self.own_events, "event"
        )

    def _sequel(self, text: str) -> str:
        return RANDOM if slug(text) == RANDOM else self._event(text)

    def _entry(self, text: str) -> str:
        path = self.vocabulary.deeds[self.latest["deed"]].catalogue
        if not path:
            raise Refusal(f"'{self.latest['deed']}' takes no 'what'.")
        return lookup(text, self.names.entries[path], f"entry of {path} called")

    def _path(self, text: str) -> str:
        paths = {f"{path}.{name}": name for path, entries in self.names.entries.items() for name in entries}
        return lookup(text, paths, "catalogue entry")

    def _rule(self, text: str) -> str:
        path = text.removeprefix("rulings.").removeprefix("tables.")
        return lookup(path, [*self.rulings, *tunables(self.system.tables)], "ruling or table value")

    def _setting(self, text: str) -> str:
        if ruling := self.rulings.get(self.latest["rule"]):
            return lookup(text, list(ruling.options), f"'{ruling.id}' option")
        return str(whole_number(text, self.latest["rule"]))

    def begin(self, kind: type[Struct]) -> None:
        if kind in (HouseEvent, HouseAction, Routine, HouseStat, Level, Price):
            self.named = [AGE] * (kind is HouseEvent)

    def review(self, made: Struct, form: Form) -> None:
        review(self.names, made, form)

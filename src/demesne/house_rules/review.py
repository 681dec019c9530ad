"""The faults in a pack that no single word of it shows."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from demesne.engine.actions import DONE
from demesne.engine.form import Form
from demesne.engine.state import World
from demesne.errors import near_miss, slug
from demesne.house_rules import script
from demesne.house_rules.blanks import is_blank
from demesne.house_rules.mentions import blanks_in, names_in, names_used
from demesne.house_rules.model import HouseAction, HouseEdict, HouseEvent, HouseStat, Level, Pack, Routine, Rule
from demesne.house_rules.names import AGE, PLACE, Names
from demesne.house_rules.parts.table import MOST_ROLL, mentioned, totals
from demesne.house_rules.script import span, walk

# The parts that the players read, or that set what they pay, and so cannot name a secret stat.
PUBLIC: dict[type[Struct], tuple[str, ...]] = {
    Pack: ("formulas", "prices"),
    HouseStat: ("formula", "worth"),
    HouseEvent: ("title", "text"),
    HouseAction: ("title", "text", "rule", "cost", "uses", "needs"),
    HouseEdict: ("text",),
    Level: ("cost", "uses", "needs"),
    Routine: ("title",),
    script.Option: ("option", "cost", "uses"),
    script.Choose: ("choose",),
}


def _review_secrets(names: Names, made: Struct, form: Form) -> None:
    is_the_gms = getattr(made, "secret", False) or getattr(made, "by", "") == "gm"
    for part in PUBLIC.get(type(made), ()) if names.secret and not is_the_gms else ():
        if found := sorted(names_used(made, [part]) & names.secret):
            typed = next((each for key, each in form.spread("title").parts().items() if slug(key) == part), form)
            typed.fail(f"{names.titles[names.spellings[found[0]]]} is secret, and the players could read it from this.")
    if isinstance(made, Level) and any(
        names_in(text) & names.secret for target, text in made.modifier.items() if target not in names.secret
    ):
        form.fail("A secret stat cannot set a modifier that the players see.")


def review(names: Names, made: Struct, form: Form) -> None:
    _review_secrets(names, made, form)
    match made:
        case HouseEdict():
            _review_titles(made.levels, [form] * len(made.levels))
        case Pack():
            _review_pack(names, made, form.among(Pack.__struct_fields__, "section"))
        case HouseEvent() | HouseAction() | Routine():
            _review_rule(names, made, form)
        case script.Roll():
            rows = next(part for key, part in form.parts().items() if slug(key) == "rows")
            _review_rolls(zip(made.rows, rows.parts().values(), strict=True), made.roll, totals(made.roll))
        case _ if fault := _fault(names, made):
            form.fail(fault)


def review_against(names: Names, world: World[Any], pack: Pack, form: Form) -> None:
    """Warn of what the campaign, as it is today, has no name for."""
    domains = list(world.domains.values())
    places = [names.subjects[PLACE].options(domain, "") for domain in domains]
    known = {slug(name) for each in places for name in (*each, *each.values())}
    labels = [label for domain in domains for label in names.base.events.labels(domain)]
    for section in ("events", "actions", "every_turn") if domains else ():
        for rule, entry in zip(getattr(pack, section), filter(None, form[section].entries()), strict=True):
            if (place := getattr(rule, "place", "")) and slug(place) not in known:
                entry.warn(f"There is no place called '{place}' yet, and {rule.title} cannot come until there is.")
            steps = list(walk([*getattr(rule, "first", ()), *rule.do]))
            own = [AGE, *getattr(rule, "fields", ()), *(name for step in steps for name in getattr(step, "let", ()))]
            for blank in dict.fromkeys(blank for part in (rule, *steps) for blank in blanks_in(part)):
                if not is_blank(names, blank, [*labels, *own]):
                    likely = near_miss(blank, [*names.spellings, *names.subjects, *own])
                    hint = f" Did you mean {{{likely}}}?" * bool(likely)
                    entry.warn(f"{{{blank}}} is not a name, so it will be printed as it stands.{hint}")


def _fault(names: Names, made: Struct) -> str | None:
    vocabulary, rules = names.vocabulary, f"The {names.system.id} rules"
    match made:
        case script.Check() if any((name in vocabulary.checks) == bool(made.dc) for name in made.check):
            return "A check on dice needs a 'dc'. One of the system's own has its DC already, and takes a 'bonus'."
        case script.Deed() if (catalogue := vocabulary.deeds[made.deed].catalogue) and not made.what:
            return f"'{made.deed}' needs 'what', an entry of {catalogue}."
        case script.Modifier() | script.Note() if made.turns and not names.points:
            return f"{rules} have no point at which an effect could end."
        case HouseStat() if names_in(made.formula) & {made.id, slug(made.title)}:
            return f"{made.title} cannot be worked out from itself."
        case Level() if not slug(made.title):
            return f"'{made.title}' cannot be a title. Choose another."
        case Level() if any(getattr(step, "meanwhile", False) for step in walk(made.every_turn)):
            return "'meanwhile' is for an event. What lasts as long as a level does goes under its 'modifier'."
        case script.Option() | HouseAction() | Level() if made.cost and not names.currency:
            return f"{rules} have nothing to pay a cost with."
    return None


def _review_rule(names: Names, rule: HouseEvent | HouseAction | Routine, form: Form) -> None:
    if slug(rule.title) in ("", DONE, script.RANDOM) or slug(rule.title).isdecimal():
        form.fail(f"'{rule.title}' cannot be a title. Choose another.")
    if fault := _fault(names, rule):
        form.fail(fault)
    steps = list(walk([*getattr(rule, "first", ()), *rule.do]))
    if not (isinstance(rule, HouseEvent) and rule.continues):
        if any(getattr(step, "meanwhile", False) for step in steps):
            form.fail(f"'meanwhile' is for an event with 'continues: yes', which {rule.title} is not.")
    elif rule.do and not any(isinstance(step, script.End | script.Gm) for step in steps):
        form.warn(f"No step ends {rule.title}, so it goes on until the GM does.")
    if isinstance(rule, HouseEvent) and rule.table:
        rows = next(part for key, part in form.parts().items() if slug(key) == "table")
        _review_rolls(zip(rule.table, rows.parts().values(), strict=True), rule.table_dice, totals(rule.table_dice))


def _review_pack(names: Names, pack: Pack, form: Form) -> None:
    places = {name: [each for each in form[name].entries() if each] for name in ("events", "actions", "every_turn")}
    for name, forms in places.items():
        _review_titles(getattr(pack, name), forms)
    for action, place in zip(pack.actions, places["actions"], strict=True):
        if {action.id, slug(action.title)} & {name for name, of in names.spellings.items() if of in names.edicts}:
            place.fail(f"There is an edict called '{action.title}'. Choose another name.")
    events = list(zip(pack.events, places["events"], strict=True))
    rolled = [(event.rolls, place) for event, place in events if event.rolls]
    usual = names.system.events
    if pack.dice and not rolled:
        form["dice"].fail("With 'dice', the pack's events are the whole table, so they need their 'rolls'.")
    if pack.dice:
        _review_rolls(rolled, pack.dice, totals(pack.dice))
    elif rolled:
        _review_rolls(
            rolled, "The usual table", range(min(usual.by_roll, default=1), max(usual.by_roll, default=0) + 1)
        )
    for path, entries in names.entries.items():
        if entries and all(f"{path}.{name}" in pack.without.entries for name in entries):
            form["without"].fail(f"At least one entry of {path} must be left.")
    weights = sum(pack.weights.values()) + sum(
        1 if each.weight is None else each.weight for each in pack.events if not each.rolls
    )
    if weights and weights + max(*usual.by_roll, totals(pack.dice or usual.dice)[-1], 0) > MOST_ROLL:
        form.fail(f"With these weights the event table would have more than {MOST_ROLL:,} faces.")
    _review_leads(pack, events)


def _review_leads(pack: Pack, events: list[tuple[HouseEvent, Form]]) -> None:
    reachable = mentioned(pack) | set(pack.weights)
    for event, place in events if pack.dice else ():
        if not (event.rolls or event.replaces or event.weight is not None or pack.id_of(event) in reachable):
            place.warn(f"{event.title} has no 'rolls' or 'weight', and nothing leads to it, so it never comes up.")
    leads = {pack.id_of(event): set(event.table.values()) for event in pack.events}
    for event, place in events:
        reached = leads[pack.id_of(event)]
        while more := {far for near in reached for far in leads.get(near, ())} - reached:
            reached = reached | more
        if pack.id_of(event) in reached:
            place.fail(f"The table of {event.title} leads back to itself.")


def _review_titles(rules: Sequence[Rule], forms: list[Form]) -> None:
    seen: set[str] = set()
    for rule, form in zip(rules, forms, strict=True):
        if slug(rule.title) in seen:
            form.fail(f"'{rule.title}' is given twice.")
        seen.add(slug(rule.title))


def _review_rolls(rows: Iterable[tuple[str, Form]], dice: str, possible: range) -> None:
    taken: set[int] = set()
    for rolls, form in rows:
        numbers = span(rolls)
        if impossible := [end for end in (numbers[0], numbers[-1]) if end not in possible]:
            form.fail(f"{dice} cannot give {impossible[0]}.")
        if twice := taken.intersection(numbers):
            form.fail(f"Two rows have the roll {min(twice)}.")
        taken.update(numbers)

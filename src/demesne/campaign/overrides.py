"""The GM's overrides. Each applies to the state before any open move, which then runs again."""

from typing import Any

import msgspec
from msgspec import UNSET

from demesne.campaign.changes import Change, applied
from demesne.campaign.commands import AddModifier, EndEvent, Import, RemoveModifier, SetValues, Veto
from demesne.campaign.desk import OpenMove
from demesne.campaign.ledger import Line
from demesne.campaign.paths import change_at
from demesne.campaign.sitting import Sitting
from demesne.campaign.soundness import fault
from demesne.campaign.tape import RecordedTurn
from demesne.engine import effects, play
from demesne.engine.rulings import rulings_of
from demesne.engine.state import EVERYONE, GM, Effect, Move, Settings, World
from demesne.engine.system import System
from demesne.engine.tables import adjusted
from demesne.engine.typed import whole_number
from demesne.errors import Refusal, lookup, slug

ADJUSTMENT = "GM's adjustment"


def set_values(sitting: Sitting, command: SetValues) -> None:
    lines = []
    for path, value in command.values.items():
        sitting.world, text = edited(sitting.system, sitting.world, sitting.domain_id, path, str(value).strip())
        lines.append(Line("override", f"The GM sets {text}.", GM))
    for domain in sitting.world.domains.values():
        domain.reckon()
    _conclude(sitting, "Set", lines)


def edited(system: System[Any], world: World[Any], domain: str, path: str, text: str) -> tuple[World[Any], str]:
    """The world with one value set, and that in words. A path starts at the domain, or at the campaign."""
    system = system.under(world)
    own, shared = type(world.domains[domain]).__struct_fields__ if domain else (), world.__struct_fields__
    starts, homes = [*own, *shared, *system.stats_by_id], rule_homes(system)
    typed, *rest = (f"{homes[path]}.{path}" if path in homes and path not in starts else path).split(".")
    if typed not in starts and slug(typed) not in starts:
        return edited(system, world, domain, _meant(path, starts, homes), text)
    first = slug(typed)
    if first in ("packs", "displaced") and first not in own:
        raise Refusal("House rules are changed by adding and removing packs.")
    if first not in own and first not in shared and not rest:
        return world, _adjust_stat(system, world, domain, first, text)
    state = msgspec.to_builtins(world)
    if first == "tables" and rest:
        numbers = system.tunables
        rest = [lookup(".".join(rest), numbers, "table value")]
    change = change_at(state, system.world, ["domains", domain, first, *rest] if first in own else [first, *rest], text)
    if change.path == ["settings", "skip_themes"] and isinstance(change.after, list):
        change.after = [lookup(theme, system.events.themes, "theme") for theme in change.after]
    try:
        world = msgspec.convert(applied(state, [change]), system.world)
        adjusted(system.tables, world.tables)
    except msgspec.ValidationError as error:
        raise Refusal(f"Cannot set {path}: {error}.") from None
    return world, _in_words(path, change)


def rule_homes(system: System[Any]) -> dict[str, str]:
    """Where in the state each ruling, setting and table value is kept."""
    homes = dict.fromkeys([ruling.id for ruling in rulings_of(system.world().rulings)], "rulings")
    return homes | dict.fromkeys(Settings.__struct_fields__, "settings") | dict.fromkeys(system.tunables, "tables")


def _meant(path: str, starts: list[str], homes: dict[str, str]) -> str:
    """A rule that is spelt loosely; or else a refusal, with the nearest name of either sort."""
    first = path.partition(".")[0]
    in_tables = any(rule.startswith(f"{slug(first)}.") for rule in homes)
    return lookup(path if in_tables else first, [*starts, *homes], "value called")


def _in_words(path: str, change: Change) -> str:
    before, after = (
        "nothing" if v is UNSET else msgspec.json.encode(v).decode() for v in (change.before, change.after)
    )
    return f"{path} from {before} to {after}"


def _adjust_stat(system: System[Any], world: World[Any], name: str, stat_id: str, text: str) -> str:
    """A stat that is worked out is set by a modifier that makes up the difference."""
    domain, stat = world.domains[name], system.stats_by_id[stat_id]
    if stat.id not in system.targets:
        raise Refusal(f"{stat.title} is counted from the state. Change what it counts; `why` shows that.")
    before, wanted = stat.value(domain), whole_number(text, stat.title)
    # One pass is not always enough: a stat may be held at a floor, or halved.
    for _ in range(10_000):
        if (gap := wanted - stat.value(domain)) == 0:
            return f"{stat.title} from {before} to {wanted}"
        effect = domain.add_effect(Effect(source=ADJUSTMENT, target=stat.id, amount=gap))
        if not domain.effects[effect].amount:
            domain.remove_effect(effect)
    raise Refusal(f"No modifier can make {stat.title} {wanted}.")


def add_modifier(sitting: Sitting, command: AddModifier) -> None:
    system = sitting.system
    typed, colon, scope = command.target.partition(":")
    target = lookup(typed, dict.fromkeys(system.stats_by_id, "") | dict(system.targets), "stat")
    if target not in system.targets:
        raise Refusal(f"{system.stats_by_id[target].title} takes no modifiers. Use `set` to change it.")
    turn = _gms_turn(sitting, command.name or command.why or ADJUSTMENT)
    points = {step.id: step.title for step in system.steps if step.run is effects.expire}
    until = None
    if command.turns is not None or command.point:
        times = whole_number(str(1 if command.turns is None else command.turns), "The number of turns", low=1)
        until = turn.next(lookup(command.point or list(points)[-1], points, "point of the turn"), times)
    audience = GM if command.secret else EVERYONE
    turn.tell(f"The GM adds a modifier, {turn.source}.", to=audience, kind="override")
    amount = whole_number(str(command.amount), "The amount")
    turn.affect(target + colon + scope, amount, until=until, once=command.once, to=audience)
    _conclude(sitting, "Modifier", turn.lines, public=not command.secret)


def remove_modifier(sitting: Sitting, command: RemoveModifier) -> None:
    held = sitting.domain.effects
    wanted = lookup(command.name, [*held, *(effect.source for effect in held.values())], "modifier")
    lines = []
    for name in [wanted] if wanted in held else [name for name, effect in held.items() if effect.source == wanted]:
        effect = sitting.domain.remove_effect(name)
        text = f"The GM removes {effect.source}: {effects.describe(sitting.system, effect).what}."
        lines.append(Line("override", text, sitting.domain.owner if effect.audience == EVERYONE else effect.audience))
    _conclude(sitting, "Modifier", lines)


def end_event(sitting: Sitting, command: EndEvent) -> None:
    domain, events = sitting.domain, sitting.system.events
    titles = events.titles(domain)
    running = {name: titles[ongoing.event] for name, ongoing in domain.events.items()}
    typed = events.find(command.event, domain).id if command.event.isdecimal() else command.event
    name = lookup(typed, running, "running event")
    turn = _gms_turn(sitting, running[name])
    turn.tell(f"The GM ends {running[name]}.", kind="override")
    events.end(domain.events[name], domain, turn)
    _conclude(sitting, "End event", turn.lines, public=True)


def import_file(sitting: Sitting, command: Import) -> None:
    importer = next(iter(sitting.system.importers.values()), None)
    if importer is None:
        raise Refusal(f"The {sitting.system.id} rules take in no files.")
    reading, turn = importer.read(command.text, command.source), _gms_turn(sitting, "Import")
    importer.take_in(sitting.domain, turn, reading)
    sitting.notices += reading.warnings
    _conclude(sitting, "Import", turn.lines, public=True)


def veto(sitting: Sitting, command: Veto) -> None:
    held = sitting.desk.asking(sitting.domain_id)
    if held is None:
        raise Refusal("Nothing is waiting for an answer. To take back what has happened, use `undo`.")
    title = play.title(sitting.system, sitting.world, held.move)
    entry = sitting.entry("Veto", why=command.why, lines=[Line("override", f"The GM vetoes {title}.", GM)])
    sitting.pass_over(held, entry)
    sitting.play(1 if sitting.world.step else 0)


def _gms_turn(sitting: Sitting, source: str) -> RecordedTurn:
    move = Move("action", "override", sitting.domain_id)
    turn = sitting.turn_for(OpenMove(move, sitting.actor.name), auto=True)
    turn.take_up(move, source)
    return turn


def _conclude(sitting: Sitting, title: str, lines: list[Line], public: bool = False) -> None:
    if wrong := fault(sitting.system, sitting.world):
        raise Refusal(f"That would break the campaign: {wrong}.")
    entry = sitting.entry(title, why=sitting.why, lines=lines, audience=sitting.domain.owner if public else GM)
    play.move_on(sitting.system, sitting.world)
    sitting.conclude(entry)
    sitting.catch_up()

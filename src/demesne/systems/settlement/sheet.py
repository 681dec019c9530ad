"""A settlement's sheet. A dagger marks what rests on Demesne's own tables."""

from collections.abc import Iterator

from demesne.engine.sheet import Block, Progress, Span, Stats, Table, Timeline, Warnings
from demesne.engine.typed import counted, listed, titled
from demesne.systems.settlement.actions.base import actions_left, declared, described, uncommitted
from demesne.systems.settlement.actions.standing import in_brief
from demesne.systems.settlement.derived import hex_map, visits
from demesne.systems.settlement.derived.prospects import NEIGHBOUR_COLUMNS, neighbour, odds, prospect
from demesne.systems.settlement.events.table import event_chance
from demesne.systems.settlement.moments import ORDERS
from demesne.systems.settlement.rules import projects, rolls
from demesne.systems.settlement.rules.mining import output
from demesne.systems.settlement.state import Settlement, Visit
from demesne.systems.settlement.tables import FLEXIBILITY, MILITARY, MONTH, PRIMARY
from demesne.systems.settlement.targets import TITLES, benefits, worded

OURS = "†"
LEGEND = "Demesne's own rule or table, not the series'. The GM can change any of its figures."
UNKNOWN = "Not known to you, nor are its scouts and spies. The odds on this sheet leave them out."


def outlook(settlement: Settlement) -> list[str]:
    purse = (
        f"Treasury {settlement.treasury:,} gp, stock {settlement.stock:,} gp, output {output(settlement):,} gp a week"
    )
    lines = [f"{settlement.name}: {purse}, population {settlement.population} of {settlement.max_population}."]
    catalogue = settlement.world.catalogue
    lines += [f"{catalogue[name].name}: {prospect(settlement, name)[1]}." for name in settlement.projects]
    if visit := visits.waiting(settlement):
        stakes = visits.Reckoning(settlement, visit).stakes()
        terms = (
            f"{answer.capitalize()}{' (chosen)' * (answer == visit.answer)}: {stakes[answer]}." for answer in stakes
        )
        lines += [_call(settlement, visit), *terms]
    if settlement.world.step == ORDERS and not settlement.guessed:
        orders = [described(settlement, order) for _, order in declared(settlement)]
        left = (
            f"{counted(max(0, actions_left(settlement)), 'action')} left, and {uncommitted(settlement):,} gp to spare."
        )
        lines.append(f"Declared: {listed(orders)}. {left}" if orders else left)
    return lines


def _call(settlement: Settlement, visit: Visit) -> str:
    return visits.wish(settlement, visit) + " Answer with `reply`." * (not visit.answer)


def _warnings(settlement: Settlement) -> Iterator[str]:
    now, forms = settlement.world.now, settlement.tables.connections
    if (visit := visits.waiting(settlement)) and not visit.answer:
        yield _call(settlement, visit)
    if 0 < settlement.population <= settlement.tables.attacks["invade"].damage_die:
        yield f"Only {settlement.population} are left. One invasion or plague could empty the settlement."
    if not settlement.treasury and any(projects.pays_as_it_goes(settlement, p) for p in settlement.projects.values()):
        yield "The treasury is empty, so no project can go on until stock is sold."
    for partner, held in settlement.connections.items():
        for name, last in held.items():
            if forms[name].renewed and 0 < last < now + MONTH:
                tie = f"{forms[name].name} to {settlement.world.place(partner).name}"
                yield f"{tie}: {forms[name].cost:,} gp falls due as week {last} ends."


def _projects(settlement: Settlement) -> Iterator[Block]:
    world, spans = settlement.world, []
    for name, project in settlement.projects.items():
        item, (week, words) = world.catalogue[name], prospect(settlement, name)
        yield Progress(item.name, project.progress, project.cost, f"{item.stat} at DC {project.dc}, {words}")
        spans += [Span(item.name, project.began, week)] if week else []
    if len(spans) > 1:
        yield Timeline("Projects, with a roll on each every week", "week", world.now, spans)


def _primary_stats(settlement: Settlement) -> Table:
    rows = [
        [
            titled(stat),
            f"{settlement.score(stat)} ({settlement.modifier(stat):+})",
            f"{rolls.save_test(settlement, stat).chance:.0%}",
            f"{points} of {getattr(settlement, stat)}" if (points := settlement.training.get(stat)) else "",
        ]
        for stat in PRIMARY
    ]
    return Table("Primary stats", ["Stat", "Score", f"Event save {OURS}", f"Training {OURS}"], rows)


def _affairs(settlement: Settlement) -> Table:
    tables, standing = settlement.tables, settlement.totals.tier
    actions = counted(settlement.totals.actions, "action")
    raids = (f"{rolls.defense_score(settlement, 'raid', stat)} by {stat}" for stat in (MILITARY, FLEXIBILITY))
    rows = [
        ["Founders", " ".join(filter(None, [titled(settlement.people), settlement.founder]))],
        ["Run by", settlement.owner],
        [f"Mine {OURS}", f"{settlement.mine}, {tables.mines[settlement.mine].rate} gp for each miner each week"],
        [
            f"Tier {OURS}",
            f"Offense {standing.offense:+}, Defense {standing.defense:+}, {actions} a week",
        ],
        [
            "Defense score",
            f"{rolls.defense_score(settlement, 'invade', MILITARY)} if invaded; if raided, {listed(raids)}",
        ],
    ]
    for action, dc in {"defend": tables.defend.dc, "produce": tables.produce.dc, "recover": tables.recover.dc}.items():
        stat = rolls.best_stat(settlement, action)
        rows.append([TITLES[action], f"{stat} {odds(settlement, action, dc + settlement.tier, stat)}"])
    rows.append([f"Next event {OURS}", f"{min(100, event_chance(settlement))}%, and one for each natural 1"])
    rows.append(["Orders", UNKNOWN] if settlement.guessed else ["Steward", in_brief(settlement)])
    return Table("Affairs", [], [row for row in rows if row[1]])


def _assets(settlement: Settlement) -> Table:
    tables, items = settlement.tables, [settlement.world.catalogue[name] for name in settlement.holdings]
    rows = [[f"{item.name} {OURS * bool(item.ours)}".strip(), item.kind, benefits(item)] for item in items]
    rows += [[f"{titled(name)} {OURS}", "trait", worded(tables.traits[name].gives)] for name in settlement.traits]
    rows += [
        [f"{titled(name)} {OURS}", f"rank {rank}", worded(tables.fields[name], rank)]
        for name, rank in settlement.ranks.items()
    ]
    return Table("Holdings, traits and ranks", ["Name", "Is", "Gives"], rows)


def _neighbours(settlement: Settlement) -> Table:
    places = settlement.world.places
    rows = [[place.name, *neighbour(settlement, name)] for name, place in places.items() if place is not settlement]
    return Table("Neighbours", ["Name", *NEIGHBOUR_COLUMNS], rows)


def _visitor(settlement: Settlement) -> Iterator[Table]:
    if visit := visits.waiting(settlement):
        rows = [[f"If you {answer}", words] for answer, words in visits.Reckoning(settlement, visit).stakes().items()]
        answer = titled(visit.answer) or "None yet, which is a refusal"
        yield Table(f"At the gate {OURS}", [], [["Who", visits.wish(settlement, visit)], *rows, ["Answer", answer]])


def _plans(settlement: Settlement) -> Iterator[Table]:
    orders = [] if settlement.guessed else list(declared(settlement))
    rows = [[described(settlement, order), f"{order.gp:,} gp" if order.gp else "", name] for name, order in orders]
    yield Table("Declared, in secret", ["Order", "Set aside", "Id"], rows)
    rows = [
        [settlement.world.outsiders[name].name, f"{TITLES[threat.action]} at {threat.bonus:+}", str(threat.week)]
        for name, threat in settlement.threats.items()
    ]
    yield Table("Threats (secret)", ["From", "Attack", "Week"], rows)


def sheet(settlement: Settlement) -> list[Block]:
    goal, warnings = settlement.tables.tiers.get(str(settlement.tier + 1)), list(_warnings(settlement))
    return [
        Stats("", ["tier", "population", "max_population", "treasury", "stock", "output", "wealth"]),
        *([Warnings("Take care", warnings)] if warnings else []),
        *([Progress(f"Experience {OURS}", settlement.xp, goal.xp, f"for tier {settlement.tier + 1}")] if goal else []),
        *_visitor(settlement),
        *_projects(settlement),
        *_plans(settlement),
        _primary_stats(settlement),
        _affairs(settlement),
        _assets(settlement),
        _neighbours(settlement),
        hex_map.known_map(settlement),
        Table("", [], [[OURS, LEGEND]]),
    ]

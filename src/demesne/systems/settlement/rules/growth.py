"""How a settlement mends and betters itself: Recover, Tech Enhancement, Train, traits and tiers."""

from demesne.engine.lines import MAJOR, NOTABLE
from demesne.engine.state import EVERYONE
from demesne.engine.turn import Check, Turn
from demesne.engine.typed import counted, titled
from demesne.systems.settlement.rules.rolls import attempt, margin
from demesne.systems.settlement.state import DeclaredOrder, Settlement
from demesne.systems.settlement.tables import YEAR
from demesne.systems.settlement.targets import worded

AT_RANDOM = "roll"


def pay_for(settlement: Settlement, order: DeclaredOrder, check: Check) -> None:
    if check.passed or settlement.rulings.failed_costs == "paid":
        settlement.treasury -= order.gp


def recover(settlement: Settlement, turn: Turn, order: DeclaredOrder) -> None:
    mended = margin(attempt(settlement, turn, "recover", settlement.tables.recover.dc + settlement.tier, order.stat))
    if settlement.rulings.recovery == "capped":
        mended = min(mended, max(0, settlement.max_population - settlement.population))
    settlement.population += mended
    if turn.heard:
        turn.tell(f"{settlement.name} has {mended} more on their feet." if mended else "Nobody is the better for it.")


def next_rank(settlement: Settlement, field: str) -> int:
    return settlement.ranks.get(field, 0) + 1


def rank_dc(settlement: Settlement, rank: int) -> int:
    return settlement.tables.enhancement.dc + settlement.tables.enhancement.dc_per_rank * rank


def tech_enhancement(settlement: Settlement, turn: Turn, order: DeclaredOrder) -> None:
    field, rank = order.subject, next_rank(settlement, order.subject)
    check = attempt(settlement, turn, "tech_enhancement", rank_dc(settlement, rank))
    pay_for(settlement, order, check)
    if check.passed:
        settlement.ranks[field] = rank
        settlement.invalidate_totals()
    if turn.heard:
        gain = f"{titled(field)} reaches rank {rank}: {worded(settlement.tables.fields[field], rank)}."
        turn.tell(gain if check.passed else f"The trials in {field} come to nothing.")
        if check.passed:
            turn.weigh(NOTABLE, f"{settlement.name} improves its {field}, to rank {rank}.")


def train(settlement: Settlement, turn: Turn, order: DeclaredOrder) -> None:
    stat, rule = order.subject, settlement.tables.train
    check = attempt(settlement, turn, "train", rule.dc + settlement.tier)
    pay_for(settlement, order, check)
    if not check.passed:
        turn.tell(f"The lessons in {stat} do not take.")
        return
    before, earned = getattr(settlement, stat), 1 + margin(check) // rule.margin
    score, points = before, settlement.training.get(stat, 0) + earned
    while score <= points and score < rule.top_score:
        score, points = score + 1, points - score
    settlement.training[stat] = points
    if score > before:
        setattr(settlement, stat, score)
        settlement.invalidate_totals()
        turn.highlight(f"The long training tells: {stat} rises to {score}.", NOTABLE)
    elif turn.heard:
        turn.tell(f"Training in {stat} earns {counted(earned, 'point')}, making {points} of {score}.")


def open_traits(settlement: Settlement) -> dict[str, str]:
    """The traits that it could gain, and what each does."""
    return {
        name: f"{titled(name)}: {worded(trait.gives)}"
        for name, trait in settlement.tables.traits.items()
        if name not in settlement.traits and all(getattr(settlement, stat) >= n for stat, n in trait.needs.items())
    }


def gain_traits(settlement: Settlement, turn: Turn, to: str = "") -> None:
    """Pick or roll the traits that the settlement's tier brings."""
    for _ in range(settlement.totals.tier.traits):
        if not (options := open_traits(settlement)):
            return
        chance = {AT_RANDOM: "Roll for it" if len(options) > 1 else None}
        trait = turn.choose("trait", f"Which trait does {settlement.name} gain?", {**options, **chance}, to=to)
        trait = turn.pick(options, "Trait") if trait == AT_RANDOM else trait
        settlement.traits.append(trait)
        _make_room(settlement, settlement.tables.traits[trait].gives.get("max_population", 0))
        turn.highlight(f"{settlement.name} becomes known as {options[trait]}.", NOTABLE, to=EVERYONE)


def rise(settlement: Settlement, turn: Turn) -> None:
    while settlement.xp >= settlement.totals.next_tier_at:
        housed = settlement.totals.tier.population
        settlement.tier += 1
        _make_room(settlement, settlement.tables.tiers[str(settlement.tier)].population - housed)
        turn.tell(
            f"{settlement.name} rises to tier {settlement.tier}, and newcomers dig in.", to=EVERYONE, kind="event"
        )
        turn.weigh(MAJOR)
        gain_traits(settlement, turn)


def grow_yearly(settlement: Settlement, turn: Turn) -> None:
    now = settlement.world.now
    for name, holding in settlement.holdings.items():
        if (now - holding.since) % YEAR == 0 and now > holding.since:
            item = settlement.world.catalogue[name]
            if item.growth_die:
                born = -(-settlement.max_population * turn.roll(f"1d{item.growth_die}", "Percent of growth") // 100)
                settlement.growth += born
                _make_room(settlement, born)
                turn.tell(f"Another year with its {item.name}, and {settlement.name} has grown by {born}.")


def _make_room(settlement: Settlement, newcomers: int) -> None:
    """The maximum population has just risen, and the population rises with it."""
    settlement.population += max(0, newcomers)
    settlement.invalidate_totals()

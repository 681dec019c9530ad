"""An enterprise's turn, a year long."""

from demesne.engine.lines import MAJOR, NOTABLE, Announced
from demesne.engine.steps import Step, point, step, window
from demesne.engine.turn import Turn
from demesne.engine.vocabulary import Formula
from demesne.systems.enterprise.derived.rivals import rivalled
from demesne.systems.enterprise.moments import PLANS, YEAR_ENDS
from demesne.systems.enterprise.rules import debts, threats
from demesne.systems.enterprise.state import Enterprise, Year
from demesne.systems.enterprise.tables import MOST_DICE, cr

D6 = [f"{count}d6" for count in range(2 * MOST_DICE + 1)]
INCOME = Formula("income", "The year's income in BAC, before modifiers")
LOSSES = Formula("losses", "The year's losses in BAC, before modifiers")


def open_year(enterprise: Enterprise, turn: Turn) -> None:
    """Every enterprise is sized up before any grows. A threat is rolled unless the referee has named one."""
    enterprise.year = Year(enterprise.market, rivalled(enterprise))
    events = turn.system.events
    if enterprise.threat:
        turn.record("", Announced(f"{enterprise.name} faces this year's threat", f"{enterprise.threat}."))
        turn.weigh(MAJOR)
    else:
        events.bring(turn, events.draw(enterprise, turn))


def close_books(enterprise: Enterprise, turn: Turn) -> None:
    numbers, rulings, level = enterprise.tables.numbers, enterprise.sector.rulings, enterprise.level
    year = enterprise.year or Year(enterprise.market, rivalled(enterprise))
    maximum = enterprise.maximum if year.market == enterprise.market else enterprise.maximum_in(year.market)
    struck = bool(enterprise.threat) and not threats.settle(enterprise, turn)
    competing = level >= maximum and (year.rivalled if rulings.competition == "year_start" else rivalled(enterprise))
    overleveled = level > maximum and (struck or rulings.overlevel_die == "always")

    income_dice = numbers.income_dice - competing * numbers.competition_dice
    loss_dice = struck * numbers.threat_dice + overleveled * numbers.overlevel_dice
    income = turn.throw(D6[income_dice], "Income") if income_dice > 0 else 0
    losses = turn.throw(D6[loss_dice], "Losses") if loss_dice > 0 else 0
    if enterprise.world.formulas:
        income, losses = max(0, INCOME(enterprise, income)), max(0, LOSSES(enterprise, losses))
    if enterprise.effects:
        income = max(0, income + enterprise.use("income") + (0 if struck else enterprise.use("reward")))
        losses = max(0, losses + enterprise.use("losses") + (enterprise.use("threat") if struck else 0))
    if turn.heard:
        turn.tell(_accounts(enterprise, income, losses, struck, competing, overleveled))
        net = (income - losses) * enterprise.bac
        turn.weigh(MAJOR if net < 0 else NOTABLE, _year_in_brief(enterprise, net, struck))

    enterprise.year, enterprise.threat, enterprise.dealt_with = None, "", None
    if income < losses:
        debts.meet(enterprise, turn, losses - income)
        return
    enterprise.earn((income - losses) * enterprise.bac)
    if income - losses >= numbers.growth_profit and level < maximum:
        _grow(enterprise, turn)


def _grow(enterprise: Enterprise, turn: Turn) -> None:
    if enterprise.sector.rulings.growth == "paid":
        price = enterprise.tables.numbers.growth_profit * enterprise.bac
        if not turn.confirm("growth", f"Put {cr(price)} of the profit into growing {enterprise.name}?", price=price):
            return
        enterprise.earn(-price)
    enterprise.resize(enterprise.level + 1)
    if turn.heard:
        turn.tell(f"It grows to level {enterprise.level}.")
        turn.weigh(NOTABLE, f"{enterprise.name} grows to level {enterprise.level}.")


def _year_in_brief(enterprise: Enterprise, net: int, struck: bool) -> str:
    result = f"makes {cr(net)}" if net > 0 else f"loses {cr(-net)}" if net else "breaks even"
    if not enterprise.threat:
        return f"{enterprise.name} has a quiet year, and {result}."
    if struck:
        return f"The year's threat strikes, {'and' if net < 0 else 'yet'} {enterprise.name} {result}."
    return f"{enterprise.name} sees off the year's threat, {'yet' if net < 0 else 'and'} {result}."


def _accounts(enterprise: Enterprise, income: int, losses: int, struck: bool, competing: bool, over: bool) -> str:
    net = (income - losses) * enterprise.bac
    threat = f"The threat {'strikes' if struck else 'is dealt with'}. " if enterprise.threat else ""
    earned = f"earns {income} BAC{' against competition' * competing}"
    lost = f" and{', overleveled,' * over} loses {losses}" if losses else ""
    result = f"a {'profit' if net > 0 else 'debt'} of {cr(abs(net))}" if net else "it breaks even"
    return f"{threat}{enterprise.name} {earned}{lost}: {result}."


STEPS: list[Step[Enterprise]] = [
    window("Plans", PLANS, "Before the year begins, expand or found another enterprise."),
    step("Threat", "The year's threat", open_year),
    step("Books", "Income and losses", close_books),
    point("Books", YEAR_ENDS, "the year ends"),
]

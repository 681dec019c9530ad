"""What a commander brings to an army."""

from msgspec import structs

from demesne.engine.stats import Part
from demesne.systems.kingdom.state import Commander, Kingdom


def seat(kingdom: Kingdom, commander: Commander) -> str:
    """The role that a commander holds on the council today, if any."""
    if not commander.role:
        return ""
    seats = [role for role, leader in kingdom.leaders.items() if leader.name == commander.name]
    return commander.role if commander.role in seats else next(iter(seats), "") if commander.name else ""


def as_today(kingdom: Kingdom, commander: Commander) -> Commander:
    """A leader's figures are read from the council, so that a level gained there counts here."""
    if not (role := seat(kingdom, commander)):
        return commander
    leader = kingdom.leaders[role]
    return structs.replace(
        commander,
        charisma=leader.abilities.get("cha", commander.charisma),
        level=leader.level or commander.level,
        ranks=max(commander.ranks, leader.ranks if role == "general" else 0),
        leadership=leader.leadership or commander.leadership,
        pc=bool(leader.pc),
    )


def training(kingdom: Kingdom, commander: Commander) -> int:
    today = as_today(kingdom, commander)
    return max(1, today.ranks // 5, today.level // 6) if seat(kingdom, commander) else today.ranks // 5


def command_parts(kingdom: Kingdom, commander: Commander) -> list[Part]:
    """What they add to Morale checks."""
    if commander.absent:
        return []
    return [Part("Charisma", as_today(kingdom, commander).charisma), Part("Training", training(kingdom, commander))]


def leadership(kingdom: Kingdom, commander: Commander) -> int:
    today = as_today(kingdom, commander)
    return today.level + today.charisma + 3 * today.leadership


def boon_limit(kingdom: Kingdom, commander: Commander) -> int:
    return 1 + training(kingdom, commander)


def boons_to_learn(kingdom: Kingdom, commander: Commander) -> list[str]:
    """Those that a victory could bring; none once the limit is reached."""
    if len(commander.boons) >= boon_limit(kingdom, commander):
        return []
    score = leadership(kingdom, commander)
    return [
        name
        for name, boon in kingdom.tables.boons.items()
        if (not boon.leadership or boon.leadership <= score) and (boon.repeatable or name not in commander.boons)
    ]


def commander_name(commander: Commander) -> str:
    return commander.name or (
        f"the {commander.role.replace('_', ' ').title()}" if commander.role else "a plain commander"
    )

"""The odds, against fractions that were worked out apart from this code."""

from collections import Counter
from functools import cache

import pytest

from demesne.systems.kingdom.rules.battle import odds, phases
from demesne.systems.kingdom.rules.battle.fight import Fight
from tests.kingdom.battle.field import Field

# The chance that the first wins, that the second does, and that neither does.
EXACT = {
    ("militia_large", "militia_large"): (0.397743, 0.397743, 0.204514),
    ("militia_huge", "zombie_horde_large"): (0.640111, 0.279936, 0.079953),
}


class OutOfDice(Exception):
    pass


class Branching(Fight):
    def roll(self, army, dice, purpose):
        if self.dice:
            return self.dice.pop(0)
        if purpose.startswith("Parting"):  # it cannot change who holds the field
            return 2
        # Faces that come to the same are taken together: in these battles 2 to 10 all miss.
        raise OutOfDice({14: 14, 15: 6} if "Morale" in purpose else {1: 1, 2: 9} | dict.fromkeys(range(11, 21), 1))


def enumerated(field):
    """Every way that the dice can fall, through the real rules. A state is each army's hp and lost attack."""
    turn = odds.silent(field.kingdom)

    def outcomes(state, dice, chance, found):
        fight = Branching(battle := field.battle.copy(), field.kingdom.rulings, turn)
        fight.dice = list(dice)
        for army, (hp, fumbled) in zip(battle.armies.values(), state, strict=True):
            army.hp, army.marks = hp, ["fumbled"] * fumbled
        try:
            phases.fight_phase(fight)
        except OutOfDice as wanted:
            for face, ways in wanted.args[0].items():
                outcomes(state, (*dice, face), chance * ways / 20, found)
            return found
        after = tuple((army.hp, "fumbled" in army.marks) for army in battle.armies.values())
        found[battle.victor if phases.is_decided(battle) else after] += chance
        return found

    onwards = cache(lambda state: outcomes(state, (), 1, Counter()))
    ends, now = Counter(), {tuple((hp, False) for hp in field.hp): 1}
    while sum(now.values()) > 1e-9:
        before, now = now, Counter()
        for state, chance in before.items():
            for after, share in onwards(state).items():
                (ends if isinstance(after, str) else now)[after] += chance * share
    return ends["ours"], ends["theirs"], ends[""]


def test_the_rules_give_the_exact_odds():
    armies = "militia_large", "militia_large"
    assert enumerated(Field(*armies)) == pytest.approx(EXACT[armies], abs=1e-6)


@pytest.mark.parametrize(("armies", "exact"), EXACT.items())
def test_the_odds_shown_are_within_their_margin(armies, exact):
    field = Field(*armies)
    found = odds.odds(field.kingdom, field.battle)
    for chance, true in zip((found.ours, found.theirs, found.neither), exact, strict=True):
        assert chance == pytest.approx(true, abs=3 * (true * (1 - true) / found.battles) ** 0.5)

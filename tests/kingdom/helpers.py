"""Shorthand for the tests. Unless a test says otherwise, a kingdom check needs an 11."""

from tests.kingdom.game import HEXES, SHEET, Game, towns

NOBODY = dict.fromkeys(SHEET["leaders"], "vacant")


def council(**changes):
    return SHEET["leaders"] | changes


def land(**changes):
    return HEXES | changes


def landless():
    return Game(hexes={"D4": "plains, unclaimed"}, settlements=None)


def townless():
    """One forest hex is all that is left."""
    game = Game(hexes={"D4": "plains", "D5": "forest"}, settlements={"Stagfall": {"hex": "D4"}})
    game.do("abandon", hex="D4")
    return game


def half_recorded(**sections):
    """A kingdom that moved in with no map, and with no list of its buildings."""
    return Game(**{"complete": False, "hexes": None, "size": 6, "settlements": {"Stagfall": {}}} | sections)


def wears_off(game, months=1, at="events_begin"):
    """How the stats move when a point of the turn comes round for the nth time. Nothing may end sooner."""
    before = game.stats, game.notes
    for _ in range(months):
        game.skip_to(at)
    assert (game.stats, game.notes) == before, "something wore off early"
    return game.step(at)


def for_good(game):
    """True if nothing wears off in two years."""
    return wears_off(game, 24) == {}


def month_with(game, roll, dice=(), answers=(), picks=()):
    """Skip to the next Event phase, and have the table give this roll."""
    return game.step("roll_for_event", [1, roll, *dice], answers, picks)


def modifiers(game):
    """What each of the latest checks had on top of a score of 20 less Unrest 3."""
    return [check.bonus - 17 for check in game.script.checks]


def checked(game):
    """What the latest checks were of: Economy, Loyalty, Stability or Diplomacy."""
    return [check.name.split()[0] for check in game.script.checks]


def offered(game, question=-1):
    return list(game.script.questions[question].options)


def told(game):
    return " ".join(game.script.lines)


def noted(game):
    return " ".join(game.notes)


def of_size(size, rules=None, **sections):
    """A kingdom with no map, and one settlement."""
    return Game(rules, **{"hexes": None, "size": size, "settlements": {"Stagfall": {}}} | sections)


def with_capital(buildings=None, rules=None, **sections):
    """A rich kingdom whose capital has these buildings, and water to the south."""
    return Game(rules, **{"settlements": towns(buildings), "treasury": 1000} | sections)


def next_month(game, action, /, **fields):
    """Take an action in the next Edict phase, with its allowances unspent."""
    game.skip_to("edict")
    return game.do(action, **fields)


def build(game, building, settlement="stagfall", **fields):
    return next_month(game, "build", settlement=settlement, building=building, **fields)


def price(game, building, **fields):
    """Build it, and say what it cost."""
    return -build(game, building, **fields).get("treasury", 0)


def objection(game, building, settlement="stagfall", **fields):
    game.skip_to("edict")
    return game.refusal("build", settlement=settlement, building=building, **fields)

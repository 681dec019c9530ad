from demesne.engine.run import play
from demesne.engine.state import Move
from tests.kingdom.game import HEXES, Game

FRONTIER = HEXES | dict.fromkeys(("E2", "F2", "F3", "F4"), "plains, unclaimed") | {"D3": "plains, farm"}
PIKES = {"size": "huge", "acr": 5, "deployed": True}


def with_pitax(attitude="hostile", land="D2", size=18, relation="none", our_size=None, **sections):
    """Pitax acts. Its one hex, D2, touches only D3."""
    pitax = {"size": size, "alignment": "NG", "economy": 30, "stability": 30, "attitude": attitude, "acts": True}
    sheet = {"hexes": FRONTIER | {"D2": "plains, unclaimed"}, "neighbours": {"Pitax": pitax | {"relation": relation}}}
    game = Game(size=our_size, **sheet | sections)
    if land:
        game.kingdom.atlas.realms = dict.fromkeys(land.split(), "b")
    return game


def mind(game):
    return game.kingdom.dispositions["b"]


def pitax(game):
    return game.kingdom.neighbours["b"]


def acts(game, dice=(), answers=()):
    """It decides, attacks, and yields if it is beaten."""
    game.skip_to("roll_for_event")
    game.stand_at("neighbours_act")
    with game.scripted(dice, answers) as moved:
        while game.world.step in ("neighbours_act", "neighbours_attack", "neighbours_yield"):
            play.perform(Move("step", game.world.step, "kingdom"), game.script)
    return moved


def month_ends(game, dice=(), answers=()):
    """Its armies raid or occupy, and then leave or press on."""
    game.stand_at("end_war_month")
    moved = game.step("end_war_month", dice, answers)
    game.stand_at("neighbours_follow_up")
    game.step("neighbours_follow_up")
    return moved


def armies(game):
    return [(army.hex, army.size, army.aim) for army in game.kingdom.enemies.values()]

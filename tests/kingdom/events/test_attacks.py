from tests.kingdom.game import Game


def test_bandits_steal_until_a_stability_check_passes():
    game = Game()
    assert game.event(89, dice=[10, 9]) == {"treasury": -9}
    assert game.script.rolled == ["1d20", "1d6!"]
    assert game.month(dice=[10, 2]) == {"treasury": -2}
    assert game.month(dice=[11]) == {}
    assert game.running == []

import pytest

from demesne.systems.colony.rules.company import Company
from demesne.systems.colony.rules.trip.days import set_out
from demesne.systems.colony.state import Encounter, Party
from tests.colony.events.game import FAIL, HIT, MISS, Game, harvest, people


def heeded(treasure):
    game = Game(treasure=treasure)
    assert game.strike(25, answers=["yes"]) == {"morale": -1}
    return game


@pytest.mark.parametrize(("treasure", "stand_in"), [(0, "no"), (1, "yes")])
def test_an_oracle_that_is_ignored_only_costs_morale(treasure, stand_in):
    game = Game(treasure=treasure)
    assert game.strike(25, answers=["no"]) == {"morale": -1}
    assert (game.stand_in, game.month(), game.drawn(1)) == (stand_in, {}, {"food": -150})


def test_a_heeded_oracle_averts_one_event_from_1_to_33():
    game = heeded(treasure=5)
    assert game.drawn(34) == {}
    assert game.notes[-1] == "The next ship brings the wrong cargo"
    assert game.drawn(33) == {}
    assert game.drawn(1) == {"food": -150}


def test_an_oracle_takes_1_treasure_a_month_and_sends_a_disaster_when_there_is_none():
    game = heeded(treasure=2)
    assert game.month() == game.month() == {"treasure": -1}
    assert game.month(picks=["rats"]) == {"food": -150}
    assert game.running == []


def test_an_oracle_that_is_stopped_sends_a_disaster_too_and_only_from_1_to_33():
    game = heeded(treasure=9)
    game.order("stop")
    assert game.month(1, picks=["gale"]) == {"sound": -1, "damaged": 1}
    with pytest.raises(AssertionError, match="muddled_manifest is not among"):
        heeded(treasure=0).month(picks=["muddled_manifest"])


def test_untended_shrines_haunt_the_nearest_known_site():
    game = Game(sites={"Far": 4, "Near": 2, "Unfound": {"distance": 1, "hidden": True}})
    assert game.strike(30) == {"morale": -1}
    assert [site.haunted for site in game.colony.sites.values()] == [0, 1, 0]


def test_untended_shrines_make_a_site_if_none_is_known():
    game = Game()
    assert game.strike(30, 2) == {"morale": -1, "sites": 1}
    assert (game.site.distance, game.site.haunted, game.script.rolled) == (2, 1, ["1d3"])


@pytest.mark.parametrize(
    ("dice", "answers", "moved"),
    [
        ([1], [], people(-5)),
        ([2, 4], ["yes"], {"treasure": -4}),
        ([2, 4], ["no"], {"morale": -1}),
        ([2, 5], [], {"morale": -1}),
        ([3], [], {"food": -5, "treasure": 5}),
        ([4, 1], [], {"morale": 1}),
        ([4, 2], [], {"morale": -1}),
    ],
)
def test_the_good_neighbours(dice, answers, moved):
    assert Game(treasure=4, food=5).strike(36, *dice, answers=answers) == moved


def test_the_good_neighbours_leave_nothing_without_a_supper():
    assert Game(food=4).strike(36, 3) == {}


def test_the_watchers_cost_morale_for_good_each_time():
    game = Game()
    assert game.strike(38) == game.strike(38) == {"morale": -1}
    assert [game.month() for _ in range(7)] == [{}] * 7


@pytest.mark.parametrize(("dice", "moved"), [([1], {}), ([2], {}), ([3], {"morale": -1}), ([4, 2], people(-10))])
def test_the_dogs_know(dice, moved):
    assert Game().strike(45, *dice) == moved


def test_war_in_the_sky_brings_4_treasure_once():
    game = Game()
    assert game.strike(50) == {"morale": -1}
    assert [game.harvest(), game.harvest()] == [harvest(treasure=4), harvest()]


@pytest.mark.parametrize(("farms", "lost"), [(2, {"sound": -1}), (0, {})])
def test_a_crop_of_skulls_takes_a_farm_and_leaves_a_small_site(farms, lost):
    game = Game(buildings={"farm": farms, "wood_hut": 1})
    assert game.strike(58, 4) == {"sites": 1} | lost
    assert (game.site.distance, game.site.tier, game.site.locked, game.colony.count("wood_hut")) == (1, 1, 40, 1)


@pytest.mark.parametrize(("supernatural", "dice"), [(True, [10, 1]), (False, [10, 1, 11, 1])])
def test_a_word_of_warning_helps_only_against_the_supernatural(supernatural, dice):
    game = Game(sites={"Barrow": 1})
    game.send_out()
    assert game.strike(79) == game.strike(79) == {}
    foe = Encounter(hit_dice=1, armour=12, supernatural=supernatural)
    with game.scripted([9, 1, *dice]):
        game.site.encounters, game.site.locked = [foe], 0
        set_out(game.colony, game.script, game.colony.away, 14, 68).engage(game.site)
    assert game.site.cleared


def test_near_the_wellspring_magic_users_who_come_later_too_are_one_level_higher():
    game = Game(officers={"Anne": None, "Bram": "cleric"})
    assert game.strike(82) == game.month() == game.strike(82) == {}
    game.do("add_officer", name="Cecily", calling="magic_user", level="2")
    company = Company(game.colony, Party(officers=["bram", "cecily"], settlers=10))
    assert [company.as_side(hexes).hit_points for hexes in (0, 3, 4)] == [14, 14, 13]


def test_the_wellspring_helps_a_magic_user_in_a_duel():
    game = Game(officers={"Anne": "magic_user"})
    game.strike(82)
    game.strike(27, FAIL, HIT, 6, MISS, HIT, 4)
    assert "Anne (AC 12, to-hit +1, 10 HP)" in game.told


def test_each_old_track_brings_a_far_site_near():
    game = Game(sites={"A": 0, "B": 3, "C": 4, "D": 5, "E": {"distance": 6, "hidden": True}})
    game.strike(86, 2, picks=["d", "b"])
    assert [site.distance for site in game.colony.sites.values()] == [0, 1, 4, 1, 6]
    game.strike(86, 3)
    game.strike(86, 3)
    assert [site.distance for site in game.colony.sites.values()] == [0, 1, 1, 1, 6]


def test_a_guardian_saves_one_check_a_month_that_fails_by_1():
    game = Game()
    assert game.strike(90) == {}
    assert game.strike(4, 11, 1) == people(-1)
    assert game.strike(4, 10, answers=["down"]) == people(-5)
    assert game.stand_in == "down"
    assert game.strike(4, 10, 1) == people(-1)
    game.month()
    assert game.strike(4, 10, 1, answers=["keep"]) == people(-1)
    assert game.strike(4, 10, answers=["down"]) == people(-5)


def test_a_guardian_can_be_asked_about_every_roll():
    game = Game(orders={"trips": 0, "guardian": "every_roll"})
    game.strike(90)
    assert game.strike(72, 20, 30, answers=["keep", "up"]) == {"food": 20, "materials": 31}

"""Battles, expeditions and rival colonies."""

import pytest

from demesne.engine.run.secrets import redacted
from demesne.systems.colony import SYSTEM
from demesne.systems.colony.rules import sites
from demesne.systems.colony.state import Encounter, Site
from tests.colony.game import SETTLED, Game

HIT, MISS, HOLDS, BREAKS = 20, 1, 2, 12

# Defence


def test_raiders_are_driven_off_by_their_first_wound():
    game = Game()
    assert game.do("raid", [MISS, 7, 1, 8]) == {}
    assert "Hope drives off the raiders" in game.told


def test_a_colony_that_fails_its_morale_surrenders():
    game = Game()
    game.do("raid", [15, 1, BREAKS])
    assert game.colony.ended == "surrendered"
    assert SYSTEM.fates["conquest"].holds(game.colony)


def test_one_blow_can_force_three_tests():
    game = Game(settlers=35, mercenaries=0, buildings=None)
    moved = game.do("raid", [HIT, 6, HOLDS, HOLDS, HOLDS, HIT, 6], hit_points=5)
    assert len(game.script.checks) == 3
    assert (moved["population"], game.colony.ended) == (-15, None)


def test_a_colony_at_no_hit_points_is_destroyed_without_a_test():
    game = Game(settlers=30, mercenaries=0, buildings=None)
    game.do("raid", [HIT, 6])
    assert game.colony.ended == "destroyed"


def test_the_gm_enters_a_fight_from_the_table():
    game = Game({"battles": "ask"}, buildings={"rampart": 1})
    assert game.do("raid", answers=["enter", "defender", 14, 10])["population"] == -10
    assert game.colony.damaged == {"rampart": 1}


@pytest.mark.parametrize(("roll", "dice"), [(1, [MISS, HIT, 1, BREAKS]), (2, [])])
def test_a_hostile_faction_attacks_on_a_1(roll, dice):
    game = Game(factions={"the Wolves": {"strength": 9, "distance": 1, "hostile": True}})
    game.step("old_troubles", [roll, *dice])
    assert ("drives off the Wolves" in game.told) == bool(dice)


# Expeditions

QUIET_MARCH = [6, 8]  # one hex with no encounter, and the travel roll passed


def setting_out(rules=None, trips=1, **sheet):
    return Game(rules, orders={"trips": trips}, **sheet)


def test_a_trip_from_fresh_ground_to_a_full_load():
    game = setting_out()
    site = [2, 1, 1, 1, 5, 3, 2, 1, 1, 10, 2]  # a test of difficulty 0, then a foe of 3 HD; 106 treasure
    moved = game.step("send_company", [1, *QUIET_MARCH, 1, *site, 1, 11, 3, *QUIET_MARCH])
    assert (moved["treasure"], moved["food"]) == (74, -68)
    (found,) = game.colony.sites.values()
    assert (found.distance, found.open) == (1, 106 - 74)
    assert (
        f"leaves none alive. It wins through to the heart of {found.name}. It is back after 4 days with 74 treasure"
        in game.told
    )
    # Its members do no other work, and their rations count towards the month's food.
    assert game.step("feed")["food"] == 68 - 420
    game.step("build")
    assert game.colony.at_work == {"farm": 8, "cut": 6}
    # The rest is fetched on the next trip, with no navigation roll.
    game.step("collect")
    game.colony.orders.days = 3
    assert game.step("send_company", [*QUIET_MARCH, *QUIET_MARCH])["treasure"] == 32
    assert game.colony.sites == {}


def test_a_failed_test_hurts_and_the_site_is_given_up():
    game = setting_out(sites={"the Pit": {"distance": 1, "treasure": 90}})
    game.colony.orders.days = 3
    game.colony.sites["pit"].encounters = [Encounter("climb", 2)]
    moved = game.step("send_company", [*QUIET_MARCH, 2, 2, 1, *QUIET_MARCH, 1, 2, 3, 6])
    assert (moved["mercenaries"], moved.get("treasure"), game.stats["fallen"]) == (-2, None, 2)
    assert game.colony.sites["pit"].given_up


def test_a_hidden_site_is_unknown_to_the_players_until_it_is_found():
    game = setting_out()
    game.do("add_site", name="the Vault", distance=1, treasure=500)
    assert redacted(game.world, "players").domains["hope"].sites == {}
    game.colony.orders.days = 3
    game.step("send_company", [1, *QUIET_MARCH, 1, *QUIET_MARCH])
    (known,) = redacted(game.world, "players").domains["hope"].sites.values()
    assert (known.name, known.locked, game.colony.sites["vault"].locked) == ("the Vault", None, 500)


def test_the_gm_enters_two_trips_from_the_table():
    game = setting_out({"expeditions": "ask"}, trips=2)
    moved = game.step("send_company", answers=["enter", 120, 16, 14, "enter", 5, 0, 7])
    assert (moved["treasure"], moved["population"], moved["mercenaries"]) == (125, -16, -15)
    assert game.do("record_expedition", treasure=10, dead=1)["population"] == -1
    assert game.stats["trips"] == 3


def test_a_company_with_no_rations_stays_at_home():
    assert setting_out(food=67).step("send_company") == {}


def test_an_officer_can_be_kept_at_home_or_given_command():
    game = setting_out({"expeditions": "ask"})
    game.do("post", officer="Bram", to="home")
    assert game.do("appoint", officer="Cecily") == {"morale": -1}
    game.step("send_company", answers=["enter", 0, 0, 14])
    assert game.colony.away.officers == ["anne", "duarte", "edda"]


# Rivals


class Rivals(Game):
    def __init__(self, **theirs):
        rival = {key: value for key, value in SETTLED.items() if key != "name"} | {"owner": "spain"} | theirs
        super().__init__(treasure=50, colonies={"Gloria": rival})
        self.rival = self.world.domains["gloria"]
        self.skip_to("orders")

    def rival_does(self, action, **fields):
        self.domain = self.rival
        self.do(action, **fields)
        self.domain = self.colony


def test_a_bargain_is_struck_once_all_orders_are_in():
    game = Rivals()
    game.do("propose", to="Gloria", give_treasure=10, take_food=90)
    game.rival_does("accept")
    assert game.colony.treasure == 50
    game.play()
    assert (game.colony.treasure, game.colony.food, game.rival.treasure, game.rival.food) == (40, 690, 10, 510)


def test_a_yes_does_not_carry_over_to_other_terms():
    game = Rivals()
    game.do("propose", to="Gloria", give_treasure=10, take_food=90)
    game.rival_does("accept")
    game.do("withdraw")
    game.do("propose", to="Gloria", take_food=600)
    game.play()
    assert (game.rival.food, len(game.colony.offers)) == (600, 1)
    game.skip_to("orders")
    game.play()
    assert (game.colony.offers, "lapses unanswered" in game.told) == ({}, True)


def test_a_bargain_falls_through_if_one_side_cannot_pay():
    game = Rivals()
    game.do("propose", to="Gloria", give_treasure=50, take_food=90)
    game.rival_does("accept")
    game.do("discard", goods="treasure", amount=1)
    game.play()
    assert (game.rival.food, "Hope cannot pay" in game.told) == (600, True)


def test_an_attack_is_sealed_and_its_winner_carries_off_what_it_can():
    game, unaware = Rivals(treasure=100), Rivals(treasure=100)
    game.do("attack", target="Gloria")
    assert redacted(game.world, "spain") == redacted(unaware.world, "spain")
    game.play([HIT, 1, BREAKS])
    assert (game.rival.ended, game.colony.treasure, game.colony.materials) == ("surrendered", 150, 75 + 42)


def test_two_colonies_that_attack_each_other_both_find_the_company_gone():
    game = Rivals()
    game.do("attack", target="Gloria")
    game.rival_does("attack", target="Hope")
    game.play([MISS, HIT, 1, BREAKS, 6] * 2)
    assert game.told.count("(AC 16, to-hit +1, 34 HP, morale 11)") == 2


def test_a_faction_that_survives_an_attack_turns_hostile():
    game = Game()
    game.skip_to("orders")
    game.do("attack", target="the Otter Clans")
    game.play([HIT, 1, BREAKS])
    assert game.colony.factions["otter_clans"].hostile


def test_the_gm_brings_in_a_rival():
    game = Game()
    game.do("add_rival", name="Gloria")
    game.play([3, 1, 10, 2, 11])
    rival = game.world.domains["gloria"]
    assert (rival.population, rival.owner, rival.owners is game.colony.owners) == (100, "steward", False)
    assert rival.queue


def test_the_commanders_death_tests_morale():
    game = Game()
    game.do("raid", [11], leader_falls=True)
    assert (game.script.checks[0].dc, game.colony.ended) == (8 + 2, "surrendered")


def test_a_beaten_colony_is_only_sacked_under_that_ruling():
    game = Game({"defeat": "sacked"}, treasure=90, buildings=None)
    moved = game.do("raid", [HIT, 4, BREAKS])
    assert (moved["treasure"], moved["population"], game.colony.ended) == (-90, -10, None)


def test_the_company_goes_where_it_is_sent():
    game = setting_out(sites={"Near": 1, "Far": 2})
    far = game.colony.sites["far"]
    far.encounters, far.locked, far.given_up = [Encounter("climb")], 74, True
    game.do("company", site="Far")
    game.step("send_company", [6, *QUIET_MARCH, 1, *QUIET_MARCH, *QUIET_MARCH])
    assert (game.colony.treasure, list(game.colony.sites), game.colony.orders.site) == (74, ["near"], "")


def test_dangers_return_to_a_site_but_their_treasure_does_not():
    game = setting_out(turn=2, sites={"Pit": {"distance": 1, "treasure": 10}})
    game.colony.orders.days, pit = 3, game.colony.sites["pit"]
    pit.encounters, pit.passed, pit.opened, pit.refresh = [Encounter("climb")] * 2, 1, 1, 4
    assert game.step("send_company", [*QUIET_MARCH, 1, 1, *QUIET_MARCH])["treasure"] == 10


@pytest.mark.parametrize(
    ("rolls", "gains"),
    [([1], {"armour": 14}), ([2], {"hit_dice": 5}), ([3, 2], {"spell": 2}), ([6, 4], {"to_hit": 1, "damage": 2})],
)
def test_a_foes_ability(rolls, gains):
    game, site = Game({"foe_abilities": "every_foe"}), Site(name="Pit", distance=1, tier=3, locked=0)
    with game.scripted([1, 5, 3, 2, 6, *rolls, 1]):
        sites.survey(game.colony, game.script, site)
    assert site.encounters == [Encounter(**{"hit_dice": 3, "armour": 12} | gains)]

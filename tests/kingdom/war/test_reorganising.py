import pytest

from tests.kingdom.game import FAIL, PASS
from tests.kingdom.helpers import modifiers
from tests.kingdom.war.helpers import figures, with_armies


def test_two_armies_merge_at_the_mean_of_their_health_with_what_both_had():
    game = with_armies(
        One={
            "kind": "army_large",
            "current_hp": 8,
            "morale": 3,
            "tactics": "taunt, full defense",
            "resources": "mounts",
        },
        Two={"kind": "army_large", "tactics": "taunt", "commander": {"name": "Hild", "boons": "merciless"}},
    )
    game.do("merge_armies", army="one", other="two")
    (army,) = game.kingdom.armies.values()
    assert (army.size, army.hp, army.full_hp, army.morale) == ("huge", 20, 27, 1)
    assert (army.tactics, army.resources, game.kingdom.commanders["hild"].boons) == (["taunt"], {}, ["merciless"])


@pytest.mark.parametrize(
    ("other", "why"),
    [
        ({"kind": "army_huge"}, "same size"),
        ({"kind": "militia_large"}, "one kind"),
        ({"kind": "army_large", "hex": "C4"}, "one hex"),
    ],
)
def test_only_like_armies_in_one_hex_can_merge(other, why):
    assert why in with_armies(One={"kind": "army_large"}, Two=other).refusal("merge_armies", army="one", other="two")


def test_a_split_keeps_the_share_of_hp_and_shares_out_the_engines():
    host = {"size": "colossal", "acr": 9, "hit_die": "d8", "current_hp": 28, "resources": "mounts, 3 siege engines"}
    game = with_armies(Host=host | {"commander": "general"})
    game.do("split_army", name="Wing")
    halves = game.kingdom.armies.values()
    assert [(army.acr, army.hp, army.full_hp, army.morale) for army in halves] == [(7, 21, 31, -1)] * 2
    assert [(army.resources, army.commander.role) for army in halves] == [
        ({"mounts": 1, "siege_engines": 2}, "general"),
        ({"mounts": 1, "siege_engines": 1}, ""),
    ]


def test_both_halves_of_a_reserve_army_need_quarters():
    game = with_armies({"castle": 1}, Host={"kind": "army_large", "deployed": False})
    assert "Both halves" in game.refusal("split_army", name="Wing")


def test_reforming_takes_half_hp_or_less_and_drops_the_printed_figures():
    assert "half hp" in with_armies(Herd={"kind": "centaur_army", "current_hp": 9}).refusal("reform_army")
    game = with_armies(Herd={"kind": "centaur_army", "current_hp": 8})
    game.do("reform_army")
    army = game.kingdom.armies["herd"]
    assert (army.size, army.morale, figures(game.kingdom, army)) == ("small", -1, (5, 13, 3, 1))


def test_enlarging_heals_and_pays_for_the_new_soldiers_resources():
    game = with_armies(Knights={"kind": "elite_mounted_knights", "current_hp": 1})
    assert game.do("refit_army", size="large")["treasury"] == -9
    assert figures(game.kingdom, game.kingdom.armies["knights"]) == (22, 17, 7, 8)


def test_a_days_rest_heals_its_acr_or_twice_that_on_a_loyalty_check():
    game = with_armies(Host={"kind": "army_huge", "current_hp": 5})
    game.do("rest", days=2, dice=[15, 4])
    assert (game.kingdom.armies["host"].hp, game.kingdom.armies["host"].days) == (20, 2)


@pytest.mark.parametrize(("cut_off", "hp"), [("no", 27), ("yes", 13)])
def test_an_idle_month_heals_everything_unless_it_is_cut_off(cut_off, hp):
    game = with_armies(Host={"kind": "army_huge", "current_hp": 1})
    game.do("edit_army", cut_off=cut_off)
    game.step("end_war_month")
    assert game.kingdom.armies["host"].hp == hp


def test_disease_worsens_by_the_day_until_a_stability_check_and_then_eases():
    game = with_armies(Knights={"kind": "elite_mounted_knights"})
    game.do("edit_army", diseased="yes")
    army = game.kingdom.armies["knights"]
    game.do("rest", days=2, dice=[FAIL, PASS])
    assert (figures(game.kingdom, army)[1:3], modifiers(game)) == ((13, 3), [-1, -2])
    game.do("rest", days=1)
    assert figures(game.kingdom, army)[1:3] == (14, 4)


@pytest.mark.parametrize(("roll", "routed"), [(10, True), (11, False)])
def test_a_routed_army_tries_a_loyalty_check_each_upkeep(roll, routed):
    game = with_armies(Host={"kind": "army_huge", "routed": True})
    game.step("review_armies", [roll])
    assert game.kingdom.armies["host"].routed == routed

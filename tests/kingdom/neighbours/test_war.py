import pytest

from demesne import Act, Play, Undo
from demesne.engine.run.secrets import redacted
from tests.kingdom.game import FAIL
from tests.kingdom.helpers import next_month, offered, told
from tests.kingdom.neighbours.helpers import PIKES, acts, armies, mind, month_ends, pitax, with_pitax


def strike(game, move, hex="D3"):
    game.do("direct_neighbour", neighbour="Pitax", move=move, hex=hex)


def test_a_muster_warns_two_turns_ahead_and_an_unopposed_raid_is_followed_by_three_turns_of_truce():
    game = with_pitax()
    acts(game, dice=[2], answers=["yes"])
    warned = game.world.now
    assert f"strike at the end of turn {warned + 2}" in told(game)
    acts(game)
    assert armies(game) == []
    acts(game, dice=[3], answers=["raid"])
    assert (offered(game)[0], armies(game)) == ("raid", [("D3", "large", "raid")])
    moved = month_ends(game, dice=[5])
    assert (moved["treasury"], moved["unrest"], game.kingdom.hexes["D3"].damaged) == (-5, 1, ["farm"])
    assert armies(game) == []
    for _ in range(3):
        acts(game)  # no die is rolled
    acts(game, dice=[3])
    assert (game.world.now, mind(game).state) == (warned + 6, "peace")


def test_a_routed_raider_offers_3_bp_and_12_turns_of_truce():
    game = with_pitax(armies={"Pikes": PIKES})
    strike(game, "raid")
    acts(game, answers=["D3", "draw_up"])
    assert "% to win" in game.script.questions[0].options["D3"]
    assert month_ends(game) == {}
    game.do("battle_result", victor="ours", losers="routed", dice=[FAIL, FAIL])
    game.kingdom.enemies["army_of_pitax"].routed = False  # as if it had rallied at Upkeep
    assert acts(game, answers=["yes", "accept"]) == {"treasury": 3}
    assert (pitax(game).attitude, mind(game).truce, armies(game)) == ("unfriendly", game.world.now + 12, [])


def test_refusing_its_terms_is_infamous_and_it_musters_again():
    game = with_pitax()
    assert game.do("direct_neighbour", neighbour="Pitax", move="beaten", answers=["yes", "refuse"]) == {"infamy": 1}
    assert (mind(game).state, mind(game).strikes) == ("muster", game.world.now + 2)


def test_a_muster_is_called_off_when_it_is_no_longer_hostile():
    game = with_pitax()
    game.do("direct_neighbour", neighbour="Pitax", move="muster")
    game.do("direct_neighbour", neighbour="Pitax", attitude="unfriendly")
    acts(game)
    assert mind(game).state == "peace"


@pytest.mark.parametrize(("answer", "state"), [("wait", "muster"), ("peace", "peace"), ("invade", "war")])
def test_the_gm_can_overrule_the_blow(answer, state):
    game = with_pitax()
    mind(game).state = "muster"
    acts(game, dice=[4], answers=[answer])
    assert mind(game).state == state


def test_invaders_take_a_hex_move_on_the_nearest_settlement_and_give_the_hex_back_when_beaten():
    game = with_pitax()
    mind(game).state = "muster"
    acts(game, dice=[5], answers=["invade"])
    month_ends(game)
    assert (armies(game), list(game.kingdom.occupied)) == ([("D3", "large", "invade")] * 2, ["D3"])
    acts(game)
    assert month_ends(game)["size"] == -1
    assert (game.kingdom.atlas.realms["D3"], pitax(game).size) == ("b", 19)
    assert {hex for hex, _, _ in armies(game)} == {"E4"}  # Oxford
    for name in list(game.kingdom.enemies):
        game.do("remove_enemy", army=name)
    assert acts(game, answers=["yes", "accept"])["size"] == 1
    assert ("D3" in game.kingdom.atlas.realms, pitax(game).size) == (False, 18)


def test_a_kingdom_with_no_map_is_invaded_at_its_edge_and_then_at_a_settlement():
    game = with_pitax(land="", hexes=None, our_size=3, settlements={"Stagfall": {}}, armies={"Pikes": PIKES})
    seat = game.kingdom.settlements["stagfall"].hex
    game.do("direct_neighbour", neighbour="Pitax", move="invade", answers=["unmapped_3"])
    for _ in range(2):
        acts(game, answers=["stay"])
        month_ends(game)
    assert (game.stats["size"], {hex for hex, _, _ in armies(game)}) == (2, {seat})


@pytest.mark.parametrize(
    ("size", "army"), [(10, "medium"), (11, "large"), (26, "huge"), (100, "gargantuan"), (101, "colossal")]
)
def test_its_armies_grow_with_its_size(size, army):
    game = with_pitax(size=size)
    strike(game, "raid")
    assert armies(game) == [("D3", army, "raid")]


def test_the_gms_own_armies_go_first_and_go_home_afterwards():
    game = with_pitax()
    game.do("place_enemy", kind="worg_army", hex="D2", realm="Pitax", aim="hold")
    game.do("neighbour_acts", neighbour="Pitax", troops="orc_horde")
    strike(game, "invade")
    assert [army.name for army in game.kingdom.enemies.values()] == ["Worg Army", "Orc Horde of Pitax"]
    game.do("direct_neighbour", neighbour="Pitax", move="peace")
    assert armies(game) == [("D2", "medium", "hold")]


def test_only_an_army_within_a_weeks_march_can_meet_them():
    game = with_pitax(armies={"Near": PIKES, "Spent": PIKES, "Broken": PIKES | {"routed": True}})
    game.kingdom.armies["spent"].days = 28
    strike(game, "raid")
    acts(game, answers=["D3", "wait"])
    assert [army.name for army in game.kingdom.armies.values() if army.hex == "D3"] == ["Near"]


@pytest.mark.parametrize(("die", "state", "lost"), [(20, "peace", {"size": -1}), (1, "war", {})])
def test_a_truce_is_asked_for_by_a_diplomatic_edict_and_gives_up_what_is_occupied(die, state, lost):
    game = with_pitax()
    assert "not in arms" in game.refusal("ask_truce", neighbour="Pitax")
    strike(game, "invade")
    month_ends(game)
    moved = next_month(game, "ask_truce", neighbour="Pitax", gifts=15, dice=[2, die])
    assert (mind(game).state, moved["treasury"], moved.get("size")) == (state, -17, lost.get("size"))


def test_the_players_know_of_the_war_but_not_its_goodwill_troops_or_aim():
    game = with_pitax()
    game.do("neighbour_acts", neighbour="Pitax", troops="orc_horde")
    game.do("direct_neighbour", neighbour="Pitax", goodwill=-4, move="raid", hex="D3")
    known = redacted(game.world, game.kingdom.owner).domains["kingdom"]
    seen = known.dispositions["b"]
    assert (seen.state, seen.goodwill, seen.troops) == ("war", 0, "")
    assert [army.aim for army in known.enemies.values()] == ["invade"]


def test_switching_a_neighbour_on_survives_going_back(start):
    campaign = start(example="midgame")
    turn = campaign.view().turn
    campaign.apply(Play(auto=True))
    campaign.apply(Act("neighbour_acts", {"neighbour": "Pitax", "troops": "orc_horde"}))
    campaign.apply(Undo(to_turn=turn))
    assert campaign.view().turn == turn
    assert campaign.view().state["domains"]["kingdom"]["dispositions"]["b"]["troops"] == "orc_horde"


def test_armies_in_a_battle_left_for_next_month_stay_on_its_field():
    game = with_pitax(armies={"Pikes": PIKES | {"hex": "E2"}})
    game.do("place_enemy", kind="army_large", name="Reavers", hex="E2", realm="Pitax")
    game.do("battle", enemy="Reavers")
    mind(game).state = "war"
    acts(game)
    month_ends(game)
    strike(game, "raid")
    assert (game.kingdom.enemies["reavers"].hex, game.kingdom.occupied) == ("E2", {})


def test_a_second_army_of_one_name_is_numbered():
    game = with_pitax(armies={"Pikes": PIKES})
    game.do("split_army", army="Pikes", name="Pikes")
    for _ in range(2):
        game.do("place_enemy", kind="orc_horde", hex="D3")
    names = [army.name for army in (*game.kingdom.armies.values(), *game.kingdom.enemies.values())]
    assert names == ["Pikes", "Pikes 2", "Orc Horde", "Orc Horde 2"]

"""What single systems let a pack change: building times, trade codes and food."""

import pytest

from demesne import Act, AddPack, Refusal, RemovePack
from demesne.engine.run.registry import load_system
from demesne.systems.colony.rules import people
from tests.packs.conftest import kingdom_with, pack
from tests.scripted import ScriptedGame


def game_of(name, text):
    return type("Game", (ScriptedGame,), {"system": load_system(name)})().adopt(pack(text))


def test_a_charters_project_is_finished_months_later():
    game = game_of(
        "charter", "catalogue: {projects: {Beacon: {place: charter, cost: 0, months: 2, gains: {culture: 3}}}}"
    )
    game.do("build", project="beacon", at="charter", overrule=True)
    game.step("end_month")
    assert "under way already" in game.refusal("build", project="beacon", at="charter")
    assert game.step("finish_projects") == {}
    assert game.step("finish_projects")["culture"] == 3
    assert game.domain.month.plans == []


@pytest.mark.parametrize("weeks", [[4], [1, 1, 1, 1], [1, 3]])
def test_a_colony_eats_by_the_formula_at_any_pace(weeks):
    game = game_of("colony", "formulas: {food: 3 * mouths + 1}")
    colony = game.domain
    colony.settlers, colony.mercenaries, colony.officers, colony.food, colony.away = 10, 0, {}, 100, None
    with game.scripted():
        for count in weeks:
            people.feed(colony, game.script, count)
            colony.weeks_played = (colony.weeks_played + count) % 4
    assert colony.food == 69


def test_a_trade_code_is_changed_earned_by_profile_or_charted_and_outlasts_its_pack(start):
    campaign = start("enterprise")
    view = campaign.view()
    home = view.state["planets"][view.state["domains"][view.id]["sites"][0]]["name"]
    campaign.apply(Act("chart", {"name": home, "uwp": "A788599-8", "codes": "Ri"}))
    usual = campaign.view().stats["maximum_level"]
    codes = "{ri: {amount: 3}, Hub: {amount: 1, starport: AB}, Slum: {amount: -9, starport: X}, Spice: {amount: 2}}"
    campaign.apply(AddPack(pack(f"catalogue: {{codes: {codes}}}")))
    assert campaign.view().stats["maximum_level"] == usual + 2
    campaign.apply(Act("chart", {"name": home, "codes": "Ri, Spice"}))
    assert campaign.view().stats["maximum_level"] == usual + 4
    campaign.apply(RemovePack("Ours"))
    assert campaign.view().stats["maximum_level"] == usual + 2
    with pytest.raises(Refusal, match=r"line 2: .*write each digit"):
        campaign.apply(AddPack(pack("catalogue: {codes: {Hi: {amount: 1, population: 9-C}}}")))


def test_a_kingdoms_building_is_paid_for_at_once_and_opens_months_later():
    game = kingdom_with("catalogue: {buildings: {Keep: {cost: 10, months: 2, stability: 3, unrest: -2}}}")
    moved = game.do("build", settlement="Oxford", building="keep")
    assert (moved["treasury"], "stability" in moved, "unrest" in moved) == (-10, False, False)
    assert game.script.lines == ["Oxford builds a Keep, to be ready in turn 15."]
    assert game.step("finish_buildings") == {}
    game.adopt(pack("text: The Keep is no longer in it."))
    assert game.step("finish_buildings") == {"stability": 3, "unrest": -2}
    assert game.world.now == 15

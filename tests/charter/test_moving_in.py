import pytest

from demesne.campaign.founding import found
from demesne.campaign.handlers.overrides import edited
from demesne.campaign.validation import fault
from demesne.errors import Refusal
from demesne.exchange.yaml_form import parse_form
from demesne.systems.charter import SYSTEM
from tests.charter.game import MAP, Game
from tests.conftest import SHEETS


def moved_in(text):
    form = parse_form(text, "sheet")
    return found(SYSTEM, 0, sheet=form, rules={}, skip_themes=()).domains["charter"], form.warnings


def test_the_detailed_sheet():
    charter, warnings = moved_in((SHEETS / "charter" / "detailed.yaml").read_text())
    # Income is d8 + d6 + 5d4 + 2d6, less half of TN 3. Upkeep is 11 hexes, less the dietitian's 3.
    assert list(SYSTEM.figures(charter).values()) == [11, 3, 7, 5, 8, 3, 5, 6, 41, 26, 8]
    assert (warnings, list(charter.events), charter.world.calendar.date(29)) == ([], ["crime_wave"], "Desnus 323")


def test_typed_traits_include_timed_effects_and_recover_when_they_end():
    game = Game(effects={"Espionage": {"magic": -3, "turns": 1}})
    assert game.stats["magic"] == 2
    game.skip_to("end_month")
    assert game.stats["magic"] == 5


def test_recording_changes_no_trait_unless_it_is_a_gift():
    game = Game(size=3)
    assert game.do("record_project", project="library") == {}
    assert "one already" in game.refusal("record_project", project="library")
    assert game.do("record_project", project="bank", gift="yes") == {"economy": 1}
    assert game.do("record_settlement", name="Outpost", hex="hex_3") == {"income": 4}
    assert "that name" in game.refusal("record_settlement", name="outpost", hex="hex_2")


def test_a_character_can_be_added_and_changed():
    game = Game(size=5, projects="hospital")
    game.do("record_character", name="Ada", wisdom=2, registered_dietitian="yes")
    game.do("record_character", name="ada", warpweaver="yes")
    assert (game.stats["upkeep"], len(game.charter.characters)) == (3, 1)
    game.do("record_character", name="Ada", registered_dietitian="no")
    assert (game.stats["upkeep"], game.charter.characters["ada"].feats) == (5, ["warpweaver"])


def test_a_sheet_with_only_a_name_is_a_charter_still_to_be_created():
    charter, _ = moved_in("name: Ours")
    assert (charter.created, len(charter.territory), len(charter.settlements)) == (False, 1, 1)


def test_the_browsers_blanks_found_a_campaign():
    blanks = [blank for section in SYSTEM.blanks.values() for blank in section]
    charter, warnings = moved_in("\n".join(f"{blank.path}: {blank.example}" for blank in blanks))
    assert (SYSTEM.figures(charter)["income"], warnings) == (19, [])


@pytest.mark.parametrize(
    ("sections", "error"),
    [
        ({"magic": None}, "No score is given for magic"),
        ({"resource_units": None}, "resource_units is missing"),
        ({"size": 3, "nodes": 3}, "no hex left for another Resource Node"),
        ({"size": 3, "nodes": 1, "upgraded_nodes": 2}, "no plain node left"),
        ({"settlements": "A, B"}, "leaves no hex for B"),
        ({"size": 2, "settlements": "A, a"}, "given twice"),
        ({"hexes": MAP}, "Landfall needs a `hex`"),
        ({"hexes": MAP, "size": 2}, "the map has 7 claimed hexes"),
        ({"hexes": MAP, "settlements": {"A": "E3"}}, "something else in it"),
        ({"hexes": MAP, "settlements": {"A": "C3"}, "nodes": 0}, "the sheet shows 1 Resource Node"),
        ({"hexes": {"C3": "hill, forest"}}, "one terrain"),
        ({"hexes": {"C3": "hill", "C4": "unclaimed, node"}}, "that the charter has claimed"),
        ({"projects": "hospitle"}, "Did you mean 'hospital'"),
        ({"projects": "embassy"}, "needs a partner"),
        ({"trade_deals": "A, a"}, "given twice"),
        ({"problems": "espionage"}, "no recurring problem"),
        ({"problems": "2, crime wave"}, "given twice"),
        ({"administrator": "Zed"}, "no character 'Zed'"),
        ({"event_chance": "120%"}, "at most 100"),
        (
            {"patron": "grant", "free_point": "economy", "focus": "research", "boosts": "magic, accord"},
            "raises Economy",
        ),
        ({"patron": "grant", "free_point": "magic", "focus": "research", "boosts": "magic, magic"}, "different traits"),
        ({"free_point": "magic"}, "two `boosts`"),
    ],
)
def test_a_mistake_is_refused_with_its_line(sections, error):
    with pytest.raises(Refusal, match=f"line 1: .*{error}"):
        Game(**sections)


@pytest.mark.parametrize(
    ("sections", "warning"),
    [
        ({"hexes": MAP, "settlements": {"A": "C3", "B": "D3"}}, "B is closer to A"),
        ({"hexes": MAP | {"D3": "plains, observatory"}, "settlements": {"A": "C3"}}, "hill or mountain"),
        ({"size": 2, "settlements": "A, B", "projects": "bank"}, "it went in A"),
        ({"size": 2, "turn": None, "settlements": "A"}, "taken for turn 1"),
        ({"size": 2}, "No settlement is listed"),
        ({"settlements": "A", "projects": "trade deal"}, "The Trade Deal has no partner"),
    ],
)
def test_what_is_doubtful_is_kept_with_a_warning(sections, warning):
    (line,) = Game(**sections).form.warnings
    assert warning in line


@pytest.mark.parametrize(
    ("path", "value", "error"),
    [
        ("settlements.landfall", "null", "needs a settlement"),
        ("settlements.landfall.hex", "E3", "room for one"),
        ("territory.E3", "null", "no claimed hex 'E3'"),
        ("hexes.C3.terrain", "hills", "hill"),
        ("hexes.C3.scouted", "no", "no scouted hex 'C3'"),
        ("projects.resource_node_e3.kind", "bank", "must stand in a settlement"),
        ("traits.magic", "null", "needs a score in magic"),
        ("administrator", "Zed", "no administrator"),
        ("tables.numbers.hexes_per_tn", "0", "at least 1"),
        ("tables.settlement_dice.0", "0", "sides"),
    ],
)
def test_an_edit_that_would_break_the_charter_is_found(path, value, error):
    world = Game.building().world
    assert fault(world) is None
    assert error in fault(edited(world, "charter", path, value)[0])

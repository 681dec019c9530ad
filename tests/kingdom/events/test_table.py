import pytest

from demesne.errors import Refusal
from demesne.systems.kingdom.events import events
from tests.kingdom.game import FAIL, PASS, Game, towns
from tests.kingdom.helpers import landless, month_with, told, townless

DOUBLES = [(16, 17), (28, 29), (33, 34)]
CONTINUOUS = [2, 19, 20, 21, 30, 39, 40, 45, 61, 63, 67, 68, 70, 71, 72, 73, 85, 89, 90, 91, 92, 93, 94, 95]
NEED_A_SETTLEMENT = [21, 25, 26, 39, 44, 45, 47, 48, 49, 50, 51, 52, 54, 58, 61, 64, 67, 68, 69, 73, 79, 88, 91, 92, 93]
# A word from each title, in the order of the table.
TITLES = """
Mortum Ambitious lesser greater Family Scandal Suitor Skirmish Overture Brevoy Pitax Brevoy Pitax Festival Spy Calm
Aid Brevoy Pitax Sleeper Route Diplomats Wedding Omens Religion Witch Bad Blight Failure Disaster Good Blessing
Spawning Curchanus Migration Detour Accident Sweep Vein Settlement Burial Building Eureka Vintage Indecent Boom
Oblige Truths Immigrant Economic Entrepreneur Wagon Shortage Surplus Sale Success Trend Strike Find Law Feud Justice
Subjects lesser greater Population Protest Crime Slavers Slums Smuggler Vanished Vassals Nomad Mercenary Merchant
Pedagogy Surrender Celebrity Bard Hometown Gooders Skillz Tavern Old Bandit Raiders Serious Ghosts Fey Monster Heist
GM Players Two GM Players
"""
GODS = ["vengeance_god", "ale_god", "star_god", "war_god", "spite_god", "river_god", "poison_god"]


def renamed():
    labels = {god: f"Saint {number}" for number, god in enumerate(GODS, 1)}
    labels |= {"beast_god": "Pan", "wild_country": "Thule", "border_road": "Salt Way"}
    return Game(neighbours={"Arden": {}, "Belmark": {}}, labels=labels)


def wording(game, event):
    return " ".join(events.worded(part, game.kingdom) for part in (event.title, event.text, event.rule))


def test_each_roll_from_1_to_100_has_one_event_and_three_events_have_two_rolls():
    assert events.dice == "1d100"
    assert [roll for event in events for roll in range(event.low, event.high + 1)] == list(range(1, 101))
    assert [(event.low, event.high) for event in events if event.low != event.high] == DOUBLES
    assert all(event.low <= roll <= event.high for roll, event in events.by_roll.items())


def test_the_events_stand_in_their_order():
    titles = events.titles(Game().kingdom).values()
    assert [title for title, word in zip(titles, TITLES.split(), strict=True) if word not in title] == []


def test_exactly_24_events_are_continuous():
    assert [event.low for event in events if event.course and event.course.continuous] == CONTINUOUS


@pytest.mark.parametrize("event", list(events), ids=lambda event: event.id)
def test_every_event_has_text_and_a_rule_with_no_blank_left(event):
    assert event.text.endswith(".")
    assert event.rule.endswith(".")
    assert set(wording(Game(), event)).isdisjoint("{}")


@pytest.mark.parametrize(
    ("roll", "names"),
    [
        (8, ["Arden", "Belmark"]),
        (10, ["from Arden"]),
        (11, ["from Belmark"]),
        (12, ["from Arden", "Salt Way"]),
        (13, ["from Belmark"]),
        (19, ["from Arden"]),
        (20, ["from Belmark"]),
        (37, ["Tears of Pan"]),
        (76, ["Thule"]),
    ],
)
def test_new_names_show_in_titles_and_text(roll, names):
    assert [name for name in names if name not in wording(renamed(), events.by_roll[roll])] == []


def test_no_default_name_is_left_once_all_are_renamed():
    game = renamed()
    words = " ".join(wording(game, event) for event in events)
    assert [name for name in ["Brevoy", "Pitax", *Game().kingdom.labels.values()] if name in words] == []


def test_new_names_show_in_play():
    game = renamed()
    game.event(12, dice=[FAIL, 1], answers=["no"])
    assert "from Arden: Arden" in told(game)
    assert "Brevoy" not in told(game)


@pytest.mark.parametrize("die", range(1, 8))
def test_an_omen_names_the_renamed_deity(die):
    game = renamed()
    game.event(25, dice=[die])
    assert f"Saint {die}" in told(game)


def test_a_temple_quiets_the_omen_of_a_renamed_deity():
    game = Game(labels={"river_god": "Tiber"}, settlements=towns({"temple": 1}))
    game.do("dedicate", settlement="stagfall", building="temple", deity="Tiber")
    assert game.event(25, dice=[6]) == {}


def test_events_that_need_a_settlement_or_land_cannot_happen_without():
    def impossible(game):
        return {event.low for event in events if not game.can_happen(event.low)}

    farm_mine_river_or_witch = {27, 30, 36, 40, 42, 90}
    assert impossible(townless()) == {*NEED_A_SETTLEMENT, *farm_mine_river_or_witch, 23}
    assert impossible(landless()) - impossible(townless()) == {32, 37, 43, 94}


def test_only_events_tied_to_a_place_can_strike_again_while_running():
    assert [event.low for event in events if event.course and event.course.stacks] == [30, 39, 40, 67, 68, 73, 94]


def test_an_event_that_cannot_happen_or_is_running_is_rolled_again():
    game = Game()
    game.event(89, dice=[FAIL, 1])
    assert month_with(game, 27, dice=[89, 15, PASS]) == {"unrest": 1}


def test_the_new_event_acts_once_and_then_the_older_ones_oldest_first():
    game = Game()
    game.event(19, dice=[PASS, FAIL])
    game.event(21, dice=[PASS, FAIL])
    month_with(game, 89, dice=[FAIL, 1, *[PASS] * 4])
    assert [check.name[0] for check in game.script.checks] == list("SEELL")
    assert game.running == ["bandit_activity"]


@pytest.mark.parametrize(
    ("event", "details", "answers", "moved"),
    [
        ("demand_for_building", {"kind": "build", "place": "park"}, ["wait"], {"unrest": 1}),
        ("demand_for_change", {"kind": "freedom"}, ["comply"], {"loyalty": 2, "stability": -2}),
        ("industrial_accident", {"place": "C5", "price": 9}, ["yes"], {"treasury": -9, "economy": 1, "income": 1}),
        ("monster_attack", {"place": "D5"}, ["leaders", "yes"], {}),
    ],
)
def test_an_event_that_moved_in_running_goes_on_from_what_the_sheet_says(event, details, answers, moved):
    assert Game(events={event: details}).month(answers=answers) == moved


@pytest.mark.parametrize("running", [{"crop_blight": {"farms": ["D5"]}}, {"industrial_accident": {"place": "D5"}}])
def test_an_event_cannot_move_in_at_a_place_that_does_not_suit_it(running):
    with pytest.raises(Refusal, match="needs a"):
        Game(events=running)

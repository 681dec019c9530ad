"""When and where house rules act: seasons, waits, Upkeep, and the targets that events name."""

import pytest

from demesne import Act, AddPack, Answer, BringEvent, Play, Refusal, RemovePack, SetValues
from tests.packs.conftest import kingdom_with, pack, told

# The kingdom's turn 13 is Pharast 4711: its third month, in spring.


@pytest.mark.parametrize(
    ("needs", "turns"),
    [
        ("season = winter", [22, 23, 24]),
        ("not winter and month > 9", [20, 21]),
        ("month = Pharast or month >= Kuthona", [13, 22]),
        ("year = 4712", [23, 24]),
        ("season = fall", [19, 20, 21]),
    ],
)
def test_a_condition_can_ask_the_calendar(needs, turns):
    game = kingdom_with(f"actions: [{{title: Skate, needs: {needs}}}]")
    allowed = []
    for game.world.turn in range(12, 24):
        allowed += [game.world.now] * (game.refusal("skate") is None)
    assert allowed == turns


def test_a_month_must_be_in_the_calendar_and_a_rules_own_names_come_first():
    with pytest.raises(Refusal, match=r"line 2: .*no month in the calendar called 'farast'. Did you mean 'Pharast'"):
        kingdom_with("actions: [{title: Skate, needs: month = Farast}]")
    steps = "[{let: {month: 7, winter: 1, season: 2}}, {if: winter and season = 2, then: {change: {treasury: month}}}]"
    assert kingdom_with(f"events: [{{title: Old, do: {steps}}}]").event("Old") == {"treasury": 7}
    fields = "{gain: {high: 3}, bill: {high: 3}, ways: {high: 3}, year: {high: 3}}"
    game = kingdom_with(
        f"actions: [{{title: Old, fields: {fields}, cost: bill, do: {{change: {{treasury: gain * year}}}}}}]"
    )
    assert game.do("old", gain=3, bill=1, ways=1, year=2) == {"treasury": 5}


def test_a_name_that_the_campaign_lacks_is_warned_of(start):
    campaign = start("kingdom")
    rules = 'events: [{title: Fair, place: Atlantis, needs: month = Neth, text: "{treasurey}"}]'
    notices = campaign.apply(AddPack(pack(rules))).notices
    assert "line 2: There is no place called 'Atlantis'" in notices[0]
    assert notices[1].endswith("Did you mean {treasury}?")
    campaign.apply(SetValues({"calendar.months": ", ".join(f"Moon {letter}" for letter in "ABCDEFGHIJKL")}))
    warnings = next(block for block in campaign.view().sheet() if block.title == "House rules")
    assert warnings.lines == ["A house rule waits for the month 'Neth', which is not in the calendar."]


def test_every_name_is_filled_in():
    game = kingdom_with("""
        events:
          - title: Census of {year}
            text: "{domain} has {size} hexes."
            do: {tell: "Turn {turn}, {date}, {season}: {treasury} BP, DC {Control DC}, and {a} {nonsense}."}
    """)
    game.event("Census of 4711")
    assert game.script.lines == [
        "Census of 4711: Testmark has 6 hexes.",
        "Turn 13, Pharast 4711, Spring: 40 BP, DC 28, and Brevoy {nonsense}.",
    ]


def test_an_event_acts_on_what_it_names():
    game = kingdom_with("""
        events:
          - {title: "Fire in {settlement}", text: "The {building} burns.", do: {deed: damage_building}}
          - {title: Duel, do: [{deed: kill_leader}, {tell: "{leader} lost."}]}
          - {title: Fair, place: Oxford, do: {tell: "In {place}."}}
          - {title: Gala, place: Atlantis}
    """)
    game.event("Fire in {settlement}", dice=[1, 2])
    assert game.script.lines == ["Fire in Stagfall: The Inn burns.", "The Inn in Stagfall is damaged."]
    game.event("Fair")
    assert game.script.lines[-1] == "In Oxford."
    assert game.system.events.refusal(game.system.events.by_id["ours:gala"], game.domain) == "needs Atlantis"
    game.event("Duel", picks=["marshal"])
    assert "marshal" not in game.domain.leaders
    assert game.script.lines[-1] == "Marshal Marshal lost."


def test_the_gm_previews_the_target_and_a_running_event_keeps_its_name(start):
    campaign = start("kingdom")
    campaign.apply(
        AddPack(pack('events: [{title: "{neighbour} blockades", continues: yes, do: {tell: "{neighbour}!"}}]'))
    )
    campaign.apply(BringEvent("{neighbour} blockades", preview=True))
    title = campaign.view().event.title
    name = title.removesuffix(" blockades")
    assert name in [each["name"] for each in campaign.view().state["domains"]["kingdom"]["neighbours"].values()]
    assert not [line for entry in campaign.log(campaign.player()) for line in entry.lines if name in line.text]
    assert f"{name}!" in told(campaign.apply(Answer("apply")))
    assert campaign.view().running()[0].rows[0][0] == title


def test_an_event_does_not_come_again_until_its_wait_is_over():
    game = kingdom_with("""
        events: [{title: Comet, once: yes, do: end}, {title: Fair, wait: 2, continues: yes, do: end}]
        waits: {all: 1}
    """)
    events, names = game.system.events, ["ours:comet", "ours:fair", "good_weather"]
    for name in names:
        game.event(name)
    due = {}
    for game.world.turn in (200, 15, 14, 13, 12):
        due |= {name: game.world.now for name in names if not events.refusal(events.by_id[name], game.domain)}
    assert due == {"ours:fair": 16, "good_weather": 15}


def test_an_action_in_upkeep_opens_a_window_there_while_it_can_be_taken(start):
    campaign = start("kingdom", rules={"preview_events": "no"})
    rules = pack("actions: [{title: Pray, phases: Upkeep, needs: turn > 0, do: {change: {treasury: 2}}}]")
    campaign.apply(AddPack(rules))
    campaign.apply(Play())
    view = campaign.view()
    assert (view.phase, list(view.question.options)) == ("Upkeep", ["pray", "done"])
    assert view.suggestion() == ("pray", {})
    campaign.apply(Act("pray"))
    assert campaign.view().stats["treasury"] == view.stats["treasury"] + 2
    campaign.apply(RemovePack("Ours"))
    campaign.apply(AddPack(pack("actions: [{title: Pray, phases: Upkeep, needs: turn < 0}]")))
    campaign.apply(Play())
    assert campaign.view().phase == "Edict"


def test_the_date_stands_in_for_a_month_where_the_calendar_has_none(start):
    campaign = start("settlement", packs=[pack('events: [{title: Fog, do: {tell: "It is {month}."}}]')])
    assert "It is Week 1 of year 1." in told(campaign.apply(BringEvent("Fog")))

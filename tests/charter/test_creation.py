import itertools

import pytest

from demesne.systems.charter import SYSTEM
from demesne.systems.charter.rules import creation
from demesne.systems.charter.tables import TABLES, TRAITS
from tests.charter.game import Game
from tests.scripted import ScriptedGame


class NewGame(Game):
    def __init__(self, example="new"):
        ScriptedGame.__init__(self, example=example)
        self.charter = self.domain


@pytest.mark.parametrize(
    ("choices", "traits"),
    [
        ("experimental magic community culture technology", "1/1/-1/1/2"),
        ("grant culture production economy technology", "0/0/3/0/1"),
        ("open magic thaumaturgy accord magic", "1/0/0/3/0"),
    ],
)
def test_the_same_choices_give_the_same_traits_by_action_by_questions_and_by_sheet(choices, traits):
    patron, free_point, focus, *boosts = answers = choices.split()
    acted, asked = NewGame(), NewGame()
    acted.do("create", **dict(zip(creation.PROMPTS, answers, strict=True)))
    asked.play([1], answers)
    typed = ScriptedGame.__new__(NewGame)
    ScriptedGame.__init__(typed, {"patron": patron, "free_point": free_point, "focus": focus, "boosts": boosts})
    assert acted.traits == asked.traits == typed.traits == traits
    assert acted.refusal("create") == "The charter has been created already."


def test_no_trait_rises_twice_in_a_step():
    game = NewGame()
    assert "raises Magic already" in game.refusal("create", patron="conservation", free_point="magic")
    assert "different traits" in game.refusal("create", first="economy", second="economy")
    game.do("create", free_point="magic", second="accord", answers=["grant", "research", "culture"])
    patrons, _, firsts = (question.options for question in game.script.questions)
    assert "conservation" not in patrons
    assert "accord" not in firsts


def test_there_are_1250_ways_to_create_205_charters():
    charter, results = NewGame().charter, []
    pairs = itertools.combinations_with_replacement(TRAITS, 2)
    for patron, free_point, focus, pair in itertools.product(TABLES.patrons, TRAITS, TABLES.focuses, pairs):
        choices = dict(zip(creation.PROMPTS, (patron, free_point, focus, *pair), strict=True))
        if not creation.clash(charter, choices):
            creation.take_choices(charter, choices)
            results.append(tuple(charter.traits.values()))
    assert (len(results), len(set(results))) == (1250, 205)
    assert {sum(traits) for traits in results} == {4}
    assert set(itertools.chain(*results)) == {-1, 0, 1, 2, 3}


def test_the_first_settlement_can_be_placed_and_named():
    game = NewGame()
    game.do("chart", hex="M14", threat="yes")
    assert "threat" in game.refusal("create", hex="M14")
    game.do("create", hex="L12", settlement="Highrest", name="Ours", answers=["open", 1, 1, 1, 1])
    assert [(town.name, town.hex) for town in game.charter.settlements.values()] == [("Highrest", "L12")]
    assert (list(game.charter.territory), game.charter.name) == (["L12"], "Ours")


@pytest.mark.parametrize("example", ["new", "mapless"])
def test_a_new_charter_has_one_hex_one_d6_and_nothing_else(example):
    game = NewGame(example)
    figures = {name: value for name, value in game.stats.items() if value}
    assert figures == {"size": 1, "threshold": 1, "income": 3, "upkeep": 1}
    assert (game.charter.event_chance, game.charter.item_level) == (15, 4)
    assert next(iter(SYSTEM.examples)) == "new"


def test_the_midgame_is_the_same_whatever_the_seed(start):
    one, other = (start("charter", seed, example="midgame").view() for seed in (1, 2))
    assert (one.turn, one.state) == (36, other.state)

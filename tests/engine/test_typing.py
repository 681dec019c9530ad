"""What people type, and what is made of it."""

import pytest

from demesne import Refusal
from demesne.engine.questions import Question
from demesne.engine.typed import whole_number
from demesne.errors import lookup


@pytest.mark.parametrize(
    ("text", "number"),
    [("12", 12), (" +3 ", 3), ("−2", -2), ("8,000", 8000), ("8 000", 8000), ("12.0", 12), ("007", 7)],
)
def test_whole_numbers(text, number):
    assert whole_number(text, "It") == number


@pytest.mark.parametrize("text", ["", "1.5", "8.000", "1,5", "ten", "1e3", "9" * 40])
def test_what_is_not_plainly_a_whole_number_is_refused(text):
    with pytest.raises(Refusal, match="Gold must be a whole number"):
        whole_number(text, "Gold")


def test_names_are_found_whatever_their_case_and_punctuation():
    assert lookup("Caster's  Tower", ["casters_tower"], "building") == "casters_tower"
    assert lookup("PITAX", {"b": "Pitax"}, "neighbour") == "b"


def test_a_mistyped_name_gets_a_suggestion_or_the_list():
    with pytest.raises(Refusal, match=r"no building 'tavren'\. Did you mean 'tavern'"):
        lookup("tavren", ["inn", "tavern"], "building")
    with pytest.raises(Refusal, match="Choose from: inn, tavern"):
        lookup("zoo", ["inn", "tavern"], "building")


@pytest.mark.parametrize(("typed", "answer"), [("pay", "pay"), ("Sit it out", "wait"), ("2", "wait")])
def test_an_option_is_given_by_id_words_or_place(typed, answer):
    options = {"pay": "Pay up", "wait": "Sit it out"}
    assert Question(topic="", prompt="", to="", domain="", options=options, default="pay").understand(typed) == answer

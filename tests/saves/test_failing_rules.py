from pathlib import Path

import pytest
import rivals

from demesne import Act, Actor, Answer, BringEvent, Play, SetValues
from demesne.errors import RuleFailure
from tests.saves.files import cattle


def divide(*_):
    return 1 // 0


@pytest.fixture
def broken_step(monkeypatch):
    monkeypatch.setattr(rivals.events, "carry_on", divide)


def test_a_rule_that_raises_changes_nothing_and_leaves_a_report(glen, broken_step):
    before = glen.path.read_bytes()
    with pytest.raises(
        RuleFailure, match=r"The rule 'roll_events' failed \(ZeroDivisionError.*--skip-failures"
    ) as error:
        glen.apply(Play(auto=True))
    assert glen.path.read_bytes() == before
    report = Path(f"{glen.path}.report.txt").read_text()
    assert report == error.value.report
    assert "rivals, turn 1" in report
    assert "plugins/rivals.py" in report
    assert str(Path(__file__).parents[2]) not in report


def test_the_gm_goes_past_it_and_the_ledger_says_so(glen, broken_step):
    glen.apply(Play(2, auto=True), skip_failures=True)
    skips = [(entry.turn, entry.domain) for entry in glen.log() if entry.title == "Skip"]
    assert skips == [(turn, clan) for turn in (1, 2) for clan in ("red", "blue", "grey")]
    assert (glen.view().turn, glen.check()) == (2, [])


def test_a_player_can_neither_skip_it_nor_learn_which_it_was(glen, broken_step):
    glen.apply(Play())
    glen.apply(Act("done"))
    with pytest.raises(RuleFailure, match=r"^A rule failed, and nothing was changed\. Tell the GM\.$"):
        glen.apply(Act("done", domain="blue"), Actor("Bob", "bob"), skip_failures=True)


@pytest.mark.parametrize(("culprit", "name"), [(rivals.Reiver, "proposals"), (rivals.Raid, "apply")])
def test_a_steward_that_fails_can_be_left_idle(glen, monkeypatch, culprit, name):
    monkeypatch.setattr(culprit, name, divide)
    with pytest.raises(RuleFailure, match="The steward"):
        glen.apply(Play(auto=True))
    glen.apply(Play(3, auto=True), skip_failures=True)
    assert (glen.view().turn, cattle(glen)) == (3, 10)


def test_a_rule_that_fails_after_its_question_can_be_skipped_too(glen, monkeypatch):
    glen.apply(BringEvent("scouts", preview=True))
    monkeypatch.setattr("demesne.engine.turn.Turn.affect", divide)
    glen.apply(Answer("apply"), skip_failures=True)
    assert (glen.view().question, glen.view().stats["might"]) == (None, 1)


def test_a_rule_that_leaves_nonsense_cannot_lock_the_file(glen, monkeypatch):
    monkeypatch.setattr(rivals.events, "carry_on", lambda clan, turn: setattr(clan, "target", 7))
    with pytest.raises(RuleFailure, match="The rule 'roll_events' failed"):
        glen.apply(Play(auto=True))
    glen.apply(SetValues({"cattle": 3}))
    assert cattle(glen) == 3


def test_ctrl_c_changes_nothing(glen, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = glen.path.read_bytes()
    monkeypatch.setattr(rivals.events, "carry_on", interrupt)
    with pytest.raises(KeyboardInterrupt):
        glen.apply(Play(auto=True))
    assert glen.path.read_bytes() == before

from pathlib import Path

import pytest

from tests.cli.terminal import Terminal

TITHE = "name: Tithe [red]é\nevery_turn:\n  - title: Tithe\n    do: {change: {cattle: 5}}\n"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("tithe.yaml").write_text(TITHE, encoding="utf-8")
    return Terminal(capsys, monkeypatch)


def test_a_pack_is_checked_added_printed_and_removed(run):
    run("new rivals r --seed 1")
    assert "Cattle +5." in run("check-pack r tithe.yaml")
    assert run.json("packs r")["packs"] == {}
    assert "adds the house rules 'Tithe [red]é'" in run("add-pack r tithe.yaml")
    assert "1 every-turn effect" in run("packs r")
    assert "Tithe" in run("rules r steps")
    Path("again.yaml").write_text(run("packs r tithe_red_é"), encoding="utf-8")
    assert "already has" in run("add-pack r again.yaml", exits=1)
    run("remove-pack r 'Tithe [red]é'")
    assert "no house rules" in run("packs r")


def test_an_example_is_added_by_name_and_its_action_is_taken_like_any(run):
    run("new settlement s --seed 1")
    assert "Did you mean 'founders_feast'" in run("add-pack s founder_feast", exits=1)
    assert "for the 'kingdom' rules" in run("add-pack s book_events", exits=1)
    run("add-pack s founders-feast")
    assert "needs a value for 'fare'" in run("do s hold_a_feast", exits=1)
    assert "Output, in percent +10" in run("do s hold_a_feast fare=plain --dice 15")


def test_an_error_names_the_file_and_its_line(run):
    run("new rivals r")
    Path("tithe.yaml").write_text(TITHE.replace("cattle", "catle"), encoding="utf-8")
    assert "tithe.yaml, line 4: There is no value or modifier called 'catle'" in run("add-pack r tithe.yaml", exits=1)


def test_a_sweep_tries_a_file_that_the_campaign_does_not_have(run):
    run("new rivals r --rule raid_dc=99")
    options = run.json("sweep r --vary pack=none,tithe.yaml --turns 2 --runs 2 --workers 1")["options"]
    assert [option["forecast"]["stats"]["cattle"]["mean"][-1] for option in options] == [10, 20]

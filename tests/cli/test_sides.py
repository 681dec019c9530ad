"""Several sides at one keyboard, with a referee and without."""

import pytest


@pytest.fixture
def unrefereed(run):
    run("new rivals g --seed 1 --rule referee=no")
    run("turn g")
    run("do g raid target=blue --domain red")
    run("answer g yes --domain red")


def plan_of_red(run, command):
    return run.json(command)["state"]["domains"]["red"]["target"]


def test_without_a_referee_each_side_sees_only_its_own_orders(run, unrefereed):
    assert plan_of_red(run, "show g --domain red") == "blue"
    assert plan_of_red(run, "show g --domain blue") == ""
    assert plan_of_red(run, "show g --domain blue --gm") == "blue"
    assert "ride against" in run("log g")
    assert "ride against" not in run("log g --domain blue")


def test_an_override_shows_no_more_than_its_giver_may_know(run, unrefereed):
    assert plan_of_red(run, "set g cattle=3 --domain blue") == ""


def test_the_stewards_domain_is_seen_through_a_players_eyes(run, unrefereed):
    assert run.json("show g --domain grey --gm")["state"]["domains"]["grey"]["target"]
    assert run.json("show g --domain grey")["state"]["domains"]["grey"]["target"] == ""


def test_the_steward_covers_an_absent_side(run, unrefereed):
    assert run.json("do g done --domain red")["turn"] == 0
    assert run.json("turn g --auto")["turn"] == 1


def test_nobody_is_asked_the_gms_questions(run):
    run("new kingdom k --seed 1 --rule referee=no")
    assert run.json("event k 89 --preview")["question"]["topic"] == "adventurers"


def test_with_a_referee_the_players_view_is_that_of_the_domains_owner(run):
    run("new rivals g --seed 1")
    run("turn g")
    run("do g raid target=blue --auto")
    assert plan_of_red(run, "show g --player") == "blue"
    assert plan_of_red(run, "show g --player --domain blue") == ""

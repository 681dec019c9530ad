"""What adventures bring home, from the command line."""


def test_an_annexation_is_shown_first_and_a_preview_changes_nothing(run):
    run("new kingdom k --example midgame")
    dc, annex = run.json("show k")["stats"]["control_dc"], "do k annex 'hexes=2 hexes' settlements=Varnhold willing=yes"
    assert f"Control DC is now {dc + 3} (it was {dc})" in run(annex, "--preview")
    assert run.json("show k")["stats"]["control_dc"] == dc
    assert run(annex).startswith("Annex would go like this")
    assert run.json("show k")["stats"]["control_dc"] == dc + 3
    assert "Defense (Varnhold) +2" in run("modifier k defense 2 --in varnhold")
    assert "Chart it first" in run("do k annex hexes=Z99 --preview", exits=1)


def test_a_called_check_takes_typed_dice(run):
    run("new enterprise k")
    assert "against DC 30, failed" in run("do k call_check check=administration dc=30 --dice 12")

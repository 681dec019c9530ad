"""The figures that old lines are given must say just what their words do."""

import shutil

import pytest

from demesne import Campaign
from demesne.campaign.presenter import worded
from demesne.engine.lines import Announced, Checked
from tests.saves.keepsakes import RELEASED


@pytest.mark.parametrize("path", sorted(RELEASED.glob("format-1/*.demesne")), ids=lambda path: path.stem)
def test_old_lines_get_their_figures(path, tmp_path):
    campaign = Campaign(shutil.copy(path, tmp_path))
    for actor in (campaign.player(), None):
        entries = campaign.log(actor) if actor else campaign.log(undone=True)
        for line in (line for entry in entries for line in entry.lines):
            assert isinstance(line.figures, Checked) == ("% to pass)." in line.text and line.kind == "check")
            if line.figures:
                assert worded(line.subject, line.figures) == (line.kind, line.text)
    for entry in (entry for entry in entries if entry.move and entry.move.kind == "event"):
        first = [line for line in entry.lines if line.kind == "event"][:1]
        assert all((line.subject, line.figures.title) == (entry.move.rule, entry.title) for line in first)
    assert any(isinstance(line.figures, Announced) for entry in entries for line in entry.lines)

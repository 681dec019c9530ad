"""No file that could hold someone's work is replaced unasked."""

from pathlib import Path

import pytest

import demesne
from demesne import Forecaster, Play, Refusal


@pytest.fixture(params=["a.md", "a.xlsx", "a.json", "report.csv", "leaders.csv"])
def written(request, start, tmp_path):
    """A path, and a function that writes something new to it each time."""
    campaign, path = start("rivals"), tmp_path / request.param

    def write(**options):
        campaign.apply(Play(auto=True))
        if path.stem == "report":
            demesne.write_report(Forecaster(campaign, turns=1, runs=2).forecast(), path, **options)
        elif path.stem == "leaders":
            demesne.write_template("kingdom", path, **options)
        else:
            demesne.export(campaign, path, **options)
        return path.read_bytes()

    return path, write


def test_an_unchanged_export_is_replaced_and_a_changed_one_only_by_force(written):
    path, write = written
    path.touch()
    first, second = write(), write()
    assert first
    assert (first == second) == (path.stem == "leaders")
    path.write_bytes(second + b" My own note.")
    with pytest.raises(Refusal, match=r"may hold your work.*--force"):
        write()
    assert path.read_bytes() == second + b" My own note."
    assert b"My own note" not in write(force=True)
    assert write()


def test_the_terminal_spares_a_file_of_the_users_own(run):
    run("new rivals g --seed 1")
    for command, name in [("export g", "notes.md"), ("forecast g --runs 2 -n 1 --out", "notes.csv")]:
        Path(name).write_text("The plot.")
        assert "Chances" not in run(command, name, exits=1)
        assert Path(name).read_text() == "The plot."
        run(command, name, "--force")
        assert "The plot" not in Path(name).read_text(encoding="utf-8")


def test_a_state_folder_that_cannot_be_written_costs_no_export(start, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("platformdirs.user_state_path", lambda *names, **options: tmp_path / "file")
    demesne.export(start("rivals"), tmp_path / "a.md")
    assert "The chronicle of Red" in (tmp_path / "a.md").read_text(encoding="utf-8")

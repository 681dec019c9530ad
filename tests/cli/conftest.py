import pytest

from tests.cli.terminal import Terminal
from tests.conftest import SHEETS


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Terminal(capsys, monkeypatch)


@pytest.fixture
def book(run):
    """The rule book's running example, in the file `k`."""
    run("new kingdom k --seed 1 --from", SHEETS / "kingdom" / "totals-only.yaml")

import pytest

from demesne.exchange.discord import webhook
from tests.cli.conftest import run
from tests.exchange.mock_discord import MockDiscord

__all__ = ["run"]


@pytest.fixture
def mock(monkeypatch):
    monkeypatch.setattr(webhook, "FIRST_PAUSE", 0.01)
    with MockDiscord() as server:
        yield server

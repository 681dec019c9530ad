import pytest

from demesne.cli import session
from demesne.exchange.discord import channel, webhook
from demesne.web.routes import files
from tests.cli.conftest import run
from tests.exchange.mock_discord import MockDiscord
from tests.waiting import HANG, Clock

__all__ = ["run"]


@pytest.fixture
def mock(monkeypatch):
    """Pauses take no time, and however slow the machine is, no deadline passes."""
    clock = Clock()
    for module in (webhook, channel):
        monkeypatch.setattr(module, "time", clock)
    for module, limit in ((webhook, "LONGEST_REQUEST"), (session, "PATIENCE"), (files, "PATIENCE")):
        monkeypatch.setattr(module, limit, HANG)
    with MockDiscord(clock) as server:
        yield server

import pytest


@pytest.fixture
def glen(start):
    """The test plug-in's three clans: the quickest campaign to open and play."""
    return start("rivals")

import pytest

from demesne import Act, Answer, Play
from tests.conftest import SHEETS


@pytest.fixture
def book(start):
    """Turn 61 is next: DC 60, Economy 52, Loyalty 45, Stability 56, Unrest 5, Consumption 5, Treasury 12."""
    campaign = start(sheet=SHEETS / "kingdom" / "totals-only.yaml")
    campaign.apply(Act("orders", {"adventurers": "never"}))
    return campaign


@pytest.fixture
def edict(book):
    """The Edict phase of turn 61, with Unrest 4 and Treasury 7."""
    book.apply(Play(dice=[19]))
    book.apply(Answer("no"))
    return book


@pytest.fixture
def bandits(edict):
    """Turn 61 has brought 20 BP of taxes, and the GM is looking at Bandit Activity."""
    edict.apply(Act("done"))
    edict.apply(Act("done", dice=[12, 1, 89]))
    return edict

"""A program that follows a release's manual keeps working. A new name needs only to be documented."""

import pytest

from tests.surface import listing


@pytest.fixture(scope="module")
def surface():
    return listing.surface()


def test_nothing_that_a_released_manual_shows_has_gone(surface):
    assert ("python Play", "turns@0") in listing.released()
    assert sorted(listing.released() - surface) == []


@pytest.mark.parametrize("owner", ["python", "cli"])
def test_every_public_name_and_command_is_in_the_manual(surface, owner):
    names = {name for its_owner, name in surface if its_owner == owner}
    assert "new" in names
    assert sorted(names - listing.shown(owner)) == [], f"Show these in one of {listing.PAGES[owner]}"

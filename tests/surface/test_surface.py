"""A program written against a release keeps working, so no line ever leaves `released.txt`."""

import pytest

from tests.surface import listing


@pytest.fixture(scope="module")
def surface():
    return listing.surface()


def test_nothing_that_was_released_has_gone(surface):
    assert sorted(listing.released() - surface) == []


def test_whatever_is_new_has_been_pinned(surface):
    assert sorted(surface - listing.released()) == [], (
        "If these are meant to be public: python -m tests.surface.listing"
    )


def test_every_public_name_and_command_is_in_the_manual(surface):
    manual = "".join(page.read_text(encoding="utf-8") for page in (listing.RELEASED.parents[2] / "docs").glob("*.md"))
    names = [line.split()[1] for line in surface if line.startswith(("python ", "cli ")) and line.count(" ") == 1]
    assert [name for name in names if "(" not in name and f"`{name.rpartition('.')[2]}" not in manual] == []

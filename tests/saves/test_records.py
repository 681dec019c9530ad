"""Whatever is written can be read again."""

import functools
import shutil
from pathlib import Path
from typing import Any

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demesne import Campaign, Refusal, Undo
from demesne.campaign.ledger import Entry
from demesne.campaign.storage import records, store


def nested(levels, inner=0):
    return functools.reduce(lambda value, level: [value] if level % 2 else {"]": value}, range(levels), inner)


WRITERS = {
    "aside": lambda saved, value: saved.set_aside("kept", value),
    "state": lambda saved, value: saved.save({**saved.load(), "kept": value}),
    "ledger": lambda saved, value: saved.ledger.append(Entry(turn=0, title="", why=value), 1, 1),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=list(WRITERS))
@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: "\0" * (records.LARGEST // 6 + 1), "more than 32 MB"),  # each is written as \u0000
        (lambda: nested(101), "nested more than 100"),
        (lambda: nested(5_000), "nested more than 100"),
        (lambda: "half \ud83d", "broken character"),
        (lambda: 10**5_000, "could not be read again"),
    ],
    ids=["long", "deep", "bottomless", "surrogate", "huge"],
)
def test_what_could_not_be_read_is_not_written(glen, write, make, why):
    before = glen.path.read_bytes()
    with pytest.raises(Refusal, match=why), store.transaction(glen.path, write=True) as saved:
        write(saved, make())
    assert glen.path.read_bytes() == before


@pytest.mark.parametrize("value", [Entry(turn=0, title=None), [Entry(turn=float("nan"), title="")]])
def test_nor_is_a_value_of_the_wrong_type(value):
    with pytest.raises(Refusal, match="could not be read again"):
        records.pack(value)


def test_what_is_just_within_the_limits_is_kept_exactly(glen):
    for value in ("a" * (records.LARGEST - 2), nested(100), "a\0b", -(10**400)):
        assert records.unpack(records.pack(value), Any) == value
        with store.transaction(glen.path, write=True) as saved:
            saved.set_aside("kept", value)
        with store.transaction(glen.path) as saved:
            assert saved.aside("kept", Any) == value


@given(st.text('[]{}"\\ '), st.integers(98, 102))
def test_brackets_in_a_text_are_no_nesting(text, levels):
    value = [text, nested(levels - 1, text), text]
    if levels > 100:
        with pytest.raises(Refusal, match="nested"):
            records.pack(value)
    else:
        assert records.unpack(records.pack(value), Any) == value


def test_a_file_in_which_the_last_release_wrote_a_35_mb_note_is_mended(tmp_path):
    campaign = Campaign(shutil.copy(Path(__file__).parent / "format_1" / "long_note.demesne", tmp_path))
    (note,) = [line.text for entry in campaign.log() for line in entry.lines if "Once upon a time" in line.text]
    assert "too long to be opened" in note
    campaign.apply(Undo(to_turn=0))
    assert (campaign.view().turn, campaign.check()) == (0, [])

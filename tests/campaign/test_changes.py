import json

from hypothesis import given
from hypothesis import strategies as st

from demesne.campaign.changes import applied, differences, reverted

KEYS = st.sampled_from("abcde")
VALUES = st.recursive(
    st.none() | st.integers(2, 4) | st.lists(KEYS, max_size=2), lambda inner: st.dictionaries(KEYS, inner)
)
DOCUMENTS = st.dictionaries(KEYS, VALUES)


@given(DOCUMENTS, DOCUMENTS)
def test_changes_lead_there_and_back(old, new):
    changes = list(differences(old, new))
    assert applied(old, changes) == new
    assert reverted(new, changes) == old


def test_a_removed_key_comes_back_to_its_place():
    old, new = {"hexes": {"a": 1, "b": 2, "c": 3, "d": 4}}, {"hexes": {"x": 0, "b": 2, "y": 0, "d": 5}}
    changes = list(differences(old, new))
    assert json.dumps(applied(old, changes)) == json.dumps(new)
    assert json.dumps(reverted(new, changes)) == json.dumps(old)

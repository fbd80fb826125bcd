"""The edits between two JSON values turn one into the other."""

import json
from dataclasses import dataclass, field

from hypothesis import given, settings
from hypothesis import strategies as st

from battlemap.files.saved.codec import Codec
from battlemap.files.saved.differences import apply_edit, edits_between

KEYS = st.sampled_from("abc")
VALUES = st.recursive(
    st.none() | st.integers(2, 4) | st.lists(st.integers(2, 4), max_size=9),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner),
    max_leaves=6,
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.dictionaries(KEYS, VALUES), st.dictionaries(KEYS, VALUES))
def test_the_edits_lead_from_one_value_to_the_other(old, new):
    document = json.loads(json.dumps({"value": old}))
    for edit in json.loads(json.dumps([*edits_between(old, new, ["value"])])):
        apply_edit(edit, document)
    assert (document["value"], list(document["value"])) == (new, list(new))


def test_a_long_list_stores_only_the_stretch_that_changed():
    assert [*edits_between([*range(500)], [*range(200), -1, *range(200, 500)], ["a"])] == [
        [["a"], 200, 200, [-1]]
    ]


@dataclass(frozen=True)
class Pawn:
    at: int
    tags: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Board:
    pawns: dict[str, Pawn]
    seen: frozenset[int] = frozenset()
    king: Pawn = Pawn(0)


def test_an_edit_may_count_on_a_field_that_came_after_the_state_was_stored():
    stored = {"edits": [[["pawns"], {"a": {"at": 1}}]]}
    later = {"edits": [[["pawns", "a", "tags", "x"], 1], [["king", "at"], 2]]}
    assert Codec(Board).apply(None, [stored, later], None) == Board({"a": Pawn(1, {"x": 1})}, king=Pawn(2))


def test_a_set_is_stored_whole_as_its_order_is_not_its_own():
    before, after = (Board({}, frozenset(range(count))) for count in (20, 21))
    assert Codec(Board).change(before, after, None) == {"edits": [[["seen"], [*range(21)]]]}

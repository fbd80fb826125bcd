"""The table's key and its commit follow every field of a unit."""

from dataclasses import fields, replace
from fractions import Fraction
from functools import cached_property

import pytest

from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from tests.rules.grid.unit_fields import FIELDS, values_for, with_field
from tests.support import duel


@pytest.fixture(scope="module")
def battle():
    return duel().state


@pytest.mark.parametrize("field", [each.name for each in fields(Unit) if each.name != "id"])
def test_outcomes_are_merged_only_if_a_unit_is_alike_in_every_field(battle, field):
    def key(value):
        table = GridTable(battle)
        table.change("a", **{field: value})
        return table.key()

    one, another = Fraction(1, 3), Fraction(2, 3)
    assert key(one) == key(one) != key(another)


@pytest.mark.parametrize("path", FIELDS, ids=".".join)
def test_a_commit_keeps_no_index_that_a_changed_field_has_made_stale(battle, path):
    cached = [name for name, each in vars(GridBattle).items() if isinstance(each, cached_property)]

    def indexes(state):
        found = {name: getattr(state, name) for name in cached}
        return found | {"blocks": {block: sorted(keys) for block, keys in state.blocks.items() if keys}}

    indexes(battle)
    for value in values_for(path):
        table = GridTable(battle)
        wanted = with_field(battle, "a", path, value)
        table.put(wanted.units["a"])
        for character in wanted.characters.values():
            table.put_character(character)
        after = table.commit()
        assert indexes(after) == indexes(replace(after))

"""The key by which the odds merge outcomes."""

from dataclasses import fields

import pytest

from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from tests.support import duel


@pytest.fixture(scope="module")
def battle():
    # What rounding has left over counts only where there is magic.
    return duel(heroes=[{"id": "mage", "unit": "a", "spells": ["fireball"]}]).state


@pytest.mark.parametrize("field", [each.name for each in fields(Unit) if each.name not in ("id", "card")])
def test_outcomes_are_merged_only_if_a_unit_is_alike_in_every_field(battle, field):
    def key(value):
        table = GridTable(battle)
        table.change("a", **{field: value})
        return table.key()

    assert key("one") == key("one") != key("another")

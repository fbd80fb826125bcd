"""The grid's working surface: a battle, and the changes of the order in hand."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.log import Span
from battlemap.rules.core.names import find
from battlemap.rules.core.questions import Answerer
from battlemap.rules.core.table import Table, nobody
from battlemap.rules.grid.geometry import SPAN, Square
from battlemap.rules.grid.state import BLOCK, GridBattle, Turn, Unit


class GridTable(Table):
    def __init__(
        self, battle: GridBattle, answerer: Answerer = nobody, *, force: bool = False, quiet: bool = False
    ) -> None:
        super().__init__(answerer, force=force, quiet=quiet)
        self.battle = battle
        self.turn = battle.turn
        self.effects = battle.effects
        self.changed: dict[str, Unit] = {}

    def __getitem__(self, unit: str) -> Unit:
        return self.changed.get(unit) or self.battle.units[unit]

    def find(self, name: str) -> Unit:
        """The unit that an order names."""
        return self[find(name, self.battle.units, "unit")]

    def find_on_field(self, name: str) -> Unit:
        unit = self.find(name)
        if not unit.on_field:
            raise Refusal(f"{unit.name}: no longer on the field ({unit.status})", final=True)
        return unit

    def units(self) -> Iterator[Unit]:
        """Every unit. Not for use while resolving an attack, which the odds do many times over."""
        return (self[unit] for unit in self.battle.units)

    def change(self, unit: str, **changes: Any) -> Unit:
        after = replace(self[unit], **changes)
        self.changed = {**self.changed, unit: after}
        return after

    def amend(self, **changes: Any) -> None:
        """Change the battle as a whole, as only the GM and the start of a battle do."""
        self.battle = replace(self.commit(), **changes)
        self.turn, self.effects, self.changed = self.battle.turn, self.battle.effects, {}

    def turn_of(self, unit: str) -> Turn:
        """The unit's turn so far. One that the GM lets act out of turn has a fresh one each time."""
        return self.turn if unit == self.turn.active else Turn(self.turn.round, unit)

    def note_turn(self, unit: str, **changes: Any) -> None:
        if unit == self.turn.active:
            self.turn = replace(self.turn, **changes)

    def hostile(self, one: Unit, other: Unit) -> bool:
        armies = self.battle.armies
        return armies[one.side] != armies[other.side]

    def near(self, centre: Square, squares: int) -> list[Unit]:
        """The units on the field whose centres are within so many squares, in the order listed."""
        (x, y), blocks = centre, self.battle.blocks
        candidates = set(self.changed)
        for column in range(max(0, x - squares) // BLOCK, (x + squares) // BLOCK + 1):
            for row in range(max(0, y - squares) // BLOCK, (y + squares) // BLOCK + 1):
                candidates.update(blocks.get((column, row), ()))
        found = [
            unit
            for unit in map(self.__getitem__, candidates)
            if abs(unit.at[0] - x) <= squares and abs(unit.at[1] - y) <= squares and unit.on_field
        ]
        if len(found) > 1:
            listed = self.battle.listed
            found.sort(key=lambda unit: listed[unit.id])
        return found

    def opponents(self, unit: Unit, at: Square | None = None) -> list[Unit]:
        """The enemies in melee range of the unit, where it is or would be."""
        if not unit.on_field:
            return []
        return [other for other in self.near(at or unit.at, SPAN) if self.hostile(unit, other)]

    def key(self) -> Hashable:
        # A unit's card is left out: it is slow to hash, and no roll changes it.
        units = frozenset(
            (u.id, u.br, u.at, u.facing, u.morale, u.status, u.commander, u.guarding, u.flanked)
            for u in self.changed.values()
        )
        return super().key(), units, self.turn, self.effects

    def commit(self) -> GridBattle:
        battle = self.battle
        if not self.changed and self.turn is battle.turn and self.effects is battle.effects:
            return battle
        units = battle.units | self.changed if self.changed else battle.units
        return replace(battle, units=units, turn=self.turn, effects=self.effects)


def named(unit: Unit) -> Span:
    """The unit as the log shows it."""
    return Span(unit.short_name, unit.side)

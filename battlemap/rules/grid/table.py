"""The grid's working surface: a battle, and the changes of the order in hand."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from battlemap.rules.core.overlay import Overlay
from battlemap.rules.grid.geometry import SPAN, Square
from battlemap.rules.grid.state import BLOCK, Effect, GridBattle, Turn, Unit


class GridTable(Overlay[GridBattle, Unit]):
    live = ("turn", "effects")
    turn: Turn
    effects: tuple[Effect, ...]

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

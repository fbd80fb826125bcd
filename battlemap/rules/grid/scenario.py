"""A grid scenario, and the battle that it sets up."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold
from battlemap.rules.core.schema import Name, Prose, Schema
from battlemap.rules.core.sides import (
    MOST_SIDES,
    Roller,
    Side,
    SideEntry,
    declare_sides,
    find_side,
    rollers_of,
    with_sides,
)
from battlemap.rules.grid.figures import initiative
from battlemap.rules.grid.geometry import HALF, spot
from battlemap.rules.grid.house_rules import HouseRules
from battlemap.rules.grid.landscape import LabelEntry, MapEntry, TerrainEntry, lay_out
from battlemap.rules.grid.muster import UnitEntry
from battlemap.rules.grid.routes import obstacle
from battlemap.rules.grid.state import MOST_UNITS, GridBattle, Unit
from battlemap.rules.grid.table import GridTable

Alliances = Annotated[
    tuple[Annotated[tuple[Name, ...], Field(min_length=2, max_length=MOST_SIDES)], ...],
    Field(max_length=MOST_SIDES),
]


class GridScenario(Schema):
    mode: str = "grid"
    name: Name = "A grid battle"
    description: Prose = ""
    map: MapEntry = Field(default_factory=MapEntry)
    house_rules: HouseRules = Field(default_factory=HouseRules)
    terrain: Annotated[tuple[TerrainEntry, ...], Field(max_length=20_000)] = ()
    labels: Annotated[tuple[LabelEntry, ...], Field(max_length=500)] = ()
    sides: Annotated[tuple[SideEntry, ...], Field(max_length=MOST_SIDES)] = ()
    alliances: Alliances = ()
    players: dict[Name, Roller] = Field(default_factory=dict)
    gm_dice: Roller = Roller.APP
    units: Annotated[tuple[UnitEntry, ...], Field(min_length=1, max_length=MOST_UNITS)]

    def battle(self) -> GridBattle:
        declared = declare_sides(self.sides)
        # A unit may give a declared side's name for its id; that must not found a new, hostile side.
        names = {fold(side.name) for side in declared if side.name}
        undeclared = [SideEntry(id=unit.side) for unit in self.units if fold(unit.side) not in names]
        sides = with_sides({}, [*declared, *undeclared])
        units = self._muster(sides)
        battle = GridBattle(
            self.name,
            lay_out(self.map, self.terrain, self.labels),
            sides,
            units,
            tuple(unit.id for unit in sorted(units.values(), key=initiative, reverse=True)),
            self.house_rules,
            self.description,
            merge_alliances(self.alliances, sides),
            rollers_of(self.players, (unit.player for unit in units.values())),
            self.gm_dice,
        )
        _require_room(battle)
        return battle

    def _muster(self, sides: Mapping[str, Side]) -> dict[str, Unit]:
        units: dict[str, Unit] = {}
        for number, entry in enumerate(self.units, start=1):
            try:
                if fold(entry.id) in units:
                    raise BadInput("an earlier unit has that id")
                units[fold(entry.id)] = entry.unit(find_side(entry.side, sides))
            except BadInput as error:
                raise BadInput(f'units #{number} ("{entry.id}"): {error}') from None
        return {unit.id: unit for unit in units.values()}


def merge_alliances(
    alliances: Sequence[Sequence[str]], sides: Mapping[str, Side]
) -> tuple[tuple[str, ...], ...]:
    """Allies count as one side, so the ally of an ally is an ally."""
    merged: list[set[str]] = []
    for number, names in enumerate(alliances, start=1):
        try:
            allies = {find_side(name, sides) for name in names}
        except BadInput as error:
            raise BadInput(f"alliances #{number}: {error}") from None
        allies = allies.union(*(other for other in merged if other & allies))
        merged = [other for other in merged if not other & allies] + [allies]
    return tuple(tuple(side for side in sides if side in allies) for allies in merged if len(allies) > 1)


def _require_room(battle: GridBattle) -> None:
    table, field = GridTable(battle), battle.field
    for number, unit in enumerate(battle.units.values(), start=1):
        place = f'units #{number} ("{unit.id}"), at {spot(unit.at)}'
        if not field.holds(unit.at):
            last = spot((field.width - HALF - 1, field.height - HALF - 1))
            raise BadInput(
                f"{place}: off the map. A unit covers 5×5 squares, so its centre goes from 2, 2 to {last}"
            )
        if unit.on_field and (reason := obstacle(table, unit, unit.at)):
            raise BadInput(f"{place}: {reason}. A unit covers 5×5 squares")

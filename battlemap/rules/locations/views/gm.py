"""A location battle as the GM sees it, with every figure worked out."""

from dataclasses import dataclass, field

from battlemap.rules.core.pictures import Image
from battlemap.rules.core.sides import Side
from battlemap.rules.core.story.objectives import Goal
from battlemap.rules.locations.combat.odds import Outlook, outlook
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.model.book import UnitType
from battlemap.rules.locations.model.state import LocationBattle, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.turns import activation
from battlemap.rules.locations.turns.story import STORY


@dataclass(frozen=True, slots=True)
class UnitView:
    unit: Unit
    side: Side
    kind: UnitType
    armour: int | None
    morale: int
    # It has something left to do in this phase, and it may do it now.
    able: bool
    up: bool
    portrait: Image | None = None


@dataclass(frozen=True, slots=True)
class LocationView:
    battle: LocationBattle
    sides: dict[str, Side]
    units: dict[str, UnitView]
    # By location and side.
    line_ups: dict[tuple[str, str], list[str]]
    up: str | None
    outlook: Outlook
    reserves: dict[str, UnitView] = field(default_factory=dict)
    goals: tuple[Goal, ...] = ()

    @property
    def wiped_out(self) -> list[Side]:
        """The sides that had units, and have none left."""
        had = {shown.unit.side for shown in self.units.values()}
        return [side for side in self.sides.values() if side.id in had - {key for _, key in self.line_ups}]


def view_of(battle: LocationBattle) -> LocationView:
    table = LocationTable(battle)
    playing = not activation.not_in_play(table)
    up = activation.side_up(table) if playing else None
    units = {}
    for unit in battle.everyone.values():
        able = playing and unit.id in battle.units and activation.able(table, unit)
        now = able and (unit.side == up or unit.id == battle.turn.activations.active)
        units[unit.id] = UnitView(
            unit,
            battle.sides[unit.side],
            table.kind(unit),
            armour=figures.armour(table, unit),
            morale=figures.morale(unit),
            able=able,
            up=now,
            portrait=battle.portraits.get(unit.portrait),
        )
    line_ups = {place: [unit.id for unit in table.line_up(*place)] for place in battle.present}
    reserves = {key: units.pop(key) for key in battle.reserves}
    return LocationView(
        battle,
        battle.sides,
        units,
        line_ups,
        up,
        outlook=outlook(battle),
        reserves=reserves,
        goals=STORY.goals(battle),
    )

"""The table of a location battle's losses and survivors."""

from battlemap.rules.core.views import Cell
from battlemap.rules.locations.turns.after_battle import REMNANTS
from battlemap.rules.locations.views.gm import UnitView


def unit_row(shown: UnitView, *, reserve: bool = False) -> tuple[Cell, ...]:
    unit = shown.unit
    percent = 100 if unit.on_field else REMNANTS[unit.survivors].percent if unit.survivors else None
    left = unit.count * percent // 100 if unit.count and percent is not None else None
    fate, earned = "Reserve" if reserve else unit.status.label, unit.earned.label if unit.earned else None
    return shown.side.name, unit.name, shown.kind.name, fate, unit.count or None, left, percent, earned

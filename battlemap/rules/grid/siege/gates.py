"""Opening and shutting a gate."""

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid.model.geometry import box_around, shared_squares
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.siege.crews import leave_wall
from battlemap.rules.grid.siege.events import GateSwung


def swing(table: GridTable, gate: Machine, *, opening: bool) -> None:
    if not gate.gate or not gate.on_field:
        raise Refusal(f"{gate.name}: {'destroyed' if gate.gate else 'not a gate'}", final=True)
    if gate.open == opening:
        raise Refusal(f"{gate.name}: already {'open' if opening else 'shut'}", final=True)
    for unit in [] if opening else table.near(gate.at, 4):
        box = box_around(unit.at)
        if shared_squares(box, gate.box) and (table.hostile(unit, gate) or shared_squares(box, gate.front)):
            table.refuse(f"{unit.name} is in the gateway")
    table.change_machine(gate.id, open=opening)
    table.lead(GateSwung(table.who(gate), opening))
    if gate.guard:
        leave_wall(table, gate.guard)

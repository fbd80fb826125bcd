"""The active unit's turn: moving, attacking, turning, guarding and ending it."""

from collections.abc import Callable
from functools import partial

from battlemap.rules.grid import orders
from battlemap.rules.grid.combat.targets import can_fire
from battlemap.rules.grid.play.actions import no_action, not_its_turn
from battlemap.ui.command_ids import GO_ON
from battlemap.ui.grid.command_ids import ATTACK, DISENGAGE, GUARD, TURN_RIGHT
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.aiming import Aiming
from battlemap.ui.grid.tools.moving import Moving
from battlemap.ui.widgets.commands import Command

turn = partial(Command, "Unit/turn")


def no_active_unit(gm_map: GridMap) -> str | None:
    view = gm_map.view
    if reason := gm_map.game.busy():
        return reason
    if view.active_hero:
        return f"It is the turn of {view.active_hero.hero.name}, who is a hero"
    if not view.active:
        return "No unit is on the field" if view.turn.round else "The battle has not started"
    unit = view.active.unit
    return not_its_turn(gm_map.planner.table, unit) if unit.on_field else f"{unit.name}: {unit.status}"


def order_command(
    gm_map: GridMap,
    id_: str,
    label: str,
    make: Callable[..., orders.UnitOrder | str],
    keys: str,
    tip: str,
    icon: str = "",
) -> Command:
    """Make a command for the active unit. `make(unit=id)` returns its order, or why there can be none."""

    def why_not() -> str | None:
        if reason := no_active_unit(gm_map):
            return reason
        order = make(unit=gm_map.view.turn.active)
        return order if isinstance(order, str) else gm_map.planner.objection(order)

    def run() -> None:
        order = make(unit=gm_map.view.turn.active) if gm_map.view.active else why_not() or ""
        gm_map.game.complain(order) if isinstance(order, str) else gm_map.game.do(order)

    return turn(id_, label, run, keys, tip, icon=icon, why_not=why_not, overrulable=True)


def aiming_command(gm_map: GridMap, id_: str, label: str, keys: str, tip: str, *, firing: bool) -> Command:
    """Make a command that starts picking a target for the active unit or its machine, or picks the next."""

    def in_reach() -> list[str]:
        planner = gm_map.planner
        return planner.marks if firing else [*planner.targets, *planner.charges]

    def why_not() -> str | None:
        table, unit = gm_map.planner.table, gm_map.planner.active
        if (reason := no_active_unit(gm_map)) or not unit:
            return reason
        if firing and not can_fire(table, unit):
            return f"{unit.name} mans no machine that can fire"
        return no_action(table, unit) or (None if in_reach() else "No enemy is within reach")

    def aim() -> None:
        tool = gm_map.canvas.tool
        if not isinstance(tool, Aiming) or tool.firing != firing:
            assert gm_map.planner.active
            gm_map.canvas.take_up(tool := Aiming(gm_map, gm_map.planner.active, in_reach(), firing))
        gm_map.canvas.setFocus()
        tool.step()

    return turn(id_, label, aim, keys, tip, icon="machine" if firing else "attack", why_not=why_not)


def turn_commands(gm_map: GridMap, go_on: Callable[[], object]) -> list[Command]:
    def steer() -> None:
        if unit := gm_map.planner.active:
            gm_map.canvas.start_tool(Moving(gm_map, unit))

    def face(quarters: int, unit: str) -> orders.Face:
        return orders.Face(unit=unit, to=gm_map.battle.units[unit].facing.turned(quarters))

    order, aim = partial(order_command, gm_map), partial(aiming_command, gm_map)
    turning = "A turn of 90° costs a quarter of the unit's speed. Or drag the handle at its front."
    return [
        turn(
            "unit.move",
            "Move",
            steer,
            "M",
            "Steer with the arrow keys, or just drag the token",
            why_not=partial(no_active_unit, gm_map),
        ),
        aim(ATTACK, "Attack or charge", "A", "Pick a target by key, or just click one", firing=False),
        order(TURN_RIGHT, "Turn right", partial(face, 1), "R", turning, "turn"),
        order("unit.turn-left", "Turn left", partial(face, -1), "Shift+R", turning),
        order(
            GUARD,
            "Guard",
            orders.Guard,
            "G",
            "Until its next turn: attacks on it have disadvantage,"
            " and it strikes each enemy that arrives or ends a turn in melee range",
            "guard",
        ),
        order(
            DISENGAGE,
            "Disengage",
            orders.Disengage,
            "D",
            "No opportunity attacks against it this turn",
            "disengage",
        ),
        turn(GO_ON, "End the turn", go_on, "Space", "A routing unit first makes its proposed flight"),
    ]

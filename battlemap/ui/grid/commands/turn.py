"""The active unit's turn: moving, attacking, turning, guarding and ending it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from battlemap.rules.core.gm.battle_settings import Start
from battlemap.rules.grid import orders
from battlemap.rules.grid.combat.targets import can_fire
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.play.actions import no_action, not_its_turn
from battlemap.rules.grid.views.gm import GridView
from battlemap.ui.command_ids import GO_ON
from battlemap.ui.grid.command_ids import ATTACK, DISENGAGE, END_INTERLUDE, GUARD, TURN_RIGHT
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.aiming import Aiming
from battlemap.ui.grid.tools.moving import Moving
from battlemap.ui.widgets.commands import Command

turn = partial(Command, "Unit/turn")


class TurnCommands(QObject):
    # An ability has been chosen to go with the next attack, or taken back.
    armed = Signal()

    def __init__(self, gm_map: GridMap, play_on: Callable[[], object]) -> None:
        super().__init__(gm_map.canvas)
        self._map, self.game, self.canvas, self._play_on = gm_map, gm_map.game, gm_map.canvas, play_on

    def commands(self) -> list[Command]:
        order = self.turn_command

        def face(quarters: int) -> Callable[[Unit], orders.UnitOrder]:
            return lambda unit: orders.Face(unit=unit.id, to=unit.facing.turned(quarters))

        turning = "A turn of 90° costs a quarter of the unit's speed. Or drag the handle at its front."
        return [
            turn(
                "unit.move",
                "Move",
                self.steer,
                "M",
                "Steer with the arrow keys, or just drag the token",
                why_not=self.no_active_unit,
            ),
            turn(
                ATTACK,
                "Attack or charge",
                partial(self.aim, False),
                "A",
                "Pick a target by key, or just click one",
                icon="attack",
                why_not=partial(self.no_target, False),
            ),
            order(TURN_RIGHT, "Turn right", face(1), "R", turning, "turn"),
            order("unit.turn-left", "Turn left", face(-1), "Shift+R", turning),
            order(
                GUARD,
                "Guard",
                lambda unit: orders.Guard(unit=unit.id),
                "G",
                "Until its next turn: attacks on it have disadvantage,"
                " and it strikes each enemy that arrives or ends a turn in melee range",
                "guard",
            ),
            order(
                DISENGAGE,
                "Disengage",
                lambda unit: orders.Disengage(unit=unit.id),
                "D",
                "No opportunity attacks against it this turn",
                "disengage",
            ),
            turn(
                GO_ON, "End the turn", self.go_on, "Space", "A routing unit first makes its proposed flight"
            ),
        ]

    def active_unit(self) -> Unit | None:
        view: GridView = self.game.view
        return view.active.unit if view.active else None

    def no_active_unit(self) -> str | None:
        if reason := self.game.busy():
            return reason
        if hero := self.game.view.active_hero:
            return f"It is the turn of {hero.hero.name}, who is a hero"
        if not (unit := self.active_unit()):
            return "No unit is on the field" if self.game.view.turn.round else "The battle has not started"
        return (
            not_its_turn(self._map.marks.planner.table, unit)
            if unit.on_field
            else f"{unit.name}: {unit.status}"
        )

    def turn_command(
        self,
        id_: str,
        label: str,
        make: Callable[[Unit], orders.UnitOrder | str],
        keys: str,
        tip: str,
        icon: str = "",
    ) -> Command:
        """Make a command for the active unit. `make` returns its order, or why there can be none."""

        def why_not() -> str | None:
            unit = self.active_unit()
            if (reason := self.no_active_unit()) or not unit:
                return reason
            order = make(unit)
            return order if isinstance(order, str) else self._map.marks.planner.objection(order)

        def run() -> None:
            order = make(unit) if (unit := self.active_unit()) else why_not() or ""
            self.game.complain(order) if isinstance(order, str) else self.game.do(order)

        return turn(id_, label, run, keys, tip, icon=icon, why_not=why_not, overrulable=True)

    def _in_reach(self, firing: bool) -> list[str]:
        planner = self._map.marks.planner
        return planner.marks if firing else [*planner.targets, *planner.charges]

    def no_target(self, firing: bool) -> str | None:
        planner = self._map.marks.planner
        if (reason := self.no_active_unit()) or not planner.active:
            return reason
        if firing and not can_fire(planner.table, planner.active):
            return f"{planner.active.name} mans no machine that can fire"
        far = None if self._in_reach(firing) else "No enemy is within reach"
        return no_action(planner.table, planner.active) or far

    def arm(self, ability: Ability) -> None:
        """Choose an ability to go with the next attack, or take it back."""
        armed = self._map.marks.planner.armed
        armed.remove(ability) if ability in armed else armed.append(ability)
        self.canvas.put_down()
        self.armed.emit()

    def steer(self) -> None:
        if unit := self._map.marks.planner.active:
            self.canvas.start_tool(Moving(self._map, unit))

    def aim(self, firing: bool) -> None:
        """Start picking a target for the active unit or its machine, or step on to the next target."""
        planner, tool = self._map.marks.planner, self.canvas.tool
        if not isinstance(tool, Aiming) or tool.firing != firing:
            assert planner.active
            self.canvas.take_up(tool := Aiming(self._map, planner.active, self._in_reach(firing), firing))
        self.canvas.setFocus()
        tool.step()

    def go_on(self) -> None:
        """Do whatever Space does now: start, count a round of the interlude, flee, or end the turn."""
        controller = self.game.controller
        interlude = controller.state.interlude
        if interlude and interlude.round >= INTERLUDE_ROUNDS:
            self._map.run(END_INTERLUDE)
        elif interlude:
            self.game.do(orders.CountInterlude())
        elif not controller.state.turn.round:
            self.game.do(Start())
        elif controller.state.verdict:
            self._play_on()
        elif self._map.marks.proposal:
            self.game.do(self._map.marks.proposal.order)
        elif active := controller.state.turn.active:
            self.game.do(orders.End(unit=active))

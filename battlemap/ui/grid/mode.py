"""A grid battle in the window: what ties its panels, marks and tools together."""

from PySide6.QtCore import QPointF

from battlemap.drawing.grid_scene import centre_of, look_of, square_at
from battlemap.rules.core.umpiring import PlayOn, Start
from battlemap.rules.grid import figures, orders
from battlemap.rules.grid.actions import no_action, not_its_turn
from battlemap.rules.grid.cards import UnitType
from battlemap.rules.grid.geometry import Square, feet
from battlemap.rules.grid.lore import Teacher
from battlemap.rules.grid.muster import UnitEntry
from battlemap.rules.grid.state import Unit
from battlemap.rules.grid.view import GridView, unit_view
from battlemap.ui.action_bar import ActionBar
from battlemap.ui.aftermath import Aftermath
from battlemap.ui.canvas import Canvas
from battlemap.ui.commands import Actions, Command
from battlemap.ui.desk import Desk
from battlemap.ui.grid import odds_sheet, survivors
from battlemap.ui.grid.commands import ATTACK, DISENGAGE, GO_ON, GUARD, TURN, grid_commands
from battlemap.ui.grid.foresight import Foresight
from battlemap.ui.grid.marks import Marks
from battlemap.ui.grid.plans import Plan
from battlemap.ui.grid.tools import Aiming, Moving, Placing, Pointer
from battlemap.ui.grid.turn_order import TurnOrder
from battlemap.ui.grid.unit_card import UnitCard
from battlemap.ui.mode import Mode
from battlemap.ui.odds_card import OddsCard


class GridMode(Mode):
    label = "Grid battle"
    gestures = (
        ("Drag the ringed unit", "Move it. W or a right click adds a waypoint"),
        ("Drop it on an enemy", "Charge the side that it is dropped on"),
        ("Hover on an enemy", "See the odds"),
        ("Click an enemy", "Attack, shoot or charge"),
        ("Drag the gold handle", "Turn"),
        ("Shift and drag", "Place any unit freely"),
        ("Ctrl and click", "Select several units, friend or enemy"),
        ("Arrows, then Enter", "Move by keyboard; Shift steps five squares"),
        ("Wheel or pinch", "Zoom at the pointer"),
        ("Drag bare ground", "Pan; so do two fingers and the middle button"),
    )
    progress: TurnOrder
    card: UnitCard
    bar: ActionBar

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(desk, canvas)
        self.marks = Marks(desk, canvas)
        self.odds = OddsCard(canvas)
        self.foresight = Foresight(self, self.marks.planner)
        self.aftermath = Aftermath(canvas)
        self.progress, self.card, self.bar = TurnOrder(self), UnitCard(self), ActionBar()
        self._turn: tuple[int, str | None] | None = None
        self._outcome: object = None
        canvas.tool = canvas.usual_tool = Pointer(self)
        desk.selected.connect(self._show_selection)

    def commands(self) -> list[Command]:
        return grid_commands(self)

    def equip(self, actions: Actions) -> None:
        super().equip(actions)
        self.bar.equip(actions, {ATTACK: "Attack", TURN: "Turn", GUARD: GUARD, DISENGAGE: DISENGAGE}, GO_ON)
        self.aftermath.equip(
            [actions.button("Export a picture…"), actions.button("Survivors", "Back to the map", "primary")]
        )

    def point_of(self, step: Square) -> QPointF:
        return centre_of(step)

    def refresh(self) -> None:
        view: GridView = self.desk.view
        self.marks.refresh()
        self.foresight.look_ahead(self.marks.planner)
        if self._turn != (view.turn.round, view.turn.active):
            self._turn = (view.turn.round, view.turn.active)
            if view.turn.active:
                self.show_unit(view.turn.active)
        outcome = view.winners if view.over and view.turn.round else None
        if outcome != self._outcome:
            self._outcome = outcome
            self.aftermath.setVisible(outcome is not None)
        if not self.aftermath.isHidden():
            survivors.fill_in(self.aftermath, view)
        self.progress.refresh()
        self.card.refresh()
        self._refresh_bar(view)

    def _show_selection(self) -> None:
        self.card.refresh()
        self.progress.list.viewport().update()
        self.canvas.redraw()

    def _refresh_bar(self, view: GridView) -> None:
        bar, planner, shown = self.bar, self.marks.planner, view.active
        bar.primary.relabel(
            "Start"
            if not view.turn.round
            else "Play on"
            if planner.battle.verdict
            else "Flee"
            if self.marks.proposal
            else "End turn"
        )
        if not shown or planner.battle.verdict:
            bar.tell(
                None,
                "The battle is over" if view.turn.round else "Ready to begin",
                "" if view.turn.round else "Ctrl+D sets who rolls",
            )
            return
        unit = shown.unit
        shoots = UnitType.SKIRMISHER in unit.card.types and not shown.opponents
        bar.buttons[ATTACK].relabel(
            "Shoot" if shoots else "Charge" if planner.charges and not planner.targets else "Attack"
        )
        bar.buttons[TURN].relabel(f"Turn {feet(figures.turning_cost(planner.table, unit))}")
        moves = "No move" if view.turn.halted or unit.guarding else feet(view.movement_left)
        status = f"{moves} · {'routing' if unit.routing else 'no action' if view.turn.acted else '1 action'}"
        if view.turn.acted and moves == "No move":
            status = "Guarding" if unit.guarding else "Action taken"
        bar.tell(
            look_of(shown),
            unit.short_name,
            status if unit.on_field else unit.status.label,
            view.movement_left / (shown.speed or 1),
        )

    def preview(self, plan: Plan | None, gesture: str = "") -> None:
        if plan is None and self.marks.plan is None:
            return
        self.marks.plan = plan
        if plan and plan.target:
            job = None if plan.objection else self.foresight.odds(plan)
            odds_sheet.present(self.odds, self.canvas, self.marks.planner.battle, plan, job, gesture)
        else:
            self.odds.withdraw()
        self.canvas.redraw()

    def context_menu(self, unit: Unit | None, at: QPointF) -> None:
        turn = ["Unit/turn"] if unit and unit is self.marks.planner.active else []
        self.pop_up(
            [*turn, "Unit/rulings", "Unit/edit"] if unit else ["View/zoom", "View/tools", "Battle/set-up"], at
        )

    def escape(self) -> None:
        super().escape()
        self.aftermath.hide()

    def active_unit(self) -> Unit | None:
        view: GridView = self.desk.view
        return view.active.unit if view.active else None

    def no_active_unit(self) -> str | None:
        unit, waiting = self.active_unit(), self.desk.controller.waiting
        if waiting:
            return f"Still waiting for an answer ({waiting.question.title})"
        if not unit:
            return "No unit is on the field" if self.desk.view.turn.round else "The battle has not started"
        return (
            not_its_turn(self.marks.planner.table, unit) if unit.on_field else f"{unit.name}: {unit.status}"
        )

    def no_target(self) -> str | None:
        planner = self.marks.planner
        if (reason := self.no_active_unit()) or not planner.active:
            return reason
        far = None if planner.targets or planner.charges else "No enemy is within reach"
        return no_action(planner.table, planner.active) or far

    def steer(self) -> None:
        if unit := self.marks.planner.active:
            self.canvas.take_up(Moving(self, unit))
            self.canvas.setFocus()

    def aim(self) -> None:
        planner, tool = self.marks.planner, self.canvas.tool
        if not isinstance(tool, Aiming):
            assert planner.active
            self.canvas.take_up(tool := Aiming(self, planner.active, [*planner.targets, *planner.charges]))
        self.canvas.setFocus()
        tool.step()

    def go_on(self) -> None:
        controller, unit = self.desk.controller, self.active_unit()
        if not controller.state.turn.round:
            self.desk.do(Start())
        elif controller.state.verdict:
            self.play_on()
        elif self.marks.proposal:
            self.desk.do(self.marks.proposal.order)
        elif unit:
            self.desk.do(orders.End(unit=unit.id))

    def place(self) -> None:
        unit = self.marks.planner.table[self.desk.selection[-1]]
        self._take_to_place(Placing(self, unit.at, lambda to: self.marks.planner.place(unit, to)), unit)

    def bring_on(self, entry: UnitEntry) -> None:
        """Let the GM choose where reinforcements arrive."""
        unit = entry.unit(entry.side, Teacher(self.marks.planner.battle.lore))

        def plan(at: Square) -> Plan:
            order = orders.Reinforce(unit=entry.model_copy(update={"at": at}))
            return Plan(
                order,
                unit,
                at,
                unit.facing,
                (),
                unit.name,
                f"BR {unit.br}",
                self.marks.planner.objection(order),
            )

        self._take_to_place(
            Placing(self, self.marks.planner.on_map(square_at(self.canvas.centre)), plan), unit
        )

    def _take_to_place(self, tool: Placing, unit: Unit) -> None:
        self.canvas.take_up(tool)
        self.marks.newcomer = look_of(unit_view(self.marks.planner.table, unit))
        tool.aim(None)
        self.canvas.setFocus()

    def toggle_aftermath(self) -> None:
        survivors.fill_in(self.aftermath, self.desk.view)
        self.aftermath.setVisible(self.aftermath.isHidden())
        self.desk.hushed.emit()

    def play_on(self) -> None:
        if self.desk.controller.state.verdict:
            self.desk.do(PlayOn())
        self.aftermath.hide()

"""A grid battle in the window: what ties its panels, marks and tools together."""

from collections.abc import Callable

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.looks import centre_of, look_of, square_at
from battlemap.rules.core.gm.battle_settings import PlayOn, Start
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities.definition import Ability
from battlemap.rules.grid.abilities.uses import AbilityGiver
from battlemap.rules.grid.combat.targets import can_fire
from battlemap.rules.grid.model import figures
from battlemap.rules.grid.model.geometry import Square, feet, shared_squares
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.rules.grid.scenario.unit_specs import UnitEntry
from battlemap.rules.grid.turns.actions import no_action, not_its_turn
from battlemap.rules.grid.turns.options import Plan
from battlemap.rules.grid.views.gm import GridView, MachineView, unit_view
from battlemap.ui.command_ids import EXPORT_PICTURE, GO_ON, PLAY_UNIT, SURVIVORS
from battlemap.ui.grid.command_ids import (
    ABANDON,
    ABILITIES,
    ATTACK,
    DISENGAGE,
    END_INTERLUDE,
    FIRE,
    GUARD,
    HIDE,
    MAN,
    PINPOINT,
    TURN_RIGHT,
)
from battlemap.ui.grid.commands import grid_commands
from battlemap.ui.grid.panels import odds_sheet, survivors
from battlemap.ui.grid.panels.odds_ahead import OddsAhead
from battlemap.ui.grid.panels.turn_order import TurnOrder
from battlemap.ui.grid.panels.unit_card import UnitCard
from battlemap.ui.grid.tools.gestures import Aiming, Moving, PlacingUnit, Pointer
from battlemap.ui.grid.tools.marks import Marks
from battlemap.ui.grid.unit_actions import UnitActions
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.play.action_bar import ActionBar
from battlemap.ui.play.controls import PlayControls
from battlemap.ui.play.odds_card import OddsCard
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.play.victory_panel import VictoryPanel
from battlemap.ui.widgets.commands import Actions, Command

_BUTTONS = (
    FIRE,
    ATTACK,
    *ABILITIES,
    MAN,
    PINPOINT,
    END_INTERLUDE,
    HIDE,
    TURN_RIGHT,
    GUARD,
    ABANDON,
    DISENGAGE,
    PLAY_UNIT,
)


class GridControls(PlayControls):
    label = "Grid battle"
    gestures = (
        ("Drag the ringed unit", "Move it. W or a right click adds a waypoint"),
        ("Drop it on an enemy", "Charge the side that it is dropped on"),
        ("Hover on an enemy", "See the odds"),
        ("Click an enemy", "Attack, shoot, fire or charge; a wall or machine too"),
        ("Drag the gold handle", "Turn"),
        ("Shift and drag", "Place any unit, machine or wall freely"),
        ("Drag a marker", "Move it, or drop it on a unit to ride along"),
        ("Ctrl and click", "Select several units, friend or enemy"),
        ("Arrows, then Enter", "Move by keyboard; Shift steps five squares"),
        ("Wheel or pinch", "Zoom at the pointer"),
        ("Drag bare ground", "Pan; so do two fingers and the middle button"),
    )
    progress: TurnOrder
    card: UnitCard
    bar: ActionBar
    victory_panel: VictoryPanel

    def __init__(self, game: OpenBattle, canvas: Canvas) -> None:
        super().__init__(game, canvas)
        self.marks = Marks(game, canvas)
        self.unit_actions = UnitActions(self)
        # What the last right click was on.
        self.marker: str | None = None
        self.square = (0, 0)
        self.odds = OddsCard(canvas)
        self.odds_ahead = OddsAhead(self, self.marks.planner)
        self.victory_panel = VictoryPanel(canvas)
        self.progress, self.card, self.bar = TurnOrder(self), UnitCard(self), ActionBar()
        self._turn: tuple[int, str | None] | None = None
        self._outcome: object = None
        canvas.tool = canvas.usual_tool = Pointer(self)
        game.selected.connect(self._show_selection)

    def commands(self) -> list[Command]:
        return grid_commands(self)

    def equip(self, actions: Actions) -> None:
        super().equip(actions)
        self.bar.equip(actions, dict.fromkeys(_BUTTONS, ""), GO_ON)
        self.victory_panel.equip(
            [actions.button(EXPORT_PICTURE), actions.button(SURVIVORS, "Back to the map", "primary")]
        )

    def point_of(self, step: Square) -> QPointF:
        return centre_of(step)

    def refresh(self) -> None:
        view: GridView = self.game.view
        self.marks.refresh()
        if self.machine not in view.machines:
            self.marks.machine = None
        self.odds_ahead.look_ahead(self.marks.planner)
        if self._turn != (view.turn.round, view.turn.active):
            self._turn = (view.turn.round, view.turn.active)
            if view.turn.active:
                self.show_unit(view.turn.active)
        outcome = view.winners if view.over and view.turn.round else None
        if outcome != self._outcome:
            self._outcome = outcome
            self.victory_panel.setVisible(outcome is not None)
        if not self.victory_panel.isHidden():
            survivors.fill_in(self.victory_panel, view)
        self.progress.refresh()
        self.card.refresh()
        self._refresh_bar(view)

    @property
    def machine(self) -> str | None:
        """The selected machine or wall. While there is one, no unit is selected."""
        return self.marks.machine

    def chosen_machine(self) -> MachineView | None:
        """The selected machine, or the one that the selected unit mans."""
        view: GridView = self.game.view
        manned = view.units[self.game.selection[-1]].unit.machine if self.game.selection else None
        return view.machines.get(self.machine or manned or "")

    def select(self, piece: Piece) -> None:
        self.marks.machine = None if isinstance(piece, Unit) else piece.id
        self.game.select([piece.id] if isinstance(piece, Unit) else [])

    def select_next_machine(self) -> None:
        if keys := list(self.game.view.machines):
            key = keys[(keys.index(self.machine) + 1) % len(keys) if self.machine else 0]
            self.select(self.game.view.machines[key].machine)
            if sprite := self.canvas.battle_scene.sprite(key):
                self.canvas.bring_into_sight(sprite.body)

    def _show_selection(self) -> None:
        if self.game.selection:
            self.marks.machine = None
        self.marks.find_auras()
        self.card.refresh()
        self.progress.list.viewport().update()
        self.canvas.redraw()

    def _captions(self, view: GridView) -> dict[str, str]:
        planner, shown = self.marks.planner, view.active
        if view.interlude:
            last = view.interlude.round >= INTERLUDE_ROUNDS
            return (
                {GO_ON: "Enter the outcome"}
                if last
                else {END_INTERLUDE: "Enter the outcome", GO_ON: "Next round"}
            )
        if not shown or planner.battle.verdict:
            return {
                GO_ON: "Play on" if planner.battle.verdict else "End turn" if view.turn.round else "Start"
            }
        if not shown.unit.on_field:
            return {GO_ON: "End turn"}
        shoots = UnitType.SKIRMISHER in shown.unit.card.types and not shown.opponents
        captions = {
            ATTACK: "Shoot" if shoots else "Charge" if planner.charges and not planner.targets else "Attack",
            TURN_RIGHT: f"Turn {feet(figures.turning_cost(planner.table, shown.unit))}",
            GUARD: "Guard",
            DISENGAGE: "Disengage",
            GO_ON: "Flee" if self.marks.proposal else "End turn",
        }
        if not view.over:
            captions[PLAY_UNIT] = "Auto-play"
        extra = self.unit_actions.captions()
        if extra and not shown.opponents:
            # They make room, and are still in the menu.
            del captions[DISENGAGE]
            if FIRE in extra and not planner.targets and not planner.charges:
                del captions[ATTACK]
        return captions | extra

    def _refresh_bar(self, view: GridView) -> None:
        bar, planner, shown = self.bar, self.marks.planner, view.active
        bar.offer(self._captions(view))
        for id_, each in zip(ABILITIES, self.unit_actions.chosen, strict=False):
            bar.buttons[id_].tone = "primary" if each.ability in planner.armed else ""
        if view.interlude:
            count = view.interlude.round
            bar.tell(
                None,
                "Interlude: ordinary combat",
                f"Round {count} of {INTERLUDE_ROUNDS}",
                count / INTERLUDE_ROUNDS,
            )
            return
        if not shown or planner.battle.verdict or (view.over and not shown.unit.on_field):
            bar.tell(
                None,
                "The battle is over" if view.turn.round else "Ready to begin",
                "" if view.turn.round else "Ctrl+D sets who rolls",
            )
            return
        unit = shown.unit
        moves = "No move" if view.turn.halted or unit.guarding else feet(view.movement_left)
        status = f"{moves} · {'routing' if unit.routing else 'no action' if view.turn.acted else '1 action'}"
        if view.turn.acted and moves == "No move":
            status = "Guarding" if unit.guarding else "Action taken"
        bar.tell(
            look_of(shown),
            unit.short_name,
            status if unit.on_field else unit.status.label,
            view.movement_left / (shown.speed or 1) if unit.on_field else None,
        )

    def preview(self, plan: Plan | None, gesture: str = "") -> None:
        if plan is None and self.marks.plan is None:
            return
        self.marks.plan = plan
        if plan and plan.target:
            job = None if plan.objection else self.odds_ahead.odds(plan)
            odds_sheet.present(self.odds, self.canvas, self.marks.planner.battle, plan, job, gesture)
        else:
            self.odds.withdraw()
        self.canvas.redraw()

    def context_menu(self, piece: Piece | None, at: QPointF) -> None:
        places = ["View/zoom", "View/tools", "Battle/set-up", "Battle/pieces"]
        if self.marker:
            places = ["Marker"]
        elif isinstance(piece, Unit):
            places = ["Unit/turn"] * (piece is self.marks.planner.active) + ["Unit/rulings", "Unit/edit"]
        elif piece:
            places = ["Battle/machine"]
        elif any(shared_squares(each.box, (*self.square, *self.square)) for each in self.game.view.hazards):
            places = ["Hazard"]
        self.pop_up(places, at)

    def escape(self) -> None:
        super().escape()
        self.victory_panel.hide()

    def active_unit(self) -> Unit | None:
        view: GridView = self.game.view
        return view.active.unit if view.active else None

    def no_active_unit(self) -> str | None:
        if reason := self.game.busy():
            return reason
        if not (unit := self.active_unit()):
            return "No unit is on the field" if self.game.view.turn.round else "The battle has not started"
        return (
            not_its_turn(self.marks.planner.table, unit) if unit.on_field else f"{unit.name}: {unit.status}"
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
        """`make` gives the active unit's order, or why there can be none."""

        def why_not() -> str | None:
            unit = self.active_unit()
            if (reason := self.no_active_unit()) or not unit:
                return reason
            order = make(unit)
            return order if isinstance(order, str) else self.marks.planner.objection(order)

        def run() -> None:
            order = make(unit) if (unit := self.active_unit()) else why_not() or ""
            self.game.complain(order) if isinstance(order, str) else self.game.do(order)

        return Command("Unit/turn", id_, label, run, keys, tip, icon, why_not, overrulable=True)

    def _in_reach(self, firing: bool) -> list[str]:
        planner = self.marks.planner
        return planner.marks if firing else [*planner.targets, *planner.charges]

    def no_target(self, firing: bool) -> str | None:
        planner = self.marks.planner
        if (reason := self.no_active_unit()) or not planner.active:
            return reason
        if firing and not can_fire(planner.table, planner.active):
            return f"{planner.active.name} mans no machine that can fire"
        far = None if self._in_reach(firing) else "No enemy is within reach"
        return no_action(planner.table, planner.active) or far

    def arm(self, ability: Ability) -> None:
        """Choose an ability to go with the next attack, or take it back."""
        armed = self.marks.planner.armed
        armed.remove(ability) if ability in armed else armed.append(ability)
        self.canvas.put_down()
        self._refresh_bar(self.game.view)

    def steer(self) -> None:
        if unit := self.marks.planner.active:
            self.canvas.take_up(Moving(self, unit))
            self.canvas.setFocus()

    def aim(self, firing: bool) -> None:
        planner, tool = self.marks.planner, self.canvas.tool
        if not isinstance(tool, Aiming) or tool.firing != firing:
            assert planner.active
            self.canvas.take_up(tool := Aiming(self, planner.active, self._in_reach(firing), firing))
        self.canvas.setFocus()
        tool.step()

    def go_on(self) -> None:
        controller, unit = self.game.controller, self.active_unit()
        if interlude := controller.state.interlude:
            self.run(END_INTERLUDE) if interlude.round >= INTERLUDE_ROUNDS else self.game.do(
                orders.CountInterlude()
            )
        elif not controller.state.turn.round:
            self.game.do(Start())
        elif controller.state.verdict:
            self.play_on()
        elif self.marks.proposal:
            self.game.do(self.marks.proposal.order)
        elif unit:
            self.game.do(orders.End(unit=unit.id))

    def place(self) -> None:
        unit = self.marks.planner.table[self.game.selection[-1]]
        self._take_to_place(PlacingUnit(self, unit.at, lambda to: self.marks.planner.place(unit, to)), unit)

    def bring_on(self, entry: UnitEntry) -> None:
        """Let the GM choose where reinforcements arrive."""
        unit = entry.unit(entry.side, AbilityGiver(self.marks.planner.battle.lore))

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
            PlacingUnit(self, self.marks.planner.on_map(square_at(self.canvas.centre)), plan), unit
        )

    def _take_to_place(self, tool: PlacingUnit, unit: Unit) -> None:
        self.canvas.take_up(tool)
        self.marks.newcomer = look_of(unit_view(self.marks.planner.table, unit))
        tool.aim(None)
        self.canvas.setFocus()

    def toggle_survivors(self) -> None:
        survivors.fill_in(self.victory_panel, self.game.view)
        self.victory_panel.setVisible(self.victory_panel.isHidden())
        self.game.hushed.emit()

    def play_on(self) -> None:
        if self.game.controller.state.verdict:
            self.game.do(PlayOn())
        self.victory_panel.hide()

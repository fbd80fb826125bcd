"""A grid battle in the window: what ties its panels, marks and tools together."""

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.looks import centre_of
from battlemap.rules.armies.party.on_the_grid import GridSeating
from battlemap.rules.core.gm.battle_settings import PlayOn, Start
from battlemap.rules.grid import orders
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS
from battlemap.ui.command_ids import EXPORT_REPORT, GO_ON, NEXT_BATTLE, SURVIVORS
from battlemap.ui.grid.command_ids import END_INTERLUDE
from battlemap.ui.grid.commands.battle import battle_commands
from battlemap.ui.grid.commands.regrouping import regrouping_commands
from battlemap.ui.grid.commands.rulings import ruling_commands
from battlemap.ui.grid.commands.turn import turn_commands
from battlemap.ui.grid.commands.unit_actions import action_commands
from battlemap.ui.grid.duel.desk import DuelDesk
from battlemap.ui.grid.duel.panel import DuelPanel
from battlemap.ui.grid.heroes.commands import hero_commands
from battlemap.ui.grid.heroes.pointer import HeroPointer
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.panels.survivors import survivors_table
from battlemap.ui.grid.panels.turn_bar import BUTTONS, TurnBar
from battlemap.ui.grid.panels.turn_order import TurnOrder
from battlemap.ui.grid.panels.unit_card import UnitCard
from battlemap.ui.play.battle_commands import end_commands
from battlemap.ui.play.controls import PlayControls
from battlemap.ui.play.victory_panel import VictoryPanel
from battlemap.ui.widgets.commands import Command


class GridControls(PlayControls):
    label = "Grid battle"
    gestures = (
        ("Drag the ringed unit", "Move it. W or a right click adds a waypoint"),
        ("Drop it on an enemy", "Charge the side that it is dropped on"),
        ("Hover on an enemy", "See the odds"),
        ("Click an enemy", "Attack, shoot, fire or charge; a wall or machine too"),
        ("Drag the gold handle", "Turn"),
        ("Shift and drag", "Place any unit, machine or wall freely"),
        ("Click a hero", "Show their deeds and spells; then click an enemy to fight it"),
        ("Drag a hero", "Move or sally; drop them on a friend to join it, or on an enemy to fight"),
        ("Drag a brigade's banner", "Give it an order; a right click lists them all"),
        ("Drag a marker", "Move it, or drop it on a unit to ride along"),
        ("Ctrl and click", "Select several units, friend or enemy"),
        ("Arrows, then Enter", "Move by keyboard; Shift steps five squares"),
        ("Wheel or pinch", "Zoom at the pointer"),
        ("Drag bare ground", "Pan; so do two fingers and the middle button"),
    )
    progress: TurnOrder
    card: UnitCard
    bar: TurnBar
    strip: DuelPanel
    seating = GridSeating
    map: GridMap
    victory_panel: VictoryPanel

    def build(self) -> None:
        self.map = GridMap(self.game, self.canvas, self.actions)
        self.victory_panel = VictoryPanel(self.game, self.canvas, lambda: survivors_table(self.map.view))
        self.duel = DuelDesk(self.map)
        self.progress, self.card = TurnOrder(self.map), UnitCard(self.map)
        self.strip, self.bar = DuelPanel(self.duel), TurnBar(self.map, self.duel)
        self.duel.changed.connect(self.bar.refresh)
        self._turn: tuple[int, str | None] | None = None
        self.canvas.tool = self.canvas.usual_tool = HeroPointer(self.map)
        self.game.selected.connect(self._show_selection)

    def commands(self) -> list[Command]:
        return [
            *turn_commands(self.map, self.go_on),
            *action_commands(self.map, self.bar.refresh),
            *ruling_commands(self.map),
            *regrouping_commands(self.map),
            *battle_commands(self.map),
            *self.duel.commands(),
            *end_commands(self.map, self.play_on, lambda: self.map.view.over, self.victory_panel.toggle),
            *hero_commands(self.map),
        ]

    def make_buttons(self) -> None:
        self.bar.add_buttons(self.actions, dict.fromkeys(BUTTONS, ""), GO_ON)
        button = self.actions.button
        back = button(SURVIVORS, "Back to the map", "primary")
        self.victory_panel.add_buttons(button(EXPORT_REPORT, "The report…"), button(NEXT_BATTLE), back)

    def point_of(self, step: Square) -> QPointF:
        return centre_of(step)

    def refresh(self) -> None:
        view = self.map.view
        self.map.refresh()
        if self._turn != (view.turn.round, view.turn.active):
            self._turn = (view.turn.round, view.turn.active)
            if view.turn.active:
                self.map.show_who_is_up(view.turn.active)
        self.victory_panel.follow(view.winners if view.over and view.turn.round else None)
        self.progress.refresh()
        self.card.refresh()
        self.strip.refresh()
        self.bar.refresh()

    def _show_selection(self) -> None:
        if self.game.selection:
            self.map.marks.machine = self.map.marks.hero = None
        if self.game.view.heroes and self.bar.buttons:
            self.bar.refresh()
        self.map.marks.find_auras()
        self.card.refresh()
        self.progress.list.viewport().update()
        self.canvas.redraw()

    def go_on(self) -> None:
        """Do whatever Space does now: start, play a round of an interlude, flee, or end the turn."""
        battle = self.map.battle
        if self.duel.view:
            self.duel.go_on()
        elif battle.interlude and battle.interlude.round >= INTERLUDE_ROUNDS:
            self.map.run(END_INTERLUDE)
        elif battle.interlude:
            self.game.do(orders.CountInterlude())
        elif not battle.turn.round:
            self.game.do(Start())
        elif battle.verdict:
            self.play_on()
        elif self.map.marks.proposal:
            self.game.do(self.map.marks.proposal.order)
        elif battle.turn.active:
            self.game.do(orders.End(unit=battle.turn.active))

    def play_on(self) -> None:
        if self.map.battle.verdict:
            self.game.do(PlayOn())
        self.victory_panel.hide()

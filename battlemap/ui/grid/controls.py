"""A grid battle in the window: what ties its panels, marks and tools together."""

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.looks import centre_of
from battlemap.rules.core.gm.battle_settings import PlayOn
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.views.gm import GridView
from battlemap.ui.command_ids import EXPORT_REPORT, NEXT_BATTLE, SURVIVORS
from battlemap.ui.grid.commands.battle import battle_commands
from battlemap.ui.grid.commands.regrouping import regrouping_commands
from battlemap.ui.grid.commands.rulings import ruling_commands
from battlemap.ui.grid.commands.turn import TurnCommands
from battlemap.ui.grid.commands.unit_actions import UnitActions
from battlemap.ui.grid.heroes.commands import HeroCommands
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.panels.survivors import survivors_table
from battlemap.ui.grid.panels.turn_bar import TurnBar
from battlemap.ui.grid.panels.turn_order import TurnOrder
from battlemap.ui.grid.panels.unit_card import UnitCard
from battlemap.ui.grid.tools.pointer import GridPointer
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.play.controls import PlayControls
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.play.victory_panel import VictoryPanel
from battlemap.ui.widgets.commands import Actions, Command


class GridControls(PlayControls):
    label = "Grid battle"
    gestures = (
        ("Drag the ringed unit", "Move it. W or a right click adds a waypoint"),
        ("Drop it on an enemy", "Charge the side that it is dropped on"),
        ("Hover on an enemy", "See the odds"),
        ("Click an enemy", "Attack, shoot, fire or charge; a wall or machine too"),
        ("Drag the gold handle", "Turn"),
        ("Shift and drag", "Place any unit, machine or wall freely"),
        ("Click a hero", "Show their deeds and spells. In their own turn, drag them to move"),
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
    map: GridMap
    victory_panel: VictoryPanel

    def __init__(self, game: OpenBattle, canvas: Canvas, actions: Actions) -> None:
        super().__init__(game, canvas, actions)
        self.map = GridMap(game, canvas, actions)
        self._turn_commands = TurnCommands(self.map, self.play_on)
        self._unit_actions = UnitActions(self.map, self._turn_commands)
        self._heroes = HeroCommands(self.map)
        self.victory_panel = VictoryPanel(game, canvas, lambda: survivors_table(game.view))
        self.progress, self.card = TurnOrder(self.map), UnitCard(self.map)
        self.bar = TurnBar(self.map, self._unit_actions, self._heroes)
        self._turn: tuple[int, str | None] | None = None
        canvas.tool = canvas.usual_tool = GridPointer(self.map)
        game.selected.connect(self._show_selection)
        self._turn_commands.armed.connect(self.bar.refresh)

    def commands(self) -> list[Command]:
        return [
            *self._turn_commands.commands(),
            *self._unit_actions.commands(),
            *ruling_commands(self.map),
            *regrouping_commands(self.map),
            *battle_commands(self.map, self.victory_panel.toggle, self.play_on),
            *self._heroes.commands(),
        ]

    def make_buttons(self) -> None:
        self.bar.make_buttons()
        button = self.actions.button
        back = button(SURVIVORS, "Back to the map", "primary")
        self.victory_panel.add_buttons([button(EXPORT_REPORT, "The report…"), button(NEXT_BATTLE), back])

    def point_of(self, step: Square) -> QPointF:
        return centre_of(step)

    def refresh(self) -> None:
        view: GridView = self.game.view
        self.map.refresh()
        if self._turn != (view.turn.round, view.turn.active):
            self._turn = (view.turn.round, view.turn.active)
            if view.turn.active:
                self.map.show_who_is_up(view.turn.active)
        self.victory_panel.follow(view.winners if view.over and view.turn.round else None)
        self.progress.refresh()
        self.card.refresh()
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

    def play_on(self) -> None:
        if self.game.controller.state.verdict:
            self.game.do(PlayOn())
        self.victory_panel.hide()

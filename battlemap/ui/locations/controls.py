"""A location battle in the window: what ties its panels, marks and tools together."""

from battlemap.rules.armies.party.among_locations import LocationSeating
from battlemap.ui.command_ids import EXPORT_REPORT, GO_ON, NEXT_BATTLE, SURVIVORS
from battlemap.ui.locations import command_ids as ids
from battlemap.ui.locations.commands.battle import battle_commands
from battlemap.ui.locations.commands.spotlight import spotlight_commands
from battlemap.ui.locations.commands.units import unit_commands
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.locations.panels.cards import Cards
from battlemap.ui.locations.panels.next_step import BUTTONS, next_step
from battlemap.ui.locations.panels.survivors import survivors_table
from battlemap.ui.locations.panels.tracks import Tracks
from battlemap.ui.locations.tools.pointer import LocationPointer
from battlemap.ui.play.action_bar import ActionBar
from battlemap.ui.play.controls import PlayControls
from battlemap.ui.play.victory_panel import SurvivorsTable, VictoryPanel
from battlemap.ui.widgets.basics import scrolling
from battlemap.ui.widgets.commands import Command


class LocationControls(PlayControls):
    label = "Location battle"
    gestures = (
        ("Click a gold-edged unit", "Choose it to act"),
        ("Hover on an enemy", "See the odds"),
        ("Click an enemy", "Shoot, engage or attack, by the phase"),
        ("Drag to the next location", "Move"),
        ("Drop on an enemy", "Engage"),
        ("Drop on a friend", "Take its place in the line-up"),
        ("Shift and drag", "Place any unit freely"),
        ("Ctrl and click", "Select several units"),
        ("Click a location's name", "Change its terrain; during an event, stage it there"),
        ("Drag a location's name", "Move it on the map"),
        ("Drag a PC", "To a location, or onto a unit"),
    )
    seating = LocationSeating
    map: LocationMap
    card: Cards
    bar: ActionBar
    victory_panel: VictoryPanel

    def build(self) -> None:
        self.map = LocationMap(self.game, self.canvas, self.actions)
        self.victory_panel = VictoryPanel(self.game, self.canvas, self._survivors)
        self.tracks = Tracks(self.map)
        self.progress, self.card, self.bar = scrolling(self.tracks), Cards(self.map), ActionBar()
        self._moment: object = None
        self._bounds = self.map.scene.bounds
        self.canvas.tool = self.canvas.usual_tool = LocationPointer(self.map, self.show_party)
        self.game.selected.connect(self._show_selection)

    def commands(self) -> list[Command]:
        return [
            *spotlight_commands(self.map, self.show_party),
            *unit_commands(self.map),
            *battle_commands(self.map, lambda: next_step(self.map).run(), self.victory_panel.toggle),
        ]

    def make_buttons(self) -> None:
        actions = self.actions
        self.bar.add_buttons(actions, dict.fromkeys(BUTTONS, ""), GO_ON)
        self.bar.buttons[ids.REROLL].key = ""
        self._rolls = {id_: actions.button(id_) for id_ in (ids.ROLL_SURVIVORS, ids.ROLL_ADVANCEMENTS)}
        self.victory_panel.add_buttons(
            *self._rolls.values(),
            actions.button(EXPORT_REPORT, "Report…", "flat"),
            actions.button(NEXT_BATTLE, "Next battle…", "flat"),
            actions.button(SURVIVORS, "Back", "primary"),
        )

    def refresh(self) -> None:
        view, turn = self.map.view, self.map.battle.turn
        self.map.refresh()
        moment = (turn.number, turn.phase, turn.activations, turn.scenes, view.battle.started)
        if moment != self._moment:
            self._moment, self.card.wants_party = moment, False
            self.map.select_whoever_is_up()
        self.victory_panel.follow(view.battle.verdict)
        self._keep_whole_map_in_sight()
        self.tracks.refresh()
        self._show_selection()

    def _keep_whole_map_in_sight(self) -> None:
        before, self._bounds = self._bounds, self.map.scene.bounds
        slack = 3 / self.canvas.zoom
        if before != self._bounds and self.canvas.in_sight.contains(
            before.adjusted(slack, slack, -slack, -slack)
        ):
            self.canvas.fit()

    def _show_selection(self) -> None:
        self.map.marks.refresh(self.map.planner)
        self.card.refresh()
        step = next_step(self.map)
        self.bar.offer(step.buttons | ({GO_ON: step.caption} if step.caption else {}))
        self.bar.tell(step.look, step.title, step.status)

    def _survivors(self) -> SurvivorsTable:
        for id_, button in self._rolls.items():
            self.actions.refresh(button, id_)
        return survivors_table(self.map.view)

    def show_party(self) -> None:
        self.card.wants_party = self.card.current is not self.card.party
        self.game.select([])

    def escape(self) -> None:
        if self.canvas.tool is self.canvas.usual_tool:
            self.card.wants_party = False
            self.game.select([])
        super().escape()

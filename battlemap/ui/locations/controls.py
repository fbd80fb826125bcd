"""A location battle in the window: what ties its panels, marks and tools together."""

from battlemap.drawing.locations.scene import LocationScene
from battlemap.rules.core.schema import Order
from battlemap.rules.locations import orders
from battlemap.rules.locations.model.state import ENEMY, PARTY, Phase, Unit
from battlemap.rules.locations.turns.options import Plan, Planner
from battlemap.rules.locations.views.gm import LocationView
from battlemap.ui.command_ids import GO_ON, PLAY_UNIT, SURVIVORS
from battlemap.ui.locations import commands
from battlemap.ui.locations.command_ids import (
    ACT,
    AGAIN,
    CONFRONT,
    DECLINED,
    DEFIANCE,
    FAILURE,
    HASTEN,
    LOST,
    MOVE,
    PASS,
    PICK_EVENT,
    REROLL,
    ROLL_ADVANCEMENTS,
    ROLL_SURVIVORS,
    SUCCESS,
    TWIST,
    WON,
)
from battlemap.ui.locations.panels import odds_sheet, survivors
from battlemap.ui.locations.panels.cards import Cards
from battlemap.ui.locations.panels.next_step import next_step
from battlemap.ui.locations.panels.tracks import Tracks
from battlemap.ui.locations.tools.gestures import Choosing, Pointer
from battlemap.ui.locations.tools.marks import Marks
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.play.action_bar import ActionBar
from battlemap.ui.play.controls import PlayControls
from battlemap.ui.play.odds_card import OddsCard
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.play.victory_panel import VictoryPanel
from battlemap.ui.widgets.basics import scrolling
from battlemap.ui.widgets.commands import Actions, Command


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
    card: Cards
    bar: ActionBar
    victory_panel: VictoryPanel

    def __init__(self, game: OpenBattle, canvas: Canvas) -> None:
        super().__init__(game, canvas)
        assert isinstance(canvas.battle_scene, LocationScene)
        self.scene = canvas.battle_scene
        self.planner = Planner(self.view)
        self.marks, self.odds, self.victory_panel = Marks(self), OddsCard(canvas), VictoryPanel(canvas)
        self.tracks = Tracks(self)
        self.progress, self.card, self.bar = scrolling(self.tracks), Cards(self), ActionBar()
        # The location that the context menu was opened on.
        self.pointed: str | None = None
        self._moment: object = None
        self._verdict: object = None
        self._bounds = self.scene.bounds
        canvas.tool = canvas.usual_tool = Pointer(self)
        game.selected.connect(self._show_selection)

    @property
    def view(self) -> LocationView:
        view: LocationView = self.game.view
        return view

    @property
    def phase(self) -> Phase:
        return self.view.battle.turn.phase

    def commands(self) -> list[Command]:
        return commands.location_commands(self)

    def equip(self, actions: Actions) -> None:
        super().equip(actions)
        offered = (
            *(
                SUCCESS,
                FAILURE,
                WON,
                LOST,
                DECLINED,
                DEFIANCE,
            ),
            *(TWIST, AGAIN, PICK_EVENT, CONFRONT, REROLL),
            *(ACT, MOVE, HASTEN, PASS, PLAY_UNIT),
        )
        self.bar.equip(actions, dict.fromkeys(offered, ""), GO_ON)
        self.bar.buttons[REROLL].key = ""
        self._rolls = {id_: actions.button(id_) for id_ in (ROLL_SURVIVORS, ROLL_ADVANCEMENTS)}
        self.victory_panel.equip(
            [*self._rolls.values(), actions.button(SURVIVORS, "Back to the map", "primary")]
        )

    def refresh(self) -> None:
        view, turn = self.view, self.view.battle.turn
        self.planner, self.pointed = Planner(view), None
        moment = (turn.number, turn.phase, turn.activations, turn.scenes, view.battle.started)
        if moment != self._moment:
            self._moment, self.card.wants_party = moment, False
            self.select_whoever_is_up()
        if view.battle.verdict != self._verdict:
            self._verdict = view.battle.verdict
            self.victory_panel.setVisible(self._verdict is not None)
        self._keep_whole_map_in_sight()
        self._show_survivors()
        self.tracks.refresh()
        self._show_selection()

    def _keep_whole_map_in_sight(self) -> None:
        before, self._bounds = self._bounds, self.scene.bounds
        slack = 3 / self.canvas.zoom
        if before != self._bounds and self.canvas.in_sight.contains(
            before.adjusted(slack, slack, -slack, -slack)
        ):
            self.canvas.fit()

    def _up(self) -> list[str]:
        return [key for key, shown in self.view.units.items() if shown.up]

    def select_whoever_is_up(self) -> None:
        """The unit that is part-way through, or else one that has just been hastened, or else the first."""
        up, activations = self._up(), self.view.battle.turn.activations
        likely = (activations.active, *(friend for _, friend in reversed(activations.hastened)))
        if up:
            self.show_unit(next((unit for unit in likely if unit and unit in up), up[0]))
        else:
            self.game.select([])

    def _show_selection(self) -> None:
        self.marks.refresh()
        self.card.refresh()
        step = next_step(self)
        self.bar.offer(step.buttons | ({GO_ON: step.caption} if step.caption else {}))
        self.bar.tell(step.look, step.title, step.status)

    def _show_survivors(self) -> None:
        if not self.victory_panel.isHidden():
            survivors.fill_in(self.victory_panel, self.view)
            for id_, button in self._rolls.items():
                self.actions.refresh(button, id_)

    def actor(self) -> Unit | None:
        """The selected unit, if it may act now."""
        shown = self.view.units[self.game.selection[0]] if len(self.game.selection) == 1 else None
        return shown.unit if shown and shown.up and not self.game.controller.waiting else None

    def preview(self, plan: Plan | None, gesture: str = "") -> None:
        if plan is None and self.marks.plan is None:
            return
        self.marks.plan = plan
        if plan and isinstance(plan.order, orders.Shoot | orders.Attack):
            odds_sheet.present(self.odds, self.scene, self.planner.table, plan, gesture)
        else:
            self.odds.withdraw()
        self.canvas.redraw()

    def objection(self, order: Order) -> str | None:
        return self.planner.objection(order)

    def plans_for(self, command: str) -> list[Plan]:
        """What the selected unit could do by that command."""
        planner, actor = self.planner, self.actor()
        if command == HASTEN:
            shown = self.view.units[self.game.selection[-1]] if self.game.selection else None
            ready = shown and shown.kind.hastens and shown.unit.on_field and self.phase is Phase.MOVEMENT
            return planner.hastenings(shown.unit) if shown and ready else []
        if not actor:
            return []
        if command == MOVE:
            return [planner.go(actor, to) for to in planner.destinations(actor)]
        return [planner.aim(actor, planner.table[key], checked=False) for key in planner.targets(actor)]

    def choose(self, command: str) -> None:
        plans, tool = self.plans_for(command), self.canvas.tool
        if not isinstance(tool, Choosing) or tool.plans != plans:
            self.canvas.take_up(tool := Choosing(self, plans))
        self.canvas.setFocus()
        tool.step()

    def next_to_act(self, step: int) -> None:
        self.canvas.put_down()
        self.select_next(self._up(), step)

    def toggle_waiver(self) -> None:
        self.planner.waive = not self.planner.waive
        plan, tool = self.marks.plan, self.canvas.tool
        if isinstance(tool, Choosing):
            tool.plans = [self.planner.anew(each) for each in tool.plans]
        if plan:
            self.preview(self.planner.anew(plan), "Click")
        else:
            self.game.complain(f"The next Move check {'is waived' if self.planner.waive else 'stands'}")

    def no_scene(self) -> str | None:
        return None if self.view.battle.turn.scene else "No event is being played"

    def decide(self, *, won: bool) -> None:
        if self.phase is Phase.FINAL:
            self.game.order("finish", winner=PARTY if won else ENEMY)
        else:
            self.game.order("outcome", won=won, tolls=True)

    def go_on(self) -> None:
        next_step(self).run()

    def show_party(self) -> None:
        self.card.wants_party = self.card.current is not self.card.party
        self.game.select([])

    def toggle_survivors(self) -> None:
        self.victory_panel.setVisible(self.victory_panel.isHidden())
        self._show_survivors()
        self.game.hushed.emit()

    def escape(self) -> None:
        if self.canvas.tool is self.canvas.usual_tool:
            self.card.wants_party = False
            self.game.select([])
        super().escape()
        self.victory_panel.hide()

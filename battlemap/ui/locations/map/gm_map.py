"""The GM's map of a location battle: who may act, and the plan in hand with its odds."""

from typing import cast

from PySide6.QtCore import QPointF

from battlemap.drawing.locations.places import HEADER
from battlemap.drawing.locations.scene import LocationScene
from battlemap.rules.locations import orders
from battlemap.rules.locations.model.state import LocationBattle, Phase, Unit
from battlemap.rules.locations.turns.options import Plan, Planner
from battlemap.rules.locations.views.gm import LocationView
from battlemap.ui.locations.command_ids import HASTEN, MOVE
from battlemap.ui.locations.map import odds_sheet
from battlemap.ui.locations.map.marks import LocationMarks
from battlemap.ui.play.gm_map import BattleMap


class LocationMap(BattleMap):
    battle: LocationBattle
    marks: LocationMarks

    def build(self) -> None:
        super().build()
        assert isinstance(self.canvas.battle_scene, LocationScene)
        self.scene = self.canvas.battle_scene
        self.planner = Planner(self.view)
        self.marks = LocationMarks(self, self.scene, self.actor)
        # The location that the context menu was opened on.
        self.pointed: str | None = None

    def refresh(self) -> None:
        self.planner, self.pointed = Planner(self.view), None

    @property
    def view(self) -> LocationView:
        return cast(LocationView, self.game.view)

    @property
    def phase(self) -> Phase:
        return self.battle.turn.phase

    def heading_at(self, point: QPointF) -> str | None:
        """Return the location whose name is at this point."""
        place = self.scene.prop_at(point)
        return place if place and point.y() < self.scene.props[place].body.top() + HEADER else None

    def _up(self) -> list[str]:
        return [key for key, shown in self.view.units.items() if shown.up]

    def select_whoever_is_up(self) -> None:
        """Select the unit that is part-way through, or else one just hastened, or else the first."""
        up, activations = self._up(), self.battle.turn.activations
        likely = (activations.active, *(friend for _, friend in reversed(activations.hastened)))
        if up:
            self.show_who_is_up(next((unit for unit in likely if unit and unit in up), up[0]))
        else:
            self.game.select([])

    def next_to_act(self, step: int) -> None:
        self.canvas.put_down()
        self.select_next(self._up(), step)

    def actor(self) -> Unit | None:
        """Return the selected unit, if it may act now."""
        shown = self.view.units[self.game.selection[0]] if len(self.game.selection) == 1 else None
        return shown.unit if shown and shown.up and not self.game.controller.waiting else None

    def show_odds(self, plan: Plan, gesture: str) -> bool:
        if attacks := isinstance(plan.order, orders.Shoot | orders.Attack):
            odds_sheet.present(self.odds, self.scene, self.planner.table, plan, gesture)
        return attacks

    def plans_for(self, command: str) -> list[Plan]:
        """Return everything that the selected unit could do by that command."""
        planner, actor = self.planner, self.actor()
        if command == HASTEN:
            shown = self.selected if self.game.selection else None
            ready = shown and shown.kind.hastens and shown.unit.on_field and self.phase is Phase.MOVEMENT
            return planner.hastenings(shown.unit) if shown and ready else []
        if not actor:
            return []
        if command == MOVE:
            return [planner.go(actor, to) for to in planner.destinations(actor)]
        return [planner.aim(actor, planner.table[key], checked=False) for key in planner.targets(actor)]

"""The GM's map of a grid battle: what is selected, and the plan in hand with its odds."""

from typing import cast

from PySide6.QtCore import Qt

from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.options import Plan, Planner
from battlemap.rules.grid.views.gm import GridView, MachineView
from battlemap.ui.grid.map import odds_sheet
from battlemap.ui.grid.map.marks import GridMarks
from battlemap.ui.grid.map.odds_ahead import OddsAhead
from battlemap.ui.play.gm_map import BattleMap, step_from
from battlemap.ui.prepare.pictures import PictureReader


class GridMap(BattleMap):
    battle: GridBattle
    marks: GridMarks
    # The workshop's, which lends it.
    pictures: PictureReader

    def build(self) -> None:
        super().build()
        self.marks = GridMarks(self.game, self.canvas)
        # What the last right click was on.
        self.marker: str | None = None
        self.square = (0, 0)
        self.odds_ahead = OddsAhead(self.canvas, self.planner)

    @property
    def view(self) -> GridView:
        return cast(GridView, self.game.view)

    @property
    def planner(self) -> Planner:
        return self.marks.planner

    def refresh(self) -> None:
        self.marks.refresh()
        if self.machine not in self.view.machines:
            self.marks.machine = None
        if self.hero not in self.view.heroes:
            self.marks.hero = None
        self.odds_ahead.look_ahead(self.planner)

    @property
    def machine(self) -> str | None:
        """The selected machine or wall. While there is one, no unit is selected."""
        return self.marks.machine

    @property
    def hero(self) -> str | None:
        """The selected hero. While there is one, nothing else is selected."""
        return self.marks.hero

    def select_hero(self, key: str) -> None:
        self.marks.machine, self.marks.hero = None, key
        self.game.select([])

    def show_unit(self, unit: str, modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier) -> None:
        if unit in self.view.heroes:
            self.select_hero(unit)
            self.look_at(unit)
        else:
            super().show_unit(unit, modifiers)

    def show_who_is_up(self, unit: str) -> None:
        self.show_unit(unit) if unit in self.view.heroes else super().show_who_is_up(unit)

    def chosen_machine(self) -> MachineView | None:
        """Return the selected machine, or the one that the selected unit mans."""
        manned = self.selected.unit.machine if self.game.selection else None
        return self.view.machines.get(self.machine or manned or "")

    def no_marker(self) -> str | None:
        return None if self.marker in self.view.markers else "Click a marker first"

    def select(self, piece: Piece) -> None:
        self.marks.machine, self.marks.hero = None if isinstance(piece, Unit) else piece.id, None
        self.game.select([piece.id] if isinstance(piece, Unit) else [])

    def select_next_machine(self) -> None:
        if keys := list(self.view.machines):
            key = step_from(self.machine, keys)
            self.select(self.view.machines[key].machine)
            self.look_at(key)

    def show_odds(self, plan: Plan, gesture: str) -> bool:
        if plan.target:
            job = None if plan.objection else self.odds_ahead.odds(plan)
            odds_sheet.present(self.odds, self.battle, plan, job, gesture)
        return bool(plan.target)

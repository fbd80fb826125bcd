"""Battles on a grid of squares, with facing and war machines."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from battlemap.modes.mode import ArmyMode

if TYPE_CHECKING:
    from battlemap.drawing.grid.scene import GridScene
    from battlemap.narration.grid.presenter import GridPresenter
    from battlemap.rules.armies.wish import Wish
    from battlemap.rules.core.schema import Library
    from battlemap.rules.grid.system import GridRules
    from battlemap.tactics.grid.pilot import GridPilot
    from battlemap.ui.grid.controls import GridControls
    from battlemap.ui.grid.prepare.workshop import GridWorkshop


class GridMode(ArmyMode):
    name = "grid"
    title = "Grid battle · 5e"
    new_label = "New grid battle"

    def blank_scenario(self, name: str) -> dict[str, object]:
        sides = [{"id": "blue"}, {"id": "red"}]
        return super().blank_scenario(name) | {"sides": sides}

    def new_battle(self, wish: Wish, library: Library) -> dict[str, Any]:
        from battlemap.rules.armies.grid_battle import new_battle

        return new_battle(wish, library)

    def rules(self) -> GridRules:
        from battlemap.rules.grid.system import GridRules

        return GridRules()

    def presenter(self) -> GridPresenter:
        from battlemap.narration.grid.presenter import GridPresenter

        return GridPresenter()

    def pilot(self) -> type[GridPilot]:
        from battlemap.tactics.grid.pilot import GridPilot

        return GridPilot

    def scene(self) -> type[GridScene]:
        from battlemap.drawing.grid.scene import GridScene

        return GridScene

    def controls(self) -> type[GridControls]:
        from battlemap.ui.grid.controls import GridControls

        return GridControls

    def workshop(self) -> type[GridWorkshop]:
        from battlemap.ui.grid.prepare.workshop import GridWorkshop

        return GridWorkshop

"""Battles on a graph of locations, with the party's Critical Events."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from battlemap.modes.mode import ArmyMode

if TYPE_CHECKING:
    from battlemap.drawing.locations.scene import LocationScene
    from battlemap.narration.locations.presenter import LocationPresenter
    from battlemap.rules.armies.lines.understood_in_locations import LocationArmyReader
    from battlemap.rules.armies.wish import Wish
    from battlemap.rules.core.schema import Library
    from battlemap.rules.locations.system import LocationRules
    from battlemap.tactics.locations.pilot import LocationPilot
    from battlemap.ui.locations.controls import LocationControls
    from battlemap.ui.locations.prepare.workshop import LocationWorkshop


class LocationMode(ArmyMode):
    name = "locations"
    title = "Location battle · LFG"
    new_label = "New location battle"

    def new_battle(self, wish: Wish, library: Library) -> dict[str, Any]:
        from battlemap.rules.armies.location_battle import new_battle

        return new_battle(wish, library)

    def army_reader(self, library: Library) -> LocationArmyReader:
        from battlemap.rules.armies.lines.understood_in_locations import LocationArmyReader

        return LocationArmyReader(library, {key: dict(each) for key, each in library("unit_types").items()})

    def rules(self) -> LocationRules:
        from battlemap.rules.locations.system import LocationRules

        return LocationRules()

    def presenter(self) -> LocationPresenter:
        from battlemap.narration.locations.presenter import LocationPresenter

        return LocationPresenter()

    def pilot(self) -> type[LocationPilot]:
        from battlemap.tactics.locations.pilot import LocationPilot

        return LocationPilot

    def scene(self) -> type[LocationScene]:
        from battlemap.drawing.locations.scene import LocationScene

        return LocationScene

    def controls(self) -> type[LocationControls]:
        from battlemap.ui.locations.controls import LocationControls

        return LocationControls

    def workshop(self) -> type[LocationWorkshop]:
        from battlemap.ui.locations.prepare.workshop import LocationWorkshop

        return LocationWorkshop

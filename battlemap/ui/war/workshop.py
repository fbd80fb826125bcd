"""Preparing a war: places, roads and armies."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QPointF

from battlemap.rules.core.errors import BadInput
from battlemap.ui.command_ids import (
    ADD_ARMY,
    DELETE,
    EDIT_UNIT,
    MAP_PICTURE,
    PARTY,
    PLAY,
    SAVE_SCENARIO,
    TITLE,
)
from battlemap.ui.prepare.palette import Item, Palette, Section
from battlemap.ui.prepare.panel import PreparePanel
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.war import army_forms, map_forms
from battlemap.ui.war.controls import ALLIANCES, MARCH, RAISE
from battlemap.ui.war.gm_map import WarMap
from battlemap.ui.war.tools import Clicking, DrawingRoad, WarPointer
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.pasted_pictures import Given

# Of the commands that every battle has in Prepare, those that mean something in a war.
_SHARED = (DELETE, MAP_PICTURE, TITLE, ADD_ARMY, SAVE_SCENARIO, "file.import-creatures", "prepare.paste")


class WarWorkshop(Workshop):
    buttons: ClassVar = {EDIT_UNIT: "Edit", MARCH: "March", RAISE: "Add", DELETE: "Delete"}
    gestures = (
        ("Click a place or a road's days", "Change it"),
        ("Drag a place", "Move it"),
        ("Drag an army", "Put it in another place"),
        ("Click an army", "See its roster"),
        ("Right click or Esc", "Put the tool down"),
        ("Drop or paste a picture", "Lay it under the map"),
    )
    map: WarMap

    def build(self) -> None:
        self._road = partial(map_forms.road, self.map)
        self.pointer = WarPointer(self.map, partial(self._place, QPointF()), self._road, preparing=True)
        self.panel = PreparePanel({"Map": Palette("Map", self._sections)}, self.totals)

    def _place(self, point: QPointF, key: str | None) -> None:
        map_forms.place(self.map, self._preferences, self.map.war.places[key] if key else point)

    def _army(self, _: QPointF, key: str | None) -> None:
        if key:
            army_forms.new_army(self.map, self.map.war.places[key].holder or self.side, key)

    def _sections(self) -> list[Section]:
        tools = [
            self.tool_item("Place", partial(Clicking, self.map, "Click where it is", self._place), "houses"),
            self.tool_item("Road", partial(DrawingRoad, self.map, self._road), "road"),
            self.tool_item(
                "Army", partial(Clicking, self.map, "Click the place where it stands", self._army), "banner"
            ),
        ]
        side = Item("Another side…", partial(map_forms.new_side, self.map), "plus")
        bare = [Item("No map picture", self.game.ordering("map"), "cross")] if self.battle.image else []
        rest = [
            self.command_item(PARTY, "hero"),
            self.command_item(MAP_PICTURE, "picture"),
            *bare,
            side,
            *([self.command_item(ALLIANCES, "banner")] if len(self.battle.sides) > 2 else ()),
            self.command_item(SAVE_SCENARIO, "edit"),
        ]
        return [Section("Draw", tools, 3), Section("", rest)]

    def strength(self, side: str) -> tuple[int, str]:
        fit = sum(army.count("fit") for army in self.map.war.armies.values() if army.side == side)
        return fit, f"{fit:,}"

    def next_step(self) -> str:
        war = self.map.war
        if len(war.places) < 2:
            return "Pick Place, and click the map"
        if not war.roads:
            return "Join the places with roads"
        return "Start when you are ready" if war.armies else "Put down the armies"

    def add_army(self, line: str = "") -> None:
        if not self.map.war.places:
            raise BadInput("An army needs a place to stand in. Add one first")
        army_forms.new_army(self.map, self.side, troops=line)

    def delete(self) -> None:
        self.game.submit_all([{"do": "remove-army", "army": key} for key in self.chosen])

    def take_drop(self, given: Given, at: QPointF | None) -> None:
        if isinstance(given, Path) and given.suffix.lower() in (".toml", ".json", ".battle"):
            self.game.complain(
                "To use a scenario's ground, click a place and choose it as that place's field"
            )
        else:
            self.take_picture(given, [])

    def take_picture(self, given: Given, units: Sequence[str]) -> None:
        # An army's token has no picture of its own.
        super().take_picture(given, [])

    def open(self) -> None:
        self._draft(on=True)
        super().open()

    def close(self) -> None:
        super().close()
        self._draft(on=False)

    def _draft(self, *, on: bool) -> None:
        self.map.scene.drafting = on
        self.map.scene.show(self.game.view)
        self.canvas.fit()

    def make_buttons(self) -> None:
        self.panel.turned.connect(self._put_down)
        self.bar.add_buttons(self.map.actions, self.buttons, PLAY)

    def commands(self) -> list[Command]:
        return [each for each in super().commands() if each.id in _SHARED or each.place == "Prepare/tabs"]

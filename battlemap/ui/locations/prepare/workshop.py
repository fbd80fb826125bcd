"""Preparing a location battle."""

from functools import partial
from typing import ClassVar

from battlemap.drawing.tokens import plain_look
from battlemap.files.library import shipped
from battlemap.rules.armies.lines.understood_in_locations import LocationArmyReader
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import Namer, counted, fold
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.book import CriticalEvent, Twist, UnitType
from battlemap.rules.locations.model.region import Landmark, Terrain
from battlemap.ui import command_ids
from battlemap.ui.command_ids import (
    ADD_ARMY,
    DELETE,
    DICE,
    DUPLICATE,
    EDIT_UNIT,
    HOUSE_RULES,
    MAP_PICTURE,
    RESERVE,
)
from battlemap.ui.locations import command_ids as ids
from battlemap.ui.locations.forms import spotlight, story
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.locations.prepare import book_forms, forms
from battlemap.ui.locations.prepare.map_tools import (
    AddingLocation,
    AddingRoute,
    LocationSelector,
    PlacingUnits,
)
from battlemap.ui.prepare.forms import army_form
from battlemap.ui.prepare.palette import Item, Palette, Section
from battlemap.ui.prepare.panel import PreparePanel
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.forms import Values

_BOOK = {
    ids.UNIT_TYPES: ("Unit types…", UnitType.kind),
    ids.EVENTS: ("Events…", CriticalEvent.kind),
    ids.TWISTS: ("Twists…", Twist.kind),
}
_RULES = {
    ids.WHAT_IS_PLAYED: "start",
    ids.EVENTS: "flame",
    ids.TWISTS: "twist",
    ids.PLAN_EVENTS: "effect",
    HOUSE_RULES: "ruling",
    DICE: "dice",
}


class LocationWorkshop(Workshop):
    buttons: ClassVar = {RESERVE: "Reserve", EDIT_UNIT: "Edit", DUPLICATE: "Duplicate", DELETE: "Delete"}
    next_battle_advice = "Roll survivors and advancements first."
    map: LocationMap

    def build(self) -> None:
        self.pointer = LocationSelector(self)
        tabs = {"Map": self._map, "Units": self._units, "Battle": lambda: self.battle_sections(_RULES)}
        self.panel = PreparePanel({name: Palette(name, fill) for name, fill in tabs.items()}, self.totals)

    def open(self) -> None:
        self._draft(True)
        super().open()

    def close(self) -> None:
        self._draft(False)
        super().close()
        self.map.select_whoever_is_up()

    def _draft(self, drafting: bool) -> None:
        self.map.scene.drafting = drafting
        self.map.scene.show(self.game.view)

    def strength(self, side: str) -> tuple[int, str]:
        battle = self.battle
        count = sum(
            u.side == side and u.on_field for u in (*battle.units.values(), *battle.reserves.values())
        )
        return count, counted(count, "unit")

    def next_step(self) -> str:
        if not self.battle.region.locations:
            return "Pick a kind of location and click the map, or start from a template"
        if not self.battle.units:
            return "Join the locations with routes, then fill them from the Units tab"
        return "Drag a unit or a location's name; click a name or a route to change it"

    def carry(self, pieces: Json) -> None:
        icons = {fold(kind["name"]): kind.get("icon", "swords") for kind in pieces["unit_types"]}
        looks = [plain_look(self.battle.sides[unit["side"]], icons[unit["type"]]) for unit in pieces["units"]]

        def put(place: str) -> None:
            self.hold(self.pointer)
            self.deploy(pieces | {"units": [unit | {"at": place} for unit in pieces["units"]]}, select=True)

        self.hold(PlacingUnits(self, lambda: looks, put))
        self.canvas.setFocus()

    def _recruiting(self, kind: UnitType) -> PlacingUnits:
        def put(place: str) -> None:
            unit = {"id": kind.id, "name": kind.name, "type": kind.id, "side": self.side}
            self.deploy({"units": [unit | {"at": place}]})

        return PlacingUnits(self, lambda: [plain_look(self.battle.sides[self.side], kind.icon)], put)

    def add_army(self, line: str = "") -> None:
        names = {key: {"name": kind.name} for key, kind in self.battle.book.unit_types.items()}
        reader = LocationArmyReader(self.game.controller.library, names)

        def submit(values: Values) -> None:
            namer, types = Namer(), self.battle.book.unit_types
            taken = [unit.name for unit in self.battle.everyone.values()]
            if not (army := reader.units(values["line"], taken=taken)):
                raise BadInput("type the army first")
            army = [unit | {"id": namer.id_for(unit["id"]), "side": values["side"]} for unit in army]
            kinds = (types[key] for key in {unit["type"] for unit in army})
            written = [kind.model_dump(mode="json", exclude_defaults=True) for kind in kinds]
            self.carry({"units": army, "unit_types": written})

        army_form(self.map, self.side, reader, line).offer("Place it", submit)

    def _map(self) -> list[Section]:
        tool, command = self.tool_item, self.command_item
        places = [tool(icon.label, partial(AddingLocation, self, icon), icon) for icon in Landmark]
        routes = [tool(terrain.label, partial(AddingRoute, self, terrain)) for terrain in Terrain]
        templates = [
            Item(each["name"], self.game.ordering("chart", **each), tip="It takes the place of this map")
            for each in shipped("regions").values()
        ]
        behind = [
            command(MAP_PICTURE, "", name="Picture…"),
            command(ids.BACKDROP, "", name="Backdrop…"),
        ]
        return [
            Section("Add a location", places, 4),
            Section("Join by a route", routes, 2),
            Section("Start from", templates, 2),
            Section("Behind", behind, 2),
        ]

    def _units(self) -> list[Section]:
        battle, command = self.battle, self.command_item
        kinds = [
            self.tool_item(kind.name, partial(self._recruiting, kind), kind.icon)
            for kind in battle.book.unit_types.values()
        ]
        party = [
            Item(f"{hero.name}, level {hero.level}", partial(spotlight.hero, self.map, key), "hero")
            for key, hero in battle.party.items()
        ]
        waiting = [
            Item(
                unit.name,
                partial(forms.reserves, self.map, key),
                battle.book.unit_types[unit.type].icon,
                detail=(f"In turn {unit.arrives}" if unit.arrives else "At your word")
                + (", announced" if unit.announced else ""),
                colour=battle.sides[unit.side].colour,
            )
            for key, unit in battle.reserves.items()
        ]
        return [
            Section("Add a unit", kinds, 2),
            Section("", [command(ADD_ARMY, "banner"), command(ids.UNIT_TYPES, "edit")]),
            Section("The PCs", [*party, command(command_ids.PARTY, "hero")]),
            *([Section("In reserve", waiting)] if waiting else []),
        ]

    def story_sections(self) -> list[Section]:
        battle, command = self.battle, self.command_item
        planned = [
            Item(
                battle.book.events[each.event].name,
                partial(story.planned_event, self.map, each),
                battle.book.events[each.event].icon,
                detail=f"In turn {each.turn}" if each.turn else "Next",
            )
            for each in battle.planned
        ]
        ending = command(ids.CLIMAX, "crown", name=battle.climax.foe if battle.climax else "Prepare it…")
        return [
            Section("Planned events", planned),
            Section("", [command(ids.ADD_PLANNED, "plus")]),
            Section("The Final Confrontation", [ending]),
        ]

    def commands(self) -> list[Command]:
        return [
            *super().commands(),
            self.reserve_command(partial(forms.reserve, self.map)),
            Command(
                "Prepare/story", ids.ADD_PLANNED, "Plan an event…", partial(story.planned_event, self.map)
            ),
            Command(
                "Prepare/story", ids.CLIMAX, "The Final Confrontation…", partial(story.climax, self, self.map)
            ),
            Command("Prepare/map", ids.BACKDROP, "Behind the map…", partial(forms.behind, self.map)),
            Command("Prepare/battle", ids.WHAT_IS_PLAYED, "What is played…", partial(forms.play, self.map)),
            *(
                Command("Prepare/battle", id_, name, partial(book_forms.choose, self.map, kind))
                for id_, (name, kind) in _BOOK.items()
            ),
            Command(
                "Battle/set-up",
                "battle.reserves",
                "Reserves…",
                partial(forms.reserves, self.map),
                tip="Bring them on, or change when they come",
                why_not=lambda: None if self.battle.reserves else "No unit is in reserve",
            ),
        ]

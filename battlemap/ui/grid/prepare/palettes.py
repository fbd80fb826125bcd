"""What the grid's tabs offer: the field, and the battle as a whole."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from battlemap.files.library import shipped
from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.model.geometry import SQUARE_FEET
from battlemap.rules.grid.model.terrain import Look
from battlemap.ui.command_ids import DICE, HOUSE_RULES, MAP_PICTURE, PARTY
from battlemap.ui.grid import command_ids as ids
from battlemap.ui.grid.prepare import forms
from battlemap.ui.grid.prepare.drawing_walls import DrawingWall
from battlemap.ui.grid.prepare.stamping import Stamping, sample_machine
from battlemap.ui.grid.prepare.terrain_tools import Brush, BrushWidth, Labelling, height_brush
from battlemap.ui.prepare.palette import Item, Palette, Section
from battlemap.ui.prepare.workshop import Workshop

_LOOKS = {
    Look.WOODS: ("woods", "#8FA56B"),
    Look.SCRUB: ("oak", "#D6D0A0"),
    Look.MARSH: ("marsh", "#C3CDAA"),
    Look.CROPS: ("fields", "#DBD59C"),
    Look.WATER: ("waves", "#94BAC2"),
    Look.FORD: ("move", "#CBDDD2"),
    Look.BRIDGE: ("bridge", "#C9AB78"),
    Look.ROAD: ("road", "#E2CB98"),
    Look.HOUSES: ("houses", "#E3D5B0"),
    Look.RUBBLE: ("rubble", "#D5CDB8"),
    Look.ROCKS: ("cave", "#A9A293"),
    Look.PLAIN: ("cross", "#EBE2C6"),
}
_ICONS = {"ram": "siege-ram", "tower": "siege-tower", "mantlet": "arrows-shield", "stone": "wall"}
_RULES = {
    ids.NEW_SIDE: "plus",
    ids.ALLIANCES: "rally",
    HOUSE_RULES: "ruling",
    ids.WRITE_ABILITY: "ability",
    ids.WRITE_SPELL: "magic",
    DICE: "dice",
}


def _set_brush(workshop: Workshop, brush: BrushWidth, squares: int) -> None:
    brush.squares = squares
    workshop.refresh()


def field(workshop: Workshop, brush: BrushWidth) -> list[Section]:
    battle, tool, command = workshop.battle, workshop.tool_item, workshop.command_item
    width, height = battle.field.width, battle.field.height
    looks, brushes = [], []
    for look, (icon, colour) in _LOOKS.items():
        make = partial(Brush, workshop, brush, colour, {"look": look})
        looks.append(tool(look.label, make, icon, colour=colour, tip=look.going.label))
    for n in (1, 2, 3, 5, 9, 15):
        click = partial(_set_brush, workshop, brush, n)
        brushes.append(Item(str(n), click, chosen=n == brush.squares, tip=f"{n * SQUARE_FEET} ft"))
    heights = [tool(f"{n} ft", partial(height_brush, workshop, brush, n)) for n in (0, 20, 40, 60, 80)]
    heights.append(
        Item("Other…", partial(forms.height, workshop, brush), chosen=workshop.holding == "Other…")
    )
    sheet = [
        command(MAP_PICTURE, "picture", name="Picture"),
        command(ids.FIT_GRID, "ruler", name="Fit"),
        command(ids.MAP_SIZE, "grid", name="Size"),
        tool("Label", partial(Labelling, workshop, partial(forms.label, workshop.map)), "edit"),
    ]
    return [
        Section(f"Map · {width} × {height} squares", sheet, 4),
        Section("Brush, in squares", brushes, 6),
        Section("Terrain", looks, 4),
        Section("Height", heights, 3),
    ]


def _machine(workshop: Workshop, entry: Mapping[str, Any]) -> Item:
    template = dict(entry)
    look = str(template.get("look", "catapult"))
    icon = "gate" if template.get("gate") else _ICONS.get(look, look)
    about = f"{template['name']}: AC {template.get('ac')}, {template.get('hp')} hit points"
    if template.get("kind") == "wall":
        return workshop.tool_item(template["name"], partial(DrawingWall, workshop, template), icon, tip=about)
    return workshop.tool_item(
        template["name"], lambda: Stamping(workshop, sample_machine(workshop, template)), icon, tip=about
    )


def works(workshop: Workshop) -> list[Section]:
    try:
        templates, damage = workshop.game.controller.library("machines").values(), ""
    except BadInput as error:
        templates, damage = shipped("machines").values(), str(error)
    walls = [_machine(workshop, each) for each in templates if each.get("kind") == "wall"]
    machines = [_machine(workshop, each) for each in templates if each.get("kind") != "wall"]
    return [
        Section("Walls", walls, 3, "Drag a line. A gate goes in the place of the section that you click."),
        Section("Machines", machines, 3, damage or "Put one on a unit to man it."),
        Section("", [workshop.command_item(each, "hero") for each in (PARTY, ids.ADD_HERO, ids.ADD_MARKER)]),
    ]


def tabs(workshop: Workshop) -> dict[str, Palette]:
    fills = {
        "Field": partial(field, workshop, BrushWidth()),
        "Works": partial(works, workshop),
        "Battle": partial(workshop.battle_sections, _RULES),
    }
    return {name: Palette(name, fill) for name, fill in fills.items()}

"""A hero's sheet as a form. A class and a level propose the rest."""

import re
from types import SimpleNamespace
from typing import Any

from battlemap.drawing.grid.heroes import HeroLook
from battlemap.drawing.grid.looks import square_at
from battlemap.drawing.tokens import plain_look
from battlemap.rules.armies.party.on_the_grid import GridSeating
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.characters.sheets import Sheet
from battlemap.rules.core.characters.stat_block import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fresh_id
from battlemap.rules.core.system import Json
from battlemap.rules.grid.heroes.classes import class_names, regrown
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.rulebook import rehearse
from battlemap.rules.grid.scenario.writing import written_hero
from battlemap.ui.bestiary.creature_field import add_creature
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.moving_hero import CarryingHero
from battlemap.ui.party import kept
from battlemap.ui.party.harm import add_harm
from battlemap.ui.widgets.forms import Form, Values

_LISTS = ("slots", "spells", "features", "abilities")


def _shown(value: Any) -> Any:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value


def _sheet(values: Values) -> Json:
    """Return the form's values as an order's keys."""
    sheet = {key: value for key, value in values.items() if key not in ("keep", "side")}
    for key in sheet.keys() & _LISTS:
        items = re.split(r"[\s,;/]+" if key == "slots" else "[,;]", sheet[key])
        sheet[key] = [each.strip() for each in items if each.strip()]
    if isinstance(sheet.get("creature"), StatBlock):
        sheet["creature"] = sheet["creature"].written()
    return sheet


def _fields(gm_map: GridMap, form: Form, sheet: Json, creature: StatBlock | None = None) -> None:
    library = gm_map.game.controller.library
    classes = {"": "None"} | {
        name: name for name in sorted({*class_names(library).values(), sheet.get("class", "")} - {""})
    }
    form.derive(Sheet, SimpleNamespace(**sheet))
    form.add("name")
    form.choice("class", "Class", classes, sheet.get("class", ""))
    form.add("level")
    form.text("slots", "Spell slots", _shown(sheet["slots"]), "from 1st level up: 4, 3, 2")
    form.prose("spells", "Spells", _shown(sheet["spells"]))
    form.text("features", "Class features", _shown(sheet.get("features", ())), "such as Rage, Second Wind")
    form.text("abilities", "As a commander", _shown(sheet.get("abilities", ())), "abilities, such as Rally")
    form.column()
    form.field("hp", blank="The player counts")
    form.field("ac", blank="Not given")
    form.add("damage")
    form.field("range", blank="Hand to hand")
    form.add("speed", "charisma", "initiative", "spell_dc")
    if not sheet.get("player"):
        add_creature(form, library, creature, "As a duel's foe")

    shown = [(sheet.get("class", ""), sheet["level"])]

    def propose() -> None:
        values = form.values()
        shown.append((values["class"], values["level"]))
        for key, value in regrown(_sheet(values), shown.pop(0), shown[0], library).items():
            if key in form.fields and key != "class":
                form.show_value(key, _shown(value))

    form.on_change("class", propose)
    form.on_change("level", propose)
    form.setMinimumWidth(700)


def _bring_on(gm_map: GridMap, sheet: Json, side: str | None) -> None:
    """Let the GM's next click on the map say where the hero stands, or which unit they ride with."""
    game, battle = gm_map.game, gm_map.battle
    if not side:
        raise BadInput("the battle needs a side first")
    hero = sheet | {"id": fresh_id(sheet["name"] or "hero", battle.piece_ids()), "side": side}

    def order(at: Square, unit: Unit | None) -> Json:
        if unit and unit.br and battle.armies[unit.side] == battle.armies[side]:
            return {"do": "add-hero", "hero": hero | {"unit": unit.id}}
        return {"do": "add-hero", "hero": hero | {"at": at}}

    game.require_free()
    rehearse(battle, game.controller.read(order((0, 0), None))).run()
    look = HeroLook(plain_look(battle.sides[side], "hero"), played=False)
    at = square_at(gm_map.canvas.centre)
    gm_map.canvas.start_tool(CarryingHero(gm_map, look, at, lambda to, unit: game.submit(**order(to, unit))))


def add_hero(gm_map: GridMap) -> None:
    intro = "A champion is a hero of your own. The players' characters are in Battle › The party."
    form = Form(gm_map.canvas, "Add a champion", intro)
    _fields(gm_map, form, written_hero(gm_map.battle, Hero(id="", name=""), ()))
    form.choice("side", "Side", gm_map.side_names)

    def submit(values: Values) -> None:
        sheet = _sheet({key: value for key, value in values.items() if value or key != "creature"})
        _bring_on(gm_map, sheet, values["side"])

    form.offer("Put them on the map", submit)


def edit_hero(gm_map: GridMap, hero: Hero) -> None:
    battle, form = gm_map.battle, Form(gm_map.canvas, hero.name)
    sheet = written_hero(battle, hero, ())
    sheet["spells"] = [battle.spells[key].name for key in hero.spells]
    sheet["features"] = [battle.spells[key].name for key in hero.features]
    sheet["abilities"] = [battle.book.abilities[key].name for key in hero.abilities]
    _fields(gm_map, form, sheet, hero.creature)
    form.choice("status", "They are", {fate.status: fate.status_label for fate in Fate}, hero.status)
    add_harm(form, hero)
    if hero.unit:
        form.check("leads", f"They lead {battle.units[hero.unit].short_name}", battle.leads(hero))
    if hero.player:
        form.check("keep", "Keep these figures in my party, for other battles")

    def submit(values: Values) -> None:
        game = gm_map.game
        game.submit("edit-hero", hero=hero.id, **_sheet(form.changes()))
        if values.get("keep"):
            seats = GridSeating(gm_map.battle, game.controller.library).seats()
            if replaced := kept.update(seat for seat in seats if seat.hero == hero.id):
                game.replaced.emit(replaced)

    form.offer("Apply", submit)

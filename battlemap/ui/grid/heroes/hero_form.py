"""A hero's sheet as a form. A class and a level propose the rest."""

import re
from itertools import chain
from types import SimpleNamespace
from typing import Any

from battlemap.drawing.grid.heroes import HeroLook
from battlemap.drawing.grid.looks import square_at
from battlemap.drawing.tokens import plain_look
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.characters.sheets import Sheet
from battlemap.rules.core.characters.stat_block import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import Namer, fold
from battlemap.rules.core.system import Json
from battlemap.rules.grid.heroes.classes import class_features, proposal, usual_damage
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.rulebook import rehearse
from battlemap.rules.grid.scenario.writing import written_hero
from battlemap.ui.bestiary.creature_field import add_creature
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.moving_hero import CarryingHero
from battlemap.ui.play import party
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
    classes = {"": "None"} | {each["name"]: each["name"] for each in library("classes").values()}
    form.derive(Sheet, SimpleNamespace(**sheet))
    form.add("name")
    form.field("player", hint="blank for one of your own champions")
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

    # Features that their class did not bring stay, whatever class and level they come to have.
    usual = set(map(fold, class_features(sheet.get("class", ""), sheet["level"], library)))
    given = [name for name in sheet.get("features", ()) if fold(name) not in usual]

    def propose() -> None:
        chosen, level = (form.values()[key] for key in ("class", "level"))
        proposed = proposal(chosen, level, library) if chosen else {}
        if chosen:
            proposed["features"] += given
        for key, value in ({"damage": usual_damage(level)} | proposed).items():
            if key in form.fields and key != "class":
                form.show_value(key, _shown(value))

    form.on_change("class", propose)
    form.on_change("level", propose)
    form.setMinimumWidth(700)


def _ask_side(gm_map: GridMap, form: Form) -> None:
    played = (each.side for each in gm_map.battle.everyone.values() if each.player)
    theirs = next(chain(gm_map.game.controller.audience.sides, played), None)
    form.choice("side", "Side", gm_map.side_names, theirs)


def _bring_on(gm_map: GridMap, sheets: list[Json], side: str | None) -> None:
    """Let the GM's next click on the map say where these heroes stand, or which unit they ride with."""
    game, battle = gm_map.game, gm_map.battle
    if not side or not sheets:
        raise BadInput("tick at least one" if side else "the battle needs a side first")
    namer = Namer(battle.piece_ids())
    heroes = [sheet | {"id": namer.id_for(sheet["name"] or "hero"), "side": side} for sheet in sheets]

    def orders(at: Square, unit: Unit | None) -> list[Json]:
        if unit and unit.br and battle.armies[unit.side] == battle.armies[side]:
            return [{"do": "add-hero", "hero": hero | {"unit": unit.id}} for hero in heroes]
        return [
            {"do": "add-hero", "hero": hero | {"at": ((at[0] + 2 * place) % battle.field.width, at[1])}}
            for place, hero in enumerate(heroes)
        ]

    game.require_free()
    rehearse(battle, game.controller.read({"do": "together", "orders": orders((0, 0), None)})).run()
    look = HeroLook(plain_look(battle.sides[side], "hero"), played=True)
    at = square_at(gm_map.canvas.centre)
    gm_map.canvas.start_tool(
        CarryingHero(gm_map, look, at, lambda to, unit: game.submit_all(orders(to, unit)))
    )


def add_hero(gm_map: GridMap) -> None:
    form = Form(
        gm_map.canvas, "Add a hero", "Pick a class and a level, then correct what the sheet says otherwise."
    )
    blank = written_hero(gm_map.battle, Hero(id="", name=""), ())
    _fields(gm_map, form, blank)
    _ask_side(gm_map, form)
    form.check("keep", party.KEEP, True)

    def submit(values: Values) -> None:
        sheet = _sheet({key: value for key, value in values.items() if value or key != "creature"})
        _bring_on(gm_map, [sheet], values["side"])
        if values["keep"] and values["player"]:
            party.remember(gm_map, sheet)

    form.offer("Put them on the map", submit)


def add_party(gm_map: GridMap) -> None:
    form, sheets = party.party_form(gm_map, gm_map.battle.heroes)
    _ask_side(gm_map, form)
    form.offer(
        "Add", lambda values: _bring_on(gm_map, [sheets[key] for key in values["party"]], values["side"])
    )


def edit_hero(gm_map: GridMap, hero: Hero) -> None:
    battle, form = gm_map.battle, Form(gm_map.canvas, hero.name)
    sheet = written_hero(battle, hero, ())
    sheet["spells"] = [battle.spells[key].name for key in hero.spells]
    sheet["features"] = [battle.spells[key].name for key in hero.features]
    sheet["abilities"] = [battle.book.abilities[key].name for key in hero.abilities]
    _fields(gm_map, form, sheet, hero.creature)
    form.choice("status", "They are", {fate.status: fate.status_label for fate in Fate}, hero.status)
    party.add_harm(form, hero)
    if hero.unit:
        form.check("leads", f"They lead {battle.units[hero.unit].short_name}", battle.leads(hero))
    form.check("keep", party.KEEP)

    def submit(values: Values) -> None:
        gm_map.game.submit("edit-hero", hero=hero.id, **_sheet(form.changes()))
        if values["keep"]:
            sheet = _sheet(values)
            party.remember(
                gm_map, {key: sheet[key] for key in sheet if key not in ("status", "leads", "harm")}
            )

    form.offer("Apply", submit)

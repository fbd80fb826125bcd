"""The forms for the GM's own blast and wound."""

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import few
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.definitions.vocabulary import DamageType, Save, Shape
from battlemap.rules.grid.magic_orders import Wound
from battlemap.rules.grid.model.traits import regenerates
from battlemap.rules.grid.play.spells import aim_blast
from battlemap.ui.grid.heroes.aiming_spell import AimingSpell
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.widgets.forms import Form, Values

_SAVES = {None: "None"} | {save.value: save.label for save in Save}


def _area_and_dice(form: Form) -> None:
    """Add the fields of a blast, filled in for a fireball."""
    form.derive(Spell)
    form.add("shape")
    form.field("size", "Radius or length, in feet", value=20)
    form.text("damage", "Dice", "8d6", "8d6, or a number")
    form.choice("type", "Type", DamageType)
    form.choice("save", "Save", _SAVES, Save.DEXTERITY)


def _spell(values: Values) -> Spell:
    """Return the blast that the form describes. A cone or a line leaves its user, so it has no range."""
    keys = {key: value for key, value in values.items() if value and key != "why"}
    if Shape(values["shape"]).leaves_its_user:
        keys.pop("range", None)
    return read_spell(keys | {"name": values["name"]})


def blast(gm_map: GridMap) -> None:
    """Ask for a blast of the GM's own, and then take up the tool that aims it."""
    source = gm_map.hero or next(iter(gm_map.game.selection), None)
    form = Form(
        gm_map.canvas,
        "A blast",
        "For a falling tower or burning oil. A cone or a line leaves the selected unit.",
    )
    form.text("why", "Cause", hint="for the log, such as Burning oil")
    _area_and_dice(form)
    form.number("dc", "DC", 15, 1, 50)
    form.enable("dc", "save", list(Save))

    def submit(values: Values) -> None:
        leaves = Shape(values["shape"]).leaves_its_user
        if leaves and not source:
            raise BadInput(f"shape: a {values['shape']} leaves a unit, so select one first")
        spell = _spell(values | {"name": values["why"] or "A blast", "range": 1})
        keys = {"do": "blast", **values} | ({"from": source} if leaves else {})
        gm_map.game.require_free()
        gm_map.canvas.start_tool(AimingSpell(gm_map, spell, spell.name, keys, aim_blast))

    form.offer("Aim it", submit)


def wound(gm_map: GridMap) -> None:
    """Ask for a wound to the selected units or hero, and deal it."""
    battle = gm_map.battle
    named = [gm_map.hero] if gm_map.hero else list(gm_map.game.selection)
    whom = few([battle.everyone[key].name for key in named], "units")
    form = OrderForm(gm_map, Wound, "A wound", f"In hit points, to {whom}.")
    form.field("amount", "Hit points", hint="45, or 10d6")
    form.field("why", "Cause", hint="for the log")
    if len(named) == 1 and not gm_map.hero and len(groups := battle.units[named[0]].card.groups) > 1:
        form.field("group", "Falls on", options={each.creature.name: each.creature.name for each in groups})
    if not gm_map.hero and any(regenerates(battle.units[key].card, battle.house_rules) for key in named):
        form.field("burns", "With fire or acid")
    form.give(units=named)

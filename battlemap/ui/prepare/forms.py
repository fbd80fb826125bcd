"""The forms that Prepare has in every mode: the battle's name, its sides and an army."""

from collections.abc import Callable

from battlemap.rules.armies.lines.understood import ArmyReader
from battlemap.rules.core.gm.preparing import Title
from battlemap.rules.core.names import fresh_id
from battlemap.rules.core.sides import COLOURS, Side, SideEntry, Temper, with_sides
from battlemap.ui.bestiary.army_field import add_army_field
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.widgets.forms import Form, Values

_TEMPERS = {
    Temper.CUNNING: "Cunning: with every trick that it knows",
    Temper.DRILLED: "Drilled: to a plan, but with no tricks",
    Temper.RABBLE: "A rabble: straight at the nearest enemy",
}


def title(gm_map: GmMap) -> None:
    form = OrderForm(gm_map, Title, "This battle", of=gm_map.battle)
    form.add("name", "description")
    form.give_changes()


def _add_heraldry(form: Form, side: Side) -> None:
    form.derive(SideEntry, side)
    form.add("name")
    form.field(
        "colour", options={side.colour: side.colour} | {code: name.title() for name, code in COLOURS.items()}
    )
    form.text("code", "Or by its code", hint="such as #2B5C94")
    form.add("emblem")
    form.field("temper", "The autopilot plays it as", options=_TEMPERS)


def _heraldry(key: str, values: Values) -> Values:
    colour = values["code"] or values["colour"]
    return {"id": key, "colour": colour} | {name: values[name] for name in ("name", "emblem", "temper")}


def side(gm_map: GmMap, key: str, *, removable: bool) -> None:
    shown, game = gm_map.battle.sides[key], gm_map.game
    form = Form(gm_map.canvas, shown.name, "The emblem also sets the pattern on its tokens.")
    _add_heraldry(form, shown)
    if removable:
        form.check("remove", "Take this side out of the battle")

    def submit(values: Values) -> None:
        if values.get("remove"):
            game.submit("remove-side", side=key)
        else:
            game.submit("side", side=_heraldry(key, values))

    form.offer("Apply", submit)


def new_side(gm_map: GmMap, added: Callable[[str], object]) -> None:
    sides = gm_map.battle.sides
    likely = fresh_id("side", sides)
    shown = with_sides(sides, [SideEntry(id=likely, name="A new side")])[likely]
    form = Form(gm_map.canvas, "A new side", "It fights alone until Battle › Alliances says otherwise.")
    _add_heraldry(form, shown)

    def submit(values: Values) -> None:
        key = fresh_id(values["name"], gm_map.battle.sides)
        gm_map.game.submit("deploy", sides=[_heraldry(key, values)])
        added(key)

    form.offer("Add", submit)


def army_form(gm_map: GmMap, side: str, reader: ArmyReader, typed: str) -> Form:
    """Begin a form with the fields `line` and `side`."""
    form = Form(gm_map.canvas, "Add an army")
    add_army_field(form, "line", "Troops", reader, typed, "1500 spearmen, 500 elf archers and a ram")
    form.choice("side", "It joins", gm_map.side_names, side)
    return form

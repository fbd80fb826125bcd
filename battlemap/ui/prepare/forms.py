"""Prepare's forms for the battle's name and its sides."""

from collections.abc import Callable

from battlemap.rules.core.names import fresh_id
from battlemap.rules.core.sides import COLOURS, Emblem, Side, SideEntry, Temper, with_sides
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.forms import Form, Values

_TEMPERS = {
    Temper.CUNNING: "Cunning: with every trick that it knows",
    Temper.DRILLED: "Drilled: to a plan, but with no tricks",
    Temper.RABBLE: "A rabble: straight at the nearest enemy",
}


def title(gm_map: GmMap) -> None:
    form = Form(gm_map.canvas, "This battle")
    form.text("name", "Name", gm_map.game.controller.state.name)
    form.prose("description", "Description", gm_map.game.controller.state.description)
    form.offer("Apply", lambda _: gm_map.game.submit("title", **form.changes()))


def _add_heraldry(form: Form, side: Side) -> None:
    form.text("name", "Name", side.name)
    colours = {code: name.capitalize() for name, code in COLOURS.items()}
    form.choice("colour", "Colour", {side.colour: side.colour} | colours, side.colour)
    form.text("code", "Or by its code", hint="such as #2B5C94")
    form.choice("emblem", "Emblem", Emblem, side.emblem)
    form.choice("temper", "The autopilot plays it as", _TEMPERS, side.temper)


def _heraldry(values: Values) -> Values:
    return {
        "name": values["name"],
        "colour": values["code"] or values["colour"],
        "emblem": values["emblem"],
        "temper": values["temper"],
    }


def side(gm_map: GmMap, key: str, *, removable: bool) -> None:
    shown, game = gm_map.game.controller.state.sides[key], gm_map.game
    form = Form(gm_map.canvas, shown.name, "The emblem also sets the pattern on its tokens.")
    _add_heraldry(form, shown)
    if removable:
        form.check("remove", "Take this side out of the battle")

    def submit(values: Values) -> None:
        if values.get("remove"):
            game.submit("remove-side", side=key)
        else:
            game.submit("side", side={"id": key} | _heraldry(values))

    form.offer("Apply", submit)


def new_side(gm_map: GmMap, added: Callable[[str], object]) -> None:
    sides = gm_map.game.controller.state.sides
    likely = fresh_id("side", sides)
    shown = with_sides(sides, [SideEntry(id=likely, name="A new side")])[likely]
    form = Form(gm_map.canvas, "A new side", "It fights alone until Battle › Alliances says otherwise.")
    _add_heraldry(form, shown)

    def submit(values: Values) -> None:
        key = fresh_id(values["name"], gm_map.game.controller.state.sides)
        gm_map.game.submit("deploy", sides=[{"id": key} | _heraldry(values)])
        added(key)

    form.offer("Add", submit)

"""Forms that preparing has in both modes."""

from typing import TYPE_CHECKING

from battlemap.rules.core.names import fresh_id
from battlemap.rules.core.sides import COLOURS, Emblem, Side, SideEntry, with_sides
from battlemap.ui.widgets.forms import Form, Values

if TYPE_CHECKING:
    from battlemap.ui.prepare.workshop import Workshop


def title(workshop: "Workshop") -> None:
    form = Form(workshop.canvas, "This battle")
    form.text("name", "Name", workshop.battle.name)
    form.prose("description", "Description", workshop.battle.description)
    form.offer("Apply", lambda _: workshop.game.submit("title", **form.changes()))


def _add_heraldry(form: Form, side: Side) -> None:
    form.text("name", "Name", side.name)
    colours = {code: name.capitalize() for name, code in COLOURS.items()}
    form.choice("colour", "Colour", {side.colour: side.colour} | colours, side.colour)
    form.text("code", "Or by its code", hint="such as #2B5C94")
    form.choice("emblem", "Emblem", Emblem, side.emblem)


def _heraldry(values: Values) -> Values:
    return {"name": values["name"], "colour": values["code"] or values["colour"], "emblem": values["emblem"]}


def side(workshop: "Workshop", key: str) -> None:
    shown, game = workshop.battle.sides[key], workshop.game
    form = Form(workshop.canvas, shown.name, "The emblem also sets the pattern on its tokens.")
    _add_heraldry(form, shown)
    if workshop.system.mode == "grid":
        form.check("remove", "Take this side out of the battle")

    def submit(values: Values) -> None:
        if values.get("remove"):
            game.submit("remove-side", side=key)
        else:
            game.submit("side", side={"id": key} | _heraldry(values))

    form.offer("Apply", submit)


def new_side(workshop: "Workshop") -> None:
    sides = workshop.battle.sides
    likely = fresh_id("side", sides)
    shown = with_sides(sides, [SideEntry(id=likely, name="A new side")])[likely]
    form = Form(workshop.canvas, "A new side", "It fights alone until Battle › Alliances says otherwise.")
    _add_heraldry(form, shown)

    def submit(values: Values) -> None:
        key = fresh_id(values["name"], workshop.battle.sides)
        workshop.game.submit("deploy", sides=[{"id": key} | _heraldry(values)])
        workshop.take_side(key)

    form.offer("Add", submit)

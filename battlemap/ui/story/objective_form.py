"""The forms for an objective, and for the battle's last round."""

from typing import Any

from battlemap.rules.core.story.model import Aim, Objective
from battlemap.rules.core.story.objectives import StoryRules
from battlemap.rules.core.story.orders import SetObjectives
from battlemap.rules.core.story.specs import ObjectiveEntry, written_ground, written_objective
from battlemap.rules.core.system import Json
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.story.pointing import MarkingArea
from battlemap.ui.widgets.forms import Form, Values

# Holding out is a hold that has no place, which the GM must choose on purpose.
_LAST = "last"
_PLACED = (Aim.HOLD, Aim.TAKE, Aim.ESCAPE)


def _replace(workshop: Workshop, old: Objective | None, new: Json | None) -> None:
    """Put a new objective in the place of an old one. Either may be None, to add or to remove."""
    others = [each for each in workshop.battle.plot.objectives if not each.main]
    listed = [new if each == old else written_objective(each) for each in others]
    if old not in others:
        listed.append(new)
    orders: list[Json] = [{"do": "objective", "objective": None}] if old and old.main else []
    workshop.game.submit_all([*orders, {"do": "objectives", "objectives": list(filter(None, listed))}])


def objective(workshop: Workshop, story: StoryRules[Any], old: Objective | None = None) -> None:
    names, period = story.names(workshop.battle), story.period
    was = old or Objective(Aim.HOLD, workshop.side, 5)
    form = Form(workshop.canvas, "An objective", "You draw its area afterwards." if names.size else "")
    aims: dict[str, str] = {
        Aim.HOLD: f"Hold a place until a {period}",
        _LAST: f"Hold out anywhere until a {period}",
        Aim.TAKE: "Take a place",
        Aim.ESCAPE: "Get units away by a place",
    }
    if names.pieces:
        aims |= {Aim.DESTROY: "Destroy a piece", Aim.PROTECT: f"Protect a piece until a {period}"}
    if names.machines:
        aims[Aim.BREACH] = "Breach a wall or a gate"
    anywhere = old and was.kind is Aim.HOLD and not (was.area or was.at)
    form.derive(ObjectiveEntry, was)
    form.field("name", hint="such as The bridge")
    form.field("side", options=names.sides)
    form.choice("kind", "It must", aims, _LAST if anywhere else was.kind)
    form.field("round", f"To the end of {period}", value=was.round or 5)
    form.choice("unit", "The piece", names.pieces, was.unit or next(reversed(workshop.chosen), None))
    form.choice("machine", "The wall", {None: "Any of the enemy's", **names.machines}, was.unit)
    form.choice("runner", "Who", {None: "Any units", **names.units}, was.unit)
    form.field("count", "How many, if any")
    form.field("at", "The location", options=names.places)
    form.check("again", "Draw its area again")
    shown = {
        "round": (Aim.HOLD, _LAST, Aim.PROTECT),
        "unit": (Aim.DESTROY, Aim.PROTECT),
        "machine": (Aim.BREACH,),
        "runner": (Aim.ESCAPE,),
        "count": (Aim.ESCAPE,),
        "at": _PLACED if names.places else (),
        "again": _PLACED if was.area else (),
    }
    for key, kinds in shown.items():
        form.enable(key, "kind", kinds)
    form.field("points", blank="none: it wins the battle")
    form.check("secret", "Only its own side knows of it", not was.shown_to_all)
    if old:
        form.check("remove", "Remove this objective")

    def submit(values: Values) -> None:
        keys = {key: value for key, value in values.items() if value and form.fields[key].isEnabled()}
        again = keys.pop("again", not was.area)
        if keys["kind"] == _LAST:
            keys["kind"] = Aim.HOLD
        if "runner" in keys:
            keys["unit"], _ = keys.pop("runner"), keys.pop("count")
        if keys.pop("remove", False):
            _replace(workshop, old, None)
        elif not names.size or values["kind"] not in _PLACED:
            _replace(workshop, old, keys)
        elif again:
            MarkingArea(
                workshop, None, lambda box: _replace(workshop, old, keys | written_ground(box, None))
            ).begin()
        else:
            _replace(workshop, old, keys | written_ground(was.area, None))

    form.offer("Apply", submit)


def last_round(workshop: Workshop, story: StoryRules[Any]) -> None:
    intro = "After it, the side with the most points wins. A tie is a draw."
    form = OrderForm(workshop.map, SetObjectives, f"The last {story.period}", intro, of=workshop.battle.plot)
    form.field("last_round", f"It ends after {story.period}", blank="no limit")
    form.give()

"""Forms about events and the party."""

from collections.abc import Collection, Mapping

from battlemap.rules.core.names import names_of
from battlemap.rules.locations import orders
from battlemap.rules.locations.model.book import Twist
from battlemap.rules.locations.model.state import PARTY
from battlemap.ui.locations.forms.units_and_places import places, units_of
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.party.harm import add_harm
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.widgets.forms import Form, Values


def titles(entries: Mapping[str, Twist]) -> dict[str, str]:
    """Return the events' or twists' numbered names by their ids, in the order of the d20."""
    ordered = sorted(entries.items(), key=lambda entry: entry[1].number or 99)
    return {key: f"{each.number}. {each.name}" if each.number else each.name for key, each in ordered}


def add_heroes(form: Form, gm_map: LocationMap, ticked: Collection[str]) -> None:
    form.checks("pcs", "PCs", names_of(gm_map.battle.party), ticked)


def pick_event(gm_map: LocationMap) -> None:
    form = Form(gm_map.canvas, "Pick an event", "It takes the place of any that is being played.")
    form.choice("name", "Event", titles(gm_map.battle.book.events))

    def submit(values: Values) -> None:
        gm_map.game.submit("event", again=bool(gm_map.battle.turn.scene), numbers=True, vet=True, **values)

    form.offer("Play it", submit)


def pick_twist(gm_map: LocationMap) -> None:
    form = Form(gm_map.canvas, "Pick a Sudden Twist")
    form.choice("name", "Twist", titles(gm_map.battle.book.twists))
    form.offer("Play it", lambda values: gm_map.game.submit("twist", **values))


def stage(gm_map: LocationMap) -> None:
    """Ask where the event in play takes place, and which PCs are in it."""
    scene = gm_map.battle.turn.scene
    assert scene
    form = OrderForm(
        gm_map, orders.Stage, "Place and PCs", "Those who sat out last turn come first.", of=scene
    )
    if places(gm_map):
        form.field("at", "Location", options=places(gm_map))
    add_heroes(form, gm_map, scene.pcs)
    form.field("draw", "Or draw lots for", blank="nobody")
    form.give()


def plan_events(gm_map: LocationMap) -> None:
    battle = gm_map.battle
    named = titles(battle.book.events)
    intro = "The queue comes first. An event that is not ticked is never rolled."
    form = Form(gm_map.canvas, "Queue or strike out events", intro)
    shown = min(12, len(battle.queue) + 4)
    for place in range(shown):
        queued = battle.queue[place] if place < len(battle.queue) else None
        form.choice(f"queue/{place}", f"Queue {place + 1}", {None: "Nothing"} | named, queued)
    rolled = {key: title for key, title in named.items() if battle.book.events[key].number}
    scenes = {key: battle.book.events[key].scene for key in rolled}
    form.column()
    form.checks("rolled", "", rolled, rolled.keys() - battle.struck, tips=scenes, per_column=10)

    def submit(values: Values) -> None:
        queue = [event for place in range(shown) if (event := values[f"queue/{place}"])]
        struck = [key for key in rolled if key not in values["rolled"]]
        gm_map.game.submit("plan-events", queue=[*queue, *battle.queue[shown:]], struck=struck)

    form.offer("Apply", submit)


def peril(gm_map: LocationMap) -> None:
    battle = gm_map.battle
    intro = "Incapacitated is for an event whose PCs are all down, or 0 hp by attrition."
    form = OrderForm(gm_map, orders.Imperil, "PCs in peril", intro)
    form.field("name", "Peril", options=names_of(battle.book.perils))
    add_heroes(form, gm_map, battle.turn.scenes[-1].pcs if battle.turn.scenes else ())
    form.give("Roll")


def hero(gm_map: LocationMap, key: str | None = None) -> None:
    pcs = gm_map.battle.party
    if key is None:
        chooser = Form(gm_map.canvas, "Which PC?", "Or click one on the party's card.")
        chooser.choice("pc", "PC", names_of(pcs))
        chooser.offer("Next", lambda values: hero(gm_map, values["pc"]))
        return
    pc = pcs[key]
    form = Form(gm_map.canvas, pc.name, "Their name, player, class and level are in Battle › The party.")
    form.derive(orders.EditHero, pc)
    if places(gm_map):
        form.field("at", "Location", options=places(gm_map), blank="" if pc.at else "Anywhere")
        form.field("unit", "With", options=units_of(gm_map, PARTY), blank="No unit")
    form.add("fate")
    form.field("cost", "Note a cost", hint="such as: lost her shield")
    add_harm(form, pc)
    form.offer("Apply", lambda _: gm_map.game.submit("edit-pc", pc=pc.id, **form.changes()))

"""Forms about events and the party."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from battlemap.rules.locations.model.book import Fate, Twist
from battlemap.rules.locations.model.state import MOST_PCS, PARTY, Hero
from battlemap.ui.locations.forms.units_and_places import places
from battlemap.ui.widgets.basics import tip
from battlemap.ui.widgets.forms import Form, Values

if TYPE_CHECKING:
    from battlemap.ui.locations.controls import LocationControls


def _titles(entries: Mapping[str, Twist]) -> dict[str, str]:
    ordered = sorted(entries.items(), key=lambda entry: entry[1].number or 99)
    return {key: f"{each.number}. {each.name}" if each.number else each.name for key, each in ordered}


def _add_heroes(form: Form, mode: "LocationControls", ticked: Collection[str]) -> None:
    for place, hero in enumerate(mode.view.battle.party.values()):
        form.check(f"pcs/{hero.id}", hero.name, hero.id in ticked, "" if place else "PCs")


def pick_event(mode: "LocationControls") -> None:
    form = Form(mode.canvas, "Pick an event", "It takes the place of any that is being played.")
    form.choice("name", "Event", _titles(mode.view.battle.book.events))
    form.offer(
        "Play it",
        lambda values: mode.game.submit(
            "event", again=bool(mode.view.battle.turn.scene), numbers=True, **values
        ),
    )


def pick_twist(mode: "LocationControls") -> None:
    form = Form(mode.canvas, "Pick a Sudden Twist")
    form.choice("name", "Twist", _titles(mode.view.battle.book.twists))
    form.offer("Play it", lambda values: mode.game.submit("twist", **values))


def stage(mode: "LocationControls") -> None:
    scene, form = (
        mode.view.battle.turn.scene,
        Form(mode.canvas, "Place and PCs", "Those who sat out last turn come first."),
    )
    assert scene
    if places(mode):
        form.choice("at", "Location", places(mode), scene.at)
    _add_heroes(form, mode, scene.pcs)
    form.number("draw", "Or draw lots for", 0, 0, MOST_PCS, "nobody")
    form.offer(
        "Apply",
        lambda values: mode.game.submit(
            "stage", at=values.get("at"), pcs=form.ticked("pcs"), draw=values["draw"]
        ),
    )


def plan_events(mode: "LocationControls") -> None:
    battle = mode.view.battle
    titles = _titles(battle.book.events)
    form = Form(
        mode.canvas, "Plan the events", "The queue comes first. An event that is not ticked is never rolled."
    )
    shown = min(12, len(battle.queue) + 4)
    for place in range(shown):
        queued = battle.queue[place] if place < len(battle.queue) else None
        form.choice(f"queue/{place}", f"Queue {place + 1}", {None: "Nothing"} | titles, queued)
    rolled = [key for key in titles if battle.book.events[key].number]
    for place, key in enumerate(rolled):
        if place % 10 == 0:
            form.column()
        form.check(f"rolled/{key}", titles[key], key not in battle.struck)
        form.fields[f"rolled/{key}"].setToolTip(tip(battle.book.events[key].scene))

    def submit(values: Values) -> None:
        queue = [event for place in range(shown) if (event := values[f"queue/{place}"])]
        struck = [key for key in rolled if not values[f"rolled/{key}"]]
        mode.game.submit("plan-events", queue=[*queue, *battle.queue[shown:]], struck=struck)

    form.offer("Apply", submit)


def peril(mode: "LocationControls") -> None:
    battle = mode.view.battle
    form = Form(
        mode.canvas,
        "PCs in peril",
        "Incapacitated is for an event whose PCs are all down, or 0 hp by attrition.",
    )
    form.choice("name", "Peril", {key: each.name for key, each in battle.book.perils.items()})
    _add_heroes(form, mode, battle.turn.scenes[-1].pcs if battle.turn.scenes else ())
    form.offer("Roll", lambda values: mode.game.submit("peril", name=values["name"], pcs=form.ticked("pcs")))


def _add_hero(form: Form, mode: "LocationControls", hero: Hero) -> None:
    form.text("name", "Name", hero.name)
    form.number("level", "Level", hero.level, 1, 30)
    if places(mode):
        units = {
            key: each.unit.name
            for key, each in mode.view.units.items()
            if each.unit.on_field and each.unit.side == PARTY
        }
        form.choice("at", "Location", places(mode) if hero.at else {None: "Anywhere"} | places(mode), hero.at)
        form.choice("unit", "With", {None: "No unit"} | units, hero.unit)


def add_hero(mode: "LocationControls") -> None:
    form = Form(mode.canvas, "Add a PC", "The players keep their own sheets.")
    _add_hero(form, mode, Hero("", ""))
    form.offer("Add", lambda values: mode.game.submit("add-pc", pc=values))


def hero(mode: "LocationControls", pc: Hero | None = None) -> None:
    party = mode.view.battle.party
    if pc is None:
        chooser = Form(mode.canvas, "Which PC?", "Or click one on the party's card.")
        chooser.choice("pc", "PC", {key: each.name for key, each in party.items()})
        chooser.offer("Next", lambda values: hero(mode, party[values["pc"]]))
        return
    form = Form(mode.canvas, pc.name)
    _add_hero(form, mode, pc)
    form.choice("fate", "Fate", Fate, pc.fate)
    form.text("cost", "Note a cost", hint="such as: lost her shield")
    form.check("remove", "Take them off the roster")

    def submit(values: Values) -> None:
        if values["remove"]:
            mode.game.submit("remove-pc", pc=pc.id)
        else:
            mode.game.submit("edit-pc", pc=pc.id, **form.changes())

    form.offer("Apply", submit)

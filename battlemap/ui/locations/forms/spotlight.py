"""Forms about events and the party."""

from collections.abc import Collection, Mapping

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.book import Twist
from battlemap.rules.locations.model.state import MOST_PCS, PARTY, Pc
from battlemap.ui.locations.forms.units_and_places import places
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play import party
from battlemap.ui.widgets.basics import tip
from battlemap.ui.widgets.forms import Form, Values


def titles(entries: Mapping[str, Twist]) -> dict[str, str]:
    ordered = sorted(entries.items(), key=lambda entry: entry[1].number or 99)
    return {key: f"{each.number}. {each.name}" if each.number else each.name for key, each in ordered}


_SHEET = ("name", "player", "level")


def add_heroes(form: Form, gm_map: LocationMap, ticked: Collection[str]) -> None:
    for place, hero in enumerate(gm_map.view.battle.party.values()):
        form.check(f"pcs/{hero.id}", hero.name, hero.id in ticked, "" if place else "PCs")


def pick_event(gm_map: LocationMap) -> None:
    form = Form(gm_map.canvas, "Pick an event", "It takes the place of any that is being played.")
    form.choice("name", "Event", titles(gm_map.view.battle.book.events))
    form.offer(
        "Play it",
        lambda values: gm_map.game.submit(
            "event", again=bool(gm_map.view.battle.turn.scene), numbers=True, **values
        ),
    )


def pick_twist(gm_map: LocationMap) -> None:
    form = Form(gm_map.canvas, "Pick a Sudden Twist")
    form.choice("name", "Twist", titles(gm_map.view.battle.book.twists))
    form.offer("Play it", lambda values: gm_map.game.submit("twist", **values))


def stage(gm_map: LocationMap) -> None:
    scene, form = (
        gm_map.view.battle.turn.scene,
        Form(gm_map.canvas, "Place and PCs", "Those who sat out last turn come first."),
    )
    assert scene
    if places(gm_map):
        form.choice("at", "Location", places(gm_map), scene.at)
    add_heroes(form, gm_map, scene.pcs)
    form.number("draw", "Or draw lots for", 0, 0, MOST_PCS, "nobody")
    form.offer(
        "Apply",
        lambda values: gm_map.game.submit(
            "stage", at=values.get("at"), pcs=form.ticked("pcs"), draw=values["draw"]
        ),
    )


def plan_events(gm_map: LocationMap) -> None:
    battle = gm_map.view.battle
    named = titles(battle.book.events)
    form = Form(
        gm_map.canvas,
        "Queue or strike out events",
        "The queue comes first. An event that is not ticked is never rolled.",
    )
    shown = min(12, len(battle.queue) + 4)
    for place in range(shown):
        queued = battle.queue[place] if place < len(battle.queue) else None
        form.choice(f"queue/{place}", f"Queue {place + 1}", {None: "Nothing"} | named, queued)
    rolled = [key for key in named if battle.book.events[key].number]
    for place, key in enumerate(rolled):
        if place % 10 == 0:
            form.column()
        form.check(f"rolled/{key}", named[key], key not in battle.struck)
        form.fields[f"rolled/{key}"].setToolTip(tip(battle.book.events[key].scene))

    def submit(values: Values) -> None:
        queue = [event for place in range(shown) if (event := values[f"queue/{place}"])]
        struck = [key for key in rolled if not values[f"rolled/{key}"]]
        gm_map.game.submit("plan-events", queue=[*queue, *battle.queue[shown:]], struck=struck)

    form.offer("Apply", submit)


def peril(gm_map: LocationMap) -> None:
    battle = gm_map.view.battle
    form = Form(
        gm_map.canvas,
        "PCs in peril",
        "Incapacitated is for an event whose PCs are all down, or 0 hp by attrition.",
    )
    form.choice("name", "Peril", {key: each.name for key, each in battle.book.perils.items()})
    add_heroes(form, gm_map, battle.turn.scenes[-1].pcs if battle.turn.scenes else ())
    form.offer(
        "Roll", lambda values: gm_map.game.submit("peril", name=values["name"], pcs=form.ticked("pcs"))
    )


def _add_hero(form: Form, gm_map: LocationMap, hero: Pc) -> None:
    form.text("name", "Name", hero.name)
    form.text("player", "Player", hero.player)
    form.number("level", "Level", hero.level, 1, 30)
    if places(gm_map):
        units = {
            key: each.unit.name
            for key, each in gm_map.view.units.items()
            if each.unit.on_field and each.unit.side == PARTY
        }
        form.choice(
            "at", "Location", places(gm_map) if hero.at else {None: "Anywhere"} | places(gm_map), hero.at
        )
        form.choice("unit", "With", {None: "No unit"} | units, hero.unit)


def add_hero(gm_map: LocationMap) -> None:
    form = Form(gm_map.canvas, "Add a PC", "The players keep their own sheets.")
    _add_hero(form, gm_map, Pc(id="", name=""))
    form.check("keep", party.KEEP, True)

    def submit(values: Values) -> None:
        kept = values.pop("keep")
        gm_map.game.submit("add-pc", pc=values)
        if kept:
            party.remember({key: values[key] for key in _SHEET})

    form.offer("Add", submit)


def add_party(gm_map: LocationMap) -> None:
    def add(sheets: list[Json], _: Values) -> None:
        pcs = [{key: each[key] for key in _SHEET if key in each} for each in sheets]
        gm_map.game.submit_all([{"do": "add-pc", "pc": pc} for pc in pcs])

    party.ask_for_party(gm_map, [each.name for each in gm_map.view.battle.party.values()], add)


def hero(gm_map: LocationMap, pc: Pc | None = None) -> None:
    pcs = gm_map.view.battle.party
    if pc is None:
        chooser = Form(gm_map.canvas, "Which PC?", "Or click one on the party's card.")
        chooser.choice("pc", "PC", {key: each.name for key, each in pcs.items()})
        chooser.offer("Next", lambda values: hero(gm_map, pcs[values["pc"]]))
        return
    form = Form(gm_map.canvas, pc.name)
    _add_hero(form, gm_map, pc)
    form.choice("fate", "Fate", Fate, pc.fate)
    form.text("cost", "Note a cost", hint="such as: lost her shield")
    party.add_harm(form, pc)
    form.check("remove", "Take them off the roster")

    def submit(values: Values) -> None:
        if values["remove"]:
            gm_map.game.submit("remove-pc", pc=pc.id)
        else:
            gm_map.game.submit("edit-pc", pc=pc.id, **party.with_harm(form.changes()))

    form.offer("Apply", submit)

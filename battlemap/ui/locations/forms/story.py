"""Forms for planned events, a scene's words, and the Final Confrontation."""

from battlemap.rules.locations.model.state import Climax, PlannedEvent
from battlemap.rules.locations.orders import Stage
from battlemap.rules.locations.spotlight.scenes import ClimaxEntry, PlannedEntry, written
from battlemap.ui.locations.forms.spotlight import add_heroes, titles
from battlemap.ui.locations.forms.units_and_places import places
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.story.picture_field import PictureField
from battlemap.ui.widgets.forms import Form, Values


def planned_event(gm_map: LocationMap, old: PlannedEvent | None = None) -> None:
    was, events = old or PlannedEvent(""), gm_map.battle.book.events
    form = Form(
        gm_map.canvas, "A planned event", "It takes one of that turn's two slots. The dice fill the rest."
    )
    form.derive(PlannedEntry, was)
    form.field("event", options=titles(events))
    form.number("turn", "In turn", was.turn or 0, 0, 10_000, "the next")
    form.field("at", "Location", options=places(gm_map), blank="Wherever suits")
    add_heroes(form, gm_map, was.pcs)
    form.field("words", "Your words", hint="Leave it empty for the event's own")
    if old:
        form.check("remove", "Remove it")

    def submit(values: Values) -> None:
        battle = gm_map.battle
        removed = values.pop("remove", False)
        listed = written(battle).get("planned", [])
        place = battle.planned.index(old) if old in battle.planned else len(listed)
        listed[place : place + 1] = [] if removed else [values | {"turn": values["turn"] or "next"}]
        gm_map.game.submit("plan-scenes", planned=listed)

    form.offer("Apply", submit)


def scene_words(gm_map: LocationMap) -> None:
    battle = gm_map.battle
    scene = battle.turn.scene
    assert scene
    event = battle.book.events[scene.event]
    form = OrderForm(gm_map, Stage, event.name, of=scene)
    form.field("words", "For the players", value=scene.words or event.scene)
    form.field("note", "How it went", hint="For the log and the report, once it is over")
    form.setMinimumWidth(520)
    form.give_changes()


def climax(workshop: Workshop, gm_map: LocationMap) -> None:
    old = gm_map.battle.climax
    was = old or Climax("")
    intro = "When it begins you see it first, and Space shows each part to the players."
    form = Form(gm_map.canvas, "The Final Confrontation", intro)
    form.derive(ClimaxEntry, was)
    form.field("foe", "The foe", hint="such as Warlord Gharrok")
    form.field("at", "Location", options=places(gm_map), blank="Anywhere")
    form.place(picture := PictureField(workshop.pictures.for_handout, was.picture), "Show")
    form.field("read", "Read aloud")
    form.lines("stages", "Its stages", was.stages, "One on each line")
    form.field("won", "If the party wins")
    form.field("lost", "If it loses")
    if old:
        form.check("remove", "Remove all this")

    def submit(values: Values) -> None:
        removed = values.pop("remove", False)
        gm_map.game.submit("climax", climax=None if removed else values | {"picture": picture.picture})

    form.setMinimumWidth(600)
    form.offer("Apply", submit)

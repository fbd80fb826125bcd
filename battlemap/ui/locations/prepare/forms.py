"""Forms for preparing a location battle: locations, routes, the picture, reserves and what is played."""

from battlemap.rules.locations.gm.map_editing import SetRoute
from battlemap.rules.locations.model.region import Backdrop, Landmark, Location, Position
from battlemap.rules.locations.model.state import Play
from battlemap.rules.locations.orders import EditLocation
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.widgets.forms import Form, Values


def _add_figures(form: Form, location: Location) -> None:
    form.derive(EditLocation, location)
    form.add("name", "terrain", "cover", "icon")


def new_location(workshop: Workshop, icon: Landmark, position: Position) -> None:
    form = Form(workshop.canvas, "A new location")
    _add_figures(form, Location("", icon.label, position, icon=icon))

    def submit(values: Values) -> None:
        workshop.game.submit(
            "add-location", location={"name": "", "id": values["name"], "position": position} | values
        )

    form.offer("Add", submit)


def location(workshop: Workshop, key: str) -> None:
    shown = workshop.battle.region[key]
    form = Form(workshop.canvas, shown.name, "Drag its name to move it.")
    _add_figures(form, shown)
    form.check("remove", "Take it off the map")

    def submit(values: Values) -> None:
        if values["remove"]:
            workshop.game.submit("remove-location", at=key)
        else:
            workshop.game.submit("location", at=key, **form.changes())

    form.offer("Apply", submit)


def route(workshop: Workshop, between: tuple[str, str]) -> None:
    region = workshop.battle.region
    form = OrderForm(workshop.map, SetRoute, " to ".join(region[key].name for key in between))
    form.field("terrain", value=region.route(*between))
    form.field("remove", "Take the route off the map")
    form.give(between=between)


def behind(workshop: Workshop) -> None:
    """Ask what is drawn behind the map: a backdrop, or the picture at some size."""
    battle = workshop.battle
    form = Form(workshop.canvas, "Behind the map")
    form.choice("backdrop", "With no picture", Backdrop, battle.region.backdrop)
    if battle.image:
        form.number("size", "The picture's size, in %", 100, 10, 1000)
        form.check("remove", "Take the picture away")

    def submit(values: Values) -> None:
        keys: Values = {"image": None} if values.get("remove") else {}
        if "size" in form.changes():
            # It grows about its own middle, so that it stays where it has been put.
            (left, top, wide, high), share = battle.frame, values["size"] / 100
            keys["frame"] = (
                left + wide * (1 - share) / 2,
                top + high * (1 - share) / 2,
                wide * share,
                high * share,
            )
        workshop.game.submit("map", backdrop=values["backdrop"], **keys)

    form.offer("Apply", submit)


def reserve(workshop: Workshop) -> None:
    """Ask when the selected units arrive, and hold them back until then."""
    units = workshop.game.selection
    form = Form(
        workshop.canvas, "Reserves", "They leave the map, and the players see nothing until they arrive."
    )
    form.number("arrives", "They arrive in turn", 0, 0, 10_000, "at the GM's word")
    form.offer("Hold them back", lambda values: workshop.game.submit("reserve", units=units, **values))


def reserves(workshop: Workshop, first: str | None = None) -> None:
    """Ask what becomes of the units in reserve. `first` is ticked to begin with."""
    waiting, game = workshop.battle.reserves, workshop.game
    form = Form(workshop.canvas, "In reserve")
    names = {key: f"{unit.name}, at {workshop.battle.region[unit.at].name}" for key, unit in waiting.items()}
    form.checks(
        "units", "", names, [key for key in waiting if key == first or len(waiting) == 1], per_column=18
    )
    form.choice("do", "They", {"arrive": "Arrive now", "reserve": "Wait", "remove": "Never come"})
    form.number("arrives", "Until turn", (first and waiting[first].arrives) or 0, 0, 10_000, "the GM's word")
    form.enable("arrives", "do", ("reserve",))

    def submit(values: Values) -> None:
        keys = {"arrives": values["arrives"]} if values["do"] == "reserve" else {}
        game.submit(values["do"], units=values["units"], **keys)

    form.offer("Apply", submit)


def play(workshop: Workshop) -> None:
    """Ask which parts of the rules each turn has."""
    form = Form(workshop.canvas, "What is played")
    ways = {
        tuple(Play): "The Party Spotlight and Unit Combat",
        (Play.SPOTLIGHT,): "The Party Spotlight alone",
        (Play.UNITS,): "Unit Combat alone",
    }
    form.choice("play", "Each turn has", ways, workshop.battle.play)
    form.offer("Apply", lambda values: workshop.game.submit("play", **values))

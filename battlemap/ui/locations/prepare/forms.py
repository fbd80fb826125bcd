"""Forms for preparing a location battle: locations, routes, the picture, reserves and what is played."""

from battlemap.rules.locations.gm.deploying import HoldBack
from battlemap.rules.locations.gm.map_editing import SetRoute
from battlemap.rules.locations.model.region import Backdrop, Landmark, Location, Position
from battlemap.rules.locations.model.state import Play
from battlemap.rules.locations.orders import EditLocation
from battlemap.ui.play.battle_forms import ANNOUNCED
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.widgets.forms import Form, Values


def _add_figures(form: Form, location: Location) -> None:
    form.derive(EditLocation, location)
    form.add("name", "terrain", "cover", "icon")


def new_location(gm_map: GmMap, icon: Landmark, position: Position) -> None:
    form = Form(gm_map.canvas, "A new location")
    _add_figures(form, Location("", icon.label, position, icon=icon))

    def submit(values: Values) -> None:
        gm_map.game.submit("add-location", location={"id": values["name"], "position": position} | values)

    form.offer("Add", submit)


def location(gm_map: GmMap, key: str) -> None:
    shown = gm_map.battle.region[key]
    form = Form(gm_map.canvas, shown.name, "Drag its name to move it.")
    _add_figures(form, shown)
    form.check("remove", "Take it off the map")

    def submit(values: Values) -> None:
        if values["remove"]:
            gm_map.game.submit("remove-location", at=key)
        else:
            gm_map.game.submit("location", at=key, **form.changes())

    form.offer("Apply", submit)


def route(gm_map: GmMap, between: tuple[str, str]) -> None:
    region = gm_map.battle.region
    form = OrderForm(gm_map, SetRoute, " to ".join(region[key].name for key in between))
    form.field("terrain", value=region.route(*between))
    form.field("remove", "Take the route off the map")
    form.give(between=between)


def behind(gm_map: GmMap) -> None:
    """Ask what is drawn behind the map: a backdrop, or the picture at some size."""
    battle = gm_map.battle
    form = Form(gm_map.canvas, "Behind the map")
    form.choice("backdrop", "With no picture", Backdrop, battle.region.backdrop)
    if battle.image:
        form.number("size", "The picture's size, in %", 100, 10, 1000)
        form.check("remove", "Take the picture away")

    def submit(values: Values) -> None:
        keys: Values = {"image": None} if values.get("remove") else {}
        if "size" in form.changes():
            # It grows about its own middle, so that it stays where it has been put.
            (left, top, wide, high), share = battle.frame, values["size"] / 100
            margin = (1 - share) / 2
            keys["frame"] = (left + wide * margin, top + high * margin, wide * share, high * share)
        gm_map.game.submit("map", backdrop=values["backdrop"], **keys)

    form.offer("Apply", submit)


def reserve(gm_map: GmMap) -> None:
    """Ask when the selected units arrive, and hold them back until then."""
    intro = "They leave the map, and until they arrive the players see nothing, even of their own."
    form = OrderForm(gm_map, HoldBack, "Reserves", intro)
    form.number("arrives", "They arrive in turn", 0, 0, 10_000, "at the GM's word")
    form.check("announced", ANNOUNCED, caption="Announced")
    form.give("Hold them back", units=gm_map.game.selection)


def reserves(gm_map: GmMap, first: str | None = None) -> None:
    """Ask what becomes of the units in reserve. `first` is ticked to begin with."""
    waiting, game = gm_map.battle.reserves, gm_map.game
    first = next(iter(waiting)) if len(waiting) == 1 else first
    form = Form(gm_map.canvas, "In reserve")
    names = {key: f"{unit.name}, at {gm_map.battle.region[unit.at].name}" for key, unit in waiting.items()}
    form.checks("units", "", names, [key for key in waiting if key == first], per_column=18)
    form.choice("do", "They", {"arrive": "Arrive now", "reserve": "Wait", "remove": "Never come"})
    form.number("arrives", "Until turn", (first and waiting[first].arrives) or 0, 0, 10_000, "the GM's word")
    form.check("announced", ANNOUNCED, bool(first and waiting[first].announced), "Announced")
    for key in ("arrives", "announced"):
        form.enable(key, "do", ("reserve",))

    def submit(values: Values) -> None:
        keys = {key: values[key] for key in ("arrives", "announced")} if values["do"] == "reserve" else {}
        game.submit(values["do"], units=values["units"], **keys)

    form.offer("Apply", submit)


def play(gm_map: GmMap) -> None:
    """Ask which parts of the rules each turn has."""
    form = Form(gm_map.canvas, "What is played")
    ways = {
        tuple(Play): "The Party Spotlight and Unit Combat",
        (Play.SPOTLIGHT,): "The Party Spotlight alone",
        (Play.UNITS,): "Unit Combat alone",
    }
    form.choice("play", "Each turn has", ways, gm_map.battle.play)
    form.offer("Apply", lambda values: gm_map.game.submit("play", **values))

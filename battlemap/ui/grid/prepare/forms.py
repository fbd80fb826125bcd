"""Forms for preparing a grid: the map's size and scale, labels and reserves."""

from math import ceil

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.pictures import Image
from battlemap.rules.grid.gm.deploying import Arrange
from battlemap.rules.grid.gm.map_editing import EditMap, Paint, SetLabel
from battlemap.rules.grid.model.geometry import SPAN, SQUARE_FEET, Square, box_around
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.terrain import MOST_SQUARES, Ground
from battlemap.rules.grid.model.unit import Status
from battlemap.ui.grid.prepare.terrain_tools import BrushWidth, Measuring, height_brush
from battlemap.ui.play.battle_forms import ANNOUNCED
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.widgets.forms import Form, Values

_MOST_FEET = MOST_SQUARES * SQUARE_FEET


def size(gm_map: GmMap) -> None:
    """Ask for the map's size in squares."""
    intro = "A square is 20 ft, and a unit covers 5 × 5. The map grows and shrinks at its east and south."
    form = OrderForm(gm_map, EditMap, "Map size", intro, of=gm_map.battle.field)
    form.field("width", "Squares across")
    form.field("height", "Squares down")
    form.give()


def _smallest_size(battle: GridBattle) -> Square:
    """Return the size of the smallest map that holds everything on this one."""
    field = battle.field
    corners = [box_around(unit.at)[2:] for unit in battle.units.values()]
    corners += [each.box[2:] for each in battle.machines.values() if each.wall or not each.guard]
    corners += [marker.at for marker in battle.markers.values()] + [label.at for label in field.labels]
    for y, row in enumerate(field.rows):
        length, index = row[-1]
        if painted := field.width - (length if field.grounds[index] == Ground() else 0):
            corners.append((painted - 1, y))
    corners += [each.area[2:] for each in battle.plot.objectives if each.area]
    return max([SPAN, *(x + 1 for x, _ in corners)]), max([SPAN, *(y + 1 for _, y in corners)])


def fit_map_to(
    workshop: Workshop, image: Image | None, wide: float, high: float, at: Square = (0, 0)
) -> None:
    """Make the map as large as a picture of so many feet."""
    if max(wide + at[0], high + at[1]) > _MOST_FEET:
        raise BadInput(f"that is {wide:,.0f} × {high:,.0f} ft, and a map can be {_MOST_FEET:,} ft a side")
    least = _smallest_size(workshop.battle)
    across, down = (
        ceil((feet + start) / SQUARE_FEET - 0.25) for feet, start in zip((wide, high), at, strict=True)
    )
    frame = (*at, max(1, wide), max(1, high))
    workshop.game.submit(
        "map", width=max(least[0], across), height=max(least[1], down), image=image, frame=frame
    )


def fit(workshop: Workshop) -> None:
    """Ask how wide the map's picture is, and fit the grid to it."""
    image, (left, top, wide, _) = workshop.battle.image, workshop.battle.frame
    form = Form(
        workshop.canvas, "Fit the grid to the picture", "A square is 20 ft, and a unit is 100 ft wide."
    )
    form.number("width", "The picture's width", max(1, round(wide / SQUARE_FEET)), 1, _MOST_FEET)
    ways = {SQUARE_FEET: "Squares", 1: "Feet", None: "I will mark a distance that I know"}
    form.choice("by", "In", ways, SQUARE_FEET)
    form.number("left", "Shift it east, in feet", round(left), -1000, 1000)
    form.number("top", "And south", round(top), -1000, 1000)

    def submit(values: Values) -> None:
        if not values["by"]:
            shift = values["left"], values["top"]
            workshop.hold(Measuring(workshop, lambda marked: known_distance(workshop, marked, shift)))
            return
        feet = values["width"] * values["by"] if form.changes().keys() & {"width", "by"} else wide
        fit_map_to(workshop, image, feet, image.frame(feet)[3], (values["left"], values["top"]))

    form.offer("Fit", submit)


def known_distance(workshop: Workshop, marked: float, shift: Square = (0, 0)) -> None:
    """Ask how long a line `marked` on the picture really is, and scale the picture to match."""
    image, (*_, wide, high) = workshop.battle.image, workshop.battle.frame or (0, 0, 1, 1)
    form = Form(workshop.canvas, "How long is that line?")
    form.number("feet", "In feet", max(1, round(marked)), 1, _MOST_FEET)

    def submit(values: Values) -> None:
        fit_map_to(workshop, image, wide * values["feet"] / marked, high * values["feet"] / marked, shift)

    form.offer("Fit", submit)


def vtt_square(workshop: Workshop, image: Image | None, squares: tuple[float, float]) -> None:
    """Ask how many feet a square of a Universal VTT map is, and fit the grid to it."""
    across, down = squares
    lacks = "" if image else " It holds no picture, so only its size is taken."
    intro = f"It is {across:g} × {down:g} of its own squares. A unit here is 100 ft wide.{lacks}"
    form = Form(workshop.canvas, "A Universal VTT map", intro)
    form.number("feet", "Feet in one of its squares", SQUARE_FEET, 1, 5280)
    form.offer(
        "Fit", lambda values: fit_map_to(workshop, image, across * values["feet"], down * values["feet"])
    )


def label(gm_map: GmMap, at: Square) -> None:
    old = next((each for each in gm_map.battle.field.labels if each.at == at), None)
    form = OrderForm(gm_map, SetLabel, "A label", "With no text, it is removed." if old else "", of=old)
    form.field("text", hint="such as Beacon Hill")
    form.field("angle", "Turned, in degrees")
    form.give(at=at)


def height(workshop: Workshop, width: BrushWidth) -> None:
    """Ask for a height, and take up a brush that paints it."""
    form = Form(workshop.canvas, "Paint a height")
    form.derive(Paint)
    form.field("height", "In feet", value=100)
    form.offer(
        "Paint", lambda values: workshop.hold(height_brush(workshop, width, values["height"]), "Other…")
    )


def reserve(gm_map: GmMap) -> None:
    units = gm_map.game.selection
    last = gm_map.battle.units[units[-1]]
    intro = "They arrive where they stand now. Until then the players see nothing, even of their own."
    form = OrderForm(gm_map, Arrange, "Reserves", intro, of=last)
    form.field("arrives", "They arrive in round", blank="at the GM's word")
    form.check("announced", ANNOUNCED, last.announced, "Announced")
    if last.status is Status.RESERVE:
        form.check("present", "No: they are on the field now")

    def submit(values: Values) -> None:
        gm_map.game.submit("arrange", pieces=units, reserve=not values.pop("present", False), **values)

    form.offer("Apply", submit)

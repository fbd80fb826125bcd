"""The two sides of a new battle, in either mode."""

from battlemap.rules.armies.line import ArmyLine, read_line
from battlemap.rules.armies.wish import Wish
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.schema import Library


def armies_of(wish: Wish, library: Library) -> list[ArmyLine]:
    """Read both armies' lines. One that was not given is empty."""
    if len(wish.armies) > 2:
        raise BadInput("a new battle has two armies. Add any more in Prepare")
    lines = []
    for text, which in zip((*wish.armies, "", ""), ("first", "second"), strict=False):
        with within(f"the {which} army"):
            lines.append(read_line(text, library))
    return lines


def players_by_unit(players: tuple[object, ...], units: int) -> dict[int, object]:
    return {number * units // len(players): player for number, player in enumerate(players)}

"""The two sides of a new battle, in either mode."""

from collections.abc import Sequence

from battlemap.rules.armies.line import ArmyLine, read_line
from battlemap.rules.armies.wish import Wish
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.system import Json


def armies_of(wish: Wish) -> list[ArmyLine]:
    """Always two. One that was not given is empty."""
    if len(wish.armies) > 2:
        raise BadInput("a new battle has two armies. Add any more in Prepare")
    lines = []
    for text, which in zip((*wish.armies, "", ""), ("first", "second"), strict=False):
        with within(f"the {which} army"):
            lines.append(read_line(text))
    return lines


def hand_out(players: Sequence[str], units: Sequence[Json]) -> None:
    """Give each player a unit, from all along the list so that they lead troops of different kinds."""
    if len(players) > len(units):
        raise BadInput(
            f"there are {len(players)} players, and the first army has only {len(units)} units for them"
        )
    for number, player in enumerate(players):
        unit = units[number * len(units) // len(players)]
        unit["player"] = player
        unit.pop("brigade", None)

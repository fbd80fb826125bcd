"""The two sides of a new battle, in either mode."""

from collections.abc import Collection

from battlemap.rules.armies.lines.doubts import require_understood
from battlemap.rules.armies.lines.line import ArmyLine, read_line
from battlemap.rules.armies.wish import Wish
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.schema import Library


def armies_of(wish: Wish, library: Library, unit_types: Collection[str] = ()) -> list[ArmyLine]:
    """Read both armies' lines, and refuse the unknown words of both at once. One not given is empty."""
    if len(wish.armies) > 2:
        raise BadInput("a new battle has two armies. Add any more in Prepare")
    lines, refusals = [], []
    for text, which in zip((*wish.armies, "", ""), ("first", "second"), strict=False):
        with within(f"the {which} army"):
            lines.append(line := read_line(text, library))
        try:
            require_understood(line.entries, library, unit_types)
        except BadInput as error:
            refusals.append(f"{line.name or f'the {which} army'}: {error}")
    if refusals:
        raise BadInput("\n".join(refusals))
    return lines

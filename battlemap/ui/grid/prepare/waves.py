"""The waves of reserves, as Prepare's Story tab lists them."""

from collections import defaultdict
from functools import partial

from battlemap.rules.core.names import counted
from battlemap.rules.grid.model.unit import Status
from battlemap.ui.command_ids import RESERVE
from battlemap.ui.prepare.palette import Item, Section
from battlemap.ui.prepare.workshop import Workshop


def waves(workshop: Workshop) -> list[Section]:
    """List the reserves by side and round. A click selects them, and asks when they should come."""
    battle, due = workshop.battle, defaultdict[tuple[int, str], list[str]](list)
    for unit in battle.units.values():
        if unit.status is Status.RESERVE and unit.arrives:
            due[unit.arrives, unit.side].append(unit.id)

    def change(units: list[str]) -> None:
        workshop.choose(units)
        workshop.map.actions.run(RESERVE)

    items = [
        Item(
            f"Round {when}",
            partial(change, units),
            "effect",
            detail=f"{battle.sides[side].name}: {counted(len(units), 'unit')}",
            colour=battle.sides[side].colour,
        )
        for (when, side), units in sorted(due.items())
    ]
    return [Section("Waves", items)] if items else []

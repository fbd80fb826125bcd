"""The order that fits a battle's BRs to the dice, or puts them back."""

from typing import Annotated

from pydantic import Field

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.schema import Name, Order
from battlemap.rules.core.sides import MOST_SIDES
from battlemap.rules.grid.fitting import fitted, unfitted
from battlemap.rules.grid.gm.events import Fitted, Unfitted
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.scenario.unit_specs import FittingLevel


class Fit(Order, do="fit"):
    """Fits every BR to the dice: as the numbers fall, or with each side's median unit at its level."""

    levels: Annotated[dict[Name, FittingLevel], Field(max_length=MOST_SIDES)] | None = None
    # Restores every BR instead. It is not the house rule of that name, and changes no rule.
    by_the_book: bool = False


def fit(table: GridTable, order: Fit) -> None:
    if order.by_the_book and order.levels is not None:
        raise BadInput('give "levels" or "by_the_book", and not both')
    before = table.commit()
    after = unfitted(before) if order.by_the_book else fitted(before, order.levels)
    if (after.units, after.measures) == (before.units, before.measures):
        return
    table.amend(units=after.units, measures=after.measures)
    levels = tuple((after.sides[side].who, measure.level) for side, measure in after.measures.items())
    table.record(Fitted(() if order.levels is None else levels) if levels else Unfitted())

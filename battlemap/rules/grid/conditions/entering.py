"""Walking into a condition that lies on the ground."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.derived.modifiers import Situation
from battlemap.rules.grid.effects.carrying_out import carry_out_all
from battlemap.rules.grid.effects.delivery import delivery_of, is_spared
from battlemap.rules.grid.effects.events import AreaEntered, RanIntoHazard
from battlemap.rules.grid.model.areas import cells_of
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import HALF, Box, Square, box_around, shared_squares, squares_apart
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


def entered_by(table: GridTable, mover: Unit | Hero, path: Sequence[Square]) -> dict[Condition, int]:
    """Return the conditions that the path sets off, each with the most cells of the mover that it covers.

    Of those on whole squares, one of each name counts in a move. An area counts once in a turn.
    """
    found: dict[Condition, int] = {}
    flies = isinstance(mover, Unit) and mover.flying
    steps = list(pairwise((mover.at, *(path[-1:] if flies else path))))
    for each in table.conditions:
        if not _effect_of_entering(each):
            continue
        if isinstance(mover, Unit) and not Situation(table, mover).holds(each.only_if):
            continue
        if each.box:
            fresh = isinstance(mover, Unit) and all(each.name != other.name for other in found)
            if fresh and any(_enters(each.box, *step) for step in steps):
                found[each] = 1
        elif (delivery := delivery_of(table, each)).area and (each.key, mover.id) not in table.turn.entered:
            cells, half = cells_of(delivery.area), HALF if isinstance(mover, Unit) else 0
            counts = [[cells.count(box_around(at, half)) for at in step] for step in steps]
            if any(after and not before for before, after in counts) and not is_spared(
                table, delivery, mover
            ):
                found[each] = max(after for _, after in counts)
    return found


def perilous_squares(table: GridTable, hero: Hero) -> Iterator[Square]:
    """Yield the squares of each area that would do something to the hero for walking into it."""
    for each in filter(_effect_of_entering, table.areas()):
        delivery = delivery_of(table, each)
        if delivery.area and not is_spared(table, delivery, hero):
            cells = cells_of(delivery.area)
            left, top, right, bottom = cells.box
            if not cells.count((*hero.at, *hero.at)):
                squares = product(range(left, right + 1), range(top, bottom + 1))
                yield from (at for at in squares if cells.count((*at, *at)))


def _effect_of_entering(condition: Condition) -> Effect | None:
    hook = condition.rules.on_entering
    return hook(condition.effect) if hook and condition.effect else None


def _enters(box: Box, before: Square, after: Square) -> bool:
    """Return whether the step brings a unit onto any square of the box that it was not on."""
    if not shared_squares(box, box_around(after)):
        return False
    squares = product(range(box[0], box[2] + 1), range(box[1], box[3] + 1))
    return any(squares_apart(square, after) <= HALF < squares_apart(square, before) for square in squares)


def walk_through(table: GridTable, mover: Unit | Hero, path: Sequence[Square]) -> None:
    """Queue what the ground does to a mover that took this path. `mover` is as it set out."""
    entered = entered_by(table, mover, path)
    for condition in sorted(entered, key=lambda each: not each.box):
        table.then(_enter, condition, mover.id, entered[condition])


def _enter(table: GridTable, condition: Condition, key: str, cells: int) -> None:
    mover, effect = table.actor(key), _effect_of_entering(condition)
    if not effect or not mover.on_field or condition not in table.conditions:
        return
    if condition.area:
        table.note_turn(table.turn.active or "", entered=(*table.turn.entered, (condition.key, key)))
    who, kind, name = table.who(mover), condition.kind, condition.name
    table.lead(RanIntoHazard(who, name) if kind == "hazard" else AreaEntered(who, name, kind))
    delivery = delivery_of(table, condition)._replace(area=None, target=key, cells_entered=cells)
    carry_out_all(table, [effect], delivery)
    triggers.answer_later(table)

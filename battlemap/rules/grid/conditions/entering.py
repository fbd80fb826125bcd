"""Meeting a condition that lies on the ground: by walking into it, staying in it, or being overtaken."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise, product

from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.definitions.conditions import CONDITIONS, what_follows
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.derived.modifiers import Situation
from battlemap.rules.grid.derived.zones import area_now
from battlemap.rules.grid.effects.carrying_out import carry_out_all
from battlemap.rules.grid.effects.delivery import delivery_of, is_spared, sparing_of
from battlemap.rules.grid.effects.events import AreaEntered, CaughtInArea, RanIntoHazard
from battlemap.rules.grid.effects.laying import note_struck
from battlemap.rules.grid.model.areas import Cells, cells_of
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import HALF, Box, Square, box_around, shared_squares, squares_apart
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


class Met(Enum):
    """How a piece came to be in an area."""

    ENTERING = auto()
    OVERTAKEN = auto()
    STAYING = auto()


def entered_by(table: GridTable, mover: Unit | Hero, path: Sequence[Square]) -> dict[Condition, int]:
    """Return the conditions that the path sets off, each with the most cells of the mover that it covers.

    Of those on whole squares, one of each name counts in a move. An area counts once in a round.
    """
    found: dict[Condition, int] = {}
    steps = list(pairwise(way := _way(table, mover, path)))
    for each in table.conditions:
        if not effects_of(each):
            continue
        if isinstance(mover, Unit) and not Situation(table, mover).holds(each.only_if):
            continue
        if each.box:
            fresh = isinstance(mover, Unit) and all(each.name != other.name for other in found)
            if fresh and any(_enters(each.box, *step) for step in steps):
                found[each] = 1
        elif _can_strike(table, each, mover):
            cells = cells_of(area_now(table, each))
            if most := _most_once_entered([cells.count(_box(mover, at)) for at in way]):
                found[each] = most
    return found


def _way(table: GridTable, mover: Unit | Hero, path: Sequence[Square]) -> tuple[Square, ...]:
    """Return the squares on which the mover touches the ground, from the one that it sets out from."""
    return mover.at, *(path[-1:] if table.flies(mover) else path)


def _box(piece: Unit | Hero, at: Square) -> Box:
    return box_around(at, HALF if isinstance(piece, Unit) else 0)


def _most_once_entered(counts: Sequence[int]) -> int:
    """Return the most of these counts of cells, step by step, if at some step they rose from none."""
    return max(counts[1:]) if any(after and not before for before, after in pairwise(counts)) else 0


def effects_of(condition: Condition) -> Sequence[Effect]:
    """Return what the condition does to whoever comes into it."""
    return _on_entering(condition.kind, condition.effect) if condition.rules.on_entering else ()


@lru_cache(maxsize=256)
def _on_entering(kind: str, laid: Effect | None) -> Sequence[Effect]:
    return what_follows(CONDITIONS[kind].on_entering, laid)


def _can_strike(table: GridTable, area: Condition, piece: Unit | Hero) -> bool:
    """Return whether the area has yet to strike the piece in this round, and does not spare it."""
    if (area.key, piece.id) in table.turn.entered or piece.id == area.carrier:
        return False
    return not is_spared(table, sparing_of(table, area), piece)


def _enters(box: Box, before: Square, after: Square) -> bool:
    """Return whether the step brings a unit onto any square of the box that it was not on."""
    if not shared_squares(box, box_around(after)):
        return False
    squares = product(range(box[0], box[2] + 1), range(box[1], box[3] + 1))
    return any(squares_apart(square, after) <= HALF < squares_apart(square, before) for square in squares)


def walk_through(table: GridTable, mover: Unit | Hero, path: Sequence[Square]) -> None:
    """Queue what the ground does to a mover that took this path, and what the areas that it carries do.

    `mover` is as it set out.
    """
    entered, way = entered_by(table, mover, path), _way(table, mover, path)
    for each in sorted(entered, key=lambda each: not each.box):
        centre = bool(each.area) and any(cells_of(area_now(table, each)).count((*at, *at)) for at in way[1:])
        table.then(_strike, each, mover.id, entered[each], centre, Met.ENTERING)
    carriers = [mover.id, *(hero.id for hero in table.riders(mover.id))]
    for each in table.areas():
        if each.follows_source and each.source in carriers and each.area and effects_of(each):
            _sweep(table, each, [cells_of(replace(each.area, source=_box(mover, at))) for at in way])


def _sweep(table: GridTable, area: Condition, places: Sequence[Cells]) -> None:
    """Queue an area's blow at each piece that it has moved over, as it went through these `places`."""
    left, top = places[0].box[:2]
    reach = max(abs(edge - (left, top)[n % 2]) for cells in places for n, edge in enumerate(cells.box))
    lone = (hero for hero in table.heroes.values() if hero.on_field)
    pieces: list[Unit | Hero] = [*table.near((left, top), reach + HALF), *lone]
    for piece in pieces:
        most = _most_once_entered([cells.count(_box(piece, piece.at)) for cells in places])
        if most and _can_strike(table, area, piece):
            centre = any(cells.count((*piece.at, *piece.at)) for cells in places[1:])
            table.then(_strike, area, piece.id, most, centre, Met.OVERTAKEN)


def stand_in_areas(table: GridTable, key: str) -> None:
    """Queue the blow of each lasting area that a unit or a lone hero starts its turn in."""
    piece = table.actor(key)
    for each in table.areas():
        if each.kind == "lasting" and effects_of(each) and _can_strike(table, each, piece):
            cells = cells_of(area_now(table, each))
            if count := cells.count(_box(piece, piece.at)):
                table.then(_strike, each, key, count, bool(cells.count((*piece.at, *piece.at))), Met.STAYING)


def _strike(table: GridTable, condition: Condition, key: str, cells: int, centre: bool, met: Met) -> None:
    """Carry out what the condition does to one piece, and to its riders if it covered its `centre`."""
    piece = table.actor(key)
    if not piece.on_field or condition not in table.conditions:
        return
    # One that it already holds is not tested again.
    held = any(condition.holds(each) for each in table.conditions_on(piece))
    left = condition.until and max(1, condition.until - table.turn.round)
    effects = [
        e.model_copy(update={"rounds": left}) for e in effects_of(condition) if not (held and e.condition)
    ]
    if not effects:
        return
    riders = [hero.id for hero in table.riders(key) if centre and _can_strike(table, condition, hero)]
    if condition.area:
        note_struck(table, condition, [key, *riders])
    who, kind, name = table.who(piece), condition.kind, condition.name
    if met is Met.ENTERING:
        table.lead(RanIntoHazard(who, name) if kind == "hazard" else AreaEntered(who, name, kind))
    else:
        table.lead(CaughtInArea(who, name, met is Met.STAYING))
    delivery = delivery_of(table, condition)._replace(area=None, target=key, cells_entered=cells)
    delivery = delivery._replace(concentration=condition.concentration, riders=tuple(riders))
    delivery = delivery._replace(of_lasting_area=kind == "lasting", as_turn_starts=met is Met.STAYING)
    carry_out_all(table, effects, delivery)
    triggers.answer_later(table)

"""Finding the best square to dash to for a deed: the safest from which it works and the hero gets back."""

from collections.abc import Iterator
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.names import listing
from battlemap.rules.core.table import nobody
from battlemap.rules.grid.conditions.entering import entered_by
from battlemap.rules.grid.effects.delivery import Delivery, units_reached
from battlemap.rules.grid.heroes import contact, fates
from battlemap.rules.grid.heroes.walking import Walk
from battlemap.rules.grid.model.areas import Area, cells_of
from battlemap.rules.grid.model.geometry import (
    HALF,
    SQUARE_FEET,
    Box,
    Square,
    box_around,
    feet,
    feet_apart,
    straight_line,
)
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit

# For an area that starts at its caster: how many distances are tried, and how many squares at each.
_DISTANCES, _SQUARES = 2, 3


class Errand(NamedTuple):
    """Where a deed works, which is within `reach` feet of all the `boxes`, and how it exposes the hero."""

    boxes: tuple[Box, ...] = ()
    reach: int = 0
    # The enemy that they meet hand to hand if they touch it, and whether it then strikes back.
    foe: str | None = None
    answered: bool = False
    # Whether, if they touch no foe, skirmishers shoot at them for it.
    exposes: bool = False
    # Its area. One with a `source` starts at the hero, and has to fall on the first of the `boxes`.
    area: Area | None = None
    spares_friends: bool = False
    # Whether it takes the hero elsewhere, so that they do not run back.
    stays: bool = False

    def area_from(self, source: Box) -> Area | None:
        return self.area and (evolve(self.area, {"source": source}) if self.area.source else self.area)

    def works(self, table: GridTable, hero: Hero) -> bool:
        """Return whether the hero can do it from where they stand."""
        if self.boxes and (area := self.area_from(hero.box)) and area.source:
            return hero.at not in area.centres and cells_of(area).count(self.boxes[0]) > 0
        if self.foe and not self.reach:
            return contact.touches(table, hero, table[self.foe])
        return all(feet_apart(hero.box, box) <= max(self.reach, SQUARE_FEET) for box in self.boxes)

    def strikers(self, table: GridTable, hero: Hero) -> list[Unit]:
        """Return who strikes the hero for doing it where they stand. On a sally, that is one unit at most."""
        foe = table[self.foe] if self.foe and contact.touches(table, hero, table[self.foe]) else None
        found = (
            [foe] if foe and self.answered and foe.fighting and contact.can_strike(table, foe, hero) else []
        )
        if hero.unit or (found and hero.id != table.turn.active):
            return found
        found += contact.strikers(table, hero, [foe.id] if foe else [], exposed=self.exposes and not foe)
        return found if hero.id == table.turn.active else sorted(found, key=lambda unit: -unit.br)[:1]


class Sally(NamedTuple):
    """A hero's dash for a deed. `home` is the unit that they come from, and None for a lone hero."""

    hero: str
    errand: Errand
    path: tuple[Square, ...]
    cost: int
    home: str | None
    returns: bool

    @property
    def at(self) -> Square:
        return self.path[-1]

    def stand(self, table: GridTable) -> GridTable:
        """Return a quiet copy of the table, on which the hero has got there."""
        there = table.fork(nobody)
        there.change_hero(self.hero, at=self.at, unit=None, home=self.home)
        return there

    @property
    def one_way(self) -> bool:
        return bool(self.home) and not self.returns

    def strikers(self, table: GridTable) -> list[Unit]:
        there = self.stand(table)
        return self.errand.strikers(there, there.hero(self.hero))

    def perils(self, table: GridTable) -> list[str]:
        """Return the names of the harmful areas that the way runs into."""
        setting_out = evolve(table.hero(self.hero), {"at": self.path[0]})
        return (
            [each.name for each in entered_by(table, setting_out, self.path[1:])] if table.conditions else []
        )

    def title(self, table: GridTable) -> str:
        """Word the dash, such as "Sally 80 ft and back"."""
        if not self.home:
            return f"Move {feet(self.cost)} first"
        if self.returns:
            return f"Sally {feet(self.cost)} and back"
        return f"One way: {feet(self.cost)}, and no way back to {table[self.home].short_name}"

    def risk(self, table: GridTable) -> str:
        """Word what it would cost the hero, such as "Struck by Orcs for 3d6". It is blank if it is safe."""
        hero = table.hero(self.hero)
        areas = self.perils(table)
        parts = f"Runs into {listing(areas)}" if areas else "", blows_text(table, hero, self.strikers(table))
        return ". ".join(filter(None, parts))


def blows_text(table: GridTable, hero: Hero, strikers: list[Unit]) -> str:
    blows = [f"by {each.short_name} for {fates.strike_dice(table, hero, each)}d6" for each in strikers]
    return f"Struck {listing(blows)}" if blows else ""


class SallyPlanner:
    """One hero's possible dashes in one state of the battle. The walk is worked out once, for every deed."""

    def __init__(self, table: GridTable, hero: Hero, *, wary: bool = True) -> None:
        self.table, self.hero, self._wary = table, hero, wary and bool(table.areas())
        self.home = table.home_of(hero)
        self.walk = Walk(table, hero, wary=self._wary)
        self.board = self.walk.board
        self.round_trips = self.walk.there_and_back(self.home) if self.home else 0

    @cached_property
    def _rash(self) -> "SallyPlanner":
        return SallyPlanner(self.table, self.hero, wary=False)

    def best(self, errand: Errand) -> Sally | None:
        """Return the best dash for the errand, or None if there is none.

        Best is a round trip if there is one, then the least risk, and then the shortest way.
        """
        able = self._able(errand)
        for squares in (able & self.round_trips, able):
            if squares and (at := self._choose(errand, squares)):
                return self.to(at, errand)
        return self._rash.best(errand) if self._wary else None

    def to(self, at: Square, errand: Errand) -> Sally:
        """Return the dash to this square. One that is out of reach goes straight there."""
        if self._wary and not self.walk.reached & self.board.bit(at):
            return self._rash.to(at, errand)
        path = self.walk.path(at) or (self.hero.at, *straight_line(self.hero.at, at))
        cost = self.walk.cost(at)
        cost = (len(path) - 1) * SQUARE_FEET if cost is None else cost
        returns = bool(self.round_trips & self.board.bit(at)) and not errand.stays
        return Sally(self.hero.id, errand, path, cost, self.home.id if self.home else None, returns)

    def reaches(self, at: Square) -> bool:
        return bool(self.walk.reached & self.board.bit(at)) or (self._wary and self._rash.reaches(at))

    def way_to(self, unit: Unit) -> Sally | None:
        """Return the shortest walk after which the hero can join the unit, if they have the move for it."""
        if at := self.walk.nearest(self.walk.touching(unit), self.hero.at):
            return self.to(at, Errand())
        return self._rash.way_to(unit) if self._wary else None

    def unthreatened(self) -> int:
        """Return the squares in reach where no enemy would strike a hero who only stood there, if any."""
        zones = (zone for _, zone, shoots in self._dangers if not shoots)
        return self.walk.reached & ~reduce(or_, zones, 0) or self.walk.reached

    def _around(self, box: Box, squares: int) -> int:
        return self.board.box(box[0] - squares, box[1] - squares, box[2] + squares, box[3] + squares)

    def _alone_at(self, at: Square) -> Hero:
        return evolve(self.hero, {"at": at, "unit": None, "home": self.home.id if self.home else None})

    def _by_a_wall(self, unit: Unit, squares: int) -> Iterator[Square]:
        """Yield those of these squares beside the unit at which a wall may come between it and the hero."""
        if not self.table.walls_under(unit.at):
            walls = self.table.walls_near(unit.at, HALF + 1)
            squares &= reduce(or_, (self.board.box(*each.box) for each in walls if each.blocks), 0)
        return self.board.squares(squares)

    def _able(self, errand: Errand) -> int:
        """Return the squares in reach from which the errand is in range, outside its own area."""
        able = self.walk.reached
        for box in errand.boxes:
            able &= self._around(box, max(1, errand.reach // SQUARE_FEET))
        if able and errand.area and not errand.area.source and not errand.spares_friends:
            cells = cells_of(errand.area)
            for at in self.board.squares(able & self.board.box(*cells.box)):
                able ^= self.board.bit(at) if cells.count((*at, *at)) else 0
        if errand.foe and not errand.reach and self.table.battle.wall_blocks:
            foe = self.table[errand.foe]
            for at in self._by_a_wall(foe, able):
                able ^= 0 if contact.touches(self.table, self._alone_at(at), foe) else self.board.bit(at)
        return able

    def _choose(self, errand: Errand, squares: int) -> Square | None:
        if errand.area and errand.area.source:
            squares = self._covering(errand, squares)
        foe = self.board.around(self.table[errand.foe].at, HALF + 1) if errand.foe else 0
        for unit, zone, shoots in self._dangers:
            if shoots:
                danger = zone & ~foe if errand.exposes else 0
            else:
                danger = zone if unit.id != errand.foe or errand.answered else 0
            squares = squares & ~danger or squares
        return self.walk.nearest(squares, _middle(errand.boxes[0]))

    @cached_property
    def _dangers(self) -> list[tuple[Unit, int, bool]]:
        """Each enemy, strongest first, with the squares where it could strike, and whether by shooting."""
        table, board, reached, found = self.table, self.board, self.walk.reached, []
        for unit in table.near(self.hero.at, self.walk.steps + 2 * HALF + 1):
            if contact.is_a_threat(table, unit, self.hero):
                zone = board.around(unit.at, HALF + 1) & reached
                for at in self._by_a_wall(unit, zone):
                    zone ^= 0 if contact.can_strike(table, unit, self._alone_at(at)) else board.bit(at)
                found.append((unit, zone, False))
        for key, reach in contact.archers(table, self.hero).items():
            found.append(
                (table[key], board.around(table[key].at, HALF + reach // SQUARE_FEET) & reached, True)
            )
        return sorted((each for each in found if each[1]), key=lambda each: -each[0].br)

    def _covering(self, errand: Errand, squares: int) -> int:
        """Of these squares, return some from which an area that starts at the hero falls well on its mark.

        They catch no friend if that can be helped, and at least half as many cells as the best of them.
        """
        tried = []
        for at in self._near_the_mark(errand, squares):
            area = errand.area_from((*at, *at))
            if area and at not in area.centres and (cells := cells_of(area).count(errand.boxes[0])):
                caught = () if errand.spares_friends else units_reached(self.table, Delivery("", area=area))
                tried.append((all(self.table.hostile(self.hero, unit) for unit, _ in caught), cells, at))
        clear, most, _ = max(tried, default=(False, 0, None))
        return sum(self.board.bit(at) for spares, cells, at in tried if spares == clear and 2 * cells >= most)

    def _near_the_mark(self, errand: Errand, squares: int) -> Iterator[Square]:
        """Yield a few of the squares that are closest to the mark, and most squarely before it."""
        mark, distances = errand.boxes[0], 0
        (x, y), (from_x, from_y) = _middle(mark), self.hero.at
        for gap in range(1, errand.reach // SQUARE_FEET + 1):
            if ring := squares & self._around(mark, gap) & ~self._around(mark, gap - 1):
                yield from sorted(
                    self.board.squares(ring),
                    key=lambda at: (
                        abs(at[0] - x) + abs(at[1] - y),
                        abs(at[0] - from_x) + abs(at[1] - from_y),
                    ),
                )[:_SQUARES]
                if (distances := distances + 1) == _DISTANCES:
                    return


def _middle(box: Box) -> Square:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


# The planners of the battle that was last asked about, since every deed and every preview asks again.
_latest: dict[str, SallyPlanner] = {}


def planner_for(table: GridTable, hero: Hero) -> SallyPlanner:
    """Return the hero's planner, reusing the last one if nothing has changed since."""
    battle = table.battle
    if table.changed or any(getattr(table, name) is not getattr(battle, name) for name in table.live):
        return SallyPlanner(table, hero)
    if any(each.table.battle is not battle for each in _latest.values()):
        _latest.clear()
    if not (planner := _latest.get(hero.id)):
        planner = _latest[hero.id] = SallyPlanner(table.fork(nobody), hero)
    return planner


def could_reach(table: GridTable, hero: Hero, unit: Unit) -> bool:
    """Return whether the hero touches the unit, or could walk to touch it with the move that they have."""
    errand = Errand((box_around(unit.at),), foe=unit.id)
    return errand.works(table, hero) or planner_for(table, hero).best(errand) is not None

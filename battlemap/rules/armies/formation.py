"""Drawing an army up: foot in the centre, horse on the wings, shooters behind or on walls, engines last."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import NamedTuple

from battlemap.rules.armies.fielding import apart_from, onto_the_grid, pieces_in
from battlemap.rules.armies.force import Definitions, Force, together
from battlemap.rules.armies.muster import Arm, arm_of
from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import HALF, Facing, Square, ahead_of
from battlemap.rules.grid.model.machine import Build, Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.room import Room
from battlemap.rules.grid.scenario.army import PITCH
from battlemap.rules.grid.scenario.unit_specs import BrigadeEntry
from battlemap.rules.grid.scenario.writing import written_pieces
from battlemap.rules.grid.siege import crews

# A smaller army is easier to lead unit by unit.
_BRIGADED = 6
# In squares: a wall that is farther off is not the one that an army has come to storm.
_IN_SIGHT = 40
# The forces that stand together in one line, by side.
Host = Mapping[str, Force]


class NoRoom(BadInput):
    """An army does not fit on a field."""


@dataclass(frozen=True, slots=True)
class Front:
    """The middle of an army's first rank, the way that it faces, and how many units stand abreast."""

    middle: Square
    facing: Facing
    files: int

    def square(self, rank: int, file: float) -> Square:
        """Find the centre of a place in the ranks. `file` counts to the army's right from its middle."""
        (east, south), aside = self.facing.step, round(file * PITCH)
        return (
            self.middle[0] - east * rank * PITCH - south * aside,
            self.middle[1] - south * rank * PITCH + east * aside,
        )


def usual_files(units: int) -> int:
    """Choose how many stand abreast, so that the army is about three times as wide as it is deep."""
    return max(1, min(units, ceil(sqrt(3 * units))))


class Post(NamedTuple):
    """Where a troop is to stand, and the brigade of that part of the line."""

    at: Square
    brigade: str
    # The id of the section that it mans.
    wall: str = ""


def arms_of(force: Force) -> dict[Arm, list[str]]:
    """List the ids of the troops by arm. A machine that has no crew stands with the artillery."""
    manned = {machine.guard: machine for machine in force.machines}
    arms: dict[Arm, list[str]] = {arm: [] for arm in Arm}
    for troop in force.units:
        arms[arm_of(troop, manned.get(troop.id))].append(troop.id)
    arms[Arm.ARTILLERY] += [machine.id for machine in force.machines if not machine.guard]
    return arms


def depth_of(force: Force, files: int) -> int:
    """Measure how deep a force stands, in squares, with so many abreast."""
    return PITCH * max((rank + 1 for _, rank, _, _ in _slots(arms_of(force), files)), default=0)


def _ranks(ids: Sequence[str], files: int, first: int) -> Iterator[tuple[str, int, float]]:
    """Give each a rank and a file. Whoever is listed first stands in the middle of their rank."""
    for start in range(0, len(ids), files):
        rank = ids[start : start + files]
        places = sorted((file - (len(rank) - 1) / 2 for file in range(len(rank))), key=abs)
        yield from ((each, first + start // files, file) for each, file in zip(rank, places, strict=True))


def _slots(arms: dict[Arm, list[str]], files: int) -> Iterator[tuple[str, int, float, str]]:
    """Give each id its rank, file and brigade."""
    foot, horse = arms[Arm.STORMERS] + arms[Arm.FOOT], arms[Arm.HORSE]
    shooters, artillery = arms[Arm.SHOOTERS], arms[Arm.ARTILLERY]
    if files < 3 or not (foot or shooters or artillery):
        foot, horse = foot + horse, []
    wing = min(ceil(len(horse) / 2), max(1, files // 6))
    centre, first = files - 2 * wing, 0
    width = min(centre, max(len(foot), len(shooters), len(artillery)))

    def brigade(file: float) -> str:
        return "Centre" if width < 6 or abs(file) < width / 5 else "Left wing" if file < 0 else "Right wing"

    for arm in (foot, shooters, artillery):
        ranks = ceil(len(arm) / centre)
        for key, rank, file in _ranks(arm, centre, first):
            behind = arm is artillery or (arm is foot and rank == ranks - 1 >= 2)
            yield key, rank, file, "Reserve" if behind else brigade(file)
        first += ranks
    for number, key in enumerate(horse):
        rank, file = divmod(number // 2, wing)
        hand = (1, -1)[number % 2]
        yield key, rank, hand * ((width + 1) / 2 + file), "Right wing" if hand > 0 else "Left wing"


def _walls_along(battle: GridBattle, front: Front, facing: Facing, within: int) -> list[Machine]:
    """List the standing sections near a front that face that way: a gate first, then from the middle out."""
    walls = [
        wall
        for wall in battle.machines.values()
        if wall.blocks and wall.facing is facing
        if -2 * PITCH <= ahead_of(front.middle, front.facing, wall.at) <= within
        if abs(_aside(front, wall.at)) <= (front.files / 2 + 2) * PITCH
    ]
    return sorted(walls, key=lambda wall: (not wall.gate, abs(_aside(front, wall.at))))


def _aside(front: Front, at: Square) -> int:
    """Count the squares to the army's right, from its middle."""
    return ahead_of(front.middle, front.facing.turned(1), at)


def _on_the_walls(force: Force, walls: Sequence[Machine], room: Room) -> dict[str, Post]:
    """Man the walls: foot holds the gate, shooters take every other section, and artillery any left."""
    arms = arms_of(force)
    foot, shooters = arms[Arm.FOOT], arms[Arm.SHOOTERS]
    crews = [troop.id for troop in force.units if troop.id in arms[Arm.ARTILLERY]]
    manned: dict[str, Post] = {}
    for wall in walls:
        at = wall.at[0] - wall.facing.step[0] * HALF, wall.at[1] - wall.facing.step[1] * HALF
        arm = (shooters or foot) if (len(manned) + 1) // 2 % 2 else (foot or shooters)
        if (arm := arm or crews) and room.is_empty(at):
            room.fill(at)
            manned[arm.pop(0)] = Post(at, "The wall", wall.id)
    return manned


def _is_unseen(troop: Troop) -> bool:
    return bool(troop.grid.arrives or troop.grid.reserve or troop.grid.hidden)


def _before_the_walls(force: Force, walls: Sequence[Machine], front: Front, room: Room) -> dict[str, Post]:
    """Put a unit opposite each section: rams at the gate, and then towers and ladders along the wall."""
    arms = arms_of(force)
    with_rams = {each.guard for each in force.machines if each.look is Build.RAM}
    with_ladders: set[str | None] = {troop.id for troop in force.units if troop.grid.ladders}

    def split(arm: Arm, those: Container[str | None]) -> list[list[str]]:
        return [[key for key in arms[arm] if (key in those) is wanted] for wanted in (True, False)]

    (rams, towers), (ladders, others) = split(Arm.STORMERS, with_rams), split(Arm.FOOT, with_ladders)
    posts = {}
    for wall in walls:
        aside, arm = (
            _aside(front, wall.at),
            rams or (others or ladders if wall.gate else towers or ladders or others),
        )
        # A ram or a tower is slow, and so starts a rank ahead.
        ahead = (arm is rams or arm is towers) and ahead_of(front.middle, front.facing, wall.at) >= 3 * PITCH
        if arm and (at := room.take(front.square(-ahead, aside / PITCH))):
            wing = "Centre" if abs(aside) <= PITCH else "Left wing" if aside < 0 else "Right wing"
            posts[arm.pop(0)] = Post(at, wing)
    return posts


def posts_for(
    battle: GridBattle, side: str, force: Force, front: Front, *, storming: bool = False
) -> dict[str, Post]:
    """Find a post for each troop and each unmanned machine. One whose place is taken has the nearest."""
    room, count = Room(battle, side, front.middle), len(force.units)
    unseen = [troop.id for troop in force.units if _is_unseen(troop)]
    force = replace(force, units=tuple(troop for troop in force.units if not _is_unseen(troop)))
    if storming:
        walls = _walls_along(battle, front, front.facing.turned(2), _IN_SIGHT)
        first = _before_the_walls(force, walls, front, room)
    else:
        walls = _walls_along(battle, front, front.facing, 2 * PITCH)
        first = _on_the_walls(force, [wall for wall in walls if wall.side == side], room)
    rest = {arm: [key for key in ids if key not in first] for arm, ids in arms_of(force).items()}
    posts, engines = dict(first), rest[Arm.ARTILLERY]
    if first:
        # All the rest stand close behind, with the artillery foremost so that it is in range.
        line = [*engines, *rest[Arm.STORMERS], *rest[Arm.SHOOTERS], *rest[Arm.FOOT]]
        rest = {arm: [] for arm in Arm} | {Arm.FOOT: line, Arm.HORSE: rest[Arm.HORSE]}
    slots = list(_slots(rest, front.files))
    # The unseen stand behind all the rest, so that no gap in the ranks gives them away.
    rear = max((rank + 1 for _, rank, _, _ in slots), default=0)
    slots += [(*slot, "Reserve") for slot in _ranks(unseen, front.files, rear)]
    for key, rank, file, brigade in slots:
        if not (at := room.take(front.square(rank + bool(first and storming), file))):
            raise NoRoom(f"there is room for only {len(posts)} of the {count} units. Make the map larger")
        posts[key] = Post(at, "Reserve" if key in engines or (first and not storming) else brigade)
    return posts


def draw_up(table: GridTable, host: Host, front: Front, book: Definitions, *, storming: bool = False) -> None:
    """Draw allies up in one formation, and in brigades if it is large. Players' units are in none."""
    whole = together(host.values())
    posts = posts_for(table.commit(), next(iter(host)), whole, front, storming=storming)
    places = {key: post.at for key, post in posts.items()}

    def brigaded(troop: Troop) -> Troop:
        if troop.player:
            return troop.with_grid(brigade=None)
        if len(whole.units) < _BRIGADED:
            return troop
        return troop.with_grid(brigade=BrigadeEntry(name=posts[troop.id].brigade))

    for side, force in host.items():
        onto_the_grid(table, side, force.with_troops(brigaded), places, front.facing, book)
    for key, post in posts.items():
        if post.wall and not (table[key].machine or table.machines[post.wall].guard):
            crews.take_up(table, key, post.wall)


def deployment(battle: GridBattle, side: str, force: Force, front: Front, library: Library) -> Json:
    """Return the keys of a `deploy` order that draws a newly mustered force up."""
    force, table = apart_from(force, pieces_in(battle)), GridTable(battle, quiet=True)
    book = Definitions(battle.book.abilities, battle.spells).needed_by(force, library)
    draw_up(table, {side: force}, front, book)
    return written_pieces(table.commit(), [each.id for each in force.members])

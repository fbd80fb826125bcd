"""Drawing an army up: foot in the centre, horse on the wings, shooters behind or on walls, engines last."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple

from battlemap.rules.armies.fielding import apart_from, onto_the_grid, pieces_in
from battlemap.rules.armies.force import Definitions, Force, together
from battlemap.rules.armies.muster import Arm, arm_of
from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import HALF, Facing, Square, ahead_of, squares_apart
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.room import Room
from battlemap.rules.grid.scenario.army import PITCH
from battlemap.rules.grid.scenario.unit_specs import BrigadeEntry
from battlemap.rules.grid.scenario.writing import written_pieces

# A smaller army is easier to lead unit by unit.
_BRIGADED = 6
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


def _wall_posts(battle: GridBattle, side: str, front: Front) -> list[Square]:
    """Find where a unit would stand on each of the side's walls along this front, the middle first."""
    east, south = front.facing.step
    walls = [
        wall
        for wall in battle.machines.values()
        if wall.blocks and wall.side == side and wall.facing is front.facing
        if abs(ahead_of(front.middle, front.facing, wall.at)) <= 2 * PITCH
        if squares_apart(wall.at, front.middle) <= (front.files / 2 + 2) * PITCH
    ]
    walls.sort(key=lambda wall: squares_apart(wall.at, front.middle))
    return [(wall.at[0] - east * HALF, wall.at[1] - south * HALF) for wall in walls]


def _on_the_walls(arms: dict[Arm, list[str]], squares: Sequence[Square]) -> dict[str, Post]:
    """Man the walls: foot holds the middle, where the gate is, and shooters take every other section."""
    foot, shooters = list(arms[Arm.FOOT]), list(arms[Arm.SHOOTERS])
    # A third of the foot stays behind, to meet a breach.
    del foot[len(foot) - len(foot) // 3 :]
    manned = {}
    for number, square in enumerate(squares):
        if arm := (shooters or foot) if (number + 1) // 2 % 2 else (foot or shooters):
            manned[arm.pop(0)] = Post(square, "The wall")
    return manned


def posts_for(battle: GridBattle, side: str, force: Force, front: Front) -> dict[str, Post]:
    """Find a post for each troop and each unmanned machine. One whose place is taken has the nearest."""
    room, arms = Room(battle, side, front.middle), arms_of(force)
    manned = _on_the_walls(arms, [at for at in _wall_posts(battle, side, front) if room.is_empty(at)])
    for post in manned.values():
        room.fill(post.at)
    posts, rest = dict(manned), {arm: [key for key in ids if key not in manned] for arm, ids in arms.items()}
    for key, rank, file, brigade in _slots(rest, front.files):
        if not (at := room.take(front.square(rank, file))):
            raise NoRoom(
                f"there is room for only {len(posts)} of the {len(force.units)} units. Make the map larger"
            )
        posts[key] = Post(at, "Reserve" if manned else brigade)
    return posts


def draw_up(table: GridTable, host: Host, front: Front, book: Definitions) -> None:
    """Bring allies onto the grid in one formation, and in brigades if it is large."""
    whole = together(host.values())
    posts = posts_for(table.commit(), next(iter(host)), whole, front)
    places = {key: post.at for key, post in posts.items()}

    def brigaded(troop: Troop) -> Troop:
        if len(whole.units) < _BRIGADED:
            return troop
        return troop.with_grid(brigade=BrigadeEntry(name=posts[troop.id].brigade))

    for side, force in host.items():
        onto_the_grid(table, side, force.with_troops(brigaded), places, front.facing, book)


def deployment(battle: GridBattle, side: str, force: Force, front: Front, library: Library) -> Json:
    """Return the keys of a `deploy` order that draws a newly mustered force up."""
    force, table = apart_from(force, pieces_in(battle)), GridTable(battle, quiet=True)
    book = Definitions(battle.book.abilities, battle.spells).needed_by(force, library)
    draw_up(table, {side: force}, front, book)
    return written_pieces(table.commit(), [each.id for each in force.members])

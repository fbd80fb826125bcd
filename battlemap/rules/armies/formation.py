"""Drawing an army up: foot in the centre, horse on the wings, shooters behind or on walls, engines last."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, sqrt

from battlemap.rules.armies.muster import Company, Role
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import Namer
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import HALF, SPAN, Facing, Square, ahead_of, squares_apart
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.movement.room import Room

PITCH = SPAN + 1
# A smaller army is easier to lead unit by unit.
_BRIGADED = 6


@dataclass(frozen=True, slots=True)
class Front:
    """The middle of an army's first rank, the way that it faces, and how many units stand abreast."""

    middle: Square
    facing: Facing
    files: int

    def square(self, rank: int, file: float) -> Square:
        """`file` counts to the army's right from its middle."""
        (east, south), aside = self.facing.step, round(file * PITCH)
        return (
            self.middle[0] - east * rank * PITCH - south * aside,
            self.middle[1] - south * rank * PITCH + east * aside,
        )


def usual_files(units: int) -> int:
    """About three times as wide as it is deep."""
    return max(1, min(units, ceil(sqrt(3 * units))))


def depth_of(companies: Sequence[Company], files: int) -> int:
    """In squares."""
    return PITCH * max((rank + 1 for _, rank, _, _ in _slots(companies, files)), default=0)


def _ranks(companies: Sequence[Company], files: int, first: int) -> Iterator[tuple[Company, int, float]]:
    """Each rank is filled from its middle outwards, so that whoever is listed first is in the centre."""
    for start in range(0, len(companies), files):
        rank = companies[start : start + files]
        places = sorted((file - (len(rank) - 1) / 2 for file in range(len(rank))), key=abs)
        yield from ((each, first + start // files, file) for each, file in zip(rank, places, strict=True))


def _slots(companies: Sequence[Company], files: int) -> Iterator[tuple[Company, int, float, str]]:
    """Each company's rank, file and brigade."""
    of = {role: [each for each in companies if each.role is role] for role in Role}
    foot, horse = of[Role.STORMERS] + of[Role.FOOT], of[Role.HORSE]
    if files < 3 or len(horse) == len(companies):
        foot, horse = foot + horse, []
    wing = min(ceil(len(horse) / 2), max(1, files // 6))
    centre, first = files - 2 * wing, 0
    width = min(centre, max(len(foot), len(of[Role.SHOOTERS]), len(of[Role.ARTILLERY])))

    def brigade(file: float) -> str:
        return "Centre" if width < 6 or abs(file) < width / 5 else "Left wing" if file < 0 else "Right wing"

    for arm in (foot, of[Role.SHOOTERS], of[Role.ARTILLERY]):
        ranks = ceil(len(arm) / centre)
        for company, rank, file in _ranks(arm, centre, first):
            behind = company.role is Role.ARTILLERY or (arm is foot and rank == ranks - 1 >= 2)
            yield company, rank, file, "Reserve" if behind else brigade(file)
        first += ranks
    for number, company in enumerate(horse):
        rank, file = divmod(number // 2, wing)
        hand = (1, -1)[number % 2]
        yield company, rank, hand * ((width + 1) / 2 + file), "Right wing" if hand > 0 else "Left wing"


def _posts(battle: GridBattle, side: str, front: Front) -> list[Square]:
    """Where a unit would stand on each of the side's walls that lie along this front, the middle first."""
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


def _on_the_walls(companies: Sequence[Company], posts: Sequence[Square]) -> list[tuple[Company, Square]]:
    """Foot holds the middle, where the gate is, and shooters take every other section."""
    foot, shooters = (
        [each for each in companies if each.role is role] for role in (Role.FOOT, Role.SHOOTERS)
    )
    # A third of the foot stays behind, to meet a breach.
    del foot[len(foot) - len(foot) // 3 :]
    manned = []
    for number, post in enumerate(posts):
        if arm := (shooters or foot) if (number + 1) // 2 % 2 else (foot or shooters):
            manned.append((arm.pop(0), post))
    return manned


def drawn_up(battle: GridBattle, side: str, companies: Sequence[Company], front: Front) -> Json:
    """The keys of a `deploy` order. A unit whose place is taken, or impassable, stands at the nearest."""
    room = Room(battle, side, front.middle)
    manned = _on_the_walls(companies, [post for post in _posts(battle, side, front) if room.is_empty(post)])
    places = {id(company): (post, "The wall") for company, post in manned}
    for _, post in manned:
        room.fill(post)
    rest = [each for each in companies if id(each) not in places]
    for company, rank, file, brigade in _slots(rest, front.files):
        if not (at := room.take(front.square(rank, file))):
            raise BadInput(
                f"there is room for only {len(places)} of the {len(companies)} units. Make the map larger"
            )
        places[id(company)] = (at, "Reserve" if manned else brigade)
    namer = Namer(
        [*battle.everyone, *battle.machines, *battle.markers], {u.name for u in battle.units.values()}
    )
    units, machines = [], []
    for company in companies:
        (at, brigade), keys = places[id(company)], company.keys
        key, name = namer.id_for(keys.get("id") or keys.get("short_name") or keys["name"]), keys["name"]
        own = {"id": key, "name": namer.name_for(name), "side": side, "at": at, "facing": front.facing}
        units.append(
            own | keys | own | ({"brigade": {"name": brigade}} if len(companies) >= _BRIGADED else {})
        )
        if machine := company.machine:
            named = {
                "id": namer.id_for(machine.get("id") or machine["name"]),
                "name": namer.name_for(machine["name"]),
            }
            machines.append(
                (machine if "id" in machine else {"template": machine["name"]}) | named | {"guard": key}
            )
    return {"units": units, "machines": machines}

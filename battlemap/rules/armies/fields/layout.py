"""How large a field two armies need, where their fronts stand on it, and the land that results."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt

from battlemap.rules.armies.fields import open_ground, strongholds
from battlemap.rules.armies.fields.extent import Extent
from battlemap.rules.armies.fields.land import Land
from battlemap.rules.armies.force import Force
from battlemap.rules.armies.formation import arms_of, depth_of, usual_files
from battlemap.rules.armies.muster import Arm
from battlemap.rules.armies.wish import FieldKind
from battlemap.rules.grid.model.geometry import HALF, SPAN, SQUARE_FEET
from battlemap.rules.grid.model.unit_card import card_of
from battlemap.rules.grid.scenario.army import PITCH

# The most between two fronts, in squares: out of a charge of foot, and just about in bowshot.
_APART = 34
# The most steps from the besiegers to the wall, which a ram or a tower takes in three rounds.
_TO_THE_WALL = 21
# The fewest steps to the enemy, which leave room for a river.
_FEWEST_STEPS = 14
# The share of its speed that an army makes over the ground between the fronts.
_GOING = {FieldKind.MARSH: 0.7, FieldKind.FOREST: 0.8, FieldKind.RIVER: 0.8, FieldKind.VILLAGE: 0.8}
_OPEN: dict[FieldKind, Callable[[Land], None]] = {
    FieldKind.PLAIN: open_ground.plain,
    FieldKind.RIVER: open_ground.river,
    FieldKind.HILLS: open_ground.hills,
    FieldKind.FOREST: open_ground.forest,
    FieldKind.PASS: open_ground.mountain_pass,
    FieldKind.MARSH: open_ground.marsh,
    FieldKind.COAST: open_ground.coast,
    FieldKind.VILLAGE: open_ground.village,
}


def _two_moves(army: Force) -> int:
    """Return the squares that an army covers in two rounds, at the pace of its slowest foot."""
    foot = set(arms_of(army)[Arm.FOOT])
    line = [troop for troop in army.units if troop.id in foot] or army.units
    speeds = (troop.grid.speed or card_of(troop.id, troop.groups, 1).speed for troop in line)
    return 2 * (min(speeds, default=0) // SQUARE_FEET)


def gap_between(armies: Sequence[Force], kind: FieldKind = FieldKind.PLAIN) -> int:
    """Choose the squares between two fronts, so that either army can reach the other if that one waits."""
    steps = round(min(map(_two_moves, armies)) * _GOING.get(kind, 1))
    return min(_APART, SPAN + max(_FEWEST_STEPS, steps))


def gap_to_the_wall(besiegers: Force) -> int:
    """Choose the squares from a wall to the middle of the besiegers' first rank."""
    return HALF + 1 + max(SPAN, min(_TO_THE_WALL, _two_moves(besiegers)))


def front_columns(kind: FieldKind, land: Land, armies: Sequence[Force]) -> tuple[int, int]:
    """Return the columns of the two fronts. They depend on the armies' speeds, which the ground does not."""
    if kind.walled:
        return land.west, land.west + strongholds.BEHIND_THE_WALL + gap_to_the_wall(armies[1])
    gap = gap_between(armies, kind)
    west = land.west + (_APART - gap) // 2
    return west, west + gap


def _broad(units: int) -> int:
    """Choose how many stand abreast: an army of a dozen in one line with its shooters behind."""
    return max(1, min(units, ceil(sqrt(6 * units))))


def files_of(armies: Sequence[Force], sections: int = 0) -> list[int]:
    """Choose how many abreast each army stands. The first stands within any walls, or matches the second."""
    if not sections:
        return [max(_broad(len(army.units)) for army in armies)] * 2
    within, besiegers = max(1, (sections * SPAN - 2) // PITCH), len(armies[1].units)
    return [within, max(usual_files(besiegers), min(besiegers, within + 2))]


def _sections_for(holders: Force, besiegers: Force) -> int:
    """Choose a wall that its holders can man, and that the besiegers can come at from end to end."""
    arms, broad, many = arms_of(holders), _broad(len(holders.units)), len(besiegers.units)
    able = len(arms[Arm.FOOT]) + len(arms[Arm.SHOOTERS])
    # A large garrison keeps some back, to meet a breach.
    manned = min(able - able // 8, max(broad + 2, min(many // 2, _broad(many) + 2)))
    # The gate is in the middle, so the number is odd. Only a far greater host is left a section unmanned.
    return max(3, broad // 2, manned if many > 2 * manned else manned - 1) | 1


def extent_for(kind: FieldKind, armies: Sequence[Force], attempt: int) -> Extent:
    sections = _sections_for(*armies) if kind.walled else 0
    files = files_of(armies, sections)
    west, east = (
        max(PITCH, depth_of(army, count)) + 3 + 6 * attempt for army, count in zip(armies, files, strict=True)
    )
    return Extent.model_construct(
        abreast=max(files), depths=(west, east), sections=sections, attempt=attempt, broad=True
    )


def measures(kind: FieldKind, extent: Extent) -> tuple[int, int, int, int]:
    """Return a field's width and height, and the columns between which its armies are to meet."""
    hemmed_in = kind is FieldKind.COAST or (kind is FieldKind.PASS and not extent.broad)
    room, depths = 1.45 if hemmed_in else 1.15, extent.depths
    height = max(44, round(extent.abreast * PITCH * room) + 10, extent.sections * SPAN + 22)
    height += 8 * extent.attempt
    if kind.walled:
        # The front wall stands on a multiple of five, so that whole sections reach the edge.
        wall = ceil((depths[0] + strongholds.BEHIND_THE_WALL + 10 * (kind is FieldKind.TOWN)) / SPAN) * SPAN
        west, east = wall - strongholds.BEHIND_THE_WALL, wall + _APART - 4
        return max(east + depths[1], round(height * 1.35)), height, west, east
    width = max(sum(depths) + _APART, round(height * 1.4))
    west = depths[0] + (width - sum(depths) - _APART) // 2
    return width, height, west, west + _APART


def land_for(kind: FieldKind, seed: int, extent: Extent) -> Land:
    """Generate a field. A war stores only the extent, so the same one must always give the same ground."""
    land = Land(seed + (extent.attempt << 64), *measures(kind, extent), extent.abreast * extent.broad)
    if kind.walled:
        build = strongholds.fort if kind is FieldKind.FORT else strongholds.town
        build(land, max(3 if extent.broad else 5, extent.sections))
    else:
        _OPEN[kind](land)
    return land

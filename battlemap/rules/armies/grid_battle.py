"""A new grid battle: a generated field of a size that suits the armies, with both drawn up on it."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import ceil, sqrt

from battlemap.rules.armies.fielding import apart_from, grid_battle, with_keys
from battlemap.rules.armies.fields import open_ground, strongholds
from battlemap.rules.armies.fields.extent import Extent, with_margins
from battlemap.rules.armies.fields.land import Land
from battlemap.rules.armies.force import Definitions, Force, together
from battlemap.rules.armies.formation import Front, Host, NoRoom, arms_of, depth_of, draw_up, usual_files
from battlemap.rules.armies.muster import Arm, muster, scale_for
from battlemap.rules.armies.sides import armies_of, players_by_unit
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.names import Namer, fresh_id
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import SPAN, Facing, ahead_of
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import MOST_SQUARES
from battlemap.rules.grid.scenario.army import PITCH
from battlemap.rules.grid.scenario.writing import written_pieces
from battlemap.rules.grid.system import GridRules

# Between the fronts, in squares: out of a charge, and just about in bowshot.
_APART = 34
# In squares: from a wall of the GM's to its defenders' front, and to the attackers'.
_BEHIND, _BEFORE = 6, 30
_MOST_TRIES = 8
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


def new_battle(wish: Wish, library: Library) -> Json:
    """Return the scenario of a battle between the armies that the GM has typed."""
    sides, forces, taken = list[Json](), dict[str, Force](), dict[str, str]()
    for line, usual in zip(armies_of(wish), ("blue", "red"), strict=True):
        key = fresh_id(line.name or usual, forces)
        with within(line.name or f"the {'second' if sides else 'first'} army"):
            forces[key] = apart_from(muster(line, library), taken)
        sides.append(filled({"id": key, "name": line.name}))
        taken |= {each.id: each.name for each in forces[key].members}
    book = Definitions().needed_by(together(forces.values()), library)
    hosts = [{side: force} for side, force in forces.items()]
    ground, battle, _ = battle_on(wish.field, wish.seed, hosts, {"sides": sides}, book, library)
    pieces = written_pieces(battle, taken)
    units = pieces.get("units", [])
    for number, player in players_by_unit(wish.players, len(next(iter(forces.values())).units)).items():
        units[number]["player"] = player
        units[number].pop("brigade", None)
    machines = [*ground["machines"], *pieces.get("machines", ())]
    return ground | {"units": units, "machines": machines} | filled({"name": wish.name})


def battle_on(
    kind: FieldKind, seed: int, hosts: Sequence[Host], keys: Json, book: Definitions, library: Library
) -> tuple[Json, GridBattle, Extent]:
    """Generate a field that two hosts fit on, and draw the first up in the west.

    `keys` are more keys for its scenario. Returns the scenario of the field alone, the battle and the extent.
    """
    forces = [together(host.values()) for host in hosts]
    for attempt in range(_MOST_TRIES):
        extent = _extent_for(kind, forces, attempt)
        land, files = _land(kind, seed, extent), _files(forces, extent.sections)
        ground = _scenario_for(_ground_of(land), hosts, keys)
        y = land.height // 2
        fronts = Front((land.west, y), Facing.EAST, files[0]), Front((land.east, y), Facing.WEST, files[1])
        with suppress(NoRoom):
            return ground, grid_battle(ground, library, partial(_draw_both_up, hosts, fronts, book)), extent
    raise BadInput(f"these armies do not fit on a field of the kind {kind}. Try another kind, or fewer")


def battle_again_on(
    kind: FieldKind,
    seed: int,
    extent: Extent,
    hosts: Sequence[Host],
    keys: Json,
    book: Definitions,
    library: Library,
) -> GridBattle | None:
    """Draw two hosts up on a field that was generated before, with more land round it if they need that.

    Returns None if no map is large enough for both the field and them.
    """
    forces = [together(host.values()) for host in hosts]
    if max(_measures(kind, extent)) > MOST_SQUARES:
        return None
    land, usual = _land(kind, seed, extent), _files(forces, extent.sections)
    for attempt in range(_MOST_TRIES):
        ground, west, rows = _ground_of(land), 0, 0
        files = [min(each, land.height // PITCH) for each in usual]
        if attempt:
            files, spare = usual, attempt * PITCH
            depths = [depth_of(force, count) + spare for force, count in zip(forces, files, strict=True)]
            west = SPAN * ceil(max(0, depths[0] - land.west) / SPAN)
            east = max(0, depths[1] - (land.width - land.east))
            rows = max(0, max(files) * PITCH + spare - land.height) // 2
            if max(land.width + west + east, land.height + 2 * rows) > MOST_SQUARES:
                break
            bare = GridRules().set_up(ground | {"machines": []}, library)
            ground = with_margins(ground, bare.field, west, east, rows)
        y = land.height // 2 + rows
        fronts = (
            Front((land.west + west, y), Facing.EAST, files[0]),
            Front((land.east + west, y), Facing.WEST, files[1]),
        )
        with suppress(NoRoom):
            bring_on = partial(_draw_up_apart, hosts, fronts, book)
            return grid_battle(_scenario_for(ground, hosts, keys), library, bring_on)
    return None


def _ground_of(land: Land) -> Json:
    return {
        "mode": "grid",
        "name": f"The {'Siege' if land.walls else 'Battle'} of {land.name}",
        **land.keys(),
    }


def battle_on_own_ground(
    ground: Json, hosts: Sequence[Host], keys: Json, book: Definitions, library: Library
) -> GridBattle:
    """Draw two hosts up on a field of the GM's, with the first behind any walls."""

    def bring_on(table: GridTable) -> None:
        sizes = [len(together(host.values()).units) for host in hosts]
        for host, front in zip(hosts, _fronts(table.battle, sizes), strict=True):
            draw_up(table, host, front, book)

    return grid_battle(_scenario_for(ground, hosts, keys), library, bring_on)


def _scenario_for(ground: Json, hosts: Sequence[Host], keys: Json) -> Json:
    """Give a field its scale and these keys, and its walls to the first host, under ids of their own."""
    forces = [together(host.values()) for host in hosts]
    namer, holder = Namer(each.id for force in forces for each in force.members), next(iter(hosts[0]))
    walls = [
        {"name": wall["id"]} | wall | {"id": namer.id_for(wall["id"]), "side": holder}
        for wall in ground.get("machines", ())
    ]
    scale = scale_for(forces)
    rules = {"scale": scale} if scale > 1 else {}
    return with_keys(ground | {"house_rules": rules, "machines": walls}, keys)


def _fronts(battle: GridBattle, sizes: Sequence[int]) -> list[Front]:
    """Find two fronts that face each other across the longest wall, or else across the middle."""
    field, walls = battle.field, [each for each in battle.machines.values() if each.wall]
    facing = Counter(each.facing for each in walls).most_common(1)[0][0] if walls else Facing.EAST
    line = sorted(each.at for each in walls if each.facing is facing)
    x, y = line[len(line) // 2] if line else (field.width // 2, field.height // 2)
    (east, south), half = facing.step, min(_APART // 2, field.width // 4)
    offsets = (-_BEHIND, _BEFORE) if walls else (-half, half)
    middles = [field.board.clamp((x + east * offset, y + south * offset)) for offset in offsets]
    return [Front(middles[n], facing.turned(2 * n), usual_files(size)) for n, size in enumerate(sizes)]


def _draw_both_up(
    hosts: Sequence[Host], fronts: Sequence[Front], book: Definitions, table: GridTable
) -> None:
    if not _can_meet(table.battle, fronts):
        raise NoRoom("the armies cannot reach each other")
    for host, front in zip(hosts, fronts, strict=True):
        draw_up(table, host, front, book)


def _draw_up_apart(
    hosts: Sequence[Host], fronts: Sequence[Front], book: Definitions, table: GridTable
) -> None:
    """Draw both hosts up, unless either would spill into the middle of the field."""
    _draw_both_up(hosts, fronts, book, table)
    for unit in table.commit().units.values():
        front = fronts[unit.side in hosts[1]]
        if ahead_of(front.middle, front.facing, unit.at) > 2 * PITCH:
            raise NoRoom("the armies would stand among each other")


def _can_meet(battle: GridBattle, fronts: Sequence[Front]) -> bool:
    """Whether open ground joins the two fronts. Walls are left out of it, as they can be breached."""
    board = battle.field.board
    land = board.all & ~battle.field.masks(board)[0]
    one, other = (board.bit(board.nearest(land, front.middle)) for front in fronts)
    return bool(board.joined(one, land) & other)


def _files(armies: Sequence[Force], sections: int) -> list[int]:
    """Choose how many abreast each army stands. The first stands within any walls."""
    first, second = (usual_files(len(army.units)) for army in armies)
    return [max(1, (sections * SPAN - 2) // PITCH) if sections else first, second]


def _extent_for(kind: FieldKind, armies: Sequence[Force], attempt: int) -> Extent:
    sections = 0
    if kind.walled:
        on_foot = sum(len(arms_of(armies[0])[arm]) for arm in (Arm.FOOT, Arm.SHOOTERS))
        held = min(on_foot * 3 // 4, ceil(sqrt(5 * len(armies[0].units))))
        sections = max(5, held, usual_files(len(armies[1].units)) * 3 // 4) | 1
    files = _files(armies, sections)
    west, east = (
        max(PITCH, depth_of(army, count)) + 3 + 6 * attempt for army, count in zip(armies, files, strict=True)
    )
    return Extent.model_construct(abreast=max(files), depths=(west, east), sections=sections, attempt=attempt)


def _measures(kind: FieldKind, extent: Extent) -> tuple[int, int, int, int]:
    """Return a field's width and height, and the columns of its two fronts."""
    room, depths = 1.45 if kind in (FieldKind.PASS, FieldKind.COAST) else 1.15, extent.depths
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


def _land(kind: FieldKind, seed: int, extent: Extent) -> Land:
    land = Land(seed + (extent.attempt << 64), *_measures(kind, extent))
    if kind.walled:
        (strongholds.fort if kind is FieldKind.FORT else strongholds.town)(land, max(5, extent.sections))
    else:
        _OPEN[kind](land)
    return land

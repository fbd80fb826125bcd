"""A new grid battle: a generated field of a size that suits the armies, with both drawn up on it."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import ceil, sqrt

from battlemap.rules.armies.fielding import apart_from, grid_battle, with_keys
from battlemap.rules.armies.fields import open_ground, strongholds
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
from battlemap.rules.grid.model.geometry import SPAN, Facing
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.scenario.army import PITCH
from battlemap.rules.grid.scenario.writing import written_pieces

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
    ground, battle = battle_on(wish.field, wish.seed, hosts, {"sides": sides}, book, library)
    pieces = written_pieces(battle, taken)
    units = pieces.get("units", [])
    for number, player in players_by_unit(wish.players, len(next(iter(forces.values())).units)).items():
        units[number]["player"] = player
        units[number].pop("brigade", None)
    machines = [*ground["machines"], *pieces.get("machines", ())]
    return ground | {"units": units, "machines": machines} | filled({"name": wish.name})


def battle_on(
    kind: FieldKind, seed: int, hosts: Sequence[Host], keys: Json, book: Definitions, library: Library
) -> tuple[Json, GridBattle]:
    """Generate a field that two hosts fit on, and draw the first up in the west.

    `keys` are more keys for its scenario. Returns the scenario of the field alone, and the battle.
    """
    forces = [together(host.values()) for host in hosts]
    for attempt in range(_MOST_TRIES):
        land, files = _land(kind, seed + (attempt << 64), forces, attempt)
        name = f"The {'Siege' if kind.walled else 'Battle'} of {land.name}"
        ground = _scenario_for(
            {"mode": "grid", "name": name, **land.keys(), "machines": land.walls}, hosts, keys
        )
        y = land.height // 2
        fronts = Front((land.west, y), Facing.EAST, files[0]), Front((land.east, y), Facing.WEST, files[1])
        with suppress(NoRoom):
            return ground, grid_battle(ground, library, partial(_draw_both_up, hosts, fronts, book))
    raise BadInput(f"these armies do not fit on a field of the kind {kind}. Try another kind, or fewer")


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


def _can_meet(battle: GridBattle, fronts: Sequence[Front]) -> bool:
    """Whether open ground joins the two fronts. Walls are left out of it, as they can be breached."""
    board = battle.field.board
    land = board.all & ~battle.field.masks(board)[0]
    one, other = (board.bit(board.nearest(land, front.middle)) for front in fronts)
    return bool(board.joined(one, land) & other)


def _land(kind: FieldKind, seed: int, armies: Sequence[Force], spare: int) -> tuple[Land, list[int]]:
    """Generate the land, and choose how many abreast each army stands."""
    files = [usual_files(len(army.units)) for army in armies]
    room = 1.45 if kind in (FieldKind.PASS, FieldKind.COAST) else 1.15
    if kind.walled:
        on_foot = sum(len(arms_of(armies[0])[arm]) for arm in (Arm.FOOT, Arm.SHOOTERS))
        sections = max(5, min(on_foot * 3 // 4, ceil(sqrt(5 * len(armies[0].units)))), files[1] * 3 // 4) | 1
        files[0] = max(1, (sections * SPAN - 2) // PITCH)
    height = (
        max(44, round(max(files) * PITCH * room) + 10, (sections * SPAN + 22) if kind.walled else 0)
        + 8 * spare
    )
    depths = [
        max(PITCH, depth_of(army, count)) + 3 + 6 * spare for army, count in zip(armies, files, strict=True)
    ]
    if kind.walled:
        # The front wall stands on a multiple of five, so that whole sections reach the edge.
        wall = ceil((depths[0] + strongholds.BEHIND_THE_WALL + 10 * (kind is FieldKind.TOWN)) / SPAN) * SPAN
        west, east = wall - strongholds.BEHIND_THE_WALL, wall + _APART - 4
        width = max(east + depths[1], round(height * 1.35))
    else:
        width = max(sum(depths) + _APART, round(height * 1.4))
        west = depths[0] + (width - sum(depths) - _APART) // 2
        east = west + _APART
    land = Land(seed, width, height, west, east)
    if kind.walled:
        (strongholds.fort if kind is FieldKind.FORT else strongholds.town)(land, sections)
    else:
        _OPEN[kind](land)
    return land, files

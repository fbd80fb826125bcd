"""A new grid battle: a generated field of a size that suits the armies, with both drawn up on it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import ceil

from battlemap.rules.armies import siege
from battlemap.rules.armies.fielding import apart_from, grid_battle, with_keys
from battlemap.rules.armies.fields import layout
from battlemap.rules.armies.fields.extent import Extent, with_margins
from battlemap.rules.armies.fields.land import Land
from battlemap.rules.armies.force import Definitions, Force, together
from battlemap.rules.armies.formation import Front, Host, NoRoom, depth_of, draw_up
from battlemap.rules.armies.muster import muster
from battlemap.rules.armies.party.on_the_grid import with_party
from battlemap.rules.armies.sides import armies_of
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.names import Namer, fresh_id
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.fitting import fitted
from battlemap.rules.grid.model.geometry import SPAN, Facing, ahead_of
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import MOST_SQUARES
from battlemap.rules.grid.scenario.army import PITCH
from battlemap.rules.grid.scenario.writing import written_measures, written_pieces
from battlemap.rules.grid.system import GridRules

# In squares: from a wall of the GM's to its defenders' front.
_BEHIND = 7
_MOST_TRIES = 8
# In percent: the highest breaking point, and what each unit of the smaller army adds to it.
_MOST_POINT, _POINT_A_UNIT = 50, 3
# In percent. A unit's hundreds all stand within one great spell, which would leave nobody to tell of it.
_BLAST_LIMIT = 75


def new_battle(wish: Wish, library: Library) -> Json:
    """Return the scenario of a battle between the armies that the GM has typed."""
    sides, forces, taken = list[Json](), dict[str, Force](), dict[str, str]()
    for line, usual in zip(armies_of(wish, library), ("blue", "red"), strict=True):
        key = fresh_id(line.name or usual, forces)
        with within(line.name or f"the {'second' if sides else 'first'} army"):
            forces[key] = apart_from(muster(line, library, taken.values()), taken)
        sides.append(filled({"id": key, "name": line.name}))
        taken |= {each.id: each.name for each in forces[key].members}
    book = Definitions().needed_by(together(forces.values()), library)
    hosts = [{side: force} for side, force in forces.items()]
    ground, battle, _ = battle_on(wish.field, wish.seed, hosts, {"sides": sides}, book, library)
    battle = fitted(battle)
    ground |= written_measures(battle)
    pieces = written_pieces(battle, {*battle.units, *battle.machines})
    ground |= {kind: pieces.get(kind, []) for kind in ("units", "machines")} | filled({"name": wish.name})
    return with_party(ground, battle, wish.players, library)


def battle_on(
    kind: FieldKind, seed: int, hosts: Sequence[Host], keys: Json, book: Definitions, library: Library
) -> tuple[Json, GridBattle, Extent]:
    """Generate a field that two hosts fit on, and draw the first up in the west.

    `keys` are more keys for its scenario. Returns the scenario of the field alone, the battle and the extent.
    """
    forces = [together(host.values()) for host in hosts]
    for attempt in range(_MOST_TRIES):
        extent = layout.extent_for(kind, forces, attempt)
        land, files = layout.land_for(kind, seed, extent), layout.files_of(forces, extent.sections)
        ground = _scenario_for(_ground_of(land), hosts, keys)
        (west, east), y = layout.front_columns(kind, land, forces), land.height // 2
        fronts = Front((west, y), Facing.EAST, files[0]), Front((east, y), Facing.WEST, files[1])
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
    if max(layout.measures(kind, extent)) > MOST_SQUARES:
        return None
    land, usual = layout.land_for(kind, seed, extent), layout.files_of(forces, extent.sections)
    columns = layout.front_columns(kind, land, forces)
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
            Front((columns[0] + west, y), Facing.EAST, files[0]),
            Front((columns[1] + west, y), Facing.WEST, files[1]),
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
        _draw_up(hosts, _fronts(table.battle, [together(host.values()) for host in hosts]), book, table)

    return grid_battle(_scenario_for(ground, hosts, keys), library, bring_on)


def _scenario_for(ground: Json, hosts: Sequence[Host], keys: Json) -> Json:
    """Give a field these keys, and its walls to the first host, under ids of their own."""
    forces = [together(host.values()) for host in hosts]
    namer, holder = Namer(each.id for force in forces for each in force.members), next(iter(hosts[0]))
    walls = [
        {"name": wall["id"]} | siege.fortified(wall) | {"id": namer.id_for(wall["id"]), "side": holder}
        for wall in ground.get("machines", ())
    ]
    # Two routs would halve a small army, while a large one would be hunted down for round after round.
    units = min(len(together(host.values()).units) for host in hosts)
    point = min(_MOST_POINT, 10 + 5 * (_POINT_A_UNIT * units // 5))
    rules = {"breaking_point": point, "blast_limit": _BLAST_LIMIT}
    return with_keys(ground | {"house_rules": rules, "machines": walls}, keys)


def _fronts(battle: GridBattle, forces: Sequence[Force]) -> list[Front]:
    """Find two fronts that face each other across the longest wall, or else across the middle."""
    field, walls = battle.field, [each for each in battle.machines.values() if each.wall]
    facing = Counter(each.facing for each in walls).most_common(1)[0][0] if walls else Facing.EAST
    line = sorted(each.at for each in walls if each.facing is facing)
    x, y = line[len(line) // 2] if line else (field.width // 2, field.height // 2)
    (east, south), half = facing.step, min(layout.gap_between(forces) // 2, field.width // 4)
    offsets = (-_BEHIND, layout.gap_to_the_wall(forces[1])) if walls else (-half, half)
    middles = [field.board.clamp((x + east * offset, y + south * offset)) for offset in offsets]
    most = max(1, (field.height if east else field.width) // PITCH)
    files = layout.files_of(forces, len(line))
    return [Front(middles[n], facing.turned(2 * n), min(most, files[n])) for n in (0, 1)]


def _draw_up(hosts: Sequence[Host], fronts: Sequence[Front], book: Definitions, table: GridTable) -> None:
    """Draw both hosts up. If there are walls, the second comes ready to storm them."""
    first, second = hosts
    if any(each.blocks for each in table.machines.values()):
        second = siege.equipped(second, together(second.values()))
    draw_up(table, first, fronts[0], book)
    draw_up(table, second, fronts[1], book, storming=True)


def _draw_both_up(
    hosts: Sequence[Host], fronts: Sequence[Front], book: Definitions, table: GridTable
) -> None:
    if not _can_meet(table.battle, fronts):
        raise NoRoom("the armies cannot reach each other")
    _draw_up(hosts, fronts, book, table)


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

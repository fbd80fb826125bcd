"""A new grid battle: a generated field of a size that suits the armies, with both drawn up on it."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt

from battlemap.rules.armies.fields import open_ground, strongholds
from battlemap.rules.armies.fields.land import Land
from battlemap.rules.armies.formation import PITCH, Front, depth_of, drawn_up, usual_files
from battlemap.rules.armies.muster import Company, Role, muster, proposed_scale
from battlemap.rules.armies.sides import armies_of, hand_out
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.names import fresh_id
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import SPAN, Facing
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.system import GridRules

# Between the fronts, in squares: out of a charge, and just about in bowshot.
_APART = 34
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
Host = tuple[Json, Sequence[Company]]


def new_battle(wish: Wish, library: Library) -> Json:
    hosts: list[Host] = []
    for line, usual in zip(armies_of(wish), ("blue", "red"), strict=True):
        key = fresh_id(line.name or usual, [side["id"] for side, _ in hosts])
        with within(line.name or f"the {'second' if hosts else 'first'} army"):
            hosts.append(({"id": key} | ({"name": line.name} if line.name else {}), muster(line, library)))
    scenario = battle_on(wish.field, wish.seed, hosts, library)
    hand_out(wish.players, scenario["units"][: len(hosts[0][1])])
    return scenario | ({"name": wish.name} if wish.name else {})


def battle_on(
    kind: FieldKind, seed: int, hosts: Sequence[Host], library: Library, book: Json | None = None
) -> Json:
    """The first of the two hosts stands in the west. A field that will not do is rolled again, larger.

    `book` has the scenario's keys for any homebrew that their cards name.
    """
    for attempt in range(_MOST_TRIES):
        land, files = _land(kind, seed + (attempt << 64), [army for _, army in hosts], attempt)
        scale = proposed_scale([each.weight for each in army] for _, army in hosts)
        scenario = {
            "mode": "grid",
            "name": f"The {'Siege' if kind.walled else 'Battle'} of {land.name}",
            "house_rules": {"walls": "solid"} | ({"scale": scale} if scale > 1 else {}),
            "sides": [side for side, _ in hosts],
            **land.keys(),
            **(book or {}),
            "units": [],
        }
        scenario["machines"] = [wall | {"side": hosts[0][0]["id"]} for wall in land.walls]
        y = land.height // 2
        fronts = Front((land.west, y), Facing.EAST, files[0]), Front((land.east, y), Facing.WEST, files[1])
        if drawn := _with_armies(scenario, hosts, fronts, library):
            return drawn
    raise BadInput(f"these armies do not fit on a field of the kind {kind}. Try another kind, or fewer")


def _with_armies(
    scenario: Json, hosts: Sequence[Host], fronts: Sequence[Front], library: Library
) -> Json | None:
    for (side, army), front in zip(hosts, fronts, strict=True):
        battle = GridRules().set_up(scenario, library)
        if not _can_meet(battle, fronts):
            return None
        try:
            pieces = drawn_up(battle, side["id"], army, front)
        except BadInput:
            return None
        scenario = scenario | {key: scenario[key] + pieces[key] for key in pieces}
    return scenario


def _can_meet(battle: GridBattle, fronts: Sequence[Front]) -> bool:
    """Walls are left out of it, as they can be breached."""
    board = battle.field.board
    land = board.all & ~battle.field.masks(board)[0]
    one, other = (board.bit(board.nearest(land, front.middle)) for front in fronts)
    return bool(board.joined(one, land) & other)


def _land(
    kind: FieldKind, seed: int, armies: Sequence[Sequence[Company]], spare: int
) -> tuple[Land, list[int]]:
    """The land, and how many abreast each army stands."""
    files = [usual_files(len(army)) for army in armies]
    room = 1.45 if kind in (FieldKind.PASS, FieldKind.COAST) else 1.15
    if kind.walled:
        on_foot = sum(each.role in (Role.FOOT, Role.SHOOTERS) for each in armies[0])
        sections = max(5, min(on_foot * 3 // 4, ceil(sqrt(5 * len(armies[0])))), files[1] * 3 // 4) | 1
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

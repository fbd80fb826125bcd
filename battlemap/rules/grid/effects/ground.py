"""The effects that change the ground: thickets, earthquakes and conjured walls."""

from math import floor

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.names import fresh_id
from battlemap.rules.grid.combat.casualties import MOST_BR
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.effects import blasts, laying
from battlemap.rules.grid.effects.delivery import Delivery, machines_reached
from battlemap.rules.grid.effects.events import GroundChanged, WallRaised
from battlemap.rules.grid.model.areas import cells_of
from battlemap.rules.grid.model.geometry import SPAN, Facing, box_around, shared_squares
from battlemap.rules.grid.model.machine import MOST_MACHINES, Build, Kind, Machine
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import Going, Ground, Look, repainted

_STONE_AC, _STONE_HEIGHT = 15, 10


def roughen(table: GridTable, effect: Effect, delivery: Delivery, look: Look = Look.SCRUB) -> None:
    """Make the open ground in the area difficult."""
    assert delivery.area
    field = table.battle.field
    squares = [
        at for at in cells_of(delivery.area).squares() if field.contains(at) and field[at].kind is Going.OPEN
    ]
    masks: dict[int, int] = {}
    for x, y in squares:
        masks[y] = masks.get(y, 0) | 1 << x
    table.amend(field=repainted(field, masks, lambda ground: Ground(Going.DIFFICULT, ground.height, look)))
    table.record(GroundChanged(delivery.name, len(squares)))


def quake(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """Turn the area to rubble, and damage every wall in it."""
    pool = [Modifier.rolling(delivery.name, effect.dice())]
    damage = table.roll_pool(pool, f"{delivery.name}: damage", delivery.user, MOST_BR).total
    roughen(table, effect, delivery, Look.RUBBLE)
    for wall in walls_reached(table, delivery):
        blasts.damage_machine(table, delivery.name, wall.id, damage)


def walls_reached(table: GridTable, delivery: Delivery) -> list[Machine]:
    """Return the walls in an earthquake, which does not spare its caster's own."""
    return [each for each in machines_reached(table, delivery._replace(spared_unit=None)) if each.wall]


def _wall(table: GridTable, effect: Effect, delivery: Delivery) -> Machine:
    """Return the section that would rise: midway between the two ends, and facing away from its caster."""
    assert delivery.area and delivery.user
    (x, y), (end_x, end_y) = delivery.area.centres[0], delivery.area.centres[-1]
    at, user = ((x + end_x) // 2, (y + end_y) // 2), table.actor(delivery.user)
    if abs(end_x - x) >= abs(end_y - y):
        facing = Facing.SOUTH if at[1] > user.at[1] else Facing.NORTH
    else:
        facing = Facing.EAST if at[0] > user.at[0] else Facing.WEST
    key = fresh_id(delivery.name, table.battle.piece_ids())
    hp = max(1, floor(effect.dice().average))
    wall = Machine(key, delivery.name, Kind.WALL, Build.STONE, at, ac=_STONE_AC, hp=hp, full_hp=hp)
    return evolve(wall, {"facing": facing, "side": user.side, "speed": 0, "height": _STONE_HEIGHT})


def require_room_for_wall(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """Refuse a wall that would not fit. Hidden units are left out, so that a refusal gives none away."""
    wall, field = _wall(table, effect, delivery), table.battle.field
    box = wall.box
    if not (field.contains(box[:2]) and field.contains(box[2:])) or len(table.machines) >= MOST_MACHINES:
        raise Refusal(f"There is no room for {wall.name} there", final=True)
    others = [w.name for w in table.walls_near(wall.at, SPAN) if w.on_field and shared_squares(box, w.box)]
    units = (unit for unit in table.near(wall.at, SPAN) if not unit.secret)
    others += [unit.name for unit in units if shared_squares(box, box_around(unit.at))]
    if others:
        table.refuse(f"{wall.name} would overlap {others[0]}")


def raise_wall(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """Raise one section. With concentration, it stands for good only once its time has run out."""
    wall = _wall(table, effect, delivery)
    table.amend(machines=table.machines | {wall.id: wall})
    table.record(WallRaised(table.who(wall), wall.hp))
    if delivery.concentration:
        laying.put(
            table, evolve(laying.condition_from(table, effect, delivery, wall.id), {"area": delivery.area})
        )

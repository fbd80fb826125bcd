"""What each kind of spell or power does, once it has been aimed and paid for."""

from collections.abc import Callable
from fractions import Fraction
from math import floor

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.names import fresh_id
from battlemap.rules.grid.abilities.timed_modifiers import lay_on
from battlemap.rules.grid.combat import ambush, casualties
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.definitions.spell import SpellKind
from battlemap.rules.grid.magic import aiming, blasts, harm, lasting
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.events import GroundChanged, SpellCast, WallRaised
from battlemap.rules.grid.model.areas import cells_of
from battlemap.rules.grid.model.geometry import SPAN, Facing, box_around, shared_squares
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.machine import MOST_MACHINES, Build, Kind, Machine
from battlemap.rules.grid.model.state import Effect
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import Going, Ground, Look, repainted
from battlemap.rules.grid.model.unit import Unit

_STONE_AC, _STONE_HEIGHT = 15, 10


def begin(table: GridTable, casting: Casting) -> None:
    """Refuse what cannot be done, and queue the rest."""
    if casting.spell.kind in (SpellKind.LASTING, SpellKind.WALL):
        lasting.require_room(table)
    if casting.spell.kind is SpellKind.WALL:
        _require_ground(table, wall_of(table, casting))
    table.then(_work, casting)


def _work(table: GridTable, casting: Casting) -> None:
    spell, user = casting.spell, table.actor(casting.caster) if casting.caster else None
    if user and (unit := user.unit if isinstance(user, Hero) else user.id):
        ambush.give_away(table, unit, casting.target if not spell.kind.aids else None)
    if not table.quiet:
        who = table.who(table.actor(user.id)) if user else None
        target = table.who(table.piece(casting.target)) if casting.target else None
        slot = casting.slot if isinstance(user, Hero) else None
        table.lead(SpellCast(who, spell.name, slot, spell.look, casting.area, target))
    _KINDS[spell.kind](table, casting)


def _wound(table: GridTable, casting: Casting) -> None:
    target, blow = table.piece(casting.target or ""), blasts.roll_damage(table, casting)
    if isinstance(target, Unit):
        creature = harm.ranks_of(target, table.battle.house_rules)[0].creature
        blasts.wound(table, target, casting.spell.name, harm.expected_wound(blow, creature))
    else:
        blasts.batter(table, casting.spell.name, target, blow.on_machine(target))


def healing_dice(table: GridTable, casting: Casting) -> list[Modifier]:
    """For each creature that it heals."""
    pool = [Modifier.rolling(casting.spell.name, casting.spell.harm(casting.slot)[0][0])]
    if hero := table.heroes.get(casting.caster or ""):
        pool.append(Modifier("spellcasting modifier", hero.spell_dc - 8 - hero.proficiency))
    return pool


def mended(table: GridTable, unit: Unit, hit_points: int) -> tuple[int, Fraction]:
    """A wound in reverse, never of fatal losses: the BR regained, and what is carried over."""
    toll = harm.wound_toll(unit, table.battle.house_rules, hit_points)
    back, carried = toll._replace(exact=-toll.exact).rounded(unit)
    curable = unit.card.br - unit.br + unit.raised - unit.fatal
    return (-back, carried) if -back <= curable else (curable, Fraction())


def _heal(table: GridTable, casting: Casting) -> None:
    unit, name = table[casting.target or ""], casting.spell.name
    rolled = table.roll_pool(
        healing_dice(table, casting), f"{name}: healing", casting.caster, casualties.MOST_BR
    )
    gained, carried = mended(table, unit, rolled.total * casting.spell.creatures)
    table.change(unit.id, carried=carried)
    source = f"{rolled.total} hit points for each of {casting.spell.creatures}"
    casualties.heal(table, unit.id, [Modifier(source, gained)], Reason(Why.ABILITY, name), None)


def _bless(table: GridTable, casting: Casting) -> None:
    spell, user = casting.spell, table.actor(casting.caster or "")
    turn = user.unit or user.id if isinstance(user, Hero) else user.id
    for each in spell.modifiers:
        dice, until = parse_dice(each.amount or "0"), max(1, table.turn.round) + spell.rounds
        figures = each.stat, dice.bonus, each.edge, until, turn, dice.sides, (), dice.factor
        lay_on(table, Effect(casting.target or "", spell.name, *figures))


def _roughen(table: GridTable, casting: Casting, look: Look) -> None:
    """Open ground becomes difficult."""
    assert casting.area
    field = table.battle.field
    squares = [
        at for at in cells_of(casting.area).squares() if field.contains(at) and field[at].kind is Going.OPEN
    ]
    masks: dict[int, int] = {}
    for x, y in squares:
        masks[y] = masks.get(y, 0) | 1 << x
    table.amend(field=repainted(field, masks, lambda ground: Ground(Going.DIFFICULT, ground.height, look)))
    table.record(GroundChanged(casting.spell.name, len(squares)))


def _quake(table: GridTable, casting: Casting) -> None:
    assert casting.area
    pool = [Modifier.rolling(casting.spell.name, casting.spell.harm(casting.slot)[0][0])]
    damage = table.roll_pool(pool, f"{casting.spell.name}: damage", casting.caster, casualties.MOST_BR).total
    _roughen(table, casting, Look.RUBBLE)
    for machine in aiming.machines_reached(table, casting.area):
        blasts.batter(table, casting.spell.name, machine, damage if machine.wall else 0)


def wall_of(table: GridTable, casting: Casting) -> Machine:
    """One section, midway between the two ends and facing away from its caster."""
    assert casting.area
    (x, y), (end_x, end_y), spell = casting.area.centres[0], casting.area.centres[-1], casting.spell
    at, user = ((x + end_x) // 2, (y + end_y) // 2), table.actor(casting.caster or "")
    if abs(end_x - x) >= abs(end_y - y):
        facing = Facing.SOUTH if at[1] > user.at[1] else Facing.NORTH
    else:
        facing = Facing.EAST if at[0] > user.at[0] else Facing.WEST
    key = fresh_id(spell.name, [*table.battle.everyone, *table.machines, *table.battle.markers])
    hp = max(1, floor(spell.harm(casting.slot)[0][0].average))
    return Machine(
        key,
        spell.name,
        Kind.WALL,
        Build.STONE,
        at,
        _STONE_AC,
        hp,
        hp,
        facing,
        casting.side,
        speed=0,
        height=_STONE_HEIGHT,
    )


def _require_ground(table: GridTable, wall: Machine) -> None:
    """Hidden units are not asked about, so that a refusal gives none away. They find themselves on it."""
    box, field = wall.box, table.battle.field
    if not (field.contains(box[:2]) and field.contains(box[2:])) or len(table.machines) >= MOST_MACHINES:
        raise Refusal(f"There is no room for {wall.name} there", final=True)
    others = [
        each.name
        for each in table.walls_near(wall.at, SPAN)
        if each.on_field and shared_squares(box, each.box)
    ]
    units = (unit for unit in table.near(wall.at, SPAN) if not unit.secret)
    others += [unit.name for unit in units if shared_squares(box, box_around(unit.at))]
    table.require(not others, f"{wall.name} would overlap {others[0] if others else ''}")


def _raise_wall(table: GridTable, casting: Casting) -> None:
    wall = wall_of(table, casting)
    table.amend(machines=table.machines | {wall.id: wall})
    table.record(WallRaised(table.who(wall), wall.hp))
    if casting.spell.concentration:
        lasting.lay(table, casting, wall.id)


_KINDS: dict[SpellKind, Callable[[GridTable, Casting], None]] = {
    SpellKind.BLAST: blasts.blast,
    SpellKind.WOUND: _wound,
    SpellKind.LASTING: lasting.lay,
    SpellKind.HINDER: blasts.hinder,
    SpellKind.FEAR: blasts.hinder,
    SpellKind.THICKET: lambda table, casting: _roughen(table, casting, Look.SCRUB),
    SpellKind.WALL: _raise_wall,
    SpellKind.QUAKE: _quake,
    SpellKind.HEAL: _heal,
    SpellKind.BLESSING: _bless,
}

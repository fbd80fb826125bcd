"""Spells that stay: laying them, entering them, concentrating on them and ending them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from battlemap.rules.core.common_events import ModifierEnded
from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.derived.zones import area_now
from battlemap.rules.grid.magic import aiming, blasts
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.events import AreaEntered, SpellEnded
from battlemap.rules.grid.model.areas import cells_of
from battlemap.rules.grid.model.geometry import HALF, Square, box_around
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.lasting import Lasting
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit

MOST_LASTING = 200


def require_room(table: GridTable) -> None:
    if len(table.battle.lasting) >= MOST_LASTING:
        raise Refusal(f"A battle can have at most {MOST_LASTING} lasting spells at once", final=True)


def lay(table: GridTable, casting: Casting, wall: str = "") -> None:
    assert casting.area
    spell, until = casting.spell, max(1, table.turn.round) + casting.spell.rounds
    laid = Lasting(
        spell, casting.area, casting.caster or "", casting.side, casting.slot, casting.dc, until, wall
    )
    table.amend(lasting=(*table.battle.lasting, laid))
    if spell.damage and not wall:
        _note_scorched(table, laid, [unit.id for unit, _ in aiming.units_reached(table, casting)])
        blasts.blast(table, casting)


def _note_scorched(table: GridTable, lasting: Lasting, pieces: Sequence[str]) -> None:
    if table.turn.active:
        table.note_turn(
            table.turn.active, scorched=table.turn.scorched + tuple((lasting.key, p) for p in pieces)
        )


def _casting(table: GridTable, lasting: Lasting) -> Casting:
    caster = table.actor(lasting.caster) if lasting.caster in table.battle.everyone else None
    own = (caster.unit or caster.id) if isinstance(caster, Hero) else lasting.caster
    spares = own if lasting.spell.surrounds_its_user else None
    keys = caster.id if caster else None, lasting.side, lasting.slot, lasting.dc, area_now(table, lasting)
    return Casting(lasting.spell, *keys, spares=spares)


def areas_entered(table: GridTable, mover: Unit | Hero, path: Sequence[Square]) -> Iterator[tuple[int, int]]:
    """The place in the list of each harmful area that the path enters, and the most cells that it covers."""
    half = HALF if isinstance(mover, Unit) else 0
    steps = (mover.at, *(path[-1:] if isinstance(mover, Unit) and mover.flying else path))
    for place, lasting in enumerate(table.battle.lasting):
        if not lasting.spell.damage or lasting.wall or (lasting.key, mover.id) in table.turn.scorched:
            continue
        casting = _casting(table, lasting)
        counts = [cells_of(area_now(table, lasting)).count(box_around(step, half)) for step in steps]
        enters = any(after and not before for before, after in pairwise(counts))
        if enters and not aiming.is_spared(table, casting, mover):
            yield place, max(counts[1:])


def walk_through(table: GridTable, mover: Unit | Hero, path: Sequence[Square]) -> None:
    """`mover` is as it set out."""
    for place, cells in areas_entered(table, mover, path):
        table.then(_enter, table.battle.lasting[place].key, mover.id, cells)


def _enter(table: GridTable, key: str, piece: str, cells: int) -> None:
    mover, lasting = table.actor(piece), next((e for e in table.battle.lasting if e.key == key), None)
    if not lasting or not mover.on_field:
        return
    _note_scorched(table, lasting, [piece])
    table.lead(AreaEntered(table.who(mover), lasting.spell.name))
    blow = blasts.roll_damage(table, casting := _casting(table, lasting))
    if isinstance(mover, Hero):
        blasts.warn(table, mover, lasting.spell.name, blow)
    else:
        blasts.scorch(table, casting, blow, [(mover, cells)])
        triggers.answer_later(table)


def end(table: GridTable, is_over: Callable[[Lasting], bool], *, early: bool) -> None:
    """A wall that has stood its time is there for good. Otherwise it falls."""
    if not (over := [each for each in table.battle.lasting if is_over(each)]):
        return
    table.amend(lasting=tuple(each for each in table.battle.lasting if each not in over))
    for each in over:
        if each.caster in table.heroes and table.heroes[each.caster].focus == each.spell.name:
            table.change_hero(each.caster, focus="")
        if early or not each.wall:
            table.record(SpellEnded(each.spell.name, early))
        if early and (wall := table.machines.get(each.wall)):
            blasts.batter(table, f"The end of {each.spell.name}", wall, wall.hp)


def run_out(table: GridTable) -> None:
    """As a turn starts. A spell whose caster has no turn lasts to the end of its last round."""
    now, acting = table.turn.round, (table.turn.active, *table.turn.heroes)
    end(table, lambda each: each.until < now or (each.until == now and each.caster in acting), early=False)


def drop_focus(table: GridTable, key: str) -> None:
    """The hero stops concentrating."""
    if not (hero := table.heroes[key]).focus:
        return
    table.change_hero(key, focus="", focus_on="")
    if lifted := [each for each in table.effects if (each.unit, each.name) == (hero.focus_on, hero.focus)]:
        table.effects = tuple(each for each in table.effects if each not in lifted)
        table.record(ModifierEnded(table.who(table[hero.focus_on]), hero.focus))
    end(table, lambda each: (each.caster, each.spell.name) == (key, hero.focus), early=True)

"""What becomes of a duel when some other order moves, changes or removes those who are in it."""

from battlemap.rules.core.characters import Role
from battlemap.rules.grid.duel import blows
from battlemap.rules.grid.duel.events import InterludeEnded
from battlemap.rules.grid.duel.interlude import end_interlude
from battlemap.rules.grid.duel.orders import BreakOff
from battlemap.rules.grid.duel.under_way import ending_of, the_duel
from battlemap.rules.grid.effects.foe import Foe, require_not_called_out
from battlemap.rules.grid.model.interlude import Duel, FoeKind
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.orders import EndInterlude


def follow_the_foe(table: GridTable, battle: GridBattle) -> None:
    """Refuse an order that has swapped the foe of this battle's duel, and end a duel that cannot go on."""
    if not (interlude := table.battle.interlude):
        return
    before = GridTable(battle)
    began, was = the_duel(before)
    if not interlude.duel:
        if (began.champion or was.unit.id) not in table.battle.everyone:
            table.record(InterludeEnded(interlude.round, foe=was.who(before)))
            table.amend(interlude=None)
        return
    duel, foe = the_duel(table)
    if _is_swapped(table, duel, foe, was):
        require_not_called_out(table, foe.unit, duel.kind)
    if not duel.heroes:
        end_interlude(table, EndInterlude())
    elif not ending_of(table, duel, foe) and _stands(before, began, was) and not _stands(table, duel, foe):
        blows.break_off(table, BreakOff())


def _is_swapped(table: GridTable, duel: Duel, foe: Foe, was: Foe) -> bool:
    unit = foe.unit
    if duel.kind is FoeKind.MONSTER:
        return not unit.card.great_monster
    if duel.kind is FoeKind.COMMANDER:
        return bool((leader := table.leader_of(unit)) and leader.role is Role.HERO)
    assert foe.person and was.person
    # A champion who falls, or whose unit breaks, leaves it by the rules.
    return foe.person.unit != was.person.unit and foe.person.fighting and unit.fighting


def _stands(table: GridTable, duel: Duel, foe: Foe) -> bool:
    """Return whether the foe is there to be fought: not on the run, and still somebody's enemy."""
    alone = duel.kind is FoeKind.CHAMPION and foe.person and not foe.person.unit and foe.unit.br
    enemy = any(table.hostile(table.hero(key), foe.unit) for key in duel.heroes)
    return enemy and bool(foe.unit.fighting or alone)

"""What a Critical Event does to the units."""

from dataclasses import replace
from math import inf

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.dice import Dice
from battlemap.rules.core.names import capitalised
from battlemap.rules.core.questions import Choice
from battlemap.rules.locations.combat.checks import finds_a_way, move_check
from battlemap.rules.locations.combat.losses import break_up, check_morale, destroy, get_away
from battlemap.rules.locations.combat.reasons import Reason, Why
from battlemap.rules.locations.model.book import Consequence, ConsequenceKind, Whom
from battlemap.rules.locations.model.state import ENEMY, PARTY, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.spotlight.events import (
    AllyAtRandom,
    BoonGranted,
    FateRolled,
    Frozen,
    NobodyQualified,
    Picked,
    RollFor,
    Stake,
    Steeled,
)
from battlemap.rules.locations.spotlight.harm_to_pcs import draw
from battlemap.rules.locations.spotlight.wording import consequence_text

_ALL = (Whom.ALLIES_HERE, Whom.ENEMIES_HERE, Whom.EVERYONE_HERE)


def apply_consequence(table: LocationTable, consequence: Consequence, event: str, at: str | None) -> None:
    """Carry out one consequence of an event, on the units that it picks or on the party as a whole."""
    turn, whom = table.turn, consequence.to
    if whom is None:
        if consequence.does is ConsequenceKind.REROLL:
            table.note_turn(rerolls=turn.rerolls + 1)
        elif consequence.does is ConsequenceKind.SURE_KILL:
            table.note_turn(sure_kills=turn.sure_kills + 1)
        else:
            table.note_turn(bonuses=(*turn.bonuses, event))
        table.record(BoonGranted(event, consequence))
        return
    units = _qualifying(table, whom, at)
    if units and whom is Whom.RANDOM_ALLY:
        table.record(AllyAtRandom(event))
        units = [units[draw(table, len(units), RollFor(Stake.ALLY))]]
        table.record(Picked((table.who(units[0]),)))
    elif units and whom not in _ALL:
        text = capitalised(consequence_text(consequence))
        choice = Choice(f"{event}: which unit?", {unit.id: unit.short_name for unit in units}, text)
        units = [table[table.choose(choice)]]
    elif not units and table.battle.units:
        table.record(NobodyQualified(event, consequence))
    for unit in units:
        table.then(_suffer, unit.id, consequence.does, event)


def _qualifying(table: LocationTable, whom: Whom, at: str | None) -> list[Unit]:
    side = ENEMY if whom in (Whom.ENEMY_HERE, Whom.ENEMIES_HERE, Whom.ANY_ENEMY) else PARTY
    if whom in (Whom.ANY_ALLY, Whom.ANY_ENEMY, Whom.RANDOM_ALLY):
        return [unit for unit in table.units() if unit.on_field and unit.side == side]
    if at is None:
        return []
    if whom is not Whom.CLOSEST_ALLY:
        return table.line_up(at, side) + (table.line_up(at, ENEMY) if whom is Whom.EVERYONE_HERE else [])
    distances = table.region.distances(at)
    firsts = [line[0] for location in table.region.locations if (line := table.line_up(location, PARTY))]
    nearest = min((distances.get(unit.at, inf) for unit in firsts), default=inf)
    return [unit for unit in firsts if distances.get(unit.at, inf) == nearest]


def _suffer(table: LocationTable, key: str, kind: ConsequenceKind, event: str) -> None:
    unit, turn, why = table[key], table.turn, Reason(Why.EVENT, event)
    if kind is ConsequenceKind.DESTROY_OR_BREAK:
        title = f"{unit.short_name}: 1 is destroyed, 2 breaks"
        throw = table.roll_dice(Dice((2,)), title, unit.side, ("fate", key))
        table.lead(FateRolled(table.who(unit), throw))
        kind = ConsequenceKind.DESTROY_NO_SAVE if throw.total == 1 else ConsequenceKind.BREAK
    if kind is ConsequenceKind.MOVE_OR_DIE and finds_a_way(
        table, move_check(table, unit, table.region[unit.at].terrain, why)
    ):
        return
    if kind in (ConsequenceKind.DESTROY, ConsequenceKind.MOVE_OR_DIE, ConsequenceKind.DESTROY_NO_SAVE):
        may_save = kind is not ConsequenceKind.DESTROY_NO_SAVE
        if destroy(table, unit, why, may_save=may_save) and unit.side == PARTY:
            _catch_pcs(table, unit)
    elif kind is ConsequenceKind.BREAK:
        break_up(table, unit, why)
    elif kind is ConsequenceKind.MORALE_CHECK:
        check_morale(table, unit, why)
    elif kind is ConsequenceKind.FREEZE:
        table.note_turn(frozen=(*turn.frozen, key))
        table.record(Frozen(table.who(unit), event))
    else:
        table.note_turn(sure_morale=(*turn.sure_morale, key))
        table.record(Steeled(table.who(unit), event))


def _catch_pcs(table: LocationTable, unit: Unit) -> None:
    """Have the event's PCs get away from an ally's fall, now or with their other dice."""
    *earlier, scene = table.turn.scenes
    there = [table.party[pc] for pc in scene.pcs if pc not in dict(scene.caught)]
    # One who was with the unit gets away in any case.
    caught = [pc.id for pc in there if pc.at == unit.at and pc.fate is Fate.WELL and pc.unit != unit.id]
    if scene.settled:
        for pc in caught:
            table.then(get_away, pc, unit.id)
    elif caught:
        waiting = (*scene.caught, *((pc, unit.id) for pc in caught))
        table.note_turn(scenes=(*earlier, replace(scene, caught=waiting)))

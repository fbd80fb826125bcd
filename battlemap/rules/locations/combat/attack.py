"""Ranged and melee attacks."""

from dataclasses import replace
from itertools import count

from battlemap.rules.core.dice import faces_making
from battlemap.rules.core.events import Throw
from battlemap.rules.core.modifiers import Edge, net_edge, signed, total
from battlemap.rules.core.names import fold
from battlemap.rules.core.questions import Choice, Faces, Roll
from battlemap.rules.locations import orders
from battlemap.rules.locations.combat.attack_modifiers import DEADLY, Matchup, Result, matchup_of
from battlemap.rules.locations.combat.events import (
    AmbushSprung,
    Attacked,
    AttackRolled,
    FootingShifted,
    NoAmbushCame,
    OnesRolledAgain,
    Recovered,
    SawItComing,
    SureKillUsed,
)
from battlemap.rules.locations.combat.losses import check_morale, destroy
from battlemap.rules.locations.combat.reasons import Reason, Why
from battlemap.rules.locations.model.state import MOST_UNITS, PARTY, Advancement, Phase, Status, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement.moving import require_enemies
from battlemap.rules.locations.scenario.unit_specs import fresh_unit
from battlemap.rules.locations.turns.activation import activate, cannot_shoot, out_of_range


def require_target(table: LocationTable, unit: Unit, target: Unit, *, ranged: bool) -> None:
    require_enemies(unit, target)
    if not ranged:
        table.require(target.id in unit.engaged, f"{unit.name}: not engaged with {target.name}")
    elif reason := cannot_shoot(unit) or out_of_range(table, unit, target.at):
        table.refuse(reason)


def strike(table: LocationTable, order: orders.Shoot | orders.Attack) -> None:
    """Carry out an order to shoot or to attack, as the unit's action in this phase."""
    unit, target = table.find_pair(order.unit, order.target)
    ranged = isinstance(order, orders.Shoot)
    require_enemies(unit, target)
    activate(table, unit, Phase.RANGED if ranged else Phase.MELEE)
    require_target(table, unit, target, ranged=ranged)
    table.then(attack, matchup_of(table, unit, target, ranged=ranged))


def attack(table: LocationTable, matchup: Matchup) -> None:
    unit, target = table[matchup.attacker], table[matchup.target]
    if not table.quiet:
        table.lead(Attacked(table.who(unit), table.who(target), matchup.ranged))
    if _sure_kill(table, unit, target):
        table.note_turn(sure_kills=table.turn.sure_kills - 1)
        table.record(SureKillUsed())
        if destroy(table, target, Reason(Why.SURE_KILL), may_save=False):
            _recover(table, unit.id)
        return
    roll = _attack_roll(table, matchup)
    table.open_to_reroll(roll)
    if table.kind(unit).rerolls_ones:
        _throw(table, matchup, ())
    else:
        _read_result(table, matchup, table.roll(roll))


def _sure_kill(table: LocationTable, unit: Unit, target: Unit) -> bool:
    if not table.turn.sure_kills or unit.side != PARTY or target.boss:
        return False
    return table.agree(
        f"Use the sure kill on {target.short_name}?", "Once this turn: no roll and no save", unit.id
    )


def _attack_roll(table: LocationTable, matchup: Matchup) -> Roll:
    unit, target, bonus = table[matchup.attacker], table[matchup.target], total(matchup.modifiers)
    return Roll(
        (matchup.die, matchup.die),
        f"{'Shot' if matchup.ranged else 'Melee'}: {unit.short_name} at {target.short_name}",
        f"{signed(bonus)}; {DEADLY} destroys, {DEADLY - 1} tests Morale",
        net_edge(matchup.modifiers),
        matchup.attacker,
        needed=DEADLY - bonus,
        bonus=bonus,
        band=lambda thrown: min(12, matchup.score(thrown)),
        purpose=("attack", matchup.target),
    )


def _throw(table: LocationTable, matchup: Matchup, earlier: Faces) -> None:
    """Roll one throw of an attack, and its 1s again. With an edge, queue the second throw."""
    whole = _attack_roll(table, matchup)
    roll = replace(whole, edge=Edge.NONE, band=None, face_band=lambda f: (sum(f), f.count(1)))
    if earlier:
        roll = replace(roll, title=f"{whole.title}, second throw", purpose=(*whole.purpose, "second"))
    faces = table.roll(roll)
    if ones := faces.count(1):
        title, purpose = f"{whole.title}, the 1s again", (*whole.purpose, "ones")
        again = table.roll(Roll((matchup.die,) * ones, title, unit=matchup.attacker, purpose=purpose))
        table.record(OnesRolledAgain(faces, again))
        faces = (*(face for face in faces if face != 1), *again)
    if whole.edge is Edge.NONE or earlier:
        _read_result(table, matchup, earlier + faces)
    else:
        # Only its total matters from here, and so the odds can merge throws that are alike.
        table.then(_throw, matchup, faces_making(sum(faces), roll.dice) if table.quiet else faces)


def _read_result(table: LocationTable, matchup: Matchup, faces: Faces) -> None:
    """Look the attack's dice up on its table, and queue the result."""
    throw = Throw((matchup.die, matchup.die), faces, matchup.modifiers)
    score = matchup.score(throw.natural)
    result = matchup.result(score)
    table.mark(("score", min(12, score)))
    if not table.quiet:
        table.record(AttackRolled(table.who(table[matchup.target]), throw, score, result))
    table.then(_apply, matchup, result)


def _apply(table: LocationTable, matchup: Matchup, result: Result) -> None:
    unit, target = table[matchup.attacker], table[matchup.target]
    if result in (Result.AMBUSH, Result.CRUSHED) and unit.has(Advancement.PROVEN_TACTICS):
        table.record(SawItComing(table.who(unit), result))
    elif result is Result.AMBUSH:
        _ambush(table, unit, target.side)
    elif result is Result.CRUSHED:
        destroy(table, unit, Reason(Why.CRUSHED))
    elif result is Result.SHAKEN:
        check_morale(table, unit, Reason(Why.BAD_ATTACK))
    elif result is Result.GIVES_GROUND:
        _shift_footing(table, target, unit)
    elif result is Result.GAINS_GROUND:
        _shift_footing(table, unit, target)
    elif result is not Result.NOTHING:
        _hit(table, matchup, result, target.id, matchup.ranged and not target.engaged)
        if matchup.ranged and table.battle.house_rules.friendly_fire:
            for friend in table.line_up(target.at, unit.side):
                if friend.id in target.engaged:
                    table.then(_hit, matchup, result, friend.id, False)


def _hit(table: LocationTable, matchup: Matchup, result: Result, struck: str, dodging: bool) -> None:
    """Destroy the unit that was struck, or test its Morale, as the result says."""
    unit, target = table[matchup.attacker], table[struck]
    hostile = target.side != unit.side
    why = Reason(Why.SHOT if matchup.ranged else Why.STRUCK, unit.short_name)
    if not hostile:
        why = Reason(Why.FRIENDLY_FIRE)
    if result is Result.MORALE:
        check_morale(table, target, why, no_mercy=hostile and unit.has(Advancement.NO_MERCY))
    elif destroy(table, target, why, harder=matchup.harder, dodging=dodging) and hostile:
        _recover(table, unit.id)


def _recover(table: LocationTable, unit: str) -> None:
    """Rally a broken unit that has destroyed an enemy."""
    if table[unit].broken:
        table.record(Recovered(table.who(table.change(unit, status=Status.READY))))


def _ambush(table: LocationTable, shooter: Unit, side: str) -> None:
    """Bring a new unit of this side into the shooter's location."""
    table.mark("ambush")
    if len(everyone := table.battle.everyone) >= MOST_UNITS:
        table.record(NoAmbushCame(MOST_UNITS))
    else:
        taken = everyone if table.quiet else set(map(fold, everyone))
        number = next(n for n in count(1) if f"ambush-{n}" not in taken)
        name, kind = f"Ambush {number}", table.battle.book.unit_types["infantry"]
        unit = table.put(
            fresh_unit(f"ambush-{number}", side, name, kind, shooter.at, table.last_rank(shooter.at, side))
        )
        table.record(AmbushSprung(table.who(unit), table.region[shooter.at].name))


def _shift_footing(table: LocationTable, chooser: Unit, other: Unit) -> None:
    """Ask the chooser whether to improve its own footing or worsen the other's, and do so."""
    options = {"improve": "Improve its own", "worsen": "Worsen theirs"}
    now = f"Now {signed(chooser.footing)}, against {signed(other.footing)} for {other.short_name}"
    improve = table.choose(Choice(f"Footing: {chooser.short_name}", options, now, chooser.id)) == "improve"
    unit = chooser if improve else other
    footing = table.change(unit.id, footing=max(-1, min(1, unit.footing + (1 if improve else -1)))).footing
    table.record(FootingShifted(table.who(unit), improve, unit.footing, footing))

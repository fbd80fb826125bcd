"""Resolving an attack, in the order in which the rules ask for its dice.

Each step is a stage of its own, so that the odds can merge equal outcomes between them.
"""

from battlemap.rules.core.events import Throw
from battlemap.rules.core.modifiers import Modifier, net_edge, signed
from battlemap.rules.core.questions import Faces, Roll
from battlemap.rules.core.table import recording
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.attacks import wall_attacks
from battlemap.rules.grid.attacks.attack_modifiers import D4, Matchup, size_up
from battlemap.rules.grid.combat import ambush, regeneration
from battlemap.rules.grid.combat.casualties import suffer
from battlemap.rules.grid.combat.events import Attacked, PaidForAttack, Result
from battlemap.rules.grid.combat.morale import check_owed, morale_check, owe_check, shift_morale
from battlemap.rules.grid.combat.targets import clash_of
from battlemap.rules.grid.definitions.reasons import Occasion, Opening, Reason, Why
from battlemap.rules.grid.definitions.vocabulary import When
from battlemap.rules.grid.derived.modifiers import Clash, Manner
from battlemap.rules.grid.model.geometry import overlapping
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit

ACTION = Occasion(Opening.ACTION)
OPPORTUNITY = Occasion(Opening.OPPORTUNITY)
GUARD = Occasion(Opening.GUARD)
_STRAY = Occasion(Opening.STRAY_SHOT)
_CRITICAL = Reason(Why.CRITICAL_HIT)
_TIE = Modifier("a tie between equals", 1)


def attack(
    table: GridTable,
    attacker: str,
    target: str,
    occasion: Occasion = ACTION,
    firing: bool = False,
    used: tuple[str, ...] = (),
) -> None:
    """Resolve one attack on a unit or a machine, after any Stealth roll that the attacker owes."""
    if ambush.tested_first(table, attacker, target):
        table.then(attack, attacker, target, occasion, firing, used)
        return
    ambush.give_away(table, attacker)
    if target in table.machines:
        clash = clash_of(table, table[attacker], table.machine(target), firing=firing, used=used)
        wall_attacks.batter(table, clash, occasion)
    else:
        matchup = size_up(table, table[attacker], table[target], firing=firing, used=used)
        clash = matchup.clash
        _roll_to_hit(table, matchup, occasion)
    triggers.answer_later(table)
    # An attack that an ability makes sets off no more of them.
    if occasion.opening is not Opening.ABILITY and When.AFTER_ATTACK in table.battle.book.awaited:
        table.then(triggers.set_off, When.AFTER_ATTACK, attacker, target, clash._replace(follow_up=attack))


def _roll_to_hit(table: GridTable, matchup: Matchup, occasion: Occasion) -> None:
    attacker, target = matchup.attacker, matchup.target
    amid = None if matchup.melee else _amid(table, target, attacker)
    roll = Roll(
        (20,),
        f"{occasion.label}: {attacker.short_name} against {target.short_name}",
        f"{signed(matchup.bonus)} against DR {matchup.dr}",
        net_edge(matchup.to_hit),
        attacker.id,
        needed=matchup.needed,
        bonus=matchup.bonus,
        band=None if amid else matchup.judge,
    )
    faces = table.roll(roll)
    face = roll.total(faces)
    _record_roll(table, matchup, occasion, faces)
    resolve(table, matchup, matchup.judge(face))
    if amid and face > 1:
        table.then(_stray_shot, matchup.clash, amid, face)


def _amid(table: GridTable, charger: Unit, shooter: Unit) -> str | None:
    """Return the id of the unit that the charger rode into and still stands in, unless it is the shooter."""
    if charger.amid is None or charger.amid == shooter.id or charger.amid not in table.battle.units:
        return None
    other = table[charger.amid]
    return other.id if other.on_field and overlapping(other.at, charger.at) else None


def _stray_shot(table: GridTable, clash: Clash, target: str, face: int) -> None:
    """Resolve a shot again, with the same face, against the unit that its target has charged into."""
    shooter, firing = table[clash.attacker], clash.manner is Manner.FIRING
    if shooter.on_field and table[target].on_field and (shooter.machine or not firing):
        matchup = size_up(table, shooter, table[target], firing=firing)
        matchup.to_hit = [Modifier(each.source, each.amount) for each in matchup.to_hit]
        _record_roll(table, matchup, _STRAY, (face,))
        resolve(table, matchup, matchup.judge(face))


def resolve(table: GridTable, matchup: Matchup, result: Result) -> None:
    """Apply what follows from the d20's result: casualties on either unit, and their checks."""
    attacker, target = matchup.attacker.id, matchup.target.id
    if result.hit:
        _apply_hit(table, matchup, result)
    elif result is Result.EVEN:
        suffer(table, target, [_TIE], target, by=attacker)
        regeneration.burn_if_flaming(table, matchup.clash)
        check_owed(table, target)
    if pool := _retaliation(table, matchup, result):
        table.then(_retaliate, attacker, target if matchup.melee else None, tuple(pool))
    elif result.hit and table.battle.book.awaited:
        table.then(check_owed, attacker)


def _apply_hit(table: GridTable, matchup: Matchup, result: Result) -> None:
    attacker, target, clash = matchup.attacker.id, matchup.target.id, matchup.clash
    table.mark(("hit", attacker, target))
    suffer(table, target, matchup.casualties(result), attacker, by=attacker)
    regeneration.burn_if_flaming(table, clash)
    if clash.flanking and table[target].on_field:
        table.change(target, flanked=True)
        owe_check(table, target, Reason(Why.FLANKED))
    if matchup.ambush:
        owe_check(table, target, Reason(Why.AMBUSHED))
    triggers.set_off(table, When.HITS, attacker, target, clash)
    triggers.set_off(table, When.IS_HIT, target, attacker, clash)
    table.then(_check_after_hit, target, result is Result.CRITICAL)


def _check_after_hit(table: GridTable, target: str, critical: bool) -> None:
    if critical and table[target].on_field and not morale_check(table, target, _CRITICAL):
        shift_morale(table, target, -1, _CRITICAL, direct=True)
    check_owed(table, target)


def _retaliation(table: GridTable, matchup: Matchup, result: Result) -> list[Modifier]:
    """Return the casualties that the attacker suffers for this result."""
    if result is Result.EVEN:
        return [_TIE]
    if result is Result.REPULSED:
        return [Modifier("the contest", dice=D4), *matchup.spears]
    if result is Result.FUMBLE and (matchup.melee or table.battle.house_rules.ranged_retaliation):
        return [Modifier("natural 1", dice=D4), *matchup.spears]
    return matchup.spears


def _retaliate(table: GridTable, attacker: str, by: str | None, pool: tuple[Modifier, ...]) -> None:
    if table[attacker].on_field:
        table.lead(PaidForAttack(table.who(table[attacker])))
        suffer(table, attacker, pool, attacker, by=by)
    check_owed(table, attacker)


@recording
def _record_roll(table: GridTable, matchup: Matchup, occasion: Occasion, faces: Faces) -> None:
    attacker, target, clash = matchup.attacker, matchup.target, matchup.clash
    throw = Throw((20,), faces, tuple(matchup.to_hit))
    table.lead(
        Attacked(
            table.who(attacker),
            table.who(target),
            occasion,
            clash.manner,
            throw,
            dr=matchup.dr,
            defence=tuple(matchup.defence),
            result=matchup.judge(throw.natural),
            ratings=(attacker.br, target.br),
            flanked_from=clash.arc if clash.flanking else None,
            ambush=matchup.ambush,
        )
    )

"""Resolving an attack, in the order in which the rules ask for its dice."""

from battlemap.rules.core.log import Cue, terms, working
from battlemap.rules.core.modifiers import Modifier, net_edge, signed
from battlemap.rules.core.overlay import named
from battlemap.rules.core.questions import Faces, Roll
from battlemap.rules.core.table import narration
from battlemap.rules.grid.casualties import suffer
from battlemap.rules.grid.figures import BASE_DR
from battlemap.rules.grid.matchup import D4, Matchup, Result, size_up
from battlemap.rules.grid.morale import check_retreat, morale_check, shift_morale
from battlemap.rules.grid.table import GridTable

ACTION = "Attack"
OPPORTUNITY = "Opportunity attack"
GUARD = "Guard's attack"
_TIE = Modifier("a tie between equals", 1)


def attack(table: GridTable, attacker: str, target: str, occasion: str = ACTION) -> None:
    matchup = size_up(table, table[attacker], table[target])
    result = _roll_to_hit(table, matchup, occasion)
    if result in (Result.HIT, Result.CRITICAL):
        table.mark(("hit", attacker, target))
        _land(table, matchup, result)
    elif result is Result.EVEN:
        _hurt(table, target, [_TIE])
    _retaliate(table, matchup, result)


def _roll_to_hit(table: GridTable, matchup: Matchup, occasion: str) -> Result:
    roll = Roll(
        (20,),
        f"{occasion}: {matchup.attacker.short_name} against {matchup.target.short_name}",
        f"{signed(matchup.bonus)} against DR {matchup.dr}",
        net_edge(matchup.to_hit),
        matchup.attacker.id,
        needed=matchup.needed,
        band=matchup.judge,
    )
    faces = table.roll(roll)
    result = matchup.judge(roll.total(faces))
    _tell_roll(table, matchup, occasion, roll, faces, result)
    return result


def _land(table: GridTable, matchup: Matchup, result: Result) -> None:
    target = matchup.target.id
    lost = suffer(table, target, matchup.casualties(result), matchup.attacker.id)
    if not table[target].on_field:
        return
    if matchup.flanking:
        table.change(target, flanked=True)
    if result is Result.CRITICAL and not morale_check(table, target, "a critical hit"):
        shift_morale(table, target, -1, "a critical hit")
    check_retreat(table, target, ["flanked"] if matchup.flanking else [], hurt=lost > 0)


def _retaliate(table: GridTable, matchup: Matchup, result: Result) -> None:
    pool = matchup.spears
    if result is Result.EVEN:
        pool = [_TIE]
    elif result is Result.REPULSED:
        pool = [Modifier("the contest", dice=D4), *pool]
    elif result is Result.FUMBLE and (matchup.melee or table.battle.house_rules.ranged_retaliation):
        pool = [Modifier("natural 1", dice=D4), *pool]
    if pool:
        table.say("retaliation", named(matchup.attacker), " paid for it")
        _hurt(table, matchup.attacker.id, pool)


def _hurt(table: GridTable, unit: str, pool: list[Modifier]) -> None:
    check_retreat(table, unit, [], hurt=suffer(table, unit, pool, unit) > 0)


@narration
def _tell_roll(
    table: GridTable, matchup: Matchup, occasion: str, roll: Roll, faces: Faces, result: Result
) -> None:
    attacker, target = matchup.attacker, matchup.target
    hit = result in (Result.HIT, Result.CRITICAL)
    verb = " flanked " if hit and matchup.flanking else " hit " if hit else " missed "
    score = roll.total(faces) + matchup.bonus
    verdict = result.value
    if result in (Result.HIT, Result.MISS) and (score == matchup.dr or (hit and score < matchup.dr)):
        verdict += f", by BR {attacker.br} against {target.br}"
    workings = [
        f"{working(roll, faces, matchup.to_hit)} against DR {matchup.dr}: {verdict}",
        f"DR {matchup.dr} = {BASE_DR}{terms(matchup.defence)}",
    ]
    if hit and matchup.flanking:
        workings.append(f"From the {matchup.arc}: +1d4 casualties and a retreat check")
    table.say(
        "attack" if matchup.melee else "shot",
        *([] if occasion == ACTION else [f"{occasion}: "]),
        named(attacker),
        " tied with " if result is Result.EVEN else verb,
        named(target),
        note=f"{score} against DR {matchup.dr}" + (", a natural 1" if result is Result.FUMBLE else ""),
        workings=workings,
    )
    table.cues.append(Cue("strike" if matchup.melee else "shot", attacker.id, target.id))
    if not hit and result is not Result.EVEN:
        table.cues.append(Cue("word", target.id, text="Miss"))

"""Phases and turns, the points, and the roll for the Final Confrontation."""

from battlemap.rules.core.common_events import ModifierEnded, RoundBegan, Won, WonBy
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.events import Change, Throw
from battlemap.rules.core.gm.battle_settings import Finish, Start
from battlemap.rules.core.gm.battle_settings import finish as end_battle
from battlemap.rules.core.modifiers import Modifier, signed, total
from battlemap.rules.core.questions import Roll
from battlemap.rules.locations import orders
from battlemap.rules.locations.gm.events import PointsSet
from battlemap.rules.locations.model.state import ENEMY, PARTY, Activations, LocationBattle, Phase, Play, Turn
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.spotlight.critical_events import EVENTS_A_TURN, close_scene
from battlemap.rules.locations.spotlight.party import attrition
from battlemap.rules.locations.turns.activation import not_in_play
from battlemap.rules.locations.turns.events import (
    ConfrontationBegan,
    ConfrontationPutOff,
    EventPointsScored,
    PhaseBegan,
    VictoryPointsScored,
)
from battlemap.rules.locations.turns.reserves import bring_on_those_due
from battlemap.rules.locations.turns.story import STORY, result

CONFRONTATION_AT = 18


def start(table: LocationTable, _: Start) -> None:
    if table.battle.started:
        raise Refusal("The battle has already started", final=True)
    table.amend(started=True)
    table.lead(RoundBegan(table.turn.number))
    bring_on_those_due(table)


def events_won(turn: Turn) -> int:
    return sum(bool(scene.outcome and scene.outcome.won) for scene in turn.scenes)


def losses(table: LocationTable) -> tuple[int, int]:
    """Return how many units the enemy and the party have lost this turn."""
    sides = [table[unit].side for unit in table.turn.lost]
    return sides.count(ENEMY), sides.count(PARTY)


def next_phase(table: LocationTable, _: orders.Next) -> None:
    if reason := not_in_play(table):
        raise Refusal(reason, final=True)
    if table.turn.phase is Phase.SPOTLIGHT:
        score_events(table)
    later = table.battle.phases[table.battle.phases.index(table.turn.phase) + 1 :]
    if later:
        table.note_turn(phase=later[0], activations=Activations())
        table.record(PhaseBegan(later[0]))
    else:
        table.then(_end_turn)


def score_events(table: LocationTable) -> None:
    close_scene(table)
    won, before = events_won(table.turn), table.battle.event_points
    table.amend(event_points=max(0, before + (1 if won else -1)))
    if won >= EVENTS_A_TURN:
        table.note_turn(bonuses=(*table.turn.bonuses, "both events won"))
    points = table.battle.event_points
    table.record(EventPointsScored(points, points - before, won))


def score_losses(table: LocationTable) -> None:
    """Add the Victory Points that this turn's losses earn."""
    theirs, ours = losses(table)
    gain = 2 if theirs and theirs >= 2 * ours else 1 if theirs >= ours else 0
    table.amend(victory_points=table.battle.victory_points + gain)
    table.record(VictoryPointsScored(table.battle.victory_points, gain, theirs, ours))


def confrontation_modifiers(battle: LocationBattle) -> list[Modifier]:
    points = {
        Play.SPOTLIGHT: Modifier("Event Points", battle.event_points),
        Play.UNITS: Modifier("Victory Points", battle.victory_points),
    }
    higher = max((points[play] for play in battle.play), key=lambda each: each.amount)
    return [higher, *(Modifier(source, 1) for source in battle.turn.bonuses)]


def confrontation_roll(battle: LocationBattle) -> Roll | None:
    """Return the roll for the Final Confrontation, or None at the turn limit, where it needs none."""
    limit, bonus = battle.house_rules.turn_limit, total(confrontation_modifiers(battle))
    if limit and battle.turn.number >= limit:
        return None
    detail = f"{signed(bonus)} to reach {CONFRONTATION_AT}"
    return Roll((6, 6, 6), "The Final Confrontation", detail, needed=CONFRONTATION_AT - bonus, bonus=bonus)


def _end_turn(table: LocationTable) -> None:
    before = table.commit()
    if Play.UNITS in table.battle.play:
        score_losses(table)
    if table.battle.house_rules.attrition:
        attrition(table)
    STORY.end_round(table)
    battle = table.commit()
    if not result(table.battle) and battle.plot.last_round == battle.turn.number:
        _next_turn(table)
        return
    if result(battle) and not result(before):
        return
    if not (roll := confrontation_roll(battle)):
        _begin_confrontation(table, ConfrontationBegan(turn_limit=battle.house_rules.turn_limit or 0))
        return
    throw = Throw(roll.dice, table.roll(roll), tuple(confrontation_modifiers(battle)))
    if throw.total >= CONFRONTATION_AT:
        _begin_confrontation(table, ConfrontationBegan(throw, CONFRONTATION_AT))
    else:
        table.record(ConfrontationPutOff(throw, CONFRONTATION_AT))
        _next_turn(table)


def _next_turn(table: LocationTable) -> None:
    ended = table.turn.number
    table.turn = Turn(table.battle.phases[0], ended + 1)
    table.lead(RoundBegan(ended + 1))
    bring_on_those_due(table)
    for unit in table.units():
        if over := [effect for effect in unit.effects if effect.until and effect.until <= ended]:
            table.change(unit.id, effects=tuple(effect for effect in unit.effects if effect not in over))
            for effect in over:
                table.record(ModifierEnded(table.who(unit), effect.name))


def _begin_confrontation(table: LocationTable, began: ConfrontationBegan) -> None:
    close_scene(table)
    table.note_turn(phase=Phase.FINAL, activations=Activations())
    table.record(began)


def confront(table: LocationTable, _: orders.Confront) -> None:
    if reason := not_in_play(table):
        raise Refusal(reason, final=True)
    _begin_confrontation(table, ConfrontationBegan())


def finish(table: LocationTable, order: Finish) -> None:
    end_battle(table, order)
    verdict = table.battle.verdict
    winners = (table.battle.sides[verdict.winner].who,) if verdict and verdict.winner else ()
    climax = table.battle.climax if table.turn.phase is Phase.FINAL else None
    words = (climax.won if winners[0].id == PARTY else climax.lost) if climax and winners else ""
    table.record(Won(winners, WonBy.RULING, words))


def set_points(table: LocationTable, order: orders.Points) -> None:
    for key, after in order.given("event_points", "victory_points").items():
        if after != (before := getattr(table.battle, key)):
            table.amend(**{key: after})
            table.record(PointsSet(Change(key, before, after)))

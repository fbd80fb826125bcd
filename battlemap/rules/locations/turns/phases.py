"""Phases and turns, the points, and the roll for the Final Confrontation."""

from battlemap.narration.log import Span, working
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.gm.battle_settings import Finish, Start
from battlemap.rules.core.gm.battle_settings import finish as end_battle
from battlemap.rules.core.modifiers import Modifier, signed, total
from battlemap.rules.core.questions import Roll
from battlemap.rules.locations import orders
from battlemap.rules.locations.model.state import ENEMY, PARTY, Activations, LocationBattle, Phase, Play, Turn
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.spotlight.critical_events import EVENTS_A_TURN, close_scene
from battlemap.rules.locations.spotlight.party import attrition
from battlemap.rules.locations.turns.activation import not_in_play
from battlemap.rules.locations.turns.reserves import bring_on_those_due

CONFRONTATION_AT = 18


def start(table: LocationTable, _: Start) -> None:
    if table.battle.started:
        raise Refusal("The battle has already started", final=True)
    table.amend(started=True)
    table.say("heading", f"Turn {table.turn.number}")
    bring_on_those_due(table)


def events_won(turn: Turn) -> int:
    return sum(bool(scene.outcome and scene.outcome.won) for scene in turn.scenes)


def losses(table: LocationTable) -> tuple[int, int]:
    """The enemy's this turn, and the party's."""
    sides = [table[unit].side for unit in table.turn.lost]
    return sides.count(ENEMY), sides.count(PARTY)


def victory_points(table: LocationTable) -> int:
    theirs, ours = losses(table)
    return 2 if theirs and theirs >= 2 * ours else 1 if theirs >= ours else 0


def next_phase(table: LocationTable, _: orders.Next) -> None:
    if reason := not_in_play(table):
        raise Refusal(reason, final=True)
    if table.turn.phase is Phase.SPOTLIGHT:
        score_events(table)
    later = table.battle.phases[table.battle.phases.index(table.turn.phase) + 1 :]
    if later:
        table.note_turn(phase=later[0], activations=Activations())
        table.say("heading", f"{later[0].label} phase")
    else:
        table.then(_end_turn)


def score_events(table: LocationTable) -> None:
    close_scene(table)
    won, before = events_won(table.turn), table.battle.event_points
    table.amend(event_points=max(0, before + (1 if won else -1)))
    if won >= EVENTS_A_TURN:
        table.note_turn(bonuses=(*table.turn.bonuses, "both events won"))
    note = ("Neither event was won", "One event was won", "Both were won: +1 on this turn's roll too")[
        min(won, 2)
    ]
    points = table.battle.event_points
    table.say("victory", f"Event Points: {points}", note=note, badge=signed(points - before))


def score_losses(table: LocationTable) -> None:
    gain, (theirs, ours) = victory_points(table), losses(table)
    table.amend(victory_points=table.battle.victory_points + gain)
    table.say(
        "victory",
        f"Victory Points: {table.battle.victory_points}",
        note=f"The enemy lost {theirs}, the party {ours}",
        workings=["+2 for at least one and twice the party's losses; +1 for at least as many"],
        badge=signed(gain),
    )


def confrontation_modifiers(battle: LocationBattle) -> list[Modifier]:
    points = {
        Play.SPOTLIGHT: Modifier("Event Points", battle.event_points),
        Play.UNITS: Modifier("Victory Points", battle.victory_points),
    }
    higher = max((points[play] for play in battle.play), key=lambda each: each.amount)
    return [higher, *(Modifier(source, 1) for source in battle.turn.bonuses)]


def confrontation_roll(battle: LocationBattle) -> Roll | None:
    """None at the turn limit, where it begins without one."""
    limit, bonus = battle.house_rules.turn_limit, total(confrontation_modifiers(battle))
    if limit and battle.turn.number >= limit:
        return None
    detail = f"{signed(bonus)} to reach {CONFRONTATION_AT}"
    return Roll((6, 6, 6), "The Final Confrontation", detail, needed=CONFRONTATION_AT - bonus)


def _end_turn(table: LocationTable) -> None:
    if Play.UNITS in table.battle.play:
        score_losses(table)
    if table.battle.house_rules.attrition:
        attrition(table)
    battle = table.commit()
    roll, modifiers = confrontation_roll(battle), confrontation_modifiers(battle)
    if not roll:
        _begin_confrontation(table, f"The limit of {battle.house_rules.turn_limit} turns")
        return
    faces = table.roll(roll)
    score, sums = sum(faces) + total(modifiers), working(roll, faces, modifiers)
    if score >= CONFRONTATION_AT:
        _begin_confrontation(table, f"{score}, needed {CONFRONTATION_AT}")
        table.add(sums)
    else:
        table.say(
            "effect",
            "No Final Confrontation yet",
            note=f"{score}, needed {CONFRONTATION_AT}",
            workings=[sums],
        )
        _next_turn(table)


def _next_turn(table: LocationTable) -> None:
    ended = table.turn.number
    table.turn = Turn(table.battle.phases[0], ended + 1)
    table.say("heading", f"Turn {ended + 1}")
    bring_on_those_due(table)
    for unit in table.units():
        if over := [effect for effect in unit.effects if effect.until and effect.until <= ended]:
            table.change(unit.id, effects=tuple(effect for effect in unit.effects if effect not in over))
            for effect in over:
                table.say("effect", f"{effect.name} ended for ", Span(unit.short_name, unit.side))


def _begin_confrontation(table: LocationTable, why: str) -> None:
    close_scene(table)
    table.note_turn(phase=Phase.FINAL, activations=Activations())
    table.say("ruling", "The Final Confrontation begins", note=why)


def confront(table: LocationTable, _: orders.Confront) -> None:
    if reason := not_in_play(table):
        raise Refusal(reason, final=True)
    _begin_confrontation(table, "The GM's decision")


def finish(table: LocationTable, order: Finish) -> None:
    end_battle(table, order)
    verdict = table.battle.verdict
    if verdict and verdict.winner:
        table.say("victory", "Victory to ", Span(table.battle.sides[verdict.winner].name, verdict.winner))
    else:
        table.say("victory", "The battle is drawn")


def set_points(table: LocationTable, order: orders.Points) -> None:
    for key in ("event_points", "victory_points"):
        before, after = getattr(table.battle, key), getattr(order, key)
        if after is not None and after != before:
            table.amend(**{key: after})
            table.say(
                "edit", f"The GM set the {key.replace('_', ' ').title()}", note=f"From {before} to {after}"
            )

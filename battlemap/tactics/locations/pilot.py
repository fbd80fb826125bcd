"""Which unit acts next in a location battle, and what stands in for the table."""

from collections.abc import Sequence
from dataclasses import replace

from battlemap.rules.core.generator import DiceGenerator
from battlemap.rules.core.names import mid_sentence
from battlemap.rules.core.questions import Choice
from battlemap.rules.core.schema import Order
from battlemap.rules.core.story.model import Cause, Standing
from battlemap.rules.locations import orders
from battlemap.rules.locations.model.state import ENEMY, PARTY, Activations, LocationBattle, Phase, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.spotlight.critical_events import EVENTS_A_TURN, next_planned
from battlemap.rules.locations.turns import activation
from battlemap.rules.locations.turns.after_battle import share_left
from battlemap.rules.locations.turns.options import units_up
from battlemap.tactics.locations.estimates import worth
from battlemap.tactics.locations.levers import LocationLevers
from battlemap.tactics.locations.turn_planner import TurnPlanner
from battlemap.tactics.pilot import (
    EVERYTHING,
    Briefing,
    Decision,
    ForecastWords,
    Halt,
    Pilot,
    Remit,
    player_up,
)

_AT_THE_TABLE = Halt("The Party Spotlight is played at the table")


class LocationPilot(Pilot[LocationBattle]):
    period = "turn"
    plays_events = True
    levers = LocationLevers
    forecast_words = ForecastWords(
        chances_title="Ahead at the Final Confrontation",
        lengths_title="Turn of the Final Confrontation",
        wins_heading="Ahead",
        undecided_label="Neither ahead",
        losses_heading="Destroyed",
        losses="{losses:.0%}",
        won="The Final Confrontation comes in about turn {length}, with {army} ahead {figure} of the time",
        not_won="The Final Confrontation comes in about turn {length}",
        assumes=(
            "The party wins each event {event_chance:.0%} of the time. The side ahead has lost the smaller"
            " share of its units, a broken one counting half; the Final Confrontation is for the table."
        ),
    )

    def decide(
        self, battle: LocationBattle, remit: Remit = EVERYTHING, given: Sequence[Order] = ()
    ) -> Decision | Halt:
        table = LocationTable(battle, quiet=True)
        if reason := activation.not_in_play(table):
            return Halt(reason)
        if over := _wiped_out(battle):
            if remit.everything:
                return Decision(orders.Confront(), f"{over}, so the Final Confrontation begins")
            return Halt(f"{over}. Begin the Final Confrontation, or end the battle")
        if battle.turn.phase is Phase.SPOTLIGHT:
            return self._spotlight(battle, remit)
        planner, up = TurnPlanner(table), activation.side_up(table)
        ready = _ready(table, up)
        for unit in filter(remit.covers, ready):
            if decision := planner.decide(unit):
                return decision
        if remit.unit:
            name, acted = table[remit.unit].name, remit.unit in battle.turn.activations.done
            waits = any(unit.id == remit.unit for unit in ready)
            return Halt("" if acted else f"{name}: best to wait" if waits else f"{name} cannot act now")
        if not up:
            return Decision(orders.Next())
        if remit.sides is not None and up not in remit.sides:
            return Halt(f"{battle.sides[up].name} is up")
        if theirs := next((u for u in ready if u.side == up and not remit.covers(u)), None):
            return player_up(theirs)
        return Decision(orders.Pass(side=up), f"{battle.sides[up].name}: the rest do best where they are")

    def _spotlight(self, battle: LocationBattle, remit: Remit) -> Decision | Halt:
        """Stand in for the table in the Party Spotlight, if the remit allows."""
        turn, book = battle.turn, battle.book
        spent = {*battle.struck, *(key for key in battle.seen_events if book.events[key].once)}
        more = len(turn.scenes) < EVENTS_A_TURN and (
            battle.queue or next_planned(battle) or set(book.event_faces.values()) - spent
        )
        if not remit.everything and (turn.scene or more or remit.unit):
            return _AT_THE_TABLE
        if turn.scene:
            # Not from the battle's dice, and the same again after an undo.
            luck = DiceGenerator(~self.seed, turn.number * 1000 + len(turn.scenes)).face(1000)
            won = luck <= 1000 * self.event_chance
            name, chance = book.events[turn.scene.event].name, f"{self.event_chance:.0%}"
            why = f"{name} is {'won' if won else 'lost'}, on a {chance} chance of winning"
            return Decision(orders.RecordOutcome(won=won), why)
        return Decision(orders.BeginEvent() if more else orders.Next())

    def choose(self, battle: LocationBattle, choice: Choice) -> str:
        options, table = choice.options, LocationTable(battle, quiet=True)
        unit = battle.units.get(choice.unit or "")
        if "improve" in options:
            return "improve" if not unit or unit.footing < 1 else "worsen"
        if set(options) == {"no", "yes"}:
            return "yes" if unit else "no"
        if all(key in battle.units and battle.units[key].short_name == options[key] for key in options):
            # An ill fate falls on the weakest ally, and on the strongest enemy.
            units = sorted(map(table.__getitem__, options), key=lambda each: worth(table, each))
            return units[0 if units[0].side == PARTY else -1].id
        if options.keys() <= battle.region.locations.keys():
            side = unit.side if unit else PARTY
            return max(options, key=lambda at: (len(table.line_up(at, side)), battle.region[at].cover))
        return next(iter(options))

    def round_of(self, battle: LocationBattle) -> int:
        return battle.turn.number

    def moment(self, battle: LocationBattle) -> object:
        return battle.turn.number, battle.turn.phase

    def armies(self, battle: LocationBattle) -> list[tuple[str, ...]]:
        return [(PARTY,), (ENEMY,)]

    def units_up(self, battle: LocationBattle) -> list[str] | Halt:
        table = LocationTable(battle, quiet=True)
        if reason := activation.not_in_play(table):
            return Halt(reason)
        if battle.turn.phase is Phase.SPOTLIGHT:
            return _AT_THE_TABLE
        ready = [unit.id for unit in _ready(table, activation.side_up(table))]
        return ready or Halt("Nobody is left to act in this phase")

    def winner(self, battle: LocationBattle) -> str | None:
        """Return the side that is ahead on the field, as the Final Confrontation is for the table to play."""
        if battle.verdict:
            return battle.verdict.winner
        lead = share_left(battle, [PARTY]) - share_left(battle, [ENEMY])
        return PARTY if lead > 0 else ENEMY if lead else None

    def briefings(self, battle: LocationBattle) -> list[Briefing]:
        """Return each side's plan, with arrows for what its units would do in a Movement phase now."""
        turn = replace(battle.turn, phase=Phase.MOVEMENT, activations=Activations())
        table = LocationTable(replace(battle, turn=turn), quiet=True)
        planner, found = TurnPlanner(table), []
        for side in battle.sides.values():
            units = [unit for unit in table.units() if unit.side == side.id and unit.on_field]
            meant = {unit.id: vars(step.order) for unit in units if (step := planner.decide(unit))}
            arrows = {key: keys.get("to") or keys["target"] for key, keys in meant.items()}
            if units:
                found.append(
                    Briefing(side.id, f"{side.name} means to {planner.plan_in_words(side.id)}.", arrows)
                )
        return found

    def strength(self, unit: Unit) -> int:
        return int(unit.on_field)


def _wiped_out(battle: LocationBattle) -> str | None:
    """Say which side has lost every unit, if that leaves the armies nothing to play for."""
    standing = {unit.side for unit in battle.units.values() if unit.on_field}
    if len(standing) > 1 or battle.turn.scene or battle.plot.objectives:
        return None
    standing |= {unit.side for unit in battle.reserves.values()}
    side = next((unit.side for unit in battle.units.values() if unit.side not in standing), None)
    # A beat that is timed for a later turn may bring fresh units.
    waiting = (
        beat for key, beat in battle.story.beats.items() if battle.plot.standing(key) is Standing.WAITING
    )
    timed = (each for beat in waiting if beat.orders for each in beat.when if each.cause is Cause.ROUND)
    if not side or any(each.number > battle.turn.number for each in timed):
        return None
    return f"No unit of {mid_sentence(battle.sides[side].name)} is left"


def _ready(table: LocationTable, up: str | None) -> list[Unit]:
    """Return the unit that is part-way through, and then those of the side that is up, the best first."""
    active = table.turn.activations.active
    return sorted(units_up(table, up), key=lambda unit: (unit.id != active, -worth(table, unit)))

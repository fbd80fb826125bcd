"""Playing a battle through on the real rules, with no log, no history and dice of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from battlemap.controller.systems import presenter_for
from battlemap.narration.log import Cue
from battlemap.rules.core.events import Event
from battlemap.rules.core.generator import DiceGenerator
from battlemap.rules.core.questions import CHECK, Answer, Choice, Question
from battlemap.rules.core.schema import Order
from battlemap.rules.core.story.beats import beats_of
from battlemap.rules.core.system import RuleSystem
from battlemap.tactics.pilot import EVERYTHING, LONGEST_TURN, ROUND_LIMIT, Decision, Halt, Pilot, Remit


@dataclass(frozen=True, slots=True)
class Ending:
    """How one play-out ended."""

    winner: str | None
    # The round in which it ended, or the last that was played.
    round: int
    at_limit: bool
    # By unit: the strength lost, and the round in which it first broke, earliest first.
    losses: dict[str, int]
    broke: dict[str, int]
    # The units that attacked or were attacked.
    fought: frozenset[str] = frozenset()


class PlayOut:
    """One battle, played by the autopilot on every side."""

    # A quiet table records nothing, and leaves out what befalls a location battle's PCs.
    quiet = True
    # Ends it early, once this holds of the battle.
    until: Callable[[Any], bool] | None = None

    def __init__(self, system: RuleSystem[Any], pilot: Pilot[Any], battle: Any, seed: int) -> None:
        self.system, self.pilot, self.battle = system, pilot, battle
        self.dice, self._story = DiceGenerator(seed), beats_of(system)
        self._moment, self._given = pilot.moment(battle), list[Order]()

    def decide(self) -> Decision | Halt:
        if self.until and self.until(self.battle):
            return Halt("")
        if (moment := self.pilot.moment(self.battle)) != self._moment:
            self._moment, self._given = moment, []
        return self.pilot.decide(self.battle, EVERYTHING, self._given)

    def give(self, order: Order) -> None:
        """Carry out an order, and then play any beats that it brings due."""
        self._given.append(order)
        following: Order | None = order
        while following:
            table = self.system.table(before := self.battle, following, self._answer)
            table.quiet = self.quiet
            table.run()
            self.battle = table.commit()
            if not self.quiet:
                self.note(following, table.events, before)
            following = (
                self._story.follow_up(self.battle) if self._story and self.battle is not before else None
            )

    def note(self, order: Order, events: Sequence[Event], before: Any) -> None:
        """Hear of each step, in a play-out that is not quiet."""

    def _answer(self, question: Question) -> Answer:
        if isinstance(question, Choice):
            return self.pilot.choose(self.battle, question)
        return self.dice.roll(question)

    def finish(self, rounds: int = ROUND_LIMIT) -> Ending:
        """Play until the battle ends, or for so many rounds."""
        pilot, before = self.pilot, self.battle.units
        steady = {key: unit for key, unit in before.items() if not pilot.has_broken(unit)}
        broke, fought = dict[str, int](), set[str]()
        if opening := self.system.opening(self.battle):
            self.give(opening)
        now = pilot.round_of(self.battle)
        last = now + rounds - 1
        while isinstance(decision := self.decide(), Decision):
            if (now := pilot.round_of(self.battle)) > last:
                break
            thrown = self.dice.thrown
            self.give(decision.order)
            if self.dice.thrown != thrown:
                self._note_breaks(steady, broke, now)
                if isinstance(target := vars(decision.order).get("target"), str):
                    fought.update((target, decision.unit or target))
        self._note_breaks(steady, broke, min(now, last))
        after = self.battle.units
        # A beat or an escape may have taken a unit off.
        losses = {k: max(0, pilot.strength(u) - pilot.strength(after.get(k, u))) for k, u in before.items()}
        winner = None if now > last else pilot.winner(self.battle)
        return Ending(winner, min(now, last), now > last, losses, broke, frozenset(fought))

    def _note_breaks(self, steady: dict[str, Any], broke: dict[str, int], now: int) -> None:
        """Move each unit that has now broken from `steady` to `broke`."""
        units = self.battle.units
        for key in [key for key, unit in steady.items() if units.get(key, unit).status is not unit.status]:
            if self.pilot.has_broken(units[key]):
                broke[key] = now
                del steady[key]


@dataclass(frozen=True, slots=True)
class Rehearsal:
    """A unit's turn as the autopilot means it to go, and the battle if none of its rolls did anything."""

    decisions: list[Decision]
    cues: list[Cue]
    after: Any


def rehearse(system: RuleSystem[Any], pilot: Pilot[Any], battle: Any, first: Decision) -> Rehearsal:
    """Preview one unit's turn from its first decision, with attacks that miss and checks that pass."""

    def idle(question: Question) -> Answer:
        if isinstance(question, Choice):
            return pilot.choose(battle, question)
        # A miss on a d20 and no effect on 2d6; but checks are passed, so that the turn goes on.
        passes = question.purpose[:1] == (CHECK,)
        return tuple(sides if passes else min(3, sides) for sides in question.thrown)

    decisions, cues, moment = [pilot.with_odds(battle, first)], list[Cue](), pilot.moment(battle)
    while True:
        table = system.table(battle, decisions[-1].order, idle)
        table.run()
        after = table.commit()
        if pilot.moment(after) != moment:
            return Rehearsal(decisions, cues, battle)
        battle = after
        cues += presenter_for(system.mode).cues(table.events)
        given = [decision.order for decision in decisions]
        following = pilot.decide(battle, Remit(first.unit), given) if first.unit else None
        if not isinstance(following, Decision) or len(decisions) == LONGEST_TURN:
            return Rehearsal(decisions, cues, battle)
        decisions.append(pilot.with_odds(battle, following))

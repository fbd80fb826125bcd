"""The autopilot at the controller: its orders are logged, saved and undone like the GM's own."""

from collections.abc import Iterator

from battlemap.controller.controller import Controller
from battlemap.rules.core.questions import Answer, Answerer, Choice, Question, Unanswered
from battlemap.rules.core.schema import Order
from battlemap.tactics.pilot import EVERYTHING, ROUND_LIMIT, Decision, Halt, Pilot, Remit, pilot_for


class Driver:
    """Gives the autopilot's orders to the controller, one at each `step`.

    `rolls` answers for all dice, real or not. If it `explains`, its reasons are kept in the GM's log.
    """

    def __init__(
        self,
        controller: Controller,
        pilot: Pilot[object],
        remit: Remit,
        rounds: int = ROUND_LIMIT,
        rolls: Answerer | None = None,
        explains: bool = False,
    ) -> None:
        self.controller, self.pilot, self.remit = controller, pilot, remit
        self._rounds, self._rolls, self._explains = rounds, rolls, explains
        self._last_round = max(1, pilot.round_of(controller.state)) + rounds - 1
        self._moment = pilot.moment(controller.state)
        self._given: list[Order] = []

    def step(self) -> Decision | Halt | None:
        """Give one order. None means that the table must first answer the question that is waiting."""
        controller = self.controller
        if waiting := controller.waiting:
            if not self._answers(waiting.question):
                return None
            controller.finish_waiting(self._answer)
            return Decision(waiting.order)
        decision = self._decide()
        if isinstance(decision, Decision):
            controller.give(decision.order, self._answer, decision.why if self._explains else "")
            self._given.append(decision.order)
        return decision

    def play(self) -> Iterator[Decision | Halt]:
        """Yield each step, until the autopilot halts or the table must answer a question."""
        while step := self.step():
            yield step
            if isinstance(step, Halt):
                return

    def _decide(self) -> Decision | Halt:
        pilot, battle = self.pilot, self.controller.state
        if opening := self.controller.system.opening(battle):
            return Decision(opening)
        if pilot.moment(battle) != self._moment:
            if self.remit.unit:
                return Halt("")
            self._moment, self._given = pilot.moment(battle), []
        decision = pilot.decide(battle, self.remit, self._given)
        if isinstance(decision, Decision) and pilot.round_of(battle) > self._last_round:
            if self._rounds == 1:
                return Halt(f"The {pilot.period} is over")
            return Halt(f"Undecided after {self._rounds} {pilot.period}s, the autopilot's limit")
        return decision

    def _answers(self, question: Question) -> bool:
        """Whether the autopilot may answer that question, rather than leave it to the table."""
        battle = self.controller.state
        if not isinstance(question, Choice):
            return self._rolls is not None or not self.controller.system.typed(battle, question)
        unit = battle.everyone.get(question.unit or "")
        return self.remit.everything or bool(unit and (not unit.player or unit.id == self.remit.unit))

    def _answer(self, question: Question) -> Answer:
        if not self._answers(question):
            raise Unanswered(question)
        if isinstance(question, Choice):
            return self.pilot.choose(self.controller.state, question)
        return (self._rolls or self.controller.roll)(question)


def play_on(controller: Controller, rounds: int, event_chance: float) -> list[str]:
    """Let the autopilot play every unit. Return its reasons, of which the last is why it stopped."""
    pilot = pilot_for(controller.system.mode, controller.dice.seed, event_chance)
    driver = Driver(controller, pilot, EVERYTHING, rounds, controller.roll)
    return [step.why for step in driver.play() if step.why]

"""The working surface on which one order is resolved."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

from battlemap.rules.core.common_events import Overruled
from battlemap.rules.core.dice import Dice
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.events import Event, Pool, Throw
from battlemap.rules.core.modifiers import Modifier, factor_of
from battlemap.rules.core.questions import Answer, Answerer, Choice, Faces, Question, Roll, Unanswered

P = ParamSpec("P")
T = TypeVar("T", bound="Table")
# A rule, its arguments, and the event that caused it.
Stage = tuple[Callable[..., object], tuple[object, ...], int | None]


def nobody(question: Question) -> Answer:
    """Answer no question, so that the rules stop at the first."""
    raise Unanswered(question)


class Table:
    """Collects an order's changes and events over a state that is never touched.

    A rule that sets off more rules queues them as stages with `then`. Play runs the stages one
    after another; the odds merge equal outcomes between them.
    """

    agenda: tuple[Stage, ...] = ()
    # Facts that leave no trace in the state but that the odds count, such as a hit.
    marks: frozenset[Hashable] = frozenset()
    # The event that causes whatever is recorded or queued now, and the one that caused this stage.
    cause: int | None = None
    _stage_cause: int | None = None
    _queued = 0
    # Finds a battle that is held in the same file as this one, by its key. The controller provides it.
    inner_battle: Callable[[str], Any] | None = None

    def __init__(self, answerer: Answerer = nobody, *, force: bool = False, quiet: bool = False) -> None:
        self.answerer = answerer
        self.force = force
        self.quiet = quiet
        self.events: list[Event] = []

    def require(self, holds: object, reason: str) -> None:
        if not holds:
            self.refuse(reason)

    def refuse(self, reason: str) -> None:
        """Refuse the order or, if the GM insists, log that and carry on."""
        if not self.force:
            raise Refusal(reason)
        self.record(Overruled(reason))

    def refuse_if(self, reason: str | None) -> None:
        """Refuse the order if there is a reason to."""
        if reason:
            self.refuse(reason)

    def ask(self, question: Question) -> Answer:
        return self.answerer(question)

    def roll(self, roll: Roll) -> Faces:
        return cast("Faces", self.ask(roll))

    def choose(self, choice: Choice) -> str:
        """Ask for a choice, unless there is only one option."""
        return next(iter(choice.options)) if len(choice.options) == 1 else cast(str, self.ask(choice))

    def agree(self, title: str, detail: str = "", unit: str | None = None) -> bool:
        """Ask yes or no. The odds assume no."""
        return self.choose(Choice(title, {"no": "No", "yes": "Yes"}, detail, unit)) == "yes"

    def roll_dice(
        self, dice: Dice, title: str, side: str | None = None, purpose: tuple[str, ...] = ()
    ) -> Throw:
        """Roll dice that are no unit's."""
        roll = Roll(dice.sides, title, str(dice), side=side, purpose=purpose, bonus=dice.bonus)
        faces = self.roll(roll) if dice.sides else ()
        added = (Modifier("", dice.bonus, factor=dice.factor),) if dice.bonus or dice.factor else ()
        return Throw(dice.sides, faces, added)

    def roll_pool(
        self, pool: Sequence[Modifier], title: str, unit: str | None, most: int, side: str | None = None
    ) -> Pool:
        """Roll all of a pool's dice as one question. Totals from `most` up are alike to the rule."""
        dice = tuple([die for part in pool for die in part.dice])
        if not dice:
            return Pool(tuple(pool), ())
        bonus = sum([part.amount for part in pool])
        detail = "" if self.quiet else " + ".join(f"{part.roll} ({part.source})" for part in pool)
        roll = Roll(dice, title, detail, unit=unit, band=lambda n: max(0, min(n + bonus, most)), bonus=bonus)
        roll.side = side
        if any(map(factor_of, pool)):
            roll.band = None
            if sum(bool(part.dice) for part in pool) > 1:
                roll.face_band = lambda faces: min(Pool(tuple(pool), faces).total, most)
        return Pool(tuple(pool), self.roll(roll))

    def record(self, event: Event, *, direct: bool = False) -> None:
        """Note that this has happened. A `direct` event is caused by the one just before it."""
        if not self.quiet:
            cause = len(self.events) - 1 if direct else self.cause
            self.events.append(replace(event, cause=cause, seen_by=event.witnesses()))

    def lead(self, event: Event, *, direct: bool = False) -> None:
        """Record an event that is the cause of whatever this stage records or queues next."""
        if not self.quiet:
            self.cause = self._stage_cause
            self.record(event, direct=direct)
            self.cause = len(self.events) - 1

    def mark(self, fact: Hashable) -> None:
        """Note a fact for the odds to count, such as a hit."""
        self.marks |= {fact}

    def then(self, rule: Callable[..., object], *arguments: object) -> None:
        """Queue `rule(table, *arguments)` to follow this stage, ahead of what earlier stages queued.

        The arguments of any stage that the odds run must be hashable.
        """
        at, agenda, stage = self._queued, self.agenda, ((rule, arguments, self.cause),)
        self.agenda = agenda + stage if at == len(agenda) else agenda[:at] + stage + agenda[at:]
        self._queued = at + 1

    def run_stage(self) -> None:
        (rule, arguments, cause), self.agenda, self._queued = self.agenda[0], self.agenda[1:], 0
        self.cause = self._stage_cause = cause
        rule(self, *arguments)

    def run(self) -> None:
        while self.agenda:
            self.run_stage()

    def fork(self, answerer: Answerer) -> Self:
        """Return a copy that records no events."""
        # Subclasses rebind their changes and never mutate them, so a shallow copy will do.
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, answerer=answerer, quiet=True)
        return twin

    def key(self) -> Hashable:
        """Return a value that is equal for two forks from which play would go on alike."""
        return self.agenda, self.marks

    def commit(self) -> Any:
        """Return the state with the changes made."""
        raise NotImplementedError


def recording(record: Callable[Concatenate[T, P], None]) -> Callable[Concatenate[T, P], None]:
    """Mark a function that only records events, so that the odds skip it."""

    @wraps(record)
    def unless_quiet(table: T, /, *args: P.args, **kwargs: P.kwargs) -> None:
        if not table.quiet:
            record(table, *args, **kwargs)

    return unless_quiet

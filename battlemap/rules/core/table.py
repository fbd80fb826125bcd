"""The working surface on which one order is resolved."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

from battlemap.narration.log import Cue, LogEntry, Span
from battlemap.rules.core.dice import Dice
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.questions import Answer, Answerer, Choice, Faces, Question, Roll, Unanswered

P = ParamSpec("P")
T = TypeVar("T", bound="Table")
Stage = tuple[Callable[..., None], tuple[object, ...]]


def nobody(question: Question) -> Answer:
    raise Unanswered(question)


class Table:
    """Collects an order's changes and log over a state that is never touched.

    A rule that sets off more rules queues them as stages with `then`. Play runs the stages one
    after another; the odds merge equal outcomes between them.
    """

    agenda: tuple[Stage, ...] = ()
    # Facts that leave no trace in the state but that the odds count, such as a hit.
    marks: frozenset[Hashable] = frozenset()
    _queued = 0

    def __init__(self, answerer: Answerer = nobody, *, force: bool = False, quiet: bool = False) -> None:
        self.answerer = answerer
        self.force = force
        self.quiet = quiet
        self.entries: list[LogEntry] = []
        self.cues: list[Cue] = []

    def require(self, holds: object, reason: str) -> None:
        if not holds:
            self.refuse(reason)

    def refuse(self, reason: str) -> None:
        """Refuse the order or, if the GM insists, log that and carry on."""
        if not self.force:
            raise Refusal(reason)
        self.say("ruling", "The GM overrules", note=reason)

    def ask(self, question: Question) -> Answer:
        return self.answerer(question)

    def roll(self, roll: Roll) -> Faces:
        return cast("Faces", self.ask(roll))

    def choose(self, choice: Choice) -> str:
        return next(iter(choice.options)) if len(choice.options) == 1 else cast(str, self.ask(choice))

    def agree(self, title: str, detail: str = "", unit: str | None = None) -> bool:
        """Ask yes or no. The odds assume no."""
        return self.choose(Choice(title, {"no": "No", "yes": "Yes"}, detail, unit)) == "yes"

    def roll_dice(self, dice: Dice, title: str, side: str | None = None) -> tuple[int, str]:
        """The total of dice that are no unit's, and its working."""
        roll = Roll(dice.sides, title, str(dice), side=side)
        faces = self.roll(roll) if dice.sides else ()
        total = sum(faces) + dice.bonus
        return total, f"{total} = {dice} ({', '.join(map(str, faces))})" if faces else str(total)

    def roll_pool(
        self, pool: Sequence[Modifier], title: str, unit: str | None, most: int
    ) -> tuple[int, Faces]:
        """Roll all of a pool's dice as one question. Totals from `most` up are alike to the rule."""
        dice = tuple([die for part in pool for die in part.dice])
        bonus = sum([part.amount for part in pool])
        if not dice:
            return max(0, bonus), ()
        detail = "" if self.quiet else " + ".join(f"{Dice(p.dice, p.amount)} ({p.source})" for p in pool)
        faces = self.roll(Roll(dice, title, detail, unit=unit, band=lambda n: max(0, min(n + bonus, most))))
        return max(0, sum(faces) + bonus), faces

    def say(
        self, kind: str, *title: str | Span, note: str = "", workings: Sequence[str] = (), badge: str = ""
    ) -> None:
        if not self.quiet:
            spans = tuple(Span(part) if isinstance(part, str) else part for part in title)
            self.entries.append(LogEntry(kind, spans, note, tuple(workings), badge))

    def add(self, *workings: str, note: str = "", badge: str = "") -> None:
        """Say more about the last entry."""
        if not self.quiet:
            last = self.entries[-1]
            self.entries[-1] = replace(
                last, workings=last.workings + workings, note=note or last.note, badge=badge or last.badge
            )

    def mark(self, fact: Hashable) -> None:
        self.marks |= {fact}

    def then(self, rule: Callable[..., None], *arguments: object) -> None:
        """Queue `rule(table, *arguments)` to follow this stage, ahead of what earlier stages queued.

        The arguments of any stage that the odds run must be hashable.
        """
        at, agenda, stage = self._queued, self.agenda, ((rule, arguments),)
        self.agenda = agenda + stage if at == len(agenda) else agenda[:at] + stage + agenda[at:]
        self._queued = at + 1

    def run_stage(self) -> None:
        (rule, arguments), self.agenda, self._queued = self.agenda[0], self.agenda[1:], 0
        rule(self, *arguments)

    def run(self) -> None:
        while agenda := self.agenda:
            (rule, arguments), self.agenda, self._queued = agenda[0], agenda[1:], 0
            rule(self, *arguments)

    def fork(self, answerer: Answerer) -> Self:
        """A quiet copy. Subclasses rebind their changes and never mutate them, so it is shallow."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, answerer=answerer, quiet=True)
        return twin

    def key(self) -> Hashable:
        """Equal for two forks of one table from which play would go on alike."""
        return self.agenda, self.marks

    def commit(self) -> Any:
        """The state with the changes made."""
        raise NotImplementedError


def narration(tell: Callable[Concatenate[T, P], None]) -> Callable[Concatenate[T, P], None]:
    """Mark a function that only writes the log, so that the odds skip it."""

    @wraps(tell)
    def unless_quiet(table: T, /, *args: P.args, **kwargs: P.kwargs) -> None:
        if not table.quiet:
            tell(table, *args, **kwargs)

    return unless_quiet

"""The one path for every change to a battle."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from battlemap.controller.chronicle import Chronicle
from battlemap.controller.store import Framing, Head, Pending, Step, Store, line_to, lines_of
from battlemap.controller.systems import presenter_for
from battlemap.narration.log import Cue, LogEntry
from battlemap.rules.core.common_events import Reasoned
from battlemap.rules.core.errors import BadInput, Refusal, SaveFailed
from battlemap.rules.core.events import Event
from battlemap.rules.core.generator import DiceGenerator
from battlemap.rules.core.gm.audience import written_audience
from battlemap.rules.core.questions import Answer, Answerer, Question, Roll, Unanswered
from battlemap.rules.core.schema import Library, Order
from battlemap.rules.core.story.beats import beats_of
from battlemap.rules.core.system import Json
from battlemap.rules.core.table import nobody
from battlemap.rules.core.views import Audience, Marking

# An order that is refused with this many sets of answers is taken to be refused with any.
_TRIES = 20


@dataclass(frozen=True, slots=True)
class Waiting:
    """An order that has stopped for an answer, with the events that it has recorded so far."""

    order: Order
    answers: tuple[Answer, ...]
    # The title of the question that each of those answered.
    answered: tuple[str, ...]
    question: Question
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Place:
    """Where play stands, with all that it takes to go back there."""

    line: list[int]
    position: int
    dice: DiceGenerator
    waiting: Waiting | None


class Controller:
    """Resolves orders against an immutable state and records a step for each; undo moves a cursor."""

    def __init__(
        self, store: Store, library: Library, within: "tuple[Controller, str] | None" = None
    ) -> None:
        """`within` is the war that holds this battle, if one does, and the battle's key there."""
        self.store, self._within = store, within
        self.system = store.system
        self.presenter = presenter_for(store.system.mode)
        self.library = library
        self.dice = DiceGenerator(store.head.seed, store.head.thrown)
        # The steps from the set-up to the end of redo, and how far along them play stands.
        self.line = line_to(store, store.head.tip)
        self.position = self.line.index(store.head.cursor)
        self.state = store.state_at(store.head.cursor)
        self._audience, self.framing = store.head.audience, store.head.framing
        self.waiting: Waiting | None = None
        self.save_error: str | None = None
        # The kind of the order that was last resolved here.
        self.last_order = self._why = ""
        # Whether the last answer ended its order and yet changed nothing, as "later" does.
        self.put_off = False
        self.listeners: list[Callable[[tuple[Cue, ...]], None]] = []
        self._untold: list[tuple[Cue, ...]] | None = None
        # Where play really stands, while orders are only being tried.
        self._real: Place | None = None
        self._view: tuple[Any, Any] | None = None
        if store.head.pending:
            self._resume(store.head.pending)

    @property
    def view(self) -> Any:
        """All that the GM sees of the present state. It is worked out when first asked for."""
        if not self._view or self._view[0] is not self.state:
            self._view = (self.state, self.system.view(self.state, self._view))
        return self._view[1]

    def read(self, data: Any) -> Order:
        """Turn an order's keys into an `Order`, or raise BadInput."""
        return self.system.read_order(data, self.library)

    def begin(self, answerer: Answerer | None = None) -> None:
        """Start the battle, unless it has started."""
        if not self.waiting and (opening := self.system.opening(self.state)):
            self.give(opening, answerer)

    def give(self, order: Order, answerer: Answerer | None = None, why: str = "") -> None:
        """Resolve an order, and log `why` for the GM. A Refusal or BadInput changes nothing."""
        if self.waiting:
            raise Refusal(f"Still waiting for an answer ({self.waiting.question.title})", final=True)
        self._why = why
        self._resolve(order, (), answerer or self._roll_unless_typed)

    def answer(self, answer: Answer | None = None) -> None:
        """Answer the waiting question. With no answer the app rolls."""
        if not self.waiting:
            raise Refusal("Nothing is waiting for an answer", final=True)
        question = self.waiting.question
        if answer is None:
            answer = self.roll(question)
        question.check(answer)
        self._resolve(self.waiting.order, (*self.waiting.answers, answer), self._roll_unless_typed)

    def finish_waiting(self, answerer: Answerer) -> None:
        """Finish the waiting order, if there is one, with answers from `answerer`."""
        if self.waiting:
            self._resolve(self.waiting.order, self.waiting.answers, answerer)

    def roll(self, question: Question) -> Answer:
        """Roll the app's dice for a question. A choice cannot be rolled, and raises BadInput."""
        if not isinstance(question, Roll):
            raise BadInput(f"{question.title}: choose {' or '.join(question.options)}")
        return self.dice.roll(question)

    @property
    def can_undo(self) -> bool:
        return self.position > 0 or self.waiting is not None

    @property
    def can_redo(self) -> bool:
        return self.position < len(self.line) - 1 and self.waiting is None

    def undo(self) -> None:
        """Take back the last step or, while a question waits, the order that asked it."""
        if not self.can_undo:
            raise Refusal("There is nothing to undo", final=True)
        self._go_to(self.position if self.waiting else self.position - 1)

    def redo(self) -> None:
        if not self.can_redo:
            raise Refusal("There is nothing to redo", final=True)
        self._go_to(self.position + 1)

    def restore_points(self) -> list[int]:
        """Return the last step of each line of play that was left, the newest first."""
        passed = {*self.store.parents.values(), self.line[self.position]}
        return [step for step in reversed(list(self.store.parents)) if step not in passed]

    def play_on_from(self, line: Sequence[int], position: int) -> None:
        """Go to this position of a line. No step is deleted, so the line that is left can be restored."""
        self.state = self.store.state_at(line[position])
        if list(line) != self.line[: len(line)]:
            self.line = list(line)
        self._go_to(position)

    def begin_trial(self) -> None:
        """Let orders be tried. Until `end_trial`, whatever is saved says that play stands here."""
        self._real = Place(list(self.line), self.position, replace(self.dice), self.waiting)

    def end_trial(self) -> None:
        """Put the battle back as it was when the trial began."""
        if real := self._real:
            self.line, self.position = real.line, real.position
            self.dice, self.waiting = real.dice, real.waiting
            self.state, self._real, self.put_off = self.store.state_at(real.line[real.position]), None, False
            self.save()

    def chronicle(self, *, players: bool, line: Sequence[int] | None = None) -> Chronicle:
        """Return the battle so far, or another line of it, as the GM or the players know it."""
        present = tuple(self.line[: self.position + 1])
        steps = present if line is None else tuple(line)
        chronicle = Chronicle(self.store, steps, self.audience if players else None)
        undone = players and self.can_redo and steps == present
        return chronicle.before_undo(tuple(self.line)) if undone else chronicle

    @property
    def outermost(self) -> "Controller":
        """The controller of the whole file: this one, unless a war holds this battle."""
        return self._within[0] if self._within else self

    @property
    def audience(self) -> Audience:
        """What the players may know of this battle, which follows from the file's one setting."""
        if not self._within:
            return self._audience
        outer, key = self._within
        within = outer.presenter.audience_within(outer.state, key, outer.audience)
        return replace(within, revealed=self._audience.revealed)

    def set_audience(self, audience: Audience) -> None:
        """Change the setting of the whole file. Its sides are those of the `outermost` state."""
        whole = self.outermost
        whole._audience = replace(
            audience, revealed=whole._audience.revealed, markings=whole._audience.markings
        )
        if whole is not self:
            whole._write()
        self.save()

    def mark_with_the_last_step(self, sides: tuple[str, ...]) -> None:
        """Make these the players' sides, for as long as the last step is not undone."""
        whole = self.outermost.audience
        marking = Marking(self.line[self.position], whole.sides, sides)
        self._audience = replace(self._audience, markings=(*self._audience.markings, marking))
        self.set_audience(replace(whole, sides=sides))

    def _follow_markings(self) -> None:
        """Undo or redo each marking along with its step, unless the GM has chosen other sides since."""
        own, played = self._audience.markings, set(self.line[: self.position + 1])
        sides = self.outermost.audience.sides
        for each in reversed(own):
            if not each.undone and each.step not in played and sides == each.after:
                sides = each.before
        for each in own:
            if each.undone and each.step in played and sides == each.before:
                sides = each.after
        markings = tuple(replace(each, undone=each.step not in played) for each in own)
        if markings != own:
            self._audience = replace(self._audience, markings=markings)
            self.set_audience(replace(self.outermost.audience, sides=sides))

    def toggle_revealed(self, key: str) -> None:
        """Show the players the consequences of the event with this key, or veil them again."""
        self._audience = replace(self._audience, revealed=tuple(sorted({*self._audience.revealed} ^ {key})))
        self.save()

    def scenario(self) -> Json:
        """Write the battle as it stands as a scenario, in which the players know no more than they do now."""
        return self.system.written(self.state) | written_audience(self.audience, self.state.sides)

    def set_framing(self, framing: Framing | None) -> None:
        self.framing = framing
        self._write()

    def step(self, position: int) -> Step:
        return self.store.step_at(self.line[position])

    def events(self, position: int) -> tuple[Event, ...]:
        return self.step(position).events

    def lines(self, position: int) -> tuple[LogEntry, ...]:
        """Return one step's lines in the GM's log."""
        return lines_of(self.store, self.line[position])

    def log(self) -> Iterator[LogEntry]:
        for position in range(1, self.position + 1):
            yield from self.lines(position)

    def save(self, cues: tuple[Cue, ...] = ()) -> None:
        """Write the battle and tell the listeners. Play goes on if it cannot be written."""
        self._write()
        if self._untold is not None:
            self._untold.append(cues)
            return
        for listener in self.listeners:
            listener(cues)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Write each step as it is made, but tell the listeners of them all at once, at the end."""
        self._untold = untold = list[tuple[Cue, ...]]()
        try:
            yield
        finally:
            self._untold = None
            for listener in self.listeners if untold else ():
                listener(tuple(cue for cues in untold for cue in cues))

    def retry(self) -> bool:
        """Try again to write a battle whose last save failed. Return whether it is now saved."""
        if self.save_error:
            self._write()
        return not self.save_error

    def _write(self) -> None:
        real = self._real or self
        waiting, dice = real.waiting, real.dice
        pending = Pending(waiting.order.written(), waiting.answers) if waiting else None
        cursor, tip = real.line[real.position], real.line[-1]
        try:
            self.store.save(Head(cursor, tip, dice.seed, dice.thrown, pending, self._audience, self.framing))
            self.save_error = None
        except SaveFailed as failure:
            self.save_error = str(failure)

    def _go_to(self, position: int) -> None:
        self.state = self.store.state_at(self.line[position])
        self.position, self.waiting, self.put_off = position, None, False
        if self._audience.markings:
            self._follow_markings()
        self.save()

    def _roll_unless_typed(self, question: Question) -> Answer:
        if isinstance(question, Roll) and not self.system.typed(self.state, question):
            return self.dice.roll(question)
        raise Unanswered(question)

    def _resolve(self, order: Order, known: tuple[Answer, ...], answerer: Answerer) -> None:
        """Resolve the order, and then each beat that it brings due, as steps of their own."""
        story, stepped = beats_of(self.system), self._step(order, known, answerer, new=not known)
        self._why = ""
        while stepped and story and (due := story.follow_up(self.state)):
            stepped = self._step(due, (), answerer)

    def _step(
        self, order: Order, known: tuple[Answer, ...], answerer: Answerer, *, new: bool = False
    ) -> bool:
        """Run one order, and record it unless it waits or changes nothing. Return whether it was recorded."""
        dice = replace(self.dice)
        answers = _Answers(known, answerer)
        table = self.system.table(self.state, order, answers)
        table.inner_battle = self.store.inner
        if self._why:
            table.record(Reasoned(self._why))
        try:
            table.run()
        except Unanswered as stop:
            if new and (refusal := self._sure_refusal(order)):
                self.dice = dice
                raise refusal from None
            self.waiting = answers.waiting(order, stop.question, table.events)
            self.save()
            return False
        except (Refusal, BadInput):
            self.dice = dice
            raise
        self.waiting, self.last_order = None, order.do
        state = table.commit()
        if stepped := bool(table.events or state != self.state):
            step = Step(order.written(), tuple(table.events))
            self.line[self.position + 1 :] = [self.store.add(self.line[self.position], state, step)]
            self.position, self.state = self.position + 1, state
        self.put_off = not stepped and bool(known)
        self.save(self.presenter.cues(table.events))
        return stepped

    def _sure_refusal(self, order: Order) -> Refusal | BadInput | None:
        """Try an order with made-up answers, so that nobody is asked to roll for one that cannot be given."""
        dice, refusal = DiceGenerator(0), None

        def made_up(question: Question) -> Answer:
            if isinstance(question, Roll):
                return dice.roll(question)
            return list(question.options)[dice.face(len(question.options)) - 1]

        for _ in range(_TRIES):
            table = self.system.table(self.state, order, made_up)
            table.inner_battle = self.store.inner
            try:
                table.run()
            except (Refusal, BadInput) as error:
                refusal = error
            else:
                return None
        return refusal

    def _resume(self, pending: Pending) -> None:
        """Ask the saved question again. If the rules now ask otherwise, the order is dropped."""
        answers = _Answers(pending.answers, nobody)
        try:
            order = self.read(pending.order)
            table = self.system.table(self.state, order, answers)
            table.run()
        except Unanswered as stop:
            self.waiting = answers.waiting(order, stop.question, table.events)
        except (Refusal, BadInput):
            self.waiting = None


class _Answers:
    """An answerer that repeats the answers given so far, then asks for more and records them."""

    def __init__(self, answers: tuple[Answer, ...], answerer: Answerer) -> None:
        self._given, self._answerer, self._titles = list(answers), answerer, list[str]()

    def __call__(self, question: Question) -> Answer:
        if len(self._titles) == len(self._given):
            self._given.append(self._answerer(question))
        question.check(answer := self._given[len(self._titles)])
        self._titles.append(question.title)
        return answer

    def waiting(self, order: Order, question: Question, events: Sequence[Event]) -> Waiting:
        return Waiting(order, tuple(self._given), tuple(self._titles), question, tuple(events))

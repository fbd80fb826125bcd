"""The rules of beats. A mode says what its conditions mean, and how one of its orders is run."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any, Generic, TypeVar

from battlemap.rules.core.common_events import (
    BeatDropped,
    BeatPlayed,
    BeatWritten,
    HandoutShown,
    HandoutTaken,
    LeftOut,
)
from battlemap.rules.core.errors import BadInput, Refusal, in_entry, require_at_most, within
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.names import find, fold
from battlemap.rules.core.overlay import Overlay
from battlemap.rules.core.questions import Answerer, Choice
from battlemap.rules.core.schema import Library, Order, OrderBook
from battlemap.rules.core.story.model import MOST_BEATS, Beat, BeatCondition, Cause, Handout, Mark, Standing
from battlemap.rules.core.story.names import Names
from battlemap.rules.core.story.orders import AnswerDue, PlayBeat, RemoveBeat, Show, WriteBeat
from battlemap.rules.core.story.specs import BeatEntry
from battlemap.rules.core.story.writing import (
    Cast,
    beat_of,
    flattened,
    require_no_ring,
    with_beats,
    written_beat,
)
from battlemap.rules.core.system import Json

S = TypeVar("S")
AnyTable = Overlay[Any, Any]
# The first word of the purpose of the question that a beat puts. The second is its id.
BEAT = "beat"
_ANSWERS = {"yes": "Play it", "later": "Later", "no": "Drop it"}
_OF_THE_STORY = frozenset({"start", "beats-due", "write-beat", "remove-beat"})


def note_plot(table: AnyTable, **changes: Any) -> None:
    """Change those fields of the battle's plot."""
    table.amend(plot=evolve(table.battle.plot, changes))


class BeatRules(ABC, Generic[S]):
    """The rules of beats, for a state `S` that has the fields `story` and `plot`."""

    period = "round"
    causes: tuple[Cause, ...]
    # The orders that belong to a piece's turn, and so to no beat.
    not_the_gms: Collection[str] = ()

    def join(self, rules: dict[type[Order], Any], table: Callable[[S, Order, Answerer], AnyTable]) -> None:
        """Add the story's rules to a mode's. `table` queues an order, and looks for no beat or victory."""
        rules.update(self.rules())
        self.book, self._table = OrderBook(rules), table

    @abstractmethod
    def now(self, state: S) -> int:
        """Return the round, which is 0 before the start."""

    @abstractmethod
    def names(self, state: S) -> Names: ...

    @abstractmethod
    def judge(self, state: S, before: S, order: Order) -> Callable[[BeatCondition], bool]:
        """Return a test of the mode's conditions, now that the order has led from `before` to `state`."""

    def is_decided(self, state: S) -> bool:
        """Whether the battle is over."""
        return False

    def rules(self) -> dict[type[Order], Callable[[Any, Any], None]]:
        return {
            PlayBeat: self._play,
            AnswerDue: self._answer,
            WriteBeat: self._write,
            RemoveBeat: self._remove,
            Show: _show,
        }

    def read_order(self, data: Any, library: Library | None) -> Order:
        """Read an order. A beat's own orders take what they need from the library now, as rules cannot."""
        order = self.book.read(data, library)
        if not isinstance(order, WriteBeat):
            return order
        beat = order.beat.model_copy(update={"do": self._orders(order.beat, library)})
        return order.model_copy(update={"beat": beat})

    def _orders(self, entry: BeatEntry, library: Library | None) -> tuple[Json, ...]:
        """Check a beat's orders and the kinds of its conditions, and return the orders as written."""
        written = []
        for number, data in enumerate(entry.do, start=1):
            with within(f"do #{number}"):
                written.append(self.book.read(data, library).written())
                for each in flattened(written[-1:]):
                    if each["do"] in _OF_THE_STORY or each["do"] in self.not_the_gms:
                        raise BadInput(f'"{each["do"]}" is not an order that a beat can give')
        for condition in entry.when:
            if (cause := condition.condition().cause) not in self.causes:
                raise BadInput(f'when: this mode has no condition "{cause}"')
        return tuple(written)

    def taken_in(self, state: S, entries: Collection[BeatEntry], library: Library) -> S:
        """Check a scenario's beats, and return the state with them."""
        beats: dict[str, Beat] = {}
        for number, entry in enumerate(entries, start=1):
            with in_entry("beats", number, entry.id):
                if fold(entry.id) in beats:
                    raise BadInput("an earlier beat has that id")
                beats[fold(entry.id)] = beat_of(entry, self._orders(entry, library))
        cast, checked = Cast(self.names(state), beats.values()), {}
        for number, beat in enumerate(beats.values(), start=1):
            with in_entry("beats", number, beat.id):
                checked[beat.id] = cast.checked(beat)
        require_no_ring(checked)
        return evolve(state, {"story": with_beats(state, checked, (each.picture for each in entries))})

    def waiting(self, state: Any) -> list[Beat]:
        return [
            beat for key, beat in state.story.beats.items() if state.plot.standing(key) is Standing.WAITING
        ]

    def cast(self, state: Any) -> Cast:
        return Cast(self.names(state), state.story.beats.values())

    def warnings(self, state: S) -> list[str]:
        """Return a warning for each waiting beat that names something no longer there."""
        if not (waiting := self.waiting(state)):
            return []
        cast = self.cast(state)
        return [
            f'The beat "{b.title}" names something that is no longer there.'
            for b in waiting
            if cast.trimmed(b) != b
        ]

    def written(self, state: Any, names: Names) -> tuple[list[Json], list[str]]:
        """Return the waiting beats for a scenario that has only these `names`, and what that leaves out."""
        whole = beats = self.waiting(state)
        # An order that is left out may be the one that brought a piece.
        while (trimmed := list(map(Cast(names, beats).trimmed, beats))) != beats:
            beats = trimmed
        cut = [f'a part of the beat "{b.title}"' for b, was in zip(beats, whole, strict=True) if b != was]
        if len(whole) < len(state.story.beats):
            cut.append("the beats that have been played or dropped")
        return [written_beat(beat, state.story, self.period) for beat in beats], cut

    def report(self, state: Any) -> Json:
        return {
            key: {"title": b.title, "status": state.plot.standing(key)}
            for key, b in state.story.beats.items()
        }

    def follow_up(self, state: Any) -> Order | None:
        """Return the order that asks about the beats that are due, if any are."""
        return AnswerDue() if state.plot.due else None

    def notice(self, table: AnyTable, before: Any, order: Order) -> None:
        """Mark the beats that the order has brought due. Each is put off at once, so "later" is no step."""
        table.lay_over(state := table.commit())
        plot, now = state.plot, self.now(state)
        due = set(plot.due if isinstance(order, AnswerDue) else ())
        fresh = {}
        if now:
            holds, marks = self.judge(state, before, order), plot.marks
            for key, beat in state.story.beats.items():
                if mark := marks.get(key):
                    if mark.standing is Standing.WAITING and mark.round < now:
                        fresh[key] = Mark(Standing.WAITING, now)
                    continue
                for each in beat.when:
                    if _holds(each, now, marks, holds):
                        fresh[key] = Mark(Standing.WAITING, now)
        if fresh and self.now(before) and self.is_decided(before) and self.is_decided(state):
            fresh = {}
        if fresh or (plot.due and (table.events or state is not before)):
            queue = tuple(key for key in state.story.beats if key in due or key in fresh)
            note_plot(table, marks=plot.marks | fresh, due=queue)

    def _answer(self, table: AnyTable, _: AnswerDue) -> None:
        """Ask about the due beats in turn, until one is played or dropped."""
        battle = table.battle
        for place, key in enumerate(battle.plot.due, start=1):
            beat = battle.story.beats.get(key)
            if not beat or battle.plot.standing(key) is not Standing.WAITING:
                continue
            note = "The players see nothing of it yet"
            question = Choice(beat.title, _ANSWERS, note, purpose=(BEAT, key), otherwise="later")
            if (answer := table.choose(question) if beat.ask else "yes") == "later":
                continue
            note_plot(table, due=battle.plot.due[place:])
            if answer == "yes":
                self._play(table, PlayBeat.model_construct(id=key))
            else:
                self._mark(table, beat, Standing.DROPPED)
                table.record(BeatDropped(beat.title))
            return
        if self.is_decided(evolve(battle, {"plot": evolve(battle.plot, {"due": ()})})):
            note_plot(table, due=())

    def _mark(self, table: AnyTable, beat: Beat, standing: Standing) -> None:
        note_plot(table, marks=table.battle.plot.marks | {beat.id: Mark(standing, self.now(table.commit()))})

    def _begin(self, table: AnyTable, name: str) -> list[tuple[Beat, Json]]:
        """Mark the beat of that name as played, show its handout, and return its orders."""
        beats, plot = table.battle.story.beats, table.battle.plot
        beat = beats[find(name, beats, "beat")]
        table.require(plot.standing(beat.id) is not Standing.PLAYED, f"{beat.title} has been played")
        self._mark(table, beat, Standing.PLAYED)
        table.record(BeatPlayed(beat.title, beat.notes))
        if beat.read or beat.picture:
            note_plot(table, handout=Handout(beat.title, beat.read, beat.picture))
            table.record(HandoutShown(beat.title, beat.read))
        return [(beat, order) for order in flattened(beat.orders)]

    def _play(self, table: AnyTable, order: PlayBeat) -> None:
        """Play a beat. Each order has a table of its own, so that one that is refused leaves no trace."""
        coming = deque(self._begin(table, order.id))
        table.force = False
        while coming:
            beat, written = coming.popleft()
            try:
                if written["do"] == "beat":
                    coming.extendleft(reversed(self._begin(table, written["id"])))
                    continue
                own = self._table(table.commit(), self.book.read(written, None), table.ask)
                own.quiet = table.quiet
                own.run()
            except (Refusal, BadInput) as error:
                table.record(LeftOut(beat.title, written["do"], str(error)))
                continue
            start = len(table.events)
            table.events += [e if e.cause is None else replace(e, cause=e.cause + start) for e in own.events]
            table.lay_over(own.commit())

    def _write(self, table: AnyTable, order: WriteBeat) -> None:
        battle, entry = table.commit(), order.beat
        was = next((each for each in battle.story.beats.values() if fold(each.id) == fold(entry.id)), None)
        beat = beat_of(entry, self._orders(entry, None))
        if was:
            beat = replace(beat, id=was.id)
        beats = battle.story.beats | {beat.id: beat}
        require_at_most(MOST_BEATS, len(beats), "beats", holder="a story")
        beats[beat.id] = beat = Cast(self.names(battle), beats.values()).checked(beat)
        require_no_ring(beats)
        if beat != was:
            table.amend(story=with_beats(battle, beats, [entry.picture]))
            if was and was.when != beat.when:
                _forget(table, beat.id)
            table.record(BeatWritten(beat.title))

    def _remove(self, table: AnyTable, order: RemoveBeat) -> None:
        story = table.battle.story
        beat = story.beats[find(order.id, story.beats, "beat")]
        rest = {key: each for key, each in story.beats.items() if each is not beat}
        table.amend(story=with_beats(table.battle, rest))
        _forget(table, beat.id)
        table.record(BeatWritten(beat.title, removed=True))


def _holds(
    each: BeatCondition, now: int, marks: Mapping[str, Mark], holds: Callable[[BeatCondition], bool]
) -> bool:
    if each.cause is Cause.ROUND:
        return now >= each.number
    if each.cause is Cause.AFTER:
        mark = marks.get(each.name)
        return mark is not None and mark.standing is Standing.PLAYED and now >= mark.round + each.number
    return holds(each)


def _forget(table: AnyTable, beat: str) -> None:
    """Make a beat wait again, as if it had never come due."""
    note_plot(table, marks={key: mark for key, mark in table.battle.plot.marks.items() if key != beat})


def _show(table: AnyTable, order: Show) -> None:
    story, picture = table.battle.story, order.picture.key if order.picture else ""
    handout = Handout(order.title, order.words, picture) if order.title or order.words or picture else None
    if handout != table.battle.plot.handout:
        note_plot(table, handout=handout)
        if (kept := with_beats(table.battle, story.beats, [order.picture])) != story:
            table.amend(story=kept)
        table.record(HandoutShown(order.title, order.words) if handout else HandoutTaken())


def beats_of(system: object) -> BeatRules[Any] | None:
    """Return a rule system's rules for beats, if it has a planned story."""
    found: BeatRules[Any] | None = getattr(system, "story", None)
    return found

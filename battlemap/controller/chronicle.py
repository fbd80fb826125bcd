"""A line of steps as the GM or the players know it. Reading one never changes the battle."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from battlemap.controller.store import Step, Store, as_damage, line_to
from battlemap.controller.systems import presenter_for
from battlemap.narration.log import Cue, Importance, LogEntry, Weight
from battlemap.narration.presenter import HeldBattle
from battlemap.narration.story import Passage, StoryLine
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Audience, PlayersView, Sight


@dataclass
class Chapter:
    """A round: how things stood as it began, and what was said in it."""

    sight: Sight
    position: int
    entries: list[LogEntry] = field(default_factory=list)


class Chronicle:
    """Reads a line of steps for the GM or, given an audience, only as the players may know it.

    Between two orders of play the GM may give any run of orders: put a unit down, say, and then hide it. The
    players get each such run as it ended. No step within it shows or names a piece that is unknown by then.
    """

    def __init__(
        self, store: Store, line: Sequence[int], audience: Audience | None, last: int | None = None
    ) -> None:
        self._store, self._line, self._setting = store, line, audience
        self.presenter = presenter_for(store.system.mode)
        self.last = len(line) - 1 if last is None else last
        self._runs: dict[int, range] = {}
        self._known: dict[int, frozenset[str]] = {}

    @property
    def for_players(self) -> bool:
        return self._setting is not None

    @cached_property
    def audience(self) -> Audience | None:
        """What the players know by the last step, or None if the reader is the GM."""
        return self._setting and self.presenter.audience_by(partial(self._state, self.last), self._setting)

    def until(self, position: int) -> "Chronicle":
        """Return the same chronicle, ending at this position."""
        if not 0 <= position <= self.last:
            raise BadInput(f"there is no step {position}; the steps go from 0 to {self.last}")
        return Chronicle(self._store, self._line, self._setting, position)

    def before_undo(self, line: Sequence[int]) -> "Chronicle":
        """Return this chronicle, aware of the undone steps of `line` if they hide a piece that is new."""
        whole = Chronicle(self._store, line, self._setting, self.last)
        if not whole.is_amid_edits:
            return self
        run = whole._run(self.last)
        new = whole._pieces(self.last) - (whole._pieces(run.start - 1) if run.start else frozenset())
        return whole if new - whole._pieces(run[-1]) else self

    @property
    def is_amid_edits(self) -> bool:
        """Whether its last step is one of a run of the GM's orders that went on."""
        return not self._is_settled(self.last)

    def inner_battles(self) -> Iterator[tuple[HeldBattle, "Chronicle | None", list[LogEntry]]]:
        """Yield each battle that is held within this one, its steps if it has any, and what came of it."""
        state = self._state(self.last)
        for battle in self.presenter.inner_battles(state):
            steps = None
            if store := self._store.inner(battle.key):
                within = self.audience and self.presenter.audience_within(state, battle.key, self.audience)
                within = within and replace(within, revealed=store.head.audience.revealed)
                steps = Chronicle(store, line_to(store, store.head.cursor), within)
            if (outcome := self._outcome_of(battle)) or steps:
                yield battle, steps, outcome

    def _outcome_of(self, battle: HeldBattle) -> list[LogEntry]:
        """Return the news of the step that decided a battle."""

        def is_decided(position: int) -> bool:
            held = self.presenter.inner_battles(self._state(position))
            return any(each.key == battle.key and each.decided for each in held)

        told = self.told(bisect_left(range(self.last), True, key=is_decided)) if battle.decided else ()
        return [each for each in told if each.importance.weight is not Weight.DETAIL]

    def sight(self, position: int = -1) -> Sight:
        """Return the battle at this position, as this chronicle's reader sees it."""
        if self.audience:
            return self.players_view(position)
        return self.presenter.gm_sight(self._state(position % (self.last + 1)))

    def players_view(self, position: int = -1) -> PlayersView:
        """Return what the players see at this position."""
        position, audience = position % (self.last + 1), self.audience or Audience()
        if self._is_settled(position):
            return self.presenter.players_view(self._state(position), audience)
        run = self._run(position)
        if not run.start:
            return self.presenter.players_view(self._state(run[-1]), audience)
        # Edits show only once they are finished. A ruling that the players are told of shows at once.
        shown = next(filter(self.told, range(position, run.start - 1, -1)), run.start - 1)
        withheld = self._pieces(shown, everything=True) - self._pieces(run[-1])
        return self.presenter.players_view(self._state(shown), replace(audience, withheld=tuple(withheld)))

    def told(self, position: int, count: int | None = None) -> tuple[LogEntry, ...]:
        """Return the lines for a step's events, or for its first `count` events."""
        return tuple(each.entry for each in self._passages(position, count))

    def story(self, position: int) -> tuple[StoryLine, ...]:
        return self.presenter.storyteller.lines(self._passages(position))

    def _passages(self, position: int, count: int | None = None) -> list[Passage]:
        step, audience = self._step(position), self.audience
        events, after = step.events[:count], partial(self._state, position)
        with as_damage(f"step {self._line[position]}"):
            if not audience:
                return self.presenter.passages(events)
            lines = self.presenter.players_passages(step.order, events, after, audience)
        if not lines or self._is_play(position):
            return lines
        if not (run := self._run(position)).start:
            return []
        known = self._pieces(run.start - 1) | self._pieces(run[-1])
        withheld = tuple(self._pieces(position, everything=True) - known)
        return self.presenter.players_passages(
            step.order, events, after, replace(audience, withheld=withheld)
        )

    def settled_step(self, position: int) -> int | None:
        """Return the step's id if its lines can no longer change, and so may be cached."""
        return self._line[position] if not self.audience or self._is_play(position) else None

    def actor(self, position: int) -> str:
        """Return the id of the piece that an order of play was given to, or "" for any other order."""
        order = self._step(position).order if self._is_play(position) else {}
        return str(order.get("unit") or order.get("hero") or "")

    def _step(self, position: int) -> Step:
        return self._store.step_at(self._line[position])

    def _state(self, position: int) -> Any:
        return self._store.state_at(self._line[position])

    def _is_play(self, position: int) -> bool:
        """Return whether this step's order was given with the players watching."""
        plays = self.presenter.plays
        return plays is None or self._step(position).order.get("do") in plays

    def _is_settled(self, position: int) -> bool:
        """Return whether the GM had finished editing: play went on from here, or this is the last step."""
        return position == len(self._line) - 1 or self._is_play(position) or self._is_play(position + 1)

    def _run(self, position: int) -> range:
        """Return the run of the GM's own steps that holds this one. The first run includes the set-up."""
        if position not in self._runs:
            start = next(filter(self._is_play, range(position, 0, -1)), -1) + 1
            stop = next(filter(self._is_play, range(position, len(self._line))), len(self._line))
            self._runs |= dict.fromkeys(range(start, stop), range(start, stop))
        return self._runs[position]

    def _pieces(self, position: int, *, everything: bool = False) -> frozenset[str]:
        """Return the pieces that the players know of at this step or, with `everything`, all of them."""
        if everything:
            return self.presenter.pieces(self.presenter.gm_sight(self._state(position)))
        if position not in self._known:
            view = self.presenter.players_view(self._state(position), self.audience or Audience())
            self._known[position] = self.presenter.pieces(view)
        return self._known[position]

    def next_frame(self, position: int) -> int | None:
        """Return the next position at which there is anything new to see or read."""
        shown = self.sight(position)
        for at in range(position + 1, self.last + 1):
            finished = not self.audience or self._is_settled(at)
            if self.told(at) or (finished and self.sight(at) != shown):
                return at
        return None

    def first_frame(self) -> int:
        """Return the step at which a replay starts: the first or, for the players, the start of play."""
        steps = range(1, self.last + 1)
        return next((at for at in steps if not self.audience or self._is_play(at)), self.last)

    def chapters(self) -> Iterator[Chapter]:
        """Yield the set-up, and then each round."""
        # A round begins for the players when they see it begin, which may be after a hidden unit's turn.
        chapter, due = Chapter(self.sight(0), 0), False
        for position in range(1, self.last + 1):
            opens = self._round_heading(position)
            told, due = self.told(position), due or opens is not None
            if due and (sight := self.sight(position)).round != chapter.sight.round:
                before = len(self.told(position, opens or 0))
                chapter.entries += told[:before]
                yield chapter
                chapter, told, due = Chapter(sight, position), told[before:], False
            chapter.entries += (entry for entry in told if entry.importance is not Importance.ROUND)
        yield chapter

    def opens_round(self, position: int) -> bool:
        return self._round_heading(position) is not None

    def round_after(self, number: int, position: int) -> int:
        """Return the number of the round after this step, if it was `number` before."""
        opens = self.opens_round(position)
        return self.presenter.round_after(number, self._step(position).events) if opens else number

    def _round_heading(self, position: int) -> int | None:
        """Return the place among a step's events of the one that begins a round."""
        importances = map(self.presenter.importance, self._step(position).events)
        return next((n for n, each in enumerate(importances) if each is Importance.ROUND), None)

    def start_of(self, number: int) -> int:
        """Return the position at which that round begins."""
        for chapter in self.chapters():
            if number and chapter.sight.round == number:
                return chapter.position
        raise BadInput(f"the battle has not reached {self.presenter.chapter.lower()} {number}")


def seen_cues(cues: Sequence[Cue], before: PlayersView, after: PlayersView) -> tuple[Cue, ...]:
    """Keep the cues whose pieces the players can see."""
    if after.spotlight and after.spotlight.veiled:
        return ()
    # A move must be seen at both ends, or its path would give a hiding place away.
    either, both = before.pieces | after.pieces, before.pieces & after.pieces
    return tuple(
        cue
        for cue in cues
        if (cue.kind in ("move", "dash") and cue.unit in both)
        or (cue.kind in ("shot", "strike") and {cue.unit, cue.target} <= either)
        or (cue.kind == "blast" and cue.unit in ("", *either))
        or (cue.kind in ("loss", "gain", "word") and cue.unit in either)
    )

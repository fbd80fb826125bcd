"""A line of steps as the GM or the players know it. Reading one never changes the battle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from battlemap.controller.store import Store
from battlemap.controller.systems import teller_for
from battlemap.narration.log import Cue, Importance, LogEntry
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Audience, PlayersView, Sight


@dataclass
class Chapter:
    """A round: how things stood as it began, and what was said in it."""

    sight: Sight
    position: int
    entries: list[LogEntry] = field(default_factory=list)


class Chronicle:
    """With an audience, nothing comes out of it that the players may not know."""

    def __init__(self, store: Store, line: Sequence[int], audience: Audience | None) -> None:
        self._store, self._line, self._audience = store, line, audience
        self.teller = teller_for(store.system.mode)
        self.last = len(line) - 1

    @property
    def for_players(self) -> bool:
        return self._audience is not None

    def until(self, position: int) -> "Chronicle":
        if not 0 <= position <= self.last:
            raise BadInput(f"there is no step {position}; the steps go from 0 to {self.last}")
        return Chronicle(self._store, self._line[: position + 1], self._audience)

    def sight(self, position: int = -1) -> Sight:
        if self._audience:
            return self.players_view(position)
        return self.teller.gm_sight(self._store.state_at(self._line[position]))

    def players_view(self, position: int = -1) -> PlayersView:
        state = self._store.state_at(self._line[position])
        return self.teller.players_view(state, self._audience or Audience())

    def told(self, position: int) -> tuple[LogEntry, ...]:
        return self._tell(position)

    def _tell(self, position: int, count: int | None = None) -> tuple[LogEntry, ...]:
        """The lines for a step's events, or for its first so many."""
        step = self._line[position]
        said = self._store.said_at(step)
        if not self._audience:
            return said.entries if count is None else self.teller.tell(said.events(self.teller)[:count])
        after = partial(self._store.state_at, step)
        return self.teller.tell_players(said.order, said.events(self.teller)[:count], after, self._audience)

    def latest(self, position: int, known: dict[int, tuple[LogEntry, ...]]) -> tuple[LogEntry, ...]:
        """The last step's entries, or those of the last that had any. `known` keeps the answers by step."""
        at = position
        while at and self._line[at] not in known and not self.told(at):
            at -= 1
        known[self._line[position]] = found = known.get(self._line[at]) or self.told(at)
        return found

    def next_frame(self, position: int) -> int | None:
        """The next step at which there is anything new to see or read."""
        shown = self.sight(position)
        later = filter(self._is_finished, range(position + 1, self.last + 1))
        return next((at for at in later if self.told(at) or self.sight(at) != shown), None)

    def first_frame(self) -> int:
        return next(filter(self._is_finished, range(1, self.last + 1)), 0)

    def _is_finished(self, position: int) -> bool:
        """Of a run of the GM's edits the players see only the end: a unit may be put down, then hidden."""
        if not self._audience or position == self.last:
            return True
        steps = map(self._store.said_at, self._line[position : position + 2])
        importances = {self.teller.importance(event) for said in steps for event in said.events(self.teller)}
        return not importances <= {Importance.EDIT, Importance.PART}

    def chapters(self) -> Iterator[Chapter]:
        """A round begins for the players when they see it begin, which may be after a hidden unit's turn."""
        chapter, due = Chapter(self.sight(0), 0), False
        for position in range(1, self.last + 1):
            events = self._store.said_at(self._line[position]).events(self.teller)
            importances = map(self.teller.importance, events)
            opens = next((n for n, each in enumerate(importances) if each is Importance.ROUND), None)
            told, due = self.told(position), due or opens is not None
            if due and (sight := self.sight(position)).round != chapter.sight.round:
                before = len(self._tell(position, opens or 0))
                chapter.entries += told[:before]
                yield chapter
                chapter, told, due = Chapter(sight, position), told[before:], False
            chapter.entries += (entry for entry in told if not self.opens_chapter(entry))
        yield chapter

    def opens_chapter(self, entry: LogEntry) -> bool:
        return entry.importance is Importance.ROUND

    def start_of(self, number: int) -> int:
        """The step at which that round begins."""
        for chapter in self.chapters():
            if number and chapter.sight.round == number:
                return chapter.position
        raise BadInput(f"the battle has not reached {self.teller.chapter.lower()} {number}")


def seen_cues(cues: Sequence[Cue], before: PlayersView, after: PlayersView) -> tuple[Cue, ...]:
    """A path would show where a piece came out of hiding, or went into it."""
    either, both = before.pieces | after.pieces, before.pieces & after.pieces
    return tuple(
        cue
        for cue in cues
        if (cue.kind == "move" and cue.unit in both)
        or (cue.kind in ("shot", "strike") and {cue.unit, cue.target} <= either)
        or (cue.kind in ("loss", "gain", "word") and cue.unit in either)
    )

"""How a mode's battles are shown and told: to the GM, to the players, in the history and in exports."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from battlemap.narration import common
from battlemap.narration.log import Cue, Importance, LogEntry, Share, Sum, Words, joined, title_spans
from battlemap.narration.players import Onlookers
from battlemap.narration.story import Passage, StoryLine, Storyteller
from battlemap.narration.told import Told
from battlemap.narration.workings import bare_working
from battlemap.rules.core.events import Event, Throw
from battlemap.rules.core.schema import Order
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import Audience, Hand, Ledger, PlayersView, Preview, PrintedCard, Sight

S = TypeVar("S")


class HeldBattle(NamedTuple):
    """A battle within another, as a war's are. Its steps, if it has any, are kept under its `key`."""

    key: str
    title: str
    decided: bool
    # Whether the GM told the rest of it, so that its own steps do not have all its losses.
    told: bool


class Presenter(ABC, Generic[S]):
    """Shows one mode's states and tells its events, to the GM and to the players."""

    # What a round is called, and the orders that end a turn within one.
    chapter = "Round"
    turn_enders: frozenset[str] = frozenset()
    # The orders that are given with the players watching. The rest are the GM's own; with None, none is.
    plays: frozenset[str] | None = None
    wordings = common.for_mode()
    onlookers = Onlookers
    storyteller = Storyteller()

    @abstractmethod
    def gm_sight(self, state: S) -> Sight:
        """Return all that the GM sees of a state."""

    @abstractmethod
    def players_view(self, state: S, audience: Audience) -> PlayersView:
        """Return only what the players may see of a state."""

    @abstractmethod
    def ledger(self, sight: Sight) -> Ledger:
        """Return the table of losses and survivors."""

    def pieces(self, sight: Sight) -> frozenset[str]:
        """Return the ids of everything in sight that the GM could hide."""
        return sight.pieces

    def sheets(self, sight: Sight) -> list[PrintedCard]:
        """Return the cards to print for the pieces in sight."""
        return []

    def round_after(self, number: int, events: Sequence[Event]) -> int:
        """Return the number of the round that these events begin, after round `number`."""
        return number + 1

    def inner_battles(self, state: S) -> list[HeldBattle]:
        return []

    def audience_by(self, state: Callable[[], S], audience: Audience) -> Audience:
        """Return the audience with what play has shown it of the past, by the time of the state loaded."""
        return audience

    def audience_within(self, state: S, key: str, audience: Audience) -> Audience:
        """Return what this audience may know of the battle that is held under `key`, by its own sides."""
        return audience.setting

    def summary(self, report: Json) -> list[str | Ledger]:
        """Turn a JSON report into lines and tables for the command line."""
        return []

    def word(self, event: Event) -> Words:
        return self.wordings[type(event)].words(event)

    def importance(self, event: Event) -> Importance:
        return self.wordings[type(event)].importance(event)

    def animate(self, event: Event) -> Iterable[Cue]:
        """Return what the map should animate for one event."""
        return ()

    def cues(self, events: Iterable[Event]) -> tuple[Cue, ...]:
        return tuple(cue for event in events for cue in self.animate(event))

    def passages(self, events: Sequence[Event]) -> list[Passage]:
        """Return a step's lines in the GM's log, each with its events."""
        return [self._passage(joined([*map(self.word, line)]), line) for line in self._lines(events)]

    def tell(self, events: Sequence[Event]) -> tuple[LogEntry, ...]:
        """Return a step's lines in the GM's log."""
        return tuple(each.entry for each in self.passages(events))

    def players_passages(
        self, order: Json, events: Sequence[Event], after: Callable[[], S], audience: Audience
    ) -> list[Passage]:
        """Return the players' version of a step's lines. `after` loads the state that it led to."""
        players = self.onlookers(order, after, audience)
        lines = (line for line in self._lines(events) if self._reaches(players, line[0]))
        return [self._retell(players, [e for e in line if self._reaches(players, e)]) for line in lines]

    def story(self, events: Sequence[Event]) -> tuple[StoryLine, ...]:
        """Return the GM's story of a step."""
        return self.storyteller.lines(self.passages(events))

    def hand(self, state: S, audience: Audience) -> Hand | None:
        """Return what the player whose turn it is may do, if it is a player's turn."""
        return None

    def known(self, state: S, audience: Audience, order: Order) -> S | None:
        """Return the battle without its secrets, or None if the players may not preview this order."""
        return None

    def cause_of_roll(self, events: Sequence[Event], sight: Sight) -> str:
        """Name the enemy's spell or power that led to a roll, from the order's events so far."""
        return ""

    def preview(self, known: S, audience: Audience, order: Order) -> Preview | None:
        """Return what the players are shown of an order that the GM is pointing at."""
        return None

    def _lines(self, events: Iterable[Event]) -> list[list[Event]]:
        """Group events into lines: one that is only a part joins the line before it."""
        lines: list[list[Event]] = []
        for event in events:
            if self.importance(event) is not Importance.PART:
                lines.append([event])
            elif lines:
                lines[-1].append(event)
        return lines

    def _retell(self, players: Onlookers, line: list[Event]) -> Passage:
        """Word one line for the players, from its events with their secrets taken out."""
        first, share = line[0], players.share(line[0], self.wordings[type(line[0])])
        with_note = share is Share.NOTE or (share is Share.FIGURES and not players.withholds_note(first))
        known = [players.redacted(event, veiled=not with_note) for event in line]
        if isinstance(first, Told):
            title = tuple(map(players.as_known, first.title))
            words, roll = replace(first, title=title).words(), first.roll and Sum(*first.roll)
        else:
            words = joined([*map(self.word, known)])
            roll = next((bare_working(throw) for throw in map(_throw_of, line) if throw), None)
        # Whose roll it is comes first, and its faces would give that unit's bonus away.
        if roll and any(map(players.withholds, first.named()[:1])):
            roll = Sum(roll.result)
        shown = words._replace(note=words.note if with_note else "", workings=(roll,) if roll else ())
        return self._passage(shown, known)

    def _passage(self, words: Words, events: Sequence[Event]) -> Passage:
        first, wording = events[0], self.wordings[type(events[0])]
        spans, importance = tuple(title_spans(words.title)), wording.importance(first)
        entry = LogEntry(wording.icon(first), spans, words.note, words.workings, words.badge, importance)
        return Passage(entry, events, wording.weight(first))

    def _reaches(self, players: Onlookers, event: Event) -> bool:
        """Return whether the players are told anything of this event."""
        if players.share(event, self.wordings[type(event)]) is Share.NOTHING:
            return False
        return all(map(players.knows, event.subjects())) if isinstance(event, Told) else players.saw(event)


def _throw_of(event: Event) -> Throw | None:
    """Return the roll that the table watched, which is the event's `throw` if it has one."""
    throw = getattr(event, "throw", None)
    return throw if isinstance(throw, Throw) and throw.faces else None

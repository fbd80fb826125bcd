"""How a mode's battles are shown and told: to the GM, to the players, in the history and in exports."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from battlemap.narration import common
from battlemap.narration.log import Cue, Importance, LogEntry, Share, Sum, Words, entry_of, joined
from battlemap.narration.players import UNSEEN, Onlookers
from battlemap.narration.story import Passage, StoryLine, Storyteller
from battlemap.narration.told import Told
from battlemap.narration.workings import bare_working
from battlemap.rules.core.events import Event, Throw
from battlemap.rules.core.schema import Order
from battlemap.rules.core.system import Json
from battlemap.rules.core.views import Audience, Hand, Ledger, PlayersView, Preview, PrintedCard, Sight

S = TypeVar("S")


class Presenter(ABC, Generic[S]):
    """A mode gives its views, and for each event its words, icon, importance, cues and the players' share."""

    # What a round is called, and the orders that end a turn within one.
    chapter = "Round"
    turn_enders: frozenset[str] = frozenset()
    # The orders that are given with the players watching. The rest are the GM's own; with None, none is.
    plays: frozenset[str] | None = None
    wordings = common.for_mode()
    storyteller = Storyteller()

    @abstractmethod
    def gm_sight(self, state: S) -> Sight: ...

    @abstractmethod
    def players_view(self, state: S, audience: Audience) -> PlayersView: ...

    @abstractmethod
    def ledger(self, sight: Sight) -> Ledger: ...

    def pieces(self, sight: Sight) -> frozenset[str]:
        """Everything in it that the GM could hide."""
        return sight.pieces

    def sheets(self, sight: Sight) -> list[PrintedCard]:
        return []

    def inner_battles(self, state: S) -> list[tuple[str, str]]:
        """Those that the file may hold within this one, each as its key and its title."""
        return []

    def summary(self, report: Json) -> list[str | Ledger]:
        """The state of a report, as lines and tables for the command line."""
        return []

    @abstractmethod
    def onlookers(self, order: Json, after: Callable[[], S], audience: Audience) -> Onlookers:
        """The players at a step. `after` loads the state that it led to."""

    def word(self, event: Event) -> Words:
        return self.wordings[type(event)].words(event)

    def icon(self, event: Event) -> str:
        return self.wordings[type(event)].icon(event)

    def importance(self, event: Event) -> Importance:
        return self.wordings[type(event)].importance(event)

    def animate(self, event: Event) -> Iterable[Cue]:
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
        players = self.onlookers(order, after, audience)
        lines = (line for line in self._lines(events) if self._reaches(players, line[0]))
        return [self._retell(players, [e for e in line if self._reaches(players, e)]) for line in lines]

    def story(self, events: Sequence[Event]) -> tuple[StoryLine, ...]:
        """Return the GM's story of a step."""
        return self.storyteller.lines(self.passages(events))

    def hand(self, state: S, audience: Audience) -> Hand | None:
        """What the player whose turn it is may do."""
        return None

    def known(self, state: S, audience: Audience, order: Order) -> S | None:
        """The battle without its secrets, if the players may be shown what this order would ask and do."""
        return None

    def preview(self, known: S, audience: Audience, order: Order) -> Preview | None:
        """The order that the GM is pointing at, in a battle that `known` has given."""
        return None

    def _lines(self, events: Iterable[Event]) -> list[list[Event]]:
        lines: list[list[Event]] = []
        for event in events:
            if self.importance(event) is not Importance.PART:
                lines.append([event])
            elif lines:
                lines[-1].append(event)
        return lines

    def _retell(self, players: Onlookers, line: list[Event]) -> Passage:
        first, share = line[0], players.share(line[0], self.wordings[type(line[0])])
        withheld = [players.withholds(who) for who in first.named()]
        noted = share is Share.NOTE or (share is Share.FIGURES and not any(withheld))
        known = [players.redacted(event, veiled=not noted) for event in line]
        if isinstance(first, Told):
            title = tuple(
                who._replace(known_to=None) if players.knows(who) else UNSEEN for who in first.title
            )
            words, roll = replace(first, title=title).words(), first.roll and Sum(*first.roll)
        else:
            words = joined([*map(self.word, known)])
            roll = next((bare_working(throw) for throw in map(_throw_of, line) if throw), None)
        # Whose roll it is comes first, and its faces would give that unit's bonus away.
        workings = () if not roll else (Sum(roll.result),) if any(withheld[:1]) else (roll,)
        shown = words._replace(note=words.note if noted else "", workings=workings)
        return self._passage(shown, known)

    def _passage(self, words: Words, events: Sequence[Event]) -> Passage:
        first, wording = events[0], self.wordings[type(events[0])]
        entry = entry_of(words, wording.icon(first), wording.importance(first))
        return Passage(entry, events, wording.weight(first))

    def _reaches(self, players: Onlookers, event: Event) -> bool:
        if players.share(event, self.wordings[type(event)]) is Share.NOTHING:
            return False
        return all(map(players.knows, event.subjects())) if isinstance(event, Told) else players.saw(event)


def _throw_of(event: Event) -> Throw | None:
    """An event's `throw` is the roll that the table watches."""
    throw = getattr(event, "throw", None)
    return throw if isinstance(throw, Throw) and throw.faces else None

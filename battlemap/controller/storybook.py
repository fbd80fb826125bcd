"""A chronicle's story across its steps: the latest news, each round, and what happened since a turn."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from battlemap.controller.chronicle import Chronicle
from battlemap.narration.story import StoryLine

# By step. One reader's lines may be kept from one storybook for the next.
Kept = dict[int, tuple[StoryLine, ...]]


class Dated(NamedTuple):
    """A line of the story, with its step's position and its round."""

    position: int
    round: int
    line: StoryLine


class Storybook:
    """Reads a chronicle's story across steps, and caches each step's lines in `kept`."""

    def __init__(self, chronicle: Chronicle, kept: Kept | None = None) -> None:
        self.chronicle, self._kept = chronicle, {} if kept is None else kept

    def at(self, position: int) -> tuple[StoryLine, ...]:
        """Return one step's story."""
        if (step := self.chronicle.settled_step(position)) is None:
            return self.chronicle.story(position)
        if step not in self._kept:
            self._kept[step] = self.chronicle.story(position)
        return self._kept[step]

    def latest(self, position: int) -> tuple[StoryLine, ...]:
        """Return the headlines and results of the last step that had any, within two rounds."""
        rounds = 0
        for at in range(position, 0, -1):
            if news := tuple(line for line in self.at(at) if line.is_news):
                return news
            if (rounds := rounds + self.chronicle.opens_round(at)) > 2:
                break
        return ()

    def round_before(self, position: int) -> list[StoryLine]:
        """Return the headlines and results of the round before this step's."""
        starts = (at for at in range(position, 0, -1) if self.chronicle.opens_round(at))
        end, start = next(starts, 0), next(starts, 0)
        return self._news(start + 1, end) if start else []

    def since(self, position: int, pieces: Collection[str], acting: Collection[str]) -> list[StoryLine]:
        """Return the news since any of these pieces last had a turn, not counting that of those `acting`."""
        rounds, start = 0, position
        while start:
            actor = self.chronicle.actor(start)
            if (rounds := rounds + self.chronicle.opens_round(start)) > 1:
                break
            if actor in pieces and (rounds or actor not in acting):
                break
            start -= 1
        return self._news(start + 1, position)

    def _news(self, first: int, last: int) -> list[StoryLine]:
        return [line for at in range(first, last + 1) for line in self.at(at) if line.is_news]

    def whole(self) -> Iterator[Dated]:
        """Yield every headline and result, with the number of its round."""
        number = 0
        for position in range(1, self.chronicle.last + 1):
            lines = self.at(position)
            # What comes before a round's heading, in the step that begins it, is the end of the last.
            after = self.chronicle.round_after(number, position)
            heading = next((n for n, line in enumerate(lines) if line.opens_round), 0)
            for place, line in enumerate(lines):
                if line.is_news:
                    yield Dated(position, max(1, after if place >= heading else number), line)
            number = after

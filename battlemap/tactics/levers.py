"""The kinds of change that Balance can propose, in words and as orders."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from battlemap.rules.core.names import counted, few
from battlemap.rules.core.system import Json


class Change(NamedTuple):
    words: str
    orders: list[Json]


class Lever(NamedTuple):
    """A change that comes in steps from 1 to `most`, each of which helps an army more than the last."""

    most: int
    change: Callable[[int], Change]


def reserves(
    ours: dict[str, tuple[str, int]],
    theirs: dict[str, tuple[str, int]],
    now: int,
    period: str,
    order: Callable[[str, int], Json],
) -> Iterator[Lever]:
    """Its own reserves sooner, or else the enemy's later. Each has a name and the time when it comes."""
    waiting, way = (ours, -1) if ours else (theirs, 1)

    def change(soonest: int, steps: int) -> Change:
        names = few([name for name, _ in waiting.values()], "units")
        words = f"Bring {names} on {counted(steps, period)} {'sooner' if ours else 'later'}"
        return Change(
            words, [order(key, max(soonest, due + way * steps)) for key, (_, due) in waiting.items()]
        )

    if waiting:
        yield Lever(
            min(8, max(due for _, due in ours.values()) - now - 1) if ours else 8, partial(change, now + 1)
        )

"""The kinds of change that Balance can propose, in words and as orders."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any, NamedTuple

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
    due: Iterable[Any], helped: Collection[str], now: int, period: str, order: Callable[[str, int], Json]
) -> Iterator[Lever]:
    """Yield the lever that brings the army's reserves sooner or, if it has none, the enemy's later."""
    units = [unit for unit in due if unit.arrives]
    ours = [unit for unit in units if unit.side in helped]
    waiting, way = (ours, -1) if ours else (units, 1)

    def change(steps: int) -> Change:
        names = few([unit.short_name for unit in waiting], "units")
        words = f"Bring {names} on {counted(steps, period)} {'sooner' if ours else 'later'}"
        return Change(words, [order(unit.id, max(now + 1, unit.arrives + way * steps)) for unit in waiting])

    if waiting:
        yield Lever(min(8, max(unit.arrives for unit in ours) - now - 1) if ours else 8, change)

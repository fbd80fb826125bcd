"""Whatever changes a roll or a figure, each with its source."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from battlemap.rules.core.dice import Dice, Factor
from battlemap.rules.core.names import Word


class Edge(Word):
    NONE = "none"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


class Modifier(NamedTuple):
    source: str
    amount: int = 0
    edge: Edge = Edge.NONE
    dice: tuple[int, ...] = ()
    # On its dice and its amount together.
    factor: Factor = None

    @classmethod
    def rolling(cls, source: str, dice: Dice, edge: Edge = Edge.NONE) -> "Modifier":
        """Make a modifier that adds these dice."""
        return cls(source, dice.bonus, edge, dice.sides, dice.factor)

    @property
    def roll(self) -> Dice:
        return Dice(self.dice, self.amount, self.factor)


def advantage(source: str) -> Modifier:
    return Modifier(source, edge=Edge.ADVANTAGE)


def disadvantage(source: str) -> Modifier:
    return Modifier(source, edge=Edge.DISADVANTAGE)


def total(modifiers: Iterable[Modifier]) -> int:
    """Add up the modifiers' flat amounts."""
    found = 0
    for modifier in modifiers:
        found += modifier.amount
    return found


def net_edge(modifiers: Iterable[Modifier]) -> Edge:
    """Return the edge that is left. Any advantage and any disadvantage cancel, however many of each."""
    edges = {modifier.edge for modifier in modifiers} - {Edge.NONE}
    return edges.pop() if len(edges) == 1 else Edge.NONE


def signed(number: int) -> str:
    """Write a number with its sign, using a real minus."""
    return f"{number:+}".replace("-", "−")


def effect_text(modifier: Modifier, what: str) -> str:
    """Word a modifier, such as "+2 and advantage on attack rolls"."""
    parts = [signed(modifier.amount)] if modifier.amount else []
    if modifier.edge is not Edge.NONE:
        parts.append(modifier.edge.value if parts else modifier.edge.label)
    return f"{' and '.join(parts)} on {what}"


factor_of = attrgetter("factor")

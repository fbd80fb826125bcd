"""A grid battle at one moment. Nothing here is ever changed in place."""

import dataclasses
from dataclasses import dataclass
from functools import cached_property

from battlemap.rules.core.modifiers import Edge, Modifier
from battlemap.rules.core.names import Word
from battlemap.rules.core.sides import Roller, Side
from battlemap.rules.core.umpiring import Verdict
from battlemap.rules.grid.cards import Card, Commander
from battlemap.rules.grid.field import Field
from battlemap.rules.grid.geometry import Facing, Square
from battlemap.rules.grid.house_rules import HouseRules

MOST_UNITS = 5000
# The side, in squares, of the blocks by which units are indexed.
BLOCK = 16


class Morale(Word):
    BREAKING = "breaking"
    DESPERATE = "desperate"
    DISCOURAGED = "discouraged"
    SHAKEN = "shaken"
    NORMAL = "normal"
    EAGER = "eager"
    COURAGEOUS = "courageous"
    INSPIRED = "inspired"
    UNBREAKABLE = "unbreakable"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def modifier(self) -> int:
        return (-10, -8, -4, -2, 0, 2, 4, 8, 10)[_RANKS[self]]

    def shifted(self, levels: int) -> "Morale":
        return _LEVELS[max(0, min(len(_LEVELS) - 1, _RANKS[self] + levels))]


_LEVELS = list(Morale)
_RANKS = {level: rank for rank, level in enumerate(_LEVELS)}


class Status(Word):
    FIGHTING = "fighting"
    ROUTING = "routing"
    FLED = "fled"
    DESTROYED = "destroyed"


_ON_FIELD = frozenset({Status.FIGHTING, Status.ROUTING})


class Stat(Word):
    """What a modifier can change. `modifier` is the BR modifier: attack rolls and DR together."""

    ATTACK = "attack"
    DR = "dr"
    MODIFIER = "modifier"
    CASUALTIES = "casualties"
    MORALE = "morale"
    SPEED = "speed"
    RANGE = "range"

    @property
    def label(self) -> str:
        special = {"attack": "attack rolls", "dr": "DR", "modifier": "BR modifier", "morale": "morale checks"}
        return special.get(self, self.value)


@dataclass(frozen=True, slots=True)
class Unit:
    id: str
    side: str
    card: Card
    at: Square
    br: int
    facing: Facing = Facing.NORTH
    # The base level.
    morale: Morale = Morale.NORMAL
    status: Status = Status.FIGHTING
    commander: Commander | None = None
    guarding: bool = False
    flanked: bool = False
    last_line: bool = False
    # The round in which it last had its turn.
    last_round: int = 0
    player: str = ""

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def short_name(self) -> str:
        return self.card.short_name or self.card.name

    @property
    def on_field(self) -> bool:
        return self.status in _ON_FIELD

    @property
    def fighting(self) -> bool:
        return self.status is Status.FIGHTING

    @property
    def routing(self) -> bool:
        return self.status is Status.ROUTING

    @property
    def at_half_strength(self) -> bool:
        return 2 * self.br <= self.card.br


@dataclass(frozen=True, slots=True)
class Effect:
    """A named modifier on a unit. It ends in round `until`, as the turn of `until_turn` starts."""

    unit: str
    name: str
    stat: Stat
    amount: int = 0
    edge: Edge = Edge.NONE
    until: int | None = None
    until_turn: str | None = None

    @property
    def modifier(self) -> Modifier:
        return Modifier(self.name, self.amount, self.edge)


@dataclass(frozen=True, slots=True)
class Turn:
    """What the active unit has done so far. Round 0 is before the start."""

    round: int = 0
    active: str | None = None
    began_at: Square | None = None
    # Feet of movement. A turn of 90° costs a quarter of the speed, so it need not be whole.
    spent: float = 0
    acted: bool = False
    disengaged: bool = False
    # It has made contact, and may turn but not move.
    halted: bool = False
    # The enemies that have had their opportunity attack, and their guard's attack, this turn.
    opportunists: tuple[str, ...] = ()
    guards: tuple[str, ...] = ()


@dataclass(frozen=True)
class GridBattle:
    name: str
    field: Field = dataclasses.field(metadata={"bulky": True})
    sides: dict[str, Side]
    # In the order listed.
    units: dict[str, Unit]
    order: tuple[str, ...]
    house_rules: HouseRules
    description: str = ""
    alliances: tuple[tuple[str, ...], ...] = ()
    # How each named player's dice are rolled.
    players: dict[str, Roller] = dataclasses.field(default_factory=dict)
    # For the dice of the GM's rulings.
    gm_dice: Roller = Roller.APP
    turn: Turn = dataclasses.field(default_factory=Turn)
    effects: tuple[Effect, ...] = ()
    verdict: Verdict | None = None

    @cached_property
    def armies(self) -> dict[str, str]:
        """Each side's army, named by its first side: allies count as one side in every rule."""
        return {side: side for side in self.sides} | {
            s: allies[0] for allies in self.alliances for s in allies
        }

    @cached_property
    def listed(self) -> dict[str, int]:
        return {unit: place for place, unit in enumerate(self.units)}

    @cached_property
    def blocks(self) -> dict[Square, list[str]]:
        """The units on the field by block, so that finding neighbours never scans them all."""
        blocks: dict[Square, list[str]] = {}
        for unit in self.units.values():
            if unit.on_field:
                blocks.setdefault((unit.at[0] // BLOCK, unit.at[1] // BLOCK), []).append(unit.id)
        return blocks

"""A grid battle at one moment. Nothing here is ever changed in place."""

import dataclasses
from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from battlemap.rules.core.characters import Role
from battlemap.rules.core.events import Witnesses
from battlemap.rules.core.gm.battle_settings import Verdict
from battlemap.rules.core.pictures import Frame, Image
from battlemap.rules.core.sides import Roller, Side
from battlemap.rules.core.story.model import Plot, Story
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.uses import AbilityBook, Held
from battlemap.rules.grid.model import traits
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import HALF, Square, squares_apart
from battlemap.rules.grid.model.hero import COMMON_COMMANDER, Hero
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.interlude import Interlude
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.markers import Marker, MarkerKind
from battlemap.rules.grid.model.measure import Measure
from battlemap.rules.grid.model.terrain import Battlefield
from battlemap.rules.grid.model.unit import Status, Unit

MOST_UNITS = 5000
# The side, in squares, of the blocks by which units are indexed.
BLOCK = 16
_HERO, _MARKER = Role.HERO, Role.MARKER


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
    # Feet of ground crossed, whatever that cost.
    covered: int = 0
    # The enemy that a charge lets it ride into.
    through: str | None = None
    pinpointed: bool = False
    # The heroes who act in this turn, and a hero for each deed that has been done in this round.
    heroes: tuple[str, ...] = ()
    deeds: tuple[str, ...] = ()
    # Each class feature that has been used, with its hero before it.
    features: tuple[tuple[str, str], ...] = ()
    # Of a lone hero: the units that they fought hand to hand, and whether they struck from a distance.
    fought: tuple[str, ...] = ()
    exposed: bool = False
    # Of the heroes who began the turn with the unit: the feet of each move, and who has had their one blow.
    walked: tuple[tuple[str, int], ...] = ()
    struck: tuple[str, ...] = ()
    # The hero who sallied out to a duel, and runs back when it is over.
    duelling: str | None = None
    # The key of each lasting area that has struck a piece in this round, and the piece.
    entered: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class GridBattle:
    name: str
    field: Battlefield = dataclasses.field(metadata={"bulky": True})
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
    conditions: tuple[Condition, ...] = ()
    verdict: Verdict | None = None
    # The armies that have broken as a whole.
    broken: tuple[str, ...] = ()
    book: AbilityBook = dataclasses.field(default_factory=AbilityBook, metadata={"bulky": True})
    machines: dict[str, Machine] = dataclasses.field(default_factory=dict)
    # The markers of notables and areas. A PC's is made from their character.
    other_markers: dict[str, Marker] = dataclasses.field(default_factory=dict)
    interlude: Interlude | None = None
    # The picture under the map and where it lies, and the tokens' pictures by their keys.
    image: Image | None = dataclasses.field(default=None, metadata={"bulky": True})
    frame: Frame | None = None
    portraits: dict[str, Image] = dataclasses.field(default_factory=dict, metadata={"bulky": True})
    # The initiative by which each unit got its place in the order. One that the GM placed has none.
    ranked_by: dict[str, int] = dataclasses.field(default_factory=dict)
    # Heroes, commanders and the PCs who are only markers.
    characters: dict[str, Hero] = dataclasses.field(default_factory=dict)
    spells: dict[str, Spell] = dataclasses.field(default_factory=dict, metadata={"bulky": True})
    story: Story = dataclasses.field(default_factory=Story, metadata={"bulky": True})
    plot: Plot = dataclasses.field(default_factory=Plot)
    # By side, if its BRs are fitted to the dice.
    measures: dict[str, Measure] = dataclasses.field(default_factory=dict)

    @cached_property
    def heroes(self) -> dict[str, Hero]:
        """The characters who do deeds. Each has a place in `order`, and takes it while alone."""
        return {key: each for key, each in self.characters.items() if each.role is _HERO}

    @cached_property
    def markers(self) -> dict[str, Marker]:
        """All the markers, with those of PCs."""
        return self.other_markers | {
            key: Marker(key, each.name, MarkerKind.PC, each.at, each.unit, secret=each.secret)
            for key, each in self.characters.items()
            if each.role is _MARKER
        }

    @property
    def summoned(self) -> set[str]:
        """The units that a spell has called up. They are no part of any army's strength."""
        return {each.on for each in self.conditions if each.kind == "summon"}

    def mustered(self) -> Iterable[Unit]:
        """Return the units, less those that were summoned."""
        summoned = self.summoned if self.conditions else None
        return [u for u in self.units.values() if u.id not in summoned] if summoned else self.units.values()

    def leader_of(self, unit: Unit) -> Hero | None:
        return leader_among(self.characters, unit)

    def leads(self, hero: Hero) -> bool:
        """Return whether the hero is at the head of the unit that they ride with, be they up or down."""
        return hero.unit is not None and self.units[hero.unit].leader == hero.id

    def abilities_of(self, unit: Unit) -> tuple[Held, ...]:
        """Return the unit's own abilities, with `undead` if the battle has that and its creatures give it."""
        own = unit.abilities
        if traits.UNDEAD in self.book.abilities and traits.is_undead(unit.card, self.house_rules):
            return own if any(held.id == traits.UNDEAD for held in own) else (*own, Held(traits.UNDEAD))
        return own

    def characters_without(self, gone: Collection[str]) -> dict[str, Hero]:
        """Return the characters, less these heroes and markers and the commanders of these units."""
        commanders = {self.units[key].commander for key in gone if key in self.units}
        return {
            key: each
            for key, each in self.characters.items()
            if key not in (commanders if each.role is Role.COMMANDER else gone)
        }

    @property
    def everyone(self) -> Mapping[str, Unit | Hero]:
        return ChainMap[str, Any](self.heroes, self.units) if self.heroes else self.units

    def piece_ids(self) -> Collection[str]:
        """Return the ids of every unit, hero, machine and marker."""
        return dict.fromkeys([*self.everyone, *self.machines, *self.markers])

    @property
    def turn_list(self) -> tuple[str, ...]:
        """The order, without the heroes who have no turn of their own."""
        idle = {key for key, hero in self.heroes.items() if hero.unit or hero.home or hero.lost} - {
            self.turn.active
        }
        return tuple(key for key in self.order if key not in idle) if idle else self.order

    @cached_property
    def armies(self) -> dict[str, str]:
        """Each side's army, named by its first side: allies count as one side in every rule."""
        return {side: side for side in self.sides} | {
            s: allies[0] for allies in self.alliances for s in allies
        }

    def allies_of(self, *sides: str) -> tuple[str, ...]:
        """Return these sides and their allies, in the order listed."""
        armies = {self.armies[side] for side in sides}
        return tuple(side for side, army in self.armies.items() if army in armies)

    def sides_knowing(self, unit: Unit) -> Witnesses:
        """Return the sides whose players know where the unit is, or None if all do."""
        if not unit.secret:
            return None
        if unit.surprise:
            return ()
        if not (unit.hidden or unit.cloaked):
            return None
        finders = unit.cloak.pinpointed_by if unit.cloak and unit.on_field and not unit.hidden else ()
        return self.allies_of(unit.side, *(self.units[key].side for key in finders if key in self.units))

    def sides_knowing_of(self, hero: Hero) -> Witnesses:
        """Return the sides whose players know where the hero is, or None if all do."""
        if hero.unit:
            return self.sides_knowing(self.units[hero.unit])
        if (home := self.units.get(hero.home or "")) and squares_apart(hero.at, home.at) <= HALF:
            return self.sides_knowing(home)
        return () if hero.reserve and not hero.announced else None

    @cached_property
    def listed(self) -> dict[str, int]:
        return {unit: place for place, unit in enumerate(self.units)}

    @cached_property
    def blocks(self) -> dict[Square, list[str]]:
        """The units on the field by block, so that finding neighbours never scans them all."""
        return _by_block(unit for unit in self.units.values() if unit.on_field)

    @cached_property
    def wall_blocks(self) -> dict[Square, list[str]]:
        return _by_block(machine for machine in self.machines.values() if machine.wall)

    @cached_property
    def lurking(self) -> list[str]:
        """The units that are hidden or cloaked, in the order listed."""
        return [key for key, unit in self.units.items() if unit.hidden or unit.cloak]

    @cached_property
    def reserves(self) -> list[str]:
        """The units that have yet to come on, in the order listed."""
        return [key for key, unit in self.units.items() if unit.status is Status.RESERVE]

    @cached_property
    def bound(self) -> dict[str, list[str]]:
        """By unit, those whose ritual its commander holds."""
        bound: dict[str, list[str]] = {}
        for unit in self.units.values():
            bound.setdefault(unit.card.bound_to, []).append(unit.id)
        return bound


def leader_among(characters: Mapping[str, Hero], unit: Unit) -> Hero | None:
    """Return whoever commands the unit now. It has nobody while the hero at its head is down."""
    if unit.leader and unit.id in ((hero := characters[unit.leader]).unit, hero.home):
        return hero if hero.fighting else None
    if unit.commander is None:
        return None
    return characters[unit.commander] if unit.commander else COMMON_COMMANDER


def units_led_anew(battle: GridBattle, before: GridBattle) -> list[str]:
    """Return the ids of the units whose commander or leading hero has changed in any way."""
    changed = {key for key, each in battle.characters.items() if each is not before.characters.get(key)}
    return [key for key, unit in battle.units.items() if unit.commander in changed or unit.leader in changed]


def _by_block(pieces: Iterable[Unit | Machine]) -> dict[Square, list[str]]:
    blocks: dict[Square, list[str]] = {}
    for piece in pieces:
        blocks.setdefault((piece.at[0] // BLOCK, piece.at[1] // BLOCK), []).append(piece.id)
    return blocks


def blocks_after(
    blocks: dict[Square, list[str]], moved: Iterable[tuple[Unit, Unit]]
) -> dict[Square, list[str]]:
    """Return a new index of units by block. `moved` has each unit as it was and as it is."""
    blocks = blocks.copy()
    for was, now in moved:
        if was.on_field:
            block = was.at[0] // BLOCK, was.at[1] // BLOCK
            blocks[block] = [key for key in blocks[block] if key != was.id]
        if now.on_field:
            block = now.at[0] // BLOCK, now.at[1] // BLOCK
            blocks[block] = [*blocks.get(block, ()), now.id]
    return blocks


def in_blocks(blocks: dict[Square, list[str]], centre: Square, squares: int) -> list[str]:
    """Return the ids in every block that has a square within so many of `centre`."""
    x, y = centre
    found: list[str] = []
    for column in range(max(0, x - squares) // BLOCK, (x + squares) // BLOCK + 1):
        for row in range(max(0, y - squares) // BLOCK, (y + squares) // BLOCK + 1):
            found += blocks.get((column, row), ())
    return found

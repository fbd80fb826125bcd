"""The grid's working surface: a battle, and the changes of the order in hand."""

from collections.abc import Hashable, Iterable, Mapping
from types import MappingProxyType
from typing import Any

from battlemap.rules.core.characters import Role
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.events import Who
from battlemap.rules.core.frozen import evolve, fields_except
from battlemap.rules.core.names import find
from battlemap.rules.core.overlay import Overlay, mention
from battlemap.rules.grid.definitions.reasons import Reason
from battlemap.rules.grid.definitions.uses import Held
from battlemap.rules.grid.definitions.vocabulary import Gift, When
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import (
    HALF,
    SPAN,
    Box,
    Square,
    ahead_of,
    box_around,
    shared_squares,
    touching,
)
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.markers import Marker
from battlemap.rules.grid.model.state import GridBattle, Turn, blocks_after, in_blocks, leader_among
from battlemap.rules.grid.model.unit import Status, Unit

Piece = Unit | Machine
# Up to this many units, looking at them all is quicker than keeping an index.
_FEW = 48
_RESERVE = Status.RESERVE
_INDEXES = ("heroes", "armies", "listed", "bound", "lurking", "reserves", "wall_blocks", "blocks")
_KEPT = frozenset({*GridBattle.__dataclass_fields__, *_INDEXES})
# The fields of a unit that change all the time, and that neither the indexes nor the autopilot keep.
CHANGING_FIELDS = frozenset(
    {"at", "facing", "br", "morale", "guarding", "flanked", "last_round", "amid", "fatal", "raised", "tested"}
)
# A change to any other field of a unit has the indexes made anew. `commit` sees to `at` and `status` itself.
_MAYBE_INDEXED = fields_except(
    Unit, {*CHANGING_FIELDS, "status", "abilities", "commander", "leader", "ambush"}
)
# A card and a fraction are slow to hash, so `key` stands something quicker in for each.
_QUICK_TO_HASH = fields_except(Unit, ("card", "carried"))


def box_of(piece: Piece | Hero) -> Box:
    return box_around(piece.at) if isinstance(piece, Unit) else piece.box


def _changed(now: Mapping[str, Hashable], before: Mapping[str, Hashable]) -> tuple[Hashable, ...]:
    return () if now is before else tuple(each for key, each in now.items() if each is not before.get(key))


class GridTable(Overlay[GridBattle, Unit]):
    live = ("turn", "conditions", "machines", "characters")
    turn: Turn
    conditions: tuple[Condition, ...]
    machines: dict[str, Machine]
    characters: dict[str, Hero]
    # An index of `characters`, which `put_character` keeps up.
    heroes: dict[str, Hero]
    # What abilities have yet to answer, each with its unit.
    happenings: tuple[tuple[When, str], ...] = ()
    # The event behind each of those.
    happened_by: Mapping[tuple[When, str], int] = MappingProxyType({})
    # The reasons for retreat checks that are still to be made, each with its unit.
    owed: tuple[tuple[str, Reason], ...] = ()
    # How many abilities deep the one in hand was set off, and how many have been set off by others.
    depth = 0
    chained = 0

    def lay_over(self, battle: GridBattle) -> None:
        self.battle, self.changed = battle, {}
        self.turn, self.conditions = battle.turn, battle.conditions
        self.machines = battle.machines
        self.characters, self.heroes = battle.characters, battle.heroes if battle.characters else {}

    def turn_of(self, unit: str) -> Turn:
        """Return the unit's turn so far. One that the GM lets act out of turn has a fresh one each time."""
        return self.turn if unit == self.turn.active else Turn(self.turn.round, unit)

    def note_turn(self, unit: str, **changes: Any) -> None:
        if unit == self.turn.active:
            self.turn = evolve(self.turn, changes)

    def happen(self, when: When, unit: str) -> None:
        """Note, for abilities to answer, what the last event has done to the unit."""
        if when in self.battle.book.awaited and (when, unit) not in self.happenings:
            self.happenings += ((when, unit),)
            if not self.quiet:
                self.happened_by = {**self.happened_by, (when, unit): len(self.events) - 1}

    def who(self, unit: Piece | Hero) -> Who:
        """Name a piece for an event. A machine is as secret as its crew, and a hero as their unit."""
        knowing = self.battle.sides_knowing
        if isinstance(unit, Unit):
            return mention(unit, knowing(unit))
        if isinstance(unit, Hero):
            return mention(
                unit, knowing(self[unit.unit]) if unit.unit else self.battle.sides_knowing_of(unit)
            )
        return mention(unit, knowing(self[unit.guard]) if unit.guard and not unit.wall else None)

    def marker_who(self, marker: Marker) -> Who:
        """Name a marker for an event. It is as secret as the unit that it rides with."""
        riding = self.battle.sides_knowing(self[marker.unit]) if marker.unit else None
        return Who(marker.id, marker.name, known_to=() if marker.secret else riding)

    def hostile(self, one: Piece | Hero, other: Piece | Hero) -> bool:
        """Return whether the two are of different armies. A machine with no side is hostile to all."""
        armies = self.battle.armies
        return armies.get(one.side) != armies.get(other.side)

    def unseen(self, other: Unit, by: Unit | Hero) -> bool:
        """Return whether `other` is an enemy whose place `by` does not know."""
        if not (other.hidden or other.cloak) or not self.hostile(other, by):
            return False
        return other.hidden or bool(other.cloaked and other.cloak and by.id not in other.cloak.pinpointed_by)

    def near(self, centre: Square, squares: int) -> list[Unit]:
        """Return the units on the field whose centres are within so many squares, in the order listed."""
        (x, y), battle = centre, self.battle
        left, right, top, bottom = x - squares, x + squares, y - squares, y + squares
        units: Iterable[Unit]
        if few := len(battle.units) <= _FEW:
            units = (battle.units | self.changed if self.changed else battle.units).values()
        else:
            units = map(self.__getitem__, {*self.changed, *in_blocks(battle.blocks, centre, squares)})
        found = [u for u in units if left <= u.at[0] <= right and top <= u.at[1] <= bottom and u.on_field]
        if not few and len(found) > 1:
            listed = battle.listed
            found.sort(key=lambda unit: listed[unit.id])
        return found

    def opponents(self, unit: Unit, at: Square | None = None) -> list[Unit]:
        """Return the enemies in melee range of the unit, where it is or would be."""
        if not unit.on_field:
            return []
        near = self.near(at or unit.at, SPAN)
        enemies = [other for other in near if other.side != unit.side and self.hostile(unit, other)]
        if not self.battle.wall_blocks:
            return enemies
        return [enemy for enemy in enemies if self.in_melee(unit, enemy, at)]

    def in_melee(self, unit: Unit, other: Unit, at: Square | None = None) -> bool:
        """Return whether the two touch, with no wall's height between them."""
        at = at or unit.at
        if not self.battle.wall_blocks or not touching(at, other.at):
            return touching(at, other.at)
        ours, theirs = self.walls_under(at), self.walls_under(other.at)
        if bool(ours) == bool(theirs):
            return True
        below, where = (other, other.at) if ours else (unit, at)
        outside = any(ahead_of(wall.at, wall.facing, where) > 0 for wall in ours or theirs)
        return not outside or self.reaches_walls(below)

    def reaches_walls(self, unit: Unit) -> bool:
        return unit.flying or self.climbs(unit)

    def climbs(self, unit: Unit) -> bool:
        return unit.card.ladders or self.has(unit, Gift.REACHES_WALLS)

    def storms_walls(self, unit: Unit) -> bool:
        """Return whether the unit may climb onto an enemy's section of wall, and so take it."""
        return not unit.routing and self.climbs(unit)

    def walls_near(self, centre: Square, squares: int) -> list[Machine]:
        """Return the sections of wall, standing or not, that may be within so many squares of `centre`."""
        if not self.battle.wall_blocks:
            return []
        return [self.machines[key] for key in in_blocks(self.battle.wall_blocks, centre, squares + HALF)]

    def walls_under(self, at: Square) -> list[Machine]:
        """Return the standing sections of wall that a unit centred here would be on."""
        if not (walls := self.walls_near(at, HALF)):
            return walls
        return [wall for wall in walls if wall.blocks and shared_squares(wall.box, box_around(at))]

    def machine(self, key: str) -> Machine:
        """Return the machine as it stands: a manned one has its guard unit's squares, facing and side."""
        machine = self.machines[key]
        if not machine.guard or machine.wall:
            return machine
        guard = self[machine.guard]
        return evolve(machine, {"at": guard.at, "facing": guard.facing, "side": guard.side})

    def change_machine(self, key: str, **changes: Any) -> Machine:
        self.machines = self.machines | {key: evolve(self.machine(key), changes)}
        return self.machines[key]

    def piece(self, key: str) -> Piece:
        return self.machine(key) if key in self.machines else self[key]

    def find_machine(self, name: str) -> Machine:
        return self.machine(find(name, self.machines, "machine"))

    def find_piece(self, name: str) -> Piece:
        if not self.machines or name in self.battle.units:
            return self.find(name)
        return self.piece(find(name, [*self.machines, *self.battle.units], "unit or machine"))

    def find_target(self, name: str) -> Piece:
        piece = self.find_piece(name)
        if isinstance(piece, Machine) and not piece.on_field:
            raise Refusal(f"{piece.name}: already destroyed", final=True)
        return piece if isinstance(piece, Machine) else self.find_on_field(piece.id)

    def hero(self, key: str) -> Hero:
        """Return the hero as they stand: one who rides with a unit is at its centre, and of its side."""
        hero = self.characters[key]
        if hero.unit and ((unit := self[hero.unit]).at != hero.at or unit.side != hero.side):
            return evolve(hero, {"at": unit.at, "side": unit.side})
        return hero

    def put_character(self, character: Hero) -> Hero:
        self.characters = self.characters | {character.id: character}
        if character.role is Role.HERO:
            self.heroes = self.heroes | {character.id: character}
        return character

    def change_hero(self, key: str, **changes: Any) -> Hero:
        return self.put_character(evolve(self.hero(key), changes))

    def leader_of(self, unit: Unit) -> Hero | None:
        """Return whoever commands the unit now, or None if it is unorganized."""
        return leader_among(self.characters, unit)

    def leads(self, hero: Hero) -> bool:
        """Return whether the hero is at the head of the unit that they ride with, be they up or down."""
        return hero.unit is not None and self[hero.unit].leader == hero.id

    def home_of(self, hero: Hero) -> Unit | None:
        """Return the unit that the hero rides with, or is on a sally from."""
        key = hero.unit or hero.home
        return self[key] if key and key in self.battle.units else None

    def find_hero(self, name: str) -> Hero:
        return self.hero(find(name, self.heroes, "hero"))

    def actor(self, key: str) -> Unit | Hero:
        return self.hero(key) if key in self.heroes else self[key]

    def find_actor(self, name: str) -> Unit | Hero:
        if not self.heroes or name in self.battle.units:
            return self.find(name)
        return self.actor(find(name, self.battle.everyone, "unit or hero"))

    def riders(self, unit: str) -> list[Hero]:
        return [self.hero(key) for key, hero in self.heroes.items() if hero.unit == unit]

    def is_present(self, hero: Hero) -> bool:
        """Return whether the hero is on the map, standing or down."""
        return hero.in_the_battle and (not hero.unit or self[hero.unit].on_field)

    def bearer(self, key: str) -> Piece | Hero:
        """Return the unit, machine or hero that a condition lies on."""
        return self.hero(key) if key in self.heroes else self.piece(key)

    def conditions_on(self, bearer: Unit | Hero) -> list[Condition]:
        """Return the conditions on a hero, or on a unit and the machine that it mans."""
        own = (bearer.id, bearer.machine) if isinstance(bearer, Unit) else (bearer.id,)
        return [each for each in self.conditions if each.on in own]

    def flies(self, mover: Unit | Hero) -> bool:
        if isinstance(mover, Unit):
            return mover.flying
        return any(each.on == mover.id and each.rules.flies for each in self.conditions)

    def areas(self) -> list[Condition]:
        """Return the conditions that have a spell's area."""
        return [each for each in self.conditions if each.area]

    def concentration_of(self, caster: str) -> str:
        """Return the name of the spell that a hero or a unit concentrates on, or else a blank."""
        return next(
            (each.name for each in self.conditions if each.concentration and each.source == caster), ""
        )

    def held_by(self, unit: Unit) -> tuple[Held, ...]:
        """Return the abilities of the unit, its commander and the machine that it mans, ended ones too."""
        held = self.battle.abilities_of(unit)
        if (unit.commander or unit.leader) and (leader := leader_among(self.characters, unit)):
            held += leader.held
        return held + self.machines[unit.machine].abilities if unit.machine else held

    def has(self, unit: Unit, gift: Gift) -> bool:
        """Return whether an ability that the unit holds grants this gift, whatever the circumstances."""
        givers = self.battle.book.standing.get(gift)
        return givers is not None and any(held.id in givers and not held.ended for held in self.held_by(unit))

    def commit(self) -> GridBattle:
        """Return the battle with the changes made, keeping those of its indexes that still hold."""
        before, moved = self.battle, list[tuple[Unit, Unit]]()
        for key, unit in self.changed.items():
            was = before.units.get(key)
            if (
                was is None
                or _MAYBE_INDEXED(was) != _MAYBE_INDEXED(unit)
                or (was.status is _RESERVE) != (unit.status is _RESERVE)
            ):
                return super().commit()
            if was.at != unit.at or was.status is not unit.status:
                moved.append((was, unit))
        if self.machines is not before.machines or not (self.changed or self.turn is not before.turn):
            return super().commit()
        after = object.__new__(GridBattle)
        figures = vars(after)
        figures.update(
            vars(before),
            turn=self.turn,
            conditions=self.conditions,
            characters=self.characters,
            heroes=self.heroes,
        )
        figures["units"] = before.units | self.changed if self.changed else before.units
        for stale in () if _KEPT.issuperset(figures) else figures.keys() - _KEPT:
            del figures[stale]
        if moved and "blocks" in figures:
            figures["blocks"] = blocks_after(before.blocks, moved)
        return after

    def key(self) -> Hashable:
        """Return a value that two tables share only if they hold the same changes."""
        units = frozenset(
            [(_QUICK_TO_HASH(u), id(u.card), u.carried.as_integer_ratio()) for u in self.changed.values()]
        )
        machines = _changed(self.machines, self.battle.machines)
        pending = self.happenings, self.owed, self.depth, _changed(self.characters, self.battle.characters)
        return super().key(), units, self.turn, self.conditions, machines, pending

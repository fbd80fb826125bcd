"""Two units alone on level ground, where the rules can be asked about an attack and no secret bears on it."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.modifiers import total
from battlemap.rules.core.odds import Outcomes, finish, outcomes
from battlemap.rules.core.questions import Faces, Roll
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.definitions.uses import AbilityBook
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.modifiers import CHARGE_FEET
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import SPAN, Facing, Square
from battlemap.rules.grid.model.hero import Hero, commander_id
from battlemap.rules.grid.model.machine import Build, Kind, Machine
from battlemap.rules.grid.model.state import GridBattle, Turn
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import Battlefield, Ground
from battlemap.rules.grid.model.unit import Cloak, Unit
from battlemap.rules.grid.model.unit_card import Card
from battlemap.rules.grid.movement.flight_and_charge import contact_squares
from battlemap.tactics.grid.approaches import Approach
from battlemap.tactics.grid.stand_ins import StandIn

ATTACKER, TARGET = "attacker", "target"
# Past so many runs of the rules for one question, its odds are sampled.
_MOST_RUNS = 1500
_SIZE, _MIDDLE = 6 * SPAN, 2 * SPAN + SPAN // 2
_FIELD = Battlefield(_SIZE, _SIZE, (Ground(),), (((_SIZE, 0),),) * _SIZE)
_CENTRE, _BEFORE = (_MIDDLE, _MIDDLE), (_MIDDLE, _MIDDLE - SPAN)
_BESIDE, _BEHIND = (_MIDDLE + SPAN, _MIDDLE), (_MIDDLE, _MIDDLE + SPAN)
_AFAR = (_MIDDLE, _MIDDLE - 2 * SPAN)
# Where the attacker stands and which way it faces, if not before the target, which faces north.
_PLACES = {
    Approach.FLANK: (_BESIDE, Facing.WEST),
    Approach.REAR: (_BEHIND, Facing.NORTH),
    Approach.CIRCLED_SIDE: (_BESIDE, Facing.WEST),
    Approach.CIRCLED_REAR: (_BEHIND, Facing.NORTH),
    Approach.SHOT: (_AFAR, Facing.SOUTH),
    Approach.FIRE: (_AFAR, Facing.SOUTH),
}
# A manned wall is kept out of the way of both units.
_ASIDE = (_SIZE - SPAN, _SIZE - 1)


class Entrant(NamedTuple):
    """One side of a mock fight: a stand-in, and the unit whose BR and morale it takes."""

    stand_in: StandIn
    like: Unit


class Encounter(NamedTuple):
    """An attack to be weighed."""

    attacker: Entrant
    target: Entrant
    approach: Approach
    # Whether the target guards, the attacker has moved first, and the attacker scales a wall to strike.
    guarded: bool
    charged: bool
    scaling: bool


class MockFight(GridTable):
    """A table whose next roll can be `loaded`, and which keeps the faces last `thrown`."""

    loaded: Faces = ()
    thrown: Faces = ()

    def roll(self, roll: Roll) -> Faces:
        self.thrown, self.loaded = self.loaded or super().roll(roll), ()
        return self.thrown

    def ends_of(self, rule: Callable[..., None], *arguments: object) -> Outcomes["MockFight"]:
        """Return each way in which the rule can turn out here, with its chance."""
        table = self.fork(self.answerer)
        table.then(rule, *arguments)
        return finish(outcomes(table, _MOST_RUNS))


class MockFights:
    """Sets mock fights up, under one battle's house rules and the abilities in `book`."""

    def __init__(self, battle: GridBattle, book: AbilityBook) -> None:
        side = next(iter(battle.sides.values()))
        sides = {role: evolve(side, {"id": role}) for role in (ATTACKER, TARGET)}
        self._empty = GridBattle("", _FIELD, sides, {}, (), battle.house_rules, book=book, turn=Turn(1))

    def between(self, encounter: Encounter) -> MockFight:
        """Set up the encounter on a table whose units are the attacker and then the target."""
        attacker, target, approach = encounter.attacker, encounter.target, encounter.approach
        at, facing = _PLACES.get(approach, (_BEFORE, Facing.SOUTH))
        unit = _enter(attacker, ATTACKER, at, facing, guarding=approach is Approach.GUARD)
        other = _enter(target, TARGET, _CENTRE, guarding=encounter.guarded)
        walls = [_wall_under(unit, facing.turned(2))] if attacker.stand_in.on_wall else []
        if target.stand_in.on_wall:
            walls.append(_wall_under(other, facing.turned(2) if encounter.scaling else facing))
        began = at if approach.flanking else _BEFORE
        turn = Turn(1, unit.id, began, covered=CHARGE_FEET if encounter.charged else 0)
        return self._table([(attacker.stand_in, unit), (target.stand_in, other)], walls, turn)

    def chance_unspotted(self, encounter: Encounter) -> float:
        """Return the chance that a hidden attacker passes the Stealth roll that comes before its attack."""
        mock = self.between(encounter)
        unit, other = mock.units()
        mock.change(unit.id, card=encounter.attacker.like.card, hidden=True, ambush=0)
        mock.change(other.id, card=encounter.target.like.card)
        return float(mock.ends_of(ambush.spring, unit.id, other.id).chance(lambda end: end[unit.id].ambush))

    def against_machine(
        self, attacker: Entrant, machine: Machine, *, touching: bool, manned: bool, cloaked: bool
    ) -> MockFight:
        """Set up an attack on a bare machine. All that counts of its crew is that it has one, and a cloak."""
        machine = evolve(machine, {"at": _CENTRE, "side": TARGET, "guard": TARGET if manned else None})
        at = contact_squares(machine, Facing.NORTH)[0] if touching else _AFAR
        unit = _enter(attacker, ATTACKER, at, Facing.SOUTH)
        entered = [(attacker.stand_in, unit)]
        if manned:
            place = _ASIDE if machine.wall else _CENTRE
            crew = Unit(TARGET, TARGET, unit.card, place, unit.br, cloak=Cloak() if cloaked else None)
            entered.append((StandIn(crew), crew))
        walls = [_wall_under(unit, Facing.NORTH)] if attacker.stand_in.on_wall else []
        return self._table(entered, [machine, *walls], Turn(1, unit.id))

    def alone(self, entrant: Entrant) -> MockFight:
        unit = _enter(entrant, TARGET, _CENTRE)
        walls = [_wall_under(unit, Facing.NORTH)] if entrant.stand_in.on_wall else []
        return self._table([(entrant.stand_in, unit)], walls, Turn(1, unit.id))

    def plain(self, attacker_br: int, target_br: int) -> MockFight:
        """Set up two units in melee that have nothing but their BR."""
        units = {
            ATTACKER: Unit(ATTACKER, ATTACKER, Card("", attacker_br), _BEFORE, attacker_br),
            TARGET: Unit(TARGET, TARGET, Card("", target_br), _CENTRE, target_br),
        }
        return MockFight(evolve(self._empty, {"units": units}), quiet=True)

    def br_modifier(self, br: int) -> int:
        """Return what so much BR adds to attack rolls and to DR."""
        mock = self.plain(br, br)
        return total(figures.br_modifier(mock, mock[TARGET]))

    def most_outnumbered(self, br: int) -> int:
        """Return the highest BR that one enemy of this BR outnumbers in melee."""

        def holds_its_own(target_br: int) -> bool:
            mock = self.plain(br, target_br)
            return not figures.outnumbered(mock, mock[TARGET])

        return bisect_left(range(1, br + 1), True, key=holds_its_own)

    def _table(self, entered: list[tuple[StandIn, Unit]], standing: list[Machine], turn: Turn) -> MockFight:
        units, characters, conditions = {}, {}, list[Condition]()
        machines = {each.id: each for each in standing}
        for stand_in, unit in entered:
            if stand_in.commander:
                commander = _commander_of(stand_in, unit.id)
                characters[commander.id] = commander
            if stand_in.machine:
                key = f"machine of {unit.id}"
                place = {"id": key, "guard": unit.id, "side": unit.side, "at": _ASIDE}
                machines[key], unit = evolve(stand_in.machine, place), evolve(unit, {"machine": key})
            if unit.cloak:
                # Or it could not be attacked at all.
                unit = evolve(unit, {"cloak": Cloak(pinpointed_by=tuple(each.id for _, each in entered))})
            units[unit.id] = unit
            conditions += [evolve(each, {"on": unit.id}) for each in stand_in.conditions]
        changes = {
            "units": units,
            "characters": characters,
            "machines": machines,
            "conditions": tuple(conditions),
            "turn": turn,
        }
        return MockFight(evolve(self._empty, changes), quiet=True)


def _enter(
    entrant: Entrant, role: str, at: Square, facing: Facing = Facing.NORTH, *, guarding: bool = False
) -> Unit:
    unit, like = entrant.stand_in.unit, entrant.like
    changes = {"id": unit.id or role, "side": role, "at": at, "facing": facing, "guarding": guarding}
    changes |= {"br": like.br, "raised": like.raised, "morale": like.morale}
    changes["card"] = _card_of(entrant.stand_in, like.card.br)
    if entrant.stand_in.commander:
        changes["commander"] = _commander_of(entrant.stand_in, unit.id or role).id
    return evolve(unit, changes)


@lru_cache(maxsize=1024)
def _card_of(stand_in: StandIn, starting_br: int) -> Card:
    return evolve(stand_in.unit.card, {"br": starting_br})


@lru_cache(maxsize=1024)
def _commander_of(stand_in: StandIn, unit: str) -> Hero:
    assert stand_in.commander
    return evolve(stand_in.commander, {"id": commander_id(unit)})


def _wall_under(unit: Unit, facing: Facing) -> Machine:
    key = f"wall under {unit.id}"
    return Machine(key, "", Kind.WALL, Build.STONE, at=unit.at, ac=0, hp=1, full_hp=1, facing=facing)


@lru_cache(maxsize=1024)
def half_strength(starting_br: int) -> int:
    """Return the highest BR at which a unit that began with so much is at half strength."""
    card = Card("", starting_br)
    strengths = range(1, starting_br + 1)
    return bisect_left(strengths, True, key=lambda br: not Unit("", "", card, _CENTRE, br).at_half_strength)

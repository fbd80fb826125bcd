"""The units as the autopilot keeps them from one order to the next."""

from dataclasses import fields
from itertools import compress
from operator import attrgetter, is_not

from battlemap.rules.grid.model.geometry import SQUARE_FEET
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.tactics.grid.duels import StandIn

# Any unit strikes as often as a big one, so it is worth this much more than its BR.
PRESENCE = 5
# These change all the time, and are no part of a stand-in.
_PASSING = {"at", "facing", "br", "morale", "guarding", "flanked", "last_round", "fatal", "raised", "amid"}
_LASTING = attrgetter(*(each.name for each in fields(Unit) if each.name not in _PASSING))


class Fighter:
    """A unit as it stands, with what the autopilot keeps asking about it."""

    __slots__ = (
        *("_lasting", "at", "br", "chosen", "declared", "fighting", "id"),
        *("rides", "shoots", "stand_in", "steps", "unit"),
    )

    def __init__(self, battle: GridBattle, unit: Unit) -> None:
        self._lasting: object = None
        # Found when an estimate first needs it.
        self.stand_in: StandIn | None = None
        self.become(battle, unit)

    def become(self, battle: GridBattle, unit: Unit) -> None:
        self.unit, self.at, self.br = unit, unit.at, unit.br
        if (lasting := _LASTING(unit)) == self._lasting and not unit.machine:
            return
        self._lasting, self.stand_in, self.id, self.fighting = lasting, None, unit.id, unit.fighting
        self.shoots, self.rides = UnitType.SKIRMISHER in unit.card.types, UnitType.CAVALRY in unit.card.types
        machine = battle.machines[unit.machine] if unit.machine else None
        self.steps = (machine.speed if machine and not machine.wall else unit.card.speed) // SQUARE_FEET
        held = GridTable(battle).held_by(unit) if battle.lore.abilities else ()
        abilities = [battle.lore.abilities[each.id] for each in held if not each.ended]
        self.chosen = [ability for ability in abilities if ability.chosen]
        self.declared = [ability for ability in abilities if ability.chosen_with]

    @property
    def worth(self) -> int:
        return self.br + PRESENCE


class Roster:
    """The fighters of a battle whose abilities stay the same."""

    def __init__(self, battle: GridBattle) -> None:
        self.battle = battle
        self.fighters: dict[str, Fighter] = {}
        self._ranks: dict[str, tuple[list[Fighter], list[Fighter]]] = {}

    def follow(self, battle: GridBattle) -> None:
        """Bring the fighters up to date. From one order to the next, few have changed."""
        before, self.battle, fighters = self.battle, battle, self.fighters
        if len(fighters) != len(battle.units) or battle.armies != before.armies:
            return self._start_again(battle)
        units, stale = battle.units.values(), battle.machines is not before.machines
        if stale or battle.units is not before.units:
            for unit in units if stale else compress(units, map(is_not, units, before.units.values())):
                if not (fighter := fighters.get(unit.id)):
                    return self._start_again(battle)
                was = fighter.unit
                if was.side != unit.side or (was.status is not unit.status and was.on_field != unit.on_field):
                    self._ranks.clear()
                fighter.become(battle, unit)
        # A stand-in also has the unit's timed effects, and which of its abilities are ready in this round.
        if battle.effects != before.effects or (
            battle.turn.round != before.turn.round and battle.lore.abilities
        ):
            for fighter in fighters.values():
                fighter.stand_in = None
        return None

    def _start_again(self, battle: GridBattle) -> None:
        self.fighters = {key: Fighter(battle, unit) for key, unit in battle.units.items()}
        self._ranks.clear()

    def ranks(self, side: str) -> tuple[list[Fighter], list[Fighter]]:
        """The fighters on the field, in the order listed: of the side's army, and against it."""
        if side not in self._ranks:
            armies = self.battle.armies
            ours, theirs = self._ranks[side] = list[Fighter](), list[Fighter]()
            for fighter in self.fighters.values():
                if fighter.unit.on_field:
                    (ours if armies[fighter.unit.side] == armies[side] else theirs).append(fighter)
        return self._ranks[side]

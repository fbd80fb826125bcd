"""The units as the autopilot keeps them from one order to the next."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, compress
from operator import is_not

from battlemap.rules.core.frozen import fields_except
from battlemap.rules.grid.magic.powers import has_powers
from battlemap.rules.grid.model.geometry import SQUARE_FEET, Facing, Square
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle, units_led_anew
from battlemap.rules.grid.model.table import CHANGING_FIELDS, GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.tactics.grid.stand_ins import PERSONAL_FIELDS, StandIn, StandIns

# Any unit strikes as often as a big one, so it is worth this much more than its BR.
PRESENCE = 5
_STEADY_FIELDS = fields_except(Unit, {*CHANGING_FIELDS, "brigade"})
_COMMAND = fields_except(Hero, PERSONAL_FIELDS)


class QueryTable(GridTable):
    """A table that is only asked questions, and so can keep the answers that are slow to find."""

    def __init__(self, battle: GridBattle, before: "QueryTable | None" = None) -> None:
        super().__init__(battle, quiet=True)
        same = before and before.machines is battle.machines
        self._walls_under: dict[Square, list[Machine]] = before._walls_under if before and same else {}
        self._machines: dict[str, Machine] = {}

    def walls_under(self, at: Square) -> list[Machine]:
        if (found := self._walls_under.get(at)) is None:
            found = self._walls_under[at] = super().walls_under(at)
        return found

    def machine(self, key: str) -> Machine:
        if not (found := self._machines.get(key)):
            found = self._machines[key] = super().machine(key)
        return found


class Fighter:
    """A unit as it stands, with what the autopilot keeps asking about it."""

    __slots__ = (
        *("_steady", "at", "br", "chosen", "declared", "fighting", "id", "powered"),
        *("rides", "shoots", "stand_in", "steps", "unit", "waits", "walls"),
    )

    def __init__(self, table: GridTable, unit: Unit) -> None:
        self._steady: object = None
        # Found when an estimate first needs it.
        self.stand_in: StandIn | None = None
        # The sections that it stands on.
        self.walls: Sequence[Machine] = ()
        self.update(table, unit, moved=True)

    def update(self, table: GridTable, unit: Unit, *, moved: bool) -> bool:
        """Take on the unit's new state. Return whether anything but its `CHANGING_FIELDS` has changed."""
        self.unit, self.at, self.br, battle = unit, unit.at, unit.br, table.battle
        if moved and battle.machines:
            self.walls = table.walls_under(unit.at)
        machine = battle.machines[unit.machine] if unit.machine else None
        leader = table.leader_of(unit) if unit.commander or unit.leader else None
        steady = _STEADY_FIELDS(unit), leader and _COMMAND(leader), machine, not self.walls
        if steady == self._steady:
            return False
        self._steady, self.stand_in, self.id, self.fighting = steady, None, unit.id, unit.fighting
        self.shoots, self.rides = UnitType.SKIRMISHER in unit.card.types, UnitType.CAVALRY in unit.card.types
        self.powered = has_powers(unit)
        self.steps = (machine.speed if machine and not machine.wall else unit.card.speed) // SQUARE_FEET
        held = tuple(table.held_by(unit)) if battle.book.abilities else ()
        # Whether what it can do may change with the round alone.
        self.waits = any(each.ready_in for each in held)
        abilities = [battle.book.abilities[each.id] for each in held if not each.ended]
        self.chosen = [ability for ability in abilities if ability.chosen]
        self.declared = [ability for ability in abilities if ability.chosen_with]
        return True

    @property
    def worth(self) -> int:
        return self.br + PRESENCE


class Roster:
    """The fighters of one battle, for as long as its book of abilities stays the same."""

    def __init__(self, battle: GridBattle, stand_ins: StandIns) -> None:
        self.battle, self.stand_ins = battle, stand_ins
        self.table = GridTable(battle, quiet=True)
        self.fighters: dict[str, Fighter] = {}
        self._ranks: dict[str, tuple[list[Fighter], list[Fighter]]] = {}
        # The armies' plans are kept until anything changes but places and facings.
        self.plans: dict[Hashable, object] = {}

    def follow(self, battle: GridBattle) -> None:
        """Bring the fighters up to date. From one order to the next, few have changed."""
        before, self.battle, fighters = self.battle, battle, self.fighters
        earlier = self.table if isinstance(self.table, QueryTable) else None
        table = self.table = QueryTable(battle, earlier) if battle.machines else GridTable(battle, quiet=True)
        units: Iterable[Unit] = ()
        if len(fighters) != len(battle.units) or (
            battle.armies is not before.armies and battle.armies != before.armies
        ):
            return self._start_again(battle)
        if battle.machines is not before.machines:
            if _walls(battle) != _walls(before):
                return self._start_again(battle)
            units = [unit for unit in battle.units.values() if unit.machine]
            self.plans.clear()
        if battle.units is not before.units:
            now = battle.units.values()
            units = chain(units, compress(now, map(is_not, now, before.units.values())))
        if battle.characters is not before.characters:
            units = chain(units, map(battle.units.__getitem__, units_led_anew(battle, before)))
        for unit in units:
            if not (fighter := fighters.get(unit.id)):
                return self._start_again(battle)
            was = fighter.unit
            if was.side != unit.side or (was.status is not unit.status and was.on_field != unit.on_field):
                self._ranks.clear()
            if fighter.update(table, unit, moved=was.at != unit.at) or was.br != unit.br:
                self.plans.clear()
        # A stand-in also has the unit's conditions, and which of its abilities are ready in this round.
        if battle.conditions is not before.conditions:
            for condition in (*battle.conditions, *before.conditions):
                machine = battle.machines.get(condition.on)
                if bearer := fighters.get((machine.guard or "") if machine else condition.on):
                    bearer.stand_in = None
        if battle.turn.round != before.turn.round and battle.book.abilities:
            for fighter in fighters.values():
                if fighter.waits:
                    fighter.stand_in = None
        return None

    def _start_again(self, battle: GridBattle) -> None:
        self.fighters = {key: Fighter(self.table, unit) for key, unit in battle.units.items()}
        self._ranks.clear()
        self.plans.clear()

    def stand_in(self, fighter: Fighter) -> StandIn:
        if not fighter.stand_in:
            fighter.stand_in = self.stand_ins.of(self.battle, fighter.unit, on_wall=bool(fighter.walls))
        return fighter.stand_in

    def ranks(self, side: str) -> tuple[list[Fighter], list[Fighter]]:
        """Return the fighters on the field of the side's army, and those against it, in the order listed."""
        if side not in self._ranks:
            armies = self.battle.armies
            ours, theirs = self._ranks[side] = list[Fighter](), list[Fighter]()
            for fighter in self.fighters.values():
                if fighter.unit.on_field:
                    (ours if armies[fighter.unit.side] == armies[side] else theirs).append(fighter)
        return self._ranks[side]


def _walls(battle: GridBattle) -> list[tuple[Square, Facing]]:
    return [(each.at, each.facing) for each in battle.machines.values() if each.blocks]

"""What an attack is likely to come to. The rules size up each match-up once; only BR and morale vary."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from itertools import compress
from math import prod
from operator import is_not
from typing import NamedTuple

from battlemap.rules.core.dice import ways_by_total
from battlemap.rules.core.modifiers import Edge, Modifier, net_edge, total
from battlemap.rules.grid.abilities.modifiers import CHARGE_FEET
from battlemap.rules.grid.abilities.vocabulary import Stat
from battlemap.rules.grid.combat import morale
from battlemap.rules.grid.combat.attack_modifiers import size_up
from battlemap.rules.grid.model.geometry import SPAN, SQUARE_FEET, Facing
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle, Turn
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Morale, Unit
from battlemap.rules.grid.model.unit_card import UnitType

# Any unit strikes as often as a big one, so it is worth this much more than its BR.
PRESENCE = 5
# Where the two stand when the rules are asked, and the attacker for each way of attacking.
_MIDDLE = 2 * SPAN
_MOST_PIPS = 200


class Way(IntEnum):
    FRONT = 0
    FLANK = 1
    GUARD = 2
    SHOT = 3
    FIRE = 4


_PLACES = {Way.FLANK: (_MIDDLE + SPAN, _MIDDLE), Way.SHOT: (_MIDDLE, 0), Way.FIRE: (_MIDDLE, 0)}
# By edge, the chance of each face or more on a d20, from 0 to 21.
_PLAIN = [min(1, (21 - face) / 20) for face in range(22)]
_AT_LEAST = {
    Edge.NONE: _PLAIN,
    Edge.ADVANTAGE: [1 - (1 - chance) ** 2 for chance in _PLAIN],
    Edge.DISADVANTAGE: [chance**2 for chance in _PLAIN],
}


def chance_of(needed: int, edge: Edge) -> float:
    return _AT_LEAST[edge][max(0, min(21, needed))]


def average(pool: list[Modifier]) -> float:
    return sum(part.amount + (sum(part.dice) + len(part.dice)) / 2 for part in pool)


@dataclass(frozen=True, slots=True)
class _Profile:
    """A match-up with the two BR modifiers left out."""

    needed: int
    chances: list[float]
    contested: bool
    dice: tuple[int, ...]
    flat: int
    forces_check: bool
    # What the attacker loses on average, hit or miss.
    cost: float


class Kit:
    """What a unit fights with: all that stays the same from turn to turn."""

    def __init__(self, battle: GridBattle, unit: Unit, machine: Machine | None) -> None:
        self.unit = Unit(unit.id, unit.side, unit.card, (_MIDDLE, _MIDDLE), unit.card.br, Facing.NORTH)
        self.unit = replace(
            self.unit, commander=unit.commander, abilities=unit.abilities, machine=unit.machine
        )
        # A wall would be in the way of the other unit.
        self.machines = {machine.id: replace(machine, at=(100, 100))} if machine else {}
        table = _table_for(battle, [self.unit], self.machines)
        nerve = morale.morale_modifiers(table, self.unit)
        needed, edge = morale.PASS_MARK - total(nerve), net_edge(nerve)
        routs = not morale.steadfast(table, self.unit)
        self.fragile = {level: routs * (1 - chance_of(needed - level.modifier, edge)) for level in Morale}
        self.shoots, self.rides = UnitType.SKIRMISHER in unit.card.types, UnitType.CAVALRY in unit.card.types
        self.steps = (machine.speed if machine and not machine.wall else unit.card.speed) // SQUARE_FEET
        held = [battle.lore.abilities[each.id] for each in table.held_by(self.unit) if not each.ended]
        self.chosen = [ability for ability in held if ability.chosen]
        self.declared = [ability for ability in held if ability.chosen_with]
        self.profiles: dict[tuple[Kit, Way, bool, bool, bool], _Profile] = {}


def _table_for(
    battle: GridBattle, units: list[Unit], machines: dict[str, Machine], covered: int = 0
) -> GridTable:
    """The units alone, so that nothing else on the field, and no secret, bears on the answer."""
    turn = Turn(1, units[0].id, covered=covered)
    alone = replace(battle, units={unit.id: unit for unit in units}, machines=machines, effects=(), turn=turn)
    return GridTable(alone, quiet=True)


class Fighter:
    """A unit as it stands, with what the autopilot keeps asking about it."""

    __slots__ = ("ambushing", "at", "boost", "br", "fighting", "fragile", "id", "kit", "unit", "worth")

    def __init__(self, unit: Unit, kit: Kit) -> None:
        # What timed effects add to its BR modifier.
        self.boost = 0
        self.become(unit, kit)

    def become(self, unit: Unit, kit: Kit) -> None:
        self.unit, self.kit, self.id, self.at, self.br = unit, kit, unit.id, unit.at, unit.br
        self.fighting, self.ambushing = unit.fighting, unit.hidden or unit.ambush > 0
        self.worth = unit.br + PRESENCE
        # The chance of failing a retreat check.
        self.fragile = kit.fragile[unit.morale]
        if unit.last_line:
            self.fragile = min(self.fragile, kit.fragile[Morale.INSPIRED])


class Harm(NamedTuple):
    """`gain` is in BR, less what the attacker loses; `out` is the chance of a rout or worse."""

    gain: float
    hit: float
    out: float


class Ledger:
    """Of one battle's abilities and house rules."""

    def __init__(self, battle: GridBattle) -> None:
        self._battle = battle
        self._kits: dict[object, Kit] = {}
        self._ranks: dict[str, tuple[list[Fighter], list[Fighter]]] = {}
        self.fighters: dict[str, Fighter] = {}

    def suits(self, battle: GridBattle) -> bool:
        return battle.lore is self._battle.lore and battle.house_rules is self._battle.house_rules

    def follow(self, battle: GridBattle) -> None:
        """Bring the fighters up to date. From one order to the next, few have changed."""
        before, self._battle, fighters = self._battle, battle, self.fighters
        units = battle.units.values()
        if len(fighters) != len(units) or battle.armies != before.armies:
            self._muster(battle)
        else:
            stale = battle.machines is not before.machines
            for unit in units if stale else compress(units, map(is_not, units, before.units.values())):
                if not (fighter := fighters.get(unit.id)):
                    self._muster(battle)
                    break
                was, kit = fighter.unit, fighter.kit
                if was.side != unit.side or (was.status is not unit.status and was.on_field != unit.on_field):
                    self._ranks.clear()
                same = was.card is unit.card and was.commander is unit.commander and was.side == unit.side
                if not same or was.abilities is not unit.abilities or was.machine or unit.machine:
                    kit = self._kit(battle, unit)
                fighter.become(unit, kit)
        if battle.effects or before.effects:
            for fighter in self.fighters.values():
                fighter.boost = 0
            for effect in battle.effects:
                self.fighters[effect.unit].boost += effect.amount * (effect.stat is Stat.MODIFIER)

    def _muster(self, battle: GridBattle) -> None:
        self.fighters = {key: Fighter(unit, self._kit(battle, unit)) for key, unit in battle.units.items()}
        self._ranks.clear()

    def ranks(self, side: str) -> tuple[list[Fighter], list[Fighter]]:
        """Those on the field, in the order listed: of the side's army, and against it."""
        if side not in self._ranks:
            armies = self._battle.armies
            ours, theirs = self._ranks[side] = list[Fighter](), list[Fighter]()
            for fighter in self.fighters.values():
                if fighter.unit.on_field:
                    (ours if armies[fighter.unit.side] == armies[side] else theirs).append(fighter)
        return self._ranks[side]

    def _kit(self, battle: GridBattle, unit: Unit) -> Kit:
        machine, leader = battle.machines[unit.machine] if unit.machine else None, unit.commander
        # The kit holds the card, so no other card can come to have its address.
        key: object = unit.id, unit.side, id(unit.card), leader and (leader.charisma, leader.strength)
        if machine or unit.abilities or (leader and leader.abilities):
            held = tuple((each.id, each.ended) for each in GridTable(battle).held_by(unit))
            key = key, held, machine and (machine.id, machine.speed, machine.bonus, machine.casualties)
        if (kit := self._kits.get(key)) is None:
            kit = self._kits[key] = Kit(battle, unit, machine)
        return kit

    def harm(
        self, attacker: Fighter, target: Fighter, way: Way, guarded: bool = False, charged: bool = False
    ) -> Harm:
        key = target.kit, way, guarded, charged, attacker.ambushing
        if (profile := attacker.kit.profiles.get(key)) is None:
            profile = attacker.kit.profiles[key] = self._profile(attacker.kit, *key)
        ours, theirs = attacker.br, target.br
        needed = profile.needed + theirs // 5 + target.boost - ours // 5 - attacker.boost + (ours <= theirs)
        if needed < 2 or (profile.contested and ours > theirs):
            needed = 2
        hit = profile.chances[needed if needed < 20 else 20]
        lost, dead, halved = _losses(profile.dice, profile.flat, theirs, target.unit.card.br)
        out = dead + (1 - dead if profile.forces_check else halved) * target.fragile
        gain = hit * (lost + out * (target.worth - lost))
        return Harm((gain if target.fighting else 0.1 * hit * lost) - profile.cost, hit, hit * out)

    def _profile(
        self, ours: Kit, theirs: Kit, way: Way, guarded: bool, charged: bool, ambush: bool
    ) -> _Profile:
        at = _PLACES.get(way, (_MIDDLE, _MIDDLE - SPAN))
        attacker = replace(ours.unit, at=at, guarding=way is Way.GUARD, ambush=int(ambush))
        target = replace(theirs.unit, guarding=guarded)
        table = _table_for(
            self._battle, [attacker, target], ours.machines | theirs.machines, CHARGE_FEET * charged
        )
        matchup = size_up(table, attacker, target, firing=way is Way.FIRE)
        pool, chances = [matchup.own, *matchup.extra], _AT_LEAST[net_edge(matchup.to_hit)]
        dice, flat = tuple(die for part in pool for die in part.dice), total(pool)
        return _Profile(
            matchup.dr - target.br // 5 - matchup.bonus + attacker.br // 5,
            chances,
            matchup.contested,
            *((dice, flat) if sum(dice) <= _MOST_PIPS else ((), round(average(pool)))),
            matchup.clash.flanking or matchup.ambush,
            1.3 * average(matchup.spears) + 2.5 * (1 - chances[2]),
        )


@lru_cache(maxsize=8192)
def _losses(dice: tuple[int, ...], flat: int, br: int, start: int) -> tuple[float, float, float]:
    """Of a hit: the mean loss, and the chances that it destroys, or else leaves half or less."""
    lost = dead = halved = 0.0
    for thrown, ways in ways_by_total(dice).items():
        loss, chance = max(0, min(br, thrown + flat)), ways / prod(dice)
        lost += chance * loss
        dead += chance * (loss == br)
        halved += chance * (0 < loss < br and 2 * (br - loss) <= start)
    return lost, dead, halved

"""Sizing up an attack: whether it can be made, and everything that bears on it."""

from dataclasses import dataclass
from enum import Enum

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.modifiers import Edge, Modifier, advantage, disadvantage, total
from battlemap.rules.grid import figures
from battlemap.rules.grid.cards import UnitType
from battlemap.rules.grid.geometry import SQUARE_FEET, Arc, arc_of, feet, feet_between, touching
from battlemap.rules.grid.house_rules import FailedAttack, FlankFrom
from battlemap.rules.grid.state import Stat, Unit
from battlemap.rules.grid.table import GridTable

D4 = (4,)
CRITICAL_CASUALTIES = 5


class Result(Enum):
    FUMBLE = "a natural 1"
    MISS = "a miss"
    REPULSED = "the higher BR wins the contest"
    EVEN = "equal BR, so each suffers 1"
    HIT = "a hit"
    CRITICAL = "a natural 20"


@dataclass(slots=True)
class Matchup:
    attacker: Unit
    target: Unit
    melee: bool
    arc: Arc
    flanking: bool
    to_hit: list[Modifier]
    defence: list[Modifier]
    # What a hit adds to its own casualties.
    extra: list[Modifier]
    # What the attacker suffers, hit or miss.
    spears: list[Modifier]
    contested: bool
    bonus: int
    dr: int

    def judge(self, face: int) -> Result:
        if face in (1, 20):
            return Result.FUMBLE if face == 1 else Result.CRITICAL
        margin = face + self.bonus - self.dr
        if margin > 0:
            return Result.HIT
        if margin < 0 and not self.contested:
            return Result.MISS
        if self.attacker.br == self.target.br:
            return Result.EVEN
        if self.attacker.br > self.target.br:
            return Result.HIT
        return Result.REPULSED if self.contested else Result.MISS

    @property
    def needed(self) -> int:
        """The lowest face that hits."""
        stronger = self.attacker.br > self.target.br
        if stronger and self.contested:
            return 2
        return max(2, min(20, self.dr - self.bonus + (0 if stronger else 1)))

    def casualties(self, result: Result) -> list[Modifier]:
        if result is Result.CRITICAL:
            return [Modifier("natural 20", CRITICAL_CASUALTIES), *self.extra]
        return [Modifier("hit", dice=D4), *self.extra]


def size_up(table: GridTable, attacker: Unit, target: Unit) -> Matchup:
    rules = table.battle.house_rules
    # Only a skirmisher shoots: when the GM lets any other unit strike from afar, it is still melee.
    melee = touching(attacker.at, target.at) or UnitType.SKIRMISHER not in attacker.card.types
    arc = arc_of(attacker.at, target.at, target.facing)
    flanking = melee and arc is not Arc.FRONT and not _circled(table, attacker, target)
    defence = figures.defence(table, target)
    to_hit = (
        figures.attack_bonus(table, attacker) + _types(attacker, target, melee) + figures.disorder(attacker)
    )
    if target.guarding:
        to_hit.append(disadvantage("the target is guarding"))
    # Advantage on a unit's DR is disadvantage for whoever attacks it.
    to_hit += [
        disadvantage(each.source) if each.edge is Edge.ADVANTAGE else advantage(each.source)
        for each in defence
        if each.edge is not Edge.NONE
    ]
    extra = [Modifier("flank", dice=D4)] if flanking else []
    extra += figures.effects_on(table, attacker, Stat.CASUALTIES)
    spears = []
    if (
        melee
        and arc is Arc.FRONT
        and UnitType.CAVALRY in attacker.card.types
        and UnitType.SPEAR in target.card.types
    ):
        dice = parse_dice(rules.spear_retaliation)
        spears = [Modifier("the spears' front", dice.bonus, dice=dice.sides)]
    contested = rules.failed_attack is FailedAttack.CONTEST
    dr = figures.BASE_DR + total(defence)
    return Matchup(
        attacker, target, melee, arc, flanking, to_hit, defence, extra, spears, contested, total(to_hit), dr
    )


def _circled(table: GridTable, attacker: Unit, target: Unit) -> bool:
    if table.battle.house_rules.flank_from is FlankFrom.CONTACT:
        return False
    began = table.turn_of(attacker.id).began_at or attacker.at
    return arc_of(began, target.at, target.facing) is Arc.FRONT


def _types(attacker: Unit, target: Unit, melee: bool) -> list[Modifier]:
    ours, theirs = attacker.card.types, target.card.types
    if not melee:
        return [advantage("skirmishers shooting")]
    found = []
    if UnitType.INFANTRY in ours and UnitType.SPEAR in theirs:
        found.append(advantage("infantry against spears"))
    if UnitType.SPEAR in ours and UnitType.CAVALRY in theirs:
        found.append(advantage("spears against cavalry"))
    if UnitType.CAVALRY in ours and UnitType.SPEAR in theirs:
        found.append(disadvantage("cavalry against spears"))
    if UnitType.SKIRMISHER in ours:
        found.append(disadvantage("skirmishers in melee"))
    return found


def range_against(table: GridTable, shooter: Unit, target: Unit) -> int:
    """A skirmisher's range grows by 20 ft for every full 20 ft that it stands above the target."""
    field = table.battle.field
    above = max(0, field[shooter.at].height - field[target.at].height)
    return figures.shooting_range(table, shooter) + above // SQUARE_FEET * SQUARE_FEET


def out_of_reach(table: GridTable, attacker: Unit, target: Unit) -> str | None:
    """Why the attacker cannot strike or shoot the target from where it stands."""
    if touching(attacker.at, target.at):
        return None
    distance = feet_between(attacker.at, target.at)
    if UnitType.SKIRMISHER not in attacker.card.types:
        return f"{target.name}: {feet(distance)} away, and melee range is {feet(SQUARE_FEET)}"
    if table.opponents(attacker):
        return f"{attacker.name} cannot shoot while in combat"
    if distance > (reach := range_against(table, attacker, target)):
        return f"{target.name}: {feet(distance)} away, and the range is {feet(reach)}"
    return None


def require_enemy(table: GridTable, attacker: Unit, target: Unit) -> None:
    if attacker.id == target.id:
        raise Refusal("A unit cannot attack itself", final=True)
    table.require(table.hostile(attacker, target), f"{target.name}: not an enemy of {attacker.name}")


def require_target(table: GridTable, attacker: Unit, target: Unit) -> None:
    require_enemy(table, attacker, target)
    if reason := out_of_reach(table, attacker, target):
        table.refuse(reason)

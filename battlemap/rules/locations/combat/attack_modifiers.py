"""Sizing up an attack: its dice, its modifiers, and the table that it is read on."""

from dataclasses import dataclass
from enum import Enum

from battlemap.rules.core.modifiers import Modifier, advantage, total
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.model.state import Test, Unit
from battlemap.rules.locations.model.table import LocationTable

DEADLY = 9


class Result(Enum):
    AMBUSH = "ambush"
    CRUSHED = "crushed"
    SHAKEN = "shaken"
    GIVES_GROUND = "gives-ground"
    NOTHING = "nothing"
    GAINS_GROUND = "gains-ground"
    MORALE = "morale"
    DESTROYS = "destroys"


# From a total of 2 up to 9.
_RANGED = (*[Result.AMBUSH] * 3, *[Result.NOTHING] * 3, Result.MORALE, Result.DESTROYS)
_MELEE = (
    Result.CRUSHED,
    Result.CRUSHED,
    Result.SHAKEN,
    Result.GIVES_GROUND,
    Result.NOTHING,
    Result.GAINS_GROUND,
    Result.MORALE,
    Result.DESTROYS,
)


@dataclass(frozen=True, slots=True)
class Matchup:
    attacker: str
    target: str
    ranged: bool
    die: int
    modifiers: tuple[Modifier, ...]
    # On the target's Armour.
    harder: tuple[Modifier, ...]

    def score(self, thrown: int) -> int:
        return max(2, thrown + total(self.modifiers))

    def result(self, score: int) -> Result:
        return (_RANGED if self.ranged else _MELEE)[min(score, DEADLY) - 2]


def matchup_of(table: LocationTable, attacker: Unit, target: Unit, *, ranged: bool) -> Matchup:
    """Return the die and the modifiers of an attack on this target."""
    kind = table.kind(attacker)
    found = (_shooting if ranged else _fighting)(table, attacker, target)
    found += figures.modifiers(table, attacker, Test.ATTACK)
    if target.broken:
        found.append(advantage("the target is broken"))
    harder = (Modifier(kind.name.lower(), kind.piercing),) if kind.piercing else ()
    return Matchup(attacker.id, target.id, ranged, figures.attack_die(table, attacker), tuple(found), harder)


def _shooting(table: LocationTable, attacker: Unit, target: Unit) -> list[Modifier]:
    kind = table.kind(attacker)
    found = [Modifier(kind.name.lower(), kind.ranged)]
    if table.kind(target).colossal and kind.ranged_at_colossal is not None:
        found = [Modifier(f"{kind.name.lower()}, at a colossal target", kind.ranged_at_colossal)]
    return [*found, Modifier("cover", -1)] if table.region[target.at].cover else found


def _fighting(table: LocationTable, attacker: Unit, target: Unit) -> list[Modifier]:
    kind = table.kind(attacker)
    outnumbers = len(target.engaged) >= 2 * max(1, len(attacker.engaged))
    position = [Modifier("two to one", int(outnumbers)), Modifier("footing", attacker.footing)]
    if total(position) > 1 and not table.battle.house_rules.stack_modifiers:
        position = [Modifier("two to one and footing, which do not stack", 1)]
    return [Modifier(kind.name.lower(), kind.melee), *position]

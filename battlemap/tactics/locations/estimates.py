"""What an attack or a check is likely to come to, from the rules' own modifiers."""

from functools import lru_cache

from battlemap.rules.core.modifiers import Edge, net_edge, total
from battlemap.rules.core.questions import kept_totals
from battlemap.rules.locations.combat.attack_modifiers import DEADLY, size_up
from battlemap.rules.locations.combat.checks import LOWEST, Check, armour_save, morale_check
from battlemap.rules.locations.combat.reasons import Reason, Why
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.model.state import Advancement, Unit
from battlemap.rules.locations.model.table import LocationTable

# Breaking a unit, as a share of destroying it.
_BREAKING = 0.45


@lru_cache(maxsize=1024)
def _reaches(die: int, edge: Edge, needed: int) -> float:
    ways = kept_totals((die, die), edge)
    return sum(count for thrown, count in ways.items() if thrown >= needed) / sum(ways.values())


def passes(check: Check | None) -> float:
    """No check is a sure thing."""
    if not check or check.target <= LOWEST:
        return 1
    return _reaches(6, net_edge(check.modifiers), check.target - total(check.modifiers))


def worth(table: LocationTable, unit: Unit) -> float:
    """Infantry is worth about 1."""
    kind = table.kind(unit)
    bonus = max(kind.melee, kind.ranged + 1 if unit.range is not None else kind.melee)
    blows = _reaches(figures.attack_die(table, unit), Edge.NONE, DEADLY - bonus) * figures.attacks(
        table, unit
    )
    return (0.5 + 1.2 * blows + 0.5 * unit.boss) * (0.6 if unit.broken else 1)


def prospect(table: LocationTable, unit: Unit, target: Unit, *, ranged: bool) -> tuple[float, float]:
    """What one attack gains on average, in worth, and its chance of destroying the target."""
    clash = size_up(table, unit, target, ranged=ranged)
    edge, bonus = net_edge(clash.modifiers), total(clash.modifiers)
    deadly, shakes = (_reaches(clash.die, edge, score - bonus) for score in (DEADLY, DEADLY - 1))
    save = armour_save(table, target, Reason(Why.STRUCK), clash.harder, dodging=ranged and not target.engaged)
    kills = deadly * (1 - passes(save) if save else 1)
    holds = 0 if unit.has(Advancement.NO_MERCY) else passes(morale_check(table, target, Reason(Why.STRUCK)))
    gain = (kills + (shakes - deadly) * (1 - holds) * _BREAKING) * worth(table, target)
    if ranged and table.battle.house_rules.friendly_fire:
        gain -= 0.7 * deadly * sum(worth(table, table[friend]) for friend in target.engaged)
    if unit.has(Advancement.PROVEN_TACTICS):
        return gain, kills
    # An Ambush brings a unit that has yet to do any harm; a Crushing Defeat may be saved.
    mishap = 1 - _reaches(clash.die, edge, (5 if ranged else 4) - bonus)
    return gain - mishap * (0.5 if ranged else 0.65 * worth(table, unit)), kills

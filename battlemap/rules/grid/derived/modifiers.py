"""The modifiers that bear on a unit just now: its conditions, its own abilities, and the auras round it."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from battlemap.rules.core.modifiers import Edge, Modifier
from battlemap.rules.core.names import fold, singulars
from battlemap.rules.grid.definitions.ability import Scope
from battlemap.rules.grid.definitions.effect import modifier_of
from battlemap.rules.grid.definitions.reasons import Occasion
from battlemap.rules.grid.definitions.vocabulary import Circumstance, Gift, Spread, Stat, Whom
from battlemap.rules.grid.derived.features import auras_on
from battlemap.rules.grid.model.geometry import SQUARE_FEET, Arc, arc_of, feet_between, squares_for
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType

CHARGE_FEET = 2 * SQUARE_FEET


class Manner(Enum):
    MELEE = "melee"
    SHOT = "shot"
    FIRING = "firing"


class Clash(NamedTuple):
    """An attack, as circumstances see it. `used` are the abilities that were declared with it."""

    attacker: str
    target: str
    manner: Manner
    arc: Arc = Arc.FRONT
    flanking: bool = False
    used: tuple[str, ...] = ()
    # Once it is over: the rule by which an ability makes a further attack. That rule imports the abilities.
    follow_up: Callable[[GridTable, str, str, Occasion, bool], None] | None = None


class Situation(NamedTuple):
    """What a circumstance is tested on. `source` holds the ability, which may be an aura's."""

    table: GridTable
    unit: Unit
    other: Unit | None = None
    clash: Clash | None = None
    source: Unit | None = None
    ability: str = ""

    def is_a(self, unit: Unit | None, kind: UnitType) -> bool:
        """Return whether the unit is of that type. Skirmishers who fire a machine are not skirmishing."""
        clash = self.clash
        if unit is None or kind not in unit.card.types:
            return False
        firing = clash is not None and clash.manner is Manner.FIRING and clash.attacker == unit.id
        return not (firing and kind is UnitType.SKIRMISHER)

    def made(self, manner: Manner) -> bool:
        return self.clash is not None and self.clash.manner is manner

    def holds(self, only_if: Sequence[Circumstance], unless: Sequence[Circumstance] = ()) -> bool:
        return all(_TESTS[each](self) for each in only_if) and not any(_TESTS[each](self) for each in unless)


def is_named(unit: Unit, name: str) -> bool:
    """Return whether that names the unit, or one of its creatures, in the singular or the plural."""
    names = {unit.id, unit.name, *(group.creature.name for group in unit.card.groups)}
    return not set(singulars(fold(name))).isdisjoint(each for own in names for each in singulars(fold(own)))


def _knows(unit: Unit, other: Unit) -> bool:
    return any(is_named(other, name) for name in unit.card.known_enemies)


_TESTS: dict[Circumstance, Callable[[Situation], object]] = {
    Circumstance.INFANTRY: lambda s: s.is_a(s.unit, UnitType.INFANTRY),
    Circumstance.SPEAR: lambda s: s.is_a(s.unit, UnitType.SPEAR),
    Circumstance.SKIRMISHER: lambda s: s.is_a(s.unit, UnitType.SKIRMISHER),
    Circumstance.CAVALRY: lambda s: s.is_a(s.unit, UnitType.CAVALRY),
    Circumstance.FLYING: lambda s: s.unit.flying,
    Circumstance.GUARDING: lambda s: s.unit.guarding,
    Circumstance.ROUTING: lambda s: s.unit.routing,
    Circumstance.IN_COMBAT: lambda s: s.table.opponents(s.unit),
    Circumstance.AMBUSHING: lambda s: s.unit.ambush or s.unit.hidden,
    Circumstance.AT_HALF: lambda s: s.unit.at_half_strength,
    Circumstance.CHARGED: lambda s: s.table.turn_of(s.unit.id).covered >= CHARGE_FEET,
    Circumstance.AT_THE_START: lambda s: not s.table.turn.round,
    Circumstance.ON_WALL: lambda s: s.table.walls_under(s.unit.at),
    Circumstance.HAS_THIS_ABILITY: lambda s: any(held.id == s.ability for held in s.table.held_by(s.unit)),
    Circumstance.SOURCE_ROUTING: lambda s: (s.source or s.unit).routing,
    Circumstance.MELEE: lambda s: s.made(Manner.MELEE),
    Circumstance.SHOOTING: lambda s: s.made(Manner.SHOT),
    Circumstance.FIRING: lambda s: s.made(Manner.FIRING),
    Circumstance.FLANKING: lambda s: s.clash and s.clash.flanking,
    Circumstance.FROM_REAR: lambda s: s.clash and s.clash.arc is Arc.REAR,
    Circumstance.OTHER_INFANTRY: lambda s: s.is_a(s.other, UnitType.INFANTRY),
    Circumstance.OTHER_SPEAR: lambda s: s.is_a(s.other, UnitType.SPEAR),
    Circumstance.OTHER_SKIRMISHER: lambda s: s.is_a(s.other, UnitType.SKIRMISHER),
    Circumstance.OTHER_CAVALRY: lambda s: s.is_a(s.other, UnitType.CAVALRY),
    Circumstance.OTHER_FLYING: lambda s: s.other and s.other.flying,
    Circumstance.OTHER_LARGE: lambda s: s.other and s.other.card.large,
    Circumstance.OTHER_ROUTING: lambda s: s.other and s.other.routing,
    Circumstance.OTHER_HIDDEN: lambda s: s.other and s.other.hidden,
    Circumstance.KNOWN_ENEMY: lambda s: s.other and _knows(s.unit, s.other),
}


def is_among(table: GridTable, whom: Whom, source: Unit, unit: Unit) -> bool:
    """Return whether the unit is one of those that `whom` means to the source, wherever it stands."""
    if unit.id == source.id:
        return whom in (Whom.SELF, Whom.FRIENDS, Whom.A_FRIEND)
    if whom is Whom.OTHERS or not whom.spreads:
        return whom is Whom.OTHERS
    return table.hostile(source, unit) == (whom in (Whom.ENEMIES, Whom.AN_ENEMY))


def is_within(scope: Scope, source: Unit, unit: Unit) -> bool:
    """Return whether the unit is in an area that is measured in feet from the source."""
    if unit.id == source.id:
        return True
    ahead = scope.area is not Spread.IN_FRONT or arc_of(unit.at, source.at, source.facing) is Arc.FRONT
    return ahead and feet_between(source.at, unit.at) <= (scope.within or 0)


def modifiers_on(
    table: GridTable, unit: Unit, stat: Stat, other: Unit | None = None, clash: Clash | None = None
) -> list[Modifier]:
    """Return what the unit's conditions and the abilities that reach it do to one figure."""
    found = []
    for condition in table.conditions:
        for each in condition.adjustments if condition.on in (unit.id, unit.machine) else ():
            if each.stat is stat and Situation(table, unit, other, clash).holds(condition.only_if):
                found.append(each.named(condition.name))
    if table.heroes:
        for name, effect, growth in auras_on(table, unit):
            if effect.stat is stat and Situation(table, unit, other, clash).holds(effect.only_if):
                found.append(Modifier.rolling(name, effect.dice(growth), effect.edge))
    if stat in table.battle.book.standing:
        found += _from_abilities(table, unit, stat, other, clash)
    return found


def granted(
    table: GridTable, unit: Unit, gift: Gift, other: Unit | None = None, clash: Clash | None = None
) -> str | None:
    """Return the name of an ability that grants the unit this rule, if any does."""
    found = _from_abilities(table, unit, gift, other, clash) if gift in table.battle.book.standing else []
    return found[0].source if found else None


def _from_abilities(
    table: GridTable, unit: Unit, changed: Stat | Gift, other: Unit | None, clash: Clash | None
) -> list[Modifier]:
    """Return what abilities do to a figure or a rule, by name. One from two sources counts once."""
    book = table.battle.book
    givers, sources = book.standing[changed], [unit]
    if changed in book.auras and unit.on_field:
        near = table.near(unit.at, squares_for(book.auras[changed]))
        sources += [each for each in near if each.id != unit.id]
    found: dict[tuple[str, int, Edge, str], Modifier] = {}
    for source in sources:
        for held in table.held_by(source):
            if held.id not in givers or held.ended:
                continue
            ability = book.abilities[held.id]
            if ability.chosen_with and not (clash and held.id in clash.used and clash.attacker == source.id):
                continue
            for place, part in enumerate(givers[held.id]):
                reached = is_among(table, part.to, source, unit) and is_within(part, source, unit)
                if reached and Situation(table, unit, other, clash, source, held.id).holds(
                    part.only_if, part.unless
                ):
                    # An ability's amounts add up, but its edge is named once for however many reasons.
                    key = held.id, place if part.amount else -1, part.edge, source.id if part.stacks else ""
                    found[key] = modifier_of(ability.name, part.amount, part.edge)
    return [found[key] for key in sorted(found)] if found else []

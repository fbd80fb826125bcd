"""From hit points to casualties. Nothing here changes a battle, so previews and the autopilot use it too."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from battlemap.rules.core.names import Word
from battlemap.rules.grid.combat.survivors import survivors
from battlemap.rules.grid.definitions.creature_words import Trait
from battlemap.rules.grid.definitions.vocabulary import DamageType, Save
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import RATINGS, Creature

# Thin ranks spread out over this many cells.
THINNEST = 200
# A knot of men who are held fast holds up the rest.
KNOT = 5
HINDERS_AT, STALLS_AT = Fraction(1, 10), Fraction(1, 2)
# A blast that kills all whom it catches is worth at least 1 BR for each so many cells.
CELLS_A_POINT = 13
# A hero's round of attacks is worth 1 BR for each so much damage, and so at least is their healing.
DAMAGE_A_POINT = 8
# The most BR that either of those comes to.
MOST_A_DEED = 5
QUICK_HEADS = 5
QUICK_CREATURE = Creature("", "1/2", hp=15, ac=13)
_BREAK_THINGS = (DamageType.ACID, DamageType.BLUDGEONING, DamageType.FORCE, DamageType.THUNDER)


class Counted(Word):
    """The rule that turned some harm into casualties."""

    HIT_POINTS = "hit-points"
    FLOOR = "floor"
    LIMIT = "limit"
    FIGHT = "fight"


class Blow(NamedTuple):
    """Damage as it was rolled, by type, and the save against it."""

    parts: tuple[tuple[int, DamageType], ...] = ()
    save: Save | None = None
    dc: int = 0
    save_cancels: bool = False
    # It is a spell's, so Magic Resistance counts.
    magical: bool = False
    # The names of the creatures that it passes over.
    spared: tuple[str, ...] = ()
    # The bonus of a spell attack, whose miss counts as a save that cancels it.
    to_hit: int | None = None

    def fails(self, creature: Creature) -> Fraction:
        """Return the chance that the creature fails the save."""
        if creature.name in self.spared:
            return Fraction()
        if self.to_hit is not None:
            return Fraction(max(1, min(19, 21 + self.to_hit - creature.armour_class)), 20)
        if not self.save:
            return Fraction(1)
        chance = Fraction(max(0, min(20, self.dc - 1 - creature.save(self.save))), 20)
        return chance**2 if self.magical and Trait.MAGIC_RESISTANCE in creature.traits else chance

    def taken(self, creature: Creature) -> tuple[int, int]:
        """Return the damage that the creature takes with a failed save, and with a passed one."""
        if creature.name in self.spared:
            return 0, 0
        full = saved = 0
        for rolled, kind in self.parts:
            if kind not in creature.immune:
                damage = rolled // 2 if kind in creature.resists else rolled
                times = 2 if kind in creature.vulnerable else 1
                full, saved = full + times * damage, saved + times * (damage // 2)
        return full, 0 if self.save_cancels else saved

    def expected(self, creature: Creature) -> Fraction:
        """Return the damage that the creature takes, with the save counted by its chance."""
        (full, saved), fails = self.taken(creature), self.fails(creature)
        return fails * full + (1 - fails) * saved

    def on_machine(self, machine: Machine) -> int:
        """Return the damage of those types that harm a machine or a wall."""
        harmful = (*_BREAK_THINGS, DamageType.FIRE) if machine.flammable else _BREAK_THINGS
        return sum(n for n, kind in self.parts if kind in harmful)


class Ranks(NamedTuple):
    """One group of a unit's creatures, as it stands."""

    creature: Creature
    heads: int
    standing: int

    @property
    def rating(self) -> Fraction:
        return RATINGS[self.creature.cr]


class Casualties(NamedTuple):
    """What some damage costs one unit: its BR before rounding, the creatures that fall, and those caught."""

    exact: Fraction
    fallen: Fraction
    caught: int = 0
    counted_by: Counted = Counted.HIT_POINTS

    def rounded(self, unit: Unit) -> tuple[int, Fraction]:
        """Return the whole casualties, and what is carried to the unit's next harm."""
        owed = self.exact + unit.carried
        whole = floor(owed + Fraction(1, 2))
        # The table can see a great monster's hit points, so rounding does not take the last of them.
        if owed < unit.br <= whole and unit.card.great_monster:
            whole = unit.br - 1
        return whole, owed - whole


def ranks_of(unit: Unit, rules: HouseRules) -> list[Ranks]:
    """Return the unit's groups of creatures. A quick unit, or one of zombies alone, is common soldiers."""
    if not unit.card.groups or unit.br == unit.raised > 0:
        heads = QUICK_HEADS * (unit.card.br if unit.card.groups else unit.card.book)
        return [Ranks(QUICK_CREATURE, heads, -(-heads * unit.br // unit.card.br))]
    groups = zip(unit.card.groups, survivors(unit, rules), strict=True)
    return [Ranks(group.creature, group.count, max(bool(unit.br), left.standing)) for group, left in groups]


def _casualties(unit: Unit, ranks: list[Ranks], lost: list[Fraction], caught: int = 0) -> Casualties:
    weight = sum([each.heads * each.rating for each in ranks])
    harm = sum([n * each.rating for n, each in zip(lost, ranks, strict=True)])
    return Casualties(Fraction(unit.card.br * harm) / weight, Fraction(sum(lost)), caught)


def _caught(ranks: list[Ranks], cells: int) -> Iterator[int]:
    """Yield how many of each group stand in so many cells."""
    space = max(THINNEST, sum([each.standing * each.creature.size.space for each in ranks]))
    return (ceil(Fraction(min(cells, space) * each.standing, space)) for each in ranks)


@lru_cache(maxsize=1024)
def _kills(blow: Blow, creature: Creature) -> Fraction:
    """Return the share of one creature that the blow takes."""
    (full, saved), hp, fails = blow.taken(creature), creature.hit_points, blow.fails(creature)
    return (fails * min(full, hp) + (1 - fails) * min(saved, hp)) / hp


def _in_proportion(unit: Unit, ranks: list[Ranks], exact: Fraction, counted_by: Counted) -> Casualties:
    """Return casualties of so much BR, with which heads fall as they do for any hit."""
    return Casualties(exact, exact * sum([each.heads for each in ranks]) / unit.card.br, 0, counted_by)


def blast_casualties(unit: Unit, rules: HouseRules, cells: int, blow: Blow) -> Casualties:
    """Return what a blast that covers so many of its cells costs the unit."""
    ranks = ranks_of(unit, rules)
    caught, kills = list(_caught(ranks, cells)), [_kills(blow, each.creature) for each in ranks]
    lost = _casualties(unit, ranks, [n * share for n, share in zip(caught, kills, strict=True)], sum(caught))
    weights = [each.heads * each.rating for each in ranks]
    deadliness = sum([weight * share for weight, share in zip(weights, kills, strict=True)]) / sum(weights)
    least = min(Fraction(cells, CELLS_A_POINT), Fraction(MOST_A_DEED)) * Fraction(deadliness)
    most = max(1, unit.card.br * rules.blast_limit // 100)
    if rules.blast_limit < 100 and max(least, lost.exact) > most and sum([each.heads for each in ranks]) > 1:
        return _in_proportion(unit, ranks, Fraction(most), Counted.LIMIT)._replace(caught=lost.caught)
    if least <= lost.exact or unit.card.great_monster:
        return lost
    return _in_proportion(unit, ranks, least, Counted.FLOOR)._replace(caught=lost.caught)


def fight_casualties(unit: Unit, rules: HouseRules, damage: Fraction | int) -> Casualties:
    """Return what a hero's round of attacks costs the unit. A great monster takes it as a wound."""
    if unit.card.great_monster:
        return wound_casualties(unit, rules, damage)
    exact = min(Fraction(damage) / DAMAGE_A_POINT, Fraction(MOST_A_DEED))
    return _in_proportion(unit, ranks_of(unit, rules), exact, Counted.FIGHT)


def wound_casualties(unit: Unit, rules: HouseRules, hit_points: Fraction | int, group: int = 0) -> Casualties:
    """Return what a wound to one of its groups costs the unit."""
    ranks = ranks_of(unit, rules)
    lost = [Fraction()] * len(ranks)
    lost[group] = min(Fraction(ranks[group].heads), Fraction(hit_points) / ranks[group].creature.hit_points)
    return _casualties(unit, ranks, lost)


def hindered_share(unit: Unit, rules: HouseRules, cells: int, blow: Blow) -> Fraction:
    """Return the share of the unit, by weight, that is caught and fails its save."""
    ranks = ranks_of(unit, rules)
    held = zip(_caught(ranks, KNOT * cells), ranks, strict=True)
    failing = sum([n * blow.fails(each.creature) * each.rating for n, each in held])
    return Fraction(failing) / sum([each.standing * each.rating for each in ranks])

"""A commander, a champion or a great monster as a foe: its stat block, and the wounds that it keeps."""

from dataclasses import dataclass, replace
from fractions import Fraction

from battlemap.rules.core.characters.stat_block import CreatureAttack, StatBlock
from battlemap.rules.core.dice import Dice
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.events import Who
from battlemap.rules.grid.effects.harm import QUICK_CREATURE
from battlemap.rules.grid.model.hero import COMMON_COMMANDER, Hero, commander_id
from battlemap.rules.grid.model.interlude import Duel, Ending, FoeKind
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import RATINGS, Creature, usual_figures

# For each level of the strongest hero, a foe with no stat block of its own has this much.
HP_A_LEVEL, DAMAGE_A_LEVEL = 10, 3
MOST_ATTACKS_RAISED = 4


@dataclass(frozen=True, slots=True)
class Foe:
    name: str
    unit: Unit
    # None for a great monster, and for a commander who is no more.
    person: Hero | None
    block: StatBlock
    hp: int
    full_hp: int
    ac: int
    attacks: tuple[CreatureAttack, ...]
    # Which of "hp", "ac" and "attacks" are only the usual ones for its CR, and which suit the heroes' level.
    assumed: tuple[str, ...] = ()
    raised: tuple[str, ...] = ()
    level: int = 1

    @property
    def bloodied(self) -> bool:
        return 2 * self.hp <= self.full_hp

    def who(self, table: GridTable) -> Who:
        return table.who(self.unit)._replace(name=self.name, long_name="")


def usual_attacks(cr: str) -> tuple[CreatureAttack, ...]:
    """Return attacks that are close to the SRD's medians for a CR, in their bonus and their damage."""
    rating = float(Fraction(cr))
    number = 1 if rating < 3 else 2 if rating < 11 else 3
    each = min(2 + 12 * rating, 5 + 4 * rating, 25 + 1.75 * rating) / number
    dice = (4,) if each < 5 else (8,) * max(1, round(each / 7))
    damage = Dice(dice, round(each - Dice(dice).average))
    return (CreatureAttack(name="Attack", bonus=4 + int(rating / 2), dice=str(damage), number=number),)


def _worthy(attacks: tuple[CreatureAttack, ...], level: int) -> tuple[CreatureAttack, ...]:
    """Return a common soldier's attacks, made often and well enough to threaten a hero of that level."""
    wanted = round(DAMAGE_A_LEVEL * level / max(1, sum(each.damage for each in attacks)))
    times = max(1, min(wanted, MOST_ATTACKS_RAISED // sum(each.number for each in attacks)))
    return tuple(
        each.model_copy(update={"number": each.number * times, "bonus": max(each.bonus, 4 + level // 3)})
        for each in attacks
    )


def toughest_of(unit: Unit) -> Creature:
    """Return the unit's creature with the most hit points. A mount counts only if there is nothing else."""
    groups = [each for each in unit.card.groups if not each.mount] or unit.card.groups
    creatures = (each.creature for each in groups)
    common = replace(QUICK_CREATURE, name="Common soldier")
    return max(creatures, key=lambda each: (each.hit_points, RATINGS[each.cr]), default=common)


def leader_to_fight(table: GridTable, unit: Unit) -> Hero | None:
    """Return whoever could be called out or struck as the unit's leader. A spell leads a summoned unit."""
    leader = table.leader_of(unit)
    return None if leader is COMMON_COMMANDER and unit.id in table.battle.summoned else leader


def require_not_called_out(table: GridTable, unit: Unit, *kinds: FoeKind) -> None:
    """Refuse to go on if the unit has the foe of the duel under way, and that is of one of these kinds."""
    interlude = table.battle.interlude
    if interlude and interlude.duel and interlude.challenged == unit.id and interlude.duel.kind in kinds:
        raise Refusal(f"{interlude.duel.name} is in a duel, which must be ended first", final=True)


def _level(table: GridTable, unit: Unit, person: Hero | None) -> int:
    """Return the level of the strongest hero who opposes the unit. It does not drop for one who is hurt."""
    levels = [hero.level for hero in map(table.hero, table.heroes) if table.hostile(hero, unit)]
    return max([1, *levels, person.raised_for if person and person.wounds else 0])


def _person(table: GridTable, unit: Unit, duel: Duel) -> Hero | None:
    if duel.kind is FoeKind.CHAMPION:
        return table.hero(duel.champion)
    if duel.kind is FoeKind.MONSTER or unit.commander is None:
        return None
    return table.characters[unit.commander] if unit.commander else COMMON_COMMANDER


def foe_in(table: GridTable, unit: Unit, duel: Duel) -> Foe:
    """Work out the foe as it stands. A champion's own hit points and AC come before any stat block's."""
    person = _person(table, unit, duel)
    given = person.creature if person else None
    block = given or toughest_of(unit).stat_block
    usual_hp, usual_ac = usual_figures(block.cr)
    own_hp, own_ac = (person.full_hp, person.ac) if person else (None, None)
    ac = block.ac if own_ac is None else own_ac
    full, attacks = own_hp or block.hp or usual_hp, block.attacks or usual_attacks(block.cr)
    known = {"hp": own_hp or block.hp, "ac": ac is not None, "attacks": block.attacks}
    level, raised = _level(table, unit, person), list[str]()
    if not given and duel.kind is not FoeKind.MONSTER and HP_A_LEVEL * level > (block.hp or usual_hp):
        if not own_hp:
            full, raised = HP_A_LEVEL * level, ["hp"]
        if (worthy := _worthy(attacks, level)) != attacks:
            attacks, raised = worthy, [*raised, "attacks"]
    if duel.kind is FoeKind.MONSTER:
        hp = unit.hp_after(Fraction())
    elif person and person.fighting and (unit.br or duel.kind is FoeKind.CHAMPION):
        hp = max(1, full - person.wounds) if person.hp is None else person.hp
    else:
        hp = 0
    return Foe(
        person.name or duel.name if person else duel.name,
        unit,
        person,
        block,
        hp=0 if duel.stopped is Ending.FOE_FELL else max(0, hp),
        full_hp=full,
        ac=usual_ac if ac is None else ac,
        attacks=attacks,
        assumed=tuple(key for key, value in known.items() if not value),
        raised=tuple(raised),
        level=level,
    )


def wound_person(table: GridTable, foe: Foe, damage: int) -> None:
    """Deal a commander or a champion damage that does not fell them. If it is negative, heal them."""
    assert foe.person
    if foe.person.hp is not None:
        table.change_hero(foe.person.id, hp=foe.hp - damage)
    elif damage:
        key = foe.person.id or commander_id(foe.unit.id, table.characters)
        wounds, level = foe.full_hp - foe.hp + damage, foe.level if "hp" in foe.raised else 0
        table.put_character(replace(foe.person, id=key, wounds=wounds, raised_for=level))
        if not foe.person.id:
            table.change(foe.unit.id, commander=key)

"""What a unit gets from its creatures, unless the house rule `traits` is off. None of it is stored."""

from battlemap.rules.core.frozen import evolve
from battlemap.rules.grid.definitions.creature_words import CreatureType, Trait
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.unit_card import Card, Size

# The id of the ability that the undead and constructs have.
UNDEAD = "undead"
USUAL_SIEGE_DAMAGE = "1d4"
LIFELESS = (CreatureType.UNDEAD, CreatureType.CONSTRUCT)
# How many dice of siege damage, and of what kind.
SIEGE_DICE = {Size.HUGE: (2, 10), Size.GARGANTUAN: (4, 10)}


def is_undead(card: Card, rules: HouseRules) -> bool:
    """Return whether its creatures are all undead or constructs."""
    return rules.traits and bool(card.groups) and all(each.creature.type in LIFELESS for each in card.groups)


def regenerates(card: Card, rules: HouseRules) -> bool:
    # This is asked as every turn starts, and the first group nearly always settles it.
    if not (rules.traits and card.groups and Trait.REGENERATION in card.groups[0].creature.traits):
        return False
    return all(Trait.REGENERATION in each.creature.traits for each in card.groups)


def is_great(card: Card, rules: HouseRules) -> bool:
    """Return whether it fights as a great monster: with no sides or rear, and no harm from a natural 1."""
    return card.great_monster is not None and rules.traits


def siege_damage(card: Card, rules: HouseRules) -> str:
    """Return the dice of its hits on machines and walls: the GM's, or else its weakest creature's."""
    if card.siege_damage or not (rules.traits and card.groups):
        return card.siege_damage or USUAL_SIEGE_DAMAGE
    dice = []
    for creature in (group.creature for group in card.groups):
        count, sides = SIEGE_DICE.get(creature.size, (1, 4))
        dice.append((2 * count if Trait.SIEGE_MONSTER in creature.traits else count, sides))
    return "{}d{}".format(*min(dice))


def in_an_attack(card: Card, rules: HouseRules) -> tuple[object, ...]:
    """Return all that the creatures bring to an attack by the unit, or on it."""
    untyped = evolve(card, {"siege_damage": ""}) if card.siege_damage else card
    return is_undead(card, rules), is_great(card, rules), siege_damage(untyped, rules)

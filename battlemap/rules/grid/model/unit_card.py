"""The unit card: the figures that a unit's creatures and commander give it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from battlemap.rules.core.characters.stat_block import CreatureAttack, Saves, StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import Word, listing
from battlemap.rules.grid.definitions.creature_words import Affliction, CreatureType, Trait
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.vocabulary import DamageType, Save

MOST_SPACE = 400
USUAL_RANGE = 320
# A unit of one creature with this many hit points is a great monster.
GREAT_HP = 100


class Size(Word):
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"

    @property
    def space(self) -> int:
        return {Size.LARGE: 4, Size.HUGE: 9, Size.GARGANTUAN: 16}.get(self, 1)

    @property
    def riders(self) -> int:
        return {Size.HUGE: 4, Size.GARGANTUAN: 8}.get(self, 1)


class UnitType(Word):
    INFANTRY = "infantry"
    SPEAR = "spear"
    SKIRMISHER = "skirmisher"
    CAVALRY = "cavalry"


# The Battle Rating of one creature, by challenge rating.
RATINGS: dict[str, Fraction] = {
    "0": Fraction(1, 25),
    "1/8": Fraction(1, 20),
    "1/4": Fraction(1, 10),
    "1/2": Fraction(1, 5),
    "1": Fraction(1, 2),
    **{str(cr): Fraction(cr - 1) for cr in range(2, 10)},
    **{str(cr): Fraction(10 + 2 * (cr - 10)) for cr in range(10, 16)},
    **{str(cr): Fraction(25 + 5 * (cr - 16)) for cr in range(16, 20)},
    **{str(cr): Fraction(50 + 10 * (cr - 20)) for cr in range(20, 31)},
}


_SAVES = list(Save)
# The median hit points and AC of the SRD's creatures, by challenge rating.
# fmt: off
MEDIANS = {
    "0": (3, 11), "1/8": (9, 12), "1/4": (13, 12), "1/2": (22, 12), "1": (26, 12),
    "2": (45, 13), "3": (58, 14), "4": (85, 12), "5": (95, 15), "6": (112, 14),
    "7": (126, 17), "8": (136, 15), "9": (154, 17), "10": (157, 17), "11": (178, 17),
    "12": (126, 15), "13": (178, 17), "14": (184, 18), "15": (209, 18), "16": (210, 19),
    "17": (256, 19), "19": (262, 19), "20": (300, 20), "21": (296, 21), "22": (414, 21),
    "23": (481, 22), "24": (546, 22), "30": (676, 25),
}
# fmt: on


def usual_figures(cr: str) -> tuple[int, int]:
    """Return the median hit points and AC for a CR, or for the next below if the SRD has none."""
    return MEDIANS.get(cr) or usual_figures(str(int(cr) - 1))


@dataclass(frozen=True, slots=True)
class Creature:
    name: str
    cr: str
    size: Size = Size.MEDIUM
    speed: int = 30
    flying: bool = False
    dexterity: int = 0
    # None where the creature is not proficient.
    stealth: int | None = None
    perception: int = 0
    passive_perception: int = 10
    range: int | None = None
    # Where these are not known, the usual figures stand in.
    hp: int | None = None
    ac: int | None = None
    saves: tuple[int, ...] = ()
    resists: tuple[DamageType, ...] = ()
    immune: tuple[DamageType, ...] = ()
    powers: tuple[Spell, ...] = ()
    # None where it is the Dexterity modifier, as in every stat block before 2024.
    initiative: int | None = None
    type: CreatureType | None = None
    vulnerable: tuple[DamageType, ...] = ()
    condition_immune: tuple[Affliction, ...] = ()
    traits: tuple[Trait, ...] = ()
    # Those of one ordinary round.
    attacks: tuple[CreatureAttack, ...] = ()
    spell_dc: int | None = None
    slots: tuple[int, ...] = ()
    # Names, whether or not the battle knows them. An innate spell has its uses a day, or 0 for any number.
    spells: tuple[str, ...] = ()
    innate: tuple[tuple[str, int], ...] = ()

    @property
    def hit_points(self) -> int:
        return self.hp or usual_figures(self.cr)[0]

    @property
    def armour_class(self) -> int:
        return usual_figures(self.cr)[1] if self.ac is None else self.ac

    @property
    def spell_names(self) -> tuple[str, ...]:
        return (*self.spells, *(name for name, _ in self.innate))

    @property
    def assumed(self) -> bool:
        return self.hp is None or self.ac is None

    @property
    def stat_block(self) -> StatBlock:
        """The part of it that a duel needs."""
        same = ("name", "cr", "hp", "ac", "attacks", "resists", "immune", "vulnerable")
        saves = Saves(**{ability.value: self.save(ability) for ability in Save})
        return StatBlock(**{key: getattr(self, key) for key in same}, saves=saves)

    def save(self, ability: Save) -> int:
        if self.saves:
            return self.saves[_SAVES.index(ability)]
        return self.dexterity if ability is Save.DEXTERITY else 0


@dataclass(frozen=True, slots=True)
class Group:
    creature: Creature
    count: int
    mount: bool = False


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    # The starting Battle Rating.
    br: int
    types: tuple[UnitType, ...] = (UnitType.INFANTRY,)
    groups: tuple[Group, ...] = ()
    speed: int = 300
    # Before the commander's Charisma.
    initiative: int = 0
    stealth: int = 0
    # Stands in for `stealth` unless a commander who is not stealthy leads the unit.
    trained_stealth: int | None = None
    perception: int = 0
    passive_perception: int = 10
    range: int = USUAL_RANGE
    flying: bool = False
    short_name: str = ""
    icon: str = ""
    notes: str = ""
    # It expects battle, and so rolls to spot hidden units.
    alert: bool = True
    large: bool = False
    ladders: bool = False
    # Blank unless the GM has typed it.
    siege_damage: str = ""
    # The name of whichever of those two it has for this siege only.
    lent: str = ""
    known_enemies: tuple[str, ...] = ()
    # The unit whose commander holds its ritual.
    bound_to: str = ""
    # The GM gave its BR, so no scale divides it. If it is fitted, this is said of its `book_br`.
    typed_br: bool = False
    # The unit's own, besides its creatures'.
    powers: tuple[Spell, ...] = ()
    # Its starting BR before that was fitted to the dice, or None if it was not.
    book_br: int | None = None

    @property
    def book(self) -> int:
        """Its starting BR by the book, which is its creatures' or the one that the GM typed."""
        return self.book_br or self.br

    @property
    def unfitted(self) -> "Card":
        return replace(self, br=self.book_br, book_br=None) if self.book_br else self

    @property
    def space(self) -> int:
        return space_of(self.groups)

    @property
    def kind(self) -> str:
        """Its types, as its card names them. A great monster is no infantry."""
        types: list[str] = [*self.types]
        if self.great_monster:
            types = ["great monster", *(each for each in types if each != UnitType.INFANTRY)]
        return ", ".join(types).capitalize()

    @property
    def great_monster(self) -> Creature | None:
        """Its creature, if it is just one, of 100 hit points or more."""
        alone = len(self.groups) == 1 and self.groups[0].count == 1
        return self.groups[0].creature if alone and self.groups[0].creature.hit_points >= GREAT_HP else None


def space_of(groups: Sequence[Group]) -> int:
    return sum(group.count * group.creature.size.space for group in groups)


def weight_of(groups: Sequence[Group]) -> Fraction:
    """Return the BR of these creatures, before any rounding or scale."""
    return sum((group.count * RATINGS[group.creature.cr] for group in groups), Fraction())


def scaled_rating(groups: Sequence[Group], scale: int = 1) -> int:
    """Return the BR of these creatures at this scale, or 0 if they are under BR 1."""
    whole = int(weight_of(groups))
    return whole and max(1, whole // scale)


def is_rated(card: Card, scale: int = 1) -> bool:
    """Return whether the card's BR comes from its creatures, and was neither typed nor fitted."""
    return not (card.typed_br or card.book_br) and card.br == scaled_rating(card.groups, scale)


def is_remnant(card: Card) -> bool:
    """Return whether its creatures are too few for a BR, so that the book gives it the least there is."""
    return card.book == 1 and bool(card.groups) and weight_of(card.groups) < 1


def rating_of(groups: Sequence[Group], scale: int = 1) -> int:
    """Return the BR of these creatures at this scale, and raise BadInput if it is under 1."""
    exact = weight_of(groups)
    if exact < 1:
        first = groups[0]
        needed = first.count + ceil((1 - exact) / RATINGS[first.creature.cr])
        have = listing(f"{group.count} × {group.creature.name}" for group in groups)
        raise BadInput(f"{have} is under BR 1; it takes {needed} × {first.creature.name} to reach it")
    return scaled_rating(groups, scale)


def _carriers(groups: Sequence[Group]) -> list[Creature]:
    """Return the creatures that set the unit's speed: the mounts if all can ride, or else everyone."""
    mounts = [group for group in groups if group.mount]
    seats = sum(group.count * group.creature.size.riders for group in mounts)
    all_ride = seats >= sum(group.count for group in groups if not group.mount)
    return [group.creature for group in (mounts if all_ride else groups)]


def card_of(name: str, groups: Sequence[Group], br: int | None = None, scale: int = 1) -> Card:
    """Return the card of a unit of these creatures. Each figure is that of the worst of them."""
    if (space := space_of(groups)) > MOST_SPACE:
        raise BadInput(f"its creatures take {space:,} space, and a unit has {MOST_SPACE}")
    creatures = [group.creature for group in groups]
    carriers = _carriers(groups)
    trained = [creature.stealth for creature in creatures if creature.stealth is not None]
    dexterity = min(creature.dexterity for creature in creatures)
    return Card(
        name,
        rating_of(groups, scale) if br is None else br,
        groups=tuple(groups),
        speed=10 * min(creature.speed for creature in carriers),
        initiative=min(each.dexterity if each.initiative is None else each.initiative for each in creatures),
        stealth=dexterity,
        trained_stealth=min(trained) if len(trained) == len(creatures) else None,
        perception=min(creature.perception for creature in creatures),
        passive_perception=min(creature.passive_perception for creature in creatures),
        range=min((creature.range for creature in creatures if creature.range), default=USUAL_RANGE),
        flying=all(creature.flying for creature in carriers),
        large=all(creature.size in (Size.HUGE, Size.GARGANTUAN) for creature in creatures),
    )

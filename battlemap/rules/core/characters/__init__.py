"""A person with a name: a player's character, a champion or a commander, in any kind of battle or a war."""

from dataclasses import dataclass, fields, replace
from typing import Any, Self, TypeVar

from battlemap.rules.core.characters.stat_block import StatBlock
from battlemap.rules.core.names import Word

C = TypeVar("C", bound="Character")


class Fate(Word):
    WELL = "well"
    DOWN = "down"
    LEFT_FOR_DEAD = "left-for-dead"
    CAPTURED = "captured"
    DEAD = "dead"

    @property
    def status(self) -> str:
        """The word for it in a `status` key, which calls one who is well "fighting"."""
        return "fighting" if self is Fate.WELL else self.value

    @property
    def status_label(self) -> str:
        return "Fighting" if self is Fate.WELL else self.label


class Role(Word):
    """The part that a character plays on a grid."""

    # Takes turns and does deeds, alone or with a unit.
    HERO = "hero"
    # Only leads a unit.
    COMMANDER = "commander"
    # Is only shown on the map, and played at the table.
    MARKER = "marker"


@dataclass(frozen=True, slots=True)
class Cost:
    """Something that a character has suffered, with the turn of the battle in which it came."""

    turn: int
    source: str
    text: str
    # An injury or a lost attribute lasts until the GM clears it. Mere damage ends with a rest.
    lasting: bool = True


@dataclass(frozen=True, kw_only=True)
class Character:
    """All that is a person's own, and outlasts a battle. A battle's subclass adds where they stand."""

    id: str
    name: str
    role: Role = Role.HERO
    # Blank for the GM's own.
    player: str = ""
    character_class: str = ""
    level: int = 1
    charisma: int = 0
    strength: int = 0
    initiative: int = 0
    # A unit that they lead keeps its trained Stealth.
    stealthy: bool = False
    speed: int = 30
    spell_dc: int = 13
    # What the autopilot takes for a round of their attacks.
    damage: int = 7
    range: int = 0
    # From the first level up: those that are left, and all that they have after a rest.
    slots: tuple[int, ...] = ()
    full_slots: tuple[int, ...] = ()
    # Ids. The battle or the war holds the definitions, and the picture that `portrait` is the key of.
    spells: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    # The id of a class feature or of its pool, once for each point of it that is gone until they rest.
    spent: tuple[str, ...] = ()
    # None if the player keeps count.
    hp: int | None = None
    full_hp: int | None = None
    temp_hp: int = 0
    ac: int | None = None
    # What they fight a duel with, and the damage that duels have done them while their `hp` is not counted.
    creature: StatBlock | None = None
    wounds: int = 0
    # The level of hero that they were raised for when they took those. It holds until they are mended.
    raised_for: int = 0
    icon: str = ""
    portrait: str = ""
    notes: str = ""
    fate: Fate = Fate.WELL
    harm: tuple[Cost, ...] = ()
    # The players are not shown them: as a marker, in a war's army, or in a party until they are in an event.
    secret: bool = False

    @property
    def character(self) -> "Character":
        """The person alone, without what a battle has added."""
        return self.extended(Character)

    @property
    def harm_text(self) -> str:
        return "; ".join(cost.text for cost in self.harm)

    @property
    def lasting_harm(self) -> str:
        return "; ".join(cost.text for cost in self.harm if cost.lasting)

    @property
    def outcome(self) -> str:
        """Their fate in a word or two, which is not "Well" while they have lasting harm."""
        return "Lasting harm" if self.fate is Fate.WELL and self.lasting_harm else self.fate.label

    def extended(self, kind: type[C], **added: Any) -> C:
        """Return the same person as a `kind`, with the fields that it adds to a character's."""
        return kind(**{each.name: getattr(self, each.name) for each in fields(Character)} | added)

    def slots_after(self, slot: int) -> tuple[int, ...]:
        """Return the slots that are left once one of that level is spent."""
        return tuple(left - (level == slot) for level, left in enumerate(self.slots, 1))

    def rested(self) -> Self:
        """Return them after a day's rest, which mends all but lasting harm, captivity and death."""
        if self.fate is Fate.DEAD:
            return self
        return replace(
            self,
            fate=Fate.CAPTURED if self.fate is Fate.CAPTURED else Fate.WELL,
            hp=self.full_hp,
            wounds=0,
            raised_for=0,
            temp_hp=0,
            slots=self.full_slots,
            spent=(),
            harm=tuple(cost for cost in self.harm if cost.lasting),
        )

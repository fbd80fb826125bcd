"""What both formats of character are read into."""

from dataclasses import dataclass, field

from battlemap.rules.core.names import fold

_CASTS_WITH = {
    "int": ("artificer", "wizard"),
    # A monk casts nothing, but Stunning Strike has a DC.
    "wis": ("cleric", "druid", "monk", "ranger"),
    "cha": ("bard", "paladin", "sorcerer", "warlock"),
}


@dataclass(frozen=True)
class ClassLevels:
    """The levels that a character has in one class."""

    name: str
    levels: int
    subclass: str = ""
    # As Foundry names the ways of gaining slots: full, half, artificer, third or pact. Blank if not given.
    casting: str = ""
    # Such as "int". Blank if not given.
    ability: str = ""

    @property
    def casts_with(self) -> str:
        usual = (ability for ability, names in _CASTS_WITH.items() if fold(self.name) in names)
        return self.ability or next(usual, "")


@dataclass(frozen=True)
class ListedSpell:
    name: str
    cantrip: bool = False
    # None if it needs no preparing.
    prepared: bool | None = None
    takes_slot: bool = True
    # The name of the class that gives it, where the file says.
    source: str = ""
    # Its name in English, where the file is in another language.
    identifier: str = ""


@dataclass
class Figures:
    """A character's figures as their own tool would show them. None is one that the file lacks."""

    name: str
    # The first class that they took comes first.
    classes: list[ClassLevels]
    player: str = ""
    # By the ability's first three letters.
    modifiers: dict[str, int] = field(default_factory=dict)
    hp: int | None = None
    ac: int | None = None
    speed: int | None = None
    initiative: int | None = None
    spell_dc: int | None = None
    stealthy: bool = False
    spells: list[ListedSpell] = field(default_factory=list)
    # The number of slots of each level for which one was typed in.
    typed_slots: dict[int, int] = field(default_factory=dict)
    # What could not be read, each as it would follow "Left out:".
    unread: list[str] = field(default_factory=list)

    def take_remarks(self, remarks: list[str]) -> None:
        """Keep those of a reader's remarks that tell of something that it left out."""
        for remark in remarks:
            if remark.endswith("is left out"):
                what = remark.removesuffix(", so it is left out").removesuffix(" is left out")
                self.unread.append(what.removeprefix("its ").replace(" cannot be", ", which cannot be"))


def proficiency(level: int) -> int:
    return max(2, (level + 7) // 4)


def chief_caster(classes: list[ClassLevels]) -> ClassLevels | None:
    """Return the class whose save DC stands for them all, as a hero has only one."""
    return max((each for each in classes if each.casts_with), key=lambda each: each.levels, default=None)

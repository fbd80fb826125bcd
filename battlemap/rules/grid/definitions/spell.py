"""A spell, or a monster's power, as a file or the editor describes it."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from battlemap.rules.core.dice import MOST_DICE, Dice, parse_dice
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.names import Word, fold
from battlemap.rules.core.schema import DiceText, Name, Prose, Schema, Whole
from battlemap.rules.grid.definitions.ability import MOST_PARTS, Rounds, require_change
from battlemap.rules.grid.definitions.vocabulary import Stat

MOST_SPELLS = 500
TOP_LEVEL = 9
# In feet.
MOST_SIZE = 500


class Save(Word):
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    CONSTITUTION = "constitution"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    CHARISMA = "charisma"


class DamageType(Word):
    FIRE = "fire"
    ACID = "acid"
    BLUDGEONING = "bludgeoning"
    COLD = "cold"
    FORCE = "force"
    LIGHTNING = "lightning"
    NECROTIC = "necrotic"
    PIERCING = "piercing"
    POISON = "poison"
    PSYCHIC = "psychic"
    RADIANT = "radiant"
    SLASHING = "slashing"
    THUNDER = "thunder"


class Shape(Word):
    SPHERE = "sphere"
    CUBE = "cube"
    CONE = "cone"
    LINE = "line"
    WALL = "wall"

    @property
    def leaves_its_user(self) -> bool:
        return self in (Shape.CONE, Shape.LINE)


class SpellKind(Word):
    BLAST = "blast"
    WOUND = "wound"
    LASTING = "lasting"
    HINDER = "hinder"
    FEAR = "fear"
    THICKET = "thicket"
    WALL = "wall"
    QUAKE = "quake"
    HEAL = "heal"
    BLESSING = "blessing"

    @property
    def targeted(self) -> bool:
        """Whether it falls on one unit, and has no area."""
        return self in (SpellKind.WOUND, SpellKind.HEAL, SpellKind.BLESSING)

    @property
    def aids(self) -> bool:
        return self in (SpellKind.HEAL, SpellKind.BLESSING)


_AREA, _SAVE = ("shape", "size", "size_per_level"), ("save", "dc")
_HARM = ("damage", "type", "per_level", "second_damage", "second_type", *_SAVE, "save_cancels")
# The keys that each kind needs, and those that it may have.
SPELL_KEYS: dict[SpellKind, tuple[tuple[str, ...], tuple[str, ...]]] = {
    SpellKind.BLAST: (("size", "damage"), (*_AREA, "centres", *_HARM, "spares_friends")),
    SpellKind.WOUND: (("damage",), _HARM),
    SpellKind.LASTING: (("size",), (*_AREA, *_HARM, "rounds", "difficult", "fog", "spares_friends")),
    SpellKind.HINDER: (("size", "save"), (*_AREA, *_SAVE, "spares_friends")),
    SpellKind.FEAR: (("size", "save"), (*_AREA, *_SAVE)),
    SpellKind.THICKET: (("size",), _AREA),
    SpellKind.WALL: (("damage",), ("rounds",)),
    SpellKind.QUAKE: (("size", "damage"), _AREA),
    SpellKind.HEAL: (("damage",), ("per_level", "creatures")),
    SpellKind.BLESSING: (("modifiers",), ("rounds",)),
}
_OF_ALL = ("name", "kind", "level", "range", "concentration", "recharge", "once", "notes")
Size = Annotated[Whole, Field(ge=5, le=MOST_SIZE)]
Dc = Annotated[Whole, Field(ge=1, le=50)]


class Blessing(Schema):
    stat: Stat
    amount: DiceText | None = None
    edge: Edge = Edge.NONE

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.stat is Stat.SOAK:
            raise ValueError(f'stat: "{self.stat}" goes with a machine\'s ability')
        require_change(self.stat, self.amount, self.edge)
        return self


class Spell(Schema):
    """With a `range` of 0 its area starts at its user. `damage` is also healing, or a wall's hit points."""

    name: Name
    kind: SpellKind = SpellKind.BLAST
    # At 0 it takes no slot.
    level: Annotated[Whole, Field(ge=0, le=TOP_LEVEL)] = 0
    range: Annotated[Whole, Field(ge=0, le=20_000)] = 0
    shape: Shape = Shape.SPHERE
    size: Size | None = None
    size_per_level: Annotated[Whole, Field(ge=0, le=50)] = 0
    centres: Annotated[Whole, Field(ge=1, le=8)] = 1
    damage: DiceText | None = None
    type: DamageType = DamageType.FIRE
    per_level: DiceText | None = None
    second_damage: DiceText | None = None
    second_type: DamageType = DamageType.FIRE
    save: Save | None = None
    save_cancels: bool = False
    # In place of its caster's.
    dc: Dc | None = None
    rounds: Rounds = 1
    concentration: bool = False
    difficult: bool = False
    fog: bool = False
    spares_friends: bool = False
    # How many it heals.
    creatures: Annotated[Whole, Field(ge=1, le=1000)] = 1
    modifiers: Annotated[tuple[Blessing, ...], Field(max_length=MOST_PARTS)] = ()
    recharge: Annotated[Whole, Field(ge=2, le=6)] | None = None
    # A fear tests each enemy once a battle. Any other power is used once.
    once: bool = False
    notes: Prose = ""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        needs, may = SPELL_KEYS[self.kind]
        for key, field in type(self).model_fields.items():
            given = getattr(self, key) != field.default
            if key in needs and not given:
                raise ValueError(f'{key}: is missing, and a "{self.kind}" needs it')
            if given and key not in (*needs, *may, *_OF_ALL):
                raise ValueError(f'{key}: does not go with a "{self.kind}"')
        if self.kind is SpellKind.LASTING and not (self.damage or self.difficult or self.fog):
            raise ValueError('damage: a lasting area needs it, or "difficult", or "fog"')
        if not self.range and (self.kind is SpellKind.WALL or self.shape is Shape.WALL):
            raise ValueError("range: a wall needs one")
        if self.range and self.shape.leaves_its_user:
            raise ValueError(f"range: a {self.shape} leaves its user, so it has only a size")
        for text in filter(None, (self.damage, self.second_damage)):
            if parse_dice(text).highest <= 0:
                raise ValueError(f"damage: {text} can never come to 1 or more")
        if self.damage and len(self.harm(TOP_LEVEL)[0][0].sides) > MOST_DICE:
            raise ValueError(f"per_level: at the highest level that makes over {MOST_DICE} dice")
        return self

    @property
    def id(self) -> str:
        return fold(self.name)

    @property
    def surrounds_its_user(self) -> bool:
        return not self.range and not self.kind.targeted and self.shape is Shape.SPHERE

    @property
    def look(self) -> str:
        """What it is drawn as."""
        harms = self.damage and self.kind in (SpellKind.BLAST, SpellKind.WOUND, SpellKind.LASTING)
        return self.type.value if harms else "fog" if self.fog else self.kind.value

    def size_at(self, slot: int) -> int:
        return min(MOST_SIZE, (self.size or 0) + self.size_per_level * max(0, slot - self.level))

    def harm(self, slot: int) -> list[tuple[Dice, DamageType]]:
        """Its dice with that slot, each with its type."""
        if not self.damage:
            return []
        own, more, above = (
            parse_dice(self.damage),
            parse_dice(self.per_level or "0"),
            max(0, slot - self.level),
        )
        first = Dice(own.sides + more.sides * above, own.bonus + more.bonus * above, own.factor)
        second = [(parse_dice(self.second_damage), self.second_type)] if self.second_damage else []
        return [(first, self.type), *second]

    def written(self) -> dict[str, Any]:
        """As a file would hold it."""
        return self.model_dump(mode="json", exclude_defaults=True)

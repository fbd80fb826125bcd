"""A spell, or a monster's power, as a file or the editor describes it: where it falls, and its effects."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from battlemap.rules.core.dice import MOST_DICE
from battlemap.rules.core.names import fold
from battlemap.rules.core.schema import Name, Prose, Schema, Whole
from battlemap.rules.grid.definitions.conditions import Effects
from battlemap.rules.grid.definitions.effect import Rounds
from battlemap.rules.grid.definitions.feature import TOP_RANK, Feature, Timing
from battlemap.rules.grid.definitions.short_spells import spelt_out
from battlemap.rules.grid.definitions.vocabulary import EffectKind, Shape

MOST_SPELLS = 500
TOP_LEVEL = 9
# In feet.
MOST_SIZE = 500
CELL_FEET = 5
Depth = Annotated[Whole, Field(ge=CELL_FEET, le=60)]
Size = Annotated[Whole, Field(ge=5, le=MOST_SIZE)]


class Spell(Schema):
    """A spell or a power. With a `size` it falls on an area, and without one on a single target."""

    name: Name
    # At 0 it takes no slot.
    level: Annotated[Whole, Field(ge=0, le=TOP_LEVEL)] = 0
    # At 0 its area starts at its user.
    range: Annotated[Whole, Field(ge=0, le=20_000)] = 0
    shape: Shape = Shape.SPHERE
    size: Size | None = None
    size_per_level: Annotated[Whole, Field(ge=0, le=50)] = 0
    # How deep a wall is, in feet.
    depth: Depth = CELL_FEET
    centres: Annotated[Whole, Field(ge=1, le=8)] = 1
    spares_friends: bool = False
    # Its target is a friend. One that heals, raises or rallies need not say so.
    on_a_friend: bool = False
    # Its target is a hero, and never a unit. Or it is its user, who need not be named.
    on_a_hero: bool = False
    on_its_user: bool = False
    effects: Effects
    concentration: bool = False
    # In so many of its user's later turns, it can be cast again with no slot.
    repeats: Rounds | None = None
    recharge: Annotated[Whole, Field(ge=2, le=6)] | None = None
    # A fear tests each enemy once a battle. Any other power is used once.
    once: bool = False
    # With this it is a class feature, which takes no slot.
    feature: Feature | None = None
    notes: Prose = ""

    @classmethod
    def tidy(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Return the keys as the model spells them, with those of the short form made into `effects`."""
        return super().tidy(spelt_out(data, cls.model_fields))

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for effect in self.effects:
            if effect.definition.of_abilities:
                raise ValueError(f'effects: "{effect.do}" goes with an ability')
            if effect.definition.on_ground and self.targeted:
                raise ValueError(f'size: is missing, and "{effect.do}" needs an area')
            if len(effect.dice(TOP_RANK if self.feature else TOP_LEVEL - self.level).sides) > MOST_DICE:
                raise ValueError(f"per_level: at the highest level that makes over {MOST_DICE} dice")
        if self.depth != CELL_FEET and self.shape is not Shape.WALL:
            raise ValueError('depth: goes with the shape "wall"')
        if self.feature:
            self.feature.require_fit(self.level, self.effects, targeted=self.targeted)
        if self.on_a_hero and not self.takes_a_hero:
            raise ValueError("on_a_hero: none of its effects does anything to a hero")
        if any(each.definition.on_a_square for each in self.effects) and (self.size or len(self.effects) > 1):
            raise ValueError(
                "effects: a move, a summons, a dispel or a counter has no size and no other effect"
            )
        if self.raises_a_wall and self.size:
            raise ValueError("size: a wall that is raised is always one section")
        for key in ("shape", "size_per_level", "centres", "spares_friends"):
            if not self.size and getattr(self, key) != Spell.model_fields[key].default:
                raise ValueError(f'{key}: goes with an area, which needs a "size"')
        for key in ("on_a_friend", "on_a_hero", "on_its_user"):
            if getattr(self, key) and not self.targeted:
                raise ValueError(f"{key}: goes with a spell that has one target")
        if not self.range and (self.raises_a_wall or self.shape is Shape.WALL):
            raise ValueError("range: a wall needs one")
        if self.range and self.shape.leaves_its_user:
            raise ValueError(f"range: a {self.shape} leaves its user, so it has only a size")
        return self

    @property
    def id(self) -> str:
        return fold(self.name)

    @property
    def timing(self) -> Timing:
        return self.feature.when if self.feature else Timing.DEED

    @property
    def raises_a_wall(self) -> bool:
        return any(each.do is EffectKind.WALL for each in self.effects)

    @property
    def targeted(self) -> bool:
        """Whether it falls on one unit or machine, and has no area."""
        return not self.size and not self.raises_a_wall and not self.on_a_square

    @property
    def on_a_square(self) -> bool:
        return self.effects[0].definition.on_a_square

    @property
    def reaction(self) -> bool:
        """Whether it is cast in answer to an enemy's spell, and never as a deed or an action."""
        return self.effects[0].do is EffectKind.COUNTER

    @property
    def grows(self) -> bool:
        """Whether a higher slot makes any difference to it."""
        return bool(self.size_per_level) or any(
            each.per_level or each.higher or each.creatures for each in self.effects
        )

    @property
    def falls_only_on_heroes(self) -> bool:
        return self.on_a_hero or self.revives or self.effects[0].do is EffectKind.TELEPORT

    @property
    def for_heroes(self) -> bool:
        """Whether it is of no use to a unit."""
        return self.falls_only_on_heroes or bool(self.feature)

    @property
    def aids(self) -> bool:
        """Whether it is meant for friends."""
        return self.on_a_friend or self.on_its_user or self.effects[0].definition.aids

    @property
    def takes_a_hero(self) -> bool:
        """Whether a hero can be its target."""
        return self.targeted and any(each.definition.on_heroes for each in self.effects)

    @property
    def revives(self) -> bool:
        return self.effects[0].do is EffectKind.REVIVE

    @property
    def surrounds_its_user(self) -> bool:
        return not self.range and bool(self.size) and self.shape is Shape.SPHERE

    @property
    def tests_each_once(self) -> bool:
        """Whether it is a fear that any one enemy faces only once in a battle."""
        return self.once and any(e.hinders and e.do is EffectKind.RETREAT_CHECK for e in self.effects)

    @property
    def look(self) -> str:
        """The name of what it is drawn as."""
        return self.effects[0].look

    def upcast(self, slot: int) -> int:
        """Return how many levels the slot is above the spell's own."""
        return max(0, slot - self.level)

    def size_at(self, slot: int) -> int:
        return min(MOST_SIZE, (self.size or 0) + self.size_per_level * self.upcast(slot))

    def written(self) -> dict[str, Any]:
        """Return it as a file would hold it."""
        return self.model_dump(mode="json", exclude_defaults=True)

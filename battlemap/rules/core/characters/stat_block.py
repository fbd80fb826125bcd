"""What a duel needs of the stat block of a commander or a champion."""

from typing import Annotated, Any

from pydantic import Field

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.schema import Bonus, DiceText, Name, Schema, Whole


class CreatureAttack(Schema):
    """One attack of a creature's ordinary round, which it makes `number` times. `dice` is all its damage."""

    name: Name
    bonus: Bonus = 0
    dice: DiceText
    number: Annotated[Whole, Field(ge=1, le=20)] = 1

    @property
    def damage(self) -> float:
        """The average damage, if it hits every time."""
        return self.number * max(0, parse_dice(self.dice).average)


class Saves(Schema):
    strength: Bonus = 0
    dexterity: Bonus = 0
    constitution: Bonus = 0
    intelligence: Bonus = 0
    wisdom: Bonus = 0
    charisma: Bonus = 0


class StatBlock(Schema):
    """The keys are a creature's. Where its figures or attacks are not known, the usual ones stand in."""

    name: Name
    cr: Annotated[str, Field(pattern=r"^(1/[248]|[12]?\d|30)$")]
    hp: Annotated[Whole, Field(ge=1, le=100_000)] | None = None
    ac: Annotated[Whole, Field(ge=0, le=50)] | None = None
    attacks: Annotated[tuple[CreatureAttack, ...], Field(max_length=8)] = ()
    saves: Saves = Field(default_factory=Saves)
    resists: tuple[Name, ...] = ()
    immune: tuple[Name, ...] = ()
    vulnerable: tuple[Name, ...] = ()

    def written(self) -> dict[str, Any]:
        """Return it as a file would hold it."""
        return self.model_dump(mode="json", exclude_defaults=True)

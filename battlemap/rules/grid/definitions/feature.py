"""What makes a spell a class feature: when it is used, how often, and how it grows with its hero."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from battlemap.rules.core.schema import Name, Schema, Whole
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.growth import Growth
from battlemap.rules.grid.definitions.vocabulary import Phrase

TOP_RANK = 40


class Timing(Phrase):
    DEED = "deed", "as a deed"
    FREE = "free", "besides their deed"
    FIGHT = "fight", "with a fight"
    # Its modifiers hold for the unit that the hero rides with.
    ALWAYS = "always", "at all times"


class Feature(Schema):
    when: Timing = Timing.DEED
    # Between rests. Without it there is no limit.
    uses: Growth | None = None
    # The features that name the same pool share their uses, of which each takes its `cost`.
    pool: Name | None = None
    cost: Annotated[Whole, Field(ge=1, le=20)] = 1
    # Each rank above the first counts as a higher slot does for a spell.
    rank: Growth = "1"

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.uses and self.when is Timing.ALWAYS:
            raise ValueError("uses: a feature that always holds is never used up")
        if not self.uses and (self.pool or self.cost > 1):
            raise ValueError('uses: is missing, and "pool" and "cost" need it')
        return self

    def require_fit(self, level: int, effects: Sequence[Effect], *, targeted: bool) -> None:
        """Raise ValueError unless a spell of this level, with these effects, can be used at its time."""
        if level:
            raise ValueError("level: a class feature takes no slot, so it has none")
        if self.when in (Timing.FIGHT, Timing.ALWAYS) and not targeted:
            raise ValueError(f"size: a feature that is used {self.when.text} has no area")
        if self.when is Timing.ALWAYS and not all(each.stat and not each.rounds for each in effects):
            raise ValueError('effects: only a "modifier" with no rounds can always hold')

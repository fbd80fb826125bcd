"""What makes a spell a class feature: when it is used, how often, and how it grows with its hero."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from battlemap.rules.core.schema import Name, Schema, Whole
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.growth import Growth
from battlemap.rules.grid.definitions.vocabulary import EffectKind, Phrase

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
    # It goes with a fight that has dealt some damage.
    needs_a_hit: bool = False
    # It heals at a rank for each use that is left, and takes only as many as the wounds need.
    as_needed: bool = False
    # In a duel it is only crossed off, as one that goes with a fight is, and its player plays it.
    by_hand_in_duel: bool = False

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.uses and self.when is Timing.ALWAYS:
            raise ValueError("uses: a feature that always holds is never used up")
        if not self.uses and (self.pool or self.cost > 1):
            raise ValueError('uses: is missing, and "pool" and "cost" need it')
        if self.needs_a_hit and self.when is not Timing.FIGHT:
            raise ValueError("needs_a_hit: goes with a feature that is used with a fight")
        if self.by_hand_in_duel and self.when is Timing.ALWAYS:
            raise ValueError("by_hand_in_duel: a feature that always holds is never crossed off")
        if self.as_needed and (not self.uses or self.rank != "1" or self.when is Timing.FIGHT):
            raise ValueError('as_needed: needs "uses", and goes with no "rank" and no fight')
        return self

    @property
    def by_hand(self) -> bool:
        """Whether a duel leaves what it does to the table."""
        return self.by_hand_in_duel or self.when is Timing.FIGHT

    def require_fit(self, level: int, effects: Sequence[Effect], *, targeted: bool) -> None:
        """Raise ValueError unless a spell of this level, with these effects, can be used at its time."""
        if level:
            raise ValueError("level: a class feature takes no slot, so it has none")
        if self.when in (Timing.FIGHT, Timing.ALWAYS) and not targeted:
            raise ValueError(f"size: a feature that is used {self.when.text} has no area")
        if self.as_needed and not (targeted and [each.do for each in effects] == [EffectKind.HEAL]):
            raise ValueError("as_needed: goes with a feature that only heals one target")
        if self.when is Timing.ALWAYS and not all(each.stat and not each.rounds for each in effects):
            raise ValueError('effects: only a "modifier" with no rounds can always hold')

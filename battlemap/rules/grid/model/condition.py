"""A condition: something that lies for a time on a unit, a hero, a machine or the ground."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.names import fold
from battlemap.rules.grid.definitions.conditions import CONDITIONS, Adjustment, ConditionKind, is_nameable
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.vocabulary import Circumstance, Shape, Stat
from battlemap.rules.grid.model.areas import Area
from battlemap.rules.grid.model.geometry import Box

MOST_AREAS = 200


@dataclass(frozen=True, slots=True)
class Condition:
    """One condition on the field. What it does is in the entry of `CONDITIONS` that `kind` names."""

    kind: str
    # Of the ability, spell or ruling that laid it.
    name: str
    # Its bearer. One that is on a machine counts for whoever mans it.
    on: str = ""
    # Or the ground that it lies on: whole squares, or a spell's area.
    box: Box | None = None
    area: Area | None = None
    # The unit or hero that laid it, and whether it ends with their concentration.
    source: str = ""
    concentration: bool = False
    # It ends in round `until`, as the turn of `until_turn` starts; or after `turns` of its bearer's turns.
    until: int | None = None
    until_turn: str | None = None
    turns: int = 0
    # What it changes besides what its kind does, and when it counts.
    adjustment: Adjustment | None = None
    only_if: tuple[Circumstance, ...] = ()
    # For its kind's hooks: the effect that laid it, the levels by which that was upcast, and whom it spares.
    effect: Effect | None = None
    upcast: int = 0
    spared_side: str = ""
    magical: bool = False
    # The level at which the spell that laid it was cast. At 0 it is no spell's.
    slot: int = 0

    def __hash__(self) -> int:
        # The odds hash every condition at every stage, so only a few fields count.
        return hash((self.name, self.on))

    @property
    def rules(self) -> ConditionKind:
        return CONDITIONS[self.kind]

    @property
    def adjustments(self) -> tuple[Adjustment, ...]:
        of_its_kind = CONDITIONS[self.kind].adjustments
        return (*of_its_kind, self.adjustment) if self.adjustment else of_its_kind

    @property
    def status(self) -> str:
        """Its word among a unit's conditions in the report. A plain modifier has none."""
        return self.rules.reported_as or (self.kind if is_nameable(self.kind) else "")

    @property
    def follows_source(self) -> bool:
        """Whether it is an area centred on its caster, which moves with them."""
        return self.area is not None and self.area.shape is Shape.SPHERE and self.area.source is not None

    @property
    def carrier(self) -> str:
        """The piece that it goes about with: its bearer, or the caster that it is centred on."""
        return self.source if self.follows_source else self.on

    @property
    def key(self) -> str:
        """A name that tells an area from the others on the field."""
        return f"{self.source} {fold(self.name)} {self.until} {self.area and self.area.centres}"

    def holds(self, other: "Condition") -> bool:
        """Return whether it is a lasting area, and the other is what it laid on somebody who was in it."""
        lays = self.effect.condition if self.effect and self.kind == "lasting" else None
        return lays == other.kind and (self.source, self.name) == (other.source, other.name)

    def forgetting(self, gone: Collection[str]) -> "Condition":
        """Return it with no mention of these pieces. If the turn that ends it is gone, its round does."""
        timed = replace(self, until_turn=None) if self.until_turn in gone else self
        return replace(timed, source="", concentration=False) if self.source in gone else timed


def named_modifier(
    on: str, stat: Stat, modifier: Modifier, only_if: tuple[Circumstance, ...] = ()
) -> Condition:
    """Return the condition that puts a modifier on one figure, under the name of the modifier's source."""
    adjustment = Adjustment(stat, modifier.amount, modifier.edge, modifier.dice, modifier.factor)
    return Condition("modifier", modifier.source, on, adjustment=adjustment, only_if=only_if)

"""An ability as a file or the editor describes it: standing modifiers, triggers, and how often."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.names import fold, listing
from battlemap.rules.core.schema import DiceText, Name, OneOrMore, Prose, Schema, Whole
from battlemap.rules.grid.definitions.conditions import Effects
from battlemap.rules.grid.definitions.effect import MOST_PARTS, Circumstances, Rounds, require_change
from battlemap.rules.grid.definitions.vocabulary import (
    ChosenWith,
    EffectKind,
    Gift,
    Holder,
    Spread,
    Stat,
    When,
    Whom,
)

_OF_ATTACKS = (When.HITS, When.AFTER_ATTACK)
_OF_MACHINES = (Stat.SOAK, Gift.TAKES_NO_SPACE)


class Scope(Schema):
    """Whom a modifier or a trigger reaches, and when. All of `only_if` must hold, and none of `unless`."""

    to: Whom = Whom.SELF
    within: Annotated[Whole, Field(ge=0, le=6000)] | None = None
    area: Spread = Spread.AROUND
    only_if: Circumstances = ()
    unless: Circumstances = ()

    def _require_place(self, *, needed: bool) -> None:
        if not needed and (self.within is not None or self.area is not Spread.AROUND):
            raise ValueError('to: is missing; "within" and "area" need someone to reach, such as "enemies"')
        if needed and self.area.measured and self.within is None:
            raise ValueError("within: is missing; give the distance in feet")
        if not self.area.measured and self.within is not None:
            raise ValueError(f'within: does not go with the area "{self.area}"')


class AbilityModifier(Scope):
    """A modifier that holds for as long as the ability does."""

    stat: Stat | None = None
    grants: Gift | None = None
    amount: DiceText | None = None
    edge: Edge = Edge.NONE
    # Each source counts, where usually the same ability counts once.
    stacks: bool = False

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if (self.stat is None) == (self.grants is None):
            raise ValueError('stat: a modifier has either "stat" or "grants"')
        if self.to.picked or self.to is Whom.OTHER:
            raise ValueError(f'to: "{self.to}" goes with a trigger; a modifier reaches all who are near')
        if not self.area.measured:
            raise ValueError(f'area: "{self.area}" goes with a trigger')
        self._require_place(needed=self.to.spreads)
        if self.stat:
            require_change(self.stat, self.amount, self.edge)
        elif self.amount or self.edge is not Edge.NONE:
            raise ValueError(f'amount: "{self.grants}" takes no amount or edge')
        plain = self.stat is Stat.SOAK or (self.grants and self.grants.outright)
        if plain and (self.to.spreads or self.only_if or self.unless):
            raise ValueError(f'to: "{self.grants or self.stat}" holds for its own holder, with no conditions')
        return self


class Trigger(Scope):
    """Effects that a moment sets off. With `another-suffers`, `within` is how near that unit must be."""

    when: Annotated[tuple[When, ...], OneOrMore, Field(min_length=1, max_length=len(When))]
    effects: Effects

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if When.CHOSEN in self.when and len(self.when) > 1:
            raise ValueError('when: "chosen" stands alone')
        if self.to.picked and When.CHOSEN not in self.when:
            raise ValueError(f'to: "{self.to}" must be picked, so it goes with when = "chosen"')
        if self.to is Whom.OTHER and (lone := [when for when in self.when if not when.has_other]):
            raise ValueError(f'to: there is no other unit when "{lone[0]}"; say whom, such as "an-enemy"')
        if When.ANOTHER_SUFFERS in self.when and not self.area.measured:
            raise ValueError('area: "another-suffers" needs a distance')
        self._require_place(needed=self.to.spreads or When.ANOTHER_SUFFERS in self.when)
        for effect in self.effects:
            if (moment := effect.definition.only_when) and set(self.when) != {moment}:
                raise ValueError(f'when: "{effect.do}" goes with "{moment}" alone')
            if effect.definition.on_ground:
                raise ValueError(f'effects: "{effect.do}" needs the area of a spell or a power')
            if effect.do is EffectKind.STRIKE_COMMANDER:
                raise ValueError(f'effects: "{effect.do}" goes with a spell or a class feature')
            if effect.per_level or effect.higher:
                raise ValueError("effects: an ability has no level for per_level or higher to count")
        return self


class Ability(Schema):
    name: Name
    holder: Holder = Holder.UNIT
    # For the GM's eyes; the rules never read it.
    notes: Prose = ""
    modifiers: Annotated[tuple[AbilityModifier, ...], Field(max_length=MOST_PARTS)] = ()
    triggers: Annotated[tuple[Trigger, ...], Field(max_length=MOST_PARTS)] = ()
    # It is declared with an attack, and all of it holds for that attack alone.
    chosen_with: ChosenWith | None = None
    takes_action: bool = False
    every: Rounds | None = None
    uses: Rounds | None = None
    # Once used, it comes back on a d6 of this or more as its unit's turn starts.
    recharge: Annotated[Whole, Field(ge=2, le=6)] | None = None
    on_unmanned_walls: bool = False

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if not (self.modifiers or self.triggers):
            raise ValueError("triggers: an ability needs a modifier or a trigger")
        for changed in (part.stat or part.grants for part in self.modifiers):
            if changed in _OF_MACHINES and self.holder is not Holder.MACHINE:
                raise ValueError(f'holder: "{changed}" goes with a machine\'s ability')
        if self.chosen_with and any(when not in _OF_ATTACKS for each in self.triggers for when in each.when):
            whens = listing((f'"{when}"' for when in _OF_ATTACKS), "or")
            raise ValueError(f"chosen_with: its triggers belong to the attack, so they take {whens}")
        if self.takes_action and not self.chosen:
            raise ValueError('takes_action: goes with a trigger whose "when" is "chosen"')
        if not (self.triggers or self.chosen_with) and (self.every or self.uses or self.recharge):
            raise ValueError("every: modifiers always hold; only a trigger is used up")
        if sum(trigger.to.picked for trigger in self.triggers) > 1:
            raise ValueError("triggers: only one of them may pick a target")
        return self

    @property
    def id(self) -> str:
        return fold(self.name)

    @property
    def chosen(self) -> bool:
        return any(When.CHOSEN in trigger.when for trigger in self.triggers)

    @property
    def picking(self) -> Trigger | None:
        """The trigger that needs a target, if one does."""
        return next((trigger for trigger in self.triggers if trigger.to.picked), None)

    def written(self) -> dict[str, Any]:
        """Return it as a file would hold it."""
        return self.model_dump(mode="json", exclude_defaults=True)

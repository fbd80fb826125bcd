"""The kinds of condition. Each is one entry, with all that it does and all the words for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field

from battlemap.rules.core.dice import Factor
from battlemap.rules.core.modifiers import Edge, Modifier
from battlemap.rules.core.names import suggestion
from battlemap.rules.grid.definitions.effect import MOST_PARTS, Effect
from battlemap.rules.grid.definitions.vocabulary import EffectKind, Stat

# Given the effect that laid a condition, it returns the effect or the effects that follow, if any do.
Hook = Callable[[Effect], Effect | Sequence[Effect] | None]


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A change to one figure."""

    stat: Stat
    amount: int = 0
    edge: Edge = Edge.NONE
    dice: tuple[int, ...] = ()
    factor: Factor = None

    def named(self, source: str) -> Modifier:
        return Modifier(source, self.amount, self.edge, self.dice, self.factor)


@dataclass(frozen=True, kw_only=True)
class ConditionKind:
    """What one kind of condition does, and how it is shown and told."""

    label: str
    # What it does, for a card, to follow a colon. A blank one is worded from the condition's adjustment.
    card: str = ""
    # The same as a verb, where a class feature's sentence should have it so.
    does: str = ""
    # On its bearer's token, and in the log.
    icon: str = "magic"
    # Its word among a unit's `conditions` in the report, where that is not its own name.
    reported_as: str = ""
    # The lines of the log, about {who} and the {name} of whatever laid it. A blank line is not told.
    # Of one on the ground, {who} laid it or entered it.
    laid: str = "{name} took hold of {who}"
    entered: str = "{who} went into {name}"
    ended: str = "{who} shook off {name}"

    adjustments: tuple[Adjustment, ...] = ()
    no_action: bool = False
    no_movement: bool = False
    # Of a hero: the deeds that it adds to their turn, and whether it halves the blows that they take.
    deeds: int = 0
    halves_blows: bool = False
    # Of a hero: their temporary hit points end with it.
    holds_temp_hp: bool = False
    # The areas of its bearer's harmful spells pass over friends.
    spares_friends: bool = False
    # Of a hero: whether they fly, and how many times their speed they have.
    flies: bool = False
    pace: int = 1
    # If half of a unit fails the save against it, the unit also loses its next action.
    stalls: bool = True
    # When it is laid with no `rounds`: how many of its bearer's turns it lasts. At 0, until it is lifted.
    turns: int = 0
    # It lies on a spell's area or, where there is none, on the squares along a unit's front.
    on_ground: bool = False
    # These fall on whoever enters it; and on its bearer as its time runs out, or as it is ended early.
    on_entering: Hook | None = None
    on_running_out: Hook | None = None
    on_breaking: Hook | None = None


# Those that are named after a kind of effect are laid by that effect, and the rest by "condition".
CONDITIONS = {
    "modifier": ConditionKind(label="Modifier"),
    "hindered": ConditionKind(
        label="Hindered",
        card="disadvantage",
        adjustments=(Adjustment(Stat.ALL_ROLLS, edge=Edge.DISADVANTAGE),),
        turns=1,
    ),
    "stalled": ConditionKind(
        label="Stalled", card="it loses its action", reported_as="hindered", ended="", no_action=True, turns=1
    ),
    "outlined": ConditionKind(
        label="Outlined",
        card="attacks on it have advantage",
        adjustments=(Adjustment(Stat.ATTACKS_AGAINST, edge=Edge.ADVANTAGE),),
        stalls=False,
        turns=1,
    ),
    "flying": ConditionKind(
        label="Flying",
        card="600 ft a turn over anything, and out of the reach of troops on foot,",
        laid="{name} lifted {who} into the air",
        ended="{who} came down as {name} ended",
        does="flies",
        flies=True,
    ),
    "hasted": ConditionKind(label="Hasted", card="one more deed, and twice the speed", deeds=1, pace=2),
    "repeat": ConditionKind(
        label="Again",
        card="it can be cast again with no slot",
        ended="{who} could strike no more with {name}",
    ),
    "summon": ConditionKind(
        label="Summoned",
        reported_as="summoned",
        card="it goes when the spell ends, and does not count for victory",
        ended="",
    ),
    "resistant": ConditionKind(
        label="Resistant",
        card="half damage from blows",
        does="takes half damage from blows",
        halves_blows=True,
        laid="{who} braced against blows",
        ended="",
    ),
    "shaped": ConditionKind(
        label="Shaped",
        card="a shape and its temporary hit points",
        does="keeps them",
        holds_temp_hp=True,
        laid="{who} changed shape",
        ended="{who} took their own shape again",
    ),
    "fierce": ConditionKind(
        label="Fierce",
        card="+1 casualty in a fight",
        does="fights for 1 more casualty",
        adjustments=(Adjustment(Stat.CASUALTIES, 1),),
        laid="{who} grew fierce",
        ended="",
    ),
    "surging": ConditionKind(
        label="Surging",
        card="one more deed",
        does="has one more deed",
        deeds=1,
        laid="{who} pressed on",
        ended="",
    ),
    "careful": ConditionKind(
        label="Careful",
        card="their spells spare friends",
        does="spares friends with their spells",
        spares_friends=True,
        laid="{who} took care for their friends",
        ended="",
    ),
    "hazard": ConditionKind(
        label="Hazard",
        laid="{name} set before {who}",
        entered="{who} ran into {name}",
        ended="{name}, set by {who}, came to an end",
        on_ground=True,
        on_entering=lambda laid: laid.turned_into(EffectKind.CASUALTIES),
    ),
    "lasting": ConditionKind(
        label="Spell",
        on_ground=True,
        on_entering=Effect.on_those_in_it,
    ),
    "wall": ConditionKind(
        label="Conjured",
        card="the wall falls if its caster stops concentrating",
        on_breaking=lambda laid: laid.turned_into(EffectKind.DESTROY),
    ),
}
_OF_EFFECTS = frozenset({"repeat", *(kind.value for kind in EffectKind)})


def is_nameable(kind: str) -> bool:
    """Return whether the effect "condition" can lay this kind by its name."""
    return kind in CONDITIONS and kind not in _OF_EFFECTS


def kind_laid_by(effect: Effect) -> str:
    return effect.condition if effect.condition and effect.do is EffectKind.CONDITION else effect.do.value


def what_follows(hook: Hook | None, laid: Effect | None) -> Sequence[Effect]:
    """Return the effects that one of a condition's hooks sets off."""
    follows = hook(laid) if hook and laid else None
    return [follows] if isinstance(follows, Effect) else follows or []


def _require_known_condition(effect: Effect) -> Effect:
    if (name := effect.condition) and not is_nameable(name):
        known = list(filter(is_nameable, CONDITIONS))
        raise ValueError(f'condition: there is none called "{name}".{suggestion(name, known, cutoff=0)}')
    return effect


Effects = Annotated[
    tuple[Annotated[Effect, AfterValidator(_require_known_condition)], ...],
    Field(min_length=1, max_length=MOST_PARTS),
]

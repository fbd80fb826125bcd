"""When an ability is worth choosing. It is judged by what it does, so homebrew is played like the rest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.schema import Order
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.abilities.definition import Ability, AbilityEffect, AbilityModifier, modifier_of
from battlemap.rules.grid.abilities.uses import not_ready
from battlemap.rules.grid.abilities.vocabulary import ChosenWith, EffectKind, Stat, When, Whom
from battlemap.rules.grid.model.geometry import SPAN, squares_apart
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.estimates import PRESENCE, average
from battlemap.tactics.grid.known_field import Survey
from battlemap.tactics.pilot import Decision

# In BR: what an ability must do to be worth using up.
WORTH_USING = 0.6
_FAILS = 0.45
_EDGES = {Edge.NONE: 0, Edge.ADVANTAGE: 4, Edge.DISADVANTAGE: -4}
# In BR a round, for each point of a modifier. Those that are left out change little in a fight.
_POINTS = {
    Stat.MODIFIER: 0.4,
    Stat.ATTACK: 0.2,
    Stat.DR: 0.2,
    Stat.ALL_ROLLS: 0.3,
    Stat.CASUALTIES: 0.5,
    Stat.MORALE: 0.15,
    Stat.MORALE_LEVEL: 0.3,
    Stat.DAMAGE: 0.1,
    Stat.SPEED: 0.005,
    Stat.RANGE: 0.005,
    Stat.ATTACKS_AGAINST: -0.2,
}


class AbilityUse(NamedTuple):
    value: float
    ability: Ability
    target: Unit | None
    reached: int


def _points(change: AbilityEffect | AbilityModifier) -> float:
    size = average([modifier_of("", change.amount)]) + _EDGES[change.edge]
    return size * _POINTS.get(change.stat, 0) if change.stat else 0


def _in_the_fight(survey: Survey, unit: Unit) -> bool:
    """Whether it is likely to give or take a blow within a round."""
    hostile = survey.table.hostile(unit, survey.unit)
    others = [survey.me, *survey.friends] if hostile else [foe for _, foe in survey.foes]
    near = max(unit.card.speed // 20, 10) + SPAN
    return unit.fighting and any(each.fighting and squares_apart(each.at, unit.at) <= near for each in others)


def _good(survey: Survey, ability: Ability, effect: AbilityEffect, unit: Unit) -> float:
    """What the effect is worth to the unit that it falls on."""
    amount, deed = average([modifier_of("", effect.amount)]), effect.do
    whole = unit.br + PRESENCE if unit.fighting else 0
    if deed is EffectKind.MODIFIER:
        has = any(each.unit == unit.id and each.name == ability.name for each in survey.battle.effects)
        wanted = not has and _in_the_fight(survey, unit)
        return _points(effect) * min(3, effect.rounds or 3) * wanted
    if deed is EffectKind.MORALE:
        return 1.2 * (unit.morale.shifted(round(amount)).rank - unit.morale.rank) * unit.fighting
    if deed is EffectKind.HEAL:
        missing = unit.card.br - unit.br
        return min(amount, missing) if 2 * missing >= min(amount, unit.card.br / 2) else 0
    return {
        EffectKind.CASUALTIES: -min(amount, unit.br) * (1.3 if unit.fighting else 0.1),
        EffectKind.RAISE: amount,
        EffectKind.RETREAT_CHECK: -_FAILS * whole,
        EffectKind.ROUT: -whole,
        EffectKind.DESTROY: -whole,
        EffectKind.RALLY: (unit.br + PRESENCE) * unit.routing,
        EffectKind.HAZARD: _in_the_fight(survey, unit),
        EffectKind.ATTACK_AGAIN: 3,
        EffectKind.VOLLEY: 1.5,
    }.get(deed, 0)


def _worth(survey: Survey, ability: Ability, effects: Sequence[AbilityEffect], unit: Unit) -> float:
    good = sum(_good(survey, ability, each, unit) * (_FAILS if each.unless_check else 1) for each in effects)
    return -good if survey.table.hostile(unit, survey.unit) else good


def _ready(survey: Survey, ability: Ability) -> bool:
    held = triggers.holding(survey.table, survey.unit, ability.id)
    return held is not None and not not_ready(ability, held, survey.turn.round)


def uses(survey: Survey, given: Sequence[Order]) -> Iterator[AbilityUse]:
    """Each way to use a chosen ability now. None is used twice in a turn, even one that has no limit."""
    table, unit = survey.table, survey.unit
    used = {order.ability for order in given if isinstance(order, orders.Use)}
    for ability in survey.me.kit.chosen:
        if ability.id in used or (ability.takes_action and survey.turn.acted) or not _ready(survey, ability):
            continue
        value, count, picks = 0.0, 0, list[tuple[float, Unit]]()
        for trigger in (each for each in ability.triggers if When.CHOSEN in each.when):
            reached = [
                each
                for each in triggers.reached(table, unit, ability, trigger)
                if not table.unseen(each, unit)
            ]
            rated = [(_worth(survey, ability, trigger.effects, each), each) for each in reached]
            if trigger.to.picked:
                picks = rated
            else:
                value, count = value + sum(worth for worth, _ in rated), count + len(rated)
        if not ability.picking:
            yield AbilityUse(value, ability, None, count)
        for worth, target in picks:
            # Of equals, the one that has most to gain or lose.
            yield AbilityUse(value + worth * (1 + min(target.br, 100) / 1000), ability, target, 1)


def use(survey: Survey, chosen: AbilityUse) -> Decision:
    ability, target = chosen.ability, chosen.target
    if target:
        why = f"use {ability.name} on {'itself' if target.id == survey.unit.id else target.short_name}"
        return survey.order(orders.Use, f"{why}, where it does most", ability=ability.id, target=target.id)
    reached = f"while it reaches {chosen.reached} units" if chosen.reached > 1 else "now that it counts"
    return survey.order(orders.Use, f"use {ability.name}, {reached}", ability=ability.id)


def declared(survey: Survey, target: Unit | None, *, firing: bool) -> list[Ability]:
    """The abilities to choose with an attack on that unit, or on a machine."""

    def worth(ability: Ability) -> float:
        value = sum(_points(part) * (-1 if part.to is Whom.ENEMIES else 1) for part in ability.modifiers)
        for trigger in ability.triggers:
            ours = trigger.to in (Whom.SELF, Whom.FRIENDS, Whom.OTHER_FRIENDS)
            if unit := survey.unit if ours else target:
                value += _worth(survey, ability, trigger.effects, unit)
        return value + 0.1 * any(part.grants for part in ability.modifiers)

    return [
        ability
        for ability in survey.me.kit.declared
        if (firing or ability.chosen_with is ChosenWith.ATTACK) and _ready(survey, ability)
        if worth(ability) > 0
    ]

"""When an ability is worth choosing. It is judged by what it does, so homebrew is played like the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.schema import Order
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.definitions.ability import Ability, AbilityModifier
from battlemap.rules.grid.definitions.conditions import CONDITIONS
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.uses import not_ready
from battlemap.rules.grid.definitions.vocabulary import ChosenWith, EffectKind, Stat, When, Whom
from battlemap.rules.grid.effects import harm
from battlemap.rules.grid.effects.delivery import Delivery
from battlemap.rules.grid.effects.immunity import as_felt, untouched
from battlemap.rules.grid.magic.preview import outlook_on
from battlemap.rules.grid.model.geometry import SPAN, squares_apart
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.fighters import PRESENCE
from battlemap.tactics.grid.known_field import KnownField
from battlemap.tactics.pilot import Decision

# In BR: what an ability must do to be worth using up.
WORTH_USING = 0.6
# In BR: a turn without its action, and one without its move.
_AN_ACTION, _A_MOVE = 1.2, 0.4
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


def _average(amount: str | None) -> float:
    return parse_dice(amount or "0").average


def _points(change: Effect | AbilityModifier) -> float:
    """Return what a modifier is worth for each round, in BR."""
    size = _average(change.amount) + _EDGES[change.edge]
    return size * _POINTS.get(change.stat, 0) if change.stat else 0


def lasting_worth(effect: Effect) -> float:
    """Return what a timed modifier or a condition is worth to its bearer, over three rounds at most."""
    if not effect.condition:
        return _points(effect) * min(3, effect.rounds or 3)
    kind = CONDITIONS[effect.condition]
    a_round = sum((each.amount + _EDGES[each.edge]) * _POINTS.get(each.stat, 0) for each in kind.adjustments)
    a_round -= _AN_ACTION * kind.no_action + _A_MOVE * kind.no_movement
    return a_round * min(3, effect.rounds or kind.turns or 3)


def _in_the_fight(known: KnownField, unit: Unit) -> bool:
    """Whether it is likely to give or take a blow within a round."""
    hostile = known.table.hostile(unit, known.unit)
    others = known.army if hostile else [foe for _, foe in known.foes]
    near = max(unit.card.speed // 20, 10) + SPAN
    return unit.fighting and any(each.fighting and squares_apart(each.at, unit.at) <= near for each in others)


def _good(known: KnownField, ability: Ability, effect: Effect, unit: Unit) -> float:
    """Return what the effect is worth to the unit that it falls on."""
    amount, kind = _average(effect.amount), effect.do
    whole = unit.br + PRESENCE if unit.fighting else 0
    if kind in (EffectKind.MODIFIER, EffectKind.CONDITION):
        has = any(each.on == unit.id and each.name == ability.name for each in known.battle.conditions)
        return lasting_worth(effect) if not has and _in_the_fight(known, unit) else 0
    if kind is EffectKind.DAMAGE or effect.creatures:
        return -outlook_on(known.table, effect, Delivery(ability.name, known.unit.id, unit.id), unit).exact
    if kind is EffectKind.MORALE:
        return 1.2 * (unit.morale.shifted(round(amount)).rank - unit.morale.rank) if unit.fighting else 0
    if kind is EffectKind.HEAL:
        missing = unit.card.br - unit.br
        return min(amount, missing) if 2 * missing >= min(amount, unit.card.br / 2) else 0
    estimator, fighter = known.estimator, known.estimator.roster.fighters[unit.id]
    if kind is EffectKind.CASUALTIES:
        return -estimator.checks.loss_from(fighter, effect.amount or "0") * (1.3 if unit.fighting else 0.1)
    if kind is EffectKind.RETREAT_CHECK:
        return -estimator.checks.routs_on_check(fighter) * whole
    return {
        EffectKind.RAISE: amount,
        EffectKind.ROUT: -whole,
        EffectKind.DESTROY: -whole,
        EffectKind.RALLY: unit.br + PRESENCE if unit.routing else 0,
        EffectKind.HAZARD: _in_the_fight(known, unit),
        EffectKind.ATTACK_AGAIN: 3,
        EffectKind.VOLLEY: 1.5,
    }.get(kind, 0)


def _worth(known: KnownField, ability: Ability, effects: Sequence[Effect], unit: Unit) -> float:
    """Return what those effects on that unit are worth to the active unit's side."""
    estimator, good = known.estimator, 0.0
    for effect in effects:
        chance = (
            estimator.checks.fails_check(estimator.roster.fighters[unit.id]) if effect.unless_check else 1
        )
        if untouched(effect, unit, known.table.battle.house_rules):
            continue
        if effect.hinders:
            held = outlook_on(known.table, effect, Delivery(ability.name, known.unit.id, unit.id), unit).held
            chance *= (held or 0) >= harm.HINDERS_AT
        good += chance * _good(known, ability, as_felt(effect, unit, known.table.battle.house_rules), unit)
    return -good if known.table.hostile(unit, known.unit) else good


def _ready(known: KnownField, ability: Ability) -> bool:
    held = triggers.holding(known.table, known.unit, ability.id)
    return held is not None and not not_ready(ability, held, known.turn.round)


def uses(known: KnownField, given: Sequence[Order]) -> list[AbilityUse]:
    """Return each way to use a chosen ability now, the best first. None is used twice in a turn."""
    table, unit, found = known.table, known.unit, []
    used = {order.ability for order in given if isinstance(order, orders.Use)}
    for ability in known.me.chosen:
        if ability.id in used or (ability.takes_action and known.turn.acted) or not _ready(known, ability):
            continue
        value, count, picks = 0.0, 0, list[tuple[float, Unit]]()
        for trigger in (each for each in ability.triggers if When.CHOSEN in each.when):
            reached = [
                each
                for each in triggers.reached(table, unit, ability, trigger)
                if not table.unseen(each, unit)
            ]
            rated = [(_worth(known, ability, trigger.effects, each), each) for each in reached]
            if trigger.to.picked:
                picks = rated
            else:
                value, count = value + sum(worth for worth, _ in rated), count + len(rated)
        if not ability.picking:
            found.append(AbilityUse(value, ability, None, count))
        for worth, target in picks:
            # Of equals, the one that has most to gain or lose.
            found.append(AbilityUse(value + worth * (1 + min(target.br, 100) / 1000), ability, target, 1))
    return sorted(found, key=lambda each: -each.value)


def use(known: KnownField, chosen: AbilityUse) -> Decision:
    ability, target = chosen.ability, chosen.target
    if target:
        why = f"use {ability.name} on {'itself' if target.id == known.unit.id else target.short_name}"
        return known.order(orders.Use, f"{why}, where it does most", ability=ability.id, target=target.id)
    reached = f"while it reaches {chosen.reached} units" if chosen.reached > 1 else "now that it counts"
    return known.order(orders.Use, f"use {ability.name}, {reached}", ability=ability.id)


def declared(known: KnownField, target: Unit | None, *, firing: bool) -> list[Ability]:
    """Return the abilities worth choosing with an attack on that unit or, given None, on a machine."""

    def worth(ability: Ability) -> float:
        value = sum(_points(part) * (-1 if part.to is Whom.ENEMIES else 1) for part in ability.modifiers)
        for trigger in ability.triggers:
            ours = trigger.to in (Whom.SELF, Whom.FRIENDS, Whom.OTHER_FRIENDS)
            if unit := known.unit if ours else target:
                value += _worth(known, ability, trigger.effects, unit)
        return value + 0.1 * any(part.grants for part in ability.modifiers)

    return [
        ability
        for ability in known.me.declared
        if (firing or ability.chosen_with is ChosenWith.ATTACK) and _ready(known, ability)
        if worth(ability) > 0
    ]

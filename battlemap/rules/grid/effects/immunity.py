"""The creatures that an effect passes over: those that are immune to it, or of the wrong type."""

from battlemap.rules.core.names import listing
from battlemap.rules.grid.definitions.conditions import CONDITIONS
from battlemap.rules.grid.definitions.creature_words import CreatureType
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.effects.harm import Blow, ranks_of
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.traits import is_great
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import RATINGS, Creature

# The lowest level of spell that can cost a great monster its action.
STALLS_THE_GREAT = 5


def wrong_type(effect: Effect, kind: CreatureType = CreatureType.HUMANOID) -> str:
    """Return why the effect passes over a creature of this type, or else a blank. A hero is a humanoid."""
    if effect.only_types and kind not in effect.only_types:
        return f"it is not {listing(effect.only_types, 'or')}"
    return f"it is {kind}" if kind in effect.unless_types else ""


def _reason(effect: Effect, unit: Unit, creature: Creature) -> str:
    if effect.affliction in creature.condition_immune:
        return f"it cannot be {effect.affliction}".replace("exhaustion", "exhausted")
    if effect.hurts and all(kind in creature.immune for _, kind in effect.harm()):
        return f"it is immune to {listing(dict.fromkeys(kind for _, kind in effect.harm()))}"
    undead = unit.br == unit.raised or any(each.id == "undead" for each in unit.abilities)
    return wrong_type(effect, creature.type or (CreatureType.UNDEAD if undead else CreatureType.HUMANOID))


def _reasons(effect: Effect, unit: Unit, rules: HouseRules) -> dict[str, str]:
    """Return, by the name of each of the unit's creatures, why the effect passes over it, or a blank."""
    proof = effect.hurts and any(group.creature.immune for group in unit.card.groups)
    if not (proof or effect.affliction or effect.only_types or effect.unless_types):
        return {}
    return {each.creature.name: _reason(effect, unit, each.creature) for each in ranks_of(unit, rules)}


def untouched(effect: Effect, unit: Unit, rules: HouseRules) -> str:
    """Return why the effect passes over every creature of the unit, or else a blank."""
    reasons = list(_reasons(effect, unit, rules).values())
    return reasons[0] if reasons and all(reasons) else ""


def sparing(blow: Blow, effect: Effect, unit: Unit, rules: HouseRules, upcast: int = 0) -> Blow:
    """Return the blow as it falls on a unit, of whose creatures the effect may pass over some."""
    spared = tuple(name for name, reason in _reasons(effect, unit, rules).items() if reason)
    if most := effect.highest_cr(upcast):
        spared += tuple(e.creature.name for e in ranks_of(unit, rules) if e.rating > RATINGS[most])
    return blow._replace(spared=spared) if spared else blow


def withstands(unit: Unit, rules: HouseRules, slot: int) -> bool:
    """Return whether it is a great monster that keeps its action against what is cast at this level."""
    return slot < STALLS_THE_GREAT and is_great(unit.card, rules)


def as_felt(effect: Effect, unit: Unit, rules: HouseRules, slot: int = 0) -> Effect:
    """Return the effect, or a hindrance in its place if it would take an action that the unit keeps."""
    if effect.condition and CONDITIONS[effect.condition].no_action and withstands(unit, rules, slot):
        return effect.model_copy(update={"condition": "hindered"})
    return effect

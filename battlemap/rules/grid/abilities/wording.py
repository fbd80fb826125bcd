"""An ability in plain language. It is made from the ability itself, so it cannot say otherwise."""

from collections.abc import Sequence
from itertools import groupby

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.modifiers import Edge, Modifier, signed
from battlemap.rules.core.names import listing
from battlemap.rules.grid.definitions.ability import (
    Ability,
    AbilityEffect,
    AbilityModifier,
    Scope,
    Trigger,
    modifier_of,
)
from battlemap.rules.grid.definitions.vocabulary import (
    Area,
    ChosenWith,
    Circumstance,
    EffectKind,
    Gift,
    Stat,
    When,
    Whom,
)

CIRCUMSTANCES = {
    Circumstance.INFANTRY: "it is infantry",
    Circumstance.SPEAR: "it is a spear unit",
    Circumstance.SKIRMISHER: "it is a skirmisher",
    Circumstance.CAVALRY: "it is cavalry",
    Circumstance.FLYING: "it flies",
    Circumstance.GUARDING: "it is guarding",
    Circumstance.ROUTING: "it is routing",
    Circumstance.IN_COMBAT: "it is in combat",
    Circumstance.AMBUSHING: "it is ambushing",
    Circumstance.AT_HALF: "it is at half strength or less",
    Circumstance.CHARGED: "it covered 40 ft or more this turn",
    Circumstance.AT_THE_START: "it is there from the start",
    Circumstance.ON_WALL: "it is on a wall",
    Circumstance.HAS_THIS_ABILITY: "it has this ability too",
    Circumstance.SOURCE_ROUTING: "the ability's own unit is routing",
    Circumstance.MELEE: "the attack is in melee",
    Circumstance.SHOOTING: "the attack is a skirmisher's shot",
    Circumstance.FIRING: "the attack is a machine's",
    Circumstance.FLANKING: "the attack flanks",
    Circumstance.FROM_REAR: "the attack comes from the rear",
    Circumstance.OTHER_INFANTRY: "the other unit is infantry",
    Circumstance.OTHER_SPEAR: "the other unit is a spear unit",
    Circumstance.OTHER_SKIRMISHER: "the other unit is a skirmisher",
    Circumstance.OTHER_CAVALRY: "the other unit is cavalry",
    Circumstance.OTHER_FLYING: "the other unit flies",
    Circumstance.OTHER_LARGE: "the other unit is large",
    Circumstance.OTHER_ROUTING: "the other unit is routing",
    Circumstance.OTHER_HIDDEN: "the other unit is hidden",
    Circumstance.KNOWN_ENEMY: "the other unit is a known enemy",
}
GIFTS = {
    Gift.FATAL_CASUALTIES: "inflicts fatal casualties, of which none escape",
    Gift.STRENGTH_FOR_CHARISMA: "uses its commander's Strength for Charisma where that is higher",
    Gift.NO_OPPORTUNITY_ATTACKS: "draws no opportunity attacks",
    Gift.NEVER_ROUTS: "makes no retreat checks and never routs",
    Gift.CANNOT_BE_ATTACKED: "cannot be attacked",
    Gift.SHOOTS_AT_FLAMMABLE: "may shoot at flammable machines and walls, manned or not",
    Gift.FIRES_AT_FLAMMABLE: "may fire even a light machine at any flammable engine or wall",
    Gift.TAKES_NO_SPACE: "needs no space for the machine",
    Gift.REACHES_WALLS: "can fight units on walls, and climb them",
    Gift.CLOAK: "cannot be targeted until it has fired and been pinpointed, or an enemy touches it",
}
WHENS = {
    When.CHOSEN: "when chosen",
    When.BATTLE_STARTS: "when the battle starts",
    When.TURN_STARTS: "when its turn starts",
    When.TURN_ENDS: "when its turn ends",
    When.HITS: "when it hits a unit",
    When.IS_HIT: "when it is hit",
    When.AFTER_ATTACK: "after it attacks",
    When.SUFFERS: "when it suffers casualties",
    When.ANOTHER_SUFFERS: "when another unit suffers casualties",
    When.ROUTS: "when it routs",
    When.DESTROYED: "when it is destroyed",
    When.COMMANDER_DIES: "when its commander dies",
    When.RITUAL_BREAKS: "when the ritual that binds it breaks",
}
WHOMS = {
    Whom.SELF: "the unit",
    Whom.OTHER: "the other unit",
    Whom.FRIENDS: "each friend, itself included,",
    Whom.OTHER_FRIENDS: "each other friend",
    Whom.ENEMIES: "each enemy",
    Whom.OTHERS: "every other unit, friend or enemy,",
    Whom.A_FRIEND: "one friend, or the unit itself,",
    Whom.ANOTHER_FRIEND: "one other friend",
    Whom.AN_ENEMY: "one enemy",
}
_PLAIN_EFFECTS = {
    EffectKind.RETREAT_CHECK: "makes a retreat check",
    EffectKind.RALLY: "stops routing",
    EffectKind.ROUT: "routs",
    EffectKind.DESTROY: "is destroyed",
    EffectKind.VOLLEY: "shoots at the same target if it can, without spending its action",
    EffectKind.ATTACK_AGAIN: "attacks the same target again",
    EffectKind.RIDE_THROUGH: "has half its speed left, which may take it into or through the target",
}
_OTHER = "the other unit"
_ROLLS_AGAINST = (Stat.ATTACKS_AGAINST, Stat.STEALTH_AGAINST, Stat.PERCEPTION_AGAINST)
# What to call the other unit, where its part is plain.
_PARTS: dict[object, str] = {
    **dict.fromkeys((Stat.ATTACK, Stat.CASUALTIES, When.HITS, When.AFTER_ATTACK), "the target"),
    **dict.fromkeys((Stat.ATTACKS_AGAINST, Stat.DR, Gift.CANNOT_BE_ATTACKED, When.IS_HIT), "the attacker"),
}


def change_text(modifier: Modifier, stat: Stat) -> str:
    """Such as "+2 and advantage on attack rolls"."""
    size = _size(modifier)
    if stat is Stat.CASUALTIES:
        return f"{size} {'casualty' if size[1:] == '1' else 'casualties'} on its hits"
    if stat is Stat.DAMAGE:
        return f"{size} {stat.label}"
    return f"{size} {'on' if stat.takes_edge and stat is not Stat.DR else 'to its'} {stat.label}"


def _size(modifier: Modifier) -> str:
    size = f"+{modifier.roll}" if modifier.dice else signed(modifier.amount)
    parts = [size] if modifier.amount or modifier.dice else []
    return " and ".join(parts + ([modifier.edge.value] if modifier.edge is not Edge.NONE else []))


def circumstances_text(only_if: Sequence[Circumstance], unless: Sequence[Circumstance] = ()) -> str:
    text = f", if {listing(CIRCUMSTANCES[each] for each in only_if)}" if only_if else ""
    return text + (f", unless {listing((CIRCUMSTANCES[each] for each in unless), 'or')}" if unless else "")


def _cast(text: str, cause: object) -> str:
    return text.replace(_OTHER, _PARTS.get(cause, _OTHER))


def _where(scope: Scope) -> str:
    if scope.area is Area.ALONG_FRONT:
        return " on the squares along its front"
    if scope.area is Area.IN_RANGE:
        return " in range"
    return f" within {scope.within} ft" + (" in front" if scope.area is Area.IN_FRONT else "")


def _whom(scope: Scope, which: str = "") -> str:
    who, comma, aside = WHOMS[scope.to].partition(",")
    return who + (_where(scope) if scope.to.spreads else "") + which + comma + aside


def _standing(part: AbilityModifier) -> tuple[str, str]:
    """What it does, and on what circumstances."""
    change = modifier_of("", part.amount, part.edge)
    if part.stat is Stat.SOAK:
        text = f"the machine soaks the first hit of {change.amount} damage or less in each round"
    elif part.stat in _ROLLS_AGAINST:
        text = f"{part.stat.label.removesuffix('it')}{_whom(part)} have {_size(change)}"
    else:
        does = GIFTS[part.grants] if part.grants else f"has {change_text(change, part.stat or Stat.ATTACK)}"
        text = f"{_whom(part)} {does}"
    circumstances = _cast(circumstances_text(part.only_if, part.unless), part.stat or part.grants)
    return text, circumstances + "; each source counts" * part.stacks


def _modifiers(parts: Sequence[AbilityModifier]) -> list[str]:
    """An edge or a gift that several parts give is said once. Amounts add up, so each is said."""
    found: dict[tuple[str, int], list[str]] = {}
    for place, part in enumerate(parts):
        text, circumstances = _standing(part)
        found.setdefault((text, place if part.amount or not part.only_if else -1), []).append(circumstances)
    return [
        text + first + "".join(f", or{each[1:]}" for each in rest)
        for (text, _), (first, *rest) in found.items()
    ]


def _count(amount: object, one: str, many: str) -> str:
    return f"{amount} {one if str(amount) == '1' else many}"


def _lasting(effect: AbilityEffect, to: Whom) -> str:
    if not effect.rounds:
        return "until it is lifted"
    whose = "its" if to is Whom.SELF else "this unit's"
    return f"until {whose} turn starts {_count(effect.rounds, 'round', 'rounds')} later"


def _effect(effect: AbilityEffect, to: Whom) -> str:
    levels = parse_dice(effect.amount or "0").bonus
    match effect.do:
        case EffectKind.CASUALTIES:
            text = f"suffers {_count(effect.amount, 'casualty', 'casualties')}"
        case EffectKind.HEAL:
            text = f"regains {effect.amount} BR"
        case EffectKind.RAISE:
            text = f"gains {effect.amount} BR of zombies"
        case EffectKind.MORALE:
            text = f"{'gains' if levels > 0 else 'drops'} {_count(abs(levels), 'level', 'levels')} of morale"
        case EffectKind.MODIFIER:
            change = change_text(modifier_of("", effect.amount, effect.edge), effect.stat or Stat.ATTACK)
            change = f"gives its foes {change}" if effect.stat in _ROLLS_AGAINST else f"has {change}"
            text = f"{change} {_lasting(effect, to)}{_cast(circumstances_text(effect.only_if), effect.stat)}"
        case EffectKind.HAZARD:
            hurt = _count(effect.amount, "casualty", "casualties") + circumstances_text(effect.only_if)
            text = (
                f"sets a hazard on the squares along its front, and any unit that enters them suffers {hurt}"
            )
        case EffectKind.REMINDER:
            text = f"is for the GM to judge (“{effect.text}”)"
        case _:
            text = _PLAIN_EFFECTS[effect.do]
    return f"passes a morale check or {text}" if effect.unless_check else text


def _sifted(trigger: Trigger, circumstances: Sequence[Circumstance]) -> tuple[list[Circumstance], list[str]]:
    """Where a trigger has an area, a circumstance on the other unit says which units there it affects."""
    theirs = [each for each in circumstances if trigger.to.spreads and CIRCUMSTANCES[each].startswith(_OTHER)]
    which = [CIRCUMSTANCES[each].removeprefix(f"{_OTHER} ") for each in theirs]
    return [each for each in circumstances if each not in theirs], which


def _trigger(trigger: Trigger) -> tuple[str, str]:
    """When it is set off, and what it does."""
    whens = [
        f"when another unit{_where(trigger)} suffers casualties"
        if when is When.ANOTHER_SUFFERS
        else WHENS[when]
        for when in trigger.when
    ]
    (only_if, which), (unless, but) = _sifted(trigger, trigger.only_if), _sifted(trigger, trigger.unless)
    sort = f" that {listing(which)}" * bool(which) + f" (but none that {listing(but, 'or')})" * bool(but)
    cause = trigger.when[0] if len(trigger.when) == 1 else None
    effects = [_effect(effect, trigger.to) for effect in trigger.effects if effect.do is not EffectKind.END]
    parts = [f"{_cast(_whom(trigger, sort), cause)} {listing(effects)}"] * bool(effects)
    parts += ["the ability ends for good"] * (len(effects) < len(trigger.effects))
    return listing(whens, "or") + _cast(circumstances_text(only_if, unless), cause), ", and ".join(parts)


def _triggers(triggers: Sequence[Trigger]) -> list[str]:
    alike = groupby(map(_trigger, triggers), key=lambda pair: pair[0])
    return [f"{when}: {'; '.join(does for _, does in pairs)}" for when, pairs in alike]


def _limits(ability: Ability) -> str:
    on_hits = ability.triggers and all(each.when == (When.HITS,) for each in ability.triggers)
    limited = ability.every or ability.uses or ability.recharge
    limits = [
        ability.chosen_with
        and f"chosen with {'an attack' if ability.chosen_with is ChosenWith.ATTACK else 'firing'}",
        ability.takes_action and "takes the unit's action",
        ability.every and ("once a round" if ability.every == 1 else f"every {ability.every} rounds"),
        ability.uses and _count(ability.uses, "use", "uses"),
        ability.recharge and f"recharges on a d6 of {ability.recharge}{' or more' * (ability.recharge < 6)}",
        "spent only on a hit" if ability.chosen_with and on_hits and limited else "",
        ability.on_unmanned_walls and "a wall needs no guard unit for it",
    ]
    return "; ".join(limit for limit in limits if limit)


def plain_language(ability: Ability) -> str:
    sentences = [*_modifiers(ability.modifiers), *_triggers(ability.triggers), _limits(ability)]
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences if each)

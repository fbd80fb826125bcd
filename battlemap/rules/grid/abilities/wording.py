"""An ability in plain language. It is made from the ability itself, so it cannot say otherwise."""

from collections.abc import Sequence
from itertools import groupby

from battlemap.rules.core.names import listing
from battlemap.rules.grid.definitions.ability import (
    Ability,
    AbilityModifier,
    Scope,
    Trigger,
)
from battlemap.rules.grid.definitions.effect import modifier_of
from battlemap.rules.grid.definitions.vocabulary import (
    ChosenWith,
    Circumstance,
    EffectKind,
    Spread,
    Stat,
    When,
    Whom,
)
from battlemap.rules.grid.effects.wording import (
    OTHER,
    ROLLS_AGAINST,
    change_text,
    circumstances_text,
    count,
    effect_text,
    naming_the_other,
    sentences,
    size_text,
)


def _where(scope: Scope) -> str:
    if scope.area is Spread.ALONG_FRONT:
        return " on the squares along its front"
    if scope.area is Spread.IN_RANGE:
        return " in range"
    return f" within {scope.within} ft" + (" in front" if scope.area is Spread.IN_FRONT else "")


def _whom(scope: Scope, which: str = "") -> str:
    who, comma, aside = scope.to.text.partition(",")
    return who + (_where(scope) if scope.to.spreads else "") + which + comma + aside


def _standing(part: AbilityModifier) -> tuple[str, str]:
    """Word what a standing modifier does, and in what circumstances."""
    change = modifier_of("", part.amount, part.edge)
    if part.stat is Stat.SOAK:
        text = f"the machine soaks the first hit of {change.amount} damage or less in each round"
    elif part.stat in ROLLS_AGAINST:
        text = f"{part.stat.label.removesuffix('it')}{_whom(part)} have {size_text(change)}"
    else:
        does = part.grants.text if part.grants else f"has {change_text(change, part.stat or Stat.ATTACK)}"
        text = f"{_whom(part)} {does}"
    circumstances = naming_the_other(circumstances_text(part.only_if, part.unless), part.stat or part.grants)
    return text, f"{circumstances}; each source counts" if part.stacks else circumstances


def _modifiers(parts: Sequence[AbilityModifier]) -> list[str]:
    """Word the standing modifiers. An edge or a gift that several give is said once, but every amount is."""
    found: dict[tuple[str, int], list[str]] = {}
    for place, part in enumerate(parts):
        text, circumstances = _standing(part)
        found.setdefault((text, place if part.amount or not part.only_if else -1), []).append(circumstances)
    return [
        text + first + "".join(f", or{each[1:]}" for each in rest)
        for (text, _), (first, *rest) in found.items()
    ]


def _split(trigger: Trigger, circumstances: Sequence[Circumstance]) -> tuple[list[Circumstance], list[str]]:
    """Split the circumstances into the holder's own, and words for which units in its area are affected."""
    theirs = [each for each in circumstances if trigger.to.spreads and each.text.startswith(OTHER)]
    which = [each.text.removeprefix(f"{OTHER} ") for each in theirs]
    return [each for each in circumstances if each not in theirs], which


def _trigger(trigger: Trigger) -> tuple[str, str]:
    """Word when a trigger is set off, and what it does."""
    whens = [
        f"when another unit{_where(trigger)} suffers casualties"
        if when is When.ANOTHER_SUFFERS
        else when.text
        for when in trigger.when
    ]
    (only_if, which), (unless, but) = _split(trigger, trigger.only_if), _split(trigger, trigger.unless)
    sort = f" that {listing(which)}" if which else ""
    if but:
        sort += f" (but none that {listing(but, 'or')})"
    cause = trigger.when[0] if len(trigger.when) == 1 else None
    whose = "its" if trigger.to is Whom.SELF else "this unit's"
    effects = [
        effect_text(each, whose_turn=whose) for each in trigger.effects if each.do is not EffectKind.END
    ]
    parts = [f"{naming_the_other(_whom(trigger, sort), cause)} {listing(effects)}"] if effects else []
    if len(effects) < len(trigger.effects):
        parts.append("the ability ends for good")
    return listing(whens, "or") + naming_the_other(circumstances_text(only_if, unless), cause), ", and ".join(
        parts
    )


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
        ability.uses and count(ability.uses, "use"),
        ability.recharge
        and f"recharges on a d6 of {ability.recharge}{' or more' if ability.recharge < 6 else ''}",
        "spent only on a hit" if ability.chosen_with and on_hits and limited else "",
        ability.on_unmanned_walls and "a wall needs no guard unit for it",
    ]
    return "; ".join(limit for limit in limits if limit)


def plain_language(ability: Ability) -> str:
    """Word all that the ability does, and how often."""
    return sentences(*_modifiers(ability.modifiers), *_triggers(ability.triggers), _limits(ability))

"""Effects and conditions in plain language. It is made from their data, so it cannot disagree with play."""

from collections.abc import Sequence

from battlemap.rules.core.modifiers import Edge, Modifier, signed
from battlemap.rules.core.names import capitalised, listing, plural
from battlemap.rules.grid.definitions.conditions import CONDITIONS
from battlemap.rules.grid.definitions.effect import Effect, modifier_of
from battlemap.rules.grid.definitions.vocabulary import Circumstance, EffectKind, Gift, Stat, When
from battlemap.rules.grid.model.condition import Condition

OTHER = "the other unit"
ROLLS_AGAINST = (Stat.ATTACKS_AGAINST, Stat.STEALTH_AGAINST, Stat.PERCEPTION_AGAINST)
_PARTS: dict[object, str] = {
    **dict.fromkeys((Stat.ATTACK, Stat.CASUALTIES, When.HITS, When.AFTER_ATTACK), "the target"),
    **dict.fromkeys((Stat.ATTACKS_AGAINST, Stat.DR, Gift.CANNOT_BE_ATTACKED, When.IS_HIT), "the attacker"),
}


def change_text(modifier: Modifier, stat: Stat) -> str:
    """Word a change to a figure, such as "+2 and advantage on attack rolls"."""
    size = size_text(modifier)
    if stat is Stat.CASUALTIES:
        return f"{size} {'casualty' if size[1:] == '1' else 'casualties'} on its hits"
    if stat is Stat.DAMAGE:
        return f"{size} {stat.label}"
    return f"{size} {'on' if stat.takes_edge and stat is not Stat.DR else 'to its'} {stat.label}"


def size_text(modifier: Modifier) -> str:
    size = f"+{modifier.roll}" if modifier.dice else signed(modifier.amount)
    parts = [size] if modifier.amount or modifier.dice else []
    return " and ".join(parts + ([modifier.edge.value] if modifier.edge is not Edge.NONE else []))


def circumstances_text(only_if: Sequence[Circumstance], unless: Sequence[Circumstance] = ()) -> str:
    text = f", if {listing(each.text for each in only_if)}" if only_if else ""
    return text + (f", unless {listing((each.text for each in unless), 'or')}" if unless else "")


def naming_the_other(text: str, cause: object) -> str:
    """Call the other unit the target or the attacker, where the cause makes its part plain."""
    return text.replace(OTHER, _PARTS.get(cause, OTHER))


def count(amount: object, noun: str) -> str:
    """Return a number or some dice with their noun, such as "1 casualty" or "2d4 casualties"."""
    return f"{amount} {noun if str(amount) == '1' else plural(noun)}"


def effect_text(effect: Effect, upcast: int = 0, *, whose_turn: str = "", area: bool = False) -> str:
    """Word what an effect does, to follow the unit or the area that it falls on.

    An ability's rounds are counted to `whose_turn`, such as "its". A spell's are only counted.
    """
    amount, rounds = effect.dice(upcast), count(effect.rounds, "round")
    lasts = f"until {whose_turn} turn starts {rounds} later" if whose_turn else f"for {rounds}"
    lasts = lasts if effect.rounds else "until it is lifted"
    only_if = circumstances_text(effect.only_if)
    match effect.do:
        case EffectKind.CASUALTIES:
            text = f"suffers {count(amount, 'casualty')}{' by burning' if effect.burns else ''}"
        case EffectKind.DAMAGE:
            text = f"takes {_damage(effect, upcast)}"
            text += f" on each of {count(effect.reaches(upcast), 'creature')}" if effect.creatures else ""
            text += f" up to CR {effect.highest_cr(upcast)}" if effect.up_to_cr else ""
        case EffectKind.HEAL if effect.creatures:
            each = count(effect.creatures, "creature")
            text = f"regains {amount} hit points" + (f" for each of {each}" if effect.creatures > 1 else "")
            text += "" if effect.no_modifier else ", plus the caster's modifier"
        case EffectKind.MORALE:
            levels = count(abs(amount.bonus), "level")
            text = f"{'gains' if amount.bonus > 0 else 'drops'} {levels} of morale"
        case EffectKind.MODIFIER:
            change = change_text(modifier_of("", str(amount), effect.edge), effect.stat or Stat.ATTACK)
            verb = "gives its foes" if effect.stat in ROLLS_AGAINST else "has"
            text = f"{verb} {change} {lasts}{naming_the_other(only_if, effect.stat)}"
        case EffectKind.CONDITION:
            kind = CONDITIONS[effect.condition or ""]
            lasts = turns_text(kind.turns) if kind.turns and not effect.rounds else lasts
            verb = "makes the squares along its front" if kind.on_ground and not area else "is"
            text = f"{verb} {kind.label.lower()} ({kind.card.rstrip(',')}) {lasts}"
        case EffectKind.REVIVE:
            text = f"lives again, with {count(amount, 'hit point')}"
        case EffectKind.SUMMON:
            stays = f"for {rounds}" if effect.rounds else "for the rest of the battle"
            text = (
                f"is where a unit of {count(amount, effect.creature or '')} (CR {effect.cr}) appears, {stays}"
            )
        case EffectKind.HAZARD:
            where = "is a hazard" if area else "sets a hazard on the squares along its front"
            text = f"{where} {lasts}" if effect.rounds else where
            text += f", and any unit that enters {'it' if area else 'them'} suffers"
            text += f" {count(amount, 'casualty')}{only_if}"
        case EffectKind.LASTING:
            parts = (
                effect.amount and f"deals {_damage(effect, upcast)} once a round to whoever is in it",
                effect.difficult and "is difficult ground",
                effect.fog and "gives shots in or out disadvantage",
            )
            text = f"{listing(part for part in parts if part) or 'stays'}, {lasts}"
            text += f". {_holds(effect)}" if effect.condition else ""
        case _:
            text = effect.do.text.format(amount=amount, text=effect.text)
    if effect.hinders:
        seized = f" (it seizes {count(effect.reaches(upcast), 'creature')})" if effect.creatures else ""
        text += f", if enough of it fails a {_save(effect)}{seized}"
    text += _which(effect)
    return f"passes a morale check or {text}" if effect.unless_check else text


def _holds(effect: Effect) -> str:
    fails = f", if enough of it fails a {_save(effect)}" if effect.save else ""
    return f"A unit in it is {CONDITIONS[effect.condition or ''].label.lower()} until it gets out{fails}"


def _which(effect: Effect) -> str:
    only = f", if it is {listing(effect.only_types, 'or')}" if effect.only_types else ""
    unless = [f"is {listing(effect.unless_types, 'or')}"] if effect.unless_types else []
    unless += [f"is immune to being {effect.affliction}"] if effect.affliction else []
    return only + (f", unless it {listing(unless, 'or')}" if unless else "")


def _save(effect: Effect) -> str:
    return f"{f'DC {effect.dc} ' if effect.dc else ''}{effect.save.label} save" if effect.save else ""


def _damage(effect: Effect, upcast: int) -> str:
    damage = " and ".join(f"{dice} {kind}" for dice, kind in effect.harm(upcast))
    if effect.attack:
        return f"{damage} (a spell attack)"
    saved = "none" if effect.save_cancels else "half"
    return f"{damage} ({_save(effect)} for {saved})" if effect.save else damage


def turns_text(turns: int) -> str:
    return "until its next turn ends" if turns == 1 else f"until {turns} of its turns have ended"


def sentences(*parts: str | None) -> str:
    """Join the parts that are not blank, each as a sentence."""
    return " ".join(f"{capitalised(part)}." for part in parts if part)


def condition_title(condition: Condition) -> str:
    """Name a condition for a card, such as "Bless +2, to round 3" or "Hindered: Web"."""
    title = f"{condition.rules.label}: {condition.name}"
    if change := condition.adjustment:
        size = size_text(change.named("")._replace(edge=Edge.NONE))
        title = f"{condition.name} {size or f'({change.edge})'}"
    return f"{title}, to round {condition.until}" if condition.until else title


def condition_text(condition: Condition) -> str:
    """Word what a condition does."""
    if change := condition.adjustment:
        return change_text(change.named(""), change.stat) + circumstances_text(condition.only_if)
    card = condition.rules.card
    return f"{card} {turns_text(condition.turns)}" if condition.turns else card.rstrip(",")

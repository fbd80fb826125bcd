"""A class feature in one sentence, made from its data so that the two cannot disagree."""

from battlemap.rules.core.characters import Character
from battlemap.rules.core.names import capitalised, listing
from battlemap.rules.grid.definitions.conditions import CONDITIONS
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.feature import Timing
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.derived.features import growth_of, points, pool_of
from battlemap.rules.grid.effects.carrying_out import lies_on_ground
from battlemap.rules.grid.effects.wording import count, effect_text
from battlemap.rules.grid.magic.wording import plain_words, where_text
from battlemap.rules.grid.model.geometry import feet


def _types(spell: Spell) -> str:
    """Return the types of creature, with a space after them, if all that the feature does is for those."""
    each = {effect.only_types for effect in spell.effects}
    named = not spell.targeted or (spell.timing is Timing.FIGHT and not spell.on_its_user)
    return f"{listing(types, 'or')} " if len(each) == 1 and (types := each.pop()) and named else ""


def _whom(spell: Spell, growth: int) -> str:
    if spell.timing is Timing.ALWAYS:
        return "the unit that they ride with"
    if spell.on_its_user:
        return "the hero"
    if spell.targeted and spell.timing is Timing.FIGHT:
        return (
            f"the {_types(spell)}enemy {f'within {feet(spell.range)}' if spell.range else 'that they touch'}"
        )
    where = where_text(spell, growth).replace("its user", "them").replace("it touches", "they touch")
    if spell.targeted or lies_on_ground(spell.effects[0]) or spell.effects[0].definition.on_ground:
        return where
    return f"each {_types(spell)}{'enemy' if spell.spares_friends else 'unit'} in {where}"


def _does(spell: Spell, effect: Effect, growth: int) -> str:
    if effect.do is EffectKind.HEAL and effect.creatures == 1 and effect.no_modifier:
        most = "up to " if spell.feature and spell.feature.as_needed else ""
        return f"regains {most}{count(effect.dice(growth), 'hit point')}"
    does = CONDITIONS[effect.condition or ""].does if effect.do is EffectKind.CONDITION else ""
    if does and effect.rounds and spell.on_its_user:
        return f"{does} for {count(effect.rounds, 'round')}"
    if _types(spell):
        effect = effect.model_copy(update={"only_types": ()})
    text = effect_text(effect, growth, area=not spell.targeted)
    return text.replace(" until it is lifted", "") if spell.timing is Timing.ALWAYS else text


def what_it_does(spell: Spell, growth: int) -> str:
    """Word the feature's effects, to follow whoever they fall on. What two of them share is said once."""
    parts = [_does(spell, effect, growth) for effect in spell.effects]
    for place, following in enumerate(parts[1:]):
        head, found, tail = parts[place].rpartition(" for ")
        if found and following.endswith(found + tail):
            parts[place] = head
    return listing(parts)


def feature_text(spell: Spell, hero: Character | None = None) -> str:
    """Word what the feature does for this hero, or else at its first rank."""
    growth = growth_of(hero, spell) if hero else 0
    hits = " that hits" if spell.feature and spell.feature.needs_a_hit else ""
    when = "" if spell.timing is Timing.ALWAYS else f"{spell.timing.text}{hits}, "
    return f"{capitalised(when + _whom(spell, growth))} {what_it_does(spell, growth)}."


def words_for(spell: Spell, hero: Character | None = None) -> str:
    return feature_text(spell, hero) if spell.feature else plain_words(spell)


def uses_text(spell: Spell, hero: Character) -> str:
    """Word what is left of it, such as "2 of 3 left" or "2 of 7 Sorcery Points left, at 2 each"."""
    if not spell.feature or not (held := points(hero, spell)):
        return ""
    pool = f" {spell.feature.pool}" if pool_of(spell) != spell.id else ""
    each = f", at {spell.feature.cost} each" if spell.feature.cost > 1 else ""
    return f"{held[0]} of {held[1]}{pool} left{each}"

"""Casting a spell or using a power, once it has been aimed and paid for."""

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.conditions import clock
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.derived.features import uses_left
from battlemap.rules.grid.effects import ground
from battlemap.rules.grid.effects.carrying_out import carry_out_all, lies_on_ground
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.events import SpellCast
from battlemap.rules.grid.model.condition import MOST_AREAS
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.spellcasting import commanders, counters, healing, repeats, summons, teleports

# What must be so before an effect is tried, and the rules of those that are aimed at one square.
_NEEDS = {
    EffectKind.WALL: ground.require_room_for_wall,
    EffectKind.TELEPORT: teleports.require_footing,
    EffectKind.SUMMON: summons.require_room,
    EffectKind.DISPEL: counters.require_a_spell,
}
_ON_A_SQUARE = {
    EffectKind.TELEPORT: teleports.teleport,
    EffectKind.SUMMON: summons.summon,
    EffectKind.DISPEL: counters.dispel,
}


def begin(table: GridTable, casting: Casting) -> None:
    """Refuse what cannot be done, and queue the rest. A caster concentrates on one spell at a time."""
    spell, delivery = casting.spell, casting.delivery
    for effect in spell.effects:
        if (effect.do is EffectKind.WALL or lies_on_ground(effect)) and len(table.areas()) >= MOST_AREAS:
            raise Refusal(f"A battle can have at most {MOST_AREAS} lasting spells at once", final=True)
        if require := _NEEDS.get(effect.do):
            require(table, effect, delivery)
    healing.require_wounds(table, casting)
    if spell.concentration and not casting.again:
        table.then(clock.end_concentration, delivery.user)
    table.then(_cast, casting)
    if spell.concentration:
        # Its caster may have fallen to it.
        table.then(clock.end_with_the_fallen)


def _cast(table: GridTable, casting: Casting) -> None:
    spell, slot, delivery, again, innate = casting
    countered = counters.is_countered(table, casting)
    user = table.actor(delivery.user) if delivery.user else None
    if (
        user
        and not (spell.feature and spell.aids)
        and (unit := user.unit if isinstance(user, Hero) else user.id)
    ):
        ambush.give_away(
            table,
            unit,
            None if spell.aids or spell.on_a_square or delivery.target in table.heroes else delivery.target,
        )
    if countered:
        return
    if not table.quiet:
        who = table.who(table.actor(user.id)) if user else None
        target = table.who(table.bearer(delivery.target)) if delivery.target else None
        target = None if spell.on_its_user else target
        is_a_spell = delivery.casters or (isinstance(user, Hero) and not spell.feature)
        paid = (0 if innate else slot) if is_a_spell else None
        left = uses_left(user, spell) if isinstance(user, Hero) else None
        table.lead(
            SpellCast(who, spell.name, paid, spell.look, delivery.area, target, again, left, delivery.casters)
        )
    repeats.follow(table, casting)
    if spell.on_a_square:
        table.then(_ON_A_SQUARE[spell.effects[0].do], spell.effects[0], delivery)
    else:
        carry_out_all(table, spell.effects, delivery)
    for effect in spell.effects:
        if effect.do is EffectKind.STRIKE_COMMANDER:
            table.then(commanders.strike, effect, delivery)

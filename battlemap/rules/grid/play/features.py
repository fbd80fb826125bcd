"""Whether a hero can use a class feature now, and paying for it. What it does is a spell's business."""

from collections.abc import Iterable

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.definitions.feature import Timing
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.spellbook import look_up
from battlemap.rules.grid.definitions.vocabulary import EffectKind, Stat
from battlemap.rules.grid.derived.features import growth_of, pool_of, uses_left
from battlemap.rules.grid.effects.boons import slots_regained
from battlemap.rules.grid.effects.harm import DAMAGE_A_POINT
from battlemap.rules.grid.magic import aiming
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic_orders import Cast
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.play.hero_turns import able, cannot_act, spend_deed


def not_now(table: GridTable, hero: Hero, spell: Spell) -> str | None:
    """Say why the feature itself is of no use just now, whoever it is aimed at, or return None."""
    if uses_left(hero, spell) == 0:
        return "no uses left"
    if spell.timing is Timing.FREE and (hero.id, spell.id) in table.turn.features:
        return "already used this turn"
    only = spell.effects[0] if spell.on_its_user and len(spell.effects) == 1 else None
    if only and only.do is EffectKind.HEAL and hero.hp is not None and hero.hp == hero.full_hp:
        return "they are unhurt"
    if only and only.do is EffectKind.SLOTS:
        levels = only.dice(growth_of(hero, spell)).highest
        return None if slots_regained(hero, levels) else "no slot to bring back"
    return None


def _pay(table: GridTable, key: str, spell: Spell) -> Hero:
    hero = table.hero(key)
    table.require(spell.id in (*hero.features, *hero.spells), f"{hero.name} does not have {spell.name}")
    if reason := not_now(table, hero, spell):
        table.refuse(f"{spell.name}: {reason}")
    table.note_turn(table.turn.active or key, features=(*table.turn.features, (key, spell.id)))
    if spell.feature and uses_left(hero, spell):
        return table.change_hero(
            key, spent=tuple(sorted(hero.spent + (pool_of(spell),) * spell.feature.cost))
        )
    return hero


def aim_feature(table: GridTable, order: Cast, spell: Spell) -> Casting:
    """Spend a use of the feature, and the hero's deed if it takes one, and return it as aimed."""
    if order.slot:
        raise BadInput(f"slot: {spell.name} takes none")
    if spell.timing is Timing.ALWAYS:
        raise Refusal(f"{spell.name} always holds, for the unit that its hero rides with", final=True)
    if spell.timing is Timing.FIGHT:
        raise Refusal(f'{spell.name} goes with a fight, as its "use"', final=True)
    if spell.timing is Timing.FREE:
        table.refuse_if(cannot_act(table, hero := able(table, order.hero)))
    else:
        hero = spend_deed(table, order.hero)
    hero = _pay(table, hero.id, spell)
    return aiming.aim(table, hero, spell, growth_of(hero, spell), order.at, order.target)


def aim_with_fight(table: GridTable, key: str, names: Iterable[str], target: str) -> tuple[Casting, ...]:
    """Spend the features that a hero uses with a fight, and aim each at its target or at themselves."""
    aimed = []
    for spell in {each.id: each for each in (look_up(table.battle.spells, n) for n in names)}.values():
        if spell.timing is not Timing.FIGHT:
            raise Refusal(f"{spell.name} is not used with a fight", final=True)
        hero, on = _pay(table, key, spell), None if spell.on_its_user else target
        aimed.append(aiming.aim(table, hero, spell, growth_of(hero, spell), (), on))
    return tuple(aimed)


def fight_bonus(table: GridTable, hero: Hero) -> tuple[Modifier, ...]:
    """Return the damage that the hero's conditions add to a fight: a casualty's worth for each casualty."""
    changes = ((each.name, change) for each in table.conditions_on(hero) for change in each.adjustments)
    return tuple(
        Modifier(name, DAMAGE_A_POINT * each.amount) for name, each in changes if each.stat is Stat.CASUALTIES
    )

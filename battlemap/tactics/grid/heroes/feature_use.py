"""When a hero uses a class feature. It is judged by what it does, so homebrew is played like the rest."""

from collections.abc import Callable, Iterator

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.modifiers import total
from battlemap.rules.core.schema import Order
from battlemap.rules.core.table import nobody
from battlemap.rules.grid.definitions.conditions import CONDITIONS, ConditionKind
from battlemap.rules.grid.definitions.feature import Timing
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.derived.features import features_of, growth_of, uses_left
from battlemap.rules.grid.effects.delivery import Delivery
from battlemap.rules.grid.effects.harm import fight_casualties
from battlemap.rules.grid.effects.immunity import untouched
from battlemap.rules.grid.hero_orders import Fight, Hearten
from battlemap.rules.grid.heroes import contact, fates
from battlemap.rules.grid.magic.preview import outlook_on
from battlemap.rules.grid.magic_orders import Cast
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import SPAN
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.play.features import fight_bonus, not_now
from battlemap.rules.grid.play.hero_turns import no_deed
from battlemap.rules.grid.rulebook import rehearse
from battlemap.rules.grid.spellcasting.commanders import leader_as_foe
from battlemap.tactics.grid.heroes.spell_worth import best_aim, known_near
from battlemap.tactics.pilot import Decision

# Returns the hero's best deed on a table, whether or not they have a deed left.
BestDeed = Callable[[GridTable], Decision | None]


def ready(table: GridTable, hero: Hero, timing: Timing) -> list[Spell]:
    """Return the hero's features of this timing that nothing of their own prevents."""
    return [each for each in features_of(table, hero, timing) if not not_now(table, hero, each)]


def going_with(table: GridTable, fight: Fight) -> Iterator[Spell]:
    """Yield each feature that the rules allow with this fight, and that could do something in it."""
    hero, enemy = table.hero(fight.hero), table[fight.target]
    for spell in ready(table, hero, Timing.FIGHT):
        idle = (
            untouched(each, enemy, table.battle.house_rules)
            or (each.do is EffectKind.STRIKE_COMMANDER and not leader_as_foe(table, enemy))
            for each in spell.effects
        )
        if (spell.on_its_user or not all(idle)) and _allowed(table, fight, (spell.id,)):
            yield spell


def _allowed(table: GridTable, fight: Fight, use: tuple[str, ...]) -> bool:
    try:
        rehearse(table.battle, fight.model_copy(update={"use": use}))
    except Refusal:
        return False
    return True


def _left_after(table: GridTable, fight: Fight) -> float:
    """Return the casualties that it would still take to destroy the enemy, after the fight alone."""
    enemy, damage = table[fight.target], fight.damage + total(fight_bonus(table, table.hero(fight.hero)))
    lost = fight_casualties(enemy, table.battle.house_rules, damage).exact + enemy.carried
    return enemy.br - float(lost) - (0 if enemy.card.great_monster else 0.5)


def _adds(table: GridTable, hero: Hero, spell: Spell, enemy: Unit) -> float:
    """Return the casualties that a feature is likely to add to a fight."""
    if spell.on_its_user:
        return 0
    delivery = Delivery(spell.name, hero.id, target=enemy.id, upcast=spell.upcast(growth_of(hero, spell)))
    return sum(outlook_on(table, each, delivery, enemy).exact for each in spell.effects if each.hurts)


def _armed(table: GridTable, fight: Fight) -> Fight:
    """Return the fight with each feature that the hero can afford, until the enemy is likely to fall."""
    hero, enemy, use = table.hero(fight.hero), table[fight.target], tuple[str, ...]()
    spells = list(going_with(table, fight)) if enemy.fighting and ready(table, hero, Timing.FIGHT) else []
    left = _left_after(table, fight) if spells else 0
    for spell in sorted(spells, key=lambda each: uses_left(hero, each) is not None):
        if (left > 0 or spell.on_its_user) and (not use or _allowed(table, fight, (*use, spell.id))):
            use += (spell.id,)
            left -= _adds(table, hero, spell, enemy)
    return fight.model_copy(update={"use": use}) if use else fight


def _kinds(spell: Spell) -> list[ConditionKind]:
    return [CONDITIONS[each.condition] for each in spell.effects if each.condition]


def _helps_now(table: GridTable, hero: Hero, spell: Spell, deed: Order | None) -> bool:
    """Return whether a feature that falls on the hero is worth using before this deed."""
    effects, kinds = {each.do for each in spell.effects}, _kinds(spell)
    hurt = hero.hp is not None and 2 * hero.hp <= (hero.full_hp or 0)
    if EffectKind.HEAL in effects:
        return hurt
    if not isinstance(deed, Fight) or not (enemy := table[deed.target]).fighting:
        return False
    if _left_after(table, deed) <= 0:
        return False
    answered = not hero.range or contact.touches(table, hero, enemy)
    if EffectKind.TEMPORARY_HP in effects and hero.temp_hp:
        return False
    if any(each.adjustments for each in kinds):
        return True
    # The blow would take about half of what they have left.
    heavy = hero.hp is not None and hero.hp <= 7 * fates.strike_dice(table, hero, enemy)
    return (
        answered
        and (hurt or heavy)
        and (EffectKind.TEMPORARY_HP in effects or any(k.halves_blows for k in kinds))
    )


def _opens_a_better_cast(
    table: GridTable, hero: Hero, spell: Spell, deed: Order | None, best: BestDeed
) -> bool:
    """Return whether sparing friends would let the hero cast something else, or somewhere else."""
    kind = next(
        (e.condition for e in spell.effects if e.condition and CONDITIONS[e.condition].spares_friends), ""
    )
    friends = known_near(table, hero, 3 * SPAN, hostile=False) if kind and any(hero.slots) else ()
    if not any(map(table.opponents, friends)):
        return False
    careful = table.fork(nobody)
    careful.conditions += (Condition(kind, spell.name, hero.id),)
    return bool((then := best(careful)) and isinstance(then.order, Cast) and then.order != deed)


def _use(table: GridTable, hero: Hero, spell: Spell, **where: object) -> Decision:
    order = Cast(hero=hero.id, spell=spell.id).model_copy(update=where)
    return Decision(order, f"{hero.name}: use {spell.name}", table.turn.active)


def _on_others(table: GridTable, hero: Hero, spell: Spell) -> Decision | None:
    """Aim a feature that takes no deed, at a unit that is in the thick of it."""
    aim = best_aim(table, hero, spell, growth_of(hero, spell))
    mark = table.battle.units.get(aim.mark)
    if aim.worth > 0 and mark and table.opponents(mark):
        return _use(table, hero, spell, at=aim.at, target=aim.target)
    return None


def with_features(table: GridTable, hero: Hero, best: BestDeed) -> Decision | None:
    """Return the hero's next order: a feature that should come first, or else their best deed."""
    free, spent = ready(table, hero, Timing.FREE), bool(no_deed(table, hero))
    surges = [each for each in free if each.on_its_user and any(kind.deeds for kind in _kinds(each))]
    deed = best(table) if surges or not spent else None
    order = deed.order if deed else None
    fights_on = isinstance(order, Fight) and not hero.full_slots and table[order.target].fighting
    if spent and (isinstance(order, Cast) or fights_on):
        return _use(table, hero, surges[0])
    for spell in free:
        if not spell.on_its_user:
            if aimed := _on_others(table, hero, spell):
                return aimed
        elif _helps_now(table, hero, spell, None if spent else order) or (
            not spent and _opens_a_better_cast(table, hero, spell, order, best)
        ):
            return _use(table, hero, spell)
    if spent:
        return None
    if deed and isinstance(order, Fight):
        return deed._replace(order=_armed(table, order))
    if deed and not (isinstance(order, Hearten) and table[order.target].fighting):
        return deed
    rests = (each for each in ready(table, hero, Timing.DEED) if each.effects[0].do is EffectKind.SLOTS)
    return next((_use(table, hero, each) for each in rests if each.on_its_user), deed)

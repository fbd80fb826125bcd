"""Whether a hero can use a class feature now, and paying for it. What it does is a spell's business."""

from collections.abc import Iterable

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.table import nobody
from battlemap.rules.grid.definitions.feature import Timing
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.spellbook import look_up
from battlemap.rules.grid.definitions.vocabulary import EffectKind, Stat
from battlemap.rules.grid.derived.features import growth_of, pool_of, uses_left
from battlemap.rules.grid.effects.boons import slots_regained
from battlemap.rules.grid.effects.events import Untouched
from battlemap.rules.grid.effects.harm import DAMAGE_A_POINT
from battlemap.rules.grid.magic import aiming
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.events import SpellCast
from battlemap.rules.grid.magic_orders import Cast
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.play.hero_turns import able, cannot_act, spend_deed
from battlemap.rules.grid.spellcasting import casting
from battlemap.rules.grid.spellcasting.healing import least_that_heals, may_be_hurt


def not_now(table: GridTable, hero: Hero, spell: Spell) -> str | None:
    """Say why the feature itself is of no use just now, whoever it is aimed at, or return None."""
    if uses_left(hero, spell) == 0:
        return "no uses left"
    if is_by_hand(table, hero, spell):
        return None
    if spell.timing is Timing.FREE and (hero.id, spell.id) in table.turn.features:
        return "already used this turn"
    only = spell.effects[0] if spell.on_its_user and len(spell.effects) == 1 else None
    if only and only.do is EffectKind.HEAL and not may_be_hurt(hero):
        return "they are unhurt"
    if only and only.do is EffectKind.SLOTS:
        levels = only.dice(growth_of(hero, spell)).highest
        return None if slots_regained(hero, levels) else "no slot to bring back"
    return None


def is_by_hand(table: GridTable, hero: Hero, spell: Spell) -> bool:
    """Return whether the hero is in a duel, and this is a feature that is only crossed off there."""
    duel = table.battle.interlude.duel if table.battle.interlude else None
    if not (duel and spell.feature and spell.feature.by_hand):
        return False
    return hero.id == duel.champion or (hero.id in duel.heroes and hero.id not in duel.withdrawn)


def fellow_duellists(table: GridTable, hero: Hero, spell: Spell) -> list[str]:
    """Return the ids of those on whom the hero could use this feature in the duel under way, if on any."""
    if is_by_hand(table, hero, spell):
        return [hero.id]
    duel = table.battle.interlude.duel if table.battle.interlude else None
    helps = spell.feature and spell.aids and spell.takes_a_hero
    if not duel or duel.stopped or not helps:
        return []
    present = [key for key in duel.heroes if key not in duel.withdrawn]
    return present if hero.id in present else [hero.id] * (hero.id == duel.champion)


def is_in_a_duel(table: GridTable, order: Cast, spell: Spell) -> bool:
    """Return whether the order uses a feature on somebody in its hero's duel, where it takes no deed."""
    if not (fellows := fellow_duellists(table, hero := table.find_hero(order.hero), spell)):
        return False
    if is_by_hand(table, hero, spell):
        return True
    return (aiming.find_target(table, hero, spell, order.target) or hero).id in fellows


def _require_ready(table: GridTable, hero: Hero, spell: Spell) -> None:
    table.require(spell.id in (*hero.features, *hero.spells), f"{hero.name} does not have {spell.name}")
    if reason := not_now(table, hero, spell):
        table.refuse(f"{spell.name}: {reason}")


def _paid_for(table: GridTable, hero: Hero, aimed: Casting) -> Casting:
    """Spend the uses that the feature takes, and return it as it is used."""
    spell, uses = aimed.spell, 1
    assert spell.feature
    if spell.feature.as_needed:
        aimed = least_that_heals(table, aimed)
        uses = aimed.slot + 1
    table.note_turn(table.turn.active or hero.id, features=(*table.turn.features, (hero.id, spell.id)))
    _spend(table, hero, spell, uses)
    return aimed


def _spend(table: GridTable, hero: Hero, spell: Spell, uses: int = 1) -> None:
    if spell.feature and uses_left(hero, spell):
        spent = hero.spent + (pool_of(spell),) * spell.feature.cost * uses
        table.change_hero(hero.id, spent=tuple(sorted(spent)))


def _require_no_slot(order: Cast, spell: Spell) -> None:
    if order.slot:
        raise BadInput(f"slot: {spell.name} takes none")


def cross_off(table: GridTable, order: Cast, spell: Spell) -> None:
    """Spend a use of a feature in a duel and tell of it. What it does is played at the table."""
    _require_no_slot(order, spell)
    _require_ready(table, hero := able(table, order.hero), spell)
    _spend(table, hero, spell)
    left = uses_left(table.hero(hero.id), spell)
    table.lead(SpellCast(table.who(hero), spell.name, None, spell.look, None, None, left=left, by_hand=True))


def aim_feature(table: GridTable, order: Cast, spell: Spell) -> Casting:
    """Spend a use of the feature, and the hero's deed if it takes one, and return it as aimed."""
    _require_no_slot(order, spell)
    if spell.timing is Timing.ALWAYS:
        raise Refusal(f"{spell.name} always holds, for the unit that its hero rides with", final=True)
    if spell.timing is Timing.FIGHT:
        raise Refusal(f'{spell.name} goes with a fight, as its "use"', final=True)
    target = order.target
    if is_in_a_duel(table, order, spell):
        hero = able(table, order.hero)
        # Those in a duel are side by side, wherever the map has them.
        fellow = aiming.find_target(table, hero, spell, target) or hero
        hero, target = evolve(hero, {"at": fellow.at}), fellow.id
    elif spell.timing is Timing.FREE:
        table.refuse_if(cannot_act(table, hero := able(table, order.hero)))
    else:
        hero = spend_deed(table, order.hero)
    _require_ready(table, hero, spell)
    return _paid_for(table, hero, aiming.aim(table, hero, spell, growth_of(hero, spell), order.at, target))


def _aim_with_fight(table: GridTable, key: str, spell: Spell, enemy: str) -> Casting:
    _require_ready(table, hero := table.hero(key), spell)
    on = None if spell.on_its_user else enemy
    return _paid_for(table, hero, aiming.aim(table, hero, spell, growth_of(hero, spell), (), on))


def check_with_fight(table: GridTable, key: str, names: Iterable[str], enemy: str) -> tuple[Spell, ...]:
    """Return the features that are named for a fight, and refuse unless the hero could use them all."""
    spells = {each.id: each for each in (look_up(table.battle.spells, name) for name in names)}
    trial = table.fork(nobody) if spells else table
    for spell in spells.values():
        if spell.timing is not Timing.FIGHT:
            raise Refusal(f"{spell.name} is not used with a fight", final=True)
        casting.begin(trial, _aim_with_fight(trial, key, spell, enemy))
    return tuple(spells.values())


def use_with_fight(table: GridTable, key: str, spell: Spell, enemy: str, damage: int) -> None:
    """Spend and use a feature after its fight, unless that has left it nothing to do."""
    if spell.feature and spell.feature.needs_a_hit and not damage:
        whom = table.hero(key) if spell.on_its_user else table[enemy]
        table.record(Untouched(table.who(whom), spell.name, "no attack hit"))
    elif spell.on_its_user or table[enemy].on_field:
        casting.begin(table, _aim_with_fight(table, key, spell, enemy))


def fight_bonus(table: GridTable, hero: Hero) -> tuple[Modifier, ...]:
    """Return the damage that the hero's conditions add to a fight: a casualty's worth for each casualty."""
    changes = ((each.name, change) for each in table.conditions_on(hero) for change in each.adjustments)
    return tuple(
        Modifier(name, DAMAGE_A_POINT * each.amount) for name, each in changes if each.stat is Stat.CASUALTIES
    )

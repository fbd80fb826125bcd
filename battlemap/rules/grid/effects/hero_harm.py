"""A hero's hit points: the save that a player makes against a blast, damage, and healing."""

from collections.abc import Sequence

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.events import Pool, Throw, Who
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.names import fold
from battlemap.rules.core.questions import CHECK, ROLL_FOR_IT, Choice, Roll
from battlemap.rules.grid.combat.casualties import MOST_BR
from battlemap.rules.grid.effects.events import (
    HeroCaught,
    HeroFell,
    HeroHealed,
    HeroSaved,
    HeroStruck,
    Untouched,
)
from battlemap.rules.grid.effects.harm import QUICK_CREATURE, Blow
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.siege.crews import mend_cloak

# What the app adds when it rolls a hero's save, as it does not have their sheet.
USUAL_SAVE = 2
_ANSWERS = {"yes": "Made it", "no": "Failed it", ROLL_FOR_IT: f"Roll it at +{USUAL_SAVE}"}


def hurt(
    table: GridTable,
    key: str,
    pool: Sequence[Modifier],
    by: str | None,
    foe: Who | None = None,
    *,
    blow: bool = True,
) -> int:
    """Roll damage to a hero, take it off their hit points if the app counts them, and return it.

    At 0 they are down. A duel's `foe` is named in place of its unit. Its breath or spell is no `blow`.
    """
    hero = table.hero(key)
    rolled = table.roll_pool(pool, f"Damage to {hero.name}", by, MOST_BR)
    rolled = _softened(table, hero, rolled, blow=blow and by is not None, in_a_duel=foe is not None)
    table.lead(HeroStruck(table.who(hero), foe or (table.who(table[by]) if by else None), rolled, hero.hp))
    if hero.hp is not None:
        hero = table.change_hero(key, hp=max(0, hero.hp - rolled.total))
    if hero.hp == 0 and hero.fighting:
        table.lead(HeroFell(table.who(hero), Fate.DOWN))
        table.change_hero(key, fate=Fate.DOWN)
        if hero.unit:
            mend_cloak(table, hero.unit)
    return rolled.total


def _is_by_hand(table: GridTable, condition: Condition) -> bool:
    """Return whether it comes from a feature that a duel leaves to the table."""
    spell = table.battle.spells.get(fold(condition.name))
    return bool(spell and spell.feature and spell.feature.by_hand_in_duel)


def halving_blows(table: GridTable, hero: Hero, *, in_a_duel: bool) -> Condition | None:
    """Return the condition by which the hero takes half of a blow, if they have one."""
    halving = (each for each in table.conditions_on(hero) if each.rules.halves_blows)
    return next((each for each in halving if not (in_a_duel and _is_by_hand(table, each))), None)


def _softened(table: GridTable, hero: Hero, rolled: Pool, *, blow: bool, in_a_duel: bool) -> Pool:
    """Return the damage less what resistance to a blow stops, and then what temporary hit points take."""
    resists = halving_blows(table, hero, in_a_duel=in_a_duel)
    if blow and resists and rolled.total:
        rolled = Pool((*rolled.parts, Modifier(resists.name, rolled.total // 2 - rolled.total)), rolled.faces)
    if taken := min(hero.temp_hp, rolled.total):
        table.change_hero(hero.id, temp_hp=hero.temp_hp - taken)
        rolled = Pool((*rolled.parts, Modifier("temporary hit points", -taken)), rolled.faces)
    return rolled


def catch(table: GridTable, key: str, name: str, blow: Blow, caster: str | None = None) -> int | None:
    """Tell a hero's player of a blast and its save. Return the damage taken, if the app counts it."""
    hero = table.hero(key)
    if not hero.fighting:
        return None
    if blow.to_hit is not None and not _is_hit(table, hero, name, blow.to_hit, caster):
        return 0
    damage, types = tuple(n for n, _ in blow.parts), tuple(kind for _, kind in blow.parts)
    table.lead(HeroCaught(table.who(hero), name, damage, types, blow.save, blow.dc, blow.save_cancels))
    full, saved = blow.taken(QUICK_CREATURE)
    if hero.hp is None or not full:
        return None
    if blow.save and _saves(table, hero, blow, f"{name} deals {full}, or {saved or 'none'} on a save"):
        name, full = f"{name}, saved", saved
    return hurt(table, key, [Modifier(name, full)], None) if full else 0


def _is_hit(table: GridTable, hero: Hero, name: str, bonus: int, caster: str | None) -> bool:
    """Roll a spell attack against the hero's AC."""
    ac = hero.ac or QUICK_CREATURE.armour_class
    roll = Roll(
        (20,), f"{name}: the attack on {hero.name}", f"Against AC {ac}", needed=ac - bonus, bonus=bonus
    )
    roll.band, roll.unit = lambda face: face >= ac - bonus, caster
    if not (hit := table.roll(roll)[0] + bonus >= ac):
        table.record(Untouched(table.who(hero), name, "it missed"))
    return hit


def resists(table: GridTable, key: str, name: str, blow: Blow) -> bool:
    """Ask whether a hero who is the target of a hindrance made the save against it."""
    table.lead(HeroCaught(table.who(hero := table.hero(key)), name, (), (), blow.save, blow.dc, True))
    return _saves(table, hero, blow, f"If not, {name} costs them their next deed")


def _saves(table: GridTable, hero: Hero, blow: Blow, stakes: str) -> bool:
    """Ask whether the hero made the save, or roll it for them if that is the answer."""
    assert blow.save
    save, needed, throw = f"DC {blow.dc} {blow.save.label} save", blow.dc - USUAL_SAVE, None
    title = f"Did {hero.name} make the {save}?"
    answer = table.choose(Choice(title, _ANSWERS, stakes, hero.id, rolled=save))
    if answer == ROLL_FOR_IT:
        roll = Roll((20,), f"{save}: {hero.name}", stakes, unit=hero.id, needed=needed, bonus=USUAL_SAVE)
        roll.band, roll.purpose, roll.chore = lambda face: face >= needed, (CHECK, "save"), True
        throw = Throw((20,), table.roll(roll), (Modifier("a usual save", USUAL_SAVE),))
    made = throw.total >= blow.dc if throw else answer == "yes"
    table.record(HeroSaved(table.who(hero), made, blow.dc, throw))
    return made


def heal(table: GridTable, key: str, pool: Sequence[Modifier], roller: str | None = None) -> None:
    """Roll the hit points that a hero regains. Any at all bring them back to their feet."""
    hero = table.hero(key)
    rolled = table.roll_pool(pool, f"Healing for {hero.name}", roller, MOST_BR)
    hp = None if hero.hp is None else min(hero.full_hp or 0, hero.hp + rolled.total)
    wounds = max(0, hero.wounds - rolled.total)
    table.change_hero(key, hp=hp, wounds=wounds, fate=Fate.WELL if rolled.total else hero.fate)
    if hero.unit:
        mend_cloak(table, hero.unit)
    table.record(HeroHealed(table.who(hero), rolled, hp, rolled.total > 0 and not hero.fighting))

"""What a hero could do now and what each would come to, for the GM to read out. It knows no hidden enemy."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from battlemap.rules.core.modifiers import net_edge, total
from battlemap.rules.core.odds import percent
from battlemap.rules.core.questions import Roll
from battlemap.rules.grid.combat.morale import PASS_MARK, morale_modifiers
from battlemap.rules.grid.definitions.feature import Timing
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.derived.features import features_of
from battlemap.rules.grid.effects import harm
from battlemap.rules.grid.effects.immunity import untouched
from battlemap.rules.grid.hero_orders import Challenge, Fight, Hearten
from battlemap.rules.grid.heroes.contact import touches
from battlemap.rules.grid.heroes.sally_planner import Sally
from battlemap.rules.grid.heroes.walking import feet_left
from battlemap.rules.grid.magic import aiming
from battlemap.rules.grid.magic.preview import outlook_of
from battlemap.rules.grid.magic.wording import ordinal
from battlemap.rules.grid.magic_orders import Cast
from battlemap.rules.grid.model.geometry import Square, squares_for
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.orders import Deed
from battlemap.rules.grid.play import sallies
from battlemap.rules.grid.play.deeds import VOICE_FEET, free_slot
from battlemap.rules.grid.play.features import fight_bonus, not_now
from battlemap.rules.grid.spellcasting import repeats
from battlemap.tactics.grid.heroes.outcomes import about, outcome_of, slots_back
from battlemap.tactics.grid.heroes.spell_gains import is_still_paying
from battlemap.tactics.grid.heroes.spell_worth import Aim, best_aim, known_near

NO_SLOT, OUT_OF_REACH, FRIENDS_IN_THE_WAY = "no slot left", "nothing in reach", "friends in the way"
# How many units each deed is weighed against, and how many heroes each cure.
_NEAREST, _WORST_HURT = 8, 3
# In casualties: a challenge, a level of slot, and a blow taken. And the share of its BR that a rally saves.
_A_CHALLENGE, _A_LEVEL, _A_BLOW, _RALLIED = 0.1, 0.25, 1.0, 0.6


class Prospect(NamedTuple):
    """A deed that can be done, such as "Fireball on Orcs", with its `result` and its cost and risk."""

    worth: float
    order: Deed
    title: str
    result: str
    detail: str
    spell: Spell | None = None
    # What its slot and its risk take off its worth, when there is room for only some of the spells.
    price: float = 0
    # Where to point to cast it.
    at: Square | None = None
    # Whom it heals, if that is what it does.
    heals: tuple[str, ...] = ()
    heals_a_hero: bool = False
    # It is a fight with an enemy that the hero touches, or a challenge to one.
    at_hand: bool = False


class Unranked(NamedTuple):
    """A spell or a feature with no figure. With no `reason` it can be used, and the table judges how."""

    spell: Spell
    reason: str = ""


def _detail(table: GridTable, order: Deed, sally: Sally | None, *first: str) -> str:
    risks = (sally.title(table), sally.risk(table)) if sally else (sallies.risk_of(table, order),)
    return " · ".join(filter(None, (*first, *risks)))


def _within_reach(table: GridTable, order: Deed) -> tuple[Deed, Sally | None] | None:
    order, sally = sallies.offer(table, order)
    return (order, sally) if sally or not sallies.is_out_of_reach(table, order) else None


def _marks(
    table: GridTable, hero: Hero, feet: int, fits: Callable[[Unit], object] = bool, *, hostile: bool = True
) -> list[Unit]:
    """Return the nearest fitting units that the hero might get within so many feet of, routers last."""
    near = known_near(table, hero, squares_for(feet + feet_left(table, hero)) + 1, hostile=hostile)
    return sorted(filter(fits, near), key=lambda e: e.routing and not touches(table, hero, e))[:_NEAREST]


def _fights(table: GridTable, hero: Hero) -> Iterator[Prospect]:
    rules, damage = table.battle.house_rules, hero.damage + total(fight_bonus(table, hero))
    for enemy in _marks(table, hero, hero.range):
        if way := _within_reach(table, Fight(hero=hero.id, target=enemy.id, damage=hero.damage)):
            lost = outlook_of(enemy, harm.fight_casualties(enemy, rules, damage))
            title = f"Fight {enemy.short_name} (AC {harm.ranks_of(enemy, rules)[0].creature.armour_class})"
            worth = lost.exact * (1 if enemy.fighting else 0.2) * (0.95 if way[1] else 1)
            detail = _detail(table, *way) or "From where they stand, at no risk"
            yield Prospect(
                worth, way[0], title, about([lost], enemy), detail, at_hand=touches(table, hero, enemy)
            )


def _challenges(table: GridTable, hero: Hero) -> Iterator[Prospect]:
    def named_foe(unit: Unit) -> str:
        leader = table.leader_of(unit)
        return unit.short_name if unit.card.great_monster else leader.name if leader else ""

    for enemy in _marks(table, hero, 0, named_foe):
        if way := _within_reach(table, Challenge(hero=hero.id, target=enemy.id)):
            detail = _detail(table, *way, "Ten rounds of ordinary combat")
            title, at_hand = f"Challenge {named_foe(enemy)}", touches(table, hero, enemy)
            yield Prospect(_A_CHALLENGE, way[0], title, "a duel", detail, at_hand=at_hand)


def _rallies(table: GridTable, hero: Hero) -> Iterator[Prospect]:
    for friend in _marks(table, hero, VOICE_FEET, lambda unit: unit.routing, hostile=False):
        if way := _within_reach(table, Hearten(hero=hero.id, target=friend.id)):
            modifiers = morale_modifiers(table, friend, hero)
            roll = Roll((20,), "", edge=net_edge(modifiers), needed=PASS_MARK - total(modifiers))
            chance = roll.chance() or Fraction()
            title, detail = f"Hearten {friend.short_name}", _detail(table, *way, "It stops routing")
            yield Prospect(_RALLIED * friend.br * float(chance), way[0], title, percent(chance), detail)


def _at(spell: Spell, mark: Unit) -> Aim:
    if spell.targeted:
        return Aim(0, (), mark.id, mark.id)
    return Aim(0, () if spell.surrounds_its_user else (mark.at,), None, mark.id)


def _ways(table: GridTable, hero: Hero, spell: Spell) -> Iterator[tuple[Sally | None, list[Aim]]]:
    """Yield the usual aims from here, then at each near unit, by a dash if need be."""

    def feels_it(unit: Unit) -> bool:
        if spell.effects[0].do is EffectKind.HEAL and not unit.missing_br:
            return False
        return not all(untouched(each, unit, table.battle.house_rules) for each in spell.effects)

    yield None, []
    if not (spell.on_its_user or spell.on_a_square or spell.falls_only_on_heroes):
        for mark in _marks(table, hero, spell.range + (spell.size or 0), feels_it, hostile=not spell.aids):
            aim = _at(spell, mark)
            order = Cast(hero=hero.id, spell=spell.id, at=aim.at, target=None if aim.at else mark.id)
            yield sallies.offer(table, order)[1], [aim]


def _aimed(
    table: GridTable, hero: Hero, spell: Spell, slot: int, again: bool, aim: Aim, sally: Sally | None
) -> Prospect:
    there = sally.stand(table) if sally else table
    user = there.hero(hero.id)
    order = Cast(hero=hero.id, spell=spell.id, at=aim.at, target=aim.target)
    order = order.model_copy(update={"sally": sally.at}) if sally else order
    whom, result, more, heals = outcome_of(
        there, user, aiming.aim(there, user, spell, slot, aim.at, aim.target)
    )
    level = 0 if again or spell.feature else slot
    cost = f"{ordinal(level)} level" if level else "No slot" * again
    detail = _detail(table, order, sally, more, cost)
    at = aim.at[0] if aim.at else table.actor(aim.mark).at
    price = _A_LEVEL * level + _A_BLOW * bool(sally and sally.strikers(table))
    return Prospect(
        aim.worth,
        order,
        spell.name + whom,
        result,
        detail,
        spell,
        price,
        at,
        heals,
        bool(heals) and heals[0] in table.heroes,
    )


def _first_aid(table: GridTable, hero: Hero, spell: Spell, slot: int, again: bool) -> Iterator[Prospect]:
    """Yield a healing spell as cast on each of the worst hurt heroes, although a unit might gain more."""
    friends = (e for e in table.heroes.values() if table.is_present(e) and not table.hostile(hero, e))
    hurt = [each for each in friends if not each.fighting or each.hp != each.full_hp]
    for friend in sorted(hurt, key=lambda e: (e.fighting, (e.hp or 0) / (e.full_hp or 1)))[:_WORST_HURT]:
        sally = sallies.offer(table, Cast(hero=hero.id, spell=spell.id, target=friend.id))[1]
        there, on_them = sally.stand(table) if sally else table, Aim(0, (), friend.id, friend.id)
        if (aim := best_aim(there, there.hero(hero.id), spell, slot, aims=[on_them])).worth:
            yield _aimed(table, hero, spell, slot, again, aim, sally)


def _discount(table: GridTable, sally: Sally | None) -> float:
    """Return the share of a spell's worth that is left when its dash has paid for the risk."""
    return 1 if not sally else 0.7 if sally.one_way or sally.strikers(table) else 0.9


def _cast(table: GridTable, hero: Hero, spell: Spell, slot: int, again: bool) -> Prospect | Unranked:
    if spell.concentration and not again and is_still_paying(table, hero):
        return Unranked(spell, f"would end {table.concentration_of(hero.id)}")
    if spell.on_its_user and spell.effects[0].do is EffectKind.SLOTS:
        back = slots_back(hero, aiming.aim(table, hero, spell, slot, (), None))
        aim = Aim(_A_LEVEL * sum(back), (), None, hero.id)
        return _aimed(table, hero, spell, slot, again, aim, None) if back else Unranked(spell)
    found, blocked = list[tuple[Aim, Sally | None]](), False
    harmful = not spell.aids and any(each.hurts or each.hinders for each in spell.effects)
    for sally, aims in _ways(table, hero, spell):
        there = sally.stand(table) if sally else table
        user = there.hero(hero.id)
        if (aim := best_aim(there, user, spell, slot, aims=aims)).worth:
            found.append((aim, sally))
        elif harmful and spell.size and not (found or blocked or spell.spares_friends):
            sparing = spell.model_copy(update={"spares_friends": True})
            blocked = best_aim(there, user, sparing, slot, aims=aims).worth > 0
    if found:
        best = max(found, key=lambda each: each[0].worth * _discount(table, each[1]))
        return _aimed(table, hero, spell, slot, again, *best)
    return Unranked(spell, FRIENDS_IN_THE_WAY if blocked else OUT_OF_REACH if harmful else "")


def prospects(table: GridTable, hero: Hero) -> Iterator[Prospect | Unranked]:
    """Yield the hero's fights, challenges and rallies, and an entry for each spell and class deed."""
    yield from _fights(table, hero)
    yield from _challenges(table, hero)
    yield from _rallies(table, hero)
    spells = sorted(map(table.battle.spells.__getitem__, hero.spells), key=lambda each: -each.level)
    for spell in (*features_of(table, hero, Timing.DEED), *spells):
        again = repeats.slot_held(table, hero.id, spell)
        slot = free_slot(hero, spell) if again is None else again
        if slot is None or (spell.feature and not_now(table, hero, spell)):
            yield Unranked(spell, (spell.feature and not_now(table, hero, spell)) or NO_SLOT)
        elif spell.reaction:
            yield Unranked(spell, "a reaction")
        else:
            heals = spell.takes_a_hero and spell.effects[0].do is EffectKind.HEAL
            aid = list(_first_aid(table, hero, spell, slot, again is not None)) if heals else []
            best = _cast(table, hero, spell, slot, again is not None)
            yield from aid
            if not aid or (isinstance(best, Prospect) and not best.heals_a_hero):
                yield best


def short_list(found: list[Prospect], most: int) -> list[Prospect]:
    """Return the best few, best first.

    Each kind of deed has its best, and so has healing a hero. A second way to heal the same piece comes last.
    What is at hand is always there, and takes the room of one other deed at most.
    """
    ranked = sorted(found, key=lambda each: each.price - each.worth)
    firsts = {each.order.do: each for each in reversed(ranked)}
    cures = {each.heals: each for each in reversed(ranked)}
    first_aid = next((each for each in ranked if each.heals_a_hero), None)

    def turn(each: Prospect) -> int:
        if each is first_aid:
            return 0
        if each.heals and each is not cures[each.heals]:
            return 4
        first = each is firsts[each.order.do]
        return 0 if first and each.order.do != "challenge" else 1 if each.spell else 2 if first else 3

    at_hand = [each for each in ranked if each.at_hand]
    others = sorted((each for each in ranked if not each.at_hand), key=turn)
    return sorted([*at_hand, *others[: most - bool(at_hand)]], key=lambda each: -each.worth)

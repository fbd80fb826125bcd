"""Calling out a foe, and the heroes who join the duel or leave it."""

from dataclasses import replace

from battlemap.rules.core.characters import Role
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.names import find, mid_sentence
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.duel import orders
from battlemap.rules.grid.duel.events import Challenged, JoinedDuel, Withdrew
from battlemap.rules.grid.duel.under_way import (
    change_duel,
    duellist,
    ending_of,
    require_none,
    the_duel,
    undecided,
)
from battlemap.rules.grid.effects.foe import Foe, foe_in, leader_to_fight
from battlemap.rules.grid.heroes.contact import touches
from battlemap.rules.grid.heroes.sally_planner import could_reach
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.interlude import Duel, Ending, FoeKind, Interlude
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.play.deeds import enemy_named, not_touching
from battlemap.rules.grid.play.hero_turns import able, spend_deed


def duels_with(table: GridTable, unit: Unit, hero: Hero) -> dict[str, Duel]:
    """Return each duel that the hero could ask of the unit, by the `foe` that names it, the usual first."""
    found, leader = {}, leader_to_fight(table, unit)

    def add(key: str, kind: FoeKind, name: str, champion: str = "") -> None:
        found[key] = Duel(kind, name, (hero.id,), champion, unit.br)

    if unit.card.great_monster:
        add(FoeKind.MONSTER.value, FoeKind.MONSTER, unit.short_name)
    # A great monster's commander is nobody but itself, unless they have a name of their own.
    if leader and leader.role is Role.COMMANDER and not (found and leader.name in unit.name):
        name = leader.name or f"The commander of {mid_sentence(unit.short_name)}"
        add(FoeKind.COMMANDER.value, FoeKind.COMMANDER, name)
    for champion in sorted(table.riders(unit.id), key=table.leads, reverse=True):
        if champion.fighting:
            add(champion.id, FoeKind.CHAMPION, champion.name, champion.id)
    return found


def _chosen(table: GridTable, unit: Unit, hero: Hero, foe: str | None) -> Duel:
    duels, leader = duels_with(table, unit, hero), table.leader_of(unit)
    if not duels:
        raise Refusal(f"{unit.name}: no commander, and no champion to call out", final=True)
    if leader and leader.id in duels:
        duels.setdefault(FoeKind.COMMANDER.value, duels[leader.id])
    return duels[find(foe, duels, "foe")] if foe else next(iter(duels.values()))


def challenge(table: GridTable, order: hero_orders.Challenge) -> None:
    require_none(table)
    hero = spend_deed(table, order.hero)
    champion = table.find_actor(order.target)
    if isinstance(champion, Hero) and not champion.unit:
        raise Refusal(f"{champion.name} is with no unit, and cannot be called out", final=True)
    unit, foe = (champion.unit, champion.id) if isinstance(champion, Hero) else (champion.id, order.foe)
    duel = _chosen(table, target := enemy_named(table, hero, unit or ""), hero, foe)
    table.require(touches(table, hero, target), not_touching(hero, target))
    table.note_turn(hero.id, fought=(*table.turn.fought, target.id))
    table.amend(interlude=Interlude((*filter(None, [hero.unit]), target.id), 1, target.id, duel))
    person = foe_in(table, target, duel).person
    hero = _step_out(table, hero, target)
    name = person.name if person else ""
    table.record(Challenged(table.who(hero), table.who(target), name, duel.kind is FoeKind.MONSTER))


def _step_out(table: GridTable, hero: Hero, enemy: Unit) -> Hero:
    """A duel is fought in plain sight, so a hero who comes out of a hidden unit gives it away."""
    if hero.unit and table[hero.unit].secret:
        ambush.uncover(table, hero.unit, enemy.id)
    return hero


def why_not_join(table: GridTable, hero: Hero, foe: Foe) -> str | None:
    """Say why a hero who is standing could not come to the duel, or return None if they could."""
    if not table.hostile(hero, foe.unit):
        return f"{foe.name} is no enemy of {hero.name}"
    if held := next((each for each in table.conditions_on(hero) if each.rules.no_action), None):
        return f"{hero.name} can do no deed, for {held.name}"
    if table.turn.deeds.count(hero.id) >= table.battle.house_rules.deeds:
        return f"{hero.name} has no deed left this round"
    if not could_reach(table, hero, foe.unit):
        return f"{hero.name} cannot reach {mid_sentence(foe.name)} this round"
    return None


def join(table: GridTable, order: orders.JoinDuel) -> None:
    """Bring a hero in, for their deed of this round. One who withdrew has paid already."""
    duel, foe = the_duel(table)
    if ending_of(table, duel, foe) not in (Ending.HEROES_DOWN, Ending.WITHDREW):
        undecided(table)
    hero = able(table, order.hero)
    if hero.id in duel.withdrawn:
        change_duel(table, withdrawn=tuple(key for key in duel.withdrawn if key != hero.id))
    elif hero.id in (*duel.heroes, duel.champion):
        raise Refusal(f"{hero.name} is in the duel already", final=True)
    else:
        table.refuse_if(why_not_join(table, hero, foe))
        table.turn = replace(table.turn, deeds=(*table.turn.deeds, hero.id))
        change_duel(table, heroes=(*duel.heroes, hero.id))
    table.record(JoinedDuel(table.who(_step_out(table, hero, foe.unit)), foe.who(table)))


def withdraw(table: GridTable, order: orders.Withdraw) -> None:
    duel, foe = undecided(table)
    hero = able(table, duellist(table, duel, order.hero).id)
    change_duel(table, withdrawn=(*duel.withdrawn, hero.id))
    table.record(Withdrew(table.who(hero), foe.who(table)))

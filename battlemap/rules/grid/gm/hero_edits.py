"""The GM's orders for heroes, and for the units' orders that may name one."""

from dataclasses import fields, replace

from battlemap.rules.core.common_events import Added, Edited
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.events import changes_between
from battlemap.rules.core.gm import preparing
from battlemap.rules.core.names import find, fresh_id
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid import orders as unit_orders
from battlemap.rules.grid.gm import rulings, unit_edits
from battlemap.rules.grid.gm.commanders import commander_of
from battlemap.rules.grid.gm.events import Placed
from battlemap.rules.grid.heroes import fates, riding
from battlemap.rules.grid.model.hero import Hero, HeroStatus
from battlemap.rules.grid.model.markers import MarkerKind
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit_card import Commander
from battlemap.rules.grid.scenario.enrolling import enrol
from battlemap.rules.grid.scenario.hero_specs import HeroEntry
from battlemap.rules.grid.scenario.machine_specs import require_on_field
from battlemap.rules.grid.turns import reserves, rounds

_UNLISTED = ("deputy", "abilities", "portrait")


def _play_on(table: GridTable) -> None:
    if table.turn.round and table.turn.active is None:
        table.then(rounds.next_turn)


def add(table: GridTable, order: hero_orders.AddHero) -> None:
    unit_edits.require_new(table, [order.hero.id])
    if order.hero.side:
        unit_edits.side_named(table, order.hero.side)
    table.record(Added((table.who(enrol(table, order.hero)),)))


def make(table: GridTable, order: hero_orders.MakeHero) -> None:
    """A commander keeps their figures and their cooldowns, and a marker its place."""
    battle = table.battle
    key = find(order.piece, [*battle.markers, *battle.units], "unit or marker")
    if marker := battle.markers.get(key):
        if marker.kind is MarkerKind.AREA or not battle.sides:
            raise Refusal(f"{marker.name} cannot be made a hero", final=True)
        table.amend(markers={each: other for each, other in battle.markers.items() if each != key})
        nearest = min(
            table.units(),
            key=lambda u: abs(u.at[0] - marker.at[0]) + abs(u.at[1] - marker.at[1]),
            default=None,
        )
        side = None if marker.unit else nearest.side if nearest else next(iter(battle.sides))
        player = marker.name if marker.kind is MarkerKind.PC else ""
        keys = {"unit": marker.unit, "at": marker.at, "side": side, "reserve": marker.secret}
        hero = enrol(
            table, HeroEntry.model_validate({"id": key, "name": marker.name, "player": player} | keys)
        )
    else:
        unit = table.find_on_field(key)
        if (was := commander_of(unit)).hero:
            raise Refusal(f"{was.name} is a hero already", final=True)
        name = was.name or f"{unit.short_name}'s captain"[:120]
        new = fresh_id(name, [*battle.everyone, *battle.machines, *battle.markers])
        figures = {"name": name, "charisma": was.charisma, "strength": was.strength, "unit": key}
        enrol(
            table, HeroEntry.model_validate({"id": new, "player": (unit.player or name) * was.pc} | figures)
        )
        table.change(key, commander=Commander())
        hero = table.change_hero(new, abilities=was.abilities)
        riding.take_command(table, new)
    table.record(Added((table.who(hero),)))


def _sheet(table: GridTable, hero: Hero) -> dict[str, object]:
    sheet = {each.name: getattr(hero, each.name) for each in fields(hero) if each.name not in _UNLISTED}
    held = tuple(table.battle.book.abilities[each.id].name for each in hero.abilities)
    return sheet | {"abilities": held, "picture": hero.portrait[:8]}


def edit(table: GridTable, order: hero_orders.EditHero) -> None:
    """A change of status is the GM's word on their fate, and has its consequences."""
    before = riding.keep_cooldowns(table, table.find_hero(order.hero).id)
    hero = order.typed_over(table, before)
    status = order.status or hero.status
    if order.status is None and hero.in_the_battle and hero.hp != before.hp:
        status = HeroStatus.DOWN if hero.hp == 0 else HeroStatus.FIGHTING
    if status is HeroStatus.FIGHTING:
        hero = replace(hero, status=status, hp=1 if hero.hp == 0 else hero.hp)
    table.heroes = table.heroes | {hero.id: hero}
    if order.leads and not hero.unit:
        raise Refusal(f"{hero.name} is with no unit", final=True)
    riding.seat(table, hero.id)
    if order.leads is not None:
        (riding.take_command if order.leads else riding.step_down)(table, hero.id)
    if changes := changes_between(_sheet(table, before), _sheet(table, table.hero(hero.id))):
        table.record(Edited(table.who(hero), changes))
    if status is not hero.status:
        fates.fall(table, hero.id, status)
    if table.commit() == table.battle and not changes:
        table.lay_over(table.battle)
    _play_on(table)


def place(table: GridTable, order: unit_orders.Place) -> None:
    if not isinstance(hero := table.find_actor(order.unit), Hero):
        unit_edits.place(table, order)
        return
    require_on_field(table, hero.name, order.to)
    if hero.unit or order.to != hero.at:
        riding.dismount(table, hero.id)
        table.record(Placed(table.who(table.change_hero(hero.id, at=order.to)), hero.at, order.to))


def _apart(
    table: GridTable, order: unit_orders.Ruling | preparing.Portray
) -> tuple[list[Hero], tuple[str, ...]]:
    named = {each.id: each for each in map(table.find_actor, order.units)}
    return [each for each in named.values() if isinstance(each, Hero)], tuple(
        k for k in named if k not in table.heroes
    )


def heal(table: GridTable, order: unit_orders.Heal) -> None:
    heroes, units = _apart(table, order)
    for hero in [fates.require_present(table, each) for each in heroes]:
        table.then(fates.heal, hero.id, tuple(rulings.pool_of(order.amount, order.why)))
    rulings.heal(table, order.model_copy(update={"units": units}))
    if heroes:
        _play_on(table)


def arrive(table: GridTable, order: unit_orders.Arrive) -> None:
    heroes, units = _apart(table, order)
    for hero in (waiting := [each for each in heroes if each.reserve]):
        reserves.bring_hero_on(table, hero.id)
    if not waiting or any(not table[key].on_field for key in units):
        rulings.arrive(table, order.model_copy(update={"units": units}))
    else:
        _play_on(table)


def portray(table: GridTable, order: preparing.Portray) -> None:
    heroes, units = _apart(table, order)
    for hero in heroes:
        edit(table, hero_orders.EditHero(hero=hero.id, picture=order.picture))
    preparing.portray(table, order.model_copy(update={"units": units}))

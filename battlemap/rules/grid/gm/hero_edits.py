"""The GM's edits to heroes, and those edits to units that may name a hero too."""

from dataclasses import fields, replace

from battlemap.rules.core.characters import Fate, Role
from battlemap.rules.core.common_events import Added, Edited
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.events import changes_between
from battlemap.rules.core.gm import preparing
from battlemap.rules.core.gm.preparing import side_named
from battlemap.rules.core.names import find, fresh_id
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid import orders as unit_orders
from battlemap.rules.grid.gm import rulings, unit_edits
from battlemap.rules.grid.gm.commanders import commander_of
from battlemap.rules.grid.gm.events import Placed
from battlemap.rules.grid.heroes import fates, riding
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.markers import Marker, MarkerKind
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.scenario.enrolling import bring_in, drop_marker, enrol
from battlemap.rules.grid.scenario.machine_specs import require_on_field
from battlemap.rules.grid.siege.crews import mend_cloak


def add(table: GridTable, order: hero_orders.AddHero) -> None:
    unit_edits.require_new(table, [order.hero.id])
    if order.hero.side:
        side_named(table, order.hero.side)
    table.record(Added((table.who(enrol(table, order.hero)),)))


def make(table: GridTable, order: hero_orders.MakeHero) -> None:
    """Make a hero of a marker, or of a unit's commander, who keeps all that they have."""
    battle = table.battle
    key = find(order.piece, [*battle.markers, *battle.units], "unit or marker")
    hero = _from_marker(table, battle.markers[key]) if key in battle.markers else _from_commander(table, key)
    table.record(Added((table.who(hero),)))


def _from_marker(table: GridTable, marker: Marker) -> Hero:
    if marker.kind is MarkerKind.AREA or not table.battle.sides:
        raise Refusal(f"{marker.name} cannot be made a hero", final=True)
    was = (
        table.characters[marker.id] if marker.kind is MarkerKind.PC else Hero(id=marker.id, name=marker.name)
    )
    drop_marker(table, marker.id)
    x, y = marker.at
    nearest = min(table.units(), key=lambda unit: abs(unit.at[0] - x) + abs(unit.at[1] - y), default=None)
    side = None if marker.unit else nearest.side if nearest else next(iter(table.battle.sides))
    character = replace(was.character, role=Role.HERO, secret=False)
    return bring_in(table, character, unit=marker.unit, side=side, at=marker.at, reserve=marker.secret)


def _from_commander(table: GridTable, key: str) -> Hero:
    unit, battle = table.find_on_field(key), table.battle
    if (was := commander_of(table, unit)).role is Role.HERO:
        raise Refusal(f"{was.name} is a hero already", final=True)
    table.change(key, commander="")
    table.amend(characters={each: other for each, other in table.characters.items() if each != was.id})
    name = was.name or f"{unit.short_name}'s captain"[:120]
    new = fresh_id(name, [*battle.units, *battle.machines, *battle.other_markers, *table.characters])
    bring_in(table, replace(was.character, id=new, name=name, role=Role.HERO), unit=key)
    table.change_hero(new, uses=was.uses)
    riding.set_leading(table, new, True)
    return table.hero(new)


def _sheet(table: GridTable, hero: Hero) -> dict[str, object]:
    """Return all that an edit can change, as the log words it."""
    sheet = {each.name: getattr(hero, each.name) for each in fields(hero)}
    for key in ("character_class", "fate", "portrait", "uses", "at", "home"):
        del sheet[key]
    return sheet | {
        "unit": table[hero.unit].name if hero.unit else "",
        "class": hero.character_class,
        "creature": hero.creature.name if hero.creature else "",
        "status": hero.status,
        "leads": table.leads(hero),
        "abilities": tuple(table.battle.book.abilities[key].name for key in hero.abilities),
        "features": tuple(table.battle.spells[key].name for key in hero.features),
        "harm": tuple(cost.text for cost in hero.harm),
        "picture": hero.portrait[:8],
    }


def _transfer(table: GridTable, hero: Hero, unit: Unit | None) -> Hero:
    """Put a hero with another unit, or with none. They give up the lead of the one that they leave."""
    if (unit.id if unit else None) == hero.unit:
        return hero
    if unit and (hero.lost or not unit.br):
        raise Refusal(f"{hero.name} cannot join {unit.name} now", final=True)
    if unit:
        table.require(not table.hostile(hero, unit), f"{unit.name}: an enemy of {hero.name}")
    riding.set_leading(table, hero.id, False)
    riding.dismount(table, hero.id)
    return riding.mount(table, hero.id, unit.id) if unit else table.hero(hero.id)


def edit(table: GridTable, order: hero_orders.EditHero) -> None:
    """Change a hero's sheet. A new status is the GM's word on their fate, and has its consequences."""
    before = table.find_hero(order.hero)
    was, hero = _sheet(table, before), order.typed_over(table, before)
    fate = order.status or hero.fate
    if order.status is None and hero.in_the_battle and hero.hp != before.hp:
        fate = Fate.DOWN if hero.hp == 0 else Fate.WELL
    if fate is Fate.WELL:
        hero = replace(hero, fate=fate, hp=1 if hero.hp == 0 else hero.hp)
    table.put_character(hero)
    if order.unit is not None:
        hero = _transfer(table, hero, table.find(order.unit) if order.unit else None)
    if order.leads and not hero.unit:
        raise Refusal(f"{hero.name} is with no unit", final=True)
    if order.leads is not None:
        riding.set_leading(table, hero.id, order.leads)
    if hero.unit and hero.player != before.player and table.leads(hero):
        riding.hand_over(table, hero.unit, before.player, hero.player)
    if hero.unit:
        mend_cloak(table, hero.unit)
    if changes := changes_between(was, _sheet(table, table.hero(hero.id))):
        table.record(Edited(table.who(hero), changes))
    if fate is not hero.fate:
        fates.fall(table, hero.id, fate)
    if table.commit() == table.battle and not changes:
        table.lay_over(table.battle)
    rulings.play_on(table)


def place(table: GridTable, order: unit_orders.Place) -> None:
    if not isinstance(hero := table.find_actor(order.unit), Hero):
        unit_edits.place(table, table.find(order.unit), order.to)
        return
    require_on_field(table, hero.name, order.to)
    if hero.unit or order.to != hero.at:
        riding.dismount(table, hero.id)
        table.record(Placed(table.who(table.change_hero(hero.id, at=order.to)), hero.at, order.to))


def portray(table: GridTable, order: preparing.Portray) -> None:
    heroes, units = rulings.heroes_and_units(table, order.units)
    for hero in heroes:
        edit(table, hero_orders.EditHero(hero=hero.id, picture=order.picture))
    preparing.portray(table, order.model_copy(update={"units": units}))

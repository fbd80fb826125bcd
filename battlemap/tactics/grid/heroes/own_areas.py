"""Keeping a caster's lasting areas out of their own army's way."""

from battlemap.rules.grid.conditions.perils import would_harm
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.zones import area_now
from battlemap.rules.grid.effects.immunity import untouched
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic_orders import DropSpell
from battlemap.rules.grid.model.areas import Cells, cells_of
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import SPAN, SQUARE_FEET, box_around, squares_apart, straight_line
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.tactics.pilot import Decision, Remit

# In squares: how far from an area a unit may be that has to go through it, and how far off its enemy.
_AROUND = 30


def _seen_about(table: GridTable, user: Unit | Hero, cells: Cells) -> list[Unit]:
    near = table.near(cells.box[:2], _AROUND)
    return [each for each in near if each.fighting and not table.unseen(each, user)]


def _would_walk_into(table: GridTable, unit: Unit, cells: Cells, seen: list[Unit]) -> bool:
    """Return whether the area lies on the unit's next move, were that straight at its nearest enemy."""
    stays = UnitType.SKIRMISHER in unit.card.types or table.walls_under(unit.at) or table.opponents(unit)
    enemies = [each.at for each in seen if table.hostile(unit, each)]
    if stays or unit.flying or not enemies:
        return False
    mark = min(enemies, key=lambda at: squares_apart(at, unit.at))
    way = straight_line(unit.at, mark)[:-SPAN][: int(figures.speed(table, unit) // SQUARE_FEET)]
    return any(cells.count(box_around(at)) for at in way)


def bars_a_friend(table: GridTable, user: Unit | Hero, casting: Casting) -> bool:
    """Return whether the spell would leave a harmful area between a friend and the enemy."""
    spell, area, rules = casting.spell, casting.delivery.area, table.battle.house_rules
    lasting = [each for each in spell.effects if each.do == "lasting"]
    harms = [harm for each in lasting for harm in each.on_those_in_it()]
    if not harms or not area or casting.delivery.spared_side or spell.surrounds_its_user:
        return False
    # One of a single round is gone before the unit whose turn it is moves again.
    moved = table.turn.active if all(each.rounds == 1 for each in lasting) else None
    seen = _seen_about(table, user, cells := cells_of(area))
    return any(
        _would_walk_into(table, unit, cells, seen)
        for unit in seen
        if unit.id != moved and not table.hostile(user, unit)
        if not all(untouched(each, unit, rules) for each in harms)
    )


def _hinders_only_friends(table: GridTable, caster: Unit | Hero, area: Condition) -> bool:
    seen = _seen_about(table, caster, cells := cells_of(area_now(table, area)))
    hindered = [
        unit
        for unit in seen
        if would_harm(table, area, unit)
        and (cells.count(box_around(unit.at)) or _would_walk_into(table, unit, cells, seen))
    ]
    return bool(hindered) and not any(table.hostile(caster, unit) for unit in hindered)


def drop_a_hindrance(table: GridTable, active: Unit | Hero, remit: Remit) -> Decision | None:
    """Have a caster of the active army let go of an area that is in the way of friends, and of no enemy."""
    for area in table.areas():
        if area.concentration and not area.spared_side:
            caster = table.actor(area.source)
            ours = not table.hostile(active, caster) and (remit.everything or not caster.player)
            if ours and _hinders_only_friends(table, caster, area):
                why = f"{caster.short_name}: let {area.name} go, as it now hinders only friends"
                return Decision(DropSpell(caster=caster.id), why, active.id)
    return None

"""Keeping a view up to date: an order changes few units, and the figures of those far from it stand."""

from battlemap.rules.grid.model.geometry import SPAN, squares_for
from battlemap.rules.grid.model.state import GridBattle, units_led_anew
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.views.gm import GridView, view_of

# Past this many changes it is quicker to work everything out again.
_MOST_CHANGED = 40


def view_after(battle: GridBattle, earlier: tuple[GridBattle, GridView] | None = None) -> GridView:
    if not earlier or (stale := _stale(battle, earlier[0])) is None:
        return view_of(battle)
    return view_of(battle, {key: shown for key, shown in earlier[1].units.items() if key not in stale})


def _stale(battle: GridBattle, before: GridBattle) -> set[str] | None:
    """Return the units whose figures may differ between the two states, or None if any may."""
    machines = [each for key, each in battle.machines.items() if each is not before.machines.get(key)]
    alike = (
        battle.book is before.book
        and (battle.sides, battle.alliances) == (before.sides, before.alliances)
        and battle.house_rules is before.house_rules
        and battle.spells is before.spells
        and battle.units.keys() == before.units.keys()
        and battle.machines.keys() == before.machines.keys()
        and not any(each.wall for each in machines)
    )
    if not alike:
        return None
    changed = {key for key, unit in battle.units.items() if unit is not before.units[key]}
    changed.update(each.guard for each in machines if each.guard)
    if battle.characters is not before.characters:
        changed.update(units_led_anew(battle, before))
    if len(changed) > _MOST_CHANGED:
        return None
    stale = set[str]()
    if battle.conditions is not before.conditions:
        stale = {each.on for each in set(battle.conditions) ^ set(before.conditions)}
    stale.update([battle.machines[key].guard or "" for key in stale if key in battle.machines])
    stale.update(filter(None, (battle.turn.active, before.turn.active)))
    table = GridTable(battle)
    if battle.turn.round != before.turn.round:
        # Cooldowns count in rounds.
        stale.update(
            key for key, unit in battle.units.items() if any(held.ready_in for held in table.held_by(unit))
        )
    reach = max([SPAN, *map(squares_for, battle.book.auras.values())])
    for place in {units[key].at for key in changed for units in (battle.units, before.units)}:
        stale.update(unit.id for unit in table.near(place, reach))
    return stale | changed

"""A battle as some of its sides know it."""

from collections.abc import Collection
from dataclasses import replace

from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.state import GridBattle, Turn
from battlemap.rules.grid.model.unit import Unit


def is_known(battle: GridBattle, piece: Unit | Hero, sides: Collection[str]) -> bool:
    """Return whether any of these sides, or an ally of theirs, knows where the unit or hero is."""
    knowing = battle.sides_knowing(piece) if isinstance(piece, Unit) else battle.sides_knowing_of(piece)
    return knowing is None or any(side in knowing for side in sides)


def _without(unit: Unit, gone: Collection[str]) -> Unit:
    if unit.leader in gone:
        unit = replace(unit, leader=None)
    return replace(unit, machine=None) if unit.machine in gone else unit


def _is_seen(condition: Condition, gone: Collection[str]) -> bool:
    """Return whether it can be known without these pieces. A hazard is as secret as the unit that laid it."""
    return (condition.source if condition.box else condition.carrier) not in gone


def known_to(battle: GridBattle, sides: Collection[str], withheld: Collection[str] = ()) -> GridBattle:
    """Return the battle without the units that these sides cannot know of, and all that goes with those.

    While such a unit has its turn, nobody is active. Its auras go with it, so figures may differ.
    """
    gone = {unit.id for unit in battle.units.values() if not is_known(battle, unit, sides)}
    gone.update(withheld)
    for key, hero in battle.heroes.items():
        if hero.unit in gone or not is_known(battle, hero, sides):
            gone.add(key)
    markers = {
        key: each
        for key, each in battle.markers.items()
        if not each.secret and gone.isdisjoint((key, each.unit))
    }
    if not gone and len(markers) == len(battle.markers):
        return battle
    gone.update([key for key, each in battle.machines.items() if each.guard in gone and not each.wall])
    interlude, turn, plot = battle.interlude, battle.turn, battle.plot
    return replace(
        battle,
        units={key: _without(unit, gone) for key, unit in battle.units.items() if key not in gone},
        order=tuple(key for key in battle.order if key not in gone),
        ranked_by={},
        turn=Turn(turn.round)
        if turn.active in gone
        else replace(turn, heroes=tuple(k for k in turn.heroes if k not in gone)),
        conditions=tuple(each.forgetting(gone) for each in battle.conditions if _is_seen(each, gone)),
        machines={
            key: replace(machine, guard=None) if machine.guard in gone else machine
            for key, machine in battle.machines.items()
            if key not in gone
        },
        other_markers={key: each for key, each in battle.other_markers.items() if key in markers},
        plot=replace(plot, objectives=tuple(each for each in plot.objectives if each.unit not in gone)),
        interlude=interlude and interlude.without(gone),
        characters=battle.characters_without(gone | (battle.markers.keys() - markers.keys())),
    )

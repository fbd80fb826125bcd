"""Forgetting pieces that the GM removes. A later piece may take the id, and must inherit nothing with it."""

from collections.abc import Collection
from dataclasses import replace

from battlemap.rules.core.names import fold
from battlemap.rules.grid.derived.modifiers import is_named
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


def forget(table: GridTable, gone: Collection[str]) -> None:
    """Take these pieces out of the battle, and every mention of them."""
    staying = [unit for unit in table.units() if unit.id not in gone]
    removed = [unit for unit in table.units() if unit.id in gone]
    # A name is forgotten if it meant that unit alone, and not a kind of creature.
    names = {fold(name) for unit in removed for name in (unit.id, unit.name)}
    names -= {fold(group.creature.name) for unit in removed for group in unit.card.groups}
    known = {fold(name) for unit in staying for name in unit.card.known_enemies} & names
    forgotten = {name for name in known if not any(is_named(unit, name) for unit in staying)}
    battle, turn = table.commit(), table.turn
    markers = {key: each for key, each in battle.other_markers.items() if key not in gone}
    for key, marker in markers.items():
        if marker.unit and marker.unit in gone:
            markers[key] = replace(marker, at=table[marker.unit].at, unit=None)
    table.amend(
        units={unit.id: _untied(unit, gone, forgotten) for unit in staying},
        machines={key: machine for key, machine in battle.machines.items() if key not in gone},
        characters=battle.characters_without(gone),
        other_markers=markers,
        order=_without(battle.order, gone),
        ranked_by={key: score for key, score in battle.ranked_by.items() if key not in gone},
        conditions=tuple(each.forgetting(gone) for each in battle.conditions if each.carrier not in gone),
        interlude=battle.interlude and battle.interlude.without(gone),
        turn=replace(
            turn,
            opportunists=_without(turn.opportunists, gone),
            guards=_without(turn.guards, gone),
            heroes=_without(turn.heroes, gone),
            deeds=_without(turn.deeds, gone),
            walked=tuple(each for each in turn.walked if each[0] not in gone),
            struck=_without(turn.struck, gone),
            through=None if turn.through in gone else turn.through,
        ),
    )


def _without(keys: tuple[str, ...], gone: Collection[str]) -> tuple[str, ...]:
    return tuple(key for key in keys if key not in gone)


def _untied(unit: Unit, gone: Collection[str], forgotten: Collection[str]) -> Unit:
    card, cloak = unit.card, unit.cloak
    enemies = tuple(name for name in card.known_enemies if fold(name) not in forgotten)
    untied = replace(
        unit,
        card=replace(card, bound_to="" if card.bound_to in gone else card.bound_to, known_enemies=enemies),
        stance=None if unit.stance and unit.stance.target in gone else unit.stance,
        awed_by=_without(unit.awed_by, gone),
        leader=None if unit.leader in gone else unit.leader,
        amid=None if unit.amid in gone else unit.amid,
        cloak=cloak and replace(cloak, pinpointed_by=_without(cloak.pinpointed_by, gone)),
    )
    return unit if untied == unit else untied

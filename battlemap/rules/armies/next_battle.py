"""The next battle: a bare field, with the survivors of the last one drawn up on it."""

from collections.abc import Collection
from dataclasses import replace

from battlemap.rules.armies.fielding import grid_battle, onto_the_grid, settings_of
from battlemap.rules.armies.fielding_locations import among_locations, location_battle
from battlemap.rules.armies.force import Force
from battlemap.rules.armies.leaving import AnyBattle, still_hidden, yet_to_come
from battlemap.rules.armies.outcome import winner_of
from battlemap.rules.armies.party.reunion import reunited
from battlemap.rules.armies.result import BattleResult, Played, result_of
from battlemap.rules.armies.troop import Heads, Troop
from battlemap.rules.core.characters import Character, Fate, Role
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.gm.preparing import written_side
from battlemap.rules.core.schema import Library
from battlemap.rules.grid.fitting import fitted, is_fitted
from battlemap.rules.grid.model.geometry import Facing, Square
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.scenario.army import PITCH, in_ranks
from battlemap.rules.locations.model.state import PARTY
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.scenario.writing import bare_scenario


def survivors_by_side(
    played: Played, sides: Collection[str], library: Library, *, healed: bool = False
) -> tuple[dict[str, Force], BattleResult]:
    """Return those of each side who live, with the heroes rested, and the result that they come from.

    If they are to be `healed`, a troop that is only recovering is still a company for a hero.
    """
    result, winner = result_of(played, library), winner_of(played.last)
    forces = {side: result.force_of(side, winner) for side in played.last.sides if side in sides}
    if not forces:
        raise BadInput("sides: choose at least one")
    # A PC's marker is of no side, and goes on whoever does.
    people = [
        each for side, each in result.members.values() if side not in forces and isinstance(each, Character)
    ]
    first, markers = next(iter(forces)), tuple(each for each in people if each.role is Role.MARKER)
    forces[first] = replace(forces[first], heroes=forces[first].heroes + markers)
    rode = {key: each.unit for key, each in played.first.characters.items()}
    away = {*result.unseen, *yet_to_come(played.last)}

    def marches(troop: Troop) -> bool:
        return _lives(troop) and (healed or bool(troop.groups))

    return {side: _living(reunited(f, rode, away, library, marches)) for side, f in forces.items()}, result


def _lives(troop: Troop) -> bool:
    # A unit that had only a BR has nothing left without one.
    return bool(troop.count("living")) and (
        troop.counted or not troop.typed_br or not _fresh(troop).is_remnant
    )


def _living(force: Force) -> Force:
    troops = [troop.rested() for troop in force.units if _lives(troop)]
    heroes = [hero.rested() for hero in force.heroes if hero.fate is not Fate.DEAD]
    return force.with_members((*troops, *force.machines, *heroes)).without_loose_ends()


def _fresh(troop: Troop) -> Troop:
    """Bring a troop's recovering back, and leave its dead behind."""
    return replace(troop, heads=tuple(Heads(e.creature, e.living, e.mount) for e in troop.heads if e.living))


def next_battle(played: Played, name: str, sides: Collection[str], library: Library) -> AnyBattle:
    """Set up a battle of the same mode and settings, for the survivors of these sides."""
    battle = played.last
    forces, result = survivors_by_side(
        played, sides if isinstance(battle, GridBattle) else {*sides, PARTY}, library, healed=True
    )
    waiting, hidden = yet_to_come(battle), still_hidden(battle)

    def ready(troop: Troop) -> Troop:
        # Drawing it up in the open on the new field would give it away.
        troop = _fresh(troop.with_grid(hidden=True) if troop.id in hidden else troop)
        return troop.with_grid(reserve=True).with_locations(reserve=True) if troop.id in waiting else troop

    for side, force in forces.items():
        # The unseen stand last, so that they leave no gap in the ranks.
        units = sorted(force.units, key=lambda troop: troop.id in waiting or troop.id in hidden)
        forces[side] = replace(force, units=tuple(map(ready, units)))
    if isinstance(battle, GridBattle):
        return _on_the_grid(battle, name, forces, result, library)
    if PARTY not in sides:
        # The PCs go on even without an army.
        forces[PARTY] = Force(heroes=forces[PARTY].heroes)

    def bring_on(table: LocationTable) -> None:
        for side, force in forces.items():
            among_locations(table, side, force, {each.id: side for each in force.members}, result.book)

    scenario = bare_scenario(battle, name) | settings_of(battle)
    return location_battle(scenario, library, bring_on)


def _on_the_grid(
    battle: GridBattle, name: str, forces: dict[str, Force], result: BattleResult, library: Library
) -> GridBattle:
    standing = {
        side: [*(troop.id for troop in force.units), *(each.id for each in force.machines if not each.guard)]
        for side, force in forces.items()
    }
    across = max(9, round(sum(map(len, standing.values())) ** 0.5))
    places, top = dict[str, Square](), 0
    for ids in standing.values():
        squares, bottom = in_ranks(len(ids), across, top)
        places |= zip(ids, squares, strict=True)
        top = bottom + 3 * PITCH
    # A hero whose unit does not march on stands along the top.
    waiting = yet_to_come(battle)
    heroes = sorted((hero.id for force in forces.values() for hero in force.heroes), key=waiting.__contains__)
    places |= {key: (1 + 3 * (number % 19), number // 19) for number, key in enumerate(heroes)}

    def bring_on(table: GridTable) -> None:
        for number, (side, force) in enumerate(forces.items()):
            onto_the_grid(table, side, force, places, Facing.NORTH if number else Facing.SOUTH, result.book)
        for key, announced in waiting.items():
            if key in table.heroes and not table.heroes[key].unit:
                table.change_hero(key, reserve=True, announced=announced)

    scenario = {
        "mode": "grid",
        "name": name,
        "map": {"width": max(60, across * PITCH + 1), "height": max(40, top - 3 * PITCH + 1)},
        "sides": list(map(written_side, battle.sides.values())),
        "alliances": battle.alliances,
    }
    following = grid_battle(scenario | settings_of(battle), library, bring_on)
    return fitted(following) if is_fitted(battle) else following

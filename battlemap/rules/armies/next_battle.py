"""The next battle: the survivors of the last one, drawn up on a bare field or a generated one."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import cycle

from battlemap.rules.armies.fielding import apart_from, grid_battle, onto_the_grid, settings_of, with_keys
from battlemap.rules.armies.fielding_locations import among_locations, location_battle
from battlemap.rules.armies.fields.location_maps import map_for
from battlemap.rules.armies.force import Definitions, Force, together
from battlemap.rules.armies.formation import Host
from battlemap.rules.armies.grid_battle import battle_on
from battlemap.rules.armies.leaving import AnyBattle, still_hidden, yet_to_come
from battlemap.rules.armies.lines.line import ArmyLine
from battlemap.rules.armies.location_battle import homelands
from battlemap.rules.armies.muster import muster
from battlemap.rules.armies.outcome import winner_of
from battlemap.rules.armies.party.reunion import reunited
from battlemap.rules.armies.result import BattleResult, Played, result_of
from battlemap.rules.armies.sides import armies_of
from battlemap.rules.armies.troop import Heads, Troop
from battlemap.rules.armies.wish import Wish
from battlemap.rules.core.characters import Character, Fate, Role
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.gm.preparing import written_side
from battlemap.rules.core.names import fresh_id
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.fitting import fitted, is_fitted
from battlemap.rules.grid.model.geometry import Facing, Square
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.scenario.army import PITCH, in_ranks
from battlemap.rules.locations.model.state import ENEMY, PARTY, LocationBattle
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


def next_battle(
    played: Played, name: str, sides: Collection[str], library: Library, wish: Wish | None = None
) -> AnyBattle:
    """Set up a battle of the same mode and settings, for the survivors of these sides.

    It is on the field of the `wish`, whose second army joins the enemy, or else on a bare one.
    """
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
        return _on_the_grid(battle, name, forces, result.book, library, wish)
    if PARTY not in sides:
        # The PCs go on even without an army.
        forces[PARTY] = Force(heroes=forces[PARTY].heroes)
    return _among_locations(battle, name, forces, result.book, library, wish)


def _reinforce(
    forces: dict[str, Force], side: str, line: ArmyLine, book: Definitions, library: Library
) -> Definitions:
    """Add a typed army to a side's force, and return the book with what that army needs."""
    taken = {each.id: each.name for force in forces.values() for each in force.members}
    fresh = apart_from(muster(line, library, taken.values()), taken)
    forces[side] = together([forces.get(side, Force()), fresh])
    return book | book.needed_by(fresh, library)


def _among_locations(
    battle: LocationBattle,
    name: str,
    forces: dict[str, Force],
    book: Definitions,
    library: Library,
    wish: Wish | None,
) -> LocationBattle:
    scenario = bare_scenario(battle, name) | settings_of(battle)
    homes = {side: [side] for side in (PARTY, ENEMY)}
    if wish:
        line = armies_of(wish, library, library("unit_types"))[1]
        scenario |= map_for(wish.field, wish.seed, library) | {"name": name}
        scenario["sides"] = _renamed(map(written_side, battle.sides.values()), ENEMY, line, forces)
        book = _reinforce(forces, ENEMY, line, book, library)
        homes = dict(zip(homes, homelands(scenario), strict=True))

    def bring_on(table: LocationTable) -> None:
        for side, force in forces.items():
            places = dict(zip((each.id for each in force.members), cycle(homes[side]), strict=False))
            among_locations(table, side, force, places, book)

    return location_battle(scenario, library, bring_on)


def _renamed(sides: Iterable[Json], enemy: str, line: ArmyLine, forces: dict[str, Force]) -> list[Json]:
    """Give the enemy's side the name typed before its fresh troops, unless they only reinforce it."""
    is_new = line.name and not forces.get(enemy, Force()).units
    return [side | {"name": line.name} if is_new and side["id"] == enemy else side for side in sides]


def _on_the_grid(
    battle: GridBattle,
    name: str,
    forces: dict[str, Force],
    book: Definitions,
    library: Library,
    wish: Wish | None,
) -> GridBattle:
    # How a battle should feel is said of its first side, so that is the party's.
    played = (side for side, force in forces.items() if any(_is_pc(hero) for hero in force.heroes))
    ours = next(played, next(iter(forces)))
    sides = [written_side(battle.sides[side]) for side in dict.fromkeys((ours, *battle.sides))]
    keys = {"name": name, "sides": sides, "alliances": battle.alliances} | settings_of(battle)
    refit = is_fitted(battle)
    if wish:
        line, camp = armies_of(wish, library)[1], battle.allies_of(ours)
        foes = [side for side in dict.fromkeys((*forces, *battle.sides)) if side not in camp]
        enemy = foes[0] if foes else fresh_id("enemy", battle.sides)
        keys["sides"] = _renamed(sides if foes else [*sides, {"id": enemy}], enemy, line, forces)
        book, refit = _reinforce(forces, enemy, line, book, library), refit or bool(line.entries)
        hosts = [
            {side: forces[side] for side in dict.fromkeys((ours, *camp)) if side in forces},
            {side: force for side, force in forces.items() if side not in camp},
        ]
        following = _on_a_field(battle, hosts, keys, book, library, wish)
    else:
        following = _on_bare_ground(battle, forces, keys, book, library)
    table = GridTable(following, quiet=True)
    for key, announced in yet_to_come(battle).items():
        if key in table.heroes and not table.heroes[key].unit:
            table.change_hero(key, reserve=True, announced=announced)
    return fitted(table.commit()) if refit else table.commit()


def _is_pc(hero: Character) -> bool:
    return bool(hero.player) and hero.role is Role.HERO


def _on_a_field(
    battle: GridBattle, hosts: Sequence[Host], keys: Json, book: Definitions, library: Library, wish: Wish
) -> GridBattle:
    if len({battle.armies.get(side) for side, force in hosts[1].items() if force.units}) > 1:
        raise BadInput("a field is made for two armies. Leave one out, or choose an empty field")
    if any(force.heroes for host in hosts if not together(host.values()).units for force in host.values()):
        raise BadInput("some heroes have no army left to be drawn up with. Choose an empty field")
    # A stand to the last unit was that battle's, so the field may bring a breaking point, but no other rule.
    keys = with_keys(keys, {"house_rules": {"blast_limit": battle.house_rules.blast_limit}})
    return battle_on(wish.field, wish.seed, hosts, keys, book, library)[1]


def _on_bare_ground(
    battle: GridBattle, forces: dict[str, Force], keys: Json, book: Definitions, library: Library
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
            onto_the_grid(table, side, force, places, Facing.NORTH if number else Facing.SOUTH, book)

    size = {"width": max(60, across * PITCH + 1), "height": max(40, top - 3 * PITCH + 1)}
    return grid_battle({"mode": "grid", "map": size} | keys, library, bring_on)

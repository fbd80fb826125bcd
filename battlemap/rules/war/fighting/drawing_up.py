"""Drawing a battle of the war up: a place's field, with both camps on it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle
from typing import Any
from zlib import crc32

from battlemap.rules.armies.fielding import with_keys
from battlemap.rules.armies.fielding_locations import among_locations, location_battle
from battlemap.rules.armies.fields.extent import Extent
from battlemap.rules.armies.fields.location_maps import map_for
from battlemap.rules.armies.force import Definitions, Force, together
from battlemap.rules.armies.grid_battle import battle_again_on, battle_on, battle_on_own_ground
from battlemap.rules.armies.leaving import AnyBattle
from battlemap.rules.armies.location_battle import homelands
from battlemap.rules.armies.troop import Troop
from battlemap.rules.armies.wish import FieldKind
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.gm.preparing import filled, written_side
from battlemap.rules.core.names import find, listing, mid_sentence
from battlemap.rules.core.schema import Library, key_of
from battlemap.rules.core.system import Json, RuleSystem
from battlemap.rules.grid.fitting import fitted
from battlemap.rules.grid.system import GridRules
from battlemap.rules.locations.model.state import ENEMY, PARTY
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.system import LocationRules
from battlemap.rules.war.events import Absence
from battlemap.rules.war.fighting.line_up import absent_from, with_crews
from battlemap.rules.war.scenario_text import from_json
from battlemap.rules.war.state import Army, Fought, LineUp, Place, War

SYSTEMS: dict[str, RuleSystem[Any]] = {Fought.GRID: GridRules(), Fought.LOCATIONS: LocationRules()}
# The round or turn in which an army from a day away comes.
RESERVES_COME = 3
_GROUND: tuple[str, ...] = ("mode", "map", "terrain", "labels", "backdrop", "locations", "routes")
_GROUND += ("abilities", "events", "twists", "perils")


def ground_of(scenario: Json, library: Library) -> Json:
    """Return the map and the walls of a scenario of either mode, without its armies."""
    mode = next((str(value) for key, value in scenario.items() if key_of(key) == "mode"), "")
    system = SYSTEMS[find(mode, SYSTEMS, "mode of battle")]
    written = system.written(system.set_up(scenario, library))
    walls = [
        {k: v for k, v in m.items() if k not in ("guard", "side")}
        for m in written.get("machines", ())
        if m["kind"] == "wall"
    ]
    if written["mode"] == Fought.LOCATIONS and not written.get("locations"):
        raise BadInput("has no locations for the armies to stand in")
    return {key: written[key] for key in _GROUND if key in written} | filled({"machines": walls})


def name_of(place: Place) -> str:
    kind = "Siege" if place.field.walled and not place.ground else "Battle"
    return f"The {kind} of {mid_sentence(place.name)}"[:120]


def _fielded(line_up: LineUp, army: Army, absent: Mapping[str, Absence]) -> Force:
    """Return those of an army who take the field, with their morale and the round in which they come."""
    late = {} if army.at == line_up.place.id else {"arrives": RESERVES_COME}
    if late and (line_up.announced or army.secret):
        late["announced"] = line_up.announced

    def ready(troop: Troop) -> Troop:
        morale = troop.grid.morale.shifted(line_up.spirits.get(troop.id, 0))
        return troop.with_grid(morale=morale, **late).with_locations(**late)

    return Force(
        units=tuple(ready(troop) for troop in army.units if troop.groups and troop.id not in absent),
        machines=tuple(each for each in army.machines if each.id not in absent),
        heroes=tuple(each for each in army.heroes if each.id not in absent and each.fate is not Fate.DEAD),
    ).without_loose_ends()


def _with_riders(force: Force) -> Force:
    """Spread the heroes who are with no troop over the troops. A captive is with none."""
    able = [hero.id for hero in force.heroes if hero.fate is Fate.WELL]
    riders = {troop.id: [key for key in troop.riders if key in able] for troop in force.units}
    alone = [key for key in able if not any(key in own for own in riders.values())]
    for number, key in enumerate(alone if force.units else ()):
        riders[force.units[number * len(force.units) // len(alone)].id].append(key)
    return force.with_troops(lambda troop: replace(troop, riders=tuple(riders[troop.id])))


def _hosts(line_up: LineUp) -> list[dict[str, Force]]:
    """Return each camp's forces on the field, by side."""
    absent, hosts = absent_from(line_up), []
    for camp in line_up.camps:
        armies = [army for army in line_up.armies if army.side in camp]
        forces = {army.id: with_crews(_with_riders(_fielded(line_up, army, absent))) for army in armies}
        hosts.append(
            {side: _with_riders(together(forces[a.id] for a in armies if a.side == side)) for side in camp}
        )
    return hosts


def _holder_first(war: War, line_up: LineUp, *, walled: bool) -> list[int]:
    """Order the camps from west to east. The holder has any walls; the rest is by where they came from."""

    def rank(number: int) -> tuple[bool, int]:
        camp, place = line_up.camps[number], line_up.place
        came_from = (war.places.get(a.behind or "", place) for a in line_up.armies if a.side in camp)
        holds = place.holder in war.camp_of(camp[0])
        return walled and not holds, min(each.position[0] for each in came_from)

    return sorted((0, 1), key=rank)


def drawn_up(war: War, line_up: LineUp, day: int, library: Library) -> AnyBattle:
    """Set up the battle of a line-up, with the war's keys for every battle."""
    return drawn_up_with_extent(war, line_up, day, library)[0]


def drawn_up_with_extent(
    war: War, line_up: LineUp, day: int, library: Library
) -> tuple[AnyBattle, Extent | None]:
    """Set up a battle, and return with it the extent of its field if that was generated for it."""
    place, hosts = line_up.place, _hosts(line_up)
    fielded = together(force for host in hosts for force in host.values())
    # The GM's own definitions are at hand in every battle, whoever holds them.
    book = war.book.needed_by(fielded, library) | war.book.homebrew(library)
    ground = from_json(place.ground, war.book.pictures)
    title = {"name": name_of(place), "description": f"Day {day} of {mid_sentence(war.name)}."}
    keys = from_json(war.every_battle.get(place.mode, ""), war.book.pictures) | title
    # A place has the same field in every battle.
    seed = crc32(place.id.encode())
    if place.mode is Fought.LOCATIONS:
        scenario = with_keys(ground or map_for(place.field, seed, library), keys)
        return _among_locations(war, line_up, hosts, scenario, book, library), None
    walled = "machines" in ground if ground else place.field.walled
    hosts = [hosts[n] for n in _holder_first(war, line_up, walled=walled)]
    sides = [written_side(war.sides[side]) for host in hosts for side in host]
    keys = with_keys({"sides": sides, "alliances": [list(host) for host in hosts if len(host) > 1]}, keys)
    # A GM who has set a scale for the war's battles wants no fitting.
    if not (scaled := "scale" in map(key_of, keys.get("house_rules", {}))):
        keys = with_keys({"house_rules": {"scale": _typed_scale(fielded)}}, keys)
    if ground:
        own = battle_on_own_ground(ground, hosts, keys, book, library)
        return own if scaled else fitted(own), None
    extent = None
    battle = place.extent and battle_again_on(place.field, seed, place.extent, hosts, keys, book, library)
    if not battle:
        _, battle, extent = battle_on(place.field, seed, hosts, keys, book, library)
    if "labels" not in keys:
        labels = tuple(replace(label, text=place.name) for label in battle.field.labels[:1])
        battle = replace(battle, field=replace(battle.field, labels=labels))
    return battle if scaled else fitted(battle), extent


def _typed_scale(force: Force) -> int:
    """Return the scale at which the GM typed these troops' BRs, so that those are their BRs by the book."""
    return max((troop.typed_br.scale for troop in force.units if troop.typed_br), default=1)


def _among_locations(
    war: War,
    line_up: LineUp,
    hosts: list[dict[str, Force]],
    scenario: Json,
    book: Definitions,
    library: Library,
) -> AnyBattle:
    # The open field has "our camp" first, and no place for a holder to defend.
    is_open = not line_up.place.ground and line_up.place.field is FieldKind.PLAIN
    order = [0, 1] if is_open else _holder_first(war, line_up, walled=True)
    homes = dict(zip(order, homelands(scenario), strict=True))
    forces = [together(host.values()) for host in hosts]

    def spirited(troop: Troop) -> Troop:
        if not (spirit := line_up.spirits.get(troop.id)):
            return troop
        # Morale is a number to reach, so a lower one is better.
        morale = (troop.locations.morale or book.unit_types[troop.locations.type].morale) - spirit
        return troop.with_locations(morale=max(2, min(12, morale)))

    def bring_on(table: LocationTable) -> None:
        for number, (role, force) in enumerate(zip((PARTY, ENEMY), forces, strict=True)):
            places = dict(zip((each.id for each in force.members), cycle(homes[number]), strict=False))
            among_locations(table, role, force.with_troops(spirited), places, book)

    # An ally that comes only as a reserve is not named.
    present = {army.side for army in line_up.armies if army.at == line_up.place.id}
    camps = ([side for side in camp if side in present] for camp in line_up.camps)
    sides = [
        written_side(war.sides[camp[0]])
        | {"id": role, "name": listing(war.sides[s].name for s in camp)[:120]}
        for role, camp in zip((PARTY, ENEMY), camps, strict=True)
    ]
    # With no PC there is nobody for the Party Spotlight.
    play = {} if forces[0].heroes else {"play": ["units"]}
    return location_battle({"mode": "locations", "sides": sides} | play | scenario, library, bring_on)

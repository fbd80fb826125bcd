"""The scenario of a battle of the war: a place's field, with both sides drawn up on it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from zlib import crc32

from battlemap.rules.armies.formation import Front, drawn_up, usual_files
from battlemap.rules.armies.grid_battle import battle_on
from battlemap.rules.armies.location_battle import homelands, map_for
from battlemap.rules.armies.muster import Company, Role, proposed_scale
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.gm.preparing import filled, written_side
from battlemap.rules.core.names import Namer, find, mid_sentence
from battlemap.rules.core.schema import Library, key_of
from battlemap.rules.core.system import Json, RuleSystem
from battlemap.rules.grid.model.geometry import Facing
from battlemap.rules.grid.model.hero import HeroStatus
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Morale
from battlemap.rules.grid.model.unit_card import MOST_SPACE
from battlemap.rules.grid.system import GridRules
from battlemap.rules.locations.model.state import ENEMY, PARTY
from battlemap.rules.locations.system import LocationRules
from battlemap.rules.war.roster import Hero, Unit
from battlemap.rules.war.state import Army, Fought, Place, War
from battlemap.rules.war.stowing import stowed, unstowed

SYSTEMS: dict[str, RuleSystem[Any]] = {Fought.GRID: GridRules(), Fought.LOCATIONS: LocationRules()}
# The round or turn in which an army from a day away comes.
RESERVES_COME = 3
_GROUND = (
    "mode",
    "map",
    "terrain",
    "labels",
    "abilities",
    "backdrop",
    "locations",
    "routes",
    "events",
    "twists",
    "perils",
)
# In squares: from a wall to its defenders' front, and to the attackers'.
_BEHIND, _BEFORE = 6, 30


def ground_of(scenario: Json, library: Library) -> Json:
    """Of a scenario of either mode: its map and its walls, but no army."""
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


def _fielded(armies: Sequence[Army]) -> list[Unit]:
    return [unit for army in armies for unit in army.units if not unit.is_remnant]


def _spirit(war: War, unit: Unit) -> int:
    return unit.spirit * (war.day - unit.fought <= war.house_rules.morale_days)


def _heroes(armies: Sequence[Army]) -> list[tuple[Hero, Unit]]:
    """Each rides with a unit of their army."""
    found = []
    for army in armies:
        able = [hero for hero in army.heroes if hero.status is HeroStatus.FIGHTING]
        if units := _fielded([army]) or _fielded(armies):
            found += [(hero, units[number * len(units) // len(able)]) for number, hero in enumerate(able)]
    return found


def battle_scenario(war: War, place: Place, hosts: dict[str, list[Army]], library: Library) -> Json:
    """`hosts` are the armies of two sides. Those that are not at the place come as reserves."""
    for side, armies in hosts.items():
        if not _fielded([army for army in armies if army.at == place.id]):
            raise BadInput(f"{war.sides[side].name} has only remnants there, and no unit with a BR of 1")
    build = _on_the_grid if place.mode is Fought.GRID else _among_locations
    scenario = build(war, place, hosts, library)
    for key, value in war.every_battle.get(place.mode, {}).items():
        own = scenario.get(key)
        scenario[key] = (
            own | value
            if isinstance(own, dict)
            else [*value, *(e for e in own if e not in value)]
            if own and isinstance(own, list)
            else value
        )
    story = f"Day {war.day} of {mid_sentence(war.name)}."
    found: Json = unstowed(
        stowed(scenario | {"name": name_of(place), "description": story}, pictures := dict(war.pictures)),
        pictures,
    )
    return found


def _west_first(war: War, place: Place, hosts: dict[str, list[Army]], *, walled: bool) -> list[str]:
    """The holder has any walls. Otherwise each side stands on the side that it came from."""

    def came_from(side: str) -> int:
        return min(war.places.get(army.behind or "", place).position[0] for army in hosts[side])

    return sorted(hosts, key=lambda side: (walled and side != place.holder, came_from(side)))


def _companies(war: War, place: Place, armies: Sequence[Army]) -> list[Company]:
    found: list[Company] = []
    for army in armies:
        engines, late = list(army.engines), {} if army.at == place.id else {"arrives": RESERVES_COME}
        own = []
        # The last units are the smallest, and so they take the machines.
        for unit in reversed(_fielded([army])):
            keys: Json = (
                unit.grid | late | filled({"player": unit.player}) | {"id": unit.id, "name": unit.name}
            )
            keys["creatures"] = [each.creature | {"count": each.fit} for each in unit.heads if each.fit]
            keys["morale"] = Morale(keys.get("morale", Morale.NORMAL)).shifted(_spirit(war, unit))
            room = MOST_SPACE - unit.space("fit") if Company(keys, unit.weight).role is Role.FOOT else -1
            machine = None
            if engine := next((each for each in engines if each.card["space"] <= room), None):
                engines.remove(engine)
                figures = {key: value for key, value in engine.card.items() if value is not None}
                machine = figures | {
                    "id": engine.id,
                    "name": engine.name,
                    "current_hp": figures["hp"] - engine.damage,
                }
            own.append(Company(keys, unit.weight, machine))
        found += reversed(own)
    return found


def _fronts(battle: GridBattle, counts: Sequence[int]) -> list[Front]:
    field, walls = battle.field, [each for each in battle.machines.values() if each.wall]
    facing = Counter(each.facing for each in walls).most_common(1)[0][0] if walls else Facing.EAST
    line = sorted(each.at for each in walls if each.facing is facing)
    (x, y), (east, south) = (
        line[len(line) // 2] if line else (field.width // 2, field.height // 2),
        facing.step,
    )
    offsets = (-_BEHIND, _BEFORE) if walls else (-min(17, field.width // 4), min(17, field.width // 4))
    return [
        Front(
            field.board.clamp((x + east * offset, y + south * offset)),
            facing.turned(2 * place),
            usual_files(count),
        )
        for place, (offset, count) in enumerate(zip(offsets, counts, strict=True))
    ]


def _on_the_grid(war: War, place: Place, hosts: dict[str, list[Army]], library: Library) -> Json:
    ground: Json = unstowed(place.ground, war.pictures) if place.ground else {}
    order = _west_first(war, place, hosts, walled="machines" in ground if ground else place.field.walled)
    armies = [(written_side(war.sides[side]), _companies(war, place, hosts[side])) for side in order]
    book = {
        key: value
        for key, value in war.every_battle.get(Fought.GRID, {}).items()
        if key in ("abilities", "spells")
    }
    # The cards may name pictures, which drawing up must be able to read.
    armies = [
        (side, [Company(unstowed(stowed(e.keys, {}), war.pictures), e.weight, e.machine) for e in own])
        for side, own in armies
    ]
    if ground:
        scale = proposed_scale([each.weight for each in own] for _, own in armies)
        scenario = ground | {
            "house_rules": {"walls": "solid", "scale": scale},
            "sides": [side for side, _ in armies],
            "units": [],
        }
        scenario["machines"] = [wall | {"side": order[0]} for wall in ground.get("machines", ())]
        bare = GridRules().set_up(scenario, library)
        for (side, own), front in zip(armies, _fronts(bare, [len(own) for _, own in armies]), strict=True):
            pieces = drawn_up(GridRules().set_up(scenario | book, library), side["id"], own, front)
            scenario |= {key: scenario[key] + pieces[key] for key in pieces}
    else:
        # A place has the same field each time.
        scenario = battle_on(place.field, crc32(place.id.encode()), armies, library, book)
        scenario["labels"] = [each | {"text": place.name} for each in scenario.get("labels", ())[:1]]
    heroes = [
        hero.card
        | (hero.worn if war.day <= hero.fought + 1 else {})
        | {"id": hero.id, "name": hero.name, "unit": unit.id}
        for side in order
        for hero, unit in _heroes(hosts[side])
    ]
    return scenario | filled({"heroes": heroes})


def _among_locations(war: War, place: Place, hosts: dict[str, list[Army]], library: Library) -> Json:
    region: Json = unstowed(place.ground, war.pictures) if place.ground else map_for(place.field, library)
    homes = dict(zip(_west_first(war, place, hosts, walled=True), homelands(region), strict=True))
    own_types = {
        each["name"]: each for each in war.every_battle.get(Fought.LOCATIONS, {}).get("unit_types", ())
    }
    types = {**library("unit_types"), **own_types}
    units, names = [], Namer()
    for role, (side, armies) in zip((PARTY, ENEMY), hosts.items(), strict=True):
        fielded = [(army, unit) for army in armies for unit in _fielded([army])]
        for number, (army, unit) in enumerate(fielded):
            card = unit.locations | filled({"player": unit.player, "short_name": unit.grid.get("short_name")})
            # Morale is a number to reach, so a lower one is better.
            morale = int(
                card.get("morale") or types[find(card["type"], types, "unit type")]["morale"]
            ) - _spirit(war, unit)
            card |= {"morale": max(2, min(12, morale))} if _spirit(war, unit) else {}
            card |= {} if army.at == place.id else {"arrives": RESERVES_COME}
            at = homes[side][number % len(homes[side])]
            units.append(
                card
                | {
                    "id": unit.id,
                    "name": names.name_for(unit.name),
                    "side": role,
                    "at": at,
                    "count": unit.count("fit"),
                }
            )
    party = [
        {"id": hero.id, "name": hero.name, "level": hero.card["level"], "unit": unit.id}
        | filled({"player": hero.card.get("player")})
        for hero, unit in _heroes(next(iter(hosts.values())))
    ]
    sides = [
        written_side(war.sides[side]) | {"id": role} for role, side in zip((PARTY, ENEMY), hosts, strict=True)
    ]
    # With no PC there is nobody for the Party Spotlight.
    play = {"party": party} if party else {"play": ["units"]}
    return {"mode": "locations"} | region | play | {"sides": sides, "units": units}

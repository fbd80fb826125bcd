"""A war as a scenario, and the scenario of a war that begins with a battle's survivors."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from battlemap.rules.armies.muster import shares
from battlemap.rules.armies.troops import troop_named
from battlemap.rules.core.gm.preparing import filled, written_side
from battlemap.rules.core.names import fold
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json, RuleSystem
from battlemap.rules.grid.model.hero import HeroStatus
from battlemap.rules.grid.model.unit_card import MOST_SPACE
from battlemap.rules.war.roster import Heads, Unit
from battlemap.rules.war.state import Army, Place, War
from battlemap.rules.war.stowing import unstowed

# What belongs to one field or one day, and so to no card.
_PASSING = (
    "id",
    "name",
    "side",
    "at",
    "facing",
    "creatures",
    "count",
    "player",
    "brigade",
    "stance",
    "br",
    "guard",
    "unit",
    "leads",
    "picture",
)
# The troops that stand for each unit type of a location battle, should it come to the grid.
_TROOPS = {
    "militia": "militia",
    "heavy-infantry": "men-at-arms",
    "archers": "archers",
    "scouts": "scouts",
    "cavalry": "light cavalry",
    "veteran-company": "veterans",
    "ogre-warband": "ogres",
    "dragon": "adult red dragon",
}
# The BR of a unit that has no head count, and the heads of CR 1/4 that make one point of BR.
_USUAL_BR, _HEADS_A_POINT = 10, 10


def _creature(heads: Heads) -> Json:
    return (
        heads.creature
        | {"count": heads.fit}
        | filled({key: getattr(heads, key) for key in ("recovering", "dead", "captive")})
    )


def _unit(war: War, unit: Unit) -> Json:
    spirit = unit.spirit * (war.day - unit.fought <= war.house_rules.morale_days)
    own = {
        "grid": _without(unit.grid, ["picture"]),
        "player": unit.player,
        "spirit": spirit,
        "record": filled(asdict(unit.record)),
    }
    return {
        "id": unit.id,
        "name": unit.name,
        "creatures": list(map(_creature, unit.heads)),
        "locations": unit.locations,
    } | filled(own)


def _without(keys: Json, unwanted: Collection[str]) -> Json:
    return {key: value for key, value in keys.items() if key not in unwanted and value is not None}


def _army(war: War, army: Army) -> Json:
    own = {
        "to": army.way and army.way[-1],
        "secret": army.secret,
        "pace": army.own_pace and float(army.own_pace),
        "units": [_unit(war, unit) for unit in army.units],
        "machines": [
            _without(e.card, ()) | {"name": e.name, "current_hp": e.card["hp"] - e.damage}
            for e in army.engines
        ],
        "heroes": [
            _without(h.card, ["picture"])
            | {"id": h.id, "name": h.name}
            | filled({"status": h.status is not HeroStatus.FIGHTING and h.status})
            for h in army.heroes
        ],
    }
    return {"id": army.id, "name": army.name, "side": army.side, "at": army.at or army.behind} | filled(own)


def _place(war: War, place: Place) -> Json:
    ground = unstowed(place.ground, war.pictures) if place.ground else None
    keys = {key: getattr(place, key) for key in ("id", "name", "position", "holder", "mode", "icon")}
    return filled(keys | {"field": ground or place.field})


def scenario(war: War, beats: list[Json]) -> Json:
    return filled(
        {
            "mode": "war",
            "name": war.name,
            "description": war.description,
            "sides": list(map(written_side, war.sides.values())),
            "house_rules": war.house_rules.model_dump(exclude_defaults=True),
            "every_battle": filled(war.every_battle),
            "map": filled({"image": war.image, "frame": war.frame}),
            "places": [_place(war, each) for each in war.places.values()],
            "roads": [asdict(road) for road in war.roads],
            "armies": [_army(war, each) for each in war.armies.values()],
            "beats": beats,
        }
    )


def left_out(war: War) -> list[str]:
    cut = ["the day and the battles so far"] * (war.day > 1 or bool(war.battles))
    return cut + ["how far along its road an army is"] * any(not army.at for army in war.armies.values())


def _from_the_grid(entry: Json) -> list[Json]:
    """A unit that had only a BR is given heads that come to as much."""
    troops = {"name": entry.get("name", entry["id"]), "cr": "1/4"}
    heads = 0 if "creatures" in entry else entry["br"] * _HEADS_A_POINT
    parts = (
        [entry["creatures"]]
        if not heads
        else [[troops | {"count": n}] for n in shares(heads, -(-heads // MOST_SPACE))]
    )
    return [{"creatures": each, "grid": _without(entry, _PASSING)} for each in parts]


def _from_locations(entry: Json, library: Library) -> list[Json]:
    troop = troop_named(_TROOPS.get(fold(entry["type"]), "spearmen"), library)
    most = MOST_SPACE // troop.space
    heads = entry.get("count") or max(1, min(most, round(_USUAL_BR / troop.weight)))
    return [
        {"creatures": troop.keys(n)["creatures"], "grid": troop.card, "locations": _without(entry, _PASSING)}
        for n in shares(heads, -(-heads // most))
    ]


def war_after(system: RuleSystem[Any], battle: Any, name: str, sides: list[str], library: Library) -> Json:
    """Each side's survivors are an army in a camp of its own, a march from the field."""
    sequel, grid = system.sequel(battle, name, sides), system.mode == "grid"
    armies = []
    for side in sides:
        units = [
            part | {"name": entry.get("name", entry["id"])} | filled({"player": entry.get("player")})
            for entry in sequel.get("units", ())
            if entry["side"] == side and not entry.get("bound_to")
            for part in (_from_the_grid(entry) if grid else _from_locations(entry, library))
        ]
        machines = [
            _without(each, _PASSING) | {"name": each.get("name", each["id"])}
            for each in sequel.get("machines", ())
            if each.get("side") == side
        ]
        party = (
            sequel.get("heroes", ())
            if grid
            else [each | {"side": "party"} for each in sequel.get("party", ())]
        )
        heroes = [
            (_without(each, _PASSING) if grid else {"level": each.get("level", 1)})
            | filled({k: each.get(k) for k in ("id", "name", "player")})
            for each in party
            if each["side"] == side
        ]
        armies.append(
            {
                "id": f"{side}-army",
                "name": battle.sides[side].name,
                "side": side,
                "at": f"{side}-camp",
                "units": units,
                "machines": machines,
                "heroes": heroes,
            }
        )
    book = {key: sequel[key] for key in ("house_rules", "abilities", "spells", "unit_types") if key in sequel}
    # Each battle's scale suits its own armies.
    book["house_rules"] = _without(book.get("house_rules", {}), ["scale"])
    camps = [
        {
            "id": f"{side}-camp",
            "name": f"Camp of {battle.sides[side].name}"[:100],
            "holder": side,
            "icon": "camp",
            "mode": system.mode,
        }
        for side in sides
    ]
    return {
        "mode": "war",
        "name": name,
        "sides": [written_side(battle.sides[side]) for side in battle.sides],
        "every_battle": {system.mode: book},
        "places": [{"id": "field", "name": "The old field", "mode": system.mode}, *camps],
        "roads": [{"between": ["field", each["id"]], "days": 2} for each in camps],
        "armies": armies,
    }

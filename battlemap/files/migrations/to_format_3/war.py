"""A war's cards become troops, machines and characters, and each battle's scenario becomes its line-up.

Format 2 kept cards as the GM had typed them, unchecked. They are read here by the scenario's own readers,
whose keys are documented and so do not change. A key that no battle could have read is left out.
"""

import json
from contextlib import suppress
from typing import Any

from battlemap.files.library import library
from battlemap.files.migrations.to_format_3.upgrading import StateUpgrades, each, remembered, without
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold
from battlemap.rules.core.schema import Schema, adapter_for, key_of, validate
from battlemap.rules.core.system import Json

_SAVES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_ON_THE_TROOP = ("name", "short_name", "player", "commander", "br", "count")


def _read(model: type[Schema], keys: Json, required: Json | None = None) -> Json:
    """Return the keys as that model spells them, without any that it refuses."""

    def checked(given: Json) -> Json:
        read = validate(adapter_for(model), (required or {}) | given, library)
        return read.model_dump(mode="json", by_alias=True, exclude_unset=True)

    keys = {key_of(key): value for key, value in keys.items() if key_of(key) != "picture"}
    with suppress(BadInput):
        return checked(keys)
    sound: Json = {}
    for key, value in keys.items():
        with suppress(BadInput):
            checked(sound | {key: value})
            sound[key] = value
    return checked(sound)


def _portrait(*cards: Json) -> str:
    pictures = (card.get("picture") for card in cards)
    return next((each["stowed-picture"] for each in pictures if isinstance(each, dict)), "")


def _heads(heads: Json) -> Json:
    from battlemap.rules.grid.scenario.creature_specs import CreatureEntry

    keys = _read(CreatureEntry, heads["creature"], {"name": "Troops", "cr": "1/4", "count": 1})
    creature = without(keys, "count", "mount", "saves")
    if keys.get("passive_perception") is None:
        creature["passive_perception"] = 10 + keys.get("perception", 0)
    if saves := keys.get("saves"):
        usual = {"dexterity": keys.get("dexterity", 0)} | saves
        creature["saves"] = [usual.get(ability, 0) for ability in _SAVES]
    return heads | {"creature": creature, "mount": keys.get("mount", False)}


def _troop(unit: Json) -> Json:
    from battlemap.rules.grid.scenario.unit_specs import GridCard
    from battlemap.rules.locations.scenario.unit_specs import LocationCard

    grid, locations = _read(GridCard, unit["grid"]), _read(LocationCard, unit["locations"])
    heads = list(map(_heads, unit["heads"]))
    riders = [kind for kind in heads if not kind["mount"]] or heads
    # Format 2 gave a typed BR to however many were fit.
    count = sum(kind["fit"] for kind in riders) or 1
    commander, player = grid.get("commander"), unit.get("player") or grid.get("player") or ""
    for card in (grid, commander):
        if card and "abilities" in card:
            card["abilities"] = list(map(fold, card["abilities"]))
    return {
        "id": unit["id"],
        "name": unit["name"],
        "heads": heads,
        "grid": without(grid, *_ON_THE_TROOP),
        "locations": without(locations, *_ON_THE_TROOP),
        "short_name": grid.get("short_name") or locations.get("short_name") or "",
        "player": player,
        "portrait": _portrait(unit["grid"], unit["locations"]),
        "commander": _commander(commander, player) if commander else None,
        "unorganized": "commander" in grid and commander is None,
        "typed_br": {"br": grid["br"], "heads": count} if grid.get("br") else None,
    }


def _commander(keys: Json, player: str) -> Json:
    played = {"player": player or keys.get("name") or "A player"} if keys.get("pc") else {}
    return {"id": "", "name": "", "role": "commander"} | without(keys, "pc") | played


def _machine(engine: Json) -> Json:
    from battlemap.rules.grid.scenario.machine_specs import MachineEntry

    card = {key_of(key): value for key, value in engine["card"].items()}
    template = library("machines").get(fold(str(card.pop("template", ""))), {})
    keys = _read(
        MachineEntry, {**template, **card}, {"id": "it", "at": (0, 0), "kind": "machine", "ac": 15, "hp": 1}
    )
    dropped = ("side", "guard", "facing", "current_hp", "sections", "force")
    looks = {"engine": "trebuchet", "machine": "ballista", "hybrid": "catapult", "wall": "stone"}
    return (
        {"look": looks[keys["kind"]]}
        | {k: v for k, v in keys.items() if k not in dropped and v is not None}
        | {
            "id": engine["id"],
            "name": engine["name"],
            "at": [0, 0],
            "full_hp": keys["hp"],
            "hp": max(1, keys["hp"] - engine["damage"]),
            "range": keys.get("range") or None,
            "abilities": [{"id": fold(name)} for name in keys.get("abilities") or ()],
        }
    )


def _character(hero: Json, day: int) -> Json:
    from battlemap.rules.grid.scenario.hero_specs import HeroEntry

    worn = hero["worn"] if day <= hero["fought"] + 1 else {}
    keys = {k: v for k, v in _read(HeroEntry, hero["card"] | worn, {"id": "it"}).items() if v is not None}
    same = (
        "player",
        "level",
        "charisma",
        "strength",
        "initiative",
        "speed",
        "spell_dc",
        "range",
        "icon",
        "notes",
    )
    slots, hp = keys.get("slots", []), keys.get("hp") or None
    return {key: keys[key] for key in same if key in keys} | {
        "id": hero["id"],
        "name": hero["name"],
        "character_class": keys.get("class", ""),
        "damage": keys.get("damage", 5 + 2 * keys.get("level", 1)),
        "full_slots": slots,
        "slots": [*keys.get("slots_left", slots), *[0] * len(slots)][: len(slots)],
        "spells": list(map(fold, keys.get("spells", ()))),
        "abilities": list(map(fold, keys.get("abilities", ()))),
        "full_hp": hp or keys.get("current_hp"),
        "hp": keys.get("current_hp", hp),
        "portrait": _portrait(hero["card"]),
        "fate": "well" if hero["status"] == "fighting" else hero["status"],
    }


def _army(army: Json) -> Json:
    return without(army, "engines") | {
        "units": list(map(_troop, army["units"])),
        "machines": list(map(_machine, army["engines"])),
    }


def _heroes(army: Json, day: int) -> list[Json]:
    return [_character(hero, day) for hero in army["heroes"]]


def _records(army: Json) -> Json:
    passing = ("fought", "spirit", "rested")
    found = {
        member["id"]: member.get("record", {}) | {key: member[key] for key in passing if key in member}
        for member in (*army["units"], *army["engines"], *army["heroes"])
    }
    return {key: record for key, record in found.items() if any(record.values())}


def _host(scenario: Json, side: str) -> Json:
    """Return the troops, machines and heroes that a battle's scenario gave to one side."""
    on_the_grid, troops = scenario["mode"] == "grid", dict[str, Json]()
    for unit in (keys for keys in scenario["units"] if keys["side"] == side):
        card = without(unit, "id", "side", "at", "facing", "creatures")
        creatures = unit.get("creatures") or [{"name": unit["name"], "cr": "2", "count": unit["count"]}]
        heads = [{"creature": creature, "fit": creature["count"]} for creature in creatures]
        cards = {"grid": card, "locations": {}} if on_the_grid else {"grid": {}, "locations": card}
        troops[unit["id"]] = _troop(unit | cards | {"heads": heads}) | {"riders": []}
    heroes = []
    for hero in scenario.get("heroes" if on_the_grid else "party", ()):
        if hero.get("unit") in troops:
            troops[hero["unit"]]["riders"].append(hero["id"])
            heroes.append(_character(hero | {"card": hero, "worn": {}, "fought": 0, "status": "fighting"}, 0))
    machines = [
        _machine(keys | {"card": keys, "damage": keys["hp"] - keys["current_hp"]}) | {"guard": keys["guard"]}
        for keys in scenario.get("machines", ())
        if keys.get("guard") in troops and "current_hp" in keys
    ]
    return {"units": list(troops.values()), "machines": machines, "heroes": heroes}


def _battle(battle: Json, fields: Json) -> Json:
    kept = without(battle, "scenario", "sides", "armies")
    if not battle["scenario"]:
        return kept
    scenario, sides = json.loads(battle["scenario"]), battle["sides"]
    if scenario["mode"] == "grid":
        # They are listed from west to east, and the first holds any walls.
        sides = roles = [side["id"] for side in scenario["sides"] if side["id"] in sides]
        holder = sides[0]
    else:
        roles, places = ["party", "enemy"], [each["id"] for each in scenario["locations"]]
        nearest = min(scenario["units"], key=lambda unit: places.index(unit["at"]))
        holder = sides[roles.index(nearest["side"])]
    # A battle that is being fought holds every army that went in. Two of them carry all the troops.
    armies = [{"id": key, "name": key, "side": sides[0], "at": battle["at"]} for key in battle["armies"]]
    for number, (side, role) in enumerate(zip(sides, roles, strict=True)):
        armies[number] |= {"side": side} | _host(scenario, role)
    place = {"id": battle["at"], "name": battle["at"], "position": [0, 0]} | fields.get(battle["at"], {})
    place |= {"holder": holder, "mode": scenario["mode"]}
    if scenario["mode"] == "locations" and not place.get("ground"):
        # On a ground of its own the holder stands first, as it did on every map.
        place["ground"] = json.dumps(
            {key: scenario[key] for key in ("backdrop", "locations", "routes") if key in scenario}
        )
    return kept | {"line_up": {"place": place, "armies": armies, "camps": [[side] for side in sides]}}


@remembered
def _book(every_battle: Json, pictures: Json) -> tuple[Json, Json]:
    """Split the keys for every battle into the war's book and the text of the rest."""
    from battlemap.rules.grid.definitions.ability import Ability
    from battlemap.rules.grid.definitions.spell import Spell
    from battlemap.rules.locations.model.book import UnitType

    models: dict[str, type[Schema]] = {"abilities": Ability, "spells": Spell, "unit_types": UnitType}
    book: dict[str, Any] = {kind: {} for kind in models} | {"pictures": pictures}
    texts = {}
    for mode, keys in every_battle.items():
        rest = {key_of(key): value for key, value in keys.items()}
        for kind, model in models.items():
            with suppress(BadInput):
                entries = validate(adapter_for(list[model]), rest.get(kind, []), library)  # type: ignore[valid-type]
                book[kind] |= {each.id: each.model_dump(mode="json", by_alias=True) for each in entries}  # type: ignore[attr-defined]
                rest.pop(kind, None)
        if rest:
            texts[mode] = json.dumps(rest)
    return book, texts


def _war(state: Json) -> Json:
    armies = each(state, "armies", _army)
    heroes = each(state, "armies", _heroes, state["day"])
    fields = {
        key: {k: place[k] for k in ("name", "field", "ground")} for key, place in state["places"].items()
    }
    book, every_battle = _book(state["every_battle"], state["pictures"])
    return without(state, "raised", "pictures") | {
        "armies": armies | {key: armies[key] | {"heroes": own} for key, own in heroes.items() if own},
        "records": {
            key: record for own in each(state, "armies", _records).values() for key, record in own.items()
        },
        "battles": each(state, "battles", _battle, fields),
        "every_battle": every_battle,
        "book": book,
    }


STATES: StateUpgrades = {"war": _war}

"""Characters, from format 2's PCs, heroes, commanders and PC markers."""

import re

from battlemap.files.migrations.to_format_3.upgrading import StateUpgrades, each, remembered, without
from battlemap.rules.core.system import Json

_CHARACTER: Json = {
    "role": "hero",
    "player": "",
    "character_class": "",
    "level": 1,
    "charisma": 0,
    "strength": 0,
    "initiative": 0,
    "stealthy": False,
    "speed": 30,
    "spell_dc": 13,
    "damage": 7,
    "range": 0,
    "slots": [],
    "full_slots": [],
    "spells": [],
    "abilities": [],
    "hp": None,
    "full_hp": None,
    "icon": "",
    "portrait": "",
    "notes": "",
    "fate": "well",
    "harm": [],
}
_UNPLACED: Json = {"side": "", "at": [0, 0], "unit": None, "reserve": False, "arrives": None, "last_round": 0}
# Format 2 kept only the words of a cost, so these tell the ones that a rest does not mend.
_LASTING = re.compile(r"−\d|injury \d|madness|until repaired|on later")


def _pc(pc: Json) -> Json:
    harm = [
        cost | {"lasting": cost["source"] == "The GM" or bool(_LASTING.search(cost["text"]))}
        for cost in pc["costs"]
    ]
    return _CHARACTER | without(pc, "costs") | {"harm": harm, "earlier_harm": 0}


def _party(party: Json) -> Json:
    return {key: _pc(pc) for key, pc in party.items()}


_latest_party = remembered(_party)


def _locations(state: Json) -> Json:
    rewind = state["rewind"]
    return state | {
        "party": _latest_party(state["party"]),
        "rewind": rewind and rewind | {"party": _party(rewind["party"])},
    }


def _on_the_grid(person: Json, held: list[Json]) -> Json:
    """Return a grid's character with these fields and abilities, and the usual for the rest."""
    uses = [one for one in held if one["ready_in"] or one["used"] or one["recharging"] or one["ended"]]
    return _CHARACTER | _UNPLACED | person | {"abilities": [one["id"] for one in held], "uses": uses}


def _commander(commander: Json | None, unit: Json) -> Json | None:
    """Return the character of a unit's own commander, or None for a common one or nobody."""
    if not commander or not any(commander.values()):
        return None
    person = {key: commander[key] for key in ("name", "charisma", "strength", "stealthy")}
    player = (unit["player"] or commander["name"] or "A player") if commander["pc"] else ""
    person |= {"id": f"commander-of-{unit['id']}", "role": "commander", "player": player}
    return _on_the_grid(person, commander["abilities"])


def _unit(
    unit: Json, deputies: dict[str, tuple[str, Json | None]], openers: list[str]
) -> tuple[Json, Json | None]:
    """Return the unit and its own commander. `deputies` has, by unit, its hero and whom they replace."""
    leader, own = deputies.get(unit["id"], (None, unit["commander"]))
    commander = _commander(own, unit)
    key = commander["id"] if commander else "" if own else None
    held = [*unit["abilities"], *(unit["commander"]["abilities"] if unit["commander"] else ())]
    applied = [one["id"] for one in held if one["id"] in openers and unit["status"] != "reserve"]
    return unit | {"commander": key, "leader": leader, "applied": applied}, commander


def _hero(hero: Json, units: Json) -> Json:
    # A unit used to hold a copy of the hero who led it, and their abilities were used up there.
    copy = units[hero["unit"]]["commander"] if hero["leads"] and hero["unit"] else None
    held = (copy if copy and copy["hero"] == hero["id"] else hero)["abilities"]
    person = without(hero, "leads", "deputy", "calling", "status")
    fate = "well" if hero["status"] == "fighting" else hero["status"]
    return _on_the_grid(person | {"character_class": hero["calling"], "fate": fate}, held)


def _marker(marker: Json) -> Json | None:
    if marker["kind"] != "pc":
        return None
    person = {key: marker[key] for key in ("id", "name", "at", "unit")}
    return _on_the_grid(person | {"role": "marker", "player": marker["name"], "secret": marker["secret"]}, [])


@remembered
def _units_and_characters(units: Json, heroes: Json, markers: Json, book: Json | None) -> Json:
    deputies = {h["unit"]: (key, h["deputy"]) for key, h in heroes.items() if h["leads"] and h["unit"]}
    # The abilities that work at the start. `book` is None until then.
    abilities = book["abilities"] if book else {}
    openers = [
        key for key, one in abilities.items() if any("battle-starts" in t["when"] for t in one["triggers"])
    ]
    pairs = each({"units": units}, "units", _unit, deputies, openers)
    pcs = each({"markers": markers}, "markers", _marker)
    return {
        "units": {key: unit for key, (unit, _) in pairs.items()},
        "characters": {commander["id"]: commander for _, commander in pairs.values() if commander}
        | {key: pc for key, pc in pcs.items() if pc}
        | {key: _hero(hero, units) for key, hero in heroes.items()},
        "other_markers": {key: marker for key, marker in markers.items() if not pcs[key]},
    }


def _grid(state: Json) -> Json:
    book = state["book"] if state["turn"]["round"] else None
    kept = without(state, "heroes", "markers")
    return kept | _units_and_characters(state["units"], state["heroes"], state["markers"], book)


STATES: StateUpgrades = {"grid": _grid, "locations": _locations}

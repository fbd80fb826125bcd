"""The house rule `traits` is off in what format 2 saved, so that no creature gains one in mid-fight."""

import json

from battlemap.files.migrations.to_format_3.upgrading import StateUpgrades, each, remembered
from battlemap.rules.core.schema import key_of
from battlemap.rules.core.system import Json


@remembered
def _without_traits(house_rules: Json) -> Json:
    return house_rules | {"traits": False}


def _unit(unit: Json) -> Json:
    """Return the unit with no siege damage of its own, if it had the figure that all were given."""
    card = unit["card"]
    return unit | {"card": card | {"siege_damage": ""}} if card["siege_damage"] == "1d4" else unit


def _burning(trigger: Json) -> Json:
    effects = [e | {"burns": True} if e["do"] == "casualties" else e for e in trigger["effects"]]
    return trigger | {"effects": effects}


@remembered
def _book(book: Json) -> Json:
    """Return the abilities with hot oil as fire, which matters only once `traits` is on."""
    if not (oil := book["abilities"].get("hot-oil")):
        return book
    oil = oil | {"triggers": list(map(_burning, oil.get("triggers", ())))}
    return book | {"abilities": book["abilities"] | {"hot-oil": oil}}


def _grid(state: Json) -> Json:
    return state | {
        "book": _book(state["book"]),
        "house_rules": _without_traits(state["house_rules"]),
        "units": each(state, "units", _unit),
    }


def _war(state: Json) -> Json:
    keys = json.loads(state["every_battle"].get("grid", "{}"))
    rules = keys.get("house_rules")
    typed = {key_of(key): value for key, value in rules.items()} if isinstance(rules, dict) else {}
    keys["house_rules"] = typed | {"traits": False}
    return state | {"every_battle": state["every_battle"] | {"grid": json.dumps(keys)}}


STATES: StateUpgrades = {"grid": _grid, "war": _war}

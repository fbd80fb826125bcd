"""Conditions and effects, from format 2.

Modifiers, hazards, lasting spells, hindrances and heroes' concentration become one list of conditions. A
spell's kind and its keys become its effects.
"""

from battlemap.files.migrations.to_format_3.upgrading import StateUpgrades, each, remembered, without
from battlemap.rules.core.system import Json

_DO = {"blast": "damage", "wound": "damage", "hinder": "condition", "fear": "retreat-check"}
_OF_AN_EFFECT = (
    *("per_level", "type", "second_damage", "second_type", "save", "dc", "save_cancels", "difficult", "fog"),
)
_GONE = {*_OF_AN_EFFECT, "kind", "damage", "rounds", "creatures", "modifiers"}


def _effects(spell: Json) -> list[Json]:
    kind = spell["kind"]
    if kind == "blessing":
        return [{"do": "modifier", **part, "rounds": spell["rounds"]} for part in spell["modifiers"]]
    effect = {"do": _DO.get(kind, kind), "amount": spell["damage"]} | {k: spell[k] for k in _OF_AN_EFFECT}
    effect["rounds"] = spell["rounds"] if kind in ("lasting", "wall") else None
    effect["creatures"] = spell["creatures"] if kind == "heal" else None
    effect["condition"] = "hindered" if kind == "hinder" else None
    return [effect]


def _spell(old: Json) -> Json:
    spares = old["spares_friends"] or old["kind"] == "fear"
    new = {"effects": _effects(old), "spares_friends": spares, "on_a_friend": old["kind"] == "blessing"}
    return without(old, *_GONE) | new


@remembered
def _spells(spells: Json) -> Json:
    return {key: _spell(spell) for key, spell in spells.items()}


def _with_powers(holder: Json) -> Json:
    return holder | {"powers": list(map(_spell, holder["powers"]))} if holder.get("powers") else holder


def _unit(unit: Json) -> Json:
    groups = [group | {"creature": _with_powers(group["creature"])} for group in unit["card"]["groups"]]
    return without(unit, "hindered") | {"card": _with_powers(unit["card"]) | {"groups": groups}}


def _hero(hero: Json) -> Json:
    return without(hero, "focus", "focus_on")


def _modifier(old: Json, heroes: Json) -> Json:
    casters = (
        k for k, hero in heroes.items() if (hero["focus_on"], hero["focus"]) == (old["unit"], old["name"])
    )
    caster = next(casters, "")
    new = {"kind": "modifier", "on": old["unit"], "source": caster, "concentration": bool(caster)}
    new["adjustment"] = {key: old[key] for key in ("stat", "amount", "edge", "dice", "factor")}
    return new | {key: old[key] for key in ("name", "until", "until_turn", "only_if")}


def _hazard(old: Json) -> Json:
    effect = {"do": "hazard", "amount": old["amount"], "only_if": old["only_if"]}
    new = {"kind": "hazard", "source": old["laid_by"], "effect": effect}
    return new | {key: old[key] for key in ("name", "box", "only_if")}


def _lasting(old: Json) -> Json:
    spell, caster = old["spell"], old["caster"]
    return {
        "kind": "wall" if old["wall"] else "lasting",
        "name": spell["name"],
        "on": old["wall"],
        "area": old["area"],
        "source": caster,
        "concentration": spell["concentration"] and bool(caster),
        "until": old["until"],
        "until_turn": caster or None,
        "effect": _effects(spell)[0] | {"dc": old["dc"] if spell["save"] else None},
        "upcast": max(0, old["slot"] - spell["level"]),
        "spared_side": old["side"] if spell["spares_friends"] else "",
    }


def _hindrances(unit: Json) -> list[Json]:
    """Return the unit's hindrance as conditions. Its caster was not noted, so it runs its one turn."""
    old = unit["hindered"]
    kinds = [kind for kind, has in (("hindered", old["name"]), ("stalled", old["stalls"])) if has]
    return [
        {"kind": k, "name": old["name"] or "fear", "on": unit["id"], "turns": old["turns"]} for k in kinds
    ]


def _grid(state: Json) -> Json:
    conditions = [_modifier(old, state["heroes"]) for old in state["effects"]]
    conditions += [*map(_hazard, state["hazards"]), *map(_lasting, state["lasting"])]
    conditions += [new for unit in state["units"].values() if unit["hindered"] for new in _hindrances(unit)]
    return without(state, "effects", "hazards", "lasting") | {
        "conditions": conditions,
        "spells": _spells(state["spells"]),
        "units": each(state, "units", _unit),
        "heroes": each(state, "heroes", _hero),
        "turn": without(state["turn"], "scorched") | {"entered": state["turn"]["scorched"]},
    }


STATES: StateUpgrades = {"grid": _grid}

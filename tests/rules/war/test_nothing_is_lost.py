"""Random troops and characters go through a battle, a war and more battles, and come out as they went in.

Their fields are filled from the models' own lists, so a field that is added later is tried too.
"""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import fields, replace
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Union, get_args, get_origin

import pytest

import battlemap
from battlemap import BadInput, Refusal
from battlemap.files.scenarios import read_scenario, write_scenario
from battlemap.rules.armies.force import together
from battlemap.rules.armies.troop import COUNTS, Troop
from battlemap.rules.core.characters import Character, Fate
from battlemap.rules.core.characters.sheets import Sheet
from battlemap.rules.grid.fitting import unfitted
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry
from battlemap.rules.grid.scenario.unit_specs import CommanderEntry, GridCard
from battlemap.rules.locations.scenario.unit_specs import LocationCard

# What says where a piece is and how it fares in one battle, and so is not meant to last.
PASSING = {"facing", "morale", "routing", "last_line", "hidden", "reserve", "arrives", "stance", "modifiers"}
PASSING |= {"applied", "temp_hp", "wounds", "raised_for", "announced", "cast", "lent"}
PASSING |= {"current_br", "out_of", "raised", "fatal", "force", "broken", "spent", "slots_left", "current_hp"}
# For the fields whose types allow values that the rules do not. Pictures have a test of their own.
GIVEN = {
    "cr": ["1/2", "1"],
    "count": [40, 57, 90],
    "mount": [False],
    "size": ["small", "medium"],
    "speed": [20, 40],
    "siege_damage": ["2d6"],
    "bound_to": [None],
    "picture": [None],
    "id": [None],
    "saves": [{"wisdom": 3}],
    "adjust": [{"attack": 2}],
    "powers": [[{"name": "Spit", "size": 20, "damage": "2d6"}]],
    "brigade": ["Van"],
    "class": ["Wizard", "Witch-finder"],
    "slots": [[3, 1]],
    "spells": [["fireball"]],
    "innate": [{"fog cloud": 2}],
    "dice": ["2d6+1"],
    "creature": [{"name": "Chief", "cr": "3", "resists": ["cold"], "saves": {"wisdom": 2}}],
    "features": [["rage"]],
    "harm": [["A limp"]],
    "type": ["archers", "militia"],
    "footing": [-1, 1],
}
ABILITIES = {GridCard: [["born-warriors"]], CommanderEntry: [["born-leader"]], Sheet: [["born-leader"]]}


def value_of(rng, kind):
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return value_of(rng, inner[0])
    if origin in (Union, UnionType):
        return value_of(rng, next(each for each in inner if each is not NoneType))
    if origin is tuple:
        return [value_of(rng, inner[0])]
    if kind in (bool, int, str):
        return {bool: rng.random() < 0.7, int: rng.randint(2, 9), str: f"Word {rng.randrange(10**6)}"}[kind]
    if issubclass(kind, Enum):
        return rng.choice(list(kind)).value
    return keys_of(rng, kind)


def keys_of(rng, model):
    """Return a value for every key of a model that is meant to last."""
    keys, given = {}, GIVEN | {"abilities": ABILITIES.get(model)}
    if model is CreatureEntry:
        given["type"] = ["undead", "giant"]
    for name, field in model.model_fields.items():
        key = field.alias or name
        if key not in PASSING or (model is LocationCard and key == "morale"):
            keys[key] = rng.choice(given[key]) if key in given else value_of(rng, field.annotation)
    return {key: value for key, value in keys.items() if value is not None}


def state(battle):
    return battle._controller.state


def first_battle(rng, mode):
    """Return a battle whose units and heroes have every key, but for one unit that has few."""
    sides, units, heroes = ("party", "enemy"), [], []
    for number in range(8):
        side, key = sides[number % 2], f"u{number}"
        if mode == "grid":
            unit = keys_of(rng, GridCard) | {"creatures": [keys_of(rng, CreatureEntry)], "br": 20}
            unit |= {"at": [3 + 6 * number, 5 + 20 * (number % 2)], "speed": 100}
        else:
            unit = keys_of(rng, LocationCard) | {"at": side}
        units.append(unit | {"id": key, "side": side})
        if side == "party":
            leads = {"leads": rng.random() < 0.5} if mode == "grid" else {}
            heroes.append(keys_of(rng, Sheet) | {"id": f"h{number}", "unit": key} | leads)
    places = {"locations": [{"id": side} for side in sides], "routes": [{"between": sides}], "party": heroes}
    return battlemap.new_battle(
        {"mode": mode, "units": units} | ({"heroes": heroes} if mode == "grid" else places), seed=1
    )


def meet(war, mode):
    war.give({"do": "place", "place": {"id": "field", "mode": mode}})
    for key in state(war).armies:
        war.give({"do": "edit", "army": key, "at": "field"})
    war.give({"do": "fight", "at": "field"})
    return war.battle_at("field")


def roster(war):
    return {each.id: each for each in together(state(war).armies.values()).members}


def meddle(rng, battle, mode):
    """Split, merge, reinforce, hurt and capture at random. Return who was touched, and the heads added."""
    touched, added = set(), Counter()
    for number in range(10):
        units = [
            key for key, unit in state(battle).units.items() if unit.on_field and key not in ("u0", "u1")
        ]
        one, other = rng.sample(units, 2)
        unit, new = state(battle).units[one], {"id": f"{mode}-{rng.randrange(10**6)}"}
        if mode == "grid":
            wolves = {"creatures": [{"name": "Wolf", "count": 30}], "at": [3, 3 + 5 * number], "force": True}
            orders = [
                {"do": "split", "unit": one, "count": rng.randint(5, 30)},
                {"do": "merge", "units": [one, other]},
                {"do": "edit", "unit": one, "current_br": rng.randint(1, unit.br)},
                {"do": "reinforce", "force": True, "unit": new | wolves | {"side": unit.side}},
                {"do": "edit-hero", "hero": "h2", "status": "captured"},
            ]
        else:
            orders = [
                {"do": "edit", "unit": one, "status": "destroyed"} if len(units) > 4 else {"do": "start"},
                {
                    "do": "reinforce",
                    "unit": new | {"side": unit.side, "at": unit.at, "type": "militia", "count": 30},
                },
                {"do": "edit-pc", "pc": "h2", "fate": "captured"},
            ]
        with suppress(BadInput, Refusal):
            battle.give(order := rng.choice(orders))
            if order["do"] == "reinforce":
                added["Wolf" if mode == "grid" else "Militia"] += 30
            touched |= {one, other, "h2", "u2"} if "unit" in order or "units" in order else {"h2", "u2"}
    return touched, added


@pytest.mark.parametrize("mode", ["grid", "locations"])
@pytest.mark.parametrize("seed", range(4))
def test_every_head_and_every_untouched_field_comes_through(mode, seed, tmp_path):
    rng = random.Random(seed)
    first = first_battle(rng, mode)
    war = first.next_battle(war=True)
    war.start()
    for later in rng.sample(["grid", "locations"], 2):
        before, raised = roster(war), state(war).raised
        touched, added = meddle(rng, battle := meet(war, later), later)
        battle.give({"do": "finish", "winner": "party"})
        war.give({"do": "result", "at": "field"})
        after = roster(war)
        # A hero whose company fell has gone to another.
        fallen = (
            after[key] for key in touched if isinstance(after.get(key), Troop) and not after[key].groups
        )
        bereft = {hero for troop in fallen for hero in getattr(before.get(troop.id), "riders", ())}
        touched |= {key for key, each in after.items() if bereft.intersection(getattr(each, "riders", ()))}
        assert state(war).raised == raised + added
        troops = [each for each in after.values() if isinstance(each, Troop)]
        assert min(getattr(heads, which) for each in troops for heads in each.heads for which in COUNTS) >= 0
        assert {key: after[key] for key in before.keys() - touched} == {
            key: before[key] for key in before.keys() - touched
        }
        assert replace(after["h2"], fate=Fate.WELL) == replace(before["h2"], fate=Fate.WELL)

    write_scenario(path := tmp_path / "war.toml", war._controller.system.written(state(war)))
    again = battlemap.new_battle(read_scenario(path))
    assert roster(again) == roster(war)

    again.start()
    again.give({"do": "edit-unit", "member": "u0", "spirit": 0})
    last = state(meet(again, mode))
    for each in (state(first), last, state(first.next_battle())):
        assert lasting(each, mode) == lasting(state(first), mode)


def lasting(battle, mode):
    """Return every field of a battle's first unit and first hero, but for where they stand."""
    unit = replace((unfitted(battle) if mode == "grid" else battle).units["u0"], at=None)
    if mode == "locations":
        return replace(unit, rank=0), battle.party["h0"].character
    commander = battle.characters[unit.commander].character
    typed = [each for each in battle.conditions if each.on == "u0"]
    return replace(unit, facing=None, brigade=None), commander, typed, battle.heroes["h0"].character


def test_a_sheet_has_a_key_for_every_field_of_a_character():
    """So the random sheets above try them all."""
    spelt_otherwise = {"id", "role", "fate", "full_slots", "full_hp", "portrait", "secret"}
    assert {each.name for each in fields(Character)} - spelt_otherwise <= Sheet.model_fields.keys()

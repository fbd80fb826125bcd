"""The JSON and XML of other tools: the ways in which each varies, and what a spoilt value costs."""

import copy
import json
import random
import re
from pathlib import Path

import pytest

from battlemap.files.creatures import read_pasted
from tests.files.creatures import test_five_e_tools_monsters as tools
from tests.files.creatures import test_foundry_actors as foundry

SMALL = Path(__file__).parents[2] / "fixtures" / "creatures"
WORDS = "A 30-foot cone: a DC 13 Dexterity saving throw, taking 21 (6d6) cold damage on a failure, or half."
BREATH = {key: value for key, value in tools.COLD.items() if key != "recharge"}
SPINE = "Ranged Weapon Attack: +5 to hit, range 60/240 ft., one target."
SCORES = {"strength": 14, "dexterity": 16, "constitution": 13, "intelligence": 7, "wisdom": 12, "charisma": 9}
COMMON = {"name": "Drake", "size": "large", "hit_points": 52, "armor_class": 14}
BITS = (
    COMMON
    | SCORES
    | {"challenge_rating": 3, "speed": {"walk": "35 ft."}, "senses": {"passive_perception": 14}}
)
BITS |= {"proficiencies": [{"value": 6, "proficiency": {"name": "Skill: Stealth"}}]}
BITS |= {
    "damage_immunities": ["cold"],
    "actions": [{"name": "Cold Breath", "desc": WORDS, "usage": {"min_value": 5}}],
}
V2 = COMMON | {"challenge_rating": 3, "ability_scores": SCORES, "speed": {"walk": 35, "unit": "feet"}}
V2 |= {"saving_throws": {"wisdom": 3}, "skill_bonuses": {"stealth": 6}, "initiative_bonus": 5}
V2 |= {"resistances_and_immunities": {"damage_immunities": [{"key": "cold"}]}}
V2 |= {
    "actions": [
        {"name": "Cold Breath", "desc": WORDS, "usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5}}
    ]
}
ROW = COMMON | {f"ability_score_{name}": score for name, score in SCORES.items()}
ROW |= {
    "challenge_rating_decimal": "3.000",
    "walk": 35.0,
    "fly": None,
    "unit": None,
    "saving_throw_wisdom": 3,
}
ROW |= {
    "skill_bonus_stealth": 6,
    "damage_resistances": ["cold", "slashing"],
    "nonmagical_attack_resistance": True,
}


def sample(name):
    return (SMALL / name).read_text("utf-8")


def record(name):
    """Return the first creature of a sample, out of whatever holds it."""
    document = json.loads(sample(name))
    listed = document if isinstance(document, list) else document.get("results") or document.get("monster")
    first = listed[0] if listed else document
    return first.get("fields", first)


def found(document):
    return read_pasted(document if isinstance(document, str) else json.dumps(document)).found[-1]


def has(document, figures):
    creature = found(document).creature
    return tools.has(creature | (creature["saves"] or {}), figures)


def changed(name, **keys):
    stored = record(name)
    stored.get("stats", stored).update(keys)
    return stored


def stored_v1(**keys):
    return [
        {"model": "api.monsterspell", "fields": {"spell": "x"}},
        {"fields": changed("open5e-fixture.json", **keys)},
    ]


def served_v1(**keys):
    return changed("open5e-passive-disagrees.json", **keys)


def fight_club(more):
    return sample("fight-club.xml").replace("</monster>", f"{more}</monster>")


def fight_club_breath(limit):
    return fight_club(
        f"<action><name>Cold Breath</name><recharge>{limit}</recharge><text>{WORDS}</text></action>"
    )


def improved(**keys):
    return changed("improved-initiative-hover.json", **keys)


RECHARGES, ONCE = {"powers": [BREATH | {"recharge": 5}]}, {"powers": [BREATH | {"once": True}]}
VARIATIONS = [
    (stored_v1(speed_json='{"swim": 20, "walk": 10, "hover": true}'), {"speed": 10, "flying": False}),
    (
        stored_v1(actions_json="null", skills_json="False", damage_immunities="False"),
        {"range": None, "immune": []},
    ),
    (
        stored_v1(bonus_actions_json=json.dumps([{"name": "Spit", "desc": SPINE.replace("240", "300")}])),
        {"range": 300},
    ),
    (stored_v1(speed="35 ft.", speed_json={"walk": 35, "fly": 50}), {"speed": 50}),
    (stored_v1(challenge_rating="", cr=0.0), {"cr": "0"}),
    (served_v1(perception=4, senses="passive Perception 14"), {"perception": 4, "passive_perception": 14}),
    (served_v1(perception=12, senses="passive Perception 22"), {"perception": 12, "passive_perception": 22}),
    (served_v1(perception=14, senses="darkvision 60 ft."), {"perception": 4, "passive_perception": 14}),
    (served_v1(perception=4, senses=""), {"perception": 4, "passive_perception": 14}),
    (served_v1(perception=15, skills={"PERCEPTION": "+3"}), {"perception": 3}),
    (
        served_v1(index=7, stealth=6, wisdom_save=4, speed="30 ft., fly 60 ft."),
        {"stealth": 6, "wisdom": 4, "speed": 60},
    ),
    (V2, RECHARGES | {"initiative": 5, "immune": ["cold"], "wisdom": 3}),
    (V2 | {"actions": [{"name": "Cold Breath", "desc": WORDS, "uses_type": "RECHARGE_AFTER_REST"}]}, ONCE),
    (
        V2 | {"actions": [{"name": "Spine", "desc": SPINE, "action_type": "LEGENDARY_ACTION"}]},
        {"range": None},
    ),
    ([{"fields": ROW}], {"cr": "3", "speed": 35, "stealth": 6, "wisdom": 3, "resists": ["cold"], "hp": 52}),
    (BITS, RECHARGES | {"stealth": 6, "passive_perception": 14}),
    (BITS | {"armor_class": [{"type": "natural", "value": 13}, {"type": "armor", "value": 15}]}, {"ac": 15}),
    (BITS | {"armor_class": [{"type": "dex", "value": 12}, {"type": "spell", "value": 15}]}, {"ac": 12}),
    (
        BITS
        | {"actions": [{"name": "Cold Breath", "desc": WORDS, "usage": {"type": "recharge after rest"}}]},
        ONCE,
    ),
    (
        changed("critterdb.json", skills=[{"name": "Stealth", "proficient": False, "value": 0}]),
        {"stealth": 0},
    ),
    (changed("critterdb.json", hitPoints=None, numHitDie=10, proficiencyBonus=None), {"hp": 45}),
    (changed("critterdb.json", actions=[{"name": "<b>Cold Breath</b> (1/Day)", "description": WORDS}]), ONCE),
    (
        changed("tetra-cube.monster", specialdamage=[{"name": "Acid", "type": "i"}]),
        {"immune": ["acid", "poison"]},
    ),
    (changed("tetra-cube.monster", bonusActions=[{"name": "Spine", "desc": SPINE}]), {"range": 240}),
    (changed("tetra-cube.monster", cr="*", customCr="3 (700 XP)", customProf=5), {"cr": "3", "stealth": 7}),
    (changed("tetra-cube.monster", armorName="other", otherArmorDesc="17 (bark)"), {"ac": 17}),
    (improved(InitiativeModifier=3), {"initiative": 5}),
    (improved(Type="monstrosity", Speed=["walk 25 ft.", "climb 50 ft."]), {"size": "medium", "speed": 25}),
    (improved(BonusActions=[{"Name": "Cold Breath", "Usage": "Recharge 5-6", "Content": WORDS}]), RECHARGES),
    (
        improved(
            Actions=[
                {"Name": "Breath Weapons (Recharge 5-6)", "Content": "It uses one of the following."},
                {"Name": "Cold Breath", "Content": WORDS},
            ]
        ),
        RECHARGES,
    ),
    (changed("kobold-plus.json", init="-1", cr=2), {"dexterity": -1, "cr": "2"}),
    (changed("kobold-plus.json", init="", ac="15 (natural armor)"), {"dexterity": 0, "ac": 15}),
    (changed("kobold-plus.json", hp="1,050", size="Small or Medium"), {"hp": 1050, "size": "small"}),
    (fight_club("<init>6</init>"), {"initiative": 6}),
    (
        fight_club("<resist>piercing from nonmagical attacks</resist><resist>fire</resist>"),
        {"resists": ["cold", "fire"]},
    ),
    (fight_club_breath("D5"), RECHARGES),
    (fight_club_breath("SHORT"), ONCE),
    (fight_club_breath("1/DAY"), ONCE),
]


@pytest.mark.parametrize(("document", "figures"), VARIATIONS, ids=range(len(VARIATIONS)))
def test_a_variation_of_a_format(document, figures):
    assert has(document, figures)


def test_open5e_s_rows_say_if_the_actions_are_in_another_file():
    creature = {"model": "api_v2.creature", "pk": "drake", "fields": ROW}
    action = {"name": "Cold Breath", "desc": WORDS, "parent": "drake", "action_type": "ACTION"}
    action |= {"uses_type": "RECHARGE_ON_ROLL", "uses_param": 5}
    both = [creature, {"model": "api_v2.creatureaction", "fields": action}]
    assert has(both, RECHARGES) and "another file" not in str(found(both).assumed)
    assert "another file" in str(found([creature]).assumed)


FOUNDRY = foundry.actor(
    foundry.item("Fire Breath", foundry.save(), uses=foundry.RECHARGE),
    foundry.item(
        "Cold Breath",
        save={"ability": "con", "dc": 12, "scaling": "flat"},
        target={"value": 15, "type": "cone"},
        damage={"parts": [["2d6", "cold"]]},
        recharge={"value": 6},
    ),
    foundry.worn("shield", 2),
    effects=[{"name": "Ward", "changes": [{"key": "system.traits.dr.value", "mode": 2, "value": "acid"}]}],
    attributes_init={"bonus": "@prof"},
)
CHANGES = {
    "action": [
        {"mode": "replaceArr", "replace": "Javelin", "items": tools.BOW},
        {"mode": "appendArr", "items": [tools.BREATH]},
        {"mode": "replaceTxt", "replace": "Cold", "with": "Acid"},
        {"mode": "scalarAddDc", "scalar": 2},
    ],
    "hp": {"mode": "scalarMultProp", "prop": "average", "scalar": 2},
    "speed": {"mode": "setProp", "prop": "fly", "value": 60},
    "_": [{"mode": "addSkills", "skills": {"stealth": 1}}, {"mode": "maxSize", "max": "M"}],
}
SAMPLES = ("5etools.json", "critterdb.json", "foundry-2024.json", "improved-initiative-hover.json")
SAMPLES += (
    "kobold-plus.json",
    "open5e-fixture.json",
    "open5e-v1-passive-in-perception.json",
    "tetra-cube.monster",
)
RECORDS = {name: record(name) for name in SAMPLES} | {"5e-bits": BITS, "Open5e v2": V2, "Open5e row": ROW}
RECORDS |= {"Foundry's powers": FOUNDRY, "5etools' copy": tools.copy("Ogre", CHANGES)}
# The name, the CR, and what holds them.
NEEDED = re.compile(
    r"(name|system(\.details(\.cr)?)?|stats(\.challengeRating)?|cr(\.cr)?|challenge\w*|_copy(\.name)?)", re.I
)
BLANK_OR_ODD = [None, "", "x", [], {}, 0, -1, 1.5, True, 10**30, "9" * 400]


def paths(value, above=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inner:
        yield (*above, key), each
        yield from paths(each, (*above, key))


def spoilt(stored, path, value):
    holder = stored = copy.deepcopy(stored)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return stored


@pytest.mark.parametrize("name", RECORDS)
def test_a_spoilt_value_costs_at_most_its_figure_and_with_a_remark(name):
    rng, stored, whole = random.Random(name), RECORDS[name], found(RECORDS[name])
    for path, value in paths(stored):
        if NEEDED.fullmatch(".".join(map(str, path))):
            continue
        # Other words, or a blank, may be what was meant. A value of another kind cannot be.
        assert found(spoilt(stored, path, rng.choice(BLANK_OR_ODD))).creature["cr"] == whole.creature["cr"]
        read = found(spoilt(stored, path, 7.25 if isinstance(value, dict | list) else [[7]]))
        assert read.creature == whole.creature or set(read.assumed) - set(whole.assumed), path


@pytest.mark.parametrize("tag", ["size", "ac", "hp", "speed", "dex", "wis", "passive"])
def test_a_spoilt_element_costs_only_its_figure_and_with_a_remark(tag):
    read = found(re.sub(rf"<{tag}>[^<]*", f"<{tag}>zz", sample("fight-club.xml")))
    assert '"zz"' in " ".join(read.assumed) and read.creature["range"] == 160

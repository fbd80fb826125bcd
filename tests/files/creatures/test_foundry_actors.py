"""Foundry's actors, as each version of its dnd5e system stores them."""

import json

import pytest
import yaml

from battlemap.files.creatures import read_pasted

SCORES = {"str": 19, "dex": 14, "con": 17, "int": 12, "wis": 13, "cha": 15}
FIRE = {"name": "Fire Breath", "shape": "cone", "size": 30, "damage": "6d6", "save": "dexterity", "dc": 14}
SLEEP = {
    "name": "Sleep Breath",
    "kind": "hinder",
    "shape": "cone",
    "size": 15,
    "save": "constitution",
    "dc": 14,
}
FIRE_WORDS = (
    "<p>**Fire Breath.** A 30-foot cone. Each creature makes a <strong>DC 14 Dexterity</strong> saving throw,"
    " taking <strong>21 (6d6) <em>fire damage</em></strong> on a failed save, or half as much.</p>"
)
SLEEP_WORDS = "<p><b>Sleep Breath.</b> A 15-foot cone. Each makes a DC 14 Constitution save or sleeps.</p>"
RECHARGE = {"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]}


def actor(*items, effects=(), flags=None, **changes):
    """A CR 5 drake. A keyword such as attributes_ac sets system.attributes.ac."""
    system = {
        "abilities": {name: {"value": score} for name, score in SCORES.items()},
        "attributes": {"ac": {"calc": "natural", "flat": 17}, "hp": {"max": 90}, "movement": {"walk": 40}},
        "details": {"cr": 5},
        "traits": {"size": "lg"},
    }
    for path, value in changes.items():
        *outer, key = path.split("_")
        table = system
        for each in outer:
            table = table.setdefault(each, {})
        table[key] = value
    record = {"name": "Kiln Drake", "type": "npc", "system": system, "items": list(items)}
    return record | {"effects": list(effects), "flags": {"dnd5e": flags or {}}}


def item(name, *activities, words="", kind="feat", **system):
    listed = {f"act{number}": each for number, each in enumerate(activities)}
    data = {"description": {"value": words}} | ({"activities": listed} if listed else {}) | system
    return {"_id": name.replace(" ", ""), "name": name, "type": kind, "system": data}


def save(ability="dex", shape="cone", size="30", parts=None, dc=None, on_save="half", unit="ft", **more):
    parts = [{"number": 6, "denomination": 6, "bonus": "", "types": ["fire"]}] if parts is None else parts
    return {
        "type": "save",
        "save": {"ability": [ability], "dc": dc or {"calculation": "con", "formula": "11"}},
        "target": {"template": {"type": shape, "size": size, "units": unit}},
        "damage": {"parts": parts, "onSave": on_save},
    } | more


def read(record):
    """Return the creature and the remarks on it, which are the same from JSON and from YAML."""
    dumped = yaml.dump(json.loads(json.dumps(record)), Dumper=yaml.CSafeDumper)
    (found,), (as_yaml,) = (read_pasted(text).found for text in (json.dumps(record), dumped))
    assert found == as_yaml
    return found.creature, found.assumed


def powers(*items, **changes):
    return read(actor(*items, **changes))[0]["powers"]


@pytest.mark.parametrize(
    ("stored", "limit"),
    [
        ({"uses": RECHARGE}, {"recharge": 5}),
        ({"uses": {"max": "1", "recovery": [{"period": "recharge"}]}}, {"recharge": 6}),
        ({"uses": {"max": "1", "recovery": [{"period": "recharge", "formula": ""}]}}, {"recharge": 6}),
        ({"uses": {"max": "@prof", "recovery": [{"period": "day"}]}}, {"once": True}),
        ({"uses": {"max": "1", "recovery": [{"period": "sr"}]}}, {"once": True}),
        ({"uses": {"max": "1", "recovery": [{"period": "turnStart"}]}}, {}),
        ({"uses": {"max": "", "recovery": []}}, {}),
    ],
)
def test_a_breath_s_uses_are_its_item_s_or_its_own(stored, limit):
    assert powers(item("Fire Breath", save(), **stored)) == [FIRE | limit]
    assert powers(item("Fire Breath", save(**stored))) == [FIRE | limit]


@pytest.mark.parametrize(
    ("name", "words", "part", "figures"),
    [
        ("Cold Breath", "", {"number": 6, "denomination": 6, "types": []}, {"type": "cold"}),
        ("Breath", "[[/damage average]] Acid damage", {"number": 6, "denomination": 6}, {"type": "acid"}),
        ("Fire Breath", "", {"number": 6, "denomination": 6, "bonus": "@mod"}, {"damage": "6d6+3"}),
        ("Fire Breath", "", {"number": 6, "denomination": 6, "bonus": "-1"}, {"damage": "6d6-1"}),
        (
            "Breath",
            "",
            {
                "number": 1,
                "denomination": 4,
                "custom": {"enabled": True, "formula": "(@prof + 1)d8[cold] + 2"},
            },
            {"damage": "4d8+2", "type": "cold"},
        ),
    ],
)
def test_a_breath_s_damage(name, words, part, figures):
    assert powers(item(name, save(parts=[part]), words=words)) == [FIRE | {"name": name} | figures]


def test_a_choice_of_types_a_second_part_and_a_save_that_cancels():
    parts = [{"number": 6, "denomination": 6, "types": ["acid", "cold"]}]
    parts.append({"number": 2, "denomination": 8, "types": ["poison"]})
    creature, remarks = read(actor(item("Fire Breath", save(parts=parts, on_save="none"), uses=RECHARGE)))
    second = {"second_damage": "2d8", "second_type": "poison"}
    assert creature["powers"] == [FIRE | {"type": "acid", "save_cancels": True, "recharge": 5} | second]
    assert remarks == ("Fire Breath does acid damage, the first of its choices",)


@pytest.mark.parametrize(
    ("dc", "changes", "wanted"),
    [
        ({"calculation": "", "formula": "17"}, {}, 17),
        ({"calculation": "", "formula": "8 + @prof + @abilities.str.mod"}, {}, 15),
        ({"calculation": "cha", "formula": "17"}, {"bonuses_spell": {"dc": "+2"}}, 15),
        ({"calculation": "spellcasting"}, {"attributes_spellcasting": "int"}, 12),
    ],
)
def test_a_dc_is_flat_or_set_by_an_ability(dc, changes, wanted):
    assert powers(item("Fire Breath", save(dc=dc)), **changes) == [FIRE | {"dc": wanted}]


@pytest.mark.parametrize("names", [("Fire Breath", "Sleep Breath"), ("", ""), ("Fire", "Sleep")])
def test_a_second_breath_is_a_second_activity(names):
    words = "<p>It uses one of these.</p><p><b>Fire Breath.</b> [[/save]], [[/damage average]] damage.</p>"
    words += "<p><b>Sleep Breath.</b> The [[lookup @name]]{monster} exhales &amp;Reference[unconscious].</p>"
    both = save(name=names[0]), save("con", size="15", parts=[], name=names[1])
    found = powers(item("Breath Weapons", *both, words=words, uses=RECHARGE))
    assert found == [FIRE | {"recharge": 5}, SLEEP | {"recharge": 5}]


@pytest.mark.parametrize("shape", ["", "cone"])
def test_a_second_save_against_one_breath_is_no_second_breath(shape):
    saves = save("con", size="15", parts=[], name="1st Save"), save("con", shape, parts=[], name="2nd Save")
    assert powers(item("Sleep Breath", *saves)) == [SLEEP]


@pytest.mark.parametrize("words", ["It uses one of the following.", FIRE_WORDS + SLEEP_WORDS])
@pytest.mark.parametrize("spent", [[], [{"type": "itemUses", "target": "BreathWeapons"}]])
def test_breaths_share_the_recharge_of_the_item_that_lists_them(words, spent):
    uses = {"consumption": {"targets": spent}}
    creature, remarks = read(
        actor(
            item("Fire Breath", save(**uses), words=FIRE_WORDS),
            item("Breath Weapons", {"type": "utility"}, words=words, uses=RECHARGE),
            item("Sleep Breath", save("con", size="15", parts=[], **uses), words=SLEEP_WORDS),
        )
    )
    assert (creature["powers"], remarks) == ([FIRE | {"recharge": 5}, SLEEP | {"recharge": 5}], ())


def test_frightful_presence_keeps_its_distance_in_range():
    fear = {
        "name": "Frightful Presence",
        "kind": "fear",
        "size": 120,
        "save": "wisdom",
        "dc": 13,
        "once": True,
    }
    reach = {"value": "120", "units": "ft"}
    new = save("wis", "", "", [], {"calculation": "cha"}, range=reach, name="Fear Save")
    old = {"actionType": "save", "save": {"ability": "wis", "scaling": "cha"}, "range": reach}
    assert powers(item("Frightful Presence", new)) == powers(item("Frightful Presence", **old)) == [fear]


@pytest.mark.parametrize(
    ("limit", "wanted"),
    [
        ({"recharge": {"value": 5, "charged": True}}, {"recharge": 5}),
        ({"recharge": {"value": None}, "uses": {"max": 1, "per": "lr", "recovery": ""}}, {"once": True}),
    ],
)
def test_an_item_before_version_4_holds_its_figures_itself(limit, wanted):
    old = {
        "actionType": "save",
        "save": {"ability": "dex", "dc": 14, "scaling": "flat"},
        "target": {"value": 30, "units": "ft", "type": "cone"},
        "damage": {"parts": [["6d6", "fire"]]},
    }
    assert powers(item("Fire Breath", **old, **limit)) == [FIRE | wanted]
    both = item("Breath Weapons", words=FIRE_WORDS + SLEEP_WORDS, **old, **limit)
    assert powers(both) == [FIRE | wanted, SLEEP | wanted]


@pytest.mark.parametrize(
    "words",
    [
        "[[/save dex 14]] save, taking [[/damage 6d6 fire average]] damage",
        "[[/save ability=dex dc=14 format=long]], taking [[/damage formula=6d6 type=fire]]",
        "[[/save dexterity 14]]{save}, taking 21 ([[/r 6d6]]) @UUID[Compendium.x.y]{fire} damage",
    ],
)
def test_enrichers_in_a_description(words):
    assert powers(item("Fire Breath", words=f"<p>A 30-foot cone: {words}, or half.</p>")) == [FIRE]


def test_stored_figures_that_differ_from_the_description_are_remarked_on():
    creature, remarks = read(actor(item("Fire Breath", save(size="60"), words=FIRE_WORDS, uses=RECHARGE)))
    assert creature["powers"][0]["size"] == 60
    assert remarks == ("Fire Breath is as Foundry rolls it, and not as it is described",)


def test_a_spell_or_a_potion_is_no_breath():
    owned = item("Dragon's Breath", save(), kind="spell"), item("Potion of Fire Breath", kind="consumable")
    creature, remarks = read(actor(*owned))
    assert (creature["powers"], creature["spells"], remarks) == ([], ["dragon's breath"], ())


def attack(way=""):
    return {"type": "attack", "attack": {"type": {"value": way}}, "range": {"override": False}}


@pytest.mark.parametrize(
    ("kind", "way", "span", "wanted"),
    [
        ("natural", "melee", {"value": 15, "reach": None}, None),
        ("natural", "", {"value": 5, "reach": None}, None),
        ("natural", "melee", {"value": 120, "reach": 5}, 120),
        ("simpleM", "melee", {"value": 30, "long": 120, "reach": 5}, 120),
        ("martialR", "", {"value": 45, "long": 180, "units": "m"}, 600),
    ],
)
def test_range_is_not_reach(kind, way, span, wanted):
    weapon = item("Weapon", attack(way), kind="weapon", type={"value": kind}, range=span)
    assert read(actor(weapon))[0]["range"] == wanted


def test_metres_and_speeds_that_are_formulas():
    movement = {"walk": 7.5, "fly": "@attributes.movement.walk * 2", "units": "m"}
    creature, _ = read(actor(item("Fire Breath", save(size="9", unit="m")), attributes_movement=movement))
    assert (creature["speed"], creature["flying"], creature["powers"]) == (50, True, [FIRE])


def worn(kind, value, equipped=True, **armour):
    stored = {"type": {"value": kind}, "armor": {"value": value} | armour, "equipped": equipped}
    return item(kind, kind="equipment", **stored)


@pytest.mark.parametrize(
    ("ac", "items", "wanted"),
    [
        ({"value": 16}, [], 16),
        ({"calc": "flat", "flat": 16}, [worn("shield", 2)], 16),
        ({"calc": "natural", "flat": 16}, [worn("shield", 2), worn("heavy", 18, False)], 18),
        ({"calc": "default"}, [worn("medium", 14, dex=1, magicalBonus=1)], 16),
        ({"calc": "default"}, [worn("heavy", 18), worn("shield", 2, False)], 18),
        ({"calc": "unarmoredBarb"}, [], 15),
        ({"calc": "custom", "formula": "12 + min(@abilities.dex.mod, 1) + floor(@prof / 2)"}, [], 14),
        ({"calc": "custom", "formula": "@attributes.ac.armor + @abilities.con.mod"}, [worn("light", 11)], 14),
        ({"calcs": ["unarmored", "armored", "mage"], "formulas": [{"formula": "14"}]}, [], 15),
        ({"calcs": ["natural"], "flat": 12, "override": 19}, [], 19),
    ],
)
def test_armour_class(ac, items, wanted):
    creature, remarks = read(actor(*items, attributes_ac=ac))
    assert (creature["ac"], remarks) == (wanted, ())


@pytest.mark.parametrize("formula", ["10 + 1d4", "9 ** 9 ** 9", "1 / 0", "open('x')", "@nothing", "(" * 150])
def test_a_formula_that_is_not_a_plain_sum_is_left_out(formula):
    creature, remarks = read(actor(attributes_ac={"calc": "custom", "formula": formula}))
    assert (creature["ac"], remarks[0]) == (None, f'the AC "{formula[:40]}" is left out')


@pytest.mark.parametrize(
    ("trait", "wanted"),
    [
        ({"value": ["slashing", "cold"], "bypasses": []}, ["cold", "slashing"]),
        ({"value": ["slashing", "cold"], "bypasses": ["mgc"]}, ["cold"]),
        ({"value": ["physical", "cold"]}, ["cold"]),
        ({"value": ["cold"], "custom": "Fire; piercing from nonmagical attacks"}, ["cold", "fire"]),
        ({"value": ["piercing", "slashing", "cold"], "custom": "from nonmagical attacks"}, ["cold"]),
    ],
)
def test_resistances_that_are_typed_or_bypassed(trait, wanted):
    assert read(actor(traits_dr=trait))[0]["resists"] == wanted


@pytest.mark.parametrize(
    ("changes", "wanted"),
    [
        ({"attributes_init": {"ability": "", "bonus": "0"}}, None),
        ({"attributes_init": {"ability": "", "bonus": "@prof * 2"}}, 8),
        ({"attributes_init": {"ability": "con", "bonus": ""}}, 3),
        ({"attributes_init": {"value": 4, "bonus": 0}}, 6),
        ({"attributes_init": {"roll": {"bonus": "@prof"}}}, 5),
        ({"flags": {"initiativeAlert": True}}, 7),
    ],
)
def test_initiative(changes, wanted):
    assert read(actor(**changes))[0].get("initiative") == wanted


def test_effects_count_while_they_are_on():
    def effect(name, key, value, mode=2, **more):
        return {"name": name, "changes": [{"key": f"system.{key}", "mode": mode, "value": value}]} | more

    ring = item("Ring", kind="equipment", equipped=True)
    ring["effects"] = [effect("Ward", "attributes.ac.bonus", "+1", transfer=True)]
    bite = item("Bite") | {"effects": [effect("Slow", "attributes.movement.walk", "0", 5, transfer=False)]}
    own = [
        effect("Acid", "traits.dr.value", "acid"),
        effect("Cold", "traits.dr.value", "cold", disabled=True),
    ]
    creature, remarks = read(actor(ring, bite, effects=own))
    assert (creature["ac"], creature["resists"], creature["speed"]) == (18, ["acid"], 40)
    assert remarks == ('the effect "Ward" is counted', 'the effect "Acid" is counted')
    # Versions before 3 hold the ring's effect twice.
    assert read(actor(ring, effects=[ring["effects"][0] | {"origin": "Actor.a.Item.Ring"}]))[0]["ac"] == 18


def test_an_old_pack_has_an_actor_on_each_line():
    lines = (json.dumps(actor() | {"name": name}).replace('"system"', '"data"') for name in ("Ash", "Elm"))
    assert [each["name"] for each in read_pasted("\n".join(lines) + "\n").creatures] == ["Ash", "Elm"]

"""The monsters of 5etools: their tags, their special values, and copies with their changes."""

import json

import pytest

from battlemap.files.creatures import read_pasted

BOW = {"name": "Bow", "entries": ["{@atk rw} {@hit 5} to hit, range 60/240 ft., one target."]}
SLING = {"name": "Sling", "entries": ["{@atkr r} {@hit 5}, range 20/80 ft. {@h}4 ({@damage 1d4 + 2})."]}
BREATH = {
    "name": "Cold Breath {@recharge 5}",
    "entries": [
        "{@actSave dex} {@dc 13}, each creature in a 30-foot {@variantrule Cone [Area of Effect]|XPHB|Cone}."
        " {@actSaveFail} 21 ({@b {@damage 6d6}}) Cold damage. {@actSaveSuccess} Half damage."
    ],
}
COLD = {"name": "Cold Breath", "shape": "cone", "size": 30, "damage": "6d6", "type": "cold"}
COLD |= {"save": "dexterity", "dc": 13, "recharge": 5}
DRAKE = {"name": "Drake", "source": "Home", "size": ["L"], "cr": "5", "ac": [14], "speed": {"walk": 35}}
DRAKE |= {"hp": {"average": 52, "formula": "8d10 + 8"}, "save": {"con": "+4"}, "passive": 11}
DRAKE |= {"str": 14, "dex": 16, "con": 13, "int": 7, "wis": 12, "cha": 9}
DRAKE |= {"resist": ["cold"], "action": [BOW, BREATH]}


def last(*monsters, **document):
    reading = read_pasted(json.dumps({"monster": monsters} | document))
    assert not reading.bad
    creature = reading.creatures[-1]
    return creature | creature["saves"], reading.found[-1].assumed


def copy(of="Drake", changes=None, **own):
    source = "Home" if of in ("Drake", "Whelp") else "MM"
    return {"name": "Copy", "source": "Home", "_copy": {"name": of, "source": source, "_mod": changes}} | own


def has(creature, figures):
    return {key: creature.get(key) for key in figures} == figures


@pytest.mark.parametrize(
    ("stored", "figures"),
    [
        ({}, {"range": 240, "powers": [COLD], "initiative": None}),
        ({"action": [SLING], "bonus": [BREATH]}, {"range": 80, "powers": [COLD]}),
        ({"initiative": {"proficiency": 2}}, {"initiative": 9}),
        ({"initiative": {"initiative": 7}}, {"initiative": 7}),
        ({"initiative": 6}, {"initiative": 6}),
        ({"initiative": {"advantageMode": "adv"}}, {"initiative": None}),
        ({"ac": [12, {"ac": 15, "condition": "with {@spell mage armor}"}]}, {"ac": 12}),
        ({"hp": {"special": "58"}, "size": ["C"]}, {"hp": 58, "size": "gargantuan"}),
        ({"speed": {"walk": 35, "fly": True}}, {"speed": 35, "flying": True}),
        ({"speed": 25}, {"speed": 25}),
        ({"immune": [{"immune": ["fire", {"immune": ["acid"], "note": "in water"}]}]}, {"immune": ["fire"]}),
        (
            {"resist": [{"resist": ["fire"], "preNote": "in dim light"}, {"special": "spells"}]},
            {"resists": []},
        ),
    ],
)
def test_what_the_schema_allows(stored, figures):
    creature, remarks = last(DRAKE | stored)
    assert has(creature, figures) and remarks == ()


@pytest.mark.parametrize(
    ("stored", "figures", "remark"),
    [
        ({"ac": [{"special": "11 + the spell's level"}]}, {"ac": 11}, "only the first number"),
        ({"hp": {"special": "half its summoner's"}}, {"hp": None}, "Hit points"),
        ({"passive": "10 + (PB × 2)"}, {"passive_perception": 11}, "passive"),
        ({"save": {"con": "+1 plus PB", "dex": "+6"}}, {"constitution": 1, "dexterity": 6}, "Constitution"),
        ({"speed": {"walk": 30, "fly": {"number": 60, "condition": "in owl form"}}}, {"speed": 30}, "fly 60"),
        ({"speed": "Varies", "size": ["V"]}, {"speed": 30, "size": "medium"}, "varies"),
    ],
)
def test_a_special_value_is_remarked_on(stored, figures, remark):
    creature, remarks = last(DRAKE | stored)
    assert has(creature, figures) and remark in " ".join(remarks)


@pytest.mark.parametrize(
    ("key", "change", "figures"),
    [
        ("action", "remove", {"range": None, "powers": []}),
        ("action", {"mode": "removeArr", "names": ["Bow"]}, {"range": None, "powers": [COLD]}),
        ("action", {"mode": "replaceArr", "replace": "Bow", "items": SLING}, {"range": 80}),
        ("action", {"mode": "replaceArr", "replace": {"index": 1}, "items": [SLING]}, {"powers": []}),
        ("action", {"mode": "replaceArr", "replace": {"regex": "^Cold"}, "items": SLING}, {"powers": []}),
        ("action", {"mode": "replaceOrAppendArr", "replace": "Axe", "items": SLING}, {"range": 240}),
        (
            "action",
            [
                {"mode": "prependArr", "items": SLING},
                {"mode": "replaceArr", "replace": {"index": 1}, "items": []},
            ],
            {"range": 80},
        ),
        (
            "action",
            {"mode": "renameArr", "renames": {"rename": BREATH["name"], "with": "Cold Breath {@recharge}"}},
            {"powers": [COLD | {"recharge": 6}]},
        ),
        ("*", {"mode": "replaceTxt", "replace": "60/(2)40", "with": "50/$100"}, {"range": 200}),
        (
            "*",
            {"mode": "replaceTxt", "replace": r"\bcold\b", "with": "acid", "flags": "i"},
            {"powers": [COLD | {"type": "acid"}]},
        ),
        ("*", {"mode": "replaceTxt", "replace": "6d6", "with": "9d6"}, {"powers": [COLD]}),
        (
            "action",
            {"mode": "replaceTxt", "replace": "{@damage 6d6}", "with": "9d6", "tagInsensitive": True},
            {"powers": [COLD | {"damage": "9d6"}]},
        ),
        (
            "action",
            {"mode": "replaceName", "replace": "Cold", "with": "Icy"},
            {"powers": [COLD | {"name": "Icy Breath"}]},
        ),
        ("*", {"mode": "scalarAddDc", "scalar": -2}, {"powers": [COLD | {"dc": 11}]}),
        (
            "resist",
            {"mode": "appendIfNotExistsArr", "items": ["cold", "fire"]},
            {"resists": ["cold", "fire"]},
        ),
        ("resist", {"mode": "removeArr", "items": "cold"}, {"resists": []}),
        ("immune", {"mode": "insertArr", "index": 0, "items": "acid"}, {"immune": ["acid"]}),
        ("hp", {"mode": "scalarMultProp", "prop": "average", "scalar": 0.5, "floor": True}, {"hp": 26}),
        ("save", {"mode": "scalarAddProp", "prop": "*", "scalar": -2}, {"constitution": 2}),
        ("speed", {"mode": "setProp", "prop": "fly", "value": 60}, {"speed": 60, "flying": True}),
        ("_", {"mode": "setProp", "prop": "ac.0", "value": 19}, {"ac": 19}),
        (
            "skill",
            {"mode": "calculateProp", "prop": "stealth", "formula": "(<$prof_bonus$> * 2) + <$dex_mod$>"},
            {"stealth": 9},
        ),
        ("_", {"mode": "addSkills", "skills": {"stealth": 2, "arcana": 1}}, {"stealth": 9, "perception": 1}),
        ("_", {"mode": "addAllSkills", "skills": 1}, {"stealth": 6, "perception": 4}),
        ("_", {"mode": "addSaves", "saves": {"wis": 1}}, {"wisdom": 4, "strength": 2}),
        ("_", {"mode": "addAllSaves", "saves": 1}, {"wisdom": 4, "strength": 5}),
        ("_", {"mode": "maxSize", "max": "M"}, {"size": "medium"}),
        ("_", {"mode": "addSenses", "senses": {"type": "darkvision", "range": 60}}, {"hp": 52}),
        ("variant", {"mode": "replaceTxt", "replace": "(a+)+$", "with": ""}, {"hp": 52}),
    ],
)
def test_each_mode_of_change(key, change, figures):
    creature, remarks = last(DRAKE, copy(changes={key: change}))
    assert has(creature, figures) and remarks == ()
    # The original is as it was.
    assert last(copy(changes={key: change}), DRAKE) == last(DRAKE)


@pytest.mark.parametrize(
    ("change", "remark"),
    [
        ({"mode": "shuffle"}, '"shuffle"'),
        ({"mode": "replaceTxt", "replace": "(.+)+x", "with": ""}, '"(.+)+x"'),
        ({"mode": "removeArr", "names": "Axe"}, '"Axe"'),
        ({"mode": "calculateProp", "prop": "x", "formula": "exit()"}, '"exit()"'),
    ],
)
def test_a_change_that_cannot_be_made_is_remarked_on(change, remark):
    creature, (said,) = last(DRAKE, copy(changes={"action": change}))
    assert has(creature, {"range": 240, "powers": [COLD]}) and remark in said


def test_a_copy_of_a_copy_has_the_changes_of_both_and_null_takes_a_key_away():
    whelp = copy(changes={"action": {"mode": "removeArr", "names": "Bow"}}, name="Whelp", cr="2")
    creature, _ = last(
        whelp, DRAKE, copy("Whelp", {"action": {"mode": "appendArr", "items": SLING}}, resist=None)
    )
    assert has(creature, {"cr": "2", "range": 80, "resists": [], "hp": 52})


def test_a_copy_finds_an_original_whose_name_has_stray_spaces():
    creature, _ = last(DRAKE | {"name": " Drake\N{NO-BREAK SPACE}"}, copy())
    assert has(creature, {"cr": "5", "hp": 52})


def test_a_template_is_applied_if_the_file_has_it():
    breath = json.loads(json.dumps(BREATH).replace("13", "<$dc__str$>").replace("6d6", "<$size_mult__3$>d6"))
    changes = {"action": {"mode": "appendArr", "items": breath}}
    template = {"name": "Icy", "source": "Home", "apply": {"_root": {"ac": [18], "cr": "9"}, "_mod": changes}}
    icy = copy(cr="6", action=[])
    icy["_copy"]["_templates"] = [{"name": "icy", "source": "Home"}]
    creature, _ = last(DRAKE, icy, monsterTemplate=[template])
    assert has(creature, {"ac": 18, "cr": "6", "powers": [COLD]})
    assert last(DRAKE, icy)[1] == ('the template "icy" is left out',)


@pytest.mark.parametrize(
    ("of", "changes", "own", "figures"),
    [
        ("Goblin", None, {"cr": "1"}, {"cr": "1", "size": "small", "stealth": 6, "range": 320, "ac": 15}),
        ("Scout", None, {"str": 18}, {"strength": 4, "perception": 5, "passive_perception": 15}),
        ("Ogre", {"action": {"mode": "appendArr", "items": BOW}}, {}, {"range": 240, "hp": 59}),
        ("Ogre", {"action": {"mode": "removeArr", "names": "Javelin"}}, {}, {"range": None}),
        ("Ogre", {"action": {"mode": "removeArr", "names": "Greatclub"}}, {}, {"range": 120}),
        (
            "Goblin",
            {"action": {"mode": "replaceArr", "replace": "Shortbow", "items": SLING}},
            {},
            {"range": 80},
        ),
        ("Ogre", {"hp": {"mode": "scalarAddProp", "prop": "average", "scalar": 11}}, {}, {"hp": 70}),
        ("Skeleton", {"immune": {"mode": "appendArr", "items": "cold"}}, {}, {"immune": ["cold", "poison"]}),
        ("Orc", {"_": {"mode": "addSkills", "skills": {"stealth": 1}}}, {}, {"stealth": 3}),
        ("Young Red Dragon", None, {"action": [BREATH]}, {"powers": [COLD], "flying": True}),
        (
            "Hell Hound",
            {"action": {"mode": "removeArr", "names": "Fire Breath {@recharge 5}"}},
            {},
            {"powers": []},
        ),
    ],
)
def test_a_copy_of_a_creature_of_the_bestiary(of, changes, own, figures):
    creature, remarks = last(copy(of, changes, **own))
    assert has(creature, figures) and f"the bestiary's {of}" in remarks[0]


def test_the_bestiary_s_breath_can_be_changed():
    changes = [
        {"mode": "replaceTxt", "replace": "fire", "with": "cold"},
        {"mode": "scalarAddDc", "scalar": 1},
    ]
    (breath,) = last(copy("Hell Hound", {"*": changes}))[0]["powers"]
    assert has(breath, {"type": "cold", "dc": 13, "damage": "6d6", "recharge": 5})


def test_a_copy_of_what_is_nowhere_needs_figures_of_its_own():
    circle = [copy("Whelp", name="Drake"), copy(name="Whelp")]
    own = copy("Nobody", cr="2", hp={"average": 30}, ac=[12], name="Whole")
    reading = read_pasted(json.dumps([copy("Nobody", cr="2"), *circle, own]))
    assert [each["name"] for each in reading.creatures] == ["Whole"] and len(reading.bad) == 3
    assert '"Nobody"' in reading.bad[0].cause and '"Nobody"' in reading.found[0].assumed[0]

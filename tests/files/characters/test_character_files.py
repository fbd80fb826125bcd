import json

import pytest

from battlemap.files.characters.reading import holds_character, read_character
from battlemap.files.creatures import read_creatures
from battlemap.rules.core.errors import BadInput
from tests.files.characters.made_up import (
    actor,
    beyond,
    effect,
    gear,
    item,
    modifier,
    saved,
    spell,
    taken,
    wizard,
)


@pytest.fixture
def read(tmp_path):
    return lambda record: read_character(saved(tmp_path, record))


def figures(found, *keys):
    return tuple(found.sheet.get(key) for key in keys)


def test_a_bare_foundry_character_leaves_the_rest_to_the_class(read):
    record = wizard(5)
    record["system"]["attributes"] = {"hp": {"value": 12, "max": 30}}
    found = read(record)
    assert (found.name, found.player, found.character_class, found.level) == ("Ilsa", "", "Wizard", 5)
    assert found.sheet == {"charisma": 0, "strength": -1, "hp": 30, "initiative": 2, "spell_dc": 15} | {
        "stealthy": False,
        "slots": [4, 3, 2],
        "spells": ["Fireball"],
    }
    assert not found.left_out


@pytest.mark.parametrize("by_id", [False, True])
def test_foundry_works_out_hit_points_armour_and_speed(read, by_id):
    rolls = {"type": "HitPoints", "value": {"1": "max", "2": 2, "3": "avg", "4": 8, "5": "avg", "6": "avg"}}
    scale = {"identifier": "unarmored-movement", "scale": {"2": {"value": 10}, "6": {"value": 15}, "10": {}}}
    gains = [rolls, {"type": "ScaleValue", "configuration": scale}]
    gains = dict(enumerate(gains)) if by_id else gains
    die = {"hd": {"denomination": "d8"}} if by_id else {"hitDice": "d8"}
    found = read(
        actor(
            item("class", "Mönch", identifier="monk", levels=6, advancement=gains, **die),
            item("race", "Dwarf", [effect("attributes.hp.bonuses.level", "1")], movement={"walk": 25}),
            item("feat", "Swift", [effect("attributes.movement.walk", "@scale.monk.unarmored-movement")]),
            item("equipment", "Ring", [effect("attributes.ac.bonus", "+1")], equipped=True),
            ac={"calc": "unarmoredMonk"},
            movement={"walk": None, "units": None},
        )
    )
    assert (found.character_class, found.left_out) == ("Monk", "")
    assert figures(found, "hp", "ac", "speed", "spell_dc", "slots") == (33 + 12 + 6, 14, 40, 12, [])


def test_an_early_foundry_character_is_read(read):
    old = {"levels": 7, "subclass": "Eldritch Knight", "spellcasting": "third"}
    record = actor(item("class", "Fighter", **old), hp={"max": "61"}, ac={"value": 19}, spellcasting="int")
    record["system"]["attributes"]["speed"] = {"value": "35 ft"}
    record["system"]["skills"] = {"ste": {"value": 1}}
    found = read(json.loads(json.dumps(record).replace('"system"', '"data"')))
    assert figures(found, "hp", "ac", "speed", "spell_dc", "slots", "stealthy") == (
        61,
        19,
        35,
        15,
        [4, 2],
        True,
    )


@pytest.mark.parametrize(
    ("ready", "unready", "innate"),
    [
        (
            {"preparation": {"mode": "prepared", "prepared": True}},
            {"preparation": {"mode": "prepared", "prepared": False}},
            {"preparation": {"mode": "innate"}},
        ),
        ({"method": "spell", "prepared": 1}, {"method": "spell", "prepared": 0}, {"method": "innate"}),
    ],
)
def test_only_prepared_spells_come_and_one_sentence_names_the_rest(read, ready, unready, innate):
    spells = [
        item("spell", name, level=2, **ready) for name in ("Melf’s Acid Arrow", "Bigby's Hand", "Knock")
    ]
    spells += [
        item("spell", "Web (Legacy)", level=2, **unready),
        item("spell", "Darkness", level=2, **innate),
    ]
    spells += [item("spell", "Light", level=0), item("spell", "Rage", level=1, **ready)]
    found = read(actor(item("class", "Wizard", levels=9), *spells))
    assert found.sheet["spells"] == ["Acid arrow", "Arcane hand"]
    assert found.left_out == (
        "Left out of Ilsa: Knock, Rage and 1 cantrip (of no use in a battle); Web (not prepared);"
        " Darkness (cast without a slot)."
    )
    assert "Web" in read(actor(item("class", "Sorcerer", levels=9), *spells)).sheet["spells"]


def test_a_wizard_who_ticks_nothing_has_the_whole_book(read):
    record = actor(
        item("class", "Wizard", levels=5),
        item("spell", "Web", level=2, preparation={"mode": "prepared", "prepared": False}),
        item("spell", "Misty Step", level=2, preparation={"mode": "always"}),
    )
    assert read(record).sheet["spells"] == ["Web", "Misty step"]


@pytest.mark.parametrize(
    "wrapped", [lambda it: it, lambda it: {"success": True, "data": it}, lambda it: {"character": it}]
)
def test_beyond_works_out_scores_hit_points_and_armour(read, wrapped):
    record = beyond(
        bonusStats=[{"id": 6, "value": 2}],
        modifiers={
            "race": [
                modifier("bonus", "constitution-score", 1),
                modifier("bonus", "hit-points-per-level", 1),
            ],
            "class": [modifier("bonus", "armored-armor-class", 1)],
            "feat": [modifier("bonus", "initiative", bonusTypes=[1])],
        },
        inventory=[
            gear(modifier("bonus", "armor-class", 1), armorClass=18, armorTypeId=3),
            gear(armorClass=2, armorTypeId=4),
            gear(modifier("set", "strength-score", 19), canAttune=True, attuned=True),
            gear(modifier("bonus", "armor-class", 1), canAttune=True),
            gear(modifier("bonus", "spell-save-dc", 1), equipped=False),
        ],
        classSpells=[{"characterClassId": 1, "spells": [spell("Bless", prepared=True), spell("Aid", 2)]}],
    )
    found = read(wrapped(record))
    assert (found.name, found.player, found.character_class, found.level) == (
        "Corwin",
        "ben_rolls",
        "Paladin",
        6,
    )
    assert found.sheet == {"charisma": 4, "strength": 4, "hp": 58, "ac": 22, "speed": 25, "initiative": 5} | {
        "spell_dc": 15,
        "stealthy": False,
        "slots": [4, 2],
        "spells": ["Bless"],
    }
    assert found.left_out == "Left out of Corwin: Aid (not prepared)."


def test_what_is_typed_over_in_beyond_stands(read):
    typed = {"overrideHitPoints": 77, "overrideStats": [{"id": 1, "value": 6}]}
    typed |= {"characterValues": [{"typeId": 1, "value": 21}, {"typeId": 8, "value": "A name"}]}
    found = read(beyond(customSpeeds=[{"movementId": 1, "distance": 45}], **typed))
    assert (*figures(found, "hp", "strength", "ac", "speed"), found.left_out) == (77, -2, 21, 45, "")


@pytest.mark.parametrize(
    ("worn", "ac", "speed"),
    [
        ([], 15, 35),
        ([gear(armorClass=14, armorTypeId=2)], 16, 35),
        ([gear(armorClass=16, armorTypeId=3)], 16, 25),
    ],
)
def test_a_barbarian_in_and_out_of_armour(read, worn, ac, speed):
    own = [
        modifier("set", "unarmored-armor-class", statId=3),
        modifier("bonus", "speed", 10, restriction="while you aren’t wearing heavy armor"),
        modifier("bonus", "strength-score", 4, componentId=9),
    ]
    later = taken("Barbarian", 5, hitDice=12, classFeatures=[{"id": 9, "requiredLevel": 20}])
    keys = {"modifiers": {"class": own}, "inventory": worn, "preferences": {"hitPointType": 1}}
    found = read(beyond(later, scores=(16, 16, 14, 8, 8, 8), baseHitPoints=7, **keys))
    assert figures(found, "ac", "speed", "strength", "hp") == (ac, speed, 3, 50)


def test_several_classes_add_their_levels_slots_and_features(read):
    sorcerer = taken("Sorcerer", 5, 2, classFeatures=[{"id": 7, "requiredLevel": 1}])
    tough = {"class": [modifier("bonus", "hit-points-per-level", 1, componentId=7)]}
    found = read(beyond(taken("Paladin", 3), sorcerer, taken("Warlock", 2, 3), modifiers=tough))
    assert (found.character_class, found.level) == ("Sorcerer", 10)
    assert figures(found, "hp", "slots", "spell_dc") == (55, [6, 3, 3], 15)
    assert found.sheet["features"] == [
        "Lay on Hands",
        "Quickened Spell",
        "Careful Spell",
        "Dark One's Blessing",
    ]


def test_a_class_that_is_not_known_keeps_its_figures(read):
    found = read(beyond(taken("Blood Hunter", 5)))
    assert (found.character_class, *figures(found, "hp", "slots", "damage")) == ("Blood Hunter", 45, [], 15)
    assert "the class Blood Hunter, which Battlemap does not know" in found.left_out


def test_an_artificer_has_an_artificers_slots(read):
    found = read(beyond(taken("Artificer", 5)))
    assert (*figures(found, "slots", "spell_dc"), found.left_out) == ([4, 2], 11, "")


REFUSAL = {"success": False, "message": "Error", "data": {"serverMessage": "Unauthorized Access Attempt."}}


@pytest.mark.parametrize(
    ("content", "cause", "meant"),
    [
        (wizard() | {"type": "npc"}, "holds a monster", False),
        ({"name": "Imp", "challenge_rating": 1}, "holds a monster", False),
        (json.dumps(wizard())[:200], "cut short", False),
        ("%PDF-1.7", "should be a character that was saved as JSON", False),
        ("", "is empty", False),
        ([wizard(), wizard()], "list of 2", False),
        (REFUSAL, r'error from D&D Beyond \("Unauthorized Access Attempt."\).*Public', True),
        (wizard(40), "Ilsa is level 40", True),
        (beyond(taken("Bard", 20), taken("Monk", 20, 2)), "Corwin is level 40", True),
        (actor(), "Ilsa has no class", True),
        (beyond(overrideHitPoints=99_999), "Corwin: hp", True),
        (wizard() | {"_stats": {"systemId": "pf2e"}}, 'system "pf2e"', True),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause, meant):
    (path := tmp_path / "ilsa.json").write_text(content if isinstance(content, str) else json.dumps(content))
    with pytest.raises(BadInput, match=f"ilsa.json: .*{cause}"):
        read_character(path)
    assert holds_character(path) == meant


@pytest.mark.parametrize("record", [wizard(), beyond(), {"success": True, "data": beyond()}])
def test_the_bestiary_does_not_take_a_character_for_a_monster(tmp_path, record):
    with pytest.raises(BadInput, match="belongs in the party"):
        read_creatures(saved(tmp_path, record))

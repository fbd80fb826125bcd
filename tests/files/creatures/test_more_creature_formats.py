"""Stat blocks as text, and the formats of the tools in which GMs keep their monsters."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

import battlemap
from battlemap.files.creatures import read_creatures, read_pasted
from battlemap.rules.core.errors import BadInput
from tests.files.creature_files import cut_to

SMALL = Path(__file__).parents[2] / "fixtures" / "creatures"
EXPECTED = json.loads((SMALL / "expected.json").read_text("utf-8"))
WHOLE = EXPECTED["pasted-2014.txt"][0]
BREATH = (
    "Each creature in a 30-foot cone must make a DC 11 Dexterity saving throw,"
    " taking 24 (7d6) fire damage on a failed save, or half as much damage on a successful one."
)


def sample(name):
    return (SMALL / name).read_text("utf-8")


def figures(text, keys=WHOLE):
    (creature,) = read_pasted(text).creatures
    return {key: creature[key] for key in keys}


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize(("mark", "ending"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_each_sample_is_read_as_any_editor_saves_it(name, mark, ending, tmp_path):
    (path := tmp_path / name).write_bytes((mark + sample(name).replace("\n", ending)).encode())
    assert cut_to(read_creatures(path).creatures, EXPECTED[name]) == EXPECTED[name]


def test_a_web_page_puts_each_score_on_lines_of_its_own():
    across = "STR DEX CON INT WIS CHA\n8 (−1) 14 (+2) 12 (+1) 6 (−2) 12 (+1) 7 (−2)"
    down = "STR\n8 (-1)\nDEX\n14 (+2)\nCON\n12 (+1)\nINT\n6 (-2)\nWIS\n12 (+1)\nCHA\n7 (-2)"
    text = (
        sample("pasted-2014.txt")
        .replace(across, down)
        .replace("Reed Stalker", "Home > Monsters\n\nREED STALKER")
    )
    assert down in text and figures(text) == WHOLE


def test_homebrewery_s_2024_tables():
    rows = ["|Str| 8| -1 | -1 |", "|Int| 6| -2 | -2 |", "|Dex| 14| +2 | +2 |", "|Wis| 12| +1 | +3 |"]
    rows += ["|Con| 12| +1 | +1 |", "|Cha| 7| -2 | -2 |"]
    tables = "".join(
        f"|   |   | MOD | SAVE |\n|:--|:-:|:---:|:---:|\n{rows[n]}\n{rows[n + 1]}\n\n" for n in (0, 2, 4)
    )
    text = """{{monster,frame
## Reed Stalker
*Small Monstrosity, Unaligned*
{{stats
{{vitals
**AC** :: 13
**HP** :: 22 (5d6 + 5)
**Speed** :: 20 ft., Fly 40 ft.
\\column
**Initiative** :: +2 (12)
}}
{{tables
TABLES}}
**Skills** :: Perception +3, Stealth +4
**Resistances** :: Cold
**Immunities** :: Poison; Poisoned
**CR** :: 1/2 (XP 100; PB +2)
}}
### Actions
***Quill.*** *Ranged Attack Roll:* +4, range 40/160 ft.
}}""".replace("TABLES", tables)
    assert figures(text) == WHOLE


def test_one_bad_block_does_not_cost_the_others():
    good = sample("pasted-2014.txt")
    reading = read_pasted(good.replace("Reed", "Mud").replace("Challenge 1/2 (100 XP)\n", "") + good)
    assert [each["name"] for each in reading.creatures] == ["Reed Stalker"]
    assert str(reading.bad[0]).startswith('Line 1 ("Mud Stalker"): has no CR')


def test_text_that_is_no_stat_block_says_what_was_looked_for():
    with pytest.raises(BadInput, match="Armor Class 13"):
        read_pasted("Bring dice and crisps on Friday.")


def test_tetra_cube_s_custom_speed_expertise_armour_and_sums():
    record = json.loads(sample("tetra-cube.monster")) | {
        "customSpeed": True,
        "speedDesc": "50 ft., swim 20 ft.",
    }
    record |= {
        "armorName": "chain mail",
        "shieldBonus": 2,
        "skills": [{"name": "stealth", "stat": "dex", "note": " (ex)"}],
    }
    desc = BREATH.replace("11", "[CON SAVE]").replace("24 (7d6)", "[7D6]")
    found = figures(
        json.dumps(record | {"actions": [{"name": "Fire Breath (Recharge 5-6)", "desc": desc}]}),
        [*WHOLE, "powers"],
    )
    assert (found["speed"], found["flying"], found["stealth"], found["ac"]) == (50, False, 6, 18)
    [breath] = found["powers"]
    assert (breath["dc"], breath["damage"]) == (11, "7d6")


def test_critterdb_without_its_totals():
    record = json.loads(sample("critterdb.json"))
    for entry in (record["stats"], *record["stats"]["skills"], *record["stats"]["savingThrows"]):
        for key in ("hitPoints", "hitDieSize", "passivePerception", "modifier"):
            entry.pop(key, None)
    assert figures(json.dumps({"name": "Marsh", "creatures": [record]})) == WHOLE


def test_foundry_s_yaml_sources():
    import yaml

    assert figures(yaml.safe_dump(json.loads(sample("foundry-2024.json")))) == WHOLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "x">]><compendium>&e;</compendium>', "entities"),
        ("<compendium>" + "<a>" * 40, "nested"),
        ("```statblock\nname: &a [x, x]\ncr: [*a, *a]\n```", "alias"),
        ("```statblock\nname: !!python/name:os.getcwd x\n```", "tag"),
        ("system:\n  a: " + "[" * 40, "nested"),
    ],
)
def test_entities_tags_aliases_and_depth_are_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_pasted(text)


def spoilt(value, rng):
    if isinstance(value, dict) and rng.random() < 0.97:
        return {key: spoilt(each, rng) for key, each in value.items()}
    if isinstance(value, list) and rng.random() < 0.9:
        return [spoilt(each, rng) for each in value]
    odd = [None, [], {}, [[1]], {"a": {}}, "", "x", -1, 10**30, 1.5, True]
    return rng.choice(odd) if isinstance(value, dict | list) or rng.random() < 0.03 else value


@pytest.mark.parametrize("name", EXPECTED)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(name):
    rng, text, read = random.Random(name), sample(name), 0
    for _ in range(150):
        at = rng.randrange(len(text))
        damaged = (
            text[:at]
            + rng.choice(["", "\n", ": ", "9" * 30, "[", "- ", "½"])
            + text[at + rng.randrange(30) :]
        )
        if name.endswith((".json", ".monster")):
            damaged = json.dumps(spoilt(json.loads(text), rng))
        with suppress(BadInput):
            read += len(read_pasted(damaged).creatures)
    assert read


def test_a_block_in_another_language_is_told_that_only_english_is_read():
    german = "Schilfgänger\nRüstungsklasse 13\nTrefferpunkte 22\nSTÄ GES KON INT WEI CHA\n" + "8 (−1) " * 6
    with pytest.raises(BadInput, match="another language, and only English is read"):
        read_pasted(german)


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("Armor Class 13 (natural armor)", "Armor Class see below", {"ac": None}),
        ("Armor Class 13 (natural armor)\n", "", {"ac": None}),
        ("Hit Points 22 (5d6 + 5)", "Hit Points as its maker's", {"hp": None}),
        ("20 ft., fly 40 ft.", "as the wind", {"speed": 30, "flying": False}),
        ("Stealth +4", "Stealth +400", {"stealth": None}),
        ("Small monstrosity, unaligned\n", "", {"size": "medium"}),
        ("Reed Stalker\n", "", {"name": "Small monstrosity"}),
    ],
)
def test_one_unreadable_line_costs_only_its_figure_and_is_remarked(old, new, lost):
    (found,) = read_pasted(sample("pasted-2014.txt").replace(old, new)).found
    assert cut_to(found.creature, WHOLE) == WHOLE | lost
    assert found.assumed


def test_an_object_in_an_action_is_not_a_second_creature():
    web = "Web. It is caught. The web has\nAC 10; HP 5; Immunity to Fire damage.\n"
    first = sample("pasted-2024.txt").replace("Quill.", f"{web}Quill.")
    reading = read_pasted(first + first.replace("Reed", "Mud"))
    assert (cut_to(reading.creatures, [WHOLE] * 2), reading.bad) == (
        [WHOLE, WHOLE | {"name": "Mud Stalker"}],
        [],
    )


def test_a_doubtful_name_is_remarked():
    (found,) = read_pasted(sample("scores-run-together.txt").replace("Stalker\n", "Stalker\nOld Tom\n")).found
    assert found.assumed == ('its name is "Gorse Stalker", not "Old Tom"',)


def test_a_2024_block_s_initiative_sets_its_unit_s():
    def initiative(bonus):
        (creature,) = read_pasted(sample("pasted-2024.txt").replace("+2 (12)", bonus)).creatures
        unit = {"id": "a", "side": "red", "at": [9, 9], "creatures": [creature | {"count": 50}]}
        battle = battlemap.new_battle({"mode": "grid", "sides": [{"id": "red"}], "units": [unit]})
        return creature.get("initiative"), battle.report()["units"]["a"]["initiative"]

    assert (initiative("+2 (12)"), initiative("+6 (16)")) == ((None, 2), (6, 6))


def test_an_obsidian_block_builds_on_the_bestiary_and_on_an_earlier_block():
    breath = f"  - name: Fire Breath (Recharge 6)\n    desc: {BREATH}"
    blocks = [
        f"name: Elder\nmonster: Adult Red Dragon\nhp: 300\nactions:\n{breath}",
        "name: Meek\nextends: Elder\nspeed: 10 ft.\nactions-:\n  - name: Frightful Presence",
        "name: Stray\nmonster: Nothing Known",
    ]
    reading = read_pasted("".join(f"```statblock\n{each}\n```\n" for each in blocks))
    fire = {"name": "Fire Breath", "damage": "7d6", "recharge": 6}
    wanted = [
        {"hp": 300, "ac": 19, "speed": 80, "perception": 13, "powers": [{"kind": "fear"}, fire]},
        {"hp": 300, "cr": "17", "speed": 10, "flying": False, "immune": ["fire"], "powers": [fire]},
    ]
    assert cut_to(reading.creatures, wanted) == wanted
    assert 'is a copy of "Nothing Known"' in reading.bad[0].cause


@pytest.mark.parametrize(
    "name", ["Page", "Source Golem", "Speed Demon", "Large Rat", "Dr. Vex", "Ogre, Half"]
)
def test_a_name_may_look_like_a_label_or_a_size(name):
    first = sample("pasted-2014.txt")
    reading = read_pasted(first + first.replace("Reed Stalker", name))
    assert cut_to(reading.creatures, [WHOLE] * 2) == [WHOLE, WHOLE | {"name": name}]


def test_a_block_with_modifiers_for_scores_and_scores_for_skills():
    text = "Cinder Hound CR 3\nMedium Fiend\nAC 15\nHP 74\nSpeed 50 ft.\nPerception 15 Stealth 11\n"
    text += "Resistant acid | charmed\nSTR DEX CON INT WIS CHA\n+3 +1 +2 –2 +3 –2"
    wanted = {
        "cr": "3",
        "speed": 50,
        "dexterity": 1,
        "stealth": 1,
        "passive_perception": 15,
        "resists": ["acid"],
    }
    assert figures(text, wanted) == wanted


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("5etools.json", "json"),
        ("bare-statblock.yaml", "yaml"),
        ("fight-club.xml", "xml"),
        ("save-plus-zero.csv", ""),
    ],
)
def test_a_file_is_read_from_inside_a_markdown_fence(name, language):
    assert (
        cut_to(read_pasted(f"```{language}\n{sample(name)}\n```\n").creatures, EXPECTED[name])
        == EXPECTED[name]
    )


def test_yaml_by_hand_with_the_books_words_for_keys():
    text = "name:\xa0Newt\ncr: 1\nhit points: 9\nDEX: 16\nresistances: [cold]\nskills: Stealth +5"
    wanted = {"name": "Newt", "hp": 9, "dexterity": 3, "resists": ["cold"], "stealth": 5}
    assert figures(text, wanted) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            '```statblock\n"name": "Newt"\n"ac": !!int "17"\n"stats": [9, !!int "14"]\n"cr": "3"\n```',
            {"ac": 17, "dexterity": 2},
        ),
        (
            f"---\nname: Newt\ndex: 14 (+2)\nchallenge: 3\n---\n***Fire Breath (Recharge 6).*** {BREATH}",
            {"cr": "3", "dexterity": 2, "powers": [{"damage": "7d6"}]},
        ),
        ("| Name | CR |\n|---|---|\n| **[[Beasts/Newt\\|Newt]]** | 2* |", {"name": "Newt", "cr": "2"}),
        (
            "Newt AC 9 HP 3 Speed 5 ft. Immunities lightning Senses passive Perception 15 CR 1",
            {"perception": 5},
        ),
        ("Name,CR,Flying,Range\nNewt,1,1,5 ft", {"speed": 30, "flying": True, "range": None}),
        ("Name,CR,Wis,Perception\nNewt,1,12,11", {"perception": 1, "passive_perception": 11}),
        ('[{"name": "Newt", "challenge_rating": 3, "dexterity": 18, "stealth": "14"}]', {"stealth": 4}),
        (
            "Newt, Lord of\nthe Fen\nTiny beast\nAC 9\nHP 3\nResistances Cold. Acid.\nChallenge 25 XP (1/8)",
            {"name": "Newt, Lord of the Fen", "resists": ["acid", "cold"], "cr": "1/8"},
        ),
        (
            "Newt\nAC 9\nHP 3\nSTR DEX CON INT WIS CHA\n— (—) 14 (+2)" + " 8 (-1)" * 4 + "\nCR 1",
            {"dexterity": 2},
        ),
    ],
)
def test_the_habits_of_other_tools_and_wikis(text, wanted):
    assert cut_to(read_pasted(text).creatures, [wanted]) == [wanted]


def test_a_wrapped_sentence_that_begins_with_a_label_s_word_is_no_label():
    text = (
        sample("scores-run-together.txt") + "Change Shape. It keeps its Legendary\nResistance, and its fire"
    )
    assert figures(text, ["resists"]) == {"resists": []}

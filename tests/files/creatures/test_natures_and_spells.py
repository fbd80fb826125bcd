"""A creature's type, vulnerabilities, conditions, traits and spells, in each format that has them."""

import csv
import io
import json
import textwrap

import pytest
import yaml

from battlemap.files.creatures import read_pasted
from battlemap.files.library import shipped

OPENING = "Its spellcasting ability is Wisdom (spell save DC 14, +6 to hit with spell attacks)."
LISTS = [
    "Cantrips (at will): light, thaumaturgy",
    "1st level (4 slots): bless, detect evil and good",
    "2nd level (2 slots): shatter",
]
TRAITS = {
    "Spellcasting": "\n".join([f"{OPENING} It has these spells prepared:", *LISTS]),
    "Innate Spellcasting": "It casts these spells:\nAt will: mage hand, fog cloud\n2/day each: fear",
    "Magic Resistance": "It has advantage on saving throws against spells.",
    "Keen Smell": "It has a good nose for the living.",
}
ACTIONS = {
    "Multiattack": "It makes two claw attacks.",
    "Claw": "Melee Weapon Attack: +6 to hit. Hit: 7 (1d8 + 3) slashing damage plus 2 (1d4) cold damage.",
}
WANTED = {
    "type": "undead",
    "vulnerable": ["radiant"],
    "condition_immune": ["charmed", "frightened"],
    "traits": ["magic-resistance"],
    "attacks": [{"name": "Claw", "bonus": 6, "dice": "1d8+1d4+3", "number": 2}],
    "spell_dc": 14,
    "slots": [4, 2],
    "spells": ["bless", "detect evil and good", "shatter"],
    "innate": {"fog cloud": 0, "fear": 2},
}
CONDITIONS = ["charmed", "frightened"]


def listed(features, name="name", text="desc"):
    return [{name: heading, text: words} for heading, words in features.items()]


def paragraphs(features):
    return "\n".join(f"{heading}. {words}" for heading, words in features.items())


def tagged(tag, features):
    return "".join(
        f"<{tag}><name>{name}</name><text>{text}</text></{tag}>" for name, text in features.items()
    )


def sheet(**cells):
    csv.writer(out := io.StringIO()).writerows(
        [["Name", "CR", *cells], ["Barrow Priest", 5, *cells.values()]]
    )
    return out.getvalue()


HEAD = "Barrow Priest\nMedium undead (any race), evil\nArmor Class 13\nHit Points 50\nSpeed 30 ft.\n"
PRINTED = (
    f"{HEAD}Damage Vulnerabilities radiant\nCondition Immunities charmed, frightened\nCR 5 (1,800 XP)\n"
    f"{paragraphs(TRAITS)}\nActions\n{paragraphs(ACTIONS)}"
)
API = {"name": "Barrow Priest", "challenge_rating": 5, "type": "Undead", "actions": listed(ACTIONS)}
FIVE_E_TOOLS = {
    "name": "Barrow Priest",
    "source": "X",
    "cr": "5",
    "ac": [13],
    "type": {"type": "undead", "tags": ["elf"]},
    "vulnerable": ["radiant", {"vulnerable": ["piercing"], "note": "from holy weapons", "cond": True}],
    "conditionImmune": [*CONDITIONS, {"conditionImmune": ["prone"], "preNote": "while flying"}],
    "trait": [{"name": "Magic Resistance", "entries": ["It shrugs off spells."]}],
    "spellcasting": [
        {"name": "Innate Spellcasting", "will": ["{@spell mage hand}", "{@spell fog cloud|XPHB}"]}
        | {"daily": {"2e": [{"entry": "{@spell fear} (self only)", "hidden": True}]}},
        {
            "name": "Spellcasting",
            "headerEntries": ["It is a caster (spell save {@dc 14})."],
            "spells": {
                "0": {"spells": ["{@spell light}"]},
                "1": {"slots": 4, "spells": ["{@spell bless}*", "{@spell detect evil and good}"]},
                "2": {"slots": 2, "spells": ["{@spell shatter}"]},
            },
        },
    ],
    "action": [
        {"name": "Multiattack", "entries": [ACTIONS["Multiattack"]]},
        {
            "name": "Claw",
            "entries": ["{@atkr m} {@hit 6} {@h}7 ({@damage 1d8 + 3}) damage plus 2 ({@damage 1d4}) cold."],
        },
    ],
}
OBSIDIAN = {
    "name": "Barrow Priest",
    "cr": 5,
    "type": "undead",
    "damage_vulnerabilities": "radiant",
    "condition_immunities": "[charmed](rules/conditions.md#charmed), [[frightened]]",
    "traits": listed(TRAITS)[1:],
    "spells": [OPENING, *(dict([each.split(": ")]) for each in LISTS)],
    "actions": listed(ACTIONS | {"Claw": ACTIONS["Claw"].replace("+6", "`dice:1d20+6|noform|text(+6)`")}),
}
RECORDS = {
    "5e-bits": API
    | {"proficiencies": [], "special_abilities": listed(TRAITS), "damage_vulnerabilities": ["radiant"]}
    | {"condition_immunities": [{"name": "Charmed"}, {"name": "Frightened"}]},
    "Open5e v1": API
    | {"special_abilities_json": json.dumps(listed(TRAITS)), "damage_vulnerabilities": "radiant"}
    | {"condition_immunities": "charmed, frightened"},
    "Open5e v2": API
    | {"ability_scores": {}, "type": {"key": "undead"}, "traits": listed(TRAITS)}
    | {
        "resistances_and_immunities": {
            "damage_vulnerabilities": [{"key": "radiant"}],
            "condition_immunities": [{"key": each} for each in CONDITIONS],
        }
    },
    "5etools": FIVE_E_TOOLS,
    "CritterDB": {
        "name": "Barrow Priest",
        "stats": {"challengeRating": 5, "race": "Undead", "damageVulnerabilities": ["Radiant"]}
        | {"conditionImmunities": CONDITIONS, "actions": listed(ACTIONS, text="description")}
        | {"additionalAbilities": listed(TRAITS, text="description")},
    },
    "Improved Initiative": {"Name": "Barrow Priest", "Challenge": "5", "Type": "Medium undead, evil"}
    | {"DamageVulnerabilities": ["radiant"], "ConditionImmunities": CONDITIONS}
    | {"Traits": listed(TRAITS, "Name", "Content"), "Actions": listed(ACTIONS, "Name", "Content")},
    "Tetra-cube": {"name": "Barrow Priest", "cr": "5", "type": "undead", "strPoints": 16}
    | {
        "damagetypes": [{"name": "radiant", "type": "v"}],
        "conditions": [{"name": each} for each in CONDITIONS],
    }
    | {
        "abilities": listed(TRAITS),
        "actions": listed(ACTIONS | {"Claw": ACTIONS["Claw"].replace("+6", "[STR ATK]")}),
    },
    "Battlemap": {"name": "Barrow Priest", "cr": "5"} | WANTED,
}
TEXTS = {name: json.dumps(record) for name, record in RECORDS.items()} | {
    "printed": PRINTED,
    "on one line": " ".join(PRINTED.split()),
    "Obsidian": f"```statblock\n{yaml.safe_dump(OBSIDIAN)}```",
    "Fight Club": "<monster><name>Barrow Priest</name><cr>5</cr><type>undead</type>"
    "<vulnerable>radiant</vulnerable><conditionImmune>charmed, frightened</conditionImmune>"
    f"{tagged('trait', TRAITS)}{tagged('action', ACTIONS)}</monster>",
    "a sheet of paragraphs": sheet(
        Type="Undead",
        Vulnerabilities="radiant",
        Immunities="Poison; Charmed, Frightened",
        Traits=paragraphs(TRAITS),
        Actions=paragraphs(ACTIONS),
    ),
    "a sheet of lists": sheet(
        Type="Undead",
        Vulnerable="radiant",
        Conditions="Charmed and frightened",
        Traits="Magic Resistance",
        Attacks=paragraphs(ACTIONS),
        Spell_DC=14,
        Slots="4, 2",
        Spells="Light, Bless, Detect Evil and Good, Shatter",
        Innate="At will: fog cloud; 2/day: fear",
    ),
}


def read(text):
    """Return the new keys of the last creature, and the remarks on what is left out."""
    found = read_pasted(text if isinstance(text, str) else json.dumps(text)).found[-1]
    keys = {key: value for key, value in found.creature.items() if key in WANTED}
    return keys, [each.removesuffix(", so it is left out") for each in found.assumed if "left out" in each]


@pytest.mark.parametrize("name", TEXTS)
def test_each_format_gives_the_same_creature(name):
    assert read(TEXTS[name]) == (WANTED, [])


def test_it_is_the_same_however_a_pdf_wraps_it():
    for width in range(40, 80):
        assert read("\n".join(textwrap.fill(line, width) for line in PRINTED.split("\n"))) == (WANTED, []), (
            width
        )


def test_the_bestiary_comes_back_whole_from_its_own_form():
    creatures = list(shipped("creatures").values())
    assert read_pasted(json.dumps(creatures)).creatures == creatures


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Medium swarm of Tiny beasts, unaligned", "beast"),
        ("Large Swarm of Tiny Monstrosities, Unaligned", "monstrosity"),
        ("Medium or Small Humanoid (Wizard), Neutral", "humanoid"),
        ("Huge beast (giant)", "beast"),
        ("Medium", None),
    ],
)
def test_a_type(line, kind):
    keys, remarks = read(f"{HEAD.replace('Medium undead (any race), evil', line)}CR 1")
    assert (keys.get("type"), remarks) == (kind, [])


def test_what_holds_only_at_times_is_passed_over():
    lines = "Vulnerabilities piercing from magic weapons wielded by good creatures\n"
    lines += (
        "Immunities Poison, Psychic; Charmed (with Mind Blank), Exhaustion, Frightened while raging\nCR 1"
    )
    assert read(HEAD + lines) == ({"type": "undead", "condition_immune": ["exhaustion"]}, [])


def test_the_spellcasting_of_2024():
    text = f"""{HEAD}CR 6
Traits
Coven Magic. With two allies it can cast Augury, using Intelligence as the spellcasting ability.
Actions
Spellcasting. It casts one of the following spells, using Intelligence as the spellcasting ability (spell \
save DC 14):
At Will: Detect Magic, Light, Mage Armor (included in AC)
2/Day Each: Fireball (level 4 version), Cone of Cold
Reactions
Protective Magic (3/Day). It casts Counterspell or Shield in response to the spell’s trigger, using the same \
spellcasting ability as Spellcasting."""
    innate = {
        "detect magic": 0,
        "mage armor": 0,
        "fireball": 2,
        "cone of cold": 2,
        "counterspell": 3,
        "shield": 3,
    }
    assert read(text) == ({"type": "undead", "spell_dc": 14, "innate": innate}, [])


def test_a_lone_innate_spell_has_its_uses_in_the_heading_and_a_dc_by_its_ability():
    trait = {
        "Innate Spellcasting (1/Day)": "It can innately cast sleep. Its spellcasting ability is Charisma."
    }
    keys, _ = read(API | {"charisma": 14, "special_abilities": listed(trait)})
    assert (keys["innate"], keys["spell_dc"]) == ({"sleep": 1}, 13)


@pytest.mark.parametrize(
    "text",
    [
        sheet(Traits="Regeneration, Magic Resistence", Conditions="prone, frightend"),
        {
            "name": "X",
            "cr": 1,
            "traits": ["regeneration", "Magic Resistence"],
            "condition_immune": ["prone", "frightend"],
        },
    ],
)
def test_an_unknown_trait_or_condition_is_named_with_the_nearest_known_one(text):
    assert read(text) == (
        {"traits": ["regeneration"], "condition_immune": ["prone"]},
        [
            '"frightend" is not a condition (did you mean "frightened"?)',
            '"Magic Resistence" is not a trait that a battle uses (did you mean "magic-resistance"?)',
        ],
    )


def test_what_cannot_be_read_does_not_keep_the_creature_out():
    assert read(f"{HEAD}Immunities Fire; Bewitched, Prone\nCR 1") == (
        {"type": "undead", "condition_immune": ["prone"]},
        ['"bewitched" is not a condition'],
    )
    keys, remarks = read(
        RECORDS["Battlemap"] | {"type": "robot", "attacks": [{"name": "Claw", "dice": "lots"}]}
    )
    assert (WANTED.keys() - keys.keys(), len(remarks)) == ({"type", "attacks"}, 2)


def test_a_file_with_no_place_for_them_keeps_those_of_the_creature_that_it_replaces():
    oni = shipped("creatures")["oni"]
    [found] = read_pasted("Name,CR,Immunities\nOni,7,charmed").found
    kept = found.in_place_of(oni | {"condition_immune": ["prone"]})
    assert [kept.get(key) for key in WANTED] == [
        (oni | {"condition_immune": ["charmed"]}).get(key) for key in WANTED
    ]


@pytest.mark.parametrize("name", ["Mummy Lord", "Oni", "Adult Red Dragon", "Archmage", "Bat"])
def test_a_copy_has_all_that_the_bestiary_s_creature_has(name):
    copies = {"name": "Copy", "_copy": {"name": name}}, f"```statblock\nmonster: {name}\nname: Copy\n```"
    original, _ = read(next(each for each in shipped("creatures").values() if each["name"] == name))
    assert [read(each) for each in copies] == [(original, [])] * 2


def test_a_copy_s_changes_reach_its_traits_attacks_and_spells():
    changes = {
        "trait": [
            {"mode": "removeArr", "names": ["Regeneration", "Magic Weapons"]},
            {"mode": "appendArr", "items": FIVE_E_TOOLS["trait"]},
        ],
        "action": [
            {"mode": "replaceArr", "replace": "Glaive", "items": FIVE_E_TOOLS["action"][1]},
            {"mode": "scalarAddHit", "scalar": 1},
        ],
        "_": [
            {
                "mode": "removeSpells",
                "will": ["{@spell darkness}"],
                "daily": {"1e": ["{@spell charm person}"]},
            },
            {
                "mode": "replaceSpells",
                "daily": {"1e": [{"replace": "{@spell sleep}", "with": "{@spell web}"}]},
            },
            {"mode": "addSpells", "daily": {"2": ["{@spell fear}"]}},
        ],
    }
    keys, remarks = read({"name": "Copy", "_copy": {"name": "Oni", "_mod": changes}})
    assert (keys["traits"], keys["attacks"], remarks) == (
        ["magic-resistance"],
        [WANTED["attacks"][0] | {"bonus": 7}],
        [],
    )
    assert keys["innate"] == {"invisibility": 0, "cone of cold": 1, "gaseous form": 1, "web": 1, "fear": 2}

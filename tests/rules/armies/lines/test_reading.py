"""An army's line is read as people write it, and what is not clear is refused."""

from collections import Counter

import pytest

from battlemap.files.library import keep, library
from battlemap.rules.armies.lines.lexicon import Kind, lexicon_of
from battlemap.rules.armies.lines.line import is_an_army, read_line
from battlemap.rules.armies.muster import muster
from battlemap.rules.core.errors import BadInput


def mustered(text):
    return muster(read_line(text, library), library)


def means(text):
    force, heads = mustered(text), Counter()
    for troop in force.units:
        heads[" on ".join(each.creature.name for each in troop.heads)] += troop.count()
    return ", ".join([*(f"{n} {name}" for name, n in heads.items()), *(each.id for each in force.machines)])


@pytest.mark.parametrize(
    ("count", "heads"),
    [
        ("four", 4),
        ("an", 1),
        ("a dozen", 12),
        ("half a dozen", 6),
        ("a dozen and a half", 18),
        ("a pair of", 2),
        ("three pairs of", 6),
        ("a score of", 20),
        ("three score and ten", 70),
        ("twenty-five", 25),
        ("a couple of hundred", 200),
        ("a hundred and fifty", 150),
        ("fifteen hundred", 1500),
        ("two thousand five hundred and one", 2501),
        ("one thousand, two hundred", 1200),
        ("three 20-man companies of", 60),
        ("2 dozen", 24),
        ("1.5 thousand", 1500),
        ("1,200", 1200),
        ("~60", 60),
        ("about 60", 60),
        ("approx. 60", 60),
        ("some 60", 60),
        ("60 or so", 60),
        ("60+", 60),
        ("x120", 120),
        ("4x", 4),
        ("3x20", 60),
        ("3 × 20", 60),
        ("6 squads of 20", 120),
        ("two bands of ten", 20),
        ("a company of 30", 30),
        ("a 30-strong band of", 30),
    ],
)
def test_a_count_is_read_however_it_is_written(count, heads):
    assert means(f"{count} ogres and 200 orcs") == f"{heads} Ogre, 200 Orc"


@pytest.mark.parametrize(
    "text",
    [
        "Orcs: 1200\nOgres: 9",
        "Orcs: 1,200, Ogres: 9",
        "Orcs - 1200\nOgres – 9",
        "Orc\t1200\nOgre\t9",
        "Orc    1200\r\nOgre      9\r\n",
        "Orc,1200\nOgre,9",
        'Unit,Count,Notes\nOrc,1200.0,"tired, 3 days out"\nOgre,9.0,',
        '\ufeff"Orc";"1.200"\n\n"Ogre";"9"',
        "Count\tUnit\n1200\tOrc\n9\tOgre\n1209\tTotal",
        "Unit,Count,Notes\nOrc,1200,tired\nOgre,9,",
        "| Unit | Count |\n|---|--:|\n| **Orcs** | 1,200 |\n| Ogres | 9 |\n| **Total** | 1,209 |",
        "| # | Name | Type | Qty | AC |\n| 1 | Fangs | Orc | 1200 | 13 |\n| 2 | Mauls | Ogre | 9 | 11 |",
        "Troop\tUnits\tSize\nOrc\t3\t400\nOgre\t1\t9",
        "1. 1200 orcs\n2. 9 ogres",
        "a) Orcs x1200\nb) Ogres (9)",
        "* 1200 Orcs\n* 9 Ogres",
        "-1200 orcs\n-9 ogres",
        "• 1200 orcs • 9 ogres",
        "**Orcs:** 1200\n**Ogres:** 9\nTotal: 1209",
        "**Infantry**\n- 1200 orcs\n\n**Monsters**\n- 9 ogres",
        "Left wing: 600 orcs\nRight wing: 600 orcs, 9 ogres",
        "1200 orcs (tired, 3 days without food), 9 ogres [CR 2, AC 11]",
        "1200 orcs - the vanguard\n9 ogres — very hungry",
        "1200 orcs led by nine ogres",
        "1200 orcs with 9 ogres",
        "1200 orcs under 9 ogres",
        "Orcs: 3 companies, 400 each\nOgres: 9",
        "Orc\t1200\nOgre\t9\n\t1209",
        "1200 orcs (plus 9 ogres)",
        "1200 orcs. 9 ogres.",
        "1200 orcs 9 ogres",
        "The enemy has 1200 orcs and 9 ogres",
        "3 units of orcs (400 each), 9 ogres",
        "3 units of orcs, 400 each, and 9 ogres",
        "1200 orcs in 3 companies, ogres 3x3",
        "Orcs - 1200 men\nOgres: 9",
    ],
)
def test_lists_tables_and_sentences_are_read(text):
    assert means(text) == "1200 Orc, 9 Ogre"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Isengard: 200 orcs", "Isengard"),
        ("3rd Legion, Gondor: 200 men", "3rd Legion, Gondor"),
        ("Isengard - 200 orcs, 5 trolls", "Isengard"),
        ("Isengard\n200 orcs\n5 trolls", "Isengard"),
        ("## The Host\n**Foot**\n- 200 orcs\nSiege:\n- ram", "The Host"),
        ("Isengard: 200 orcs\nReserve: 5 trolls", "Isengard"),
        ("Left wing: 200 orcs\nRight wing: 5 trolls", ""),
        ("Orcs: 200\nTrolls: 5", ""),
        ("Ram\n200 orcs", ""),
    ],
)
def test_the_army_s_name_is_what_stands_over_all_of_it(text, name):
    assert read_line(text, library).name == name


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Gorthak\n200 orcs", '"Gorthak" is taken for the army\'s name. A creature needs a count.'),
        ("200 orcs\nGorthak\n- 5 trolls", '"Gorthak" is taken for a heading. A creature needs a count.'),
        ("Gorthak:\n200 orcs", ""),
        ("**Gorthak**\n200 orcs", ""),
        ("Left wing\n200 orcs\nRight wing\n5 trolls", ""),
    ],
)
def test_a_row_that_is_a_title_only_by_its_look_is_pointed_out(text, note):
    assert read_line(text, library).note == note


@pytest.mark.parametrize(
    ("name", "attack", "shoots"),
    [("Grib", "Scimitar", False), ("Grib", "Shortbow", True), ("Grib Sniper", "Scimitar", True)],
)
def test_a_creature_of_the_gm_s_own_shoots_if_its_name_or_its_attack_says_so(name, attack, shoots):
    figures = {"cr": "1", "dexterity": 2, "range": 320, "saves": {"strength": 0}}
    keep("creatures", [{"name": name, **figures, "attacks": [{"name": attack, "dice": "1d6"}]}])
    assert bool(mustered(f"50 {name}").units[0].grid.types) == shoots


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("1,200 heavy infantry", "1200 Heavy infantry"),
        ("700 infantry, 90 cavalry", "700 Infantry, 90 Cavalry on Warhorse"),
        ("350 Light Infantry, 80 light horse", "350 Light infantry, 80 Light cavalry on Riding Horse"),
        ("Infantry (heavy) x200", "200 Heavy infantry"),
        ("three hundred dwarven spearmen", "300 Dwarf spearman"),
        ("30 knights (mounted)", "30 Knight on Warhorse"),
        ("30 knights, mounted", "30 Knight on Warhorse"),
        ("70 mounted knights", "70 Knight on Warhorse"),
        ("40 goblin worg riders", "40 Goblin on Worg"),
        ("40 wolf riders, 50 orc riders", "40 Goblin on Wolf, 50 Orc on Worg"),
        ("30 elves riding giant eagles", "30 Elf on Giant Eagle"),
        ("50 dismounted cavalry", "50 Cavalry"),
        ("150 longbowmen, 400 peasants, 90 town guard", "150 Archer, 400 Militia, 90 Guard"),
        ("200 orcs with longbows", "200 Orc archer"),
        ("200 men armed with pikes and shields", "200 Human pikeman"),
        ("200 infantry with sword and shield, ram", "200 Infantry, ram"),
        ("200 orcs (archers)", "200 Orc archer"),
        ("500 orcs (300 warriors, 200 archers)", "300 Orc warrior, 200 Orc archer"),
        ("Orcs:\n- 200 archers\nGoblins:\n- 300 spearmen", "200 Orc archer, 300 Goblin spearman"),
        ("90 Heavy Cavalry (veterans of the ford)", "90 Heavy cavalry on Warhorse"),
        ("500 veteran orcs, 20 orc berserkers", "500 Orc, 20 Orc berserker"),
        ("200 hobgoblins under an oni", "200 Hobgoblin, 1 Oni"),
        ("50 wolf-riding goblins, 300 infantry, heavy", "50 Goblin on Wolf, 300 Heavy infantry"),
        ("20 knights of the Silver Order", "20 Knight"),
        ("100 men at arms, 20 swarms of rats", "100 Man-at-arms, 20 Swarm of Rats"),
        ("9 hellhounds, 2 pegasi, dragon (young red)", "9 Hell Hound, 2 Pegasus, 1 Young Red Dragon"),
        ("300 orcs, a mangonel, 2 ballistae", "300 Orc, catapult, ballista, ballista-2"),
        ("2 ogre warbands, a siege battery", "40 Ogre, 100 Guard, catapult"),
    ],
)
def test_the_ordinary_words_for_troops_are_known(text, meant):
    assert means(text) == meant


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("200 orcs (w/2 ogres)", "200 orcs, 2 ogres"),
        ("200 orcs w/ a ram", "200 orcs, ram"),
        ("200 cavalry (hvy)", "200 heavy cavalry"),
        ("200 cavalry, lt", "200 light cavalry"),
        ("Cavalry, hvy: 200", "200 heavy cavalry"),
    ],
)
def test_an_abbreviation_is_read_wherever_its_word_is(short, long):
    assert means(short) == means(long)


def test_counts_that_follow_their_names_need_no_commas_and_weights_may_be_cut_short():
    assert means("gnolls 320 hyenas 90 giant hyenas 15") == "320 Gnoll, 90 Hyena, 15 Giant Hyena"
    assert means("600 hvy inf, 400 lt. inf") == "600 Heavy infantry, 400 Light infantry"


def test_arms_and_mounts_give_a_troop_its_types():
    lines = ("200 militia with spears", "50 mounted archers", "50 cavalry with bows", "20 centaur cavalry")
    types = [list(mustered(line).units[0].grid.types) for line in lines]
    assert types == [["spear"], ["cavalry", "skirmisher"], ["cavalry", "skirmisher"], ["cavalry"]]


@pytest.mark.parametrize(
    ("text", "carriers"),
    [
        ("800 orcs with ladders, 400 gnolls", [True, True, False]),
        ("800 orcs, 50 cavalry, ladders", [True, True, False]),
        ("1200 orcs, 2 scaling ladders", [True, True, False]),
        ("300 orcs, a ram and ladders", [True]),
    ],
)
def test_ladders_go_to_the_foot(text, carriers):
    assert [bool(troop.grid.ladders) for troop in mustered(text).units] == carriers


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("200-300 orcs", "a range"),
        ("Orcs: 200 - 300", "a range"),
        ("Orcs (200–300)", "a range"),
        ("two or three hundred orcs", "a range"),
        ("between 200 and 300 orcs", "a range"),
        ("2d6 wolves", "roll the dice"),
        ("hundreds of orcs", "say how many"),
        ("200 orcs and trolls", "say how many"),
        ("3 units of orcs", "how many are in each"),
        ("3 units of orcs (200)", '"200 each" or "200 in all"'),
        ("200 orcs, including 50 archers", "counts some of them twice"),
        ("Orc\t300\t13", "several numbers"),
        ("3\t200 orcs", "several numbers"),
        ("Unit\tCount\nOgre\tn/a\nOrc\t300", "has no count"),
        ("Unit,Count\nOrc,300\nOgre,", "has no count"),
        ("3, 200 orcs", "say what they are"),
        ("200 men vs 300 orcs", "two armies"),
        ("200 orcs - 5 balrogs", "balrogs"),
        ("a million orcs", "at most 200,000"),
        ("orc," * 101, "at most 100 entries"),
    ],
)
def test_what_could_mean_two_things_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        mustered(text)


def test_every_word_of_the_vocabulary_means_what_it_says():
    lexicon = lexicon_of(library)
    for entry in library("vocabulary").values():
        for name in entry.get("could_be", ()):
            assert lexicon.term(name).kind in (Kind.BEING, Kind.ROLE, Kind.MACHINE)
        if not entry.keys() & {"part", "could_be"}:
            assert {lexicon.term(w).name for w in entry.get("words", []) + entry.get("arms", [])} == {
                entry["name"]
            }


def test_a_pasted_table_is_told_from_prose():
    assert is_an_army("Unit\tCount\nOrc\t300\nOgre\t9") and is_an_army("**Host**\n* 300 orcs\n* 9 ogres")
    assert not is_an_army("A dragon came, and the town burned.")

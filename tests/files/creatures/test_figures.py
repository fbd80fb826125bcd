"""Each figure of a creature, as books and people word it. Every format shares these readings."""

import pytest

from battlemap.files.creatures.features import read_features
from battlemap.files.creatures.figures.actions import actions_in
from battlemap.files.creatures.figures.damage_types import damage_types
from battlemap.files.creatures.gaps import creature_of
from battlemap.files.creatures.statblock import StatBlock


def block_with(**scores):
    block = StatBlock("Thing", 3, "Large")
    block.read_scores(lambda ability: scores.get(ability[:3], 10))
    return block


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Cold, Fire", "cold fire"),
        ("cold/fire & acid", "acid cold fire"),
        ("bludgeoning, piercing, slashing", "bludgeoning piercing slashing"),
        ("acid, cold; bludgeoning, piercing, and slashing from nonmagical attacks", "acid cold"),
        ("cold, bludgeoning, piercing, and slashing from nonmagical weapons", "cold"),
        ("cold,fire,bludgeoning,piercing,and slashing from nonmagical attacks", "cold fire"),
        ("cold ,bludgeoning ,piercing and slashing damage from non-magical weapons", "cold"),
        ("cold and bludgeoning, piercing, and slashing from nonmagical attacks", "cold"),
        ("bludgeoning, piercing, and slashing from nonmagical attacks, cold, fire", "cold fire"),
        ("fire; bludgeoning; piercing; and slashing from nonmagical attacks", "fire"),
        ("fire; bludgeoning; piercing; slashing from nonmagical attacks", "fire"),
        ("bludgeoning; piercing and slashing from nonmagical attacks", "bludgeoning"),
        ("bludgeoning, piercing, slashing; from nonmagical attacks", ""),
        ("bludgeoning, piercing, slashing, nonmagical", ""),
        ("poison, nonmagical bludgeoning, piercing, slashing, cold", "cold poison"),
        ("Non magical: Bludgeoning/Piercing/Slashing", ""),
        ("Bludgeoning/Piercing/Slashing (nonmagical), Thunder", "thunder"),
        ("damage from spells; nonmagical bludgeoning, piercing, slashing (from stoneskin)", ""),
        ("cold; bludgeoning, piercing, and slashing that is nonmagical or not from fire", "cold"),
        ("necrotic; acid, cold, and fire while in dim light", "necrotic"),
        ("necrotic; while in darkness: acid, cold", "necrotic"),
        ("poison, fire (in its lair)", "poison"),
        (
            "all but acid, cold, fire, force, necrotic, poison, psychic, radiant, and b/p/s",
            "lightning thunder",
        ),
        ("fire (see Fire Absorption), lightening", "fire lightning"),
        ("cold, bludgeoning,\npiercing, and\nslashing from\nnonmagical attacks", "cold"),
        (["fire", "piercing and slashing from nonmagical weapons", "psychic"], "fire psychic"),
        (["cold", "bludgeoning", "piercing", "and slashing from nonmagical weapons"], "cold"),
        (["bludgeoning, piercing, and slashing from nonmagical weapons", "lightning"], "lightning"),
        ("Poison; Charmed, Poisoned", "poison"),
    ],
)
def test_only_the_damage_types_that_always_hold_are_kept(text, kinds):
    assert damage_types(text) == kinds.split()


@pytest.mark.parametrize(
    ("text", "speed", "flying", "remarked"),
    [
        ("30 ft., fly 60 ft. (hover)", 60, True, False),
        ("30ft fly 60ft swim 90ft", 60, True, False),
        ("Walk: 20 ft.; Flying speed 45 feet", 45, True, False),
        ("30, 60 fly, 90 swim", 60, True, False),
        ("30 ft. walking, 50 ft. flying", 50, True, False),
        ("30', 50' (fly)", 50, True, False),
        ("30 ft. (fly 60 ft.)", 60, True, False),
        ("25 ft., climb 60 ft., burrow 40 ft.", 25, False, False),
        ("fly 50 ft. She hovers while it rains.", 50, True, False),
        ("fly 50 ft. It cannot rise above 100 ft.", 50, True, True),
        ("30 ft. (40 ft. in wolf form), climb 50 ft.", 30, False, True),
        ("30 ft., 40 ft. (wolf form only)", 30, False, True),
        ("30 ft., Fly 50 ft. (raven form only)", 30, False, True),
        ("30 ft. in human form, fly 80 ft. in crow form", 30, False, True),
        ("20 ft., fly 40 ft. (20 ft. in rat form; 20 ft., fly 60 ft. in raven form)", 40, True, True),
        ("25 ft (on foot), 60 ft (mounted)", 25, False, True),
        ("50 feet while enraged; 30 feet otherwise", 30, False, True),
        ("35 ft., fly equal to its walking speed", 35, True, True),
        ("35 ft., fly (hover)", 35, True, True),
        ("0 ft., hover 40 ft.", 40, True, False),
        ("swim fly", 30, True, True),
        ("7,5 m", 25, False, True),
        ("6 squares", 30, False, True),
        ("fast", 30, False, True),
        ("-40", 30, False, True),
        ("9000 ft.", 30, False, True),
    ],
)
def test_a_speed(text, speed, flying, remarked):
    block = block_with()
    block.read_speed(text)
    assert bool(block.assumed) == remarked
    assert [creature_of(block)[key] for key in ("speed", "flying")] == [speed, flying]


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("S, M", "small"),
        ("L/H", "large"),
        (["H", "G"], "huge"),
        ("Med.", "medium"),
        ("Titanic", "gargantuan"),
    ],
)
def test_a_size(text, size):
    assert creature_of(StatBlock("Thing", 1, text))["size"] == size


@pytest.mark.parametrize(
    ("text", "hp"),
    [
        *((each, 1050) for each in ("1.050", "1,050 (100d20)", "1 050", "1\u202f050", "1'050", 1050.0)),
        ("52 8d10", 52),
        ("5 100d1", 5),
        ("22.5", 22),
        ("8d10 + 8", 52),
        ("8d10 (60)", 60),
        ("1.05", None),
        ("varies", None),
    ],
)
def test_hit_points(text, hp):
    block = block_with()
    block.read_defences(text, None)
    assert (block.hp, bool(block.assumed)) == (hp, hp is None)


@pytest.mark.parametrize(
    "text",
    [
        "Perception +3, Stealth +4",
        "perception: 3; STEALTH (+4)",
        "+3 Perception, +4 Stealth",
        "Nature, +5, Perception + 3 and Stealth +4 (+6 in dim light)",
        "Perception (Wis) +3, Stealth (Dex) +4",
        "Perception, Stealth",
        [{"Perception": "+3"}, {"Arcana": "lots"}, "Stealth +4"],
    ],
)
def test_skills(text):
    block = block_with(dex=14, wis=12)
    block.read_skills(text)
    assert (block.perception, block.stealth) == (3, 4)


BREATH = {"shape": "cone", "size": 30, "damage": "5d8", "type": "cold", "save": "constitution", "dc": 14}
SAVE = "Each creature there must make a DC 14 Constitution saving throw,"
HARM = "taking 22 (5d8) cold damage on a failed save, or half as much damage on a successful one."
WORDS = f"It exhales frost in a 30-foot cone. {SAVE} {HARM}"


def powers_and_remarks(text):
    block = block_with()
    read_features(block, [], actions_in(text))
    return block.powers, block.assumed


@pytest.mark.parametrize(
    ("heading", "limit"),
    [
        ("Frost Breath (Recharge 5–6).", {"recharge": 5}),
        ("Frost Breath (recharge 4-6):", {"recharge": 4}),
        ("Frost Breath (Recharges on a 6)\n", {"recharge": 6}),
        ("FROST BREATH [Recharge 5—6].", {"recharge": 5}),
        ("Frost Breath. (Recharge 5-6)", {"recharge": 5}),
        ("Bite; Frost Breath (Recharge d6: 5-6):", {"recharge": 5}),
        ("Frost Breath (5-6) -", {"recharge": 5}),
        ("Frost Breath (Recharge ⚄ ⚅).", {"recharge": 5}),
        ("Frost Breath (Recharges after a Short or\nLong Rest).", {"once": True}),
        ("Frost Breath (1/Short Rest).", {"once": True}),
        ("Frost Breath (Once per day).", {"once": True}),
        ("Breath Weapons (Recharge 5-6). It uses one of these.\nFrost Breath.", {"recharge": 5}),
        ("Breath (Recharge 6). It does the following:\nFrost Breath:", {"recharge": 6}),
        (
            "Multiattack. It bites, and uses its\nFrost Breath. Then it rests.\nFrost Breath (1/Day).",
            {"once": True},
        ),
    ],
)
def test_a_breath_s_heading(heading, limit):
    text = f"Hold Breath. It can for an hour.\n{heading} {WORDS}\nBite: Hit: 9 (2d8) piercing damage."
    assert powers_and_remarks(text) == ([{"name": "Frost Breath", **BREATH, **limit}], [])


HINDERS = {"kind": "hinder", "damage": None, "type": None}
LINE = {"shape": "line", "size": 60}


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ("30-foot cone", "30 ft. cone", {}),
        ("30-foot cone", "30' Cone", {}),
        ("30-foot cone", "cone that is 30 feet long", {}),
        ("30-foot cone", "9-meter cone", {}),
        ("30-foot cone", "60-foot line that is 5 feet wide", LINE),
        ("30-foot cone", "60-foot-long, 5-foot-wide Line", LINE),
        ("30-foot cone", "5-foot-wide, 60-foot-long line", LINE),
        ("30-foot cone", "5 by 60 ft. line", LINE),
        ("30-foot cone", "line that is 5 ft. wide and 60 ft. long", LINE),
        ("30-foot cone", "20-foot-radius sphere", {"shape": None, "size": 20}),
        ("30-foot cone", "20-foot radius at a point within 90 ft.", {"shape": None, "size": 20, "range": 90}),
        ("DC 14 Constitution saving throw", "DC14 CON save", {}),
        ("DC 14 Constitution saving throw", "Constitution saving throw (DC 14)", {}),
        ("DC 14 Constitution saving throw", "Con save, DC 14", {}),
        (
            WORDS,
            "Constitution Saving Throw: DC 14, all in a 30-foot Cone. Failure: 22 (5d8) Cold damage. Half.",
            {},
        ),
        ("30-foot cone", "40-foot-diameter sphere", {"shape": None, "size": 20}),
        ("30-foot cone", "30-foot\nCone", {}),
        (HARM, "\nFailed Save: 22 (5d8) cold damage.\nSuccessful Save: Half.", {}),
        (HARM, "taking 22 (5d8) cold damage, halved by a success.", {}),
        (HARM, "taking 22 (5d8) cold damage, or 11 (2d8) cold damage on a success.", {}),
        (HARM, "or take 5d8 cold damage and deal only half damage.", {"save_cancels": True}),
        ("save, or", "save, plus 2d6 acid damage, or", {"second_damage": "2d6", "second_type": "acid"}),
        (HARM, "or deal 1d4 less damage\nTail lash: +5 to hit, 2d6 piercing damage.", HINDERS),
        ("22 (5d8) cold", "5d8 cold", {}),
        ("22 (5d8) cold", "5d8 (22) points of cold", {}),
        ("22 (5d8) cold", "25 (5d8 + 3) cold", {"damage": "5d8+3"}),
        ("22 (5d8) cold", "22 cold", {"damage": "22"}),
        (
            "cold damage on",
            "cold damage plus 7 (2d6) acid damage on",
            {"second_damage": "2d6", "second_type": "acid"},
        ),
        ("successful one.", "successful one. Later it takes 3 (1d6) acid damage.", {}),
        (HARM, "or take 5d8 cold damage and have its speed cut by half its speed.", {"save_cancels": True}),
        (
            HARM,
            "or sleep for 1d4 minutes, or until it takes damage.",
            {"kind": "hinder", "damage": None, "type": None},
        ),
    ],
)
def test_a_breath_s_words(old, new, changes):
    wanted = {"name": "Frost Breath", "recharge": 5} | BREATH | changes
    found = powers_and_remarks(f"Frost Breath (Recharge 5-6). {WORDS.replace(old, new)}")
    assert found == ([{key: value for key, value in wanted.items() if value}], [])


@pytest.mark.parametrize(
    ("old", "new", "kept", "remark"),
    [
        ("22 (5d8) cold", "a lot of", 0, "has no damage"),
        ("30-foot cone", "great cloud", 0, "has no area"),
        ("30-foot cone", "60-foot-long, 10-foot-wide Line", 1, "is 5 ft wide, as every line is, and not 10"),
        ("30-foot cone", "90-foot line that is 20 feet wide", 1, "and not 20"),
        ("30-foot cone", "10 by 60 ft. line", 1, "and not 10"),
        ("DC 14 ", "", 0, "has no saving throw"),
        ("30-foot", "900-foot", 0, "cannot be used"),
        ("cold damage on", "damage on", 1, "no single type is given"),
        ("30-foot cone", "30-foot cone or a 60-foot line", 1, "first of its choices"),
        ("cold damage on", "cold damage, 1d6 acid damage and 1d6 fire damage on", 1, "first two"),
        ("Recharge 5-6", "Recharges after 3 rounds", 1, "recharges on 5"),
        ("(Recharge 5-6)", "(3/Day)", 1, "once a battle"),
        (" (Recharge 5-6)", "", 1, "has no limit"),
    ],
)
def test_a_breath_is_never_changed_without_a_remark(old, new, kept, remark):
    powers, remarks = powers_and_remarks(f"Frost Breath (Recharge 5-6). {WORDS}".replace(old, new))
    assert len(powers) == kept
    assert [remark in each for each in remarks] == [True]


@pytest.mark.parametrize(
    ("text", "feet"),
    [
        ("Bow. Ranged Weapon Attack: +4 to hit, range 80 ft./320 ft., one target.", 320),
        ("Bow. Ranged Attack: +4 to hit, 80/320 ft., one target.", 320),
        ("Bow: +4 to hit (range 80/320), 1d6 piercing.", 320),
        ("Bow. Ranged Weapon Attack: +4 to hit, range 80-320 ft.", 320),
        ("Bow. +4 to hit, 80/320 ft., 1d6 piercing.", 320),
        ("Touch. Melee Spell Attack: +4 to hit, range 5 ft.", None),
        ("Light. It casts light, with a range 500 ft.", None),
    ],
)
def test_a_range(text, feet):
    block = block_with()
    read_features(block, [], actions_in(text))
    assert block.range == feet


@pytest.mark.parametrize(
    ("ending", "limit"),
    [
        ("Recharge 4-6.", {"recharge": 4}),
        ("It can't do so again until it finishes a long rest.", {"once": True}),
    ],
)
def test_a_breath_s_limit_may_close_its_text(ending, limit):
    assert powers_and_remarks(f"Breathe Frost. {WORDS} {ending}") == (
        [{"name": "Breathe Frost", **BREATH, **limit}],
        [],
    )


def test_the_choices_of_a_breath_weapon_need_not_be_called_breaths():
    powers, remarks = powers_and_remarks(
        f"Breath Weapons (Recharge 6). It uses one.\nFrost Cone. {WORDS}\nHail Jet. {WORDS}"
    )
    assert ([(each["name"], each["recharge"]) for each in powers], remarks) == (
        [("Frost Cone", 6), ("Hail Jet", 6)],
        [],
    )


def test_a_word_that_is_no_type_of_damage_is_remarked_but_a_condition_is_not():
    block = block_with()
    block.read_immunities("acid, Stony Hide", "Poison; Exhaustion, Charmed, Prone", None, None)
    assert block.assumed == ['"stony hide" is not a type of damage, so it is left out']


@pytest.mark.parametrize(("text", "bonus"), [("14", 4), ("+14", 14), ("6", 6), (6, 6)])
def test_an_initiative_with_no_sign_that_is_too_high_for_a_bonus_is_a_score(text, bonus):
    block = block_with(dex=14)
    block.read_initiative(text)
    assert block.initiative == bonus


def test_a_blast_that_is_no_breath_is_a_power_if_it_has_to_recharge():
    breath, _ = powers_and_remarks(f"Frost Breath (Recharge 5-6). {WORDS}")
    assert powers_and_remarks(f"Spew (Recharge 5-6). {WORDS}") == ([breath[0] | {"name": "Spew"}], [])
    assert powers_and_remarks(f"Death Burst. {WORDS}") == ([], [])


def test_a_blast_about_a_point_has_a_range():
    area = "It picks a point within 500 feet of it. Each creature within 10 feet of that point must make"
    [bolt], _ = powers_and_remarks(
        f"Bolt (1/Day). {area} a DC 17 Dexterity save or take 9 (2d8) fire damage."
    )
    assert (bolt["size"], bolt["range"]) == (10, 500)


def test_damage_that_lingers_is_no_blast():
    words = (
        "Each creature in a 15-foot radius makes a DC 14 Constitution save, or takes 5 (1d10) poison damage"
    )
    found = powers_and_remarks(f"Spores (Recharge 6). {words} at the start of each of its turns.")
    assert found == ([], ["Spores is more than one blast, so it is left out"])

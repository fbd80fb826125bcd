"""The attacks of a creature's ordinary round, as stat blocks word them."""

import pytest

from battlemap.files.creatures import read_pasted

HEAD = "Thing\nLarge monstrosity\nArmor Class 13\nHit Points 50\nSpeed 30 ft.\nChallenge 3\nActions\n"
MELEE = "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit:"
ARMS = f"""Bite. {MELEE} 9 (1d10 + 4) piercing damage.
Claws. {MELEE} 7 (1d6 + 4) slashing damage.
Tail Stinger. {MELEE} 6 (1d4 + 4) piercing damage.
Longbow. Ranged Weapon Attack: +5 to hit, range 150/600 ft., one target. Hit: 16 (3d8 + 3) piercing damage.
Roar. Each creature that hears it is startled.
"""


def attacks(text):
    return read_pasted(HEAD + text).creatures[0].get("attacks", [])


def round_of(text):
    return ", ".join(f"{each['number']} {each['name']}" for each in attacks(text))


@pytest.mark.parametrize(
    ("words", "made"),
    [
        ("makes three attacks: one with its bite and two with its claws", "1 Bite, 2 Claws"),
        ("can use its Roar. It then makes two claw attacks", "2 Claws"),
        ("makes 3 claw attacks and a bite attack", "3 Claws, 1 Bite"),
        ("makes two melee attacks or two ranged attacks", "2 Bite"),
        ("makes three longbow attacks or two claw attacks", "2 Claws"),
        ("makes two attacks with its claws. Alternatively, it makes three stinger attacks", "3 Tail Stinger"),
        ("makes two ranged attacks", "2 Longbow"),
        ("makes two attacks: one with its stinger and one with its claws or bite", "1 Tail Stinger, 1 Bite"),
        (
            "makes either three attacks—one with its bite and two with its claws—or two longbow attacks",
            "1 Bite, 2 Claws",
        ),
        ("makes two attacks, only one of which can be a bite", "1 Bite, 1 Claws"),
        ("makes three melee attacks, each one with a different weapon", "1 Bite, 1 Claws, 1 Tail Stinger"),
        ("makes two claw attacks. If it is hungry, it can also make a bite attack", "2 Claws, 1 Bite"),
        ("makes two claw attacks. It can replace them with two bite attacks", "2 Claws"),
        ("makes two claw attacks and uses Roar once", "2 Claws"),
        ("attacks twice with its claws", "2 Claws"),
        ("makes two attacks, with its bite and its claws", "1 Bite, 1 Claws"),
        ("makes 1d4 + 1 claw attacks", "3 Claws"),
        ("makes three attacks, using Claws or Tail Stinger in any combination", "3 Claws"),
        ("makes three attacks, using Longbow and Claws in any combination", "3 Claws"),
        ("makes one Bite attack and two Claws attacks, or it makes four Longbow attacks", "1 Bite, 2 Claws"),
        ("makes two Claws attacks, or it makes three Claws attacks if it is hasted", "2 Claws"),
        ("makes two sword attacks", "2 Bite"),
        ("does as it likes", "1 Bite"),
    ],
)
def test_multiattack(words, made):
    assert round_of(f"Multiattack. The thing {words}.\n{ARMS}") == made


def test_without_multiattack_it_makes_the_best_melee_attack_that_it_always_can():
    heavy = "30 (4d12 + 4) bludgeoning damage."
    seldom = (
        f"Slam (Recharge 6). {MELEE} {heavy}\nStomp. {MELEE.replace('target', 'prone creature')} {heavy}\n"
    )
    assert round_of(f"{seldom}{ARMS}Bonus Actions\nKick. {MELEE} {heavy}") == "1 Bite"
    assert round_of(ARMS[ARMS.index("Longbow") :]) == "1 Longbow"


@pytest.mark.parametrize(
    ("hit", "dice"),
    [
        ("17 (2d10 + 6) piercing damage plus 3 (1d6) fire damage.", "2d10+1d6+6"),
        ("1 piercing damage plus 7 (3d4) poison damage.", "3d4+1"),
        ("1 (1d4 − 1) bludgeoning damage.", "1d4-1"),
        ("5 (1d6\n+ 2) slashing damage.", "1d6+2"),
        (
            "7 (1d8 + 3) damage, or 8 (1d10 + 3) damage with two hands, plus 3 (1d6) fire damage.",
            "1d8+1d6+3",
        ),
        (
            "4 (1d8) damage plus 2 (1d4) cold damage, or 5 (1d10) damage plus 2 (1d4) cold damage.",
            "1d8+1d4",
        ),
        (
            "5 (1d6 + 2) Slashing damage, plus 2 (1d4) Slashing damage if the attack roll had Advantage.",
            "1d6+2",
        ),
        (
            "4 (1d8) damage, and the target must make a DC 11 save, and takes 9 (2d8) poison damage.",
            "1d8",
        ),
        ("7 (2d6) fire damage. It burns, and takes 3 (1d6) fire damage on each of its turns.", "2d6"),
        ("The target is grappled (escape DC 13), and takes 7 (2d6) acid damage on its turns.", None),
    ],
)
def test_the_dice_are_all_the_damage_that_a_hit_is_sure_to_do(hit, dice):
    assert attacks(f"Bite. {MELEE} {hit}") == (
        [{"name": "Bite", "bonus": 6, "dice": dice, "number": 1}] if dice else []
    )


@pytest.mark.parametrize(
    "words",
    [
        "Melee Attack Roll: +7, reach 10 ft. Hit: 13 (2d8 + 4) Slashing damage.",
        "Melee Attack Roll: +7 (with Advantage if it is hurt), reach 10 ft. 13 (2d8 + 4) Slashing damage.",
        "Melee Weapon Attack: +7 to hit, one\nLarge or smaller creature. Hit: 13 (2d8 + 4) acid damage.",
        "+7 to hit, 2d8+4 slashing",
    ],
)
def test_other_ways_to_write_an_attack(words):
    assert attacks(f"Rend (Beast Form Only). {words}") == [
        {"name": "Rend", "bonus": 7, "dice": "2d8+4", "number": 1}
    ]


def test_a_multiattack_that_is_wrapped_before_the_name_of_an_action():
    text = f"Multiattack. The thing can use its\nRoar. It then makes two claw attacks\n{ARMS}"
    assert round_of(text) == "2 Claws"

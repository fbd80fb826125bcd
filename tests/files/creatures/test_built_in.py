"""The figures of the built-in creatures, where the package that they came from had them wrong."""

import pytest

from battlemap.files.library import shipped

CREATURES = {each["name"]: each for each in shipped("creatures").values()}


@pytest.mark.parametrize(
    ("name", "key", "figure"),
    [
        ("Basilisk", "ac", 15),
        ("Black Bear", "perception", 3),
        ("Cult Fanatic", "hp", 33),
        ("Ice Devil", "immune", ["cold", "fire", "poison"]),
        ("Mummy Lord", "vulnerable", ["fire"]),
        (
            "Ochre Jelly",
            "condition_immune",
            ["blinded", "charmed", "deafened", "exhaustion", "frightened", "prone"],
        ),
        ("Priest", "speed", 30),
        ("Werewolf", "stealth", 3),
    ],
)
def test_a_figure_is_the_corrected_one(name, key, figure):
    assert CREATURES[name][key] == figure


def test_an_iron_golem_breathes_again_only_on_a_6():
    assert [each["recharge"] for each in CREATURES["Iron Golem"]["powers"]] == [6]


def test_each_has_a_type_and_all_but_four_have_an_attack():
    assert all("type" in each for each in CREATURES.values())
    harmless = [name for name, each in CREATURES.items() if "attacks" not in each]
    assert harmless == ["Frog", "Rug of Smothering", "Sea Horse", "Shrieker"]


def test_each_spellcaster_has_a_dc_and_slots_for_its_spells():
    casters = [each for each in CREATURES.values() if "spells" in each or "innate" in each]
    assert len(casters) > 30
    assert all("spell_dc" in each and ("slots" in each) == ("spells" in each) for each in casters)


def test_passive_perception_is_always_10_more_than_perception():
    assert [
        name for name, each in CREATURES.items() if each["passive_perception"] != 10 + each["perception"]
    ] == []

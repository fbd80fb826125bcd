"""The party's lines, as people type and paste them."""

import pytest

from battlemap.files.library import library
from battlemap.rules.armies.party.reading import read_party
from battlemap.rules.core.errors import BadInput

ILSA, BEN = ("Ana", "Ilsa", "Wizard", 7), ("Ben", "Ben", "Paladin", 5)


def rows(text):
    return [(seat.player, seat.name, seat.character_class, seat.level) for seat in read_party(text, library)]


@pytest.mark.parametrize(
    "line",
    [
        "Ana: Ilsa, wizard 7",
        "  Ana :Ilsa ,WIZARD 7.",
        "Ana: Ilsa, level 7 wizard",
        "Ana: Ilsa, 7th-level wizard",
        "Ana: Ilsa, Wizard (7)",
        "Ana: Ilsa, wizard, lvl. 7",
        "Ana: Ilsa, wizard L7",
        "Ana: Ilsa, wizard7",
        "Ana: Ilsa, level seven wizard",
        "Ana: Wizard 7 (Ilsa)",
        "Ana: wizard 7, Ilsa",
        "Ana: Ilsa, wizard 7, AC: 15",
        "Ana: Ilsa, wizard level seven",
        "Ana: Ilsa, high elf evocation wizard 7",
        "Ana: Ilsa, half-elf, Wizard (School of Evocation) 7",
        "Ana: Ilsa the High Elf Wizard 7",
        "Ana: Ilsa (wizard 7)",
        "Ana: Ilsa (elf wizard, level 7)",
        "Ana: Ilsa, fighter 2 / wizard 5",
        "Ana: Ilsa, wizard 5, fighter 2",
        "Ana: Ilsa, level 7 (fighter 2/wizard 5)",
        "Ana: Ilsa, wizard/fighter 7",
        "• Ana – Ilsa – Wizard 7",
        "1. **Ana**: Ilsa, wizard 7",
        "- Ana (Ilsa): wizard 7",
        "Ana, Ilsa, Wizard, 7",
        "Ana\tIlsa\tWizard\t7",
        "Ana plays Ilsa, a level 7 wizard",
        "Ilsa, wizard 7 (played by Ana)",
        "Ana: Ilsa, wizard 7, AC 15, 38 hp",
    ],
)
def test_one_character_written_in_many_ways(line):
    assert rows(line) == [ILSA]


@pytest.mark.parametrize(
    "line",
    [
        "Ben: paladin 5",
        "Ben paladin 5",
        "Ben: Paladin 5 (Oath Of Devotion)",
        "Ben (paladin 5)",
        "Ben: Level 5 Paladin",
        "Ben: Dragonborn Paladin 5",
        "Ben: dwarf, paladin 5",
        "Ben: Oath of Vengeance Paladin, 5",
    ],
)
def test_with_no_characters_name_the_hero_takes_the_players(line):
    assert rows(line) == [BEN]


@pytest.mark.parametrize(
    "text",
    [
        "The party:\r\n\r\n* Ana: Ilsa, wizard 7\r\n* Ben: paladin 5\r\n",
        "Ana: Ilsa, wizard 7; Ben: paladin 5",
        "Our party\nAna: Ilsa, wizard 7, Ben: paladin 5",
        "Player\tCharacter\tClass\tLevel\nAna\tIlsa\tWizard\t7\nBen\t\tPaladin\t5\n\t\t\t",
        "Saturday\nName;Race;LVL;Class;Player\nIlsa;Elf;7;wizard;Ana\nBen;Human;5;paladin;Ben",
        "| Player | PC | Class & level |\n|---|---|---|\n| Ana | Ilsa | Wizard 7 |\n| Ben | | Paladin 5 |",
    ],
)
def test_lists_and_columns(text):
    assert rows(text) == [ILSA, BEN]


def test_names_that_look_like_something_else():
    assert rows("Cy: Bard, ranger 3") == [("Cy", "Bard", "Ranger", 3)]
    assert rows("Bo: Ash, level 3, no class") == [("Bo", "Ash", "", 3)]
    assert rows("Di: magic-user 4") == [("Di", "Di", "Magic User", 4)]
    assert rows("Ada Lovelace\nPlayer 2") == [("Ada Lovelace", "", "", 1), ("Player 2", "", "", 1)]


def test_the_table_takes_a_list_of_names():
    assert [seat.player for seat in read_party("Ada, Ben and Cy", library, several_names=True)] == [
        "Ada",
        "Ben",
        "Cy",
    ]


def test_a_player_rolls_their_own_dice_unless_the_line_says_otherwise():
    seats = read_party("Ana: wizard 7\nBen: paladin 5 (the app rolls)\nAda", library)
    assert [seat.dice for seat in seats] == ["typed", "app", None]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Ana: Ilsa, plumber 7", 'no class "plumber". The classes are'),
        ("Ana: Plumber, level 7", 'no class "Plumber"'),
        ("Ana: plumber 7", 'no class "plumber"'),
        ("Ana: Ilsa, plumber", 'no class "plumber"'),
        ("Ana: Wizzard, level 7", 'Did you mean "Wizard"'),
        ("Ana: fighter 3 / plumber 2", 'no class "plumber"'),
        ("Ana: fighter 3 / plumber 3", 'no class "plumber"'),
        ("Ana: wizard 40", "no level 40"),
        ("Ana: wizard 0", "no level 0"),
        ("Ana: wizard -1", "no level -1"),
        ("Ana: wizard 7.5", "no level 7.5"),
        ("Ana: fighter 20 / wizard 20", "no level 40"),
        ("Ana: wizard", "level is missing"),
        ("Ana: level 7", "class is missing"),
        (": wizard 7", "has no name"),
        ("Ana: wizard 7\n" * 101, "100"),
    ],
)
def test_what_is_not_understood_is_named(line, said):
    with pytest.raises(BadInput, match=said):
        rows(line)

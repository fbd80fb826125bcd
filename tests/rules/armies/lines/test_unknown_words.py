"""A word that is not understood is never guessed, and the library remembers what the GM says it is."""

import pytest

from battlemap.cli import main
from battlemap.files.library import forget, keep, library
from battlemap.rules.armies.lines.doubts import WORDS, doubts_in, explained
from battlemap.rules.armies.lines.line import read_line
from battlemap.rules.armies.muster import muster
from battlemap.rules.core.errors import BadInput


def mustered(text):
    return muster(read_line(text, library), library)


def explain(word, means):
    keep(WORDS, [explained(word, means, library)])


@pytest.mark.parametrize(
    ("text", "word", "first"),
    [
        ("200 orcs and a dragon", "dragon", ("Young Red Dragon", "Adult Red Dragon")),
        ("a green dragon", "green dragon", ("Young Green Dragon", "Adult Green Dragon")),
        ("3 hill giants, 2 Giants", "Giants", ("Cloud Giant", "Fire Giant")),
        ("Elementals:\n| 5 | **elementals** |", "elementals", ("Air Elemental", "Earth Elemental")),
        ("200 undead", "undead", ("Skeleton", "Zombie")),
        ("200 orks", "orks", ("Orc",)),
        ("200 elf archrs", "archrs", ("Archer",)),
        ("200 Gondorian spearmen", "Gondorian", ("Human", "Elf")),
        ("9 frost trolls", "frost trolls", ("Troll",)),
        ("200 goblins on squigs", "squigs", ("Warhorse",)),
        ("200 orcs with zweihanders", "zweihanders", ("Infantry",)),
        ("200-300 orcs, 2 siege engines", "siege engines", ("Catapult",)),
    ],
)
def test_the_word_is_found_in_the_text_with_what_it_might_be(text, word, first):
    (doubt,) = doubts_in(text, library)
    assert (doubt.word, doubt.start, doubt.end) == (word, text.rindex(word), text.rindex(word) + len(word))
    assert doubt.candidates[: len(first)] == first
    explain(word, first[0])
    assert [each.means for each in doubts_in(text, library)] == [first[0]]


def test_a_refusal_names_every_such_word_at_once():
    with pytest.raises(
        BadInput, match=r'"dragon".*Young Red Dragon.*"giants".*Hill Giant.*"orks"'
    ) as refused:
        mustered("a dragon, 400 orcs, 3 giants, 200 orks")
    assert "Giant Rat" not in str(refused.value) and "Dragon Turtle" not in str(refused.value)


def test_the_command_refuses_the_words_of_both_armies(tmp_path, capsys):
    assert main(["new", str(tmp_path / "a.toml"), "--army", "a dragon", "--army", "200 orks"]) != 0
    said = capsys.readouterr().err
    assert "Young Red Dragon" in said and '"orks"' in said and not (tmp_path / "a.toml").exists()


@pytest.mark.parametrize("mode", ["grid", "locations"])
def test_the_command_says_when_a_first_row_is_taken_for_the_name(tmp_path, capsys, mode):
    written = []
    for title, told in (("Gorthak\n", True), ("Gorthak: ", False)):
        out = tmp_path / f"{told}.toml"
        assert main(["new", str(out), "--mode", mode, "--army", f"{title}200 orcs", "--army", "200 men"]) == 0
        assert ('"Gorthak" is taken for the army\'s name' in capsys.readouterr().err) == told
        written.append(out.read_bytes())
    assert written[0] == written[1]


def test_a_remembered_word_names_the_unit_and_can_be_changed_or_forgotten():
    explain("Uruk-hai", "Orc")
    (troop,) = mustered("300 uruk-hai").units
    assert (troop.name, troop.heads[0].creature.name) == ("Uruk-hai", "Orc")
    assert all(each.name.endswith(" Uruk-hai") for each in mustered("900 Uruk-hai").units)
    explain("Uruk-hai", "Hobgoblin")
    assert mustered("300 uruk-hai").units[0].heads[0].creature.name == "Hobgoblin"
    forget(WORDS, "Uruk-hai")
    with pytest.raises(BadInput, match="uruk-hai"):
        mustered("300 uruk-hai")


def test_a_remembered_word_works_in_compounds_and_hides_no_longer_name():
    explain("uruks", "Orc")
    explain("dragon", "Young Red Dragon")
    force = mustered("200 uruk archers, 50 uruks on worgs, an adult blue dragon, a dragon")
    assert [each.heads[0].creature.name for each in force.units] == [
        "Orc archer",
        "Orc",
        "Adult Blue Dragon",
        "Young Red Dragon",
    ]
    assert [each.word for each in doubts_in("a white dragon", library)] == ["white dragon"]


def test_among_locations_a_dragon_is_a_unit_type():
    assert doubts_in("a dragon", library, library("unit_types")) == []


def test_a_word_whose_meaning_is_gone_is_asked_about_again():
    keep(WORDS, [{"name": "gribblies", "means": "Deleted beast"}, {"name": "blobs", "means": 5}])
    assert [each.means for each in doubts_in("9 gribblies, 9 blobs", library)] == ["", ""]

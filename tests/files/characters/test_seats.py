import json

import pytest

from battlemap.cli import main
from battlemap.files.characters.reading import read_character
from battlemap.files.characters.seats import read_players, with_character
from battlemap.files.library import library
from battlemap.rules.armies.party.seat import Seat
from battlemap.rules.armies.party.sheets import whole_sheet
from battlemap.rules.core.sides import Roller
from tests.files.characters.made_up import beyond, saved, taken, wizard


def test_a_line_may_name_a_file_with_its_player_or_without(tmp_path):
    ilsa, corwin = saved(tmp_path, wizard(), "ilsa.json"), saved(tmp_path, beyond(), "my paladin.JSON")
    odile = saved(tmp_path, wizard(3, "Odile"), "odile.json")
    seats, _ = read_players([f'Ana: "{ilsa}"', "Cy: rogue 4", str(corwin), str(odile)])
    assert [(seat.player, seat.name, seat.level) for seat in seats] == [
        ("Ana", "Ilsa", 7),
        ("Cy", "Cy", 4),
        ("ben_rolls", "Corwin", 6),
        ("Odile", "Odile", 3),
    ]


def test_a_newer_file_brings_the_row_up_to_date(tmp_path):
    sheet = whole_sheet(Seat("Ana", "Ilsa", "Wizard", 1), library) | {"notes": "Owes the duke"}
    old = Seat("Ana", "ilsa", "Wizard", 1, "pikes", Roller.APP, sheet, "hero")
    (new,) = with_character([old], read_character(saved(tmp_path, wizard(7))))
    assert (new.player, new.level, new.company, new.dice, new.hero) == ("Ana", 7, "pikes", Roller.APP, "hero")
    sheet = whole_sheet(new, library)
    assert [sheet[key] for key in ("hp", "damage", "spells", "notes")] == [
        44,
        15,
        ["fireball"],
        "Owes the duke",
    ]
    assert "sculpt-spells" in sheet["features"]


@pytest.mark.parametrize(("mode", "key"), [("grid", "heroes"), ("locations", "party")])
def test_the_command_line_takes_files_even_of_a_class_that_is_not_known(tmp_path, capsys, mode, key):
    out, armies = tmp_path / "out.json", ["--army", "600 spearmen", "--army", "600 orcs"]
    players = ["--player", f"Ana: {saved(tmp_path, wizard())}"]
    players += ["--player", str(saved(tmp_path, beyond(taken("Blood Hunter", 5)), "corwin.json"))]
    assert main(["new", str(out), "--mode", mode, *armies, *players]) == 0
    assert "the class Blood Hunter" in capsys.readouterr().err
    heroes = json.loads(out.read_text(encoding="utf-8"))[key]
    assert [(each["player"], each["class"], each["hp"]) for each in heroes] == [
        ("Ana", "Wizard", 44),
        ("ben_rolls", "Blood Hunter", 45),
    ]

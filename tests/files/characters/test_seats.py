from battlemap.files.characters import read_character
from battlemap.files.characters.seats import read_players, with_character
from battlemap.files.library import library
from battlemap.rules.armies.party.seat import Seat
from battlemap.rules.armies.party.sheets import whole_sheet
from battlemap.rules.core.sides import Roller
from tests.files.characters.made_up import beyond, saved, wizard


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

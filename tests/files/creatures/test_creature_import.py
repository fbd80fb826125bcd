import copy
import json
import random

import pytest

from battlemap.cli import main
from battlemap.files.creatures import read_creatures
from battlemap.files.library import own
from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry
from tests.files.creature_files import CELLS, CSV, HEADINGS, IMP, RECORDS, cells, imp_figures, workbook


@pytest.fixture
def read(tmp_path):
    def read(content):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (path := tmp_path / "herd.dat").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_creatures(path)

    return read


@pytest.mark.parametrize("form", RECORDS)
def test_every_format_gives_the_same_creature(read, form):
    record = RECORDS[form]
    for document in (record, [record], {"results": [record]}, "\ufeff\n" + json.dumps(record)):
        reading = read(document)
        assert (reading.format, imp_figures(reading.creatures), reading.bad) == (
            form.partition(",")[0],
            [IMP],
            [],
        )


def test_an_improved_initiative_backup(read):
    record = RECORDS["Improved Initiative"]
    backup = {"ImprovedInitiative.Creatures": '["a"]', "ImprovedInitiative.Creatures.a": json.dumps(record)}
    assert read(backup).creatures == read({"Creatures.a": record, "Spells.b": {}}).creatures
    assert imp_figures(imp_figures(read(backup).creatures)) == [IMP]


def test_foundry_works_bonuses_out_and_says_which_it_cannot(read):
    actor = copy.deepcopy(RECORDS["Foundry dnd5e"])
    actor["system"]["details"]["cr"] = 9
    actor["system"]["skills"]["prc"] = {"value": 0.5, "bonuses": {"check": "+1", "passive": "5"}}
    actor["system"]["skills"]["ste"]["bonuses"] = {"check": "1d4"}
    reading = read([actor, actor | {"type": "character", "name": "Hero"}])
    assert [reading.creatures[0][key] for key in ("stealth", "perception", "passive_perception")] == [
        11,
        2,
        17,
    ]
    assert reading.found[0].assumed == (
        'the bonus "1d4" is left out',
        "the usual hit points and AC for its CR",
    )
    assert str(reading.bad[0]).startswith('Creature 2 ("Hero"): is of the type "character"')


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        "\ufeff" + CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        "[Draft] My monsters, 2nd go\n\n" + CSV.replace("\n", "\n,,,\n\n"),
        CSV + ",".join(HEADINGS),
        CSV + "Total,1/4,,40,16,9,7,120",
        "sep=;\nMonster;Challenge Rating;Size;Walk Speed;Fly Speed;Dexterity;Wisdom;Skills;Long range\n"
        "Bog Imp;0,25;S;20;40,0;16 (+3);9;Arcana +1, Stealth +7;120 ft.",
        "creature\tCR\tType\tSpeed (m)\tDex mod\tPerception\tStealth\tActions\n"
        " Bog Imp \t¼\tSmall fiend\t6, fly 12\t3\t−1\t7\tRanged Weapon Attack: range 9/36 m",
        "NAME|cr|size|speed|flying|dex|senses|stealth|range\n"
        "Bog Imp|'1/4|small|40|yes|3|Passive Perception 9|7|120",
    ],
)
def test_a_spreadsheet_as_people_save_it(read, text):
    reading = read(text)
    assert (imp_figures(reading.creatures), reading.bad) == ([IMP], [])


@pytest.mark.parametrize(
    ("heading", "cell", "figures"),
    [
        *(("CR", cr, {"cr": "1/8"}) for cr in ("⅛", ".125", "0,125", "0.13", "1 / 8", "CR 1/8 (25 XP)")),
        ("CR", "10.0", {"cr": "10"}),
        ("Size", "Medium or Small", {"size": "medium"}),
        ("Size", "Large swarm of Tiny beasts", {"size": "large"}),
        ("Speed", "30 ft., fly 60 ft.", {"speed": 60, "flying": True}),
        ("Speed", "30ft fly 60ft swim 90ft", {"speed": 60, "flying": True}),
        ("Speed", "30, 60 fly, 90 swim", {"speed": 60, "flying": True}),
        ("Speed", "30', 50' (fly)", {"speed": 50, "flying": True}),
        ("Speed", "30 ft. (40 ft. in wolf form), climb 50 ft.", {"speed": 30, "flying": False}),
        ("Speed", "0 ft., swim 40 ft.", {"speed": 0, "flying": False}),
        ("Speed", "30 ft. (fly 60 ft.)", {"speed": 60, "flying": True}),
        ("Speed", "３０", {"speed": 30}),
        ("CR", "2.5E-01", {"cr": "1/4"}),
        ("Speed", "7,5 m", {"speed": 25}),
        ("Range", "300/1,200 ft.", {"range": 1200}),
        ("Range", "—", {"range": None}),
        ("Dex", "+2", {"dexterity": 2}),
        ("Dex", "7", {"dexterity": -2}),
        ("Dex (save)", "7", {"dexterity": 0}),
    ],
)
def test_a_figure_as_people_type_it(read, heading, cell, figures):
    creature = read(f"Name;{heading};CR\nThing;{cell};1").creatures[0]
    assert {key: creature[key] for key in figures} == figures


def test_the_column_decides_between_scores_and_modifiers(read):
    def dexterities(*typed):
        rows = "".join(f"\nThing {n},1,{cell}" for n, cell in enumerate(typed))
        return [each["dexterity"] for each in read(f"Name,CR,Dex{rows}").creatures]

    assert dexterities(14, 3, 1) == [2, -4, -5]
    assert dexterities(2, 0, -1, 6) == [2, 0, -1, 6]


def test_what_is_assumed_is_said(read):
    bare, full = read("Name,CR,Size,Speed,Dex,Perception,PP,Stealth,Range\nA,1\nB,1,Huge,5,10,0,10,,").found
    assert [each.split()[0] for each in bare.assumed] == [
        "Medium,",
        "speed",
        "Perception",
        "Dexterity",
        "passive",
        "the",
    ]
    assert full.assumed == ("the usual hit points and AC for its CR",)
    assert "Medium, the first of two sizes" in read("Name,CR,Size\nA,1,Medium or Small").found[0].assumed


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        *(
            (f"X,{day}", "is a date")
            for day in ("4-Jan", "Jan-04", "1/4/2025", "2025-01-04", "01. Apr", "45661")
        ),
        ("X,1/3", "not a challenge rating"),
        ("X,", "has no CR"),
        (",1", "has no name"),
        ("bog-imp,1", "same name as row 2"),
        ("X,0,25,Small,30,14,8,6,320", "more cells than"),
        ('"X,1', "quotation mark"),
    ],
)
def test_a_bad_row_is_named_by_number_and_the_good_come_in(read, row, cause):
    reading = read(f"{CSV}\n{row}\nNewt,0,Tiny,20,12")
    assert [each["name"] for each in reading.creatures] == ["Bog Imp", "Newt"]
    assert [(bad.place, cause in bad.cause) for bad in reading.bad] == [("Row 4", True)]


def test_a_workbook(read):
    herd = cells(["My monsters"], [], HEADINGS, CELLS, ["Dated", (45661,)])
    reading = read(workbook(cells(["Notes"]), herd))
    assert (reading.format, imp_figures(reading.creatures)) == ("xlsx", [IMP])
    assert str(reading.bad[0]).startswith('Row 5 ("Dated"): CR "2025-01-04" is a date')
    assert '"S1"' in reading.notes[0]
    two = read(workbook(herd, cells(["CR", "Name"], [2, "Newt"])))
    assert [each.place for each in two.found] == ['Sheet "S1", row 4', 'Sheet "S2", row 2']


def test_formatting_far_out_in_a_sheet_does_not_count(read):
    styled = '<row r="1048576"><c r="XFD1048576" s="1"/></row>'
    assert imp_figures(read(workbook(cells(HEADINGS, CELLS) + styled)).creatures) == [IMP]


_TEXTS = {"xl/sharedStrings.xml": f"<sst><si><t>{'x' * 1_000_000}</t></si></sst>"}
REFUSED = {
    "is empty": lambda: " \n",
    "no row of headings": lambda: "Name,HP\nImp,3",
    "line 2 is not UTF-8": lambda: "Name,CR\nGnôme,1".encode("cp1252"),
    "not valid JSON": lambda: '[{"name": ',
    "levels deep": lambda: "[" * 100_000,
    "no creatures from": lambda: {"mode": "grid"},
    "can be read. Row 2": lambda: "Name,CR\nImp,4-Jan",
    "50 MB$": lambda: b" " * 50_000_001,
    "20,000 creatures": lambda: "Name,CR\n" + "a,1\n" * 20_001,
    "200,000 lines": lambda: "Name,CR" + "\n" * 200_001,
    "old .xls": lambda: b"\xd0\xcf\x11\xe0\0\0",
    "damaged workbook": lambda: workbook(cells(HEADINGS, CELLS))[:-40],
    "unpacks to": lambda: workbook("", more={"xl/filler.bin": bytes(50_000_001)}),
    "column 16,384": lambda: workbook(cells(HEADINGS) + '<row><c r="XFD1048576"><v>1</v></c></row>'),
    "row 150,000": lambda: workbook(cells([1] * 5000) + '<row r="150000"><c><v>1</v></c></row>'),
    "its text is over": lambda: workbook("<row>" + '<c t="s"><v>0</v></c>' * 60 + "</row>", more=_TEXTS),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_is_refused_by_name(read, message):
    with pytest.raises(BadInput, match=rf"herd\.dat: .*{message}"):
        read(REFUSED[message]())


ODD = [
    None,
    True,
    -1,
    1e308,
    float("nan"),
    10**400,
    "",
    "x",
    "1/0",
    "٣",
    "²",
    "\ud800",
    "9" * 5000,
    [],
    [1],
    {},
]


def _spoil(value, dice):
    if not isinstance(value, dict | list) or not value or dice.random() < 0.15:
        return dice.choice([*ODD, {"value": {}}, [{}]])
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value = copy.copy(value)
    value[key] = _spoil(value[key], dice)
    return value


def _scramble(content, dice):
    at = dice.randrange(len(content))
    piece = dice.choice([b"", dice.randbytes(1), *(bytes([each]) for each in b'",;\n/09(<-. ')])
    return content[:at] + piece + content[at + dice.randrange(3) :]


def test_only_bad_input_escapes_from_a_spoilt_file(read):
    dice, outcomes, sheet = random.Random(5), set(), cells(HEADINGS, CELLS)
    for _ in range(150):
        for content in (
            *([_spoil(_spoil(record, dice), dice)] for record in RECORDS.values()),
            _scramble(_scramble(CSV.encode(), dice), dice),
            _scramble(workbook(sheet), dice),
            workbook(_scramble(sheet.encode(), dice).decode(errors="replace")),
        ):
            try:
                for creature in read(content).creatures:
                    CreatureEntry(**creature, count=1).group()
                outcomes.add("read")
            except BadInput as error:
                str(error).encode()
                outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_the_command_lists_and_adds_only_when_told(tmp_path, capsys):
    (path := tmp_path / "herd.csv").write_text(f"{CSV}Goblin,2\nDated,4-Jan")
    assert main(["bestiary", str(path), "--json"]) == 0
    printed = capsys.readouterr()
    assert imp_figures(json.loads(printed.out))[0] == IMP
    for line in ('Row 4 ("Dated")', "Assumed for Goblin: speed 30", "Would replace the SRD's: Goblin"):
        assert line in printed.err
    assert not own("creatures")
    assert main(["bestiary", str(path), "--add"]) == 0
    assert "Added to your library" in capsys.readouterr().out
    assert main(["bestiary", "--json"]) == 0
    assert IMP in imp_figures(json.loads(capsys.readouterr().out))
    assert main(["bestiary", "--add"]) == main(["bestiary", str(tmp_path / "none")]) == 2


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Size", "Vast"),
        *(("Speed", each) for each in ("fast", "30,60", "-30")),
        ("Dex", "12.5"),
        ("Con", "lots"),
        ("Stealth", "good"),
        ("Wis save", "high"),
        ("PP", "keen"),
        ("Initiative", "first"),
        ("Range", "15-May"),
        ("HP", "many"),
        ("AC", "99"),
    ],
)
def test_a_bad_cell_costs_its_figure_with_a_remark_and_not_the_row(read, heading, cell):
    bad, blank = read(f"Name;CR;{heading}\nBad;1;{cell}\nBlank;1;").found
    assert bad.creature == blank.creature | {"name": "Bad"}
    assert [
        cell.lower() in each.lower() or cell[:2] in each for each in set(bad.assumed) - set(blank.assumed)
    ] == [True]


def test_the_sheet_decides_whether_a_save_of_0_is_a_bonus(read):
    def saves(*rows):
        creatures = read("Name,CR,Wis,Wis save\n" + "\n".join(rows)).creatures
        return [each["saves"]["wisdom"] for each in creatures]

    assert saves("Zombie,1,6,0", "Sage,1,16,5") == [0, 5]
    assert saves("Zombie,1,6,0", "Sage,1,16,0", "Ghoul,1,6,+0") == [-2, 3, 0]


def test_a_sheet_with_no_place_for_a_breath_does_not_take_it_from_the_bestiary_s_dragon(tmp_path, capsys):
    (path := tmp_path / "thin.csv").write_text("Name,CR,HP,Immunities\nYoung Red Dragon,10,200,\nGorgon,9,1,")
    assert main(["bestiary", str(path), "--add"]) == 0
    assert "where the file has none: Young Red Dragon." in capsys.readouterr().out
    dragon, gorgon = own("creatures").values()
    assert [dragon[key] for key in ("hp", "immune", "speed", "flying", "perception")] == [
        200,
        [],
        80,
        True,
        8,
    ]
    assert ([each["name"] for each in dragon["powers"]], gorgon["powers"]) == (["Fire Breath"], [])

"""Scenario files as people write them, well and badly."""

import json

import pytest

from battlemap.files.examples import examples
from battlemap.files.opening import open_copy
from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import BadInput
from tests.support import Game, patch, scenario, unit

TOML = """mode = "grid"
name = "Åsa 戦い"
[[units]]
id = "a"
side = "blue"
at = [10, 10]
creatures = [{ name = "Guard", count = 200 }]
"""


def load(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    controller, file = open_copy(path)
    file.close()
    return controller.state


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.id)
def test_the_examples_open_without_warnings(example):
    controller, file = open_copy(example.id)
    file.close()
    assert (controller.state.name, controller.system.warnings(controller.state)) == (example.name, [])


def test_a_file_from_notepad(tmp_path):
    state = load(tmp_path / "A.TOML", "\ufeff" + TOML.replace("\n", "\r\n"))
    assert (state.name, state.units["a"].br) == ("Åsa 戦い", 10)


def test_loose_spelling(tmp_path):
    creature = {"Name": "adult-RED dragon", "count": "1"}
    loose = {
        "ID": 7,
        "side": "Blue",
        "at": ["10", 10.0],
        "Last Line": True,
        "current-br": 20,
        "types": "Spear",
    }
    document = {
        "Mode": "Grid",
        "units": [loose | {"creatures": [creature], "initiative": "−2"}, unit("b", "BLUE", 30, 9)],
    }
    state = load(tmp_path / "a.json", json.dumps(document))
    seven = state.units["7"]
    assert (seven.at, seven.br, seven.card.br, seven.card.initiative) == ((10, 10), 20, 30, -2)
    assert (seven.last_line, seven.card.types, list(state.sides)) == (True, ("spear",), ["Blue"])


def test_terrain_shapes():
    river = {"along": [[0, 30], [59, 30]], "width": 3, "look": "water"}
    wood = {"around": [[40, 5], [50, 5], [50, 15], [40, 15]], "look": "woods", "height": 20}
    field = Game(unit("a", "blue", 5, 5), terrain=[river, wood]).state.field
    assert [field[x, y].kind for x in (0, 59) for y in (28, 29, 31, 32)] == [
        "open",
        "impassable",
        "impassable",
        "open",
    ] * 2
    assert (field[45, 10].kind, field[45, 10].height, field[35, 10].kind) == ("difficult", 20, "open")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"facng": "north"}, 'unknown key "facng". Did you mean "facing"?'),
        (
            {"creatures": [{"name": "Troll", "count": 1, "traits": "regenration"}]},
            'Did you mean "regeneration"',
        ),
        ({"facing": "up"}, "facing: should be 'north', 'east', 'south' or 'west', not 'up'"),
        ({"creatures": [{"name": "Gobiln", "count": 9}]}, 'Did you mean "Goblin"?'),
        ({"creatures": [{"name": "Goblin"}]}, 'creatures #1 ("Goblin"), count: is missing'),
        ({"creatures": [{"name": "X", "count": 9, "cr": "1/3"}]}, '"1/3" is not a challenge rating'),
        ({"at": [14, 14]}, "b would overlap a"),
        ({"at": [58, 10]}, "at 58, 10: off the map"),
        ({"at": [40, 32]}, "impassable ground"),
        ({"at": [10]}, "at: a square is two numbers"),
        ({"at": [30.5, 10]}, "at #1: should be a whole number, not 30.5"),
        ({"br": True}, "br: should be a whole number, not true"),
        ({"br": None}, "needs creatures, or a br"),
        ({"side": None}, "side: should be text, not null"),
        ({"current_br": 11}, "more than its starting BR"),
        ({"last_line": True, "last-line": False}, "given twice"),
        ({"name": "\ud800"}, "name: should be"),
        ({"speed": 10**9}, "speed: should be at most 6,000"),
    ],
)
def test_a_bad_unit_is_named(tmp_path, keys, message):
    units = unit("b", "red", 30, 10) | keys, unit("a", "blue", 10, 10)
    with pytest.raises(BadInput) as caught:
        load(tmp_path / "a.json", json.dumps(scenario(*units, terrain=[patch(40, 30, 40, 30, "impassable")])))
    assert str(caught.value).startswith(f'{tmp_path / "a.json"}: units #1 ("b")')
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"mode": "gird"}, 'Did you mean "grid"'),
        ({"units": 3}, "units: should be a list"),
        (
            {"units": [unit("a", "x", 5, 5), unit("A", "x", 15, 5)]},
            "units #2 .* an earlier entry has that id",
        ),
        ({"units": [unit("a", "x", 5, 5)] * 5001}, "the most is 5,000"),
        ({"units": [unit(f"u{n}", f"s{n}", 5, 5) for n in range(17)]}, "at most 16 sides"),
        ({"map": {"width": 10**6}}, "map, width: should be at most 1,000"),
        ({"terrain": [patch(0, 0, 60, 5)]}, "terrain #1: 60, 5 is off the map"),
        ({"terrain": [{"kind": "difficult"}]}, "terrain #1: give one shape"),
        ({"terrain": [{"from": [0, 0], "width": 9, "height": 9}]}, 'terrain #1: "width" goes with "along"'),
        ({"alliances": [["blue", "bleu"]]}, 'alliances #1: there is no side "bleu"'),
        ({"house_rules": {"spear_retaliation": "999d6"}}, "spear_retaliation: .* 1 to 100 dice"),
        ({"sides": [{"id": "blue", "colour": "#12"}]}, "colour: .* neither a code"),
        ({"players": {"Sam": "typed"}}, 'no unit has the player "Sam"'),
    ],
)
def test_a_bad_scenario(tmp_path, keys, message):
    with pytest.raises(BadInput, match=message):
        load(tmp_path / "a.json", json.dumps(scenario(unit("a", "blue", 10, 10)) | keys))


UNREADABLE = {
    "empty.toml": ("", "mode: is missing"),
    "broken.toml": (TOML + "br = ", "is not valid TOML"),
    "latin.toml": (TOML.encode("cp1252", "replace"), "line 2 is not UTF-8"),
    "broken.json": ('{"mode": "grid",\n}', "not valid JSON: .* line [12]"),
    "list.json": ("[]", "should hold keys"),
    "twice.json": ('{"mode": "grid", "mode": "grid"}', '"mode" is given twice'),
    "big.toml": ("#" * 2_000_001, "limit of 2 MB"),
    "deep.json": ('{"a":' * 50_000 + "1" + "}" * 50_000, "nested more than 16"),
    "deep.toml": ("a = " + "[" * 20 + "]" * 20, "nested more than 16"),
    "dotted.toml": ("a" + ".a" * 100_000 + " = 1", "nested more than 16"),
    "number.toml": (TOML + "br = 0x" + "f" * 5000, "more than a thousand digits"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file(tmp_path, name):
    content, message = UNREADABLE[name]
    with pytest.raises(BadInput, match=f"{name}: .*{message}"):
        load(tmp_path / name, content)


@pytest.mark.parametrize(("text", "tidy"), [("3", "3"), ("D6", "1d6"), ("2d6 + d4 − 1", "2d6+1d4-1")])
def test_dice(text, tidy):
    assert str(parse_dice(text)) == tidy


@pytest.mark.parametrize("text", ["", "d", "0d6", "1d0", "2 3", "1d6-1d4", "1d6+", "1.5", "101d6"])
def test_what_is_not_dice(text):
    with pytest.raises(BadInput):
        parse_dice(text)

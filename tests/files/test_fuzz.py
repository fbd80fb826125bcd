"""Whatever is in a scenario, a script, dice or a battle file, only the readers' own errors come out."""

import json
import random
import sqlite3
import tomllib
import zlib
from contextlib import closing, suppress
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battlemap.cli import main
from battlemap.files.examples import examples
from battlemap.files.opening import open_copy
from battlemap.files.saved.database import checksum, packed, unpacked
from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import BadInput

ODD = [
    None,
    True,
    -1,
    0,
    1,
    7,
    10**12,
    1.5,
    float("inf"),
    "",
    " ",
    "1d",
    "\ud800",
    "\0",
    "<b>",
    "x" * 500,
    [],
    {},
    [[]],
]


def places(value, found):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        found.append((value, key))
        places(value[key], found)
    return found


def mutated(document, rng):
    """With a value or two dropped, made odd, or swapped for one from elsewhere in it."""
    document = deepcopy(document)
    for _ in range(rng.randint(1, 2)):
        if not (found := places(document, [])):
            break
        (box, key), (other, its), luck = rng.choice(found), rng.choice(found), rng.random()
        if luck < 0.2:
            del box[key]
        else:
            box[key] = deepcopy(other[its] if luck < 0.55 else rng.choice(ODD))
    return document


def statuses(documents, path, command):
    found = set()
    for document in documents:
        path.write_text(json.dumps(document))
        found.add(main([*command, str(path), "--json"]))
    return found


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.id)
def test_scenarios(example, tmp_path, capsys):
    rng, sound = random.Random(example.id), tomllib.loads(example.path.read_text(encoding="utf-8"))
    assert statuses((mutated(sound, rng) for _ in range(60)), tmp_path / "s.json", ["play"]) == {0, 2}


def test_scripts(tmp_path, capsys):
    orders = [
        {"do": "use", "unit": "stormers", "ability": "inspire", "target": "stormers", "force": True},
        {"do": "fire", "unit": "widow-crew", "target": "gate", "use": [], "force": True},
        {"do": "move", "unit": "worgs", "to": [9, 12], "via": [[7, 8]], "force": True},
        {"do": "casualties", "units": ["ogres"], "amount": "2d4"},
        {"do": "undo"},
    ]
    rng, sound = random.Random(0), {"orders": orders, "dice": {f"d{n}": [2, 3] * 30 for n in (4, 10, 20)}}
    documents = [mutated({"orders": orders} if n % 4 else sound, rng) for n in range(80)]
    assert statuses(documents, tmp_path / "s.json", ["play", "keep-siege", "--script"]) >= {0, 2}


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text("0123456789dD+-− .,٣", max_size=14) | st.text(max_size=6))
def test_dice(text):
    with suppress(BadInput):
        dice = parse_dice(text)
        assert len(dice.sides) <= 100 and all(1 <= sides <= 1000 for sides in dice.sides)


@pytest.fixture(params=["keep-siege", "city-siege"])
def saved(request, tmp_path):
    controller, file = open_copy(request.param, seed=1)
    with closing(file):
        controller.begin()
        file.save_as(tmp_path / "sound.battle")
    return tmp_path / "sound.battle"


def test_battle_files_with_bytes_changed_are_refused_or_read_as_they_were(saved, tmp_path, capsys):
    rng, path, sound, seen = random.Random(0), tmp_path / "harmed.battle", saved.read_bytes(), set()
    main(["check", str(saved), "--json"])
    report = capsys.readouterr().out
    for _ in range(100):
        harmed = bytearray(sound[: rng.randrange(1, len(sound))] if rng.random() < 0.2 else sound)
        harmed[rng.randrange(len(harmed))] ^= rng.randrange(1, 256)
        path.write_bytes(harmed)
        seen.add(status := main(["check", str(path), "--json"]))
        assert capsys.readouterr().out == ("" if status else report)
        assert path.read_bytes() == harmed
    assert seen == {0, 2}


def test_battle_files_with_nonsense_under_a_right_checksum(saved, capsys):
    rng, seen = random.Random(0), set()
    with closing(sqlite3.connect(saved)) as connection:
        [(said, sound)] = connection.execute("SELECT said, change FROM steps WHERE id = 0")
        for _ in range(150):
            change = packed(json.dumps(mutated(json.loads(unpacked(sound)), rng)).encode())
            with connection:
                crc = zlib.crc32(change, zlib.crc32(said))
                connection.execute("UPDATE steps SET change = ?, crc = ? WHERE id = 0", [change, crc])
            seen.add(main(["check", str(saved), "--json"]))
    assert seen == {0, 2}


@pytest.mark.parametrize("column", ["said", "change"])
def test_a_step_with_nonsense_under_a_right_checksum(saved, column, capsys):
    rng, seen = random.Random(0), set()
    with closing(sqlite3.connect(saved)) as connection:
        [(said, change)] = connection.execute("SELECT said, change FROM steps WHERE id = 1")
        sound = {"said": said, "change": change}
        for _ in range(60):
            row = sound | {
                column: packed(json.dumps(mutated(json.loads(unpacked(sound[column])), rng)).encode())
            }
            with connection:
                values = [*row.values(), checksum(0, *row.values())]
                connection.execute("UPDATE steps SET said = ?, change = ?, crc = ? WHERE id = 1", values)
            seen.add(main(["check", str(saved), "--json"]))
    assert seen == {0, 2}

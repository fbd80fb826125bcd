"""A flipped bit is harmless or reported, and a killed program leaves nothing behind that does harm."""

import random
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace

import pytest

import battlemap
from battlemap.cli import main
from battlemap.files.opening import open_copy, open_to_play
from battlemap.files.saved.backups import back_up, backups_of, last_good, remains_of
from battlemap.files.saved.contents import Contents
from battlemap.rules.core.errors import BadInput, SaveFailed
from tests.rules.war.support import army, war
from tests.support import duel, patch


@pytest.fixture
def game():
    game = duel(terrain=[patch(0, 0, 9, 9, "difficult")])
    game.end(110)
    game.controller.undo()
    game.controller.undo()
    game.do("a guard")
    return game


def everything(path):
    controller, file = open_copy(path)
    if file.damage:
        raise BadInput(file.damage)
    steps = range(len(file.contents.steps))
    return (
        file.head,
        file.parents,
        controller.state,
        [file.state_at(n) for n in steps[::20]],
        file.contents.steps,
    )


def test_a_flipped_bit_is_harmless_or_reported_and_displaces_no_backup(game, tmp_path):
    game.file.save_copy(path := tmp_path / "a.battle")
    back_up(path)
    whole, good, (backup,) = path.read_bytes(), everything(path), backups_of(path)
    kept, rng, reported = backup.read_bytes(), random.Random(1), 0
    in_use = [place for place, byte in enumerate(whole) if byte]
    for place in [*range(100), *rng.sample(in_use, 250)]:
        flipped = bytearray(whole)
        flipped[place] ^= 1 << rng.randrange(8)
        path.write_bytes(flipped)
        reported += 1
        with suppress(BadInput):
            assert everything(path) == good, place
            reported -= 1
        back_up(path)
        assert backups_of(path) == [backup]
    assert (last_good(path), backup.read_bytes()) == (backup, kept)
    assert reported > 200


def test_a_journal_left_under_the_name_does_not_damage_the_new_file(game, tmp_path):
    (journal := tmp_path / "a.battle-journal").write_bytes(
        bytes.fromhex("d9d505f920a163d7") + bytes(range(256)) * 40
    )
    game.file.save_as(path := tmp_path / "a.battle")
    assert (everything(path)[2], journal.exists()) == (game.state, False)


def test_the_draft_of_a_killed_save_is_cleared_by_the_next(game, tmp_path, monkeypatch):
    path = tmp_path / "a.battle"
    with monkeypatch.context() as killed, pytest.raises(KeyboardInterrupt):
        killed.setattr("os.fsync", lambda _: (_ for _ in ()).throw(KeyboardInterrupt))
        killed.setattr("pathlib.Path.unlink", lambda *_: None)
        game.file.save_copy(path)
    assert [each.suffix for each in tmp_path.iterdir()] == [".draft"]
    game.file.save_copy(path)
    assert list(tmp_path.iterdir()) == [path]


def test_a_save_that_does_not_read_back_is_not_called_saved(game, tmp_path, monkeypatch):
    (path := tmp_path / "a.battle").write_bytes(b"earlier")
    write = Contents.write
    monkeypatch.setattr(
        Contents, "write", lambda whole, to: write(replace(whole, steps=whole.steps[:-1]), to)
    )
    with pytest.raises(SaveFailed, match="does not read back"):
        game.file.save_as(path)
    assert (path.read_bytes(), game.file.path) == (b"earlier", None)


def flip(path, table, column, where, value):
    with closing(sqlite3.connect(path)) as connection, connection:
        [(body,)] = connection.execute(f"SELECT {column} FROM {table} WHERE {where} = ?", [value])
        flipped = body ^ 1 if isinstance(body, int) else bytes([body[0] ^ 4, *body[1:]])
        connection.execute(f"UPDATE {table} SET {column} = ? WHERE {where} = ?", [flipped, value])


@pytest.mark.parametrize("column", ["said", "change", "crc", "whole"])
def test_a_copy_of_a_damaged_battle_is_sound_and_says_what_it_lacks(game, tmp_path, capsys, column):
    game.file.save_copy(path := tmp_path / "a.battle")
    undone = len(game.file.parents) - 2
    flip(path, "steps", column, "id", undone)
    copy = tmp_path / "b.battle"
    assert main(["play", str(path), "--save", str(copy)]) == 0
    lost = set() if column == "whole" else {undone, undone + 1}
    assert ("cost it 2 undone steps" if lost else "cost it no step") in capsys.readouterr().err
    controller, file = open_copy(copy)
    assert (file.damage, controller.state, controller.line) == (None, game.state, game.controller.line)
    assert file.parents.keys() == game.file.parents.keys() - lost
    assert main(["check", str(copy)]) == 0


@pytest.mark.parametrize("step", [0, 5])
def test_play_after_a_damaged_stretch_is_kept_and_backed_up(game, tmp_path, step):
    game.file.save_copy(path := tmp_path / "a.battle")
    flip(path, "steps", "change", "id", step)
    damaged = path.read_bytes()
    controller, file = open_to_play(path)
    assert (file.left_out, path.read_bytes()) == (f"Damage cost it {100 - step} steps", damaged)
    controller.undo()
    controller.redo()
    back_up(path, file)
    assert everything_played(path) == everything_played(backups_of(path)[0]) == (game.state, None)
    assert damaged in [each.read_bytes() for each in backups_of(path)[0].parent.iterdir()]


def everything_played(path):
    controller, file = open_copy(path)
    assert list(controller.log())
    assert all(file.state_at(step) for step in controller.line)
    return controller.state, file.damage


def test_what_came_before_a_damaged_last_step_can_be_had(game, tmp_path):
    game.file.save_copy(path := tmp_path / "a.battle")
    flip(path, "steps", "change", "id", game.controller.line[-1])
    remains_of(path).save_as(copy := tmp_path / "b.battle")
    game.controller.undo()
    assert everything_played(copy) == (game.state, None)


@pytest.mark.parametrize(("which", "cost"), [(0, "cost it 1 undone step of "), (1, "cost it no step")])
def test_damage_in_one_of_a_wars_battles_costs_it_only_that_step(tmp_path, caplog, which, cost):
    game = battlemap.new_battle(war(army("a", "crown", "ford"), army("b", "horde", "ford")), seed=1)
    game.start()
    game.give({"do": "fight", "at": "ford"})
    (battle := game.battle_at("ford")).start()
    unit = next(iter(battle.report()["units"]))
    battle.give({"do": "edit", "unit": unit, "notes": "undone"})
    saves = [*game._file.head.inner.values()]
    battle.undo()
    saves += game._file.head.inner.values()
    battle.give({"do": "edit", "unit": unit, "name": "Kept"})
    game.save(path := tmp_path / "war.battle")
    flip(path, "parts", "body", "hash", saves[which])
    battlemap.open_battle(path).save(copy := tmp_path / "copy.battle")
    assert cost in caplog.text
    assert main(["check", str(copy)]) == 0
    assert battlemap.open_battle(copy).battle_at("ford").report() == battle.report()

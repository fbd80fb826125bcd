"""A flipped bit is harmless or reported, and a killed program leaves nothing behind that does harm."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from battlemap.files.opening import open_copy
from battlemap.files.saved.backups import back_up, backups_of, last_good
from battlemap.files.saved.contents import Contents
from battlemap.rules.core.errors import BadInput, SaveFailed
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

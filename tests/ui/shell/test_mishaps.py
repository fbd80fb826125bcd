"""Whatever befalls the open battle's file, play goes on, the GM is told, and Save as has the whole battle."""

import random
import shutil
import sqlite3
from contextlib import ExitStack, closing

import pytest

from battlemap.files.opening import open_copy
from battlemap.files.saved.backups import backups_of
from tests.support import duel, scenario, unit

FIELD = scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30))


def overwrite(path, other, stack):
    path.write_bytes(other.read_bytes())


def replace_by_rename(path, other, stack):
    shutil.copyfile(other, path.with_suffix(".new")).replace(path)


def rename(path, other, stack):
    path.replace(path.with_name(f"was {path.name}"))


def truncate(path, other, stack):
    path.write_bytes(path.read_bytes()[:5000])


def lock(path, other, stack):
    stack.enter_context(closing(sqlite3.connect(path))).execute("BEGIN EXCLUSIVE")


def remove_the_folder(path, other, stack):
    shutil.rmtree(path.parent)


MISHAPS = [overwrite, replace_by_rename, rename, truncate, lock, remove_the_folder]


def play(gm, rng):
    for _ in range(rng.randint(1, 3)):
        gm.key(rng.choice(["Space", "Space", "Ctrl+Z"]))
    gm.key("Space")


def assert_holds_the_battle(path, gm):
    again, file = open_copy(path)
    assert (again.state, again.line, file.damage) == (gm.state, gm.controller.line, None)
    assert file.contents.steps == gm.page.game.file.contents.steps
    assert list(again.log()) == list(gm.controller.log())


@pytest.mark.parametrize("seed", range(3))
def test_save_as_rescues_the_battle_after_each_mishap(gm, tmp_path, seed):
    rng, other = random.Random(seed), tmp_path / "other.battle"
    duel().file.save_as(other)
    gm.open(FIELD)
    for number, mishap in enumerate(rng.sample(MISHAPS, len(MISHAPS))):
        play(gm, rng)
        assert_holds_the_battle(path := gm.page.game.file.path, gm)
        with ExitStack() as stack:
            mishap(path, other, stack)
            position = gm.controller.position
            gm.key("Space")
            assert gm.controller.position == position + 1
            assert gm.notice.startswith("Not saved: ") and path.name in gm.notice
            play(gm, rng)
            assert gm.window.header.save_error
            (folder := tmp_path / str(number)).mkdir()
            gm.with_file("Ctrl+Shift+S", folder / "rescued.battle")
        assert_holds_the_battle(folder / "rescued.battle", gm)
        assert not gm.window.header.save_error


@pytest.mark.parametrize("mishap", [rename, lock, remove_the_folder, replace_by_rename])
def test_saving_goes_on_once_the_file_is_back(gm, tmp_path, mishap):
    gm.open(FIELD)
    path = gm.page.game.file.path
    earlier = shutil.copyfile(path, tmp_path / "earlier.battle")
    gm.key("Space")
    with ExitStack() as stack:
        mishap(path, earlier, stack)
        gm.key("Space")
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        shutil.copyfile(earlier, path)
    gm.key("Space")
    assert not gm.window.header.save_error
    assert_holds_the_battle(path, gm)


def test_another_battle_in_its_place_is_never_written_over(gm, tmp_path):
    duel().file.save_as(other := tmp_path / "other.battle")
    gm.open(FIELD)
    overwrite(path := gm.page.game.file.path, other, None)
    gm.key("Space", "Space")
    assert path.read_bytes() == other.read_bytes()


def test_a_damaged_battle_says_so_and_offers_its_backup(gm):
    gm.open(FIELD)
    gm.key("Space", "Space", "Ctrl+Z")
    path, state = gm.page.game.file.path, gm.state
    gm.window.close_battle()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE steps SET crc = crc + 1 WHERE id = (SELECT max(id) FROM steps)")
    gm.window.open(path)
    assert "is damaged (step 3 cannot be read)" in gm.notice
    gm.key("Ctrl+Return")
    assert (gm.page.game.file.path.stem, gm.state) == (f"{path.stem} restored", state)
    assert gm.page.game.file.damage is None


def damage_the_last_step(gm):
    path = gm.page.game.file.path
    gm.window.close_battle()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE steps SET crc = crc + 1 WHERE id = (SELECT max(id) FROM steps)")
    return path


def test_save_as_makes_a_damaged_battle_sound_and_says_what_it_lacks(gm, tmp_path):
    gm.open(FIELD)
    gm.key("Space", "Space", "Ctrl+Z")
    state = gm.state
    gm.window.open(damage_the_last_step(gm))
    gm.with_file("Ctrl+S", path := tmp_path / "new.battle")
    assert gm.notice.endswith("saved in new.battle. Damage cost it 1 undone step")
    gm.key("Ctrl+W")
    for each in (path, *backups_of(path)[:1]):
        controller, file = open_copy(each)
        assert (controller.state, file.damage) == (state, None)
    assert backups_of(path)


def test_a_battle_that_will_not_open_and_has_no_backup_offers_what_can_be_read(gm, home):
    gm.open(FIELD)
    gm.key("Space")
    state = gm.state
    gm.key("Space")
    path = damage_the_last_step(gm)
    shutil.rmtree(home / "backups")
    gm.window.open(path)
    gm.key("Ctrl+Return")
    assert (gm.state, gm.notice.endswith("cost it 1 step")) == (state, True)
    assert gm.page.game.file.path != path


def test_a_replaced_battle_is_brought_back_from_the_file_menu(gm, tmp_path):
    (other := duel()).file.save_copy(path := tmp_path / "other.battle")
    gm.open(FIELD)
    # The dialog asks about "other.battle" itself, so the file appears only once it has been answered.
    path.rename(aside := tmp_path / "aside")
    save_as = gm.page.game.file.save_as
    gm.page.game.file.save_as = lambda to: aside.rename(path) and save_as(to)
    gm.with_file("Ctrl+S", path)
    assert gm.notice.endswith("see File › Replaced files")
    gm.menu("File", "Replaced files…")
    gm.fill()
    assert (gm.state, gm.page.game.file.path.name) == (other.state, "other restored.battle")


def test_steps_that_could_not_be_saved_are_offered_once_when_the_file_is_next_opened(gm, tmp_path):
    duel().file.save_as(other := tmp_path / "other.battle")
    gm.open(FIELD)
    overwrite(path := gm.page.game.file.path, other, None)
    gm.key("Space", "Space", "Space")
    state = gm.state
    gm.key("Ctrl+W", "Ctrl+Return")
    gm.window.open(path)
    assert gm.state != state and "could not be saved here" in gm.notice
    gm.key("Ctrl+Return")
    assert gm.state == state and not gm.window.header.save_error
    gm.window.open(path)
    assert "could not be saved" not in gm.notice


def test_nothing_is_offered_if_the_steps_were_saved_in_the_end(gm):
    gm.open(FIELD)
    with ExitStack() as stack:
        lock(path := gm.page.game.file.path, None, stack)
        gm.key("Space")
    gm.key("Space")
    gm.window.close_battle()
    gm.window.open(path)
    assert "could not be saved" not in gm.notice

"""Whatever a command or a program replaces is kept, the user is told where, and it can be brought back."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

import battlemap
from battlemap.cli import main
from battlemap.files import library
from battlemap.files.opening import open_copy, open_to_play
from battlemap.files.safe import replaced_files
from battlemap.files.saved import backups
from battlemap.files.scenarios import write_scenario
from tests.support import duel, scenario, unit

MINE = b"# An evening's work\n"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("field.json").write_text(json.dumps(scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30))))


def copy_named_in(message):
    return Path(re.search("is kept as (.*)", message)[1])


def test_only_the_safe_writers_write_or_delete():
    writes = (
        r"\.(write_text|write_bytes|unlink|rename|touch|rmdir)\(|\bdrafting\(|QSaveFile|sqlite3\.connect"
        r"|shutil\.(copy|move|rmtree)|os\.(replace|remove)|open\((\w+, )?\"[wax]"
    )
    root = Path(battlemap.__file__).parent
    found = {each.name for each in root.rglob("*.py") if re.search(writes, each.read_text(encoding="utf-8"))}
    assert found == {"drafts.py", "safe.py", "disk_copy.py", "database.py", "backups.py"}


@pytest.mark.parametrize("name", ["mine.toml", "mine.JSON", "mine.battle"])
def test_new_refuses_a_file_that_is_there(name, capsys):
    Path(name).write_bytes(MINE)
    assert main(["new", name]) == 2
    assert (Path(name).read_bytes(), "already" in capsys.readouterr().err) == (MINE, True)


@pytest.mark.parametrize(
    "words", ["play field.json --json --save x.battle", "export field.json --json x.csv"]
)
def test_a_command_keeps_what_it_replaces_and_says_where(words, capsys, home):
    (path := Path(words.split()[-1])).write_bytes(MINE)
    assert main(words.split()) == 0
    out, said = capsys.readouterr()
    assert json.loads(out)
    assert copy_named_in(said).is_relative_to(home / "backups")
    assert copy_named_in(said).read_bytes() == MINE != path.read_bytes()
    assert backups.bring_back(*replaced_files()).read_bytes() == MINE


def test_an_export_is_not_written_over_its_own_battle(capsys):
    duel().file.save_copy(path := Path("odd.csv"))
    before = path.read_bytes()
    assert (main(["export", "odd.csv", "./odd.csv"]), path.read_bytes()) == (2, before)


def test_a_program_keeps_each_other_battle_for_good_and_one_copy_of_its_own(caplog):
    first = battlemap.open_battle("field.json", seed=1)
    first.start()
    assert (first.save("x.battle"), first.export("x.csv"), first.export("x.csv")) == (None, None, None)
    assert not caplog.text
    second = battlemap.open_battle("first-skirmish", seed=1)
    kept = second.save("x.battle")
    assert (copy_named_in(caplog.text), second.export("x.csv").suffix) == (kept, ".csv")
    second.start()
    for _ in range(3):
        second.autopilot(1)
        second.save("x.battle")
    assert battlemap.open_battle(kept).report() == first.report()
    assert len(list(kept.parent.glob("*.battle"))) == 2


def test_with_no_room_in_the_backups_the_copy_is_beside_the_file(home):
    (home / "backups").write_text("in the way")
    Path("x.battle").write_bytes(MINE)
    kept = battlemap.open_battle("field.json").save("x.battle")
    assert (kept.read_bytes(), kept.parent) == (MINE, Path())


def test_nothing_is_replaced_if_no_copy_can_be_made(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    for words in ("play field.json --save x.battle", "export field.json x.csv"):
        (path := Path(words.split()[-1])).write_bytes(MINE)
        assert (main(words.split()), path.read_bytes()) == (2, MINE)


def test_a_scenario_keeps_the_file_that_it_replaces():
    (path := Path("mine.toml")).write_bytes(MINE)
    assert write_scenario(path, json.loads(Path("field.json").read_text()))[path].read_bytes() == MINE


def test_library_entries_that_are_replaced_or_removed_come_back(capsys):
    def add(hp):
        Path("imps.csv").write_text(f"name,cr,ac,hp\nBog imp,1,12,{hp}\nFen imp,1,12,5\n")
        assert main(["bestiary", "imps.csv", "--add", "--json"]) == 0
        return capsys.readouterr().err

    assert "kept" not in add(7) + add(7)
    mine = library.own("creatures")
    kept = copy_named_in(add(9))
    assert [each["name"] for each in json.loads(kept.read_text())["creatures"]] == ["Bog imp"]
    assert main(["bestiary", str(kept), "--add"]) == 0
    assert library.own("creatures") == mine
    library.forget("creatures", "Fen imp")
    backups.bring_back(next(each for each in replaced_files() if "Fen" in each.copy.read_text()))
    assert library.own("creatures") == mine


def play_and_back_up(game, path, times):
    game.file.save_as(path)
    for br in range(11, 11 + times):
        game.do("a edit", current_br=br)
        backups.back_up(path)


def test_pruning_never_deletes_the_last_copy_of_a_battle(monkeypatch):
    monkeypatch.setattr(backups, "BATTLES", 1)
    play_and_back_up(first := duel(name="First"), path := Path("x.battle"), 2)
    path.unlink()
    play_and_back_up(second := duel(name="Second"), path, backups.COPIES + 1)
    os.utime(backups.backups_of(path)[0].parent, (0, 0))
    play_and_back_up(duel(), Path("y.battle"), 1)
    copies = [*(each.copy for each in replaced_files()), *backups.backups_of(path)]
    assert [open_copy(each)[0].state for each in copies] == [first.state, second.state]


def test_playing_from_a_backup_leaves_it_as_it_is(home):
    play_and_back_up(duel(), path := Path("x.battle"), 1)
    before = (copy := backups.last_good(path)).read_bytes()
    controller, file = open_to_play(copy)
    controller.undo()
    assert (copy.read_bytes(), file.path.parent.name) == (before, "battles")


@pytest.mark.parametrize(("name", "left"), [("renamed.battle", -1), ("elsewhere/x.battle", 100)])
def test_a_backup_is_found_after_its_battle_has_been_moved(name, left):
    play_and_back_up(duel(name="First"), path := Path("x.battle"), 1)
    play_and_back_up(duel(name="Second"), Path("y.battle"), 1)
    Path("elsewhere").mkdir()
    (moved := path.rename(name)).write_bytes(moved.read_bytes()[:left])
    assert backups.last_good(moved) == backups.backups_of(path)[0]
    (stranger := Path("z.battle")).write_bytes(MINE)
    assert backups.last_good(stranger) is None

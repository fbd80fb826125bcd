"""The .battle file: what it keeps, and what happens when something is wrong with it."""

import json
import shutil
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from secrets import token_hex

import pytest

from battlemap.files.opening import file_stem, open_copy, open_to_play
from battlemap.files.saved.database import MOST_ROW_BYTES, checksum, packed, unpacked
from battlemap.rules.core.errors import BadInput, SaveFailed
from tests.support import Game, duel, order, unit

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1-grid.battle"


@pytest.fixture
def path(tmp_path):
    """A saved duel, just started, in which blue rolls real dice."""
    file = duel(sides=[{"id": "blue", "dice": "typed"}]).file
    file.save_as(tmp_path / "Åsa 戦い #1%20.battle")
    file.close()
    return file.path


@pytest.fixture
def reopen():
    with ExitStack() as stack:

        def opened(name, how=open_to_play):
            controller, file = how(name)
            stack.callback(file.close)
            return controller

        yield opened


def give(controller, text, **keys):
    controller.give(controller.read(order(text, **keys)))


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_format_1_file_holds_what_it_did(tmp_path, reopen):
    controller = reopen(shutil.copy(FORMAT_1, tmp_path))
    state, units = controller.state, controller.system.report(controller.state)["units"]
    assert (state.name, state.turn.round, state.turn.active) == ("Åsa 戦い", 2, "pikes")
    assert {
        name: (each["br"], each["dr"], each["at"], each["conditions"]) for name, each in units.items()
    } == {
        "pikes": (12, 14, [20, 25], ["in-combat"]),
        "orcs": (11, 12, [20, 30], ["guarding", "in-combat"]),
        "griffons": (8, 11, [40, 10], ["unorganized"]),
    }
    assert (state.alliances, state.house_rules.flank_from) == ((("crown", "elves"),), "start")
    assert (state.field[5, 23].look, state.field[40, 10].height) == ("ford", 40)
    assert state.leader_of(state.units["pikes"]).name == "Aldith"
    assert "Åsa's pikes hit orcs" in [entry.title for entry in controller.log()]
    assert (controller.waiting.answers, controller.waiting.question.label) == (((18, 16),), "d4")
    controller.undo()
    controller.redo()
    controller.redo()
    assert (controller.state.units["pikes"].facing, controller.state.turn.disengaged) == ("east", True)
    while controller.can_undo:
        controller.undo()
    assert [each.br for each in controller.state.units.values()] == [12, 14, 8, 3]


def test_a_format_1_file_keeps_its_pictures_reserves_and_audience(tmp_path, reopen):
    controller = reopen(shutil.copy(FORMAT_1.with_name("format-1-prepared.battle"), tmp_path))
    state = controller.state
    assert (state.image.key, state.frame) == ("ae1b830269487458", (0, 0, 600, 400))
    assert [(image.width, image.height) for image in state.portraits.values()] == [(16, 16)]
    assert (state.units["late"].status, state.units["late"].arrives) == ("reserve", 3)
    assert (state.units["a"].stance.kind, state.plot.main_objective.round) == ("hold", 4)
    assert (state.field[11, 5].look, controller.audience.sides) == ("woods", ("blue",))


def test_every_step_is_written_and_leaves_no_side_file(path, reopen):
    controller = reopen(path)
    give(controller, "a guard")
    assert list(path.parent.iterdir()) == [path]
    assert reopen(path).state == controller.state


def test_a_waiting_roll_is_asked_again(path, reopen):
    first = reopen(path)
    give(first, "a attack", target="b")
    first.answer((15,))
    second = reopen(path)
    second.answer((3,))
    assert reopen(path).state.units["b"].br == 7


def test_a_removed_unit_comes_back_in_its_place_after_a_restart(path, reopen):
    first = reopen(path)
    before = first.state
    give(first, "remove", units="a")
    second = reopen(path)
    second.undo()
    assert (second.state, list(second.state.units)) == (before, ["a", "b"])
    assert reopen(path).can_redo


def test_abandoned_lines_are_kept(path, reopen):
    first = reopen(path)
    give(first, "a guard")
    first.undo()
    give(first, "a disengage")
    second = reopen(path)
    assert (second.line, second.store.parents) == ([0, 1, 3], {1: 0, 2: 1, 3: 1})
    assert second.store.state_at(2).units["a"].guarding


def test_a_long_battle_undoes_to_its_start_and_stores_its_terrain_once(tmp_path, reopen):
    game = duel()
    for br in range(11, 221):
        game.do("a edit", current_br=br)
    game.file.save_as(tmp_path / "long.battle")
    game.file.close()
    controller = reopen(game.file.path, open_copy)
    for br in range(220, 10, -1):
        assert controller.state.units["a"].br == br
        controller.undo()
    assert sql(game.file.path, "SELECT id FROM steps WHERE whole") == [(0,), (100,), (200,)]
    assert sum(b"grounds" in unpacked(body) for (body,) in sql(game.file.path, "SELECT body FROM parts")) == 1


def test_a_step_stores_what_changed_and_no_more(path, reopen):
    give(reopen(path), "b edit", current_br=7)
    [(change,)] = sql(path, "SELECT change FROM steps WHERE id = 2")
    assert json.loads(unpacked(change)) == {"edits": [[["units", "b", "br"], 7]]}


def test_a_large_battle_stores_whole_states_less_often(tmp_path):
    units = [
        unit(f"u{n}", "blue", 3 + 6 * (n % 30), 3 + 6 * (n // 30), notes=token_hex(40)) for n in range(300)
    ]
    game = Game(*units, unit("foe", "red", 190, 90), map={"width": 200, "height": 100})
    game.end(600)
    game.file.save_copy(path := tmp_path / "large.battle")
    sizes = dict(sql(path, "SELECT whole, sum(length(change)) FROM steps WHERE id GROUP BY whole"))
    assert 0 < sizes[1] <= 1.1 * sizes[0]


def test_save_as_goes_on_in_the_new_file(path, reopen):
    controller, before = reopen(path), path.read_bytes()
    controller.store.save_as(path.with_name("copy.battle"))
    give(controller, "a guard")
    assert path.read_bytes() == before
    assert reopen(path.with_name("copy.battle")).state == controller.state
    assert len(list(path.parent.iterdir())) == 2


@pytest.mark.parametrize("name", ["missing/x.battle", "folder"])
def test_a_failed_save_as_keeps_the_old_file_going(path, reopen, name):
    (path.parent / "folder").mkdir()
    controller = reopen(path)
    with pytest.raises(SaveFailed, match="cannot be written"):
        controller.store.save_as(path.parent / name)
    give(controller, "a guard")
    assert reopen(path).state == controller.state
    assert {each.name for each in path.parent.iterdir()} == {path.name, "folder"}


def test_play_goes_on_while_the_file_is_away_and_catches_up(path, reopen):
    controller = reopen(path)
    try:
        moved = path.rename(path.with_name("moved.battle"))
    except PermissionError:
        pytest.skip("this system does not let an open file move")
    give(controller, "a guard")
    assert "moved or deleted" in controller.save_error
    moved.rename(path)
    give(controller, "a end")
    assert controller.save_error is None
    assert reopen(path).state == controller.state


def test_a_file_open_twice_keeps_the_first_writers_steps(path, reopen):
    first, second = reopen(path), reopen(path)
    give(first, "a guard")
    give(first, "a end", force=True)
    give(second, "a disengage")
    assert "another window" in second.save_error
    second.store.save_as(path.with_name("second.battle"))
    assert reopen(path).state == first.state
    assert reopen(path.with_name("second.battle")).state == second.state


def overwrite(content):
    return lambda path: path.write_bytes(content(path.read_bytes()))


def strengthen(path):
    [(change,)] = sql(path, "SELECT change FROM steps WHERE id = 0")
    forged = packed(unpacked(change).replace(b'"br":10', b'"br":19'))
    sql(path, f"UPDATE steps SET change = x'{forged.hex()}' WHERE id = 0")


def bomb(path):
    """A small row, under a right checksum, that would inflate past the limit."""
    change = packed(b" " * (MOST_ROW_BYTES + 1) + b"{}")
    crc = checksum(0, b"", change)
    sql(path, f"UPDATE steps SET said = x'', change = x'{change.hex()}', crc = {crc} WHERE id = 1")


def test_an_event_that_makes_no_sense_is_damage(path, reopen):
    said = packed(b'[{}, ["Moved", {"who": ["a", "a"], "path": [], "cost": 0, "left": 0}]]')
    [(change,)] = sql(path, "SELECT change FROM steps WHERE id = 1")
    sql(path, f"UPDATE steps SET said = x'{said.hex()}', crc = {checksum(0, said, change)} WHERE id = 1")
    controller = reopen(path)
    for read in (controller.lines, controller.chronicle(players=False).story):
        with pytest.raises(BadInput, match=r"is damaged \(step 1"):
            read(1)


def tamper(statement):
    return lambda path: sql(path, statement)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (overwrite(lambda old: b""), "is empty"),
        (overwrite(lambda old: b"mode = 'grid'"), "is not a battle file"),
        (overwrite(lambda old: old[:90]), "is damaged"),
        (overwrite(lambda old: old[: len(old) // 2]), "is damaged"),
        (overwrite(lambda old: old[:4096] + b"\xff" * (len(old) - 4096)), "is damaged"),
        (strengthen, r"is damaged \(step 1"),
        (bomb, r"is damaged \(step 1"),
        (tamper("PRAGMA application_id = 7"), "is not a battle file"),
        (tamper("PRAGMA user_version = 4"), "newer Battlemap, in format 4"),
        (tamper("PRAGMA user_version = 1"), "is damaged"),
        (tamper("PRAGMA user_version = 0"), "is damaged"),
        (tamper("DROP TABLE parts"), "is damaged"),
        (tamper("DELETE FROM parts"), "is damaged"),
        (tamper("DELETE FROM head"), "is damaged"),
        (tamper("DELETE FROM steps WHERE id = 0"), "is damaged"),
        (tamper("UPDATE steps SET parent = 1 WHERE id = 1"), "step 1 follows no step"),
        (tamper("UPDATE head SET mode = 'naval'"), 'no mode "naval"'),
    ],
)
def test_a_bad_file_is_named_and_never_written_to(path, harm, message):
    harm(path)
    before = path.read_bytes()
    with pytest.raises(BadInput, match=message) as caught:
        open_to_play(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_each_opening_of_an_example_starts_a_file_of_its_own(home, reopen):
    first, second = reopen("first-skirmish"), reopen("First Skirmish")
    assert {first.store.path, second.store.path} == set((home / "battles").resolve().iterdir())
    assert first.store.path != second.store.path
    assert reopen(first.store.path).state.turn.round == 1


def test_a_battle_opens_even_if_the_data_folder_cannot_be_written(home, reopen):
    (home / "battles").write_text("in the way")
    controller = reopen("first-skirmish")
    assert controller.save_error
    controller.store.save_as(home / "kept.battle")
    controller.save()
    assert controller.save_error is None
    assert reopen(home / "kept.battle").state == controller.state


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Åsa 戦い", "Åsa 戦い"), ("../a/b: c?", "a b c"), ("...", "Battle"), ("NUL", "NUL battle")],
)
def test_file_names(name, stem):
    assert file_stem(name) == stem


def test_the_longest_file_name_has_room_for_its_journal():
    assert len(f"{file_stem('🐉' * 120)} 100.battle-journal".encode()) <= 255


def test_an_overlap_that_the_gm_allowed_reopens(path, reopen):
    give(reopen(path), "a place", to=[20, 25], force=True)
    assert [each.at for each in reopen(path).state.units.values()] == [(20, 25), (20, 25)]


def test_a_file_replaced_while_open_is_not_saved_to_in_silence(path, reopen):
    controller = reopen(path)
    try:
        reopen(path, open_copy).store.save_as(path)
    except SaveFailed:
        pytest.skip("this system does not let an open file be replaced")
    give(controller, "a guard")
    assert controller.save_error
    controller.store.save_as(path.with_name("rescued.battle"))
    assert reopen(path.with_name("rescued.battle")).state == controller.state

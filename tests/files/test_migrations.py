"""Battles of an earlier format open as they were, and raising the format never puts the original at risk.

`format-1-as-read.json` is what the release that wrote format 1 read from each of its fixtures.
"""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from battlemap.cli import main
from battlemap.controller.timeline import Timeline
from battlemap.drawing.startup import application
from battlemap.files import migrations
from battlemap.files.opening import open_copy, open_to_play
from battlemap.files.saved import backups, database
from battlemap.files.saved.backups import originals_of
from battlemap.rules.core.directives import Directive, Tactic
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.questions import Roll
from tests.files.test_battle_file import give, sql
from tests.rules.retracing import standing
from tests.ui.players.support import exported

FIXTURES = Path(__file__).parents[1] / "fixtures"
AS_READ = json.loads((FIXTURES / "format-1-as-read.json").read_text(encoding="utf-8"))
SECRETS = "format-1-secrets.battle"


@pytest.fixture
def opened():
    files = []

    def open_one(path, how=open_to_play):
        controller, file = how(path)
        files.append(file)
        return controller

    yield open_one
    for file in files:
        file.close()


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURES / SECRETS, tmp_path))


def ones(question):
    return (1,) * len(question.thrown) if isinstance(question, Roll) else next(iter(question.options))


def lines(entries):
    return [" | ".join([each.icon, *each.lines(), *[each.badge] * bool(each.badge)]) for each in entries]


def reading(controller):
    file, steps = controller.store, sorted([0, *controller.store.parents])
    players = controller.chronicle(players=True, line=controller.line)
    return {
        "line": controller.line,
        "position": controller.position,
        "restore_points": controller.restore_points(),
        "waiting": controller.waiting and controller.waiting.question.title,
        "log": {str(step): lines(controller.presenter.tell(file.step_at(step).events)) for step in steps},
        "players": [lines(players.told(at)) for at in range(len(controller.line))],
        "marks": [f"{mark.position} {mark.rank}" for mark in Timeline(controller).marks(controller.line)],
        "progress": [controller.system.progress(file.state_at(step)) for step in steps],
        "units": {
            str(step): [
                f"{key} {unit.at} {unit.status} {getattr(unit, 'br', '')}".strip()
                for key, unit in file.state_at(step).units.items()
            ]
            for step in (0, steps[len(steps) // 2], steps[-1])
        },
    }


def test_every_format_has_a_fixture_and_a_migration():
    formats = {database.format_of(path) for path in FIXTURES.glob("*.battle")}
    assert formats == {1, *migrations.MIGRATIONS} == set(range(1, database.FORMAT + 1))
    assert set(AS_READ) == {path.name for path in FIXTURES.glob("format-1-*.battle")}


@pytest.mark.parametrize("name", AS_READ)
def test_a_format_1_battle_reads_as_it_did_and_plays_on(name, tmp_path, opened):
    path, original = Path(shutil.copy(FIXTURES / name, tmp_path)), (FIXTURES / name).read_bytes()
    controller = opened(path)
    assert reading(controller) == AS_READ[name]
    assert (path.read_bytes(), originals_of(path)) == (original, [])
    controller.save()
    assert (controller.save_error, database.format_of(path)) == (None, database.FORMAT)
    assert [each.read_bytes() for each in originals_of(path)] == [original]
    assert reading(opened(path, open_copy)) == AS_READ[name]
    controller.finish_waiting(ones)
    give(controller, "finish")
    again = opened(path, open_copy)
    assert (standing(again), list(again.log())) == (standing(controller), list(controller.log()))
    assert again.state.verdict and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("mode", "counts", "progress", "units"),
    [
        ("grid", (95, 85, 8, 188, 55), "Round 2", [((5, 12), "fighting"), ((22, 4), "destroyed")]),
        ("locations", (174, 164, 8, 372, 66), "Turn 8", [("keep", "destroyed"), ("hills", "destroyed")]),
    ],
)
def test_a_format_2_battle_holds_what_it_did(mode, counts, progress, units, opened):
    """The counts are of steps, steps played, undone lines, events and kinds of event."""
    controller = opened(FIXTURES / f"format-2-{mode}.battle", open_copy)
    file, state = controller.store, controller.state
    events = [event for step in file.parents for event in file.step_at(step).events]
    history = len(file.parents), controller.position, len(controller.restore_points())
    assert (*history, len(events), len(set(map(type, events)))) == counts
    assert all(file.state_at(step).units for step in file.parents)
    assert [(unit.at, unit.status) for unit in state.units.values()][:2] == units
    assert (controller.system.progress(state), state.image.width) == (progress, 30)
    assert len(controller.waiting.answers) == 1


def test_its_pictures_come_through_once_each(old, opened):
    opened(old).save()
    state = opened(old).state
    images = [state.image, *state.portraits.values()]
    assert [(each.width, each.height) for each in images] == [(30, 20), (8, 8), (8, 8)]
    assert sorted(sql(old, "SELECT body FROM pictures")) == sorted((each.content,) for each in images)
    assert {state.units[key].portrait for key in ("pikes", "orcs")} == {each.key for each in images[1:]}


def test_its_players_version_is_free_of_secrets(old, opened):
    application()
    controller = opened(old)
    gm, players = (exported(controller.chronicle(players=each), "report", "md") for each in (False, True))
    assert b"SECRET" in gm and b"stayed hidden" in gm
    assert b"SECRET" not in players and b"stayed hidden" not in players
    assert b"Something unseen missed bows" in players


def test_a_reroll_that_was_in_hand_can_still_be_spent(opened):
    controller = opened(FIXTURES / "format-1-reroll.battle", open_copy)
    controller.give(controller.read({"do": "reroll", "pc": "Bo"}), ones)
    assert [controller.state.units[key].status for key in "ab"] == ["destroyed", "destroyed"]
    assert "b could not weather it" in [each.title for each in controller.lines(controller.position)]


def test_a_damaged_step_stays_damaged_and_the_rest_opens(old, opened):
    abandoned = AS_READ[SECRETS]["restore_points"][0]
    sql(old, f"UPDATE steps SET crc = 7 WHERE id = {abandoned}")
    controller = opened(old)
    assert controller.position == AS_READ[SECRETS]["position"]
    with pytest.raises(BadInput, match=f"step {abandoned} cannot be read"):
        controller.store.step_at(abandoned)


def test_a_migration_that_fails_leaves_the_original_whole(old, monkeypatch):
    def fail(contents):
        raise sqlite3.OperationalError("database or disk is full")

    original = old.read_bytes()
    monkeypatch.setitem(migrations.MIGRATIONS, 2, fail)
    with pytest.raises(BadInput, match="disk is full"):
        open_to_play(old)
    assert (old.read_bytes(), list(old.parent.iterdir())) == (original, [old])


def test_an_original_that_the_backups_cannot_take_is_kept_beside_the_file(old, home, opened):
    original, controller = old.read_bytes(), opened(old)
    (home / "backups").write_text("in the way")
    controller.undo()
    assert [each.read_bytes() for each in old.parent.glob("* format-1 *")] == [original]
    assert (controller.save_error, opened(old).position) == (None, controller.position)


def test_of_two_windows_only_the_first_raises_the_format(old, opened):
    first, second = opened(old), opened(old)
    first.undo()
    first.undo()
    second.undo()
    assert "another window" in second.save_error
    assert opened(old).position == first.position != second.position


def test_saving_over_an_old_battle_from_the_command_line_keeps_its_original(old, capsys):
    original = old.read_bytes()
    assert main(["play", str(old), "--save", str(old)]) == 0
    assert (database.format_of(old), [each.read_bytes() for each in originals_of(old)]) == (3, [original])


def test_the_original_serves_as_a_backup_and_backups_keep_their_format(old, opened):
    original = old.read_bytes()
    opened(old).save()
    old.write_bytes(b"lost")
    assert backups.last_good(old).read_bytes() == original
    assert reading(opened(backups.restore(old))) == AS_READ[SECRETS]


def test_the_original_outlasts_the_backups_of_other_battles(old, opened, monkeypatch):
    monkeypatch.setattr(backups, "BATTLES", 1)
    opened(old).save()
    backups.back_up(old)
    os.utime(backups.backups_of(old)[0].parent, (0, 0))
    backups.back_up(Path(shutil.copy(old, old.with_name("other.battle"))))
    assert (len(backups.backups_of(old)), len(originals_of(old))) == (1, 1)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_a_private_file_stays_private(old, opened):
    old.chmod(0o600)
    opened(old).save()
    assert (database.format_of(old), old.stat().st_mode & 0o777) == (3, 0o600)


# The process kills itself at its nth call that touches a file or a database.
DIE = """
import os, signal, sys
from battlemap.files.opening import open_to_play
import battlemap.files.migrations

WRITES = ("backup", "fsync", "replace", "sendfile", "executemany")

def run(left):
    def count(frame, event, function):
        nonlocal left
        if event in ("c_call", "c_return") and function.__name__ in WRITES:
            left -= function.__qualname__ != "str.replace"
            if left < 0:
                os.kill(os.getpid(), signal.SIGKILL)
    sys.setprofile(count)
    controller, _ = open_to_play(sys.argv[1])
    controller.save()
    os._exit(0)

open_to_play(sys.argv[1])[1].close()
for left in range(100):
    if (child := os.fork()) == 0:
        run(left)
    print(os.waitpid(child, 0)[1], flush=True)
    input()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks, so as not to start Python for each death")
def test_a_migration_killed_at_any_point_leaves_the_battle_whole(old, opened, home):
    original, formats = old.read_bytes(), []
    with subprocess.Popen([sys.executable, "-c", DIE, old], stdin=-1, stdout=-1, text=True) as deaths:
        while int(deaths.stdout.readline()) == signal.SIGKILL:
            formats.append(database.format_of(old))
            kept = old if formats[-1] == 1 else originals_of(old)[0]
            assert kept.read_bytes() == original
            controller, file = open_copy(old)
            with closing(file):
                assert reading(controller) == AS_READ[SECRETS]
            old.write_bytes(original)
            shutil.rmtree(home / "backups", ignore_errors=True)
            print(file=deaths.stdin, flush=True)
        deaths.kill()
    assert formats.count(1) > 8 and 3 in formats


def test_a_format_2_battle_keeps_its_stances_brigade_orders_and_both_kinds_of_objective(opened):
    state = opened(FIXTURES / "format-2-directives.battle", open_copy).state
    a, b, c = state.units.values()
    assert a.brigade.directive == Directive(Tactic.ADVANCE, (30, 15), post=(30, 10))
    assert (b.stance, b.brigade.directive.post) == (Directive(Tactic.GO_TO, (20, 30)), (30, 20))
    assert (c.brigade.name, c.brigade.directive) == ("Rear", None)
    assert [(e.kind, e.shown_to_all) for e in state.plot.objectives] == [("hold", False), ("destroy", True)]

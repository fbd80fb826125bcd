"""Deaths, full disks, locked folders and damage."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from secrets import token_hex

import pytest

from battlemap.files.opening import open_to_play
from battlemap.files.saved import backups
from tests.support import duel

resource = pytest.importorskip("resource")


def test_killed_at_200_random_moments_it_reopens_with_every_finished_step(tmp_path):
    command = [sys.executable, Path(__file__).with_name("killer.py"), tmp_path / "killed.battle", "200"]
    mid_write = int(subprocess.check_output(command, timeout=240))
    assert mid_write > 0, "no death came during a write, so nothing was shown"


@contextmanager
def full_disk(path):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(path, mode):
    """Permissions mean nothing to root, who becomes nobody for the while."""
    user = os.geteuid()
    path.parent.chmod(mode)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        path.parent.chmod(0o700)


@pytest.mark.parametrize(
    "mishap",
    [full_disk, lambda path: locked(path, 0o555), lambda path: locked(path, 0)],
    ids=["a full disk", "a read-only folder", "a folder that cannot be entered"],
)
def test_play_goes_on_and_is_saved_elsewhere(mishap, tmp_path):
    game = duel()
    with tempfile.TemporaryDirectory() as folder, closing(game.file):
        game.file.save_as(path := Path(folder, "first.battle"))
        game.do("a edit", current_br=9)
        with mishap(path):
            for br in (8, 7, 6):
                game.do("a edit", current_br=br, notes=token_hex(4500))
            error = game.controller.save_error
        assert "first.battle cannot be written" in error
        game.file.save_as(tmp_path / "second.battle")
        for name, br in ((path, 9), (tmp_path / "second.battle", 6)):
            controller, file = open_to_play(name)
            with closing(file):
                assert controller.state.units["a"].br == br


def test_backups_rotate_and_a_damaged_file_pushes_none_out(tmp_path):
    game, path = duel(), tmp_path / "Åsa 戦い.battle"
    game.file.save_as(path)
    for br in range(11, 19):
        game.do("a edit", current_br=br)
        backups.back_up(path)
    game.file.close()
    kept = backups.backups_of(path)
    assert len(kept) == backups.COPIES
    path.write_bytes(path.read_bytes()[:5000])
    backups.back_up(path)
    assert backups.backups_of(path) == kept
    kept[0].write_bytes(b"damaged too")
    controller, file = open_to_play(backups.last_good(path))
    with closing(file):
        assert controller.state.units["a"].br == 17


def test_input_past_each_limit_is_refused_under_a_memory_cap():
    from tests.files import oversized

    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, oversized.__file__, folder], check=True, timeout=120)
        results = json.loads(Path(folder, "results").read_text())
    for name, (_, _, cause) in oversized.CASES.items():
        assert results[name]["status"] == 2 and cause in results[name]["message"], (name, results[name])

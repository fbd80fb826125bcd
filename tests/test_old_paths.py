"""What a program could import from the first release still imports.

The fixture lists that release's public names, and the arguments of those that promise to keep them.
"""

import inspect
import json
import subprocess
import sys
from enum import EnumType
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from battlemap import old_paths

RELEASED = json.loads((Path(__file__).with_name("fixtures") / "first-release-names.json").read_text())
# These wrote or read the log's sentences, or were the autopilot's own model of combat.
GONE = {
    "rules.core.overlay": ["named"],
    "rules.core.sight": ["throw_of", "retold"],
    "rules.grid.crews": ["piece_named"],
    "rules.grid.editing": ["changes_between", "marker_named"],
    "rules.grid.players": ["public_log"],
    "rules.grid.rulings": ["GM"],
    "rules.locations.players": ["public_log"],
    "rules.locations.reroll": ["wind_back"],
    "rules.locations.rulings": ["GM"],
    "rules.locations.table": ["hero_named"],
    "tactics.grid.harm": ["chance_of", "average", "Kit"],
}


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_module_has_its_names_and_arguments(path):
    module = import_module(f"battlemap.{path}")
    for name in RELEASED[path].keys() - GONE.get(path, []):
        found = reduce(getattr, name.split("."), module)
        # An enumeration's arguments are Python's own, and differ between its versions.
        if (released := RELEASED[path][name]) is not None and not isinstance(found, EnumType):
            now = [
                each for each in inspect.signature(found).parameters.values() if each.kind != each.VAR_KEYWORD
            ]
            now = [
                each.name + "=" * (each.default is not each.empty)
                for each in now
                if each.kind != each.VAR_POSITIONAL
            ]
            then = released.split()
            assert all(new in (old, f"{old}=") for old, new in zip(then, now[: len(then)], strict=True)), name
            assert all(each.endswith("=") for each in now[len(then) :]), name


def test_the_table_holds_only_released_paths():
    assert old_paths.RENAMED.keys() <= old_paths.MOVED.keys() <= RELEASED.keys()
    with pytest.raises(ImportError):
        from battlemap.rules.grid.lore import nothing  # noqa: F401


def test_a_program_for_the_first_release_runs(tmp_path):
    program = """
import json
from dataclasses import asdict, replace
from pathlib import Path
import battlemap.rules.grid.movement
from battlemap.controller.store import Said
from battlemap.files.codec import codec_for
from battlemap.files.opening import open_copy
from battlemap.rules.core.log import Entry, Span
from battlemap.rules.core.pictures import Image
from battlemap.rules.core.sight import Audience
from battlemap.rules.grid import orders, state
from battlemap.rules.grid.lore import *
from battlemap.rules.grid.scenario import GridScenario

controller, file = open_copy("first-skirmish", seed=1)
controller.begin()
controller.give(orders.Guard(unit=controller.state.turn.active))
assert isinstance(controller.state.units["orcs"], state.Unit) and isinstance(controller.state.lore, Lore)
assert [entry.kind for entry in controller.log()] == ["start", "heading", "guard"]
said, teller = controller.said(2), controller.chronicle(players=True).teller
assert teller.players_log(said.order, said.entries, lambda: controller.state, Audience())[0].kind == "guard"
assert json.loads(json.dumps(asdict(said)))["entries"][0]["kind"] == "guard"

lines = Entry(kind="victory", spans=(Span("Hurrah"),)), replace(said.entries[0], note="In the rain")
step = file.add(controller.line[-1], controller.state, replace(said, entries=lines))
controller.play_on_from(controller.line_to(step), 3)
file.save_as(Path("old.battle"))
again, _ = open_copy("old.battle")
for told in (again.said(3).entries, again.chronicle(players=True).told(3)):
    assert [entry.lines() for entry in told] == [entry.lines() for entry in lines]

codec, pictured = codec_for(controller.system), replace(controller.state, image=Image(b"PNG", 1, 1))
change, parts = codec.change(None, pictured)
assert codec.apply(None, [change], lambda key, adapter: adapter.validate_json(parts[key])) == pictured
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=tmp_path)

"""A siege saved in format 1 opens whole."""

import shutil
from pathlib import Path

import pytest

from battlemap.files.opening import open_to_play
from battlemap.rules.core.errors import Refusal

SIEGE = Path(__file__).parents[1] / "fixtures" / "format-1-siege.battle"


def test_a_format_1_siege_holds_what_it_did(tmp_path):
    controller, file = open_to_play(shutil.copy(SIEGE, tmp_path))
    state, report = controller.state, controller.system.report(controller.state)
    assert (report["round"], report["active"], report["markers"]["hero"]["unit"]) == (2, "wyrm", "watch")
    assert report["objective"] == "Crown must hold out until the end of round 6"
    assert {key: (each["hp"], each["guard"]) for key, each in report["machines"].items()} == {
        "bolt": (50, "crew"),
        "wall-1": (0, None),
        "wall-2": (90, None),
        "wall-3": (65, None),
        "gate": (60, None),
        "oil": (20, "watch"),
    }
    assert state.machines["gate"].open and state.units["worgs"].hidden and state.units["relief"].arrives == 4
    assert (report["units"]["watch"]["br"], report["units"]["watch"]["dr"]) == (19, 15)
    assert [(each.name, each.until) for each in state.conditions] == [("Quick load", 4), ("Inspire", 3)]
    watch = controller.view.units["watch"].abilities
    assert [(each.ability.name, each.waiting, each.uses_left) for each in watch] == [
        ("Healing potion", None, 1),
        ("Inspire", "ready in round 6", None),
        ("General", None, None),
        ("Hot oil", None, None),
    ]
    breath = {"do": "use", "unit": "wyrm", "ability": "dragon breath"}
    with pytest.raises(Refusal, match="ready in round 4"):
        controller.give(controller.read(breath))
    controller.give(controller.read(breath | {"force": True}), lambda roll: roll.thrown)
    assert controller.state.units["watch"].br == 11
    while controller.can_undo:
        controller.undo()
    assert (controller.state.units["watch"].br, controller.state.machines["wall-1"].hp) == (24, 90)
    file.close()

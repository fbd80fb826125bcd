"""Armies to bring into a battle. An army file is a scenario of one side, so any battle can lend one."""

from pathlib import Path
from typing import Any

from battlemap.files.opening import open_copy
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.system import Json, RuleSystem

_PIECES = ("sides", "units", "machines", "heroes", "spells", "abilities", "unit_types")


def read_armies(path: Path, system: RuleSystem[Any]) -> dict[str, Json]:
    """Read a battle's file, and return for each side its entry and the keys that deploy its army."""
    controller, _ = open_copy(path)
    if controller.system.mode != system.mode:
        raise BadInput(
            f'{path}: its mode is "{controller.system.mode}", and this battle\'s is "{system.mode}"'
        )
    armies = {side: system.army(controller.state, side) for side in controller.state.sides}
    found = {
        side: {k: army[k] for k in _PIECES if k in army} for side, army in armies.items() if "units" in army
    }
    if not found:
        raise BadInput(f"{path}: holds no units")
    return found

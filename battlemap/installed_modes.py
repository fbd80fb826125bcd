"""Finding a mode by its name, among the entry points of whatever is installed."""

import tomllib
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from battlemap.resources import CHECKOUT
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import find

GROUP = "battlemap.modes"


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found = list(entry_points(group=GROUP))
    if CHECKOUT:
        # A checkout may never have been installed, or not since its entry points changed.
        project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        found[:0] = [EntryPoint(name, value, GROUP) for name, value in project["entry-points"][GROUP].items()]
    # Battlemap's own come first, and no other package can take their names.
    found.sort(key=lambda point: not point.module.startswith("battlemap."))
    points: dict[str, EntryPoint] = {}
    for point in found:
        points.setdefault(point.name, point)
    return points


def mode_names() -> list[str]:
    return list(_entry_points())


@cache
def find_mode(name: str) -> Any:
    """Load the `Mode` of this name."""
    # It is untyped because that class stands above every layer; each layer has a protocol for it.
    point = _entry_points()[find(name, _entry_points(), "mode")]
    try:
        return point.load()()
    except Exception as error:
        raise BadInput(f'the mode "{point.name}" is installed, but cannot be loaded ({error})') from error


def working_modes() -> list[Any]:
    """Return every mode that loads, so that a broken one from another package cannot stop the app."""
    modes = []
    for name in mode_names():
        with suppress(BadInput):
            modes.append(find_mode(name))
    return modes

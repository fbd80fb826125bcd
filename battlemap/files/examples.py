"""The shipped example battles. Listing them loads no rules, so the welcome screen is quick."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from battlemap.installed_modes import find_mode
from battlemap.resources import ASSETS

if TYPE_CHECKING:
    from battlemap.rules.armies.wish import Wish
    from battlemap.rules.core.schema import Library

FOLDER = ASSETS / "examples"


@dataclass(frozen=True, slots=True)
class Example:
    id: str
    name: str
    blurb: str
    mode: str

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.id}.toml"

    @property
    def picture(self) -> Path:
        return FOLDER / f"{self.id}.jpg"


def examples() -> list[Example]:
    index = tomllib.loads((FOLDER / "index.toml").read_text(encoding="utf-8"))
    return [Example(**entry) for entry in index["examples"]]


class ModeWithBlank(Protocol):
    def blank_scenario(self, name: str) -> dict[str, object]: ...

    def new_battle(self, wish: "Wish", library: "Library") -> dict[str, Any]: ...


def blank(mode: str, name: str) -> dict[str, object]:
    """Return the scenario that File › New starts from."""
    found: ModeWithBlank = find_mode(mode)
    return found.blank_scenario(name.strip() or "A new battle")


def generated(mode: str, wish: "Wish", library: "Library") -> dict[str, Any]:
    """Return the scenario of a generated field, with the armies drawn up on it."""
    found: ModeWithBlank = find_mode(mode)
    return found.new_battle(wish, library)

"""The shipped example battles. Listing them loads no rules, so the welcome screen is quick."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from battlemap.resources import ASSETS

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


def blank(mode: str, name: str) -> dict[str, object]:
    """The scenario that File › New starts from."""
    sides = {"sides": [{"id": "blue"}, {"id": "red"}]} if mode == "grid" else {}
    return {"mode": mode, "name": name.strip() or "A new battle", **sides}

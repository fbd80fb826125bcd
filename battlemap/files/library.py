"""The definitions that ship with the app, such as the bestiary."""

import json
import tomllib
from functools import cache
from typing import Any

from battlemap.resources import ASSETS
from battlemap.rules.core.names import fold


@cache
def library(kind: str) -> dict[str, dict[str, Any]]:
    """The entries of one kind, by folded name."""
    if kind == "creatures":
        entries = json.loads((ASSETS / "bestiary" / "srd.json").read_bytes())[kind]
    else:
        entries = tomllib.loads((ASSETS / "library" / f"{kind}.toml").read_text(encoding="utf-8"))[kind]
    return {fold(entry["name"]): entry for entry in entries}


def srd_notice() -> str:
    return (ASSETS / "bestiary" / "NOTICE.txt").read_text(encoding="utf-8").strip()

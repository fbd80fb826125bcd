"""The rule systems by mode. Each is imported only when a battle needs it."""

from functools import cache
from importlib import import_module
from typing import Any

from battlemap.rules.core.names import find
from battlemap.rules.core.system import RuleSystem, Teller

_SYSTEMS = {"grid": "GridRules", "locations": "LocationRules"}
_TELLERS = {"grid": "GridTeller", "locations": "LocationTeller"}


@cache
def rule_system(mode: str) -> RuleSystem[Any]:
    mode = find(mode, _SYSTEMS, "mode")
    system: RuleSystem[Any] = getattr(import_module(f"battlemap.rules.{mode}.system"), _SYSTEMS[mode])()
    return system


@cache
def teller_for(mode: str) -> Teller[Any]:
    teller: Teller[Any] = getattr(import_module(f"battlemap.rules.{mode}.telling"), _TELLERS[mode])()
    return teller

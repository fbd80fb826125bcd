"""A mode's rules and its presenter, by the mode's name."""

from functools import cache
from typing import Any, Protocol

from battlemap.installed_modes import find_mode
from battlemap.narration.presenter import Presenter
from battlemap.rules.core.system import RuleSystem


class ModeWithRules(Protocol):
    def rules(self) -> RuleSystem[Any]: ...

    def presenter(self) -> Presenter[Any]: ...


@cache
def rule_system(mode: str) -> RuleSystem[Any]:
    found: ModeWithRules = find_mode(mode)
    return found.rules()


@cache
def presenter_for(mode: str) -> Presenter[Any]:
    found: ModeWithRules = find_mode(mode)
    return found.presenter()

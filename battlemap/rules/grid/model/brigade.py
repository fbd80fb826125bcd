"""A brigade is the units of a side that bear one name. It changes no rule: only the autopilot heeds it."""

from dataclasses import dataclass

from battlemap.rules.core.directives import Directive
from battlemap.rules.grid.model.geometry import Square


@dataclass(frozen=True, slots=True)
class Brigade:
    """A unit's brigade, and that unit's part in the brigade's order, if it has one."""

    name: str
    directive: Directive[Square] | None = None

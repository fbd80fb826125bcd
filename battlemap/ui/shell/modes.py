"""What the window asks of a mode."""

from typing import TYPE_CHECKING, Protocol

from battlemap.installed_modes import find_mode, working_modes

if TYPE_CHECKING:
    from battlemap.rules.armies.lines.understood import ArmyReader
    from battlemap.rules.core.schema import Library
    from battlemap.ui.play.controls import PlayControls
    from battlemap.ui.prepare.workshop import Workshop


class ModeInWindow(Protocol):
    name: str
    title: str
    new_label: str
    is_battle: bool

    def army_reader(self, library: "Library") -> "ArmyReader": ...

    def controls(self) -> "type[PlayControls]": ...

    def workshop(self) -> "type[Workshop]": ...


def mode_called(name: str) -> ModeInWindow:
    mode: ModeInWindow = find_mode(name)
    return mode


def modes_for_new() -> list[ModeInWindow]:
    """Return the modes in which the GM can start a battle, with the usual one first."""
    modes: list[ModeInWindow] = working_modes()
    return [mode for mode in modes if mode.new_label]

"""A mode is one way of running a battle. It names its parts, and loads each only when it is asked for."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from battlemap.rules.core.errors import BadInput

if TYPE_CHECKING:
    from collections.abc import Collection

    from battlemap.controller.controller import Controller
    from battlemap.controller.systems import ModeWithRules
    from battlemap.drawing.scene import BattleScene, ModeWithScene
    from battlemap.files.examples import ModeWithBlank
    from battlemap.narration.presenter import Presenter
    from battlemap.rules.armies.lines.understood import ArmyReader
    from battlemap.rules.armies.wish import Wish
    from battlemap.rules.core.schema import Library
    from battlemap.rules.core.system import RuleSystem
    from battlemap.tactics.pilot import ModeWithPilot, Pilot
    from battlemap.ui.play.controls import PlayControls
    from battlemap.ui.prepare.workshop import Workshop
    from battlemap.ui.shell.modes import ModeInWindow

    def _serves_each_layer(
        mode: Mode,
    ) -> tuple[ModeWithRules, ModeWithBlank, ModeWithPilot, ModeWithScene, ModeInWindow]:
        """Make the type checker prove that `Mode` meets each layer's protocol."""
        return mode, mode, mode, mode, mode


class Mode(ABC):
    """The base of every mode. Name a subclass in the entry point group `battlemap.modes`."""

    # As a scenario's `mode` and the entry point spell it.
    name: str
    # As the window shows it.
    title: str
    # The welcome screen's button for a new battle. A mode with no window leaves it blank.
    new_label = ""
    # One that joins battles up has no button there, no armies in the New form and no autopilot.
    is_battle = True

    def blank_scenario(self, name: str) -> dict[str, object]:
        """Return the scenario that a new battle starts from."""
        return {"mode": self.name, "name": name}

    def new_battle(self, wish: Wish, library: Library) -> dict[str, Any]:
        """Return the scenario of a generated field, with the armies drawn up on it."""
        raise self._lacks("fields to generate")

    def army_reader(self, library: Library) -> ArmyReader:
        """Return what says, as an army is typed, what a new battle would make of it."""
        from battlemap.rules.armies.lines.understood import ArmyReader

        return ArmyReader(library)

    def after(self, battle: Controller, name: str, sides: Collection[str], wish: Wish | None = None) -> Any:
        """Return a state of this mode that begins with these sides' survivors of a battle.

        A battle is on the field of the `wish`, whose second army joins the enemy.
        """
        raise self._lacks("way to go on from a battle")

    def battle_at(self, outer: Controller, place: str) -> Controller:
        """Open the battle at a place, in a mode that joins battles up."""
        raise BadInput("that is for a war, and this is a battle")

    @abstractmethod
    def rules(self) -> RuleSystem[Any]:
        """Return the rules, which set up a state and resolve orders into events."""

    @abstractmethod
    def presenter(self) -> Presenter[Any]:
        """Return the presenter, which shows states and words events for the GM and the players."""

    def pilot(self) -> type[Pilot[Any]]:
        """Return the class that chooses orders, for the autopilot and the forecast."""
        raise self._lacks("autopilot")

    def scene(self) -> type[BattleScene]:
        """Return the class that draws a view, for the window and for exports."""
        raise self._lacks("map to draw")

    def controls(self) -> type[PlayControls]:
        """Return the class that holds the window's panels, tools and commands in Play."""
        raise self._lacks("window")

    def workshop(self) -> type[Workshop]:
        """Return the class that holds the window's panels, tools and commands in Prepare."""
        raise self._lacks("window")

    def _lacks(self, part: str) -> BadInput:
        return BadInput(f'the mode "{self.name}" has no {part}')


class ArmyMode(Mode):
    """A mode whose battles are fought by troops, who can march on to the next."""

    def after(self, battle: Controller, name: str, sides: Collection[str], wish: Wish | None = None) -> Any:
        from battlemap.rules.armies.next_battle import next_battle
        from battlemap.tactics.review import played_so_far

        return next_battle(played_so_far(battle), name, sides, battle.library, wish)

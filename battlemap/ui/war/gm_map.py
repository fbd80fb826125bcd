"""What a war's panels, tools and forms are given to work with."""

from battlemap.drawing.war.scene import WarScene
from battlemap.rules.war.state import Army, War
from battlemap.ui.play.gm_map import GmMap


class WarMap(GmMap):
    @property
    def war(self) -> War:
        found: War = self.game.controller.state
        return found

    @property
    def scene(self) -> WarScene:
        assert isinstance(self.canvas.battle_scene, WarScene)
        return self.canvas.battle_scene

    @property
    def army(self) -> Army | None:
        """The one that is selected."""
        return self.war.armies.get(self.game.selection[-1]) if self.game.selection else None

    def no_selection(self) -> str | None:
        return None if self.army else "Select an army first"

    def beside(self, army: Army) -> list[Army]:
        """The others of its side in its place."""
        return [
            e
            for e in self.war.armies.values()
            if e is not army and army.at and (e.at, e.side) == (army.at, army.side)
        ]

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
        """List the other armies of its side or of its allies that are in its place."""
        near = (each for each in self.war.armies.values() if army.at and each.at == army.at)
        return [each for each in near if each is not army and each.side in self.war.camp_of(army.side)]

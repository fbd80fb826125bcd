"""Making the scene that draws a mode's battles."""

from typing import Any, Protocol

from battlemap.drawing.scene import BattleScene
from battlemap.installed_modes import find_mode


class ModeWithScene(Protocol):
    def scene(self) -> type[BattleScene]: ...


def scene_of(mode: str, view: Any) -> BattleScene:
    found: ModeWithScene = find_mode(mode)
    scene = found.scene()()
    scene.show(view)
    return scene

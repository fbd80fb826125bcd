"""The scene for each mode."""

from typing import Any

from battlemap.drawing.grid_scene import GridScene
from battlemap.drawing.scene import BattleScene

_SCENES: dict[str, type[BattleScene]] = {"grid": GridScene}


def scene_of(mode: str, view: Any) -> BattleScene:
    scene = _SCENES[mode]()
    scene.show(view)
    return scene

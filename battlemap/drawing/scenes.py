"""The scene for each mode."""

from importlib import import_module
from typing import Any

from battlemap.drawing.scene import BattleScene

_SCENES = {"grid": ("grid_scene", "GridScene"), "locations": ("location_scene", "LocationScene")}


def scene_of(mode: str, view: Any) -> BattleScene:
    module, name = _SCENES[mode]
    scene: BattleScene = getattr(import_module(f"battlemap.drawing.{module}"), name)()
    scene.show(view)
    return scene

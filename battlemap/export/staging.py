"""Putting a sight of a battle on a scene, to be drawn."""

from dataclasses import replace

from battlemap.drawing.scene import BattleScene
from battlemap.drawing.scenes import scene_of
from battlemap.rules.core.views import Sight


def stage(sight: Sight, scene: BattleScene | None = None) -> BattleScene:
    """Show a sight on `scene` or a new one. A piece whose figures are secret gets no strength bar."""
    if scene is None:
        scene = scene_of(sight.mode, sight.map)
    else:
        scene.show(sight.map)
    for key in sight.veiled & scene.tokens.keys():
        scene.tokens[key].look = replace(scene.tokens[key].look, strength=None)
    return scene

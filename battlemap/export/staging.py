"""Putting a sight of a battle on a scene, and its title above it."""

from dataclasses import replace

from PySide6.QtCore import QRectF

from battlemap.drawing.ink import RIGHT, Ink
from battlemap.drawing.palette import Theme
from battlemap.drawing.scene import BattleScene, scene_of
from battlemap.rules.core.views import Sight

DARK = Theme()


def stage(sight: Sight, scene: BattleScene | None = None) -> BattleScene:
    """Show a sight on `scene` or a new one. A piece whose figures are secret gets no strength bar."""
    if scene is None:
        scene = scene_of(sight.mode, sight.map)
    else:
        scene.show(sight.map)
    for key in sight.veiled & scene.tokens.keys():
        scene.tokens[key].look = replace(scene.tokens[key].look, strength=None)
    return scene


def paint_title(ink: Ink, sight: Sight, bar: QRectF, size: int, room: float) -> None:
    """Paint the battle's name along a bar, and at its right end the progress, no wider than `room`."""
    y, right = bar.center().y(), bar.right()
    taken = ink.text(sight.progress, right, y, 22, colour=DARK.accent, style="italic", align=RIGHT, room=room)
    left_over = bar.width() - taken - bar.left()
    ink.text(sight.name, bar.left(), y, size=size, colour=DARK.text, style="serif", room=left_over)

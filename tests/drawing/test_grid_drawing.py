"""The short cuts that keep a frame quick must not change what is shown."""

import pytest
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage

from battlemap.drawing.ink import inking
from battlemap.drawing.palette import THEME
from battlemap.rules.core.odds import finish
from battlemap.rules.grid.attacks.odds import attack_odds, attack_table


def ground(scene, area):
    image = QImage(area.size(), QImage.Format.Format_RGB32)
    with inking(image) as ink:
        ink.painter.translate(-area.topLeft())
        scene.paint_ground(ink.painter, QRectF(area), 1)
    return image


@pytest.mark.parametrize("example", ["river-crossing", "dragon-pass"])
def test_a_tile_looks_like_its_part_of_the_whole_map(gm, example):
    gm.pick_example(example)
    scene = gm.canvas.battle_scene
    whole = ground(scene, scene.bounds.toRect())
    for x in range(0, whole.width() - 99, 100):
        for y in range(0, whole.height() - 99, 100):
            area = QRect(x, y, 100, 100)
            tile, part = ground(scene, area), whole.copy(area)
            # Edges are smoothed a little differently where they are cut.
            pairs = zip(tile.constBits()[1::4], part.constBits()[1::4], strict=True)
            assert sum(abs(a - b) > 8 for a, b in pairs) < 30, area


def test_the_ground_beside_the_map_follows_the_theme(gm, qtbot):
    gm.pick_example("first-skirmish")
    gm.key("-", "-")
    beside = gm.point(gm.canvas.battle_scene.bounds.bottomRight() + QPointF(6, -60))
    for _ in range(2):
        gm.menu("View", "Dark theme")
        gm.canvas.viewport().repaint()
        qtbot.waitUntil(lambda: gm.canvas.settled)
        assert gm.canvas.viewport().grab().toImage().pixelColor(beside) == QColor(THEME.window)


def test_odds_are_ready_before_the_hover_and_never_stale(gm, qtbot):
    units = [
        {"id": "a", "side": "red", "at": [20, 10], "br": 10},
        {"id": "b", "side": "blue", "at": [20, 15], "br": 14},
    ]
    gm.open({"mode": "grid", "house_rules": {"initiative_ties": "listed"}, "units": units})
    for br in (14, 3):
        gm.page.game.order("edit", unit="b", current_br=br)
        qtbot.waitUntil(lambda: not gm.map.odds_ahead.busy)
        with pytest.raises(StopIteration) as ready:
            next(gm.map.odds_ahead.odds(gm.map.marks.planner.attack(gm["a"], gm["b"])))
        assert ready.value.value == finish(attack_odds(*attack_table(gm.state, "a", "b")))

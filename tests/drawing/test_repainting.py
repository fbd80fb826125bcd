"""After a stroke of the brush only a part of the ground is drawn anew, and nothing outside it may differ."""

import random

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from battlemap.drawing.grid.terrain import TerrainArt
from battlemap.drawing.ink import inking
from battlemap.files.examples import generated
from battlemap.files.library import library
from battlemap.rules.armies.wish import FieldKind, Wish
from tests.support import Game


def picture(art, without):
    image = QImage((art.bounds.size() / 4).toSize(), QImage.Format.Format_RGB32)
    with inking(image) as ink:
        ink.painter.scale(0.25, 0.25)
        ink.box(art.bounds, art.paper)
        art.paint(ink, art.bounds, 0.25, pictured=False)
        ink.box(without.adjusted(-8, -8, 8, 8), "black")
    return image


@pytest.mark.parametrize("seed", range(5))
def test_what_lies_outside_the_changed_part_is_drawn_alike(qapp, seed):
    rng = random.Random(seed)
    field = generated("grid", Wish(FieldKind.RIVER, seed, ("20000 orcs",)), library)
    game = Game(start=None, map=field["map"], terrain=field["terrain"])
    before, x, y = TerrainArt(game.state.field), rng.randrange(90), rng.randrange(70)
    game.do(
        "paint", along=[[x, y], [x + 6, y + 3]], width=3, **rng.choice([{"look": "water"}, {"height": 20}])
    )
    after = TerrainArt(game.state.field, before)
    changed = after.changed_from(before)
    assert 0 < changed.width() < after.bounds.width() / 2
    assert picture(after, changed) == picture(before, changed)
    assert picture(after, QRectF()) == picture(TerrainArt(game.state.field), QRectF())

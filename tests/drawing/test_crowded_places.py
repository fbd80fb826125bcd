"""Units keep their names in a location that holds many."""

from dataclasses import replace
from itertools import combinations

import pytest

from tests.rules.locations.support import ally, foe, scenario


@pytest.mark.parametrize("count", [5, 6, 8])
def test_a_short_crowd_is_named_whenever_a_lone_unit_is(gm, count):
    crowd = [
        ally(f"a{n}", name=f"Dwarven Crossbows {n}", short_name="Dwarven Crossbows") for n in range(count)
    ]
    gm.open(scenario(*crowd, foe("b", short_name="Dwarven Crossbows")))
    scene = gm.canvas.battle_scene
    lone, tokens = scene.tokens["b"], [scene.tokens[each["id"]] for each in crowd]
    assert not any(a.body.intersects(b.body) for a, b in combinations([lone, *tokens], 2))
    for token in tokens:
        assert scene.props["front"].body.contains(token.body)
        assert token.look.at_zoom(0.4).name == lone.look.at_zoom(0.4).name == "Dwarven Crossbows"
        assert token.look.legible(16).name == "Dwarven Crossbows"
        assert replace(token.look, name="Longbowmen").legible(16).name == "Longbowmen"

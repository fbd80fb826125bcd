"""Who gets the credit in the story, and its sentences for mixed harm."""

import pytest

from battlemap.controller.storybook import Storybook
from battlemap.narration import recaps
from tests.rules.grid.duel.support import ORCS, called_out, facing
from tests.support import Game, duel, unit

BRAN = {"id": "bran", "name": "Bran", "player": "Bo", "hp": 50, "unit": "a"}


def lines_of(game):
    return [each.line for each in Storybook(game.controller.chronicle(players=False)).whole()]


def test_a_duel_is_won_by_those_who_saw_it_out_and_is_in_the_rounds_summary():
    game = called_out(heroes=[BRAN])
    game.do("duel-join", hero="bran")
    game.do("duel-withdraw", hero="bran")
    game.do("duel-damage", damage=200)
    game.do("interlude-end", 1, 1, outcome="Over the wall he went")
    lines = lines_of(game)
    assert "Struck down Grask" in recaps.deeds(lines, "ash") and not recaps.deeds(lines, "bran")
    assert "Grask fell in a duel. The Orcs broke" in recaps.text_of(recaps.summary(lines, game.state.sides))
    assert [line.text for line in lines if line.decisive] == ["Over the wall he went"]


def test_healing_is_a_deed_and_a_hero_who_rises_is_news():
    game = facing(ash={"spells": ["cure wounds"]}, heroes=[BRAN])
    game.do("wound", units=["bran"], amount=50)
    game.do("cast", 4, hero="ash", spell="cure wounds", target="bran")
    assert recaps.deeds(lines_of(game), "ash") == "Cast Cure wounds and healed Bran"
    assert lines_of(game)[-1].text == "Bran rose again"


def test_heads_and_hit_points_each_have_their_verb():
    wall = {"template": "stone wall", "side": "blue", "facing": "south", "sections": 2}
    walls = [wall | {"id": "west", "at": [20, 22]}, wall | {"id": "east", "at": [40, 22]}]
    game = Game(
        unit("a", "blue", 5, 5, initiative=9), unit("b", "red", 20, 25, **ORCS | {"br": 40}), machines=walls
    )
    assert [each.name[-1] for each in game.state.machines.values()] == list("1234")
    game.do("blast", at=[20, 23], shape="sphere", size=20, damage=15, type="force")
    assert " of the Orcs and dealt 15 damage to Stone wall 1" in lines_of(game)[-1].text


def test_a_blast_tells_what_it_did_to_heroes_as_well():
    game = Game(unit("a", "blue", 5, 5), unit("b", "red", 20, 25), heroes=[BRAN])
    game.do("blast", at=[5, 5], shape="sphere", size=10, damage=15, type="fire")
    assert "to a, and Bran took 15" in lines_of(game)[-1].text


@pytest.mark.parametrize(("face", "end"), [(20, ", who shook it off"), (1, ", and it took hold")])
def test_a_feature_reads_as_its_check_went(face, end):
    game = duel({"initiative": 5}, heroes=[BRAN | {"class": "monk", "level": 5}])
    order = {"do": "fight", "hero": "bran", "target": "b", "damage": 8, "use": ["stunning strike"]}
    game.controller.give(game.controller.read(order), lambda roll: tuple(min(face, n) for n in roll.thrown))
    assert f"Bran used Stunning Strike on b{end}" in [line.text for line in lines_of(game)]


@pytest.mark.parametrize(
    ("face", "end"), [(20, "but the Orcs did not break"), (1, "and the Orcs broke and ran")]
)
def test_a_duels_last_line_tells_whether_the_unit_broke(face, end):
    game = called_out()
    game.do("duel-damage", damage=200)
    game.do("interlude-end", face, face)
    assert any(line.text.endswith(f"struck down Grask in a duel, {end}") for line in lines_of(game))


def test_the_spell_that_did_most_is_a_heros_first_feat():
    game = duel(
        {"initiative": 5}, {"br": 40}, heroes=[BRAN | {"class": "wizard", "level": 9}], rules={"deeds": 2}
    )
    for spell in ("magic missile", "blight"):
        game.controller.give(
            game.controller.read({"do": "cast", "hero": "bran", "spell": spell, "target": "b"})
        )
    assert "cast Blight and cast Magic missile" in recaps.deeds(lines_of(game), "bran")

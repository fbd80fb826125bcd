import random

import pytest

from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.gm.map_editing import brushed
from battlemap.rules.grid.model.terrain import Going, Ground, Look
from tests.support import Game, unit


def unstarted(*units, **keys):
    return Game(*units, start=None, sides=[{"id": "blue"}, {"id": "red"}], **keys)


def wall(name="wall", at=(20, 20), **keys):
    return {"id": name, "template": "Stone wall", "side": "blue", "at": at} | keys


def test_a_battle_with_no_units_waits_to_be_prepared():
    game = unstarted()
    assert game.controller.system.warnings(game.state) == []
    game.refuses("no units yet", "start")
    game.do("deploy", units=[unit("a", "blue", 5, 5), unit("b", "red", 15, 5)])
    assert game.do("remove", units=["b"]) == ["The GM removed b"]


def test_copies_get_ids_and_names_of_their_own_in_one_step():
    game = unstarted(unit("orcs", "red", 5, 5, name="Orcs"))
    copies = [unit("orcs", "red", 11, 5, name="Orcs"), unit("shaman", "red", 17, 5, bound_to="orcs")]
    ballista = {"id": "bolt", "template": "Ballista", "guard": "orcs"}
    assert game.do("deploy", units=copies, machines=[ballista]) == [
        "The GM added Orcs 2, shaman and Ballista"
    ]
    assert game.state.units["shaman"].card.bound_to == game.state.machines["bolt"].guard == "orcs-2"
    game.controller.undo()
    assert list(game.state.units) == ["orcs"]
    assert not game.state.machines


def test_a_deployment_that_does_not_fit_brings_on_nothing():
    game = unstarted(unit("a", "blue", 5, 5))
    game.refuses("would overlap a", "deploy", units=[unit("b", "red", 20, 5), unit("c", "red", 6, 5)])
    assert game.refuses("off the map", "deploy", units=[unit("b", "red", 59, 5)]).final


def test_a_group_moves_through_its_own_places():
    game = unstarted(unit("a", "blue", 5, 5), unit("b", "blue", 10, 5), unit("c", "red", 25, 5))
    game.do("arrange", pieces=["a", "b"], by=[5, 0], turn=1, hidden=True)
    assert [(u.at, u.facing, u.hidden) for u in game.state.units.values()] == [
        ((10, 5), "east", True),
        ((15, 5), "east", True),
        ((25, 5), "north", False),
    ]
    assert game.controller.position == 1
    game.refuses("b would overlap c", "arrange", pieces=["a", "b"], by=[6, 0])
    assert game.refuses("off the map", "arrange", pieces=["a", "b"], by=[0, -4]).final
    assert game.do("arrange", pieces=["a"]) == []


def test_walls_are_not_dragged_onto_each_other_or_astride_a_unit():
    game = unstarted(unit("a", "red", 20, 30), machines=[wall(sections=2)])
    game.refuses("would overlap", "arrange", pieces="wall-1", by=[3, 0])
    game.refuses("which is the enemy's", "arrange", pieces=["wall-1", "wall-2"], by=[0, 10])
    game.do("deploy", machines=[wall("gate", (25, 20), template="Gate")], instead_of="wall-2")
    assert {key: each.gate for key, each in game.state.machines.items()} == {"wall-1": False, "gate": True}


def test_a_manned_machine_goes_with_its_guard():
    game = unstarted(unit("a", "blue", 5, 5), machines=[{"id": "m", "template": "Ballista", "guard": "a"}])
    game.do("arrange", pieces="m", by=[4, 0])
    assert game["a"]["at"] == game.report["machines"]["m"]["at"] == [9, 5]


def test_holding_back_the_active_unit_passes_the_turn_and_it_arrives_on_its_round():
    game = Game(unit("a", "blue", 5, 5), unit("b", "red", 25, 5))
    game.do("arrange", pieces="a", reserve=True, arrives=2)
    assert (game.report["active"], game["a"]["status"]) == ("b", "reserve")
    game.end()
    assert game["a"]["status"] == "fighting"


def test_terrain_and_height_are_painted_apart():
    game = unstarted()
    game.do("paint", along=[[10, 10], [20, 10]], width=3, height=40)
    game.do("paint", along=[[15, 5], [15, 15]], width=1, look="woods")
    field = game.state.field
    assert field[15, 10] == Ground(Going.DIFFICULT, 40, Look.WOODS)
    assert (field[12, 11].height, field[12, 12].height, field[15, 5].height, field[16, 10].look) == (
        40,
        0,
        0,
        "plain",
    )
    assert game.do("paint", along=[[15, 10]], width=1, look="woods") == []


def test_a_brush_covers_the_squares_within_its_circle():
    luck, field = random.Random(3), unstarted().state.field
    for _ in range(60):
        width, x, y = luck.randint(1, 16), luck.randint(-5, 65), luck.randint(-5, 45)
        middle = (x + (1 - width % 2) / 2, y + (1 - width % 2) / 2)
        rows = brushed([(x, y)], width, field)
        assert {(a, b) for b, mask in rows.items() for a in range(mask.bit_length()) if mask >> a & 1} == {
            (a, b)
            for a in range(60)
            for b in range(40)
            if (a - middle[0]) ** 2 + (b - middle[1]) ** 2 <= (width / 2) ** 2
        }


def test_water_is_not_painted_under_a_unit_without_a_word():
    game = unstarted(unit("a", "blue", 5, 5))
    assert not game.refuses("impassable", "paint", along=[[7, 7]], width=1, look="water").final


def test_the_map_keeps_its_north_west_and_never_drops_a_piece():
    game = unstarted(unit("a", "blue", 20, 5), labels=[{"text": "Far", "at": [50, 30]}])
    game.do("paint", along=[[0, 20], [59, 20]], width=1, look="road")
    assert game.refuses("a would be off a map of 22", "map", width=22).final
    game.do("map", width=30, height=25)
    game.do("map", width=40)
    field = game.state.field
    assert (field.width, field.height, field.labels) == (40, 25, ())
    assert (field[29, 20].look, field[30, 20].look) == ("road", "plain")


def test_labels_are_added_moved_and_rubbed_out():
    game = unstarted()
    game.do("label", at=[5, 5], text="Ford", angle=30)
    game.do("label", at=[5, 5], to=[9, 9])
    assert [(each.text, each.at, each.angle) for each in game.state.field.labels] == [("Ford", (9, 9), 30)]
    with pytest.raises(BadInput, match="off the map"):
        game.do("label", at=[9, 9], to=[60, 9])
    game.do("label", at=[9, 9], text="")
    assert game.state.field.labels == ()


def test_sides_are_renamed_added_and_removed():
    game = unstarted(unit("a", "red", 5, 5), objective={"kind": "hold", "side": "red", "round": 3})
    game.do("side", side={"id": "red", "name": "Horde", "emblem": "raven"})
    assert (game.state.sides["red"].name, game.state.sides["red"].colour) == ("Horde", "#A63A2C")
    with pytest.raises(BadInput, match="already called"):
        game.do("side", side={"id": "blue", "name": "horde"})
    game.do("deploy", sides=[{"id": "elves"}])
    game.do("ally", alliances=[["red", "elves"]])
    game.refuses("Horde still has a", "remove-side", side="red")
    game.do("remove-side", side="red", force=True)
    game.controller.system.check(game.state)
    assert (list(game.state.sides), game.state.units, game.state.alliances) == (["blue", "elves"], {}, ())


def test_a_script_cannot_name_a_file():
    with pytest.raises(BadInput, match="only a scenario file"):
        unstarted().do("map", image="map.png")

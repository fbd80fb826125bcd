import pytest

from battlemap.controller.controller import Controller
from battlemap.files.library import library, shipped
from battlemap.files.opening import new_battle
from battlemap.rules.core.errors import BadInput, Refusal


class Game:
    def __init__(self, **keys):
        self.controller = Controller(new_battle({"mode": "locations"} | keys, seed=1), library)

    state = property(lambda self: self.controller.state)

    def do(self, do, **keys):
        self.controller.give(self.controller.read({"do": do, **keys}))
        self.controller.system.check(self.state)


def two_places(**keys):
    units = [{"id": "ours", "side": "party", "at": "a"}, {"id": "theirs", "side": "enemy", "at": "a"}]
    usual = {"locations": [{"id": "a"}, {"id": "b"}], "routes": [{"between": ["a", "b"]}], "units": units}
    return Game(
        **usual | {"engagements": [["ours", "theirs"]], "party": [{"name": "Ada", "unit": "ours"}]} | keys
    )


def test_locations_are_added_joined_and_parted():
    game = Game()
    for _ in range(2):
        game.do("add-location", location={"id": "Gate"})
    one, other = game.state.region.locations.values()
    assert (one.id, other.id) == ("gate", "gate-2")
    assert one.position != other.position
    game.do("route", between=["gate", "gate-2"])
    game.do("route", between=["gate-2", "gate"], terrain="difficult")
    assert [route.terrain for route in game.state.region.routes] == ["difficult"]
    game.do("route", between=["gate", "gate-2"], remove=True)
    assert game.state.region.routes == ()
    with pytest.raises(BadInput, match="itself"):
        game.do("route", between=["gate", "gate"])


def test_a_location_takes_its_units_with_it_only_at_the_gms_word():
    game = two_places()
    with pytest.raises(Refusal, match="ours and theirs would go with A"):
        game.do("remove-location", at="a")
    game.do("remove-location", at="a", force=True)
    assert (game.state.units, game.state.region.routes, game.state.party["ada"].at) == ({}, (), None)


@pytest.mark.parametrize("template", shipped("regions"))
def test_a_template_is_one_map_with_the_armies_at_its_ends(template):
    game = two_places()
    game.do("chart", **shipped("regions")[template])
    first, *_, last = game.state.region.locations
    assert [(unit.at, unit.engaged) for unit in game.state.units.values()] == [(first, ()), (last, ())]
    assert game.controller.system.warnings(game.state) == []


def test_reserves_are_off_the_map_until_their_turn():
    game = two_places(play="units")
    game.do("deploy", units=[{"id": "ours", "side": "party", "at": "b", "reserve": True}])
    game.do("reserve", units=["theirs"], arrives=2)
    assert (list(game.controller.view.units), game.state.units["ours"].engaged) == (["ours"], ())
    game.do("start")
    for _ in range(3):
        assert "theirs" not in game.state.units
        game.do("next")
    assert (game.state.turn.number, list(game.state.reserves)) == (2, ["ours-2"])
    game.do("arrive", units="ours-2")
    assert list(game.state.units) == ["ours", "theirs", "ours-2"]


def test_units_follow_their_edited_type_but_keep_what_was_typed_over():
    game = two_places()
    game.do("edit", unit="ours", move=3)
    game.do("define", unit_type={"like": "infantry", "name": "Infantry", "move": 9, "morale": 4})
    assert [(unit.move, unit.morale) for unit in game.state.units.values()] == [(3, 4), (9, 4)]


def test_a_new_event_takes_a_face_of_the_d20():
    game = Game()
    ousted = game.state.book.event_faces[4]
    game.do("define", event={"name": "Flood", "number": 4})
    assert (game.state.book.event_faces[4], game.state.book.events[ousted].number) == ("flood", None)


def test_the_phase_being_played_cannot_be_taken_out():
    game = two_places()
    game.do("play", play="units")
    assert game.state.turn.phase == "ranged"
    game.do("start")
    with pytest.raises(Refusal, match="ranged phase is being played"):
        game.do("play", play="spotlight")

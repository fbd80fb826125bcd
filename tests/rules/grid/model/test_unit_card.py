"""The unit card, the field's geometry and the survivors."""

import pytest

from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.model.geometry import Facing, arc_of, feet_between, touching
from tests.support import Game, unit


def muster(*creatures, **keys):
    return Game(unit("a", "blue", 10, 10, creatures=list(creatures), **keys), start=None)


def some(count, name="Beast", **keys):
    return {"name": name, "count": count} | keys


@pytest.mark.parametrize(
    ("cr", "br"),
    [
        *{
            0: 4,
            "1/8": 5,
            0.25: 10,
            "½": 20,
            1: 50,
            2: 100,
            9: 800,
            10: 1000,
            11: 1200,
            15: 2000,
            16: 2500,
        }.items(),
        *{19: 4000, 20: 5000, 21: 6000, 30: 15000}.items(),
    ],
)
def test_battle_rating_of_a_hundred(cr, br):
    assert muster(some(100, cr=cr))["a"]["br"] == br


def test_fractions_are_added_before_rounding_down():
    assert muster(some(15, cr="1/4"), some(3, cr=1), some(19, cr="1/8"))["a"]["br"] == 3


def test_a_unit_under_br_1_is_told_how_many_it_needs():
    with pytest.raises(BadInput, match="it takes 20 × Guard"):
        muster(some(19, "guard"))


@pytest.mark.parametrize(
    ("size", "most"),
    [("tiny", 400), ("small", 400), ("medium", 400), ("large", 100), ("huge", 44), ("gargantuan", 25)],
)
def test_space(size, most):
    assert muster(some(most, cr=1, size=size))["a"]["space"] == (396 if size == "huge" else 400)
    with pytest.raises(BadInput, match="a unit has 400"):
        muster(some(most + 1, cr=1, size=size))


def test_a_unit_is_as_good_as_its_worst():
    game = muster(some(50, "Goblin"), some(7, "Ogre"), commander={"charisma": 3})
    keys = "br modifier dr space speed initiative stealth perception passive_perception range"
    assert game.figures("a", keys) == (12, 2, 12, 78, 300, 2, -1, -2, 8, 120)


def test_riders_go_at_their_slowest_mounts_speed():
    mounts = some(5, "Warhorse", mount=True), some(5, cr=1, speed=50, mount=True)
    assert muster(some(10, "Knight"), *mounts)["a"]["speed"] == 500
    assert muster(some(10, "Knight"), some(10, "Warhorse"))["a"]["speed"] == 300


@pytest.mark.parametrize(("commander", "stealth"), [({"stealthy": True}, 6), (False, 6), ({}, 2)])
def test_stealth_needs_everyone_to_be_proficient(commander, stealth):
    assert muster(some(50, "Goblin"), commander=commander)["a"]["stealth"] == stealth


def test_range_ignores_creatures_that_have_none():
    assert muster(some(10, "Scout"), some(10, "Warhorse"))["a"]["range"] == 600
    assert muster(some(10, "Warhorse"))["a"]["range"] == 320


def test_a_unit_flies_if_all_its_creatures_do():
    assert muster(some(5, "Griffon"))["a"]["flying"]
    assert not muster(some(5, "Griffon"), some(5, "Knight"))["a"]["flying"]
    assert muster(some(5, "Griffon"), some(5, "Knight"), flying=True)["a"]["flying"]


def test_any_figure_can_be_typed_over():
    game = muster(some(50, "Goblin"), br=30, current_br=14, speed=100, stealth=9, range=40, commander=False)
    assert game.figures("a", "starting_br br dr speed stealth range") == (30, 14, 12, 100, 9, 40)


@pytest.mark.parametrize(
    ("name", "count", "left", "standing", "escaped"),
    [
        ("Goblin", 100, 4, 40, 6),
        ("Goblin", 109, 10, 109, 0),
        ("Goblin", 100, 0, 0, 10),
        ("Adult Red Dragon", 1, 29, 1, 0),
        ("Adult Red Dragon", 1, 0, 0, 0),
    ],
)
def test_survivors(name, count, left, standing, escaped):
    shown = muster(some(count, name), current_br=left)["a"]
    assert (shown["groups"][0]["standing"], shown["groups"][0]["escaped"]) == (standing, escaped)
    assert shown["survivors"] == standing + escaped


def test_survivors_are_counted_by_group():
    assert muster(some(50, "Goblin"), some(7, "Ogre"), current_br=6)["a"]["survivors"] == 25 + 2 + 3


@pytest.mark.parametrize(("other", "feet"), [((5, 0), 20), ((5, -5), 20), ((6, 2), 40), ((-7, 7), 60)])
def test_distance(other, feet):
    assert feet_between((0, 0), other) == feet
    assert touching((0, 0), other) == (feet == 20)


@pytest.mark.parametrize(
    ("ahead", "aside", "arc"),
    [(5, 0, "front"), (5, 5, "front"), (4, 5, "side"), (0, -5, "side"), (-5, 5, "side"), (-5, -4, "rear")],
)
def test_arcs(ahead, aside, arc):
    places = [(aside, -ahead), (ahead, aside), (-aside, ahead), (-ahead, -aside)]
    assert [arc_of(place, (0, 0), facing) for place, facing in zip(places, Facing, strict=True)] == [arc] * 4

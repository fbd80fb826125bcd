"""A side's plan, in small battles that turn on it."""

import pytest

from battlemap.controller.systems import rule_system
from battlemap.files.library import library
from battlemap.rules.core.errors import BadInput
from battlemap.tactics.pilot import Decision, pilot_for
from battlemap.tactics.playout import PlayOut
from tests.support import scenario, unit


def begun(*units, seed=1, **keys):
    system = rule_system("grid")
    return PlayOut(system, pilot_for("grid"), system.set_up(scenario(*units, **keys), library), seed)


def chase(temper, seed):
    hares = unit("hares", "blue", 30, 30, br=3, speed=600)
    bears = unit("bears", "red", 60, 30, br=40, stance="attack")
    keys = {"objective": {"kind": "hold", "side": "blue", "round": 8}, "map": {"width": 90, "height": 70}}
    return begun(hares, bears, seed=seed, sides=[{"id": "blue", "temper": temper}, {"id": "red"}], **keys)


@pytest.mark.parametrize("seed", range(3))
def test_a_cunning_side_that_only_has_to_last_keeps_away_and_a_rabble_does_not(seed):
    cunning = chase("cunning", seed).finish()
    assert (cunning.winner, cunning.fought) == ("blue", frozenset())
    assert "hares" in chase("rabble", seed).finish().fought


def test_the_plan_follows_the_temper():
    words = [
        (play := chase(temper, 1)).pilot.briefings(play.battle)[0].words
        for temper in ("cunning", "drilled", "rabble")
    ]
    assert ["keep away" in words[0], "hold out" in words[1], "rush" in words[2]] == [True] * 3


def test_a_plan_does_not_rest_on_a_hidden_enemy():
    both = unit("a", "blue", 10, 10), unit("b", "red", 50, 10)
    plain, secret = begun(*both), begun(*both, unit("c", "red", 30, 30, br=90, hidden=True))
    assert plain.pilot.briefings(plain.battle)[0] == secret.pilot.briefings(secret.battle)[0]


def ground(y, points):
    return {"kind": "take", "side": "blue", "from": [8, y - 2], "to": [12, y + 2], "points": points}


@pytest.mark.parametrize(
    ("north", "south", "goes"),
    [
        (ground(10, 5), ground(70, 1), "north"),
        (ground(10, 1), ground(70, 5), "south"),
        (ground(10, 0), ground(70, 5), "north"),
        (ground(4, 2), ground(60, 2), "south"),
    ],
)
def test_a_unit_plays_for_the_objective_that_is_worth_most_or_else_is_nearest(north, south, goes):
    both = unit("a", "blue", 10, 40), unit("b", "red", 85, 40, stance="hold")
    play = begun(*both, objectives=[north, south], map={"width": 90, "height": 80})
    play.finish(rounds=1)
    y = play.battle.units["a"].at[1]
    assert y < 35 if goes == "north" else y > 45


_GO_SOUTH = {"name": "Van", "order": "advance", "to": [30, 75]}


@pytest.mark.parametrize(
    ("told", "way"),
    [
        ({"brigade": "Van"}, (1, 0)),
        ({"brigade": _GO_SOUTH}, (0, 1)),
        ({"brigade": _GO_SOUTH, "stance": {"kind": "Go To", "at": [30, 5]}}, (0, -1)),
        ({"brigade": _GO_SOUTH, "stance": {"kind": "go-for", "target": "a"}}, (0, 1)),
    ],
)
def test_a_stance_that_can_be_followed_comes_before_a_brigades_order_and_that_before_the_plan(told, way):
    both = unit("a", "blue", 30, 40, **told), unit("b", "red", 85, 40, stance="hold")
    play = begun(*both, map={"width": 90, "height": 80})
    play.finish(rounds=1)
    x, y = play.battle.units["a"].at
    assert (round((x - 30) / 15), round((y - 40) / 15)) == way


@pytest.mark.parametrize(
    ("told", "offered"),
    [({"stance": "screen"}, "'skirmish'"), ({"brigade": {"name": "Van", "order": "kite"}}, "'fall-back'")],
)
def test_a_unit_or_a_brigade_can_be_given_only_its_own_tactics(told, offered):
    with pytest.raises(BadInput, match=f"should be .*{offered}"):
        begun(unit("a", "blue", 10, 10, **told))


def reasons(play, rounds):
    play.give(play.system.opening(play.battle))
    said = []
    while play.battle.turn.round <= rounds and isinstance(decision := play.decide(), Decision):
        said.append(decision.why)
        play.give(decision.order)
    return " ".join(said)


@pytest.mark.parametrize(("temper", "hides"), [("cunning", True), ("drilled", False)])
def test_a_cunning_unit_that_is_waiting_in_cover_hides(temper, hides):
    keys = {
        "sides": [{"id": "blue", "temper": temper}, {"id": "red"}],
        "objective": {"kind": "hold", "side": "blue", "round": 8},
        "terrain": [{"kind": "difficult", "look": "woods", "from": [5, 5], "to": [15, 15]}],
    }
    play = begun(unit("a", "blue", 10, 10), unit("b", "red", 55, 10, stance="hold"), **keys)
    assert ("a: hide in this cover" in reasons(play, 1)) is hides


def walled(*, gate_open, **told):
    section = {"template": "stone-wall", "side": "blue", "facing": "east"}
    walls = [section | {"id": f"w{y}", "name": "Wall", "at": [30, y]} for y in (2, 7, 17, 22)]
    gate = section | {"id": "gate", "name": "Gate", "at": [30, 12], "gate": True, "open": gate_open}
    both = unit("a", "blue", 20, 12, types="skirmisher", **told), unit("b", "red", 55, 12, stance="hold")
    return begun(
        *both, machines=[*walls, gate], house_rules={"walls": "solid"}, map={"width": 60, "height": 25}
    )


def test_defenders_shut_their_gate_and_open_it_only_to_go_out():
    assert "shut Gate" in reasons(walled(gate_open=True), 1)
    assert "open Gate" not in reasons(walled(gate_open=False), 3)
    assert "open Gate" in reasons(walled(gate_open=False, stance={"kind": "go-to", "at": [45, 12]}), 1)

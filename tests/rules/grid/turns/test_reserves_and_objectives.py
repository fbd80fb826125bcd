"""The interlude, markers, reserves and objectives, and who is left after the battle."""

import pytest

from battlemap.rules.core.common_events import ObjectiveMet
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Audience
from battlemap.rules.grid.scenario.writing import scenario
from battlemap.rules.grid.views.players import public_view
from tests.rules.grid.support import FAR, ambuscade, led, to_round, told
from tests.support import duel, patch, unit


def host(*groups, **keys):
    return {"creatures": [{"name": name, "count": count} for name, count in groups], "initiative": 9} | keys


def test_an_interlude_counts_ten_rounds_while_the_battle_waits():
    game = duel()
    game.refuses("No interlude", "interlude-round")
    game.do("interlude", units=["a", "b"])
    game.refuses("already under way", "interlude", units="a")
    game.refuses("waits for the interlude", "a attack", target="b")
    for _ in range(9):
        game.do("interlude-round")
    assert game.report["interlude"] == 10
    game.refuses("rounds are up", "interlude-round")
    game.do("interlude-end")
    game.end()


def test_an_interludes_outcome_has_the_usual_consequences():
    game = duel(led(name="Åsa", pc=True), led("general"), unit("c", "red", 27, 25))
    game.do("interlude", units=["a", "b"])
    log = game.do("interlude-end", 5, 20, 9, outcome="Åsa wins", fallen="b", casualties={"b": "1d6"})
    assert told(log, "Åsa wins")
    assert game.figures("b", "br status") == (5, "routing")
    assert (game["c"]["morale"], game.report["interlude"]) == ("discouraged", None)


def test_a_marker_blocks_nothing_and_rides_with_its_unit():
    game = duel(
        None, FAR, markers=[{"id": "hero", "unit": "a"}, {"id": "fog", "kind": "area", "at": [25, 20]}]
    )
    game.do("a move", to=[25, 20])
    assert game.report["markers"]["hero"]["at"] == [25, 20]
    game.do("marker", marker={"id": "Fog", "at": [3, 3]})
    game.do("remove", units="a")
    assert {key: (each["at"], each["unit"]) for key, each in game.report["markers"].items()} == {
        "hero": ([25, 20], None),
        "fog": ([3, 3], None),
    }
    for marker in ({"id": "x"}, {"id": "x", "at": [60, 0]}, {"id": "b", "at": [3, 3]}):
        with pytest.raises(BadInput):
            game.do("marker", marker=marker)


@pytest.mark.parametrize(
    ("keys", "secret"),
    [({"at": [3, 3], "secret": True}, True), ({"unit": "a"}, True), ({"unit": "b"}, False)],
)
def test_the_log_marks_a_secret_marker_as_secret(keys, secret):
    game = ambuscade()
    game.do("marker", marker={"id": "trap"} | keys)
    game.do("remove", units="trap")
    spans = [span for entry in game.controller.log() for span in entry.spans if span.text == "trap"]
    assert [span.secret for span in spans] == [secret, secret]


def test_a_reserve_arrives_in_its_round_at_the_nearest_free_place_with_its_opening_abilities():
    game = duel(None, FAR, unit("c", "red", 20, 34, arrives=3, initiative=5, **led("born-leader")))
    to_round(game, 2)
    assert (game.figures("c", "status morale"), game.report["active"]) == (("reserve", "normal"), "a")
    to_round(game, 3)
    assert (game.figures("c", "status morale"), game.report["active"]) == (("fighting", "eager"), "c")
    assert game["c"]["at"] in ([20, 29], [15, 34], [25, 34])


@pytest.mark.parametrize(("initiative", "following"), [(5, ("a", 2)), (-5, ("c", 1))])
def test_a_reserve_that_the_gm_calls_waits_if_its_turn_has_passed(initiative, following):
    game = duel({"initiative": 9}, FAR, unit("c", "red", 50, 30, reserve=True, initiative=initiative))
    game.end()
    game.do("arrive", units="c")
    game.end()
    assert (game.report["active"], game.report["round"]) == following
    game.refuses("in reserve", "arrive", units="c")


def test_a_reserve_with_no_room_waits():
    game = duel(
        None, None, unit("c", "red", 50, 20, reserve=True), terrain=[patch(30, 0, 59, 39, "impassable")]
    )
    assert told(game.do("arrive", units="c"), "no room")
    assert game["c"]["status"] == "reserve"


def test_a_side_with_a_reserve_has_not_lost():
    game = duel(None, None, unit("c", "red", 50, 30, reserve=True))
    game.do("casualties", units="b", amount=10)
    assert game.report["winner"] is None
    game.do("remove", units="c")
    assert game.report["winner"] == "blue"


@pytest.mark.parametrize(
    ("objective", "won_in"),
    [
        ({"kind": "hold", "round": 2}, 3),
        ({"kind": "hold", "round": 2, "from": [20, 20], "to": [20, 25]}, 3),
        ({"kind": "hold", "round": 2, "from": [0, 0], "to": [5, 5]}, None),
        ({"kind": "take", "from": [22, 22], "to": [30, 10]}, 2),
        ({"kind": "take", "from": [20, 20], "to": [20, 25]}, None),
    ],
)
def test_an_objective_is_judged_as_a_round_ends(objective, won_in):
    game = duel(objective=objective | {"side": "blue"})
    for number in (1, 2, 3):
        to_round(game, number)
        assert game.report["winner"] == ("blue" if won_in and number >= won_in else None)


def test_destroying_the_quarry_wins_at_once():
    game = duel(None, None, unit("c", "red", 50, 30))
    assert told(game.do("objective", objective={"kind": "destroy", "side": "blue", "unit": "b"}), "destroy b")
    assert told(game.do("casualties", units="b", amount=10), "The objective of Blue is met")
    assert game.report["winner"] == "blue"
    with pytest.raises(BadInput, match="round: is missing"):
        game.do("objective", objective={"kind": "hold", "side": "blue"})


def hold(until, **keys):
    return {"kind": "hold", "side": "blue", "round": until} | keys


def test_the_two_orders_for_objectives_leave_each_others_alone():
    game = duel(objective=hold(3), objectives=[hold(4)])
    game.do("objectives", objectives=[hold(5), hold(6)])
    game.do("objective", objective=hold(7))
    assert [each.round for each in game.state.plot.objectives] == [7, 5, 6]
    assert game.report["objective"].endswith("round 7")
    assert [each["round"] for each in game.report["objectives"]] == [5, 6]
    written = scenario(game.state)
    assert (written["objective"], written["objectives"]) == (hold(7), [hold(5), hold(6)])
    game.do("objective", objective=None)
    assert (game.report["objective"], len(game.state.plot.objectives)) == (None, 2)


def test_the_main_objective_is_shown_only_to_its_own_side():
    game = duel(objective=hold(1, name="Ours", points=2), objectives=[hold(1, name="Open", points=1)])
    game.end(2)

    def shown(side):
        return [goal.objective.name for goal in public_view(game.state, Audience((side,))).goals]

    assert (shown("blue"), shown("red")) == (["Ours", "Open"], ["Open"])
    events = game.controller.events(game.controller.position)
    assert [e.side.known_to for e in events if isinstance(e, ObjectiveMet)] == [("blue",), None]


def test_removing_the_last_unit_of_a_round_takes_its_objective_with_it():
    game = duel(
        None, None, unit("c", "red", 50, 30, initiative=-9), objective=hold(1, kind="protect", unit="c")
    )
    game.end(2)
    game.do("remove", units="c")
    assert (game.report["round"], game.report["objective"], game.report["over"]) == (2, None, False)


@pytest.mark.parametrize(
    ("keys", "groups"),
    [
        (host(("Goblin", 100), current_br=4), [(40, 6)]),
        (host(("Goblin", 105), ("Ogre", 3)), [(105, 0), (3, 0)]),
        (host(("Goblin", 100), ("Ogre", 10), current_br=5), [(25, 7), (2, 0)]),
        (host(("Goblin", 100), current_br=0), [(0, 10)]),
        (host(("Adult Red Dragon", 1), current_br=1), [(1, 0)]),
    ],
)
def test_survivors_by_group(keys, groups):
    game = duel(keys | {"br": None})
    assert [(each["standing"], each["escaped"]) for each in game["a"]["groups"]] == groups


def test_only_the_fatal_part_of_a_loss_lets_nobody_escape():
    game = duel(led("merciless") | {"initiative": 20}, host(("Goblin", 100), current_br=9))
    game.do("a attack", 15, 3, target="b")
    assert game["b"]["groups"] == [{"creature": "Goblin", "count": 100, "standing": 60, "escaped": 1}]


def test_casualties_fall_on_a_units_own_creatures_before_its_zombies():
    game = duel(host(("Goblin", 100)) | led("necromancer"))
    for _ in range(2):
        game.do("casualties", units="b", amount=1)
    game.do("casualties", units="a", amount=6)
    assert game.figures("a", "br survivors zombies") == (6, 46, 20)
    game.do("casualties", 20, units="a", amount=5)
    assert game.figures("a", "br survivors zombies") == (1, 10, 10)


@pytest.mark.parametrize(
    ("reds", "ending"),
    [(0, "Victory to Blue: On points"), (2, "Victory to Red: No troops are still fighting against Red")],
)
def test_a_win_after_an_escape_is_on_points_only_if_they_decided_it(reds, ending):
    away = {"kind": "escape", "side": "blue", "points": 2, "unit": "a", "from": [0, 0], "to": [30, 12]}
    quarry = {"kind": "destroy", "side": "red", "points": 2, "unit": "c"}
    game = duel(
        {"initiative": 20}, {"at": [50, 30]}, unit("c", "blue", 5, 30), objectives=[away, quarry][: 1 + reds]
    )
    game.do("casualties", units="c", amount=100)
    assert game.do("a move", to=[20, 8])[-1] == ending

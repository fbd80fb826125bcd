"""What the autopilot does in a location battle."""

import pytest

from battlemap.rules.core.errors import BadInput
from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import EVERYTHING, Halt, Remit, pilot_for
from tests.rules.locations.support import Battle, ally, foe

UNITS = {"play": ["units"]}


def decision(battle, remit=None):
    found = pilot_for("locations").decide(battle.state, remit or Remit("a"))
    return found if isinstance(found, Halt) else found.order.written()


def moving(*units, **keys):
    return Battle(*units, phase="movement", **UNITS, **keys)


def test_archers_shoot_at_what_they_can_hurt():
    battle = Battle(ally("a", "archers"), foe("wyrm", "dragon"), foe("mob", "militia"), **UNITS)
    assert decision(battle) == {"do": "shoot", "unit": "a", "target": "mob"}


def test_archers_hold_their_fire_near_friends_under_friendly_fire():
    units = (ally("a", "archers"), ally("friend", "veteran-company"), foe("b"))
    keys = UNITS | {"engagements": [["friend", "b"]]}
    assert decision(Battle(*units, **keys))["do"] == "shoot"
    assert decision(Battle(*units, **keys, house_rules={"friendly_fire": True})) == ("a: best to wait",)


def test_archers_fall_back_from_infantry_and_advance_to_get_in_range():
    assert decision(moving(ally("a", "archers"), foe("b"), foe("c", at="camp")))["to"] == "rear"
    assert decision(moving(ally("a", "archers", "keep"), foe("b")))["to"] == "rear"
    assert isinstance(decision(moving(ally("a", "archers", "rear"), foe("b"))), Halt)


def test_a_march_goes_round_hard_ground():
    routes = [{"between": pair.split()} for pair in ("keep rear", "rear front", "keep camp", "camp front")]
    units = (ally("a", at="keep"), foe("b"))
    for swamp, way in (("rear", "camp"), ("camp", "rear")):
        battle = moving(*units, routes=routes, places={swamp: {"terrain": "very-difficult"}})
        assert decision(battle)["to"] == way


def test_militia_keep_off_a_dragon_and_gang_up_on_infantry():
    assert isinstance(decision(moving(ally("a", "militia"), foe("wyrm", "dragon"))), Halt)
    battle = moving(ally("a", "militia"), ally("friend"), foe("b"), engagements=[["friend", "b"]])
    assert decision(battle) == {"do": "engage", "unit": "a", "target": "b"}


def test_it_does_not_play_on_once_no_enemy_is_left():
    battle = moving(ally("a", at="keep"), foe("b"))
    battle.do("destroy", 1, 1, units=["b"])
    assert "is left. Begin the Final Confrontation" in decision(battle, Remit())[0]
    steps = list(Driver(battle.controller, pilot_for("locations"), EVERYTHING).play())
    assert (len(steps), battle.state.turn.number, battle.state.turn.phase) == (2, 1, "final-confrontation")


def test_it_plays_on_while_an_enemy_is_still_to_come():
    battle = moving(ally("a"), foe("b"), foe("late", arrives=3))
    battle.do("destroy", 1, 1, units=["b"])
    assert decision(battle, EVERYTHING)["do"] != "confront"


def test_scouts_hasten_a_friend_on_the_march():
    battle = moving(ally("a", "scouts", "rear"), ally("friend", at="rear"), foe("b"))
    assert decision(battle) == {"do": "hasten", "unit": "a", "target": "friend"}


def test_it_neither_plays_nor_passes_for_a_players_unit():
    battle = moving(ally("a", player="Kim"), foe("b"))
    assert decision(battle, Remit()) == ("Over to Kim: a is up",)
    assert decision(battle, Remit("a"))["do"] == "engage"


def test_the_spotlight_is_left_to_the_table():
    assert decision(Battle(ally("a"), foe("b")), Remit()) == ("The Party Spotlight is played at the table",)


@pytest.mark.parametrize(("chance", "won"), [(0, False), (1, True)])
def test_events_are_won_by_the_chance_given(chance, won):
    battle = Battle(play=["spotlight"], house_rules={"turn_limit": 3})
    steps = list(Driver(battle.controller, pilot_for("locations", 1, chance), EVERYTHING).play())
    assert {step.order.won for step in steps[:-1] if step.order.do == "outcome"} == {won}
    assert steps[-1] == ("The Final Confrontation has begun",)


def test_a_players_choice_waits_for_the_player():
    for player, waits in (("Kim", True), ("", False)):
        units = (ally("a"), foe("b", player=player))
        battle = Battle(*units, phase="melee", engagements=[["a", "b"]], **UNITS)
        # A total of 5: the target chooses.
        Driver(battle.controller, pilot_for("locations"), Remit("a"), rolls=lambda _: (2, 2)).step()
        assert bool(battle.controller.waiting) is waits
        assert battle["b"]["footing"] == (0 if waits else 1)


def test_stances():
    def does(stance, kind="infantry", at="rear"):
        found = decision(moving(ally("a", kind, at, stance=stance), foe("b", "dragon"), foe("c", at="keep")))
        return None if isinstance(found, Halt) else found.get("to") or found["target"]

    assert does("hold") is None
    assert does({"kind": "go-to", "at": "Hills"}, at="front") == "camp"
    assert [does({"kind": "go-for", "target": target}) for target in "bc"] == ["front", "keep"]
    assert [does(stance, "militia", "front") for stance in (None, "attack")] == [None, "b"]
    assert [does(stance, at="keep") for stance in (None, "skirmish")] == ["c", None]


def test_a_stance_is_checked_logged_and_cleared():
    with pytest.raises(BadInput, match='no unit "nobody"'):
        Battle(ally("a", stance={"kind": "go-for", "target": "nobody"}))
    battle = Battle(ally("a"))
    assert "Stance: none to go to keep" in battle.do("a edit", stance={"kind": "go-to", "at": "keep"})
    battle.do("a edit", stance=None)
    assert battle.state.units["a"].stance is None


def test_a_stance_towards_a_place_that_is_gone_is_ignored():
    battle = moving(ally("a", at="rear", stance={"kind": "go-to", "at": "hills"}), foe("b"))
    battle.do("remove-location", at="hills")
    assert decision(battle)["to"] == "front"


def test_the_side_that_has_lost_the_smaller_share_of_its_units_is_ahead():
    battle = Battle(*(ally(key) for key in "abcd"), foe("x"), foe("y"), **UNITS)
    battle.do("destroy", units=["a"], save=False)
    assert pilot_for("locations").winner(battle.state) == "enemy"

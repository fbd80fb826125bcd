"""Running the Spotlight: drawing and staging events, the roster, and the GM's own entries."""

import pytest

from battlemap.rules.core.errors import BadInput
from battlemap.rules.locations.spotlight.wording import stakes, traits
from tests.rules.locations.support import HERO, Battle, ally, foe, melee, two

FOUR = [{"name": name} for name in "wxyz"]


def play(game, *answers, won=True, **keys):
    game.do("event", *answers, **keys)
    scene = game.state.turn.scene
    game.do("outcome", won=won)
    return scene


def test_two_events_a_turn_one_at_a_time():
    game = Battle()
    game.refuses("No event is being played", "outcome", won=True)
    game.do("event", 7)
    game.refuses("has no outcome yet", "event")
    game.do("outcome", won=True)
    play(game, 7)
    game.refuses("Both of this turn's events", "event")
    assert play(game, 7, force=True).repeat
    game.do("next")
    game.refuses("in the spotlight phase", "event")


def test_only_some_events_can_be_defied_or_declined():
    game = Battle()
    game.do("event", number=20)
    game.refuses("no bonus for defiance", "outcome", won=True, bonus=True)
    game.refuses("cannot be declined", "outcome", won=False, declined=True)


def test_the_queue_comes_before_the_dice_and_a_pick_before_the_queue():
    game = Battle(queue=["medic", 7])
    assert play(game, name="Dark Ritual").event == "dark-ritual"
    assert play(game).event == "medic"
    game.end_turn()
    assert [play(game).event, play(game, 12).event] == ["a-friend-in-need", "fall-back"]


def test_struck_events_and_a_second_axe_are_rolled_again():
    game = Battle(struck=[3])
    game.do("plan-events", struck=[3, "medic"])
    assert play(game, 3, 17, 8).event == "and-my-axe"
    assert play(game, 8, 7).event == "a-friend-in-need"


def test_a_table_with_nothing_left_is_refused():
    Battle(struck=list(range(1, 21))).refuses("pick one instead", "event")


def test_again_replaces_the_open_event_with_another():
    game = Battle()
    play(game, 7)
    game.do("event", 7, at="camp")
    assert game.state.turn.scene.repeat
    game.do("event", 7, 12, again=True)
    assert [(each.event, each.repeat) for each in game.state.turn.scenes][1:] == [("fall-back", False)]
    assert game.state.turn.scene.at == "camp"


def test_an_event_left_open_is_lost_for_the_points_alone():
    game = Battle(ally("a"), party=[HERO], event_points=2)
    game.do("event", number=20, at="front")
    game.do("next")
    assert (game.report["event_points"], game["a"]["status"], game.costs()) == (1, "ready", "")
    game.refuses("No event is waiting", "tolls")


def test_the_pcs_dice_of_the_first_event_can_wait_for_the_second():
    game = Battle(party=[HERO])
    play(game, number=14, won=False)
    game.do("event", number=17)
    game.do("tolls")
    game.do("outcome", won=False, tolls=True)
    assert game.costs() == "−1 Dex; −1 Luck"
    game.refuses("No event is waiting", "tolls")


@pytest.mark.parametrize(
    ("rules", "failures"), [({}, 3), ({"challenge_failures": 1}, 1), ({"challenge_failures": 5}, 5)]
)
def test_failures_lose_a_challenge_but_the_gm_has_the_last_word(rules, failures):
    game = Battle(house_rules=rules)
    game.do("event", number=9)
    said = [game.do("tally", success=False)[0] for _ in range(failures)]
    assert ["is lost" in line for line in said] == [False] * (failures - 1) + [True]
    game.refuses("already lost", "tally", success=True)
    game.do("outcome", won=True)
    assert game.report["events"][0]["outcome"] == "won"


def test_those_who_sat_out_are_due_first():
    game = Battle(party=FOUR)
    assert [play(game, 7).pcs, play(game, 7).pcs] == [("w", "x"), ("y", "z")]
    game.end_turn()
    play(game, 7, pcs=["w", "z"])
    game.end_turn()
    game.do("edit-pc", pc="y", fate="captured")
    assert [play(game, 2).pcs, play(game, 7).pcs] == [("x",), ("w", "z")]


def test_a_draw_is_among_those_who_have_waited_longest():
    game = Battle(party=FOUR)
    play(game, 7, pcs="w")
    game.do("event", 7)
    game.do("stage", 3, 1, draw=2, at="hills")
    assert (game.dice, game.state.turn.scene.pcs) == ("d3 d2", ("z", "x"))
    game.do("outcome", won=True)
    assert game.state.party["z"].at == "hills"


def test_the_place_suggested_is_a_pcs_or_the_thickest_fighting():
    units = ally("a", at="camp"), foe("b", at="camp")
    assert play(Battle(*units), 7).at == "camp"
    assert play(Battle(*units, party=[HERO | {"at": "keep"}]), 7).at == "keep"


@pytest.mark.parametrize("won", [True, False])
def test_the_spotlight_needs_no_map(won):
    game = Battle(play="spotlight", locations=[], routes=[])
    for number in range(1, 21):
        assert play(game, number=number, won=won).at is None
        game.do("next", 1, 1, 1)
        game.do("points", event_points=0)
    assert (game.report["turn"], game.controller.system.warnings(game.state)) == (21, [])


def test_the_roster():
    game = Battle(ally("a"), foe("b"))
    game.do("add-pc", pc=HERO | {"unit": "a"})
    game.do("edit-pc", pc="Ash", name="Ashe", level=4, cost="a lost boot")
    hero = game.state.party["ash"]
    assert (hero.name, hero.level, hero.at, game.costs()) == ("Ashe", 4, "front", "a lost boot")
    for verb, keys in (("add-pc", {"pc": HERO}), ("edit-pc", {"pc": "ashe", "unit": "b"})):
        with pytest.raises(BadInput, match="a PC"):
            game.do(verb, **keys)
    game.do("event", 7)
    game.do("remove-pc", pc="ashe")
    assert (game.state.party, game.state.turn.scene.pcs) == ({}, ())


def test_the_gms_own_type_starts_from_a_built_in_one():
    game = melee({"type": "knights"}, unit_types=[{"name": "Knights", "like": "Cavalry", "melee": 3}])
    assert game.figures("a", "armour move morale") == (8, 7, 6)
    game.do("a attack", two(6), two(9), target="b")
    assert game["b"]["status"] == "destroyed"
    assert traits(game.state.book.unit_types["knights"]) == ["2 moves", "Foes' Armour 1 harder"]


def test_a_type_with_a_built_in_name_replaces_it():
    game = melee(unit_types=[{"like": "infantry", "armour": "none"}])
    assert game.figures("b", "armour move") == (None, 7)


def test_the_gms_own_event_takes_over_a_number():
    flood = {
        "name": "Flood",
        "number": 4,
        "pcs": [{"when": "lost", "damage": "d4", "level": "Plus"}],
        "units": [{"when": "lost", "does": "morale check", "to": "enemies here"}],
    }
    game = Battle(foe("b", at="keep"), party=[HERO], events=[flood])
    game.do("event", 4, at="keep")
    game.do("outcome", 2, two(7), won=False, tolls=True)
    assert (game.costs(), game["b"]["status"]) == ("5 damage", "broken")
    assert stakes(game.state.book.events["flood"]) == (
        "If lost: 1d4 + level damage.",
        "If lost: each enemy here makes a Morale check.",
    )
    assert play(game, name="Fire & Flame").event == "fire-&-flame"


@pytest.mark.parametrize(
    ("own", "faces"),
    [
        ({"name": "Plague", "like": "medic"}, {3: "death-from-above", 17: "medic"}),
        ({"name": "Plague", "like": "medic", "number": 3}, {3: "plague", 17: "medic"}),
        ({"name": "Medic"}, {3: "death-from-above", 17: "medic"}),
        ({"like": "medic", "number": 3}, {3: "medic", 17: "death-from-above"}),
    ],
)
def test_every_face_keeps_one_event(own, faces):
    book = Battle(events=[own]).state.book
    assert sorted(event.number for event in book.events.values() if event.number) == list(range(1, 21))
    assert {face: book.event_faces[face] for face in faces} == faces


def test_an_event_can_be_named_with_digits():
    assert play(Battle(events=[{"name": "1066"}], queue=["1066"])).event == "1066"


def test_the_gms_own_twist_and_peril():
    twists = [{"name": "Wasps", "like": "backstab", "number": 5}]
    game = Battle(party=[HERO], twists=twists, perils=[{"name": "Frost", "pcs": [{"drain": 2, "of": "Con"}]}])
    game.do("event", 7)
    game.do("twist", 5, 1)
    game.do("peril", name="frost", pcs="ash")
    assert [(cost.source, cost.text) for cost in game.state.party["ash"].costs] == [
        ("Wasps", "4 damage"),
        ("Frost", "−2 Con"),
    ]


def test_the_stakes_say_when_each_applies_and_on_which_faces():
    assert stakes(Battle().state.book.events["suicide-mission"])[0] == (
        "If won: becomes a legend. Won or lost: 1d6 for (1) dead; (2–3) injury 1d10, captured; "
        "(4–6) 0 hp, injury 1d6, left for dead."
    )

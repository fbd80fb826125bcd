"""Beats and objectives, in both modes, and a location battle's planned scenes."""

import json

import pytest

from battlemap.cli import main
from battlemap.controller.controller import Controller
from battlemap.files.library import library
from battlemap.files.saved.battle_file import BattleFile
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Audience
from tests.support import Game, duel, order, saved_and_read, unit

PLACES = {
    "mode": "locations",
    "house_rules": {},
    "locations": [{"id": "gate"}, {"id": "temple"}],
    "routes": [{"between": ["gate", "temple"]}],
    "party": [{"name": "Ada", "at": "gate"}, {"name": "Ben", "at": "gate"}],
}
FOES = ({"id": "watch", "side": "party", "at": "gate"}, {"id": "orcs", "side": "enemy", "at": "temple"})


def beat(when=(), *do, **keys):
    return {"id": "it", "when": when, "do": list(do), "ask": False} | keys


def apart(**keys):
    return Game(
        unit("a", "red", 10, 10, initiative=5), unit("b", "blue", 40, 30), unit("c", "blue", 50, 30), **keys
    )


def located(**keys):
    return Game(*FOES, **PLACES | keys)


def status(game, key="it"):
    return game.report["beats"][key]["status"]


def seen(game):
    chronicle = game.controller.chronicle(players=True)
    return chronicle.players_view(), [
        each for step in range(1, chronicle.last + 1) for each in chronicle.told(step)
    ]


@pytest.mark.parametrize(
    ("when", "not_yet", "now"),
    [
        ({"routs": "b"}, order("rout", units="c"), order("rout", units="b")),
        ({"falls": "b"}, order("casualties", units="b", amount=1), order("b kill-commander")),
        (
            {"falls": "ada"},
            order("edit-hero", hero="ada", current_hp=1),
            order("edit-hero", hero="ada", status="down"),
        ),
        (
            {"destroyed": "gate"},
            order("damage", machines="gate", amount=59),
            order("damage", machines="gate", amount=1),
        ),
        (
            {"strength": {"side": "blue", "below": 50}},
            order("remove", units="gate"),
            order("rout", units=["b", "c"]),
        ),
        (
            {"enters": {"side": "red", "from": [15, 0], "to": [20, 20]}},
            order("a move", to=[14, 10]),
            order("a move", to=[15, 10]),
        ),
    ],
)
def test_each_condition_of_a_grid(when, not_yet, now):
    gate = {"id": "gate", "template": "gate", "side": "blue", "at": [30, 35]}
    game = apart(
        beats=[beat(when)],
        machines=[gate],
        heroes=[{"id": "ada", "side": "red", "at": [2, 2], "hp": 9, "initiative": -5}],
    )
    for each, after in ((not_yet, "waiting"), (now, "played")):
        game.controller.give(game.controller.read(each))
        assert status(game) == after


@pytest.mark.parametrize(
    ("when", "orders"),
    [
        ({"turn": 2}, [order("next")] * 4),
        ({"routs": "orcs"}, [order("break", units="orcs")]),
        ({"destroyed": "orcs"}, [order("destroy", units="orcs", save=False)]),
        ({"strength": {"side": "enemy", "below": 100}}, [order("destroy", units="orcs", save=False)]),
        ({"falls": "ada"}, [order("edit-pc", pc="ada", fate="captured")]),
        ({"event": {"won": "Medic"}}, [order("event", name="medic"), order("outcome", won=True)]),
        ({"points": {"victory": 3}}, [order("points", event_points=5), order("points", victory_points=3)]),
        (
            {"enters": {"side": "party", "at": "temple"}},
            [*[order("next")] * 2, order("watch move", to="temple", waive=True)],
        ),
    ],
)
def test_each_condition_of_a_location_battle(when, orders):
    game = located(beats=[beat(when)])
    for each in orders:
        assert status(game) == "waiting"
        game.controller.give(game.controller.read(each), lambda roll: tuple(1 for _ in roll.thrown))
    assert status(game) == "played"


def test_a_beat_comes_so_many_rounds_after_another():
    game = apart(beats=[beat({"after": {"beat": "first", "rounds": 2}}), beat({"round": 1}, id="first")])
    game.end(5)
    assert status(game) == "waiting"
    game.end()
    assert status(game) == "played"


def test_a_beat_comes_before_victory_is_decided_and_later_lets_it_stand():
    more = order("reinforce", unit=unit("more", "red", 40, 30))
    for answer, winner in (("yes", None), ("later", "blue"), ("no", "blue")):
        game = duel(beats=[beat({"destroyed": "b"}, more, ask=True)])
        game.controller.give(game.controller.read(order("casualties", units="b", amount=99)))
        assert game.controller.waiting and game.report["winner"] is None
        game.controller.answer(answer)
        assert game.report["winner"] == winner
        assert sum("Victory" in entry.title for entry in game.controller.log()) == bool(winner)


def test_a_beat_is_one_step_and_undone_is_put_off_for_a_round():
    game = apart(
        beats=[beat({"round": 2}, order("heal", units="b", amount=1), order("b edit", br=30), ask=True)]
    )
    game.end(2)
    game.do("c end", "yes")
    game.controller.undo()
    assert (status(game), game["b"]["br"], game.report["round"]) == ("waiting", 10, 2)
    game.end(2)
    game.do("c end", "yes")
    assert game["b"]["br"] == 30


def test_an_order_that_can_no_longer_be_given_is_left_out_and_the_rest_are_given():
    game = apart(beats=[beat((), order("rout", units="b"), order("rout", units="c"))])
    game.do("remove", units="b")
    assert game.controller.system.warnings(game.state) == [
        'The beat "It" names something that is no longer there.'
    ]
    assert 'a part of the beat "It"' in game.controller.system.left_out(game.state)
    assert game.controller.system.written(game.state)["beats"][0]["do"] == [{"do": "rout", "units": ["c"]}]
    game.do("beat", id="it")
    assert game["c"]["status"] == "routing"
    assert any("left out" in entry.title for entry in game.controller.log())


def test_a_waiting_beat_is_saved_and_asked_again(tmp_path):
    game = apart(
        beats=[beat({"round": 2}, order("b edit", br=30), ask=True), beat({"round": 2}, id="next", ask=True)]
    )
    game.end(2)
    game.controller.give(game.controller.read(order("c end")))
    game.controller.answer("later")
    game.file.save_as(tmp_path / "a.battle")
    again = Controller(BattleFile.open(tmp_path / "a.battle"), library)
    assert again.waiting.question.title == "Next"


@pytest.mark.parametrize(
    ("beats", "cause"),
    [
        ([beat((), order("rout", units="nobody"))], 'beats #1 \\("it"\\): do #1: there is no piece "nobody"'),
        ([beat((), {"do": "dance"})], 'do #1: there is no order "dance"'),
        ([beat((), order("a end"))], "not an order that a beat can give"),
        ([beat({"round": 1, "routs": "a"})], "one thing"),
        ([beat({"event": {"won": "medic"}})], "no condition"),
        (
            [beat({"after": {"beat": "x"}}), beat({"after": {"beat": "it"}}, id="x")],
            '"it" and "x" wait on each other',
        ),
        ([beat(id=str(n)) for n in range(501)], "the most is 500"),
    ],
)
def test_what_is_wrong_is_named_when_the_file_is_read(beats, cause):
    with pytest.raises(BadInput, match=cause):
        apart(beats=beats)


def test_a_beat_may_name_a_piece_that_another_brings_from_the_bestiary():
    brings = beat(
        {"round": 1},
        order("reinforce", unit=unit("orcs", "red", 20, 20, creatures=[{"name": "orc", "count": 50}])),
    )
    game = apart(beats=[beat({"routs": "orcs"}, id="then"), brings])
    game.do("rout", units="orcs")
    assert status(game, "then") == "played"


def test_under_auto_a_beat_plays_and_a_script_without_choices_puts_it_off(tmp_path, capsys):
    (path := tmp_path / "a.json").write_text(
        json.dumps(
            {
                "mode": "grid",
                "units": [unit("a", "red", 9, 9), unit("b", "blue", 30, 9)],
                "beats": [beat({"round": 1}, ask=True)],
            }
        )
    )
    for flags, wanted in (([], "waiting"), (["--auto"], "played")):
        main(["play", str(path), "--json", *flags])
        assert json.loads(capsys.readouterr().out)["beats"]["it"]["status"] == wanted


@pytest.mark.parametrize("make", [apart, located])
def test_the_players_learn_nothing_of_unplayed_beats_or_secret_objectives(make):
    side, other = ("red", "blue") if make is apart else ("party", "enemy")
    secret = {"name": "Plot", "kind": "hold", "side": other, "round": 1, "points": 2, "secret": True}
    beats = [beat({"round": 1}, read="Horns", ask=True), beat({"round": 2}, id="b", read="Drums", ask=True)]
    sights = []
    for game in (make(start=None), make(start=None, beats=beats, objectives=[secret])):
        game.controller.set_audience(Audience((side,)))
        answers = iter(["later", "no", "later"])
        steps = [order(f"{key} end") for key in "abc"] if make is apart else [order("next")] * 4
        for each in (order("start"), *steps):
            game.controller.give(
                game.controller.read(each),
                lambda q, answers=answers: next(answers) if hasattr(q, "options") else (1,) * len(q.thrown),
            )
        sights.append(seen(game))
    assert sights[0] == sights[1] and game.report["points"][other] == 2


def test_a_played_beat_shows_its_words_and_not_its_notes_until_it_is_taken_away():
    game = apart(beats=[beat({"round": 1}, read="<b>Horns</b>", notes="hush")])
    view, told = seen(game)
    assert view.handout.words == "<b>Horns</b>" and "hush" not in repr((view, told))
    game.do("show")
    assert seen(game)[0].handout is None


def test_escape_takes_units_off_the_field_and_wins_with_enough():
    way_out = {"kind": "escape", "side": "blue", "count": 2, "from": [40, 36], "to": [59, 39]}
    game = apart(objectives=[way_out, {"kind": "destroy", "side": "red", "unit": "b"}])
    game.end()
    game.do("b move", to=[40, 35])
    assert (game["b"]["status"], game.report["winner"]) == ("fled", None)
    game.end()
    game.do("c move", to=[50, 35])
    assert game.report["winner"] == "blue"


def test_protect_and_breach_score_once_and_a_tie_is_a_draw():
    gate = {"id": "gate", "template": "gate", "side": "blue", "at": [30, 35]}
    aims = [
        {"kind": "breach", "side": "red", "points": 2},
        {"kind": "protect", "side": "blue", "unit": "c", "round": 1, "points": 2},
    ]
    aims.append({"kind": "protect", "side": "blue", "unit": "gate", "round": 2, "points": 5})
    game = apart(machines=[gate], objectives=aims, last_round=2)
    game.do("damage", machines="gate", amount=60)
    game.end(6)
    assert (game.report["points"], game.report["over"], game.report["winner"]) == (
        {"red": 2, "blue": 2},
        True,
        None,
    )


def test_an_objective_goes_with_its_piece():
    game = apart(objectives=[{"kind": "destroy", "side": "red", "unit": "b"}])
    game.do("remove", units="b")
    assert (game.report["objectives"], game.report["winner"]) == ([], None)


def test_a_met_objective_stays_met_in_a_saved_scenario():
    game = apart(objectives=[{"kind": "destroy", "side": "red", "unit": "a", "points": 3}])
    game.do("casualties", units="a", amount=1000)
    again = game.controller.system.report(saved_and_read(game))
    assert ([each["met"] for each in again["objectives"]], again["points"]["red"]) == ([True], 3)


def test_a_saved_scenario_counts_a_place_taken_and_the_units_that_got_away():
    aims = [
        {"kind": "take", "side": "enemy", "at": "temple", "points": 1},
        {"kind": "escape", "side": "party", "at": "temple", "count": 3, "points": 1},
    ]
    game = located(play="units", objectives=aims)
    game.do("next")
    game.do("watch move", to="temple", waive=True)
    game.do("next")
    game.do("next", 1, 1, 1)
    taken, escape = saved_and_read(game).plot.objectives
    assert (taken.met, escape.met, escape.count) == (True, False, 2)


def test_objectives_decide_a_location_battle():
    game = located(
        play="units",
        objectives=[{"kind": "take", "side": "enemy", "at": "temple", "points": 1}],
        last_round=1,
    )
    for _ in range(3):
        game.do("next")
    assert game.report["winner"] == "enemy"
    game = located(play="units", objectives=[{"kind": "escape", "side": "party", "at": "temple"}])
    game.do("next")
    game.do("watch move", to="temple", waive=True)
    assert game.report["winner"] == "party" and "watch" in game.report["reserves"]


def test_a_planned_event_waits_for_its_turn_and_has_its_own_place_cast_and_words():
    game = located(
        play="spotlight",
        planned=[
            {"event": "Traitorous Scum", "turn": 2, "at": "temple", "pcs": "ben", "words": "Et tu"},
            {"event": "medic"},
        ],
    )
    game.do("event")
    assert game.state.turn.scene.event == "medic"
    game.do("next", 1, 1, 1)
    game.do("event")
    scene = game.state.turn.scene
    assert (scene.event, scene.at, scene.pcs, seen(game)[0].spotlight.scene) == (
        "traitorous-scum",
        "temple",
        ("ben",),
        "Et tu",
    )


def test_a_vetted_event_is_the_gms_alone_until_it_is_shown():
    game = located()
    before = seen(game)
    game.do("event", 2, vet=True)
    game.do("event", 3, vet=True, again=True)
    game.do("stage", words="Rocks fall")
    assert seen(game) == before
    game.do("show-scene")
    view, told = seen(game)
    assert view.spotlight.scene == "Rocks fall" and [each.title for each in told] == [
        "Critical Event: Death From Above"
    ]


def test_a_scene_counts_its_rounds_and_rolls_each_rounds_new_foes():
    game = located()
    game.do("event", 1, 1, 2, name="hold the line", pcs=["ada", "ben"], numbers=True)
    game.do("foes", by=-3)
    game.do("scene-round", 3)
    assert seen(game)[0].spotlight.counters == ("Round 2 of 2", "7 foes")
    game.refuses("its last round", "scene-round")


def test_the_climax_is_shown_a_stage_at_a_time_and_has_last_words():
    game = located(
        climax={
            "foe": "Gharrok",
            "at": "temple",
            "read": "He comes",
            "stages": ["He bleeds"],
            "won": "He falls",
            "lost": "He laughs",
        }
    )
    game.do("confront")
    assert "Gharrok" not in repr(seen(game))
    game.do("show-scene")
    assert seen(game)[0].spotlight.scene == "He comes" and "bleeds" not in repr(seen(game))
    game.do("show-scene")
    game.do("finish", winner="party")
    assert seen(game)[1][-1].note == "He falls" and "laughs" not in repr(seen(game))

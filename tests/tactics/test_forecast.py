"""The forecast, its workers, and its two commands."""

import json
from contextlib import closing

import pytest

from battlemap.cli import main
from battlemap.files.opening import open_copy
from battlemap.tactics.forecast import Estimate, Forecast, set_up_of
from battlemap.tactics.playout import Ending
from battlemap.tactics.workers import Trial, WorkerFailed, Workers
from tests.support import Game, duel, patch, scenario, unit

APART = {"terrain": [patch(28, 0, 31, 39, "impassable")]}


def forecast(battle, runs=10, mode="grid", **keys):
    trial = Trial(mode, battle, runs, **keys)
    return Forecast(trial, [ending for _, ending in trial.endings(iter(range(runs)))])


def printed(capsys, *words, status=0):
    assert main([*words, "--json"]) == status
    out, err = capsys.readouterr()
    return err if status == 2 else json.loads(out)


def test_the_range_is_wilsons():
    assert Estimate(0.62, 200).range == pytest.approx((0.5511, 0.6844), abs=1e-4)
    assert [Estimate(share, 200).margin for share in (0, 1)] == pytest.approx([0.0188] * 2, abs=1e-4)
    assert [Estimate(share, 5).figure for share in (0, 1)] == ["0% (0–43)", "100% (57–100)"]
    assert Estimate(0.999, 1000).figure == ">99% (99–100)"


@pytest.mark.parametrize("runs", [1, 2, 5, 30, 200])
def test_a_range_holds_its_chance_and_stays_within_0_and_100(runs):
    for wins in range(runs + 1):
        low, high = Estimate(wins / runs, runs).rounded_range
        assert 0 <= low <= round(wins / runs, 4) <= high <= 1 and low < high


def test_the_figures_come_from_the_endings():
    endings = [Ending("blue", 8, False, {"a": 2, "b": 10}, {"b": 3})] * 2
    endings += [Ending("red", 11, False, {"a": 6, "b": 1}, {"a": 2, "b": 9}), Ending(None, 50, True, {}, {})]
    found = Forecast(Trial("grid", duel().state), endings)
    assert found.headline == "Blue wins 50% (15–85), in about 9 rounds; the first to break is most often b."
    report = found.report()
    assert (report["wins"], report["undecided"], report["at_limit"]) == ({"blue": 2, "red": 1}, 1, 1)
    assert report["units"]["a"] == {
        "side": "blue",
        "strength": 10,
        "fights": 0.75,
        "losses": 2.5,
        "breaks": 0.25,
        "breaks_first": 0.25,
    }
    assert "assumes that the autopilot plays" in report["assumes"]


def test_a_lopsided_battle_is_seen_to_be_and_allies_win_together():
    units = (unit("a", "blue", 10, 10, br=60), unit("b", "green", 10, 20), unit("c", "red", 40, 10, br=2))
    report = forecast(Game(*units, alliances=[["blue", "green"]]).state).report()
    assert report["wins"] == {"blue": 10, "green": 10, "red": 0}
    assert report["units"]["c"]["breaks"] == 1


def test_armies_that_cannot_meet_are_undecided_at_the_limit():
    found = forecast(Game(unit("a", "blue", 10, 10), unit("b", "red", 50, 10), **APART).state, 2, rounds=7)
    assert (found.undecided, found.headline) == (2, "Undecided: no play-out ended within 7 rounds.")


def test_winning_events_brings_the_final_confrontation_sooner():
    battle = open_copy("open-field")[0].state
    sooner, later = (forecast(battle, 8, "locations", event_chance=chance) for chance in (1, 0))
    assert sooner.mean_rounds < later.mean_rounds


def test_the_set_up_is_the_battle_just_before_its_start():
    game = Game(unit("a", "blue", 10, 10), unit("b", "red", 50, 10), start=None)
    game.do("a place", to=[12, 12])
    prepared = game.state
    game.do("start")
    game.do("a move", to=[14, 14])
    assert set_up_of(game.controller) == prepared


@pytest.mark.parametrize("example", ["first-skirmish", "open-field"])
def test_a_seed_gives_one_answer_on_any_number_of_cores(example, capsys):
    controller = open_copy(example)[0]
    here = forecast(controller.state, 6, controller.system.mode, seed=5).report()
    assert printed(capsys, "forecast", example, "--runs", "6", "--seed", "5", "--workers", "3") == here
    assert forecast(controller.state, 6, controller.system.mode, seed=6).report()["units"] != here["units"]


def test_a_worker_that_dies_is_reported_and_the_rest_are_ended():
    with closing(Workers(Trial("grid", duel().state, 100_000), 2)) as workers:
        next(iter(workers.processes.values())).kill()
        with pytest.raises(WorkerFailed, match="A worker process died"):
            while not workers.done:
                workers.collect(1)
    assert not workers.processes


def test_an_error_in_a_play_out_is_reported():
    with closing(Workers(Trial("grid", "no battle", 1))) as workers, pytest.raises(WorkerFailed) as caught:
        while not workers.done:
            workers.collect(1)
    assert "A play-out went wrong (AttributeError" in str(caught.value)


@pytest.mark.parametrize("words", ["--runs 0", "--runs many", "--rounds 1001", "--event-chance 0.5"])
def test_bad_options_are_named(words, capsys):
    assert "should be a whole number from" in printed(
        capsys, "forecast", "open-field", *words.split(), status=2
    )


def test_play_auto_plays_to_the_end_and_repeats_by_seed(capsys, tmp_path):
    words = ("play", "first-skirmish", "--auto", "--seed", "3")
    report = printed(capsys, *words, "--save", str(tmp_path / "end.battle"))
    assert report["winner"] and report["autopilot"][-1] == "The battle is over"
    assert printed(capsys, *words) == report
    assert printed(capsys, "play", str(tmp_path / "end.battle"))["log"] == report["log"]


def test_play_auto_rolls_real_dice_itself_and_stops_at_the_limit(capsys, tmp_path):
    path = tmp_path / "apart.json"
    units = (unit("a", "blue", 10, 10), unit("b", "red", 50, 10))
    sides = [{"id": "blue", "dice": "typed"}]
    path.write_text(json.dumps(scenario(*units, sides=sides, rules={"initiative_ties": "unit"}, **APART)))
    report = printed(capsys, "play", str(path), "--auto", "--rounds", "4")
    assert (report["winner"], report["waiting"]) == (None, None)
    assert report["autopilot"][-1] == "Undecided after 4 rounds, the autopilot's limit"

"""Balance, and what a forecast says beyond the chances."""

import json
from dataclasses import replace

import pytest

from battlemap.cli import main
from battlemap.controller.systems import rule_system
from battlemap.files.examples import examples
from battlemap.files.library import library
from battlemap.files.opening import open_copy
from battlemap.tactics.balance import Search, changed
from battlemap.tactics.forecast import Forecast
from battlemap.tactics.pilot import pilot_for
from battlemap.tactics.workers import Trial
from tests.support import scenario, unit


def trial_of(*units, **keys):
    return Trial("grid", rule_system("grid").set_up(scenario(*units, **keys), library))


def played(job):
    return [result for _, result in job.endings(iter(range(job.tasks)))]


@pytest.mark.parametrize(("side", "wanted"), [("red", 0.3)])
def test_a_proposal_gives_about_the_chance_asked_for(side, wanted):
    trial = trial_of(unit("a", "blue", 10, 10, br=8), unit("b", "red", 17, 10, br=20))
    search = Search(trial, side, wanted)
    advice = search.advice(played(search))
    fresh = replace(trial, battle=changed(trial, advice.proposals[0].change), seed=9)
    assert advice.reached
    assert sum(ending.winner == side for ending in played(fresh)) / fresh.runs == pytest.approx(
        wanted, abs=0.15
    )


def test_a_chance_that_nothing_reaches_says_so():
    aim = {"kind": "hold", "side": "red", "round": 1}
    search = Search(trial_of(unit("a", "blue", 5, 5), unit("b", "red", 55, 35), objective=aim), "blue", 0.9)
    advice = search.advice(played(search))
    assert not advice.reached and advice.headline.startswith("No one change gives Blue 90%")


@pytest.mark.parametrize("example", [each.id for each in examples() if each.mode != "war"])
def test_the_rules_take_every_kind_of_change_and_each_side_has_a_plan(example):
    controller = open_copy(example)[0]
    trial = Trial(controller.system.mode, controller.state)
    pilot = pilot_for(trial.mode)
    for army in pilot.armies(trial.battle):
        levers = [lever for lever in pilot.levers(trial.battle, army) if lever.most > 0]
        assert len(levers) >= 2
        for lever in levers:
            assert changed(trial, lever.change(min(3, lever.most))) != trial.battle
    assert [plan.side for plan in pilot.briefings(trial.battle)] == list(trial.battle.sides)


def test_the_command_names_an_unknown_side_and_copes_with_an_empty_battle(tmp_path, capsys):
    assert main(["balance", "first-skirmish", "--side", "vilage", "--to", "60"]) == 2
    assert "village" in capsys.readouterr().err
    (path := tmp_path / "empty.toml").write_text('mode = "grid"\nsides = [{ id = "a" }]')
    assert main(["balance", str(path), "--side", "a", "--to", "60%", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["proposals"] == []


def test_a_forecast_names_the_unit_that_never_fights():
    far = unit("idlers", "blue", 55, 35, speed=0, br=1, stance="hold")
    trial = replace(trial_of(unit("a", "blue", 10, 10, br=60), unit("b", "red", 17, 10, br=2), far), runs=20)
    assert Forecast(trial, played(trial)).remarks[-1] == "Seldom or never in the fight: idlers."

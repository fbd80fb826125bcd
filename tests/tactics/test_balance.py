"""Balance, and what a forecast says beyond the chances."""

import json
from collections import Counter
from dataclasses import replace
from math import exp
from random import Random

import pytest

from battlemap.cli import main
from battlemap.controller.systems import rule_system
from battlemap.files.examples import examples, generated
from battlemap.files.library import library
from battlemap.files.opening import open_copy
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.tactics import balance
from battlemap.tactics.balance import Sample, Search, Task, changed, changed_scenario
from battlemap.tactics.forecast import Forecast
from battlemap.tactics.levers import Change, Plan
from battlemap.tactics.pilot import pilot_for
from battlemap.tactics.workers import Trial
from tests.support import patch, scenario, unit


def trial_of(*units, **keys):
    return Trial("grid", rule_system("grid").set_up(scenario(*units, **keys), library))


def played(job):
    results = {}
    for run, result in job.endings(job.tasks(results)):
        results[run] = result
    return list(results.values())


def line(side, x, count, **keys):
    return [unit(f"{side}-{n}", side, x + 6 * (n // 6), 3 + 6 * (n % 6), **keys) for n in range(count)]


def first_fit(trial, side="blue", wanted=0.5):
    advice = Search(trial, side, wanted).advice(())
    return advice, changed(trial, advice.best.change)


def test_a_proposal_gives_about_the_chance_asked_for():
    trial = trial_of(unit("a", "blue", 10, 10, br=8), unit("b", "red", 17, 10, br=20))
    search = Search(trial, "red", 0.3)
    advice = search.advice(played(search))
    fresh = replace(trial, battle=changed(trial, advice.proposals[0].change), seed=9, runs=400)
    assert advice.reached and advice.story.endswith("You win about one time in three.")
    assert sum(ending.winner == "red" for ending in played(fresh)) / fresh.runs == pytest.approx(
        0.3, abs=0.12
    )


def test_a_chance_that_nothing_reaches_gets_the_nearest_and_says_so():
    trial = trial_of(unit("a", "blue", 5, 5), unit("b", "red", 55, 35), last_round=1)
    search = Search(trial, "blue", 0.9)
    advice = search.advice(played(search))
    assert not advice.reached and advice.headline == "Nothing gives Blue 90%. This is the nearest."
    assert "almost never win. Nothing reaches a chance of 90%, and this is the nearest." in advice.story
    assert advice.story.endswith("Try giving your army more troops.")


def test_an_outmatched_side_gets_a_clock_and_the_rear_of_a_host_comes_later():
    advice, battle = first_fit(trial_of(*line("blue", 5, 6), *line("red", 30, 18)))
    (clock,) = battle.plot.objectives
    assert (clock.kind, clock.side) == ("hold", "blue")
    assert advice.story.startswith(
        f"Hold out until relief comes, in round {clock.round}. The enemy comes in two waves."
    )
    late = [each for each in battle.units.values() if each.arrives]
    assert len(late) == 9 and all(each.secret and not each.announced and each.at[0] > 30 for each in late)


def test_a_stronger_side_must_beat_the_clock_and_its_players_know_of_their_own_wave():
    led = unit("led", "red", 55, 5, player="Ana")
    advice, battle = first_fit(trial_of(*line("blue", 5, 6), *line("red", 30, 18), led), "red")
    assert advice.story.startswith("Break the enemy before their relief comes")
    assert battle.units["led"].fighting
    assert {each.announced for each in battle.units.values() if each.arrives} == {True}


def test_a_weak_horde_is_made_stronger_and_does_not_wait_for_relief():
    horde = line("red", 30, 6, creatures=[{"name": "Kobold", "count": 170}])
    knights = line("blue", 5, 6, creatures=[{"name": "Knight", "count": 14}])
    battle = first_fit(trial_of(*knights, *horde))[1]
    assert not battle.plot.objectives and battle.units["red-0"].br > 8


@pytest.mark.parametrize(("point", "ties"), [(30, "listed"), (0, "unit")])
def test_no_roll_at_the_start_can_undo_the_fit_of_a_new_battle(point, ties):
    rules = {"breaking_point": point, "initiative_ties": "unit"}
    battle = first_fit(trial_of(*line("blue", 5, 3), *line("red", 30, 4), rules=rules))[1]
    assert battle.house_rules.initiative_ties == ties


def test_even_armies_get_no_clock_and_at_even_odds_no_change():
    trial = trial_of(*line("blue", 5, 3), *line("red", 30, 3))
    assert not first_fit(trial, wanted=0.8)[1].plot.objectives
    advice = Search(trial, "blue", 0.5).advice(())
    assert not advice.proposals and advice.story == "You win about half the time."


def test_a_battle_with_an_aim_of_its_own_gets_no_clock():
    aim = {"kind": "destroy", "side": "blue", "unit": "red-0"}
    trial = trial_of(*line("blue", 5, 2), *line("red", 30, 6), objective=aim)
    assert first_fit(trial)[1].plot == trial.battle.plot


def searched(search, result):
    """Run a search on made-up results, which `result` gives from a task's plan and its setting's lean."""
    results = {}
    for task in search.tasks(results):
        results[task.run] = Sample(task, *result(task.plan, search.ladder(task.plan)[task.rung].lean))
    return search.advice(results.values())


@pytest.mark.parametrize("error", [-1.5, 0, 1.5])
@pytest.mark.parametrize("wanted", [0.15, 0.5, 0.8])
def test_the_search_corrects_a_wrong_first_guess(error, wanted):
    def chance(lean):
        return 1 / (1 + exp(-0.8 * (lean + error)))

    dice, search = (
        Random(1),
        Search(trial_of(*line("blue", 5, 12), *line("red", 30, 12), last_round=30), "blue", wanted),
    )
    orders = searched(search, lambda _, lean: (dice.random() < chance(lean), 8)).best.change.orders
    settings = (each for heart in (0, 2, -2) for each in search.ladder(Plan(heart=heart)))
    (lean,) = (each.lean for each in settings if each.change().orders == orders)
    assert chance(lean) == pytest.approx(wanted, abs=0.08)


def test_the_answer_is_a_setting_that_was_played():
    search = Search(trial_of(*line("blue", 5, 12), *line("red", 30, 12)), "blue", 0.5)
    ladder = search.ladder(Plan())
    low, high = len(ladder) // 2 - 3, len(ladder) // 2 + 3
    samples = [
        Sample(Task(run, Plan(), high if run % 2 else low), run % 10 in (0, 1, 3, 5), 8)
        for run in range(search.runs)
    ]
    assert search.advice(samples).best.change == ladder[high].change()


@pytest.mark.parametrize(("point", "rounds"), [(0, 50), (30, 20)])
def test_only_a_battle_that_may_be_hastened_is_given_up_early(point, rounds):
    wall = [patch(18, 0, 26, 39, "impassable")]
    apart = unit("a", "blue", 5, 5), unit("b", "red", 40, 5)
    trial = trial_of(*apart, rules={"breaking_point": point}, terrain=wall)
    ((_, sample),) = Search(trial, "blue", 0.5).endings(iter([Task(0, Plan(), 0)]))
    assert rounds <= sample.rounds <= rounds + 1


def test_a_horde_that_needs_a_clock_is_said_to_need_more_troops():
    horde = line("red", 30, 6, creatures=[{"name": "Kobold", "count": 170}])
    knights = line("blue", 5, 6, creatures=[{"name": "Knight", "count": 14}])
    search = Search(trial_of(*knights, *horde), "blue", 0.5)
    theirs, ours = (search.ladder(Plan(side, 9))[0].change().details for side in ("red", "blue"))
    assert "with more troops, the enemy would need none" in theirs and "last resort" not in ours


def test_a_garrison_that_holds_out_however_late_dawn_comes_loses_its_clock():
    wish = Wish(FieldKind.FORT, 1, ("800 spearmen, 400 archers", "3000 orcs"))
    battle = rule_system("grid").set_up(generated("grid", wish, library), library)
    dice = Random(1)
    advice = searched(
        Search(Trial("grid", battle), "blue", 0.15),
        lambda plan, lean: (plan.holder == "blue" or dice.random() < 1 / (1 + exp(-lean)), 8),
    )
    assert advice.reached and "until dawn" not in advice.story


def test_a_gms_own_battle_is_played_before_it_is_taken_for_outmatched():
    def advice(error):
        search, dice = Search(trial_of(*line("blue", 5, 6), *line("red", 30, 12)), "blue", 0.5), Random(1)
        now = next(each.lean for each in search.ladder(Plan()) if not each.change().orders)
        return searched(search, lambda _, lean: (dice.random() < 1 / (1 + exp(now - lean - error)), 8))

    assert not advice(0).best.change.words
    assert advice(-3).story.startswith("Hold out")


def paced(rounds, point=30):
    """Return what is made of an even battle whose length `rounds` gives from the plan."""
    trial, dice = (
        trial_of(*line("blue", 5, 6), *line("red", 30, 6), rules={"breaking_point": point}),
        Random(1),
    )
    advice = searched(
        Search(trial, "blue", 0.5), lambda plan, lean: (dice.random() < 0.5 + lean / 4, rounds(plan))
    )
    return changed(trial, advice.best.change)


def test_armies_break_sooner_in_a_battle_that_drags_and_then_it_gets_a_clock():
    hastened, timed = paced(lambda plan: 14 - 4 * plan.pace), paced(lambda plan: plan.clock or 16)
    assert hastened.house_rules.breaking_point == 40 and not hastened.plot.objectives
    assert [each.round for each in timed.plot.objectives] == [10]
    assert not paced(lambda _: 16, point=0).plot.objectives


def test_a_battle_that_is_over_at_once_is_made_to_last():
    battle = paced(lambda plan: 4 - 3 * plan.pace)
    assert battle.house_rules.breaking_point == 20 and battle.house_rules.initiative_ties == "listed"
    assert min(each.br for each in battle.units.values()) > 10


@pytest.mark.parametrize("key", ["objective", "objectives"])
def test_a_clock_that_is_there_is_moved_when_levels_are_not_enough(key):
    aim = {"name": "Sunrise", "kind": "hold", "side": "blue", "round": 12}
    trial = trial_of(*line("blue", 5, 2), *line("red", 30, 4), **{key: aim})
    dice = Random(1)
    advice = searched(
        Search(trial, "blue", 0.5), lambda plan, _: (plan.clock < 10 and dice.random() < 0.5, 8)
    )
    (moved,) = changed(trial, advice.proposals[0].change).plot.objectives
    assert moved.round < 10 and replace(moved, round=12) == trial.battle.plot.objectives[0]


def test_morale_is_raised_where_levels_cannot_reach():
    hero = {"id": "ilsa", "class": "wizard", "level": 15, "unit": "blue-0"}
    advice, battle = first_fit(trial_of(*line("blue", 5, 12), *line("red", 30, 3), heroes=[hero]), wanted=0.3)
    assert (morale := battle.units["red-0"].morale).modifier > 0 and f"{morale} for Red" in advice.details


@pytest.mark.parametrize("example", [each.id for each in examples() if each.mode != "war"])
def test_the_rules_take_the_furthest_changes_and_each_side_has_a_plan(example):
    controller = open_copy(example)[0]
    trial = Trial(controller.system.mode, controller.state)
    search = Search(trial, next(iter(trial.battle.sides)), 0.5)
    for helping in (True, False):
        plan = search.levers.first(0)
        ladder = search.ladder(search.levers.further(plan, helping=helping) or plan)
        assert changed(trial, ladder[-helping].change()) != trial.battle
    assert [plan.side for plan in pilot_for(trial.mode).briefings(trial.battle)] == list(trial.battle.sides)


def test_a_location_battle_gets_its_odds_by_the_number_of_units_and_keeps_every_head():
    wish = Wish(armies=("Rohan: 900 spearmen, 300 archers", "Isengard: 5000 orcs, 10 trolls"))
    trial = Trial(
        "locations", rule_system("locations").set_up(generated("locations", wish, library), library)
    )
    advice, battle = first_fit(trial, "party")

    def tally(state, figure):
        return [sum(figure(u) for u in state.units.values() if u.side == side) for side in state.sides]

    assert tally(battle, lambda each: each.count) == [1200, 5010]
    (was, theirs_was), (ours, theirs) = (tally(each, bool) for each in (trial.battle, battle))
    assert ours > was and theirs < theirs_was and f"{ours} units for Rohan in place of {was}" in advice.story
    assert len({each.name for each in battle.units.values()}) == ours + theirs


@pytest.mark.parametrize("wanted", [0.3, 0.98])
def test_heads_stay_with_their_own_entry_and_no_unit_is_a_handful(wanted):
    wish = Wish(armies=("150 longbowmen, 25 dwarven crossbowmen", "2000 orcs, 900 hobgoblins, 2 catapults"))
    trial = Trial(
        "locations", rule_system("locations").set_up(generated("locations", wish, library), library)
    )
    heads, units = Counter(), first_fit(trial, "party", wanted)[1].units.values()
    for each in units:
        heads[each.id.rstrip("-0123456789")] += each.count or 1
    assert sorted(heads.values()) == [2, 25, 150, 900, 2000]
    assert min(each.count for each in units if each.count) >= 10


def test_a_scenario_loses_a_key_that_the_change_has_emptied():
    written = scenario(unit("a", "blue", 5, 5)) | {"house_rules": {"breaking_point": 20}}
    trial = Trial("grid", rule_system("grid").set_up(written, library))
    change = Change("", [{"do": "house-rules", "rules": {"breaking_point": 0}}])
    assert rule_system("grid").set_up(changed_scenario(written, trial, change), library) == changed(
        trial, change
    )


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


def test_the_command_fits_a_new_battle_the_same_way_each_time(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(balance, "_MOST_RUNS", 16)
    armies = ["--army", "Us: 400 militia", "--army", "Them: 1600 orcs", "--player", "Ana: fighter 2"]
    for name in ("a.json", "b.json"):
        assert main(["new", str(tmp_path / name), *armies, "--odds", "50", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["odds"]["story"].startswith("Hold out until relief comes")
    assert (tmp_path / "a.json").read_text() == (tmp_path / "b.json").read_text()
    controller = open_copy(tmp_path / "a.json")[0]
    assert controller.state.plot.objectives[0].side == "us" and list(controller.audience.sides) == ["us"]
    assert main(["new", str(tmp_path / "c.json"), *armies[:2], "--odds", "50"]) == 2
    assert "both armies need units" in capsys.readouterr().err and not (tmp_path / "c.json").exists()

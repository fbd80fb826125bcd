"""The Next battle form: the survivors meet fresh enemies on a generated field, fitted to a feel."""

import pytest

from battlemap.files.examples import generated
from battlemap.files.library import library
from battlemap.rules.armies.party.reading import read_party
from battlemap.rules.armies.wish import Feel, FieldKind, Wish
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.tactics.balance import changed
from battlemap.ui.autopilot import fitting
from tests.support import scenario, unit
from tests.ui.gm import settle


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setattr(fitting, "_QUIET_MS", 10**7)
    monkeypatch.setattr(fitting, "_CHECKED", 0)
    monkeypatch.setattr("secrets.randbelow", lambda _: 3)


def asked(gm, battle, without=(), **values):
    gm.open(battle)
    gm.menu("File", "Next battle…")
    form = gm.form
    for side in without:
        form.fields[f"sides/{side}"].setChecked(False)
    for key, value in values.items():
        form.show_value(key, value)
    form.refresh()
    settle()
    return form


def prepared(gm, qtbot):
    earlier = gm.controller
    gm.push(gm.form.prepare)
    qtbot.waitUntil(lambda: gm.controller is not earlier)
    gm.controller.system.check(gm.state)
    return gm.state


@pytest.mark.parametrize(("mode", "enemy"), [("grid", "red"), ("locations", "enemy")])
def test_the_survivors_hold_a_fort_against_fresh_enemies_as_it_should_feel(gm, qtbot, mode, enemy):
    party = tuple(read_party("Ana: Ilsa, wizard 7", library))
    first = generated(mode, Wish(armies=("600 spearmen, 200 archers", "300 goblins"), players=party), library)
    form = asked(gm, first, [enemy], enemy="Mordor: 2400 orcs", field=FieldKind.FORT, feel=Feel.EASY)
    assert (form.fitting.job.wanted, form.width() <= 1366, form.height() <= 740) == (0.8, True, True)
    unfitted, shown = form._trial.battle, changed(form._trial, form.fitting.change)
    ours, rules = {key for key, each in gm.state.units.items() if each.side != enemy}, gm.state.house_rules
    battle = prepared(gm, qtbot)
    assert battle == shown != unfitted
    assert {key for key, each in unfitted.units.items() if each.side != enemy} == ours
    assert {key[:4] for key in unfitted.units.keys() - ours} == {"orcs"}
    assert (battle.sides[enemy].name, unfitted.house_rules) == ("Mordor", rules)
    assert battle.units[battle.characters["ilsa"].unit].player == "Ana"
    if mode == "grid":
        assert {each.side for each in battle.machines.values() if each.wall} == {"blue"}
    else:
        assert "gate" in {each.icon for each in battle.region.locations.values()}


def test_the_feel_is_the_partys_even_if_their_side_was_listed_second(gm):
    heroes = [{"id": "ilsa", "player": "Ana", "unit": "b"}]
    battle = scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30), heroes=heroes)
    assert asked(gm, battle, feel=Feel.HARD).fitting.job.side == "red"


def test_a_generated_field_brings_a_breaking_point_and_keeps_the_other_house_rules(gm, qtbot):
    battle = scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30), house_rules={"deeds": 2})
    asked(gm, battle, field=FieldKind.RIVER)
    assert prepared(gm, qtbot).house_rules == HouseRules(deeds=2, breaking_point=10)


def test_a_siege_gets_its_clock_after_a_battle_that_was_fought_to_the_last_unit(gm):
    first = generated("grid", Wish(armies=("600 spearmen, 200 archers", "300 goblins")), library)
    first["house_rules"]["breaking_point"] = 0
    form = asked(gm, first, enemy="2400 skeletons", field=FieldKind.FORT, feel=Feel.DESPERATE)
    assert form.fitting.story.text().startswith("Hold the walls until dawn")
    assert form._trial.battle.house_rules.breaking_point


def test_reinforcements_do_not_rename_the_army_that_they_join(gm, qtbot):
    asked(gm, scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30)), enemy="Second column: 300 orcs")
    battle = prepared(gm, qtbot)
    assert (battle.sides["red"].name, battle.units["orcs"].side) == ("Red", "red")


def test_three_armies_are_not_mixed_into_two(gm, qtbot):
    three = scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30), unit("c", "green", 10, 30))
    form = asked(gm, three, field=FieldKind.RIVER)
    assert "two armies" in form.fault.text()
    form.fields["sides/green"].setChecked(False)
    assert list(prepared(gm, qtbot).units) == ["a", "b"]


def test_a_war_asks_for_no_field_and_no_feel(gm):
    form = asked(gm, scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30)), next="war")
    assert not any(each.isVisible() for each in (form.kinds, form.feel, form.picture, form.enemy))

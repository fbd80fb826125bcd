"""The autopilot and the forecast, by mouse and keys."""

import multiprocessing

from PySide6.QtTest import QTest

from battlemap.drawing.grid.scene import centre_of
from battlemap.ui.autopilot.suggestion import Suggestion
from battlemap.ui.command_ids import FORECAST, PLAY_UNIT
from tests.rules.locations import support as places
from tests.support import scenario, unit


def lines(gm):
    return gm.page.autopilot.caption.lines


def watch(gm, qtbot):
    qtbot.waitUntil(lambda: not gm.page.autopilot.driver, timeout=30_000)


def field(gm, player="", **keys):
    """Two of blue's, then two of red's."""
    blue = [unit(name, "blue", 10, y, facing="east") for name, y in (("a", 10), ("b", 30))]
    red = [unit("c", "red", 23, 10), unit("d", "red", 55, 30, player=player)]
    gm.open(scenario(*blue, *red, **keys))


def test_a_suggestion_is_drawn_and_changes_nothing_until_accepted(gm, qtbot):
    field(gm)
    before, picture = gm.state, gm.canvas.grab().toImage()
    gm.key("Z")
    drawn = gm.canvas.tool
    assert isinstance(drawn, Suggestion) and "charge c" in lines(gm)[0]
    assert gm.canvas.grab().toImage() != picture
    gm.key("Escape")
    assert (gm.state, gm.controller.dice.thrown, lines(gm)) == (before, 0, [])
    gm.key("Z")
    gm.push(gm.page.autopilot.caption.accept_button)
    watch(gm, qtbot)
    assert (gm.state.turn.active, centre_of(gm["a"].at)) == ("b", drawn.path[-1])
    while gm.state != before:
        assert gm.controller.can_undo
        gm.key("Ctrl+Z")


def test_a_unit_a_side_and_all_but_the_players(gm, qtbot):
    field(gm, player="Kim")
    gm.key("Shift+X")
    watch(gm, qtbot)
    assert (gm.state.turn.active, lines(gm)[-1]) == ("c", "c is up")
    gm.key("Ctrl+Space")
    watch(gm, qtbot)
    assert (gm.state.turn.active, lines(gm)[-1]) == ("d", "Over to Kim: d is up")
    gm.key("X")
    watch(gm, qtbot)
    assert gm.state.turn.round == 2


def test_with_no_players_it_stops_at_the_end_of_the_round(gm, qtbot):
    field(gm)
    gm.key("Ctrl+Space")
    watch(gm, qtbot)
    assert (gm.state.turn.round, lines(gm)[-1]) == (2, "The round is over")


def test_escape_and_undo_each_stop_it_and_it_can_finish(gm, qtbot):
    field(gm)
    gm.window.preferences.set("animations", True)
    for key in ("Escape", "Ctrl+Z"):
        gm.key("Ctrl+Space", key)
        position = gm.controller.position
        watch(gm, qtbot)
        assert (gm.controller.position, lines(gm)[-1]) == (position, "Stopped")
    gm.window.preferences.set("animations", False)
    gm.menu("Battle", "Finish the battle")
    watch(gm, qtbot)
    assert gm.page.game.view.over


def test_it_waits_for_real_dice_and_then_goes_on(gm, qtbot):
    field(gm, sides=[{"id": "blue", "dice": "typed"}])
    gm.key("X")
    qtbot.waitUntil(lambda: bool(gm.controller.waiting))
    gm.key("Ctrl+Z")
    watch(gm, qtbot)
    assert gm["a"].at == (10, 10)
    gm.key("X")
    qtbot.waitUntil(lambda: bool(gm.controller.waiting))
    gm.type("2")
    watch(gm, qtbot)
    assert ("a missed c" in gm.log, gm.state.turn.active) == (True, "b")


def test_closing_the_battle_in_mid_play_stops_everything(gm):
    field(gm)
    gm.key("Ctrl+F")
    gm.come_back()
    gm.key("Ctrl+Space", "Ctrl+W")
    QTest.qWait(30)
    assert not gm.page and not multiprocessing.active_children()


def test_a_location_battle(gm, qtbot):
    units = (
        places.ally("a", at="rear"),
        places.ally("k", at="keep", player="Kim"),
        places.foe("b", at="camp"),
    )
    gm.open(places.scenario(*units, play=["units"], phase="movement"))
    gm.key("Z")
    assert lines(gm) == ["a: move towards the enemy at Camp, by Front"]
    gm.key("Return")
    watch(gm, qtbot)
    assert (gm["a"].at, gm["b"].at) == ("front", "camp")
    gm.key("Ctrl+Space")
    watch(gm, qtbot)
    assert (gm["k"].at, gm["b"].at, lines(gm)[-1]) == ("keep", "front", "Over to Kim: k is up")


def test_the_forecast_follows_the_battle_and_survives_a_dead_worker(gm, qtbot):
    gm.open(scenario(unit("a", "blue", 10, 10, br=40), unit("b", "red", 23, 10, br=3)))
    before = gm.state, gm.controller.dice.thrown
    gm.key("Ctrl+F")
    window = gm.page.autopilot.forecast
    gm.push(window.go)
    assert window.progress.text.startswith("Cancelled") and not multiprocessing.active_children()
    gm.push(window.go)
    next(iter(window.poller.workers.processes.values())).kill()
    qtbot.waitUntil(lambda: "A worker process died" in window.progress.text, timeout=30_000)
    gm.push(window.go)
    qtbot.waitUntil(lambda: window.progress.text == "200 play-outs", timeout=30_000)
    assert window.charts.forecast.headline.startswith("Blue wins")
    assert (gm.state, gm.controller.dice.thrown) == before
    gm.page.game.order("reinforce", unit=unit("ogres", "red", 30, 20, br=200))
    qtbot.waitUntil(lambda: window.charts.forecast.headline.startswith("Red wins"), timeout=30_000)
    gm.key("Escape")
    window.close()
    assert not multiprocessing.active_children()


def test_stances_by_form_and_by_pointing(gm):
    field(gm)
    gm.key("Shift+Z")
    gm.fill(kind="Go for a target", target="d")
    assert gm["a"].stance.target == "d"
    gm.key("Shift+Z")
    gm.fill(kind="Go to a place, and hold it")
    gm.click((14, 20))
    assert gm["a"].stance.at == (14, 20)
    gm.key("Shift+Z")
    gm.fill(kind="As it thinks best")
    assert gm["a"].stance is None
    gm.open(places.scenario(places.ally("a"), places.foe("b"), play=["units"], phase="movement"))
    gm.key("Shift+Z")
    gm.fill(kind="Go to a place, and hold it", at="Keep")
    assert gm["a"].stance.at == "keep"


def test_the_bar_has_a_button_that_plays_the_unit(gm, qtbot):
    field(gm)
    gm.push(gm.controls.bar.buttons[PLAY_UNIT])
    watch(gm, qtbot)
    assert gm.state.turn.active == "b"


def test_looking_at_the_history_stops_the_autopilot(gm, qtbot):
    field(gm)
    gm.window.preferences.set("animations", True)
    gm.key("Ctrl+Space")
    assert gm.page.autopilot.driver
    gm.key("Ctrl+H")
    position = gm.controller.position
    watch(gm, qtbot)
    gm.key("X")
    assert gm.page.game.past and not gm.page.autopilot.driver
    assert gm.controller.position == position


def test_the_reasons_do_not_cover_the_result(gm, qtbot):
    field(gm)
    gm.menu("Battle", "Finish the battle")
    watch(gm, qtbot)
    assert gm.controls.victory_panel.isVisible()
    assert not gm.page.autopilot.caption.isVisible()
    assert not gm.controls.bar.buttons[PLAY_UNIT].isVisible()


def test_the_bar_says_that_it_is_over_when_the_last_unit_falls_in_its_own_turn(gm):
    gm.open(scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30)))
    gm.key("C")
    gm.type("999")
    assert gm.controls.bar.title == "The battle is over"


def test_a_forecast_from_prepare_folds_up_to_leave_the_map_in_sight(gm, qtbot):
    field(gm)
    gm.key("F2")
    gm.push(gm.page.battle_layout.bar.buttons[FORECAST])
    window = gm.page.autopilot.forecast
    qtbot.waitUntil(lambda: bool(window.charts.forecast), timeout=30_000)
    gm.push(window.fold)
    assert window.height() < 150
    assert window.headline.isVisible() and window.headline.text() == window.charts.forecast.headline
    gm.push(window.fold)
    assert window.charts.isVisible() and window.height() > 500


def test_the_plans_are_told_and_drawn_for_the_gm(gm):
    field(gm)
    before, picture = gm.state, gm.canvas.grab().toImage()
    gm.key("Alt+Z")
    assert [line.split(" means to ")[0] for line in lines(gm)] == ["Blue", "Red"]
    assert len(gm.canvas.tool.arrows) >= 3 and gm.canvas.grab().toImage() != picture
    gm.key("Escape")
    assert (gm.state, lines(gm)) == (before, [])


def test_balance_can_be_cancelled_and_applies_a_change_as_one_step(gm, qtbot):
    gm.open(scenario(unit("a", "blue", 10, 10, br=10), unit("b", "red", 17, 10, br=20)))
    before = gm.state
    gm.key("Ctrl+F")
    gm.push(gm.page.autopilot.forecast.to_balance)
    window = gm.page.autopilot.forecast.balance
    window.wanted.setValue(75)
    gm.push(window.go)
    assert multiprocessing.active_children()
    gm.push(window.go)
    assert window.headline.text().startswith("Cancelled") and not multiprocessing.active_children()
    gm.push(window.go)
    qtbot.waitUntil(window.apply.isVisible, timeout=60_000)
    assert "75%" in window.headline.text()
    gm.push(window.apply)
    assert gm.state != before
    qtbot.waitUntil(gm.window.isActiveWindow)
    gm.page.autopilot.forecast.close()
    gm.controller.undo()
    assert gm.state == before

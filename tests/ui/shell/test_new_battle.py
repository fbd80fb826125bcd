"""The New battle form, from the first key to the first deed."""

import multiprocessing

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from battlemap.rules.armies.wish import Feel, FieldKind
from battlemap.rules.core.sides import Roller
from battlemap.tactics.balance import Search
from battlemap.ui.autopilot import fitting
from tests.ui.gm import LEFT, NONE, settle
from tests.ui.grid.test_heroes import card_spots
from tests.ui.preparing_gm import pick

OURS, THEIRS = "1500 spearmen, 500 archers, 200 cavalry", "6000 orcs, 10 trolls, a ram and a young red dragon"
PARTY = "Ana: Ilsa, wizard 7\nBen: paladin 7\nCy: Wren, ranger 7\nDi: Osric, cleric 7"
LOCATIONS = "locations"


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    """Keep the first fit, on the same field each time."""
    monkeypatch.setattr(fitting, "_QUIET_MS", 10**7)
    monkeypatch.setattr(fitting, "_CHECKED", 0)
    monkeypatch.setattr("secrets.randbelow", lambda _: 3)


def typed(gm, first="800 spearmen", second="2400 orcs", **values):
    gm.key("Ctrl+N")
    form = gm.form
    for key, value in {"first": first, "second": second, **values}.items():
        form.show_value(key, value)
    form.refresh()
    settle()
    return form


def press(gm, button):
    gm.push(button)
    if not gm.form:
        gm.come_back()


class Counting:
    """A GM who counts each click, key chord, and field typed or pasted."""

    def __init__(self, gm):
        self.gm, self.gestures = gm, 0

    def key(self, *keys):
        self.gestures += len(keys)
        self.gm.key(*keys)

    def type(self, text):
        self.gestures += 1
        QTest.keyClicks(QApplication.focusWidget(), text)

    def push(self, widget, point=None):
        self.gestures += 1
        self.gm.push(widget, point)

    def choose(self, box, caption):
        self.push(box)
        rows = box.view()
        rows.scrollTo(row := rows.model().index(box.findText(caption), 0))
        # A list ignores the release of the click that opened it, until the pointer has moved.
        for step in (QPoint(40, 0), QPoint()):
            QTest.mouseMove(rows.viewport(), rows.visualRect(row).center() + step)
        QTest.mouseClick(rows.viewport(), LEFT, NONE, rows.visualRect(row).center())
        self.gestures += 1


def test_the_first_deed_of_a_siege_with_four_heroes_is_under_25_gestures_from_launch(gm, qtbot):
    hands = Counting(gm)
    hands.key("Ctrl+N")
    form = gm.form
    assert QTest.qWaitForWindowActive(form)
    for line in (OURS, THEIRS):
        hands.type(line)
        hands.key("Tab")
    QApplication.clipboard().setText(PARTY)
    hands.key("Ctrl+V")
    hands.choose(form.kinds, "Town")
    qtbot.waitUntil(lambda: "Hold the walls" in form.fitting.story.text(), timeout=30_000)
    story, captions = form.fitting.story.text(), form.picture.captions
    assert "waves" in story and "about half the time" in story
    assert {"Ilsa", "Ben", "Wren", "Osric"} < set(captions) and captions[0].startswith("Round ")
    assert form.width() <= 1366 and form.height() <= 730
    hands.push(form.start)
    gm.come_back()

    assert gm.state.turn.round == 1 and not gm.page.preparing.on and not gm.controller.waiting
    assert {f"Round {u.arrives}" for u in gm.state.units.values() if u.arrives} < set(captions)
    while (player := gm[gm.state.turn.active].player) != "Cy":
        hands.key("Space" if player else "Ctrl+Space")
        qtbot.waitUntil(lambda: gm.page.autopilot.driver is None, timeout=60_000)
    hands.key("Q")
    before = sum(unit.br for unit in gm.state.units.values())
    hands.push(gm.controls.card, card_spots(gm, "deed")[0].rect.center().toPoint())
    assert QTest.qWaitForWindowActive(gm.form)
    hands.type("24")
    hands.key("Return")
    gm.come_back()
    assert gm.controller.waiting.question.dice == (8,)
    hands.type("5")
    hands.key("Return")
    assert sum(unit.br for unit in gm.state.units.values()) < before and not gm.controller.waiting
    assert hands.gestures < 25


def test_a_name_or_who_rolls_leaves_the_search_alone_and_still_reaches_the_battle(gm):
    form = typed(gm, party=((), "Ana: wizard 7"))
    form.party.entry.given.emit()
    search, story = form.fitting.job, form.fitting.story.text()
    assert search.wanted == 0.5
    form.show_value("name", "Last light")
    form.party.cells[0]["Who rolls"].setCurrentText("The app")
    form.refresh()
    assert form.fitting.job is search and form.fitting.story.text() == story
    gm.push(form.feel.buttons[Feel.DESPERATE])
    form.refresh()
    assert form.fitting.job.wanted == 0.15 and form.fitting.story.text() != story
    press(gm, form.prepare)
    assert gm.state.name == "Last light" and gm.page.preparing.on and not gm.state.turn.round
    assert list(gm.state.players.values()) == [Roller.APP]


@pytest.mark.parametrize("mode", ["grid", LOCATIONS])
def test_a_button_takes_the_fit_for_what_is_typed_now(gm, mode):
    def opened(form):
        press(gm, form.prepare)
        return gm.state

    wanted = opened(typed(gm, mode=mode))
    assert wanted != opened(typed(gm, mode=mode, feel=Feel.AS_THE_NUMBERS_FALL))
    form = typed(gm, "4000 spearmen", "400 goblins", mode=mode)
    form.show_value("first", "800 spearmen")
    form.show_value("second", "2400 orcs")
    assert opened(form) == wanted


def test_start_waits_until_the_guess_has_been_played_out(gm, qtbot, monkeypatch):
    monkeypatch.setattr(fitting, "_QUIET_MS", 50)
    monkeypatch.setattr(fitting, "_CHECKED", 6)
    monkeypatch.setattr(fitting, "_PATIENCE_MS", 10**7)
    form, played = typed(gm), []
    advice = Search.advice
    monkeypatch.setattr(
        Search, "advice", lambda search, runs: played.append(len(runs)) or advice(search, runs)
    )
    form.start.click()
    assert gm.form is form
    qtbot.waitUntil(lambda: not gm.form, timeout=60_000)
    assert gm.state.turn.round == 1 and played[-1] >= 6 and not multiprocessing.active_children()


def test_typing_on_calls_a_waiting_start_off_and_a_second_press_does_not_wait(gm, monkeypatch):
    monkeypatch.setattr(fitting, "_CHECKED", 6)
    form = typed(gm)
    gm.push(form.start)
    form.show_value("second", "900 orcs")
    gm.push(form.start)
    assert gm.form is form
    press(gm, form.start)
    assert not gm.form and gm.state.turn.round == 1


def test_a_glance_at_the_war_does_not_lose_the_fit(gm):
    form = typed(gm)
    change = form.fitting.change
    for mode in ("war", "grid"):
        form.show_value("mode", mode)
    form.refresh()
    assert change.orders and form.fitting.change == change


def test_prepare_lists_the_waves_and_one_click_asks_when_each_should_come(gm):
    press(gm, typed(gm, second="4000 orcs", field=FieldKind.FORT).prepare)
    first = min(unit.arrives for unit in gm.state.units.values() if unit.arrives)
    wave = {key for key, unit in gm.state.units.items() if unit.arrives == first}
    pick(gm, "Story", f"Round {first}")
    gm.fill(arrives=19)
    assert {key for key, unit in gm.state.units.items() if unit.arrives == 19} == wave


@pytest.mark.parametrize("leave", ["cancel", "retype", "start", "quit"])
def test_no_process_is_left_behind(gm, qtbot, monkeypatch, leave):
    monkeypatch.setattr(fitting, "_QUIET_MS", 0)
    form = typed(gm)
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()))
    if leave == "retype":
        form.show_value("second", "2400 orcs and")
        form.show_value("second", "2400 qqq")
        form.refresh()
    else:
        {"cancel": form.close, "start": form.start.click, "quit": gm.window.close}[leave]()
    assert not multiprocessing.active_children()
    QTest.qWait(20)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(("feel", "told"), [(Feel.EVEN, "You win"), (Feel.AS_THE_NUMBERS_FALL, "%")])
def test_workers_refine_it_and_the_progress_then_goes(gm, qtbot, monkeypatch, feel, told):
    monkeypatch.setattr(fitting, "_QUIET_MS", 0)
    monkeypatch.setattr("battlemap.tactics.balance._MOST_RUNS", 4)
    monkeypatch.setattr("battlemap.tactics.balance._FEWEST_RUNS", 4)
    monkeypatch.setattr("battlemap.ui.autopilot.field_form._RUNS", 4)
    form = typed(gm, "2 infantry", "1 militia", mode=LOCATIONS, feel=feel)
    assert form.fitting.progress.isVisible()
    qtbot.waitUntil(lambda: not form.fitting.busy, timeout=120_000)
    assert told in form.fitting.story.text() and not form.fitting.progress.isVisible()


def test_what_was_typed_comes_back_until_it_has_been_used(gm):
    form = typed(gm, field=FieldKind.RIVER, feel=Feel.HARD, party=((), "Ana: wiz"))
    gm.push(form.another)
    values, seed = form.values(), form.seed
    form.close()
    gm.come_back()
    gm.key("Ctrl+N")
    assert (gm.form.values(), gm.form.seed) == (values, seed)
    gm.form.party.entry.clear()
    press(gm, gm.form.prepare)
    gm.key("Ctrl+N")
    assert not gm.form.changes()


def test_a_word_that_is_explained_or_forgotten_changes_the_fit_at_once(gm):
    form = typed(gm, second="2400 orks")
    assert not form.fitting.job and not form.fault.text()
    gm.push_spot(form.armies[1].beneath, "Orc")
    assert form.fitting.job
    form.armies[1].box.setTextCursor(form.armies[1].box.cursor_over(7, 7))
    form.refresh()
    gm.push_spot(form.armies[1].beneath, "Forget it")
    assert not form.fitting.job


def test_start_waits_for_two_armies_and_an_army_needs_a_field(gm):
    form = typed(gm, second="")
    assert form.values()["field"] is FieldKind.PLAIN and form.prepare.isDefault()
    before = form.picture.image
    gm.push(form.another)
    assert form.picture.image != before
    gm.push(form.start)
    assert "both armies" in form.error.text() and not gm.page
    form.show_value("second", "200 orcs")
    assert form.start.isDefault()
    gm.push(form.clear)
    assert not form.changes() and form.picture.image.isNull()

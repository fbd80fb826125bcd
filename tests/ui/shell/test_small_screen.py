"""Menus, buttons and sheets can be found, read and reached on a small laptop."""

import re

import pytest
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTextBrowser

from battlemap.drawing.ink import width_of
from battlemap.ui.command_ids import PLAY_UNIT
from battlemap.ui.grid.command_ids import ABILITIES
from tests.support import scenario, unit
from tests.ui.gm import RIGHT, names_under, settle

EITHER_MODE = pytest.mark.parametrize("example", ["keep-siege", "city-siege"])
# Under the title bar and the header, and over a task bar.
ROOM = 768 - 66 - 40


def versatile(gm, count):
    """A unit with that many abilities to choose."""
    gm.open(scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30)))
    for number in range(count):
        gm.key("Ctrl+B")
        QTest.qWaitForWindowActive(QApplication.activeWindow())
        gm.type(f"Trick {number}")
        gm.come_back()


@EITHER_MODE
def test_every_menu_fits_in_one_column_and_no_command_is_lost(gm, example):
    gm.pick_example(example)
    listed = set()
    for name, menu in gm.window.header.menus.items():
        for _ in range(2):
            menu.aboutToShow.emit()
            settle()
        assert menu.sizeHint().height() <= ROOM, name
        listed |= {entry for action in menu.actions() for entry in names_under(action)}
    commands = gm.window.commands.commands.values()
    assert {each.title for each in commands if "/" in each.place and each.title} <= listed


def test_a_units_context_menu_fits(gm):
    gm.pick_example("keep-siege")
    gm.click(gm.state.turn.active, button=RIGHT)
    assert QApplication.activePopupWidget().sizeHint().height() <= ROOM


@EITHER_MODE
@pytest.mark.parametrize("keys", [[], ["F2"]], ids=["play", "prepare"])
def test_no_key_has_two_uses_the_menus_letters_included(gm, example, keys):
    gm.pick_example(example)
    gm.key(*keys)
    used = [key for action in gm.window.actions() for key in action.shortcuts()]
    used += [QKeySequence.mnemonic(menu.title()) for menu in gm.window.header.menus.values()]
    names = [key.toString() for key in used]
    assert len(names) > 50
    assert [name for name in names if not name or names.count(name) > 1] == []


@pytest.mark.parametrize("count", [0, 2, 9])
def test_a_crowded_bar_keeps_its_captions_and_offers_the_rest_in_a_menu(gm, count):
    versatile(gm, count)
    bar = gm.controls.bar
    shown = [each for each in (*bar.buttons.values(), bar.more) if each.isVisible()]
    assert all(each.width() >= width_of(each.caption, 12, "bold") + 12 for each in shown)
    assert not any(a.geometry().intersects(b.geometry()) for a in shown for b in shown if a is not b)
    assert min(each.x() for each in shown) > 150 and all(bar.rect().contains(e.geometry()) for e in shown)
    assert bar.buttons[ABILITIES[0]].isVisible() == bool(count)
    assert bar.more.isVisible() == (count == 9)
    if count == 9:
        gm.push(bar.more)
        gm.choose("Guard")
        assert gm["a"].guarding
    else:
        assert bar.buttons[PLAY_UNIT].isVisible()


def test_the_shortcut_sheet_lists_the_abilities_once_and_can_be_searched(gm):
    gm.pick_example("first-skirmish")
    gm.key("F1")
    sheet = gm.window.findChild(QTextBrowser)
    assert re.findall(r"ability \d.*", sheet.toPlainText()) == ["ability 1 to 9"]
    QTest.keyClicks(sheet.window().focusWidget(), "forec")
    assert sheet.toPlainText().split() == ["Battle", "Ctrl+F", "Forecast…"]


def test_the_ability_editor_opens_without_a_complaint_from_qt(gm):
    gm.pick_example("first-skirmish")
    said = []
    before = qInstallMessageHandler(lambda kind, context, text: said.append(text))
    try:
        gm.key("Ctrl+B")
    finally:
        qInstallMessageHandler(before)
    assert [text for text in said if "setTabOrder" in text] == []


def test_the_odds_of_a_long_charge_hide_neither_unit(gm):
    gm.pick_example("dragon-pass")
    gm.key("A")
    plan = gm.map.marks.plan
    for each in (plan.unit.id, plan.target):
        assert gm.map.odds.isVisible() and not gm.map.odds.geometry().contains(gm.point(each))


def test_while_a_question_waits_the_other_keys_say_so(gm):
    gm.pick_example("city-siege")
    gm.key("Space", "T")
    assert gm.controller.waiting
    for key in ("Space", "A", "M", "X"):
        gm.window.notice.dismiss()
        gm.key(key)
        assert gm.notice.startswith("Still waiting"), key

"""The field in which an army is typed."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from battlemap.files.library import own
from battlemap.ui.bestiary import army_box
from battlemap.ui.bestiary.army_field import ArmyField
from tests.ui.gm import settle
from tests.ui.preparing_gm import new, shop


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(army_box, "_PAUSE_MS", 10**7)


@pytest.fixture
def field(gm):
    new(gm)
    gm.menu("Prepare", "Add an army…")
    assert QTest.qWaitForWindowActive(gm.form)
    return gm.form.findChild(ArmyField)


def type_in(field, text):
    QTest.keyClicks(field.box, text)
    field.refresh()
    settle()


def marked(field):
    return [each.cursor.selectedText() for each in field.box.extraSelections()]


def test_nothing_is_held_against_an_entry_until_it_is_finished(field):
    for letter in "1,500 heavy orks":
        type_in(field, letter)
        assert not marked(field) and not field.fault.text() and not field.beneath.asking
    type_in(field, ", 3 tro")
    assert len(marked(field)) == 1 and "orks" in marked(field)[0] and field.beneath.asking


def test_a_first_row_that_is_taken_for_the_name_is_pointed_out_until_it_has_a_count(field):
    field.box.setPlainText("Gorthak\n200 orcs")
    field.refresh()
    assert field.note.isVisible() and '"Gorthak" is taken for the army' in field.note.text()
    field.box.setPlainText("1 Gorthak\n200 orcs")
    field.refresh()
    assert not field.note.isVisible() and marked(field) == ["Gorthak"]


def test_one_click_says_what_a_word_is_and_the_library_remembers(gm, field):
    field.box.setPlainText("🐉🐉: 400 zombies, 200 orks")
    field.refresh()
    assert marked(field) == ["orks"]
    gm.push_spot(field.beneath, "Orc")
    assert field.beneath.text.startswith("600 in 2 units") and "200 × Orc" in field.beneath.about
    assert [each["means"] for each in own("words").values()] == ["Orc"]
    field.box.setTextCursor(field.box.cursor_over(22, 22))
    field.refresh()
    gm.push_spot(field.beneath, "Forget it")
    assert field.beneath.asking and not own("words")


def test_the_bestiary_is_searched_by_keyboard_if_no_candidate_suits(gm, field):
    type_in(field, "40 qwzx")
    gm.key("Return")
    assert gm.form and marked(field) == ["qwzx"]
    gm.key("Alt+Down")
    QTest.keyClicks(QApplication.activePopupWidget().search, "wolf dire")
    QTest.keyClick(QApplication.activePopupWidget().search, "\r")
    settle()
    assert "40 × Dire Wolf" in field.beneath.about and not gm.form.error.isVisible()


def test_the_units_tab_asks_too_and_enter_then_draws_them_up(gm):
    new(gm)
    panel = shop(gm).bestiary
    gm.type("2000 orks, 400 archers")
    assert panel.army is None
    gm.push_spot(panel.field.beneath, "Orc")
    gm.key("Return")
    gm.drag((10, 30), (40, 30))
    assert len(gm.state.units) == 6

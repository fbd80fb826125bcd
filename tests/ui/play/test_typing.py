"""What the GM has typed outlasts a click elsewhere, a waiting roll and a refusal."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from battlemap.files.library import own
from tests.rules.war.support import army, war
from tests.support import scenario, unit


@pytest.fixture
def rolling(gm):
    """The GM, whose d20 for an attack is being waited for."""
    units = (
        unit("a", "blue", 10, 10, initiative=5, facing="east"),
        unit("b", "red", 15, 10),
        unit("c", "blue", 30, 30),
    )
    gm.open(scenario(*units))
    gm.page.game.order("edit", unit="a", player="Mara")
    gm.page.game.order("dice", players={"Mara": "typed"})
    gm.click("b")
    assert gm.controller.waiting
    return gm


@pytest.mark.parametrize("where", ["unit", "ground", "log", "bar"])
def test_a_roll_can_be_typed_after_a_click_elsewhere(rolling, where):
    gm = rolling
    gm.key("1")
    if where in ("unit", "ground"):
        gm.click("c" if where == "unit" else (40, 5))
    else:
        (gm.page.log.list if where == "log" else gm.page.battle_layout.dice_bar).setFocus()
    gm.type("7")
    assert gm.controller.waiting.answers == ((17,),)


@pytest.mark.parametrize("command", ["battle.dice", "unit.edit"])
def test_a_form_waits_with_its_changes_until_the_roll_is_made(rolling, command):
    gm = rolling
    gm.key("Ctrl+Z")
    gm.window.commands.run(command)
    form, changes = (
        gm.form,
        {"name": "Pikes"} if command == "unit.edit" else {"gm": "Real dice, typed in"},
    )
    gm.come_back()
    gm.click("b")
    gm.fill(**changes)
    assert "Still waiting" in form.error.text()
    gm.come_back()
    while gm.controller.waiting:
        gm.key("Return")
    before = gm.state
    gm.fill()
    assert (gm.form, gm.state != before) == (None, True)


def test_a_figure_on_the_card_is_not_typed_in_vain(rolling):
    gm, card = rolling, rolling.controls.card
    gm.push_spot(card, "name")
    assert card.editor.isHidden() and "Still waiting" in gm.notice
    gm.key("Ctrl+Z")
    gm.click("c")
    gm.push_spot(card, "current_br")
    gm.type("1o")
    assert (QApplication.focusWidget(), card.editor.text()) == (card.editor, "1o")
    gm.key("Backspace", "Return")
    assert (gm["c"].br, card.editor.isHidden()) == (1, True)


def test_a_refused_form_stays_open_and_can_be_overruled_as_it_then_stands(gm):
    gm.open(war(army("a", "crown", "camp"), army("b", "horde", "camp"), roads=[]))
    gm.key("T")
    gm.fill(outcome="Withdrawal by Crown", words="They slip")
    form = gm.form
    assert "No road is open" in form.error.text()
    QTest.keyClicks(form.fields["words"], " away")
    assert QTest.qWaitForWindowActive(form)
    gm.key("Ctrl+Return")
    assert ([each.words for each in gm.state.battles.values()], gm.form) == (["They slip away"], None)


def test_a_party_member_who_is_replaced_can_be_had_back(gm):
    gm.window.open("city-siege")
    for player in ("Mara", "Tom"):
        gm.key("Ctrl+Shift+P")
        gm.type(f"{player}: Ilsa, rogue 3", "")
        gm.come_back()
        gm.key("Ctrl+Z")
    gm.menu("File", "Replaced files…")
    assert gm.form.list.item(0).text().endswith("Ilsa, of your library")
    gm.fill()
    assert own("party")["ilsa"]["player"] == "Mara"

"""Code knows a command by its id, so its label can be reworded freely."""

import pytest
from PySide6.QtWidgets import QWidget

from battlemap.ui.command_ids import DUPLICATE, GO_ON, HISTORY, PLAY, UNDO
from battlemap.ui.widgets.commands import Actions, Command
from tests.ui.gm import settle
from tests.ui.location_gm import answer_all, push
from tests.ui.preparing_gm import shop

NONSENSE = "Blah"


def reword_every_label(monkeypatch):
    """All get the same words, so that anything that is kept by its label would be lost."""
    make = Command.__init__

    def reworded(self, *arguments, **keys):
        make(self, *arguments, **keys)
        object.__setattr__(self, "label", NONSENSE)

    monkeypatch.setattr(Command, "__init__", reworded)


def play(gm, example):
    """Use the bar, the keys, the header, the menus and Prepare. Returns what was seen along the way."""
    gm.pick_example(example)
    seen = []

    def note():
        seen.append((gm.state, gm.log, gm.notice, gm.page.game.past))

    for _ in range(4):
        push(gm, GO_ON)
        answer_all(gm)
        gm.key("W" if example == "city-siege" else "G")
        answer_all(gm)
        note()
    for command in (UNDO, HISTORY, HISTORY):
        gm.push(gm.window.header.buttons[command])
        note()
    for menu in gm.window.header.menus.values():
        menu.aboutToShow.emit()
        seen.append([action.isEnabled() for action in menu.actions()])
    gm.key("Ctrl+Y", "F2", "Ctrl+2", "Ctrl+3")
    unit = next(iter(gm.canvas.battle_scene.tokens))
    gm.click(unit)
    count = len(gm.state.units)
    gm.push(shop(gm).bar.buttons[DUPLICATE])
    assert len(gm.state.units) == count + 1
    note()
    gm.key("Del")
    note()
    gm.push(shop(gm).bar.buttons[PLAY])
    assert not gm.page.preparing.on
    gm.key("Ctrl+W")
    settle()
    return seen


@pytest.mark.parametrize("example", ["first-skirmish", "city-siege"])
def test_a_battle_plays_the_same_with_every_label_reworded(gm, monkeypatch, example):
    as_worded = play(gm, example)
    reword_every_label(monkeypatch)
    assert play(gm, example) == as_worded
    assert {command.label for command in gm.window.commands.commands.values()} == {NONSENSE}


def test_two_commands_cannot_share_an_id(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    with pytest.raises(ValueError, match='two commands have the id "same"'):
        Actions(window, print).add([Command("File", "same", label, print) for label in ("One", "Two")])

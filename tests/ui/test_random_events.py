"""Seeded random clicks, drags and keys on whatever is in front: either window, a form or a menu.

pytest-qt fails a test if anything is raised in the event loop. BATTLEMAP_EVENTS=20000 gives the long run.
"""

import os
import random

import pytest
from PySide6.QtCore import QPoint, Qt, QThread, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from battlemap.ui.widgets.picture_progress import PictureProgress
from tests.ui.gm import LEFT, NONE, RIGHT, settle

BATTLES = ["keep-siege", "city-siege", "forest-ambush", "open-field", "first-skirmish", "dragon-siege"]
EVENTS = int(os.environ.get("BATTLEMAP_EVENTS", "1200")) // len(BATTLES)
# So many events in a row may leave the battle as it is.
PATIENCE = 25
TYPED = [
    "Space",
    "Space",
    "Return",
    "Return",
    "Left",
    "Right",
    "Up",
    "Down",
    "Tab",
    "Esc",
    "W",
    "Y",
    "1",
    "2",
    "5",
]
MODIFIERS = [NONE] * 6 + [Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier]
# They end the battle at a stroke, or start work that takes seconds, and have tests of their own.
SPARED = ("quit", "file.close", "forecast", "autopilot.finish", "file.new")


class Monkey:
    def __init__(self, gm, example, seed):
        self.gm, self.example, self.luck = gm, example, random.Random(seed)
        self.held, self.steps, self.idle = None, 0, 0
        # Qt's own context menu of a text field runs an event loop, and would wait there for ever.
        self.watchdog = QTimer(interval=100)
        self.watchdog.timeout.connect(self.close_blocking_menu)
        self.watchdog.start()

    def close_blocking_menu(self):
        if QThread.currentThread().loopLevel() and (popup := QApplication.activePopupWidget()):
            popup.close()

    def front(self):
        dialogs = [each for each in self.gm.window.findChildren(QDialog) if each.isVisible()]
        if popup := QApplication.activePopupWidget():
            return popup
        if dialogs and self.luck.random() < 0.12:
            dialogs.pop().reject()
        others = [each for each in QApplication.topLevelWidgets() if each.isVisible() and not each.parent()]
        others.sort(key=lambda each: each.windowTitle())
        return (
            dialogs[-1]
            if dialogs
            else self.luck.choice(others)
            if self.luck.random() < 0.05
            else self.gm.window
        )

    def point(self, window):
        gm, luck = self.gm, self.luck
        scene = gm.canvas.battle_scene
        if window is gm.window and luck.random() < 0.6 and (sprites := scene.props | scene.tokens):
            active = getattr(gm.state.turn, "active", None)
            key = active if active in sprites and luck.random() < 0.4 else luck.choice(sorted(sprites))
            point = gm.point(sprites[key].home) + QPoint(luck.randint(-25, 25), luck.randint(-25, 25))
            return gm.canvas.viewport().mapTo(window, point)
        return QPoint(luck.randrange(window.width()), luck.randrange(window.height()))

    def mouse(self, window):
        luck, point = self.luck, self.point(window)
        QTest.mouseMove(window.windowHandle(), point, 0)
        if self.held and luck.random() < 0.5:
            self.let_go(window, point)
        elif not self.held and luck.random() < 0.8:
            self.held = luck.choice([LEFT] * 9 + [RIGHT])
            QTest.mousePress(window.windowHandle(), self.held, luck.choice(MODIFIERS), point, 0)
            if luck.random() < 0.6:
                self.let_go(window, point)

    def let_go(self, window, point):
        held, self.held = self.held, None
        QTest.mouseRelease(window.windowHandle(), held, NONE, point, 0)

    def key(self, window):
        commands = self.gm.window.commands.commands.values()
        shortcuts = [each.keys.split()[0] for each in commands if each.keys and each.id not in SPARED]
        pressed = QKeySequence(self.luck.choice(shortcuts if self.luck.random() < 0.45 else TYPED))[0]
        QTest.keyClick(window.focusWidget() or window, pressed.key(), pressed.keyboardModifiers())

    def act(self):
        gm = self.gm
        if not gm.window.isVisible():
            gm.restart()
        if not gm.page:
            gm.window.open(self.example)
        # On a busy machine this appears, and goes by itself in the middle of a click.
        while isinstance(self.front(), PictureProgress):
            settle()
        window, luck, before = self.front(), self.luck.random(), gm.state
        if not window.isActiveWindow() and window is not QApplication.activePopupWidget():
            window.activateWindow()
            settle()
        if luck < 0.03:
            gm.wheel(gm.canvas.rect().center(), self.luck.choice([-240, -7, 7, 120]))
        else:
            (self.mouse if luck < 0.55 else self.key)(window)
        settle()
        changed = bool(gm.page and gm.state is not before)
        self.steps, self.idle = self.steps + changed, 0 if changed else self.idle + 1
        if self.idle > PATIENCE and gm.page and gm.window.isVisible():
            self.find_the_way_back()

    def find_the_way_back(self):
        """Out of menus, forms and the history, where chance alone would leave it for long."""
        self.idle = 0
        if self.held:
            self.let_go(self.gm.window, QPoint())
        while popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in self.gm.window.findChildren(QDialog):
            dialog.reject()
        self.gm.come_back()
        self.gm.key("Esc", "Esc", "Space", "Return")


@pytest.mark.parametrize(("seed", "example"), list(enumerate(BATTLES)))
def test_random_events_raise_nothing(gm, monkeypatch, seed, example):
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.exec", lambda dialog: 0)
    monkey = Monkey(gm, example, seed)
    for _ in range(EVENTS):
        monkey.act()
    monkey.watchdog.stop()
    if monkey.held:
        monkey.let_go(gm.window, QPoint())
    assert monkey.steps > EVENTS // 200, "the events hardly touched the battle"
    if gm.page:
        state = gm.state
        gm.restart()
        assert gm.state == state


SPARSE = {
    "empty grid": {"mode": "grid"},
    "one side": {"mode": "grid", "units": [{"id": "a", "side": "blue", "at": [9, 9], "br": 5}]},
    "walls alone": {"mode": "grid", "machines": [{"id": "w", "template": "gate", "side": "x", "at": [9, 9]}]},
    "no map": {"mode": "locations", "play": "spotlight"},
    "one army": {
        "mode": "locations",
        "locations": [{"id": "x"}],
        "units": [{"id": "a", "side": "enemy", "at": "x"}],
    },
}


@pytest.mark.parametrize(("seed", "name"), list(enumerate(SPARSE)))
def test_random_events_from_a_sparse_battle_and_relaunches(gm, monkeypatch, seed, name):
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.exec", lambda dialog: 0)
    gm.open(SPARSE[name])
    monkey = Monkey(gm, gm.folder / "scenario.json", seed)
    for _ in range(3):
        state = gm.state if gm.page else None
        gm.restart()
        assert (gm.state if gm.page else None) == state
        for _ in range(EVENTS // 8):
            monkey.act()
        if monkey.held:
            monkey.let_go(gm.window, QPoint())
        while popup := QApplication.activePopupWidget():
            popup.close()
    monkey.watchdog.stop()

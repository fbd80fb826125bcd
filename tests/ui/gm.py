"""A GM at the window, with nothing but a mouse and a keyboard."""

import json
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QFileDialog, QLineEdit, QMenu

from battlemap.drawing.grid.looks import centre_of
from battlemap.ui.shell.window import MainWindow
from battlemap.ui.widgets.forms import Form

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NONE = Qt.KeyboardModifier.NoModifier


def settle():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def names_under(action):
    return [each.text().split("\t")[0] for each in (action.menu().actions() if action.menu() else [action])]


class GM:
    def __init__(self, folder):
        self.folder = folder
        self.launch()

    def launch(self):
        self.window = MainWindow()
        self.window.preferences.set("animations", False)
        self.window.preferences.set("pauses", False)
        self.window.resume()
        self.window.resize(1366, 768)
        self.window.show()
        self.come_back()

    def come_back(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        settle()

    def quit(self):
        self.window.close()
        self.window.deleteLater()
        settle()

    def restart(self):
        self.quit()
        self.launch()

    def open(self, scenario):
        path = self.folder / "scenario.json"
        path.write_text(json.dumps(scenario), encoding="utf-8")
        self.window.open(path)
        assert self.window.page, self.notice
        settle()

    def pick_example(self, example):
        card = next(card for card in self.window.welcome.examples if card.example.id == example)
        self.push(card)

    page = property(lambda self: self.window.page)
    controls = property(lambda self: self.page.controls)
    map = property(lambda self: self.controls.map)
    canvas = property(lambda self: self.page.canvas)
    controller = property(lambda self: self.page.game.controller)
    state = property(lambda self: self.controller.state)
    notice = property(lambda self: self.window.notice.text)

    def __getitem__(self, unit):
        return self.state.units[unit]

    @property
    def entries(self):
        steps = self.page.log.list.steps.values()
        return [entry for lines in steps for line in lines for entry in line.details]

    @property
    def log(self):
        return "\n".join(text for entry in self.entries for text in entry.lines())

    def point(self, where):
        """A unit's id, a square or a point of the scene, as a point of the map's widget."""
        if isinstance(where, str):
            where = self.canvas.battle_scene.tokens[where].home
        return self.canvas.to_view(centre_of(where) if isinstance(where, tuple) else where).toPoint()

    def _on_screen(self, widget, point):
        # Through the window, so that whatever covers the widget gets the event instead.
        return widget.window().windowHandle(), widget.mapTo(widget.window(), point)

    def hover(self, where):
        QTest.mouseMove(*self._on_screen(self.canvas.viewport(), self.point(where)), 1)

    def press(self, where, modifiers=NONE, button=LEFT):
        self.hover(where)
        window, point = self._on_screen(self.canvas.viewport(), self.point(where))
        QTest.mousePress(window, button, modifiers, point, 1)

    def release(self, where, button=LEFT):
        window, point = self._on_screen(self.canvas.viewport(), self.point(where))
        QTest.mouseRelease(window, button, NONE, point, 1)
        settle()

    def click(self, where, modifiers=NONE, button=LEFT):
        self.press(where, modifiers, button)
        self.release(where, button)

    def lift(self, source, to, modifiers=NONE):
        self.press(source, modifiers)
        self.hover(to)

    def drag(self, source, to, modifiers=NONE):
        self.lift(source, to, modifiers)
        self.release(to)

    def wheel(self, where, delta, phase=Qt.ScrollPhase.NoScrollPhase, pixels=(0, 0)):
        point = QPointF(where)
        event = QWheelEvent(
            point, point, QPoint(*pixels), QPoint(0, delta), Qt.MouseButton.NoButton, NONE, phase, False
        )
        QApplication.sendEvent(self.canvas.viewport(), event)

    def push(self, widget, point=None):
        assert widget.isVisible()
        window, point = self._on_screen(widget, point or widget.rect().center())
        QTest.mouseClick(window, LEFT, NONE, point, 1)
        settle()

    def push_spot(self, panel, name):
        panel.repaint()
        self.push(panel, next(spot for spot in panel.spots if spot.name == name).rect.center().toPoint())

    def push_row(self, rows, index):
        rows.reveal(index)
        self.push(rows.viewport(), rows.row_rect(index).topLeft().toPoint() + QPoint(60, 12))

    def key(self, *keys):
        for each in keys:
            pressed = QKeySequence(each)[0]
            QTest.keyClick(
                QApplication.focusWidget() or self.window, pressed.key(), pressed.keyboardModifiers()
            )
            settle()

    def type(self, *lines):
        """Each line, and Enter after it."""
        for line in lines:
            QTest.keyClicks(QApplication.focusWidget(), line)
            self.key("Return")

    def menu(self, name, entry):
        bar = self.window.header.menu_bar
        self.push(bar, bar.actionGeometry(self.window.header.menus[name].menuAction()).center())
        self.choose(entry)

    def choose(self, entry):
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        action = next(each for each in menu.actions() if entry in names_under(each))
        opens = action.menu() is not None
        QTest.mouseClick(menu, LEFT, NONE, menu.actionGeometry(action).center())
        settle()
        if opens:
            self.choose(entry)

    @property
    def form(self):
        return next((form for form in self.window.findChildren(Form) if form.isVisible()), None)

    def fill(self, **values):
        """Fill in the open form, and press Enter."""
        form = self.form
        assert not form.isModal()
        for key, value in values.items():
            field = form.fields[key]
            field.setFocus()
            if isinstance(field, QCheckBox):
                if field.isChecked() != value:
                    QTest.keyClick(field, Qt.Key.Key_Space)
            elif isinstance(field, QComboBox):
                QTest.keyClick(field, Qt.Key.Key_Home)
                assert field.findText(value) >= 0
                for _ in range(field.findText(value)):
                    QTest.keyClick(field, Qt.Key.Key_Down)
            else:
                field.selectAll()
                QTest.keyClick(field, Qt.Key.Key_Delete)
                QTest.keyClicks(field, str(value))
        if popup := QApplication.activePopupWidget():
            popup.hide()
        QTest.keyClick(next(iter(form.fields.values()), form), Qt.Key.Key_Return)
        settle()
        if not self.form:
            self.come_back()

    def with_file(self, keys, path: Path):
        """Press keys that open a file dialog, and type the path into it."""

        def answer():
            dialog = self.window.findChild(QFileDialog)
            name = dialog.findChild(QLineEdit, "fileNameEdit")
            name.setText(str(path))
            QTest.keyClick(name, Qt.Key.Key_Return)

        QTimer.singleShot(0, answer)
        self.key(keys)
        self.come_back()

    def export(self, keys, path: Path, **values):
        """Press keys that open the export form, fill it in, and save it as `path`."""

        def answer():
            name = self.window.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit")
            name.setText(str(path))
            QTest.keyClick(name, Qt.Key.Key_Return)

        self.key(keys)
        form = self.form
        while form.busy:
            settle()
        # The timer is the dialog's: it waits until the form has been filled in and the dialog is up.
        timer = QTimer(interval=1)
        timer.timeout.connect(lambda: QApplication.activeModalWidget() and answer())
        timer.start()
        self.fill(**values)
        timer.stop()
        while self.form and form.busy:
            settle()
        if not self.form:
            self.come_back()

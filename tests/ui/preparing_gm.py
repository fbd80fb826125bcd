"""What the GM of gm.py needs to prepare a battle."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QScrollArea

from tests.ui.gm import LEFT, NONE, settle


def shop(gm):
    return gm.page.preparing.workshop


def new(gm, mode="grid", name="A test"):
    gm.push(gm.window.welcome.new_buttons[mode])
    gm.fill(name=name)


def pick(gm, tab, *names):
    panel = shop(gm).panel
    gm.push_spot(panel.tabs, tab)
    for name in names:
        page = panel.pages[tab]
        page.refresh()
        area = page.parentWidget().parentWidget()
        assert isinstance(area, QScrollArea)
        area.ensureVisible(0, round(next(spot for spot in page.spots if spot.name == name).rect.center().y()))
        gm.push_spot(page, name)


def take_side(gm, name):
    gm.push_spot(shop(gm).panel.totals, name)


def type_unit(gm, text):
    gm.key("Ctrl+1")
    QTest.keyClicks(QApplication.focusWidget(), text)
    settle()


def drop(gm, path, where=None, *, wait=True):
    viewport = gm.canvas.viewport() if gm.page else gm.window.welcome
    point = viewport.mapTo(gm.window, viewport.rect().topLeft() if where is None else gm.point(where))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for kind, at in ((QDragEnterEvent, point), (QDropEvent, QPointF(point))):
        event = kind(at, Qt.DropAction.CopyAction, data, LEFT, NONE)
        QApplication.sendEvent(gm.window.windowHandle(), event)
        assert event.isAccepted()
    if wait:
        await_picture(gm)


def await_picture(gm):
    while gm.page and shop(gm).pictures.busy:
        QTest.qWait(10)
    settle()


def answering(gm, path):
    """Type the path into the next file dialog."""

    def answer():
        dialog = next((each for each in gm.window.findChildren(QFileDialog) if each.isVisible()), None)
        if not dialog:
            QTimer.singleShot(5, answer)
            return
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        QTest.keyClick(name, Qt.Key.Key_Return)

    QTimer.singleShot(0, answer)

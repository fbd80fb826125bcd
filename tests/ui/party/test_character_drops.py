"""Characters' files that are dropped on the window or on a form, or chosen from the party's table."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from battlemap.ui.party.table import PartyTable
from tests.files.characters.made_up import beyond, saved, taken, wizard
from tests.support import scenario, unit
from tests.ui.gm import LEFT, settle


def drop(widget, *paths):
    point, data = widget.mapTo(widget.window(), widget.rect().center()), QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    for kind, at in ((QDragEnterEvent, point), (QDropEvent, QPointF(point))):
        event = kind(at, actions, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(widget.window().windowHandle(), event)
        assert event.isAccepted()
    assert event.dropAction() is Qt.DropAction.CopyAction
    settle()


def table_of(gm):
    return gm.form.findChild(PartyTable)


def rows(gm):
    return [(seat.player, seat.name, seat.level) for seat in table_of(gm).rows]


@pytest.fixture
def files(tmp_path):
    return saved(tmp_path, wizard(), "ilsa.json"), saved(
        tmp_path, beyond(taken("Blood Hunter", 5)), "corwin.json"
    )


def test_files_dropped_on_the_welcome_screen_begin_a_party(gm, files, tmp_path):
    drop(gm.window, *files, saved(tmp_path, wizard(40), "old.json"))
    table = table_of(gm)
    assert rows(gm) == [("Ilsa", "Ilsa", 7), ("ben_rolls", "Corwin", 5)]
    assert "the class Blood Hunter" in table.note.text()
    assert '"old.json": Ilsa is level 40' in table.fault.text()
    table.cells[0]["Player"].setText("Ana")
    # Over a text box, which must not take the file's name.
    drop(table.entry, saved(tmp_path, wizard(8), "newer.json"))
    assert rows(gm) == [("Ana", "Ilsa", 8), ("ben_rolls", "Corwin", 5)]
    assert not (table.entry.text() or table.fault.text() or table.note.text())


def test_a_file_that_cannot_be_read_opens_no_form(gm, tmp_path):
    drop(gm.window, saved(tmp_path, {"success": False, "data": {"serverMessage": "Unauthorized"}}))
    assert "error from D&D Beyond" in gm.notice
    assert not gm.form


def test_the_table_offers_to_choose_files(gm, files, monkeypatch):
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 1)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: list(map(str, files)))
    gm.key("Ctrl+N")
    gm.push(table_of(gm).from_file)
    assert len(rows(gm)) == 2


def test_files_dropped_on_a_battle_add_heroes_and_then_bring_them_up_to_date(gm, files, tmp_path):
    def heroes():
        return {each.name: (each.level, each.hp) for each in gm.state.heroes.values()}

    gm.open(scenario(unit("a", "blue", 20, 20), unit("b", "red", 40, 25)))
    drop(gm.window, *files)
    gm.fill()
    assert heroes() == {"Ilsa": (7, 44), "Corwin": (5, 45)}
    drop(gm.window, saved(tmp_path, wizard(8)))
    gm.fill()
    assert heroes() == {"Ilsa": (8, 50), "Corwin": (5, 45)}
    gm.key("Ctrl+Z")
    assert heroes()["Ilsa"] == (7, 44)


def test_many_files_leave_one_short_note(gm, tmp_path):
    odd = [beyond(taken("Pugilist", 3), name=f"Fist {number}") for number in range(5)] + [wizard(40)] * 2
    drop(gm.window, *(saved(tmp_path, each, f"{number}.json") for number, each in enumerate(odd)))
    table = table_of(gm)
    assert table.note.text() == "Something was left out of 5 characters. Point at a name to see what."
    assert "Left out of Fist 4: the features of the class Pugilist" in table.cells[4]["Character"].toolTip()
    assert table.fault.text().endswith("1 to 30. 1 other file could not be read either.")

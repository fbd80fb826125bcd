import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from battlemap.drawing.startup import application
from tests.ui.gm import GM


@pytest.fixture
def gm(qtbot, tmp_path, monkeypatch):
    # The app's dice are seeded, so that every journey is the same each time.
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    application()
    player = GM(tmp_path)
    yield player
    if popup := QApplication.activePopupWidget():
        popup.close()
    player.quit()

"""Every test gets a data folder of its own, and needs no display."""

import os
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from battlemap.drawing.startup import application
from tests.ui.gm import GM

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def home(tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch) -> Path:
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("BATTLEMAP_HOME", str(folder))
    return folder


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

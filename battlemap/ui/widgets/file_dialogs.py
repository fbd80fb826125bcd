"""Asking where a file is, or where it should go."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from battlemap.ui.preferences import Preferences


def _folder(preferences: Preferences) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (Path(each) for each in (preferences.text("folder"), documents) if each)
    return next((folder for folder in folders if os.path.isdir(folder)), Path.home())  # noqa: PTH112


def _ask(dialog: QFileDialog, preferences: Preferences) -> list[Path]:
    accepted, names = dialog.exec(), dialog.selectedFiles()
    dialog.deleteLater()
    if not accepted or not names:
        return []
    preferences.set("folder", str(Path(names[0]).parent))
    return [Path(name) for name in names]


def ask_for_file(parent: QWidget, preferences: Preferences, title: str, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(_folder(preferences)), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return next(iter(_ask(dialog, preferences)), None)


def ask_for_files(parent: QWidget, preferences: Preferences, title: str, kinds: str) -> list[Path]:
    dialog = QFileDialog(parent, title, str(_folder(preferences)), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _ask(dialog, preferences)


def ask_to_save(parent: QWidget, preferences: Preferences, title: str, stem: str, suffix: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(_folder(preferences)), f"*.{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(f"{stem}.{suffix}")
    path = next(iter(_ask(dialog, preferences)), None)
    # A name with a dot in it, such as "Round 2.5", is not given the default suffix by Qt.
    if path and path.suffix.lower() != f".{suffix}":
        path = path.with_name(f"{path.name}.{suffix}")
        if path.exists():
            return ask_to_save(parent, preferences, title, path.stem, suffix)
    return path


def and_kept(copy: Path | None) -> str:
    """Return the end of a message about a save, which says where to find anything that it replaced."""
    return ". What it replaced is kept: see File › Replaced files" if copy else ""

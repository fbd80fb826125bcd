"""The shortcut sheet and the About box."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from battlemap import __version__
from battlemap.drawing.palette import THEME
from battlemap.resources import ASSETS
from battlemap.ui.commands import Command


def _sheet(parent: QWidget, title: str) -> QTextBrowser:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(600, 600)
    page = QTextBrowser(openLinks=False)
    QVBoxLayout(dialog).addWidget(page)
    dialog.show()
    return page


def show_shortcuts(parent: QWidget, gestures: Iterable[tuple[str, str]], commands: Iterable[Command]) -> None:
    sections = {"On the map": list(gestures)}
    for command in commands:
        if command.keys:
            sections.setdefault(command.place.partition("/")[0], []).append((command.key_name, command.label))
    html = ""
    for title, rows in sections.items():
        cells = (
            f"<tr><td width=190><b style='color:{THEME.accent}'>{escape(key)}</b><td>{escape(text)}"
            for key, text in rows
        )
        html += f"<h3>{title}</h3><table cellpadding=3>{''.join(cells)}</table>" if rows else ""
    _sheet(parent, "Keys and gestures").setHtml(html)


def show_about(parent: QWidget) -> None:
    thanks = (ASSETS / "CREDITS.md").read_text(encoding="utf-8")
    _sheet(parent, "About Battlemap").setMarkdown(f"# Battlemap {__version__}\n\n#{thanks}")

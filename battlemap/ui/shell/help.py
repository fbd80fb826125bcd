"""The shortcut sheet and the About box."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QVBoxLayout, QWidget

from battlemap.drawing.palette import THEME
from battlemap.resources import ASSETS
from battlemap.ui.widgets.commands import Command
from battlemap.version import __version__

KeyRows = list[tuple[str, str]]
# What is wanted during a turn comes first.
_MENUS = ("Unit", "Battle", "Players", "View", "Edit", "Prepare", "File", "Help")


def _sheet(parent: QWidget, title: str, width: int, heading: QWidget | None = None) -> QTextBrowser:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(width, 620)
    page, column = QTextBrowser(openLinks=False), QVBoxLayout(dialog)
    for part in filter(None, (heading, page)):
        column.addWidget(part)
    dialog.show()
    return page


def _key_rows(commands: Iterable[Command]) -> KeyRows:
    """Return each command's key and label. The commands of a series share a row."""
    rows = []
    for _, alike in groupby(commands, lambda command: command.series or command.id):
        first, *rest = alike
        if rest:
            rows.append((f"{first.key_name} to {rest[-1].key_name}", first.series))
        else:
            rows.append((first.key_name, first.label))
    return rows


def _table(title: str, rows: KeyRows) -> str:
    cells = (
        f"<tr><td width=175><b style='color:{THEME.accent}'>{escape(key)}</b></td><td>{escape(text)}"
        for key, text in rows
    )
    return f"<h3>{title}</h3><table cellpadding=2>{''.join(cells)}</table>"


def _two_columns(sections: dict[str, KeyRows], sought: str) -> str:
    columns, heights = ["", ""], [0, 0]
    for title, rows in sections.items():
        if found := [row for row in rows if sought.casefold() in " ".join((title, *row)).casefold()]:
            shorter = heights.index(min(heights))
            columns[shorter] += _table(title, found)
            heights[shorter] += len(found) + 2
    cells = "".join(f"<td width=50%>{column}</td>" for column in columns)
    return (
        f"<table width=100% cellpadding=6><tr>{cells}</tr></table>" if any(columns) else "No key does that."
    )


def show_shortcuts(parent: QWidget, gestures: Iterable[tuple[str, str]], commands: Iterable[Command]) -> None:
    keyed = [command for command in commands if command.keys]
    sections = {"On the map": list(gestures)} | {
        menu: _key_rows(each for each in keyed if each.place.partition("/")[0] == menu) for menu in _MENUS
    }
    search = QLineEdit(placeholderText="Search")
    page = _sheet(parent, "Keys and gestures", 1040, search)
    search.textChanged.connect(lambda sought: page.setHtml(_two_columns(sections, sought.strip())))
    page.setHtml(_two_columns(sections, ""))


def show_about(parent: QWidget) -> None:
    thanks = (ASSETS / "CREDITS.md").read_text(encoding="utf-8")
    _sheet(parent, "About Battlemap", 600).setMarkdown(f"# Battlemap {__version__}\n\n#{thanks}")

"""Dressing Qt's own widgets in the theme."""

from PySide6.QtGui import QColor, QPalette

from battlemap.drawing.ink import font
from battlemap.drawing.palette import GOLD, NIGHT, THEME
from battlemap.drawing.startup import application
from battlemap.resources import ASSETS

_SHEET = """
QMainWindow::separator {{ background: {line}; width: 1px; height: 1px; }}
QMenuBar {{ background: transparent; }}
QMenuBar::item {{ padding: 6px 10px; border-radius: 6px; }}
QMenuBar::item:selected, QMenu::item:selected {{ background: {raised}; color: {text}; }}
QMenu {{ background: {panel}; border: 1px solid {line}; padding: 5px; }}
QMenu::item {{ padding: 4px 22px 4px 16px; border-radius: 5px; }}
QMenu::item:disabled {{ color: {faint}; }}
QMenu::separator {{ height: 1px; background: {line}; margin: 4px 8px; }}
QToolTip {{ background: {window}; color: {text}; border: 1px solid {line}; padding: 6px; }}
QLineEdit, QPlainTextEdit, QTextBrowser {{
    background: {window}; border: 1px solid {line}; border-radius: 5px; padding: 4px 6px;
}}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {accent}; }}
QToolButton#pill {{
    background: {raised}; color: {muted}; border: 1px solid {raised}; border-radius: 7px; padding: 5px 4px;
}}
QToolButton#pill:hover {{ color: {text}; }}
QToolButton#pill:checked {{ color: {accent}; border-color: {accent}; }}
QToolButton#pill:focus {{ border-color: {text}; }}
QSpinBox, QComboBox {{ min-height: 26px; }}
QComboBox {{ background: {window}; border: 1px solid {line}; border-radius: 5px; padding: 0 0 0 7px; }}
QComboBox {{ selection-background-color: {accent}; selection-color: {window}; }}
QComboBox:focus {{ border-color: {accent}; }}
QComboBox:disabled {{ color: {faint}; }}
QComboBox::drop-down {{ border: none; width: 20px; }}
QComboBox::down-arrow {{ image: url("{arrow}"); }}
QCheckBox::indicator {{ width: 14px; height: 14px; border: 1px solid {faint}; border-radius: 4px; }}
QCheckBox::indicator:checked {{ background: {accent}; border-color: {accent}; }}
QCheckBox:focus {{ color: {accent}; }}
QScrollBar:vertical {{ background: {panel}; width: 8px; }}
QScrollBar::handle:vertical {{ background: {line}; border-radius: 4px; min-height: 30px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QLabel[tone="muted"] {{ color: {muted}; }}
QLabel[tone="bad"] {{ color: {bad}; }}
"""


def apply_theme(dark: bool) -> None:
    THEME.become(dark)
    app, role = application(), QPalette.ColorRole
    sheet = _SHEET.format(**vars(THEME), arrow=(ASSETS / "drop-down.svg").as_posix())
    if app.styleSheet() == sheet:
        return
    palette = QPalette(QColor(THEME.raised), QColor(THEME.panel))
    colours = {
        THEME.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        THEME.window: (role.Base, role.ToolTipBase),
        THEME.faint: (role.PlaceholderText,),
    }
    for colour, roles in [*colours.items(), (GOLD, (role.Highlight,)), (NIGHT, (role.HighlightedText,))]:
        for each in roles:
            palette.setColor(each, QColor(colour))
    palette.setColor(role.Link, QColor(THEME.accent))
    app.setStyle("Fusion")
    app.setFont(font(13))
    app.setPalette(palette)
    app.setStyleSheet(sheet)

"""The text box for an army. It underlines words, and knows when the GM is in the middle of one."""

import re
from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from battlemap.drawing.palette import THEME, faded
from battlemap.rules.armies.lines.doubts import Doubt
from battlemap.ui.widgets.basics import timer
from battlemap.ui.widgets.fault_guard import Guarded

# A word that has been left alone for so long is taken to be finished.
_PAUSE_MS = 2000
_MOST_LINES = 4


class ArmyBox(Guarded, QPlainTextEdit):
    """Enter is left to the form, and Shift+Enter begins a new line. It grows with what it holds."""

    # The GM has stopped typing, or has clicked on a word.
    paused = Signal()
    # Alt+Down, which asks what a marked word might be.
    asked = Signal()

    def __init__(self, lines: int) -> None:
        super().__init__()
        self.typing, self._least_lines = False, lines
        self.setTabChangesFocus(True)
        self._pause = timer(self, self.finish_word, _PAUSE_MS)
        self.document().setDocumentMargin(2)
        self.document().documentLayout().documentSizeChanged.connect(self._grow)
        self._grow()

    def _grow(self) -> None:
        lines = min(_MOST_LINES, max(self._least_lines, round(self.document().size().height())))
        self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 1) + 16)

    def finish_word(self) -> None:
        self.typing = False
        self._pause.stop()
        self.paused.emit()

    def is_typing(self, doubt: Doubt) -> bool:
        """Return whether the GM is still typing the entry that has this word."""
        since = self.toPlainText()[doubt.end : self._place]
        return self.typing and doubt.start <= self._place and not re.search(r"[,;\n\d]", since)

    def is_at(self, doubt: Doubt) -> bool:
        return doubt.start <= self._place <= doubt.end

    @property
    def _place(self) -> int:
        """The cursor's index in the text. Qt counts in UTF-16, where an emoji is two."""
        before = self.toPlainText().encode("utf-16-le", "replace")[: 2 * self.textCursor().position()]
        return len(before.decode("utf-16-le", "replace"))

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        """Return a cursor that selects `text[start:end]`."""
        cursor, text = QTextCursor(self.document()), self.toPlainText()
        first, last = (len(text[:index].encode("utf-16-le", "replace")) // 2 for index in (start, end))
        cursor.setPosition(first)
        cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def mark(self, doubts: Iterable[Doubt]) -> None:
        marks = []
        for doubt in doubts:
            look, style = QTextCharFormat(), QTextCharFormat.UnderlineStyle
            look.setUnderlineStyle(style.DotLine if doubt.means else style.WaveUnderline)
            look.setUnderlineColor(QColor(THEME.muted if doubt.means else THEME.accent))
            if not doubt.means:
                look.setBackground(faded(THEME.accent, 0.22))
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor, mark.format = self.cursor_over(doubt.start, doubt.end), look
        self.setExtraSelections(marks)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        held = event.modifiers()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not held & held.ShiftModifier:
            self.finish_word()
            event.ignore()
        elif event.key() == Qt.Key.Key_Down and held & held.AltModifier:
            self.finish_word()
            self.asked.emit()
        else:
            erases = event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
            if erases or (event.text() and event.text().isprintable()):
                self.typing = True
                self._pause.start()
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.finish_word()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.typing:
            self.finish_word()

"""Where the GM enters a number, by keyboard or by mouse, and at the last the words for the story."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QRegularExpression, Qt
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QApplication, QLineEdit

from battlemap.drawing.ink import Ink, font, plain
from battlemap.drawing.palette import GOLD, NIGHT, THEME
from battlemap.narration.grid.duel import VERDICTS
from battlemap.rules.grid.model.interlude import Ending, FoeKind
from battlemap.rules.grid.views.duel import DuelView
from battlemap.ui.grid.duel.desk import DuelDesk
from battlemap.ui.grid.duel.page import PAD, DuelPage
from battlemap.ui.play.card import Chip

_EDITING = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete, Qt.Key.Key_Left, Qt.Key.Key_Right)
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_KEY = 27
_SUM, _WORDS = QRegularExpression(r"[0-9]{1,4}(\+[0-9]{0,4}){0,9}|"), QRegularExpression(".*")


class _Box(QLineEdit):
    """It keeps only the keys that it has a use for, so that Space and Ctrl+Z still play and undo."""

    words = False

    def wants(self, event: QKeyEvent) -> bool:
        if event.key() in _ENTER:
            # Ctrl+Enter overrules a refusal.
            return not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if self.text() and event.key() in _EDITING:
            return True
        if self.words and self.text():
            return bool(event.text()) and event.key() != Qt.Key.Key_Escape
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        text = event.text().strip()
        return bool(text) and (
            text.isprintable() if self.words else text.isdecimal() or (text == "+" and bool(self.text()))
        )

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(self.wants(event))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.isAutoRepeat() and event.key() in _ENTER):
            super().keyPressEvent(event)
        event.accept()


class Entry(DuelPage):
    def __init__(self, desk: DuelDesk) -> None:
        super().__init__(desk)
        self.box = _Box(self)
        self.box.setMaxLength(500)
        self._allowed = QRegularExpressionValidator(self)
        self.box.setValidator(self._allowed)
        self.box.textEdited.connect(desk.type)
        self.box.returnPressed.connect(desk.enter)
        desk.map.canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Take what is typed for the box, although the GM has clicked the map."""
        if not isinstance(event, QKeyEvent) or not self.isVisible() or self.desk.game.busy():
            return False
        canvas = self.desk.map.canvas
        if canvas.tool is not canvas.usual_tool or not self.box.wants(event):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.box.setFocus()
            QApplication.sendEvent(self.box, event)
        event.accept()
        return True

    def refresh(self) -> None:
        box, words = self.box, bool(self.desk.view and self.desk.view.ending)
        box.words = words
        self._allowed.setRegularExpression(_WORDS if words else _SUM)
        box.setFont(font(13) if words else font(20, "bold"))
        box.setAccessibleName("What happened" if words else "Damage")
        box.setPlaceholderText("Your words, if any" if words else "0")
        box.setGeometry(PAD, 62 if words else 20, self.width() - 2 * PAD, 36)
        if box.text() != self.desk.typed:
            box.setText(self.desk.typed)
        super().refresh()

    def compose(self, ink: Ink) -> float:
        desk, room = self.desk, self.width() - 2 * PAD
        if not (duel := desk.view):
            return 0
        if duel.ending or not (up := desk.up) or not (target := desk.target):
            return self._compose_end(ink, duel)
        ink.text(f"{up.name} deals", PAD, 8, 12, THEME.accent, "bold", room=room)
        wide = (room + 3) / 6
        for place, text in enumerate("12345+67890⌫"):
            typed = desk.typed[:-1] if text == "⌫" else desk.typed + text
            rect = QRectF(PAD + place % 6 * wide, 61 + place // 6 * (_KEY + 3), wide - 3, _KEY)
            self._key(ink, rect, Chip(text, "", click=partial(self._tap, typed)))
        strike = Chip("Strike" if desk.typed else "Miss", "Or press Enter.", True, desk.strike)
        self._key(ink, QRectF(PAD, 122, room, 30), strike)
        others = (
            Chip("Heal", f"Heal {up.name} by that much.", click=partial(desk.heal, up)),
            Chip("Hurt", f"The foe deals {target.name} that much, as with a breath.", click=desk.hurt),
            Chip("Heal foe", f"Heal {duel.name} by that much.", click=partial(desk.heal, None)),
        )
        for place, chip in enumerate(others):
            self._key(ink, QRectF(PAD + place * 2 * wide, 156, 2 * wide - 3, 26), chip, 11)
        return 184

    def _tap(self, typed: str) -> None:
        if _SUM.match(typed).captured() == typed:
            self.desk.type(typed)

    def _key(self, ink: Ink, rect: QRectF, chip: Chip, size: int = 13) -> None:
        ink.box(rect, GOLD if chip.lit else THEME.raised, 6)
        if chip.text == "⌫":
            ink.icon("undo", rect.center(), 14, THEME.text)
        else:
            ink.centred(
                chip.text,
                rect.center() + QPointF(0, 0.5),
                size,
                NIGHT if chip.lit else THEME.text,
                rect.width() - 2,
            )
        self.spot(ink, chip.text, rect, chip.tip, chip.click)

    def _compose_end(self, ink: Ink, duel: DuelView) -> float:
        desk, room, y = self.desk, self.width() - 2 * PAD, 104.0
        verdict = VERDICTS[duel.ending].format(duel.name) if duel.ending else ""
        ink.text(verdict, PAD, 14, 22, THEME.accent, "serif", room=room, least=13)
        ink.wrapped(plain("How will the story tell it?", THEME.muted), PAD, 38, 12, room)
        if duel.ending is Ending.FOE_FELL and duel.kind is FoeKind.CHAMPION:
            fates = [
                Chip(
                    fate.title(), "What becomes of them.", fate == desk.fate, partial(desk.choose, fate=fate)
                )
                for fate in ("down", "captured", "dead")
            ]
            y = self.chips(ink, fates, PAD, y) + 2
        self._key(
            ink, QRectF(PAD, y, room, 30), Chip("Back to the battle", "Or press Enter.", True, desk.end)
        )
        return y + 34

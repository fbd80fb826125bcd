"""The bar that takes the place of the actions while the rules wait for dice or a choice."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QMargins, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QWidget

from battlemap.controller.typed_dice import read_faces, reading_of
from battlemap.drawing.ink import RIGHT, Ink, font, width_of
from battlemap.drawing.palette import GOLD, THEME, mix
from battlemap.drawing.tokens import TokenLook, paint_chip
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import capitalised
from battlemap.rules.core.odds import percent
from battlemap.rules.core.questions import Choice, Question, Roll
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.map.tool import ENTER
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.play.total_picker import TotalPicker, totals_of
from battlemap.ui.widgets.basics import Button, Panel, side_by_side, tip

BAR_HEIGHT = 68
_KEYS = {"yes": "Y", "no": "N", "later": "L"}
_IN_FACES = (Qt.Key.Key_Space, Qt.Key.Key_Comma, Qt.Key.Key_Backspace)
_COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class _Faces(QLineEdit):
    def event(self, event: QEvent) -> bool:
        # Undo belongs to the battle, and the key that blanks the players' screen must always work.
        key = event if event.type() == QEvent.Type.ShortcutOverride else None
        if isinstance(key, QKeyEvent) and (
            key.matches(QKeySequence.StandardKey.Undo) or key.key() == Qt.Key.Key_B
        ):
            event.ignore()
            return True
        return super().event(event)


class DiceBar(Panel):
    def __init__(self, game: OpenBattle, canvas: Canvas) -> None:
        super().__init__()
        self._game, self._canvas = game, canvas
        self.question: Question | None = None
        self.error = ""
        self.faces = _Faces()
        self.faces.setAccessibleName("The faces rolled")
        self.faces.setFont(font(19, "bold"))
        self.faces.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.faces.setFixedSize(124, 42)
        self.faces.setToolTip(
            tip("Type the faces or their total, before any bonus, then Enter. Enter alone lets the app roll.")
        )
        self.faces.returnPressed.connect(self._enter)
        self.faces.textEdited.connect(self._typed)
        self.roll_button = Button("Roll for me", game.answer, icon="dice")
        self.pick_button = Button("", self._pick, icon="grid")
        self.pick_button.setAccessibleName("Pick the total")
        self.pick_button.setToolTip(tip("Click the total that was rolled"))
        self.options: list[Button] = []
        # For options that are too many or too long for buttons.
        self.list = QComboBox()
        self.list.setAccessibleName("The choices")
        self.list.setFixedSize(250, 36)
        self._row = side_by_side(self, margins=QMargins(14, 2, 10, 0))
        self._row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        self._row.addStretch()
        cancel = Button("", lambda: game.attempt(game.controller.undo), icon="cross", tone="flat")
        cancel.setToolTip(tip("Cancel the order (Ctrl+Z)"))
        for widget in (self.list, self.faces, self.pick_button, self.roll_button, cancel):
            self._row.addWidget(widget)
        self.list.hide()
        self.setFixedHeight(BAR_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def ask(self, question: Question | None) -> None:
        if question is not self.question:
            self.question, self.error = question, ""
            self.faces.clear()
            self._offer(question.options if isinstance(question, Choice) else {})
        rolling = isinstance(question, Roll)
        self.faces.setVisible(rolling)
        self.roll_button.setVisible(rolling)
        self.pick_button.setVisible(isinstance(question, Roll) and bool(totals_of(question)))
        if isinstance(question, Roll):
            self.faces.setPlaceholderText("each face" if question.face_band else question.on_the_dice)
        self.update()

    def wants(self, event: QKeyEvent) -> bool:
        """Whether a key is part of an answer to the question."""
        if not self.question or event.modifiers() & _COMMANDING:
            return False
        if event.text().isdecimal() or event.key() in ENTER:
            return True
        return event.key() in _IN_FACES if isinstance(self.question, Roll) else bool(self._answer_for(event))

    @property
    def answer_box(self) -> QWidget:
        """The part of the bar that takes the keys of an answer."""
        choices = self if self.list.isHidden() else self.list
        return self.faces if isinstance(self.question, Roll) else choices

    def _offer(self, options: dict[str, str]) -> None:
        for button in self.options:
            button.hide()
            button.deleteLater()
        listed = len(options) > 9 or sum(width_of(text, 13, "bold") + 55 for text in options.values()) > 390
        self.list.clear()
        self.list.setVisible(listed)
        if listed:
            for option, text in options.items():
                self.list.addItem(text, option)
            self.options = [
                Button(
                    "Choose", lambda: self._game.answer(self.list.currentData()), key="Enter", tone="primary"
                )
            ]
        else:
            self.options = [
                Button(text, partial(self._game.answer, option), key=_KEYS.get(option, str(number)))
                for number, (option, text) in enumerate(options.items(), start=1)
            ]
        for place, button in enumerate(self.options, start=2):
            self._row.insertWidget(place, button)
            button.show()

    def _answer_for(self, event: QEvent) -> str | None:
        """Return the option that this event picks, if it is a press of Y, N or L."""
        if not isinstance(event, QKeyEvent) or not isinstance(self.question, Choice):
            return None
        return next((each for each in self.question.options if _KEYS.get(each) == event.text().upper()), None)

    def event(self, event: QEvent) -> bool:
        # Y and N answer the question, whatever else they are the shortcuts of.
        if event.type() == QEvent.Type.ShortcutOverride and self._answer_for(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if answer := self._answer_for(event):
            self._game.answer(answer)
        elif event.key() in ENTER and not self.list.isHidden():
            self.options[0].click()
        elif self.list.isHidden() and event.text().isdecimal() and 0 < int(event.text()) <= len(self.options):
            self.options[int(event.text()) - 1].click()
        else:
            event.ignore()

    def _pick(self) -> None:
        def enter(total: int) -> None:
            self.faces.setText(str(total))
            self._enter()

        if isinstance(self.question, Roll):
            TotalPicker(self.pick_button, self.question, enter)

    def _typed(self) -> None:
        self.error = ""
        self.update()

    @property
    def reading(self) -> str:
        """How the text in the box would be taken, if Enter were pressed now."""
        if isinstance(self.question, Roll) and self.faces.text().strip():
            with suppress(BadInput):
                return reading_of(read_faces(self.faces.text(), self.question), self.question)
        return ""

    def _enter(self) -> None:
        if not isinstance(self.question, Roll):
            return
        try:
            faces = read_faces(self.faces.text(), self.question) if self.faces.text().strip() else None
        except BadInput as error:
            self.error = f"{capitalised(str(error))}. Type it again."
            self.faces.selectAll()
            self.update()
        else:
            self._game.answer(faces)

    def draw(self, ink: Ink) -> None:
        self.fill(ink, mix(THEME.window, GOLD, 0.13).name())
        ink.box(self.rect().toRectF().adjusted(0, 0, 0, 2 - BAR_HEIGHT), GOLD)
        question = self.question
        if not question:
            return
        sprite = self._canvas.battle_scene.sprite(question.unit or "")
        if isinstance(look := sprite and getattr(sprite.look, "chip", sprite.look), TokenLook):
            paint_chip(ink, look, QPointF(33, 35), 38)
        else:
            ink.icon("dice", QPointF(33, 35), 32, THEME.accent)
        right: float = next(w for w in (self.list, *self.options, self.faces) if not w.isHidden()).x() - 14
        lead, detail = "Choose", question.detail
        if isinstance(question, Roll):
            lead = f"{self._roller(question)} {question.wanted}"
            right -= self._draw_needed(ink, question, right)
        x = 62 + ink.text(lead, 62, 25, 14, THEME.accent, "bold") + 9
        if isinstance(question, Roll) and width_of(question.title, 14, "bold") > right - x:
            # On a small screen, what the roll is for goes on the second line.
            detail = " · ".join(filter(None, [question.title, detail]))
        else:
            ink.text(question.title, x, 25, 14, THEME.text, "bold", room=max(20, right - x))
        colour = THEME.bad if self.error else THEME.text if self.reading else THEME.muted
        ink.text(self.error or self.reading or detail, 62, 46, 12, colour, room=max(20, right - 62))
        self.spot(ink, "question", self.rect().toRectF(), f"{question.title}\n{question.detail}")

    def _roller(self, roll: Roll) -> str:
        piece = getattr(self._game.controller.state, "everyone", {}).get(roll.unit)
        return f"{piece.player[:24]}, roll" if piece and piece.player else "Roll"

    def _draw_needed(self, ink: Ink, roll: Roll, right: float) -> float:
        chance = roll.chance()
        if chance is None:
            return 0
        needed = "Cannot fail" if chance == 1 else f"{roll.needed} or more" if chance else "Cannot succeed"
        wide = ink.text(needed, right, 25, 16, THEME.text, "bold", align=RIGHT)
        return 18 + max(
            wide, ink.text(f"{roll.on_the_dice} · {percent(chance)}", right, 46, 12, THEME.muted, align=RIGHT)
        )

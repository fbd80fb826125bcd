"""The field in which an army is typed: it says what it understood, and asks about the rest."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from battlemap.drawing.ink import Ink, pen, width_of
from battlemap.drawing.palette import THEME
from battlemap.files.library import forget, keep
from battlemap.rules.armies.lines.doubts import WORDS, Doubt, everything, explained
from battlemap.rules.armies.lines.understood import ArmyReader, Understood
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import capitalised
from battlemap.ui.bestiary.army_box import ArmyBox
from battlemap.ui.bestiary.meanings import Meanings
from battlemap.ui.widgets.basics import Page, label, stacked, timer
from battlemap.ui.widgets.forms import Form

_ROW, _GAP, _MOST_CANDIDATES, _MOST_IN_A_TIP = 27, 5, 10, 40
_OTHER = "Something else…"
Chip = tuple[str, Callable[[], object]]


class Beneath(Page):
    """A few words, followed by as many `chips` as fit in some rows. Those in `last` are always shown."""

    def __init__(self, rows: int) -> None:
        super().__init__()
        self.text, self.about, self.asking, self._rows = "", "", False, rows
        self.chips, self.last = list[Chip](), list[Chip]()

    def _laid_out(self, chips: list[Chip]) -> list[QRectF]:
        x, y, places = width_of(self.text, 12) + 2 * _GAP, 3, []
        for name, _ in chips:
            width = min(width_of(name, 12, "bold") + 16, self.width() - 2)
            if x + width >= self.width():
                x, y = 1, y + _ROW
            places.append(QRectF(x, y, width, _ROW - 4))
            x += width + _GAP
        return places

    def compose(self, ink: Ink) -> float:
        chips = list(self.chips)
        while chips and self._laid_out(chips + self.last)[-1].top() > self._rows * _ROW:
            chips.pop()
        colour = THEME.accent if self.asking else THEME.muted
        width = ink.text(self.text, 2, _ROW / 2 + 1, 12, colour, room=self.width() - 2)
        self.spot(ink, "reading", QRectF(0, 0, width + 4, _ROW), self.about)
        places = self._laid_out(shown := chips + self.last)
        for (name, click), place in zip(shown, places, strict=True):
            ink.box(place, THEME.raised, 6, pen(THEME.line))
            ink.centred(name, QPointF(place.center()), 12, THEME.text, place.width() - 8)
            self.spot(ink, name, place, "Alt+Down" if name == _OTHER else "", click)
        return places[-1].bottom() + 1 if places else _ROW


class ArmyField(QWidget):
    # The library has learnt what a word means, or has forgotten it.
    taught = Signal()

    def __init__(self, reader: ArmyReader, text: str = "", hint: str = "", *, narrow: bool = False) -> None:
        super().__init__()
        self.reader = reader
        # Returns the line of the army that this one faces, which can bear on how it is divided.
        self.enemy: Callable[[], str] = str
        # Returns whether the text is meant as an army, where it can be something else.
        self.is_army: Callable[[], bool] = lambda: True
        self.understood = True
        self.box, self.beneath = ArmyBox(1 if narrow else 2), Beneath(5 if narrow else 2)
        self.fault = label(tone="bad", wrap=True, size=12)
        self.fault.setContentsMargins(2, 5, 0, 5)
        self.note = label(tone="muted", wrap=True, size=12)
        self.note.setContentsMargins(2, 0, 0, 3)
        self._doubt: Doubt | None = None
        stacked(self, self.box, self.beneath, self.note, self.fault)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setFocusProxy(self.box)
        self.box.setPlaceholderText(hint)
        self.box.setPlainText(text)
        self._quiet = timer(self, self.refresh, 150)
        self.box.textChanged.connect(self._quiet.start)
        self.box.paused.connect(self.refresh)
        self.box.asked.connect(self._search)
        self.refresh()

    def refresh(self) -> None:
        """Read the line again. Nothing is held against an entry that is still being typed."""
        self._quiet.stop()
        is_army, reading, fault = self.is_army(), Understood(), ""
        text = self.box.toPlainText() if is_army else ""
        try:
            reading = self.reader.read(text, self.enemy())
        except BadInput as error:
            fault = capitalised(str(error))
        self.understood = not fault
        doubts = [each for each in self.reader.doubts(text) if each.means or not self.box.is_typing(each)]
        self.box.mark(doubts)
        here, unknown = filter(self.box.is_at, doubts), (each for each in doubts if not each.means)
        self._doubt = (None if self.box.typing else next(here, None)) or next(unknown, None)
        self._say(reading, "" if self._doubt or self.box.typing else fault)
        self.beneath.setVisible(is_army and not self.fault.text())

    def _say(self, reading: Understood, fault: str = "") -> None:
        line, doubt = self.beneath, self._doubt
        line.text, line.about = reading.in_short, "\n".join(reading.entries[:_MOST_IN_A_TIP])
        line.asking, line.chips, line.last = bool(doubt and not doubt.means), [], []
        if doubt and doubt.means:
            line.text = f"{line.text} · “{doubt.word[:30]}” means {doubt.means}".removeprefix(" · ")
            line.last = [(_OTHER, self._search), ("Forget it", partial(self._teach, doubt.word, ""))]
        elif doubt:
            line.text, line.about = f"What is “{doubt.word[:30]}”?", "Your library will remember the answer."
            names = doubt.candidates[:_MOST_CANDIDATES]
            line.chips = [(name, partial(self._teach, doubt.word, name)) for name in names]
            line.last = [(_OTHER, self._search)]
        line.setAccessibleName(line.text)
        line.refresh()
        self.note.setText(reading.note)
        self.note.setVisible(bool(reading.note))
        self._complain(fault)

    def _complain(self, fault: str) -> None:
        self.fault.setText(fault)
        self.fault.setVisible(bool(fault))

    def _search(self) -> None:
        if doubt := self._doubt:
            names = [*doubt.candidates, *sorted(everything(self.reader.library))]
            Meanings(self.box, names, partial(self._teach, doubt.word))

    def _teach(self, word: str, means: str) -> None:
        """Have the library remember what a word means or, with no meaning, forget it."""
        try:
            keep(WORDS, [explained(word, means, self.reader.library)]) if means else forget(WORDS, word)
        except BadInput as error:
            self._complain(capitalised(str(error)))
            return
        self.box.finish_word()
        self.taught.emit()


def add_army_field(
    form: Form, key: str, caption: str, reader: ArmyReader, text: str = "", hint: str = ""
) -> ArmyField:
    field = ArmyField(reader, text, hint)
    form.own_field(key, caption, field.box, field.box.toPlainText, field.box.setPlainText, field)
    field.taught.connect(lambda: form.complain(""))
    form.setMinimumWidth(max(560, form.minimumWidth()))
    return field

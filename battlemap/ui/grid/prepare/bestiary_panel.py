"""The bestiary as a narrow panel: one line to search or to type a unit in, filters, and the list."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QGridLayout,
    QMenu,
    QWidget,
)

from battlemap.drawing.ink import RIGHT, Ink, font
from battlemap.drawing.palette import THEME, faded
from battlemap.files.bestiary import Bestiary, Entry, Filters
from battlemap.files.library import forget, keep, library, own
from battlemap.rules.armies.force import Force
from battlemap.rules.armies.lines.line import is_an_army, read_line
from battlemap.rules.armies.lines.understood import ArmyReader
from battlemap.rules.armies.muster import muster
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import counted
from battlemap.rules.grid.model.unit_card import MOST_SPACE, Size
from battlemap.ui.bestiary.army_field import ArmyField
from battlemap.ui.bestiary.figures import in_brief, in_full
from battlemap.ui.grid.prepare.quick_entry import MOST_LENGTH, QuickUnit, is_entry, name_being_typed, parse
from battlemap.ui.widgets.basics import Button, label, menu_text, stacked, tip
from battlemap.ui.widgets.fault_guard import Guarded
from battlemap.ui.widgets.pasted_pictures import has_picture
from battlemap.ui.widgets.rows import RowList

_CHALLENGES = {
    "Any CR": (0, 30),
    "CR 0–1/4": (0, 0.25),
    "CR 1/2–1": (0.5, 1),
    "CR 2–4": (2, 4),
    "CR 5–10": (5, 10),
    "CR 11–16": (11, 16),
    "CR 17+": (17, 30),
}
_SIZES = {"Any size": None} | {size.label: size.value for size in Size}
_SOURCES = {"All": None, "Mine": True, "SRD": False}
_EXAMPLES = (
    "A name, a unit or an army:\n200 orcs\n50 knights on warhorses\n100 goblins and 4 ogres\nBR 12\n"
    "3000 spearmen, 500 elf archers, ram"
)


class CreatureList(RowList):
    def __init__(self, chosen: Callable[[Entry], None], forgotten: Callable[[Entry], None]) -> None:
        super().__init__("Creatures")
        self.entries: list[Entry] = []
        self._chosen, self._forgotten = chosen, forgotten

    def offer(self, entries: list[Entry]) -> None:
        self.entries, self.current = entries, -1
        self.lay_out()
        self.verticalScrollBar().setValue(0)

    def heights(self) -> list[float]:
        return [40.0] * len(self.entries)

    def draw_row(self, ink: Ink, index: int, rect: QRectF) -> None:
        entry = self.entries[index]
        creature, right, y = entry.creature, rect.right() - 6, rect.top()
        if index == self.current:
            ink.box(rect.adjusted(7, 1, -1, -1), faded(THEME.accent, 0.14), 7)
        taken = ink.text(f"CR {creature['cr']}", right, y + 13, 11, THEME.muted, "bold", align=RIGHT)
        ink.text(creature["name"], 13, y + 13, 13, THEME.text, "bold", room=right - taken - 19)
        taken = ink.text("mine", right, y + 29, 11, THEME.accent, align=RIGHT) + 4 if entry.mine else 0
        ink.text(in_brief(creature), 13, y + 29, 11, THEME.muted, room=right - taken - 13)

    def tip_for(self, index: int) -> str:
        return in_full(self.entries[index].creature)

    def clicked(self, index: int, modifiers: Qt.KeyboardModifier) -> None:
        self.viewport().update()
        self._chosen(self.entries[index])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.current if by_key else self.row_at(QPoint(event.pos()))
        if index is not None and index >= 0 and (entry := self.entries[index]).mine:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            text = menu_text(f"Remove {entry.creature['name']} from my library")
            menu.addAction(text).triggered.connect(lambda: self._forgotten(entry))
            menu.popup(event.globalPos())


class BestiaryPanel(Guarded, QWidget):
    # An `Entry`'s creature, clicked while the line holds a search.
    picked = Signal(object)
    # A `QuickUnit` whenever the line changes, or None if it holds none.
    typed = Signal(object)
    # The `QuickUnit` on which Enter was pressed, or that a click on the list completed.
    entered = Signal(object)
    # The `Force` of an army on which Enter was pressed.
    mustered = Signal(object)
    import_wanted = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.unit: QuickUnit | None = None
        self.army: Force | None = None
        self._bestiary, self._damage = Bestiary(with_own=False), ""
        self._removed: Entry | None = None
        self.field = ArmyField(ArmyReader(library), hint="Search, or “200 orcs”", narrow=True)
        self.field.is_army = lambda: self._is_entry and not self.unit
        self.field.taught.connect(self._update)
        self.line = self.field.box
        self.line.setAccessibleName("Search the bestiary, or type a unit")
        self.line.setToolTip(tip(_EXAMPLES))
        self.line.installEventFilter(self)
        self.line.textChanged.connect(self._update)
        self.challenge = self._choice("Challenge rating", _CHALLENGES)
        self.sizes, self.source = self._choice("Size", _SIZES), self._choice("Whose", _SOURCES)
        self.flying, self.ranged = QCheckBox("Flying"), QCheckBox("Ranged")
        self.status = label(tone="muted", wrap=True, size=11)
        self.status.setMinimumWidth(1)
        self.creatures = CreatureList(self._choose, self._forget)
        self.import_button = Button("Import…", self.import_wanted.emit, tone="flat")
        self.restore_button = Button("Put it back", self._restore, tone="flat")
        self._lay_out()
        self.reload()
        self.field.refresh()

    def _choice(self, name: str, options: Mapping[str, Any]) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(name)
        box.addItems(list(options))
        box.setMinimumWidth(94)
        box.setFont(font(12))
        box.currentIndexChanged.connect(self._update)
        return box

    def _lay_out(self) -> None:
        top = QGridLayout()
        top.setContentsMargins(10, 8, 10, 4)
        top.setSpacing(5)
        top.addWidget(self.field, 0, 0, 1, 2)
        cells = (self.challenge, self.sizes, self.flying, self.ranged, self.source, self.import_button)
        for number, widget in enumerate(cells):
            top.addWidget(widget, 1 + number // 2, number % 2)
            top.setColumnStretch(number % 2, 1)
        for box in (self.flying, self.ranged):
            box.setFont(font(12))
            box.toggled.connect(self._update)
        for button in (self.import_button, self.restore_button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top.addWidget(self.status, 4, 0, 1, 2)
        top.addWidget(self.restore_button, 5, 0, 1, 2)
        page = stacked(self)
        page.addLayout(top)
        page.addWidget(self.creatures, 1)

    def reload(self) -> None:
        """Read the library again. If it is damaged, the SRD's creatures are still listed."""
        try:
            if own("creatures") != self._bestiary.own:
                self._bestiary = Bestiary()
            self._damage = ""
        except BadInput as error:
            self._bestiary, self._damage = Bestiary(with_own=False), str(error)
        self._update()

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def filters(self) -> Filters:
        return Filters(
            *_CHALLENGES[self.challenge.currentText()],
            _SIZES[self.sizes.currentText()],
            self.flying.isChecked(),
            self.ranged.isChecked(),
            _SOURCES[self.source.currentText()],
        )

    @property
    def _is_entry(self) -> bool:
        # A name such as "3rd Legion" is searched for, not counted.
        text = self.line.toPlainText()[:MOST_LENGTH]
        return (is_entry(text) or is_an_army(text)) and not self._bestiary.named(text)

    def _update(self) -> None:
        text, unit, entry = self.line.toPlainText(), None, self._is_entry
        try:
            sought = name_being_typed(text)[1] if entry else text[:MOST_LENGTH]
            self.creatures.offer(found := self._bestiary.search(sought, self.filters()))
            unit = parse(text, self._bestiary) if entry and len(text) <= MOST_LENGTH else None
            said = str(unit) if unit else counted(len(found), "creature") if found else "No creature matches"
        except BadInput as error:
            said = str(error)
        self.army = None
        if entry and not (unit and unit.space <= MOST_SPACE):
            try:
                self.army, said = muster(read_line(text, library), library), "Enter draws them up"
            except BadInput:
                # The field says what is wrong. While a name is half typed, the unit's complaint offers more.
                said = said if self.line.typing and not (unit or self.field.beneath.asking) else ""
            unit = None
        self._say(said)
        if unit != self.unit:
            self.unit = unit
            self.typed.emit(unit)

    def _say(self, text: str) -> None:
        self.status.setText(f"{text}\n{self._damage}".strip())
        self.status.setToolTip(tip(self._damage))
        self.restore_button.hide()

    def _choose(self, entry: Entry) -> None:
        text = self.line.toPlainText()
        if not is_entry(text) or self._bestiary.named(text) or (self.unit and self.unit.br):
            self.picked.emit(entry.creature)
            return
        before, name = name_being_typed(text)
        after = " ".join(text.split())[len(before) + len(name) :]
        self.line.setPlainText(f"{before}{entry.creature['name']}{after}")
        if self.unit:
            self.entered.emit(self.unit)
        elif self.army:
            self.mustered.emit(self.army)

    def _forget(self, entry: Entry) -> None:
        if self._change(lambda: forget("creatures", entry.creature["name"])):
            self._removed = entry
            self._say(f"{entry.creature['name']} is removed from your library.")
            self.restore_button.show()

    def _restore(self) -> None:
        if removed := self._removed:
            self._change(lambda: keep("creatures", [removed.creature]))

    def _change(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except BadInput as error:
            self._say(str(error))
            return False
        self.reload()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Handle keys in the search line: Up and Down choose a row, and Enter takes it or the unit typed."""
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride and event.matches(QKeySequence.StandardKey.Paste):
            # Several lines are a stat block. That, or a picture, is left to the window's own Paste.
            return has_picture() or QApplication.clipboard().text().strip().count("\n") > 2
        if event.type() != QEvent.Type.KeyPress or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            return False
        rows = self.creatures
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            rows.keyPressEvent(event)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        elif self.unit and rows.current < 0:
            self.entered.emit(self.unit)
        elif self.army and rows.current < 0:
            self.mustered.emit(self.army)
        elif rows.entries and (rows.current >= 0 or not is_entry(self.line.toPlainText())):
            rows.current = max(rows.current, 0)
            rows.clicked(rows.current, event.modifiers())
        else:
            self.line.finish_word()
        return True

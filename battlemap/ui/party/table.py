"""The party's table: a row for each player, and a line under it in which more are typed or pasted."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QLineEdit,
    QMenu,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from battlemap.files.library import library
from battlemap.rules.armies.party.callings import Callings
from battlemap.rules.armies.party.reading import read_party
from battlemap.rules.armies.party.seat import ALONE, MOST_SEATS, Seat, joined
from battlemap.rules.core.characters.sheets import MOST_LEVELS
from battlemap.rules.core.errors import BadInput, require_at_most
from battlemap.rules.core.names import capitalised, counted, few, fold
from battlemap.rules.core.sides import Roller
from battlemap.ui.party import kept
from battlemap.ui.party.file_drops import FileDrops
from battlemap.ui.preferences import Preferences
from battlemap.ui.widgets.basics import Button, label, menu_text, tip
from battlemap.ui.widgets.file_dialogs import ask_for_files
from battlemap.ui.widgets.numbers import NumberBox, require_numbers

if TYPE_CHECKING:
    from battlemap.files.characters.hero_sheet import Imported

_COLUMNS = {"Player": 3, "Character": 3, "Class": 0, "Level": 0, "Company": 4, "Who rolls": 0}
_ROLLERS: dict[object, str] = {Roller.TYPED: "They roll", Roller.APP: "The app", None: "As their side"}
# More rows than this scroll.
_ROWS_SHOWN = 6


class _Choice(QComboBox):
    """A list of captions, each of which stands for a value."""

    def __init__(self, letters: int) -> None:
        super().__init__()
        self.values: list[object] = []
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)

    def offer(self, options: Mapping[object, str], value: object) -> None:
        self.blockSignals(True)
        self.values = list(options)
        self.clear()
        self.addItems([text[:48] for text in options.values()])
        self.setCurrentIndex(self.values.index(value) if value in options else 0)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        self.blockSignals(False)


class _Entry(QLineEdit):
    """The line in which seats are typed. Enter, a paste of several lines or leaving it hands them over."""

    given = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._before = ""
        self.textChanged.connect(self._follow)

    def _follow(self, text: str) -> None:
        before, self._before = self._before, text
        if text.count("\n") > before.count("\n"):
            self.given.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.text().strip():
            self.given.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() is Qt.FocusReason.TabFocusReason:
            self.given.emit()


class PartyTable(QWidget):
    """Shows `rows`, and emits `changed` whenever the GM alters them."""

    changed = Signal()

    def __init__(self, seats: Iterable[Seat] = ()) -> None:
        super().__init__()
        self.rows = list(seats)
        # Each row's widgets, by their column's heading.
        self.cells: list[dict[str, QWidget]] = []
        # What their files held that the heroes have not, by their folded names.
        self._left_out: dict[str, str] = {}
        self._companies: Mapping[str, str] = {}
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.entry, self.fault = _Entry(), label(tone="bad", wrap=True)
        self.entry.setPlaceholderText("Type or paste the party: Ana: Ilsa, wizard 7")
        self.entry.setAccessibleName("Add players")
        self.entry.given.connect(self._take_typed)
        self.from_library = Button("My party", self._take_kept).by_keyboard()
        self.buttons = QGridLayout()
        self.buttons.addWidget(self.entry, 0, 0)
        self.buttons.addWidget(self.from_library, 0, 1)
        self.from_file = Button("From a file…", self._choose_files).by_keyboard()
        self.from_file.setToolTip(
            tip("Characters from Foundry or D&D Beyond. You can also drop their files here.")
        )
        self.buttons.addWidget(self.from_file, 0, 2)
        self._drops, self.note = FileDrops(self, self._take_files), label(tone="muted", wrap=True)
        self.note.hide()
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(self._area)
        page.addLayout(self.buttons)
        page.addWidget(self.note)
        page.addWidget(self.fault)
        self.setFocusProxy(self.entry)
        self.complain("")
        self._lay_out()

    def seats(self) -> tuple[Seat, ...]:
        """Return the rows, with any line that is still being typed. Raises BadInput if one makes no sense."""
        require_numbers(self)
        seats = joined(self.rows, read_party(self.entry.text(), library, several_names=True))
        # A PC who is in the battle already may have no player.
        named = (seat if seat.player or seat.hero else replace(seat, player=seat.character) for seat in seats)
        return tuple(seat for seat in named if seat.player or seat.character)

    def add(self, seats: Iterable[Seat]) -> None:
        """Add rows. One for a character who is there already brings their row up to date."""
        self._set_rows(joined(self.rows, seats))

    def add_characters(self, found: Sequence["Imported"], faults: Sequence[str]) -> None:
        """Add the characters of some files, and say what was left out and which files could not be read."""
        from battlemap.files.characters.seats import with_character

        self._left_out |= {fold(each.name): each.left_out for each in found}
        try:
            self._set_rows(reduce(with_character, found, self.rows))
        except BadInput as error:
            found, faults = (), [*faults, str(error)]
        cut = {each.name: each.left_out for each in found if each.left_out}
        # A sentence for each would push the form off a small screen.
        several = f"Something was left out of {few([*cut], 'characters')}. Point at a name to see what."
        self.note.setText(several if len(cut) > 1 else "".join(cut.values()))
        self.note.setVisible(bool(cut))
        others = f". {counted(len(faults) - 1, 'other file')} could not be read either." if faults[1:] else ""
        self.complain("".join(faults[:1]) + others)
        self.fault.setToolTip(tip("\n".join(faults[1:])))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._drops.watch()

    def _choose_files(self) -> None:
        kinds = "Foundry and D&D Beyond characters (*.json *.txt)"
        if paths := ask_for_files(self, Preferences(), "Add characters", kinds):
            self._take_files(paths)

    def _take_files(self, paths: Sequence[Path]) -> None:
        from battlemap.files.characters.reading import read_characters

        self.add_characters(*read_characters(paths))

    def _set_rows(self, rows: list[Seat]) -> None:
        require_at_most(MOST_SEATS, len(rows), "rows", holder="a party")
        self.rows = rows
        self._lay_out()
        self.changed.emit()

    def set_companies(self, names: Mapping[str, str]) -> None:
        """Offer these units, by id, as companies. Any other that a row has is left to the app."""
        if names != self._companies:
            self._companies, self.rows = names, [seat.among(names) for seat in self.rows]
            for number in range(len(self.rows)):
                self._offer_companies(number)

    def complain(self, message: str) -> None:
        self.fault.setText(capitalised(message))
        self.fault.setVisible(bool(message))

    def _take_typed(self) -> None:
        try:
            seats = read_party(self.entry.text(), library, several_names=True)
            if seats:
                self.entry.clear()
                self.add(seats)
        except BadInput as error:
            self.complain(str(error))
        else:
            self.complain("")

    def _take_kept(self) -> None:
        """Add whoever of the GM's party has no row or, if some were not in the last battle, offer each."""

        def take(seats: Sequence[Seat]) -> None:
            try:
                self.add(seats)
            except BadInput as error:
                self.complain(str(error))

        usual, everyone = self._absent(), self._absent(away_too=True)
        if usual == everyone:
            take(usual)
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if usual:
            menu.addAction("Those of the last battle", partial(take, usual))
        for seat in everyone[:40]:
            caption = f"{seat.name}, level {seat.level} {seat.character_class.lower()}".strip()
            menu.addAction(menu_text(caption), partial(take, [seat]))
        menu.popup(self.from_library.mapToGlobal(self.from_library.rect().bottomLeft()))

    def _absent(self, *, away_too: bool = False) -> list[Seat]:
        """Return those of the GM's party who have no row."""
        here = {fold(seat.name) for seat in self.rows}
        try:
            return [seat for seat in kept.seats(away_too=away_too) if fold(seat.name) not in here]
        except BadInput as error:
            self.complain(str(error))
            return []

    def _remove(self, number: int) -> None:
        self._set_rows([*self.rows[:number], *self.rows[number + 1 :]])

    def _lay_out(self) -> None:
        body, self.cells = QWidget(), []
        grid = QGridLayout(body)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for column, (heading, stretch) in enumerate(_COLUMNS.items()):
            grid.addWidget(label(heading, "muted"), 0, column)
            grid.setColumnStretch(column, stretch)
        known = Callings(library).names.values()
        for number, seat in enumerate(self.rows):
            self.cells.append(self._cells_for(number, seat, known))
            self._offer_companies(number)
            for column, (heading, cell) in enumerate(self.cells[-1].items()):
                cell.setAccessibleName(f"{heading}, row {number + 1}")
                grid.addWidget(cell, number + 1, column)
        if old := self._area.takeWidget():
            # It may hold the button whose click is being handled.
            old.setParent(self)
            old.hide()
            old.deleteLater()
        self._area.setWidget(body)
        shown = min(1, (_ROWS_SHOWN + 0.6) / (len(self.rows) + 0.6))
        self._area.setFixedHeight(round(body.sizeHint().height() * shown))
        self._area.setMinimumWidth(body.minimumSizeHint().width() + 10)
        self._area.setVisible(bool(self.rows))
        self.from_library.setVisible(bool(self._absent(away_too=True)))

    def _cells_for(self, number: int, seat: Seat, known: Iterable[str]) -> dict[str, QWidget]:
        player, character = QLineEdit(seat.player), QLineEdit(seat.character)
        calling, company, dice = _Choice(7), _Choice(7), _Choice(7)
        level = NumberBox(1, MOST_LEVELS, seat.level)
        classes = sorted({*known, seat.character_class} - {""})
        calling.offer({"": "None", **{name: name for name in classes}}, seat.character_class)
        dice.offer({key: text for key, text in _ROLLERS.items() if key or not seat.dice}, seat.dice)
        character.setPlaceholderText(seat.name or "No hero")
        level.setEnabled(bool(seat.name))
        for key, edit in (("player", player), ("character", character)):
            edit.setMaxLength(120)
            edit.setMinimumWidth(70)
            edit.setCursorPosition(0)
            edit.setToolTip(tip(self._left_out.get(fold(seat.name), "")))
            edit.textChanged.connect(lambda text, key=key: self._edit(number, key, " ".join(text.split())))
        for key, box in (("character_class", calling), ("company", company), ("dice", dice)):
            box.currentIndexChanged.connect(lambda at, k=key, b=box: self._edit(number, k, b.values[at]))
        level.valueChanged.connect(partial(self._edit, number, "level"))
        remove = Button("×", partial(self._remove, number), tone="flat")
        remove.setToolTip("Take this row away")
        return dict(
            zip(
                [*_COLUMNS, "Remove"], (player, character, calling, level, company, dice, remove), strict=True
            )
        )

    def _choice(self, number: int, heading: str) -> _Choice:
        box = self.cells[number][heading]
        assert isinstance(box, _Choice)
        return box

    def _offer_companies(self, number: int) -> None:
        box = self._choice(number, "Company")
        options: dict[object, str] = {None: "Best suited", ALONE: "Alone"}
        box.offer(options | dict(self._companies.items()), self.rows[number].company)

    def _edit(self, number: int, key: str, value: object) -> None:
        seat = self.rows[number] = replace(self.rows[number], **{key: value})  # type: ignore[arg-type]
        if key == "character_class" and not seat.dice and not seat.hero:
            self.rows[number] = replace(seat, dice=Roller.TYPED)
            self._choice(number, "Who rolls").setCurrentIndex(0)
        character, level = (self.cells[number][heading] for heading in ("Character", "Level"))
        assert isinstance(character, QLineEdit)
        character.setPlaceholderText(seat.name or "No hero")
        level.setEnabled(bool(seat.name))
        # A player has one way of rolling, however many rows they have.
        for row, other in enumerate(self.rows if key == "dice" else ()):
            box = self._choice(row, "Who rolls")
            if fold(other.player) == fold(seat.player) and value in box.values:
                box.setCurrentIndex(box.values.index(value))
        self.changed.emit()

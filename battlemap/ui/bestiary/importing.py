"""Importing creatures: what a file holds is shown first, and nothing is added until the GM says so."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Signal
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QVBoxLayout, QWidget

from battlemap.drawing.background_job import Job
from battlemap.drawing.ink import Ink, font
from battlemap.drawing.palette import THEME
from battlemap.files.bestiary import Entry, keep_found, remarks, replaced
from battlemap.files.creatures import SUFFIXES, Found, Reading, read_creatures, read_pasted
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import counted
from battlemap.rules.core.system import Json
from battlemap.ui.bestiary.figures import count_of_specials, in_full, specials, speed_of
from battlemap.ui.widgets.basics import Button, Panel, label, screen_of
from battlemap.ui.widgets.dialog import Dialog
from battlemap.ui.widgets.rows import RowList

FILE_KINDS = f"Creatures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
_COLUMNS = {
    "Creature": 190,
    "CR": 42,
    "Size": 84,
    "Speed": 76,
    "Dex": 42,
    "Stealth": 58,
    "Perception": 78,
    "Passive": 60,
    "Range": 56,
    "HP": 42,
    "AC": 34,
    "Replaces": 96,
}


def import_creatures(
    parent: QWidget, path: Path | str, added: Callable[[], object] = lambda: None
) -> "ImportDialog":
    """Show what a file or pasted text holds, or why it cannot be read. `added` is called if any is kept."""
    dialog = ImportDialog(parent, path)
    dialog.added.connect(added)
    dialog.show()
    dialog.activateWindow()
    return dialog


def _draw_cells(ink: Ink, cells: Sequence[str], y: float, size: int, colours: Sequence[str]) -> None:
    x = 10
    for cell, width, colour in zip(cells, _COLUMNS.values(), colours, strict=True):
        ink.text(cell, x, y, size, colour, "bold" if x == 10 or size < 12 else "", room=width - 6)
        x += width


def _as_kept(found: Found, old: Entry | None) -> Json:
    return found.in_place_of(old.creature if old else None)


class _Headings(Panel):
    def draw(self, ink: Ink) -> None:
        _draw_cells(ink, list(_COLUMNS), 11, 11, [THEME.muted] * len(_COLUMNS))
        ink.rule(0, self.height() - 1, self.width())


class FoundList(RowList):
    def __init__(self) -> None:
        super().__init__("Creatures read")
        self.rows: list[tuple[Found, Entry | None]] = []
        # What is assumed of them all is said once, below the list.
        self.common: set[str] = set()

    def _assumed(self, found: Found) -> list[str]:
        return [each for each in found.assumed if each not in self.common]

    def heights(self) -> list[float]:
        return [
            26 + 16 * (count_of_specials(_as_kept(found, old)) + bool(self._assumed(found)))
            for found, old in self.rows
        ]

    def draw_row(self, ink: Ink, index: int, rect: QRectF) -> None:
        found, old = self.rows[index]
        creature = _as_kept(found, old)
        cells = (
            creature["name"],
            creature["cr"],
            creature["size"].capitalize(),
            speed_of(creature),
            signed(creature["dexterity"]),
            "–" if creature["stealth"] is None else signed(creature["stealth"]),
            signed(creature["perception"]),
            str(creature["passive_perception"]),
            *(str(creature[key] or "–") for key in ("range", "hp", "ac")),
            ""
            if not old
            else f"{'yours' if old.mine else 'SRD'}{', same' if old.creature == creature else ''}",
        )
        last = THEME.accent if old and old.creature != creature else THEME.muted
        _draw_cells(ink, cells, rect.top() + 13, 12, [*[THEME.text] * (len(cells) - 1), last])
        y = rect.top() + 30
        for line in specials(creature):
            ink.text(line, 10, y, 11, THEME.muted, room=rect.width() - 20)
            y += 16
        if assumed := self._assumed(found):
            ink.text(f"Assumed: {'; '.join(assumed)}", 10, y, 11, THEME.accent, room=rect.width() - 20)
        ink.rule(0, rect.bottom(), rect.width())

    def tip_for(self, index: int) -> str:
        found, old = self.rows[index]
        lines = [
            found.place,
            *specials(_as_kept(found, old)),
            *(f"Assumed: {each}" for each in found.assumed),
        ]
        # One of the GM's own may have been spoilt by hand.
        with suppress(BadInput):
            lines += [f"\nReplaces {old.whose} {in_full(old.creature)}"] if old else []
        return "\n".join(lines)


class ImportDialog(Dialog):
    added = Signal()

    def __init__(self, parent: QWidget, path: Path | str) -> None:
        super().__init__(parent, "Import creatures")
        self.reading: Reading | None = None
        self._path = path if isinstance(path, Path) else Path("Pasted text")
        self.summary = label(f"{self._path.name}: reading…", "muted", wrap=True)
        self.found, self.remarks = FoundList(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.remarks.setAccessibleName("What was left out and assumed")
        self.only_new = QCheckBox("Add only the new names")
        self.only_new.toggled.connect(self._count)
        self.cancel_button = Button("Cancel", self.reject)
        self.add_button = Button("Add", self._add, tone="primary")
        self._lay_out()
        self._job = Job(
            partial(read_creatures, path) if isinstance(path, Path) else partial(read_pasted, path), self
        )
        self._job.done.connect(self._finish_reading)

    def _lay_out(self) -> None:
        self._headings = _Headings()
        self._headings.setFixedHeight(24)
        self.remarks.setFixedHeight(112)
        self.remarks.setFont(font(12))
        table = QVBoxLayout()
        table.setSpacing(0)
        table.addWidget(self._headings)
        table.addWidget(self.found)
        self.page.addWidget(self.summary)
        self.page.addLayout(table, 1)
        self.page.addWidget(self.remarks)
        self.add_buttons(self.cancel_button, self.add_button).insertWidget(0, self.only_new)
        for later in (self._headings, self.found, self.remarks, self.only_new, self.add_button):
            later.hide()
        self.setMinimumWidth(480)

    def _finish_reading(self) -> None:
        try:
            reading: Reading = self._job.result()
            rows = list(zip(reading.found, replaced(reading.creatures), strict=True))
        except BadInput as error:
            self.summary.hide()
            self.cancel_button.relabel("Close")
            # Not by `complain`, which would give the file's name a capital.
            self.error.setText(str(error).replace(str(self._path), self._path.name))
            self.error.show()
            self.adjustSize()
        else:
            self.reading, self.found.rows = reading, rows
            self._show(reading)

    def _show(self, reading: Reading) -> None:
        count, known = len(reading.found), sum(old is not None for _, old in self.found.rows)
        parts = [f"{self._path.name}, read as {reading.format}: {counted(count, 'creature')}."]
        if known:
            parts.append(f"{known:,} would replace one of the same name.")
        if any(old and old.mine for _, old in self.found.rows):
            parts.append("Yours can be had back from File › Replaced files.")
        if reading.bad:
            parts.append(f"{len(reading.bad):,} left out; see below.")
        self.summary.setText(" ".join(parts))
        self.found.common = {text for text, names in reading.assumptions().items() if len(names) == count > 1}
        self.remarks.setPlainText("\n".join(remarks(reading, by_name=False)))
        self.remarks.setVisible(bool(self.remarks.toPlainText()))
        self.only_new.setVisible(0 < known < count)
        for widget in (self._headings, self.found, self.add_button):
            widget.show()
        self.found.lay_out()
        self._count()
        self.add_button.setFocus()
        middle = self.geometry().center()
        self.setMinimumWidth(sum(_COLUMNS.values()) + 50)
        self.resize(self.minimumWidth(), min(620, 330 + round(sum(self.found.heights()))))
        frame, screen = self.frameGeometry(), screen_of(self).availableGeometry()
        frame.moveCenter(middle)
        left = max(screen.left(), min(frame.left(), screen.right() - frame.width()))
        self.move(left, max(screen.top(), min(frame.top(), screen.bottom() - frame.height())))

    def _wanted(self) -> list[Found]:
        return [found for found, old in self.found.rows if not (old and self.only_new.isChecked())]

    def _count(self) -> None:
        self.add_button.relabel(f"Add {counted(len(self._wanted()), 'creature')}")

    def _add(self) -> None:
        try:
            keep_found(self._wanted())
        except BadInput as error:
            self.complain(f"Nothing was added. {error}")
        else:
            self.added.emit()
            self.accept()

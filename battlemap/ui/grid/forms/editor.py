"""Writing an ability or a spell in a form, with what it will do said in plain language all the while."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from battlemap.files.library import shipped
from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.ui.grid.forms.ability_parts import Fields
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.widgets.basics import Button, label, menu_text, screen_of, scrolling
from battlemap.ui.widgets.dialog import Dialog
from battlemap.ui.widgets.forms import Values
from battlemap.ui.widgets.numbers import require_numbers

T = TypeVar("T", Ability, Spell)


class Editor(Dialog, Generic[T]):
    """The dialog round a sheet of fields. It starts blank, or from a copy of anything in `known`."""

    # The library's name for what is written here, and the words above the sheet.
    kind: str
    heading: str
    blank: str
    # The order that adds it to the battle, and that order's key for it.
    order: str
    order_key: str
    # What makes the sheet, and what a blank one holds.
    fields: Callable[[Values], Fields]
    fresh: Values
    read: Callable[[Values], T]
    words: Callable[[T], str]

    def __init__(self, gm_map: GridMap, title: str, known: Sequence[T]) -> None:
        super().__init__(gm_map.canvas, title, self.heading)
        self.map = gm_map
        self.known: Sequence[T] = known
        self.resize(840, min(640, screen_of(self).availableSize().height() - 70))
        self.source = QComboBox(maxVisibleItems=24)
        self.source.setAccessibleName("Start from")
        self.source.addItems([self.blank, *map(self.listed, known)])
        self.source.currentIndexChanged.connect(self._start_from)
        self.preview = label(wrap=True, size=18, style="italic")
        self.preview.setMinimumHeight(66)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.give_box, self.keep_box = QCheckBox(), QCheckBox("Keep it in my library, for other battles")
        self.save_button = Button("Save", lambda: self.conclude(self._save), tone="primary")
        self._area = scrolling(QWidget())
        self._lay_out()
        self._start_from(0)

    def listed(self, each: T) -> str:
        """Return its line in the list of those to start from."""
        return each.name[:40]

    def recipient(self) -> tuple[str, str] | None:
        """Return the id and the name of whoever is selected and could have what is written."""
        raise NotImplementedError

    def _lay_out(self) -> None:
        self.top.addWidget(label("Start from", "muted"))
        self.top.addWidget(self.source)
        self.page.addWidget(self._area, stretch=1)
        self.page.addWidget(self.preview)
        bottom = self.add_buttons(Button("Cancel", self.reject), self.save_button)
        bottom.insertWidget(0, self.give_box)
        bottom.insertWidget(1, self.keep_box)

    def _start_from(self, index: int) -> None:
        """Edit one of the GM's own, or copy a built-in one under a new name."""
        values = self.known[index - 1].written() if index else None
        if values and self.known[index - 1].id in shipped(self.kind):
            values["name"] = f"My {values['name'].lower()}"
        self.sheet = self.fields(values or self.fresh)
        self.sheet.lines.setContentsMargins(0, 0, 8, 0)
        self.sheet.lines.addStretch()
        self._area.setWidget(self.sheet)
        self.sheet.changed.connect(self._describe)
        self.sheet.reveal()
        self._describe()
        # The sheet is made last, and belongs between the source and the buttons.
        widgets: list[QWidget] = self.sheet.findChildren(QWidget)
        stops: list[QWidget] = [
            w for w in widgets if w.focusPolicy() & Qt.FocusPolicy.TabFocus and w.window() is self
        ]
        for before, after in pairwise([self.source, *(each for each in stops if not each.focusProxy())]):
            self.setTabOrder(before, after)
        if not index:
            self.sheet.fields["name"].setFocus()

    def _describe(self) -> None:
        try:
            self.preview.setText(self.words(self.read({"name": "It"} | self.sheet.values())))
            self.complain("")
        except BadInput as error:
            self.preview.clear()
            self.complain(str(error))
        whom = to[1] if (to := self.recipient()) else ""
        self.give_box.setText(menu_text(f"Give it to {whom[:30]}"))
        self.give_box.setChecked(
            self.give_box.isChecked() or self.give_box.isHidden() or not self.isVisible()
        )
        self.give_box.setVisible(bool(whom))

    def written(self) -> T:
        return self.read(self.sheet.values() | {"notes": self.sheet.given.get("notes", "")})

    def _save(self) -> None:
        require_numbers(self)
        written = self.written().written()
        to = self.recipient() if self.give_box.isChecked() else None
        self.map.game.submit(self.order, **{self.order_key: written}, give=to[0] if to else None)
        if self.keep_box.isChecked():
            self.map.game.keep_in_library(self.kind, written)

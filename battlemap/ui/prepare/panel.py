"""The left panel while preparing: tabs of things to put on the map, over the armies' totals."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from battlemap.ui.prepare.palette import Item, Palette, Section
from battlemap.ui.widgets.basics import scrolling, stacked

_TALLEST_FOOT = 190


class PreparePanel(QWidget):
    # Another tab has been opened.
    turned = Signal()

    def __init__(self, pages: Mapping[str, QWidget], totals: Callable[[], Sequence[Section]]) -> None:
        super().__init__()
        self.pages, self.current = dict(pages), next(iter(pages))
        self.tabs, self.totals = Palette("Tabs", self._tabs), Palette("Sides", totals)
        self._stack, self._foot = QStackedWidget(), scrolling(self.totals)
        for page in pages.values():
            self._stack.addWidget(scrolling(page) if isinstance(page, Palette) else page)
        column = stacked(self, self.tabs, self._stack, self._foot)
        column.setContentsMargins(0, 0, 0, 4)
        column.setStretch(1, 1)

    def add_page(self, name: str, page: Palette) -> None:
        self.pages[name] = page
        self._stack.addWidget(scrolling(page))

    def _tabs(self) -> list[Section]:
        tabs = [
            Item(name, partial(self.open, name), chosen=name == self.current, tip=f"Ctrl+{number}")
            for number, name in enumerate(self.pages, start=1)
        ]
        return [Section("", tabs, len(tabs))]

    def open(self, name: str) -> None:
        if name != self.current:
            self.current = name
            self.turned.emit()
        self._stack.setCurrentIndex(list(self.pages).index(name))
        self.refresh()

    def refresh(self) -> None:
        for each in (self.tabs, self.pages[self.current], self.totals):
            if isinstance(each, Palette):
                each.refresh()
        self._foot.setFixedHeight(min(self.totals.height(), _TALLEST_FOOT))

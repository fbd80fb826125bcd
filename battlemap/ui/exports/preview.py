"""What an export will look like, drawn by the code that will write it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QStackedWidget, QTableWidget, QTableWidgetItem, QTextBrowser

from battlemap.controller.chronicle import Chronicle
from battlemap.export import cards
from battlemap.export.picture import NARROWEST, Snapshot
from battlemap.export.products import Request, Work
from battlemap.export.surfaces import as_image
from battlemap.rules.core.views import Ledger
from battlemap.ui.widgets.basics import PicturePanel

WIDTH, HEIGHT = 660, 500


class Preview(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture, self.table = PicturePanel(), QTableWidget()
        self.document = QTextBrowser(openLinks=False)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        for each in (self.picture, self.document, self.table):
            self.addWidget(each)
        self.setMinimumSize(WIDTH, HEIGHT)
        self.setAccessibleName("Preview")

    def prepare(self, chronicle: Chronicle, request: Request, page: int) -> Work[str]:
        """Work out the preview in steps, show it, and return a line about the file."""
        if request.kind == "report":
            from battlemap.export.report import compile_report, render

            report = yield from compile_report(chronicle, WIDTH - 50)
            show = self.document.setHtml if request.suffix == "html" else self.document.setMarkdown
            show(render(report, request.suffix))
            self.setCurrentWidget(self.document)
            return "One file, with its pictures inside"
        if request.kind == "film":
            from battlemap.export.film import Film

            film = yield from Film.of(chronicle, min(request.width, WIDTH))
            self.show_image(film.still())
            return f"{len(film.moments)} moments, in about {film.seconds} s"
        sight = chronicle.sight()
        if request.kind == "losses":
            ledger = chronicle.presenter.ledger(sight)
            self._show_table(ledger)
            return f"{len(ledger.rows):,} rows"
        if request.kind == "cards":
            pages = cards.card_pages(sight)
            page = min(page, len(pages))
            self.show_image(as_image(cards.PAGE, pages[page - 1]))
            return f"Page {page} of {len(pages)}, A4"
        shot = Snapshot(sight, request.width, request.area)
        width = shot.size.scaled(self.size() * 2, Qt.AspectRatioMode.KeepAspectRatio).width()
        small = Snapshot(sight, max(NARROWEST, min(width, request.width)), request.area, shot.scene)
        self.show_image(small.image())
        return f"{shot.size.width():,} × {shot.size.height():,} pixels"

    def show_image(self, image: QImage) -> None:
        self.picture.show_image(image)
        self.setCurrentWidget(self.picture)

    def _show_table(self, ledger: Ledger) -> None:
        table = self.table
        table.setColumnCount(len(ledger.columns))
        table.setRowCount(len(ledger.rows))
        table.setHorizontalHeaderLabels(ledger.columns)
        for y, row in enumerate(ledger.rows):
            for x, cell in enumerate(row):
                table.setItem(y, x, QTableWidgetItem("" if cell is None else str(cell)))
        table.resizeColumnsToContents()
        self.setCurrentWidget(table)

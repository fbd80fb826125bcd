"""Reading pictures in the background, with progress and Cancel if that takes a while."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import ceil
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from battlemap.drawing.background_job import Job
from battlemap.files.decoding.reading import Reading, watcher
from battlemap.ui.widgets.basics import Button, timer
from battlemap.ui.widgets.dialog import Dialog
from battlemap.ui.widgets.progress import Progress


class PictureProgress(Dialog):
    """Starts `work` at once, and is shown by its maker. However it ends, the reading stops."""

    def __init__(self, parent: QWidget, work: Callable[[Reading], object]) -> None:
        super().__init__(parent, "Reading a picture")
        self.reading, self.progress = Reading(), Progress()
        self.job = Job(partial(self.reading.run, work), self)
        # It outlasts Cancel, after which the job ends with a complaint.
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self.cancel = Button("Cancel", self.reject)
        self.page.addWidget(self.progress)
        self.add_buttons(self.cancel)
        self.setMinimumWidth(440)
        timer(self, self._refresh, 50, repeats=True).start()
        self._soon = timer(self, self.show, 400)
        reading = self.reading
        self.destroyed.connect(lambda: reading.cancel())
        if app := QApplication.instance():
            app.aboutToQuit.connect(reading.cancel)

    def reject(self) -> None:
        self.reading.cancel()
        super().reject()

    def _refresh(self) -> None:
        reading = self.reading
        parts = [reading.name]
        if reading.count > 1:
            parts.insert(0, f"{reading.number} of {reading.count}")
        if reading.share_spent:
            parts.append(f"{ceil(reading.seconds_left)} s more at most")
        self.progress.tell(" · ".join(parts), max(reading.share_spent, (reading.number - 1) / reading.count))

    def show_soon(self) -> None:
        """Appear, unless the reading is over before the GM would wonder."""
        self._soon.start()

    def finish(self) -> None:
        self._soon.stop()
        self.reading.cancel()
        if self.isVisible():
            self.accept()
        self.deleteLater()


@contextmanager
def showing_progress(parent: QWidget, tell: Callable[[str], object]) -> Iterator[None]:
    """Keep the window answering while the block reads a scenario's pictures, and then `tell` any remarks."""
    remarks: list[str] = []

    def wait_for(work: Callable[[Reading], Any]) -> Any:
        dialog = PictureProgress(parent, work)
        try:
            if not dialog.job.wait(0.15):
                dialog.job.done.connect(dialog.accept)
                dialog.exec()
                # Quitting also ends the wait.
                dialog.reading.cancel()
            remarks.extend(dialog.reading.remarks)
            return dialog.job.result()
        finally:
            dialog.finish()

    token = watcher.set(wait_for)
    try:
        yield
    finally:
        watcher.reset(token)
    if remarks:
        tell(in_short(remarks))


def in_short(remarks: list[str]) -> str:
    more = [f"The command battlemap check lists {len(remarks) - 2} more"] if remarks[2:] else []
    return ". ".join([*remarks[:2], *more])

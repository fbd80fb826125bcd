"""When Python's garbage collector runs, so that it stays out of the way of play."""

import gc
from functools import cache

from PySide6.QtCore import QObject, QTimer


@cache
def exempt_the_code() -> None:
    """Exempt the loaded code from garbage collection, which would spend several frames on it."""
    gc.freeze()


class GarbageSweeper(QTimer):
    """Frees a closed battle's pixmaps, whose cycles the collector might not visit for many battles."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, singleShot=True, interval=0)
        self.timeout.connect(lambda: gc.collect())

"""Keeping Python's collector out of the way of play."""

import gc
from functools import cache

from PySide6.QtCore import QObject, QTimer


@cache
def exempt_the_code() -> None:
    """Once the rules are loaded. A collection that went through all of them would cost several frames."""
    gc.freeze()


class GarbageSweeper(QTimer):
    """A closed battle's pixmaps hang in cycles, which the collector might not visit for many battles."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, singleShot=True, interval=0)
        self.timeout.connect(lambda: gc.collect())

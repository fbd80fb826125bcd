"""Keeping Python's collector out of the way of play."""

import gc

from PySide6.QtCore import QObject, QTimer


class Sweeper(QTimer):
    """Started whenever a battle is opened or closed.

    A closed battle's pixmaps hang in reference cycles, which the collector might not visit for many battles.
    What is left is frozen, since a full collection in mid-turn would otherwise cost several frames.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, singleShot=True, interval=0)
        self.timeout.connect(_sweep)


def _sweep() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()

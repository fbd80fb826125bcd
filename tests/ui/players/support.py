"""Looking at the players' screen and at exports."""

import re

from PySide6.QtCore import QPointF

from battlemap.export.products import Request, produce
from battlemap.rules.core.odds import finish
from tests.ui.gm import settle

AWKWARD = ["<b>Orcs</b>", "=1+1", "Åsa 戦い | *x*"]
FORMATS = [
    *(("picture", suffix) for suffix in ("png", "svg", "pdf")),
    *(("report", suffix) for suffix in ("html", "md")),
    ("cards", "pdf"),
    ("losses", "csv"),
    ("film", "gif"),
]


def point_of(square):
    return QPointF(*square) * 20 + QPointF(10, 10)


def pixels(projection):
    """Once every tile is sharp."""
    settle()
    projection.repaint()
    while not projection.settled:
        settle()
    return projection.grab().toImage()


def exported(chronicle, kind, suffix, width=300):
    content = finish(produce(chronicle, Request(kind, suffix, width))).content
    if suffix != "pdf":
        return content
    # A PDF is stamped with the time and a random id.
    return re.sub(rb"\(D:\d+[^)]*\)|\d{4}-\d\d-\d\dT[\d:+Z-]+|uuid:[\w-]+|/ID ?\[.*?\]", b"", content)


def watched(gm, scenario):
    """Open a scenario, and return the players' window with the battle on it."""
    gm.open(scenario)
    gm.come_back()
    gm.key("B" if gm.page.projector.window.projection else "F5")
    gm.come_back()
    window = gm.page.projector.window.projection
    assert not window.blank
    return window

"""What every panel is made of: a dark plate, and words that can be read from across a room."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from battlemap.drawing.handouts import paint_handout, size_within
from battlemap.drawing.ink import Ink, Runs, paragraph, pen, plain
from battlemap.drawing.palette import Theme, faded
from battlemap.drawing.tokens import TokenLook
from battlemap.rules.core.pictures import Image
from battlemap.rules.core.views import Sight, Span

DARK = Theme()
# The smallest text is 1/45 of the screen's height.
HEIGHT, SMALLEST = 1080, 24
MARGIN, PAD = 20, 22
Looks = Mapping[str, TokenLook]


class Plate(NamedTuple):
    """One panel. `paint` draws within `rect`, and `says` is the key under which its pixels are cached."""

    rect: QRectF
    says: object
    paint: Callable[[Ink], None]
    edge: str = ""

    def draw(self, ink: Ink) -> None:
        ink.box(self.rect, faded(DARK.panel, 0.96), 16, pen(self.edge, 2.5) if self.edge else None)
        self.paint(ink)


class Words(NamedTuple):
    """A paragraph, and the space after it."""

    runs: Runs
    size: int = SMALLEST
    style: str = ""
    gap: int = 8

    def height(self, width: float) -> float:
        return paragraph(self.runs, self.size, width, self.style)[1] + self.gap


def runs_of(view: Sight, spans: Sequence[Span]) -> Runs:
    """Turn spans into runs of text, with each side's names in its colour."""
    return tuple(
        (each.text, DARK.side(view.sides[each.side].colour).name(), True)
        if each.side in view.sides
        else (each.text, DARK.text, False)
        for each in spans
    )


def words(text: str, colour: str = DARK.text, size: int = SMALLEST, style: str = "", gap: int = 8) -> Words:
    return Words(plain(text, colour), size, style, gap)


def heading(text: str) -> Words:
    return words(text, DARK.muted, style="caps", gap=10)


def column(texts: Sequence[Words], room: QRectF, edge: str = "") -> Plate | None:
    """Make a plate at the top of `room`, as tall as its words. What does not fit is left off the end."""
    width, kept, height = room.width() - 2 * PAD, [], 2.0 * PAD - 12
    for each in texts:
        if height + each.height(width) > room.height():
            break
        kept.append(each)
        height += each.height(width)
    if not kept or (len(kept) == 1 < len(texts)):
        return None

    def paint(ink: Ink) -> None:
        y = room.top() + PAD - 4
        for each in kept:
            y += ink.wrapped(each.runs, room.left() + PAD, y, each.size, width, each.style) + each.gap

    return Plate(QRectF(room.left(), room.top(), room.width(), height), kept, paint, edge)


def illustrated(
    texts: Sequence[Words],
    picture: Image | None,
    most: float,
    room: QRectF,
    edge: str,
    *,
    centred: bool = False,
) -> Plate | None:
    """Make a plate of words under a picture that is at most `most` high."""
    high = size_within(picture, room.width() - 2 * PAD, max(120, most)).height() + PAD if picture else 0
    below = column(texts, room.adjusted(0, high, 0, 0))
    if not below and not picture:
        return None
    rect = QRectF(room.left(), room.top(), room.width(), high + (below.rect.height() if below else PAD))
    drop = (room.height() - rect.height()) / 2 if centred else 0

    def paint(ink: Ink) -> None:
        with ink.aside(0, drop):
            if picture:
                box = QRectF(rect.left() + PAD, rect.top() + PAD, rect.width() - 2 * PAD, high - PAD)
                paint_handout(ink, picture, box)
            if below:
                below.paint(ink)

    return Plate(rect.translated(0, drop), (texts, picture and picture.key), paint, edge)

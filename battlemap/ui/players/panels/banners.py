"""Along the bottom: the last result, the roll that is wanted, and at the last the ending."""

from collections.abc import Sequence
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF

from battlemap.controller.bulletin import Ending, Prompt
from battlemap.drawing.ink import Ink, Runs, fitted, paragraph, pen, plain, width_of
from battlemap.drawing.palette import CREAM, GOLD, NIGHT
from battlemap.narration.log import Weight
from battlemap.narration.story import StoryLine
from battlemap.rules.core.views import Showing, Sight
from battlemap.ui.players.panels.plates import (
    DARK,
    PAD,
    SMALLEST,
    Plate,
    Words,
    heading,
    illustrated,
    runs_of,
    words,
)

_BADGE = 150


def _banner(
    room: QRectF, title: Runs, sizes: Sequence[int], under: str, *, die: str, icon: str, edge: str
) -> Plate:
    """Make a banner at the foot of `room`, in the largest of `sizes` that takes one line, or wrapped."""
    most, text = room.width() - _BADGE - PAD, "".join(run[0] for run in title)
    size = next((each for each in sizes if width_of(text, each, "bold") <= most), sizes[-1])
    wide = min(most, max(620, width_of(text, size, "bold"), width_of(under, 27)) + 8)
    below = plain(under, DARK.muted)
    heights = paragraph(title, size, wide)[1], paragraph(below, 27, wide)[1] if under else 0
    rect = QRectF(0, 0, wide + _BADGE + PAD, max(124, sum(heights) + 24))
    rect.moveCenter(room.center())
    rect.moveBottom(room.bottom())

    def paint(ink: Ink) -> None:
        x, y = rect.left() + _BADGE / 2 + 4, rect.center().y()
        if die:
            corners = [(x + 52 * sin(n * pi / 3), y + 52 * cos(n * pi / 3)) for n in range(6)]
            ink.polygon(corners, GOLD, pen(CREAM, 3))
            ink.centred(die, QPointF(x, y), fitted(die, 46, "bold", 78, SMALLEST), NIGHT, 88)
        else:
            ink.icon(icon, QPointF(x, y), 78, edge or GOLD)
        top = y - sum(heights) / 2 + size / 14
        ink.wrapped(title, rect.left() + _BADGE, top, size, wide)
        ink.wrapped(below, rect.left() + _BADGE, top + heights[0] - 4, 27, wide)

    return Plate(rect, (title, under, die, icon), paint, edge)


def news(view: Sight, lines: Sequence[StoryLine], room: QRectF) -> Plate | None:
    if not lines:
        return None
    first = next((each for each in lines if each.weight is Weight.HEADLINE), lines[0])
    big, roll = first.weight is Weight.HEADLINE, first.roll
    others = [each.text for each in lines if each is not first][:2]
    # Where the line is the GM's own words, the log's go under it.
    note = first.lead.title if first.lead.note.startswith(first.text) else first.lead.note[:160]
    under = " · ".join(others or filter(None, [roll.how if roll else "", note]))
    die = roll.result if roll and roll.result.lstrip("−").isdecimal() and not big else ""
    sizes = (60, 54, 48, 44) if big else (46, 42, 38)
    icon = next((each.icon for each in reversed(first.details) if each.importance.is_big), first.icon)
    return _banner(
        room, runs_of(view, first.spans), sizes, under, die=die, icon=icon, edge=DARK.bad if big else ""
    )


def prompt(asked: Prompt, room: QRectF) -> Plate:
    title = ((asked.who, GOLD, True), (", roll ", DARK.text, False), (asked.roll, DARK.text, True))
    die = asked.dice if len(asked.dice) < 6 else ""
    return _banner(room, title, (52, 46, 40), asked.detail, die=die, icon="dice", edge=GOLD)


def ending(view: Sight, end: Ending, room: QRectF) -> Plate | None:
    names = {pc.id: f"{pc.name} ({pc.line})" if pc.down else pc.name for pc in view.party}
    texts = [words(end.title, GOLD, 84, "serif", 4)]
    if end.why:
        texts.append(words(end.why, size=38, style="italic", gap=22))
    texts += [Words(runs_of(view, each), 34, gap=26) for each in end.cost]
    if end.deeds:
        texts.append(heading("Deeds"))
    size = 30 if len(end.deeds) < 7 else SMALLEST
    texts += [
        Words(((f"{names[pc]}  ", GOLD, True), (told, DARK.text, False)), size) for pc, told in end.deeds
    ]
    return illustrated(texts, None, 0, room, GOLD, centred=True)


def handout(shown: Showing, room: QRectF) -> Plate | None:
    """Make a handout's plate: its picture, over words as large as will leave it half of the room."""
    wide = min(room.width(), 1500)
    most = room.height() * (0.45 if shown.picture else 1) - 2 * PAD
    for size in (52, 44, 38, 32, 28, SMALLEST):
        texts = [words(shown.title, GOLD, size + 22, "serif")] if shown.title else []
        texts += [words(shown.words, size=size, style="italic")] if shown.words else []
        if (high := sum(each.height(wide - 2 * PAD) for each in texts)) <= most:
            break
    aside = (room.width() - wide) / 2
    middle = room.adjusted(aside, 0, -aside, 0)
    return illustrated(texts, shown.picture, room.height() - high - 4 * PAD, middle, GOLD, centred=True)

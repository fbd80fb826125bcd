"""Along the top: the round, the turns to come, and each side's strength."""

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.ink import RIGHT, Ink, pen, width_of
from battlemap.drawing.palette import GOLD, faded
from battlemap.drawing.tokens import paint_chip, plain_look
from battlemap.rules.core.views import SideStrength, Sight, Upcoming
from battlemap.ui.players.panels.plates import DARK, MARGIN, PAD, SMALLEST, Looks, Plate

BAND = 96
_CHIP, _NAME, _LONGEST = 58, 27, 330


def _figure(standing: SideStrength) -> tuple[str, float]:
    now, start = standing.heads or standing.strength or (0, 0)
    return standing.count, now / max(1, start)


def strengths(view: Sight, screen: QRectF) -> Plate | None:
    """Make the plate of the sides' strengths, in two rows, so that long names have room."""
    standings = view.standings[:4]
    if not standings:
        return None
    widest = max(width_of(each.side.name, SMALLEST, "bold") for each in standings)
    figures = max(width_of(_figure(each)[0], SMALLEST) for each in standings)
    columns = (len(standings) + 1) // 2
    each = min(widest + figures + 76 + (110 / columns if figures else 0), screen.width() * 0.42 / columns)
    rect = QRectF(screen.right() - MARGIN - each * columns - PAD, MARGIN, each * columns + PAD, BAND)

    def paint(ink: Ink) -> None:
        for place, standing in enumerate(standings):
            side, (figure, share) = standing.side, _figure(standing)
            x = rect.left() + 16 + each * (place // 2)
            y = rect.center().y() + (42 * (place % 2) - 21 if len(standings) > 1 else 0)
            paint_chip(ink, plain_look(side, side.emblem), QPointF(x + 17, y), 34)
            room = each - 58 - figures
            ink.text(side.name, x + 44, y - 5 if figure else y, SMALLEST, DARK.text, "bold", room=room)
            if figure:
                ink.text(figure, x + each - 12, y - 5, SMALLEST, DARK.text, align=RIGHT)
                ink.bar(QRectF(x + 44, y + 11, each - 56, 7), share, DARK.side(side.colour), DARK.line)

    return Plate(rect, standings, paint)


def _width(turn: Upcoming) -> float:
    return _CHIP + 46 + min(_LONGEST, max(width_of(turn.name, _NAME, "bold"), width_of(turn.under, SMALLEST)))


def turns(view: Sight, looks: Looks, badge: str, right: float) -> Plate:
    """Make the plate of the round and as many coming turns as fit before `right`."""
    title = " · ".join(filter(None, (badge, view.progress)))
    start = MARGIN + min(width_of(title, 54, "serif"), right * 0.7) + 2 * PAD
    shown, x = [], start
    for turn in view.upcoming:
        if x + _width(turn) > right:
            break
        shown.append((turn, x, looks.get(turn.piece)))
        x += _width(turn)
    rect = QRectF(MARGIN, MARGIN, x - MARGIN + 6, BAND)

    def paint(ink: Ink) -> None:
        y = rect.center().y()
        ink.text(title, MARGIN + PAD, y, 54, GOLD, "serif", room=start - MARGIN - PAD)
        for turn, left, look in shown:
            if turn.now:
                ink.box(QRectF(left, y - 39, _width(turn) - 6, 78), faded(GOLD, 0.14), 12, pen(GOLD, 2))
            centre, side = QPointF(left + 10 + _CHIP / 2, y), view.sides.get(turn.side)
            if chip := look or (side and plain_look(side, turn.icon or side.emblem)):
                paint_chip(ink, chip, centre, _CHIP)
            else:
                ink.icon(turn.icon or "swords", centre, 44, DARK.muted)
            x, room = left + _CHIP + 22, _LONGEST + 1
            ink.text(turn.name, x, y - 15 if turn.under else y, _NAME, DARK.text, "bold", room=room)
            ink.text(turn.under, x, y + 17, SMALLEST, GOLD if turn.now else DARK.muted, room=room)

    return Plate(rect, (title, shown, view.sides), paint)

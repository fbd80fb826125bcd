"""The words round the players' map, laid out for a screen 1,080 high and to be read from across a room."""

from collections.abc import Sequence
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.ink import CENTRE, RIGHT, Ink, fitted, paragraph, pen, plain, width_of
from battlemap.drawing.palette import CREAM, GOLD, NIGHT, Theme
from battlemap.drawing.tokens import paint_chip, plain_look
from battlemap.narration.log import LogEntry, Sum
from battlemap.rules.core.views import PlayersView, Span, Spotlight

TOP, BOTTOM, PANEL = 92, 140, 540
DARK = Theme()
_MOST_STANDINGS = 4


def _spans(
    ink: Ink, view: PlayersView, spans: Sequence[Span], x: float, y: float, size: int, room: float
) -> None:
    size, right = fitted("".join(span.text for span in spans), size, "bold", room, size * 3 // 5), x + room
    for span in spans:
        side = view.sides.get(span.side or "")
        if x < right - size:
            colour = DARK.side(side.colour) if side else DARK.text
            x += ink.text(span.text, x, y, size, colour, "bold" if side else "", room=right - x)


def paint_top(view: PlayersView, badge: str, ink: Ink, band: QRectF) -> None:
    x, y, width, right = 32.0, band.center().y(), band.width(), band.right() - 32
    if badge:
        box = QRectF(x, y - 22, width_of(badge, 24, "caps") + 32, 44)
        ink.box(box, GOLD, 10)
        ink.text(badge, box.center().x(), y, 24, NIGHT, "caps", CENTRE)
        x = box.right() + 24
    x += ink.text(view.progress, x, y, 54, DARK.accent, "serif", room=width * 0.45) + 40
    standings = view.standings[:_MOST_STANDINGS]
    longest = max((width_of(standing.side.name, 22, "bold") for standing in standings), default=0)
    each = min(max(250, longest + 86), (width - x) * 0.55 / max(1, len(standings)))
    for standing in reversed(standings):
        right -= each
        side, room = standing.side, each - 84
        paint_chip(ink, plain_look(side, side.emblem), QPointF(right + 46, y), 44)
        ink.text(side.name, right + 80, y - 12 * bool(standing.strength), 22, DARK.text, "bold", room=room)
        if standing.strength:
            now, start = standing.strength
            taken = ink.text(str(now), right + each, y + 16, 20, DARK.muted, "bold", RIGHT)
            bar = QRectF(right + 80, y + 11, room - taken - 8, 10)
            ink.bar(bar, now / max(1, start), DARK.side(side.colour), DARK.line)
    _spans(ink, view, view.acting, x, y + 2, 38, right - x - 8)


def _headline(entries: Sequence[LogEntry]) -> LogEntry:
    """The blow or the victory, and not the march or the ruling that led to it."""
    blows = (entry for entry in entries if entry.importance.is_result)
    return next(blows, entries[0])


def paint_result(view: PlayersView, entries: Sequence[LogEntry], ink: Ink, band: QRectF) -> None:
    y, right = band.center().y(), band.right() - 36
    if view.scores:
        for row, part in enumerate(view.scores):
            ink.text(part, right, y - 18 + 36 * row, 26, DARK.muted, "", RIGHT)
        right -= 270
    if not entries:
        ink.text(view.name, 36, y, 56, DARK.text, "serif", room=right - 36)
        return
    entry = _headline(entries)
    total, thrown = next(
        ((each.result, each.how) for each in entry.workings if isinstance(each, Sum)), ("", "")
    )
    if total:
        corners = [(90 + 60 * sin(n * pi / 3), y + 60 * cos(n * pi / 3)) for n in range(6)]
        ink.polygon(corners, GOLD, pen(CREAM, 3))
        ink.text(total, 90, y, fitted(total, 58, "bold", 88, 24), NIGHT, "bold", CENTRE)
    else:
        ink.icon(entry.icon, QPointF(90, y), 76, DARK.accent)
    if entry.badge:
        colour = DARK.bad if entry.harmful else DARK.good
        right -= ink.text(entry.badge, right, y, 92, colour, "bold", RIGHT) + 36
    later = [each.title for each in entries[entries.index(entry) + 1 :]]
    detail = "  ·  ".join(filter(None, (thrown, entry.note, *later)))
    _spans(ink, view, entry.spans, 180, y - 22 * bool(detail), 54, right - 180)
    ink.text(detail, 180, y + 36, fitted(detail, 30, "", right - 180, 20), DARK.muted, room=right - 180)


def paint_spotlight(event: Spotlight, ink: Ink, panel: QRectF) -> None:
    x, room = panel.left() + 32, panel.width() - 64
    ink.box(panel, DARK.panel)
    ink.box(QRectF(panel.left(), panel.top(), panel.width(), 150), "#6E3214")
    with ink.aside(opacity=0.3):
        ink.icon(event.icon, QPointF(panel.right() - 84, panel.top() + 75), 120, "#FFB866")
    size = fitted(event.heading, 20, "caps", room, 14)
    ink.text(event.heading, x, panel.top() + 38, size, "#F3CD98", "caps", room=room)
    size = fitted(event.title, 60, "serif", room, 30)
    ink.text(event.title, x, panel.top() + 94, size, "#FFFFFF", "serif", room=room)
    tallies = [
        ("Successes", "check", DARK.good, event.successes),
        ("Failures", "cross", DARK.bad, event.failures),
    ]
    texts = [
        (plain(event.scene, DARK.text), 34, "italic"),
        (((" · ".join(event.cast), GOLD, True),), 26, ""),
        *((((f"{who}  ", GOLD, True), (what, DARK.text, False)), 24, "") for who, what in event.consequences),
    ]
    y, scale = panel.top() + 174, 1.0
    height = panel.bottom() - y - 96 * sum(bool(tally[3]) for tally in tallies)
    while scale > 0.3 and height < sum(
        paragraph(runs, round(size * scale), room, style)[1] + 20 for runs, size, style in texts
    ):
        scale *= 0.9
    for place, (runs, size, style) in enumerate(texts):
        y += ink.wrapped(runs, x, y, round(size * scale), room, style) + 20
        for name, icon, colour, tally in tallies if place == 1 else ():
            y = _paint_tally(ink, name, icon, colour, tally, QRectF(x, y, room, 96)) if tally else y


def _paint_tally(ink: Ink, name: str, icon: str, colour: str, tally: tuple[int, int], row: QRectF) -> float:
    count, needed = tally
    ink.text(name, row.left(), row.top() + 14, 26, DARK.text)
    ink.text(f"{count} of {needed}", row.right(), row.top() + 14, 26, colour, "bold", RIGHT)
    step = min(46, row.width() / needed)
    for place in range(needed):
        centre = QPointF(row.left() + step * (place + 0.45), row.top() + 56)
        ink.disc(centre, step * 0.42, colour if place < count else None, pen(DARK.faint, 2))
        if place < count:
            ink.icon(icon, centre, step * 0.56, NIGHT)
    return row.bottom()

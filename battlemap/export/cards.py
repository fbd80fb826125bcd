"""Cards to print and hand out, six to a page."""

from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSize

from battlemap.controller.systems import presenter_for
from battlemap.drawing.ink import CENTRE, Ink, Runs, paragraph, pen
from battlemap.drawing.palette import INK, mix
from battlemap.drawing.scene import BattleScene
from battlemap.drawing.tokens import paint_chip, plain_look
from battlemap.export.staging import stage
from battlemap.export.surfaces import Paint
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import PrintedCard, Sight

# A4 at 96 to the inch. The cards keep within US Letter's height too.
PAGE = QSize(794, 1123)
WIDTH, HEIGHT = 356, 322
_ACROSS, _DOWN, _GAP, _PAD = 2, 3, 12, 14
_ROOM = WIDTH - 2 * _PAD
_MUTED = "#6B5F4A"
_MOST_BOXES = 60


def card_pages(sight: Sight) -> list[Paint]:
    """Return a painter for each page of cards: of the viewer's own pieces or, with none, of all."""
    sheets = presenter_for(sight.mode).sheets(sight)
    sheets = [sheet for sheet in sheets if sheet.piece in sight.own] or sheets
    if not sheets:
        raise BadInput("there are no cards: the battle has no unit whose figures may be shown")
    scene, each = stage(sight), _ACROSS * _DOWN
    return [partial(_paint_page, sheets[at : at + each], scene) for at in range(0, len(sheets), each)]


def _paint_page(sheets: list[PrintedCard], scene: BattleScene, ink: Ink) -> None:
    left = (PAGE.width() - _ACROSS * (WIDTH + _GAP) + _GAP) / 2
    for place, sheet in enumerate(sheets):
        row, column = divmod(place, _ACROSS)
        with ink.aside(left + column * (WIDTH + _GAP), 36 + row * (HEIGHT + _GAP)):
            paint_card(ink, sheet, scene)


def paint_card(ink: Ink, sheet: PrintedCard, scene: BattleScene) -> None:
    colour, token = sheet.side.colour, scene.sprite(sheet.piece)
    icon = sheet.icon or getattr(token and token.look, "icon", sheet.side.emblem)
    ink.box(QRectF(0, 0, WIDTH, HEIGHT), "#FFFFFF", 10, pen(colour, 2))
    paint_chip(ink, plain_look(sheet.side, icon), QPointF(_PAD + 24, 38), 48)
    room = _ROOM - 60
    ink.text(sheet.title, _PAD + 60, 28, size=26, colour=INK, style="serif", room=room, least=13)
    ink.text(sheet.subtitle, _PAD + 60, 52, size=12, colour=colour, room=room, least=8)
    y = _paint_figures(ink, sheet, 72)
    if sheet.track and sheet.track[1] <= _MOST_BOXES:
        y = _paint_track(ink, *sheet.track, colour, y)
    _paint_lines(ink, sheet, y + 2)


def _paint_figures(ink: Ink, sheet: PrintedCard, top: float) -> float:
    """Paint a card's boxes of figures, and return the y below them."""
    rows = ceil(len(sheet.figures) / 6)
    across = ceil(len(sheet.figures) / max(1, rows))
    for place, (name, value) in enumerate(sheet.figures):
        row, column = divmod(place, across)
        step = (_ROOM + 4) / across
        box = QRectF(_PAD + column * step, top + row * 44, step - 4, 40)
        x, y, room = box.center().x(), box.top(), box.width() - 4
        ink.box(box, mix(sheet.side.colour, "#FFFFFF", 0.9), 6)
        ink.text(value, x, y + 14, size=16, colour=INK, style="bold", align=CENTRE, room=room, least=8)
        ink.text(name, x, y + 31, size=9, colour=_MUTED, align=CENTRE, room=room)
    return top + rows * 44 + 2


def _paint_track(ink: Ink, left: int, whole: int, colour: str, top: float) -> float:
    """Paint the boxes for crossing off strength, and return the y below them."""
    across = 20
    step = _ROOM / across
    for place in range(whole):
        row, column = divmod(place, across)
        box, number = QRectF(_PAD + column * step, top + row * step, step - 2, step - 2), whole - place
        fill = "#B9B2A4" if number > left else mix(colour, "#FFFFFF", 0.8 if 2 * number <= whole else 1)
        ink.box(box, fill, 2, pen(_MUTED, 0.6))
        ink.text(str(number), box.center().x(), box.center().y(), size=8, colour=INK, align=CENTRE)
    return top + ceil(whole / across) * step + 4


def _paint_lines(ink: Ink, sheet: PrintedCard, top: float) -> None:
    """Paint a card's lines of text, smaller if they would not fit."""
    runs: Runs = tuple(
        run
        for name, text in sheet.lines
        for run in ((f"{name}  ", sheet.side.colour, True), (f"{text}\n", INK, False))
    )
    scale, room = 1.0, HEIGHT - top
    while paragraph(runs, 12, _ROOM / scale)[1] * scale > room:
        scale *= 0.92
    with ink.aside(_PAD, top):
        ink.painter.scale(scale, scale)
        ink.wrapped(runs, 0, 0, 12, _ROOM / scale)

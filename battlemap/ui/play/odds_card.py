"""The card that shows the odds of whatever the pointer is over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from time import perf_counter
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPixmap

from battlemap.drawing.ink import CENTRE, RIGHT, Ink, inking, pen, plain
from battlemap.drawing.palette import GOLD, THEME, mix
from battlemap.drawing.tokens import TokenLook, paint_chip
from battlemap.rules.core.modifiers import Edge, Modifier, signed
from battlemap.rules.core.names import capitalised
from battlemap.rules.core.odds import Job
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.widgets.basics import Panel, timer

_WIDTH, _PAD, _MARGIN = 304, 14, 10
# In seconds: how long the odds may hold up a frame. What is left is worked out between frames.
_SLICE = 0.008


@dataclass(frozen=True)
class Figure:
    """A number on the odds card, with its caption. `tone` names a colour of the theme."""

    value: str
    caption: str
    tone: str = "text"


@dataclass(frozen=True)
class Chances:
    figures: list[Figure]
    chart_title: str = ""
    chart: dict[int, Fraction] = field(default_factory=dict)
    risk: str = ""
    exact: bool = True
    lit_from: int | None = None


@dataclass(frozen=True)
class OddsSheet:
    look: TokenLook
    title: str
    subtitle: str
    # Each modifier: its size and what it changes, and its source.
    lines: list[tuple[Figure, str]]
    prompt: str
    refused: bool = False


class OddsCard(Panel):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.sheet: OddsSheet | None = None
        self.chances: Chances | None = None
        self._job: Job[Any] | None = None
        self._read: Callable[[Any], Chances] = lambda _: Chances([])
        self._clear_of = (QRectF(), QRectF())
        self._pixmap = QPixmap()
        self._timer = timer(self, self._work)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        canvas.moved.connect(self._place)
        self.hide()

    def present(
        self,
        sheet: OddsSheet,
        job: Job[Any] | None,
        read: Callable[[Any], Chances],
        target: QRectF,
        actor: QRectF,
    ) -> None:
        """Show the sheet beside `target` and clear of `actor`, with the odds once `job` has them."""
        self.sheet, self.chances, self._clear_of = sheet, None, (target, actor)
        self._job, self._read = job, read
        self._work()
        if self._job or not job:
            self._render()

    def withdraw(self) -> None:
        self.sheet = self.chances = self._job = None
        self.hide()

    def _work(self) -> None:
        began = perf_counter()
        try:
            while self._job and perf_counter() - began < _SLICE:
                next(self._job)
        except StopIteration as done:
            self._job, self.chances = None, self._read(done.value)
            self._render()
        if self._job:
            self._timer.start()

    def _render(self) -> None:
        """Draw the card once into a pixmap, as it is painted again with every frame of the map beneath it."""
        assert self.sheet
        density = self.devicePixelRatioF()
        content = QPixmap(round(_WIDTH * density), round((520 + 19 * len(self.sheet.lines)) * density))
        content.setDevicePixelRatio(density)
        content.fill(Qt.GlobalColor.transparent)
        with inking(content) as ink:
            height = self._draw_sheet(ink, self.sheet)
        self._pixmap = content
        self.resize(_WIDTH + 2 * _MARGIN, round(height) + 2 * _MARGIN)
        self._place()
        self.show()
        self.update()

    def _place(self) -> None:
        if not self.sheet:
            return
        canvas, (width, height) = self._canvas, (self.width(), self.height())
        target, actor = (canvas.viewportTransform().mapRect(area) for area in self._clear_of)
        both = target | actor
        beside = [
            (x, target.center().y() - height / 2)
            for x in (target.right(), target.left() - width, both.right(), both.left() - width)
        ]
        stacked = [(target.center().x() - width / 2, y) for y in (both.bottom(), both.top() - height)]
        # For a long charge, which leaves no room on any side of the two.
        corners = [(x, y) for x in (0, canvas.width()) for y in (0, canvas.height())]
        right, bottom = canvas.width() - width, canvas.height() - height
        places = [
            QRectF(max(0, min(x, right)), max(0, min(y, bottom)), width, height)
            for x, y in beside + stacked + corners
        ]

        def hidden(place: QRectF) -> float:
            return sum(
                weight * (place & area).width() * (place & area).height()
                for area, weight in ((target, 30), (actor, 1))
            )

        best = min(places[: -len(corners)], key=hidden)
        if hidden(best) > actor.width() * actor.height() / 3:
            best = min(places, key=hidden)
        self.move(best.topLeft().toPoint())

    def draw(self, ink: Ink) -> None:
        card = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        ink.box(card.translated(1, 4).adjusted(-2, 0, 2, 1), "#38000000", 12)
        ink.box(card, THEME.panel, 10, pen(THEME.line, 1.2))
        ink.painter.drawPixmap(card.topLeft(), self._pixmap)

    def _draw_sheet(self, ink: Ink, sheet: OddsSheet) -> float:
        paint_chip(ink, sheet.look, QPointF(_PAD + 16, 29), 32)
        ink.text(sheet.title, 56, 21, 13, THEME.text, "bold", room=_WIDTH - 66)
        ink.text(sheet.subtitle, 56, 39, 12, THEME.muted, room=_WIDTH - 66)
        y = 57.0
        if self.chances:
            y = self._draw_chances(ink, self.chances, y)
        elif self._job:
            ink.rule(0, y, _WIDTH)
            ink.text("Working out the odds…", _PAD, y + 32, 13, THEME.muted)
            y += 64
        if sheet.lines:
            ink.rule(0, y, _WIDTH)
            for figure, source in sheet.lines:
                y += 19
                x = _PAD + ink.text(figure.value, _PAD, y - 3, 12, getattr(THEME, figure.tone), "bold") + 6
                x += ink.text(figure.caption, x, y - 3, 12, THEME.text)
                ink.text(
                    source, _WIDTH - _PAD, y - 3, 12, THEME.muted, align=RIGHT, room=_WIDTH - _PAD - x - 8
                )
            y += 12
        ink.rule(0, y, _WIDTH)
        prompt = plain(sheet.prompt, THEME.bad if sheet.refused else THEME.accent)
        return y + 17 + ink.wrapped(prompt, _PAD, y + 9, 12, _WIDTH - 2 * _PAD)

    def _draw_chances(self, ink: Ink, chances: Chances, y: float) -> float:
        ink.rule(0, y, _WIDTH)
        for place, figure in enumerate(chances.figures):
            room = (_WIDTH - 2 * _PAD) / len(chances.figures)
            ink.text(figure.value, _PAD + place * room, y + 24, 22, getattr(THEME, figure.tone), "bold")
            ink.text(figure.caption, _PAD + place * room, y + 46, 11, THEME.muted, room=room - 2)
        y += 62 if chances.figures else 8 if chances.risk else 0
        if chances.chart:
            ink.text(chances.chart_title, _PAD, y + 7, 10, THEME.muted, "caps")
            draw_chart(ink, chances.chart, QRectF(_PAD, y + 18, _WIDTH - 2 * _PAD, 50), chances.lit_from)
            y += 74
        for text, colour in (
            (chances.risk, THEME.bad),
            ("" if chances.exact else "An estimate, from sampled rolls.", THEME.muted),
        ):
            if text:
                y += ink.wrapped(plain(text, colour), _PAD, y, 12, _WIDTH - 2 * _PAD) + 7
        return y


def draw_chart(ink: Ink, chart: dict[int, Fraction], rect: QRectF, lit_from: int | None = None) -> None:
    """Draw a bar for each value's chance. Those from `lit_from` up are bright, or else the likeliest."""
    low, tallest = min(chart), max(chart.values())
    count = max(chart) - low + 1
    step, base = min(rect.width() / count, 44), rect.bottom() - 15
    for value, chance in chart.items():
        share, x = float(chance / tallest), rect.left() + (value - low) * step
        lit = share > 0.6 if lit_from is None else value >= lit_from
        height = max(1.5, share * (base - rect.top()))
        dim = mix(GOLD, THEME.panel, 0.45) if lit_from is None else THEME.line
        ink.box(QRectF(x, base - height, max(1, step * 0.86), height), GOLD if lit else dim, 2)
        if (value - low) % -(-count // 12) == 0:
            ink.text(str(value), x + step * 0.43, base + 9, 10, THEME.muted, align=CENTRE)


def modifier_lines(
    modifiers: Sequence[Modifier], what: str, *, ours: bool = True, edges: bool = True
) -> list[tuple[Figure, str]]:
    """Return the odds card's lines for these modifiers. `ours` is whether more helps the attacker."""
    lines = []
    for each in modifiers:
        source = capitalised(each.source)
        if each.amount or each.dice:
            size = f"+{each.roll}" if each.dice else signed(each.amount)
            tone = "good" if (bool(each.dice) or each.amount > 0) == ours else "bad"
            lines.append((Figure(size, what, tone), source))
        if edges and each.edge is not Edge.NONE:
            tone = "good" if (each.edge is Edge.ADVANTAGE) == ours else "bad"
            lines.append((Figure(each.edge.label, "" if ours else what, tone), source))
    return lines

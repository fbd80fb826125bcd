"""Moves glide, shots fly and losses float up. The battle has already changed; input never waits."""

from collections.abc import Callable, Sequence
from math import pi, sin

from PySide6.QtCore import QLineF, QObject, QPointF, QVariantAnimation

from battlemap.drawing.blasts import paint_burst
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import ALARM, CREAM, INK
from battlemap.drawing.scene import BattleScene
from battlemap.narration.log import Cue

# In milliseconds. Words stay after the motion has ended, for long enough to be read.
_MOTION, _WORDS, _DASH = 300, 900, 450
_COLOURS = {"loss": ALARM, "gain": "#2E7D46", "word": INK}


class Animations(QObject):
    def __init__(self, parent: QObject, scene: BattleScene, redraw: Callable[[], None]) -> None:
        super().__init__(parent)
        self._scene, self._redraw = scene, redraw
        self._cues: Sequence[Cue] = ()
        self._before: dict[str, QPointF] = {}
        self._paths: dict[str, list[QPointF]] = {}
        # The way out and the way back of each hero who dashes. All else waits until they have got there.
        self._dashes: dict[str, tuple[list[QPointF], list[QPointF]]] = {}
        self._clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._clock.valueChanged.connect(self._advance)
        self._clock.finished.connect(self.stop)

    @property
    def playing(self) -> bool:
        return bool(self._cues)

    def stop(self) -> None:
        """Put every token where it belongs, and note where that is for the next step's cues."""
        self._clock.stop()
        pieces = self._scene.props | self._scene.tokens
        for unit in (self._paths.keys() | self._dashes.keys()) & pieces.keys():
            pieces[unit].setPos(pieces[unit].home)
        self._cues, self._paths, self._dashes = (), {}, {}
        self._before = {key: sprite.home for key, sprite in pieces.items()}
        self._redraw()

    def play(self, cues: Sequence[Cue], point_of: Callable[[tuple[int, int]], QPointF]) -> None:
        self._cues = cues
        for cue in cues:
            if cue.kind == "move":
                start = self._before.get(cue.unit, self._place(cue.unit))
                self._paths[cue.unit] = [*map(point_of, cue.path)] or [start, self._place(cue.unit)]
            elif cue.kind == "dash":
                way, home = [*map(point_of, cue.path)], self._place(cue.unit)
                out = self._dashes.get(cue.unit, (way[:1] * 2,))[0]
                if not cue.back:
                    out = [self._before.get(cue.unit, way[0]), *way]
                self._dashes[cue.unit] = out, [*way, home] if cue.back else [home, home]
        if cues:
            lasts = _WORDS if any(cue.text or cue.kind == "blast" for cue in cues) else _MOTION
            self._clock.setDuration(_DASH + max(lasts, _MOTION + _DASH) if self._dashes else lasts)
            self._clock.start()
            self._advance()

    def _place(self, unit: str) -> QPointF:
        token = self._scene.sprite(unit)
        return token.home if token else self._before.get(unit, QPointF())

    def _scene_of(self, unit: str) -> QPointF:
        """Return where the piece acts or suffers, which for a hero on a sally is its far end."""
        return self._dashes[unit][0][-1] if unit in self._dashes else self._place(unit)

    def _time(self) -> int:
        return self._clock.currentTime() - (_DASH if self._dashes else 0)

    def _share(self) -> float:
        return max(0, min(1, self._time() / _MOTION))

    def _advance(self) -> None:
        now, end = self._clock.currentTime(), self._clock.duration()
        for unit, path in self._paths.items():
            self._put(unit, path, 1 - (1 - self._share()) ** 2)
        for unit, (out, back) in self._dashes.items():
            returning = now > end - _DASH
            self._put(
                unit,
                back if returning else out,
                1 - (end - now) / _DASH if returning else min(1, now / _DASH),
            )
        self._redraw()

    def _put(self, unit: str, path: list[QPointF], share: float) -> None:
        if sprite := self._scene.sprite(unit):
            step = min(int(share * (len(path) - 1)), len(path) - 2)
            sprite.setPos(QLineF(path[step], path[step + 1]).pointAt(share * (len(path) - 1) - step))

    def paint(self, ink: Ink) -> None:
        share, stacked = self._share(), dict.fromkeys((cue.unit for cue in self._cues), 0)
        for cue in self._cues if self._time() >= 0 else ():
            if cue.kind == "blast":
                paint_burst(ink, cue.path, cue.target, self._time() / _WORDS)
            elif cue.text:
                self._paint_word(ink, cue, stacked[cue.unit])
                stacked[cue.unit] += 1
            elif cue.target and share < 1:
                line = QLineF(self._scene_of(cue.unit), self._scene_of(cue.target))
                if cue.kind == "shot":
                    _paint_volley(ink, line, share)
                else:
                    ink.disc(line.center(), 14 + 34 * share, None, pen(ALARM, 9 * (1 - share)))

    def _paint_word(self, ink: Ink, cue: Cue, row: int) -> None:
        share, point = self._time() / _WORDS, ink.painter.transform().map(self._scene_of(cue.unit))
        with ink.aside(opacity=min(1, 3.5 * (1 - share))):
            ink.painter.resetTransform()
            ink.painter.translate(point.x(), point.y() - 8 - 26 * self._share() - 24 * row)
            ink.haloed(cue.text, 20 if cue.kind == "word" else 26, _COLOURS[cue.kind], CREAM, "bold")


def _paint_volley(ink: Ink, line: QLineF, share: float) -> None:
    point = line.pointAt(share)
    with ink.aside(point.x(), point.y() - 30 * sin(pi * share), angle=-line.angle()):
        ink.lines([QLineF(-abs(n) - 22, n, -abs(n), n) for n in (-18, -6, 6, 18)], pen(INK, 2.4))

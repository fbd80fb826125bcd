"""The battle as a moving picture: its rounds and its best moments, each with a line of the story."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from heapq import nlargest
from io import BytesIO
from typing import NamedTuple, Self

from PIL import Image
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage

from battlemap.controller.chronicle import Chronicle
from battlemap.controller.storybook import Dated, Storybook
from battlemap.drawing.ink import Ink, paragraph, pen
from battlemap.drawing.palette import ALARM, GOLD
from battlemap.export.staging import DARK, paint_title, stage
from battlemap.export.surfaces import as_image
from battlemap.narration.log import Weight
from battlemap.narration.story import StoryLine
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Sight

MOST_BYTES = 8_000_000
_MOST_MOMENTS, _GLIDE_FRAMES = 36, 3
# In milliseconds: a frame of a glide, a line to read, and the last picture.
_GLIDE, _READ, _LAST = 80, 1900, 4500
# The page is laid out this wide, and scaled to the width asked for.
_PAGE, _TITLE, _CAPTION = 800, 44, 66


class Moment(NamedTuple):
    sight: Sight
    line: StoryLine | None


def _chosen(news: list[Dated]) -> list[Dated]:
    """Choose the moments to film: the hardest blow of each round, and then headlines, up to a limit."""

    def prominence(each: Dated) -> tuple[bool, int]:
        return each.line.weight is Weight.HEADLINE, sum(loss.amount for loss in each.line.losses)

    steps = {each.position: each for each in sorted(news, key=prominence)}
    best = {each.round: each for each in sorted(steps.values(), key=prominence)}
    rest = [each for each in steps.values() if best[each.round] is not each]
    spare = max(0, _MOST_MOMENTS - len(best))
    chosen = sorted([*best.values(), *nlargest(spare, rest, key=prominence)], key=lambda each: each.position)
    return chosen[:: -(-len(chosen) // _MOST_MOMENTS)] if chosen else []


class Film:
    """Draws the frames of a moving picture from its moments."""

    def __init__(self, moments: list[Moment], width: int) -> None:
        self.moments, self._scale = moments, width / _PAGE
        self._scene = scene = stage(moments[-1].sight)
        self._zoom = min(_PAGE / scene.bounds.width(), _PAGE / scene.bounds.height())
        self._frame = QRectF(QPointF(), scene.bounds.size() * self._zoom)
        self._frame.moveTo((_PAGE - self._frame.width()) / 2, _TITLE)
        self.size = QSize(width, round((self._frame.bottom() + _CAPTION) * self._scale))
        self._ground: tuple[object, QImage] = (None, QImage())

    @classmethod
    def of(cls, chronicle: Chronicle, width: int) -> Generator[float, None, Self]:
        """Choose a battle's moments and return their film, yielding the share that is done."""
        news = []
        for each in Storybook(chronicle).whole():
            news.append(each)
            yield 0.1 * each.position / chronicle.last
        moments = [Moment(chronicle.sight(chronicle.first_frame()), None)]
        for each in _chosen(news):
            moments.append(Moment(chronicle.sight(each.position), each.line))
            yield 0.1
        return cls([*moments, Moment(chronicle.sight(), None)], width)

    @property
    def seconds(self) -> int:
        return round((len(self.moments) * (_READ + _GLIDE * _GLIDE_FRAMES) + _LAST - _READ) / 1000)

    def still(self) -> QImage:
        """Return one frame from the middle, as a preview."""
        moment = self.moments[len(self.moments) // 2]
        stage(moment.sight, self._scene)
        return as_image(self.size, lambda ink: self._paint(ink, moment, 1))

    def frames(self) -> Iterator[tuple[QImage, int]]:
        """Yield each picture, and for how many milliseconds it shows."""
        homes: dict[str, QPointF] = {}
        for moment in self.moments:
            tokens = stage(moment.sight, self._scene).tokens
            moved = {
                key: homes[key] for key, token in tokens.items() if homes.get(key, token.home) != token.home
            }
            for step in range(1, _GLIDE_FRAMES + 2) if moved else [_GLIDE_FRAMES + 1]:
                share = step / (_GLIDE_FRAMES + 1)
                for key, start in moved.items():
                    tokens[key].setPos(start + (tokens[key].home - start) * share)
                image = as_image(self.size, partial(self._paint, moment=moment, share=share))
                yield image, _GLIDE if share < 1 else _LAST if moment is self.moments[-1] else _READ
            homes = {key: token.home for key, token in tokens.items()}

    def _use_map_coordinates(self, ink: Ink) -> None:
        ink.painter.setClipRect(self._frame)
        ink.painter.translate(self._frame.topLeft())
        ink.painter.scale(self._zoom, self._zoom)
        ink.painter.translate(-self._scene.bounds.topLeft())

    def _paint_ground(self, ink: Ink) -> None:
        ink.painter.fillRect(QRectF(QPointF(), self.size.toSizeF()), DARK.window)
        ink.painter.scale(self._scale, self._scale)
        self._use_map_coordinates(ink)
        if self._scene.picture:
            self._scene.picture.wait()
        self._scene.paint_ground(ink.painter, self._scene.bounds, self._zoom * self._scale)

    def _paint(self, ink: Ink, moment: Moment, share: float) -> None:
        scene, sight, zoom = self._scene, moment.sight, self._zoom * self._scale
        if self._ground[0] is not scene.ground:
            self._ground = (scene.ground, as_image(self.size, self._paint_ground))
        ink.painter.drawImage(0, 0, self._ground[1])
        ink.painter.scale(self._scale, self._scale)
        scene.sharpen(scene.bounds, zoom, 1)
        scene.render(ink.painter, self._frame, scene.bounds, Qt.AspectRatioMode.IgnoreAspectRatio)
        line = moment.line if share == 1 else None
        with ink.aside():
            self._use_map_coordinates(ink)
            scene.paint_over(ink, scene.bounds, zoom)
            for place, sprite in enumerate(filter(None, map(scene.sprite, line.pieces if line else ()))):
                ring = pen(ALARM if place else GOLD, 3 / self._zoom)
                ink.box(sprite.body.adjusted(-4, -4, 4, 4), None, 10, ring)
        paint_title(ink, sight, QRectF(16, 0, _PAGE - 32, _TITLE), size=24, room=_PAGE / 2)
        if share == 1:
            self._paint_caption(ink, moment)

    def _paint_caption(self, ink: Ink, moment: Moment) -> None:
        sight = moment.sight
        if moment.line:
            spans = [(span.text, sight.sides.get(span.side or "")) for span in moment.line.spans]
        else:
            spans = [
                part for s in sight.standings for part in ((s.side.name, s.side), (f" {s.count}      ", None))
            ]
        runs = tuple(
            (text, DARK.side(side.colour).name() if side else DARK.text, bool(side)) for text, side in spans
        )
        size = next(
            (each for each in (22, 20, 18) if paragraph(runs, each, _PAGE - 32)[1] < _CAPTION - 4), 15
        )
        top = self._frame.bottom() + max(2, (_CAPTION - paragraph(runs, size, _PAGE - 32)[1]) / 2)
        ink.wrapped(runs, 16, top + 2, size, _PAGE - 32)


def _for_pillow(image: QImage) -> Image.Image:
    rgb = image.convertToFormat(QImage.Format.Format_RGB888)
    return Image.frombytes(
        "RGB", (rgb.width(), rgb.height()), bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine()
    )


def _encoded(frames: list[Image.Image], lengths: list[int], suffix: str) -> bytes:
    if suffix == "gif":
        # With one palette and no dither the ground stays the same from frame to frame, and is stored once.
        samples = frames[:: max(1, len(frames) // 4)]
        strip = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
        for place, frame in enumerate(samples):
            strip.paste(frame, (0, place * frame.height))
        palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
        frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    options = {"optimize": False} if suffix == "gif" else {"quality": 75, "method": 0}
    frames[0].save(
        out := BytesIO(), suffix, save_all=True, append_images=frames[1:], duration=lengths, loop=0, **options
    )
    return out.getvalue()


def make_film(chronicle: Chronicle, width: int, suffix: str) -> Generator[float, None, tuple[bytes, QSize]]:
    """Encode a film, smaller if it would be too large, and return it and its size. Yields progress."""
    film = yield from Film.of(chronicle, width)
    frames, lengths = [], list[int]()
    for image, length in film.frames():
        frames.append(_for_pillow(image))
        lengths.append(length)
        yield 0.1 + 0.6 * sum(each > _GLIDE for each in lengths) / len(film.moments)
    # Pillow encodes in one call, so it works aside while the window goes on.
    worker = ThreadPoolExecutor(1)
    try:
        while frames[0].width >= 100:
            job = worker.submit(_encoded, frames, lengths, suffix)
            while not wait([job], timeout=0.02).done:
                yield 0.85
            if len(content := job.result()) < MOST_BYTES:
                return content, QSize(*frames[0].size)
            smaller = (frames[0].width * 3 // 4, frames[0].height * 3 // 4)
            frames = [frame.resize(smaller, Image.Resampling.BOX) for frame in frames]
    finally:
        worker.shutdown(wait=False)
    raise BadInput("the moving picture cannot be made small enough")

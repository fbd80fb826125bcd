"""The land that a field is drawn on, with the strokes that every kind uses."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, cos, degrees, hypot, pi, sin
from typing import Any, TypeVar

from battlemap.rules.core.generator import DiceGenerator
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import Square

T = TypeVar("T")
Point = tuple[float, float]

# fmt: off
_STEMS = (
    "Alder", "Ash", "Barrow", "Black", "Briar", "Cold", "Crow", "Dun", "Elder", "Fallow", "Fox", "Gallow",
    "Grey", "Hart", "Hazel", "Heron", "Holly", "Kestrel", "Marl", "Nettle", "Oaken", "Otter", "Raven", "Red",
    "Rook", "Rush", "Sedge", "Stone", "Tarn", "Thorn", "Weather", "Willow", "Wolf", "Wren", "Yarrow",
)
# fmt: on
# What is painted first lies underneath.
_LAYERS = (
    None,
    "scrub",
    "crops",
    "woods",
    "marsh",
    "rubble",
    "houses",
    "rocks",
    "road",
    "water",
    "ford",
    "bridge",
)


class Land:
    """The armies meet between x = `west` and `east`, about the middle row."""

    def __init__(self, seed: int, width: int, height: int, west: int, east: int, abreast: int) -> None:
        self.width, self.height, self.west, self.east = width, height, west, east
        # How many units the way between the armies is made for. With 0 it is left as it falls.
        self.abreast = abreast
        self.middle = ((west + east) / 2, height / 2)
        # How much larger than on the smallest field each feature is drawn.
        self.grain = max(1.0, (width * height / 3000) ** 0.38)
        self.name = ""
        self.walls: list[Json] = []
        self._dice, self._stems = DiceGenerator(seed), list(_STEMS)
        self._terrain: list[Json] = []
        self._labels: list[Json] = []
        self._claims: list[tuple[float, float, float]] = []

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * (self._dice.face(10_001) - 1) / 10_000

    def one_of(self, choices: Sequence[T]) -> T:
        return choices[self._dice.face(len(choices)) - 1]

    def called(self, *patterns: str) -> str:
        """Make up a place's name from one of the patterns. No two on a field begin alike."""
        self._stems.remove(stem := self.one_of(self._stems))
        return self.one_of(patterns).format(stem).replace("tton", "ton")

    def within(self, point: Point, margin: int = 0) -> Square:
        x, y = map(round, point)
        return max(margin, min(x, self.width - 1 - margin)), max(margin, min(y, self.height - 1 - margin))

    def label(self, text: str, at: Point, along: Point = (1, 0)) -> None:
        angle = (round(degrees(atan2(along[1], along[0]))) + 90) % 180 - 90
        x, y = self.within(at, 2)
        x = x if abs(angle) > 45 else max(7, min(x, self.width - 8))
        if all(abs(x - a) > 12 or abs(y - b) > 3 for a, b in (each["at"] for each in self._labels)):
            self._labels.append({"text": text, "at": (x, y)} | ({"angle": angle} if angle else {}))

    def claim(self, at: Point, radius: float) -> None:
        self._claims.append((*at, radius))

    def site(self, radius: float, xs: Point | None = None, ys: Point | None = None) -> Point | None:
        """Find and claim a free place for something of this size."""
        for _ in range(30):
            x, y = self.between(*xs or (0, self.width)), self.between(*ys or (0, self.height))
            if all(hypot(x - a, y - b) >= radius + other for a, b, other in self._claims):
                self.claim((x, y), radius)
                return x, y
        return None

    def outline(self, at: Point, across: float, down: float) -> list[Point]:
        """Return an uneven, tilted ring of points."""
        count, tilt, ring = round(self.between(8, 11)), self.between(-0.5, 0.5), []
        for corner in range(count):
            angle, out = 2 * pi * (corner + self.between(-0.2, 0.2)) / count, self.between(0.78, 1.18)
            x, y = across * out * cos(angle), down * out * sin(angle)
            ring.append((at[0] + x * cos(tilt) - y * sin(tilt), at[1] + x * sin(tilt) + y * cos(tilt)))
        return ring

    def area(self, ring: Sequence[Point], **ground: Any) -> None:
        self._terrain.append({"around": [(round(x), round(y)) for x, y in ring], **ground})

    def patch(self, at: Point, radius: float, **ground: Any) -> None:
        self.area(self.outline(at, radius * self.between(1, 1.35), radius * self.between(0.75, 1)), **ground)

    def plot(self, left: float, top: float, right: float, bottom: float, **ground: Any) -> None:
        corner, other = self.within((left, top)), self.within((right, bottom))
        if other[0] > corner[0] and other[1] > corner[1]:
            self._terrain.append({"from": corner, "to": other, **ground})

    def winding(self, *through: Point, swing: float = 3, stride: float = 13) -> list[Point]:
        """Return a line that wanders from each of these points to the next."""
        line = [through[0]]
        for (ax, ay), (bx, by) in pairwise(through):
            length = hypot(bx - ax, by - ay) or 1
            steps = max(1, round(length / stride / self.grain))
            for step in range(1, steps):
                aside = self.between(-swing, swing) * self.grain / length
                share = step / steps
                line.append(
                    (ax + (bx - ax) * share - (by - ay) * aside, ay + (by - ay) * share + (bx - ax) * aside)
                )
            line.append((bx, by))
        return line

    def ribbon(self, line: Sequence[Point], width: int, look: str, **ground: Any) -> None:
        self._terrain.append(
            {"along": [(round(x), round(y)) for x, y in line], "width": width, "look": look, **ground}
        )
        for (ax, ay), (bx, by) in pairwise(line):
            steps = max(1, round(hypot(bx - ax, by - ay) / 4))
            for step in range(steps):
                self.claim((ax + (bx - ax) * step / steps, ay + (by - ay) * step / steps), width / 2)

    def keys(self) -> Json:
        terrain = sorted(self._terrain, key=lambda each: _LAYERS.index(each.get("look")))
        size = {"width": self.width, "height": self.height}
        return {"map": size, "terrain": terrain, "labels": self._labels, "machines": self.walls}

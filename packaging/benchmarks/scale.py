"""Armies of 200 and 2,000 units over a large picture, beside a plain Qt scene of the same things."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache, partial
from itertools import count, cycle
from math import ceil, cos, inf, sin, sqrt
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from PIL import Image
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QImageReader, QPixmap, QTransform
from PySide6.QtWidgets import QApplication, QGraphicsItem, QGraphicsScene, QGraphicsView

from battlemap.controller.systems import rule_system
from battlemap.files.examples import generated
from battlemap.files.library import library
from battlemap.files.opening import open_copy
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.ui.map.canvas import NOTCH
from benchmarks.stage import Measure, Stage
from benchmarks.window import circle, pan, zoom

PICTURE = (8000, 6000)
_SQUARES = (400, 300)
_FOLDER = TemporaryDirectory()


@cache
def picture() -> Path:
    """Return a large picture of noise, which no codec or cache finds easy. One pixel is one foot."""
    path = Path(_FOLDER.name, "field.jpg")
    grain = Image.effect_noise((PICTURE[0] // 8, PICTURE[1] // 8), 30)
    Image.merge("RGB", (grain, grain.point(lambda v: v + 20), grain.point(lambda v: v - 40))).resize(
        PICTURE
    ).save(path)
    return path


@cache
def host(units: int) -> Path:
    """Write a scenario of two armies in ranks that fill the map. A tenth of the units have an aura."""
    across = ceil(sqrt(units * _SQUARES[0] / _SQUARES[1]))
    gap = (_SQUARES[0] - 10) // across
    ranks = [
        {
            "id": f"u{number}",
            "name": f"Unit {number}",
            "side": "blue" if number % across < across // 2 else "red",
            "at": [5 + gap * (number % across), 5 + gap * (number // across)],
            "facing": "east" if number % across < across // 2 else "west",
            "br": 10 + number % 17,
            "types": ["infantry", "spear", "skirmisher", "cavalry"][number % 4],
            "commander": {"abilities": [] if number % 10 else ["general"]},
        }
        for number in range(units)
    ]
    size = {"width": _SQUARES[0], "height": _SQUARES[1], "image": picture().name}
    path = Path(_FOLDER.name, f"{units}.json")
    scenario = {"mode": "grid", "map": size, "house_rules": {"initiative_ties": "listed"}, "units": ranks}
    path.write_text(json.dumps(scenario))
    return path


@cache
def long_battle(steps: int) -> Path:
    controller, file = open_copy(host(200), seed=1)
    with closing(file):
        controller.begin()
        while controller.position < steps:
            controller.give(controller.read({"do": "end", "unit": controller.state.turn.active}))
        file.save_as(path := Path(_FOLDER.name, f"{steps}.battle"))
    return path


def show(stage: Stage, path: Path) -> None:
    stage.open(str(path))
    stage.wait_for_picture()


def _drag(stage: Stage) -> Iterator[float]:
    active = stage.page.game.view.turn.active
    stage.canvas.look_at(stage.canvas.battle_scene.tokens[active].home + QPointF(300, 300), _close(stage))
    stage.settle()
    stage.press(active)
    for point in circle(stage.point(active) + QPointF(45, 45), 30, 12):
        before = stage.grid.marks.plan
        yield stage.timed(partial(stage.hover, point))
        assert stage.grid.marks.plan is not before


def _close(stage: Stage) -> float:
    """Return the zoom at which `pan` and the drag work."""
    return float(stage.canvas.zoom * NOTCH**5)


def _at_scale(units: int, run: Callable[[Stage], Iterator[float]], stage: Stage) -> Iterator[float]:
    show(stage, host(units))
    return run(stage)


class _Plain(QGraphicsView):
    """A baseline view, as anyone would write it first: the picture and a pixmap for each token."""

    def __init__(self, stage: Stage) -> None:
        self._scene = QGraphicsScene()
        super().__init__(self._scene)
        QImageReader.setAllocationLimit(0)
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.held: list[QGraphicsItem] = [self._scene.addPixmap(QPixmap(str(picture())))]
        for token in stage.canvas.battle_scene.tokens.values():
            token.draw_for(1, 1)
            self.held.append(item := self._scene.addPixmap(token.pixmap()))
            item.setPos(token.home + token.offset())
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.resize(stage.canvas.size())
        self.show()
        QApplication.processEvents()

    def frame(self, centre: QPointF, scale: float) -> float:
        """Time painting the whole view, as `Stage.timed` does."""
        began = perf_counter()
        self.setTransform(QTransform.fromScale(scale, scale))
        self.centerOn(centre)
        self.viewport().update()
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        QApplication.processEvents()
        return perf_counter() - began


def _plain(gesture: str, stage: Stage) -> Iterator[float]:
    middle, fitted, close = stage.canvas.centre, stage.canvas.zoom, _close(stage)
    view = _Plain(stage)
    stage.window.hide()
    notches = cycle([*range(1, 26), *range(24, -1, -1)])
    for point in circle(middle, 450 / close, 15 / close):
        if gesture == "drag":
            view.held[1].setPos(point)
        scale = fitted * NOTCH ** (next(notches) / 4) if gesture == "zoom" else close
        yield view.frame(
            point if gesture == "pan" else QPointF(300, 300) if gesture == "drag" else middle, scale
        )


def _orders(stage: Stage) -> Iterator[float]:
    """Time a drag's release and Space by turns, from the event until it is painted and on disk."""
    controller = stage.page.game.controller
    while True:
        before, unit = controller.position, controller.state.units[controller.state.turn.active]
        stage.press(unit.id)
        stage.hover(QPointF(0, 0))
        stage.hover(to := (unit.at[0], unit.at[1] + (1 if controller.state.turn.round % 2 else -1)))
        stage.settle()
        yield stage.timed(partial(stage.release, to))
        stage.settle()
        yield stage.timed(partial(stage.key, "Space"))
        assert controller.position == before + 2 and not controller.save_error


def _orders_at(steps: int, stage: Stage) -> Iterator[float]:
    stage.open_saved(long_battle(steps))
    stage.wait_for_picture()
    return _orders(stage)


def _opening(stage: Stage) -> Iterator[float]:
    path = long_battle(10_000)
    while True:
        stage.window.close_battle()
        stage.settle()
        began = perf_counter()
        stage.window.start(path)
        stage.window.repaint()
        yield perf_counter() - began
        assert stage.page.game.controller.position >= 10_000


def _brush(stage: Stage) -> Iterator[float]:
    """Time a stroke of the brush on a map with 300 features, until it is painted and on disk."""
    luck = Random(1)
    grounds = ({"look": "woods"}, {"look": "water"}, {"height": 20}, {"look": "marsh"})
    terrain = []
    for number in range(300):
        x, y, across = luck.randrange(1000), luck.randrange(1000), luck.randint(6, 25)
        ring = [
            (round(x + across * cos(n)), round(y + across * sin(n) * luck.uniform(0.6, 1))) for n in range(6)
        ]
        terrain.append({"around": ring, **grounds[number % 4]})
    stage.window.prepare({"mode": "grid", "map": {"width": 1000, "height": 1000}, "terrain": terrain})
    stage.watch_frames()
    stage.canvas.look_at(stage.canvas.centre, 0.5)
    for number in count():
        stage.settle()
        along = [(470 + number % 50, 480 + number), (490 + number % 50, 486 + number)]
        yield stage.timed(
            partial(stage.give, "paint", along=along, width=3, look=("woods", "marsh")[number % 2])
        )


def _new_battle(stage: Stage) -> Iterator[float]:
    armies = ("16000 spearmen, 4000 archers", "16000 orcs, 800 goblins on worgs")
    for seed, kind in enumerate(cycle(FieldKind)):
        began = perf_counter()
        battle = rule_system("grid").set_up(generated("grid", Wish(kind, seed, armies), library), library)
        yield perf_counter() - began
        assert len(battle.units) == 100


def _frames(units: int, factor: float, target: float) -> Iterator[Measure]:
    for name, run in (("pan", pan), ("zoom", zoom), ("drag", _drag)):
        yield Measure(
            f"scale-{name}-{units}",
            f"{name}, {units:,} units; baseline a plain Qt scene",
            partial(_at_scale, units, run),
            target_ms=target,
            samples=100,
            by_median=True,
            baseline=partial(_at_scale, units, partial(_plain, name)),
            factor=factor,
        )


_ORDERS = partial(_at_scale, 200, _orders)
MEASURES = (
    *_frames(200, 1.1, 16),
    *_frames(2000, 1.5, inf),
    Measure(
        "scale-order-200",
        "an order, painted and on disk, 200 units",
        _ORDERS,
        target_ms=50,
        samples=60,
        by_median=True,
    ),
    Measure(
        "scale-order-2000",
        "the same, 2,000 units; baseline 200",
        partial(_at_scale, 2000, _orders),
        target_ms=inf,
        samples=30,
        baseline=_ORDERS,
        factor=10,
    ),
    Measure(
        "scale-order-late",
        "the same at step 10,000; baseline step 10",
        partial(_orders_at, 10_000),
        target_ms=inf,
        samples=60,
        baseline=partial(_orders_at, 10),
    ),
    Measure(
        "scale-brush", "a brush stroke on a 1,000×1,000 map", _brush, target_ms=50, samples=30, by_median=True
    ),
    Measure(
        "scale-new", "generating a field, and drawing up 100 units", _new_battle, target_ms=1000, samples=20
    ),
    Measure("scale-open", "opening a battle of 10,000 steps", _opening, target_ms=1000, samples=5),
)

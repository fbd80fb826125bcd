"""The measures of the players' window, the history and snapshots."""

import os
import random
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QApplication

from battlemap.controller.controller import Controller
from battlemap.export.products import Request, produce
from battlemap.files.library import library
from battlemap.files.opening import new_battle
from battlemap.files.safe import write_file
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.odds import finish
from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import EVERYTHING
from battlemap.ui.players.camera import Camera
from battlemap.ui.players.displays import DisplaySetup
from battlemap.ui.players.projection import Projection
from benchmarks.stage import SIZE, Measure, Stage, without_beats

STEPS = 5000


def _projecting(stage: Stage, camera: Camera) -> Projection:
    projector = stage.page.projector
    projector.window.open()
    projector.choose_camera(camera)
    window = projector.window.projection
    assert window
    window.resize(*SIZE)
    _settle(stage, window)
    return window


def _settle(stage: Stage, window: Projection) -> None:
    stage.settle()
    while not window.settled:
        QApplication.processEvents()
    QApplication.processEvents()


def _flush() -> None:
    QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
    QApplication.processEvents()


def frame(stage: Stage, setup: DisplaySetup | None = None) -> Iterator[float]:
    """Time a frame of the players' window as it pans and draws the ground that comes into sight."""
    window = _projecting(stage, Camera.GM)
    window.setup = setup or DisplaySetup()
    bounds = window.battle_scene.bounds
    area = bounds.adjusted(0, 0, -bounds.width() / 2, -bounds.height() / 2)
    window.aim(area)
    _settle(stage, window)
    for step in cycle([QPointF(6, 4)] * 100 + [QPointF(-6, -4)] * 100):
        before, began = window.shot, perf_counter()
        area.translate(step)
        window.aim(area.translated(0, 0))
        _flush()
        yield perf_counter() - began
        assert window.shot != before


def turn(stage: Stage) -> Iterator[float]:
    """Time a step in the players' window: its view worked out, its tokens changed, and a frame."""
    window, projector = _projecting(stage, Camera.ACTION), stage.page.projector
    while True:
        # The GM's window has its share of the step first, unseen by the projector.
        projector.window.projection = None
        stage.give("end", unit=stage.page.game.view.turn.active)
        _settle(stage, window)
        projector.window.projection = window
        before, began = window.view, perf_counter()
        projector.show_present()
        _flush()
        yield perf_counter() - began
        assert window.view != before


def _open_long_battle(stage: Stage) -> None:
    file = new_battle(without_beats("river-crossing"), 1)
    controller = Controller(file, library)
    controller.begin()
    rng = random.Random(1)
    while controller.position < STEPS:
        unit = controller.state.units[controller.state.turn.active]
        to = [unit.at[0] + rng.randint(-2, 2), unit.at[1] + rng.randint(-2, 2)]
        orders: list[dict[str, object]] = [{"do": "move", "to": to}, {"do": "guard"}]
        for order in orders:
            with suppress(Refusal):
                controller.give(controller.read(order | {"unit": unit.id}))
        # If even this is refused, the battle can go no further, and the measure must fail.
        controller.give(controller.read({"do": "end", "unit": unit.id, "force": True}))
    file.save_as(path := Path(os.environ["BATTLEMAP_HOME"]) / "long.battle")
    file.close()
    stage.open_saved(path)


def any_step(stage: Stage) -> Iterator[float]:
    """Time going to any step of the history, with the map, the log and the timeline painted."""
    _open_long_battle(stage)
    history, rng = stage.page.history, random.Random(2)
    history.toggle()
    _flush()
    while True:
        position, began = rng.randrange(STEPS), perf_counter()
        history.look(position)
        _flush()
        yield perf_counter() - began
        assert history.game.shown.position == position and history.map.isVisible()


def snapshot(stage: Stage) -> Iterator[float]:
    path = Path(os.environ["BATTLEMAP_HOME"]) / "snapshot.png"
    while True:
        began, chronicle = perf_counter(), stage.page.game.controller.chronicle(players=True)
        product = finish(produce(chronicle, Request("picture", "png", 4000)))
        write_file(path, product.content)
        yield perf_counter() - began
        assert product.size and product.size.width() == 4000


def film(stage: Stage) -> Iterator[float]:
    controller = stage.page.game.controller
    # The first dice with which the battle lasts that long.
    for seed in range(50):
        controller.play_on_from(controller.line, 1)
        controller.dice.seed, controller.dice.thrown = seed, 0
        with controller.together():
            list(Driver(controller, stage.page.autopilot.pilot, EVERYTHING, 12, controller.roll).play())
        if controller.state.turn.round >= 12:
            break
    assert controller.state.turn.round >= 12
    while True:
        began = perf_counter()
        product = finish(produce(controller.chronicle(players=True), Request("film", "gif", 800)))
        yield perf_counter() - began
        assert len(product.content) < 8_000_000


_TURNED = partial(frame, setup=DisplaySetup(rotation=90))
MEASURES = (
    Measure("players-frame", "the second window's share of a frame", frame, target_ms=8),
    Measure("players-turned", "the same, turned a quarter", _TURNED),
    Measure("players-places", "the same, of a location battle", frame, "city-siege"),
    Measure("players-step", "its share of a step, worked out and drawn", turn, samples=48),
    Measure("film", "a GIF of about 12 rounds, 24 units", film, target_ms=10_000, samples=2),
    Measure("history", "any step of 5,000 shown", any_step, target_ms=100, samples=60),
    Measure("snapshot", "a 4,000-pixel PNG, written", snapshot, target_ms=2000, samples=5),
    Measure("snapshot-places", "the same, of a location battle", snapshot, "city-siege", 2000, 5),
)

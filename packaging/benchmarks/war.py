"""A war of 50 places, 40 armies and 30 battles."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

from battlemap.controller.controller import Controller
from battlemap.files.library import library
from battlemap.files.opening import new_battle, open_to_play
from battlemap.resources import data_folder
from benchmarks.stage import Measure, Stage

_PLACES, _ARMIES, _BATTLES = 50, 40, 30


def _war(troops: str) -> Controller:
    """Start a war of ten by five places, in which each side has armies on two rows of them."""
    places = [{"id": f"p{n}", "position": [600 * (n % 10), 450 * (n // 10)]} for n in range(_PLACES)]
    pairs = [(n, n + 1) for n in range(_PLACES) if n % 10 < 9] + [(n, n + 10) for n in range(_PLACES - 10)]
    armies = [
        {"id": f"a{n}", "side": ("north", "south")[n >= 20], "at": f"p{n + 10 * (n >= 20)}", "troops": troops}
        for n in range(_ARMIES)
    ]
    roads = [{"between": [f"p{one}", f"p{other}"], "days": 6} for one, other in pairs]
    controller = Controller(
        new_battle({"mode": "war", "places": places, "roads": roads, "armies": armies}, 1), library
    )
    controller.begin()
    return controller


def _meet(controller: Controller, number: int) -> None:
    for army in (number % 20, 20 + number % 20):
        controller.give(controller.read({"do": "edit", "army": f"a{army}", "at": f"p{20 + number % 10}"}))


def _saved() -> Path:
    """Save a war whose battles are settled and whose armies are all on the march."""
    if not (path := data_folder() / "war.battle").exists():
        controller = _war("1600 spearmen, 600 archers")
        for number in range(_BATTLES):
            _meet(controller, number)
            controller.give(controller.read({"do": "settle", "at": controller.state.meetings[0]}))
            for army in (number % 20, 20 + number % 20):
                controller.give(
                    controller.read({"do": "edit", "army": f"a{army}", "at": f"p{army + 10 * (army >= 20)}"})
                )
        for number in range(_ARMIES):
            goal = (number + 5) % 10 + number // 10 * 10 + 10 * (number >= 20)
            controller.give(controller.read({"do": "march", "army": f"a{number}", "to": f"p{goal}"}))
        assert len(controller.state.battles) == _BATTLES
        controller.store.save_copy(path)  # type: ignore[attr-defined]
    return path


def opening(stage: Stage) -> Iterator[float]:
    path = _saved()
    while True:
        stage.window.close_battle()
        began = perf_counter()
        stage.window.open(path)
        stage.window.repaint()
        yield perf_counter() - began
        assert len(stage.page.game.controller.state.battles) == _BATTLES


def day(stage: Stage) -> Iterator[float]:
    controller, _ = open_to_play(_saved())
    while True:
        began, before = perf_counter(), controller.state.day
        controller.give(controller.read({"do": "advance"}))
        yield perf_counter() - began
        assert controller.state.day == before + 1


def day_drawn(stage: Stage) -> Iterator[float]:
    stage.window.open(_saved())
    stage.watch_frames()
    while True:
        yield stage.timed(partial(stage.key, "Space"))


def settling(stage: Stage) -> Iterator[float]:
    controller = _war("5600 spearmen, 2400 archers")
    assert len(controller.state.armies["a0"].units) == 20
    for number in range(10):
        _meet(controller, number)
        began = perf_counter()
        controller.give(controller.read({"do": "settle", "at": controller.state.meetings[0]}))
        yield perf_counter() - began
        controller.play_on_from(controller.line, 1)


MEASURES = (
    Measure("war-open", "50 places, 40 armies and 30 battles, opened", opening, target_ms=1000, samples=4),
    Measure("war-day", "a day of that war, saved", day, target_ms=50, samples=20),
    Measure("war-day-drawn", "the same, from the key until it is drawn", day_drawn, target_ms=50, samples=20),
    Measure("war-settle", "settling 20 units a side", settling, target_ms=1000, samples=5),
)

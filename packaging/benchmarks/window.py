"""The measures of a grid battle in the GM's window."""

from collections.abc import Iterator
from functools import partial
from math import cos, sin

from PySide6.QtCore import QPointF

from benchmarks.stage import MIDDLE, Measure, Stage


def circle(centre: QPointF, radius: float, step: float) -> Iterator[QPointF]:
    """Yield points `step` pixels apart, round and round a circle."""
    angle = 0.0
    while True:
        angle += step / radius
        yield centre + QPointF(cos(angle), sin(angle)) * radius


def pan(stage: Stage) -> Iterator[float]:
    """Time panning, zoomed in so that ground which has never been drawn keeps coming into sight."""
    middle = stage.canvas.viewport().rect().toRectF().center()
    stage.wheel(middle, 5 * 120)
    stage.settle()
    stage.press(middle, MIDDLE)
    for point in circle(middle, 450, 15):
        before = stage.canvas.centre
        yield stage.timed(partial(stage.hover, point))
        assert stage.canvas.centre != before


def zoom(stage: Stage) -> Iterator[float]:
    pointer = stage.canvas.viewport().rect().toRectF().center() + QPointF(-120, 40)
    while True:
        for delta in [30] * 25 + [-30] * 25:
            before = stage.canvas.zoom
            yield stage.timed(partial(stage.wheel, pointer, delta))
            assert stage.canvas.zoom != before


def drag(stage: Stage) -> Iterator[float]:
    """Time dragging a unit, to another square in each frame so that each plans a new path."""
    _turn_of(stage, "lances")
    stage.press("lances")
    for point in circle(stage.point((20, 29)), 11 * 20 * stage.canvas.zoom, 30 * stage.canvas.zoom):
        before = stage.grid.marks.plan
        yield stage.timed(partial(stage.hover, point))
        assert stage.grid.marks.plan not in (None, before)


def _turn_of(stage: Stage, unit: str) -> None:
    while (active := stage.page.game.view.turn.active) != unit:
        stage.give("end", unit=active)
    stage.settle()


def _odds(
    stage: Stage, attacker: str, target: str, verb: str, *sources: str, rest: bool = True
) -> Iterator[float]:
    """Time showing an attack's odds. With `rest`, the window first has an idle moment to work ahead."""
    _turn_of(stage, attacker)
    card = stage.grid.odds
    while True:
        stage.hover((2, 2))
        stage.settle()
        stage.grid.odds_ahead.look_ahead(stage.grid.marks.planner)
        if rest:
            stage.settle()
        assert card.isHidden() and not card.chances
        yield stage.timed(partial(stage.hover, target), until=lambda: card.chances)
        assert card.isVisible() and card.chances and card.chances.exact
        assert card.sheet and card.sheet.title.startswith(verb)
        assert set(sources) <= {source for _, source in card.sheet.lines}


def flank_odds(stage: Stage, *, rest: bool = True) -> Iterator[float]:
    stage.give("place", unit="ironjaws", to=[31, 24])
    yield from _odds(stage, "ironjaws", "pikes", "Attack", "Flank", "Infantry against spears", rest=rest)


def charge_odds(stage: Stage) -> Iterator[float]:
    stage.give("place", unit="worgs", to=[44, 29], force=True)
    stage.give("place", unit="ironjaws", to=[62, 21])
    yield from _odds(stage, "worgs", "pikes", "Charge", "The spears' front")


def guarded_charge_odds(stage: Stage) -> Iterator[float]:
    """Time the odds of a charge at a guard, which are those of two attacks in a row."""
    _turn_of(stage, "worgs")
    stage.give("edit", unit="pikes", guarding=True)
    yield from charge_odds(stage)


def shot_odds(stage: Stage) -> Iterator[float]:
    yield from _odds(stage, "rangers", "needles", "Shoot", "Skirmishers shooting")


def reach(stage: Stage) -> Iterator[float]:
    """Time working out the fastest unit's reach and targets afresh, as after any order."""
    _turn_of(stage, "lances")
    marks = stage.grid.marks
    while True:
        before = marks.reach
        yield stage.timed(marks.refresh)
        assert marks.reach is not before and not marks.reach.isEmpty()


def end_turn(stage: Stage) -> Iterator[float]:
    while True:
        before = stage.page.game.view.turn.active
        yield stage.timed(partial(stage.key, "Space"))
        assert stage.page.game.view.turn.active != before


MEASURES = (
    Measure("pan", "a frame while panning", pan),
    Measure("zoom", "a frame while zooming", zoom),
    Measure("drag", "a frame while dragging cavalry", drag),
    Measure("odds-flank", "hover to odds: a flank with advantage", flank_odds, samples=40),
    Measure("odds-charge", "hover to odds: a charge on spears", charge_odds, samples=40),
    Measure("odds-shot", "hover to odds: a shot", shot_odds, samples=40),
    Measure("odds-cold", "the flank, not worked out ahead", partial(flank_odds, rest=False), samples=40),
    Measure("odds-guarded", "hover to odds: a charge on a guard", guarded_charge_odds, samples=20),
    Measure("reach", "reach worked out and drawn", reach),
    Measure("end-turn", "Space to the next turn, saved and drawn", end_turn, target_ms=100, samples=40),
)

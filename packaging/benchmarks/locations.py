"""The measures of a location battle, on a map of 50 locations with 300 units."""

import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QLineF

from battlemap.rules.locations.model.region import Landmark, Terrain
from battlemap.ui.locations.controls import LocationControls
from battlemap.ui.locations.map.gm_map import LocationMap
from benchmarks import window
from benchmarks.stage import Measure, Stage

ACROSS, DOWN = 10, 5
_TYPES = ("cavalry", "infantry", "archers", "veteran-company", "siege-battery", "militia", "ogre-warband")
Run = Callable[[Stage], Iterator[float]]


def great_siege() -> dict[str, object]:
    """Return a scenario with three units a side in each location, of which a pair are engaged."""
    places, terrains, icons, types = range(ACROSS * DOWN), cycle(Terrain), cycle(Landmark), cycle(_TYPES)
    pairs = [(n, n + 1) for n in places if (n + 1) % ACROSS] + [(n, n + ACROSS) for n in places[:-ACROSS]]
    return {
        "mode": "locations",
        "backdrop": "city",
        "phase": "movement",
        "locations": [
            {"id": f"ward {n}", "icon": next(icons), "position": [n % ACROSS * 600, n // ACROSS * 560]}
            for n in places
        ],
        "routes": [{"between": [f"ward {n}" for n in pair], "terrain": next(terrains)} for pair in pairs],
        "units": [
            {"id": f"{side} {n}.{rank}", "side": side, "type": next(types), "at": f"ward {n}"}
            for n in places
            for side in ("party", "enemy")
            for rank in range(3)
        ],
        "engagements": [[f"party {n}.1", f"enemy {n}.1"] for n in places],
    }


def _in_great_siege(run: Run, stage: Stage) -> Iterator[float]:
    path = Path(os.environ["BATTLEMAP_HOME"]) / "great-siege.json"
    path.write_text(json.dumps(great_siege()), encoding="utf-8")
    stage.open(str(path))
    assert (len(stage.canvas.battle_scene.props), len(stage.canvas.battle_scene.tokens)) == (50, 300)
    return run(stage)


def location_map(stage: Stage) -> LocationMap:
    assert isinstance(stage.page.controls, LocationControls)
    return stage.page.controls.map


def drag(stage: Stage) -> Iterator[float]:
    """Time a drag to and fro over friends, enemies and locations, with the whole map in sight."""
    stage.press("party 23.0")
    line, aims = QLineF(stage.point("party 21.0"), stage.point("enemy 26.2")), set()
    for lap, step in enumerate(cycle([*range(50), *range(50, 0, -1)])):
        yield stage.timed(partial(stage.hover, line.pointAt(step / 50)))
        plan = location_map(stage).marks.plan
        aims.add(plan and plan.title)
        assert lap < 50 or len(aims) > 5


def odds(stage: Stage) -> Iterator[float]:
    stage.give("next")
    card = location_map(stage).odds
    for n in cycle(range(ACROSS * DOWN)):
        stage.hover(f"party {n}.1")
        stage.page.game.select([f"party {n}.1"])
        stage.settle()
        assert not card.chances
        yield stage.timed(partial(stage.hover, f"enemy {n}.1"), until=lambda: card.chances)
        assert card.chances and card.chances.exact


def next_phase(stage: Stage) -> Iterator[float]:
    """Time a change of phase, in which every token that may act changes its look."""
    while True:
        before = location_map(stage).phase
        yield stage.timed(partial(stage.key, "Space"))
        assert location_map(stage).phase is not before
        stage.key("Ctrl+Z")
        stage.settle()


def _measure(name: str, what: str, run: Run, target_ms: float = 16, samples: int = 200) -> Measure:
    return Measure(f"locations-{name}", what, partial(_in_great_siege, run), "city-siege", target_ms, samples)


MEASURES = (
    _measure("pan", "a frame, panning 300 units", window.pan),
    _measure("zoom", "a frame, zooming 300 units", window.zoom),
    _measure("drag", "a frame, dragging among 300 units", drag),
    _measure("odds", "hover to odds: a melee attack", odds, samples=40),
    _measure("phase", "Space to the next phase, saved and drawn", next_phase, 100, 20),
)

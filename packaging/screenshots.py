"""Take the pictures in docs/images from the real window: python packaging/screenshots.py [NAME...]

A shot is a function that poses a `Stage`, listed in `SHOTS`. The dice are seeded, so it never varies.
"""

import sys
from collections.abc import Callable
from pathlib import Path

from benchmark import Stage, Where, staged

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SIZE = (1366, 768)
# Where units stand once the lines have met at the ford.
_LINES = {
    "ironjaws": (38, 29),
    "pikes": (33, 29),
    "foot": (35, 35),
    "bloodaxes": (40, 36),
    "halberds": (39, 9),
    "raiders": (44, 9),
    "hobs": (48, 31),
    "ogres": (47, 38),
    "worgs": (56, 23),
    "lances": (29, 22),
}
_BLOWS = (
    ("stingers", "pikes"),
    ("raiders", "halberds"),
    ("halberds", "raiders"),
    ("bloodaxes", "foot"),
    ("foot", "bloodaxes"),
    ("rangers", "needles"),
    ("ironjaws", "pikes"),
    ("pikes", "ironjaws"),
)


def welcome(stage: Stage) -> None:
    """The window opens on it."""


def river_crossing(stage: Stage) -> None:
    stage.open("river-crossing", seed=3)
    controller, targets = stage.page.desk.controller, dict(_BLOWS)
    for unit, square in _LINES.items():
        stage.give("place", unit=unit, to=square, force=True)
    while (turn := controller.view.turn).round < 2 or turn.active != "longbows":
        if targets.get(turn.active) in stage.grid.marks.planner.targets:
            stage.give("attack", unit=turn.active, target=targets[turn.active])
        stage.give("end", unit=turn.active)
    stage.settle()
    _show_odds(stage, "raiders")


def charge(stage: Stage) -> None:
    stage.open("first-skirmish")
    stage.give("place", unit="orcs", to=(29, 19))
    stage.press("horse")
    _show_odds(stage, (29, 21))


def city_siege(stage: Stage) -> None:
    stage.open("city-siege", seed=2)
    for event, won in (("Assume Command", True), ("A Friend in Need", False)):
        stage.give("event", name=event)
        stage.give("outcome", won=won, tolls=True)
    for _ in range(4):
        stage.give("next")
    for unit, enemy in (("outriders", "lancers"), ("reavers", "watch")):
        stage.give("place", unit=unit, engage=enemy)
    stage.give("event", name="Fire & Flame", at="streets")
    for success in (True, True, False, True, True, True):
        stage.give("tally", success=success)


def _show_odds(stage: Stage, where: Where) -> None:
    stage.hover(where)
    while not stage.grid.odds.chances:
        assert stage.grid.odds.sheet and not stage.grid.odds.sheet.refused
        stage.settle()


SHOTS: dict[str, Callable[[Stage], None]] = {
    "welcome": welcome,
    "river-crossing": river_crossing,
    "charge": charge,
    "city-siege": city_siege,
}


def take(name: str) -> None:
    with staged(SIZE) as stage:
        SHOTS[name](stage)
        stage.settle()
        path = IMAGES / f"{name}.png"
        if not stage.window.grab().save(str(path), quality=0):
            raise SystemExit(f"{path} cannot be written")


def main(names: list[str]) -> None:
    if unknown := set(names) - SHOTS.keys():
        raise SystemExit(f"There is no shot {', '.join(sorted(unknown))}; there are {', '.join(SHOTS)}")
    IMAGES.mkdir(parents=True, exist_ok=True)
    for name in names or SHOTS:
        take(name)


if __name__ == "__main__":
    main(sys.argv[1:])

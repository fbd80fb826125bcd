"""Take the pictures in docs/images from the real window: python packaging/generate.py screenshots [NAME...]

A shot is a function that poses a `Stage`, listed in `SHOTS`. It returns the window if that is not the GM's.
The dice are seeded, so it never varies.
"""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from battlemap.files.examples import blank
from battlemap.files.library import shipped
from battlemap.rules.armies.wish import FieldKind
from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import EVERYTHING
from battlemap.ui.grid.prepare.workshop import GridWorkshop
from battlemap.ui.players.camera import Camera
from battlemap.ui.shell.new_battle import NewBattle
from benchmarks.stage import Stage, Where, staged

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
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
    """Do nothing, since the window opens on the welcome screen."""


def river_crossing(stage: Stage) -> None:
    stage.open("river-crossing", seed=3)
    controller, targets = stage.page.game.controller, dict(_BLOWS)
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


def keep_siege(stage: Stage) -> None:
    stage.open("keep-siege", seed=4)
    controller = stage.page.game.controller
    for unit, square in {
        "stormers": (43, 17),
        "sappers": (39, 27),
        "ladders": (37, 35),
        "longbows": (32, 22),
    }.items():
        stage.give("place", unit=unit, to=square)
    stage.give("damage", machines="old-wall-2", amount=90, why="Warwolf")
    stage.give("damage", machines="old-wall-1", amount=34, why="The Widow")
    while (turn := controller.view.turn).active != "widow-crew":
        if turn.active == "stormers":
            stage.give("attack", unit="stormers", target="stingers")
        stage.give("end", unit=turn.active)


def fireball(stage: Stage) -> None:
    stage.open("dragon-siege", seed=2)
    for unit, square in {"breakers": (24, 22), "climbers": (24, 27), "raiders": (27, 13)}.items():
        stage.give("place", unit=unit, to=square)
    while (active := stage.page.game.view.turn.active) != "gate-watch" or stage.page.game.view.turn.round < 2:
        if active == "archers":
            stage.give("cast", hero="tam", spell="spirit guardians")
        stage.give("end", unit=active)
    stage.settle()
    stage.key("Shift+Q")
    stage.choose("fireball")
    stage.hover((24, 27))


def duel(stage: Stage) -> None:
    stage.open("dragon-siege", seed=2)
    stage.give("place", unit="reserve", to=(35, 23))
    stage.give("challenge", hero="aldric", target="warlord", force=True)
    stage.give("duel-join", hero="tam", force=True)
    for round_ in (14, 0), (9, 8), (12,):
        for damage in round_:
            stage.give("duel-damage", damage=damage)
        if len(round_) > 1:
            stage.give("duel-attack", ends_round=True)


def duel_players(stage: Stage) -> QWidget:
    duel(stage)
    return _projected(stage, Camera.ACTION)


def players(stage: Stage) -> QWidget:
    stage.open("forest-ambush", seed=2)
    controller = stage.page.game.controller
    while (active := controller.view.turn.active) != "outriders":
        stage.give("end", unit=active)
    stage.give("attack", unit="outriders", target="dead")
    return _projected(stage, Camera.GM)


def players_turn(stage: Stage) -> QWidget:
    stage.open("dragon-siege", seed=2)
    controller = stage.page.game.controller
    for _ in Driver(controller, stage.page.autopilot.pilot, EVERYTHING, rolls=controller.roll).play():
        if (controller.state.turn.round, controller.state.turn.active) == (3, "gate-watch"):
            break
    window = _projected(stage, Camera.ACTION)
    stage.page.game.pointed.emit(
        controller.read({"do": "cast", "hero": "ilsa", "spell": "fireball", "at": (24, 24)})
    )
    return window


def _projected(stage: Stage, camera: Camera) -> QWidget:
    stage.page.projector.toggle_window()
    stage.page.projector.choose_camera(camera)
    [window] = stage.page.projector.projections
    window.window().resize(*SIZE)
    stage.settle()
    while not window.settled:
        stage.settle()
    return window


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


def preparing(stage: Stage) -> None:
    stage.window.prepare(blank("grid", "The Raid on Ashvale"))
    stage.give("side", side={"id": "blue", "name": "Ashvale"})
    stage.give("side", side={"id": "red", "name": "The Horde"})
    for height, width in ((20, 15), (40, 8)):
        stage.give("paint", along=[(49, 30), (52, 28)], width=width, height=height)
    stage.give("paint", along=[(0, 19), (12, 21), (24, 19), (29, 24), (29, 39)], width=2, look="road")
    stage.give("paint", along=[(4, 3), (6, 10), (11, 5)], width=9, look="woods")
    stage.give("paint", along=[(8, 34), (13, 36)], width=6, look="houses")
    stage.give("label", at=(50, 24), text="Beacon Hill")
    wall = {"id": "wall", "template": "Stone wall", "side": "blue", "at": (19, 27), "sections": 5}
    gate = wall | {"id": "gate", "template": "Gate", "at": (29, 27), "sections": 1}
    stage.give("deploy", machines=[wall])
    stage.give("deploy", machines=[gate], instead_of="wall-3")
    guards = {"side": "blue", "creatures": [{"name": "Guard", "count": 300}]}
    orcs = {"id": "Orcs", "side": "red", "facing": "south", "creatures": [{"name": "Orc", "count": 200}]}
    stage.give("deploy", units=[guards | {"id": "Pikes", "at": (23, 31), "types": "spear"}])
    stage.give("deploy", units=[guards | {"id": "Bows", "at": (50, 30), "types": "skirmisher"}])
    for x in (22, 29, 36, 7):
        stage.give("deploy", units=[orcs | {"at": (x, 8), "hidden": x == 7}])
    workshop = stage.page.preparing.workshop
    assert isinstance(workshop, GridWorkshop)
    workshop.take_side("red")
    workshop.bestiary.line.setPlainText("60 goblins on worgs")
    stage.settle()
    stage.hover((45, 9))


def preparing_locations(stage: Stage) -> None:
    stage.window.prepare(blank("locations", "The Ford at Harrow"))
    stage.give("chart", **shipped("regions")["river-crossing"])
    for side, at, kinds in (
        ("party", "near-bank", ("Archers", "Militia", "Cavalry")),
        ("party", "bridge", ("Infantry",)),
        ("enemy", "far-bank", ("Infantry", "Scouts", "Dragon")),
    ):
        stage.give("deploy", units=[{"id": kind, "type": kind, "side": side, "at": at} for kind in kinds])
    stage.give("add-pc", pc={"name": "Brenna", "level": 4, "at": "bridge"})
    stage.page.game.select(["dragon"])


def beat(stage: Stage) -> None:
    stage.open("keep-siege", beats=True)
    stage.give("damage", machines="gate", amount=60)


def new_battle(stage: Stage) -> QWidget:
    stage.window.new()
    form = stage.window.findChild(NewBattle)
    assert form
    form.seed = 3
    form.show_value("first", "Aldmere: 1500 spearmen, 500 archers, 200 cavalry")
    form.show_value("second", "The Horde: 6000 orcs, 10 trolls, a ram and a young red dragon")
    form.show_value("field", FieldKind.TOWN)
    form.party.entry.setText("Ana: Ilsa, wizard 7\nBen: Aldric, paladin 7\nCy: Wren, ranger 7\nDi: cleric 7")
    form.party.entry.given.emit()
    form.refresh()
    while form.fitting.busy:
        QTest.qWait(50)
    return form


def _show_odds(stage: Stage, where: Where) -> None:
    stage.hover(where)
    while not stage.grid.odds.chances:
        assert stage.grid.odds.sheet and not stage.grid.odds.sheet.refused
        stage.settle()


def war(stage: Stage) -> None:
    stage.open("ashfang-war", seed=2)
    stage.give("advance", days=2)
    stage.give("tell", at="ford", winner="crown", losses={"crown": 35, "horde": 50})
    stage.give("march", army="lances", to="keep")
    stage.give("advance", days=1)
    stage.page.game.select(["watch"])
    stage.settle()
    stage.settle()


SHOTS: dict[str, Callable[[Stage], QWidget | None]] = {
    "welcome": welcome,
    "river-crossing": river_crossing,
    "charge": charge,
    "keep-siege": keep_siege,
    "fireball": fireball,
    "duel": duel,
    "duel-players": duel_players,
    "players": players,
    "players-turn": players_turn,
    "city-siege": city_siege,
    "beat": beat,
    "war": war,
    "new-battle": new_battle,
    "preparing": preparing,
    "preparing-locations": preparing_locations,
}


def take(name: str) -> None:
    with staged(SIZE) as stage:
        window = SHOTS[name](stage) or stage.window
        stage.settle()
        path = IMAGES / f"{name}.png"
        if not window.grab().save(str(path), quality=0):
            raise SystemExit(f"{path} cannot be written")


def main(names: list[str]) -> None:
    if unknown := set(names) - SHOTS.keys():
        raise SystemExit(f"There is no shot {', '.join(sorted(unknown))}; there are {', '.join(SHOTS)}")
    IMAGES.mkdir(parents=True, exist_ok=True)
    for name in names or SHOTS:
        take(name)


if __name__ == "__main__":
    main(sys.argv[1:])

"""How quickly an area follows the pointer, and what a party is worth."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from PySide6.QtWidgets import QApplication

from battlemap import api
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import Square
from battlemap.ui.grid.heroes.aiming_spell import AimingSpell
from benchmarks.scale import host, show
from benchmarks.stage import Figure, Measure, Stage

PARTY = ("wizard", "cleric", "fighter", "rogue")
# Each company is 100 orcs, whose CR of 1/2 makes five of them one point of BR.
COMPANY, ORCS_A_POINT = 20, 5
RUNS = 100
# How far from the wizard's unit the nearest enemy is put, in squares.
_AWAY = (11, 7)


def _take_aim(spell: str, stage: Stage) -> tuple[AimingSpell, Square]:
    """Have a wizard with the first unit of 200 start to aim a spell. Return the tool, and where they are."""
    show(stage, host(200))
    unit = stage.page.game.controller.state.units[stage.page.game.view.turn.active]
    stage.give("add-hero", hero={"id": "mage", "class": "wizard", "level": 20, "unit": unit.id})
    stage.give("edit-hero", hero="mage", spells=[spell])
    enemy = next(each for each in stage.page.game.controller.state.units.values() if each.side != unit.side)
    stage.give("place", unit=enemy.id, to=[unit.at[0] + _AWAY[0], unit.at[1] + _AWAY[1]])
    stage.settle()
    stage.key("Shift+Q")
    if QApplication.activePopupWidget():
        stage.choose(spell)
    tool = stage.canvas.tool
    assert isinstance(tool, AimingSpell), tool
    return tool, unit.at


def _aiming(spell: str, stage: Stage) -> Iterator[float]:
    """Time aiming a spell at a new square, with any other centres already placed among the enemy."""
    tool, (x, y) = _take_aim(spell, stage)
    for number in range(1, tool.spell.centres):
        stage.press(there := (x + 22 * number, y + 22))
        stage.release(there)
    for square in cycle([(x + east, y + south) for east in range(-2, 3) for south in (-1, 0, 1, 2)]):
        before = tool.order
        yield stage.timed(partial(stage.hover, square))
        assert tool.order != before and tool.outlooks


def _sallying(spell: str, stage: Stage) -> Iterator[float]:
    """Time aiming a spell at a new square of an enemy that only a sally brings in range."""
    tool, (x, y) = _take_aim(spell, stage)
    x, y = x + _AWAY[0], y + _AWAY[1]
    for square in cycle([(x + east, y + south) for east in range(-1, 3) for south in range(-2, 3)]):
        before = tool.order
        yield stage.timed(partial(stage.hover, square))
        assert (
            tool.order != before and tool.outlooks and tool.offer and tool.offer.sally and not tool.objection
        )


def _field(level: int, extra: int) -> Json:
    """Return a scenario of four companies a side: one with the party, the other with `extra` BR more."""
    whole, rest = divmod(4 * COMPANY + extra, COMPANY)
    strengths = {"blue": [COMPANY] * 4, "red": [COMPANY] * whole + ([rest] if rest else [])}
    units = [
        {
            "id": f"{side}{n}",
            "side": side,
            "at": [10 if side == "blue" else 40 + 7 * (n // 6), 4 + 7 * ((n + 1) % 6)],
            "facing": "east" if side == "blue" else "west",
            "creatures": [{"name": "Orc", "count": br * ORCS_A_POINT}],
        }
        for side, army in strengths.items()
        for n, br in enumerate(army)
    ]
    heroes = [
        {"id": each, "player": each, "class": each, "level": level, "unit": f"blue{n}"}
        for n, each in enumerate(PARTY)
    ]
    return {"mode": "grid", "map": {"width": 90, "height": 45}, "units": units, "heroes": heroes}


def party() -> Iterator[Figure]:
    """Search for the BR that the enemy must add to win half the time against a party."""
    for level in (3, 9, 15):
        low, high = 0, 640
        while high - low > 10:
            middle = (low + high) // 2
            wins = api.new_battle(_field(level, middle)).forecast(runs=RUNS)["wins"]
            low, high = (middle, high) if wins["blue"] > wins["red"] else (low, middle)
        yield Figure(f"a party of four at level {level}", f"worth {low} to {high} BR")


MEASURES = tuple(
    Measure(
        f"area-{spell.split()[0]}",
        f"{spell} follows the pointer, 200 units",
        partial(_aiming, spell),
        samples=60,
    )
    for spell in ("fireball", "meteor swarm")
) + tuple(
    Measure(
        f"area-sally-{spell.split()[0]}",
        f"{spell} follows the pointer with a sally, 200 units",
        partial(_sallying, spell),
        samples=60,
    )
    for spell in ("fireball", "cone of cold")
)
TRIALS = {"party": party}

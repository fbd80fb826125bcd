"""How many bytes the first round of the autopilot adds to the battle's file, as the armies grow."""

from collections.abc import Iterator
from functools import partial
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import battlemap
from benchmarks.stage import Measure, Stage, without_beats


def multiplied(example: str, copies: int) -> dict[str, Any]:
    """Return an example with its units so many times over. On a grid, each copy has its own field."""
    scenario = without_beats(example)
    units, size = scenario["units"], scenario.get("map", {})
    scenario["units"] = []
    for copy in range(copies):
        for unit in units:
            scenario["units"].append(made := unit | {"id": f"{unit['id']}-{copy}" if copy else unit["id"]})
            if isinstance(at := unit["at"], list):
                made["at"] = [at[0] + size["width"] * (copy % 10), at[1] + size["height"] * (copy // 10)]
    if "width" in size:
        rows = -(-copies // 10)
        scenario["map"] = size | {"width": size["width"] * min(10, copies), "height": size["height"] * rows}
    return scenario


def _kilobytes_a_round(example: str, copies: int, _: Stage) -> Iterator[float]:
    with TemporaryDirectory() as folder, battlemap.new_battle(multiplied(example, copies), seed=1) as battle:
        battle.start()
        battle.save(path := Path(folder, "sized.battle"))
        before = path.stat().st_size
        battle.autopilot(1)
        battle.save(path)
        assert battle.report()["progress"] in ("Round 2", "Turn 2", "The Final Confrontation")
        yield (path.stat().st_size - before) / 1000


def _measure(name: str, what: str, example: str, copies: int, most: float) -> Measure:
    return Measure(
        name,
        f"a round, {what}; baseline a tenth",
        partial(_kilobytes_a_round, example, copies),
        target_ms=most,
        samples=1,
        baseline=partial(_kilobytes_a_round, example, copies // 10),
        factor=15,
        unit="kB",
    )


MEASURES = (
    _measure("file-240", "240 units", "river-crossing", 10, 500),
    _measure("file-2400", "2,400 units", "river-crossing", 100, inf),
    _measure("file-places", "1,800 on locations", "open-field", 100, inf),
)

"""Time the real window: python packaging/benchmark.py [NAME...]

A measure is a generator that drives a `Stage` and yields seconds, one figure for each sample. It is listed
in the `MEASURES` of a module in benchmarks/. A NAME picks the measures that begin with it.
The exit status is 1 if a measure misses its target.
"""

import compileall
import platform
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from math import inf
from pathlib import Path
from statistics import median, quantiles

from PySide6.QtCore import qVersion

import battlemap
from benchmarks import (
    abilities,
    autopilot,
    classes,
    file_size,
    heroes,
    importing,
    locations,
    new_battle,
    odds,
    players,
    process,
    scale,
    war,
    window,
)
from benchmarks.stage import SIZE, Figure, Measure, Stage, staged

TOPICS = (
    window,
    abilities,
    autopilot,
    file_size,
    heroes,
    importing,
    locations,
    new_battle,
    players,
    process,
    scale,
    war,
)
TRIALS = autopilot.TRIALS | classes.TRIALS | heroes.TRIALS | odds.TRIALS


def take(measure: Measure, run: Callable[[Stage], Iterator[float]]) -> list[float]:
    """Take a measure's samples, in a fresh window. The first counts too, as it does for the GM."""
    with staged(SIZE) as stage:
        stage.open(measure.example)
        # One more than is kept, so that the checks after the last sample run.
        samples = list(islice(run(stage), measure.samples + 1))[: measure.samples]
    return [1000 * each for each in samples] if measure.unit == "ms" else samples


def report(measure: Measure) -> bool:
    """Take a measure, print its line, and return whether it meets its target."""
    samples = take(measure, measure.run)
    middle, high = median(samples), quantiles(samples * 2, n=20, method="inclusive")[-1]
    holds, target = (middle if measure.by_median else high) < measure.target_ms, ""
    if measure.target_ms < inf:
        target = f"{'median' if measure.by_median else '95th'} < {measure.target_ms:g}"
    if measure.baseline:
        baseline = median(take(measure, measure.baseline))
        holds &= middle <= measure.factor * baseline
        target += f"{', ' if target else ''}median ≤ {measure.factor:g} × baseline {baseline:.3g}"
    figures = f"{middle:9.2f}{high:9.2f} {measure.unit:<3} {target}{'' if holds else '  MISSED'}"
    print(f"{measure.name:<20}{measure.what:<50}{figures}", flush=True)
    return holds


def tell(figure: Figure) -> bool:
    """Print a trial's figure, and return whether it meets its target."""
    verdict = "" if figure.met else "  MISSED"
    print(f"{figure.what:<48}{figure.found:<52}{figure.target}{verdict}", flush=True)
    return figure.met


def main(names: list[str]) -> int:
    # The processes that are timed must find their bytecode, whatever the environment says.
    compileall.compile_dir(Path(battlemap.__file__).parent, quiet=1)
    measures = [each for topic in TOPICS for each in topic.MEASURES]
    known = [*(each.name for each in measures), *TRIALS]
    for name in names:
        if not any(each.startswith(name) for each in known):
            raise SystemExit(f"No measure begins with {name}: {', '.join(known)}")
    print(f"{SIZE[0]}×{SIZE[1]}, Python {platform.python_version()}, Qt {qVersion()}")
    print(f"{'':<70}{'median':>9}{'95th':>9}     target")
    held = [report(each) for each in measures if each.name.startswith(tuple(names) or "")]
    held += [tell(each) for name in TRIALS if name.startswith(tuple(names) or "") for each in TRIALS[name]()]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""How near the search for odds comes to the chance that was asked for, and how long it takes."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from statistics import median
from time import perf_counter
from typing import Any

from battlemap.controller.systems import rule_system
from battlemap.files.examples import generated
from battlemap.files.library import library
from battlemap.files.opening import open_copy
from battlemap.rules.armies.party.reading import read_party
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.tactics.balance import Search, changed
from battlemap.tactics.workers import Job, Trial, Workers
from benchmarks.stage import Figure

_FRESH_RUNS = 400
_PARTY = "Ana: wizard 7\nBen: paladin 7\nCy: ranger 7\nDi: cleric 7"
# Each has about 40 units, or is a location battle.
_SIEGE = ("2800 spearmen, 1200 archers, 200 cavalry", "10000 orcs, 10 trolls, a ram and a young red dragon")
_FIELD = (
    "4000 men-at-arms, 1600 crossbowmen, 320 knights on horses",
    "8000 hobgoblins, 40 ogres, 2 catapults",
)
_TYPED = (
    ("grid", FieldKind.TOWN, _SIEGE, 50),
    ("grid", FieldKind.FORT, _SIEGE, 15),
    ("grid", FieldKind.HILLS, _FIELD, 80),
    ("grid", FieldKind.RIVER, _FIELD, 30),
    ("locations", FieldKind.TOWN, _SIEGE, 50),
    ("locations", FieldKind.FOREST, _FIELD, 80),
)


def _played(job: Job) -> list[Any]:
    with closing(Workers(job)) as workers:
        while not workers.done:
            workers.collect(patience=1)
    return list(workers.endings.values())


def _checked(what: str, trial: Trial, side: int, percent: int) -> Figure:
    """Search for those odds, and then forecast the result with other dice."""
    began, search = perf_counter(), Search(trial, list(trial.battle.sides)[side], percent / 100)
    proposals = search.advice(_played(search)).proposals
    taken, battle = perf_counter() - began, changed(trial, proposals[0].change) if proposals else trial.battle
    endings = _played(replace(trial, battle=battle, runs=_FRESH_RUNS, seed=trial.seed + 1000))
    share = sum(ending.winner in search.army for ending in endings) / _FRESH_RUNS
    found = f"{share:.0%} in {taken:.0f} s, and lasts {median(ending.round for ending in endings):.0f} rounds"
    met = abs(share - search.wanted) <= 0.12 and taken < 60
    return Figure(f"{what} to {percent}%", found, "within 12 points, in 60 s", met)


def fitting() -> Iterator[Figure]:
    for mode, field, armies, percent in _TYPED:
        wish = Wish(field, 1, armies, players=tuple(read_party(_PARTY, library)))
        battle = rule_system(mode).set_up(generated(mode, wish, library), library)
        what = f"{mode}, {field}, {len(battle.units)} units, fitted"
        yield _checked(what, Trial(mode, battle), 0, percent)


def advice() -> Iterator[Figure]:
    for example, side, percent in (
        ("river-crossing", 0, 80),
        ("first-skirmish", 1, 25),
        ("open-field", 0, 75),
    ):
        controller = open_copy(example)[0]
        yield _checked(f"{example} balanced", Trial(controller.system.mode, controller.state), side, percent)


TRIALS = {"fitting": fitting, "advice": advice}

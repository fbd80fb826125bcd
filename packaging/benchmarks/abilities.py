"""The odds of the heaviest stack of abilities, and of a volley too large to count."""

from collections.abc import Iterator
from itertools import pairwise
from time import perf_counter

from battlemap.controller.controller import Controller
from battlemap.files.library import library
from battlemap.files.opening import new_battle
from battlemap.rules.core.odds import Job, finish
from battlemap.rules.core.system import Json
from battlemap.rules.grid.attacks.odds import AttackOdds, attack_odds
from battlemap.rules.grid.rulebook import rehearse
from benchmarks.stage import Measure, Stage


def _unit(name: str, side: str, x: int, y: int, *leading: str, **keys: object) -> Json:
    return {"id": name, "side": side, "at": [x, y], "br": 24, "commander": {"abilities": leading}} | keys


def _started(*units: Json) -> Controller:
    scenario = {"mode": "grid", "house_rules": {"initiative_ties": "listed"}, "units": list(units)}
    controller = Controller(new_battle(scenario, seed=1), library)
    controller.begin(controller.roll)
    return controller


def _odds(controller: Controller, do: str, **keys: object) -> Job[AttackOdds]:
    order = controller.read({"do": do, "unit": "a", "target": "b", **keys})
    return attack_odds(rehearse(controller.state, order), "a", "b")


def stack(_: Stage) -> Iterator[float]:
    """Time a flanking charge from ambush with every bonus, among auras and beside a necromancer."""
    gifts = [
        "ferocious-charge",
        "monstrous-attack",
        "vicious-ambush",
        "worg-cavalry",
        "born-warriors",
        "horde",
    ]
    leading = ("intimidate", "lurker", "merciless", "frightful-presence")
    controller = _started(
        _unit("a", "blue", 20, 17, *leading, types="cavalry", abilities=gifts),
        _unit("b", "red", 20, 25, "folk-hero", "general", facing="east"),
        _unit("friend", "blue", 26, 19, "necromancer", abilities="horde"),
        _unit("neighbour", "red", 20, 30),
    )
    controller.give(controller.read({"do": "edit", "unit": "a", "ambushing": True}))
    while True:
        began = perf_counter()
        odds = finish(_odds(controller, "charge", to=[20, 20], use="intimidate"))
        yield perf_counter() - began
        assert odds.exact and max(odds.on_hit) == 24


def _volley() -> Controller:
    """Set up a battle in which one order makes nine units shoot."""
    places = [(x, y) for x in (20, 15, 25) for y in (10, 5, 15)]
    friends = (_unit(f"bows {x} {y}", "blue", x, y, types="skirmisher") for x, y in places[1:])
    caller = _unit("a", "blue", 20, 10, "synchronized-volley", types="skirmisher")
    return _started(caller, *friends, _unit("b", "red", 20, 24, br=40))


def volley(_: Stage) -> Iterator[float]:
    controller = _volley()
    while True:
        began = perf_counter()
        odds = finish(_odds(controller, "attack"))
        yield perf_counter() - began
        assert not odds.exact


def volley_slice(_: Stage) -> Iterator[float]:
    """Time the longest slice of a volley's odds, which is the window's worst stall."""
    controller = _volley()
    while True:
        marks = [perf_counter(), *(perf_counter() for _ in _odds(controller, "attack")), perf_counter()]
        yield max(after - before for before, after in pairwise(marks))


MEASURES = (
    Measure("abilities-stack", "exact odds of the heaviest stack", stack, target_ms=100, samples=20),
    Measure("abilities-volley", "the estimate for a volley of nine", volley, target_ms=5000, samples=3),
    Measure("abilities-slice", "the longest slice of that work", volley_slice, target_ms=100, samples=3),
)

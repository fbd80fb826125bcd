"""The autopilot's long runs, and the engine beside networkx and icepool. benchmark.py runs the `TRIALS`."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time
from typing import Any

import networkx as nx
from icepool import Die, d4, d20  # type: ignore[import-untyped]

from battlemap.controller.systems import rule_system
from battlemap.files.examples import examples
from battlemap.files.library import library
from battlemap.rules.core.dice import ways_by_total
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.odds import finish, outcomes
from battlemap.rules.core.questions import kept_totals
from battlemap.rules.grid.attacks.odds import attack_table
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.reach import Reach
from battlemap.tactics.pilot import Decision, pilot_for
from battlemap.tactics.playout import PlayOut
from benchmarks import arena, released
from benchmarks.stage import Figure, Measure, Stage

GAMES, BATTLES, SIEGES = 400, 1000, 40
SET_UPS = {
    "survive": 0.9,
    "hold": 0.85,
    "kite": 0.75,
    "outranged": 0.75,
    "town": 0.75,
    "bridge": 0.65,
    "militia": 0.8,
}
# In seconds: a battle that takes longer has hung.
PATIENCE = 60


def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(mp_context=get_context("spawn"))


def strength() -> Iterator[Figure]:
    batches = [range(first, first + 20) for first in range(0, GAMES, 20)]
    rivals = {"plodder": (0.75, 1), "flanker": (0.75, 1), "itself": (0.45, 0.55)}
    with _pool() as pool:
        for rival, (least, most) in rivals.items():
            results = sum(pool.map(partial(arena.contest, rival=rival), batches), Counter[str]())
            share = results["won"] / GAMES
            found = f"{share:.1%} of {GAMES}, {results['undecided']} undecided"
            yield Figure(
                f"wins against: {rival}", found, f"{least:.0%} to {most:.0%}", least <= share <= most
            )


def set_ups() -> Iterator[Figure]:
    """Play each set-up as it is; mirrored and turned; and turned, enlarged and listed backwards."""
    folder = Path(os.environ.get("BATTLEMAP_SETUPS", Path(__file__).parents[3] / "shared" / "setups"))
    with _pool() as pool:
        for name, target in SET_UPS.items():
            if (path := folder / f"{name}.toml").exists():
                shares = list(pool.map(partial(arena.set_up_wins, path, runs=100), (0, 3, 6)))
                yield Figure(
                    name, ", ".join(f"{s:.0%}" for s in shares), f"{target:.0%}", min(shares) >= target
                )
            else:
                yield Figure(name, f"not run: set BATTLEMAP_SETUPS to the folder that has {path.name}")


def sieges() -> Iterator[Figure]:
    """Count the generated sieges that see a breach."""
    # Many archers often empty the walls before any ram can arrive, so it is also tried with fewer.
    for bows in (3, 1):
        with _pool() as pool:
            ends = Counter(pool.map(partial(arena.siege, bows_to_one=bows), range(SIEGES)))
        found = f"{ends['breached']} of {SIEGES}; {ends['won first']} more were won without one"
        met = ends["breached"] >= 0.9 * SIEGES
        yield Figure(f"sieges that see a breach, archers {bows} to 1", found, "90%", met)


def _round(units: int) -> float:
    play = PlayOut(rule_system("grid"), pilot_for("grid"), arena.set_up(arena.equal_armies(1, units // 2)), 1)
    began = process_time()
    play.finish(2)
    return (process_time() - began) / 2


def scaling() -> Iterator[Figure]:
    small, large = median(_round(240) for _ in range(3)), _round(2400)
    found = f"{large / small:.0f} times ({small:.2f} s, {large:.1f} s)"
    yield Figure("a round of 2,400 units against one of 240", found, "12 times", large <= 12 * small)


def beats() -> Iterator[Figure]:
    whens = (
        {"round": 99},
        {"destroyed": "west 1"},
        {"routs": "east 2"},
        {"strength": {"side": "east", "below": 5}},
    )
    scenario, system = arena.equal_armies(1, 12), rule_system("grid")
    story = [{"id": f"b{n}", "when": whens[n % len(whens)]} for n in range(200)]

    def ending(keys: dict[str, Any]) -> Callable[[], object]:
        play = PlayOut(system, pilot_for("grid"), arena.set_up(scenario | keys), 1)
        play.give(system.opening(play.battle) or sys.exit("The battle has started"))
        order = system.read_order({"do": "end", "unit": play.battle.turn.active}, library)
        return lambda: system.table(play.battle, order, play.dice.roll).run()  # type: ignore[arg-type]

    planned, plain = _race(ending({"beats": story}), ending({}))
    yield Figure(
        "what 200 waiting beats add to an order",
        f"{planned - plain:.2f} ms",
        "under 1 ms",
        planned - plain < 1,
    )


def _random_battle(seed: int) -> str:
    try:
        return "at the limit" if arena.play(arena.random_battle(seed), seed).at_limit else "ended"
    except (Refusal, BadInput) as refusal:
        return f"refused in battle {seed}: {refusal}"


def soundness() -> Iterator[Figure]:
    """Play random battles, and count refused orders. One that hangs raises a TimeoutError."""
    with get_context("spawn").Pool() as pool:
        playing = pool.imap(_random_battle, range(BATTLES))
        ends = Counter(playing.next(PATIENCE) for _ in range(BATTLES))
    refused = [end for end in ends if end.startswith("refused")]
    yield Figure(f"{BATTLES:,} random battles", f"{ends['ended']} ended, {ends['at the limit']} at the limit")
    yield Figure("orders refused", "; ".join(refused[:3]) or "0", "0", not refused)


def decision() -> Iterator[Figure]:
    """Time the choosing of all the orders of a unit's turn, from a cold start."""
    play = PlayOut(rule_system("grid"), pilot_for("grid"), arena.set_up(arena.equal_armies(1, 100)), 1)
    play.give(play.system.opening(play.battle) or sys.exit("The battle has started"))
    turns = Counter[object]()
    while play.battle.turn.round <= 4:
        began = perf_counter()
        step = play.decide()
        turns[play.pilot.moment(play.battle)] += round(1e6 * (perf_counter() - began))
        assert isinstance(step, Decision)
        play.give(step.order)
    middle, worst = median(turns.values()) / 1000, max(turns.values()) / 1000
    found = f"median {middle:.2f} ms, worst {worst:.1f} ms of {len(turns)}"
    yield Figure(f"a unit's decision, {len(play.battle.units)} units", found, "under 50 ms", worst < 50)


def _forecast(example: str, *more: str, tree: Path | None = None) -> tuple[Any, float]:
    """Run the forecast command, and return its report and its seconds, Python's start included."""
    began = perf_counter()
    printed = subprocess.check_output(
        [sys.executable, "-m", "battlemap", "forecast", example, "--json", *more], cwd=tree
    )
    return json.loads(printed), perf_counter() - began


def _loops(count: int) -> float:
    """Time so many plain loops at once, to see how much more work a second core really does."""
    began, loop = perf_counter(), [sys.executable, "-c", "for n in range(20_000_000): n % 7"]
    for process in [subprocess.Popen(loop) for _ in range(count)]:
        process.wait()
    return perf_counter() - began


def forecast() -> Iterator[Figure]:
    (report, two), (alone, one) = (_forecast("river-crossing", "--workers", count) for count in "21")
    yield Figure("200 play-outs of the river crossing, two cores", f"{two:.1f} s", "10 s", two <= 10)
    before = _forecast("river-crossing", "--workers", "2", tree=released.checkout())[1]
    yield Figure(
        "against the first release", f"{two / before:.2f} of its {before:.1f} s", "half", two <= before / 2
    )
    first = _forecast("river-crossing", "--runs", "2")[1]
    yield Figure("a first figure, with Python's start", f"{first:.1f} s", "1 s", first <= 1)
    yield Figure("against one core", f"{one / two:.2f} times ({one:.1f} s)", "1.7 times", one / two >= 1.7)
    yield Figure("what two cores give a plain loop here", f"{2 * _loops(1) / _loops(2):.2f} times")
    yield Figure("the same answer on both", str(report == alone), "True", report == alone)
    yield Figure("mean rounds, and undecided", f"{report['mean_rounds']}, {report['undecided']}")


def balance() -> Iterator[Figure]:
    for example in (each for each in examples() if each.mode != "war"):
        report, _ = _forecast(example.id, "--runs", "400")
        shares = {side: wins / report["runs"] for side, wins in report["wins"].items()}
        found = ", ".join(f"{side} {share:.0%}" for side, share in shares.items())
        even = all(0.3 <= share <= 0.7 for share in shares.values())
        yield Figure(example.id, f"{found}; {report['mean_rounds']:.1f} rounds", "30% to 70%", even)


def _race(ours: Callable[[], object], theirs: Callable[[], object]) -> tuple[float, float]:
    """Return two functions' median milliseconds, taken by turns so that both meet the same machine."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(60):
        for work, taken in zip((ours, theirs), times, strict=True):
            began = process_time()
            work()
            taken.append(1000 * (process_time() - began))
    return median(times[0]), median(times[1])


def reach() -> Iterator[Figure]:
    rng, squares = Random(1), list(product(range(2, 78), repeat=2))
    slow = set(rng.sample(squares, len(squares) * 3 // 10))
    terrain = [{"from": square, "to": square, "kind": "difficult"} for square in sorted(slow)]
    unit = {"id": "horse", "side": "blue", "at": [40, 40], "br": 10, "speed": 600}
    scenario = {"mode": "grid", "map": {"width": 80, "height": 80}, "units": [unit], "terrain": terrain}
    table = GridTable(arena.set_up(scenario))
    graph: nx.DiGraph[tuple[int, int]] = nx.DiGraph()
    for (x, y), east, south in product(squares, (-1, 0, 1), (-1, 0, 1)):
        graph.add_edge((x + east, y + south), (x, y), weight=40 if (x, y) in slow else 20)
    search = partial(Reach, table, table["horse"], 600)
    dijkstra = partial(nx.single_source_dijkstra_path_length, graph, (40, 40), cutoff=600)
    found = search()
    assert {square: found.cost(square) for square in (found.start, *found.squares())} == dijkstra()
    ours, theirs = _race(search, dijkstra)
    times = f"{theirs / ours:.0f} times ({ours:.3f} ms, {theirs:.1f} ms)"
    yield Figure("reach against networkx's Dijkstra", times, "10 times", theirs >= 10 * ours)


def _flank_in_icepool() -> Any:
    """Model BR 12 against the flank of BR 10 in icepool: (casualties, it routs, the attacker's losses)."""

    def hit(lost: int, critical: bool) -> Any:
        # The target's morale is normal, and one level lower while it is outnumbered.
        level = -1 if 2 * (10 - lost) <= 12 else 0
        modifiers = {0: 0, -1: -2, -2: -4}
        levels = (d20 + modifiers[level] >= 10).if_else(level, level - 1) if critical else Die([level])
        return levels.map(lambda now: d20 + modifiers[now] < 10).map(lambda routs: (lost, routs, 0))

    def resolve(face: int) -> Any:
        if face == 1:
            return d4.map(lambda lost: (0, False, lost))
        if face == 20:
            return (d4 + 5).map(lambda lost: hit(lost, True))
        return (d4 + d4).map(lambda lost: hit(lost, False)) if face >= 10 else (0, False, 0)

    return d20.highest(2).map(resolve)


def odds() -> Iterator[Figure]:
    units = [
        {"id": "foot", "side": "blue", "at": [10, 10], "br": 12},
        {"id": "pikes", "side": "red", "at": [15, 10], "br": 10, "types": "spear"},
        *({"id": f"u{n}", "side": "red", "at": [4 + n % 8 * 7, 20 + n // 8 * 7], "br": 9} for n in range(22)),
    ]
    battle = arena.set_up({"mode": "grid", "units": units})

    def joint() -> Counter[Any]:
        ways_by_total.cache_clear()
        kept_totals.cache_clear()
        found: Any = Counter()
        for end, chance in finish(outcomes(attack_table(battle, "foot", "pikes")[0])).ends:
            found[10 - end["pikes"].br, end["pikes"].routing, 12 - end["foot"].br] += chance
        return Counter(found)

    model = _flank_in_icepool()
    assert joint() == dict(zip(model.outcomes(), model.probabilities(), strict=True))
    ours, theirs = _race(joint, _flank_in_icepool)
    yield Figure(
        "odds of a flank against icepool", f"{ours:.2f} ms, {theirs:.2f} ms", "no slower", ours <= theirs
    )


def suggest(stage: Stage) -> Iterator[float]:
    while True:
        yield stage.timed(partial(stage.key, "Z"))
        assert stage.page.autopilot.caption.lines
        stage.key("Escape")
        stage.key("Space")


MEASURES = (Measure("suggest", "Z to the suggested turn, drawn", suggest, target_ms=50, samples=40),)
TRIALS = {
    each.__name__: each
    for each in (
        strength,
        set_ups,
        sieges,
        scaling,
        beats,
        soundness,
        decision,
        forecast,
        balance,
        reach,
        odds,
    )
}

"""A few of the benchmark's games, and the balance of the examples."""

from importlib import import_module
from pathlib import Path

import pytest

from battlemap.files.examples import examples
from battlemap.files.opening import open_copy
from battlemap.tactics.workers import Trial


@pytest.fixture
def arena(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    return import_module("benchmarks.arena")


def test_it_beats_walking_to_the_nearest_enemy(arena):
    assert arena.contest(range(30), "plodder")["won"] >= 21


@pytest.mark.parametrize("first", range(0, 80, 20))
def test_no_order_is_refused_in_random_battles(arena, first):
    endings = [arena.play(arena.random_battle(seed), seed, 15) for seed in range(first, first + 20)]
    assert sum(ending.winner is not None for ending in endings) >= 12


@pytest.mark.parametrize(
    "example", [each for each in examples() if each.mode != "war"], ids=lambda example: example.id
)
def test_either_side_can_win_an_example(example):
    controller = open_copy(example.id)[0]
    trial = Trial(controller.system.mode, controller.state)
    winners = set()
    for _, ending in trial.endings(iter(range(16))):
        assert not ending.at_limit
        winners |= {ending.winner} - {None}
        if len(winners) > 1:
            return
    pytest.fail(f"only {winners} ever won")

"""However the GM gets a secret piece ready, no step of the replay and no export gives it away."""

import random

import pytest

from battlemap.rules.core.views import Audience
from tests.rules.locations.support import HERO, Battle, ally, foe
from tests.support import Game, order, patch, unit
from tests.ui.players.support import FORMATS, exported
from tests.ui.players.test_secrets import assert_alike, frames, give


class Grid:
    @staticmethod
    def battle():
        units = unit("a", "blue", 5, 4, initiative=2), unit("b", "red", 25, 4)
        ground = {"map": {"width": 70, "height": 48}, "terrain": [patch(0, 20, 69, 25, "impassable")]}
        return Game(*units, start=None, **ground)

    @staticmethod
    def in_secret(rng, key, number):
        made = unit(key, "red", 4 + 7 * number, 40, stealth=40, initiative=rng.randint(-2, 5))
        middle = [
            order("appoint", unit=key, commander={"name": "SECRET chief", "charisma": 1}),
            order("edit", unit=key, morale="eager"),
            order("arrange", pieces=[key], by=[0, 2]),
            order("casualties", units=key, amount=1),
            order("modify", units=key, name="SECRET boon", stat="attack", amount=1),
        ]
        first = rng.choice([order("deploy", units=[made]), order("reinforce", unit=made)])
        endings = [order("arrange", pieces=[key], **{way: True}) for way in ("hidden", "reserve")]
        last = rng.choice([*endings, order("edit", unit=key, hidden=True), order("remove", units=key)])
        return [first, *rng.sample(middle, rng.randrange(4)), last]

    @staticmethod
    def in_the_open(rng, number):
        return [
            order("marker", marker={"id": f"pc{number}", "at": [number, 12]}),
            order("edit", unit="a", morale=rng.choice(["eager", "shaken"])),
            order("casualties", units="b", amount=1),
            order("label", at=[number, 15], text="Here"),
        ]

    @staticmethod
    def play(game):
        if not game.state.turn.round:
            assert give(game, order("start"))
        else:
            assert give(game, order("end", unit=game.state.turn.active))
        while game.state.turn.active.upper().startswith("SECRET"):
            assert give(game, order("end", unit=game.state.turn.active))


class Locations:
    @staticmethod
    def battle():
        return Battle(ally("a", at="keep"), foe("b", at="hills"), party=[HERO], start=False)

    @staticmethod
    def in_secret(rng, key, number):
        made = foe(key, "cavalry", "camp")
        middle = [
            order("edit", unit=key, boss=True),
            order("arrange", units=[key], to="front"),
            order("modify", units=key, name="SECRET boon", test="attack", amount=1),
        ]
        first = rng.choice([order("deploy", units=[made]), order("reinforce", unit=made)])
        last = rng.choice([order("reserve", units=key), order("remove", units=key)])
        return [first, *rng.sample(middle, rng.randrange(3)), last]

    @staticmethod
    def in_the_open(rng, number):
        return [
            order("add-pc", pc={"name": f"PC {number}", "at": "rear"}),
            order("edit", unit="a", morale=rng.choice([5, 6])),
            order("location", at="front", cover=number % 2 > 0),
        ]

    @staticmethod
    def play(game):
        assert give(game, order("next" if game.state.started else "start"))


def shuffled_together(rng, one, other):
    """Each keeps its own order."""
    sources = [iter(one)] * len(one) + [iter(other)] * len(other)
    return [next(each) for each in rng.sample(sources, len(sources))]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("mode", [Grid, Locations])
def test_random_runs_of_preparing(qapp, mode, seed):
    rng, plain, secret = random.Random(seed), mode.battle(), mode.battle()
    for game in (plain, secret):
        game.controller.set_audience(Audience(tuple(game.state.sides)[: seed % 2]))
    for number in range(4):
        shown = rng.sample(mode.in_the_open(rng, number), rng.randrange(3))
        for data in shown:
            assert give(plain, data)
        for data in shuffled_together(rng, shown, mode.in_secret(rng, f"SECRET{number}", number)):
            assert give(secret, data), data
        mode.play(plain)
        mode.play(secret)
    assert frames(plain) == frames(secret)
    chronicle = secret.controller.chronicle(players=True)
    for step in range(chronicle.last + 1):
        assert "SECRET" not in repr((chronicle.until(step).sight(), chronicle.told(step)))
    if seed < 2:
        for game in (plain, secret):
            assert give(game, order("edit", unit="a", notes=f"{game is plain}"))
        assert_alike(plain, secret)
        step = rng.randrange(chronicle.last)
        assert not any(b"SECRET" in exported(chronicle.until(step), *each) for each in FORMATS)

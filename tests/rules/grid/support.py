"""Short ways to set up commanders, machines and walls, and to see what an order would roll."""

import pytest

from battlemap.rules.core.questions import Unanswered
from battlemap.rules.core.table import nobody
from tests.support import Faces, Game, duel, order, unit

FAR = {"at": [20, 34]}
ARCHERS = {"types": "skirmisher"}
# DR 14, and no single hit leaves it at half.
STOUT = {"br": 24}
# Stealth against Perception, which a hidden unit rolls before its ambush if it has not yet this round.
UNSEEN = 20, 1


def led(*abilities, **keys):
    return {"commander": {"abilities": list(abilities), **keys}}


def having(*abilities, **keys):
    return {"abilities": list(abilities)} | keys


def engine(name="gun", **keys):
    """A hybrid that adds +3 to hit, for 2d6 damage or 1d8 casualties."""
    figures = {"range": 400, "bonus": 3, "damage": "2d6", "casualties": "1d8"}
    return {"id": name, "kind": "hybrid", "ac": 15, "hp": 30} | figures | keys


def wall(name="wall", **keys):
    """Red's, facing north on squares 18 to 22 of row 23: under the front row of a unit at 20, 25."""
    return {"id": name, "kind": "wall", "side": "red", "at": [20, 23], "ac": 15, "hp": 10} | keys


def battery(gun=None, a=None, b=None, *others, machines=(), **keys):
    """`a` mans the gun, 200 ft from `b`."""
    machines = [engine(guard="a") | (gun or {}), *machines]
    return duel(a, FAR | STOUT | (b or {}), *others, machines=machines, **keys)


def assault(a=None, b=None, *others, section=None, machines=(), **keys):
    """`a` stands at the foot of the wall that `b` is on."""
    return duel(a, b, *others, machines=[wall() | (section or {}), *machines], **keys)


def ambuscade(a=None, b=None, *others, **keys):
    """`a` is hidden, 320 ft from `b`, which is too far to be spotted."""
    return Game(
        unit("a", "blue", 20, 10, hidden=True, facing="south", speed=400) | (a or {}),
        unit("b", "red", 20, 30) | STOUT | (b or {}),
        *others,
        **keys,
    )


def first_roll(game, text, after=(), **keys):
    faces = Faces(after)

    def answer(question):
        return faces(question) if faces.left else nobody(question)

    table = game.controller.system.table(game.state, game.controller.read(order(text, **keys)), answer)
    with pytest.raises(Unanswered) as stop:
        table.run()
    return stop.value.question


def aim(game, text="a attack", target="b", **keys):
    """Such as "+2 against DR 12, advantage"."""
    roll = first_roll(game, text, target=target, **keys)
    return roll.detail + (f", {roll.edge.value}" if len(roll.thrown) > 1 else "")


def check_needs(game, name):
    """The face that passes a morale check."""
    return first_roll(game, "morale-check", units=name).needed


def machine(game, name, keys):
    return tuple(game.report["machines"][name][key] for key in keys.split())


def to_round(game, number):
    while game.state.turn.round < number:
        game.end()


def told(log, text):
    return any(text in line for line in log)

"""A small war, and a way to give it orders."""

from battlemap.controller.controller import Controller
from battlemap.files.library import library
from battlemap.files.opening import new_battle
from battlemap.rules.armies.troop import COUNTS


def army(key, side, at, troops="400 spearmen", **keys):
    return {"id": key, "side": side, "at": at, "troops": troops, **keys}


def war(*armies, **keys):
    """Home, the ford, the moor and the camp lie in a line, and the wood is off the ford."""
    places = [{"id": "home", "holder": "crown"}, {"id": "ford", "holder": "crown"}, {"id": "moor"}]
    places += [{"id": "camp", "holder": "horde"}, {"id": "wood", "field": "forest", "mode": "locations"}]
    days = {("home", "ford"): 1, ("ford", "moor"): 3, ("moor", "camp"): 2, ("ford", "wood"): 2}
    roads = [{"between": list(ends), "days": n} for ends, n in days.items()]
    return {"mode": "war", "places": places, "roads": roads, "armies": list(armies)} | keys


class Campaign:
    def __init__(self, *armies, seed=1, file=None, **keys):
        self.file = file or new_battle(war(*armies, **keys), seed)
        self.controller = Controller(self.file, library)
        self.controller.begin()

    state = property(lambda self: self.controller.state)
    report = property(lambda self: self.controller.system.report(self.state))

    def __getitem__(self, key):
        return self.state.armies[key]

    def do(self, do, **keys):
        self.controller.give(self.controller.read({"do": do, **keys}))
        return self

    def counts(self, key):
        return tuple(self[key].count(which) for which in COUNTS[:4])


def assert_every_head_is_counted(state, raised):
    """`raised` is what the war had raised before the battles."""
    heads = [each for army in state.armies.values() for unit in army.units for each in unit.heads]
    assert min(getattr(each, which) for each in heads for which in COUNTS) >= 0
    assert state.raised == raised, (state.raised - raised, raised - state.raised)

"""A small war, and a way to give it orders."""

from collections import Counter

from battlemap.controller.controller import Controller
from battlemap.files.library import library
from battlemap.files.opening import new_battle
from battlemap.rules.war.roster import COUNTS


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
    def __init__(self, *armies, seed=1, **keys):
        self.file = new_battle(war(*armies, **keys), seed)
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


def assert_every_head_is_counted(state):
    counted = Counter()
    for each in (each for army in state.armies.values() for unit in army.units for each in unit.heads):
        assert min(getattr(each, which) for which in COUNTS) >= 0
        counted[each.kind[0]] += sum(getattr(each, which) for which in COUNTS)
    assert counted == Counter(state.raised)

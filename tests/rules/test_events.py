"""An event holds its cause, and who could see it at that moment."""

import pytest

from tests.narration.test_wording import played
from tests.rules.locations.support import Battle, ally, foe, two
from tests.support import Game, duel, unit


def latest(game):
    return game.controller.events(game.controller.position)


def chain(events, kind):
    """The kinds that led to the last event of this kind, from the first cause down."""
    at = max(n for n, event in enumerate(events) if type(event).__name__ == kind)
    kinds = []
    while at is not None:
        kinds.insert(0, type(events[at]).__name__)
        at = events[at].cause
    return kinds


def test_a_rout_leads_back_to_the_attack():
    game = duel(b={"br": 6})
    game.do("a attack", 15, 4, 1, target="b")
    attacked, suffered, *_ = events = latest(game)
    assert chain(events, "Routed") == ["Attacked", "MoraleChecked", "Routed"]
    assert (attacked.attacker.id, attacked.target.id, attacked.throw.faces) == ("a", "b", (15,))
    assert [(each.source, each.amount) for each in attacked.throw.modifiers if each.amount] == [("BR 10", 2)]
    assert (suffered.cause, suffered.br, suffered.lost) == (0, 6, 4)


def test_a_destroyed_unit_leads_back_to_the_shot():
    game = Battle(ally("a", "archers"), foe("b"))
    game.skip_to("ranged")
    game.do("a shoot", two(9), two(2), target="b")
    assert chain(latest(game), "Destroyed") == ["Attacked", "Checked", "Destroyed"]


def test_who_saw_it_is_settled_when_it_happens():
    lurker = unit("a", "red", 5, 5, hidden=True, initiative=9)
    allies = {"alliances": [["red", "green"]]}
    game = Game(lurker, unit("b", "blue", 50, 30), unit("c", "green", 5, 30), **allies)
    game.do("a disengage")
    game.do("a edit", hidden=False)
    game.do("a face", to="east")
    disengaged, edited, turned = (game.controller.events(at)[0] for at in (2, 3, 4))
    assert (sorted(disengaged.seen_by), edited.seen_by, turned.seen_by) == (["green", "red"], (), None)


@pytest.mark.parametrize("mode", ["grid", "locations"])
def test_a_cause_comes_before_what_it_causes(mode):
    controller = played(mode, 1)
    steps = [controller.events(at) for at in range(1, len(controller.line))]
    caused = [
        (event.cause, n) for events in steps for n, event in enumerate(events) if event.cause is not None
    ]
    assert caused and all(0 <= cause < n for cause, n in caused)

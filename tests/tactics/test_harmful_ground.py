"""The autopilot goes round lasting areas, steps out of them, and keeps its own out of its army's way."""

import pytest

from battlemap.rules.core.questions import Choice
from battlemap.rules.grid.conditions.perils import perils_to
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.paths import plan
from battlemap.rules.grid.options import Planner
from battlemap.tactics.pilot import EVERYTHING, Remit, pilot_for
from tests.support import Game, patch, unit
from tests.tactics.test_spell_worth import worth

ZOMBIES = {"creatures": [{"name": "Zombie", "count": 80}]}
DEFILE = {"terrain": [patch(0, 26, 17, 28, "impassable"), patch(23, 26, 59, 28, "impassable")]}


def give(game, order):
    """Give an order for which each d20 rolls 12 and each other die 3, with every save failed."""

    def answer(question):
        return "no" if isinstance(question, Choice) else tuple(12 if n == 20 else 3 for n in question.thrown)

    game.controller.give(order, answer)


def clouded(at, a=None, b=None, *, side="red", spell="cloudkill", heroes=(), caster=None, **keys):
    """Return a battle in which a lone caster has just laid an area."""
    mage = {"id": "mage", "side": side, "at": [at[0] - 6, at[1]], "initiative": 20, "speed": 0}
    mage |= {"slots": [0, 0, 0, 1, 1], "spells": [spell], "spell_dc": 15} | (caster or {})
    first = unit("a", "blue", 20, 20, facing="south", initiative=9, br=20) | (a or {})
    second = unit("b", "red", 20, 50, br=12, stance="hold") | (b or {})
    game = Game(first, second, heroes=[mage, *heroes], map={"width": 60, "height": 60}, **keys)
    for each in ({"do": "cast", "hero": "mage", "spell": spell, "at": at}, {"do": "end", "unit": "mage"}):
        give(game, game.controller.read(each))
    return game


def turn(game, remit=EVERYTHING):
    """Play the turn that is up, and return its orders."""
    pilot, given = pilot_for("grid"), []
    moment = pilot.moment(game.state)
    while pilot.moment(game.state) == moment:
        given.append(pilot.decide(game.state, remit, given).order)
        give(game, given[-1])
    return [each.do for each in given]


def struck(game, key="a"):
    return any(piece == key for _, piece in game.state.turn.entered)


def next_round(game):
    while game.state.turn.active != "a":
        give(game, game.controller.read({"do": "end", "unit": game.state.turn.active}))


@pytest.mark.parametrize("side", ["red", "blue"])
def test_a_unit_goes_round_a_cloud_whoever_laid_it(side):
    game = clouded((20, 27), side=side, caster={"player": "Ann"})
    turn(game, Remit())
    assert game["a"]["at"][1] > 30 and game["a"]["br"] == 20 and not struck(game)


def test_a_unit_that_is_immune_marches_straight_through():
    game = clouded((20, 26), ZOMBIES)
    turn(game)
    assert game["a"]["at"] == [20, 30]


@pytest.mark.parametrize("a", [{"stance": "hold"}, {"types": ["skirmisher"], "range": 600}])
def test_a_unit_with_no_call_to_march_steps_out_of_a_cloud(a):
    game = clouded((20, 20), a | {"br": 80})
    turn(game)
    assert max(abs(each - 20) for each in game["a"]["at"]) == 4


@pytest.mark.parametrize(("at", "leaves"), [((20, 19), True), ((17, 17), False)])
def test_a_unit_gives_up_a_melee_only_if_the_cloud_costs_more(at, leaves):
    game = clouded(at, {"br": 80, "stance": "hold"}, {"at": [20, 25], "br": 80})
    turn(game)
    assert (game["a"]["at"] != [20, 20]) == leaves


def test_a_garrison_keeps_its_wall():
    wall = {"id": "w", "template": "palisade", "side": "blue", "at": [20, 22], "facing": "south"}
    game = clouded((20, 22), {"br": 80, "stance": "hold"}, machines=[wall])
    turn(game)
    assert GridTable(game.state).walls_under(game.state.units["a"].at)


def test_a_unit_waits_at_a_blocked_defile_but_not_for_ever():
    long = {"name": "Miasma", "kind": "lasting", "range": 300, "size": 20, "damage": "5d8", "rounds": 99}
    game = clouded((20, 27), spell="miasma", spells=[long], **DEFILE)
    rows = []
    for _ in range(12):
        turn(game)
        rows.append(game["a"]["at"][1])
        if rows[-1] > 27:
            break
        next_round(game)
    assert rows[:2] == [23, 23] and rows[-1] > 30


def test_a_lone_hero_steps_out_of_a_cloud():
    ash = {"id": "ash", "side": "blue", "at": [30, 20], "initiative": 15, "range": 600}
    game = clouded((30, 20), {"hidden": True}, heroes=[ash], spell="insect plague")
    turn(game)
    assert max(abs(game.state.heroes["ash"].at[n] - (30, 20)[n]) for n in (0, 1)) == 2


@pytest.mark.parametrize(("at", "drops"), [((20, 27), True), ((20, 50), False), ((40, 27), False)])
def test_a_caster_lets_go_of_a_cloud_that_hinders_only_friends(at, drops):
    assert ("drop-spell" in turn(clouded(at, side="blue"))) == drops


@pytest.mark.parametrize(("friend", "casts"), [((20, 18), False), ((40, 30), True)])
def test_a_caster_lays_no_cloud_between_a_friend_and_the_enemy(friend, casts):
    mage = {"id": "mage", "side": "blue", "at": [20, 22], "slots": [1] * 5, "spells": ["cloudkill"]}
    game = Game(unit("a", "blue", *friend), unit("b", "red", 20, 30), heroes=[mage])
    assert bool(worth(game, "cloudkill")) == casts


@pytest.mark.parametrize(
    ("a", "to", "warned"), [({}, (20, 27), True), (ZOMBIES, (20, 27), False), ({}, (20, 34), False)]
)
def test_a_drag_goes_round_a_cloud_at_no_loss_or_is_warned_of_it(a, to, warned):
    game = clouded((20, 27), a)
    preview = Planner(game.state).move(game.state.units["a"], to)
    assert ("Runs into Cloudkill" in preview.detail) == warned
    assert plan(GridTable(game.state), game.state.units["a"], to).cost == 20 * (to[1] - 20)


@pytest.mark.parametrize("hidden", [True, False])
def test_a_unit_knows_of_no_area_that_a_hidden_enemy_carries(hidden):
    priest = {"id": "p", "unit": "b", "slots": [1] * 3, "spells": ["spirit guardians"]}
    game = Game(unit("b", "red", 26, 27, initiative=9), unit("a", "blue", 20, 20), heroes=[priest])
    game.do("cast", 3, 3, 3, hero="p", spell="spirit guardians")
    table = GridTable(game.state)
    table.change("b", hidden=hidden)
    assert bool(perils_to(table, table["a"], game.state.field.board)) != hidden

"""Head counts, splitting and merging, and brigades."""

from fractions import Fraction

import pytest

from battlemap.rules.armies.outcome import share_lost
from battlemap.rules.core.errors import BadInput
from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import Remit, pilot_for
from tests.support import Game, unit


def orcs(name, count, x=10, y=10, side="red", **keys):
    return unit(name, side, x, y, creatures=[{"name": "Orc", "count": count}], **keys)


FOE = unit("foe", "blue", 55, 35, stance={"kind": "hold"})


def test_a_new_head_count_brings_its_br_and_keeps_the_share_of_losses():
    game = Game(orcs("a", 100, current_br=10), FOE)
    game.do("a recount", count=300)
    assert game.figures("a", "br starting_br") == (30, 60)
    assert game["a"]["groups"][0] == {"creature": "Orc", "count": 300, "standing": 150, "escaped": 15}
    with pytest.raises(BadInput, match="401 space"):
        game.do("a recount", count=401)


def test_a_split_keeps_every_head_and_mount_and_a_merge_puts_them_back():
    riders = [
        {"name": "Goblin", "count": 47},
        {"name": "Orc", "count": 24},
        {"name": "Worg", "count": 71, "mount": True},
    ]
    game = Game(unit("a", "red", 10, 10, creatures=riders), FOE)
    before = game.state.units["a"]
    game.do("a split", count=30)
    counts = [[group["count"] for group in game[key]["groups"]] for key in ("a", "a-2")]
    assert counts == [[28, 13, 41], [19, 11, 30]]
    assert max(abs(a - b) for a, b in zip(game["a"]["at"], game["a-2"]["at"], strict=True)) == 5
    game.do("merge", units=["a", "a-2"])
    assert game.state.units["a"] == before and "a-2" not in game.state.units


def test_a_unit_that_has_had_its_turn_gains_none_by_splitting():
    game = Game(orcs("a", 100, initiative=5), FOE)
    game.do("a split")
    game.end()
    assert game.state.turn.active == "foe"


def test_merging_pools_the_losses_and_takes_the_heroes_along():
    game = Game(orcs("a", 100), orcs("b", 100, 20, current_br=10), FOE, heroes=[{"id": "h", "unit": "b"}])
    game.do("merge", units=["a", "b"])
    assert game.figures("a", "br starting_br") == (30, 40) and game.state.heroes["h"].unit == "a"


def test_what_cannot_merge():
    game = Game(orcs("a", 300), orcs("b", 101, 20), FOE)
    game.refuses("401 space", "merge", units=["a", "b"])
    game.refuses("one side", "merge", units=["a", "foe"])


def brigade(**order):
    slow, quick = (
        unit(key, "red", 10, y, speed=speed, brigade="Van")
        for key, y, speed in (("a", 10, 100), ("b", 16, 600))
    )
    game = Game(slow, quick, FOE)
    game.do("command", brigade="van", **order)
    return game


def play(game, rounds):
    list(Driver(game.controller, pilot_for("grid"), Remit(), rounds).play())
    return game["a"]["at"], game["b"]["at"]


def test_a_brigade_advances_at_the_pace_of_its_slowest_and_stops_in_formation():
    game = brigade(order="advance", to=[30, 13])
    assert play(game, 1) == ([15, 10], [15, 16])
    assert play(game, 6) == ([30, 10], [30, 16])


def test_it_holds_screens_falls_back_and_attacks():
    assert play(brigade(order="hold"), 3) == ([10, 10], [10, 16])
    assert play(brigade(order="screen", to=[20, 13]), 4) == ([20, 9], [20, 17])
    assert play(brigade(order="fall back", to=[3, 13]), 1) == ([5, 10], [3, 16])
    game = brigade(order="attack", to=[55, 35])
    play(game, 12)
    assert any("hit" in entry.title or "missed" in entry.title for entry in game.controller.log())


def test_the_players_learn_nothing_of_a_brigade():
    game = brigade(order="attack", to=[55, 35])
    chronicle = game.controller.chronicle(players=True)
    assert "Van" not in repr(chronicle.players_view()) and not chronicle.story(chronicle.last)


def test_what_a_unit_lost_before_it_went_over_stays_its_old_sides_loss():
    game = Game(orcs("a", 200), orcs("b", 100, y=30), orcs("c", 100, x=30, side="blue", current_br=10))
    for keys in ({"current_br": 30}, {"side": "blue"}, {"current_br": 20}):
        game.do("a edit", **keys)

    def books():
        presenter = game.controller.presenter
        sight, totals = presenter.gm_sight(game.state), {}
        for side, _, _, *counts in presenter.ledger(sight).rows:
            totals[side] = [sum(pair) for pair in zip(counts, totals.get(side, [0] * 6), strict=True)]
        assert [each.strength[1] for each in sight.standings] == [own[0] for own in totals.values()]
        return totals

    # Starting BR, BR, heads, standing, escaped and lost.
    assert books() == {"Red": [30, 20, 150, 100, 5, 45], "Blue": [50, 30, 250, 150, 10, 90]}
    assert share_lost(game.state, ["red"]) == Fraction(1, 3)
    game.do("merge", units=["c", "a"])
    assert books()["Red"] == [30, 20, 150, 100, 5, 45]
    game.do("c split")
    assert books()["Red"][2] == 150


@pytest.mark.parametrize("wound", [3, 50, 51, 170, 300])
def test_great_monsters_keep_their_hit_points_through_a_split_and_a_merge(wound):
    dragons = unit(
        "a", "red", 10, 10, creatures=[{"name": "Young Red Dragon", "count": 2}], morale="unbreakable"
    )
    game = Game(dragons, FOE)
    game.do("wound", *[20] * (wound > 169), units="a", amount=wound)
    before = game.state.units["a"]
    game.do("a split")
    parts = [game.state.units[key] for key in ("a", "a-2")]
    assert (sum(each.hp[0] for each in parts), sum(each.br for each in parts)) == (356 - wound, before.br)
    game.do("merge", units=["a-2", "a"])
    assert (game.state.units["a-2"].br, game.state.units["a-2"].carried) == (before.br, before.carried)


@pytest.mark.parametrize("left", [1, 3, 17, 19])
def test_splitting_and_merging_again_heals_nobody(left):
    game = Game(orcs("a", 100, current_br=left), FOE)
    game.do("a split")
    assert game["a"]["br"] + game["a-2"]["br"] == max(2, left)
    game.do("merge", units=["a", "a-2"])
    assert game["a"]["br"] == left

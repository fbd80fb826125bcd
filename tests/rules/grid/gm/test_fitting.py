"""BRs fitted to the dice, and what becomes of them in a battle."""

import pytest

from battlemap.files.library import library
from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.combat.survivors import survivors
from battlemap.rules.grid.effects.harm import ranks_of
from battlemap.rules.grid.fitting import fitted, is_fitted
from tests.rules.grid.magic.test_spells import cast, field
from tests.support import Game, next_state, saved_and_read, unit


def of(key, side, x, count, name="Orc", y=5, **keys):
    return unit(key, side, x, y, creatures=[{"name": name, "count": count}], **keys)


def armies(*more, fit=True, **keys):
    """By the book: 20 against 80, 80 and 20. The median that they share is 40."""
    reds = of("a", "red", 5, 400), of("b", "red", 15, 400), of("c", "red", 25, 100)
    game = Game(of("men", "blue", 5, 400, "Guard", y=35), *reds, *more, **keys)
    if fit:
        game.do("fit")
    return game


def brs(state):
    return {key: each.card.br for key, each in state.units.items()}


FITTED = {"men": 10, "a": 20, "b": 20, "c": 10}


def test_as_the_numbers_fall_both_sides_share_a_level_and_a_median():
    game = armies(fit=False)
    before = game.state
    assert brs(fitted(before)) == FITTED
    [line, *_] = game.do("fit")
    assert "fitted to the dice" in line and brs(game.state) == FITTED
    assert game.figures("a", "br starting_br book_br") == (20, 20, 80)
    assert game.do("fit") == []
    game.do("fit", by_the_book=True)
    assert game.state == before and game.do("fit", by_the_book=True) == []


def test_brs_that_suit_the_dice_stand_unless_levels_are_given():
    game = Game(unit("a", "blue", 5, 5, br=6), unit("b", "red", 30, 30, br=30))
    assert game.do("fit") == [] and not is_fitted(game.state)
    game.do("fit", levels={"blue": 12.5})
    assert brs(game.state) == {"a": 13, "b": 14}
    game.do("fit")
    assert brs(game.state) == {"a": 6, "b": 30} and not is_fitted(game.state)


def test_allies_share_a_level_and_a_median_and_reserves_count():
    more = unit("ally", "green", 35, 35, br=80, reserve=True), unit("third", "gold", 50, 20, br=3)
    game = armies(*more, alliances=[["blue", "green"]], fit=False)
    game.do("fit", levels={"green": 20, "red": 16})
    assert brs(game.state) == {"men": 13, "ally": 25, "a": 16, "b": 16, "c": 8, "third": 14}


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"levels": {"blue": 10, "green": 12}}, "share one level"),
        ({"levels": {"pink": 10}}, "pink"),
        ({"levels": {"blue": 0}}, "levels"),
        ({"levels": {"blue": float("nan")}}, "levels"),
        ({"levels": {"blue": 10}, "by_the_book": True}, "not both"),
    ],
)
def test_bad_levels_are_named(keys, why):
    game = armies(unit("ally", "green", 35, 35), alliances=[["blue", "green"]])
    with pytest.raises(BadInput, match=why):
        game.do("fit", **keys)


def test_a_great_monster_is_never_weak_and_moves_no_median():
    dragons = of("young", "red", 35, 1, "Young Red Dragon"), of("old", "red", 45, 1, "Ancient Red Dragon")
    game = armies(*dragons)
    assert brs(game.state) == FITTED | {"young": 21, "old": 90}
    game.do("fit", levels={"blue": 22.5, "red": 9})
    assert game["young"]["br"] == 34


def test_in_mid_battle_no_head_or_hit_point_is_lost_and_every_figure_comes_back():
    game = armies(of("dragon", "red", 35, 1, "Young Red Dragon"), fit=False)
    for key, left in (("a", 63), ("b", 1), ("c", 0)):
        game.do("edit", unit=key, current_br=left)
    game.do("edit", unit="dragon", hp=101)

    def figures():
        return [(survivors(each), each.hp, each.status) for each in game.state.units.values()]

    before = figures()
    game.do("fit")
    assert [game[key]["br"] for key in "abc"] == [16, 1, 0] and figures() == before
    game.do("fit", by_the_book=True)
    assert [game[key]["br"] for key in "abc"] == [63, 1, 0] and figures() == before


def test_typed_and_scaled_brs_come_back_through_a_scenario():
    more = of("typed", "red", 35, 400, br=50), unit("quick", "blue", 35, 35, br=2)
    game = armies(*more, rules={"scale": 2}, start=None, fit=False)
    before = game.state
    game.do("fit")
    read = saved_and_read(game)
    assert (read.units, read.measures) == (game.state.units, game.state.measures)
    game.do("fit", by_the_book=True)
    assert game.state == before


def test_a_new_scale_changes_only_the_books_figure():
    game = armies()
    game.do("house-rules", rules={"scale": 4})
    game.do("reinforce", unit=of("new", "red", 35, 400))
    assert game.figures("a", "br book_br") == game.figures("new", "br book_br") == (20, 20)
    assert game.figures("c", "br book_br") == (10, 5)


@pytest.mark.parametrize("keys", [{"br": 25}, {"current_br": 25}])
def test_a_br_typed_over_a_fitted_one_is_the_gms(keys):
    game = armies()
    game.do("edit", unit="a", **keys)
    game.do("fit", by_the_book=True)
    assert (game["a"]["starting_br"], game["b"]["starting_br"]) == (25, 80)


def test_newcomers_come_at_the_same_measure_and_nobody_else_changes():
    beat = {"id": "horns", "when": {"round": 9}, "do": [{"do": "reinforce", "unit": of("d", "red", 35, 400)}]}
    game = armies(beats=[beat])
    game.do("beat", id="horns")
    game.do("deploy", units=[of("e", "green", 45, 100), unit("mine", "blue", 35, 35, br=40)])
    assert brs(game.state) == FITTED | {"d": 20, "e": 10, "mine": 40}


def test_a_typed_newcomer_is_fitted_where_typed_brs_were():
    game = Game(unit("a", "blue", 5, 5, br=60), unit("b", "red", 30, 30, br=60))
    game.do("fit")
    game.do("reinforce", unit=unit("c", "red", 40, 30, br=60))
    assert brs(game.state) == {"a": 14, "b": 14, "c": 14}


def test_a_fitted_unit_comes_into_another_battle_by_the_book():
    game, other = armies(), Game(unit("x", "blue", 40, 30))
    system = game.controller.system
    other.do("deploy", **system.pieces(game.state, ["a"]))
    assert other["a"]["br"] == 80 and not is_fitted(other.state)
    saved = system.set_up(system.army(game.state, "red"), library)
    assert brs(saved) == {"a": 80, "b": 80, "c": 20} and not is_fitted(saved)


def test_a_head_count_is_fitted_again_but_splitting_and_merging_gain_nothing():
    game = armies()
    game.do("recount", unit="b", count=100)
    game.do("split", unit="a", count=100)
    assert [game.figures(key, "br book_br") for key in ("b", "a", "a-2")] == [(10, 20), (15, 60), (5, 20)]
    game.do("merge", units=["a", "a-2"])
    assert game.figures("a", "br book_br") == (20, 80)
    game.do("edit", unit="b", br=12)
    game.do("merge", units=["b", "c"])
    assert game.figures("b", "br book_br") == (22, 32)


def test_a_remnant_is_fitted_into_the_band_but_a_summoned_unit_is_not():
    game = armies(of("few", "red", 35, 4, br=1))
    assert brs(game.state) == FITTED | {"few": 8}
    game = field()
    game.do("fit", levels={"blue": 14})
    median = game.state.measures["blue"].median
    cast(game, "conjure animals", slot=5, at=[20, 15])
    assert game.figures("dire-wolves", "br book_br") == (round(14 * (2 / median) ** 0.5), 2)
    assert game.do("fit", levels={"blue": 14}) == []


def test_no_unit_is_so_weak_that_one_shot_of_the_enemy_could_destroy_it():
    units = [
        unit(side + str(n), side, x, 5 + 6 * n, br=br)
        for side, x in (("blue", 5), ("red", 40))
        for n, br in enumerate((1, 80, 80))
    ]
    game = Game(*units, machines=[{"id": "t", "template": "trebuchet", "guard": "red1"}])
    game.do("fit")
    assert (game["blue0"]["br"], game["red0"]["br"]) == (13, 8)
    assert saved_and_read(game).measures == game.state.measures


def test_a_quick_unit_has_as_many_heads_under_a_blast_as_before():
    state = fitted(Game(unit("a", "blue", 5, 5, br=70), unit("b", "red", 30, 30, br=70)).state)
    assert ranks_of(state.units["a"], state.house_rules)[0][1:] == (350, 350)


def test_the_next_battle_is_fitted_afresh_if_the_last_was():
    game = armies(unit("quick", "blue", 35, 35, br=20))
    game.do("edit", unit="a", current_br=10)
    after = next_state(game.controller, ["blue", "red"])
    assert [after.units[key].card.book for key in ("a", "b", "quick")] == [44, 80, 20]
    assert after == fitted(after) and is_fitted(after)
    assert not is_fitted(next_state(armies(fit=False).controller, ["blue", "red"]))


def test_the_players_are_told_nothing_of_it():
    game = armies(unit("lurker", "green", 45, 20, br=40, hidden=True), fit=False)
    game.do("fit", levels={"green": 20})
    chronicle = game.controller.chronicle(players=True)
    assert "fitted" not in repr([chronicle.told(at) for at in range(chronicle.last + 1)])
    view = chronicle.players_view().map
    assert "green" not in view.sides and [u.unit.card.book_br for u in view.units.values()] == [None] * 4

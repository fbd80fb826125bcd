"""Spells that move a hero, stop or end another spell, summon a unit, or strike again."""

import pytest

from tests.rules.grid.magic.test_spells import ORCS, cast, field
from tests.rules.grid.support import UNSEEN, to_round, told
from tests.support import unit

NEAR, BEHIND = {"at": [20, 25]}, {"at": [20, 15]}


def hero(game, key="mage", figure="slots"):
    return game.report["heroes"][key][figure]


def rivals(b=NEAR, a=None, slots=(0, 0, 1), **keys):
    """The orcs have a shaman with counterspell and dispel magic."""
    game = field(b, a=a, **keys)
    spells = ["counterspell", "dispel magic"]
    game.do("add-hero", hero={"id": "shaman", "unit": "b", "slots": list(slots), "spells": spells})
    return game


def test_a_spell_is_dropped_at_any_time_with_all_that_it_left():
    game = field(NEAR)
    game.refuses("no spell", "drop-spell", caster="mage")
    cast(game, "web", **NEAR)
    game.end()
    assert told(game.do("drop-spell", caster="mage"), "mage let Web go")
    assert game.state.conditions == ()


def test_a_counterspell_costs_both_slots_and_nothing_happens():
    game = rivals()
    lines = cast(game, "fireball", "yes", **NEAR)
    assert told(lines, "shaman stopped mage's Fireball with Counterspell")
    assert (game["b"]["br"], hero(game)[2], hero(game, "shaman")) == (40, 2, [0, 0, 0])


@pytest.mark.parametrize(
    ("answers", "hurt"),
    [(["yes", 12], False), (["yes", 11, 1], True), (["higher"], False), (["no", 1], True)],
)
def test_a_higher_spell_takes_a_check_or_a_higher_slot(answers, hurt):
    game = rivals(slots=(0, 0, 1, 0, 1))
    game.do(
        "define-spell",
        spell={"name": "It", "kind": "wound", "level": 5, "range": 60, "damage": "1d4+20"},
        give="mage",
    )
    cast(game, "it", *answers, target="b")
    assert (game["b"]["br"] < 40) == hurt


@pytest.mark.parametrize(
    "keys",
    [
        {"slots": (3, 3)},
        {"b": {"at": [20, 28]}},
        {"b": {"at": [20, 26]}, "a": {"hidden": True}, "rules": {"spotting_range": 0}},
    ],
    ids=["no slot", "out of range", "a hidden caster"],
)
def test_nobody_is_asked_who_could_not_counter(keys):
    game = rivals(**keys)
    cast(game, "magic missile", *(UNSEEN if "a" in keys else ()), 4, 4, 4, target="b")
    assert game["b"]["br"] < 40


def test_counterspell_is_no_deed():
    field().refuses("is a reaction", "cast", hero="mage", spell="counterspell", target="b")


@pytest.mark.parametrize("where", [{"target": "b"}, NEAR])
def test_dispel_magic_ends_an_enemys_spell_and_needs_one(where):
    game = rivals(slots=(0, 0, 2))
    cast(game, "web", "no", **NEAR)
    game.end()
    game.refuses("No enemy's spell", "cast", hero="shaman", spell="dispel magic", at=[24, 30])
    assert told(game.do("cast", "no", hero="shaman", spell="dispel magic", **where), "shaman ended Web")
    assert game.state.conditions == ()


def test_a_later_deed_strikes_again_with_no_slot_until_the_spell_is_over():
    game = field()
    cast(game, "moonbeam", 1, 1, 1, at=[20, 28], slot=3)
    to_round(game, 2)
    assert told(cast(game, "moonbeam", 1, 1, 1, at=[20, 27]), "struck again")
    assert hero(game)[:3] == [3, 3, 2]
    to_round(game, 3)
    cast(game, "moonbeam", 1, 1, at=[20, 28])
    assert hero(game)[:3] == [3, 2, 2]


def test_the_repeat_ends_with_concentration():
    game = field(rules={"deeds": 3})
    cast(game, "call lightning", 1, 1, 1, at=[20, 28])
    cast(game, "bless", target="a")
    cast(game, "call lightning", 1, 1, 1, at=[20, 28])
    assert hero(game)[2] == 1


def test_a_hero_steps_out_of_their_unit_by_magic_but_not_into_an_enemy():
    game = field()
    game.refuses("midst of b", "cast", hero="mage", spell="dimension door", at=[20, 28])
    game.refuses("range is 30", "cast", hero="mage", spell="misty step", at=[30, 20])
    cast(game, "dimension door", at=[40, 20])
    assert (hero(game, figure="at"), hero(game, figure="unit")) == ([40, 20], None)


def test_a_flying_hero_crosses_the_enemy_and_is_out_of_its_reach():
    game = field(NEAR)
    cast(game, "fly", target="mage")
    game.do("leave", hero="mage")
    game.do("mage move", to=[20, 39])
    game.do("mage move", to=[20, 28])
    to_round(game, 3)
    assert hero(game, figure="hp") == 30


def test_a_summoned_unit_fights_until_the_spell_ends():
    game = field()
    cast(game, "conjure animals", slot=5, **BEHIND)
    assert game.figures("dire-wolves", "side br conditions") == ("blue", 2, ["summoned"])
    game.end()
    assert game.state.turn.active in ("b", "dire-wolves")
    assert told(game.do("wound", units="mage", amount=99), "Dire wolves vanished")
    assert list(game.state.units) == ["a", "b"] and game.state.turn.active == "b"


def test_the_animated_dead_need_no_concentration_and_do_not_save_a_beaten_army():
    game = field()
    cast(game, "animate dead", at=[20, 17])
    game.do("wound", units="mage", amount=99)
    game.do("casualties", "down", units="a", amount=10)
    assert (game["skeleton"]["status"], game.report["winner"]) == ("fighting", "red")


def test_a_summons_needs_room_and_is_spent_when_its_unit_dies():
    game = field(None, unit("c", "blue", 25, 20, **ORCS))
    game.refuses("no room", "cast", hero="mage", spell="conjure animals", at=[23, 20])
    cast(game, "conjure animals", **BEHIND)
    game.refuses("summoned", "merge", units=["c", "dire-wolves"])
    game.do("casualties", units="dire-wolves", amount=1)
    assert game.controller.view.heroes["mage"].concentration == ""

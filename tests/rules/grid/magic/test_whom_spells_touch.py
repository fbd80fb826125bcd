"""Creatures that an effect passes over, and spells that fall on a hero."""

import pytest

from battlemap.rules.grid.magic.preview import outlooks
from battlemap.rules.grid.magic.wording import outlook_text
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.play.deeds import aim_spell
from tests.rules.grid.magic.test_spells import cast, field
from tests.rules.grid.support import told

NEAR = {"at": [20, 25]}


def company(*groups):
    return NEAR | {"creatures": [{"name": "Foe", "cr": 1, "count": 40, "hp": 20} | each for each in groups]}


def learn(game, **spell):
    game.do("define-spell", spell={"name": "It"} | spell, give="mage")


def preview(game, spell, **keys):
    table = GridTable(game.state, quiet=True)
    order = game.controller.read({"do": "cast", "hero": "mage", "spell": spell} | keys)
    return [outlook_text(each, table.bearer(each.piece)) for each in outlooks(table, aim_spell(table, order))]


@pytest.mark.parametrize(
    ("spell", "affliction"),
    [
        ("fear", "frightened"),
        ("hypnotic pattern", "charmed"),
        ("confusion", "charmed"),
        ("web", "restrained"),
        ("entangle", "restrained"),
    ],
)
def test_creatures_ignore_what_they_are_immune_to(spell, affliction):
    game = field(company({"condition_immune": [affliction]}))
    assert preview(game, spell, **NEAR) == [("Untouched", f"It cannot be {affliction}")]
    assert told(cast(game, spell, **NEAR), "did nothing to b")
    assert game.figures("b", "status conditions") == ("fighting", ["in-combat"])


def test_in_a_mixed_unit_only_the_others_fail():
    game = field(company({"condition_immune": ["charmed"]}, {"name": "Other"}))
    assert preview(game, "hypnotic pattern", **NEAR) == [("Takes hold", "32% fail the save")]


@pytest.mark.parametrize(
    ("groups", "lost"), [([{"type": "undead"}], 20), ([{}], 0), ([{"type": "undead"}, {"name": "Man"}], 20)]
)
def test_damage_may_be_for_one_type_of_creature(groups, lost):
    game = field(company(*groups))
    learn(game, range=100, size=60, damage="20", only_types="undead", spares_friends=True)
    cast(game, "it", *[20] * (len(groups) - 1), **NEAR)
    assert 20 * len(groups) - game["b"]["br"] == lost


def test_a_spell_for_one_creature_holds_up_only_a_small_unit():
    hold = {"do": "condition", "condition": "hindered", "save": "wisdom", "creatures": 1}
    for count, verdict in ((4, "Loses its action"), (20, "Takes hold"), (100, "Too few")):
        learn(game := field(company({"count": count})), range=60, effects=[hold])
        assert preview(game, "it", target="b")[0][0] == verdict


def with_a_friend(**keys):
    game = field(rules={"deeds": 3})
    game.do("add-hero", hero={"id": "knight", "unit": "a", "hp": 40} | keys)
    return game


def test_healing_raises_a_hero_who_is_down():
    game = with_a_friend()
    game.do("wound", units="knight", amount=99)
    learn(game, kind="heal", damage="1d8")
    assert preview(game, "it", target="knight") == [("+9 hit points", "back on their feet")]
    cast(game, "it", 3, target="knight")
    assert [game.report["heroes"]["knight"][key] for key in ("hp", "status")] == [8, "fighting"]


def test_a_dead_hero_is_past_healing_but_can_be_revived():
    game = with_a_friend()
    learn(game, effects=[{"do": "revive", "amount": 1}])
    game.refuses("who is dead", "cast", hero="mage", spell="it", target="knight")
    game.do("edit-hero", hero="knight", status="dead")
    game.refuses("dead", "cast", hero="mage", spell="mass cure wounds", target="knight")
    cast(game, "it", target="knight")
    assert [game.report["heroes"]["knight"][key] for key in ("hp", "status")] == [1, "fighting"]


def test_a_spell_on_its_user_needs_no_target_and_takes_no_other():
    game = with_a_friend()
    game.do("wound", units="mage", amount=20)
    learn(game, on_its_user=True, effects=[{"do": "heal", "amount": 7}])
    game.refuses("only on its user", "cast", hero="mage", spell="it", target="knight")
    game.refuses("is a hero", "cast", hero="mage", spell="bless", target="knight")
    cast(game, "it")
    assert game.report["heroes"]["mage"]["hp"] == 17


def test_a_unit_that_is_immune_to_the_damage_is_said_to_be():
    game = field(company({"immune": ["fire"]}))
    assert preview(game, "fireball", **NEAR) == [("Untouched", "It is immune to fire")]


def test_a_spell_attack_counts_by_its_chance_to_hit():
    # +7 hits AC 18 half of the time, so 32 damage counts as 16.
    game = field(company({"ac": 18}))
    learn(game, kind="wound", range=60, damage="32", attack=True)
    cast(game, "it", target="b")
    assert game["b"]["br"] == 18


def test_haste_gives_a_hero_another_deed():
    game = field()
    game.do("add-hero", hero={"id": "knight", "unit": "a", "range": 200})
    cast(game, "haste", target="knight")
    for _ in range(2):
        game.do("fight", hero="knight", target="b", damage=8)
    game.refuses("no deed left", "fight", hero="knight", target="b", damage=8)


@pytest.mark.parametrize(("saved", "held"), [("yes", False), ("no", True)])
def test_an_enemy_hero_who_is_held_loses_their_deed(saved, held):
    game = field(NEAR)
    game.do("add-hero", hero={"id": "chief", "unit": "b"})
    cast(game, "hold person", saved, target="chief")
    game.end()
    assert bool(game.controller.view.heroes["chief"].idle) == held

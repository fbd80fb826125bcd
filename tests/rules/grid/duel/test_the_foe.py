"""Who can be called out, the stat block that they fight with, and the wounds that they keep."""

import pytest

from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.effects.foe import usual_attacks
from tests.rules.grid.duel.support import DRAGON, ORCS, attacks, called_out, facing, foe, led_by
from tests.support import next_state, saved_and_read

URSK = {"id": "ursk", "name": "Ursk", "unit": "b"}


def test_the_usual_foe_is_the_toughest_of_its_unit_raised_to_the_heros_level():
    game = called_out()
    assert foe(game, "name creature hp full_hp ac raised") == ("Grask", "Orc", 70, 70, 13, ["hp", "attacks"])
    assert attacks(game) == [("Greataxe", 6, "1d12+3", 2)]
    game = called_out(ash={"level": 1})
    assert (foe(game, "hp raised"), attacks(game)) == ((15, []), [("Greataxe", 5, "1d12+3", 1)])
    mixed = [{"name": "Orc", "count": 50}, {"name": "Ogre", "count": 2}]
    mixed.append({"name": "Mammoth", "count": 1, "mount": True})
    assert foe(called_out({"creatures": mixed}, ash={"level": 5}), "creature hp raised") == ("Ogre", 59, [])


def test_a_creature_is_a_name_or_a_whole_stat_block_and_is_never_raised():
    assert foe(called_out(led_by("veteran")), "creature hp ac") == ("Veteran", 58, 17)
    assert foe(called_out(led_by({"name": "Ogre", "hp": 90})), "hp ac") == (90, 11)
    maul = {"name": "Maul", "bonus": 8, "dice": "2d6+5", "number": 3}
    game = called_out(
        led_by({"name": "Chief", "cr": 5, "hp": 44, "ac": 16, "size": "large", "attacks": [maul]})
    )
    assert (foe(game, "hp ac assumed"), attacks(game)) == ((44, 16, []), [("Maul", 8, "2d6+5", 3)])
    with pytest.raises(BadInput, match=r'commander, creature: "Ogr" is not in the bestiary.*Ogre'):
        facing(led_by("Ogr"))


def test_what_a_stat_block_lacks_is_assumed_from_its_cr():
    game = called_out(led_by({"name": "Chief", "cr": 5}))
    assert foe(game, "hp ac assumed") == (95, 15, ["hp", "ac", "attacks"])
    assert attacks(game) == [("Attack", 6, "2d8+4", 2)]
    assert foe(called_out({}), "name hp assumed") == ("The commander of b", 70, ["attacks"])
    damage = [usual_attacks(cr)[0].damage for cr in ("0", "1/4", "1", "3", "8", "17", "30")]
    assert damage == sorted(damage) and damage[0] > 0


def test_a_champion_is_called_out_by_name_and_has_their_creatures_figures():
    game = facing(heroes=[URSK | {"creature": "Ogre"}])
    game.do("challenge", hero="ash", target="ursk")
    assert foe(game, "name kind hp ac") == ("Ursk", "champion", 59, 11)
    game.do("duel-damage", damage=20)
    assert game.report["heroes"]["ursk"]["hp"] == 39
    assert foe(called_out(heroes=[URSK | {"hp": 33, "ac": 19}], foe="ursk"), "hp ac") == (33, 19)
    facing({"commander": False}).refuses("no commander", "challenge", hero="ash", target="b")


@pytest.mark.parametrize(("leads", "dice"), [(False, ()), (True, (20, 20))])
@pytest.mark.parametrize(("fate", "status"), [(None, "down"), ("captured", "captured")])
def test_a_fallen_champions_fate_is_the_gms_and_only_a_leader_shakes_the_unit(leads, dice, fate, status):
    game = called_out(heroes=[URSK | {"leads": leads}], foe="ursk")
    game.do("duel-damage", damage=70)
    log = game.do("interlude-end", *dice, fate=fate)
    assert game.report["heroes"]["ursk"]["status"] == status
    assert any("check" in line for line in log) == leads


def test_a_great_monsters_wounds_come_off_its_br_with_one_check_at_the_end():
    game = called_out(DRAGON)
    assert foe(game, "kind hp ac") == ("monster", 195, 19)
    game.do("duel-damage", damage=80)
    assert (game["b"]["br"], foe(game, "hp")) == (11, (115,))
    game.do("duel-damage", damage=113)
    assert (game["b"]["br"], foe(game, "hp")) == (1, (2,))
    game.do("duel-heal", amount=50)
    assert (game["b"]["br"], foe(game, "hp")) == (5, (52,))
    game.do("interlude-end", 1)
    assert game["b"]["status"] == "routing"


def test_a_great_monster_that_wins_makes_no_check():
    game = called_out(DRAGON)
    game.do("duel-damage", damage=150)
    game.do("duel-attack", damage=999)
    game.do("interlude-end")
    assert game.figures("b", "status hp") == ("fighting", 45)


def test_a_great_monster_that_is_slain_is_destroyed_for_good():
    game = called_out(DRAGON)
    game.do("duel-damage", damage=200)
    assert game.report["duel"]["ending"] == "foe-fell" and not game.report["over"]
    game.do("interlude-end")
    assert game.figures("b", "status survivors") == ("destroyed", 0) and game.report["winner"] == "blue"


@pytest.mark.parametrize("b", [ORCS, {}, led_by({"name": "Knight", "hp": 70})])
def test_a_commander_who_lives_is_still_hurt_next_time(b):
    game = called_out(b)
    game.do("duel-damage", damage=30)
    game.do("interlude-end")
    before = game.state.leader_of(game.state.units["b"])
    for later in (saved_and_read(game), next_state(game.controller, ["blue", "red"])):
        kept = later.leader_of(later.units["b"])
        assert (kept.wounds, kept.creature, kept.raised_for) == (30, before.creature, before.raised_for)
    game.end(2)
    game.do("challenge", hero="ash", target="b")
    assert foe(game, "hp full_hp") == (40, 70)


def test_old_wounds_alone_never_fell_a_foe():
    game = called_out(ORCS | {"commander": {"wounds": 60}}, ash={"level": 2})
    assert foe(game, "hp full_hp") == (1, 20)


def test_a_foe_is_raised_for_the_strongest_hero_against_it_and_never_shrinks_while_hurt():
    others = [{"id": "vet", "level": 15, "at": [2, 2], "side": "blue"}, URSK | {"level": 20}]
    game = called_out(ash={"level": 3}, heroes=others)
    assert foe(game, "hp full_hp") == (150, 150)
    game.do("duel-damage", damage=60)
    game.do("remove", units="vet")
    assert foe(game, "hp full_hp") == (90, 150)
    game.do("duel-heal", amount=60)
    assert foe(game, "hp full_hp") == (30, 30)

"""What a fight, a blast or a cure comes to, and what a hero suffers."""

from fractions import Fraction

import pytest

from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import EVERYTHING, Remit, pilot_for
from tests.rules.grid.heroes.test_heroes import alone, ash, riding
from tests.rules.grid.support import told
from tests.support import duel, order

FIREBALL = {"size": 20, "damage": 28, "type": "fire", "save": "dexterity", "dc": 16}
MAGE = {"spell_dc": 16, "slots": [3] * 9, "spells": ["fireball", "magic missile", "mass cure wounds"]}
ON_ASH = {"at": [24, 22], "size": 5, "damage": 21, "type": "fire", "save": "dexterity", "dc": 15}


def of(count, br=None, **figures):
    creature = {"name": "Beast", "count": count, "cr": "1/2", "hp": 15} | figures
    return {"creatures": [creature]} | ({"br": br} if br else {})


def lost(game, key="b"):
    """Return the casualties before rounding."""
    unit = game.state.units[key]
    return unit.card.br - unit.br + unit.carried


@pytest.mark.parametrize("enemy", [of(400, 16), of(400, 80), of(20, 16, hp=60), {"br": 16}])
@pytest.mark.parametrize(("damage", "casualties"), [(3, Fraction(3, 8)), (26, Fraction(13, 4)), (200, 5)])
def test_a_fight_is_worth_the_same_against_any_army(enemy, damage, casualties):
    game = riding({"range": 600}, None, enemy | {"at": [20, 30]})
    game.do("fight", hero="ash", target="b", damage=damage)
    assert lost(game) == casualties


def test_small_fights_add_up_and_the_log_shows_the_sum():
    game = riding({"range": 600}, None, {"at": [20, 30]}, rules={"deeds": 2})
    game.do("fight", hero="ash", target="b", damage=3)
    assert game["b"]["br"] == 10
    log = game.do("fight", hero="ash", target="b", damage=3)
    assert game["b"]["br"] == 9 and told(log, "1 for each 8 damage, and 5 at most, is BR 0.38, and +0.38")


@pytest.mark.parametrize(("count", "hp", "casualties"), [(1, 100, 9), (1, 99, 5), (2, 100, 5)])
def test_only_a_great_monster_takes_a_fight_as_a_wound(count, hp, casualties):
    game = riding({"range": 600}, None, of(count, 20, hp=hp) | {"at": [20, 30]})
    game.do("fight", hero="ash", target="b", damage=45)
    assert lost(game) == casualties


def test_a_great_monster_stands_until_its_last_hit_point_is_gone():
    dragon = of(1, 10, hp=178) | {"at": [20, 30], "abilities": "undead"}
    game = riding({"range": 600}, None, dragon, rules={"deeds": 3})
    for damage, left in ((171, (1, 7)), (6, (1, 1)), (1, (0, 0))):
        game.do("fight", hero="ash", target="b", damage=damage)
        assert game.figures("b", "br hp") == left


@pytest.mark.parametrize(
    ("br", "ac", "dice"), [(10, None, 3), (10, 15, 3), (10, 16, 2), (10, 30, 1), (80, 10, 6), (80, 18, 4)]
)
def test_a_blow_is_six_dice_at_most_and_armour_takes_some_away(br, ac, dice):
    game = riding({"ac": ac}, None, {"br": br})
    game.do("fight", *[2] * dice, hero="ash", target="b", damage=0)
    assert ash(game, "hp") == (40 - 2 * dice,)


@pytest.mark.parametrize(
    ("enemy", "size", "casualties"),
    [
        (of(400, 80, hp=14), 20, Fraction(52, 5)),
        (of(400, 12, hp=14), 20, 4),
        (of(400, 12, hp=14), 30, 5),
        (of(400, 12, hp=49), 20, 2),
        (of(400, 12, immune="fire"), 20, 0),
        (of(1, 12, hp=98), 20, 3),
        (of(1, 4, hp=98), 20, 1),
        # A great monster has no floor.
        (of(1, 2, hp=245), 20, Fraction(1, 5)),
    ],
)
def test_a_blast_has_a_floor(enemy, size, casualties):
    game = duel(None, enemy)
    game.do("blast", at=[20, 26], **FIREBALL | {"size": size})
    assert lost(game) == casualties


@pytest.mark.parametrize(
    ("enemy", "limit", "casualties", "limited"),
    [
        (of(300, 30, hp=11), 100, 30, False),
        (of(300, 30, hp=11), 75, 22, True),
        # A unit that is already worn can still be destroyed.
        (of(300, 30, hp=11) | {"current_br": 20}, 75, 30, False),
        (of(300, 30, hp=11), 1, 1, True),
        (of(300, 30, hp=56), 75, 15, False),
        (of(1, 30, hp=11), 75, 30, False),
    ],
)
def test_a_house_rule_limits_what_one_blast_takes(enemy, limit, casualties, limited):
    game = duel(None, enemy | {"at": [20, 34], "abilities": "undead"}, rules={"blast_limit": limit})
    log = game.do("blast", at=[20, 34], size=90, damage=28, type="fire")
    assert lost(game) == casualties
    assert bool(told(log, f"by the house rule, one blast takes at most BR {casualties}")) == limited


@pytest.mark.parametrize(
    ("name", "count", "br", "dice"), [("Young Red Dragon", 1, 21, 5), ("Orc", 400, 14, 3)]
)
def test_a_fitted_unit_strikes_a_hero_with_the_br_that_it_has(name, count, br, dice):
    game = riding(None, None, {"creatures": [{"name": name, "count": count}], "br": None})
    game.do("fit", levels={})
    game.do("fight", *[1] * dice, hero="ash", target="b", damage=0)
    assert (game["b"]["br"], ash(game, "hp")) == (br, (40 - dice,))


def test_the_floor_is_averaged_over_the_groups_by_weight():
    groups = of(100, hp=14)["creatures"] + of(60, name="Imp", cr=2, immune="fire")["creatures"]
    game = duel(None, {"creatures": groups, "br": 12})
    assert told(game.do("blast", at=[20, 25], **FIREBALL), "is worth at least BR 1.00")


@pytest.mark.parametrize(
    ("figures", "taken"),
    [
        ({}, (3 * 27 + 13) / 4),
        ({"vulnerable": "fire"}, (3 * 54 + 26) / 4),
        ({"vulnerable": "cold"}, (3 * 27 + 13) / 4),
        ({"vulnerable": "fire", "resists": "fire"}, (3 * 26 + 12) / 4),
        ({"traits": "magic resistance"}, (9 * 27 + 7 * 13) / 16),
    ],
)
def test_vulnerability_doubles_after_the_save_and_magic_resistance_squares_its_chance(figures, taken):
    game = riding(MAGE, None, of(1, 200, hp=200, **figures) | {"at": [20, 28]})
    game.do("cast", 6, *[3] * 7, hero="ash", spell="fireball", at=[20, 28])
    assert lost(game) == taken


def test_each_strike_of_a_spell_that_repeats_counts_five_times():
    game = riding(MAGE | {"spells": "call lightning"}, None, of(400, 13, hp=10))
    game.do("cast", 10, 10, 10, hero="ash", spell="call lightning", at=[20, 25])
    assert lost(game) == Fraction(5 * 4, 13)


def test_magic_resistance_is_no_help_against_what_is_no_spell():
    game = duel(None, of(1, 200, hp=200, traits="magic-resistance"))
    game.do("blast", at=[20, 25], **FIREBALL)
    assert lost(game) == (3 * 28 + 14) / 4


@pytest.mark.parametrize(("br", "casualties"), [(12, Fraction(15, 8)), (1200, 3)])
def test_a_heros_wound_spell_counts_as_a_fight_where_that_is_more(br, casualties):
    game = riding(MAGE, None, of(400, br))
    game.do("cast", 4, 4, 4, hero="ash", spell="magic missile", target="b")
    assert lost(game) == casualties


@pytest.mark.parametrize(("troops", "back"), [(of(400, 16), 2), (of(16, 16), 6), (of(1, 16, hp=256), 1)])
def test_healing_is_at_least_one_for_each_eight_rolled_and_a_monster_is_one_creature(troops, back):
    game = riding(MAGE, troops | {"current_br": 9})
    game.do("cast", 4, 4, 2, hero="ash", spell="mass cure wounds", target="a")
    assert game["a"]["br"] == 9 + back


@pytest.mark.parametrize(
    ("answers", "keys", "hp"),
    [
        (["yes"], {}, 30),
        (["no"], {}, 19),
        (["roll", 13], {}, 30),
        (["roll", 12], {}, 19),
        (["yes"], {"save_cancels": True}, 40),
        ([], {"save": None, "dc": None}, 19),
    ],
)
def test_a_hero_in_a_blast_is_asked_whether_they_saved(answers, keys, hp):
    game = alone()
    game.do("blast", *answers, **ON_ASH | keys)
    assert ash(game, "hp") == (hp,)


@pytest.mark.parametrize(("br", "answers", "hp"), [(9, [], 40), (8, [20, "no"], 24)])
def test_a_breath_that_stops_short_catches_a_rider_if_it_fells_half_their_unit(br, answers, hp):
    dragon = {"creatures": [{"name": "Young Red Dragon", "count": 1}], "initiative": 9}
    game = riding(None, of(400, br, hp=8), dragon)
    game.do("b power", *[1] * 16, *answers, power="fire breath", at=[20, 20])
    assert (game["a"]["br"], ash(game, "hp")) == (br - 4, (hp,))


@pytest.mark.parametrize(("face", "hp"), [(6, 40), (7, 36)])
def test_a_spell_attack_on_a_hero_is_its_casters_roll(face, hp):
    rival = {"id": "rival", "unit": "b", "ac": 15, "hp": 40}
    mage = MAGE | {"id": "ash", "unit": "a", "spells": "guiding bolt"}
    game, rollers = duel({"initiative": 5}, heroes=[mage, rival]), []

    def answer(roll):
        rollers.append(roll.unit)
        return tuple(face if sides == 20 else 1 for sides in roll.thrown)

    game.controller.give(
        game.controller.read(order("cast", hero="ash", spell="guiding bolt", target="rival")), answer
    )
    assert (rollers, game.state.heroes["rival"].hp) == (["ash", "ash"], hp)


def test_a_hero_who_keeps_their_own_count_is_only_told():
    log = alone({"hp": 0}).do("blast", **ON_ASH)
    assert told(log, "caught ash: 21 fire damage; DC 15 Dexterity save for half")


def test_a_blast_that_fells_a_leader_ends_their_spell_and_their_command():
    game = riding({"leads": True, "slots": [1], "spells": "bless", "hp": 21}, {"br": 60})
    game.do("cast", hero="ash", spell="bless", target="a")
    game.do("blast", "no", **ON_ASH | {"at": [20, 20]})
    assert (ash(game, "status"), game.state.conditions) == (("down",), ())
    assert "unorganized" in game["a"]["conditions"]


@pytest.mark.parametrize(
    ("player", "remit", "waits"), [("Ana", Remit(), True), ("Ana", EVERYTHING, False), ("", Remit(), False)]
)
def test_the_autopilot_rolls_a_save_unless_it_is_a_players_to_make(player, remit, waits):
    game = alone({"player": player})
    game.controller.give(game.controller.read({"do": "blast"} | ON_ASH))
    Driver(game.controller, pilot_for("grid"), remit).step()
    assert bool(game.controller.waiting) == waits
    assert waits or game.controller.step(game.controller.position).events[-2].throw


def test_a_players_hero_who_leads_a_unit_makes_it_that_players():
    game = riding({"player": "Ana"})
    assert game.state.units["a"].player == ""
    game.do("join", hero="ash", unit="a", leads=True)
    assert game.state.units["a"].player == "Ana" and not Remit().covers(game.state.units["a"])
    game.do("edit-hero", hero="ash", player="Bo")
    assert game.state.units["a"].player == "Bo"
    game.do("edit-hero", hero="ash", leads=False)
    assert game.state.units["a"].player == ""
    assert riding({"player": "Ana", "leads": True}).state.units["a"].player == "Ana"
    assert riding({"player": "Ana", "leads": True}, {"player": "Cy"}).state.units["a"].player == "Cy"


def test_a_player_who_has_only_a_hero_can_be_given_real_dice():
    game = riding({"player": "Ana"})
    game.do("dice", players={"ana": "typed"})
    assert game.state.players == {"ana": "typed"}

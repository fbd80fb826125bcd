"""Heroes: their turns, deeds and fates, and how they are kept."""

import pytest

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Audience
from battlemap.tactics.driver import Driver
from battlemap.tactics.pilot import EVERYTHING, Halt, Remit, pilot_for
from tests.rules.grid.support import ARCHERS, FAR, having, led, to_round, told
from tests.support import duel, next_state, order, patch, unit

ORCS = {"creatures": [{"name": "Orc", "count": 200}], "br": 40}
ASH = {"id": "ash", "hp": 40, "charisma": 3}


def riding(hero=None, a=None, b=None, *others, **keys):
    return duel(
        {"initiative": 5} | (a or {}), b, *others, heroes=[ASH | {"unit": "a"} | (hero or {})], **keys
    )


def alone(hero=None, b=None, *others, **keys):
    lone = ASH | {"side": "blue", "at": [24, 22], "initiative": 9} | (hero or {})
    return duel({"at": [5, 5]}, b, *others, heroes=[lone], **keys)


def ash(game, keys):
    return tuple(game.report["heroes"]["ash"][key] for key in keys.split())


def test_a_class_and_level_propose_the_sheet_and_any_key_overrides_it():
    hero = duel(heroes=[{"id": "x", "unit": "a", "class": "Wizard", "level": 5, "hp": 20}]).state.heroes["x"]
    assert (hero.slots, hero.spell_dc, hero.hp, hero.damage) == ((4, 3, 2), 15, 20, 15)
    assert "fireball" in hero.spells and "ice-storm" not in hero.spells
    for calling, slots in (("paladin", (4, 2)), ("warlock", (0, 0, 2)), ("rogue", ())):
        assert (
            duel(heroes=[{"id": "x", "unit": "a", "class": calling, "level": 5}]).state.heroes["x"].slots
            == slots
        )


def test_a_class_proposes_the_armour_of_its_level_and_an_ac_of_0_is_none():
    heroes = [{"level": 1}, {"level": 9}, {"level": 9, "ac": 0}]
    game = duel(heroes=[{"id": f"x{n}", "unit": "a", "class": "fighter"} | h for n, h in enumerate(heroes)])
    assert [hero.ac for hero in game.state.heroes.values()] == [18, 20, None]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, 'needs a "unit"'),
        ({"unit": "b", "side": "blue"}, "an enemy"),
        ({"unit": "a", "class": "wizzard"}, "wizard"),
        ({"unit": "a", "id": "b"}, "has that id"),
    ],
)
def test_a_bad_hero_is_named(keys, message):
    with pytest.raises(BadInput, match=rf"heroes #1.*{message}"):
        duel(heroes=[{"id": "x"} | keys])


def test_a_lone_hero_acts_after_a_unit_that_ties_and_a_rider_has_no_place():
    assert alone({"initiative": 0}).report["order"] == ["a", "b", "ash"]
    assert riding().report["order"] == ["a", "b"]


def test_a_lone_hero_walks_round_enemies_and_pays_for_rough_ground():
    game = alone({"at": [20, 20], "speed": 10}, terrain=[patch(21, 0, 22, 22, "difficult")])
    game.refuses("cannot reach", "ash move", to=[20, 24])
    game.do("ash move", to=[22, 20])
    game.refuses("with 20 ft left", "ash move", to=[24, 20])
    assert ash(game, "at") == ([22, 20],)


def test_one_who_ends_a_turn_beside_an_enemy_is_struck_unless_they_fought_it():
    game = alone({"at": [23, 25]})
    game.do("ash end", 1, 2, 3)
    to_round(game, 2)
    game.do("fight", 1, 1, 1, hero="ash", target="b", damage=0)
    game.do("ash end")
    assert ash(game, "hp") == (31,)


def test_shooting_draws_the_strongest_skirmishers_in_range():
    game = alone(
        {"range": 600, "at": [30, 10]},
        None,
        unit("bows", "red", 40, 10, br=20, **ARCHERS),
        unit("few", "red", 40, 20, **ARCHERS),
    )
    game.do("fight", hero="ash", target="b", damage=3)
    assert told(game.do("ash end", *[1] * 5), "bows struck ash")


def test_joining_and_leaving_give_no_second_turn():
    game = alone({"at": [8, 5]})
    game.do("join", hero="ash", unit="a")
    game.do("ash end")
    game.refuses("not the turn of ash", "hearten", hero="ash", target="a")
    to_round(game, 2)
    game.do("leave", hero="ash")
    game.end()
    assert (game.report["active"], ash(game, "unit at")) == ("b", (None, [5, 5]))


def test_a_leader_who_is_down_leaves_the_unit_unorganized_until_healed():
    game = riding({"leads": True}, {"commander": {"name": "Hale", "charisma": 1}})
    game.do("wound", units="ash", amount=40)
    assert ("unorganized" in game["a"]["conditions"], ash(game, "status")) == (True, ("down",))
    game.refuses("down, until healed", "hearten", hero="ash", target="a")
    game.do("heal", units="ash", amount=5)
    assert (game["a"]["initiative"], ash(game, "status hp")) == (8, ("fighting", 5))
    game.do("leave", hero="ash")
    game.end()
    assert game.state.leader_of(game.state.units["a"]).name == "Hale"


@pytest.mark.parametrize(("answer", "with_"), [("flees", "a"), ("stands", None)])
def test_a_rout_asks_the_player(answer, with_):
    game = riding(None, None, None, unit("c", "blue", 5, 5))
    game.do("rout", answer, units="a")
    assert ash(game, "unit at") == (with_, [20, 20])


@pytest.mark.parametrize(
    ("fate", "status"), [("escapes", "fighting"), ("captured", "destroyed"), ("down", "destroyed")]
)
def test_only_a_fall_counts_as_the_commanders_death(fate, status):
    risen = unit("c", "blue", 5, 5, bound_to="a", **having("bound-by-ritual"))
    game = riding({"leads": True}, None, None, risen)
    game.do("casualties", fate, units="a", amount=99)
    assert (game["c"]["status"], ash(game, "unit")) == (status, (None,))


def test_heartening_raises_morale_as_far_as_eager():
    game = riding(rules={"deeds": 3})
    game.do("hearten", 6, hero="ash", target="a")
    game.do("hearten", 7, hero="ash", target="a")
    assert game["a"]["morale"] == "eager"
    game.refuses("already eager", "hearten", hero="ash", target="a")


def test_a_duel_that_is_won_calls_for_a_retreat_check():
    game = riding()
    game.do("challenge", hero="ash", target="b")
    game.do("interlude-end", 20, 2, fallen="b")
    assert game["b"]["status"] == "routing"
    riding(None, None, FAR).refuses("does not touch", "challenge", hero="ash", target="b")


@pytest.mark.parametrize(("face", "br"), [(9, 10), (10, 8)])
def test_a_stunt_gives_its_reward_only_if_it_works(face, br):
    game = riding()
    game.do("stunt", face, hero="ash", dc=15, bonus=5, reward=[order("wound", units="b", amount=150)])
    assert game["b"]["br"] == br
    with pytest.raises(BadInput, match="not one of the GM's orders"):
        riding().do("stunt", hero="ash", dc=15, reward=[order("a attack", target="b")])


def test_a_commander_and_a_marker_become_heroes():
    game = duel(led("inspire", name="Corwin", charisma=2, pc=True), markers=[{"id": "mira", "unit": "a"}])
    game.do("a use", ability="inspire", target="a")
    game.do("make-hero", piece="a")
    game.do("make-hero", piece="mira")
    assert {key: (h.unit, game.state.leads(h), h.charisma) for key, h in game.state.heroes.items()} == {
        "corwin": ("a", True, 2),
        "mira": ("a", False, 0),
    }
    game.refuses("ready in round 6", "a use", ability="inspire", target="a")
    assert game.report["markers"] == {}


def test_the_next_battle_has_the_living_heroes_rested_and_the_cards_have_them():
    game = riding({"leads": True, "slots": [2], "spells": "magic missile"})
    game.do("cast", 1, 1, 1, hero="ash", spell="magic missile", target="b")
    game.do("wound", units="ash", amount=40)
    chronicle = game.controller.chronicle(players=False)
    after = next_state(game.controller, ["blue"])
    hero = after.heroes["ash"]
    assert (hero.status, hero.hp, hero.slots, after.leads(hero)) == ("fighting", 40, (2,), True)
    assert ("Slots", "1st 1/2") in chronicle.presenter.sheets(chronicle.sight())[0].lines


def test_heroes_are_as_secret_as_their_unit_or_their_reserve():
    late = {"id": "late", "side": "red", "at": [9, 9], "arrives": 2}
    game = duel(None, {"at": [55, 35], "hidden": True}, heroes=[{"id": "boss", "unit": "b"}, late])
    game.controller.set_audience(Audience(("blue",)))
    assert game.controller.chronicle(players=True).players_view().pieces == {"a"}
    to_round(game, 2)
    assert game.controller.chronicle(players=True).players_view().pieces == {"a", "late"}


def played(game, remit):
    return list(
        Driver(game.controller, pilot_for("grid"), remit, rounds=1, rolls=game.controller.roll).play()
    )


MAGE = {"slots": [0, 0, 1], "spells": "fireball"}


def test_the_autopilot_leaves_a_players_hero_to_them_but_stands_in_for_a_play_out():
    game = riding(MAGE | {"player": "Ana"}, {"br": 40}, ORCS)
    assert played(game, Remit())[-1] == Halt("Over to Ana: ash is up")
    assert ash(game, "slots") == ([0, 0, 1],)
    played(game, EVERYTHING)
    assert ash(game, "slots") == ([0, 0, 0],)


def test_the_autopilot_keeps_friends_out_of_a_blast():
    game = riding({"slots": [0] * 5 + [1], "spells": "circle of death"}, None, ORCS)
    played(game, Remit())
    assert ash(game, "slots") == ([0] * 5 + [1],)
    game = riding(
        {"slots": [0] * 5 + [1], "spells": "circle of death"}, {"speed": 0}, ORCS | {"at": [20, 29]}
    )
    played(game, Remit(sides=frozenset({"blue"})))
    assert (ash(game, "slots"), game["a"]["br"]) == (([0] * 6,), 10)


def test_the_autopilot_flies_a_dragon_in_to_breathe():
    game = duel(
        {"creatures": [{"name": "Young Red Dragon", "count": 1}], "at": [20, 5], "initiative": 9}, ORCS
    )
    assert [step.order.do for step in played(game, Remit("a"))[:2]] == ["move", "power"]
    assert game["b"]["br"] < game.controller.state.units["b"].card.br

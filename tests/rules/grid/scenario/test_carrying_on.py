"""What a scenario and the next battle keep of a battle, and what a removed unit leaves behind."""

import pytest

from battlemap.files.armies import read_armies
from battlemap.files.scenarios import write_scenario
from battlemap.rules.core.errors import BadInput
from tests.rules.grid.support import having, led, to_round
from tests.support import duel, next_state, saved_and_read, unit

ORCS = {"creatures": [{"name": "Orc", "count": 200}], "br": 40}


def next_battle(game):
    return next_state(game.controller, ["blue", "red"])


def test_a_commander_who_fell_with_the_unit_does_not_lead_its_remnant():
    game = duel(ORCS | {"commander": {"name": "Grak", "charisma": 3}})
    game.do("casualties", units="a", amount=99)
    assert (next_battle(game).units["a"].commander, next_battle(game).units["a"].br) == ("", 4)


def test_the_dead_do_not_rise_again_once_their_ritual_is_broken():
    game = duel(None, None, unit("c", "red", 40, 30, bound_to="b", **ORCS, **having("bound-by-ritual")))
    game.do("break-ritual", units="c")
    assert (game["c"]["survivors"], list(next_battle(game).units)) == (0, ["a", "b"])


def test_the_pcs_markers_march_on():
    marks = [
        {"id": "ash", "unit": "a"},
        {"id": "bo", "at": [50, 9]},
        {"id": "pit", "at": [9, 9], "kind": "area"},
    ]
    after = next_battle(duel(markers=marks))
    assert {key: each.unit for key, each in after.markers.items()} == {"ash": "a", "bo": None}


def test_a_scenario_keeps_an_overlap_and_lasting_modifiers_and_names_what_it_leaves_out():
    game = duel(led("inspire"))
    system = game.controller.system
    assert system.left_out(game.state) == []
    game.do("b place", to=[20, 22], force=True)
    game.do("modify", units="b", name="Banner", stat="attack", amount=2)
    game.do("b reorder", place=1)
    game.do("a use", ability="inspire", target="a")
    again = saved_and_read(game)
    assert (again.units["b"].at, [each.name for each in again.conditions]) == (
        (20, 22),
        ["Banner", "Inspire"],
    )
    left_out = " ".join(system.left_out(game.state))
    assert "turn order" in left_out and "abilities" in left_out


def test_a_new_unit_inherits_nothing_from_a_removed_one_of_its_id():
    ties = {"bound_to": "b", "known_enemies": ["b"], "stance": {"kind": "go-for", "target": "b"}}
    game = duel(having("bound-by-ritual", "known-enemy", **ties), None, unit("c", "red", 50, 30))
    game.do("remove", units="b")
    left = game.state.units["a"]
    assert (left.card.bound_to, left.card.known_enemies, left.stance) == ("", (), None)


def test_a_known_enemy_may_be_plural_and_one_that_matches_nothing_is_named():
    def warnings(name):
        game = duel(having("known-enemy", known_enemies=[name]), ORCS)
        return game.controller.system.warnings(game.state)

    assert warnings("Orcs") == []
    assert warnings("Gnolls") == ['The known enemy "Gnolls" of a is no unit or creature in this battle.']


WIZARD = {"id": "ilsa", "class": "wizard", "level": 9, "player": "Ana", "unit": "a"}


@pytest.mark.parametrize(
    "cast",
    [
        {"spell": "wall of fire", "at": [[30, 20], [32, 20]]},
        {"spell": "wall of stone", "at": [[24, 15], [28, 15]]},
        {"spell": "spirit guardians"},
        {"spell": "web", "at": [20, 25]},
        {"spell": "bless", "target": "a"},
    ],
    ids=lambda cast: cast["spell"],
)
def test_a_scenario_keeps_spikes_timed_modifiers_and_what_a_spell_left(cast):
    game = duel(having("spikes"), heroes=[WIZARD | {"spells": [cast["spell"]], "spell_dc": 30}])
    order = game.controller.read({"do": "cast", "hero": "ilsa", "force": True} | cast)
    game.controller.give(order, game.controller.roll)
    game.do("modify", units="b", name="Mud", stat="attack", amount=-2, rounds=3)
    game.do("a place", to=[10, 10])
    again = saved_and_read(game)
    assert len(again.conditions) > 2 and again.conditions == game.state.conditions
    system = game.controller.system
    (started := system.table(again, system.opening(again), game.controller.roll)).run()
    assert started.commit().conditions == again.conditions


def test_a_timed_modifier_has_in_a_scenario_only_the_rounds_that_it_had_left():
    game = duel()
    game.do("modify", units="b", name="Mud", stat="attack", amount=-2, rounds=3)
    to_round(game, 3)
    assert [each.until for each in saved_and_read(game).conditions] == [2]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"on": "a"}, 'needs "stat"'),
        ({"kind": "hindered", "on": "z"}, '"z"'),
        ({"kind": "hinderd", "on": "a"}, "hindered"),
        ({"kind": "hazard", "squares": [[1, 1], [5, 1]], "effect": {"do": "rout"}}, "of its kind"),
        ({"kind": "lasting", "area": {"size": 20}, "effect": {"do": "lasting", "fog": True}}, "centres"),
    ],
)
def test_a_condition_that_could_not_work_is_refused_by_name(keys, cause):
    with pytest.raises(BadInput, match=f"conditions.*{cause}"):
        duel(conditions=[{"name": "Odd"} | keys])


def test_an_army_brings_its_heroes_but_no_second_copy_of_a_pc(tmp_path):
    zap = {"name": "Zap", "damage": "3d6", "size": 20}
    grak = {"id": "grak", "unit": "a", "leads": True, "spells": ["Zap"], "abilities": ["inspire"]}
    old = duel(heroes=[WIZARD, grak, {"id": "imp", "side": "blue", "at": [55, 35]}], spells=[zap])
    system = old.controller.system
    write_scenario(path := tmp_path / "army.toml", system.army(old.state, "blue"))
    game = duel(heroes=[WIZARD])
    game.do("deploy", force=True, **read_armies(path, system)["blue"])
    (new,) = (each for each in game.state.units.values() if each.id not in ("a", "b"))
    heroes = game.state.heroes
    assert list(heroes) == ["ilsa", "grak", "imp"] and (new.leader, heroes["imp"].at) == ("grak", new.at)
    assert heroes["grak"].spells == ("zap",) and heroes["grak"].abilities == ("inspire",)


def casting(spell, *dice, **where):
    mage = {"id": "mage", "unit": "a", "slots": [1] * 4, "spells": [spell]}
    game = duel({"initiative": 9}, ORCS, heroes=[mage])
    game.do("cast", *dice, hero="mage", spell=spell, **where)
    return game


@pytest.mark.parametrize("spell", ["conjure animals", "animate dead"])
def test_a_summoned_unit_is_in_a_scenario_but_in_no_army(spell):
    game = casting(spell, at=[20, 17])
    assert saved_and_read(game).summoned == game.state.summoned != set()
    assert list(next_battle(game).units) == ["a", "b"]
    assert game.controller.view.strengths[0].starting == 10


@pytest.mark.parametrize(("spell", "dice"), [("web", []), ("wall of fire", [1] * 5), ("moonbeam", [1, 1])])
def test_a_scenario_keeps_all_that_a_spell_left(spell, dice):
    game = casting(spell, *dice, at=[20, 25])
    assert saved_and_read(game).conditions == game.state.conditions

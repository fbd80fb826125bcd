"""What a scenario and the next battle keep of a battle, and what a removed unit leaves behind."""

from tests.rules.grid.support import having, led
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
    assert (again.units["b"].at, [each.name for each in again.conditions]) == ((20, 22), ["Banner"])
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

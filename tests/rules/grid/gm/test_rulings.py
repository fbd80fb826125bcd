"""The GM's rulings and edits, and who rolls the dice."""

import pytest

from battlemap.rules.core.errors import BadInput, Refusal
from tests.support import duel, order, unit

FAR = {"at": [50, 30]}


def test_casualties_are_rolled_for_each_unit_and_followed_by_the_check():
    game = duel(b=FAR)
    game.do("casualties", 1, 1, 2, 2, 9, units=["a", "b", "A"], amount="2d6+1", why="Fireball")
    assert game.figures("a", "br status") == (7, "fighting")
    assert game.figures("b", "br status morale") == (5, "routing", "shaken")


def test_casualties_are_never_negative_or_more_than_is_left():
    game = duel({"current_br": 4})
    game.do("casualties", 1, units="a", amount="1d4-3")
    assert game["a"]["br"] == 4
    game.do("casualties", units="a", amount=50)
    assert game.figures("a", "br status") == (0, "destroyed")


def test_healing_stops_at_the_starting_br():
    game = duel({"current_br": 3}, {"current_br": 9})
    game.do("heal", 4, 4, units=["a", "b"], amount="d4")
    assert (game["a"]["br"], game["b"]["br"]) == (7, 10)


@pytest.mark.parametrize(
    ("failure", "after"),
    [("nothing", ("normal", "fighting")), ("drop", ("shaken", "fighting")), ("Rout", ("normal", "routing"))],
)
def test_a_called_morale_check(failure, after):
    game = duel()
    game.do("morale-check", 9, 10, units=["a", "b"], failure=failure)
    assert game.figures("a", "morale status") == after
    assert game.figures("b", "morale status") == ("normal", "fighting")


def test_rout_and_rally():
    game = duel()
    game.refuses("Only a routing unit", "rally", units="a")
    game.do("rout", units="a")
    game.refuses("Already routing", "rout", units="a")
    game.do("morale-check", units="a", failure="rout")
    game.do("rally", units=["a", "b"])
    assert (game["a"]["status"], game.report["winner"]) == ("fighting", None)


@pytest.mark.parametrize(
    ("stat", "after"),
    [
        ("modifier", (22, 32, 300, 320)),
        ("dr", (2, 32, 300, 320)),
        ("attack", (2, 12, 300, 320)),
        ("speed", (2, 12, 320, 320)),
        ("range", (2, 12, 300, 340)),
    ],
)
def test_a_modifier_changes_its_figure_and_does_not_stack_with_itself(stat, after):
    game = duel()
    for name in ("Bless", "bless"):
        game.do("modify", units="a", name=name, stat=stat, amount=20)
    assert game.figures("a", "modifier dr speed range") == after
    game.do("lift", units="a", name="BLESS")
    assert game.figures("a", "modifier dr speed range") == (2, 12, 300, 320)
    game.refuses("no modifier", "lift", units="a", name="Bless")


@pytest.mark.parametrize(
    ("keys", "faces", "after"),
    [
        ({"units": "a", "stat": "attack", "amount": 3}, (8, 1), (9, "fighting")),
        ({"units": "a", "stat": "attack", "edge": "advantage"}, (2, 15, 1), (9, "fighting")),
        ({"units": "b", "stat": "dr", "edge": "advantage"}, (2, 15), (10, "fighting")),
        ({"units": "a", "stat": "casualties", "amount": 2}, (15, 1), (7, "fighting")),
        ({"units": "a", "stat": "casualties", "amount": -4}, (15, 1), (10, "fighting")),
        ({"units": "b", "stat": "morale", "amount": -5}, (20, 20, 16), (5, "routing")),
    ],
)
def test_modifiers_bear_on_rolls(keys, faces, after):
    game = duel()
    game.do("modify", name="Spell", **keys)
    game.do("a attack", *faces, target="b")
    assert game.figures("b", "br status") == after


@pytest.mark.parametrize("falls", [False, True])
def test_a_timed_modifier_ends_at_the_same_point_in_a_later_round(falls):
    game = duel(None, None, unit("c", "red", 50, 30))
    game.end()
    game.do("modify", units="a", name="Shield", stat="dr", amount=2, rounds=1)
    if falls:
        game.do("casualties", units="b", amount=10)
    game.end(2)
    assert game["a"]["dr"] == 14
    assert game.do("a end") == ["Shield ended for a"]
    assert game["a"]["dr"] == 12


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        ("casualties", {"units": "a", "amount": "lots"}, "amount: .* neither a number nor dice"),
        ("casualties", {"units": ["a", "z"], "amount": 1}, 'no unit "z"'),
        ("heal", {"units": "a", "amount": -2}, "can never come to 1"),
        ("modify", {"units": "a", "name": "x", "stat": "dr"}, "needs an amount"),
        ("modify", {"units": "a", "name": "x", "stat": "speed", "edge": "advantage"}, "not speed"),
        ("a edit", {"current_br": 0, "status": "routing"}, "BR of 1 or more"),
        ("reinforce", {"unit": unit("A", "red", 5, 5)}, "already a unit"),
        ("ally", {"alliances": [["blue", "rde"]]}, 'alliances #1: .* Did you mean "red"'),
        ("dice", {"players": {"Sam": "typed"}}, 'no player "Sam"'),
        ("house-rules", {"rules": {"spear_retaliation": "999999+999999"}}, "spear_retaliation"),
    ],
)
def test_a_malformed_ruling_changes_nothing(text, keys, message):
    game = duel()
    before = game.state
    with pytest.raises(BadInput, match=message):
        game.do(text, **keys)
    assert game.state is before


def test_an_edit_is_logged_and_sets_off_no_check():
    game = duel(b=FAR)
    log = game.do("a edit", current_br=4, morale="eager", facing="west", name="Pikes", speed=100)
    assert game.figures("a", "br morale facing name speed") == (4, "eager", "west", "Pikes", 100)
    assert {"BR: 10 to 4", "Morale: normal to eager", "DR: 12 to 10"} <= set(log)


def test_a_new_starting_br_keeps_the_losses():
    game = duel({"current_br": 7})
    game.do("a edit", br=20)
    assert game.figures("a", "br starting_br") == (17, 20)
    game.do("a edit", current_br=25)
    assert game.figures("a", "br starting_br") == (25, 25)


def test_casualties_still_lower_a_typed_figure():
    game = duel()
    game.do("a edit", modifier=5, dr=18)
    game.do("casualties", units="a", amount=1)
    assert game.figures("a", "modifier dr") == (4, 17)


def test_typing_the_same_figure_again_is_not_a_step():
    game = duel()
    game.do("a edit", modifier=5, dr=18)
    position = game.controller.position
    game.do("a edit", modifier=5)
    assert game.controller.position == position


def test_the_gm_gives_back_movement_and_the_action():
    game = duel(b={"at": [20, 30]})
    game.do("a charge", 2, target="b", to=[20, 25])
    game.do("a edit", movement_left=400, acted=False)
    game.do("a disengage")
    game.do("a move", to=[20, 5])
    assert game["a"]["movement_left"] == 0
    game.refuses("Only the active unit", "b edit", acted=False)


def test_a_destroyed_unit_comes_back_only_where_there_is_room():
    game = duel()
    game.do("b edit", status="destroyed")
    game.do("a place", to=[20, 25])
    game.refuses("would overlap", "b edit", current_br=3)
    game.do("b place", to=[40, 25])
    game.do("b edit", current_br=3)
    assert game.figures("b", "br status at") == (3, "fighting", [40, 25])


def test_placing_is_free_and_overlap_takes_the_gms_word():
    game = duel()
    game.refuses("would overlap", "a place", to=[20, 24])
    game.refuses("would overlap", "reinforce", unit=unit("c", "red", 20, 24))
    game.do("a place", to=[20, 24], force=True)
    game.do("a disengage")
    game.do("a move", to=[20, 19])
    assert game.figures("a", "at movement_left") == ([20, 19], 200)


def test_removing_the_active_unit_passes_the_turn_and_takes_its_modifiers():
    game = duel()
    game.do("modify", units="a", name="Shield", stat="dr", amount=2)
    game.do("remove", units="a")
    assert (game.report["order"], game.report["active"], game.state.conditions) == (["b"], "b", ())


def test_commanders_move_die_and_are_appointed():
    game = duel(
        {"commander": {"name": "Aldith", "charisma": 2}}, FAR, unit("c", "blue", 5, 5, commander=False)
    )
    game.refuses("an enemy", "a move-commander", to="b")
    game.do("a move-commander", to="c")
    assert game.figures("a", "initiative conditions") == (0, ["unorganized"])
    assert game.figures("c", "initiative conditions") == (2, [])
    assert game.do("c kill-commander") == ["Aldith of c fell: The unit is unorganized"]
    game.refuses("no commander", "c kill-commander")
    game.do("c appoint", commander={"charisma": 1})
    assert game.figures("c", "initiative conditions") == (1, [])
    game.do("c appoint", commander=False)
    assert game["c"]["conditions"] == ["unorganized"]


def test_house_rules_change_one_at_a_time():
    game = duel(rules={"leaving_melee": "forbidden"})
    game.do("house-rules", rules={"failed_attack": "contest"})
    game.refuses("must disengage", "a move", to=[20, 10])
    game.do("a attack", 2, target="b")
    assert game["b"]["br"] == 9


def give(game, text, **keys):
    game.controller.give(game.controller.read(order(text, **keys)))
    waiting = game.controller.waiting
    return waiting and waiting.question


def test_typed_dice_are_asked_for_one_roll_at_a_time():
    game = duel(b={"types": "spear"})
    game.do("dice", sides={"blue": "typed"})
    controller, question = game.controller, give(game, "a attack", target="b")
    assert (question.label, question.needed, float(question.chance())) == ("2d20", 11, 0.75)
    with pytest.raises(Refusal, match="Still waiting"):
        give(game, "a end")
    for faces, message in [((21, 3), "a d20 cannot show 21"), ((0, 3), "cannot show 0"), ((3,), "takes 2")]:
        with pytest.raises(BadInput, match=message):
            controller.answer(faces)
    controller.answer((3, 15))
    assert (controller.waiting.question.label, game["b"]["br"]) == ("d4", 10)
    controller.answer((2,))
    assert (controller.waiting, game["b"]["br"]) == (None, 8)


def test_nobody_is_asked_to_roll_for_an_order_that_will_be_refused():
    game = duel(sides=[{"id": "blue", "dice": "typed"}])
    with pytest.raises(Refusal, match="already took an action"):
        give(game, "together", orders=[order("a attack", target="b"), order("a guard")])
    assert not game.controller.waiting


def test_undo_cancels_a_waiting_order_and_nothing_more():
    game = duel(sides=[{"id": "blue", "dice": "typed"}])
    before = game.state
    give(game, "a attack", target="b")
    game.controller.undo()
    assert (game.controller.waiting, game.state, game.controller.position) == (None, before, 1)


@pytest.mark.parametrize(
    ("dice", "typed"),
    [
        ({"players": {"sam": "typed"}}, "a"),
        ({"sides": {"blue": "typed"}}, "ac"),
        ({"sides": {"blue": "typed"}, "players": {"Sam": "app"}}, "c"),
        ({"gm": "typed"}, ""),
    ],
)
def test_who_rolls_real_dice(dice, typed):
    game = duel({"player": "Sam"}, None, unit("c", "blue", 5, 5))
    game.do("dice", **dice)
    for name in "abc":
        assert bool(give(game, "morale-check", units=name, failure="nothing")) == (name in typed)
        game.controller.undo()
    assert bool(give(game, "heal", units="a", amount="1d4")) == ("gm" in dice)

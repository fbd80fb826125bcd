"""The Reroll die that winning Assume Command gives."""

from tests.rules.locations.spotlight.test_critical_events import scene
from tests.rules.locations.support import ally, foe, two


def in_command(*units, **keys):
    game = scene(1, *units, **keys)
    game.do("outcome", won=True)
    return game


def test_a_reroll_takes_back_one_roll_and_all_that_came_of_it():
    game = in_command(ally("a", "archers"), ally("c", "archers"), foe("b"))
    game.do("next")
    game.refuses("made no roll", "reroll")
    game.do("a shoot", two(2), target="b")
    game.do("reroll", two(9), two(2))
    assert (list(game.state.units), game["b"]["status"]) == (["a", "c", "b"], "destroyed")
    assert (game.costs(), game.state.turn.activations.used) == ("−1 Reroll die", 1)
    game.do("destroy", two(2), units="c")
    game.refuses("comes from winning Assume Command", "reroll")


def test_a_reroll_of_the_save_keeps_the_attack_roll():
    game = in_command(ally("a", "archers"), foe("b"))
    game.do("next")
    game.do("a shoot", two(9), two(12), target="b")
    game.do("reroll", "2", two(8))
    assert game["b"]["status"] == "destroyed"


def test_a_reroll_leaves_the_other_units_dice_as_they_fell():
    game = in_command(ally("a", name="Levy"), ally("c", name="Levy"), foe("b"))
    game.do("event", number=4, at="front")
    game.do("outcome", two(2), two(2), two(2), two(12), two(2), two(2), won=False)
    assert game.statuses("a c b") == "destroyed ready destroyed"
    game.do("reroll", "1", two(7))
    assert (game.statuses("a c b"), game.state.turn.lost) == ("ready ready destroyed", ("b",))


def test_a_reroll_is_of_the_whole_roll_with_its_second_throw_and_its_1s():
    game = in_command(ally("a", "heavy-infantry"), foe("b", broken=True), engagements=[["a", "b"]])
    game.skip_to("melee")
    game.do("a attack", (1, 2), 2, (2, 3), target="b")
    game.do("reroll", (1, 2), 3, (2, 2))
    assert game.dice == "2d6 d6 2d6"


def test_the_chance_to_reroll_passes_with_the_next_order():
    game = in_command(ally("a"))
    game.do("morale-check", two(8), units="a")
    game.do("next")
    game.refuses("made no roll", "reroll")

"""Fitting BRs to the dice, from the window."""

from tests.support import scenario, unit

ORCS = {"creatures": [{"name": "Orc", "count": 400}]}


def offered(gm):
    commands = gm.controls.actions.commands
    return [commands[key].title for key in ("battle.fit", "battle.unfit") if commands[key].title]


def test_each_command_is_offered_only_when_it_would_do_something(gm):
    gm.open(scenario(unit("a", "red", 20, 20, **ORCS), unit("b", "blue", 50, 20, br=20)))
    assert offered(gm) == ["Fit to the dice"]
    gm.menu("Battle", "Fit to the dice")
    assert (gm["a"].br, gm["b"].br, offered(gm)) == (20, 10, ["By the book"])
    gm.menu("Battle", "By the book")
    assert (gm["a"].br, gm["b"].br) == (80, 20)
    gm.key("Ctrl+Z")
    assert (gm["a"].br, gm["b"].br) == (20, 10)


def test_a_battle_that_suits_the_dice_has_neither_command(gm):
    gm.open(scenario(unit("a", "red", 20, 20), unit("b", "blue", 50, 20)))
    assert offered(gm) == []


def test_an_added_army_has_the_battle_fitted_only_if_the_gm_says_so_and_the_next_comes_at_its_measure(gm):
    gm.open(scenario(unit("a", "red", 5, 5, br=20), unit("b", "blue", 50, 5, br=20)))
    for x, box in ((10, {}), (25, {"fit": True}), (40, {})):
        gm.menu("Prepare", "Add an army…")
        gm.fill(line="400 orcs", **box)
        gm.click((x, 30))
        if x == 10:
            assert [each.br for each in gm.state.units.values()] == [20, 20, 80]
    assert [each.br for each in gm.state.units.values()] == [10, 10, 20, 20, 20]

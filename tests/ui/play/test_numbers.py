"""Numbers and dice as people type them and call them out."""

import pytest

from tests.rules.locations.support import ally, foe
from tests.rules.locations.support import scenario as places
from tests.support import duel, scenario, unit

FIELD = scenario(unit("a", "blue", 20, 20, br=90), unit("b", "red", 20, 25, br=90), gm_dice="typed")


@pytest.mark.parametrize(("typed", "lost"), [("11", 11), ("12", 12), ("7", 7), ("1 2", 3), ("5+6", 11)])
def test_a_total_is_a_total(gm, typed, lost):
    gm.open(FIELD)
    gm.key("C")
    gm.fill(amount="2d6")
    gm.type(typed)
    assert gm["a"].br == 90 - lost


def test_a_total_that_the_dice_cannot_make_is_refused(gm):
    gm.open(FIELD)
    gm.key("C")
    gm.fill(amount="2d6")
    gm.type("17")
    assert gm.controller.waiting and gm["a"].br == 90


@pytest.mark.parametrize(("dice", "faces", "lost"), [("8d6/2", [3] * 7 + [4], 12), ("2d6*2", [3, 4], 14)])
def test_dice_may_be_halved_or_doubled(dice, faces, lost):
    game = duel({"br": 90})
    game.do("casualties", *faces, units="a", amount=dice)
    assert game["a"]["br"] == 90 - lost


def test_a_decimal_comma_is_not_dropped(gm):
    gm.open(FIELD)
    gm.key("T")
    gm.fill(name="Bless", amount="7,5")
    assert "should be a whole number, not 7,5" in gm.form.error.text()
    assert gm.state.conditions == ()


def test_armour_is_typed_as_the_rules_print_it(gm):
    gm.open(places(ally("a"), foe("b"), phase="ranged"))
    gm.click("a")
    gm.key("E")
    gm.fill(armour="10+")
    assert (gm.form, gm.controller.view.units["a"].armour) == (None, 10)


def test_an_edit_falls_on_the_whole_selection_as_one_step(gm):
    gm.open(FIELD)
    gm.key("Ctrl+A")
    assert not gm.page.preparing.on
    gm.key("E")
    gm.fill(speed=120)
    assert [each.card.speed for each in gm.state.units.values()] == [120, 120]
    gm.key("Ctrl+Z")
    assert [each.card.speed for each in gm.state.units.values()] == [300, 300]

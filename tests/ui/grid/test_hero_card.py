"""The hero's card: deeds to click, class features, and the forms that give and write them."""

from battlemap.drawing.grid.looks import icon_of, look_of
from battlemap.files.library import shipped
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.ui.grid.forms.spell_editor import SpellFields
from battlemap.ui.play.total_picker import Totals
from tests.support import scenario, unit
from tests.ui.gm import settle
from tests.ui.grid.test_heroes import card_spots, chip


def with_a(gm, calling, level, at=(20, 25), b=None, **keys):
    hero = {"id": "ash", "player": "Di", "unit": "a", "class": calling, "level": level} | keys
    units = [
        unit("a", "blue", 20, 20, facing="south", initiative=9),
        unit("b", "red", *at, br=40) | (b or {}),
    ]
    gm.open({"mode": "grid", "house_rules": {"initiative_ties": "listed"}, "units": units, "heroes": [hero]})
    gm.map.select_hero("ash")


def test_the_best_deed_is_first_and_a_click_aims_it(gm):
    with_a(gm, "wizard", 5, (20, 30), spells=["magic missile", "fireball"])
    assert card_spots(gm, "deed")[0].tip.startswith("Fireball on b: about 10 BR")
    chip(gm, "Fireball on b")
    gm.key("Return")
    assert gm["b"].br < 40 and gm.map.battle.heroes["ash"].slots == (4, 3, 1)


def test_a_feature_is_one_click_and_one_undo(gm):
    with_a(gm, "barbarian", 3)
    chip(gm, "half damage from blows")
    assert "2 of 3 left" in card_spots(gm, "feature")[0].tip
    gm.push_spot(gm.controls.card, "uses 0")
    assert gm.state.heroes["ash"].spent == ()
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert "3 of 3 left" in card_spots(gm, "feature")[0].tip


def test_a_feature_that_goes_with_a_fight_is_ticked_in_its_form(gm):
    with_a(gm, "monk", 5)
    chip(gm, "bludgeoning")
    gm.key("Return")
    gm.push_spot(gm.form.findChild(Totals), "8")
    assert gm.map.battle.heroes["ash"].spent == ("ki",) and gm["b"].br < 39


def test_the_editor_keeps_every_key_of_every_feature(gm):
    for spell in (read_spell(each) for each in shipped("spells").values() if "feature" in each):
        assert read_spell(SpellFields(spell.written()).values()) == spell


def test_a_deed_that_needs_a_sally_is_begun_with_it(gm):
    with_a(gm, "cleric", 2, (20, 30), b={"creatures": [{"name": "Skeleton", "count": 100}]})
    chip(gm, "Turn Undead on b")
    gm.key("Return")
    assert "stalled" in [each.kind for each in gm.state.conditions]


def test_the_form_proposes_the_features_of_a_new_level(gm):
    with_a(gm, "fighter", 1, features=["second wind", "rage"])
    chip(gm, "Their whole sheet")
    gm.fill(level=2)
    assert gm.state.heroes["ash"].features == ("second-wind", "rage", "action-surge")


def test_no_card_makes_the_window_taller(gm):
    with_a(gm, "sorcerer", 7)
    card, least = gm.controls.card, gm.window.minimumSizeHint().height()
    card_spots(gm, "deed")
    assert card.visibleRegion().boundingRect().height() == card.height()
    card.compose = lambda ink: 3000
    card.refresh()
    settle()
    assert (gm.window.height(), gm.window.minimumSizeHint().height()) == (768, least)
    assert 400 < card.visibleRegion().boundingRect().height() < 768


def test_the_estimate_counts_what_the_unit_carries(gm):
    with_a(gm, "fighter", 1, damage=19)
    gm.map.game.order("wound", units=["b"], amount=30)
    gm.map.select_hero("ash")
    assert card_spots(gm, "deed")[0].tip.endswith("about 3 BR")


def test_a_hurt_healer_is_offered_a_cure_of_their_own(gm):
    with_a(gm, "cleric", 7, (50, 35))
    gm.map.game.order("casualties", units=["a"], amount=4)
    gm.map.game.order("wound", units=["ash"], amount=20)
    gm.map.select_hero("ash")
    assert any(" on ash: heals" in each.tip for each in card_spots(gm, "deed"))


def test_a_hero_who_is_down_is_healed_by_the_key_for_it_or_by_a_stunt(gm):
    with_a(gm, "fighter", 1)
    gm.map.game.order("add-hero", hero={"id": "bo", "unit": "a", "hp": 9})
    gm.map.game.order("wound", units=["bo"], amount=9)
    gm.map.select_hero("bo")
    gm.key("H")
    gm.fill(amount=5)
    assert gm.state.heroes["bo"].hp == 5
    gm.key("Ctrl+Z")
    gm.map.select_hero("ash")
    gm.key("Shift+S")
    gm.fill(dc=1, reward="Healing, such as a potion", healing=7)
    assert gm.state.heroes["bo"].hp == 7


def test_the_caster_is_the_last_to_fall_and_creatures_give_the_icon(gm):
    with_a(
        gm, "fighter", 1, b={"creatures": [{"name": "Mage", "count": 1}, {"name": "Zombie", "count": 200}]}
    )
    gm.map.game.order("casualties", units=["b"], amount=10)
    gm.map.show_unit("b")
    assert card_spots(gm, "creatures")[0].tip.startswith("1 × Mage, 150 of 200 × Zombie")
    assert icon_of(gm["b"].card) == "skull"


def test_a_hero_who_is_added_in_the_first_turn_acts_in_the_first_round(gm):
    with_a(gm, "fighter", 1)
    gm.map.game.order("add-hero", hero={"id": "bo", "side": "blue", "at": [5, 5], "initiative": 12})
    gm.key("Space")
    assert (gm.state.turn.round, gm.state.turn.active) == (1, "bo")


def test_a_lone_creatures_token_has_no_figure_unless_it_is_its_hit_points(gm):
    for name, count, lone in (("Mage", 1, True), ("Mage", 2, False), ("Adult White Dragon", 1, False)):
        gm.open(scenario(unit("b", "red", 20, 25, creatures=[{"name": name, "count": count}])))
        look = look_of(gm.controller.view.units["b"])
        assert (look.lone, look.measure) == (lone, "hp" * ("Dragon" in name))


def test_a_cure_for_a_hero_is_aimed_like_any_spell_so_that_enter_does_not_roll_its_dice(gm):
    with_a(gm, "cleric", 1, (50, 35), spells=["cure wounds"])
    gm.map.game.order("add-hero", hero={"id": "bo", "unit": "a", "hp": 30, "current_hp": 0})
    gm.map.game.order("dice", players={"Di": "typed"})
    gm.map.select_hero("ash")
    chip(gm, "Cure wounds on bo")
    gm.key("Return")
    assert gm.map.game.controller.waiting.question.title == "Healing for bo"


def test_a_click_crosses_off_a_fights_feature_in_a_duel(gm):
    with_a(gm, "monk", 5, b={"commander": {"name": "Grask"}})
    gm.map.game.order("challenge", hero="ash", target="b")
    gm.map.select_hero("ash")
    chip(gm, "only crossed off")
    assert gm.state.heroes["ash"].spent == ("ki",)


def test_the_chip_of_a_spell_that_repeats_strikes_with_it_again(gm):
    with_a(gm, "druid", 5, (20, 27))
    gm.map.game.order("cast", hero="ash", spell="call lightning", at=[20, 27])
    gm.key("Space", "Space")
    gm.map.select_hero("ash")
    chip(gm, "Click to strike again")
    gm.click("b")
    assert "struck again with Call lightning" in "".join(
        gm.controller.lines(gm.controller.position)[0].lines()
    )

"""The hero's card: deeds to click, class features, and the forms that give and write them."""

from battlemap.files.library import shipped
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.ui.grid.forms.spell_editor import SpellFields
from battlemap.ui.play.total_picker import Totals
from tests.support import unit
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
    assert gm.state.heroes["ash"].features == ("second-wind", "action-surge", "rage")

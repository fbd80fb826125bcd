"""The duel in the window: by keys, by mouse alone, and its foe's forms."""

from battlemap.rules.core.modifiers import Edge
from battlemap.ui.grid import command_ids as ids
from tests.rules.grid.duel.support import ASH, DRAGON, ORCS
from tests.support import scenario, unit
from tests.ui.gm import settle

BRAN = {"id": "bran", "name": "Bran", "player": "Bo", "unit": "a"}
URSK = {"id": "ursk", "name": "Ursk", "unit": "b", "creature": "Ogre"}


def call_out(gm, *heroes, **keys):
    units = unit("a", "blue", 20, 20, facing="south", initiative=9), unit("b", "red", 20, 25, **ORCS)
    gm.open(scenario(*units, heroes=[ASH, *heroes], **keys))
    gm.come_back()
    gm.map.select_hero("ash")
    gm.push(gm.controls.bar.buttons[ids.CHALLENGE])
    gm.click("b")
    return gm.controls.strip


def foe(gm):
    return gm.map.view.duel.figures


def test_a_round_is_a_number_enter_and_space_and_each_step_undoes(gm):
    panel = call_out(gm)
    assert panel.isVisible() and gm.window.height() == 768 and gm.canvas.height() > 350
    gm.type("20+6")
    gm.key("Space")
    assert (foe(gm).hp, gm.state.interlude.round) == (44, 2)
    # The map has the keys now, and Space enters what was typed before the foe answers.
    gm.click((5, 5))
    gm.key("9", "Space")
    assert (foe(gm).hp, gm.state.interlude.round) == (35, 3)
    panel.foe.repaint()
    assert "At half: break off?" in [spot.name for spot in panel.foe.spots]
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert (foe(gm).hp, gm.state.interlude.round) == (44, 2)
    gm.type("50", "He fell at the gate")
    assert "Ash struck down Grask in a duel: He fell at the gate" in gm.log
    assert panel.isHidden() and gm.canvas.hasFocus()
    gm.key("Ctrl+Z")
    assert panel.isVisible() and not panel.entry.box.text()


def test_a_duel_with_a_champion_by_mouse_alone(gm):
    panel = call_out(gm, BRAN, URSK)
    gm.fill(foe="Ursk: AC 11, 59 hp")

    def tap(*keys):
        for key in keys:
            gm.push_spot(panel.entry, key)

    gm.push_spot(panel.heroes, "Bran joins")
    gm.push_spot(panel.heroes, "2nd ×1 ash")
    tap("2", "7", "⌫", "5", "Strike", "Miss", "Heal")
    assert (foe(gm).hp, gm.state.heroes["ash"].slots, gm.notice) == (34, (2, 0), "Type the amount first")
    tap("1", "2", "Hurt", "5", "Heal", "4", "Heal foe")
    assert (gm.state.heroes["ash"].hp, foe(gm).hp) == (53, 38)
    gm.push_spot(panel.heroes, "target bran")
    tap("8", "Hurt")
    gm.push_spot(panel.heroes, "Down bran")
    assert "Ursk struck Bran: 8 damage" in gm.log and not gm.state.heroes["bran"].fighting
    gm.push(gm.controls.bar.buttons[ids.NEXT_ROUND])
    tap("4", "0", "Strike", "Captured", "Back to the battle")
    assert (gm.state.heroes["ursk"].status, gm.state.interlude) == ("captured", None)


def test_ctrl_enter_overrules_a_refusal_and_is_no_miss(gm):
    call_out(gm, {"id": "far", "side": "blue", "at": [55, 2]})
    gm.page.game.order("duel-join", hero="far")
    gm.key("Ctrl+Return")
    duel = gm.state.interlude.duel
    assert (duel.heroes, duel.exchanges) == (("ash", "far"), ())


def test_the_gms_real_dice_roll_the_foes_attacks(gm):
    panel = call_out(gm, sides=[{"id": "blue"}, {"id": "red", "dice": "typed"}])
    gm.push_spot(panel.foe, "Advantage")
    gm.key("Space")
    assert gm.controller.waiting.question.thrown == (20, 20)
    gm.type("3 17", "7", "2 1")
    gm.type("11")
    assert (gm.state.heroes["ash"].hp, foe(gm).hp) == (50, 59)


def test_the_foe_is_given_a_creature_in_the_middle_of_the_duel(gm):
    panel = call_out(gm)
    gm.type("10")
    gm.push_spot(panel.foe, "foe")
    picker = gm.form.fields["creature"]
    picker.setCurrentText("Veteran (CR 3)")
    assert gm.form.values()["hp"] == 58
    gm.fill(ac=19)
    assert (foe(gm).block.name, foe(gm).hp, foe(gm).ac, foe(gm).attacks[0].bonus) == ("Veteran", 48, 19, 5)


def test_the_panel_gives_way_to_prepare_and_a_battle_without_a_duel_has_no_trace_of_it(gm):
    panel = call_out(gm)
    gm.page.battle_layout.side.setCurrentIndex(1)
    settle()
    assert not panel.isVisible()
    gm.page.battle_layout.side.setCurrentIndex(0)
    gm.key("Ctrl+Z")
    assert not panel.isVisible() and not gm.controls.actions.commands[ids.BREAK_OFF].title


def test_the_form_ends_a_champions_duel_at_any_time(gm):
    call_out(gm, URSK)
    gm.fill(foe="Ursk: AC 11, 59 hp")
    gm.push(gm.controls.bar.buttons[ids.END_INTERLUDE])
    gm.fill(fate="Dead")
    assert (gm.state.heroes["ursk"].status, gm.state.leader_of(gm["b"]).name) == ("dead", "Grask")


def test_a_feature_is_used_in_a_duel_from_the_heros_card(gm):
    call_out(gm, BRAN | {"class": "paladin", "level": 3, "current_hp": 20, "hp": 28})
    gm.push_spot(gm.controls.strip.heroes, "Bran joins")
    gm.map.select_hero("bran")
    settle()
    gm.push_spot(gm.controls.card, "feature 0")
    gm.fill(target="Bran")
    assert (gm.state.heroes["bran"].hp, gm.state.heroes["bran"].spent) == (28, ("lay-on-hands",) * 2)


def test_a_click_breathes_and_advantage_lasts_for_one_attack(gm):
    units = unit("a", "blue", 20, 20, facing="south", initiative=9), unit("b", "red", 20, 25, **DRAGON)
    gm.open(scenario(*units, heroes=[ASH | {"hp": 400}]))
    gm.map.game.order("challenge", hero="ash", target="b")
    settle()
    panel = gm.controls.strip
    assert panel.foe.visibleRegion().boundingRect().height() == panel.foe.height()
    gm.push_spot(panel.foe, "Advantage")
    gm.key("Space")
    assert panel.desk.edge is Edge.NONE
    gm.push_spot(panel.foe, "Acid Breath")
    assert gm.controller.waiting.question.title == "Did Ash make the DC 18 Dexterity save?"

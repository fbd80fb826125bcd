import random

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QApplication

from battlemap.drawing.grid.looks import centre_of
from battlemap.ui.grid.command_ids import DISENGAGE
from tests.ui.gm import RIGHT

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def field(a=None, b=None, *more, **keys):
    units = [
        {"id": "a", "side": "red", "at": [20, 10], "br": 10, "facing": "south"} | (a or {}),
        {"id": "b", "side": "blue", "at": [20, 22], "br": 14} | (b or {}),
        *more,
    ]
    return {"mode": "grid", "house_rules": {"initiative_ties": "listed"}, "units": units} | keys


REAL_DICE = {"sides": [{"id": "red", "dice": "typed"}, {"id": "blue", "dice": "typed"}]}
TOUCHING = {"at": [20, 15]}


def test_a_drag_shows_its_cost_and_moves_only_on_release(gm):
    gm.open(field())
    gm.lift("a", (28, 12))
    assert (gm.map.marks.plan.title, gm.map.marks.plan.detail) == ("160 ft", "140 ft to spare")
    assert gm["a"].at == (20, 10)
    gm.release((28, 12))
    assert gm["a"].at == (28, 12)


def test_reach_is_shaded_as_far_as_the_token_can_go(gm):
    gm.open(field())
    assert gm.map.marks.reach.contains(centre_of((37, 5)))
    assert not gm.map.marks.reach.contains(centre_of((38, 5)))


@pytest.mark.parametrize("key", ["Esc", "G", "Space", "Ctrl+Z"])
def test_a_key_in_mid_drag_abandons_the_drag(gm, key):
    gm.open(field())
    gm.lift("a", (28, 12))
    gm.key(key)
    gm.hover((29, 12))
    gm.release((29, 12))
    assert gm["a"].at == (20, 10)


def test_a_waypoint_bends_the_path(gm):
    gm.open(field())
    gm.lift("a", (26, 10))
    gm.key("W")
    gm.hover((26, 5))
    gm.release((26, 5))
    assert (gm["a"].at, gm.controller.view.movement_left) == ((26, 5), 80)


def test_a_drag_out_of_melee_warns_of_the_attack(gm):
    gm.open(field(b=TOUCHING))
    gm.lift("a", (20, 5))
    assert gm.map.marks.plan.detail == "Attacked by b"


def test_the_handle_turns_and_shows_the_cost_first(gm):
    gm.open(field())
    gm.lift(gm.map.marks.handle(), (20, 4))
    assert gm.map.marks.plan.title == "Face north: 150 ft"
    gm.release((20, 4))
    assert gm["a"].facing == "north"


@pytest.mark.parametrize(
    ("dropped", "arrives"), [((20, 20), (20, 17)), ((22, 22), (25, 22)), ((18, 22), (15, 22))]
)
def test_a_drop_charges_the_side_it_lands_on_as_one_step(gm, dropped, arrives):
    gm.open(field({"speed": 600}))
    before = gm.state
    gm.drag("a", dropped)
    assert gm["a"].at == arrives
    assert "against DR 12" in gm.log
    gm.key("Ctrl+Z")
    assert gm.state == before


def test_hovering_shows_the_odds_and_each_modifier(gm, qtbot):
    gm.open(field(b=TOUCHING | {"types": ["spear"], "facing": "east"}))
    gm.hover("b")
    card = gm.map.odds
    qtbot.waitUntil(lambda: card.chances is not None)
    # Advantage, and the weaker side loses a tie: 1 − (10/20)².
    assert (card.chances.figures[0].value, card.chances.figures[0].caption) == ("75%", "hit, on 11+")
    assert [source for _, source in card.sheet.lines] == [
        "BR 10",
        "Infantry against spears",
        "BR 14",
        "Flank",
    ]
    assert not card.geometry().contains(gm.point("b"))
    gm.hover((40, 10))
    assert card.isHidden()


def test_a_refusal_says_why_and_can_be_overruled(gm):
    gm.open(field())
    gm.drag("a", (50, 10))
    assert (gm.notice, gm["a"].at) == ("That move takes 600 ft, with 300 ft left", (20, 10))
    gm.push(gm.window.notice.offer_button)
    assert gm["a"].at == (50, 10)
    assert "The GM overrules: That move takes 600 ft" in gm.log


def test_an_action_that_cannot_be_taken_says_why(gm):
    gm.open(field())
    gm.key("G", "D")
    assert gm.notice == "A already took an action this turn"
    assert "already took an action" in gm.controls.bar.buttons[DISENGAGE].toolTip()
    gm.key("Ctrl+Return")
    assert gm.state.turn.disengaged


def test_real_dice_are_typed_checked_and_survive_a_restart(gm):
    gm.open(field(b=TOUCHING | {"types": ["spear"]}, **REAL_DICE))
    gm.click("b")
    assert (
        gm.page.battle_layout.dice_bar.question.label,
        gm.page.battle_layout.dice_bar.question.needed,
    ) == ("2d20", 11)
    gm.type("4 21")
    assert gm.page.battle_layout.dice_bar.error.startswith("A d20 cannot show 21")
    gm.type("4 15")
    gm.restart()
    gm.type("3")
    assert gm["b"].br == 11
    assert "17 = d20 (4, 15; advantage: infantry against spears) + 2 (BR 10) against DR 12" in gm.log
    gm.key("Space")
    assert gm.state.turn.active == "b"


def test_enter_alone_rolls_and_undo_cancels_a_waiting_order(gm):
    gm.open(field(b=TOUCHING, **REAL_DICE))
    before = gm.state
    gm.click("b")
    gm.type("15")
    gm.key("Ctrl+Z")
    assert (gm.state, gm.controller.waiting) == (before, None)
    gm.click("b")
    gm.type("15", "")
    assert 10 <= gm["b"].br <= 13


def test_a_named_player_rolls_for_their_own_unit(gm):
    gm.open(field(b=TOUCHING))
    gm.key("Ctrl+Shift+P")
    gm.type("Mara (real dice)", "")
    gm.come_back()
    gm.click("b")
    gm.type("2")
    gm.key("Space")
    gm.click("a")
    assert (gm.controller.waiting, gm.state.turn.acted) == (None, True)


def test_space_makes_a_routing_unit_s_proposed_flight(gm):
    gm.open(field({"routing": True}, None, {"id": "c", "side": "red", "at": [50, 10], "br": 5}))
    assert gm.controls.bar.primary.caption == "Flee"
    gm.key("Space")
    assert gm["a"].status == "fled"


def test_a_figure_is_typed_over_on_the_card(gm):
    gm.open(field({"commander": {"charisma": 2}}))
    for figure, typed in (
        ("current_br", "7"),
        ("dr", "15"),
        ("attack", "+4"),
        ("initiative", "5"),
        ("name", "Pikes"),
    ):
        gm.push_spot(gm.controls.card, figure)
        gm.type(typed)
    gm.push_spot(gm.controls.card, "eager")
    shown = gm.controller.view.units["a"]
    assert (shown.unit.br, shown.dr, shown.attack, shown.initiative) == (7, 15, 4, 5)
    assert (shown.unit.name, shown.morale) == ("Pikes", "eager")
    gm.push_spot(gm.controls.card, "speed")
    gm.type("fast")
    assert gm.notice == "Speed: should be a whole number, not 'fast'"


def test_rulings_fall_on_every_selected_unit(gm):
    gm.open(field())
    gm.click("b", CTRL)
    assert gm.page.game.selection == ("b",)
    gm.click("a", CTRL)
    gm.key("C")
    gm.fill(amount="2d")
    assert "neither a number nor dice" in gm.form.error.text()
    gm.fill(amount="3", why="Fireball")
    gm.key("H")
    gm.fill(amount="1")
    gm.key("T")
    gm.fill(name="Bless", stat="DR", amount=2, rounds=3)
    assert [(shown.unit.br, shown.dr) for shown in gm.controller.view.units.values()] == [(8, 13), (12, 14)]
    gm.key("K")
    gm.fill()
    assert gm.log.count("Morale check") == 2


def test_the_context_menu_routs_and_rallies(gm):
    gm.open(field(None, None, {"id": "c", "side": "blue", "at": [50, 10], "br": 5}))
    for entry, status in (("Rout", "routing"), ("Rally", "fighting")):
        gm.click("b", button=RIGHT)
        gm.choose(entry)
        gm.come_back()
        assert gm["b"].status == status


def test_reinforcements_arrive_where_the_gm_clicks(gm):
    gm.open(field())
    gm.key("Ctrl+R")
    gm.fill(creature="orc", count=50, side="Blue")
    gm.click((40, 20))
    assert (gm["orc"].at, gm["orc"].br, gm.state.order[0]) == ((40, 20), 10, "orc")


def test_the_gm_places_reorders_allies_and_ends_the_battle(gm):
    gm.open(field(None, None, {"id": "c", "side": "green", "at": [50, 10], "br": 5}))
    gm.drag("b", (45, 25), SHIFT)
    gm.push_row(gm.controls.progress.list, 2)
    gm.key("Alt+Up")
    gm.menu("Unit", "Move the commander…")
    gm.key("Esc")
    gm.come_back()
    gm.menu("Unit", "Kill the commander")
    gm.menu("Battle", "Alliances…")
    gm.fill(**{"pairs/1": True})
    gm.menu("Battle", "House rules…")
    gm.fill(failed_attack="Contest", spear_retaliation="2d6")
    gm.menu("Battle", "End the battle…")
    gm.fill(winner="Green")
    assert (gm["b"].at, gm.state.order, gm["c"].commander) == ((45, 25), ("a", "c", "b"), None)
    assert (gm.state.house_rules.failed_attack, gm.state.house_rules.spear_retaliation) == ("contest", "2d6")
    assert gm.controls.victory_panel.title == "Victory to Red and Green"
    gm.key("Space")
    assert not gm.controller.view.over


def test_the_ruler_measures_between_units_edge_to_edge(gm):
    gm.open(field())
    gm.key("L")
    gm.drag("a", "b")
    assert gm.canvas.tool.reading() == ("160 ft", "between the units")


def test_a_log_line_opens_to_show_its_workings(gm):
    gm.open(field())
    gm.key("R")
    log = gm.page.log.list
    closed = log.row_rect(2).height()
    gm.push_row(log, 2)
    assert log.row_rect(2).height() > closed
    assert log.rows[2].entry.workings == ("75 ft = 1 × a quarter of speed 300",)


def test_sixty_tiny_wheel_steps_equal_one_notch_and_hold_the_point(gm):
    gm.open(field())
    pointer, fitted = QPoint(300, 200), gm.canvas.zoom
    under = gm.canvas.to_scene(QPointF(pointer))
    gm.wheel(pointer, 120)
    notch = gm.canvas.zoom
    gm.key("F")
    for _ in range(60):
        gm.wheel(pointer, 2)
    assert gm.canvas.zoom == pytest.approx(notch) == pytest.approx(fitted * 1.2)
    assert (gm.canvas.to_view(under) - QPointF(pointer)).manhattanLength() < 3


def test_two_fingers_and_a_drag_on_bare_ground_pan(gm):
    gm.open(field())
    zoom, before = gm.canvas.zoom, gm.point("a")
    gm.wheel(QPoint(300, 200), 90, Qt.ScrollPhase.ScrollUpdate, (0, 30))
    assert (gm.canvas.zoom, gm.point("a") - before) == (zoom, QPoint(0, 30))
    gm.drag((40, 10), (45, 10))
    assert gm.point("a").x() > before.x() + 50


def test_an_animation_never_holds_up_the_next_order(gm):
    gm.open(field())
    gm.menu("View", "Animations")
    gm.drag("a", (30, 10))
    assert gm.page.animations.playing
    gm.key("Del")
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert gm.canvas.battle_scene.tokens["a"].pos() == centre_of((20, 10))


@pytest.mark.parametrize("seed", range(3))
def test_random_clicks_and_keys_raise_nothing_and_can_all_be_undone(gm, seed, monkeypatch):
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.exec", lambda dialog: 0)
    gm.open(field({"types": ["skirmisher"]}, TOUCHING, {"id": "c", "side": "blue", "at": [30, 12], "br": 3}))
    start, luck = gm.controller.store.state_at(0), random.Random(seed)
    keys = "Space Space A Return Return R G D M L S W Left Up Shift+Down Esc Del"
    keys += " Ctrl+Z Ctrl+Y Ctrl+Return ] Shift+M"
    for _ in range(350):
        spots = [*gm.canvas.battle_scene.tokens, (luck.randrange(8, 45), luck.randrange(4, 28))]
        act = luck.choice([gm.press, gm.hover, gm.hover, gm.release, gm.click, None, None, None])
        act(luck.choice(spots)) if act else gm.key(luck.choice(keys.split()))
        assert not QApplication.activeModalWidget()
        if gm.form:
            gm.form.reject()
            gm.come_back()
    gm.release((1, 1))
    for _ in range(gm.controller.position):
        gm.key("Ctrl+Z")
    assert gm.state == start


def test_a_charge_that_is_too_long_gives_the_distance_from_where_the_unit_stands(gm):
    gm.open(field({"speed": 100}))
    gm.lift("a", "b")
    assert gm.map.odds.sheet.refused
    assert gm.map.odds.sheet.subtitle.startswith("160 ft")


def test_a_charge_stays_on_the_map_while_it_waits_for_dice(gm):
    gm.open(field(**REAL_DICE))
    gm.drag("a", "b")
    gm.restart()
    plan = gm.map.marks.under_way
    assert (gm["a"].at, plan.at, plan.target) == ((20, 10), (20, 17), "b")
    gm.type("2")
    assert (gm["a"].at, gm.map.marks.under_way) == ((20, 17), None)


def test_the_bar_is_brief_about_a_unit_with_nothing_left(gm, monkeypatch):
    gm.open(field())
    told = []
    monkeypatch.setattr(gm.controls.bar, "tell", lambda look, name, status, share: told.append(status))
    gm.key("G", "Ctrl+Z")
    gm.drag("a", "b")
    assert told == ["Guarding", "300 ft · 1 action", "Action taken"]

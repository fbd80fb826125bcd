"""Each gesture, key and form of a location battle."""

import random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from battlemap.drawing.locations.places import initials
from battlemap.ui.locations.command_ids import REROLL
from tests.rules.locations.support import HERO, ally, foe, scenario
from tests.ui.location_gm import answer_all, heading, hero, offered, push

TYPED = {"sides": [{"id": side, "dice": "typed"} for side in ("party", "enemy")], "gm_dice": "typed"}
SHIFT = Qt.KeyboardModifier.ShiftModifier


def begin(gm, phase, *units, **keys):
    gm.open(scenario(*units, phase=phase, **TYPED | keys))


def line_up(gm, at="front"):
    return gm.map.view.line_ups[at, "party"]


def test_a_hover_shows_the_odds_and_a_click_shoots(gm, qtbot):
    begin(gm, "ranged", ally("a", "archers", "rear"), foe("b", "militia"), foe("far", at="hills"))
    gm.hover("far")
    assert gm.map.odds.sheet.refused
    gm.hover("b")
    qtbot.waitUntil(lambda: bool(gm.map.odds.chances))
    # 9 or more on 2d6 is 10 in 36, and militia have no save.
    assert gm.map.odds.chances.figures[0].value == "28%"
    gm.click("b")
    gm.type("4 5")
    assert "b" not in gm.map.scene.tokens


def test_a_unit_that_is_dropped_between_locations_says_where_it_may_go(gm):
    begin(gm, "movement", ally("a", at="rear"))
    gm.drag("a", heading(gm, "rear") - QPointF(0, 45))
    assert gm.notice == "Drop a on a location, or on an enemy"


def test_a_drag_shows_the_move_check_which_can_be_waived_or_abandoned(gm):
    begin(gm, "movement", ally("a", at="rear"), places={"front": {"terrain": "difficult"}})
    gm.lift("a", heading(gm, "front"))
    assert gm.map.marks.plan.detail.startswith("Move check: 8 or more, 42%")
    gm.key("Esc")
    gm.release(heading(gm, "front"))
    assert (gm["a"].at, gm.controller.waiting) == ("rear", None)
    gm.lift("a", heading(gm, "front"))
    gm.key("V")
    gm.release(heading(gm, "front"))
    assert gm["a"].at == "front"


def test_a_move_with_no_route_is_refused_and_can_be_done_anyway(gm):
    begin(gm, "movement", ally("a", at="rear"))
    gm.drag("a", heading(gm, "hills"))
    assert gm.notice == "No route leads from Rear to Hills"
    gm.key("Ctrl+Return")
    assert gm["a"].at == "hills"


def test_a_drop_engages_an_enemy_or_takes_a_friends_place_and_shift_places_freely(gm):
    begin(gm, "movement", ally("a"), ally("c"), foe("b"))
    gm.drag("c", "a")
    assert line_up(gm) == ["c", "a"]
    gm.drag("a", "b")
    assert gm["b"].engaged == ("a",)
    gm.drag("b", heading(gm, "keep"), SHIFT)
    assert (gm["b"].at, gm["a"].engaged) == ("keep", ())


def test_a_turn_of_unit_combat_by_keys_alone(gm):
    begin(
        gm, "movement", ally("eyes", "scouts", "rear"), ally("c"), ally("a", at="rear"), foe("b", "militia")
    )
    gm.key("H", "Return")
    assert gm.map.actor().id == "a"
    gm.key("M")
    while gm.map.marks.plan.to != "front":
        gm.key("Right")
    gm.key("Return", "A", "Return", "P", "Space", "A", "Return")
    gm.type("4 4")
    assert (gm["a"].at, gm["b"].status) == ("front", "destroyed")
    assert "Final Confrontation" in offered(gm)


def test_a_click_on_the_map_says_where_a_broken_unit_flees(gm):
    begin(gm, "melee", ally("a"), foe("b"), engagements=[["a", "b"]])
    gm.click("b")
    gm.type("7", "2")
    assert set(gm.map.marks.places) == {"rear", "camp"}
    gm.click(heading(gm, "camp"))
    assert (gm["b"].at, gm.map.scene.tokens["b"].look.shaken) == ("camp", True)


def test_an_event_is_staged_by_clicks_and_its_victim_chosen_by_one(gm):
    party = [HERO, {"name": "Bryn"}]
    begin(gm, "spotlight", ally("a"), ally("c"), party=party, queue=["Fall Back"])
    gm.key("Space")
    gm.click(heading(gm, "keep"))
    assert gm.state.turn.scene.at == "keep"
    gm.push_spot(gm.controls.card.scene, "stage")
    gm.fill(**{"at": "Front", "pcs/bryn": True})
    assert gm.state.turn.scene.pcs == ("ash", "bryn")
    gm.key("L")
    gm.click(gm.map.scene.tokens["c"].home)
    assert gm.controller.waiting.question.title == "Where does Ash get away to?"
    while gm.controller.waiting:
        gm.key("1")
    assert line_up(gm) == ["a"]


def test_a_reroll_is_offered_after_a_units_roll(gm):
    begin(gm, "spotlight", ally("a", "archers"), foe("b", "militia"), party=[HERO], queue=[1])
    gm.key("Space", "W", "Shift+Space")
    assert "Reroll" not in offered(gm)
    gm.click("b")
    gm.type("1 1")
    assert len(gm.map.scene.tokens) == 3
    push(gm, REROLL)
    gm.type("6 6")
    assert (list(gm.map.scene.tokens), "Reroll" in offered(gm)) == (["a"], False)


def test_a_pc_is_dragged_to_a_location_or_onto_a_unit(gm):
    begin(gm, "movement", ally("a"), party=[HERO | {"at": "keep"}])
    gm.drag(hero(gm, "ash"), heading(gm, "camp"))
    assert gm.state.party["ash"].at == "camp"
    gm.drag(hero(gm, "ash"), "a")
    gm.drag("a", heading(gm, "rear"))
    assert gm.state.party["ash"].at == "rear"


def test_a_dragged_location_takes_its_units_and_stays_in_sight(gm):
    begin(gm, "movement", ally("a", at="hills"))
    gm.drag(heading(gm, "hills"), heading(gm, "hills") + QPointF(200, 500))
    assert gm.state.region["hills"].position == pytest.approx((2600, 500), abs=8)
    body = gm.map.scene.props["hills"].body
    assert body.contains(gm.map.scene.tokens["a"].body)
    assert gm.canvas.in_sight.contains(body)


def test_a_crowd_stays_inside_its_location_and_is_named_on_hover(gm):
    begin(gm, "melee", *(ally(f"band {n}") for n in range(40)), party=[HERO | {"unit": "band 3"}])
    scene = gm.map.scene
    for key, token in scene.tokens.items():
        assert scene.props["front"].body.contains(token.body)
        assert scene.token_at(token.home) == key
    gm.hover("band 7")
    assert gm.map.marks.name_tag()[1:] == ("band 7", "Infantry")
    gm.hover(hero(gm, "ash"))
    assert gm.map.marks.name_tag()[1:] == ("Ash", "With band 3")


def test_pcs_with_one_initial_are_told_apart():
    party = ["Brenna", "Bram", "Tamsin", "Al", "Alys"]
    assert [initials(name, party) for name in party] == ["Be", "Ba", "T", "Al", "Ay"]


def pc(state):
    return state.party["ash"]


# The menu, its entry, what is filled in, and what must then hold.
FORMS = [
    (
        "Unit",
        "Edit the unit…",
        {"armour": "none", "advancements/no-mercy": True},
        lambda s: s.units["a"].armour is None and s.units["a"].has("no-mercy"),
    ),
    ("Unit", "Place freely…", {"engage": "b"}, lambda s: s.units["b"].engaged == ("a",)),
    ("Unit", "Destroy…", {"save": False}, lambda s: not s.units["a"].on_field),
    (
        "Unit",
        "Timed modifier…",
        {"name": "Blessed", "amount": 2},
        lambda s: s.units["a"].effects[0].amount == 2,
    ),
    ("Battle", "Reinforcements…", {"type": "Dragon", "at": "Keep"}, lambda s: s.units["dragon"].at == "keep"),
    ("Battle", "House rules…", {"turn_limit": 4}, lambda s: s.house_rules.turn_limit == 4),
    ("Battle", "Dice…", {"gm": "Real dice, typed in"}, lambda s: s.gm_dice == "typed"),
    (
        "Battle",
        "Pick an event…",
        {"name": "17. Medic"},
        lambda s: [(each.event, each.veiled) for each in s.turn.scenes] == [("medic", True)],
    ),
    ("Battle", "Pick a twist…", {"name": "5. Lost Weapon"}, lambda s: pc(s).costs[0].source == "Lost Weapon"),
    (
        "Battle",
        "Queue or strike out events…",
        {"queue/0": "17. Medic", "rolled/fall-back": False},
        lambda s: (s.queue, s.struck) == (("medic",), ("fall-back",)),
    ),
    ("Battle", "End the battle…", {"winner": "The enemy"}, lambda s: s.verdict.winner == "enemy"),
    ("Edit", "PCs incapacitated or in peril…", {}, lambda s: pc(s).fate != "well"),
    ("Edit", "Points…", {"victory_points": 3}, lambda s: s.victory_points == 3),
]


def test_each_form_does_what_it_says_in_one_step(gm):
    gm.open(scenario(ally("a"), foe("b"), party=[HERO], queue=[1]))
    gm.key("Space")
    before = gm.state
    for menu, entry, values, holds in FORMS:
        gm.click("a")
        gm.menu(menu, entry)
        assert gm.form.width() <= 1366 and gm.form.height() <= 700, entry
        gm.fill(**values)
        assert not gm.form, gm.form.error.text()
        assert holds(gm.state), entry
        gm.key("Ctrl+Z")
        assert gm.state == before, entry


def test_a_location_and_a_pc_are_edited_from_a_click(gm):
    begin(gm, "melee", ally("a"), party=[HERO])
    gm.click(heading(gm, "front"))
    gm.fill(**{"cover": True, "routes/camp": "Impassable"})
    assert (gm.state.region["front"].cover, gm.state.region.route("camp", "front")) == (True, "impassable")
    gm.push_spot(gm.controls.card.party, "ash")
    gm.fill(cost="lost her shield")
    assert pc(gm.state).costs[0].text == "lost her shield"
    gm.push_spot(gm.controls.card.party, "ash")
    gm.fill(harm="")
    assert pc(gm.state).harm == ()


@pytest.mark.parametrize("seed", range(2))
def test_random_clicks_and_keys_raise_nothing_and_can_all_be_undone(gm, seed, monkeypatch):
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.exec", lambda dialog: 0)
    gm.pick_example("open-field")
    start, luck = gm.controller.store.state_at(0), random.Random(seed)
    keys = "Space Space Shift+Space A A M H V P Return Return Y N W L T R K O S 1 2 Right Esc Del"
    keys += " Ctrl+Z Ctrl+Y Ctrl+Return Ctrl+Shift+R ] PgDown Alt+Left"
    for _ in range(300):
        scene = gm.map.scene
        spots = [*scene.tokens, *scene.heroes.values(), *(heading(gm, key) for key in scene.props)]
        act = luck.choice([gm.press, gm.hover, gm.release, gm.click, None, None, None, None])
        act(luck.choice(spots)) if act else gm.key(luck.choice(keys.split()))
        assert not QApplication.activeModalWidget()
        assert "Something went wrong" not in gm.notice
        if gm.form:
            gm.form.reject()
            gm.come_back()
        if (
            luck.random() < 0.2
            and gm.controls.victory_panel.isHidden()
            and gm.canvas.tool is gm.canvas.usual_tool
        ):
            answer_all(gm)
    gm.release(QPointF())
    assert gm.controller.position > 10
    while gm.controller.can_undo:
        gm.key("Ctrl+Z")
    assert gm.state == start


def test_an_open_edit_form_keeps_an_advancement_that_was_gained_meanwhile(gm):
    begin(gm, "movement", ally("a"), foe("b"))
    gm.page.game.select(["a"])
    gm.key("E")
    gm.page.game.order("edit", unit="a", advancements=["pathfinders"])
    gm.fill(**{"advancements/no-mercy": True})
    assert gm["a"].advancements == ("pathfinders", "no-mercy")

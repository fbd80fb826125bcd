import random
import tomllib

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from battlemap.files.library import own
from battlemap.rules.core.names import plural
from battlemap.ui.locations.prepare import book_forms
from tests.support import scenario, unit
from tests.ui.gm import RIGHT, settle
from tests.ui.location_gm import heading
from tests.ui.preparing_gm import answering, new, pick, shop, type_unit

CTRL = Qt.KeyboardModifier.ControlModifier


def mid_battle(gm):
    gm.open(scenario(unit("a", "blue", 10, 30), unit("b", "blue", 16, 30), unit("c", "red", 40, 8)))
    gm.push_spot(gm.window.header, "Prepare")


def test_play_waits_while_the_gm_prepares_and_goes_on_afterwards(gm):
    mid_battle(gm)
    turn = gm.state.turn
    gm.key("G")
    assert "Press F2" in gm.notice
    gm.drag("c", (50, 30))
    gm.key("R", "Left")
    assert (gm["c"].at, gm["c"].facing, gm.state.turn) == ((49, 30), "east", turn)
    gm.key("Space")
    assert (gm.page.preparing.on, gm.state.turn, gm.page.game.selection) == (False, turn, ("a",))
    gm.key("G")
    assert gm["a"].guarding


def test_each_gesture_on_a_group_is_one_step(gm):
    mid_battle(gm)
    start = gm.state
    gm.click("a")
    gm.click("b", CTRL)
    gm.drag("b", (16, 20))
    gm.key("Ctrl+Shift+D")
    assert [gm[key].at for key in gm.page.game.selection] == [(22, 20), (28, 20)]
    gm.key("Ctrl+X", "Ctrl+V", "R")
    gm.click((50, 25))
    assert [(gm[key].at, gm[key].facing) for key in ("a-2", "b-2")] == [
        ((50, 22), "east"),
        ((50, 28), "east"),
    ]
    gm.key("Ctrl+A", "Del")
    assert gm.state.units == {}
    gm.key(*["Ctrl+Z"] * 5)
    assert gm.state == start


def test_escape_abandons_the_drag_then_the_tool_then_the_selection(gm):
    mid_battle(gm)
    gm.click("a")
    position = gm.controller.position
    gm.lift("a", (30, 20))
    gm.key("Esc")
    gm.release((30, 20))
    pick(gm, "Field", "Woods")
    gm.lift((30, 20), (35, 20))
    gm.key("Esc")
    gm.release((35, 20))
    assert (gm.controller.position, shop(gm).holding, gm.page.game.selection) == (position, "", ("a",))
    gm.key("Esc")
    assert gm.page.game.selection == ()


def test_an_unstarted_battle_opens_to_be_prepared_again(gm):
    new(gm)
    gm.push(shop(gm).bar.primary)
    assert (gm.notice, gm.page.preparing.on) == ("The battle has no units yet", True)
    assert gm.window.preferences.recent()[0].progress == "Not started"
    type_unit(gm, "50 knights on warhorses")
    gm.key("Return", "Shift+Down", "Return")
    gm.restart()
    assert (gm.page.preparing.on, gm["knights"].card.types, gm["knights"].at) == (
        True,
        ("cavalry",),
        (30, 25),
    )


def test_the_card_says_why_they_are_no_unit(gm):
    new(gm)
    type_unit(gm, "3 orcs")
    gm.click((20, 20))
    assert (shop(gm).card.isVisible(), gm.state.units) == (True, {})
    assert "under BR 1" in shop(gm).card.fault


def test_names_are_made_plural():
    names = ["Orc", "Dire Wolf", "Harpy", "Lizardfolk", "Lich", "Spearman", "Shaman"]
    assert list(map(plural, names)) == [
        "Orcs",
        "Dire Wolves",
        "Harpies",
        "Lizardfolk",
        "Liches",
        "Spearmen",
        "Shamans",
    ]


def test_an_objective_a_label_and_a_reserve_reach_the_scenario_file(gm, tmp_path):
    mid_battle(gm)
    pick(gm, "Story", "Add an objective…")
    gm.fill(kind="Hold a place until a round", side="Red", round=4)
    gm.drag((44, 12), (36, 3))
    pick(gm, "Field", "Label")
    gm.click((30, 20))
    gm.fill(text="<b>Ford</b>")
    gm.key("Esc")
    gm.drag((30, 20), (30, 15))
    gm.click("c", button=RIGHT)
    gm.choose("Reserve…")
    gm.fill(arrives=3)
    answering(gm, path := tmp_path / "mine.toml")
    gm.menu("File", "Save as a scenario…")
    written = tomllib.loads(path.read_text())
    assert written["objectives"][0] == {
        "kind": "hold",
        "side": "red",
        "round": 4,
        "from": [36, 3],
        "to": [44, 12],
    }
    assert (written["labels"], written["units"][2]["arrives"]) == (
        [{"text": "<b>Ford</b>", "at": [30, 15]}],
        3,
    )


def test_the_players_never_see_a_unit_that_is_put_down_and_then_hidden(gm):
    mid_battle(gm)
    gm.key("F2", "F5")
    gm.come_back()
    (projection,) = gm.page.projector.projections
    gm.key("F2")
    type_unit(gm, "BR 12")
    gm.push_spot(shop(gm).panel.totals, "Red")
    gm.click((50, 30))
    image = projection.grab().toImage()
    assert image.scaled(8, 8).pixelColor(4, 4).name() == "#000000"
    gm.key("Esc")
    gm.click("troops")
    gm.key("I", "F2")
    assert (projection.blank, "troops" in projection.view.pieces) == (False, False)
    chronicle = gm.controller.chronicle(players=True)
    frames = [chronicle.first_frame()]
    while (later := chronicle.next_frame(frames[-1])) is not None:
        frames.append(later)
    assert all("troops" not in chronicle.players_view(each).pieces for each in frames)
    assert not any(
        "Troops" in entry.title for n in range(1, chronicle.last + 1) for entry in chronicle.told(n)
    )


def test_a_route_and_a_location_are_changed_by_clicking_them(gm):
    new(gm, "locations")
    pick(gm, "Map", "River crossing")
    gm.click(gm.map.scene.art.routes["near-bank", "ford"][0].pointAtPercent(0.5))
    gm.fill(remove=True)
    gm.click(heading(gm, "bridge"))
    gm.fill(name="Old bridge", icon="Gate")
    region = gm.state.region
    assert (region.route("near-bank", "ford"), region["bridge"].name, region["bridge"].icon) == (
        None,
        "Old bridge",
        "gate",
    )


def test_the_editors_change_only_what_the_gm_changes(gm):
    new(gm, "locations")
    book = gm.state.book
    for entries, edit in (
        (book.unit_types, book_forms.unit_type),
        (book.events | book.twists, book_forms.scene),
    ):
        for entry in entries.values():
            edit(gm.map, entry)
            gm.fill()
            assert not gm.form, (entry.name, gm.form.error.text())
    assert gm.controller.position == 0
    book_forms.scene(gm.map, book.twists[book.twist_faces[1]])
    settle()
    gm.fill(name="Mine", keep=True)
    assert (list(own("twists")), gm.state.book.twist_faces) == (["mine"], book.twist_faces)


@pytest.mark.parametrize("mode", ["grid", "locations"])
def test_random_gestures_harm_nothing(gm, monkeypatch, mode):
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)
    gm.pick_example("river-crossing" if mode == "grid" else "city-siege")
    gm.key("F2")
    luck, start, bounds = random.Random(5), gm.state, gm.canvas.battle_scene.bounds
    keys = ["R", "I", "Del", "Esc", "Ctrl+C", "Ctrl+V", "Ctrl+Shift+D", "Ctrl+Z", "Left", "Return"]

    def somewhere():
        tokens = list(gm.canvas.battle_scene.tokens)
        anywhere = bounds.topLeft() + QPointF(luck.random() * bounds.width(), luck.random() * bounds.height())
        return luck.choice(tokens) if tokens and luck.random() < 0.4 else anywhere

    for _ in range(50):
        if (roll := luck.random()) < 0.2:
            tab = luck.choice(["Field", "Works"] if mode == "grid" else ["Map", "Units"])
            pick(gm, tab)
            pick(gm, tab, luck.choice(shop(gm).panel.pages[tab].spots).name)
        elif roll < 0.7:
            gm.drag(here := somewhere(), luck.choice([here, somewhere()]))
        else:
            gm.canvas.setFocus()
            gm.key(luck.choice(keys))
        if gm.form:
            gm.fill()
        for dialog in gm.window.findChildren(QDialog):
            dialog.close()
        settle()
        if QApplication.activeWindow() is not gm.window:
            gm.come_back()
        gm.controller.system.check(gm.state)
    assert gm.controller.position > 3
    while gm.controller.position > 1:
        gm.controller.undo()
    assert gm.state == start


@pytest.mark.parametrize("example", ["first-skirmish", "city-siege"])
def test_a_saved_army_is_loaded_as_one_step(gm, tmp_path, example):
    gm.pick_example(example)
    before, side = gm.state, next(iter(gm.state.sides))
    gm.menu("File", "Save an army…")
    answering(gm, path := tmp_path / "army.toml")
    gm.fill()
    answering(gm, path)
    gm.menu("Prepare", "Load an army…")
    if example == "first-skirmish":
        gm.fill(side="A side of its own")
        gm.click((22, 16))
        assert len({each.colour for each in gm.state.sides.values()}) == 3
    else:
        gm.fill(side=before.sides["enemy"].name)
        gm.click(heading(gm, "streets"))
    new = [unit for key, unit in gm.state.units.items() if key not in before.units]
    assert len(new) == sum(unit.side == side for unit in before.units.values())
    assert side not in {unit.side for unit in new}
    gm.key("Ctrl+Z")
    assert gm.state == before


def test_more_than_five_hundred_units_are_cut_and_pasted(gm):
    units = [
        {"id": f"u{n}", "side": "red", "at": [3 + n % 30 * 5, 3 + n // 30 * 5], "br": 5} for n in range(501)
    ]
    gm.window.prepare({"mode": "grid", "map": {"width": 170, "height": 110}, "units": units})
    gm.canvas.setFocus()
    gm.key("Ctrl+A", "Ctrl+X")
    assert not gm.state.units
    gm.key("Ctrl+V")
    gm.click((85, 55))
    assert len(gm.state.units) == 501


def test_r_turns_the_unit_in_hand_once_the_pointer_is_on_the_map(gm):
    new(gm)
    type_unit(gm, "200 orcs")
    gm.hover((10, 30))
    gm.hover((30, 4))
    gm.key("R")
    gm.click((30, 4))
    assert [each.facing for each in gm.state.units.values()] == ["west"]


def test_the_players_screen_opens_while_a_form_is_open(gm):
    gm.pick_example("first-skirmish")
    gm.key("C", "F5")
    assert gm.form and gm.page.projector.window.projection.isVisible()

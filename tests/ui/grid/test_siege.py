"""Machines, walls, hiding, abilities, markers and the interlude, by mouse and keys."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from battlemap.drawing.grid.looks import area_of, centre_of, look_of
from battlemap.files.library import own
from battlemap.ui.grid.command_ids import ABILITIES, FIRE, MAN
from battlemap.ui.grid.forms.ability_editor import AbilityEditor
from tests.support import scenario, unit
from tests.ui.gm import RIGHT, settle
from tests.ui.grid.test_heroes import chip

SHIFT = Qt.KeyboardModifier.ShiftModifier


def open_with(gm, *units, **keys):
    sides = [{"id": side, "dice": "typed"} for side in ("blue", "red")]
    gm.open(scenario(*units, sides=sides, **keys))


def wall(x, y, **keys):
    return {"id": "wall", "template": "stone wall", "side": "red", "at": [x, y]} | keys


def odds(gm, qtbot):
    qtbot.waitUntil(lambda: gm.map.odds.chances is not None, timeout=20_000)
    return {figure.caption: figure.value for figure in gm.map.odds.chances.figures}


def pass_to(gm, key):
    for _ in range(len(gm.state.order)):
        if gm.state.turn.active != key:
            gm.key("Space")
    assert gm.state.turn.active == key


def test_the_wall_is_breached_and_the_ambush_sprung(gm, qtbot):
    gm.pick_example("keep-siege")
    gm.key("Ctrl+D")
    gm.fill(**{"sides/aldmere": "Real dice, typed in", "sides/ashfang": "Real dice, typed in"})
    bolters = gm["bolters"].br

    pass_to(gm, "worgs")
    assert gm["worgs"].hidden
    gm.click("wolf-crew")
    assert gm.controller.waiting.question.title == "Stealth: Worg Riders"
    gm.type("20", "19")
    while gm.controller.waiting:
        gm.type(" ".join(["1"] * len(gm.controller.waiting.question.thrown)))
    assert not gm["worgs"].hidden
    assert "Worgs sprang an ambush" in gm.log
    assert "+ 1 (Lurker)" in gm.log and "+ 2 (Vicious ambush)" in gm.log and "1d4 (1; ambush)" in gm.log
    assert gm["wolf-crew"].br < gm["wolf-crew"].card.br

    pass_to(gm, "widow-crew")
    section = gm.state.machines["old-wall-2"]
    gm.hover(section.at)
    assert odds(gm, qtbot)["hit, on 11+"] == "50%"
    gm.click(section.at)
    gm.type("20", " ".join(["10"] * 16))
    assert gm.state.machines["old-wall-2"].hp == 0
    assert gm["bolters"].br == bolters - bolters // 5
    assert "Bolters fell with the wall" in gm.log
    assert gm.canvas.battle_scene.props["old-wall-2"].look.health == 0
    gm.key("Ctrl+Z")
    assert gm.state.machines["old-wall-2"] == section


def test_a_machine_is_manned_from_the_bar_and_fired_with_a_chosen_ability(gm):
    machine = {"id": "bolt", "template": "ballista", "at": [10, 14]}
    open_with(gm, unit("a", "blue", 10, 10), unit("b", "red", 30, 10, br=14), machines=[machine])
    gm.push(gm.controls.bar.buttons[MAN])
    assert gm["a"].machine == "bolt" and "bolt" not in gm.canvas.battle_scene.props
    gm.key("Space", "Space")
    assert gm.controls.bar.buttons[FIRE].isVisible()
    gm.push(gm.controls.bar.buttons[ABILITIES[0]])
    gm.click("b")
    gm.type("15", "1", "15", "2")
    assert gm["b"].br == 11
    assert gm.controls.bar.buttons[ABILITIES[0]].caption == "Quick load: ready in round 5"
    gm.key("U")
    assert gm.state.machines["bolt"].guard is None


def test_a_drop_on_a_wall_attacks_it_and_a_click_from_afar_shows_its_card(gm):
    open_with(
        gm,
        unit("a", "blue", 20, 5, speed=200),
        unit("b", "red", 40, 30),
        machines=[wall(20, 30), wall(20, 14, id="near")],
    )
    gm.click((20, 30))
    assert gm.map.machine == "wall" and gm.controller.position == 1
    gm.push_spot(gm.controls.card, "current_hp")
    gm.type("7")
    assert gm.state.machines["wall"].hp == 7
    gm.drag("a", (20, 14))
    gm.type("18", "3")
    assert (gm["a"].at, gm.state.machines["near"].hp) == ((20, 11), 87)


def test_a_section_is_drawn_on_its_own_squares_at_every_facing(gm):
    open_with(gm, unit("a", "blue", 5, 5), unit("b", "red", 50, 30), machines=[wall(20, 20)])
    for step, facing in enumerate(["east", "south", "west", "north"], start=1):
        gm.lift(gm.state.machines["wall"].at, (20 + step, 20), SHIFT)
        gm.key("W")
        gm.release((20 + step, 20))
        section, sprite = gm.state.machines["wall"], gm.canvas.battle_scene.props["wall"]
        assert (section.at, section.facing) == ((20 + step, 20), facing)
        assert sprite.look.body.translated(sprite.pos()) == area_of(section.box)


def test_a_gate_is_added_opened_and_damaged_from_the_menus(gm):
    open_with(gm, unit("a", "blue", 5, 5), unit("b", "red", 50, 30))
    gm.menu("Battle", "Add a machine or a wall…")
    gm.fill(template="Gate", side="Red")
    gm.click((30, 20))
    gm.click((30, 20), button=RIGHT)
    gm.choose("Open or shut the gate")
    assert gm.state.machines["gate"].open
    gm.key("Shift+C")
    gm.fill(amount="12")
    gm.key("Shift+E")
    gm.fill(ac=19, **{"abilities/bound-by-nature": True})
    gate = gm.state.machines["gate"]
    assert (gate.hp, gate.ac, [held.id for held in gate.abilities]) == (48, 19, ["bound-by-nature"])


def test_an_ability_is_aimed_by_mouse_and_its_cooldown_can_be_overruled(gm):
    leader = {"abilities": ["inspire", "general"]}
    open_with(
        gm, unit("a", "blue", 10, 10, commander=leader), unit("c", "blue", 17, 10), unit("b", "red", 50, 30)
    )
    [aura] = gm.map.marks.auras
    assert (aura.caption, aura.outline.boundingRect()) == ("General", area_of((5, 5, 15, 15)))
    gm.key("1")
    gm.click("c")
    assert gm.controller.view.units["c"].dr == 14
    gm.key("1")
    gm.click("a")
    assert gm.notice == "Inspire: ready in round 6"
    gm.key("Ctrl+Return")
    assert gm.controller.view.units["a"].dr == 14


def test_hiding_and_pinpointing_by_key(gm):
    cloak = {"id": "m", "template": "ballista", "guard": "b", "abilities": ["invisibility-cloak"]}
    open_with(gm, unit("b", "red", 30, 10), unit("a", "blue", 10, 10, alert=False), machines=[cloak])
    gm.click("a")
    gm.type("2")
    gm.key("Space", "O")
    gm.type("10")
    assert gm["b"].cloak.pinpointed_by == ("a",)
    gm.key("I")
    while gm.controller.waiting:
        gm.type("20")
    assert "a took cover" in gm.log


def test_dragon_breath_is_written_in_the_editor_and_works_with_odds(gm, qtbot):
    open_with(
        gm, unit("a", "blue", 10, 10, facing="east"), unit("b", "red", 17, 10, br=20), unit("c", "red", 3, 10)
    )
    gm.key("Ctrl+B")
    editor = gm.window.findChild(AbilityEditor)
    sheet, [trigger] = editor.sheet, editor.sheet.triggers.rows
    QTest.keyClicks(sheet.fields["name"], "Dragon breath")
    for _ in range(3):
        QTest.keyClick(sheet.fields["every"], Qt.Key.Key_Up)
    QTest.keyClick(trigger.fields["area"], Qt.Key.Key_Down)
    amount = trigger.effects.rows[0].fields["amount"]
    amount.selectAll()
    QTest.keyClicks(amount, "2d")
    assert "amount" in editor.error.text()
    QTest.keyClicks(amount, "4")
    gm.push(trigger.effects.adder)
    assert editor.preview.text() == (
        "When chosen: each enemy within 60 ft in front suffers 2d4 casualties and makes a retreat check."
        " Every 3 rounds."
    )
    QTest.keyClick(editor.keep_box, Qt.Key.Key_Space)
    gm.push(editor.save_button)
    gm.come_back()
    assert list(own("abilities")) == ["dragon-breath"]

    gm.key("1")
    assert odds(gm, qtbot) == {"BR lost": "5.0", "to rout": "45%"}
    gm.key("Return")
    gm.type("3 4", "9")
    assert (gm["b"].br, gm["b"].routing, gm["c"].br) == (13, True, 10)
    assert gm.controls.bar.buttons[ABILITIES[0]].caption == "Dragon breath: ready in round 4"


def test_the_editor_copies_every_built_in_ability_faithfully(gm):
    open_with(gm, unit("a", "blue", 10, 10), unit("b", "red", 30, 10))
    gm.key("Ctrl+B")
    editor = gm.window.findChild(AbilityEditor)
    assert len(editor.known) == 38
    for place, ability in enumerate(editor.known, start=1):
        editor.source.setCurrentIndex(place)
        settle()
        copy = editor.written()
        assert copy.name != ability.name
        assert copy.model_copy(update={"name": ability.name}) == ability


def test_a_marker_rides_with_a_unit_until_it_is_dragged_off(gm):
    open_with(gm, unit("a", "blue", 10, 10), unit("b", "red", 50, 30))
    gm.key("Ctrl+M")
    gm.fill(name="<b>Mira</b>")
    gm.click("a")
    gm.drag("a", (14, 10))
    [marker] = gm.controller.view.markers.values()
    assert (marker.name, marker.unit, marker.at) == ("<b>Mira</b>", "a", (14, 10))
    gm.drag(gm.canvas.battle_scene.props[marker.id].home, (30, 20))
    assert gm.state.markers[marker.id].unit is None
    gm.click(centre_of(gm.state.markers[marker.id].at), button=RIGHT)
    gm.choose("Remove the marker")
    assert not gm.state.markers


def test_an_interlude_is_counted_and_its_outcome_shakes_the_line(gm):
    general = {"name": "Gharrok", "abilities": ["general"]}
    open_with(
        gm, unit("a", "blue", 10, 10), unit("b", "red", 15, 10, commander=general), unit("c", "red", 22, 10)
    )
    gm.key("Ctrl+L", "G")
    assert "interlude" in gm.notice
    gm.key(*["Space"] * 9)
    assert gm.controls.bar.status == "Round 10 of 10"
    gm.key("Space")
    gm.fill(outcome="Mira cut him down", **{"fallen/b": True})
    assert (gm.state.interlude, gm["b"].commander, gm["c"].morale) == (None, None, "discouraged")


def test_a_gate_shows_and_opens_under_the_unit_that_holds_it(gm):
    gm.pick_example("keep-siege")
    gate = next(each for each in gm.state.machines.values() if each.gate)

    def lightness_before_it():
        # The ring round a selected unit would be in the way.
        gm.page.game.select([])
        doors = gm.point(centre_of(gate.at) + QPointF(-20, 14))
        return gm.canvas.viewport().grab().toImage().pixelColor(doors).lightness()

    assert lightness_before_it() < 130
    gm.click((gate.at[0] + 3, gate.at[1] + 1))
    assert gm.page.game.selection
    gm.key("Shift+G")
    assert gm.state.machines[gate.id].open
    assert lightness_before_it() > 150


def test_a_wall_s_guard_shows_its_cover_and_oil_and_the_card_takes_cover_from_every_section(gm):
    wall = {"template": "stone wall", "side": "blue", "facing": "north", "abilities": ["cover"]}
    gate = wall | {"id": "gate", "at": [10, 10], "guard": "a", "abilities": ["cover", "hot-oil"]}
    machines = [gate, wall | {"id": "wall", "at": [15, 10], "sections": 2}]
    open_with(gm, unit("a", "blue", 10, 12), unit("b", "red", 10, 2, ladders=True), machines=machines)

    def badges():
        return [look_of(shown).badges for shown in gm.page.game.view.units.values()]

    assert badges() == [("wall", "cauldron"), ("ladders",)]
    gm.click("a")
    chip(gm, "Click for its card")
    chip(gm, "disadvantage")
    gm.choose("Take Cover away from all 3 sections")
    assert [len(each.abilities) for each in gm.state.machines.values()] == [1, 0, 0]
    assert badges()[0] == ("cauldron",)
    gm.key("Ctrl+Z")
    assert badges()[0] == ("wall", "cauldron")
    gm.key("Escape")
    gm.page.game.select(["b"])
    settle()
    chip(gm, "climb an empty one")
    gm.choose("Take the ladders away")
    assert not gm["b"].card.ladders

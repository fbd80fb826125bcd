"""Whole location battles, from the first event to the survivors."""

from PySide6.QtGui import QImage

from battlemap.ui.command_ids import GO_ON
from battlemap.ui.locations.command_ids import FAILURE, LOST, SUCCESS, TWIST, WON
from tests.ui.location_gm import answer_all, heading, offered, push


def play_event(gm):
    """The first of a turn is lost, and the second won."""
    turn = gm.state.turn
    won = len(turn.scenes) == 2
    if turn.scene.veiled or (
        gm.controls.bar.primary.isVisible() and gm.controls.bar.primary.caption == "Next round"
    ):
        push(gm, GO_ON)
    elif not turn.scene.twist:
        push(gm, TWIST)
    elif gm.controls.bar.primary.isVisible():
        assert gm.controls.bar.primary.caption == ("Record: won" if won else "Record: lost")
        push(gm, GO_ON)
    elif "Success" in offered(gm):
        gm.push_spot(gm.controls.card.scene, SUCCESS if won else FAILURE)
    else:
        push(gm, WON if won else LOST)


def activate(gm):
    """The unit that the window has selected does the first thing that the map marks."""
    unit, marks = gm.map.actor(), gm.map.marks
    if marks.targets and gm.map.phase == "movement":
        gm.drag(unit.id, marks.targets[0])
    elif marks.targets:
        gm.click(marks.targets[0])
    else:
        foes = {each.at for each in gm.state.units.values() if each.on_field and each.side != unit.side}
        gm.drag(unit.id, heading(gm, max(marks.places, key=foes.__contains__)))


def test_the_siege_is_played_to_its_end_by_mouse(gm, tmp_path):
    gm.pick_example("city-siege")
    while gm.map.phase != "final-confrontation":
        before = gm.controller.position
        if gm.state.turn.scene:
            play_event(gm)
        elif gm.map.actor():
            activate(gm)
        else:
            push(gm, GO_ON)
        answer_all(gm)
        assert gm.controller.position > before, gm.notice
    assert 1 < gm.state.turn.number <= 6
    for said in ("Sudden Twist", " shot at ", " moved to ", " engaged ", " attacked ", "Victory Points"):
        assert said in gm.log

    push(gm, WON)
    table = gm.controls.victory_panel
    fallen = [key for key, unit in gm.state.units.items() if not unit.on_field]
    assert (table.isVisible(), table.title) == (True, "Victory to Karsholm")
    assert [row.cells[1] for row in table.table.rows if row.cells].count("to roll") == len(fallen) > 0
    survivors, advancements, _, _, back = table.buttons
    gm.push(survivors)
    gm.push(advancements)
    assert (survivors.dimmed, advancements.dimmed) == (True, True)
    assert [key for key, unit in gm.state.units.items() if unit.survivors] == fallen
    assert all(bool(u.earned) == (u.on_field and u.side == "party") for u in gm.state.units.values())
    gm.push(back)
    assert table.isHidden()

    gm.export("Ctrl+E", tmp_path / "siege.png")
    assert QImage(str(tmp_path / "siege.png")).width() > 1000
    ended = gm.state
    gm.restart()
    assert (gm.state, gm.controls.bar.status) == (ended, "Victory to Karsholm")


def test_the_spotlight_alone_is_played_with_typed_dice(gm):
    gm.open(
        {
            "mode": "locations",
            "play": "spotlight",
            "gm_dice": "typed",
            "sides": [{"id": "party", "dice": "typed"}],
            "party": [{"name": "Ash", "level": 3}, {"name": "Bryn", "level": 2}],
        }
    )
    card = gm.map.scene.props[""]
    gm.key("Space")
    gm.type("21")
    assert gm.page.battle_layout.dice_bar.error
    gm.type("7", "3 4")
    assert (card.look.title, card.look.heroes) == ("A Friend in Need", ("Ash",))
    gm.key("R")
    gm.type("20")
    gm.key("T")
    gm.type("6", "5")
    gm.key("N", *"Y" * 11)
    assert gm.controls.bar.primary.caption == "Record: won"
    gm.key("Space")
    gm.type("6 5 4")
    gm.restart()
    gm.type("4", "2")
    assert [cost.text for cost in gm.state.party["ash"].costs] == ["8 damage", "9 damage, −2 Con"]

    gm.key("Space")
    gm.type("17")
    assert gm.state.turn.scene.pcs == ("bryn",)
    gm.key(*"YYYYY", "Space", "Space")
    roll = gm.page.battle_layout.dice_bar.question
    assert (roll.label, roll.needed) == ("3d6", 16)
    gm.type("6 5 4")
    assert (gm.state.turn.number, gm.state.event_points) == (2, 1)
    gm.key("Ctrl+Z", "Space")
    gm.type("6 5 5")
    assert gm.map.scene.props[""].look.title == "The Final Confrontation"
    gm.key("L")
    assert gm.controls.victory_panel.title == "Victory to the enemy"

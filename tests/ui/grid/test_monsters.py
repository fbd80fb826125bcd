"""Monsters in the window."""

from PySide6.QtWidgets import QApplication

from battlemap.drawing.grid.looks import look_of
from battlemap.ui.grid import command_ids as ids
from tests.support import scenario, unit

ORCS = unit("orcs", "red", 20, 28, creatures=[{"name": "Orc", "count": 300}])


def test_a_lich_has_one_button_for_all_its_spells_and_casts_by_mouse(gm):
    gm.open(scenario(unit("lich", "blue", 20, 20, creatures=[{"name": "Lich", "count": 1}]), ORCS))
    buttons = gm.controls.bar.buttons
    assert [buttons[key].caption for key in ids.POWERS if buttons[key].isVisible()] == ["Cast"]
    for _ in range(2):
        gm.push(buttons[ids.POWERS[0]])
        menu = QApplication.activePopupWidget()
        next(each for each in menu.actions() if each.text().startswith("Fireball")).trigger()
        menu.close()
    gm.click((20, 28))
    assert (gm["lich"].cast, gm["orcs"].br < 60) == (("lich: 4",), True)
    gm.key("Ctrl+Z")
    assert gm["lich"].cast == ()


def test_a_great_monsters_token_has_its_hit_points_and_no_front_and_its_card_types_them(gm):
    dragon = unit(
        "dragon", "blue", 20, 20, creatures=[{"name": "Young Red Dragon", "count": 1}], initiative=9
    )
    gm.open(scenario(dragon, ORCS))
    gm.push_spot(gm.controls.card, "hp")
    gm.type("152")
    look = look_of(gm.map.view.units["dragon"])
    assert (look.strength, look.front, gm.map.marks.handle()) == ((152, 178), None, None)

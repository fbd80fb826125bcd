"""Battles built from nothing, by mouse and keys, and then played."""

from PySide6.QtCore import QPointF

from battlemap.ui.bestiary.importing import ImportDialog
from battlemap.ui.command_ids import RESERVE
from tests.files.picture_files import picture
from tests.ui.location_gm import answer_all, heading
from tests.ui.preparing_gm import answering, drop, new, pick, shop, take_side, type_unit


def test_the_evening_before_a_grid_battle(gm, tmp_path, qtbot):
    new(gm, "grid", "Raid on Asa")
    assert (gm.page.preparing.on, gm.state.units, gm.state.turn.round) == (True, {}, 0)

    drop(gm, picture(tmp_path / "valley.webp", (900, 600)))
    gm.fill(width=1500, by="Feet")
    assert (gm.state.field.width, gm.state.field.height, gm.state.frame) == (75, 50, (0, 0, 1500, 1000))

    take_side(gm, "Red")
    take_side(gm, "Red")
    gm.fill(name="Horde", emblem="Raven")
    type_unit(gm, "200 orcs")
    (draft,) = shop(gm).card.in_hand.view.units.values()
    assert (shop(gm).card.isVisible(), draft.unit.br, draft.space) == (True, 40, 200)
    for number in range(6):
        gm.click((20 + 7 * number, 8))
    gm.key("Esc")
    orcs = list(gm.state.units)
    assert [gm[key].name for key in orcs] == ["Orcs", *(f"Orcs {n}" for n in range(2, 7))]
    assert {(gm[key].side, gm[key].facing) for key in orcs} == {("red", "south")}

    (sheet := tmp_path / "homebrew.csv").write_text(
        "Name;CR;Dex\nMarsh warden;1/2;14\n", encoding="utf-8-sig"
    )
    drop(gm, sheet)
    qtbot.waitUntil((add := gm.window.findChild(ImportDialog).add_button).isVisible)
    gm.push(add)
    gm.come_back()
    take_side(gm, "Blue")
    type_unit(gm, "150 marsh wardens")
    gm.push_spot(shop(gm).card, "chip 1")
    gm.click((30, 42))
    gm.click((40, 42))
    gm.key("Esc")
    assert (gm["marsh-wardens"].br, gm["marsh-wardens"].card.types) == (30, ("spear",))

    pick(gm, "Field", "9", "Woods")
    gm.drag((8, 8), (8, 20))
    pick(gm, "Field", "40 ft")
    gm.drag((60, 40), (66, 40))
    assert (gm.state.field[8, 14].look, gm.state.field[63, 40].height) == ("woods", 40)
    pick(gm, "Works", "Stone wall")
    gm.drag((25, 34), (44, 34))
    pick(gm, "Works", "Gate")
    gm.click((32, 34))
    gm.key("Esc")
    walls = sorted((each.at, each.facing, each.gate) for each in gm.state.machines.values())
    assert walls == [((x, 34), "north", x == 32) for x in (27, 32, 37, 42)]

    gm.drag((15, 3), (28, 13))
    assert gm.page.game.selection == tuple(orcs[:2])
    gm.drag(orcs[0], (6, 12))
    gm.key("I")
    assert [(gm[key].at, gm[key].hidden) for key in orcs[:3]] == [
        ((6, 12), True),
        ((13, 12), True),
        ((34, 8), False),
    ]

    pick(gm, "Battle", "Save an army…")
    answering(gm, army := tmp_path / "horde.toml")
    gm.fill(side="Horde")
    assert gm.notice == "Saved horde.toml"

    gm.canvas.setFocus()
    gm.key("Space")
    assert (gm.page.preparing.on, gm.state.turn.round) == (False, 1)
    for _ in gm.state.units:
        if (active := gm.state.turn.active) == orcs[2]:
            gm.drag(active, (34, 15))
        gm.key("Space")
    assert (gm.state.turn.round, gm[orcs[2]].at) == (2, (34, 15))

    gm.page.game.order("edit", unit="marsh-wardens", current_br=10)
    gm.menu("File", "Next battle…")
    gm.fill(**{"sides/red": False})
    assert (gm.state.name, gm.page.preparing.on) == ("Raid on Asa 2", True)
    assert [unit.card.groups[0].count for unit in gm.state.units.values()] == [60, 150]
    drop(gm, army)
    gm.fill(side="Horde")
    gm.click((30, 25))
    assert sum(unit.side == "red" for unit in gm.state.units.values()) == 6


def test_the_evening_before_a_location_battle(gm):
    new(gm, "locations", "The old keep")
    for tile, name, x in (("Castle", "Keep", -600), ("Gate", "Gatehouse", 0), ("Camp", "Siege lines", 600)):
        pick(gm, "Map", tile)
        gm.click(QPointF(x, 0))
        gm.fill(name=name, cover=tile != "Camp")
    pick(gm, "Map", "Difficult")
    gm.drag(heading(gm, "keep"), heading(gm, "gatehouse"))
    pick(gm, "Map", "Average")
    gm.click(heading(gm, "gatehouse"))
    gm.click(heading(gm, "siege-lines"))
    gm.key("Esc")
    gm.drag(heading(gm, "keep"), heading(gm, "keep") + QPointF(0, -400))
    region = gm.state.region
    assert (region.route("keep", "gatehouse"), region.route("gatehouse", "siege-lines")) == (
        "difficult",
        "average",
    )
    assert abs(region["keep"].position[1] + 400) < 8
    assert [each.cover for each in region.locations.values()] == [True, True, False]

    pick(gm, "Units", "Unit types…")
    gm.fill(entry="Archers")
    gm.fill(name="Crossbows", ranged=2)
    pick(gm, "Units", "Crossbows")
    gm.click(heading(gm, "gatehouse"))
    take_side(gm, "The enemy")
    pick(gm, "Units", "Infantry")
    for _ in range(3):
        gm.click(heading(gm, "siege-lines"))
    gm.key("Esc")
    gm.click("infantry-3")
    gm.push(shop(gm).bar.buttons[RESERVE])
    gm.fill(arrives=2)
    pick(gm, "Units", "The party…")
    gm.type("Bo: Brenna, fighter 4", "")
    gm.come_back()
    pick(gm, "Battle", "Events…")
    gm.fill()
    gm.fill(name="The well is poisoned", number=4, **{"pcs/0/when": "Lost", "pcs/0/damage": "2d6"})
    assert gm.state.book.events[gm.state.book.event_faces[4]].pcs[0].damage == "2d6"
    assert list(gm.state.units) == ["crossbows", "infantry", "infantry-2"]

    gm.push(shop(gm).bar.primary)
    assert (gm.page.preparing.on, gm.state.started) == (False, True)
    gm.key("Shift+Space")
    answer_all(gm)
    gm.click("crossbows")
    gm.click("infantry")
    answer_all(gm)
    assert "crossbows" in gm.state.turn.activations.done
    while gm.state.turn.number == 1:
        gm.key("Shift+Space")
        answer_all(gm)
    assert gm["infantry-3"].at == "siege-lines"

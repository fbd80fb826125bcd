import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from battlemap.drawing.startup import application
from battlemap.files.bestiary import Bestiary, Filters
from battlemap.files.library import keep, own, own_path
from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.definitions.uses import AbilityBook, AbilityGiver
from battlemap.rules.grid.scenario.unit_specs import UnitEntry
from battlemap.ui.bestiary.figures import count_of_specials, in_full, specials
from battlemap.ui.bestiary.importing import FoundList, import_creatures
from battlemap.ui.grid.prepare.bestiary_panel import BestiaryPanel
from battlemap.ui.grid.prepare.quick_entry import parse
from battlemap.ui.shell.theme import apply_theme
from tests.files.creature_files import CSV, IMP, imp_figures

LEFT = Qt.MouseButton.LeftButton


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("200 orcs", "200 × Orc"),
        ("50 knights on warhorses", "50 × Knight on 50 × Warhorse"),
        ("20 goblins riding 10 dire wolves", "20 × Goblin on 10 × Dire Wolf"),
        ("100 goblins and 4 ogres", "100 × Goblin, 4 × Ogre"),
        ("1,000 RATS,2x harpies, and an ogre", "1,000 × Rat, 2 × Harpy, 1 × Ogre"),
        ("12 wolves", "12 × Wolf"),
        ("zombies x30", "30 × Zombie"),
        ("3 xorns + 2 succubi", "3 × Xorn, 2 × Succubus/Incubus"),
        ("9 swarms of rats and", "9 × Swarm of Rats"),
        ("4 will o wisps", "4 × Will-o'-Wisp"),
        ("30 hobgob", "30 × Hobgoblin"),
        ("5 toad on stilts and 2 spearmen", "5 × Toad on Stilts, 2 × Spearman"),
        ("BR 12", "A quick unit of BR 12"),
    ],
)
def test_a_unit_typed_in_one_line(typed, meant):
    keep("creatures", [{"name": "Toad on Stilts", "cr": 1}, {"name": "Spearman", "cr": 1}])
    assert str(parse(typed, Bestiary())) == meant


def test_what_is_typed_makes_a_unit():
    def card(typed):
        keys = parse(typed, Bestiary()).keys()
        return UnitEntry(id="a", side="s", at=(5, 5), **keys).unit("s", AbilityGiver(AbilityBook())).card

    assert (card("50 knights on warhorses").speed, card("200 orcs").br, card("br12").br) == (600, 40, 12)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("200 gobblins", 'Did you mean "Goblin"'),
        ("2 red dragons", "Which: "),
        ("0 orcs", "from 1 to"),
        ("1.5 orcs", "how many"),
        ("orcs", "how many"),
        ("200", "name the creature"),
    ],
)
def test_an_unclear_line_says_why(typed, message):
    with pytest.raises(BadInput, match=message):
        parse(typed, Bestiary())


def test_search_and_filters():
    keep("creatures", [IMP, {"name": "Gnôme", "cr": 0}])

    def names(text, **filters):
        return [each.creature["name"] for each in Bestiary().search(text, Filters(**filters))]

    assert names("goblin") == ["Goblin", "Hobgoblin"]
    assert names("wolves")[0] == "Wolf"
    assert names("gnome", mine=True) == ["Gnôme"]
    assert names("dragon red", lowest_cr=10, highest_cr=17) == ["Adult Red Dragon", "Young Red Dragon"]
    assert names("", flying=True, ranged=True, size="small") == ["Bog Imp"]
    assert names("imp", mine=False) == ["Imp"]
    assert names("oozes") == ["Gray Ooze", "Black Pudding", "Gelatinous Cube", "Ochre Jelly"]
    assert names("undead ogre") == ["Ogre Zombie"]
    assert names("celes", highest_cr=2) == ["Pegasus"]


def test_a_creature_s_tip_has_its_nature_attacks_and_spells():
    oni, mummy = (in_full(Bestiary().named(name).creature) for name in ("Oni", "Mummy Lord"))
    assert "Giant · Regeneration\nAttacks: 2 × Glaive +7 (2d10+4)\nSpells, DC 13: darkness (at will)," in oni
    assert "vulnerable to fire" in mummy and "cannot be charmed, exhausted," in mummy
    assert "slots 4/3/3/3/2/1: command," in mummy


def test_a_creature_that_was_written_by_hand_is_worded_like_any_other():
    brief = {"name": "Bog Imp", "cr": 1, "traits": "Regeneration", "attacks": [{"name": "Nip", "dice": "d4"}]}
    assert specials(brief) == ["Regeneration", "Attacks: Nip +0 (1d4)"]


def test_each_row_of_the_preview_has_room_for_its_lines():
    keep("creatures", [IMP])
    creatures = [each.creature for each in Bestiary().entries]
    assert list(map(count_of_specials, creatures)) == [len(specials(each)) for each in creatures]


@pytest.fixture
def panel(qtbot):
    application()
    apply_theme(True)
    qtbot.addWidget(made := BestiaryPanel())
    made.resize(216, 600)
    made.show()
    return made


def test_typing_and_picking_in_a_narrow_panel(panel, qtbot):
    qtbot.keyClicks(panel.line, "ogre")
    with qtbot.waitSignal(panel.picked) as picked:
        qtbot.keyClick(panel.line, Qt.Key.Key_Return)
    assert picked.args[0]["name"] == "Ogre"
    panel.line.clear()
    qtbot.keyClicks(panel.line, "40 knights on war")
    assert panel.unit is None and panel.status.text().startswith("Which")
    with qtbot.waitSignal(panel.entered) as entered:
        qtbot.mouseClick(panel.creatures.viewport(), LEFT, pos=QPoint(50, 20))
    assert str(entered.args[0]) == "40 × Knight on 40 × Warhorse"
    assert panel.width() == 216


def test_import_then_remove_and_put_back(panel, qtbot, tmp_path):
    (path := tmp_path / "a&amp;herd.csv").write_text(f"{CSV}Goblin,2\nDated,4-Jan")
    dialog = import_creatures(panel, path, panel.reload)
    qtbot.waitUntil(dialog.add_button.isVisible)
    assert "2 creatures. 1 would replace" in dialog.summary.text()
    assert 'Row 4 ("Dated")' in dialog.remarks.toPlainText()
    assert not own("creatures")
    qtbot.mouseClick(dialog.only_new, LEFT, pos=QPoint(8, 8))
    qtbot.mouseClick(dialog.add_button, LEFT)
    qtbot.keyClicks(panel.source, "M")
    assert imp_figures(each.creature for each in panel.creatures.entries) == [IMP]
    menu = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(50, 20), QPoint(50, 20))
    QApplication.sendEvent(panel.creatures.viewport(), menu)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(QApplication.activePopupWidget(), key)
    assert not own("creatures") and not panel.creatures.entries
    qtbot.mouseClick(panel.restore_button, LEFT)
    assert imp_figures(own("creatures").values()) == [IMP]


def test_the_preview_of_an_import_shows_resistances_and_powers(panel, qtbot, tmp_path):
    (path := tmp_path / "stalker.txt").write_text(
        "Gloam Stalker\nLarge monstrosity\nArmor Class 15\nHit Points 68\nSpeed 40 ft.\n"
        "Damage Resistances cold\nChallenge 4\nActions\n"
        "Gloom Breath (Recharge 5-6). Each creature in a 30-foot cone must make a DC 13 Constitution "
        "saving throw, taking 21 (6d6) necrotic damage on a failed save, or half as much on a successful one."
    )
    dialog = import_creatures(panel, path, panel.reload)
    qtbot.waitUntil(dialog.add_button.isVisible)
    tip = dialog.findChild(FoundList).tip_for(0)
    assert "Monstrosity · resists cold" in tip and "Gloom Breath: " in tip and "6d6 necrotic" in tip


def test_a_bad_file_and_a_damaged_library_are_named(panel, qtbot, tmp_path):
    dialog = import_creatures(panel, tmp_path / "gone.csv")
    qtbot.waitUntil(dialog.error.isVisible)
    assert dialog.error.text().startswith("gone.csv: ") and dialog.add_button.isHidden()
    keep("creatures", [IMP])
    own_path("creatures").write_text('{"creatures": [{"name": "Blob", "cr": "lots"}]}')
    panel.reload()
    assert 'creatures.json: "Blob": cr' in panel.status.text()
    assert len(panel.creatures.entries) > 300

"""Heroes in the window."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from battlemap.files.library import own
from battlemap.rules.grid.magic.wording import plain_words
from battlemap.ui.grid import command_ids as ids
from battlemap.ui.grid.forms.spell_editor import SpellEditor
from battlemap.ui.grid.panels.hero_deeds import HeroDeeds
from tests.rules.locations.support import scenario as places
from tests.support import scenario, unit
from tests.ui.gm import settle

ORCS = [{"name": "Orc", "count": 300}]
SIEGE = scenario(
    unit("watch", "blue", 20, 20, facing="south", initiative=9, br=30),
    unit("broken", "blue", 26, 19, routing=True, initiative=-5),
    unit("orcs", "red", 20, 25, creatures=ORCS, commander={"name": "Urzog"}),
    unit("dragon", "red", 15, 20, creatures=[{"name": "Young Red Dragon", "count": 1}], initiative=3),
    heroes=[
        {"id": "ilsa", "player": "Ana", "class": "wizard", "level": 5, "unit": "watch"},
        {"id": "aldric", "player": "Bo", "class": "paladin", "level": 5, "unit": "watch"},
        {"id": "brenna", "player": "Cai", "class": "fighter", "level": 5, "unit": "watch"},
    ],
    sides=[{"id": "blue", "dice": "typed"}],
)


def home(gm, hero):
    return gm.map.canvas.battle_scene.props[hero].home


def card_spots(gm, *kinds):
    """Return these kinds of spot on the card, once it has weighed the hero's deeds."""
    card = gm.controls.card
    while (deeds := card.findChild(HeroDeeds)) and deeds.pending:
        QApplication.processEvents()
    settle()
    card.repaint()
    return [each for each in card.spots if each.name.startswith(kinds)]


def chip(gm, text):
    """Click whatever on the card has these words in its tip, opening the folded spells if need be."""
    card, spots = gm.controls.card, card_spots(gm, "chip", "deed", "feature")
    if spot := next((each for each in spots if text in each.tip), None):
        gm.push(card, spot.rect.center().toPoint())
        return
    spell = next(each for each in gm.map.view.heroes[gm.map.hero].spells if text in plain_words(each))
    folded = next(each for each in spots if spell.name in each.tip.split(", "))
    gm.push(card, folded.rect.center().toPoint())
    menu = QApplication.activePopupWidget()
    entry = next(each for each in menu.actions() if each.text().startswith(f"{spell.name}\t"))
    gm.push(menu, menu.actionGeometry(entry).center())


def button(gm, command):
    gm.push(gm.controls.bar.buttons[command])


def call_out(gm, total):
    gm.push(gm.page.battle_layout.dice_bar.pick_button)
    gm.push_spot(QApplication.activePopupWidget(), str(total))


def test_a_fight_out_of_range_is_refused_before_the_player_is_asked_to_roll(gm):
    gm.open(scenario(*SIEGE["units"][:1], unit("far", "red", 45, 20), heroes=SIEGE["heroes"][2:]))
    gm.click(home(gm, "brenna"))
    button(gm, ids.FIGHT)
    gm.key("Return")
    assert gm.notice.startswith("Point at a target")
    gm.click("far")
    assert "does not touch" in gm.notice and not gm.form
    gm.key("Ctrl+Return")
    gm.fill(damage=30)
    assert gm["far"].br < 10 and not gm.notice


def test_a_drag_of_a_hero_who_cannot_move_says_why(gm):
    gm.open(SIEGE)
    gm.drag(home(gm, "ilsa"), (40, 12))
    assert "cannot reach" in gm.notice and gm.state.heroes["ilsa"].unit == "watch"
    gm.key("Ctrl+Return")
    assert gm.state.heroes["ilsa"].at == (40, 12)


def test_a_drag_of_a_machine_says_how_to_move_it_and_is_no_attack(gm):
    ram = {"id": "ram", "kind": "engine", "side": "red", "at": [20, 24], "ac": 1, "hp": 50}
    gm.open(scenario(*SIEGE["units"][:1], unit("far", "red", 40, 20), machines=[ram]))
    before = gm.state
    gm.drag((20, 24), (30, 30))
    assert gm.notice.startswith("Hold Shift") and gm.state is before


def test_the_siege_is_played_by_mouse_with_real_dice_and_undone(gm):
    gm.open(SIEGE)
    before = gm.state
    gm.click(home(gm, "ilsa"))
    chip(gm, "8d6 fire")
    gm.hover((20, 25))
    assert [(each.piece, each.loss, each.heads) for each in gm.canvas.tool.outlooks] == [("orcs", 10, 51)]
    gm.click((20, 25))
    call_out(gm, 28)
    assert (gm["orcs"].br, gm.state.heroes["ilsa"].slots) == (50, (4, 3, 1))

    gm.click(home(gm, "aldric"))
    button(gm, ids.HEARTEN)
    gm.click("broken")
    call_out(gm, 12)
    assert gm["broken"].fighting

    gm.click(home(gm, "brenna"))
    button(gm, ids.CHALLENGE)
    gm.click((20, 26))
    assert "brenna called out Urzog of orcs" in gm.log
    button(gm, ids.END_INTERLUDE)
    gm.fill(**{"fallen/orcs": True})
    assert gm.state.leader_of(gm["orcs"]) is None

    gm.push(gm.controls.bar.primary)
    button(gm, ids.POWERS[0])
    gm.click((20, 20))
    assert "dragon used Fire Breath" in gm.log and gm["watch"].br < 30
    while gm.controller.position > 1 or gm.controller.waiting:
        gm.menu("Edit", "Undo")
    assert gm.state == before


def test_a_fight_shows_the_ac_and_the_result_before_it_is_struck(gm):
    gm.open(SIEGE)
    gm.click(home(gm, "brenna"))
    gm.key("Shift+F")
    gm.click((20, 26))
    labels = " ".join(each.text() for each in gm.form.findChildren(type(gm.form.error)))
    assert "against AC 13" in labels and "15 damage: −2 BR of 60, about 9 fall" in labels
    gm.fill(damage=30)
    assert gm["orcs"].br == 56 and gm.state.heroes["brenna"].hp < gm.state.heroes["brenna"].full_hp


def test_a_spell_that_is_not_listed_and_a_higher_slot(gm):
    gm.open(SIEGE | {"sides": []})
    gm.click(home(gm, "ilsa"))
    chip(gm, "Give its shape")
    gm.fill(name="Acid rain", size=10, damage="20", type="Acid", save="None", level=1)
    chip(gm, "20 acid")
    gm.click((20, 26))
    assert (gm["orcs"].br, gm.state.heroes["ilsa"].slots) == (58, (4, 2, 2))


def test_the_gms_blast_and_a_stunt(gm):
    gm.open(SIEGE | {"sides": []})
    gm.key("Shift+B")
    gm.fill(why="Burning oil", damage="30", save="None")
    gm.click((20, 26))
    assert "Burning oil caught orcs" in gm.log
    gm.key("Shift+S")
    gm.fill(why="Topples a cart", dc=1, amount="150")
    before = gm["orcs"].br
    gm.click((20, 26))
    assert gm["orcs"].br == before - 2


def test_a_champion_is_added_and_handed_to_a_player_who_keeps_them_for_both_modes(gm):
    field = scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30))
    gm.open(field)
    gm.menu("Battle", "Add a champion…")
    gm.fill(name="Ilsa", level=5, initiative=9, **{"class": "Wizard"})
    gm.click((20, 10))
    hero = gm.state.heroes["ilsa"]
    assert (hero.at, hero.slots, hero.spell_dc, "fireball" in hero.spells) == ((20, 10), (4, 3, 2), 15, True)
    while gm.state.turn.active != "ilsa":
        gm.key("Space")
    gm.drag(home(gm, "ilsa"), (11, 10))
    assert gm.state.heroes["ilsa"].unit == "a"
    gm.menu("Battle", "The party…")
    gm.type("Ana: Ilsa, wizard 5", "")
    gm.come_back()

    gm.open(places(play="spotlight"))
    gm.menu("Battle", "The party…")
    gm.fill()
    assert [(pc.name, pc.player, pc.level) for pc in gm.state.party.values()] == [("Ilsa", "Ana", 5)]
    gm.open(field)
    gm.menu("Battle", "The party…")
    gm.fill()
    assert gm.state.heroes["ilsa"].initiative == 9
    assert (gm.state.heroes["ilsa"].spells, gm.state.heroes["ilsa"].unit) == (hero.spells, "a")


def test_a_power_is_written_from_a_spell_and_kept(gm):
    gm.open(SIEGE)
    gm.click((20, 22))
    gm.menu("Battle", "Spells and powers…")
    editor = gm.window.findChild(SpellEditor)
    editor.source.setCurrentText("Fear")
    fields, [effect] = editor.sheet.fields, editor.sheet.effects.rows
    fields["name"].selectAll()
    QTest.keyClicks(fields["name"], "Horn of dread")
    fields["shape"].setCurrentText("a sphere")
    fields["size"].setValue(60)
    effect.fields["dc"].setValue(14)
    assert (
        "60 ft around its user makes a retreat check, if enough of it fails a DC 14" in editor.preview.text()
    )
    gm.push(editor.save_button)
    gm.come_back()
    assert [each.name for each in gm["watch"].card.powers] == ["Horn of dread"]
    assert own("spells")["horn-of-dread"]["effects"] == [{"do": "retreat-check", "save": "wisdom", "dc": 14}]
    assert gm.controls.bar.buttons[ids.POWERS[0]].caption == "Horn of dread"


def test_the_editor_copies_every_built_in_spell_faithfully(gm):
    gm.open(SIEGE)
    gm.menu("Battle", "Spells and powers…")
    editor = gm.window.findChild(SpellEditor)
    assert len(editor.known) >= 32
    for place, spell in enumerate(editor.known, start=1):
        editor.source.setCurrentIndex(place)
        assert editor.written().model_copy(update={"name": spell.name}) == spell


def test_a_units_card_says_whose_ac_and_hit_points_it_gives(gm):
    mixed = [{"name": "Orc", "count": 50}, {"name": "Ogre", "count": 1}]
    gm.open(SIEGE | {"units": [*SIEGE["units"], unit("mob", "red", 40, 10, creatures=mixed)]})

    def figures(key):
        chips = gm.controls.card._chips(gm.map.view.units[key])
        return [each.text for each in chips if "AC " in each.text]

    assert figures("orcs") == ["Troops: AC 13 · 15 hp each"]
    assert figures("mob") == ["Orc: AC 13 · 15 hp each", "Ogre: AC 11 · 59 hp"]


def test_a_battle_with_no_hero_shows_no_deeds(gm):
    gm.pick_example("first-skirmish")
    assert not [
        each.id for each in gm.window.commands.commands.values() if each.place == "Unit/hero" and each.title
    ]


def test_a_captives_harm_is_on_their_card_and_the_gm_clears_it(gm):
    ilsa = SIEGE["heroes"][0] | {"status": "captured", "harm": ["a lost eye", "a limp"]}
    gm.open(SIEGE | {"heroes": [ilsa, SIEGE["heroes"][1]]})
    gm.key("Q", "Q")
    chip(gm, "a lost eye")
    gm.fill(harm="a limp", status="Fighting")
    assert (gm.state.heroes["ilsa"].harm_text, gm.state.heroes["ilsa"].fate) == ("a limp", "well")


def test_a_marker_may_have_the_name_of_a_hero(gm):
    gm.pick_example("dragon-siege")
    gm.page.preparing.leave()
    hero = next(iter(gm.state.heroes))
    gm.key("Ctrl+M")
    gm.fill(name=hero)
    gm.key("Return")
    assert [each.name for each in gm.state.markers.values()] == [hero]

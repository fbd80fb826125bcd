"""The party's table in the window."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication

from battlemap import api
from battlemap.files.library import own_path
from battlemap.rules.armies.party.seat import Seat
from battlemap.ui.grid.heroes import hero_form
from battlemap.ui.party import kept
from battlemap.ui.party.table import PartyTable
from tests.rules.locations.support import ally, foe
from tests.rules.locations.support import scenario as places
from tests.support import scenario, unit

FIELD = scenario(unit("a", "blue", 10, 10), unit("c", "blue", 10, 20), unit("b", "red", 40, 30))
WAR = {
    "mode": "war",
    "places": [{"id": "ford"}],
    "armies": [{"id": "watch", "side": "blue", "at": "ford", "troops": "300 spearmen, 100 archers"}],
}
LINES = "Ana: Ilsa, wizard 7\nBen: paladin 7\nCy: fighter 7\nDi: cleric 7\n"


def paste(gm, text):
    QGuiApplication.clipboard().setText(text)
    gm.key("Ctrl+V")


def party(gm):
    return gm.page.controls.seating(gm.state, gm.controller.library).seats()


@pytest.mark.parametrize("preparing", [False, True], ids=["play", "prepare"])
@pytest.mark.parametrize(
    "battle", [FIELD, places(ally("a"), foe("b")), WAR], ids=["grid", "locations", "war"]
)
def test_four_lines_are_pasted_at_once_and_undone_in_one_step(gm, battle, preparing):
    gm.open(battle)
    if gm.page.preparing.on != preparing:
        gm.key("F2")
    before = gm.state
    gm.menu("Battle", "The party…")
    paste(gm, LINES)
    assert len(gm.form.table.cells) == 4
    gm.key("Return")
    assert [(seat.name, seat.dice) for seat in party(gm)] == [
        (n, "typed") for n in ("Ilsa", "Ben", "Cy", "Di")
    ]
    assert (gm.form, gm.page.preparing.on) == (None, preparing)
    assert gm.controller.audience.sides == (next(iter(gm.state.sides)),)
    gm.come_back()
    gm.key("Ctrl+Z")
    assert (gm.state, gm.controller.audience.sides) == (before, ())
    gm.controller.redo()
    assert gm.controller.audience.sides == (next(iter(gm.state.sides)),)


def test_undo_hides_a_side_that_was_marked_by_mistake_even_after_reopening(tmp_path):
    path = tmp_path / "ambush.battle"
    lurker = unit("lurker", "red", 40, 10, hidden=True, force=True)
    file = scenario(unit("a", "blue", 10, 10), lurker, audience={"sides": ["blue"]})
    with api.new_battle(file) as battle:
        controller = battle._controller
        controller.give(controller.read({"do": "edit", "unit": "lurker", "player": "Ana"}))
        controller.mark_with_the_last_step(("red",))
        battle.save(path)
    with api.open_battle(path) as battle:
        assert battle._controller.audience.sides == ("red",)
        battle.undo()
        assert battle._controller.audience.sides == ("blue",)


def test_every_row_is_whole_in_the_form_for_a_new_battle(gm):
    kept.remember([Seat(f"Player {n}", f"Hero {n}", "Wizard", 7) for n in range(8)])
    gm.window.new()
    table = gm.window.findChild(PartyTable)
    QGuiApplication.processEvents()
    remove = table.cells[0]["Remove"]
    assert remove.visibleRegion().boundingRect() == remove.rect()


def test_a_line_that_is_not_understood_stays_to_be_mended(gm):
    gm.open(FIELD)
    gm.key("Ctrl+Shift+P")
    paste(gm, "Player\tClass\tLevel\nAna\twizard\t7\nBen\tpaladin\t40")
    table = gm.form.table
    assert "no level 40" in table.fault.text()
    assert not table.rows
    gm.key("Backspace", "Return")
    assert [(seat.player, seat.level) for seat in table.rows] == [("Ana", 7), ("Ben", 4)]


@pytest.mark.parametrize("mine", [True, False])
def test_the_cells_change_the_hero_their_company_and_their_dice(gm, mine):
    kept.remember([Seat("Ana", "Ilsa" if mine else "Wren", "Wizard", 1)])
    gm.open(FIELD | {"heroes": [{"id": "ilsa", "player": "Ana", "class": "wizard", "unit": "a", "hp": 50}]})
    gm.key("Ctrl+Shift+P")
    (cells,) = gm.form.table.cells
    cells["Level"].setValue(5)
    cells["Company"].setCurrentText(gm["c"].name)
    cells["Who rolls"].setCurrentText("The app")
    gm.key("Return")
    ilsa = gm.state.heroes["ilsa"]
    assert (ilsa.unit, ilsa.hp, ilsa.slots, gm.state.leads(ilsa)) == ("c", 50, (4, 3, 2), True)
    assert (gm["c"].player, gm.state.players) == ("Ana", {"ana": "app"})
    # A hero who came with the battle does not join the GM's own party.
    assert [(s.name, s.level, s.dice) for s in kept.seats()] == [
        ("ilsa", 5, "app") if mine else ("Wren", 1, "typed")
    ]


def test_a_character_who_is_renamed_is_offered_once(gm):
    gm.open(FIELD)
    gm.key("Ctrl+Shift+P")
    gm.type("Ana: Isla, wizard 2", "")
    gm.come_back()
    gm.key("Ctrl+Shift+P")
    gm.form.table.cells[0]["Character"].setText("Ilsa")
    gm.key("Return")
    assert [seat.name for seat in kept.seats()] == ["Ilsa"]


def test_players_on_both_sides_are_shown_neither_sides_secrets(gm):
    gm.open(scenario(unit("a", "blue", 10, 10), unit("b", "red", 40, 30, player="Rex")))
    gm.key("Ctrl+Shift+P")
    gm.form.fields["side"].setCurrentText("Blue")
    gm.type("Ana", "")
    assert (gm["a"].player, gm.controller.audience.sides) == ("Ana", ())


def test_the_party_of_an_earlier_release_is_offered_with_no_click(gm):
    library = Path(__file__).parents[2] / "fixtures" / "format-2" / "library"
    shutil.copytree(library, own_path("party").parent, dirs_exist_ok=True)
    gm.open(FIELD)
    gm.key("Ctrl+Shift+P", "Return")
    ilsa, ash = gm.state.heroes.values()
    assert (ilsa.player, ilsa.hp, ilsa.spells) == ("Ana", 32, ("fireball", "our-hinder"))
    assert (ash.player, ash.level, ash.character_class) == ("Bo", 3, "")


def test_one_who_missed_the_last_battle_is_kept_but_must_be_asked_for(gm):
    ana, ben = Seat("Ana", "Ilsa", "Wizard", 3), Seat("Ben", "Bram", "Paladin", 3)
    kept.remember([ana, ben])
    kept.remember([ana])
    gm.open(FIELD)
    gm.key("Ctrl+Shift+P")
    table = gm.form.table
    assert [seat.name for seat in table.rows] == ["Ilsa"]
    gm.push(table.from_library)
    gm.choose("Bram, level 3 paladin")
    assert [seat.name for seat in table.rows] == ["Ilsa", "Bram"]


def test_the_heros_own_form_keeps_what_was_typed_over_at_a_new_level(gm):
    gm.open(FIELD | {"heroes": [{"id": "ilsa", "player": "Ana", "class": "wizard", "unit": "a", "hp": 50}]})
    hero_form.edit_hero(gm.map, gm.state.heroes["ilsa"])
    gm.fill(level=12)
    ilsa = gm.state.heroes["ilsa"]
    assert (ilsa.hp, ilsa.spell_dc, "fireball" in ilsa.spells) == (50, 17, True)

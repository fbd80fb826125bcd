"""A war by mouse and keys."""

import shutil

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from battlemap.cli import main
from battlemap.files.saved.battle_file import BattleFile
from battlemap.ui.command_ids import GO_ON
from battlemap.ui.war import army_forms
from battlemap.ui.war.controls import MARCH, SETTLE
from tests.rules.war.support import army, war
from tests.ui.gm import settle


def place(gm, key):
    return gm.canvas.battle_scene.props[key].home - QPointF(0, 78)


def heads_by_troop(state):
    return {troop.id: troop.count("raised") for army in state.armies.values() for troop in army.units}


def switched(gm, qtbot, mode):
    qtbot.waitUntil(lambda: gm.controller.system.mode == mode)
    settle()


def finish_and_come_back(gm, qtbot):
    gm.menu("Battle", "Finish the battle")
    qtbot.waitUntil(lambda: not gm.page.autopilot.driver, timeout=120_000)
    gm.push(gm.window.inner.back_button)
    switched(gm, qtbot, "war")
    gm.fill()


def test_a_drag_that_can_do_nothing_says_so(gm):
    gm.open(war(army("host", "crown", "home", "500 spearmen"), army("foe", "horde", "camp", "100 orcs")))
    gm.drag(place(gm, "ford"), place(gm, "wood"))
    assert gm.notice == "Hold Shift to drag a place" and not gm.form
    gm.drag("host", place(gm, "home") - QPointF(0, 130))
    assert gm.notice.endswith("on a place")


def test_the_example_through_three_battles_with_a_restart_in_the_middle_of_one(gm, qtbot, tmp_path):
    gm.pick_example("ashfang-war")
    raised = heads_by_troop(gm.state)
    gm.key("Space", "Y", "F7", "Space")
    assert (gm.state.day, gm.state.meetings) == (3, ["ford"])
    gm.key("Space")
    switched(gm, qtbot, "grid")
    gm.key("Space")
    assert gm.state.turn.round == 1 and "bridge-company" in gm.state.units
    gm.key("Space", "Space")
    unfinished = gm.state
    gm.restart()
    assert gm.controls.bar.buttons[GO_ON].caption == "Go on with the battle"
    gm.click(place(gm, "ford"))
    switched(gm, qtbot, "grid")
    assert gm.state == unfinished
    finish_and_come_back(gm, qtbot)
    assert gm.state.battles["ford-3"].winner and gm.state.record_of("bridge-company").battles == 1

    gm.key("Space", "Space")
    switched(gm, qtbot, "locations")
    gm.key("Space")
    finish_and_come_back(gm, qtbot)
    gm.key("Shift+Space")
    gm.fill(days=20)
    assert gm.state.meetings == ["keep"]
    gm.push(gm.controls.bar.buttons[SETTLE])
    gm.fill()
    assert [each.way for each in gm.state.battles.values()] == ["fought", "fought", "settled"]
    # An event may have brought more units, who have joined the war.
    assert heads_by_troop(gm.state).items() >= raised.items()

    # The one file holds them all, wherever it is sent.
    sent = shutil.copy(gm.page.game.file.path, tmp_path / "sent.battle")
    out = tmp_path / "war.html"
    assert main(["export", str(sent), str(out), "--view", "players"]) == 0
    page = out.read_text("utf-8")
    assert '<a href="#battle-2">Day 4: The Battle of the Mirkwold</a>' in page and 'id="battle-2"' in page


def test_a_war_is_drawn_and_an_army_marched_by_mouse(gm):
    gm.key("Ctrl+N")
    gm.fill(mode="A war · battles that join up")
    shop = gm.page.preparing.workshop
    gm.push_spot(shop.panel.pages["Map"], "Place")
    for name, x in (("Ford", -500), ("Camp", 500)):
        gm.click(QPointF(x, 0))
        gm.fill(name=name)
    gm.push_spot(shop.panel.pages["Map"], "Road")
    gm.drag(place(gm, "ford"), place(gm, "camp"))
    gm.fill(days=3)
    gm.push_spot(shop.panel.pages["Map"], "Army")
    gm.click(place(gm, "ford"))
    gm.fill(troops="600 spearmen, 200 archers", name="Watch")
    gm.key("Escape", "Space")
    gm.drag("watch", place(gm, "camp"))
    assert gm.state.armies["watch"].way == ("camp",) and gm.controls.bar.buttons[MARCH].isVisible()
    gm.key("Space", "Space", "Space")
    assert (gm.state.day, gm.state.places["camp"].holder) == (4, "blue")
    gm.push_spot(gm.controls.roster, "watch-archers")
    gm.fill(recruits=50, commander="Hale")
    gm.key("S")
    gm.fill(**{"members/watch-archers": True, "name": "Bows"})
    assert (gm.state.armies["bows"].count("fit"), gm.state.armies["bows"].units[0].commander.name) == (
        250,
        "Hale",
    )
    gm.key("J")
    gm.fill()
    assert list(gm.state.armies) == ["watch"]
    assert "autopilot.finish" not in gm.window.commands.commands


def test_the_armies_that_can_be_called_are_listed_with_their_sides_and_secrecy(gm, qtbot):
    met = army("a", "crown", "ford"), army("b", "horde", "ford", "400 orcs")
    gm.open(war(*met, army("wolves", "horde", "home", "200 goblins", secret=True)))
    gm.key("Space")
    assert gm.form.fields["reserves/wolves"].text() == "Wolves (Horde, secret), 200 strong"
    gm.fill(**{"reserves/wolves": True, "announced": True})
    switched(gm, qtbot, "grid")
    assert "wolves-goblins" in gm.page.projector.view().pieces


def test_settling_says_beforehand_who_is_left_out(gm):
    gm.open(war(army("a", "crown", "wood", "400 spearmen, catapult"), army("b", "horde", "wood", "400 orcs")))
    gm.key("X")
    assert any("Left out: Catapult" in each.text() for each in gm.form.findChildren(QLabel))


def test_a_heros_form_clears_one_injury_and_keeps_the_source_of_another(gm):
    harm = [{"text": "A broken arm", "source": "Ogre", "turn": 2}, "A limp"]
    gm.open(war(army("a", "crown", "ford", "400 spearmen", heroes=[{"name": "Ilsa", "harm": harm}])))
    own = gm.state.armies["a"]
    army_forms.member(gm.controls.map, own, own.heroes[0])
    gm.form.fields["harm"].setPlainText("A broken arm\n\nA scar")
    gm.fill()
    kept, added = gm.state.armies["a"].heroes[0].harm
    assert (kept, added.text) == (own.heroes[0].harm[0], "A scar") and kept.source == "Ogre"


def test_undoing_past_a_battle_keeps_it_and_changing_a_finished_one_changes_nothing(gm, qtbot):
    gm.open(war(army("a", "crown", "ford", "800 spearmen"), army("b", "horde", "ford", "40 orcs")))
    gm.key("X")
    gm.fill()
    settled, (battle,) = gm.state, gm.state.battles.values()
    gm.click(place(gm, "ford"))
    switched(gm, qtbot, "grid")
    assert gm.controller.position > 5
    gm.page.game.order("finish", winner="horde" if battle.winner == "crown" else "crown")
    gm.key("F9")
    switched(gm, qtbot, "war")
    assert gm.state == settled and "keeps its first result" in gm.notice
    gm.key("Ctrl+Z", "T")
    gm.fill()
    file = BattleFile.open(gm.page.game.file.path, copy=True)
    assert settled in map(file.state_at, gm.controller.restore_points()) and file.inner(battle.key)


def test_the_players_window_keeps_its_blanking_and_what_they_know_from_battle_to_battle(gm, qtbot):
    def lit():
        return not gm.page.projector.window.projection.blank

    gm.open(war(army("a", "crown", "ford"), army("b", "horde", "ford", "400 orcs")))
    gm.key("F5")
    gm.come_back()
    gm.key("B", "Space")
    switched(gm, qtbot, "grid")
    gm.come_back()
    gm.key("Space")
    assert gm.state.turn.round and not lit()
    gm.menu("Players", "What the players know…")
    gm.fill(**{"side/crown": True, "figures": False})
    assert gm.page.projector.window.projection.view.veiled == {"b-orcs"}
    gm.key("F9")
    switched(gm, qtbot, "war")
    gm.come_back()
    assert not lit() and gm.page.projector.window.projection.view.veiled == {"b"}
    gm.key("B", "Space")
    switched(gm, qtbot, "grid")
    gm.come_back()
    assert lit()
    gm.key("B")
    earlier = gm.controller
    gm.menu("File", "Next battle…")
    gm.fill()
    qtbot.waitUntil(lambda: gm.controller is not earlier)
    gm.come_back()
    gm.key("Space")
    assert gm.state.turn.round and not lit()
    assert gm.page.projector.window.projection.view.veiled == {"b-orcs"}


def test_saying_what_happened_counts_a_half_fought_battle_and_keeps_its_steps(gm, qtbot):
    gm.open(war(army("a", "crown", "ford", "400 spearmen"), army("b", "horde", "ford", "400 orcs")))
    gm.key("Space")
    switched(gm, qtbot, "grid")
    gm.page.game.order("start")
    orcs = next(each for each in gm.state.units.values() if each.side == "horde")
    gm.page.game.order("edit", unit=orcs.id, current_br=1)
    gm.key("F9")
    switched(gm, qtbot, "war")
    gm.key("T")
    assert any("fought so far counts" in each.text() for each in gm.form.findChildren(QLabel))
    gm.fill()
    (battle,) = gm.state.battles.values()
    assert gm.state.armies["b"].count() < gm.state.armies["a"].count() == 400
    kept = BattleFile.open(gm.page.game.file.path, copy=True).inner(battle.key)
    assert kept.state_at(kept.head.cursor).units[orcs.id].br == 1


def test_next_battle_starts_a_war_and_the_players_window_follows_into_a_battle(gm, qtbot):
    gm.window.open("first-skirmish")
    gm.menu("File", "Next battle…")
    gm.fill(next="A war, with places and days")
    switched(gm, qtbot, "war")
    gm.key("Space")
    for key in list(gm.state.armies):
        gm.drag(key, place(gm, "field"))
    gm.key("F5")
    gm.come_back()
    gm.key("Shift+Space")
    gm.fill()
    QTest.qWait(20)
    assert gm.page.projector.projections[0].view.chapter == f"Day {gm.state.day}"
    gm.key("Space")
    switched(gm, qtbot, "grid")
    assert len(gm.state.units) == 6 and gm.page.projector.projections


def test_a_new_army_takes_the_name_that_its_line_begins_with(gm):
    gm.open(war(army("a", "crown", "ford")))
    army_forms.new_army(gm.controls.map, "crown", "home", "Night Host: 40 wights")
    gm.fill()
    assert gm.state.armies["night-host"].name == "Night Host"

"""The GM plans a story in the window, and plays it."""

import subprocess
import sys
from pathlib import Path

from PIL import Image

from battlemap import api
from battlemap.ui.story.picture_field import PictureField
from tests.support import scenario, unit
from tests.ui.gm import RIGHT, settle
from tests.ui.preparing_gm import answering, pick

GATE = {
    "id": "gate",
    "name": "The gate",
    "template": "gate",
    "side": "blue",
    "at": [30, 20],
    "facing": "east",
}


def choose(box, text):
    box.setCurrentIndex(box.findText(text))
    settle()


def players(gm):
    return gm.page.projector.view()


def press(gm, caption):
    gm.push(next(each for each in gm.page.battle_layout.dice_bar.options if each.caption == caption))


def siege(gm):
    units = (
        unit("orcs", "red", 45, 20, initiative=5),
        unit("guard", "blue", 20, 20),
        unit("riders", "blue", 8, 32, reserve=True),
    )
    gm.open(scenario(*units, machines=[GATE]))
    gm.key("F2")


def test_a_battle_with_no_story_shows_none_of_it(gm):
    siege(gm)
    assert gm.page.story.corner.isHidden()


def test_when_the_gate_falls_hearts_sink_and_at_dawn_the_riders_come(gm, tmp_path):
    siege(gm)
    corner, steps = gm.page.story.corner, gm.controller.position
    pick(gm, "Story", "Add a beat…")
    form = gm.form
    choose(form.sentences[0].cause, "this is destroyed")
    gm.push(form.sentences[0].point)
    gm.click((30, 20))
    assert form.isVisible() and form.sentences[0].piece.currentText() == "The gate"
    gm.push(form.record)
    gm.come_back()
    gm.click("guard", button=RIGHT)
    gm.choose("Rout")
    gm.push_spot(corner, "Done")
    assert (
        gm["guard"].fighting and gm.controller.position == steps and form.list.item(0).text() == "Rout: guard"
    )
    gm.fill(title="Hearts sink", read="The gate gives way.")

    pick(gm, "Story", "Add a beat…")
    form = gm.form
    choose(form.sentences[0].cause, "a round starts")
    gm.push(form.record)
    gm.come_back()
    gm.click("riders", button=RIGHT)
    gm.choose("Bring on from reserve")
    gm.push_spot(corner, "Done")
    gm.fill(title="Dawn", read="Horns sound.", notes="Hold it back if they are winning")
    gm.key("F2")

    gm.page.game.order("damage", machines="gate", amount=60)
    assert corner.due.title == "Hearts sink" and not players(gm).handout
    gm.restart()
    press(gm, "Play it")
    assert gm["guard"].routing and players(gm).handout.words == "The gate gives way."
    gm.key("Ctrl+Z")
    assert gm["guard"].fighting and not players(gm).handout
    gm.key("Space", "Space")
    press(gm, "Drop it")
    gm.key("Y")
    assert gm["riders"].fighting and players(gm).handout.title == "Dawn"
    gm.push_spot(gm.page.story.corner, "Take it away")
    assert not players(gm).handout and gm.page.story.corner.isHidden()
    for for_players in (False, True):
        api.open_battle(gm.page.game.file.path).export(out := tmp_path / "report.html", players=for_players)
        assert "Horns sound." in out.read_text() and ("Hold it back" in out.read_text()) != for_players


def test_deleting_a_piece_names_the_beats_that_it_affects(gm):
    gm.open(
        scenario(
            unit("a", "red", 9, 9), unit("b", "blue", 30, 9), beats=[{"id": "grief", "when": {"routs": "b"}}]
        )
    )
    gm.click("b")
    gm.key("Del")
    assert 'The beat "Grief"' in gm.notice


def test_the_autopilot_waits_for_a_beat_and_goes_on_when_it_is_put_off(gm, qtbot):
    units = (
        unit("a", "red", 9, 9, initiative=5),
        unit("b", "red", 9, 19, initiative=3),
        unit("pc", "blue", 55, 35, player="Ada"),
    )
    gm.open(
        scenario(
            *units, beats=[{"id": "x", "when": {"enters": {"side": "red", "from": [12, 0], "to": [59, 39]}}}]
        )
    )
    gm.key("Ctrl+Space")
    qtbot.waitUntil(lambda: gm.controller.waiting is not None)
    gm.key("L")
    qtbot.waitUntil(lambda: gm.state.turn.active == "pc")


def test_the_traitor_in_the_temple_and_the_duel_with_the_warlord(gm, qtbot, tmp_path):
    Image.new("RGB", (300, 200), "magenta").save(face := tmp_path / "face.png")
    places = [{"id": "gate", "position": [0, 0]}, {"id": "temple", "position": [700, 0]}]
    gm.open(
        {
            "mode": "locations",
            "play": "spotlight",
            "house_rules": {"turn_limit": 2},
            "locations": places,
            "routes": [{"between": ["gate", "temple"]}],
            "party": [{"name": "Ada"}],
        }
    )
    gm.key("F2")
    pick(gm, "Story", "Plan an event…")
    gm.fill(event="11. Traitorous Scum", turn=2, at="Temple", words="The priest smiles.")
    pick(gm, "Story", "Prepare it…")
    answering(gm, face)
    gm.push(gm.form.findChild(PictureField).choose)
    qtbot.waitUntil(lambda: gm.form.findChild(PictureField).picture is not None)
    gm.fill(foe="The warlord", read="He steps through the smoke.", won="Remember me.")
    gm.key("F2")
    gm.page.game.order("next")
    gm.key("Space")
    assert gm.state.turn.scene.at == "temple" and not players(gm).spotlight
    gm.key("Space")
    assert players(gm).spotlight.scene == "The priest smiles."
    foes = gm.state.turn.scene.foes
    gm.key("Space", "D")
    assert (gm.state.turn.scene.round, gm.state.turn.scene.foes) == (2, foes - 1)
    gm.page.game.order("next")
    assert gm.controls.card.current.earned() == [("Ada", "unharmed")] and not players(gm).spotlight
    gm.key("F5")
    gm.come_back()
    gm.key("Space")
    shot = gm.page.projector.window.projection.grab().toImage()
    assert any(
        shot.pixelColor(x, y).green() < 30 < 220 < shot.pixelColor(x, y).blue()
        for x in range(0, 200, 10)
        for y in range(0, 300, 10)
    )
    gm.key("W")
    assert gm.page.projector.window.projection.shown.ending.why == "Remember me."


KILLED_WHILE_RECORDING = """
import os, signal, sys
from pathlib import Path
from battlemap.drawing.startup import application
from tests.ui.prepare.test_planned_story import record_a_rout, siege
from tests.ui.gm import GM

application()
siege(gm := GM(Path(sys.argv[1])))
record_a_rout(gm)
print(gm.page.game.file.path, flush=True)
os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
"""


def record_a_rout(gm):
    pick(gm, "Story", "Add a beat…")
    gm.push(gm.form.record)
    gm.come_back()
    gm.click("guard", button=RIGHT)
    gm.choose("Rout")
    assert gm["guard"].routing


def test_orders_that_were_being_recorded_when_the_app_was_killed_have_not_happened(tmp_path):
    command, root = [sys.executable, "-c", KILLED_WHILE_RECORDING, tmp_path], Path(__file__).parents[3]
    killed = subprocess.run(command, capture_output=True, text=True, cwd=root, check=False)
    assert killed.stdout, killed.stderr
    battle = api.open_battle(killed.stdout.strip())
    assert [step.order["do"] for step in battle.steps()] == ["start"]


def test_a_second_recording_does_not_make_the_first_one_happen(gm):
    siege(gm)
    pick(gm, "Story", "Add a beat…")
    other, before = gm.form, gm.state
    other.hide()
    gm.come_back()
    record_a_rout(gm)
    other.show()
    gm.push(other.record)
    assert other.error.text() == "Finish the recording first"
    gm.push_spot(gm.page.story.corner, "Cancel")
    assert gm.state == before

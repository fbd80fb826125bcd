"""Every form opens from its command, and can be cancelled, or accepted as it stands, without a fault.

pytest-qt fails a test if anything is raised in the event loop.
"""

import pytest
from PySide6.QtWidgets import QDialog, QFileDialog

from battlemap.ui.command_ids import GO_ON
from battlemap.ui.exports.form import ExportForm
from battlemap.ui.widgets.basics import Button
from tests.ui.gm import settle

# They start other processes, and have tests of their own.
SLOW = ("forecast", "file.new")
# For each example, some of the forms that must be reached, so that the test cannot pass by opening none.
EXPECTED = {
    "keep-siege": {"unit.edit", "machine.edit", "ruling.casualties", "prepare.map-size", "army.save"},
    "dragon-siege": {"hero.edit", "commander.edit", "battle.house-rules", "battle.reinforce"},
    "city-siege": {"unit.edit", "event.stage", "party.peril", "prepare.events", "story.climax"},
    "ashfang-war": {"army.march", "battle.title"},
}


def dialogs(gm):
    return [each for each in gm.window.findChildren(QDialog) if each.isVisible()]


def selections(gm):
    """Select one piece of each kind in turn."""
    gm.page.game.select([next(iter(gm.canvas.battle_scene.tokens))])
    yield
    for hero in list(getattr(gm.state, "heroes", ()))[:1]:
        gm.map.show_unit(hero)
        yield
    for machine in list(getattr(gm.state, "machines", {}).values())[:1]:
        gm.map.select(machine)
        yield


def open_form(gm, command):
    """Run the command with whichever selection it needs, and return whether a dialog opened."""
    gm.window.commands.run("escape")
    gm.page.preparing.leave()
    for _ in selections(gm):
        if not command.why_not():
            gm.window.commands.run(command.id)
            settle()
            break
    return bool(dialogs(gm))


def cancel(gm):
    for dialog in dialogs(gm):
        dialog.reject()
    settle()


def accept(gm):
    """Accept the form, and any that it leads to. One that stays open must say why, or await its file."""
    while form := gm.form:
        next(each for each in form.findChildren(Button) if each.isDefault()).click()
        settle()
        if gm.form is form:
            assert form.error.text() or isinstance(form, ExportForm), form.windowTitle()
            break
    cancel(gm)


@pytest.mark.parametrize("example", EXPECTED)
def test_every_form_can_be_cancelled_and_accepted(gm, monkeypatch, example):
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)
    gm.pick_example(example)
    # Or accepting "Next battle" would leave this one.
    gm.page.preparing.workshop.sequel.disconnect()
    for _ in range(2):
        gm.window.commands.run(GO_ON)
    controller, opened = gm.controller, set()
    start, position = gm.state, controller.position
    for command in gm.window.commands.commands.values():
        if not command.label.endswith("…") or command.id in SLOW or not open_form(gm, command):
            continue
        opened.add(command.id)
        cancel(gm)
        assert gm.state == start, command.id
        assert open_form(gm, command)
        accept(gm)
        while controller.waiting or controller.position > position:
            controller.undo()
    assert opened >= EXPECTED[example]


def test_no_form_closes_over_an_order_that_a_waiting_roll_would_refuse(gm, monkeypatch):
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)
    gm.pick_example("dragon-siege")
    for _ in range(2):
        gm.window.commands.run(GO_ON)
    game, waited = gm.page.game, set()
    for command in gm.window.commands.commands.values():
        giving = command.place.startswith(("Unit", "Battle")) and command.label.endswith("…")
        if not giving or command.id in SLOW or not open_form(gm, command) or not (form := gm.form):
            cancel(gm)
            continue
        with monkeypatch.context() as waiting:
            waiting.setattr(game, "busy", lambda: "Still waiting")
            typed = form.values()
            next(each for each in form.findChildren(Button) if each.isDefault()).click()
            settle()
        if gm.form is form:
            assert form.values() == typed
            waited |= {command.id} if form.error.text() == "Still waiting" else set()
        assert gm.canvas.tool is gm.canvas.usual_tool and "waiting" not in gm.notice, command.id
        cancel(gm)
    assert waited >= {"unit.edit", "hero.edit", "commander.edit"}

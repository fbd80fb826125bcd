"""What the GM of gm.py needs to find things in a location battle."""

from PySide6.QtCore import QPointF

from battlemap.rules.core.questions import Roll


def heading(gm, location):
    """A point on a location's name."""
    body = gm.map.scene.props[location].body
    return QPointF(body.center().x(), body.top() + 30)


def hero(gm, pc):
    return gm.map.scene.heroes[pc]


def push(gm, command):
    gm.push(gm.controls.bar.buttons[command])


def offered(gm):
    return [button.caption for button in gm.controls.bar.buttons.values() if button.isVisible()]


def answer_all(gm):
    """By mouse: the app rolls, and a choice is the first that the map marks, or else the last button."""
    while waiting := gm.controller.waiting:
        marks, scene = gm.map.marks, gm.map.scene
        if isinstance(waiting.question, Roll):
            gm.push(gm.page.battle_layout.dice_bar.roll_button)
        elif marks.targets or marks.places:
            gm.click(scene.tokens[marks.targets[0]].home if marks.targets else heading(gm, marks.places[0]))
        else:
            gm.push(gm.page.battle_layout.dice_bar.options[-1])
        assert gm.controller.waiting is not waiting, waiting.question.title

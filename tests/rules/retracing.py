"""What the random players of both modes ask of a battle and its history."""

from battlemap.rules.core.questions import Roll


def assert_retraces(controller, states):
    """Undo passes back through every one of these states, and redo comes to the last."""
    while controller.can_undo:
        controller.undo()
        assert controller.state == states[controller.position]
    assert controller.state == states[0]
    while controller.can_redo:
        controller.redo()
    assert controller.state == states[-1]


def standing(controller):
    """All that must be the same after reopening, the order of the units and the PCs included."""
    waiting, state = controller.waiting, controller.state
    asked = waiting and (waiting.order, waiting.answers, waiting.question.title, waiting.events)
    listed = list(state.units), list(getattr(state, "party", ()))
    return state, listed, controller.line, controller.position, controller.dice, asked


def accepted(game, state, order, dice):
    """The state after an order that the rules must not refuse."""

    def answer(question):
        return dice.roll(question) if isinstance(question, Roll) else next(iter(question.options))

    table = game.controller.system.table(state, order, answer)
    table.quiet = True
    table.run()
    return table.commit()

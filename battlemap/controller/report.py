"""A battle as JSON, for the commands and for scripts."""

from battlemap.controller.controller import Controller
from battlemap.controller.storybook import Storybook
from battlemap.rules.core.system import Json


def battle_report(controller: Controller, refused: Json | None, dice_left: dict[str, list[int]]) -> Json:
    system, state, damage = controller.system, controller.state, controller.store.damage
    story = Storybook(controller.chronicle(players=False)).whole()
    return {
        "mode": system.mode,
        "name": state.name,
        "progress": system.progress(state),
        **system.report(state),
        "waiting": controller.waiting.question.title if controller.waiting else None,
        "refused": refused,
        "dice_left": dice_left,
        "warnings": [*([f"The file {damage}."] if damage else ()), *system.warnings(state)],
        "story": [
            {"round": each.round, "weight": each.line.weight, "text": each.line.text} for each in story
        ],
        "log": [line for entry in controller.log() for line in entry.lines()],
    }

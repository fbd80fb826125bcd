"""Reading a battle's history for its result."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from battlemap.controller.controller import Controller
from battlemap.controller.storybook import Storybook
from battlemap.narration import recaps
from battlemap.rules.armies.leaving import heroes_in
from battlemap.rules.armies.result import Played, PlayedStep
from battlemap.rules.core.system import Json


def doer_of(order: Json) -> str:
    """Return the id of the hero or the unit that an order was given to, if it was."""
    return str(order.get("hero") or order.get("unit") or "")


def played_so_far(controller: Controller, *, with_deeds: bool = False) -> Played:
    """Read a battle from its set-up to where it stands. Nothing in it is changed, not even its dice."""
    store, line = controller.store, controller.line[: controller.position + 1]
    steps = []
    for before, after in pairwise(line):
        step = store.step_at(after)
        steps.append(PlayedStep(doer_of(step.order), step.events, partial(store.state_at, before)))
    heroes = heroes_in(controller.state) if with_deeds else {}
    story = [each.line for each in Storybook(controller.chronicle(players=False)).whole()] if heroes else []
    deeds = {key: recaps.deeds(story, key) for key in heroes}
    return Played(store.state_at(0), controller.state, steps, replace(controller.dice).roll, deeds)

"""The commands that both kinds of battle have."""

from collections.abc import Callable, Sequence
from functools import partial

from battlemap.ui.command_ids import DICE, HOUSE_RULES, SURVIVORS
from battlemap.ui.play import battle_forms
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.widgets.commands import Command

set_up = partial(Command, "Battle/set-up")
ending = partial(Command, "Battle/end")
selecting = partial(Command, "Edit/select")


def set_up_commands(gm_map: GmMap) -> list[Command]:
    return [
        set_up(
            DICE, "Dice…", partial(battle_forms.dice, gm_map), "Ctrl+D", "Who rolls: the app, or real dice"
        ),
        set_up(HOUSE_RULES, "House rules…", partial(battle_forms.house_rules, gm_map)),
    ]


def end_commands(
    gm_map: GmMap,
    play_on: Callable[[], object],
    over: Callable[[], object],
    toggle_survivors: Callable[[], object],
) -> list[Command]:
    return [
        ending(SURVIVORS, "Survivors", toggle_survivors, "S", "Who would be left, were it over now"),
        ending("battle.finish", "End the battle…", partial(battle_forms.finish, gm_map, "End the battle")),
        ending(
            "battle.play-on", "Play on", play_on, why_not=lambda: None if over() else "The battle is not over"
        ),
    ]


def select_commands(gm_map: GmMap, units: Callable[[], Sequence[str]], on: str, back: str) -> list[Command]:
    """Make the commands that step through these units, with the keys `on` and `back`."""
    return [
        selecting("select.next-unit", "Select the next unit", lambda: gm_map.select_next(units(), 1), on),
        selecting(
            "select.previous-unit", "Select the previous unit", lambda: gm_map.select_next(units(), -1), back
        ),
    ]

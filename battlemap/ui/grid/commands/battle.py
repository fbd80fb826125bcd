"""The commands for a grid battle as a whole: its set-up, its pieces and its end."""

from collections.abc import Callable
from functools import partial

from battlemap.ui.grid.command_ids import ALLIANCES
from battlemap.ui.grid.commands.pieces import piece_commands
from battlemap.ui.grid.forms import units
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.placing_units import bring_on
from battlemap.ui.grid.tools.ruler import Ruler
from battlemap.ui.play.alliances import ask_for_alliances
from battlemap.ui.play.battle_commands import end_commands, set_up, set_up_commands
from battlemap.ui.widgets.commands import Command


def battle_commands(
    gm_map: GridMap, toggle_survivors: Callable[[], object], play_on: Callable[[], object]
) -> list[Command]:
    reinforce = partial(units.reinforce, gm_map, partial(bring_on, gm_map))
    return [
        Command("View/tools", "view.ruler", "Ruler", lambda: gm_map.canvas.take_up(Ruler(gm_map)), "L"),
        *set_up_commands(gm_map),
        set_up(ALLIANCES, "Alliances…", partial(ask_for_alliances, gm_map)),
        set_up("battle.reinforce", "Reinforcements…", reinforce, "Ctrl+R"),
        *piece_commands(gm_map),
        *end_commands(gm_map, play_on, lambda: gm_map.game.view.over, toggle_survivors),
    ]

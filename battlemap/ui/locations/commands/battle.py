"""The commands for a location battle as a whole: going on, its set-up and its end."""

from collections.abc import Callable
from functools import partial

from battlemap.rules.locations import orders
from battlemap.rules.locations.model.state import PARTY
from battlemap.rules.locations.turns.activation import not_in_play
from battlemap.ui.command_ids import GO_ON
from battlemap.ui.locations import command_ids as ids
from battlemap.ui.locations.forms import units_and_places
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play.battle_commands import end_commands, ending, set_up, set_up_commands
from battlemap.ui.widgets.commands import Command


def battle_commands(
    gm_map: LocationMap, go_on: Callable[[], object], toggle_survivors: Callable[[], object]
) -> list[Command]:
    game = gm_map.game

    def no_map() -> str | None:
        return None if gm_map.battle.region.locations else "This battle has no map"

    def deserving() -> list[str]:
        units = (shown.unit for shown in gm_map.view.units.values())
        return [unit.id for unit in units if unit.side == PARTY and unit.on_field and not unit.earned]

    on_map = partial(set_up, why_not=no_map)
    return [
        Command("Battle/turn", GO_ON, "Go on", go_on, "Space", "Whatever comes next", why_not=game.busy),
        Command("Battle/turn", "battle.end-phase", "End the phase", game.ordering("next"), "Shift+Space"),
        *set_up_commands(gm_map),
        on_map(
            "battle.terrain", "Terrain and cover…", lambda: units_and_places.location(gm_map, gm_map.pointed)
        ),
        on_map("battle.reinforce", "Reinforcements…", partial(units_and_places.reinforce, gm_map), "Ctrl+R"),
        Command("Edit/party", "party.points", "Points…", partial(units_and_places.points, gm_map)),
        ending(
            ids.CONFRONT,
            "Begin the Final Confrontation",
            game.ordering("confront"),
            icon="crown",
            why_not=lambda: not_in_play(gm_map.planner.table),
        ),
        *end_commands(gm_map, game.ordering("play-on"), lambda: gm_map.battle.verdict, toggle_survivors),
        Command(
            "Unit/after",
            ids.ROLL_SURVIVORS,
            "Roll survivors",
            game.ordering("survivors"),
            tip="A d4 for each destroyed unit",
            icon="dice",
            why_not=lambda: gm_map.planner.objection(orders.RollSurvivors()),
            overrulable=True,
        ),
        Command(
            "Unit/after",
            ids.ROLL_ADVANCEMENTS,
            "Roll advancements",
            lambda: game.order("advance", units=deserving()),
            tip="A d10 for each of the party's units that survived",
            icon="dice",
            why_not=lambda: None if deserving() else "No unit of the party's is waiting for one",
        ),
    ]
